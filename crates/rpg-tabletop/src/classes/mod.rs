//! The twelve classes of the SRD, each with its one subclass and its starting gear.

mod mages;
mod priests;
mod sheet;
mod warriors;

use std::ops::RangeInclusive;

use rpg_core::monster::Ability::{
    self, Charisma as Cha, Constitution as Con, Dexterity as Dex, Intelligence as Int, Strength as Str,
    Wisdom as Wis,
};
use rpg_core::monster::{DataMonster, SourceError};

use sheet::Sheet;

const LEVELS: RangeInclusive<u32> = 1..=10;

struct Class {
    name: &'static str,
    hit_die: u32,
    /// At level 1, by [`Ability`].
    modifiers: [i8; 6],
    /// The ability that rises at levels 4 and 8.
    main: Ability,
    saves: [Ability; 2],
    features: fn(&mut Sheet),
}

#[rustfmt::skip]
static CLASSES: [Class; 12] = [
    Class { name: "Barbarian", hit_die: 12, modifiers: [3, 2, 2, -1, 1, 0], main: Str, saves: [Str, Con], features: warriors::barbarian },
    Class { name: "Bard", hit_die: 8, modifiers: [-1, 2, 2, 0, 1, 3], main: Cha, saves: [Dex, Cha], features: mages::bard },
    Class { name: "Cleric", hit_die: 8, modifiers: [2, 0, 2, -1, 3, 1], main: Wis, saves: [Wis, Cha], features: priests::cleric },
    Class { name: "Druid", hit_die: 8, modifiers: [-1, 2, 2, 1, 3, 0], main: Wis, saves: [Int, Wis], features: priests::druid },
    Class { name: "Fighter", hit_die: 10, modifiers: [3, 1, 2, 0, 1, 0], main: Str, saves: [Str, Con], features: warriors::fighter },
    Class { name: "Monk", hit_die: 8, modifiers: [1, 3, 2, 0, 2, -1], main: Dex, saves: [Str, Dex], features: warriors::monk },
    Class { name: "Paladin", hit_die: 10, modifiers: [3, 0, 2, -1, 1, 2], main: Str, saves: [Wis, Cha], features: priests::paladin },
    Class { name: "Ranger", hit_die: 10, modifiers: [1, 3, 2, 0, 2, -1], main: Dex, saves: [Str, Dex], features: priests::ranger },
    Class { name: "Rogue", hit_die: 8, modifiers: [-1, 3, 2, 1, 1, 1], main: Dex, saves: [Dex, Int], features: warriors::rogue },
    Class { name: "Sorcerer", hit_die: 6, modifiers: [-1, 2, 2, 0, 1, 3], main: Cha, saves: [Con, Cha], features: mages::sorcerer },
    Class { name: "Warlock", hit_die: 8, modifiers: [-1, 2, 2, 0, 1, 3], main: Cha, saves: [Wis, Cha], features: mages::warlock },
    Class { name: "Wizard", hit_die: 6, modifiers: [-1, 2, 2, 3, 1, 0], main: Int, saves: [Int, Wis], features: mages::wizard },
];

/// A member of a class, named in any letter case, at a level from 1 to 10.
///
/// ```
/// use rpg_core::monster::Monster;
///
/// let fighter = rpg_tabletop::class("fighter", 5)?.default_stats();
/// assert_eq!((fighter.health(), fighter.armor(), fighter.to_hit()), (44, 18, Some(7)));
/// # Ok::<(), rpg_core::monster::SourceError>(())
/// ```
///
/// # Errors
/// If there is no such class, or the level is out of range.
pub fn class(name: &str, level: u32) -> Result<DataMonster, SourceError> {
    let Some(class) = CLASSES.iter().find(|class| class.name.eq_ignore_ascii_case(name.trim())) else {
        let known = Vec::from_iter(class_names().map(str::to_ascii_lowercase));
        return Err(SourceError::unknown("class", name, known.iter().map(String::as_str)));
    };
    if !LEVELS.contains(&level) {
        let (least, most) = LEVELS.into_inner();
        return Err(SourceError::new(format!("`level` must be from {least} to {most}, not {level}")));
    }
    let mut sheet = Sheet::new(class, level);
    (class.features)(&mut sheet);
    sheet.finish().map_err(SourceError::new)
}

/// The name of each class, in alphabetical order.
pub fn class_names() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().map(|class| class.name)
}
