//! The starting hero against each monster of a dungeon, one fight at a time.

use std::collections::HashMap;

use rpg_core::combat::{Fight, SetupError};
use rpg_core::dungeon::{Dungeon, Room};
use rpg_core::odds::{Odds, Solver};
use rpg_core::solve::Budget;
use serde::Serialize;

use crate::chart::table;
use crate::text::Text;
use crate::watch::Watch;

/// For each fight, and for each once so many have been past that.
const WORK: u64 = 200_000_000;
const MOST_FAILURES: usize = 3;
const WORK_AFTER_FAILURES: u64 = 5_000_000;

pub struct Solved<'a> {
    room: &'a Room,
    fight: Fight,
    /// `None` past the budget.
    odds: Option<Odds>,
}

pub fn solve<'a>(dungeon: &'a Dungeon, watch: &dyn Watch) -> Result<Vec<Solved<'a>>, SetupError> {
    let (mut known, mut fights, mut failures) = (HashMap::new(), Vec::new(), 0);
    for (room, foe) in
        dungeon.rooms().iter().flat_map(|room| room.monsters().iter().map(move |foe| (room, foe)))
    {
        let fight = Fight::new(dungeon.hero().clone(), foe.clone())?;
        let odds = *known.entry((foe.kind(), *foe.stats(), foe.ability().is_some())).or_insert_with(|| {
            let budget = Budget::default().with_work(if failures < MOST_FAILURES {
                WORK
            } else {
                WORK_AFTER_FAILURES
            });
            Solver::best()
                .with_budget(watch.watching(budget))
                .odds(&fight)
                .inspect_err(|_| failures += 1)
                .ok()
        });
        fights.push(Solved { room, fight, odds });
    }
    Ok(fights)
}

/// One of the `fights` of `odds dungeon --json`.
#[derive(Serialize)]
pub struct Row<'a> {
    room: &'a str,
    monster: &'a str,
    win: Option<f64>,
    risk: Option<f64>,
}

impl Solved<'_> {
    pub fn row(&self) -> Row<'_> {
        let (win, risk) = (self.odds.map(Odds::win), self.odds.map(Odds::risk));
        Row { room: self.room.id(), monster: self.fight.foe().name(), win, risk }
    }
}

/// Items can only help, so a poor chance here proves nothing, and is not shown as one.
pub fn to_table(fights: &[Solved<'_>]) -> Text {
    let row = |Solved { room, fight, odds }: &Solved<'_>| {
        let odds = match odds {
            None => "too large to solve".into(),
            Some(odds) if odds.win() < 0.05 => "not without items".into(),
            Some(odds) => odds.to_string(),
        };
        [room.name(), fight.foe().name(), &fight.monster().health().to_string(), &odds].map(Text::from).into()
    };
    table(&["Room", "Monster", "HP", "Win"], &fights.iter().map(row).collect::<Vec<_>>())
}
