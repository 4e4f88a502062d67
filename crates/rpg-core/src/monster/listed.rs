//! A monster's moves, asked for once instead of in every state that is solved.

use alloc::boxed::Box;

use super::{Monster, Stats, Strike, Turn};
use crate::dice::{Chance, Dice, Formula, Roll, SeededDice};

const MOST_TOTALS: u32 = 256;

/// The move that follows from each total of a monster's attack, while its memory is 0.
#[derive(Clone)]
pub(crate) struct ListedStrikes(Box<[Strike]>);

impl ListedStrikes {
    /// `None` unless the monster rolls its attack once, and draws, reads and remembers nothing else.
    pub(super) fn of(monster: &dyn Monster, stats: &Stats, hero: &Stats) -> Option<Self> {
        let attack = stats.attack_formula();
        let ask = |total, may_stun| {
            let mut dice = OneTotal { attack, total: Some(total), others: None };
            let mut turn = Turn {
                dice: &mut dice,
                hero_health: hero.health(),
                hero_stats: hero,
                monster_health: stats.health(),
                monster_stats: stats,
                memory: 0,
                may_stun,
                looked: false.into(),
                told: None,
            };
            let strike = monster.strike(&mut turn);
            let is_blind = !turn.looked.get() && turn.memory == 0;
            (is_blind && dice.total.is_none() && dice.others.is_none()).then_some(strike)
        };
        (attack.most() - attack.least() < MOST_TOTALS).then_some(())?;
        let strike = |total| ask(total, true).filter(|&strike| ask(total, false) == Some(strike));
        (attack.least()..=attack.most()).map(strike).collect::<Option<_>>().map(Self)
    }

    /// The same draw, and so the same move, as the monster would make.
    #[inline(always)]
    pub(crate) fn draw(&self, attack: &Formula, dice: &mut impl Dice) -> Strike {
        self.0[(dice.roll_formula(attack) - attack.least()) as usize]
    }
}

/// Answers one roll of the attack with a given total, and notes any other draw.
struct OneTotal<'a> {
    attack: &'a Formula,
    total: Option<u32>,
    others: Option<SeededDice>,
}

impl OneTotal<'_> {
    fn others(&mut self) -> &mut SeededDice {
        self.others.get_or_insert_with(|| SeededDice::new(0))
    }
}

impl Dice for OneTotal<'_> {
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.least() == roll.most() { roll.least() } else { self.others().roll(roll) }
    }

    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| self.others().chance(chance))
    }

    fn roll_formula(&mut self, formula: &Formula) -> u32 {
        let total = self.total.take_if(|_| formula == self.attack);
        total.unwrap_or_else(|| self.others().roll_formula(formula))
    }
}
