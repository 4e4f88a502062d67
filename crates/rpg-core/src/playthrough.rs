//! A game with its dice and its history.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::dice::SeededDice;
use crate::{Game, RULES_VERSION, Setup};

/// A game, its seeded dice and the commands accepted so far: all that undo, saves and replays need.
///
/// ```
/// use rpg_core::Playthrough;
/// use rpg_core::arena::{Action, Arena};
///
/// let mut play = Playthrough::new(&Arena::classic(), 7);
/// let first = play.apply(Action::Attack)?;
/// play.undo();
/// assert_eq!(play.apply(Action::Attack)?, first); // undo never re-rolls
/// # Ok::<(), rpg_core::arena::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playthrough<G: Game> {
    game: G,
    pub(crate) history: History<G::Command>,
    /// Earlier moments, oldest first. The first is the start or the resume, and is never dropped.
    checkpoints: Vec<Checkpoint<G>>,
    /// The game as it began, if it has been resumed and its save held that.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(crate) start: Option<Box<G>>,
}

/// How a game came to be as it is.
#[derive(Clone, Debug)]
pub(crate) struct History<C> {
    pub dice: SeededDice,
    /// As they were given.
    pub commands: Vec<C>,
    /// By their places, the [resolved](Game::resolved_command) forms of the commands that have one.
    pub resolved: BTreeMap<usize, C>,
    pub rules_version: u32,
}

impl<C> History<C> {
    /// `game` is where it has led.
    pub(crate) fn resume<G: Game<Command = C>>(self, game: G) -> Playthrough<G> {
        let first =
            Checkpoint { commands: self.commands.len(), game: game.clone(), position: self.dice.position() };
        Playthrough { game, history: self, checkpoints: vec![first], start: None }
    }

    pub(crate) fn resolved_at(&self, place: usize) -> &C {
        self.resolved.get(&place).unwrap_or(&self.commands[place])
    }
}

#[derive(Clone, Debug)]
struct Checkpoint<G> {
    commands: usize,
    game: G,
    position: u64,
}

impl<G: Game> Playthrough<G> {
    /// Starts a game with the dice for a seed.
    pub fn new(setup: &impl Setup<Game = G>, seed: u64) -> Self {
        let mut dice = SeededDice::new(seed);
        let game = setup.start(&mut dice);
        History { dice, commands: Vec::new(), resolved: BTreeMap::new(), rules_version: RULES_VERSION }
            .resume(game)
    }

    /// The earliest state that is known.
    #[cfg(feature = "serde")]
    pub(crate) fn earliest(&self) -> &G {
        self.start.as_deref().unwrap_or(&self.checkpoints[0].game)
    }

    /// Plays one command, and records it if it is accepted.
    ///
    /// # Errors
    /// The game's refusal. Nothing has then changed.
    pub fn apply(&mut self, command: G::Command) -> Result<Vec<G::Event>, G::Refusal> {
        let resolved = self.game.resolved_command(&command);
        self.apply_resolved(command, resolved)
    }

    fn apply_resolved(
        &mut self,
        command: G::Command,
        resolved: Option<G::Command>,
    ) -> Result<Vec<G::Event>, G::Refusal> {
        let events =
            self.game.apply(resolved.as_ref().unwrap_or(&command).clone(), &mut self.history.dice)?;
        self.history.resolved.extend(resolved.map(|resolved| (self.history.commands.len(), resolved)));
        self.history.commands.push(command);
        Ok(events)
    }

    /// Takes back the last command and its rolls, and returns it. `None` at the start or the resume.
    ///
    /// On average it costs a clone or two of the game, and a few dozen commands played again.
    pub fn undo(&mut self) -> Option<G::Command> {
        if self.commands().len() == self.checkpoints[0].commands {
            return None;
        }
        let undone = self.history.commands.pop();
        let target = self.commands().len();
        self.history.resolved.remove(&target);
        self.checkpoints.retain(|checkpoint| checkpoint.commands <= target);
        let latest = self.checkpoints.last()?;
        let from = latest.commands;
        self.game = latest.game.clone();
        self.history.dice.set_position(latest.position);

        // A copy for every command would make a long game's memory quadratic. Replaying, and leaving a checkpoint
        // each time the distance halves, keeps a run of undos quick with only a logarithmic number of copies.
        for played in from + 1..=target {
            let replayed =
                self.game.apply(self.history.resolved_at(played - 1).clone(), &mut self.history.dice);
            debug_assert!(replayed.is_ok(), "a monster did not repeat itself with the same dice");
            if (target - played).is_power_of_two() && target - played >= 16 {
                let position = self.history.dice.position();
                self.checkpoints.push(Checkpoint { commands: played, game: self.game.clone(), position });
            }
        }
        self.thin_checkpoints();
        undone
    }

    /// Keeps the oldest checkpoint within each doubling of the distance back, and the latest of all.
    fn thin_checkpoints(&mut self) {
        let (now, latest) = (self.commands().len(), self.checkpoints.last().map(|latest| latest.commands));
        let mut last_doubling = None;
        self.checkpoints.retain(|checkpoint| {
            let doubling = (now - checkpoint.commands + 1).ilog2();
            last_doubling.replace(doubling) != Some(doubling) || Some(checkpoint.commands) == latest
        });
    }

    /// Plays the game again from its seed, to prove that its commands lead to its state.
    ///
    /// `setup` is what it started from: for a loaded save, its game's `arena()`, `dungeon()` or `maze()`, or a fight's
    /// `setup()`. `watch` is called at the start and after each command, with the playthrough so far and what just
    /// happened.
    ///
    /// # Errors
    /// If a command is refused, or the game or the dice end up elsewhere.
    pub fn replay(
        &self,
        setup: &impl Setup<Game = G>,
        mut watch: impl FnMut(&Self, &[G::Event]),
    ) -> Result<(), Divergence>
    where
        G: PartialEq,
    {
        let diverged = |refused| Divergence { refused, rules_version: self.history.rules_version };
        let mut again = Self::new(setup, self.seed());
        watch(&again, &again.game.scene());
        for (number, command) in (1..).zip(&self.history.commands) {
            let resolved = self.history.resolved.get(&(number - 1)).cloned();
            let events =
                again.apply_resolved(command.clone(), resolved).map_err(|_| diverged(Some(number)))?;
            watch(&again, &events);
        }
        if again == *self { Ok(()) } else { Err(diverged(None)) }
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.history.dice.seed()
    }

    /// The commands accepted since the start, less those undone.
    pub fn commands(&self) -> &[G::Command] {
        &self.history.commands
    }

    /// The dice as they stand.
    pub fn dice(&self) -> &SeededDice {
        &self.history.dice
    }

    /// The [`RULES_VERSION`] that it started under. Under another, its commands may give another game.
    pub fn rules_version(&self) -> u32 {
        self.history.rules_version
    }
}

/// A replay that does not arrive at the saved state. The message says if the rules version differs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Divergence {
    refused: Option<usize>,
    rules_version: u32,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the replay does not arrive at the saved state")?;
        if let Some(number) = self.refused {
            write!(f, " (command {number} is refused)")?;
        }
        match self.rules_version {
            RULES_VERSION => f.write_str(": the save has been edited or damaged"),
            other => {
                write!(f, ": it was played under rules version {other}, and this is version {RULES_VERSION}")
            }
        }
    }
}

impl<G: Game + Eq> Eq for Playthrough<G> {}

/// Equal playthroughs have had the same commands, and will go on alike. How far back undo reaches is not compared.
impl<G: Game + PartialEq> PartialEq for Playthrough<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.game(), self.dice(), self.commands()) == (other.game(), other.dice(), other.commands())
    }
}
