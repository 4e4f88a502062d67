//! A fight as the solver sees it.

use super::{Action, Duel, Fight, Silence, Stock, Vitals};
use crate::dice::Dice;
use crate::game::Step;
use crate::solve::{Ending, Rules};

#[derive(Clone)]
pub(crate) struct FightRules {
    fight: Fight,
    stock: Stock,
    /// 0 if there would be more than can be counted.
    index_count: usize,
    /// How many healths each side has.
    heroes: usize,
    monsters: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FightState {
    pub battle: Duel,
    /// The hero's supplies, as a layer of the stock.
    layer: u32,
}

impl FightRules {
    /// `None` if the uses of its moves have more combinations than can be counted.
    pub(crate) fn new(fight: &Fight) -> Option<Self> {
        let stock = Stock::new(&fight.supplies).filter(|stock| u32::try_from(stock.layers).is_ok())?;
        let (heroes, monsters) = (fight.hero.health() as usize, fight.foe.stats().health() as usize);
        let index_count =
            [heroes, monsters, 2].into_iter().try_fold(stock.layers, usize::checked_mul).unwrap_or(0);
        let fight = Fight { foe: fight.foe.listed_against(&fight.hero), ..fight.clone() };
        Some(Self { fight, stock, index_count, heroes, monsters })
    }

    /// Whether a fight is played by these rules. The name counts too, since a custom policy can read it.
    pub(crate) fn govern(&self, fight: &Fight) -> bool {
        let ours = &self.fight;
        (&ours.hero, &ours.foe, &ours.moves) == (&fight.hero, &fight.foe, &fight.moves)
            && ours.foe.fight_key() == fight.foe.fight_key()
            && self.stock.holds(&fight.supplies)
    }

    #[inline]
    pub(crate) fn state(&self, fight: &Fight) -> FightState {
        FightState { battle: fight.battle, layer: self.stock.layer_of(&fight.supplies) as u32 }
    }

    pub(crate) fn fight(&self, state: &FightState) -> Fight {
        Fight {
            battle: state.battle,
            supplies: self.stock.supplies(state.layer as usize),
            ..self.fight.clone()
        }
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
            let is_unhurt = state.battle.vitals.hero == self.fight.hero.health();
            action == Action::Attack
                || action
                    .check(&self.fight.moves, self.stock.left(state.layer as usize, action), is_unhurt)
                    .is_ok()
        };
        let choices = (0..if is_forced { 0 } else { self.fight.action_count() }).map(Action::nth);
        choices.filter(is_legal).map(Step::Choose).chain(is_forced.then_some(Step::Proceed))
    }

    #[inline(always)]
    fn step(&self, state: &mut FightState, &step: &Step<Action>, dice: &mut impl Dice) {
        let (matchup, log) = (self.fight.matchup(), &mut Silence);
        let Step::Choose(action) = step else { return state.battle.go_on(matchup, dice, log) };
        // Apart, so that the commonest action compiles to the least work.
        if action == Action::Attack {
            return state.battle.act(matchup, Action::Attack, dice, log);
        }
        state.layer -= self.stock.stride(action) as u32;
        state.battle.act(matchup, action, dice, log);
    }

    fn index_count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, &FightState { battle, layer }: &FightState) -> Option<usize> {
        let (actor, vitals) = (battle.plain_actor().filter(|_| self.index_count > 0)?, battle.vitals);
        let layer = layer as usize * 2 + actor;
        // One order for both phases: giving each its own, to suit its outcomes, misses the cache far more often.
        Some((layer * self.monsters + vitals.monster as usize - 1) * self.heroes + vitals.hero as usize - 1)
    }
}
