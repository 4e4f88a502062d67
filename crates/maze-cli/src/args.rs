//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use rpg_core::maze::Move;

const EXAMPLES: &str = "\
Examples:
  maze-cli                                     play maze.txt, or the built-in maze
  maze-cli edit mine.txt                       draw a maze
  maze-cli check mazes/                        can every maze in a folder be won?
  maze-cli solve mine.txt                      the shortest route
  maze-cli generate --size 30x20 -o big.txt
  maze-cli convert mine.txt --to svg --route -o mine.svg

A FILE is maze.txt or an ASCII drawing; - is standard input.";

/// A treasure maze, and a workshop for making your own. With no command, plays.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Collect every treasure
    #[command(
        after_help = "Examples:\n  maze-cli play mine.txt\n  maze-cli play mine.txt --moves RRDL --json"
    )]
    Play {
        /// The maze [default: maze.txt in this folder, else the built-in maze]
        file: Option<PathBuf>,
        #[command(flatten)]
        options: PlayOptions,
    },
}

#[derive(Debug, clap::Args)]
pub struct PlayOptions {
    /// Play line by line, with the surroundings in words
    #[arg(long)]
    pub plain: bool,
    /// Apply these moves (U, D, L, R) and print where they end
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<Moves>,
    /// Print JSON: once with --moves, else at the start and for each line of input
    #[arg(long)]
    pub json: bool,
}

/// Moves as letters, with any spaces or commas between them.
#[derive(Clone, Debug)]
pub struct Moves(pub Vec<Move>);

impl std::str::FromStr for Moves {
    type Err = String;

    fn from_str(letters: &str) -> Result<Self, String> {
        let step = |letter| {
            Move::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a move; use U, D, L and R"))
        };
        letters
            .chars()
            .filter(|&c| !c.is_whitespace() && c != ',')
            .map(step)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
