//! Writing a save.

use std::path::Path;

use rpg_core::Playthrough;
use rpg_core::save::SavedGame;
use rpg_io::{Kind, Source, printable, write_whole};
use rpg_play::front::Front;
use rpg_play::session::Session;

use crate::file_name::{for_shell, typed_path};

/// Saves to the file that a player named. Either way, the result is a sentence for them.
pub fn save<G: Front>(session: &mut Session<G>, name: &str) -> Result<String, String> {
    let path = typed_path(name);
    write(session.playthrough(), &path).map_err(|why| format!("Not saved: {}.", printable(&why)))?;
    session.mark_saved();
    Ok(format!("Saved. To go on from here: rpg-cli resume {}", for_shell(&path)))
}

fn write<G: Front>(play: &Playthrough<G>, path: &Path) -> Result<(), String> {
    // An empty file has nothing to lose. Only a regular file is opened, since reading a pipe could wait for ever.
    let replaceable = |old: std::fs::Metadata| {
        old.is_file()
            && (old.len() == 0
                || Source::read(path, Kind::Save).is_ok_and(|old| SavedGame::is_save(old.text())))
    };
    match path.metadata().map(replaceable) {
        Ok(false) => Err(format!("{} is there already, and is not a saved game", path.display())),
        _ => G::to_json(play).map_err(|fault| fault.to_string()).and_then(|json| {
            write_whole(path, |file| file.write_all(json.as_bytes())).map_err(|error| error.to_string())
        }),
    }
}
