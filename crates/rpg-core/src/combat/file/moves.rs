//! Reading moves.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::file::{Reader, Value, set};
use crate::monster::move_checks::{self, Role};
use crate::monster::{Condition, Damage, Move};
use crate::text::Quoted;

const KEYS: [&str; 23] = [
    "name",
    "text",
    "damage",
    "times",
    "critical",
    "drain",
    "poison",
    "stun",
    "hit",
    "heal",
    "block",
    "exposed",
    "uses",
    "weight",
    "then",
    "to_hit",
    "half_on_miss",
    "targets",
    "combo",
    "ally",
    "revive",
    "inflicts",
    "gains",
];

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
            let value = whole.get_ref().as_table().and_then(|table| table.get(fault.key));
            self.refuse(value.unwrap_or(whole), &fault.why);
        }
        faults.is_empty().then_some(moves)
    }

    /// A value that cannot be read is reported and replaced, so that the move's other faults are found too.
    fn one_move(&mut self, value: &Value<'a>, role: Role) -> Option<Move> {
        let table = self.table(value, "a move", "{ name = \"Bash\", damage = \"attack\", stun = 0.5 }")?;
        let [
            name,
            text,
            damage,
            times,
            critical,
            drain,
            poison,
            stun,
            hit,
            heal,
            block,
            exposed,
            uses,
            weight,
            then,
            to_hit,
            half_on_miss,
            targets,
            combo,
            ally,
            revive,
            inflicts,
            gains,
        ] = self.fields(table, "a move", KEYS);
        match (name, role) {
            (None, Role::Skill) => self.refuse(value, "a skill needs `name`"),
            (Some(name), Role::Item) => self.refuse(name, "an item's `use` goes by the item's own name"),
            _ => {}
        }
        let name = name.and_then(|v| self.name(v, "`name`"));
        let unnamed = || if role == Role::Skill { format!("{:?}", value.span()) } else { String::new() };
        let mut read = Move::new(name.unwrap_or_else(unnamed));
        read = set(read, text.and_then(|v| self.prose(v, "`text`")), Move::with_text);
        read = set(read, damage.map(|v| self.damage(v).unwrap_or(Damage::Attack)), Move::with_damage);
        read = set(read, times.and_then(|v| self.stat(v, "`times`", 1)), Move::with_times);
        read = set(read, critical.and_then(|v| self.chance(v, "`critical`")), Move::with_critical);
        [read.drain, read.half_on_miss, read.ally, read.revive] =
            [(drain, "`drain`"), (half_on_miss, "`half_on_miss`"), (ally, "`ally`"), (revive, "`revive`")]
                .map(|(value, what)| value.and_then(|v| self.flag(v, what)).unwrap_or(false));
        read.to_hit = to_hit.and_then(|v| self.bonus(v, "`to_hit`"));
        read = set(read, targets.and_then(|v| self.targets(v)), Move::with_targets);
        read = set(
            read,
            combo.map(|v| self.combo(v).unwrap_or_else(|| ["attack".into()].into())),
            Move::with_combo,
        );
        read = set(read, poison.and_then(|v| self.stat(v, "`poison`", 0)), Move::with_poison);
        read = set(read, stun.and_then(|v| self.chance(v, "`stun`")), Move::with_stun);
        // A faulty one must not also leave the move with nothing to aim.
        let stand_in = || Condition::new("faulty").with_attack(1);
        read = set(read, inflicts.map(|v| self.condition(v).unwrap_or_else(stand_in)), Move::with_inflicts);
        read = set(read, gains.map(|v| self.condition(v).unwrap_or_else(stand_in)), Move::with_gains);
        read = set(read, hit.and_then(|v| self.chance(v, "`hit`")), Move::with_hit);
        read = set(read, heal.and_then(|v| self.roll(v, "`heal`")), Move::with_heal);
        read = set(read, block.and_then(|v| self.stat(v, "`block`", 0)), Move::with_block);
        read = set(read, exposed.and_then(|v| self.stat(v, "`exposed`", 0)), Move::with_exposed);
        read = set(read, uses.and_then(|v| self.stat(v, "`uses`", 0)), Move::with_uses);
        read = set(read, weight.and_then(|v| self.stat(v, "`weight`", 0)), Move::with_weight);
        Some(set(read, then.and_then(|v| self.name(v, "`then`")), Move::with_then))
    }

    fn targets(&mut self, value: &Value<'a>) -> Option<u32> {
        match value.get_ref().as_str() {
            Some(word) if word.trim().eq_ignore_ascii_case("all") => Some(Move::ALL),
            Some(word) if !word.contains(|c: char| c.is_ascii_digit()) => {
                self.wrong(value, "`targets`", "a number, or \"all\"")
            }
            _ => self.stat(value, "`targets`", 1),
        }
    }

    fn combo(&mut self, value: &Value<'a>) -> Option<Vec<String>> {
        let names = self.list(value, "`combo`", "[\"attack\", \"attack\"]");
        let names: Vec<_> = names.iter().map(|name| self.name(name, "a name in a `combo`")).collect();
        value.get_ref().as_array().and(names.into_iter().collect())
    }

    fn damage(&mut self, value: &Value<'a>) -> Option<Damage> {
        match value.get_ref().as_str().map(str::trim) {
            Some(word) if word.eq_ignore_ascii_case("attack") => Some(Damage::Attack),
            Some(word) if crate::text::did_you_mean(word, ["attack"]).is_some() => {
                self.refuse(value, format!("bad `damage` {}; did you mean `attack`?", Quoted(word)));
                None
            }
            _ => self.roll(value, "`damage`").map(Damage::Roll),
        }
    }
}
