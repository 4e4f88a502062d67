//! An arena as a game of rounds.

use super::{Action, ArenaGame, ArenaRules, Position, State};
use crate::combat::Rounds;
use crate::dice::SeededDice;
use crate::game::Log;
use crate::{Game, Status};

impl Rounds for Position {
    type Action = Action;
    type State = State;
    type Rules = ArenaRules;
    type Played = ArenaGame;

    fn rules(&self) -> Option<ArenaRules> {
        Some(ArenaRules::new(&self.arena))
    }

    fn follows(&self, rules: &ArenaRules) -> bool {
        rules.govern(&self.arena)
    }

    #[inline]
    fn state(&self, _: &ArenaRules) -> State {
        self.state.clone()
    }

    fn in_state(rules: &ArenaRules, state: &State) -> Option<Self> {
        state.has_choice().then(|| Self { arena: rules.arena.clone(), state: state.clone() })
    }

    fn standing(&self) -> Option<Status> {
        Some(self.state.status()).filter(|&status| status != Status::Playing || self.foe().is_some())
    }

    #[inline]
    fn action_count(&self) -> usize {
        Action::ALL.len()
    }

    #[inline]
    fn legal_action(&self, place: usize) -> Option<Action> {
        Some(Action::ALL[place]).filter(|&action| self.state.check(action).is_ok())
    }

    fn hero_health(state: &State) -> u32 {
        state.battle.healths().hero
    }

    #[inline]
    fn is_between_fights(state: &State) -> bool {
        state.foe.is_none()
    }

    fn new_game(&self) -> ArenaGame {
        ArenaGame::at(self.clone())
    }

    fn restart(&self, played: &mut ArenaGame, dice: &mut SeededDice) -> Status {
        played.position.state.clone_from(&self.state);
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
    fn play(played: &mut ArenaGame, action: Action, dice: &mut SeededDice) -> Option<Status> {
        played.play(action, dice, &mut Log::<crate::game::Unread>::discarded()).ok().map(|()| played.status())
    }
}
