//! The distribution of one blow.

use crate::combat::{Battle, Cursor, Fight, HERO, Happening, MONSTER, Phase, Stage};
use crate::solve::{Distribution, SolveError, outcomes};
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
    if fight.status() != Status::Playing {
        return Ok(Distribution::of([]));
    }
    let damage = outcomes(|dice| {
        let (mut battle, mut total) = (fight.battle.clone(), 0_u32);
        battle.set_cursor(Cursor::at(Stage::PartingAgain, MONSTER));
        let narrator = &mut Some(|happening: Happening<'_>| {
            if let Happening::Hit { at: HERO, damage, .. } = happening {
                total = total.saturating_add(damage);
            }
        });
        // At the tabletop, a bonus action may follow.
        let has_more = |battle: &Battle| fight.sides().is_tabletop() && battle.cursor().phase == Phase::Move;
        while match fight.sides().step_in_turn(&mut battle, None, dice, narrator) {
            true => has_more(&battle),
            false => battle.cursor().phase == Phase::Underway,
        } {}
        total
    })?;
    Ok(Distribution::of(damage.iter().map(|(&damage, chance)| (damage, chance))))
}
