//! The arena and the dungeon in a terminal: lines in, commands to `rpg-core`, events out as text or JSON.

mod arena;
mod args;
mod chart;
mod check;
mod console;
mod dungeon;
mod generate;
mod hint;
mod look;
mod map;
mod menu;
mod odds;
mod play;
mod progress;
mod saves;
mod simulate;
mod tune;

use std::process::ExitCode;

use clap::Parser;
use rpg_core::Playthrough;
use rpg_core::arena::Arena;
use rpg_io::{Failure, seed_or_random};

use crate::args::{Args, Command, Odds};

fn main() -> ExitCode {
    rpg_io::exit(run(Args::parse()))
}

fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None => menu::run(),
        Some(Command::Arena { play }) => {
            play::run(Playthrough::new(&Arena::classic(), seed_or_random(play.seed)?), play.json)
        }
        Some(Command::Dungeon { file, play }) => {
            let dungeon = dungeon::load(file.as_deref())?;
            play::run(Playthrough::new(&dungeon, seed_or_random(play.seed)?), play.json)
        }
        Some(Command::Resume { save, json }) => saves::resume(&save, json),
        Some(Command::Replay { save }) => saves::replay(&save),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Check { files }) => check::run(&files),
        Some(Command::Map { file, output }) => map::run(file.as_deref(), &output),
        Some(Command::Odds(Odds::Arena(args))) => odds::arena(&args),
        Some(Command::Odds(Odds::Dungeon(args))) => odds::dungeon(&args),
        Some(Command::Tune(args)) => tune::run(&args),
        Some(Command::Simulate(what)) => simulate::run(what),
    }
}
