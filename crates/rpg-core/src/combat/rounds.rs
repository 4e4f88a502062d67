//! A game of rounds, joined to the rules that it is solved by. A fight is one, and so is the arena.

use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::Status;
use crate::dice::SeededDice;
use crate::game::Step;
use crate::solve::Rules;

pub(crate) trait Rounds: Clone + Send + Sync + 'static {
    type Action: Copy + Eq + Debug + Display + Send + Sync + 'static;
    type State: Clone + Eq + Hash + Send + Sync;
    type Rules: Rules<State = Self::State, Action = Step<Self::Action>> + Clone + Send + Sync;
    /// The game that a simulation plays.
    type Played;

    /// `None` if it has more states than can be counted.
    fn rules(&self) -> Option<Self::Rules>;
    /// Whether it is played by some rules.
    fn follows(&self, rules: &Self::Rules) -> bool;
    fn state(&self, rules: &Self::Rules) -> Self::State;
    /// The game in a state; `None` if the hero has no choice there.
    fn in_state(rules: &Self::Rules, state: &Self::State) -> Option<Self>;
    /// `None` until a monster has been rolled.
    fn standing(&self) -> Option<Status>;
    /// What random play rolls among. A seed's simulation depends on their number and their order.
    fn action_count(&self) -> usize;
    /// The action at a place among those, if it is legal.
    fn legal_action(&self, place: usize) -> Option<Self::Action>;
    fn hero_health(state: &Self::State) -> u32;
    fn is_between_fights(state: &Self::State) -> bool;

    fn new_game(&self) -> Self::Played;
    /// Begins a game again from here, keeping its allocations.
    fn restart(&self, played: &mut Self::Played, dice: &mut SeededDice) -> Status;
    fn at(played: &Self::Played) -> &Self;
    /// A round of the real game. `None` if it refuses the action.
    fn play(played: &mut Self::Played, action: Self::Action, dice: &mut SeededDice) -> Option<Status>;

    /// The units of work of each step that the solver counts as one.
    fn step_work(&self) -> u64 {
        1
    }

    fn legal_choices(&self) -> Vec<Self::Action> {
        (0..self.action_count()).filter_map(|place| self.legal_action(place)).collect()
    }
}
