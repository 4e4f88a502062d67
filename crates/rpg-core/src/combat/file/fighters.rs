//! Reading a hero, and an entry in a list of monsters.

use alloc::format;

use toml::de::DeTable;

use super::doubts::{Doubts, SURE};
use super::kinds::Kinds;
use crate::combat::Hero;
use crate::file::{Reader, Value, set};
use crate::limits::{self, MOST_COUNT};
use crate::monster::move_checks::Role;
use crate::monster::{Foe, Stats, Targeting};
use crate::text::fold;

pub(crate) struct HeroEntry {
    pub hero: Hero,
    pub starting_health: Option<u32>,
}

pub(crate) struct FoeEntry<'t, 'a> {
    /// `None` if it is faulty, which has been reported.
    pub foe: Option<Foe>,
    pub count: u32,
    pub drops: Option<&'t Value<'a>>,
}

impl<'a> Reader<'a> {
    /// Whatever the table leaves out is as in `hero`.
    pub(crate) fn hero(&mut self, mut hero: Hero, table: &DeTable<'a>, whose: &str) -> HeroEntry {
        let keys = [
            "name",
            "description",
            "health",
            "starting_health",
            "attack",
            "defense",
            "heals",
            "escapes",
            "skills",
            "armor",
            "to_hit",
            "dodge",
            "regenerate",
        ];
        let [
            name,
            description,
            health,
            start,
            attack,
            defense,
            heals,
            escapes,
            skills,
            armor,
            to_hit,
            dodge,
            regenerate,
        ] = self.fields(table, whose, keys);
        let stats = self.stats(*hero.stats(), [health, attack, defense, armor, to_hit]);
        hero = set(hero.with_stats(stats), name.and_then(|v| self.name(v, "`name`")), Hero::with_name);
        hero = set(hero, description.and_then(|v| self.prose(v, "`description`")), Hero::with_description);
        hero = set(hero, heals.and_then(|v| self.stat(v, "`heals`", 0)), Hero::with_heals);
        hero = set(hero, escapes.and_then(|v| self.stat(v, "`escapes`", 0)), Hero::with_escapes);
        hero = set(hero, dodge.and_then(|v| self.chance(v, "`dodge`")), Hero::with_dodge);
        hero = set(hero, regenerate.and_then(|v| self.stat(v, "`regenerate`", 0)), Hero::with_regeneration);
        let skills = skills
            .map(|v| self.list(v, "`skills`", "[{ name = \"Sleep\", stun = 0.6 }]"))
            .unwrap_or_default();
        hero = self.moves(skills, Role::Skill, &[]).into_iter().flatten().fold(hero, Hero::with_skill);
        let starting_health = start.and_then(|value| {
            let health = self.stat(value, "`starting_health`", 1)?;
            self.check(
                value,
                limits::range("`starting_health`", health.into(), 1, stats.health().into()).map(|()| health),
            )
        });
        HeroEntry { hero, starting_health }
    }

    pub(crate) fn foe_entry<'t>(
        &mut self,
        value: &'t Value<'a>,
        kinds: &Kinds<'_>,
        doubts: &mut Doubts,
    ) -> FoeEntry<'t, 'a> {
        let keys = [
            "kind",
            "name",
            "description",
            "health",
            "attack",
            "defense",
            "proper",
            "ability",
            "count",
            "drops",
            "armor",
            "to_hit",
            "picks",
        ];
        let [
            kind,
            name,
            description,
            health,
            attack,
            defense,
            proper,
            ability,
            count,
            drops,
            armor,
            to_hit,
            picks,
        ] = self.short_or_long(value, "a monster", keys);
        let (foe, definition) = kind.and_then(|v| self.foe(v, kinds)).unzip();
        let name = name.and_then(|v| self.name(v, "`name`"));
        let description = description.and_then(|v| self.prose(v, "`description`"));
        let usual = foe.as_ref().map_or(Stats::new(1, crate::roll!("1")), |foe| *foe.stats());
        let stats = Some(self.stats(usual, [health, attack, defense, armor, to_hit]))
            .filter(|stats| attack.is_some() || *stats != usual);
        let proper = proper.and_then(|v| self.flag(v, "`proper`"));
        let ability = ability.and_then(|v| self.flag(v, "`ability`"));
        let picks = picks.and_then(|v| self.picks(v));
        let count =
            count.and_then(|v| self.number_in(v, "`count`", 1..=MOST_COUNT.into())).unwrap_or(1) as u32;

        let foe = foe.and_then(|foe| {
            let foe = set(set(foe, name, Foe::with_name), description, Foe::with_description);
            let foe = set(
                set(set(foe, stats, Foe::with_stats), proper, Foe::with_proper_name),
                picks,
                Foe::with_picks,
            );
            let foe = if ability == Some(false) { foe.without_ability() } else { foe };
            // The defaults of a user's monster have been through no check yet.
            if foe.data().is_none() {
                self.check(value, foe.check())?;
            }
            doubts.foe(&foe, value, definition.flatten());
            Some(foe)
        });
        FoeEntry { foe, count, drops }
    }

    pub(super) fn stats(
        &mut self,
        mut stats: Stats,
        [health, attack, defense, armor, to_hit]: [Option<&Value<'a>>; 5],
    ) -> Stats {
        stats = set(stats, health.and_then(|v| self.stat(v, "`health`", 1)), Stats::with_health);
        stats = set(stats, attack.and_then(|v| self.roll(v, "`attack`")), Stats::with_attack);
        stats = set(stats, defense.and_then(|v| self.stat(v, "`defense`", 0)), Stats::with_defense);
        stats = set(stats, armor.and_then(|v| self.stat(v, "`armor`", 0)), Stats::with_armor);
        if to_hit.and_then(|v| v.get_ref().as_str()).is_some_and(|word| fold(word) == SURE) {
            return stats.without_to_hit();
        }
        set(stats, to_hit.and_then(|v| self.bonus(v, "`to_hit`")), Stats::with_to_hit)
    }

    pub(super) fn picks(&mut self, value: &Value<'a>) -> Option<Targeting> {
        let word = value.get_ref().as_str().map(fold);
        let found = Targeting::ALL.into_iter().find(|picks| word.as_deref() == Some(picks.word()));
        let [random, weakest, first] = Targeting::ALL.map(Targeting::word);
        found.or_else(|| self.wrong(value, "`picks`", &format!("{random:?}, {weakest:?} or {first:?}")))
    }
}
