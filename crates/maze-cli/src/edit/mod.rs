//! `maze-cli edit`: the drawing program.

mod form;
mod input;
mod places;
mod prompt;
mod recovery;
mod save;
mod view;

use std::io;
use std::path::{Path, PathBuf};

use rpg_core::geometry::Point;
use rpg_core::maze::{Cell, Colour, Edit, Editor, Maze, Size, Treasure};
use rpg_io::{Failure, note};

use crate::key::Key;
use crate::screen::Viewport;
use crate::terminal::{self, Screen};
use crate::{load, play};
use prompt::Prompt;
use recovery::{Backup, Recovery};

pub fn run(file: Option<&Path>) -> Result<(), Failure> {
    let path = file.unwrap_or(Path::new(load::DEFAULT_FILE));
    if !terminal::is_available(None) || path == "-" {
        return Err(Failure::usage("the editor needs a terminal, and a file to save to"));
    }
    let blank = || Maze::builder(Size::CLASSIC).build().map_err(Failure::new);
    let mut app = App::new(path, if path.exists() { load::maze(path) } else { blank() }?);
    app.prompt = Backup::find(path, app.maze())
        .map(|backup| Prompt::Recover { outdated: backup.is_older_than(path), backup });
    let ended = edit(&mut app);
    app.recovery.last_words().into_iter().for_each(note);
    Ok(ended?)
}

fn edit(app: &mut App) -> io::Result<()> {
    let recovery = app.recovery.clone();
    let mut screen = Screen::open(None, move || recovery.last_words())?;
    screen.capture_mouse()?;
    app.recovery.write_regularly()?;
    loop {
        screen.draw(|frame| app.draw(frame))?;
        let mut next = app.press(screen.key()?);
        if next == Next::Play {
            let left_by = play::play_on(&mut screen, app.maze(), "edit")?;
            next = if left_by == Key::Control('c') { app.press(left_by) } else { Next::Stay };
        }
        let unsaved = (next != Next::Quit && app.has_unsaved_work()).then(|| app.maze());
        app.recovery.track(&app.path, unsaved);
        if matches!(next, Next::Quit | Next::QuitAndKeep) {
            match app.recovery.write() {
                Ok(_) => return Ok(()),
                Err(error) => app.fail(&error),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Stay,
    Play,
    Quit,
    /// With the unsaved work in a recovery file.
    QuitAndKeep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Walls,
    Treasures,
}

struct App {
    editor: Editor,
    path: PathBuf,
    /// The maze as it was last read or written.
    saved: Maze,
    /// The same as the file gives it, since a drawing may join its walls differently.
    on_disk: Maze,
    recovery: Recovery,
    unreachable: Vec<Treasure>,
    tool: Tool,
    colour: Colour,
    /// A guide point, named by the cell whose top left corner it is; so it can be one past the last column or row.
    cursor: Cell,
    /// The first end of a wall.
    anchor: Option<Point>,
    /// What the view follows. The mouse leaves it alone, so that the board stays still under a drag.
    focus: Cell,
    view: Viewport,
    prompt: Option<Prompt>,
    message: String,
}

impl App {
    fn new(path: &Path, maze: Maze) -> Self {
        Self {
            path: path.into(),
            unreachable: maze.unreachable(),
            recovery: Recovery::default(),
            tool: Tool::Walls,
            colour: Colour::Red,
            cursor: maze.start_cell(),
            anchor: None,
            focus: maze.start_cell(),
            view: Viewport::default(),
            prompt: None,
            message: String::new(),
            saved: maze.clone(),
            on_disk: maze.clone(),
            editor: Editor::new(maze),
        }
    }

    fn maze(&self) -> &Maze {
        self.editor.maze()
    }

    fn has_unsaved_work(&self) -> bool {
        *self.maze() != self.saved
    }

    fn recover(&mut self, backup: Backup) {
        self.editor = Editor::new(backup.maze.clone());
        self.recovery.adopt(backup);
        self.after_edit(true, "");
        self.message = "Recovered. The work is still unsaved; s saves it.".into();
    }

    /// `otherwise` is what to say if the edit changes nothing.
    fn edit(&mut self, edit: Edit, otherwise: &str) {
        match self.editor.apply(edit) {
            Ok(changed) => self.after_edit(changed, otherwise),
            Err(error) => self.message = format!("Not done: then {error}."),
        }
    }

    fn after_edit(&mut self, changed: bool, otherwise: &str) {
        if changed {
            self.unreachable = self.maze().unreachable();
            self.move_to(self.cursor);
        } else {
            self.message = otherwise.into();
        }
    }

    /// The nearest cell of the board.
    fn on_board(&self, cell: Cell) -> Cell {
        let size = self.maze().size();
        Cell::new(cell.column.min(size.columns() - 1), cell.row.min(size.rows() - 1))
    }

    fn move_to(&mut self, cell: Cell) {
        let size = self.maze().size();
        self.cursor = match self.tool {
            Tool::Walls => Cell::new(cell.column.min(size.columns()), cell.row.min(size.rows())),
            Tool::Treasures => self.on_board(cell),
        };
    }
}
