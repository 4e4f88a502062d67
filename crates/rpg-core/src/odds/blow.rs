//! The distribution of one blow.

use crate::combat::engine::Happening;
use crate::combat::{Duel, Fight, Poison, Stage, Stance, Vitals};
use crate::solve::{Distribution, ExhaustiveDice, SolveError, outcomes};
use crate::{Game, Status};

/// The damage of the monster's next move in a fight, after the hero's defense. A miss is 0. Empty once it is over.
///
/// ```
/// use rpg_core::combat::{Fight, Hero};
/// use rpg_core::{monster::Goblin, odds};
///
/// let blow = odds::monster_blow(&Fight::new(Hero::default().with_defense(0), Goblin)?)?;
/// assert_eq!((blow.least(), blow.most()), (1, 10));
/// assert!((blow.mean() - 3.6).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the monster's rolls cannot be counted through.
pub fn monster_blow(fight: &Fight) -> Result<Distribution, SolveError> {
    distribution(fight, |vitals, dice| {
        let mut duel = Duel::new(*vitals, Poison::default()).replying(Stage::PartingAgain, Stance::PLAIN);
        let mut total = 0_u32;
        let narrator = &mut Some(|happening: Happening<'_>| {
            if let Happening::Hit { damage, .. } = happening {
                total = total.saturating_add(damage);
            }
        });
        while duel.is_mid_round() {
            duel.go_on(fight.matchup(), dice, narrator);
        }
        total
    })
}

/// The damage of the hero's next blow in a fight, after the monster's guard and defense. A dodge is 0.
///
/// # Errors
/// If the monster's rolls cannot be counted through.
pub fn hero_blow(fight: &Fight) -> Result<Distribution, SolveError> {
    distribution(fight, |vitals, dice| fight.matchup().hero_strikes(vitals, 1, dice))
}

fn distribution(
    fight: &Fight,
    blow: impl Fn(&mut Vitals, &mut ExhaustiveDice) -> u32,
) -> Result<Distribution, SolveError> {
    if fight.status() != Status::Playing {
        return Ok(Distribution::of([]));
    }
    let damage = outcomes(|dice| blow(&mut { fight.battle.vitals }, dice))?;
    Ok(Distribution::of(damage.iter().map(|(&damage, chance)| (damage, chance))))
}
