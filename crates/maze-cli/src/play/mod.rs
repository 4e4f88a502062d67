//! Playing a maze: on a full screen, line by line, or from a list of moves.

mod full;
mod plain;

use std::io::{IsTerminal, Write};
use std::path::Path;

use rpg_core::maze::MazeGame;
use rpg_core::{Fault, Game, Status};
use rpg_io::{Consent, Failure, Saved, count, failing_after_a_failed_save, keyboard_after, print_json};
use rpg_play::maze::{SAVE_FILE, Standing};

use crate::args::{Moves, PlayOptions};
use crate::load;
use crate::terminal::{self, Screen};
pub use full::try_out;

pub fn run(file: Option<&Path>, options: PlayOptions) -> Result<(), Failure> {
    let session = load::game(file, options.reading)?;
    if options.json {
        load::warn_if_empty(session.game().maze());
    }
    if let Some(Moves(moves)) = options.moves {
        let mut game = session.game().clone();
        for step in moves {
            // A blocked move does nothing, as an arrow key would.
            let _ = game.step(step);
        }
        return Ok(if options.json { print_json(&Standing::of(&game)) } else { summarise(&game) }?);
    }
    let keyboard = keyboard_after(file).filter(|_| std::io::stdout().is_terminal());
    if options.plain || options.json || !terminal::is_available(keyboard.as_ref()) {
        return failing_after_a_failed_save(|has_failed| {
            plain::play(session, options.json, keyboard, has_failed)
        });
    }
    let advice = full::play(&mut Screen::open(keyboard, || None)?, session)?;
    // Only now, since what was on the full screen has gone with it.
    advice.into_iter().try_for_each(|advice| writeln!(rpg_io::stdout(), "{advice}"))?;
    Ok(())
}

/// The error is a sentence for the player.
fn save(json: Result<String, Fault>, name: &str, ask: impl FnOnce(&str) -> Consent) -> Result<Saved, String> {
    if name.is_empty() {
        return Err(format!("Name a file, as in `save {SAVE_FILE}`."));
    }
    rpg_io::save_game(json, name, "maze-cli", ask)
}

fn summarise(game: &MazeGame) -> std::io::Result<()> {
    let ending = if game.maze().treasures().is_empty() {
        "This maze has nothing to collect.".into()
    } else if game.status() == Status::Won {
        "You win!".into()
    } else {
        format!("{} left.", count(game.treasures_left(), "treasure"))
    };
    let (at, moves) = (game.player().centre(), count(game.move_count(), "move"));
    writeln!(rpg_io::stdout(), "At {at} after {moves}, with {} points. {ending}", game.score())
}
