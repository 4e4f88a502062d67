//! A fight as the solver sees it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::action::Action;
use super::battle::{Battle, Healths};
use super::duel::{HERO, MONSTER, PlainBlows};
use super::engine::{Decision, Silence};
use super::fight::Fight;
use super::method::TABLETOP_STEP_WORK;
use super::rounds::Rounds;
use super::sides::Choice;
use super::stock::Stock;
use crate::dice::{Dice, SeededDice};
use crate::game::{Log, Step, Unread};
use crate::solve::{Ending, Rules};
use crate::{Game, Status};

#[derive(Clone)]
pub(crate) struct FightRules {
    fight: Fight,
    plain: PlainBlows,
    stock: Stock,
    is_tabletop: bool,
    /// 0 if there would be more than can be counted.
    index_count: usize,
    /// How many healths each side has.
    heroes: usize,
    monsters: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct FightState {
    battle: Battle,
    /// The hero's supplies, as a layer of the stock.
    layer: u32,
}

impl FightRules {
    #[inline]
    fn battle(&self, fight: &Fight) -> Option<Battle> {
        match Arc::ptr_eq(&self.fight.roster, &fight.roster) {
            true => Some(fight.battle.clone()),
            false => fight.battle_in(self.fight.sides(), fight.snapshots()),
        }
    }

    #[inline(never)]
    fn tabletop_actions(&self, battle: &Battle) -> Vec<Action> {
        let sides = self.fight.sides();
        let is_open = |&action: &Action| sides.allows(battle, self.fight.choice(action)).is_ok();
        let others = sides.actions(battle).filter(|&action| action != Action::Attack);
        [Action::Attack].into_iter().chain(others).filter(is_open).collect()
    }

    #[inline(never)]
    fn tabletop_step(
        &self,
        FightState { mut battle, layer }: FightState,
        action: Option<Action>,
        mut dice: &mut dyn Dice,
    ) -> FightState {
        let sides = self.fight.sides();
        let choice = action
            .and_then(|it| sides.open_with(&mut battle, self.fight.choice(it), &mut dice, &mut Silence));
        if choice.is_some() == action.is_some() {
            sides.step(&mut battle, choice, &mut dice, &mut Silence);
        }
        FightState {
            battle,
            layer: layer - choice.map_or(0, |choice| self.stock.stride(choice.action)) as u32,
        }
    }

    /// By value, so that the fast path's battle can stay in registers.
    #[inline(never)]
    fn by_engine(&self, battle: Battle, action: Option<Action>, dice: &mut impl Dice) -> Battle {
        let choice = action.map(|action| Choice { action, target: MONSTER });
        let decision = self.fight.sides().decide(&battle, choice, None, dice);
        self.fight
            .sides()
            .resolve_plainly(&battle, action, &decision)
            .unwrap_or_else(|| self.resolve(battle, action, decision))
    }

    /// A blow in a plain battle that the monster's code has a say in. With the `ACTOR` known, the decision is never
    /// copied, which would double the time.
    #[inline(always)]
    fn asking<const ACTOR: usize>(&self, healths: Healths, dice: &mut impl Dice) -> Battle {
        let (sides, mut battle) = (self.fight.sides(), Battle::default());
        battle.set_plain(healths, ACTOR);
        let (action, mut decision) = match ACTOR {
            HERO => (
                Some(Action::Attack),
                Decision::plain(sides.aim(&battle, HERO, MONSTER).attack(dice), MONSTER),
            ),
            _ => (None, sides.move_at(&battle, sides.monster(), [MONSTER, HERO], 0, None, dice)),
        };
        sides.guard(&battle, &mut decision, dice);
        match sides.resolve_plainly(&battle, action, &decision) {
            Some(plain) => plain,
            None => self.resolve(battle, action, decision).take(),
        }
    }

    #[inline(never)]
    fn resolve(&self, mut battle: Battle, action: Option<Action>, decision: Decision) -> Battle {
        let sides = self.fight.sides();
        if sides.resolve(&mut battle, action, &decision, &mut Silence) {
            sides.pass_turn(&mut battle, &mut Silence);
        }
        battle
    }
}

impl Rules for FightRules {
    type State = FightState;
    type Action = Step<Action>;

    #[inline(always)]
    fn ending(&self, state: &FightState) -> Option<Ending> {
        match state.battle.healths() {
            Healths { hero: 0, .. } => Some(Ending::Lost),
            Healths { monster: 0, .. } => Some(Ending::Won),
            _ => None,
        }
    }

    #[inline]
    fn actions(&self, state: &FightState) -> impl IntoIterator<Item = Step<Action>> {
        let (is_forced, layer) = (state.battle.cursor().is_forced(1), state.layer as usize);
        let is_unhurt = state.battle.healths().hero as usize == self.heroes;
        let is_legal = move |&action: &Action| {
            action == Action::Attack
                || action.check(self.fight.moves(), self.stock.left(layer, action), is_unhurt).is_ok()
        };
        let choices =
            (0..if is_forced || self.is_tabletop { 0 } else { self.fight.action_count() }).map(Action::nth);
        let at_table =
            if self.is_tabletop && !is_forced { self.tabletop_actions(&state.battle) } else { Vec::new() };
        choices.filter(is_legal).chain(at_table).map(Step::Choose).chain(is_forced.then_some(Step::Proceed))
    }

    #[inline(always)]
    fn step(&self, state: &mut FightState, &step: &Step<Action>, dice: &mut impl Dice) {
        if self.is_tabletop {
            let taken = FightState { battle: state.battle.take(), layer: state.layer };
            return *state = self.tabletop_step(taken, step.chosen(), dice);
        }
        let mut healths = state.battle.healths();
        match (step, state.battle.plain_actor()) {
            (Step::Choose(Action::Attack), Some(HERO))
                if self.plain.hero_strikes(&mut healths, 1, dice).is_some() =>
            {
                state.battle.set_plain(healths, if healths.monster > 0 { MONSTER } else { HERO });
            }
            (Step::Proceed, Some(MONSTER)) if self.plain.monster_strikes(&mut healths, 1, dice).is_some() => {
                state.battle.set_plain(healths, HERO);
            }
            (Step::Choose(Action::Attack), Some(HERO)) => state.battle = self.asking::<HERO>(healths, dice),
            (Step::Proceed, Some(MONSTER)) => state.battle = self.asking::<MONSTER>(healths, dice),
            _ => {
                let action = step.chosen();
                state.layer -= action.map_or(0, |action| self.stock.stride(action)) as u32;
                state.battle = self.by_engine(state.battle.take(), action, dice);
            }
        }
    }

    fn index_count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, FightState { battle, layer }: &FightState) -> Option<usize> {
        let (actor, healths) = (battle.plain_actor().filter(|_| self.index_count > 0)?, battle.healths());
        let layer = *layer as usize * 2 + actor;
        // One order for both phases: giving each its own, to suit its outcomes, misses the cache far more often.
        Some((layer * self.monsters + healths.monster as usize - 1) * self.heroes + healths.hero as usize - 1)
    }

    #[inline]
    fn heap_size(&self, state: &FightState) -> usize {
        state.battle.heap_size()
    }
}

impl Rounds for Fight {
    type Action = Action;
    type State = FightState;
    type Rules = FightRules;
    type Played = Self;

    fn rules(&self) -> Option<FightRules> {
        let stock = Stock::new(&self.supplies).filter(|stock| u32::try_from(stock.layers).is_ok())?;
        let [heroes, monsters] = [self.hero(), self.monster()].map(|each| each.max_health() as usize);
        let is_tabletop = self.sides().is_tabletop();
        let index_count = [heroes, monsters, 2].into_iter().try_fold(stock.layers, usize::checked_mul);
        let index_count = index_count.filter(|_| !is_tabletop).unwrap_or(0);
        let plain = if is_tabletop { PlainBlows::unknown() } else { PlainBlows::new(self.sides(), &[1]) };
        Some(FightRules { fight: self.clone(), plain, stock, is_tabletop, index_count, heroes, monsters })
    }

    /// The name counts too, since a custom policy can read it.
    fn follows(&self, rules: &FightRules) -> bool {
        rules.fight.is_between_same(self)
            && rules.fight.foe().fight_key() == self.foe().fight_key()
            && rules.stock.holds(&self.supplies)
            && rules.battle(self).is_some()
    }

    #[inline]
    fn state(&self, rules: &FightRules) -> FightState {
        let layer = rules.stock.layer_of(&self.supplies) as u32;
        FightState { battle: rules.battle(self).unwrap_or_default(), layer }
    }

    fn in_state(rules: &FightRules, state: &FightState) -> Option<Self> {
        (!state.battle.cursor().is_forced(1)).then(|| Self {
            battle: state.battle.clone(),
            supplies: rules.stock.supplies(state.layer as usize),
            roster: rules.fight.roster.clone(),
            profile: rules.fight.profile.clone(),
        })
    }

    fn standing(&self) -> Option<Status> {
        Some(self.status())
    }

    #[inline]
    fn action_count(&self) -> usize {
        Self::action_count(self)
    }

    #[inline]
    fn legal_action(&self, place: usize) -> Option<Action> {
        self.nth_action(place)
    }

    fn step_work(&self) -> u64 {
        if self.sides().is_tabletop() { TABLETOP_STEP_WORK } else { 1 }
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
        played.play(action, dice, &mut Log::<Unread>::discarded()).ok().map(|()| played.status())
    }
}
