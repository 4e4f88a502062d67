//! The keys of a trait, and of a condition, which is a trait that can end.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::terms::{COST, ROLLS, SAVE, SOUGHT, TIMING, TRIGGER, TYPED_ROLL, UNTIL, WHEN, WORDS, write_harms};
use crate::dice::{Change, Roll};
use crate::file::notation::{AMOUNT, BONUS, CHANCE, FLAG, NAME, Notation, POSITIVE, STAT, plain, quoted};
use crate::file::{self, Keys, Reader, Record, Table, Value, in_line, one_or_more};
use crate::monster::{Condition, Endurance, Harm, Move, Trait};

impl Record for Trait {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        self.effects(keys);
    }
}

impl Record for Condition {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let (mut turns, nature) = (self.turns(), Arc::make_mut(&mut self.nature));
        keys.field("name", NAME, &mut nature.name);
        keys.field("turns", POSITIVE, &mut turns);
        keys.field("chance", CHANCE, &mut self.chance);
        keys.field("save", SAVE, &mut nature.save);
        keys.field("until", UNTIL, &mut nature.until);
        keys.field("tags", WORDS, &mut nature.tags);
        nature.effects(keys);
        (self.turns, nature.fades) = (turns.unwrap_or(1), turns.is_some());
    }
}

impl Trait {
    fn effects(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("on", TRIGGER, &mut self.on);
        keys.field("when", WHEN, &mut self.when);
        keys.field("attack", BONUS, &mut self.attack);
        keys.field("defense", BONUS, &mut self.defense);
        keys.field("armor", BONUS, &mut self.armor);
        keys.field("to_hit", BONUS, &mut self.to_hit);
        keys.field("saves", BONUS, &mut self.saves);

        let hurt = self.hurt.unwrap_or(Roll::fixed(0));
        let mut hurt = (hurt, Vec::from_iter(self.hurt_type.map(|kind| Harm::new(hurt, kind))));
        keys.field("hurt", TYPED_ROLL, &mut hurt);
        self.hurt = Some(hurt.0).filter(|hurt| hurt.most() > 0);
        self.hurt_type = hurt.1.iter().find_map(|part| part.kind);

        keys.field("heal", AMOUNT, &mut self.heal);
        keys.field("skips", FLAG, &mut self.skips);
        keys.field("advantage", ROLLS, &mut self.advantage);
        keys.field("disadvantage", ROLLS, &mut self.disadvantage);
        keys.field("criticals", ROLLS, &mut self.criticals);
        keys.field("critical_on", POSITIVE, &mut self.critical_on);

        let mut die = self.bonus_die.map(Change::Gain).or(self.penalty_die.map(Change::Loss));
        keys.field("bonus_die", DIE, &mut die);
        if let Some(die) = die {
            *self = core::mem::take(self).with_bonus_die(die);
        }

        keys.field("extra", EXTRA, &mut self.extra);
        keys.field("resist", WORDS, &mut self.resist);
        keys.field("immune", SOUGHT, &mut self.immune);
        keys.field("vulnerable", WORDS, &mut self.vulnerable);
        keys.field("absorb", WORDS, &mut self.absorb);
        keys.field("halves", FLAG, &mut self.halves);
        keys.field("evades", FLAG, &mut self.evades);
        keys.field("fails", FLAG, &mut self.fails);
        keys.field("passes", FLAG, &mut self.passes);
        keys.field("rerolls", FLAG, &mut self.rerolls);
        keys.field("endures", ENDURES, &mut self.endures);
        keys.field("forbids", SOUGHT, &mut self.forbids);
        keys.field("takes", TIMING, &mut self.takes);
        keys.field("cost", COST, &mut self.cost);
        keys.field("slot", POSITIVE, &mut self.slot);
        keys.field("uses", STAT, &mut self.uses);
        keys.field("does", DOES, &mut self.does);
        keys.field("traits", PARTS, &mut self.traits);
    }
}

const DIE: Notation<Change> =
    Notation { read: |reader, value, what| reader.change(value, what), write: quoted };

const EXTRA: Notation<Harm> = Notation {
    read: |reader, value, what| match reader.harms(value, what)?[..] {
        [only] => Some(only),
        _ => reader.wrong(value, what, "one roll of one type, with a part under `traits` for each other"),
    },
    write: |harm| write_harms([harm].into()),
};

const ENDURES: Notation<Option<Endurance>> = Notation {
    read: |reader, value, what| match (value.get_ref().as_bool(), value.get_ref().as_str()) {
        (Some(endures), _) => Some(endures.then_some(Endurance::Always)),
        (_, Some(text)) if text.contains(char::is_alphabetic) => {
            (SAVE.read)(reader, value, what).map(|save| Some(Endurance::Save(save)))
        }
        _ => (STAT.read)(reader, value, what).map(|most| Some(Endurance::UpTo(most))),
    },
    write: |endurance| match endurance {
        Some(Endurance::UpTo(most)) => plain(most),
        Some(Endurance::Save(save)) => quoted(save),
        _ => plain(endurance.is_some()),
    },
};

const DOES: Notation<Box<Move>> = Notation {
    read: |reader, value, _| Some(reader.consequence(value).into()),
    write: |made| Table::of(*made, Move::new("")).inline(),
};

/// A fighter's.
pub(super) const TRAITS: Notation<Vec<Trait>> = Notation {
    read: |reader, value, _| Some(one_or_more(value).iter().map(|each| reader.one_trait(each)).collect()),
    write: |traits| file::list(traits.into_iter().map(|each| Table::of(each, Trait::default()).inline())),
};

const PARTS: Notation<Vec<Trait>> = Notation {
    write: |parts| in_line(parts.into_iter().map(|each| Table::of(each, Trait::default()).inline())),
    ..TRAITS
};

pub(super) const CONDITION: Notation<Condition> = Notation {
    read: |reader, value, _| Some(reader.condition(value).unwrap_or_else(|| stand_in().into())),
    write: |condition| Table::of(condition, Condition::new("")).short(),
};

/// For one that is faulty, so that what holds it is not blamed too.
fn stand_in() -> Trait {
    Trait::new("faulty").with_attack(1)
}

impl<'a> Reader<'a> {
    fn one_trait(&mut self, value: &Value<'a>) -> Trait {
        let example = "{ name = \"Pack Tactics\", advantage = \"attacks\", when = \"self helped\" }";
        let Some(table) = self.table(value, "a trait", example) else { return stand_in() };
        let (mut read, errors) = (Trait::default(), self.findings.error_count());
        let values = self.record(&mut read, table, "a trait");
        if let Some((key, why)) = read.fault(0).err().filter(|_| self.findings.error_count() == errors) {
            self.refuse(values.get(key).unwrap_or(value), why);
        }
        if self.findings.error_count() == errors { read } else { stand_in() }
    }

    fn condition(&mut self, value: &Value<'a>) -> Option<Condition> {
        let (mut read, errors) = (Condition::new(""), self.findings.error_count());
        if value.get_ref().is_str() {
            return self.name(value, "a condition").map(Condition::new);
        }
        let table = self.table(value, "a condition", "{ name = \"weakened\", turns = 2, attack = -2 }")?;
        if self.record(&mut read, table, "a condition").get("name").is_none() {
            self.refuse(value, "a condition needs `name`, such as name = \"weakened\"");
        }
        (self.findings.error_count() == errors).then_some(read)
    }
}
