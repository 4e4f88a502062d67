//! A monster's decisions, asked for once instead of in every state that is solved.

use alloc::boxed::Box;
use core::ops::Range;

use super::{Aim, Fighter, Guard, Monster, Move, Scene, Stats, Strike, Turn};
use crate::dice::{Chance, Dice, Roll, SeededDice};

const MOST_TOTALS: usize = 256;

/// What a monster is known to decide while its memory is 0, whatever the healths.
#[derive(Clone, Default)]
pub(crate) struct Listed {
    /// The move for each total of its attack. Empty unless it rolls that once, and draws and reads nothing else.
    strikes: Box<[Strike]>,
    /// The points of those moves, if each is a hit and nothing more, and the hero neither dodges nor regenerates.
    hits: Box<[u32]>,
    /// Blows that it simply takes.
    taken: Range<u32>,
}

impl Listed {
    pub(super) fn of(monster: &dyn Monster, moves: &[Move], stats: &Stats, hero: &Stats) -> Self {
        let totals = |attack: Roll| attack.least()..attack.most().saturating_add(1);
        let is_few = |totals: &Range<u32>| totals.len() <= MOST_TOTALS;
        let asker = Asker { stats, hero };
        let strike = |total| {
            let ask = |may_stun| asker.ask(Some(total), may_stun, |turn| turn.ask(monster, moves, None));
            ask(true).filter(|&strike| ask(false) == Some(strike))
        };
        let takes = |blow| asker.ask(None, false, |turn| monster.defend(blow, turn)) == Some(Guard::Take);
        let strikes = Some(totals(stats.attack())).filter(is_few).and_then(|all| all.map(strike).collect());
        let taken = Some(totals(hero.attack())).filter(|all| is_few(all) && all.clone().all(takes));
        let strikes: Box<[Strike]> = strikes.unwrap_or_default();
        let hit =
            |&strike: &Strike| Some(strike.points? as u32).filter(|&points| strike == Strike::hit(points));
        let hits = strikes.iter().map(hit).collect::<Option<_>>();
        let hits = hits.filter(|_| hero.dodge.hits() == 0 && hero.regeneration == 0).unwrap_or_default();
        Self { strikes, hits, taken: taken.unwrap_or_default() }
    }

    #[inline(always)]
    pub(crate) fn has_strikes(&self) -> bool {
        !self.strikes.is_empty()
    }

    /// The same draw, and so the same move, as the monster would make.
    #[inline(always)]
    pub(crate) fn strike(&self, attack: &Roll, dice: &mut impl Dice) -> Strike {
        self.strikes[(crate::dice::total(dice, attack) - attack.least()) as usize]
    }

    /// Like [`strike`](Self::strike). `None`, with nothing drawn, unless all its moves are plain hits.
    #[inline(always)]
    pub(crate) fn hit(&self, attack: &Roll, dice: &mut impl Dice) -> Option<u32> {
        if self.hits.is_empty() {
            return None;
        }
        Some(self.hits[(crate::dice::total(dice, attack) - attack.least()) as usize])
    }

    #[inline(always)]
    pub(crate) fn takes(&self, blow: u32) -> bool {
        self.taken.contains(&blow)
    }
}

struct Asker<'a> {
    stats: &'a Stats,
    hero: &'a Stats,
}

impl Asker<'_> {
    /// `None` if the monster looks, remembers, or draws anything but this total of its attack.
    fn ask<T>(
        &self,
        total: Option<u32>,
        may_stun: bool,
        decide: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Option<T> {
        let mut dice = OneTotal { attack: self.stats.attack(), total, others: None };
        let fighter = |at: usize| {
            let stats = [self.hero, self.stats][at];
            Fighter::new(stats.health(), *stats)
        };
        let scene = Scene { fighter: &fighter, members: 1, count: 2, monster: 1, hero: 0 };
        let mut turn = Turn::new(&mut dice, scene, Aim { user: self.stats, target: self.hero, may_stun }, 0);
        let decided = decide(&mut turn);
        let is_blind = !turn.looked.get() && turn.memory == 0;
        (is_blind && dice.total.is_none() && dice.others.is_none()).then_some(decided)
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
