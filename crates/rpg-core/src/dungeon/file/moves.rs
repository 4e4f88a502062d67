//! Reading moves, and the kinds of monster that are made of them.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::values::{Reader, Value, in_order, set};
use crate::limits;
use crate::monster::move_checks::{self, Role};
use crate::monster::{Damage, DataMonster, DataMonsterBuilder, Foe, Move, Stats};
use crate::text::{Quoted, kind_letters};

pub(super) const MOST_KINDS: usize = 1000;
pub(super) const TOO_MANY_KINDS: &str = "the dungeon has more kinds of monster than the limit of 1,000";

const KEYS: [&str; 15] = [
    "name", "text", "damage", "times", "critical", "drain", "poison", "stun", "hit", "heal", "block",
    "exposed", "uses", "weight", "then",
];

/// A file's own kinds, by their letters.
pub(super) type Kinds = BTreeMap<String, Kind>;

pub(super) struct Kind {
    pub id: String,
    /// `None` if it is faulty, which has been reported.
    pub foe: Option<Foe>,
}

impl<'a> Reader<'a> {
    pub(super) fn kinds(&mut self, value: &Value<'a>) -> Kinds {
        let mut kinds = Kinds::new();
        let table = self.table(value, "the dungeon's `monsters`", "[monsters.spider]");
        for (count, (id, value)) in table.map(in_order).unwrap_or_default().into_iter().enumerate() {
            if count == MOST_KINDS {
                self.refuse(id, TOO_MANY_KINDS);
                break;
            }
            let name = id.get_ref().as_ref();
            let foe =
                self.check(id, limits::name(name)).and_then(|()| self.kind(name, id, value)).map(Foe::new);
            if let Some(other) = kinds.insert(kind_letters(name).collect(), Kind { id: name.into(), foe }) {
                let why = "letter case, spaces, `-` and `_` in a kind do not matter";
                self.refuse(
                    id,
                    format!("{} and {} are the same kind: {why}", Quoted(&other.id), Quoted(name)),
                );
            }
        }
        kinds
    }

    fn kind<K>(&mut self, id: &str, key: &toml::Spanned<K>, value: &Value<'a>) -> Option<DataMonster> {
        let table = self.table(value, "a kind of monster", "[monsters.spider]")?;
        let keys =
            ["name", "description", "proper", "health", "attack", "defense", "dodge", "regenerate", "moves"];
        let [name, description, proper, health, attack, defense, dodge, regenerate, moves] =
            self.fields(table, "a kind of monster", keys);
        for (_, needed) in
            [(health, "health"), (attack, "attack")].iter().filter(|(value, _)| value.is_none())
        {
            self.refuse(key, format!("the kind {} needs `{needed}`", Quoted(id)));
        }
        let health = health.and_then(|v| self.stat(v, "`health`", 1));
        let attack = attack.and_then(|v| self.roll(v, "`attack`"));
        let stats = Stats::new(health.unwrap_or(1), crate::roll!("1"));
        let stats = set(stats, attack, Stats::with_attack);
        let stats = set(stats, defense.and_then(|v| self.stat(v, "`defense`", 0)), Stats::with_defense);

        let mut kind = DataMonster::builder(id, stats);
        kind = set(kind, name.and_then(|v| self.name(v, "`name`")), DataMonsterBuilder::name);
        kind = set(
            kind,
            description.and_then(|v| self.prose(v, "`description`")),
            DataMonsterBuilder::description,
        );
        kind = set(kind, proper.and_then(|v| self.flag(v, "`proper`")), DataMonsterBuilder::proper);
        kind = set(kind, dodge.and_then(|v| self.chance(v, "`dodge`")), DataMonsterBuilder::dodge);
        kind = set(
            kind,
            regenerate.and_then(|v| self.stat(v, "`regenerate`", 0)),
            DataMonsterBuilder::regenerate,
        );
        if let Some(moves) = moves {
            let listed = self.list(moves, "`moves`", "[{ name = \"bite\", damage = \"attack\" }]");
            kind.moves = self.moves(listed, Role::Monster)?;
        }
        self.check(key, kind.build())
    }

    /// `None` if any is faulty.
    pub(super) fn moves(&mut self, values: &[Value<'a>], role: Role) -> Option<Vec<Move>> {
        // One past the limit is enough to be refused.
        let values = &values[..values.len().min(Move::MAX_PER_FIGHTER + 1)];
        let read: Vec<_> = values.iter().map(|value| self.one_move(value, role)).collect();
        let moves: Vec<_> = read.into_iter().collect::<Option<_>>()?;
        let faults = move_checks::faults(&moves, role);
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
        read.drain = drain.and_then(|v| self.flag(v, "`drain`")).unwrap_or(false);
        read = set(read, poison.and_then(|v| self.stat(v, "`poison`", 0)), Move::with_poison);
        read = set(read, stun.and_then(|v| self.chance(v, "`stun`")), Move::with_stun);
        read = set(read, hit.and_then(|v| self.chance(v, "`hit`")), Move::with_hit);
        read = set(read, heal.and_then(|v| self.roll(v, "`heal`")), Move::with_heal);
        read = set(read, block.and_then(|v| self.stat(v, "`block`", 0)), Move::with_block);
        read = set(read, exposed.and_then(|v| self.stat(v, "`exposed`", 0)), Move::with_exposed);
        read = set(read, uses.and_then(|v| self.stat(v, "`uses`", 0)), Move::with_uses);
        read = set(read, weight.and_then(|v| self.stat(v, "`weight`", 0)), Move::with_weight);
        Some(set(read, then.and_then(|v| self.name(v, "`then`")), Move::with_then))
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
