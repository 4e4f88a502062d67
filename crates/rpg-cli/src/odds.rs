//! `rpg-cli odds`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use rpg_core::arena::{Arena, Position};
use rpg_core::combat::{Fight, SetupError};
use rpg_core::odds::{self, Distribution, Odds, OddsError, Solver};
use rpg_core::solve::{Budget, Limit};
use rpg_io::{Failure, print_json};
use serde_json::{Value, json};

use crate::args::ArenaOddsArgs;
use crate::chart::{health_chart, table};
use crate::dungeon;
use crate::look::{STRONG, paint};
use crate::progress::Spinner;

pub fn arena(args: &ArenaOddsArgs) -> Result<(), Failure> {
    let arena = Arena::classic();
    let position = position(&arena, args)?;
    let mut solver = Solver::new(args.policy.policy());
    let failed = |error| failure("the arena", &error, None, "arena");
    let odds = solver.odds(&position).map_err(failed)?;
    let actions = solver.actions(&position).map_err(failed)?;

    if args.json {
        let mut object = json!({ "win": odds.win(), "risk": odds.risk() });
        if !actions.is_empty() {
            object["actions"] =
                actions.iter().map(|each| (each.action.to_string(), each.odds.win())).collect();
        }
        return Ok(print_json(&object)?);
    }

    let row = |name: &dyn Display, odds: Odds| {
        vec![name.to_string(), format!("{:.12}", odds.win()), odds.to_string()]
    };
    let mut fight = position.clone();
    let mut rows: Vec<_> = actions.iter().map(|each| row(&each.action, each.odds)).collect();
    for spawn in arena.spawns().iter().filter(|_| actions.is_empty()) {
        // The boss is last, so it is the one that is left for the chart.
        fight = position.clone().facing(spawn.foe().name()).map_err(Failure::new)?;
        rows.push(row(&spawn.foe().name(), solver.odds(&fight).map_err(failed)?));
    }
    let against = position.foe().zip(position.monster());
    let against = against.map(|(foe, now)| format!(" against the {} at {} HP", foe.name(), now.health()));
    let (hp, mp) = (position.hero().health(), position.magic());

    let mut out = rpg_io::stdout();
    writeln!(
        out,
        "The arena from {hp} HP and {mp} MP{}, {}.",
        against.unwrap_or_default(),
        args.policy.describe()
    )?;
    writeln!(out, "Chance of winning the game: {:.12} ({})", odds.win(), paint(STRONG, odds))?;
    writeln!(out, "It lasts {:.1} rounds on average.\n", solver.rounds(&position).map_err(failed)?)?;
    let first = if actions.is_empty() { "Next monster" } else { "Next action" };
    writeln!(out, "{}", table(&[first, "Win", ""], &rows))?;
    let health = solver.health_left(&fight).map_err(failed)?;
    write!(
        out,
        "{}",
        health_chart(fight.foe().map_or("", |foe| foe.name()), &health, fight.hero().max_health())
    )?;
    Ok(())
}

fn position(arena: &Arena, args: &ArenaOddsArgs) -> Result<Position, Failure> {
    fn set<T>(
        position: Position,
        flag: &str,
        value: Option<T>,
        with: impl FnOnce(Position, T) -> Result<Position, SetupError>,
    ) -> Result<Position, Failure> {
        let Some(value) = value else { return Ok(position) };
        with(position, value).map_err(|error| Failure::usage(format_args!("{flag}: {error}")))
    }
    let position = set(arena.opening(), "--hp", args.hp, Position::with_hero_health)?;
    let position = set(position, "--mp", args.mp, Position::with_magic)?;
    let position = set(position, "--monster", args.monster.as_deref(), Position::facing)?;
    set(position, "--monster-hp", args.monster_hp, Position::with_monster_health)
}

struct Solved<'a> {
    room: &'a str,
    fight: Fight,
    odds: Odds,
}

pub fn dungeon(file: Option<&Path>, json: bool) -> Result<(), Failure> {
    let dungeon = dungeon::load(file)?;
    let failed = |room: &str, fight: &Fight, error, limit| {
        let command = format!("dungeon {}", file.unwrap_or(Path::new("")).display());
        failure(
            format_args!("the {} in room `{room}`", fight.foe().name()),
            &error,
            limit,
            command.trim_end(),
        )
    };
    let spinner = Spinner::new();
    let mut solver = Solver::best().with_budget(spinner.watching(Budget::default()));
    let mut known = HashMap::new();
    let mut fights = Vec::new();
    for (room, foe) in
        dungeon.rooms().iter().flat_map(|room| room.monsters().iter().map(|foe| (room.id(), foe)))
    {
        let fight = Fight::new(dungeon.hero().clone(), foe.clone()).map_err(Failure::new)?;
        let odds = match known.entry((foe.kind(), *foe.stats())) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let odds = solver.odds(&fight);
                *entry.insert(odds.map_err(|error| failed(room, &fight, error, solver.limit_reached()))?)
            }
        };
        fights.push(Solved { room, fight, odds });
    }

    if json {
        drop(spinner);
        let object = |Solved { room, fight, odds }: &Solved<'_>| json!({ "room": room, "monster": fight.foe().name(), "win": odds.win(), "risk": odds.risk() });
        return Ok(print_json(&json!({ "fights": fights.iter().map(object).collect::<Value>() }))?);
    }
    let mut out = rpg_io::stdout();
    let Some(hardest) = fights.iter().max_by(|a, b| a.odds.risk().total_cmp(&b.odds.risk())) else {
        return Ok(writeln!(out, "{} has no monsters.", dungeon.title())?);
    };
    let mut rows = Vec::new();
    for Solved { room, fight, odds } in &fights {
        let blow = odds::monster_blow(fight).map_err(|error| failed(room, fight, error, None))?;
        let (name, health) = (fight.foe().name(), fight.monster().health());
        rows.push(vec![room.to_string(), name.into(), health.to_string(), describe(&blow), odds.to_string()]);
    }
    let Solved { room, fight, .. } = hardest;
    let health =
        solver.health_left(fight).map_err(|error| failed(room, fight, error, solver.limit_reached()))?;
    drop(spinner);
    writeln!(out, "{}: the starting hero against each monster, with best play.\n", dungeon.title())?;
    writeln!(out, "{}", table(&["Room", "Monster", "HP", "Blow (mean)", "Win"], &rows))?;
    write!(out, "{}", health_chart(fight.foe().name(), &health, fight.hero().max_health()))?;
    Ok(())
}

fn describe(blow: &Distribution) -> String {
    format!("{}-{} ({:.1})", blow.least(), blow.most(), blow.mean())
}

fn failure(what: impl Display, error: &OddsError, limit: Option<Limit>, game: &str) -> Failure {
    let why = limit.map_or(error.to_string(), |limit| {
        format!("it is past the solver's budget of {limit}; simulate it instead")
    });
    Failure::new(format_args!("no exact odds for {what}: {why}, with `rpg-cli simulate {game} --games 1000`"))
}
