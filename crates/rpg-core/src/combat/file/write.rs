//! Writing fighters and moves, leaving out whatever a reader would fill in.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::conditions;
use super::doubts::SURE;
use super::kinds::{MOST_KINDS, TOO_MANY_KINDS};
use crate::Fault;
use crate::combat::{Hero, kinds, probe};
use crate::dice::Chance;
use crate::file::Table;
use crate::monster::{Bestiary, Damage, DataMonster, Foe, Monster, Move, Stats, Targeting};
use crate::text::{Quoted, kind_letters};

const NEVER: Chance = Chance::percent(0);

/// The `[monsters.…]` tables that some foes need. They are tried against the hero, to tell them apart.
pub(crate) fn kinds<'f>(foes: impl Iterator<Item = &'f Foe> + Clone, hero: &Stats) -> Result<String, Fault> {
    check_rust_monsters(foes.clone(), hero)?;
    let section =
        |kind: &DataMonster| definition(kind).section(&format!("[monsters.{}]", Table::key(kind.kind())));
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

fn stats(table: &mut Table, stats: &Stats, usual: &Stats) {
    table.number("health", stats.health(), usual.health());
    if stats.attack().to_string() != usual.attack().to_string() {
        table.roll("attack", stats.attack());
    }
    table.number("defense", stats.defense(), usual.defense()).number("armor", stats.armor(), usual.armor());
    table.bonus("to_hit", stats.to_hit(), usual.to_hit());
    if stats.to_hit().is_none() && usual.to_hit().is_some() {
        table.text("to_hit", SURE);
    }
}

/// With the keys in which they differ from the `usual` one.
pub(crate) fn hero(hero: &Hero, starting_health: u32, usual: &Hero) -> Table {
    let mut table = Table::default();
    table.text_unless("name", hero.name(), usual.name()).text_unless("description", hero.description(), "");
    stats(&mut table, hero.stats(), usual.stats());
    table.number("starting_health", starting_health, hero.stats().health());
    table.number("heals", hero.heals(), usual.heals()).number("escapes", hero.escapes(), 0);
    table.chance("dodge", hero.stats().dodge, NEVER).number("regenerate", hero.stats().regeneration, 0);
    table.list("skills", hero.skills().iter().map(|skill| one_move(skill, true).inline()));
    table
}

pub(crate) fn one_move(written: &Move, with_name: bool) -> Table {
    weighted_move(written, with_name, 1)
}

fn weighted_move(written: &Move, with_name: bool, usual_weight: u32) -> Table {
    let mut table = Table::default();
    table.text_unless("name", if with_name { &written.name } else { "" }, "").text_unless(
        "text",
        &written.text,
        "",
    );
    match &written.damage {
        Some(Damage::Attack) => {
            table.text("damage", "attack");
        }
        Some(Damage::Roll(roll)) => table.roll("damage", *roll),
        None => {}
    }
    table.number("times", written.times, 1).chance("critical", written.critical, NEVER);
    table.flag("drain", written.drain, false).number("poison", written.poison, 0);
    table.chance("stun", written.stun, NEVER);
    if let Some(hit) = written.hit {
        table.chance("hit", hit, if hit == NEVER { Chance::percent(100) } else { NEVER });
    }
    table.bonus("to_hit", written.to_hit, None).flag("half_on_miss", written.half_on_miss, false);
    match written.targets {
        Move::ALL => table.text("targets", "all"),
        most => table.number("targets", most, 1),
    };
    table.list(
        "combo",
        written.combo.iter().flatten().map(|name| toml_writer::ToTomlValue::to_toml_value(name.as_str())),
    );
    table.flag("ally", written.ally, false).flag("revive", written.revive, false);
    for (key, condition) in [("inflicts", &written.inflicts), ("gains", &written.gains)] {
        condition.iter().for_each(|condition| table.put(key, conditions::written(condition).inline()));
    }
    written.heal.iter().for_each(|heal| table.roll("heal", *heal));
    table.number("block", written.block, 0).number("exposed", written.exposed, 1);
    written.uses.iter().for_each(|uses| table.put("uses", uses.to_string()));
    table.number("weight", written.weight.unwrap_or(1), usual_weight).text_unless(
        "then",
        written.then.as_deref().unwrap_or_default(),
        "",
    );
    table
}

fn definition(kind: &DataMonster) -> Table {
    let (written, mut table) = (&kind.written, Table::default());
    table.text_unless("name", &written.name, &written.kind).text_unless(
        "description",
        &written.description,
        "",
    );
    table.flag("proper", written.proper, false).number("health", written.stats.health(), 0);
    table.roll("attack", written.stats.attack());
    table.number("defense", written.stats.defense(), 0).chance("dodge", written.dodge, NEVER);
    table.number("armor", written.stats.armor(), Stats::USUAL_ARMOR).bonus(
        "to_hit",
        written.stats.to_hit(),
        None,
    );
    table.number("regenerate", written.regenerate, 0).text_unless(
        "picks",
        written.picks.word(),
        Targeting::Random.word(),
    );
    let one = |(place, each)| weighted_move(each, true, Move::usual_weight(place, &written.moves)).inline();
    table.list("moves", written.moves.iter().enumerate().map(one));
    table
}

/// An entry in a list of monsters.
pub(crate) fn foe(foe: &Foe, count: u32) -> Table {
    let (own, mut table) = (foe.monster(), Table::default());
    let written = foe.data().map(|data| &data.written);
    table.text("kind", &foe.kind()).text_unless("name", foe.name(), own.name());
    table.flag("proper", foe.has_proper_name(), written.is_some_and(|kind| kind.proper));
    table.text_unless("description", foe.description(), written.map_or("", |kind| &kind.description));
    stats(&mut table, foe.stats(), &own.default_stats());
    table.text_unless("picks", foe.picks().word(), written.map(|kind| kind.picks).unwrap_or_default().word());
    table.flag("ability", foe.fight_key().uses_ability, true).number("count", count, 1);
    table
}
