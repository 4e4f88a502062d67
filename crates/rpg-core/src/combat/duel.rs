//! The fast path for one against one: plain blows, in a battle where nothing has changed but the healths.
//!
//! It asks the engine once what each blow comes to, and then only does the arithmetic. Anything else goes to the engine.

use alloc::boxed::Box;

use super::action::Action;
use super::battle::{Battle, Cursor, Healths, Stage};
use super::engine::{Decision, damage};
use super::sides::Sides;
use crate::dice::{Chance, Dice, Roll, SeededDice, total};
use crate::monster::{Foe, Guard, Strike};

pub(crate) const HERO: usize = 0;
pub(crate) const MONSTER: usize = 1;
const MOST_TOTALS: u32 = 256;

impl<'a> Sides<'a> {
    /// Of a battle of one against one.
    #[inline]
    pub(crate) fn monster(self) -> &'a Foe {
        self.foe(MONSTER).expect("the second of two fighters is a foe")
    }

    /// [Resolves](Self::resolve) a step and passes the turn, if the battle is [plain](Battle::plain_actor) and stays so.
    #[inline(always)]
    pub(crate) fn resolve_plainly(
        self,
        battle: &Battle,
        action: Option<Action>,
        decision: &Decision,
    ) -> Option<Battle> {
        let (actor, strike) =
            (battle.plain_actor().filter(|_| self.roster.is_simple_duel)?, &decision.strike);
        let lasts =
            strike.poison > 0 || strike.stuns || strike.using.is_some() || decision.memory.unwrap_or(0) > 0;
        if lasts || strike.glancing.is_some() || matches!(action, Some(Action::Use(_) | Action::Flee)) {
            return None;
        }
        let Healths { hero, monster } = battle.healths();
        let (ours, theirs) = if actor == HERO { (hero, monster) } else { (monster, hero) };
        let defense = i64::from(self.stats(1 - actor).defense());
        let lost = theirs.min(match (strike.points.filter(|_| !strike.misses), decision.guard) {
            (Some(points), Guard::Take) => damage(points, defense),
            (Some(points), Guard::Block(extra)) => damage(points, defense + i64::from(extra)),
            _ => 0,
        });
        let healing = strike.healing.saturating_add(if strike.drains { lost } else { 0 });
        let (ours, theirs) = (ours.saturating_add(healing).min(self.stats(actor).health()), theirs - lost);
        let (hero, monster) = if actor == HERO { (ours, theirs) } else { (theirs, ours) };
        let mut next = Battle::default();
        next.set_plain(Healths { hero, monster }, if theirs > 0 { 1 - actor } else { HERO });
        Some(next)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlainBlows {
    /// The hero's, and the monster's.
    attacks: [Roll; 2],
    defenses: [i64; 2],
    /// The monster's points for each total of its attack. Empty unless that is all there is to its half of a round.
    hits: Box<[u32]>,
    /// Whether the hero's attack is one roll, which the monster simply takes.
    is_taken: bool,
}

impl PlainBlows {
    /// For a hero whose attack may be multiplied by any of these.
    pub(crate) fn new(sides: Sides<'_>, multipliers: &[u32]) -> Self {
        let totals = |at| {
            let attack = sides.stats(at).attack();
            (attack.most() - attack.least() < MOST_TOTALS).then(|| attack.least()..=attack.most())
        };
        // What a step comes to, if it is one plain blow and draws nothing but a total of the monster's attack.
        let ask = |actor, total, decide: &dyn Fn(&Battle, &mut OneTotal) -> Decision| {
            let (mut battle, mut dice) =
                (sides.begin(), OneTotal { attack: sides.stats(MONSTER).attack(), total, others: None });
            battle.set_cursor(Cursor::at(Stage::Usual, actor));
            let Decision { strike, guard, memory, looked, .. } = decide(&battle, &mut dice);
            let is_blind =
                !looked && memory.unwrap_or(0) == 0 && dice.total.is_none() && dice.others.is_none();
            Some(strike.points? as u32)
                .filter(|&points| is_blind && strike == Strike::hit(points) && guard == Guard::Take)
        };
        let hit = |total| ask(MONSTER, Some(total), &|battle, dice| sides.decide(battle, None, None, dice));
        let is_taken = |points: u32, times: u32| {
            let guarded = |battle: &Battle, dice: &mut OneTotal| {
                let mut decision = Decision::plain(Strike::hit(points).times(times), MONSTER);
                sides.guard(battle, &mut decision, dice);
                decision
            };
            ask(HERO, None, &guarded).is_some()
        };
        Self {
            attacks: [HERO, MONSTER].map(|at| sides.stats(at).attack()),
            defenses: [HERO, MONSTER].map(|at| sides.stats(at).defense().into()),
            hits: totals(MONSTER)
                .filter(|_| sides.roster.is_simple_duel)
                .and_then(|all| all.map(hit).collect())
                .unwrap_or_default(),
            is_taken: sides.stats(HERO).to_hit().is_none()
                && totals(HERO).is_some_and(|mut all| {
                    all.all(|points| multipliers.iter().all(|&times| is_taken(points, times)))
                }),
        }
    }

    /// For a monster whose code is not to be run yet.
    pub(crate) fn unknown() -> Self {
        Self { attacks: [Roll::fixed(0); 2], defenses: [0; 2], hits: Box::default(), is_taken: false }
    }

    /// Whether the monster strikes alike whatever its health.
    pub(crate) fn is_blind(&self) -> bool {
        !self.hits.is_empty()
    }

    /// The hero's attack in a [plain](Battle::plain_actor) battle, and its damage. `None`, with nothing rolled, if the engine
    /// must play it.
    #[inline(always)]
    pub(crate) fn hero_strikes(
        &self,
        healths: &mut Healths,
        times: u32,
        dice: &mut impl Dice,
    ) -> Option<u32> {
        let points = if self.is_taken { total(dice, &self.attacks[HERO]) } else { return None };
        let damage = damage(u64::from(points) * u64::from(times), self.defenses[MONSTER]);
        healths.monster = healths.monster.saturating_sub(damage);
        Some(damage)
    }

    /// The same for the monster's half of a round.
    #[inline(always)]
    pub(crate) fn monster_strikes(
        &self,
        healths: &mut Healths,
        times: u32,
        dice: &mut impl Dice,
    ) -> Option<u32> {
        let total = if self.is_blind() { total(dice, &self.attacks[MONSTER]) } else { return None };
        let points = self.hits[(total - self.attacks[MONSTER].least()) as usize];
        let damage = damage(u64::from(points) * u64::from(times), self.defenses[HERO]);
        healths.hero = healths.hero.saturating_sub(damage);
        Some(damage)
    }
}

/// Answers one roll of the attack with a given total, and notes any other draw.
struct OneTotal {
    attack: Roll,
    total: Option<u32>,
    others: Option<SeededDice>,
}

impl OneTotal {
    fn others(&mut self) -> &mut SeededDice {
        self.others.get_or_insert_with(|| SeededDice::new(0))
    }
}

impl Dice for OneTotal {
    fn roll(&mut self, roll: Roll) -> u32 {
        let total = self.total.take_if(|_| roll == self.attack);
        total.unwrap_or_else(|| if roll.is_fixed() { roll.least() } else { self.others().roll(roll) })
    }

    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.others().chance(chance))
    }
}
