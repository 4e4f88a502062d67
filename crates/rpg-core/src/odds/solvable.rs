//! What joins a fight or an arena position to its rules, and to the game that a simulation plays.

use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::arena::{self, ArenaGame, ArenaRules, Position};
use crate::combat::{self, Fight, FightRules, FightState};
use crate::dice::SeededDice;
use crate::game::{Log, Step};
use crate::solve::Rules;
use crate::{Game, Status};

/// What the [`Solver`](super::Solver) can be asked about: a [`Fight`], or an arena [`Position`].
///
/// It is sealed. Your own monsters reach the solver through those two, and your own games through
/// [`solve::Rules`](crate::solve::Rules).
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

/// The sealed part of [`Solvable`].
pub(crate) trait Model<A: 'static> {
    type State: Clone + Eq + Hash + Send + Sync + Unpin;
    type Rules: Rules<State = Self::State, Action = Step<A>> + Clone + Send + Sync + Unpin;
    /// The game that a simulation plays.
    type Played;

    fn rules(&self) -> Option<Self::Rules>;
    fn follows(&self, rules: &Self::Rules) -> bool;
    /// `None` if the rules cannot count that far.
    fn state(&self, rules: &Self::Rules) -> Option<Self::State>;
    /// The game in a state; `None` if the hero has no choice there.
    fn in_state(rules: &Self::Rules, state: &Self::State) -> Option<Self>
    where
        Self: Sized;
    /// What random play rolls among. A seed's simulation depends on their number and their order.
    fn action_count(&self) -> usize;
    /// The action at a place among those, if it is legal.
    fn legal_action(&self, place: usize) -> Option<A>;
    fn hero_health(state: &Self::State) -> u32;
    fn is_between_fights(state: &Self::State) -> bool;

    fn new_game(&self) -> Self::Played;
    /// Begins a game again from here, keeping its allocations.
    fn restart(&self, played: &mut Self::Played, dice: &mut SeededDice) -> Status;
    fn at(played: &Self::Played) -> &Self;
    /// A round of the real game. `None` if it refuses the action.
    fn play(played: &mut Self::Played, action: A, dice: &mut SeededDice) -> Option<Status>;
}

impl Model<combat::Action> for Fight {
    type State = FightState;
    type Rules = FightRules;
    type Played = Self;

    fn rules(&self) -> Option<FightRules> {
        FightRules::new(self)
    }

    fn follows(&self, rules: &FightRules) -> bool {
        rules.govern(self)
    }

    #[inline]
    fn state(&self, rules: &FightRules) -> Option<FightState> {
        Some(rules.state(self))
    }

    fn in_state(rules: &FightRules, state: &FightState) -> Option<Self> {
        (!state.battle.is_mid_round()).then(|| rules.fight(state))
    }

    #[inline]
    fn action_count(&self) -> usize {
        Self::action_count(self)
    }

    #[inline]
    fn legal_action(&self, place: usize) -> Option<combat::Action> {
        Some(combat::Action::nth(place)).filter(|&action| self.check(action).is_ok())
    }

    fn hero_health(state: &FightState) -> u32 {
        state.battle.vitals.hero
    }

    fn is_between_fights(_: &FightState) -> bool {
        false
    }

    fn new_game(&self) -> Self {
        self.clone()
    }

    fn restart(&self, played: &mut Self, _dice: &mut SeededDice) -> Status {
        played.battle = self.battle;
        played.supplies.clone_from(&self.supplies);
        played.status()
    }

    fn at(played: &Self) -> &Self {
        played
    }

    fn play(played: &mut Self, action: combat::Action, dice: &mut SeededDice) -> Option<Status> {
        played.play(action, dice, &mut Log::discarded()).ok().map(|()| played.status())
    }
}

impl Model<arena::Action> for Position {
    type State = arena::State;
    type Rules = ArenaRules;
    type Played = ArenaGame;

    fn rules(&self) -> Option<ArenaRules> {
        Some(ArenaRules::new(&self.arena))
    }

    fn follows(&self, rules: &ArenaRules) -> bool {
        rules.govern(&self.arena)
    }

    #[inline]
    fn state(&self, _: &ArenaRules) -> Option<arena::State> {
        Some(self.state)
    }

    fn in_state(rules: &ArenaRules, &state: &arena::State) -> Option<Self> {
        state.has_choice().then(|| Self { arena: rules.arena.clone(), state })
    }

    #[inline]
    fn action_count(&self) -> usize {
        arena::Action::ALL.len()
    }

    #[inline]
    fn legal_action(&self, place: usize) -> Option<arena::Action> {
        Some(arena::Action::ALL[place]).filter(|&action| self.state.check(action).is_ok())
    }

    fn hero_health(state: &arena::State) -> u32 {
        state.vitals.hero
    }

    #[inline]
    fn is_between_fights(state: &arena::State) -> bool {
        state.foe.is_none()
    }

    fn new_game(&self) -> ArenaGame {
        ArenaGame::at(self.clone())
    }

    fn restart(&self, played: &mut ArenaGame, dice: &mut SeededDice) -> Status {
        played.position.state = self.state;
        if self.state.foe.is_none() {
            played.next_encounter(dice);
        }
        played.status()
    }

    #[inline]
    fn at(played: &ArenaGame) -> &Self {
        &played.position
    }

    #[inline]
    fn play(played: &mut ArenaGame, action: arena::Action, dice: &mut SeededDice) -> Option<Status> {
        played.play(action, dice, &mut Log::discarded()).ok().map(|()| played.status())
    }
}
