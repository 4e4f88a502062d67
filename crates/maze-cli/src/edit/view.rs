//! The editor's screen.

use ratatui::buffer::Buffer;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use rpg_core::geometry::Segment;
use rpg_core::maze::Colour;
use rpg_io::{count, printable};

use super::app::{App, Tool};
use super::prompt::Prompt;
use crate::screen::{Areas, Board, PLAYER, dialog, key_line, treasure_style};

const CURSOR: Style = Style::new().cyan().bold();
const ALARM: Style = Style::new().magenta().bold();

impl App {
    pub(super) fn draw(&mut self, frame: &mut Buffer) {
        let maze = self.editor.maze();
        let areas = Areas::new(frame.area, maze.size());
        let focus = self.on_board(self.focus);
        self.view.follow(areas.board, maze.size(), focus, 2);

        let mut board = Board::new(frame, self.view, maze);
        if let Some(anchor) = self.anchor {
            board.walls(&[Segment::new(anchor, self.cursor.corner())], CURSOR);
        }
        for cell in self.view.cells() {
            board.treasures(cell, maze.treasures_in(cell));
        }
        for cell in self.unreachable.iter().filter_map(|treasure| maze.size().cell_at(treasure.centre())) {
            board.mark(cell, 1, '!', ALARM);
        }
        board.mark(maze.start_cell(), 0, '●', PLAYER);
        match self.tool {
            Tool::Walls => board.put(self.cursor.corner(), '◆', CURSOR),
            Tool::Treasures => {
                [(-2, '['), (2, ']')].into_iter().for_each(|(at, c)| board.mark(self.cursor, at, c, CURSOR))
            }
        }

        Paragraph::new(self.panel()).render(areas.panel, frame);
        self.status().render(areas.status, frame);
        self.draw_prompt(frame);
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let unsaved = if self.has_unsaved_work() { "*" } else { "" };
        let swatch = |colour: Colour| match format!(" {} ", colour.letter()) {
            _ if colour == self.colour => {
                Span::styled(format!("[{}]", colour.letter()), treasure_style(colour))
            }
            letter => Span::styled(letter, treasure_style(colour).not_reversed()),
        };
        let (tool, put, other) = match self.tool {
            Tool::Walls => (" WALLS", if self.anchor.is_some() { "finish" } else { "begin" }, "treasures"),
            Tool::Treasures => (" TREASURES", "place", "walls"),
        };
        let mut lines = vec![
            format!(" {unsaved}{}", printable(&name)).bold().into(),
            format!(" {} cells", self.maze().size()).into(),
            format!(" {} points", self.maze().points()).into(),
            Line::default(),
            Span::styled(tool, CURSOR).into(),
            Line::from_iter([" ".into()].into_iter().chain(Colour::ALL.map(swatch))),
            Line::default(),
        ];
        let keys = [
            ("←↑↓→", "move"),
            ("Space", put),
            ("x", "erase"),
            ("p", other),
            ("r g b", "colour"),
            ("m", "move start"),
            ("z", "resize"),
            ("u", "undo"),
            ("y", "redo"),
            ("t", "play it"),
            ("s", "save"),
            ("a", "save as"),
            ("q", "quit"),
        ];
        lines.extend(keys.map(|(key, does)| key_line(key, does)));
        lines
    }

    fn status(&self) -> Line<'_> {
        match (&self.prompt, self.tool) {
            _ if !self.message.is_empty() => self.message.as_str().into(),
            (Some(Prompt::Size(text)), _) => {
                format!("Resize with the arrows, or type a size such as 30x20; then Enter: {text}█").into()
            }
            (Some(Prompt::Name(name)), _) => format!("Save as (Esc cancels): {}█", printable(name)).into(),
            _ if self.anchor.is_some() => {
                "Move to the other end. Space draws, x erases that stretch, Esc cancels.".into()
            }
            _ if !self.unreachable.is_empty() => Line::styled(
                format!("! {} cannot be reached from the start.", count(self.unreachable.len(), "treasure")),
                ALARM,
            ),
            (_, Tool::Walls) => {
                "Drag between two points, or press Space at each end. Right click or x erases.".into()
            }
            (_, Tool::Treasures) => "Click a cell, or press Space in it. Right click or x erases.".into(),
        }
    }

    fn draw_prompt(&self, frame: &mut Buffer) {
        let (title, text, keys): (_, _, &[_]) = match &self.prompt {
            Some(Prompt::Quit) => (
                "Unsaved work",
                "Save before quitting?".into(),
                &[("y", "save and quit"), ("n", "quit without saving"), ("Esc", "go back")],
            ),
            Some(Prompt::Overwrite { path, loss, .. }) => (
                "Save over the file?",
                format!("{}: {loss}", printable(&path.to_string_lossy())),
                &[("y", "save over it"), ("a", "save under another name"), ("n", "go back")],
            ),
            Some(Prompt::Recover { backup, outdated }) => (
                "Recover unsaved work?",
                format!(
                    "An editor of this maze left unsaved work in {}.{}",
                    printable(&backup.file.to_string_lossy()),
                    if *outdated { " The maze's own file has changed since." } else { "" }
                ),
                &[("y", "recover it"), ("n", "delete it"), ("Esc", "leave it for later")],
            ),
            Some(Prompt::Failed(why)) => (
                "Not saved",
                format!("{why}. Your drawing is still here."),
                &[("s", "try again"), ("a", "save under another name"), ("Esc", "go back")],
            ),
            _ => return,
        };
        let keys = keys.iter().map(|(key, does)| key_line(key, does));
        dialog(
            frame,
            self.view.area,
            title,
            [text.into(), Line::default()].into_iter().chain(keys).collect(),
        );
    }
}
