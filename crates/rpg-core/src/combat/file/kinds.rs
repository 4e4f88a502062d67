//! Reading the kinds of monster that a file defines, and finding a kind by its name.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use crate::file::{Reader, Value, in_order, set};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{Bestiary, DataMonster, DataMonsterBuilder, Foe, Stats, UnknownKind};
use crate::text::{Quoted, kind_letters};

pub(super) const MOST_KINDS: usize = 1000;
pub(super) const TOO_MANY_KINDS: &str = "the file has more kinds of monster than the limit of 1,000";

/// The kinds that a file may name.
pub(crate) struct Kinds<'b> {
    /// By their letters.
    own: BTreeMap<String, Kind<'b>>,
    bestiary: &'b Bestiary,
}

struct Kind<'b> {
    id: String,
    definition: &'b Value<'b>,
    /// `None` if it is faulty, which has been reported.
    foe: Option<Foe>,
}

impl<'a> Reader<'a> {
    pub(crate) fn kinds<'b>(&mut self, value: Option<&'b Value<'a>>, bestiary: &'b Bestiary) -> Kinds<'b> {
        let mut kinds = BTreeMap::new();
        let table = value.and_then(|value| self.table(value, "the file's `monsters`", "[monsters.spider]"));
        for (count, (id, value)) in table.map(in_order).unwrap_or_default().into_iter().enumerate() {
            if count == MOST_KINDS {
                self.refuse(id, TOO_MANY_KINDS);
                break;
            }
            let name = id.get_ref().as_ref();
            let foe =
                self.check(id, limits::name(name)).and_then(|()| self.kind(name, id, value)).map(Foe::new);
            if let Some(other) =
                kinds.insert(kind_letters(name).collect(), Kind { id: name.into(), definition: value, foe })
            {
                let why = "letter case, spaces, `-` and `_` in a kind do not matter";
                self.refuse(
                    id,
                    format!("{} and {} are the same kind: {why}", Quoted(&other.id), Quoted(name)),
                );
            }
        }
        Kinds { own: kinds, bestiary }
    }

    fn kind<K>(&mut self, id: &str, key: &toml::Spanned<K>, value: &Value<'a>) -> Option<DataMonster> {
        let table = self.table(value, "a kind of monster", "[monsters.spider]")?;
        let keys = [
            "name",
            "description",
            "proper",
            "health",
            "attack",
            "defense",
            "dodge",
            "regenerate",
            "moves",
            "armor",
            "to_hit",
            "picks",
        ];
        let [
            name,
            description,
            proper,
            health,
            attack,
            defense,
            dodge,
            regenerate,
            moves,
            armor,
            to_hit,
            picks,
        ] = self.fields(table, "a kind of monster", keys);
        for (_, needed) in
            [(health, "health"), (attack, "attack")].iter().filter(|(value, _)| value.is_none())
        {
            self.refuse(key, format!("the kind {} needs `{needed}`", Quoted(id)));
        }
        let stats = self.stats(Stats::new(1, crate::roll!("1")), [health, attack, defense, armor, to_hit]);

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
        kind = set(kind, picks.and_then(|v| self.picks(v)), DataMonsterBuilder::picks);
        if let Some(moves) = moves {
            let listed = self.list(moves, "`moves`", "[{ name = \"bite\", damage = \"attack\" }]");
            kind.moves = self.moves(listed, Role::Monster, &[])?;
        }
        self.check(key, kind.build())
    }

    /// A file's own kind hides the bestiary's, and comes with its definition.
    pub(super) fn foe<'b>(
        &mut self,
        value: &Value<'a>,
        kinds: &Kinds<'b>,
    ) -> Option<(Foe, Option<&'b Value<'b>>)> {
        let kind = self.string(value, "a monster's kind")?;
        if let Some(own) = kinds.own.get(&kind_letters(kind).collect::<String>()) {
            return Some((own.foe.clone()?, Some(own.definition)));
        }
        let foe = kinds.bestiary.foe(kind).ok();
        if foe.is_none() {
            // Suggestions take time, so there are none for faults past those that will be shown.
            let own = kinds.own.values().map(|own| own.id.as_str()).take(if self.findings.is_full() {
                0
            } else {
                usize::MAX
            });
            self.refuse(value, UnknownKind::new(kind, own.chain(kinds.bestiary.kinds())));
        }
        Some((foe?, None))
    }
}
