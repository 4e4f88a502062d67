//! The kinds of monster that a file defines, and finding a kind by its name.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::moves::write_move;
use super::profile::{ANY_STATS, NO_STATS, PICKS, stats_keys};
use super::sources::{MOST_KINDS, Origin, Sources, TOO_MANY_KINDS, source_keys};
use crate::combat::{kinds, probe};
use crate::file::notation::{CHANCE, FLAG, NAME, Notation, PROSE, STAT, quoted};
use crate::file::{self, Foreign, Keys, Reader, Record, Table, Value, in_order};
use crate::limits;
use crate::monster::move_checks::Role;
use crate::monster::{Bestiary, DataMonster, DataMonsterBuilder, Foe, Move, Request, Stats, UnknownKind};
use crate::sorting::sort_by_key;
use crate::text::{Quoted, kind_letters, same_kind};
use crate::{Fault, Faults};

impl Record for DataMonsterBuilder {
    fn keys(&mut self, keys: &mut Keys<'_, '_>) {
        keys.field("name", NAME, &mut self.name);
        source_keys(keys);
        keys.field("description", PROSE, &mut self.description);
        keys.field("proper", FLAG, &mut self.proper);
        stats_keys(&mut self.stats, &mut self.profile, keys);
        keys.field("dodge", CHANCE, &mut self.dodge);
        keys.field("regenerate", STAT, &mut self.regenerate);
        keys.field("picks", PICKS, &mut self.picks);
        self.profile.keys(keys);
        keys.field("moves", MOVES, &mut self.moves);
    }
}

impl DataMonster {
    /// Its `[monsters.kind]` table, after a blank line, as a dungeon file or an encounter file has it.
    pub fn to_toml(&self) -> String {
        let usual = Self::builder(&self.written.kind, NO_STATS);
        Table::of(self.written.clone(), usual).subsection("monsters", &self.written.kind)
    }

    /// Reads a text that has nothing but `[monsters.kind]` tables, and gives them in order.
    ///
    /// ```
    /// use rpg_core::monster::DataMonster;
    ///
    /// let text = "\n[monsters.rat]\nhealth = 2\nattack = \"1d4 piercing\"\n";
    /// assert_eq!(DataMonster::all_from_toml(text)?[0].to_toml(), text);
    /// # Ok::<(), rpg_core::Faults>(())
    /// ```
    ///
    /// # Errors
    /// Every fault in the text, each with its line.
    pub fn all_from_toml(text: &str) -> Result<Vec<Self>, Faults> {
        let (text, mut mended, bestiary) = (file::prepared(text)?, String::new(), Bestiary::standard());
        let mut reader = Reader::new(&text, Foreign { keys: &[], why: "" });
        let root = reader.parse(&mut mended).unwrap_or_default();
        let monsters = reader.values(&root, "a list of monsters", ["monsters"].into()).get("monsters");
        let mut kinds = Vec::from_iter(reader.kinds(monsters, &bestiary).own.into_values());
        reader.ask_for_quotes();
        reader.findings.finish()?;
        sort_by_key(&mut kinds, |kind| kind.place);
        Ok(kinds.iter().filter_map(|kind| kind.foe.as_ref()?.data().cloned()).collect())
    }
}

pub(super) const MOVES: Notation<Vec<Move>> = Notation {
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
    pub(super) sources: Sources<'b>,
    /// The foes that have come from those, each with the kind that it gave.
    adopted: Vec<(String, Foe)>,
}

impl Kinds<'_> {
    /// A foe for a monster that has no table of its own. Like ones share their memory, and one that differs from
    /// another of its kind is given a new kind, so that the file can be written again.
    pub(super) fn adopt(&mut self, mut monster: DataMonster) -> Result<Foe, &'static str> {
        let asked = monster.written.kind.clone();
        for (_, foe) in self.adopted.iter().filter(|(kind, _)| *kind == asked) {
            monster.written.kind = foe.kind();
            if foe.data() == Some(&monster) {
                return Ok(foe.clone());
            }
        }
        if self.own.len() + self.adopted.len() >= MOST_KINDS {
            return Err(TOO_MANY_KINDS);
        }
        let is_taken = |kind: &str| {
            self.own.contains_key(&kind_letters(kind).collect::<String>())
                || self.bestiary.kinds().any(|known| same_kind(known, kind))
                || self.adopted.iter().any(|(_, foe)| same_kind(foe.monster().kind(), kind))
        };
        let mut version = 1 + self.adopted.iter().filter(|(kind, _)| *kind == asked).count();
        monster.written.kind = asked.clone();
        while is_taken(&monster.written.kind) {
            version = version.max(2);
            monster.written.kind = format!("{asked}-v{version}");
            version += 1;
        }
        let foe = Foe::new(monster);
        self.adopted.push((asked, foe.clone()));
        Ok(foe)
    }
}

struct Kind<'b> {
    id: String,
    /// Among the file's kinds.
    place: usize,
    definition: &'b Value<'b>,
    /// `None` if it is faulty, which has been reported.
    foe: Option<Foe>,
}

impl<'a> Reader<'a> {
    pub(crate) fn kinds<'b>(&mut self, value: Option<&'b Value<'a>>, bestiary: &'b Bestiary) -> Kinds<'b> {
        let mut kinds =
            Kinds { own: BTreeMap::new(), bestiary, sources: Sources::new(bestiary), adopted: Vec::new() };
        let table = value.and_then(|value| self.table(value, "the file's `monsters`", "[monsters.spider]"));
        for (count, (id, value)) in table.map(in_order).unwrap_or_default().into_iter().enumerate() {
            if count == MOST_KINDS {
                self.refuse(id, TOO_MANY_KINDS);
                break;
            }
            let name = id.get_ref().as_ref();
            let kind =
                self.check(id, limits::name(name)).and_then(|()| self.kind(name, id, value, &mut kinds));
            let kind = Kind { id: name.into(), place: count, definition: value, foe: kind.map(Foe::new) };
            if let Some(other) = kinds.own.insert(kind_letters(name).collect(), kind) {
                let why = "letter case, spaces, `-` and `_` in a kind do not matter";
                self.refuse(
                    id,
                    format!("{} and {} are the same kind: {why}", Quoted(&other.id), Quoted(name)),
                );
            }
        }
        kinds
    }

    fn kind<K>(
        &mut self,
        id: &str,
        key: &toml::Spanned<K>,
        value: &Value<'a>,
        kinds: &mut Kinds<'_>,
    ) -> Option<DataMonster> {
        self.table(value, "a kind of monster", "[monsters.spider]")?;
        let (mut kind, mark) = (DataMonster::builder(id, ANY_STATS), self.mark());
        let values = self.unread(&mut kind, value, "a kind of monster");
        if let Origin::Sourcebook(fighter) = self.origin(&values, &mut kinds.sources) {
            kind = fighter.map_or(kind, |fighter| fighter.written.kind(id));
        } else {
            for needed in ["health", "attack"].into_iter().filter(|key| values.get(key).is_none()) {
                self.refuse(key, format!("the kind {} needs `{needed}`", Quoted(id)));
            }
        }
        self.fill(&mut kind, &values);
        self.check_profile(&kind.profile, &kind.moves, (&values, value), mark).then_some(())?;
        self.check(key, kind.build())
    }

    /// A file's own kind hides the bestiary's, and comes with its definition.
    pub(super) fn foe<'b>(
        &mut self,
        value: &Value<'a>,
        kinds: &mut Kinds<'b>,
    ) -> Option<(Foe, Option<&'b Value<'b>>)> {
        let kind = self.string(value, "a monster's kind")?;
        if let Some(own) = kinds.own.get(&kind_letters(kind).collect::<String>()) {
            return Some((own.foe.clone()?, Some(own.definition)));
        }
        let foe = kinds.bestiary.foe(kind).ok();
        if foe.is_none() && !self.findings.is_full() && kinds.sources.ask(Request::Srd(kind)).is_ok() {
            let (name, srd) = (Quoted(kind), quoted(kind));
            self.refuse(
                value,
                format!("unknown kind of monster {name}; for the SRD's, write {{ srd = {srd} }}"),
            );
        } else if foe.is_none() {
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
    Ok(data_monsters(foes)?.into_iter().map(DataMonster::to_toml).collect())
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
