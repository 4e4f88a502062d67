//! `resume` and `replay`.

use std::io::Write;
use std::path::Path;

use rpg_core::{Playthrough, Setup};
use rpg_io::{Failure, Kind, Source, count, note, printable};
use rpg_play::front::{Change, Front, Mode};
use rpg_play::saves::{self, Loaded, NotLoaded};

use crate::look::{coloured, medium};
use crate::play;

fn load(file: &Path) -> Result<Loaded, Failure> {
    let source = Source::read(file, Kind::Save)?;
    saves::load(source.text(), &file.to_string_lossy()).map_err(|refusal| match refusal {
        NotLoaded::Faults(faults) => source.failure(faults.as_slice()),
        NotLoaded::OtherGame(why) => Failure::new(why),
    })
}

pub fn resume(file: &Path, ending: Option<&str>, json: bool) -> Result<(), Failure> {
    match load(file)? {
        Loaded::Arena(play) => play::run(play, ending, json),
        Loaded::Dungeon(play) => play::run(play, ending, json),
        Loaded::Encounter(play) => play::run(play, ending, json),
    }
}

pub fn replay(file: &Path) -> Result<(), Failure> {
    match load(file)? {
        Loaded::Arena(saved) => show_again(&saved, saved.game().arena(), file),
        Loaded::Dungeon(saved) => show_again(&saved, saved.game().dungeon(), file),
        Loaded::Encounter(saved) => show_again(&saved, saved.game().encounter(), file),
    }
}

fn show_again<G: Front + PartialEq>(
    saved: &Playthrough<G>,
    setup: &impl Setup<Game = G>,
    file: &Path,
) -> Result<(), Failure> {
    let (mut out, medium) = (rpg_io::stdout(), medium());
    let mut written = write!(out, "{}", coloured(&saved.game().title(medium)));
    let arrived = saved.replay(setup, |again, events| {
        let mut text = again.game().tell(events, medium);
        if let Some(next) = saved.commands().get(again.commands().len()) {
            text += again.game().screen(Change::Game(events), Mode::Transcript, medium);
            text += format!("{}{}\n", G::PROMPT, printable(&again.game().escaped(next)));
        }
        if written.is_ok() {
            written = out.write_all(coloured(&text).as_bytes());
        }
    });
    written?;
    arrived.map_err(|divergence| Failure::new(format_args!("{}: {divergence}", file.display())))?;
    let commands = count(saved.commands().len(), "command");
    note(format_args!("The replay of {commands} from seed {} arrives at the saved state.", saved.seed()));
    Ok(())
}
