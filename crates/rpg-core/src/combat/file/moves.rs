//! The keys of a move, and of the condition that it `inflicts` or `gains`.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::file::notation::{
    AMOUNT, BONUS, CHANCE, FLAG, NAME, Notation, POSITIVE, PROSE, ROLL, STAT, plain, quoted,
};
use crate::file::{self, Keys, Reader, Record, Table, Value};
use crate::monster::move_checks::{self, Role};
use crate::monster::{Condition, Damage, Move};
use crate::text::{Quoted, did_you_mean};

impl Record for Move {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        keys.field("text", PROSE, &mut self.text);
        keys.field("damage", DAMAGE, &mut self.damage);
        keys.field("times", POSITIVE, &mut self.times);
        keys.field("critical", CHANCE, &mut self.critical);
        keys.field("drain", FLAG, &mut self.drain);
        keys.field("poison", STAT, &mut self.poison);
        keys.field("stun", CHANCE, &mut self.stun);
        keys.field("hit", CHANCE, &mut self.hit);
        keys.field("to_hit", BONUS, &mut self.to_hit);
        keys.field("half_on_miss", FLAG, &mut self.half_on_miss);
        keys.field("targets", TARGETS, &mut self.targets);
        keys.field("combo", COMBO, &mut self.combo);
        keys.field("ally", FLAG, &mut self.ally);
        keys.field("revive", FLAG, &mut self.revive);
        keys.field("inflicts", CONDITION, &mut self.inflicts);
        keys.field("gains", CONDITION, &mut self.gains);
        keys.field("heal", AMOUNT, &mut self.heal);
        keys.field("block", STAT, &mut self.block);
        keys.field("exposed", STAT, &mut self.exposed);
        keys.field("uses", STAT, &mut self.uses);
        keys.field("weight", STAT, &mut self.weight);
        keys.field("then", NAME, &mut self.then);
    }
}

impl Record for Condition {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        let (mut turns, nature) = (self.turns(), Arc::make_mut(&mut self.nature));
        keys.field("name", NAME, &mut nature.name);
        keys.field("turns", POSITIVE, &mut turns);
        keys.field("chance", CHANCE, &mut self.chance);
        keys.field("attack", BONUS, &mut nature.attack);
        keys.field("defense", BONUS, &mut nature.defense);
        keys.field("armor", BONUS, &mut nature.armor);
        keys.field("to_hit", BONUS, &mut nature.to_hit);
        keys.field("hurt", AMOUNT, &mut nature.hurt);
        keys.field("heal", AMOUNT, &mut nature.heal);
        keys.field("skips", FLAG, &mut nature.skips);
        (self.turns, nature.fades) = (turns.unwrap_or(1), turns.is_some());
    }
}

// A faulty blow, combo or condition is replaced, so that the move is not also blamed for having nothing to aim.

const DAMAGE: Notation<Damage> = Notation {
    read: |reader, value, what| match value.get_ref().as_str().map(str::trim) {
        Some(word) if did_you_mean(word, ["attack"]).is_some() => {
            if !word.eq_ignore_ascii_case("attack") {
                reader.refuse(value, format!("bad {what} {}; did you mean `attack`?", Quoted(word)));
            }
            Some(Damage::Attack)
        }
        _ => Some(reader.roll(value, what).map_or(Damage::Attack, Damage::Roll)),
    },
    write: |damage| if let Damage::Roll(roll) = damage { (ROLL.write)(roll) } else { quoted("attack") },
};

const COMBO: Notation<Vec<String>> = Notation {
    read: |reader, value, what| {
        let names = reader.list(value, what, "[\"attack\", \"attack\"]");
        let names: Vec<_> = names.iter().map(|name| reader.name(name, "a name in a `combo`")).collect();
        value.get_ref().as_array().and(names.into_iter().collect()).or_else(|| Some(["attack".into()].into()))
    },
    write: |names| file::list(names.iter().map(quoted)),
};

const CONDITION: Notation<Condition> = Notation {
    read: |reader, value, _| {
        reader.condition(value).or_else(|| Some(Condition::new("faulty").with_attack(1)))
    },
    write: |condition| Table::of(condition, Condition::new("")).inline(),
};

const TARGETS: Notation<u32> = Notation {
    read: |reader, value, what| match value.get_ref().as_str() {
        Some(word) if word.trim().eq_ignore_ascii_case("all") => Some(Move::ALL),
        Some(word) if !word.contains(|c: char| c.is_ascii_digit()) => {
            reader.wrong(value, what, "a number, or \"all\"")
        }
        _ => (POSITIVE.read)(reader, value, what),
    },
    write: |most| if most == Move::ALL { quoted("all") } else { plain(most) },
};

pub(crate) fn write_move(written: Move) -> String {
    Table::of(written, Move::new("")).inline()
}

impl<'a> Reader<'a> {
    /// `None` if any is faulty. An item's combo names the hero's `skills`.
    pub(crate) fn moves(&mut self, values: &[Value<'a>], role: Role, skills: &[Move]) -> Option<Vec<Move>> {
        // One past the limit is enough to be refused.
        let values = &values[..values.len().min(Move::MAX_PER_FIGHTER + 1)];
        let read: Vec<_> = values.iter().map(|value| self.one_move(value, role)).collect();
        let moves: Vec<_> = read.into_iter().collect::<Option<_>>()?;
        let faults = move_checks::faults(&moves, role, if role == Role::Item { skills } else { &moves });
        for fault in &faults {
            let whole = &values[fault.place];
            self.refuse(whole.get_ref().get(fault.key).unwrap_or(whole), &fault.why);
        }
        faults.is_empty().then_some(moves)
    }

    fn one_move(&mut self, value: &Value<'a>, role: Role) -> Option<Move> {
        let table = self.table(value, "a move", "{ name = \"Bash\", damage = \"attack\", stun = 0.5 }")?;
        // Each skill that lacks a name gets one of its own, so that none is reported twice over.
        let mut read =
            Move::new(if role == Role::Skill { format!("{:?}", value.span()) } else { String::new() });
        match (self.record(&mut read, table, "a move").get("name"), role) {
            (None, Role::Skill) => self.refuse(value, "a skill needs `name`"),
            (Some(name), Role::Item) => self.refuse(name, "an item's `use` goes by the item's own name"),
            _ => {}
        }
        Some(read)
    }

    fn condition(&mut self, value: &Value<'a>) -> Option<Condition> {
        let table = self.table(value, "a condition", "{ name = \"weakened\", turns = 2, attack = -2 }")?;
        let mut read = Condition::new("");
        if self.record(&mut read, table, "a condition").get("name").is_none() {
            self.refuse(value, "a condition needs `name`, such as name = \"weakened\"");
        }
        (!read.nature.name.is_empty()).then_some(read)
    }
}
