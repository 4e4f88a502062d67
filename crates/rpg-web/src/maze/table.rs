//! A maze being played. Its moves so far, as letters, are all that has to be stored.

use rpg_core::maze::{Event, Move};
use rpg_play::maze::{Command, HELP, Reply, SAVE_FILE, Session, Standing, surroundings};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::board::{self, At, Board};
use super::solids::solids;
use crate::js::{Answer, to_js};

#[wasm_bindgen]
pub struct MazeTable {
    session: Session,
}

#[derive(Serialize, Tsify)]
pub struct MazeTurn {
    #[serde(flatten)]
    standing: Standing,
    /// What the page has to see to.
    request: Option<MazeRequest>,
    route: String,
    entered: Vec<At>,
    news: Vec<String>,
    surroundings: String,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum MazeRequest {
    Hint,
    Restart,
    Save { name: String },
    Quit,
}

#[derive(Serialize, Tsify)]
pub struct MazeHint {
    text: Option<String>,
    trail: Vec<At>,
}

#[wasm_bindgen]
impl MazeTable {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Answer<Self> {
        Ok(Self { session: Session::new(&super::read(text)?) })
    }

    /// Brings the game to where these moves lead from its start.
    pub fn follow(&mut self, moves: &str) {
        let ahead = moves.strip_prefix(&self.route()).unwrap_or_else(|| {
            self.session.respond(Command::Restart);
            moves
        });
        self.session.respond(Command::Walk(ahead.chars().map_while(Move::from_letter).collect()));
    }

    pub fn board(&self) -> Answer<Ts<Board>> {
        let game = self.session.game();
        to_js(&Board::of(game.maze(), game.treasures().map(|(_, treasure)| treasure)))
    }

    pub fn walls(&self) -> Vec<i32> {
        board::walls(self.session.game().maze())
    }

    pub fn solids(&self) -> Vec<i32> {
        solids(self.session.game().maze())
    }

    pub fn respond(&mut self, line: &str) -> Answer<Ts<MazeTurn>> {
        let (reply, request) = match Command::from_line(line) {
            Ok(Command::Hint) => (Reply::default(), Some(MazeRequest::Hint)),
            Ok(Command::Restart) => (Reply::default(), Some(MazeRequest::Restart)),
            Ok(Command::Quit) => (Reply::default(), Some(MazeRequest::Quit)),
            Ok(Command::Save(name)) => (
                Reply::default(),
                Some(MazeRequest::Save { name: if name.is_empty() { SAVE_FILE.into() } else { name } }),
            ),
            Ok(command) => (self.session.respond(command), None),
            Err(why) => (Reply { error: Some(format!("{why} {HELP}")), ..Reply::default() }, None),
        };
        let entered =
            |event: &Event| if let Event::Entered { cell } = event { Some(At::from(*cell)) } else { None };
        to_js(&MazeTurn {
            standing: Standing::of(self.session.game()),
            request,
            route: self.route(),
            entered: reply.events.iter().filter_map(entered).collect(),
            news: reply.news().chain(reply.text.clone()).collect(),
            surroundings: surroundings(self.session.game()),
        })
    }

    pub fn hint(&mut self) -> Answer<Ts<MazeHint>> {
        let (Reply { text, trail, .. }, game) = (self.session.respond(Command::Hint), self.session.game());
        to_js(&MazeHint { text, trail: board::path(game.maze(), game.player(), &trail) })
    }

    pub fn verdict(&mut self) -> String {
        self.session.verdict()
    }

    pub fn save(&self) -> Answer<String> {
        Ok(self.session.playthrough().to_json()?)
    }

    fn route(&self) -> String {
        self.session.playthrough().commands().iter().map(|step| step.letter()).collect()
    }
}
