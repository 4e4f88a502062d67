//! Casting a spell with a higher slot.

use alloc::format;
use alloc::vec::Vec;

use super::terms::is_usual;
use super::{Damage, Higher, Move};
use crate::dice::Roll;

impl Higher {
    /// The same, adding to the first part of the spell's damage.
    pub fn with_damage(self, more: Roll) -> Self {
        Self { damage: Some(more), ..self }
    }

    /// The same, adding to its heal.
    pub fn with_heal(self, more: Roll) -> Self {
        Self { heal: Some(more), ..self }
    }

    /// The same, adding to its temporary health.
    pub fn with_temporary(self, more: Roll) -> Self {
        Self { temporary: Some(more), ..self }
    }

    /// The same, adding to the health that it overcomes.
    pub fn with_overcomes(self, more: Roll) -> Self {
        Self { overcomes: Some(more), ..self }
    }

    /// The same, adding to its targets.
    pub fn with_targets(self, more: u32) -> Self {
        Self { targets: more, ..self }
    }

    /// The same, adding to the times that it is made.
    pub fn with_repeat(self, more: u32) -> Self {
        Self { repeat: more, ..self }
    }
}

/// With like dice counted together, as a spell is printed: 10d6, and not 8d6+2d6.
fn grown(roll: Roll, more: Roll, times: u32) -> Option<Roll> {
    let sum = roll.and(more, times).ok()?;
    let Some((own, added)) =
        roll.as_pool().zip(more.as_pool()).filter(|(own, added)| own.sides == added.sides && own.dice > 0)
    else {
        return Some(sum);
    };
    let dice = own.dice + added.dice * times;
    let text = format!("{dice}d{}{:+}", own.sides, i64::from(sum.least()) - i64::from(dice));
    text.trim_end_matches("+0").parse().ok()
}

impl Move {
    /// The spell as it is cast with a slot of some level. `None` if it gains nothing there, or its rolls would be too large.
    pub fn at_level(&self, level: u32) -> Option<Self> {
        let (Higher { damage, heal, temporary, overcomes, targets, repeat }, mut cast) =
            (self.extras.higher, self.clone());
        let above = level
            .checked_sub(self.extras.slot?)
            .filter(|&above| above > 0 && !is_usual(&self.extras.higher))?;
        let raised = |roll: Option<Roll>, more: Option<Roll>| match roll.zip(more) {
            Some((roll, more)) => grown(roll, more, above).map(Some),
            None => Some(roll),
        };
        let mut harms = Vec::from_iter(self.harms());
        if let Some(Damage::Roll(first)) = harms.first_mut().map(|harm| &mut harm.damage) {
            *first = raised(Some(*first), damage)??;
        }
        (cast.damage, cast.extras.harms) = (None, Vec::new());
        cast.name = format!("{} at level {level}", self.name);
        cast.heal = raised(self.heal, heal)?;
        cast.targets = self.targets.saturating_add(targets.saturating_mul(above));
        cast.extras.temporary = raised(self.extras.temporary, temporary)?;
        cast.extras.overcomes = raised(self.extras.overcomes, overcomes)?;
        (cast.extras.slot, cast.extras.plain) = (Some(level), false);
        let times = self.extras.repeat.unwrap_or(1).saturating_add(repeat.saturating_mul(above));
        Some(harms.into_iter().fold(cast, Self::with_harm).with_repeat(times))
    }

    /// For a spell at a higher level, the place of the spell itself among a fighter's own moves.
    pub(crate) fn base_among(&self, own: &[Self]) -> Option<usize> {
        // By its name, since a level that `higher` cannot describe is written out as a move of its own.
        let name = self.name.strip_suffix(&format!(" at level {}", self.extras.slot?))?;
        own.iter().position(|spell| spell.name == name)
    }

    /// All that a fighter can make: its own moves, linked, and then its spells at each higher level that it has slots of.
    pub(crate) fn repertoire(own: &[Self], slots: &[u32]) -> Vec<Self> {
        let levels = || (1..).zip(slots).filter(|&(_, &count)| count > 0).map(|(level, _)| level);
        let higher = own.iter().flat_map(|spell| levels().filter_map(|level| spell.at_level(level)));
        Self::all_linked(own).into_iter().chain(higher).collect()
    }
}
