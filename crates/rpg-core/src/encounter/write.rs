//! Writing an encounter as TOML.

use alloc::string::String;

use super::model::Encounter;
use crate::combat::Hero;
use crate::combat::file::write;
use crate::dice::Chance;
use crate::file::{self, Table};
use crate::monster::{Foe, Stats};
use crate::{Fault, roll};

impl Encounter {
    /// The encounter as a file, which [`from_toml`](Self::from_toml) reads back equal.
    ///
    /// # Errors
    /// As for [a dungeon](crate::dungeon::Dungeon::to_toml).
    pub fn to_toml(&self) -> Result<String, Fault> {
        let (written, mut top) = (&self.0.written, Table::default());
        let kinds = write::kinds(written.foes.iter(), written.party[0].stats())?;
        top.text("title", &written.title).text_unless("victory", &written.victory, "You win!");
        top.text_unless("defeat", &written.defeat, "").chance("ambush", written.ambush, Chance::percent(0));
        let entry = |like: &[Foe]| write::foe(&like[0], like.len() as u32).short();
        top.list("foes", written.foes.chunk_by(Foe::eq).map(entry));

        let member =
            |(hero, &health): (&Hero, &u32)| write::hero(hero, health, &unlike(hero)).section("[[party]]");
        let party: String = written.party.iter().zip(&written.starting_healths).map(member).collect();
        file::within_limit(top.lines() + &party + &kinds)
    }
}

/// A plain member with another name, health and attack, since a file must give those three.
fn unlike(hero: &Hero) -> Hero {
    let attack = if hero.stats().attack() == roll!("1") { roll!("2") } else { roll!("1") };
    Hero::new("", Stats::new(1 + u32::from(hero.stats().health() == 1), attack))
}
