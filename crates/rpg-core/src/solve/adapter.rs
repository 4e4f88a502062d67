//! Solving a [`Game`] as it is.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use super::rules::estimated_heap_size;
use super::{Ending, Rules, Side, SolveError};
use crate::dice::Dice;
use crate::{Game, Status};
use core::marker::PhantomData;

/// The [`Rules`] of any [`Game`] that can be hashed: a state is the game, and an action is a legal command.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::Troll;
/// use rpg_core::solve::{Analysis, GameRules};
///
/// let fight = Fight::new(Hero::default().with_health(20).with_heals(1), Troll)?;
/// let mut analysis = Analysis::new(GameRules::new());
/// let heals_spent = analysis.expected(&fight, |_, &action, _| f64::from(action == Action::Heal))?;
/// assert!(heals_spent > 0.5 && analysis.odds(&fight)?.win() > 0.8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// If the game has an opponent who chooses, say whose move it is in [`Game::mover`].
///
/// Every outcome of a whole command is played with its events, so this is much slower than rules written as small
/// steps. For a game that cannot be hashed, or that counts things which do not matter to its end, see [`Keyed`].
pub struct GameRules<G>(PhantomData<fn() -> G>);

impl<G> GameRules<G> {
    /// The rules of `G`.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<G> Default for GameRules<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> Clone for GameRules<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for GameRules<G> {}

impl<G> fmt::Debug for GameRules<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameRules")
    }
}

impl<G: Game + Eq + Hash> Rules for GameRules<G> {
    type State = G;
    type Action = G::Command;

    fn ending(&self, game: &G) -> Option<Ending> {
        Ending::of(game.status())
    }

    fn mover(&self, game: &G) -> Side {
        game.mover()
    }

    fn actions(&self, game: &G) -> impl IntoIterator<Item = G::Command> {
        game.legal()
    }

    /// A command that is refused changes nothing.
    fn step(&self, game: &mut G, command: &G::Command, dice: &mut impl Dice) {
        let _ = self.try_step(game, command, dice);
    }

    /// At least a kilobyte for a game that owns any, since it may hash far less than it holds.
    fn heap_size(&self, game: &G) -> usize {
        match estimated_heap_size(game) {
            0 => 0,
            bytes => bytes.max(1024),
        }
    }

    fn try_step(&self, game: &mut G, command: &G::Command, dice: &mut impl Dice) -> Result<(), SolveError> {
        game.apply(command.clone(), dice).map(drop).map_err(|refusal| SolveError::Refused {
            command: command.to_string(),
            refusal: refusal.to_string(),
        })
    }
}

/// A game that is compared and hashed by a key, so that [`GameRules`] can solve it. It dereferences to the game.
///
/// Games with equal keys are taken to be one state, so the key must hold all that the rest of the game depends on,
/// and all that a policy, a reward, a mover or an ending looks at.
///
/// ```
/// use rpg_core::maze::{Maze, MazeGame};
/// use rpg_core::solve::{Analysis, GameRules, Keyed, Side};
///
/// let maze: Maze = "+---+---+---+\n| S       G |\n+---+---+---+".parse()?;
/// // The count of moves is left out, or the states would never run out.
/// let game = Keyed::new(MazeGame::new(&maze), |game| (game.player(), game.treasures_left()));
/// let mut drunk = Analysis::new(GameRules::new()).with_policy(Side::Player, rpg_core::solve::Policy::random());
/// assert_eq!(drunk.expected(&game, |_, _, _| 1.0)?, 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keyed<G, K> {
    game: G,
    key: K,
    key_of: fn(&G) -> K,
}

impl<G, K> Keyed<G, K> {
    /// A game with the function that gives its key.
    pub fn new(game: G, key: fn(&G) -> K) -> Self {
        Self { key: key(&game), game, key_of: key }
    }
}

impl<G, K> Deref for Keyed<G, K> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

/// A game that is over is never equal to one that goes on, or that ended otherwise.
impl<G: Game, K: PartialEq> PartialEq for Keyed<G, K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
            && self.game.status() == other.game.status()
            && self.game.mover() == other.game.mover()
    }
}

impl<G: Game, K: Eq> Eq for Keyed<G, K> {}

impl<G, K: Hash> Hash for Keyed<G, K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<G: Game, K: Clone + Send + Sync> Game for Keyed<G, K> {
    type Command = G::Command;
    type Event = G::Event;
    type Refusal = G::Refusal;

    fn apply(&mut self, command: G::Command, dice: &mut dyn Dice) -> Result<Vec<G::Event>, G::Refusal> {
        let events = self.game.apply(command, dice)?;
        self.key = (self.key_of)(&self.game);
        Ok(events)
    }

    fn legal(&self) -> Vec<G::Command> {
        self.game.legal()
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn mover(&self) -> Side {
        self.game.mover()
    }

    fn scene(&self) -> Vec<G::Event> {
        self.game.scene()
    }

    fn resolved_command(&self, command: &G::Command) -> Option<G::Command> {
        self.game.resolved_command(command)
    }
}
