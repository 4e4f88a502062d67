//! The exit status of a game that a script plays.

use rpg_io::Failure;

/// Runs a game that goes on after a failed `save`, and sets the flag then. However it ends, even by a closed pipe, the
/// program has failed.
pub fn failing_after_a_failed_save(
    game: impl FnOnce(&mut bool) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut has_failed = false;
    let ended = game(&mut has_failed);
    if !has_failed {
        return ended;
    }
    ended.err().iter().for_each(Failure::show);
    Err(Failure::reported())
}
