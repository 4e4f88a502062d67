//! `rpg-cli odds arena`.

use std::fmt::Display;
use std::io::Write;

use rpg_core::arena::{Arena, Position};
use rpg_core::combat::SetupError;
use rpg_core::odds::{Odds, Solver};
use rpg_io::{Failure, print_json};
use rpg_play::chart::{health_chart, table};
use rpg_play::odds::{BadQuestion, without};
use rpg_play::text::{STRONG, Text};
use serde_json::json;

use crate::args::ArenaOddsArgs;
use crate::look::{coloured, medium, styled};
use crate::policies::ArenaPolicy;

pub fn run(args: &ArenaOddsArgs) -> Result<(), Failure> {
    let arena = Arena::classic();
    let position = position(&arena, args)?;
    let mut solver = Solver::new(args.policy.policy());
    let failed = |error| Failure::new(format_args!("no exact odds for the arena: {error}"));
    let odds = solver.odds(&position).map_err(failed)?;
    let actions = solver.actions(&position).map_err(failed)?;
    let has_rows = args.each_move || (!args.json && matches!(args.policy, ArenaPolicy::Best));
    let without = has_rows.then(|| without::arena(&mut solver, &position)).transpose();
    let without = without.map_err(|error| Failure::usage(BadQuestion::Without(error)))?;

    if args.json {
        let mut object = json!({ "win": odds.win(), "risk": odds.risk() });
        if !actions.is_empty() {
            object["actions"] =
                actions.iter().map(|each| (each.action.to_string(), each.value.win())).collect();
        }
        if let Some(rows) = without {
            object["without"] = json!(rows);
        }
        return Ok(print_json(&object)?);
    }

    let row = |name: &dyn Display, odds: Odds| {
        Vec::from([name.to_string(), format!("{:.12}", odds.win()), odds.to_string()].map(Text::from))
    };
    let mut fight = position.clone();
    let mut rows: Vec<_> = actions.iter().map(|each| row(&each.action, each.value)).collect();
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
    writeln!(out, "Chance of winning the game: {:.12} ({})", odds.win(), styled(STRONG, odds))?;
    writeln!(out, "It lasts {:.1} rounds on average.\n", solver.rounds(&position).map_err(failed)?)?;
    let first = if actions.is_empty() { "Next monster" } else { "Next action" };
    writeln!(out, "{}", coloured(&table(&[first, "Win", ""], &rows)))?;
    let health = solver.health_left(&fight).map_err(failed)?;
    let chart = health_chart(fight.foe().map_or("", |foe| foe.name()), &health, fight.hero().max_health());
    write!(out, "{}", coloured(&chart))?;
    if let Some(rows) = without {
        write!(out, "{}", coloured(&without::report(Some(&rows), false, medium())))?;
    }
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
