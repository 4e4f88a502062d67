//! The treasure maze in a terminal: keys in, commands to `rpg-core`, the board out.

mod args;
mod check;
mod edit;
mod key;
mod load;
mod make;
mod play;
mod screen;
mod shorthand;
mod solve;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use rpg_io::Failure;

use crate::args::{Args, Command};

fn main() -> ExitCode {
    rpg_io::exit(run(Args::parse_from(shorthand::expand(std::env::args_os().collect()))))
}

fn run(args: Args) -> Result<(), Failure> {
    match args.command.unwrap_or(Command::Play { file: None, options: args.play }) {
        Command::Play { file, options } => play::run(file.as_deref(), options),
        Command::Edit { file, reading } => edit::run(file.as_deref(), reading),
        Command::Check { files, json, reading } => check::run(&files, json, reading),
        Command::Solve { file, json, reading } => solve::run(&file, json, reading),
        Command::Generate(args) => make::generate(&args),
        Command::Convert(args) => make::convert(&args),
    }
}
