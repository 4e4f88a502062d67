//! The distribution of one blow.

use crate::combat::{Action, Battle, Choice, Cursor, Fight, Happening, MONSTER, Phase, Stage};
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
    let mut battle = fight.battle.clone();
    battle.set_cursor(Cursor::at(Stage::PartingAgain, MONSTER));
    distribution(fight, &battle, None)
}

/// The damage of the hero's next blow in a fight, after the monster's guard and defense. A dodge is 0.
///
/// # Errors
/// If the monster's rolls cannot be counted through.
pub fn hero_blow(fight: &Fight) -> Result<Distribution, SolveError> {
    distribution(fight, &fight.battle, Some(Choice { action: Action::Attack, target: MONSTER }))
}

/// Of all the blows of one move.
fn distribution(fight: &Fight, battle: &Battle, choice: Option<Choice>) -> Result<Distribution, SolveError> {
    if fight.status() != Status::Playing {
        return Ok(Distribution::of([]));
    }
    let damage = outcomes(|dice| {
        let (mut battle, mut choice, mut total) = (battle.clone(), choice, 0_u32);
        let narrator = &mut Some(|happening: Happening<'_>| {
            if let Happening::Hit { damage, .. } = happening {
                total = total.saturating_add(damage);
            }
        });
        while !fight.sides().step_in_turn(&mut battle, choice.take(), dice, narrator)
            && battle.cursor().phase == Phase::Underway
        {}
        total
    })?;
    Ok(Distribution::of(damage.iter().map(|(&damage, chance)| (damage, chance))))
}
