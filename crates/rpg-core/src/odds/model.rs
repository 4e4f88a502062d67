//! The games as the solver sees them: small states, and the real rules' own steps between them.

use core::fmt::{Debug, Display};
use core::hash::{Hash, Hasher};

use crate::arena::{self, ArenaGame, Outcome, Position, Reply};
use crate::combat::{self, Battle, Fight, Vitals};
use crate::dice::Dice;
use crate::game::Log;
use crate::{Game, Status};

/// What the [`Solver`](super::Solver) can be asked about: a [`Fight`], or an arena [`Position`].
///
/// It is sealed: your own monsters reach the solver through those two.
#[allow(private_bounds, reason = "this is what seals it, and keeps its steps out of reach")]
pub trait Solvable: Clone + Send + Sync + 'static + Model<<Self as Solvable>::Action> {
    /// What the hero can do in it.
    type Action: Copy + Eq + Debug + Display + Send + Sync + 'static;
}

impl Solvable for Fight {
    type Action = combat::Action;
}

impl Solvable for Position {
    type Action = arena::Action;
}

/// A moment in a game. A round is two steps, so that outcomes that meet halfway are worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) vitals: Vitals,
    /// Heals or MP.
    charges: u32,
    foe: u16,
    pub(crate) phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Choose,
    Answer,
    AnswerDoubled,
    AnswerParting,
    Between,
    Won,
    Lost,
}

impl Hash for Node {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let rest = self.charges ^ u32::from(self.foe) << 20 ^ (self.phase as u32) << 29;
        state.write_u64(pair(self.vitals.hero, self.vitals.monster));
        state.write_u64(pair(self.vitals.memory, rest));
    }
}

impl Node {
    /// Of an ending only the hero's health is kept.
    #[inline]
    fn new(status: Status, playing: Self) -> Self {
        let vitals = Vitals { hero: playing.vitals.hero, ..Vitals::default() };
        match status {
            Status::Playing => playing,
            Status::Won => Self { vitals, charges: 0, foe: 0, phase: Phase::Won },
            Status::Lost => Self { vitals, charges: 0, foe: 0, phase: Phase::Lost },
        }
    }

    #[inline]
    fn of_battle(battle: Battle, phase: Phase) -> Self {
        Self::new(battle.status(), Self { vitals: battle.vitals, charges: battle.heals, foe: 0, phase })
    }

    #[inline]
    fn battle(self) -> Battle {
        Battle { vitals: self.vitals, heals: self.charges }
    }

    #[inline]
    fn of_arena(state: arena::State, phase: Phase) -> Self {
        Self { vitals: state.vitals, charges: state.magic, foe: state.foe.unwrap_or(0), phase }
    }

    #[inline]
    fn arena(self) -> arena::State {
        arena::State {
            vitals: self.vitals,
            magic: self.charges,
            foe: (self.phase != Phase::Between).then_some(self.foe),
        }
    }
}

/// The sealed part of [`Solvable`].
pub(crate) trait Model<A: 'static> {
    const ACTIONS: &[A];
    /// The game that a simulation plays.
    type Table;

    fn node(&self) -> Node;
    fn go_to(&mut self, node: Node);
    fn same_rules(&self, other: &Self) -> bool;
    fn allows(&self, node: Node, action: A) -> bool;
    /// The hero's step.
    fn act(&self, node: Node, action: A, dice: &mut dyn Dice) -> Node;
    /// The step from a node where the hero has no choice.
    fn proceed(&self, node: Node, dice: &mut dyn Dice) -> Node;

    fn table(&self) -> Self::Table;
    /// Begins a new game on the table, from here.
    fn deal(&self, table: &mut Self::Table, dice: &mut dyn Dice) -> Status;
    fn at(table: &Self::Table) -> &Self;
    /// A round of the real game. `None` if it refuses the action.
    fn play(table: &mut Self::Table, action: A, dice: &mut dyn Dice) -> Option<Status>;
}

impl Model<combat::Action> for Fight {
    const ACTIONS: &[combat::Action] = &combat::Action::ALL;
    type Table = Self;

    fn node(&self) -> Node {
        Node::of_battle(self.battle, Phase::Choose)
    }

    fn go_to(&mut self, node: Node) {
        self.battle = node.battle();
    }

    fn same_rules(&self, other: &Self) -> bool {
        // The name counts too, since a custom policy can read it.
        self.hero == other.hero && self.foe == other.foe && self.foe.conduct() == other.foe.conduct()
    }

    #[inline]
    fn allows(&self, node: Node, action: combat::Action) -> bool {
        node.battle().check(self.matchup(), action).is_ok()
    }

    #[inline]
    fn act(&self, node: Node, action: combat::Action, dice: &mut dyn Dice) -> Node {
        let mut battle = node.battle();
        battle.act(self.matchup(), action, dice);
        Node::of_battle(battle, Phase::Answer)
    }

    #[inline]
    fn proceed(&self, node: Node, dice: &mut dyn Dice) -> Node {
        let mut battle = node.battle();
        battle.answer(self.matchup(), dice);
        Node::of_battle(battle, Phase::Choose)
    }

    fn table(&self) -> Self {
        self.clone()
    }

    fn deal(&self, table: &mut Self, _dice: &mut dyn Dice) -> Status {
        table.battle = self.battle;
        table.status()
    }

    fn at(table: &Self) -> &Self {
        table
    }

    fn play(table: &mut Self, action: combat::Action, dice: &mut dyn Dice) -> Option<Status> {
        table.play(action, dice, &mut Log::discarded()).ok().map(|()| table.status())
    }
}

impl Model<arena::Action> for Position {
    const ACTIONS: &[arena::Action] = &arena::Action::ALL;
    type Table = ArenaGame;

    #[inline]
    fn node(&self) -> Node {
        let phase = if self.state.foe.is_some() { Phase::Choose } else { Phase::Between };
        Node::new(self.state.status(), Node::of_arena(self.state, phase))
    }

    fn go_to(&mut self, node: Node) {
        self.state = node.arena();
    }

    fn same_rules(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.arena.spawns(), other.arena.spawns());
        self.arena == other.arena
            && ours.iter().zip(theirs).all(|(a, b)| a.foe().conduct() == b.foe().conduct())
    }

    #[inline]
    fn allows(&self, node: Node, action: arena::Action) -> bool {
        node.arena().check(action).is_ok()
    }

    #[inline]
    fn act(&self, node: Node, action: arena::Action, dice: &mut dyn Dice) -> Node {
        let mut state = node.arena();
        self.arena.act(&mut state, action, dice);
        let phase = match action.reply() {
            Reply::Plain => Phase::Answer,
            Reply::Doubled => Phase::AnswerDoubled,
            Reply::Parting => Phase::AnswerParting,
        };
        Node::of_arena(state, phase)
    }

    #[inline]
    fn proceed(&self, node: Node, dice: &mut dyn Dice) -> Node {
        let mut state = node.arena();
        let reply = match node.phase {
            Phase::Between => {
                self.arena.encounter(&mut state, dice);
                return Node::of_arena(state, Phase::Choose);
            }
            Phase::AnswerDoubled => Reply::Doubled,
            Phase::AnswerParting => Reply::Parting,
            _ => Reply::Plain,
        };
        self.arena.answer(&mut state, reply, dice);
        match self.arena.outcome(state, reply) {
            Outcome::Escaped | Outcome::Slain => Node::of_arena(state.between(), Phase::Between),
            Outcome::GoesOn | Outcome::Won | Outcome::Lost => {
                Node::new(state.status(), Node::of_arena(state, Phase::Choose))
            }
        }
    }

    fn table(&self) -> ArenaGame {
        ArenaGame::at(self.clone())
    }

    fn deal(&self, table: &mut ArenaGame, dice: &mut dyn Dice) -> Status {
        table.position.state = self.state;
        if self.state.foe.is_none() {
            table.next_encounter(dice);
        }
        table.status()
    }

    #[inline]
    fn at(table: &ArenaGame) -> &Self {
        &table.position
    }

    #[inline]
    fn play(table: &mut ArenaGame, action: arena::Action, dice: &mut dyn Dice) -> Option<Status> {
        table.play(action, dice, &mut Log::discarded()).ok().map(|()| table.status())
    }
}
