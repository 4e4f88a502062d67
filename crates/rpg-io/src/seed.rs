//! The seed of a game or a maze.

use crate::{Failure, note};

/// The seed that was asked for, or a fresh one, which is then shown so that the game can be had again.
///
/// # Errors
/// If the system has no randomness to give.
pub fn seed_or_random(seed: Option<u64>) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let seed = getrandom::u64()
        .map_err(|error| Failure::new(format_args!("cannot draw a seed ({error}); give --seed")))?;
    note(format_args!("Seed: {seed}"));
    Ok(seed)
}
