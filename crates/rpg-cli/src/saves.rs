//! Writing a save.

use std::path::Path;

use rpg_core::Playthrough;
use rpg_core::save::SavedGame;
use rpg_io::{Consent, Kept, Kind, Source, note, printable, write_without_loss};
use rpg_play::front::Front;
use rpg_play::saves::are_of_one_game;
use rpg_play::session::Session;

use crate::file_name::{for_shell, typed_path};

/// What to tell a player whose game has been saved.
pub struct Saved {
    pub advice: String,
    /// Standard error has been told of it.
    pub kept: Option<Kept>,
}

/// Saves to the file that a player named. The error is a sentence for them.
pub fn save<G: Front>(
    session: &mut Session<G>,
    name: &str,
    ask: impl FnOnce(&str) -> Consent,
) -> Result<Saved, String> {
    let path = typed_path(name);
    let kept =
        write(session.playthrough(), &path, ask).map_err(|why| format!("Not saved: {}.", printable(&why)))?;
    session.mark_saved();
    kept.iter().for_each(note);
    Ok(Saved { advice: format!("Saved. To go on from here: rpg-cli resume {}", for_shell(&path)), kept })
}

fn write<G: Front>(
    play: &Playthrough<G>,
    path: &Path,
    ask: impl FnOnce(&str) -> Consent,
) -> Result<Option<Kept>, String> {
    let old = old_save(path)?;
    let json = G::to_json(play).map_err(|fault| fault.to_string())?;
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
