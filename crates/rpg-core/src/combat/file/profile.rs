//! The keys that any fighter has, on either side.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::terms::{NUMBERS, RECHARGE, SOUGHT, TYPED_ROLL, WORDS, ability};
use super::traits::TRAITS;
use crate::dice::Roll;
use crate::file::notation::{FLAG, NAME, Notation, POSITIVE, PROSE, STAT, plain, quoted};
use crate::file::{self, Keys, Mark, Reader, Record, Table, Value, Values, in_order, one_or_more};
use crate::monster::{Ability, LeftOut, Move, Pool, Profile, Refill, Stats, Targeting};
use crate::text::{Quoted, correction, fold};

/// The `to_hit` of a fighter who makes no roll to hit.
pub(crate) const SURE: &str = "sure";

/// A health and an attack that no fighter has. Written against these, both are always given.
pub(crate) const NO_STATS: Stats = Stats::new(0, Roll::fixed(u32::MAX));

/// What stands in for a health or an attack that a file must give, so that its lack is reported only once.
pub(crate) const ANY_STATS: Stats = Stats::new(Stats::LIMIT, crate::roll!("1"));

const TO_HIT: Notation<Option<i32>> = Notation {
    read: |reader, value, what| match value.get_ref().as_str() {
        Some(word) if fold(word) == SURE => Some(None),
        _ => reader.bonus(value, what).map(Some),
    },
    write: |bonus| bonus.map_or_else(|| quoted(SURE), plain),
};

pub(super) const PICKS: Notation<Targeting> = Notation {
    read: |reader, value, what| {
        let word = value.get_ref().as_str().map(fold);
        let found = Targeting::ALL.into_iter().find(|picks| word.as_deref() == Some(picks.word()));
        let [random, weakest, first] = Targeting::ALL.map(Targeting::word);
        found.or_else(|| reader.wrong(value, what, &format!("{random:?}, {weakest:?} or {first:?}")))
    },
    write: |picks| quoted(picks.word()),
};

/// A profile holds the types of the attack.
pub(super) fn stats_keys(stats: &mut Stats, profile: &mut Profile, keys: &mut Keys<'_, '_>) {
    // Code may have changed the attack, and left the parts of the old one.
    let is_stale = file::total(&profile.attack) != Some(stats.attack);
    let mut attack = (stats.attack, if is_stale { Vec::new() } else { profile.attack.clone() });
    keys.field("health", POSITIVE, &mut stats.health);
    keys.field("attack", TYPED_ROLL, &mut attack);
    keys.field("defense", STAT, &mut stats.defense);
    keys.field("armor", STAT, &mut stats.armor);
    keys.field("to_hit", TO_HIT, &mut stats.to_hit);
    (stats.attack, profile.attack) = attack;
}

impl Record for Profile {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("initiative", INITIATIVE, &mut self.initiative);
        // An ability that is not written stays as it is.
        let mut saves = changed_saves(self, &Self::default());
        keys.field("saves", SAVES, &mut saves);
        self.saves.iter_mut().zip(saves).for_each(|(old, new)| *old = new.unwrap_or(*old));
        keys.field("resist", WORDS, &mut self.resist);
        keys.field("immune", SOUGHT, &mut self.immune);
        keys.field("vulnerable", WORDS, &mut self.vulnerable);
        keys.field("tags", WORDS, &mut self.tags);
        keys.field("slots", NUMBERS, &mut self.slots);
        keys.field("pools", POOLS, &mut self.pools);
        keys.field("death_saves", FLAG, &mut self.death_saves);
        keys.field("tactics", FLAG, &mut self.tactics);
        keys.field("traits", TRAITS, &mut self.traits);
        keys.field("left_out", LEFT_OUT, &mut self.left_out);
    }
}

impl Record for Pool {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        keys.field("size", POSITIVE, &mut self.size);
        keys.field("refills", REFILLS, &mut self.refills);
    }
}

impl Record for LeftOut {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        keys.field("clause", PROSE, &mut self.clause);
    }
}

const INITIATIVE: Notation<Option<i32>> = Notation {
    read: |reader, value, what| match value.get_ref().as_str() {
        Some(word) if fold(word) == "none" => Some(None),
        _ => reader.bonus(value, what).map(Some),
    },
    write: |bonus| bonus.map_or_else(|| quoted("none"), plain),
};

pub(super) fn changed_saves(profile: &Profile, usual: &Profile) -> [Option<i32>; 6] {
    core::array::from_fn(|at| Some(profile.saves[at]).filter(|&bonus| bonus != usual.saves[at]))
}

pub(super) const SAVES: Notation<[Option<i32>; 6]> = Notation {
    read: |reader, value, what| {
        let mut saves = [None; 6];
        for (key, bonus) in in_order(reader.table(value, what, "{ dex = 2, con = 5 }")?) {
            let name = key.get_ref().as_ref();
            let found = ability(name).ok_or_else(|| {
                let known = Ability::ALL.iter().flat_map(|each| [each.word(), each.name()]);
                let advice = correction(name, known, "the abilities are str, dex, con, int, wis and cha");
                format!("unknown ability {} in {what}; {advice}", Quoted(name))
            });
            if let Some(ability) = reader.check(key, found) {
                saves[ability as usize] = reader.bonus(bonus, "a bonus to a save");
            }
        }
        Some(saves)
    },
    write: |saves| {
        let mut table = Table::default();
        Ability::ALL
            .iter()
            .zip(saves)
            .for_each(|(ability, bonus)| table.put(ability.word(), bonus.map(plain)));
        table.inline()
    },
};

const POOLS: Notation<Vec<Pool>> = Notation {
    read: |reader, value, _| Some(one_or_more(value).iter().filter_map(|each| reader.pool(each)).collect()),
    write: |pools| file::list(pools.into_iter().map(|pool| Table::of(pool, Pool::new("", 0)).inline())),
};

const REFILL_WORDS: [&str; 3] = ["never", "own turn", "each turn"];
const REFILL_TIMES: [Refill; 3] = [Refill::Never, Refill::OwnTurn, Refill::EachTurn];

const REFILLS: Notation<Refill> = Notation {
    read: |reader, value, what| match value.get_ref().as_str() {
        Some(word) if word.contains(char::is_alphabetic) => {
            reader.term(&fold(word), value, what, &REFILL_WORDS).map(|at| REFILL_TIMES[at])
        }
        _ => (RECHARGE.read)(reader, value, what).map(Refill::Recharge),
    },
    write: |refill| match refill {
        Refill::Recharge(least) => plain(least),
        _ => quoted(REFILL_WORDS[REFILL_TIMES.iter().position(|&each| each == refill).unwrap_or(0)]),
    },
};

const LEFT_OUT: Notation<Vec<LeftOut>> = Notation {
    read: |reader, value, _| {
        let entry = |value| {
            let mut entry = LeftOut::new("", "");
            let values = reader.short_or_long(&mut entry, value, "an entry of `left_out`");
            reader.fill(&mut entry, &values);
            entry
        };
        Some(one_or_more(value).iter().map(entry).collect())
    },
    write: |all| file::list(all.into_iter().map(|each| Table::of(each, LeftOut::new("", "")).short())),
};

impl<'a> Reader<'a> {
    fn pool(&mut self, value: &Value<'a>) -> Option<Pool> {
        let table = self.table(value, "a pool", "{ name = \"ki\", size = 5 }")?;
        let mut pool = Pool::new(String::new(), 1);
        let values = self.record(&mut pool, table, "a pool");
        for key in ["name", "size"].into_iter().filter(|key| values.get(key).is_none()) {
            self.refuse(value, format!("a pool needs `{key}`"));
        }
        Some(pool)
    }

    /// Checks the profile of a fighter whose table, `whole`, has been read since the mark. False if either is faulty.
    pub(super) fn check_profile(
        &mut self,
        profile: &Profile,
        moves: &[Move],
        (values, whole): (&Values<'_, 'a>, &Value<'a>),
        since: Mark,
    ) -> bool {
        if self.findings.error_count() > since.errors {
            return false;
        }
        let mentions = &mut self.mentions[since.mentions..];
        mentions.iter_mut().for_each(|mention| mention.is_of_a_block = profile.tactics);
        let Err((key, why)) = profile.fault(moves) else { return true };
        let is_pool = |name: &str| profile.pools.iter().any(|pool| fold(&pool.name) == name);
        let cost = mentions.iter().find(|it| key == "pools" && it.key == "`cost`" && !is_pool(&it.word));
        let span = cost.map_or(values.get(key).unwrap_or(whole).span(), |cost| cost.span.clone());
        self.findings.error(Some(self.place(span)), why);
        false
    }
}
