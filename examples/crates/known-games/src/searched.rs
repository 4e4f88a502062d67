//! Games played by the search.

use rpg_core::dice::SeededDice;
use rpg_core::solve::{Analysis, Rules, Side, SolveError, TreeSearch};

use crate::pig::Pig;
use crate::pig_duel::{PigDuel, Table};
use crate::twenty_forty_eight::{Grid, TwentyFortyEight};

const SEED: u64 = 1;
/// Short of 100,000, since a move finishes the playout that it is in.
const STEPS_IN_2048: u64 = 95_000;

/// Each game has its own dice, so the share is the same on any number of threads.
pub fn share_reaching_2048(games: u32) -> Result<f64, SolveError> {
    let (rules, threads) =
        (&TwentyFortyEight::new(), std::thread::available_parallelism().map_or(1, usize::from));
    let wins: Result<u32, SolveError> = std::thread::scope(|scope| {
        let play = |first| {
            (first..games).step_by(threads).map(|game| reaches_2048(rules, game).map(u32::from)).sum()
        };
        let workers: Vec<_> =
            (0..games).take(threads).map(|first| scope.spawn(move || play(first))).collect();
        workers.into_iter().map(|worker| -> Result<u32, _> { worker.join().expect("a game panicked") }).sum()
    });
    Ok(f64::from(wins?) / f64::from(games))
}

/// The search plays for the score, and is not told that the game stops at the tile.
fn reaches_2048(rules: &TwentyFortyEight, game: u32) -> Result<bool, SolveError> {
    let dice = &mut SeededDice::with_stream(SEED, game.into());
    let mut search =
        TreeSearch::highest(rules, |&grid, &slide, _| rules.score(grid, slide)).with_steps(STEPS_IN_2048);
    let mut grid = Grid::start(dice);
    while grid.highest_tile() < 2048 {
        let Some(slide) = search.best_action(&grid)? else { return Ok(false) };
        rules.step(&mut grid, &slide, dice);
    }
    Ok(true)
}

/// The chance that the search gives away as the first player in Pig to 100, against best play.
///
/// It adds up what each move costs by the exact odds, which varies far less than who wins.
pub fn given_away_in_pig(steps: u32, games: u32) -> Result<f64, SolveError> {
    let rules = &PigDuel(Pig { goal: 100 });
    let (mut best, mut given_away) = (Analysis::new(rules).with_budget(crate::budget()), 0.0);
    let (mut moves, mut thinking) = (0, std::time::Duration::ZERO);
    for game in 0..games.into() {
        let (mut table, dice) = (Table::START, &mut SeededDice::with_stream(SEED, game));
        let mut search = TreeSearch::new(rules).with_steps(steps.into()).with_seed(game);
        while let values @ [first, ..] = &best.actions(&table)?[..] {
            let mut chosen = first;
            if rules.mover(&table) == Side::Player {
                let began = std::time::Instant::now();
                let action = search.best_action(&table)?;
                (moves, thinking) = (moves + 1, thinking + began.elapsed());
                chosen = values.iter().find(|each| Some(each.action) == action).unwrap_or(first);
                given_away += first.value.win() - chosen.value.win();
            }
            rules.step(&mut table, &chosen.action, dice);
        }
    }
    eprintln!("{moves} moves, of {:.2} ms each", 1000.0 * thinking.as_secs_f64() / f64::from(moves));
    Ok(given_away / f64::from(games))
}
