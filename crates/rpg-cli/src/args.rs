//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  rpg-cli                                  choose a game
  rpg-cli arena --seed 7                   the same game every time
  rpg-cli dungeon crypt.toml               play a dungeon of your own
  rpg-cli check crypt.toml                 list its faults
  rpg-cli odds arena --hp 30 --monster dragon
  rpg-cli simulate dungeon crypt.toml --games 10000
  rpg-cli resume game.json                 go on from `save game.json`";

/// An arena of random encounters, and a dungeon of rooms. With no command, asks which to play.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    /// The seed for the game chosen from the menu
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Fight monsters until you or the Dragon falls
    #[command(
        after_help = "Examples:\n  rpg-cli arena\n  printf 'b\\nb\\nm\\n' | rpg-cli arena --seed 7 --json"
    )]
    Arena {
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Explore the built-in dungeon, or one of your own
    #[command(after_help = "Examples:\n  rpg-cli dungeon\n  rpg-cli dungeon crypt.toml --seed 7")]
    Dungeon {
        /// A dungeon in TOML [default: the built-in one]
        file: Option<PathBuf>,
        #[command(flatten)]
        play: PlayArgs,
    },
}

#[derive(Debug, clap::Args)]
pub struct PlayArgs {
    /// A seed and the same commands always give the same game [default: drawn, and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print one JSON object at the start and one for each line of input
    #[arg(long)]
    pub json: bool,
}
