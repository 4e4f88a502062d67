//! The keys of a move.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::terms::{COST, RECHARGE, SAVE, SOUGHT, TIMING, WHEN, WORDS, write_harms};
use super::traits::CONDITION;
use crate::file::notation::{
    AMOUNT, BONUS, CHANCE, FLAG, NAME, Notation, POSITIVE, PROSE, ROLL, STAT, plain, quoted,
};
use crate::file::{self, Keys, Reader, Record, Table, Value, in_line, one_or_more};
use crate::monster::move_checks::{self, Role};
use crate::monster::{Damage, Harm, Higher, Move};
use crate::text::{Quoted, did_you_mean};

impl Record for Move {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        keys.field("text", PROSE, &mut self.text);
        keys.field("takes", TIMING, &mut self.extras.takes);
        keys.field("plain", FLAG, &mut self.extras.plain);
        keys.field("when", WHEN, &mut self.extras.when);

        let mut harms = self.damage.map(|_| Vec::from_iter(self.harms()));
        keys.field("damage", DAMAGE, &mut harms);
        if let Some(harms) = harms {
            let mut bare = core::mem::replace(self, Self::new(""));
            (bare.damage, bare.extras.harms) = (None, Vec::new());
            *self = harms.into_iter().fold(bare, Self::with_harm);
        }

        keys.field("times", POSITIVE, &mut self.times);
        keys.field("critical", CHANCE, &mut self.critical);
        keys.field("drain", FLAG, &mut self.drain);
        keys.field("poison", STAT, &mut self.poison);
        keys.field("stun", CHANCE, &mut self.stun);
        keys.field("hit", CHANCE, &mut self.hit);
        keys.field("to_hit", BONUS, &mut self.to_hit);
        keys.field("save", SAVE, &mut self.extras.save);
        keys.field("half_on_miss", FLAG, &mut self.half_on_miss);
        keys.field("targets", TARGETS, &mut self.targets);
        keys.field("repeat", POSITIVE, &mut self.extras.repeat);
        self.extras.repeat.take_if(|times| *times == 1);
        keys.field("overcomes", ROLL, &mut self.extras.overcomes);
        keys.field("slays", FLAG, &mut self.extras.slays);
        keys.field("withers", FLAG, &mut self.extras.withers);
        keys.field("subdues", FLAG, &mut self.extras.subdues);
        keys.field("on_self", FLAG, &mut self.extras.on_self);
        keys.field("combo", COMBO, &mut self.combo);
        keys.field("ally", FLAG, &mut self.ally);
        keys.field("revive", FLAG, &mut self.revive);
        keys.field("inflicts", CONDITION, &mut self.inflicts);
        keys.field("gains", CONDITION, &mut self.gains);
        keys.field("heal", AMOUNT, &mut self.heal);
        keys.field("temporary", ROLL, &mut self.extras.temporary);
        keys.field("cures", SOUGHT, &mut self.extras.cures);
        keys.field("extra_action", FLAG, &mut self.extras.extra_action);
        keys.field("block", STAT, &mut self.block);
        keys.field("exposed", STAT, &mut self.exposed);
        keys.field("uses", STAT, &mut self.uses);
        keys.field("recharge", RECHARGE, &mut self.extras.recharge);
        keys.field("cost", COST, &mut self.extras.cost);
        keys.field("slot", POSITIVE, &mut self.extras.slot);
        keys.field("higher", HIGHER, &mut self.extras.higher);
        keys.field("tags", WORDS, &mut self.extras.tags);
        keys.field("weight", STAT, &mut self.weight);
        keys.field("then", NAME, &mut self.then);
        keys.field("on_hit", FOLLOW_UPS, &mut self.extras.on_hit);
        keys.field("on_miss", FOLLOW_UPS, &mut self.extras.on_miss);
    }
}

impl Record for Higher {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("damage", ROLL, &mut self.damage);
        keys.field("heal", ROLL, &mut self.heal);
        keys.field("temporary", ROLL, &mut self.temporary);
        keys.field("overcomes", ROLL, &mut self.overcomes);
        keys.field("targets", STAT, &mut self.targets);
        keys.field("repeat", STAT, &mut self.repeat);
    }
}

const HIGHER: Notation<Higher> = Notation {
    read: |reader, value, what| {
        let (mut higher, table) = (Higher::default(), reader.table(value, what, "{ damage = \"1d6\" }")?);
        reader.record(&mut higher, table, what);
        Some(higher)
    },
    write: |higher| Table::of(higher, Higher::default()).inline(),
};

const FOLLOW_UPS: Notation<Vec<Move>> = Notation {
    read: |reader, value, _| Some(one_or_more(value).iter().map(|each| reader.consequence(each)).collect()),
    write: |moves| in_line(moves.into_iter().map(write_move)),
};

// A faulty blow, combo or condition is replaced, so that the move is not also blamed for having nothing to aim.

const DAMAGE: Notation<Vec<Harm>> = Notation {
    read: |reader, value, what| {
        let is_slip =
            |word: &&str| did_you_mean(word, ["attack"]).is_some() && !word.eq_ignore_ascii_case("attack");
        let harms = match value.get_ref().as_str().map(str::trim).filter(is_slip) {
            Some(word) => {
                reader.check(value, Err(format!("bad {what} {}; did you mean `attack`?", Quoted(word))))
            }
            None => reader.harms(value, what),
        };
        harms.or_else(|| Some([Damage::Attack.into()].into()))
    },
    write: write_harms,
};

const COMBO: Notation<Vec<String>> = Notation {
    read: |reader, value, what| {
        let names = reader.list(value, what, "[\"attack\", \"attack\"]");
        let names: Vec<_> = names.iter().map(|name| reader.name(name, "a name in a `combo`")).collect();
        value.get_ref().as_array().and(names.into_iter().collect()).or_else(|| Some(["attack".into()].into()))
    },
    write: |names| file::list(names.iter().map(quoted)),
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

    /// A move that follows another, or that a trait makes. One that is faulty is replaced.
    pub(super) fn consequence(&mut self, value: &Value<'a>) -> Move {
        let read = self.moves(core::slice::from_ref(value), Role::Consequence, &[]);
        read.and_then(|mut read| read.pop()).unwrap_or_else(|| Move::new("").with_damage(Damage::Attack))
    }
}
