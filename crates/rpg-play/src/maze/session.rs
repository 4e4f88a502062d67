//! What a command does in a maze, whichever way the answer is then shown.

use rpg_core::maze::{Event, Maze, MazeGame, Move};
use rpg_core::{Game, Status};
use serde::Serialize;

use super::command::Command;
use super::guide::Guide;

pub const HELP: &str =
    "Type up, down, left or right, or several letters such as RRD. Also: look, hint, restart, quit.";

pub struct Session {
    game: MazeGame,
    guide: Guide,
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
        Self { game: MazeGame::new(maze), guide: Guide::new(maze) }
    }

    pub fn game(&self) -> &MazeGame {
        &self.game
    }

    /// Leaving is up to the front end, so [`Command::Quit`] does nothing.
    pub fn respond(&mut self, command: Command) -> Reply {
        match command {
            Command::Quit => Reply::default(),
            Command::Help => Reply { text: Some(HELP.into()), ..Reply::default() },
            Command::Hint => {
                let hint = self.guide.hint(&self.game);
                Reply { text: Some(hint.text), trail: hint.trail, ..Reply::default() }
            }
            Command::Look => Reply { events: self.game.scene(), ..Reply::default() },
            Command::Restart => {
                self.game = MazeGame::new(self.game.maze());
                self.guide.rewind();
                self.respond(Command::Look)
            }
            Command::Walk(moves) => self.walk(moves),
        }
    }

    /// How a win compares with the best route.
    pub fn verdict(&mut self) -> String {
        self.guide.verdict(&self.game)
    }

    /// Goes as far as the first move that is blocked.
    fn walk(&mut self, moves: Vec<Move>) -> Reply {
        let mut reply = Reply::default();
        for step in moves {
            match self.game.step(step) {
                Ok(events) => reply.events.extend(events),
                Err(refusal) => {
                    let is_playing = self.game.status() == Status::Playing;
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
