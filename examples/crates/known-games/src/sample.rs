//! Seeded games, and the mean of their results.

use rpg_core::dice::SeededDice;
use rpg_core::solve::SolveError;

const SEED: u64 = 1;

pub fn dice_of(game: u32) -> SeededDice {
    SeededDice::with_stream(SEED, game.into())
}

/// Tells its 95% interval too, if there are results enough to have one.
pub fn mean(results: impl Iterator<Item = Result<f64, SolveError>>) -> Result<f64, SolveError> {
    let results = results.collect::<Result<Vec<_>, _>>()?;
    let count = results.len() as f64;
    let mean = results.iter().sum::<f64>() / count;
    let squares = results.iter().map(|each| (each - mean).powi(2)).sum::<f64>();
    match results.len() {
        1 => eprintln!("{mean:.3}"),
        _ => eprintln!("{mean:.3} ± {:.3}", 1.96 * (squares / (count - 1.0) / count).sqrt()),
    }
    Ok(mean)
}

/// The results in order, so that they are the same on any number of threads.
pub fn on_every_core<T: Send>(games: u32, play: impl Fn(u32) -> T + Sync) -> impl Iterator<Item = T> {
    let (play, threads) = (&play, std::thread::available_parallelism().map_or(1, usize::from));
    let mut shares: Vec<_> = std::thread::scope(|scope| {
        let spawn = |first| scope.spawn(move || Vec::from_iter((first..games).step_by(threads).map(play)));
        let workers: Vec<_> = (0..games).take(threads).map(spawn).collect();
        workers.into_iter().map(|worker| worker.join().expect("a game panicked").into_iter()).collect()
    });
    (0..games as usize).filter_map(move |game| shares[game % threads].next())
}
