//! An arena as the solver sees it.

use alloc::vec::Vec;

use super::round::Report;
use super::{Action, Arena, ArenaGame, Position, State};
use crate::combat::{HERO, Healths, Rounds};
use crate::dice::{Dice, SeededDice};
use crate::game::{Log, Step, Unread};
use crate::solve::{Ending, Rules};
use crate::{Game, Status};

/// The start of a round, and the three replies.
const PHASES: usize = 4;

#[derive(Clone)]
pub(crate) struct ArenaRules {
    arena: Arena,
    /// Where each monster's healths begin among all of theirs. Place 0 is for no monster.
    first_places: Vec<usize>,
    places: usize,
    heroes: usize,
    /// 0 if there would be more than can be counted.
    index_count: usize,
}

impl Rules for ArenaRules {
    type State = State;
    type Action = Step<Action>;

    #[inline(always)]
    fn ending(&self, state: &State) -> Option<Ending> {
        let Healths { hero, monster } = state.battle.healths();
        if hero.min(monster) > 0 { None } else { Ending::of(state.status()) }
    }

    #[inline]
    fn actions(&self, state: &State) -> impl IntoIterator<Item = Step<Action>> {
        let is_legal = move |&action: &Action| state.has_choice() && state.check(action).is_ok();
        let forced = (!state.has_choice()).then_some(Step::Proceed);
        Action::ALL.into_iter().filter(is_legal).map(Step::Choose).chain(forced)
    }

    #[inline(always)]
    fn step(&self, state: &mut State, &step: &Step<Action>, dice: &mut impl Dice) {
        self.arena.advance(state, step, dice, &mut Report::default(), &mut Log::<Unread>::discarded());
        // A monster that does not look strikes alike at any health, so all its parting blows are one state.
        if step == Step::Choose(Action::Run)
            && state.battle.plain_actor().is_some()
            && self.arena.met(state).plain.is_blind()
        {
            state.battle.set_healths(Healths { monster: 1, ..state.battle.healths() });
        }
    }

    #[inline]
    fn heap_size(&self, state: &State) -> usize {
        state.battle.heap_size()
    }

    fn index_count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, &State { ref battle, magic, foe, reply }: &State) -> Option<usize> {
        let healths = battle.healths();
        (battle.plain_actor() == Some(HERO) && self.index_count > 0).then(|| {
            let layer = magic as usize * PHASES + reply.map_or(0, |reply| reply as usize + 1);
            let place = foe.map_or(0, |row| self.first_places[usize::from(row)] + healths.monster as usize);
            (layer * self.places + place) * self.heroes + healths.hero as usize - 1
        })
    }
}

impl Rounds for Position {
    type Action = Action;
    type State = State;
    type Rules = ArenaRules;
    type Played = ArenaGame;

    fn rules(&self) -> Option<ArenaRules> {
        let (arena, mut places) = (&self.arena, 1);
        let healths = arena.spawns().iter().map(|spawn| spawn.foe().stats().health() as usize + 1);
        let first_places = healths.map(|healths| {
            places += healths;
            places - healths
        });
        let first_places = first_places.collect();
        let sizes = [arena.0.hero.health() as usize, arena.0.magic as usize + 1, PHASES];
        let index_count = sizes.into_iter().try_fold(places, usize::checked_mul).unwrap_or(0);
        Some(ArenaRules { arena: arena.listed(), first_places, places, heroes: sizes[0], index_count })
    }

    fn follows(&self, rules: &ArenaRules) -> bool {
        let mut spawns = rules.arena.spawns().iter().zip(self.arena.spawns());
        rules.arena == self.arena
            && spawns.all(|(ours, theirs)| ours.foe().fight_key() == theirs.foe().fight_key())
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
        played.play(action, dice, &mut Log::<Unread>::discarded()).ok().map(|()| played.status())
    }
}
