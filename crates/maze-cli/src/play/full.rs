//! The game on a full screen.

use std::io;
use std::ops::ControlFlow;

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use rpg_core::maze::{Colour, Event, Maze, Move};
use rpg_core::{Game, Status};
use rpg_io::{Consent, count, free_name, printable};
use rpg_play::maze::{Command, SAVE_FILE, Session};

use crate::key::{Input, Key, PASTE_IGNORED};
use crate::screen::{Areas, Board, PLAYER, Viewport, dialog, key_line, treasure_style};
use crate::terminal::Screen;

const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
const WELCOME: &str = "Collect every treasure. The arrow keys move the circle.";

/// Plays until the player quits, and offers to save first. If they do, returns how to go on from that save.
pub fn play(screen: &mut Screen, session: Session) -> io::Result<Option<String>> {
    let mut play = Play::new(session, "quit");
    loop {
        play.until_leaving(screen)?;
        if let ControlFlow::Break(advice) = play.offer_to_save(screen)? {
            return Ok(advice);
        }
    }
}

/// Plays the editor's maze, and returns the key that the player left by.
pub fn try_out(screen: &mut Screen, maze: &Maze) -> io::Result<Key> {
    Play::new(Session::new(maze), "edit").until_leaving(screen)
}

fn command(key: Key) -> Option<Command> {
    Some(match key.as_command() {
        Key::Char('q') | Key::Escape | Key::Control('c' | 'd') => Command::Quit,
        Key::Char('r') => Command::Restart,
        Key::Char('h' | '?') => Command::Hint,
        Key::Arrow(step) => Command::Walk(vec![step]),
        Key::Char(c) => Command::Walk(vec![Move::ALL["wsad".find(c)?]]),
        _ => return None,
    })
}

struct Play {
    session: Session,
    view: Viewport,
    message: String,
    /// What is left of the last hint.
    trail: Vec<Move>,
    /// How the win compares with the best route.
    verdict: Option<String>,
    /// What the panel calls leaving.
    leaving: &'static str,
    /// Where the game was last saved.
    save_name: Option<String>,
}

impl Play {
    fn new(session: Session, leaving: &'static str) -> Self {
        let (view, message) = (Viewport::default(), WELCOME.into());
        Self { session, view, message, trail: Vec::new(), verdict: None, leaving, save_name: None }
    }

    /// Returns the key that the player asked to leave by.
    fn until_leaving(&mut self, screen: &mut Screen) -> io::Result<Key> {
        loop {
            screen.draw(|frame| self.draw(frame))?;
            let is_won = self.session.game().status() == Status::Won;
            // After a draw, so that the win shows at once even where the best route takes a while to find.
            if is_won && self.verdict.is_none() {
                self.verdict = Some(self.session.verdict());
                continue;
            }
            let Input::Key(key) = screen.input()? else {
                self.message = PASTE_IGNORED.into();
                continue;
            };
            match command(key) {
                Some(Command::Quit) => return Ok(key),
                Some(Command::Restart) => {
                    self.session.respond(Command::Restart);
                    (self.message, self.trail, self.verdict) = (WELCOME.into(), Vec::new(), None);
                }
                Some(Command::Hint) if !is_won => {
                    self.message = "Thinking…".into();
                    screen.draw(|frame| self.draw(frame))?;
                    let hint = self.session.respond(Command::Hint);
                    (self.message, self.trail) = (hint.text.unwrap_or_default(), hint.trail);
                }
                Some(Command::Walk(moves)) if !is_won => moves.into_iter().for_each(|step| self.step(step)),
                None if key == Key::Control('s') => self.save(screen)?,
                None if key == Key::Control('z') => screen.suspend(),
                _ => {}
            }
        }
    }

    /// Breaks if the player is to leave, with the advice from a save that was made now. A save that fails or is given
    /// up goes back to the game.
    fn offer_to_save(&mut self, screen: &mut Screen) -> io::Result<ControlFlow<Option<String>>> {
        while self.session.has_unsaved_moves() {
            let lines = ["Save the game first?", "", "y saves, n leaves, and Esc goes back."];
            let Input::Key(key) = self.ask(screen, "Quit", &lines)? else { continue };
            match key.as_command() {
                Key::Char('y') | Key::Control('s') => {
                    self.save(screen)?;
                    return Ok(match self.session.has_unsaved_moves() {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(Some(self.message.clone())),
                    });
                }
                Key::Char('n' | 'q') | Key::Control('c' | 'd') => break,
                Key::Escape => return Ok(ControlFlow::Continue(())),
                _ => {}
            }
        }
        Ok(ControlFlow::Break(None))
    }

    fn step(&mut self, step: Move) {
        let reply = self.session.respond(Command::Walk(vec![step]));
        if reply.error.is_none() {
            let followed = self.trail.first() == Some(&step);
            self.trail.drain(..if followed { 1 } else { self.trail.len() });
        }
        let took = reply.events.iter().filter(|event| matches!(event, Event::Took { .. }));
        self.message = took.take(3).map(|event| format!("{event} ")).chain(reply.error).collect();
    }

    fn save(&mut self, screen: &mut Screen) -> io::Result<()> {
        let mut name = self.save_name.clone().unwrap_or_else(|| free_name(SAVE_FILE));
        loop {
            let lines = [&format!("{}_", printable(&name)), "", "Enter saves, and Esc goes back."];
            match self.ask(screen, "Save the game as", &lines)? {
                Input::Key(Key::Enter) if !name.trim().is_empty() => break,
                Input::Key(Key::Escape | Key::Control('c' | 'd')) => return Ok(()),
                Input::Key(key) => name = key.typed_after(name),
                Input::Paste(text) => name.extend(text.chars().filter(|&c| !rpg_core::is_control(c))),
            }
        }
        let json = self.session.playthrough().to_json();
        let confirm = |question: &str| loop {
            match self.ask(screen, "Save the game", &[question]) {
                Ok(Input::Key(Key::Char('y' | 'Y'))) => break Consent::Given,
                Ok(Input::Key(Key::Other | Key::Mouse(_)) | Input::Paste(_)) => {}
                _ => break Consent::Withheld,
            }
        };
        let saved = super::save(json, name.trim(), confirm).inspect(|_| self.session.mark_saved());
        self.message = saved.map_or_else(|why| why, |saved| saved.advice);
        self.save_name = Some(name);
        Ok(())
    }

    fn ask(&mut self, screen: &mut Screen, title: &str, lines: &[&str]) -> io::Result<Input> {
        screen.draw(|frame| {
            self.draw(frame);
            dialog(frame, self.view.area, title, lines.iter().copied().map(Line::from).collect());
        })?;
        screen.input()
    }

    fn draw(&mut self, frame: &mut Buffer) {
        let (game, maze) = (self.session.game(), self.session.game().maze());
        let areas = Areas::new(frame.area, maze.size());
        self.view.follow(areas.board, maze.size(), game.player(), 4);

        let mut board = Board::new(frame, self.view, maze);
        let mut cell = game.player();
        for (at, &step) in self.trail.iter().enumerate() {
            cell = maze.size().neighbour(cell, step).unwrap_or(cell);
            board.mark(cell, 0, ARROWS[*self.trail.get(at + 1).unwrap_or(&step) as usize], PLAYER.not_bold());
        }
        for cell in self.view.cells() {
            board.treasures(cell, game.treasures_in(cell));
        }
        board.mark(game.player(), 0, '●', PLAYER);

        Paragraph::new(self.panel()).render(areas.panel, frame);
        let score = if areas.panel.is_empty() { format!("Score {}. ", game.score()) } else { String::new() };
        Line::from(score + &self.message).render(areas.status, frame);
        if game.status() == Status::Won {
            let (title, result) = match game.score() {
                0 => ("Nothing to collect", "This maze has no treasure.".into()),
                score => ("You win!", format!("{score} points in {}.", count(game.move_count(), "move"))),
            };
            let keys =
                Line::from(vec!["r".cyan(), " play again   ".into(), "q ".cyan(), self.leaving.into()]);
            let verdict = self.verdict.as_deref().unwrap_or("Finding the best route…");
            dialog(
                frame,
                self.view.area,
                title,
                vec![result.bold().into(), verdict.into(), Line::default(), keys],
            );
        }
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let game = self.session.game();
        let figure = |name, value: String| Line::from(vec![format!(" {name:<6}").into(), value.bold()]);
        let mut lines = vec![
            figure("Score", game.score().to_string()),
            figure("of", game.maze().points().to_string()).dim(),
            figure("Moves", game.move_count().to_string()),
            figure("Left", game.treasures_left().to_string()),
            figure("Open", game.legal().iter().flat_map(|&step| [ARROWS[step as usize], ' ']).collect()),
        ];
        if !self.view.shows_all(game.maze().size()) {
            lines.push(figure("Column", format!(" {}", game.player().column + 1)));
            lines.push(figure("Row", format!(" {}", game.player().row + 1)));
        }
        lines.push(Line::default());
        lines.extend(Colour::ALL.map(|colour| {
            let square = Span::styled(format!(" {} ", colour.letter()), treasure_style(colour));
            Line::from(vec![" ".into(), square, format!(" {:>3}", colour.points()).into()])
        }));
        lines.push(Line::default());
        let keys = [("←↑↓→", "move"), ("h", "hint"), ("r", "restart"), ("^S", "save"), ("q", self.leaving)];
        lines.extend(keys.map(|(key, does)| key_line(key, does)));
        lines
    }
}
