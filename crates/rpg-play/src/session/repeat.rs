//! For a player who strikes faster than they read: Enter attacks again, and a key too many does no harm.

use crate::front::Front;

/// What a line comes to, before it is read as a command.
pub enum Keypress<C> {
    /// Enter, which stands for this attack.
    Again(C),
    /// A key that was probably meant for the battle that has just ended, with what to say in place of obeying it.
    Stray(String),
    Other,
}

pub struct Repeat<G: Front> {
    /// The last attack of the battle in hand.
    attack: Option<G::Command>,
    /// Whether nothing has been played or held back since a battle ended.
    has_just_ended: bool,
}

impl<G: Front> Default for Repeat<G> {
    fn default() -> Self {
        Self { attack: None, has_just_ended: false }
    }
}

impl<G: Front> Repeat<G> {
    pub fn is_ready(&self) -> bool {
        self.attack.is_some()
    }

    pub fn played(&mut self, game: &G, command: &G::Command, events: &[G::Event]) {
        self.has_just_ended = events.iter().any(|event| game.ends_battle(event));
        self.attack = G::repeated(command).or(self.attack.take()).filter(|_| !self.has_just_ended);
    }

    pub fn read(&mut self, game: &G, line: &str) -> Keypress<G::Command> {
        if line.is_empty() {
            return self.attack.clone().map_or(Keypress::Other, Keypress::Again);
        }
        let Some(command) = self.has_just_ended.then(|| game.stray_move(line)).flatten() else {
            return Keypress::Other;
        };
        self.has_just_ended = false;
        let way = game.spoken(&command);
        Keypress::Stray(format!("The battle is over, so {line} now means {way}. Type it again to go."))
    }
}
