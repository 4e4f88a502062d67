//! The stored forms of a hero, and of how the fighters of a battle stand.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::moves::StoredMove;
use crate::combat::engine::Cursor;
use crate::combat::{Battle, Condition, Hero, Roster, Sides, Stage, Stance};
use crate::dice::Roll;
use crate::monster::{Foe, Move, Stats};
use crate::stored::{StoredChance, Text, added, require};
use crate::{Fault, Status};

/// The stats that format 3 added.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredTraits {
    armor: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) to_hit: Option<i32>,
    /// These two are a hero's, and are left out where they are 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dodge: Option<StoredChance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regenerate: Option<u32>,
}

impl Default for StoredTraits {
    fn default() -> Self {
        Self { armor: Stats::USUAL_ARMOR, to_hit: None, dodge: None, regenerate: None }
    }
}

impl StoredTraits {
    pub(crate) fn new(stats: &Stats) -> Self {
        Self {
            armor: stats.armor(),
            to_hit: stats.to_hit(),
            dodge: (stats.dodge.hits() > 0).then(|| stats.dodge.into()),
            regenerate: (stats.regeneration > 0).then_some(stats.regeneration),
        }
    }

    /// Onto fresh stats.
    pub(crate) fn restore(self, stats: Stats) -> Stats {
        let mut stats = self.to_hit.into_iter().fold(stats.with_armor(self.armor), Stats::with_to_hit);
        stats.dodge = self.dodge.map_or(stats.dodge, |dodge| dodge.0);
        stats.regeneration = self.regenerate.unwrap_or(0);
        stats
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredHero {
    name: String,
    description: String,
    health: u32,
    attack: Text<Roll>,
    defense: u32,
    heals: u32,
    #[serde(default)]
    pub starting_health: Option<u32>,
    #[serde(default)]
    escapes: u32,
    #[serde(default)]
    skills: Vec<StoredMove>,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
}

impl StoredHero {
    pub(crate) fn new(hero: &Hero, starting_health: u32) -> Self {
        Self {
            name: hero.name().into(),
            description: hero.description().into(),
            health: hero.stats().health(),
            attack: Text(hero.stats().attack()),
            defense: hero.stats().defense(),
            heals: hero.heals(),
            starting_health: Some(starting_health),
            escapes: hero.escapes(),
            skills: hero.skills().iter().map(StoredMove::new).collect(),
            traits: StoredTraits::new(hero.stats()),
        }
    }

    pub(crate) fn restore(self) -> Hero {
        let stats = self.traits.restore(Stats::new(self.health, self.attack.0).with_defense(self.defense));
        let hero = Hero::new(self.name, stats).with_description(self.description);
        let hero = hero.with_heals(self.heals).with_escapes(self.escapes);
        self.skills
            .into_iter()
            .map(|skill| skill.restore(stats.to_hit().is_some()))
            .fold(hero, Hero::with_skill)
    }
}

/// One fighter, at a member's choice.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredCondition {
    health: u32,
    poison: u32,
    memory: u32,
    block: u32,
    exposed: u32,
    stunned: bool,
    raised: bool,
}

impl StoredCondition {
    pub(crate) fn all(battle: &Battle) -> Vec<Self> {
        let one = |&Condition { health, poison, memory, stance, is_stunned, was_raised, .. }| Self {
            health,
            poison,
            memory,
            block: stance.block,
            exposed: stance.exposed,
            stunned: is_stunned,
            raised: was_raised,
        };
        battle.fighters.iter().map(one).collect()
    }

    /// The battle in which they stand so, with the member at the place `turn` to move.
    pub(crate) fn battle(all: &[Self], sides: Sides<'_>, turn: usize) -> Result<Battle, Fault> {
        require(all.len() == sides.count(), "the battle does not have one entry for each fighter")?;
        let fighters =
            all.iter().enumerate().map(|(at, one)| one.restore(sides, at)).collect::<Result<Vec<_>, _>>()?;
        require(fighters.iter().any(|each| each.health > 0), "nobody stands on either side")?;
        let can_move = turn < sides.members() && fighters[turn].health > 0 && !fighters[turn].is_stunned;
        let battle = Battle { fighters, cursor: Cursor::at(Stage::Usual, turn) };
        let is_due = if sides.status(&battle) == Status::Playing { can_move } else { turn == 0 };
        require(is_due, "the `turn` is not that of a member who can move").map(|()| battle)
    }

    fn restore(&self, sides: Sides<'_>, at: usize) -> Result<Condition, Fault> {
        let Self { health, poison, memory, block, exposed, stunned, raised } = *self;
        let stance = Stance { block, exposed };
        let condition = Condition {
            poison,
            memory,
            stance,
            is_stunned: stunned,
            was_raised: raised,
            ..Condition::at(health)
        };
        require(health <= sides.stats(at).health(), "a fighter's `health` is over its maximum")?;
        require(
            health > 0 || condition == Condition::at(0),
            "a fallen fighter is poisoned, stunned or the like",
        )?;
        let is_taken = |used: &Move| (used.block, used.exposed) == (block, exposed);
        require(
            stance == Stance::PLAIN || sides.moves(at).iter().any(is_taken),
            "no move gives a fighter's `block` and `exposed`",
        )?;
        let can_remember = |foe: &Foe| foe.data().is_none_or(|data| data.can_remember(memory));
        require(
            sides.foe(at).map_or(memory == 0, can_remember),
            "`memory` is not a move that the fighter announces",
        )?;
        // Nothing is known of what a user's code could leave.
        let could_poison = |enemy| {
            sides.foe(enemy).is_some_and(|foe| !foe.favours_the_strong())
                || sides.moves(enemy).iter().any(|used| used.poison >= poison)
        };
        require(
            poison == 0 || sides.enemies(at).any(could_poison),
            "`poison` is more than any enemy could leave",
        )?;
        Ok(condition)
    }
}
