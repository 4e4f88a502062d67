//! A battle in Risk, fought to the last army.

use rpg_core::dice::{Dice, Roll};
use rpg_core::solve::{Ending, Rules, SolveError, outcomes};
use rpg_core::{dice::Chance, roll};

/// The attackers' dice and the defenders'.
const MOST_DICE: [u32; 2] = [3, 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Armies {
    pub attackers: u32,
    pub defenders: u32,
}

/// One throw. Highest meets highest, then second meets second, and ties go to the defender.
fn attackers_lost(attackers: u32, defenders: u32, dice: &mut impl Dice) -> u32 {
    const D6: Roll = roll!("1d6");
    let mut throw = |count| {
        let mut pips: Vec<_> = (0..count).map(|_| dice.roll(D6)).collect();
        pips.sort_by(|a, b| b.cmp(a));
        pips
    };
    let (attack, defense) = (throw(attackers), throw(defenders));
    attack.iter().zip(&defense).filter(|(attack, defense)| attack <= defense).count() as u32
}

/// Five dice fall in 7,776 ways that come to only three results. So those are counted once, and not in every state.
pub struct Risk {
    /// By each side's dice: the chance that the attackers lose 0, and then 1, given that they lose no fewer.
    losses: [[[Chance; 2]; 2]; 3],
}

impl Risk {
    pub fn new() -> Result<Self, SolveError> {
        let mut losses = [[[Chance::percent(0); 2]; 2]; 3];
        for (attackers, row) in (1..).zip(&mut losses) {
            for (defenders, chances) in (1..).zip(row) {
                let lost = outcomes(|dice| attackers_lost(attackers, defenders, dice))?;
                let ways = |chance: f64| (chance * 6_f64.powi(5)).round() as u32;
                *chances = [0, 1].map(|count| {
                    let (exactly, at_least) = (lost.chance(&count), lost.chance_that(|&lost| lost >= count));
                    Chance::new(ways(exactly), ways(at_least)).expect("the attackers can always lose an army")
                });
            }
        }
        Ok(Self { losses })
    }
}

impl Rules for Risk {
    type State = Armies;
    type Action = ();

    fn ending(&self, armies: &Armies) -> Option<Ending> {
        match armies {
            Armies { attackers: 0, .. } => Some(Ending::Lost),
            Armies { defenders: 0, .. } => Some(Ending::Won),
            _ => None,
        }
    }

    fn actions(&self, _: &Armies) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, armies: &mut Armies, (): &(), dice: &mut impl Dice) {
        let (attack, defense) = (armies.attackers.min(MOST_DICE[0]), armies.defenders.min(MOST_DICE[1]));
        let chances = self.losses[attack as usize - 1][defense as usize - 1];
        let lost = chances.into_iter().take_while(|&chance| !dice.chance(chance)).count() as u32;
        armies.attackers -= lost;
        armies.defenders -= attack.min(defense) - lost;
    }
}
