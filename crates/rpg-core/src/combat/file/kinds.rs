//! The kinds of monster that a file defines, and finding a kind by its name.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fighters::{ANY_STATS, NO_STATS, PICKS};
use super::moves::write_move;
use crate::Fault;
use crate::combat::{kinds, probe};
use crate::file::notation::{CHANCE, FLAG, NAME, Notation, PROSE, STAT};
use crate::file::{self, Keys, Reader, Record, Table, Value, in_order};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{Bestiary, DataMonster, DataMonsterBuilder, Foe, Move, Stats, UnknownKind};
use crate::text::{Quoted, kind_letters};

const MOST_KINDS: usize = 1000;
const TOO_MANY_KINDS: &str = "the file has more kinds of monster than the limit of 1,000";

impl Record for DataMonsterBuilder {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        keys.field("description", PROSE, &mut self.description);
        keys.field("proper", FLAG, &mut self.proper);
        self.stats.keys(keys);
        keys.field("dodge", CHANCE, &mut self.dodge);
        keys.field("regenerate", STAT, &mut self.regenerate);
        keys.field("picks", PICKS, &mut self.picks);
        keys.field("moves", MOVES, &mut self.moves);
    }
}

const MOVES: Notation<Vec<Move>> = Notation {
    read: |reader, value, what| {
        let moves = reader.list(value, what, "[{ name = \"bite\", damage = \"attack\" }]");
        reader.moves(moves, Role::Monster, &[])
    },
    write: |moves| {
        file::list(moves.iter().enumerate().map(|(place, each)| {
            let weight = each.weight.filter(|&weight| weight != Move::usual_weight(place, &moves));
            write_move(Move { weight, ..each.clone() })
        }))
    },
};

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
        let mut kind = DataMonster::builder(id, ANY_STATS);
        let values = self.record(&mut kind, table, "a kind of monster");
        for needed in ["health", "attack"].into_iter().filter(|key| values.get(key).is_none()) {
            self.refuse(key, format!("the kind {} needs `{needed}`", Quoted(id)));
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
            let own = kinds.own.values().map(|own| own.id.as_str());
            let own = own.take(if self.findings.is_full() { 0 } else { usize::MAX });
            self.refuse(value, UnknownKind::new(kind, own.chain(kinds.bestiary.kinds())));
        }
        Some((foe?, None))
    }
}

/// The `[monsters.…]` tables that some foes need. They are tried against the hero, to tell them apart.
pub(crate) fn write_kinds<'f>(
    foes: impl Iterator<Item = &'f Foe> + Clone,
    hero: &Stats,
) -> Result<String, Fault> {
    check_rust_monsters(foes.clone(), hero)?;
    let section = |DataMonster { written, .. }: &DataMonster| {
        let usual = DataMonster::builder(&written.kind, NO_STATS);
        Table::of(written.clone(), usual).subsection("monsters", &written.kind)
    };
    Ok(data_monsters(foes)?.into_iter().map(section).collect())
}

/// A file names a monster that is written in Rust by its kind alone.
fn check_rust_monsters<'f>(foes: impl Iterator<Item = &'f Foe> + Clone, hero: &Stats) -> Result<(), Fault> {
    let (foes, standard) = (|| foes.clone(), Bestiary::standard());
    let is_foreign = |foe: &&Foe| foe.data().is_none() && !foe.has_standard_type();
    if let Some(foe) = foes().filter(is_foreign).find(|foe| standard.foe(&foe.kind()).is_ok()) {
        let why = format_args!(
            "a file would read your {} as the standard one; give it its own `Monster::kind`",
            Quoted(&foe.kind())
        );
        return Err(Fault::error(None, why));
    }
    kinds::check(foes(), |foe| probe::against(hero, foe))
}

/// The data monsters, in the order that they are met.
fn data_monsters<'f>(foes: impl Iterator<Item = &'f Foe>) -> Result<Vec<&'f DataMonster>, Fault> {
    let (mut firsts, mut kinds) = (BTreeMap::<String, &Foe>::new(), Vec::new());
    for foe in foes {
        let first = *firsts.entry(kind_letters(foe.monster().kind()).collect()).or_insert_with(|| {
            kinds.extend(foe.data());
            foe
        });
        if first.data() != foe.data() {
            let (a, b, kind) = (Quoted(first.name()), Quoted(foe.name()), foe.kind());
            let why = format_args!("two different monsters, {a} and {b}, have the kind {}", Quoted(&kind));
            return Err(Fault::error(None, why));
        }
    }
    if kinds.len() > MOST_KINDS { Err(Fault::error(None, TOO_MANY_KINDS)) } else { Ok(kinds) }
}
