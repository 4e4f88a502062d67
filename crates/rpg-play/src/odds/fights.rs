//! The starting hero against each monster of a dungeon, one fight at a time.

use std::collections::HashMap;

use rpg_core::combat::{Action, Fight, SetupError};
use rpg_core::dungeon::Dungeon;
use rpg_core::odds::{Odds, Policy, Solver};
use rpg_core::solve::Budget;
use serde::Serialize;

use crate::watch::Watch;

/// For each fight, and for each once so many have been past that.
const WORK: u64 = 200_000_000;
const MOST_FAILURES: usize = 3;
const WORK_AFTER_FAILURES: u64 = 5_000_000;

/// One of the `fights` of `odds dungeon --json`. Its chances are `None` past the budget.
#[derive(Serialize)]
pub struct Row<'a> {
    room: &'a str,
    monster: &'a str,
    win: Option<f64>,
    risk: Option<f64>,
}

pub fn solve<'a>(
    dungeon: &'a Dungeon,
    policy: &Policy<'static, Fight, Action>,
    watch: &dyn Watch,
) -> Result<Vec<Row<'a>>, SetupError> {
    let (mut known, mut fights, mut failures) = (HashMap::new(), Vec::new(), 0);
    for (room, foe) in
        dungeon.rooms().iter().flat_map(|room| room.monsters().iter().map(move |foe| (room, foe)))
    {
        let fight = Fight::new(dungeon.hero().clone(), foe.clone())?;
        let odds = *known
            .entry((foe.kind(), *foe.stats(), foe.ability().is_some(), foe.profile()))
            .or_insert_with(|| {
                let budget = Budget::default().with_work(if failures < MOST_FAILURES {
                    WORK
                } else {
                    WORK_AFTER_FAILURES
                });
                Solver::new(policy.clone())
                    .with_budget(watch.watching("Each fight alone", budget))
                    .odds(&fight)
                    .inspect_err(|_| failures += 1)
                    .ok()
            });
        fights.push(Row {
            room: room.id(),
            monster: foe.name(),
            win: odds.map(Odds::win),
            risk: odds.map(Odds::risk),
        });
    }
    Ok(fights)
}
