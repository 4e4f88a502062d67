//! `save`, `resume` and `replay`.

use std::io::Write;
use std::path::Path;

use rpg_core::monster::Bestiary;
use rpg_core::save::SavedGame;
use rpg_core::{Playthrough, Setup};
use rpg_io::{Failure, Kind, Source, count, note, printable, write_whole};

use crate::play::{self, Change, Front, Mode};

/// Saves to the file that a player named. The error is a sentence for them.
pub fn save<G: Front>(play: &Playthrough<G>, path: &Path) -> Result<(), String> {
    // An empty file has nothing to lose. Only a regular file is opened, since reading a pipe could wait for ever.
    let replaceable = |old: std::fs::Metadata| {
        old.is_file()
            && (old.len() == 0
                || Source::read(path, Kind::Save).is_ok_and(|old| SavedGame::is_save(old.text())))
    };
    let saved = match path.metadata().map(replaceable) {
        Ok(false) => Err(format!("{} is there already, and is not a saved game", path.display())),
        _ => G::to_json(play).map_err(|fault| fault.to_string()).and_then(|json| {
            write_whole(path, |file| file.write_all(json.as_bytes())).map_err(|error| error.to_string())
        }),
    };
    saved.map_err(|why| format!("Not saved: {}.", printable(&why)))
}

fn load(file: &Path) -> Result<SavedGame, Failure> {
    let source = Source::read(file, Kind::Save)?;
    SavedGame::from_json(source.text(), &Bestiary::standard())
        .map_err(|faults| source.failure(faults.as_slice()))
}

fn unknown_game(file: &Path, game: &SavedGame) -> Failure {
    let what = match game {
        SavedGame::Fight(_) => "a single fight",
        SavedGame::Maze(_) => "a maze",
        _ => "another game",
    };
    let file = file.display();
    Failure::new(format_args!("{file} is a save of {what}; this program plays only arenas and dungeons"))
}

pub fn resume(file: &Path, json: bool) -> Result<(), Failure> {
    match load(file)? {
        SavedGame::Arena(play) => play::run(play, json),
        SavedGame::Dungeon(play) => play::run(play, json),
        other => Err(unknown_game(file, &other)),
    }
}

pub fn replay(file: &Path) -> Result<(), Failure> {
    match load(file)? {
        SavedGame::Arena(saved) => show_again(&saved, saved.game().arena(), file),
        SavedGame::Dungeon(saved) => show_again(&saved, saved.game().dungeon(), file),
        other => Err(unknown_game(file, &other)),
    }
}

fn show_again<G: Front + PartialEq>(
    saved: &Playthrough<G>,
    setup: &impl Setup<Game = G>,
    file: &Path,
) -> Result<(), Failure> {
    let mut out = rpg_io::stdout();
    let mut written = write!(out, "{}", saved.game().title());
    let arrived = saved.replay(setup, |again, events| {
        let mut text = again.game().tell(events);
        if let Some(next) = saved.commands().get(again.commands().len()) {
            text.extend([
                &again.game().screen(Change::Game(events), Mode::Transcript),
                G::PROMPT,
                &printable(&next.to_string()),
                "\n",
            ]);
        }
        if written.is_ok() {
            written = out.write_all(text.as_bytes());
        }
    });
    written?;
    arrived.map_err(|divergence| Failure::new(format_args!("{}: {divergence}", file.display())))?;
    let commands = count(saved.commands().len(), "command");
    note(format_args!("The replay of {commands} from seed {} arrives at the saved state.", saved.seed()));
    Ok(())
}
