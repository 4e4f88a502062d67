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
pub use text::converse;

pub fn start(setup: &impl Setup<Game: Front + Advised>, args: &PlayArgs) -> Result<(), Failure> {
    run(Playthrough::new(setup, seed_or_random(args.seed)?), args.json)
}

pub fn run<G: Front + Advised>(play: Playthrough<G>, json: bool) -> Result<(), Failure> {
    if json { json::serve(play) } else { converse(play, Console::open()?) }
}
