//! What a command does in a maze, whichever way the answer is then shown.

use rpg_core::maze::{Event, Maze, MazeGame, Move};
use rpg_core::{Game, Playthrough, Status};
use serde::Serialize;

use super::command::Command;
use super::guide::Guide;

pub const HELP: &str = "Type up, down, left or right, or several letters such as RRD. Also: look, hint, restart, save FILE, quit.";
/// The usual name for a save.
pub const SAVE_FILE: &str = "maze-save.json";

pub struct Session {
    play: Playthrough<MazeGame>,
    guide: Guide,
    /// How many moves had been made when the game was begun, resumed or last saved.
    saved_moves: u64,
}

/// What one command did.
#[derive(Default, Serialize)]
pub struct Reply {
    pub events: Vec<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// For a hint, the moves to the next treasure.
    #[serde(skip)]
    pub trail: Vec<Move>,
}

impl Reply {
    /// What happened, apart from where the player now is.
    pub fn news(&self) -> impl Iterator<Item = String> {
        let events = self.events.iter().filter(|event| !matches!(event, Event::Entered { .. }));
        events.map(Event::to_string).chain(self.error.clone())
    }
}

impl Session {
    pub fn new(maze: &Maze) -> Self {
        Self::resume(Playthrough::new(maze, 0))
    }

    pub fn resume(play: Playthrough<MazeGame>) -> Self {
        Self { guide: Guide::new(play.game().maze()), saved_moves: play.game().move_count(), play }
    }

    pub fn game(&self) -> &MazeGame {
        self.play.game()
    }

    pub fn playthrough(&self) -> &Playthrough<MazeGame> {
        &self.play
    }

    /// Whether leaving now would lose a game in progress.
    pub fn has_unsaved_moves(&self) -> bool {
        self.game().status() == Status::Playing && self.game().move_count() != self.saved_moves
    }

    pub fn mark_saved(&mut self) {
        self.saved_moves = self.game().move_count();
    }

    /// Leaving and saving are up to the front end, so those commands do nothing.
    pub fn respond(&mut self, command: Command) -> Reply {
        match command {
            Command::Quit | Command::Save(_) => Reply::default(),
            Command::Help => Reply { text: Some(HELP.into()), ..Reply::default() },
            Command::Hint => {
                let hint = self.guide.hint(self.play.game());
                Reply { text: Some(hint.text), trail: hint.trail, ..Reply::default() }
            }
            Command::Look => Reply { events: self.game().scene(), ..Reply::default() },
            Command::Restart => {
                self.play = Playthrough::new(self.game().maze(), 0);
                self.guide.rewind();
                self.mark_saved();
                self.respond(Command::Look)
            }
            Command::Walk(moves) => self.walk(moves),
        }
    }

    /// How a win compares with the best route.
    pub fn verdict(&mut self) -> String {
        self.guide.verdict(self.play.game())
    }

    /// Goes as far as the first move that is blocked.
    fn walk(&mut self, moves: Vec<Move>) -> Reply {
        let mut reply = Reply::default();
        for step in moves {
            match self.play.apply(step) {
                Ok(events) => reply.events.extend(events),
                Err(refusal) => {
                    let is_playing = self.game().status() == Status::Playing;
                    reply.error = is_playing.then(|| format!("You cannot go {step}. {refusal}"));
                    break;
                }
            }
        }
        reply
    }
}

/// Where a game stands, as JSON.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Standing {
    x: i32,
    y: i32,
    score: u32,
    left: usize,
    won: bool,
    moves: u64,
}

impl Standing {
    pub fn of(game: &MazeGame) -> Self {
        let centre = game.player().centre();
        Self {
            x: centre.x,
            y: centre.y,
            score: game.score(),
            left: game.treasures_left(),
            won: game.status() == Status::Won,
            moves: game.move_count(),
        }
    }
}
