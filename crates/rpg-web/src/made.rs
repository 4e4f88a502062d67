//! What an author writes in TOML: a dungeon or an encounter.

use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::encounter::Encounter;
use rpg_core::monster::Foe;
use rpg_core::{Fault, Faults, Playthrough};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::js::{Answer, refusal};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Written {
    Dungeon,
    Encounter,
}

pub enum Made {
    Dungeon(Dungeon),
    Encounter(Encounter),
}

impl Written {
    pub fn noun(self) -> &'static str {
        if self == Self::Dungeon { "dungeon" } else { "encounter" }
    }

    pub fn parse(self, text: &str) -> Result<Made, Faults> {
        match self {
            Self::Dungeon => rpg_play::check::parse(text).map(Made::Dungeon),
            Self::Encounter => Encounter::from_toml(text, &rpg_play::bestiary()).map(Made::Encounter),
        }
    }

    pub fn sound(self, text: &str) -> Answer<Made> {
        self.parse(text).map_err(|faults| {
            let first = faults.as_slice().iter().find(|fault| !fault.is_warning()).map(ToString::to_string);
            refusal(format_args!("Mend the {} first: {}", self.noun(), first.unwrap_or_default()))
        })
    }
}

impl Made {
    pub fn title(&self) -> &str {
        match self {
            Self::Dungeon(dungeon) => dungeon.title(),
            Self::Encounter(encounter) => encounter.title(),
        }
    }

    pub fn warnings(&self) -> &[Fault] {
        match self {
            Self::Dungeon(dungeon) => dungeon.warnings(),
            Self::Encounter(encounter) => encounter.warnings(),
        }
    }

    pub fn foes(&self) -> Vec<&Foe> {
        match self {
            Self::Dungeon(dungeon) => dungeon.rooms().iter().flat_map(Room::monsters).collect(),
            Self::Encounter(encounter) => encounter.foes().iter().collect(),
        }
    }

    pub fn new_save(&self, seed: u64) -> Result<String, Fault> {
        match self {
            Self::Dungeon(dungeon) => Playthrough::new(dungeon, seed).to_json(),
            Self::Encounter(encounter) => Playthrough::new(encounter, seed).to_json(),
        }
    }
}
