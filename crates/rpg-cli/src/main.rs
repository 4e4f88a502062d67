//! The arena, dungeons and encounters in a terminal: lines in, commands to `rpg-core`, events out as text or JSON.

mod args;
mod check;
mod command_line;
mod console;
mod generate;
mod import;
mod interrupt;
mod load;
mod look;
mod map;
mod menu;
mod odds;
mod open;
mod play;
mod policies;
mod progress;
mod resume;
mod simulate;
mod tune;

use std::process::ExitCode;

use rpg_core::arena::Arena;
use rpg_io::Failure;

use crate::args::{Args, Command, Odds};
use crate::command_line::CommandLine;

fn main() -> ExitCode {
    rpg_io::exit(match command_line::parse() {
        CommandLine::Command(args) => run(args),
        CommandLine::File(args) => open::run(&args.file, args.ending.as_deref(), &args.play),
    })
}

fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None => menu::run(),
        Some(Command::Arena { play }) => play::start(&Arena::classic(), None, &play),
        Some(Command::Dungeon { file, ending, play }) => {
            play::start(&load::dungeon(file.as_deref())?, ending.as_deref(), &play)
        }
        Some(Command::Encounter { file, play }) => {
            play::start(&load::encounter(file.as_deref())?, None, &play)
        }
        Some(Command::Resume { save, ending, json }) => resume::resume(&save, ending.as_deref(), json),
        Some(Command::Replay { save }) => resume::replay(&save),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Import(args)) => import::run(&args),
        Some(Command::Check { files }) => check::run(&files),
        Some(Command::Map { file, output }) => map::run(file.as_deref(), &output),
        Some(Command::Odds(Odds::Arena(args))) => odds::arena(&args),
        Some(Command::Odds(Odds::Dungeon(args))) => odds::dungeon(&args),
        Some(Command::Odds(Odds::Encounter(args))) => odds::encounter(&args),
        Some(Command::Tune(args)) => tune::run(&args),
        Some(Command::Simulate(what)) => simulate::run(what),
    }
}
