//! A fight as the solver sees it.

use alloc::vec::Vec;

use super::{Action, Battle, Fight, HeroAction, Phase, Vitals};
use crate::dice::Dice;
use crate::game::{Log, Step, Unread};
use crate::solve::{Ending, Rules};

#[derive(Clone)]
pub(crate) struct FightRules {
    fight: Fight,
    /// What one use of each move adds to [`FightState::spent`]. `None` if they cannot all be counted in one number.
    strides: Option<Vec<u64>>,
    /// 0 if there would be more than can be counted.
    index_count: usize,
    /// How many numbers of heals have an index, and how many healths each side has.
    heal_counts: u32,
    heroes: usize,
    monsters: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FightState {
    pub battle: Battle,
    heals: u32,
    /// The uses spent of each move, as the digits of one number.
    spent: u64,
}

impl FightRules {
    pub(crate) fn new(fight: &Fight) -> Self {
        let mut spendings = Some(1_u64);
        let stride = |uses: Option<u32>| {
            let next = spendings.and_then(|count| count.checked_mul(u64::from(uses.unwrap_or(0)) + 1));
            core::mem::replace(&mut spendings, next).filter(|_| next.is_some())
        };
        let strides = fight.moves.iter().map(|each| each.uses).map(stride).collect();
        let sizes = [fight.hero.health(), fight.foe.stats().health(), fight.heals + 1, 2];
        let count =
            spendings.and_then(|first| sizes.into_iter().map(u64::from).try_fold(first, u64::checked_mul));
        let index_count = count.and_then(|count| count.try_into().ok()).unwrap_or(0);
        let heal_counts = if index_count > 0 { fight.heals + 1 } else { 0 };
        let (heroes, monsters) = (sizes[0] as usize, sizes[1] as usize);
        let fight = Fight { foe: fight.foe.listed_against(&fight.hero), ..fight.clone() };
        Self { fight, strides, index_count, heal_counts, heroes, monsters }
    }

    /// Whether a fight is played by these rules. The name counts too, since a custom policy can read it.
    pub(crate) fn govern(&self, fight: &Fight) -> bool {
        let ours = &self.fight;
        (&ours.hero, &ours.foe, &ours.moves) == (&fight.hero, &fight.foe, &fight.moves)
            && ours.foe.fight_key() == fight.foe.fight_key()
    }

    /// `None` if the uses of its moves have more combinations than can be counted.
    #[inline]
    pub(crate) fn state(&self, fight: &Fight) -> Option<FightState> {
        let digits = fight.spent.iter().zip(self.strides.as_ref()?);
        let spent = digits.map(|(&spent, stride)| u64::from(spent) * stride).sum();
        Some(FightState { battle: fight.battle, heals: fight.heals, spent })
    }

    pub(crate) fn fight(&self, state: &FightState) -> Fight {
        let spent = (0..self.fight.moves.len()).map(|place| self.spent(state, place)).collect();
        Fight { battle: state.battle, heals: state.heals, spent, ..self.fight.clone() }
    }

    #[inline]
    fn stride(&self, place: usize) -> u64 {
        let is_counted = self.fight.moves[place].uses.is_some();
        self.strides.as_ref().filter(|_| is_counted).map_or(0, |strides| strides[place])
    }

    fn spent(&self, state: &FightState, place: usize) -> u32 {
        let digits = u64::from(self.fight.moves[place].uses.unwrap_or(0)) + 1;
        (state.spent.checked_div(self.stride(place)).unwrap_or(0) % digits) as u32
    }
}

impl Rules for FightRules {
    type State = FightState;
    type Action = Step<Action>;

    #[inline(always)]
    fn ending(&self, state: &FightState) -> Option<Ending> {
        let Vitals { hero, monster, .. } = state.battle.vitals;
        if hero.min(monster) > 0 { None } else { Ending::of(state.battle.status()) }
    }

    #[inline]
    fn actions(&self, &state: &FightState) -> impl IntoIterator<Item = Step<Action>> {
        let is_forced = state.battle.is_mid_round();
        let is_legal = move |&action: &Action| {
            let spent = |place| self.spent(&state, place);
            self.fight.check_with(action, state.battle.vitals.hero, state.heals, spent).is_ok()
        };
        let choices = (0..if is_forced { 0 } else { self.fight.action_count() }).map(Action::nth);
        choices.filter(is_legal).map(Step::Choose).chain(is_forced.then_some(Step::Proceed))
    }

    #[inline(always)]
    fn step(&self, state: &mut FightState, &step: &Step<Action>, dice: &mut impl Dice) {
        let (matchup, log) = (self.fight.matchup(), &mut Log::<Unread>::discarded());
        let Step::Choose(action) = step else { return state.battle.reply(matchup, dice, log) };
        match action.place() {
            None if action == Action::Attack => state.battle.act(matchup, HeroAction::Attack, dice, log),
            None => {
                state.heals -= 1;
                state.battle.act(matchup, HeroAction::Heal, dice, log);
            }
            Some(place) => {
                state.spent += self.stride(place);
                state.battle.act(matchup, HeroAction::Use(&self.fight.moves[place]), dice, log);
            }
        }
    }

    fn index_count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, &FightState { battle, heals, spent }: &FightState) -> Option<usize> {
        let Battle { vitals, poison, phase, stance } = battle;
        let conditions = vitals.memory | poison.hero | poison.monster | stance.block | (stance.exposed ^ 1);
        if conditions != 0 || !matches!(phase, Phase::Choose | Phase::Reply) || heals >= self.heal_counts {
            return None;
        }
        let layer = (spent as usize * self.heal_counts as usize + heals as usize) * 2 + phase as usize;
        // One order for both phases: giving each its own, to suit its outcomes, misses the cache far more often.
        Some((layer * self.monsters + vitals.monster as usize - 1) * self.heroes + vitals.hero as usize - 1)
    }
}
