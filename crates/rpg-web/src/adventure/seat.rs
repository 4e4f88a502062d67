//! One game's session and adviser. The save that it began from and the commands since are all that is stored.

use rpg_core::{Playthrough, Status};
use rpg_play::front::Mode;
use rpg_play::hint::{Advice, Adviser};
use rpg_play::session::{Reply, Session};
use rpg_play::text::{Medium, Text};
use serde::Serialize;
use tsify::Tsify;

use super::scene::{Scene, Staged};
use crate::js::{Answer, Page, refusal};

/// The turns that a reloaded game's log goes back.
const LOGGED: usize = 200;

#[derive(Serialize, Tsify)]
pub struct Told {
    typed: String,
    #[tsify(type = "Span[]")]
    said: Text,
    /// What a move led to is shown to its end, and anything else from its start.
    is_move: bool,
}

#[derive(Serialize, Tsify)]
pub struct Turn {
    #[tsify(type = "Span[]")]
    said: Text,
    sequel: Sequel,
}

/// What the page has to see to.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Sequel {
    /// The game has changed.
    Moved,
    Nothing,
    /// The next line may answer a question.
    Which,
    /// For the solver's table to answer.
    Hint {
        line: String,
    },
    Save {
        name: String,
    },
    Quit,
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    #[tsify(type = "Span[]")]
    said: Text,
    command: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Screen {
    /// `None` while the game goes on.
    is_won: Option<bool>,
    seed: String,
    commands: Vec<String>,
    scene: Scene,
}

/// A [`Seat`] at any of the games.
pub trait Seated {
    fn follow(&mut self, commands: Vec<String>) -> Answer<Vec<Told>>;
    fn opening(&self) -> Vec<Told>;
    fn respond(&mut self, line: &str) -> Turn;
    fn screen(&self) -> Screen;
    fn hint(&mut self, line: &str) -> Hint;
    fn chance(&mut self) -> Option<String>;
    fn glance(&mut self) -> Option<f64>;
    fn save(&self) -> Answer<String>;
    fn file(&self) -> Answer<String>;
}

pub struct Seat<G: Staged> {
    session: Session<G>,
    adviser: G::Adviser,
    /// How many commands its save held.
    saved: usize,
}

impl<G: Staged> Seat<G> {
    pub fn new(play: Playthrough<G>) -> Self {
        let (adviser, saved) = (G::Adviser::new(play.game(), false), play.commands().len());
        Self { session: Session::new(play, Mode::Interactive, Medium::Graphical), adviser, saved }
    }

    fn commands(&self) -> Vec<String> {
        self.session.playthrough().commands()[self.saved..].iter().map(ToString::to_string).collect()
    }
}

impl<G: Staged> Seated for Seat<G> {
    fn follow(&mut self, commands: Vec<String>) -> Answer<Vec<Told>> {
        let played = self.commands();
        let shared = played.iter().zip(&commands).take_while(|(one, other)| one == other).count();
        (shared..played.len()).for_each(|_| drop(self.session.respond("/undo")));
        let (mut log, logged_from) = (Vec::new(), commands.len().saturating_sub(LOGGED));
        for (at, typed) in commands.into_iter().enumerate().skip(shared) {
            let reply = self.session.respond(&format!("/{typed}"));
            if !matches!(reply, Reply::Played(_)) {
                return Err(refusal(format_args!("command {} is refused", at + 1)));
            }
            log.extend((at >= logged_from).then(|| Told {
                typed,
                said: self.session.tell(&reply).trim_end(),
                is_move: true,
            }));
        }
        Ok(log)
    }

    fn opening(&self) -> Vec<Told> {
        let told = |said: Text, is_move| Told { typed: String::new(), said: said.trim_end(), is_move };
        if !G::OPENS_WITH_MOVES {
            return vec![told(self.session.opening(), false)];
        }
        let (game, medium) = (self.session.game(), self.session.medium);
        vec![told(game.title(medium), false), told(game.tell(&game.scene(), medium), true)]
    }

    fn respond(&mut self, line: &str) -> Turn {
        let reply = self.session.respond(line);
        let (game, mut said) = (self.session.game(), self.session.tell(&reply));
        if matches!(reply, Reply::Undone(_)) && game.is_told_in_log() {
            said += game.tell(&game.scene(), Medium::Graphical);
        }
        let sequel = match reply {
            Reply::Played(_) | Reply::Undone(_) => Sequel::Moved,
            Reply::Which { .. } => Sequel::Which,
            Reply::Hint { .. } => Sequel::Hint { line: line.into() },
            Reply::Save { name } => {
                Sequel::Save { name: if name.is_empty() { G::SAVE_FILE.into() } else { name } }
            }
            // An empty line leaves a finished game on a terminal. Here there is no need to.
            Reply::Quit { .. } if !line.trim().is_empty() => Sequel::Quit,
            Reply::Quit { .. } | Reply::Shown(_) | Reply::Refused(_) | Reply::Nothing => Sequel::Nothing,
        };
        Turn { said: said.trim_end(), sequel }
    }

    fn screen(&self) -> Screen {
        let (game, seed) = (self.session.game(), self.session.playthrough().seed().to_string());
        let is_won = (game.status() != Status::Playing).then(|| game.status() == Status::Won);
        let (commands, mut scene) = (self.commands(), game.stage());
        // A choice that stays open is another after each move, so that a double tap makes it once.
        for choice in scene.story.iter_mut().flat_map(|story| &mut story.choices) {
            choice.id = format!("{} {}", commands.len(), choice.id);
        }
        Screen { is_won, seed, commands, scene }
    }

    fn hint(&mut self, line: &str) -> Hint {
        let aimed = if let Reply::Hint { aimed } = self.session.respond(line) { aimed } else { None };
        let game = aimed.as_deref().unwrap_or(self.session.game());
        let Advice { text: said, hint } = self.adviser.hint(game, Medium::Graphical, &Page);
        Hint { said: said.trim_end(), command: hint.and_then(|hint| hint.command) }
    }

    fn chance(&mut self) -> Option<String> {
        Some(match self.session.game().status() {
            Status::Playing => self.adviser.win(self.session.game(), &Page)?.to_string(),
            over => rpg_play::chart::percent(if over == Status::Won { 1.0 } else { 0.0 }),
        })
    }

    fn glance(&mut self) -> Option<f64> {
        let game = self.session.game();
        if game.status() == Status::Playing { self.adviser.glance(game, &Page) } else { None }
    }

    fn save(&self) -> Answer<String> {
        Ok(G::to_json(self.session.playthrough())?)
    }

    fn file(&self) -> Answer<String> {
        self.session.game().file()
    }
}
