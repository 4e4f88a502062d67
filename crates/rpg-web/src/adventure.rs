//! An arena or a dungeon being played. The save that it began from and the commands since are all that is stored.

use rpg_core::arena::ArenaGame;
use rpg_core::dungeon::{Dungeon, DungeonGame};
use rpg_core::{Playthrough, Status};
use rpg_play::chart::percent;
use rpg_play::front::{Front, Mode};
use rpg_play::hint::{Advised, Adviser};
use rpg_play::map::Layout;
use rpg_play::saves::Loaded;
use rpg_play::session::{Button, Reply, Session, buttons};
use rpg_play::text::{Medium, Text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::js::{Answer, Page, refusal, to_js};

/// The turns that a reloaded game's log goes back.
const LOGGED: usize = 200;

#[wasm_bindgen]
pub struct Table(Either);

enum Either {
    Arena(Box<Seat<ArenaGame>>),
    Dungeon(Box<Seat<DungeonGame>>),
}

/// Runs the same code on the seat of either game.
macro_rules! either {
    ($table:expr, $seat:ident => $body:expr) => {
        match $table {
            Either::Arena($seat) => $body,
            Either::Dungeon($seat) => $body,
        }
    };
}

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str) -> Answer<Self> {
        Ok(Self(match crate::start::load(save)? {
            Loaded::Arena(play) => Either::Arena(Seat::new(play).into()),
            Loaded::Dungeon(play) => Either::Dungeon(Seat::new(play).into()),
            Loaded::Encounter(_) => return Err(crate::start::only_in_terminal("This")),
        }))
    }

    /// Brings the game to where these commands lead from its save, and tells what was new.
    #[wasm_bindgen(unchecked_return_type = "T.Entry[]")]
    pub fn follow(&mut self, commands: Vec<String>) -> Answer {
        either!(&mut self.0, seat => to_js(&seat.follow(commands)?))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Text")]
    pub fn opening(&self) -> Answer {
        either!(&self.0, seat => to_js(&seat.session.opening().trim_end()))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Turn")]
    pub fn respond(&mut self, line: &str) -> Answer {
        either!(&mut self.0, seat => to_js(&seat.respond(line)))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Screen")]
    pub fn screen(&self) -> Answer {
        match &self.0 {
            Either::Arena(seat) => to_js(&seat.screen("The arena", None)),
            Either::Dungeon(seat) => {
                let game = seat.session.game();
                to_js(&seat.screen(game.dungeon().title(), Some(Layout::seen(game))))
            }
        }
    }

    #[wasm_bindgen(unchecked_return_type = "T.Advice")]
    pub fn hint(&mut self) -> Answer {
        either!(&mut self.0, seat => to_js(&seat.adviser.hint(seat.session.game(), Medium::Graphical, &Page)))
    }

    /// Of winning from here with best play; nothing if the game is past the budget.
    pub fn chance(&mut self) -> Option<String> {
        either!(&mut self.0, seat => seat.adviser.win(seat.session.game(), &Page).map(percent))
    }

    pub fn save(&self) -> Answer<String> {
        Ok(either!(&self.0, seat => seat.session.playthrough().to_json()?))
    }

    /// The file of its dungeon.
    pub fn dungeon(&self) -> Answer<String> {
        let Either::Dungeon(seat) = &self.0 else { return Err(refusal("The arena has no dungeon.")) };
        Ok(Dungeon::to_toml(seat.session.game().dungeon())?)
    }
}

struct Seat<G: Front + Advised> {
    session: Session<G>,
    adviser: G::Adviser,
    /// How many commands its save held.
    saved: usize,
}

#[derive(Serialize)]
struct Entry {
    typed: String,
    said: Text,
}

#[derive(Serialize)]
struct Turn {
    said: Text,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Kind {
    /// The game has changed.
    Moved,
    Told,
    Which {
        choices: Vec<String>,
    },
    Hint,
    Save {
        name: String,
    },
    Quit,
}

#[derive(Serialize)]
struct Screen<'a, V> {
    title: &'a str,
    status: Status,
    seed: String,
    commands: Vec<String>,
    view: V,
    buttons: Vec<Button>,
    map: Option<Layout>,
}

impl<G: Front + Advised> Seat<G> {
    fn new(play: Playthrough<G>) -> Self {
        let (adviser, saved) = (G::Adviser::new(play.game(), false), play.commands().len());
        Self { session: Session::new(play, Mode::Interactive, Medium::Graphical), adviser, saved }
    }

    fn commands(&self) -> Vec<String> {
        self.session.playthrough().commands()[self.saved..].iter().map(ToString::to_string).collect()
    }

    fn follow(&mut self, commands: Vec<String>) -> Answer<Vec<Entry>> {
        let played = self.commands();
        let shared = played.iter().zip(&commands).take_while(|(one, other)| one == other).count();
        (shared..played.len()).for_each(|_| drop(self.session.respond("undo")));
        let (mut log, logged_from) = (Vec::new(), commands.len().saturating_sub(LOGGED));
        for (at, typed) in commands.into_iter().enumerate().skip(shared) {
            let reply = self.session.respond(&typed);
            if !matches!(reply, Reply::Played(_)) {
                return Err(refusal(format_args!("command {} is refused", at + 1)));
            }
            log.extend(
                (at >= logged_from).then(|| Entry { typed, said: self.session.tell(&reply).trim_end() }),
            );
        }
        Ok(log)
    }

    fn respond(&mut self, line: &str) -> Turn {
        let reply = self.session.respond(line);
        let said = self.session.tell(&reply).trim_end();
        let kind = match reply {
            Reply::Played(_) | Reply::Undone(_) => Kind::Moved,
            Reply::Which { choices, .. } => {
                Kind::Which { choices: choices.iter().map(ToString::to_string).collect() }
            }
            Reply::Hint => Kind::Hint,
            Reply::Save { name } => {
                Kind::Save { name: if name.is_empty() { G::SAVE_FILE.into() } else { name } }
            }
            // An empty line leaves a finished game on a terminal. Here there is no need to.
            Reply::Quit { .. } if !line.trim().is_empty() => Kind::Quit,
            Reply::Quit { .. } | Reply::Shown(_) | Reply::Refused(_) | Reply::Nothing => Kind::Told,
        };
        Turn { said, kind }
    }

    fn screen<'a>(&self, title: &'a str, map: Option<Layout>) -> Screen<'a, G::View> {
        let (game, seed) = (self.session.game(), self.session.playthrough().seed().to_string());
        let (status, commands) = (game.status(), self.commands());
        Screen { title, status, seed, commands, view: game.scenery(), buttons: buttons(game), map }
    }
}
