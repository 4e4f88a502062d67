//! Playing any game, as text or as JSON.

mod json;
mod save;
mod text;

use rpg_core::{Playthrough, Setup};
use rpg_io::{Failure, seed_or_random};
use rpg_play::front::Front;
use rpg_play::hint::Advised;

use crate::args::PlayArgs;
use crate::console::Console;

pub fn start(
    setup: &impl Setup<Game: Front + Advised>,
    ending: Option<&str>,
    args: &PlayArgs,
) -> Result<(), Failure> {
    run(Playthrough::new(setup, seed_or_random(args.seed)?), ending, args.json)
}

pub fn run<G: Front + Advised>(
    play: Playthrough<G>,
    ending: Option<&str>,
    json: bool,
) -> Result<(), Failure> {
    if json { json::serve(play, ending) } else { text::converse(play, ending, Console::open()?) }
}

/// For the menu, which has opened the console already.
pub fn converse<G: Front + Advised>(play: Playthrough<G>, console: Console) -> Result<(), Failure> {
    text::converse(play, None, console)
}
