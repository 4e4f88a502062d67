//! Reading the command line, where a file may stand in place of a command.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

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
        Ok(args) if means_a_file(&args.file) => CommandLine::File(args),
        Err(error) if means_a_file(&first) => error.exit(),
        _ => error.exit(),
    }
}

/// Whether a word is no command, and either is a file or is written like one.
fn means_a_file(word: &Path) -> bool {
    let has_folder = word.parent().is_some_and(|folder| !folder.as_os_str().is_empty());
    Args::command().find_subcommand(word).is_none()
        && (word.is_file() || word.extension().is_some() || has_folder)
}
