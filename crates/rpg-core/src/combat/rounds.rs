//! A game of rounds, joined to the rules that it is solved by. A fight is one, and so is the arena.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt::{Debug, Display};
use core::hash::Hash;

use super::{Action, Fight, FightRules, FightState};
use crate::dice::{Dice, SeededDice};
use crate::game::{Log, Step};
use crate::solve::{Agent, Analysis, Custom, Decide, Kind, Policy, Rules, Side, SolveError, Stream};
use crate::{Game, Status};

pub(crate) trait Rounds: Clone + Send + Sync + 'static {
    type Action: Copy + Eq + Debug + Display + Send + Sync + 'static;
    type State: Clone + Eq + Hash + Send + Sync;
    type Rules: Rules<State = Self::State, Action = Step<Self::Action>> + Send + Sync;
    /// The game that a simulation plays.
    type Played;

    /// `None` if it has more states than can be counted.
    fn rules(&self) -> Option<Self::Rules>;
    fn follows(&self, rules: &Self::Rules) -> bool;
    fn state(&self, rules: &Self::Rules) -> Self::State;
    /// The game in a state; `None` if the hero has no choice there.
    fn in_state(rules: &Self::Rules, state: &Self::State) -> Option<Self>;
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

    fn analysis(
        &self,
        policy: &Policy<'static, Self, Self::Action>,
    ) -> Option<Analysis<'static, Self::Rules>> {
        let translated = match &policy.kind {
            Kind::Best => Policy::best(),
            Kind::Random => Policy::random(),
            Kind::Agent(agent) => Policy::of(Kind::Agent(Arc::new(StepAgent::<Self> {
                rules: self.rules()?,
                agent: Arc::clone(agent),
            }))),
            Kind::Custom(custom) => {
                let (rules, choose) = (self.rules()?, Arc::clone(&custom.choose));
                let choose = move |state: &Self::State, dice: &mut dyn Dice| {
                    Self::in_state(&rules, state)
                        .map_or(Step::Proceed, |game| Step::Choose(choose(&game, dice)))
                };
                Policy::of(Kind::Custom(Custom { choose: Arc::new(choose), always_asked: true }))
            }
        };
        Some(
            Analysis::new(self.rules()?)
                .counting_turns(|&step| step != Step::Proceed)
                .with_policy(Side::Player, translated.slipping(policy.mistakes)),
        )
    }
}

/// An agent for a game, as one for its rules.
struct StepAgent<G: Rounds> {
    rules: G::Rules,
    agent: Arc<dyn Agent<G, G::Action>>,
}

impl<G: Rounds> Agent<G::State, Step<G::Action>> for StepAgent<G> {
    fn begin(&self, stream: Stream) -> Decide<'_, G::State, Step<G::Action>> {
        let mut decide = self.agent.begin(stream);
        Box::new(move |state| {
            decide(&G::in_state(&self.rules, state).ok_or(SolveError::Inconsistent)?).map(Step::Choose)
        })
    }

    fn work(&self) -> Option<u64> {
        self.agent.work()
    }
}

impl Rounds for Fight {
    type Action = Action;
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
    fn state(&self, rules: &FightRules) -> FightState {
        rules.state(self)
    }

    fn in_state(rules: &FightRules, state: &FightState) -> Option<Self> {
        (!state.battle.cursor().is_forced(1)).then(|| rules.fight(state))
    }

    #[inline]
    fn action_count(&self) -> usize {
        Self::action_count(self)
    }

    #[inline]
    fn legal_action(&self, place: usize) -> Option<Action> {
        Some(Action::nth(place)).filter(|&action| self.check(action).is_ok())
    }

    fn hero_health(state: &FightState) -> u32 {
        state.battle.healths().hero
    }

    fn is_between_fights(_: &FightState) -> bool {
        false
    }

    fn new_game(&self) -> Self {
        self.clone()
    }

    fn restart(&self, played: &mut Self, _dice: &mut SeededDice) -> Status {
        played.battle.clone_from(&self.battle);
        played.supplies.clone_from(&self.supplies);
        played.status()
    }

    fn at(played: &Self) -> &Self {
        played
    }

    fn play(played: &mut Self, action: Action, dice: &mut SeededDice) -> Option<Status> {
        played.play(action, dice, &mut Log::<crate::game::Unread>::discarded()).ok().map(|()| played.status())
    }
}
