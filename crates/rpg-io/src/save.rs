//! Saving a game that is being played.

use std::path::Path;

use rpg_core::Fault;
use rpg_core::save::SavedGame;
use rpg_play::saves::are_of_one_game;

use crate::{
    Consent, Failure, Kept, Kind, Source, for_shell, note, printable, typed_path, write_without_loss,
};

/// What to tell a player whose game has been saved.
#[derive(Debug)]
pub struct Saved {
    /// How to go on from the save.
    pub advice: String,
    /// Standard error has been told of it.
    pub kept: Option<Kept>,
}

/// Writes a save of one of `program`'s games to the file that a player named.
///
/// # Errors
/// A sentence for the player.
pub fn save_game(
    json: Result<String, Fault>,
    name: &str,
    program: &str,
    ask: impl FnOnce(&str) -> Consent,
) -> Result<Saved, String> {
    let path = typed_path(name);
    let kept = write(json, &path, ask).map_err(|why| format!("Not saved: {}.", printable(&why)))?;
    kept.iter().for_each(note);
    Ok(Saved { advice: format!("Saved. To go on from here: {program} resume {}", for_shell(&path)), kept })
}

/// The first of `a.json`, `a-2.json` and so on that is free, so that taking what is offered destroys nothing.
pub fn free_name(usual: &str) -> String {
    let numbered = (2..).map(|number| usual.replace('.', &format!("-{number}.")));
    [usual.into()].into_iter().chain(numbered).find(|name| !Path::new(name).exists()).unwrap_or_default()
}

/// Runs a game that goes on after a failed `save`, and sets the flag then.
///
/// # Errors
/// The game's own, or that of a save, even if the game ended by a closed pipe.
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

fn write(
    json: Result<String, Fault>,
    path: &Path,
    ask: impl FnOnce(&str) -> Consent,
) -> Result<Option<Kept>, String> {
    let old = old_save(path)?;
    let json = json.map_err(|fault| fault.to_string())?;
    let is_superseded = old.is_some_and(|old| are_of_one_game(old.text(), &json));
    write_without_loss(path, &json, is_superseded, |question| {
        ask(&format!("That is another game's save. {question}"))
    })
    .map_err(|error| error.to_string())
}

/// Anything else that is there is refused, unless it is an empty file.
fn old_save(path: &Path) -> Result<Option<Source>, String> {
    let Some(old) = path.metadata().ok().filter(|old| !old.is_file() || old.len() > 0) else {
        return Ok(None);
    };
    // Only a regular file is opened, since reading a pipe could wait for ever.
    match old.is_file().then(|| Source::read(path, Kind::Save)) {
        Some(Ok(source)) if SavedGame::is_save(source.text()) => Ok(Some(source)),
        _ => Err(format!("{} is there already, and is not a saved game", path.display())),
    }
}
