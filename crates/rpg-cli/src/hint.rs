//! What `hint` says.

use rpg_core::arena::{ArenaGame, Position};
use rpg_core::combat::Fight;
use rpg_core::dungeon::{Command, DungeonGame};
use rpg_core::odds::{OddsError, Solvable, Solver};
use rpg_core::simulation::DungeonPolicy;
use serde_json::{Value, json};

use crate::look::{GOOD, PLAIN, paint, wrapped};
use crate::play::Shown;

pub fn arena(game: &ArenaGame, solver: &mut Solver<Position>) -> Shown {
    ranked(game.position(), solver, "the whole game").unwrap_or_else(|error| no_odds(&error).into())
}

pub fn dungeon(game: &DungeonGame, solver: &mut Solver<Fight>) -> Shown {
    let Some(advice) = DungeonPolicy::Careful.advise(game) else {
        return String::from("There is nothing left to do.").into();
    };
    let odds = match game.battle() {
        Some(battle) => match ranked(&battle, solver, "this fight") {
            Ok(shown) => return shown,
            Err(error) => Some(no_odds(&error)),
        },
        None => game.fight_for(&advice).map(|fight| match solver.odds(&fight) {
            Ok(odds) => format!("Winning that fight with best play: {odds}."),
            Err(error) => no_odds(&error),
        }),
    };
    let why = match advice {
        Command::TakeAll => " Every item helps, and taking costs no turn.",
        Command::Heal if game.battle().is_none() => " Outside a battle it costs no turn.",
        _ => "",
    };
    let text = format!("Careful play: {}.{why} {}", paint(GOOD.bold(), &advice), odds.unwrap_or_default());
    Shown { text: wrapped(&text), data: json!({ "hint": { "command": advice.to_string() } }) }
}

fn ranked<S: Solvable>(game: &S, solver: &mut Solver<S>, what: &str) -> Result<Shown, OddsError> {
    let actions = solver.actions(game)?;
    let mut text = format!("Your odds in {what}, with best play after each action:\n");
    for (rank, each) in actions.iter().enumerate() {
        let (style, mark) = if rank == 0 { (GOOD.bold(), "  <- best") } else { (PLAIN, "") };
        // Beside "risk 1 in 17,000", a bare percentage could be taken for a risk too.
        let verb = if each.odds.to_string().ends_with('%') { "wins " } else { "" };
        text += &paint(style, format_args!("  {:<9}{verb}{}{mark}", each.action, each.odds));
        text.push('\n');
    }
    let best = actions.first().map(|best| best.action.to_string());
    let chances: Value = actions.iter().map(|each| (each.action.to_string(), each.odds.win())).collect();
    Ok(Shown { text, data: json!({ "hint": { "command": best, "actions": chances } }) })
}

fn no_odds(error: &OddsError) -> String {
    format!("There are no exact odds: {error}.")
}
