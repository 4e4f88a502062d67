//! The keys of a hero.

use alloc::format;
use alloc::vec::Vec;

use super::doubts::Doubts;
use super::kinds::Kinds;
use super::moves::write_move;
use super::profile::stats_keys;
use super::sources::{Origin, source_keys};
use crate::combat::Hero;
use crate::file::notation::{CHANCE, NAME, Notation, POSITIVE, PROSE, STAT};
use crate::file::{self, Keys, Reader, Record, Value};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{DataMonster, Move};
use crate::text::Quoted;

pub(crate) struct HeroEntry {
    pub hero: Hero,
    pub starting_health: Option<u32>,
}

impl From<Hero> for HeroEntry {
    fn from(hero: Hero) -> Self {
        Self { hero, starting_health: None }
    }
}

impl Record for HeroEntry {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let Self { hero, starting_health } = self;
        keys.field("name", NAME, &mut hero.name);
        keys.by_hand("kind");
        source_keys(keys);
        keys.field("description", PROSE, &mut hero.description);
        stats_keys(&mut hero.stats, &mut hero.profile, keys);
        keys.field("starting_health", POSITIVE, starting_health);
        keys.field("heals", STAT, &mut hero.heals);
        keys.field("escapes", STAT, &mut hero.escapes);
        keys.field("dodge", CHANCE, &mut hero.stats.dodge);
        keys.field("regenerate", STAT, &mut hero.stats.regeneration);
        hero.profile.keys(keys);
        keys.field("skills", SKILLS, &mut hero.skills);
    }
}

const SKILLS: Notation<Vec<Move>> = Notation {
    read: |reader, value, what| {
        let skills = reader.list(value, what, "[{ name = \"Sleep\", stun = 0.6 }]");
        reader.moves(skills, Role::Skill, &[])
    },
    write: |skills| file::list(skills.into_iter().map(write_move)),
};

impl<'a> Reader<'a> {
    /// Whatever the table leaves out is as in the fighter's origin, or else as in `usual`.
    pub(crate) fn hero(
        &mut self,
        usual: Hero,
        (value, whose): (&Value<'a>, &str),
        kinds: &mut Kinds<'_>,
        doubts: &mut Doubts,
    ) -> HeroEntry {
        let (mut entry, mark) = (HeroEntry::from(usual), self.mark());
        let values = self.unread(&mut entry, value, whose);
        let (origin, definition) = match self.origin(&values, &mut kinds.sources) {
            Origin::Written => (None, None),
            Origin::Kind(kind) => self.playable_kind(kind, kinds).unzip(),
            Origin::Sourcebook(fighter) => (fighter, None),
        };
        entry.hero = origin.map_or(entry.hero, Hero::from);
        self.fill(&mut entry, &values);
        self.check_profile(&entry.hero.profile, &entry.hero.skills, (&values, value), mark);
        doubts.hero(&entry.hero, Some(value), definition.flatten());
        if let Some((value, health)) = values.get("starting_health").zip(entry.starting_health) {
            let fits = limits::range("`starting_health`", health.into(), 1, entry.hero.stats.health.into());
            entry.starting_health = self.check(value, fits).map(|()| health);
        }
        entry
    }

    /// A kind that is made of moves, which a player can choose among.
    fn playable_kind<'b>(
        &mut self,
        kind: &Value<'a>,
        kinds: &mut Kinds<'b>,
    ) -> Option<(DataMonster, Option<&'b Value<'b>>)> {
        let (foe, definition) = self.foe(kind, kinds)?;
        let data = foe.data().cloned().ok_or_else(|| {
            let name = foe.kind();
            format!("the kind {} is only for a foe; use a kind under [monsters], or `srd`", Quoted(&name))
        });
        self.check(kind, data).map(|data| (data, definition))
    }
}
