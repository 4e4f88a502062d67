//! Reading an encounter from TOML.

use alloc::format;
use alloc::string::String;

use toml::de::DeTable;

use super::model::{Encounter, EncounterBuilder, Part};
use crate::Faults;
use crate::combat::Hero;
use crate::combat::file::{Doubts, FoeEntry, HeroEntry};
use crate::file::{self, Foreign, Reader, Value, set};
use crate::monster::{Bestiary, Goblin, Stats};
use crate::text::did_you_mean;

const FOREIGN: Foreign = Foreign {
    keys: &["start", "goal", "hero", "rooms", "loot", "items", "exits", "together"],
    why: "is a key of a dungeon, and not of an encounter",
};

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
        let keys = ["title", "victory", "defeat", "ambush", "party", "foes", "monsters"];
        let [title, victory, defeat, ambush, party, foes, monsters] =
            self.fields(root, "the encounter", keys);
        let needed = [
            (title, "title", "title = \"…\" above the first [table]"),
            (party, "party", "a [[party]] table for each member"),
            (foes, "foes", "foes = [\"goblin\"] above the first [table]"),
        ];
        for (_, key, example) in needed.iter().filter(|(value, ..)| value.is_none()) {
            self.findings.error(Some(self.place(0..0)), format!("`{key}` is missing; write {example}"));
        }
        let mut builder = Encounter::builder(title.and_then(|v| self.name(v, "`title`")).unwrap_or_default());
        builder = set(builder, victory.and_then(|v| self.prose(v, "`victory`")), EncounterBuilder::victory);
        builder = set(builder, defeat.and_then(|v| self.prose(v, "`defeat`")), EncounterBuilder::defeat);
        builder = set(builder, ambush.and_then(|v| self.chance(v, "`ambush`")), EncounterBuilder::ambush);

        let members = party.map(|v| self.list(v, "`party`", "[[party]] tables")).unwrap_or_default();
        let (mut of_party, mut of_foes) = (Doubts::default(), Doubts::default());
        for (number, value) in members.iter().enumerate().take(Encounter::MAX_MEMBERS + 1) {
            let HeroEntry { hero, starting_health } = self.member(value, number);
            let health = starting_health.unwrap_or(hero.stats().health());
            of_party.hero(&hero, Some(value));
            builder = builder.wounded_member(hero, health);
        }
        let kinds = self.kinds(monsters, bestiary);
        for value in foes.map(|v| self.list(v, "`foes`", "[\"goblin\"]")).unwrap_or_default() {
            let FoeEntry { foe, count, drops } = self.foe_entry(value, &kinds, &mut of_foes);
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

    fn member(&mut self, value: &Value<'a>, number: usize) -> HeroEntry {
        // Until the file says otherwise, which it must. Each name differs, so that none is reported twice over.
        let blank = Hero::new(format!("[{number}]"), Stats::new(Stats::LIMIT, crate::roll!("1")));
        let Some(table) =
            self.table(value, "a member of the party", "{ name = \"Ann\", health = 20, attack = \"1d8+2\" }")
        else {
            return HeroEntry { hero: blank, starting_health: None };
        };
        for key in ["name", "health", "attack"] {
            if file::get(table, key).is_none()
                && !table.keys().any(|written| did_you_mean(written.get_ref(), [key, "heals"]) == Some(key))
            {
                self.refuse(value, format!("a member of the party needs `{key}`"));
            }
        }
        self.hero(blank, table, "a member of the party")
    }
}
