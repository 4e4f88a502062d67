//! Reading the command line, where a file may stand in place of a command.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use rpg_io::names_a_file;

use crate::args::{Args, PlayArgs};

pub enum CommandLine {
    Command(Args),
    File(FileArgs),
}

/// Play a dungeon, or go on with a saved game
#[derive(Debug, Parser)]
#[command(color = rpg_io::usage_colours())]
pub struct FileArgs {
    /// A dungeon in TOML, or a file written by `save` in a game
    pub file: PathBuf,
    /// Have `hint` play for this ending of a story
    #[arg(long, value_name = "NAME")]
    pub ending: Option<String>,
    #[command(flatten)]
    pub play: PlayArgs,
}

/// Exits on bad usage. Commands are tried first, so that a misspelt one is still answered with the nearest.
pub fn parse() -> CommandLine {
    let error = match Args::try_parse() {
        Ok(args) => return CommandLine::Command(args),
        Err(error) => error,
    };
    if !matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument) {
        error.exit();
    }
    let first = std::env::args_os().nth(1).map(PathBuf::from).unwrap_or_default();
    match FileArgs::try_parse() {
        Ok(args) if names_a_file(&args.file, &Args::command()) => CommandLine::File(args),
        Err(error) if names_a_file(&first, &Args::command()) => error.exit(),
        _ => error.exit(),
    }
}
