//! How large a stored strategy is, and how long it takes to load.

use std::time::Instant;

use rpg_core::dice::Dice;
use rpg_core::solve::{Analysis, Ending, Measure, Rules, Side, SolveError, Strategy};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::card_fight::{CardFight, REWARDS};
use crate::pig::{Pig, Score};

/// The most bytes of JSON for each state, in three games. It tells of each too.
pub fn bytes_a_state() -> Result<f64, SolveError> {
    let (fight, pig) = (CardFight(Some(REWARDS[2])), Pig { goal: 100 });
    let ends_turn =
        |_: &Score, _: &_, after: &Score| f64::from(after.turn == 0 || pig.ending(after).is_some());
    let sizes = [
        measure("The card fight", Analysis::lowest(&fight, CardFight::health_lost), &fight.start())?,
        measure("Pig", Analysis::lowest(&pig, ends_turn), &Score::default())?,
        measure("Connect Four on 4 × 4", Analysis::new(SmallConnectFour), &Grid::default())?,
    ];
    Ok(sizes.into_iter().fold(0.0, f64::max))
}

fn measure<R: Rules<State: Serialize + DeserializeOwned>, M: Measure>(
    name: &str,
    mut analysis: Analysis<'_, R, M>,
    start: &R::State,
) -> Result<f64, SolveError> {
    let text = serde_json::to_string(&analysis.strategy(start)?).expect("these states are plain data");
    let began = Instant::now();
    let loaded: Strategy<R::State> = serde_json::from_str(&text).expect("it has just been written");
    loaded.into_player(analysis.rules())?;
    let (bytes, states) = (text.len(), analysis.solved_states());
    eprintln!("{name}: {states} states in {bytes} bytes, loaded in {:.1?}", began.elapsed());
    Ok(bytes as f64 / states as f64)
}

/// Its state is large: a number for each cell.
struct SmallConnectFour;

/// Rows from the bottom. A cell is 0 if it is empty, 1 for the player and 2 for the opponent.
type Grid = [[u8; 4]; 4];

impl Rules for SmallConnectFour {
    type State = Grid;
    type Action = usize;

    fn ending(&self, grid: &Grid) -> Option<Ending> {
        let along = [0, 1, 2, 3];
        let columns = along.map(|column| grid.map(|row| row[column]));
        let diagonals = [along.map(|at| grid[at][at]), along.map(|at| grid[at][3 - at])];
        let winner = grid.iter().chain(&columns).chain(&diagonals).find_map(|line| match line {
            [1, 1, 1, 1] => Some(Ending::Won),
            [2, 2, 2, 2] => Some(Ending::Lost),
            _ => None,
        });
        winner.or((!grid[3].contains(&0)).then_some(Ending::Drawn))
    }

    fn actions(&self, grid: &Grid) -> impl IntoIterator<Item = usize> {
        (0..4).filter(|&column| grid[3][column] == 0)
    }

    fn step(&self, grid: &mut Grid, &column: &usize, _: &mut impl Dice) {
        let disc = if self.mover(grid) == Side::Player { 1 } else { 2 };
        if let Some(row) = grid.iter_mut().find(|row| row[column] == 0) {
            row[column] = disc;
        }
    }

    fn mover(&self, grid: &Grid) -> Side {
        if grid.as_flattened().iter().sum::<u8>() % 3 == 0 { Side::Player } else { Side::Opponent }
    }
}
