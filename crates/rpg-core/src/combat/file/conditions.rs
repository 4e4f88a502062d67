//! Reading and writing the condition that a move `inflicts` or `gains`.

use crate::dice::Chance;
use crate::file::{Reader, Table, Value, set};
use crate::monster::Condition;

const KEYS: [&str; 10] =
    ["name", "turns", "chance", "attack", "defense", "armor", "to_hit", "hurt", "heal", "skips"];

impl<'a> Reader<'a> {
    /// `None` if it is faulty, which has been reported.
    pub(super) fn condition(&mut self, value: &Value<'a>) -> Option<Condition> {
        let table = self.table(value, "a condition", "{ name = \"weakened\", turns = 2, attack = -2 }")?;
        let [name, turns, chance, attack, defense, armor, to_hit, hurt, heal, skips] =
            self.fields(table, "a condition", KEYS);
        let Some(name) = name else {
            self.refuse(value, "a condition needs `name`, such as name = \"weakened\"");
            return None;
        };
        let mut read = Condition::new(self.name(name, "`name`")?);
        read = set(read, turns.and_then(|v| self.stat(v, "`turns`", 1)), Condition::with_turns);
        read = set(read, chance.and_then(|v| self.chance(v, "`chance`")), Condition::with_chance);
        read = set(read, attack.and_then(|v| self.bonus(v, "`attack`")), Condition::with_attack);
        read = set(read, defense.and_then(|v| self.bonus(v, "`defense`")), Condition::with_defense);
        read = set(read, armor.and_then(|v| self.bonus(v, "`armor`")), Condition::with_armor);
        read = set(read, to_hit.and_then(|v| self.bonus(v, "`to_hit`")), Condition::with_to_hit);
        read = set(read, hurt.and_then(|v| self.roll(v, "`hurt`")), Condition::with_hurt);
        read = set(read, heal.and_then(|v| self.roll(v, "`heal`")), Condition::with_heal);
        Some(if skips.and_then(|v| self.flag(v, "`skips`")) == Some(true) { read.with_skips() } else { read })
    }
}

pub(super) fn written(condition: &Condition) -> Table {
    let (nature, mut table) = (&*condition.nature, Table::default());
    table.text("name", &nature.name).number("turns", condition.turns().unwrap_or(0), 0);
    table.chance("chance", condition.chance, Chance::percent(100));
    let changes = [
        ("attack", nature.attack),
        ("defense", nature.defense),
        ("armor", nature.armor),
        ("to_hit", nature.to_hit),
    ];
    for (key, change) in changes {
        table.bonus(key, Some(change), Some(0));
    }
    nature.hurt.iter().for_each(|hurt| table.roll("hurt", *hurt));
    nature.heal.iter().for_each(|heal| table.roll("heal", *heal));
    table.flag("skips", nature.skips, false);
    table
}
