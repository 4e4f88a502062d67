//! A maze being played. Its moves so far, as letters, are all that has to be stored.

use rpg_core::maze::{Cell, Event, Move};
use rpg_play::maze::{Command, HELP, Reply, Session, Standing, surroundings};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::board::{self, Board};
use crate::js::{Answer, to_js};

#[wasm_bindgen]
pub struct MazeTable {
    session: Session,
    moves: String,
    solids: Vec<i32>,
}

#[derive(Serialize)]
struct Turn<'a> {
    #[serde(flatten)]
    standing: Standing,
    /// What the page has to see to.
    request: Option<Request>,
    route: &'a str,
    entered: Vec<Cell>,
    news: Vec<String>,
    surroundings: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Hint,
    Restart,
    Quit,
}

#[derive(Serialize)]
struct Hint {
    text: Option<String>,
    trail: Vec<Cell>,
}

#[wasm_bindgen]
impl MazeTable {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Answer<Self> {
        let file = super::read(text)?;
        Ok(Self { session: Session::new(&file.maze), moves: String::new(), solids: board::solids(&file) })
    }

    /// Brings the game to where these moves lead from its start.
    pub fn follow(&mut self, moves: &str) {
        let ahead = moves.strip_prefix(&self.moves).unwrap_or_else(|| {
            self.session.respond(Command::Restart);
            self.moves.clear();
            moves
        });
        self.walk(ahead.chars().map_while(Move::from_letter).collect());
    }

    #[wasm_bindgen(unchecked_return_type = "T.Board")]
    pub fn board(&self) -> Answer {
        let game = self.session.game();
        to_js(&Board::of(game.maze(), game.treasures().map(|(_, treasure)| treasure)))
    }

    pub fn walls(&self) -> Vec<i32> {
        board::walls(self.session.game().maze())
    }

    pub fn solids(&self) -> Vec<i32> {
        self.solids.clone()
    }

    #[wasm_bindgen(unchecked_return_type = "T.MazeTurn")]
    pub fn respond(&mut self, line: &str) -> Answer {
        let (reply, request) = match Command::from_line(line) {
            Ok(Command::Hint) => (Reply::default(), Some(Request::Hint)),
            Ok(Command::Restart) => (Reply::default(), Some(Request::Restart)),
            Ok(Command::Quit) => (Reply::default(), Some(Request::Quit)),
            Ok(Command::Walk(moves)) => (self.walk(moves), None),
            Ok(command) => (self.session.respond(command), None),
            Err(why) => (Reply { error: Some(format!("{why} {HELP}")), ..Reply::default() }, None),
        };
        let entered = |event: &Event| if let Event::Entered { cell } = event { Some(*cell) } else { None };
        to_js(&Turn {
            standing: Standing::of(self.session.game()),
            request,
            route: &self.moves,
            entered: reply.events.iter().filter_map(entered).collect(),
            news: reply.news().chain(reply.text.clone()).collect(),
            surroundings: surroundings(self.session.game()),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "T.MazeHint")]
    pub fn hint(&mut self) -> Answer {
        let (Reply { text, trail, .. }, game) = (self.session.respond(Command::Hint), self.session.game());
        to_js(&Hint { text, trail: board::path(game.maze(), game.player(), &trail) })
    }

    pub fn verdict(&mut self) -> String {
        self.session.verdict()
    }

    fn walk(&mut self, moves: Vec<Move>) -> Reply {
        let reply = self.session.respond(Command::Walk(moves.clone()));
        let made = self.session.game().move_count() as usize - self.moves.len();
        self.moves.extend(moves[..made].iter().map(|step| step.letter()));
        reply
    }
}
