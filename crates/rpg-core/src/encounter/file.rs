//! Reading an encounter from TOML, and writing one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::model::{Encounter, EncounterBuilder, Part};
use crate::combat::Hero;
use crate::combat::file::{
    ANY_STATS, Doubts, FoeEntry, HeroEntry, Kinds, NO_STATS, ORIGINS, write_foe, write_kinds,
};
use crate::file::notation::{CHANCE, NAME, PROSE};
use crate::file::{self, Foreign, Keys, Reader, Record, Table, Value};
use crate::limits::MOST_COUNT;
use crate::monster::{Bestiary, Foe, Goblin};
use crate::text::{did_you_mean, fold};
use crate::{Fault, Faults};

const FOREIGN: Foreign = Foreign {
    keys: &["start", "goal", "hero", "rooms", "loot", "items", "exits", "together"],
    why: "is a key of a dungeon, and not of an encounter",
};

impl Record for EncounterBuilder {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("title", NAME, &mut self.title);
        keys.field("victory", PROSE, &mut self.victory);
        keys.field("defeat", PROSE, &mut self.defeat);
        keys.field("ambush", CHANCE, &mut self.ambush);
        ["party", "foes", "monsters"].into_iter().for_each(|key| keys.by_hand(key));
    }
}

impl Encounter {
    /// The built-in encounter: three travellers against a toll keeper, his hounds and the witch who mends them.
    pub fn toll_bridge() -> Self {
        Self::from_toml(include_str!("toll-bridge.toml"), &Bestiary::standard())
            .expect("a test reads this file")
    }

    /// Reads an encounter file of up to 4 MiB, whose foes may be of any kind in the bestiary.
    ///
    /// ```
    /// use rpg_core::{encounter::Encounter, monster::Bestiary};
    ///
    /// let text = r#"
    ///     title = "Goblins"
    ///     party = [{ name = "Ann", health = 20, attack = "1d8+2" }]
    ///     foes = [{ kind = "goblin", count = 3 }]
    /// "#;
    /// assert_eq!(Encounter::from_toml(text, &Bestiary::standard())?.foes().len(), 3);
    /// # Ok::<(), rpg_core::Faults>(())
    /// ```
    ///
    /// # Errors
    /// Every fault in the file, each with its line.
    pub fn from_toml(text: &str, bestiary: &Bestiary) -> Result<Self, Faults> {
        let (text, mut mended) = (file::prepared(text)?, String::new());
        let mut reader = Reader::new(&text, FOREIGN);
        let builder = reader.parse(&mut mended).and_then(|root| reader.encounter(&root, bestiary));
        reader.ask_for_quotes();
        builder.unwrap_or_else(|| Self::builder("")).finish(reader.findings)
    }

    /// The encounter as a file, which [`from_toml`](Self::from_toml) reads back equal.
    ///
    /// # Errors
    /// As for [a dungeon](crate::dungeon::Dungeon::to_toml).
    pub fn to_toml(&self) -> Result<String, Fault> {
        let written = &self.0.written;
        let kinds = write_kinds(written.foes.iter(), written.party[0].stats())?;
        let mut top = Table::of(written.clone(), Self::builder(""));
        let mut rest = &written.foes[..];
        let entries = written.entries.iter().filter_map(|&count| rest.split_off(..count));
        // An entry's foes share a roll for initiative. With none, like neighbours can share an entry.
        let entries = match self.sides().has_initiative() {
            true => Vec::from_iter(entries),
            false => Vec::from([&written.foes[..]]),
        };
        let like = entries.into_iter().flat_map(|entry| entry.chunk_by(Foe::eq));
        let entry = |like: &[Foe]| write_foe(&like[0], like.len() as u32).short();
        top.put("foes", Some(file::list(like.flat_map(|like| like.chunks(MOST_COUNT as usize)).map(entry))));

        let member = |(hero, &health): (&Hero, &u32)| {
            let starting_health = (health < hero.stats().health()).then_some(health);
            let member = HeroEntry { hero: hero.clone(), starting_health };
            Table::of(member, Hero::new("", NO_STATS).into()).section("[[party]]")
        };
        let party: String = written.party.iter().zip(&written.starting_healths).map(member).collect();
        file::within_limit(top.lines() + &party + &kinds)
    }
}

impl<'a> Reader<'a> {
    /// `None` after reporting that the file is no encounter at all.
    fn encounter(&mut self, root: &DeTable<'a>, bestiary: &Bestiary) -> Option<EncounterBuilder> {
        if root.is_empty() {
            self.findings.error(None, "the file is empty; an encounter needs `title`, `party` and `foes`");
            return None;
        }
        if let Some(rooms) = root.get("rooms").filter(|_| !root.contains_key("party")) {
            self.refuse(
                rooms,
                "this file has `rooms` and no `party`, so it is a dungeon and not an encounter",
            );
            return None;
        }
        let mut builder = Encounter::builder("");
        let values = self.record(&mut builder, root, "the encounter");
        let needed = [
            ("title", "title = \"…\" above the first [table]"),
            ("party", "a [[party]] table for each member"),
            ("foes", "foes = [\"goblin\"] above the first [table]"),
        ];
        for (key, example) in needed.into_iter().filter(|(key, _)| values.get(key).is_none()) {
            self.findings.error(Some(self.place(0..0)), format!("`{key}` is missing; write {example}"));
        }
        let [party, foes, monsters] = ["party", "foes", "monsters"].map(|key| values.get(key));
        let members = party.map(|v| self.list(v, "`party`", "[[party]] tables")).unwrap_or_default();
        let (mut of_party, mut of_foes) = (Doubts::default(), Doubts::default());
        let mut kinds = self.kinds(monsters, bestiary);
        for (number, value) in members.iter().enumerate().take(Encounter::MAX_MEMBERS + 1) {
            let HeroEntry { hero, starting_health } = self.member(value, number, &mut kinds, &mut of_party);
            let health = starting_health.unwrap_or(hero.stats().health());
            builder = builder.wounded_member(hero, health);
        }
        number_the_unnamed(&mut builder.party, members);
        for value in foes.map(|v| self.list(v, "`foes`", "[\"goblin\"]")).unwrap_or_default() {
            let FoeEntry { foe, count, drops } = self.foe_entry(value, &mut kinds, &mut of_foes);
            drops.inspect(|drops| self.refuse(drops, format!("`drops` {}", FOREIGN.why)));
            // A faulty entry has been reported, and must not also leave the side empty.
            builder = builder.foes(count as usize, foe.unwrap_or_else(|| Goblin.into()));
        }

        let is_list = |value: &&Value<'a>| value.get_ref().is_array();
        for (part, why) in builder.faults() {
            let value = match part {
                Part::Party => party.filter(is_list),
                Part::Member(at, key) => Some(members[at].get_ref().get(key).unwrap_or(&members[at])),
                Part::Foes => foes.filter(is_list),
            };
            value.inspect(|value| self.refuse(value, why));
        }
        self.warn_of(&of_party, &of_foes);
        Some(builder)
    }

    fn member(
        &mut self,
        value: &Value<'a>,
        number: usize,
        kinds: &mut Kinds<'_>,
        doubts: &mut Doubts,
    ) -> HeroEntry {
        // Until the file says otherwise, which it must. Each name differs, so that none is reported twice over.
        let blank = Hero::new(format!("[{number}]"), ANY_STATS);
        let Some(table) =
            self.table(value, "a member of the party", "{ name = \"Ann\", health = 20, attack = \"1d8+2\" }")
        else {
            return blank.into();
        };
        // A misspelt key is taken as meant.
        let has = |key| {
            file::get(table, key).is_some()
                || table.keys().any(|written| did_you_mean(written.get_ref(), [key, "heals"]) == Some(key))
        };
        if !ORIGINS.into_iter().any(has) {
            for key in ["name", "health", "attack"].into_iter().filter(|&key| !has(key)) {
                self.refuse(value, format!("a member of the party needs `{key}`"));
            }
        }
        self.hero(blank, (value, "a member of the party"), kinds, doubts)
    }
}

/// Members who are named for their origin are told apart by numbers: Fighter 1, Fighter 2.
fn number_the_unnamed(party: &mut [Hero], written: &[Value<'_>]) {
    let mut names = Vec::from_iter(party.iter().map(|member| fold(member.name())));
    for (member, _) in
        party.iter_mut().zip(written).filter(|(_, value)| value.get_ref().get("name").is_none())
    {
        let own = fold(member.name());
        if names.iter().filter(|name| **name == own).count() > 1 {
            let numbered = (1..).map(|number| format!("{} {number}", member.name()));
            let name = numbered.into_iter().find(|name| !names.contains(&fold(name))).unwrap_or_default();
            names.push(fold(&name));
            *member = member.clone().with_name(name);
        }
    }
}
