//! Writing a dungeon as TOML, leaving out whatever a reader would fill in.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::tables::Table;
use crate::Fault;
use crate::combat::file::{MOST_KINDS, TOO_MANY_KINDS};
use crate::combat::{Hero, kinds, probe};
use crate::dice::Chance;
use crate::dungeon::model::{Dungeon, Exit, Expansion, Group, Item, Plan, Room, default_loot};
use crate::monster::{Bestiary, Damage, DataMonster, Foe, Monster, Move, Picks, Stats};
use crate::text::{Quoted, kind_letters};

const NEVER: Chance = Chance::percent(0);

impl Dungeon {
    /// The dungeon as a file, which [`from_toml`](Self::from_toml) reads back equal.
    ///
    /// A [`DataMonster`] is written whole. One written in Rust is named by its kind, so the reader's bestiary must
    /// have it.
    ///
    /// # Errors
    /// If two different monsters share a kind, one of yours in Rust has the kind of a standard one, or the text
    /// would be past a limit for a file.
    pub fn to_toml(&self) -> Result<String, Fault> {
        let plan = &*self.0;
        Expansion::check(&plan.rooms)?;
        check_rust_monsters(plan)?;
        let mut top = Table::default();
        top.text("title", &plan.title)
            .text("start", self.start_room().id())
            .text("goal", self.goal_room().id());
        top.text_unless("victory", &plan.victory, "You win!").text_unless("defeat", &plan.defeat, "");
        if plan.loot.is_empty() {
            top.put("loot", "[]".into());
        }
        let mut text = top.lines();

        let hero = hero(plan);
        if !hero.is_empty() {
            text += &hero.section("[hero]");
        }
        for kind in data_monsters(plan)? {
            text += &definition(kind).section(&format!("[monsters.{}]", Table::key(kind.kind())));
        }
        for (at, each) in plan.rooms.iter().enumerate() {
            text += &room(plan, at, each).section(&format!("[rooms.{}]", Table::key(&each.id)));
        }
        if plan.loot != default_loot() {
            text.extend(plan.loot.iter().map(|each| item(each).section("[[loot]]")));
        }
        if text.len() > Self::MAX_FILE_BYTES {
            return Err(Fault::error(None, "the dungeon's file would be larger than the limit of 4 MiB"));
        }
        Ok(text)
    }
}

/// A file names a monster that is written in Rust by its kind alone.
fn check_rust_monsters(plan: &Plan) -> Result<(), Fault> {
    let (foes, standard) = (|| plan.rooms.iter().flat_map(|room| &room.monsters), Bestiary::standard());
    let is_foreign = |foe: &&Foe| foe.data().is_none() && !foe.has_standard_type();
    if let Some(foe) = foes().filter(is_foreign).find(|foe| standard.foe(&foe.kind()).is_ok()) {
        let why = format_args!(
            "a file would read your {} as the standard one; give it its own `Monster::kind`",
            Quoted(&foe.kind())
        );
        return Err(Fault::error(None, why));
    }
    if let Some(foe) =
        foes().find(|foe| foe.stats().to_hit().is_none() && foe.monster().default_stats().to_hit().is_some())
    {
        let why = format_args!("a file cannot take away the `to_hit` of a {}", Quoted(&foe.kind()));
        return Err(Fault::error(None, why));
    }
    kinds::check(foes(), |foe| probe::against(plan.hero.stats(), foe))
}

/// The data monsters, in the order that they are met.
fn data_monsters(plan: &Plan) -> Result<Vec<&DataMonster>, Fault> {
    let (mut firsts, mut kinds) = (BTreeMap::<String, &Foe>::new(), Vec::new());
    for foe in plan.rooms.iter().flat_map(|room| &room.monsters) {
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
    if stats.attack() != usual.attack() {
        table.roll("attack", stats.attack());
    }
    table.number("defense", stats.defense(), usual.defense()).number("armor", stats.armor(), usual.armor());
    table.bonus("to_hit", stats.to_hit(), usual.to_hit());
}

fn hero(plan: &Plan) -> Table {
    let (hero, usual, mut table) = (&plan.hero, Hero::default(), Table::default());
    table.text_unless("name", hero.name(), usual.name()).text_unless("description", hero.description(), "");
    stats(&mut table, hero.stats(), usual.stats());
    table.number("starting_health", plan.starting_health, hero.stats().health());
    table.number("heals", hero.heals(), usual.heals()).number("escapes", hero.escapes(), 0);
    table.chance("dodge", hero.stats().dodge, NEVER).number("regenerate", hero.stats().regeneration, 0);
    table.list("skills", hero.skills().iter().map(|skill| one_move(skill, true).inline()));
    table
}

fn one_move(written: &Move, with_name: bool) -> Table {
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
    table.chance("stun", written.stun, NEVER).chance("hit", written.hit, Chance::percent(100));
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
    written.heal.iter().for_each(|heal| table.roll("heal", *heal));
    table.number("block", written.block, 0).number("exposed", written.exposed, 1);
    written.uses.iter().for_each(|uses| table.put("uses", uses.to_string()));
    table.number("weight", written.weight, 1).text_unless(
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
        Picks::Random.word(),
    );
    table.list("moves", written.moves.iter().map(|each| one_move(each, true).inline()));
    table
}

fn room(plan: &Plan, at: usize, room: &Room) -> Table {
    let mut table = Table::default();
    table.text_unless("name", room.name(), &room.id).text_unless("description", &room.description, "");
    if !room.effect.roll().is_fixed() {
        table.text("effect", &room.effect.to_string());
    } else if room.effect.most() != 0 {
        table.put("effect", room.effect.to_string());
    }
    table.text_unless("effect_text", &room.effect_text, "").flag("once", room.once, false);
    table.chance("loot", room.loot, NEVER);
    table.list("monsters", room.groups().iter().map(|group| monster(group).short()));
    table.flag("together", room.together, false);
    table.list("items", room.items.iter().map(|each| item(each).short()));

    let mut exits = Table::default();
    for exit in room.exits.iter().filter(|exit| !is_implied(plan, at, exit)) {
        let mut long = Table::default();
        long.text("to", exit.to()).text_unless("key", exit.key().unwrap_or_default(), "");
        long.text_unless("name", exit.name().unwrap_or_default(), "");
        long.flag("one_way", exit.one_way, false).flag("secret", exit.secret, false);
        exits.put(crate::dungeon::model::Direction::NAMES[exit.direction.index()], long.short());
    }
    if !exits.is_empty() {
        table.put("exits", exits.inline());
    }
    table
}

/// Whether the room that it leads to, which is written earlier, says all that there is to say of it.
fn is_implied(plan: &Plan, at: usize, exit: &Exit) -> bool {
    let Some(door) = plan.doors.get(at, exit.direction) else { return false };
    let back = plan.doors.get(door.to, exit.direction.opposite());
    let is_plain = exit.name.is_none() && !exit.one_way && !exit.secret;
    is_plain && door.to < at && back.is_some_and(|back| !back.one_way)
}

fn monster(Group { foe, drops, count }: &Group) -> Table {
    let (own, mut table) = (foe.monster(), Table::default());
    let written = foe.data().map(|data| &data.written);
    table.text("kind", &foe.kind()).text_unless("name", foe.name(), own.name());
    table.flag("proper", foe.has_proper_name(), written.is_some_and(|kind| kind.proper));
    table.text_unless("description", foe.description(), written.map_or("", |kind| &kind.description));
    stats(&mut table, foe.stats(), &own.default_stats());
    table.text_unless("picks", foe.picks().word(), written.map(|kind| kind.picks).unwrap_or_default().word());
    table.flag("ability", foe.fight_key().uses_ability, true).number("count", *count, 1);
    if !drops.is_empty() {
        let drops: Vec<_> = drops.iter().map(|each| item(each).short()).collect();
        table.put("drops", format!("[{}]", drops.join(", ")));
    }
    table
}

fn item(item: &Item) -> Table {
    let mut table = Table::default();
    table.text("name", item.name()).text_unless("description", item.description(), "");
    table.number("health", item.health(), 0).number("attack", item.attack(), 0).number(
        "defense",
        item.defense(),
        0,
    );
    item.use_move().iter().for_each(|used| table.put("use", one_move(used, false).inline()));
    table
}
