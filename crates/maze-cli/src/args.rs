//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use rpg_core::maze::{Algorithm, Move, Size, WallDigit};
use rpg_io::Output;

const EXAMPLES: &str = "\
Examples:
  maze-cli                                     play maze.txt, or the built-in maze
  maze-cli mine.txt                            play a maze
  maze-cli resume maze-save.json               go on from a saved game
  maze-cli edit mine.txt                       draw a maze
  maze-cli check mazes/                        can every maze in a folder be won?
  maze-cli solve mine.txt                      a route to every treasure
  maze-cli generate --size 30x20 -o big.txt
  maze-cli convert mine.txt --route -o mine.svg

A FILE is maze.txt, a drawing or blocks; - is standard input.";

/// A treasure maze, and a workshop for making your own. With no command, plays.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(override_usage = "maze-cli [OPTIONS] [FILE]\n       maze-cli <COMMAND>")]
#[command(color = rpg_io::usage_colours())]
pub struct Args {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Collect every treasure, or go on from a saved game
    #[command(
        visible_alias = "resume",
        after_help = "Examples:\n  maze-cli play mine.txt\n  maze-cli play mine.txt --moves RRDL --json"
    )]
    Play {
        /// The maze or the save [default: maze.txt in this folder, else the built-in maze]
        file: Option<PathBuf>,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Draw a maze with the mouse or the keyboard
    #[command(after_help = "Examples:\n  maze-cli edit mine.txt")]
    Edit {
        /// The maze, which need not exist yet [default: maze.txt]
        file: Option<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Check that mazes can be read and won
    #[command(after_help = "Examples:\n  maze-cli check mine.txt\n  maze-cli check mazes/ --json")]
    Check {
        /// Mazes, or folders of .txt, .maze, .ascii, .csv, .lay and .map files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print one JSON object for each file
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        reading: Reading,
    },
    /// Find a route that takes every treasure in reach: the shortest, where that can be proven
    #[command(
        after_help = "Examples:\n  maze-cli solve mine.txt\n  maze-cli generate --size 12x8 | maze-cli solve -"
    )]
    Solve {
        /// The maze
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        reading: Reading,
    },
    /// Make a maze whose every cell can be reached
    #[command(after_help = "Examples:\n  maze-cli generate --size 16x11 --seed 7 --loops 10 -o maze.txt\n  \
                            maze-cli generate --size 30x20 -o picture.svg")]
    Generate(GenerateArgs),
    /// Write a maze in another form
    #[command(after_help = "Examples:\n  maze-cli convert mine.txt --route -o mine.svg")]
    Convert(ConvertArgs),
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
    #[command(flatten)]
    pub reading: Reading,
}

/// How to read what a maze's file leaves open.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Reading {
    /// In a grid of 0 and 1, the digit that is a wall [default: 1]
    #[arg(long, value_name = "DIGIT", value_parser = wall_digit)]
    pub wall: Option<WallDigit>,
}

fn wall_digit(text: &str) -> Result<WallDigit, &'static str> {
    match text {
        "0" => Ok(WallDigit::Zero),
        "1" => Ok(WallDigit::One),
        _ => Err("it is 0 or 1"),
    }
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

#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// The board, in cells: up to 2048x2048
    #[arg(long, value_name = "COLUMNSxROWS")]
    pub size: Size,
    /// A seed always gives the same maze [default: drawn, and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many treasures [default: 8, or as many as fit]
    #[arg(long, value_name = "N")]
    pub treasures: Option<usize>,
    /// The share of the inner walls to take out; with 0 there is one path to each cell
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    pub loops: u32,
    /// How the passages are carved
    #[arg(long, default_value = "depth-first", ignore_case = true)]
    pub algorithm: Carving,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Carving {
    /// Long, winding corridors
    #[value(alias = "dfs")]
    DepthFirst,
    /// Unbiased: every maze is equally likely
    Wilson,
}

impl From<Carving> for Algorithm {
    fn from(carving: Carving) -> Self {
        match carving {
            Carving::DepthFirst => Self::DepthFirst,
            Carving::Wilson => Self::Wilson,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    /// The maze
    pub file: PathBuf,
    /// The form to write [default: svg or ascii if the -o file ends so, else txt]
    #[arg(long, ignore_case = true)]
    pub to: Option<Target>,
    /// Draw the solver's route too, in ascii or svg
    #[arg(long)]
    pub route: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// maze.txt
    Txt,
    /// A drawing made of +, - and |
    Ascii,
    /// A picture
    Svg,
}
