//! A story's endings: the best chance of each, and how often best play for a win comes to it.

use rpg_core::dungeon::{Dungeon, Ending};
use serde::Serialize;

use super::dungeon::solver;
use super::estimate::WinChance;
use super::question::{BadQuestion, Question};
use crate::chart::table;
use crate::text::{Medium, Text};
use crate::watch::Watch;

/// One of the `endings` of `odds dungeon --json`. A chance is `None` if it could not be found.
#[derive(Debug, Serialize)]
pub struct Row {
    pub ending: String,
    pub wins: bool,
    pub best: Option<f64>,
    pub chance: Option<f64>,
    pub estimated: Estimated,
}

/// Which of a row's figures are of simulated careful play.
#[derive(Debug, Serialize)]
pub struct Estimated {
    pub best: bool,
    pub chance: bool,
}

impl Row {
    /// Its `best` and its `chance`, as they are shown.
    pub fn figures(&self) -> [String; 2] {
        [(self.best, self.estimated.best), (self.chance, self.estimated.chance)].map(|(win, is_estimate)| {
            win.map_or("unknown".into(), |win| WinChance { win, is_exact: !is_estimate }.to_string())
        })
    }
}

/// `win` and `chances` are of the [answer](super::DungeonOdds) to the same question. Each ending takes a solve of its own.
pub fn solve(
    dungeon: &Dungeon,
    win: Option<WinChance>,
    chances: &[f64],
    question: &Question,
    watch: &dyn Watch,
) -> Result<Vec<Row>, BadQuestion> {
    let is_estimate = win.is_none_or(|win| !win.is_exact);
    // What was past the budget once is not tried again for every ending.
    let mut question = Question { skips_exact: is_estimate, ..question.clone() };
    let winning = Vec::from_iter(dungeon.endings().iter().filter(|ending| ending.wins()));
    let only_win =
        dungeon.aim().or(winning.first().copied().filter(|_| winning.len() == 1 && !dungeon.has_goal()));
    let row = |(at, ending): (usize, &Ending)| {
        let best = match only_win == Some(ending) {
            true => win,
            false => {
                let aimed = dungeon.played_for(ending.id())?;
                let answer = solver(&aimed, &question, "Each ending", watch)?.odds_or_estimate(&aimed);
                answer.ok().as_ref().map(WinChance::of)
            }
        };
        question.skips_exact |= best.is_some_and(|best| !best.is_exact);
        Ok(Row {
            ending: ending.id().into(),
            wins: ending.wins(),
            best: best.map(|best| whole(best.win)),
            chance: chances.get(at).copied().map(whole),
            estimated: Estimated { best: best.is_some_and(|best| !best.is_exact), chance: is_estimate },
        })
    };
    dungeon.endings().iter().enumerate().map(row).collect()
}

/// A sum of many chances is a hair off 1 where it is certain.
fn whole(chance: f64) -> f64 {
    if chance > 1.0 - 1e-13 { 1.0 } else { chance }
}

pub(super) fn report(rows: &[Row], medium: Medium) -> Text {
    let cells = |row: &Row| {
        let [best, chance] = row.figures();
        let sort = if row.wins { "win" } else { "loss" };
        [row.ending.clone(), sort.into(), format!("{best:>14}"), format!("{chance:>17}")]
            .map(Text::from)
            .into()
    };
    let mut text = table(
        &["Ending", "", "Playing for it", "Playing for a win"],
        &Vec::from_iter(rows.iter().map(cells)),
    );
    if rows.iter().any(|row| row.estimated.best || row.estimated.chance) {
        text += medium.hanging(
            "  ",
            "\"About\" marks simulated careful play. Best play may reach an ending more often.",
        ) + "\n";
    }
    text + "\n"
}
