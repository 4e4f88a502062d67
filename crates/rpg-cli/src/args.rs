//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use rpg_core::solve::Budget;

use crate::policies::{ArenaPolicy, CrawlPolicy, PartyPolicy};

const EXAMPLES: &str = "\
Examples:
  rpg-cli                                  choose a game
  rpg-cli arena --seed 7                   the same game every time
  rpg-cli crypt.toml                       play a dungeon, an encounter or a save
  rpg-cli check crypt.toml                 list its faults
  rpg-cli odds arena --hp 30 --monster dragon
  rpg-cli odds dungeon crypt.toml          its exact chance with best play
  rpg-cli odds encounter wolves.toml       a party's chances in one battle
  rpg-cli resume game.json                 go on from `save game.json`";

/// An arena of monsters, a dungeon of rooms, and a party's battle. With no command, asks which to play.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, override_usage = "rpg-cli [COMMAND]\n       rpg-cli <FILE>")]
#[command(color = rpg_io::usage_colours())]
pub struct Args {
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
        /// Have `hint` play for this ending of a story
        #[arg(long, value_name = "NAME")]
        ending: Option<String>,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Lead a party through one battle: the built-in one, or your own
    #[command(after_help = "Examples:\n  rpg-cli encounter\n  rpg-cli encounter wolves.toml --seed 7")]
    Encounter {
        /// An encounter in TOML [default: the built-in one]
        file: Option<PathBuf>,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Go on with a saved game
    #[command(after_help = "Examples:\n  rpg-cli resume game.json")]
    Resume {
        /// A file written by `save` in a game
        save: PathBuf,
        /// Have `hint` play for this ending of a story
        #[arg(long, value_name = "NAME")]
        ending: Option<String>,
        /// Print one JSON object at the start and one for each line of input
        #[arg(long)]
        json: bool,
    },
    /// Show a saved game again from its seed, and check that it arrives at the saved state
    #[command(after_help = "Examples:\n  rpg-cli replay game.json")]
    Replay {
        /// A file written by `save` in a game
        save: PathBuf,
    },
    /// Make a new dungeon, as hard as you ask
    Generate(crate::generate::GenerateArgs),
    /// Turn printed stat blocks into monsters for an encounter or a dungeon
    Import(crate::import::ImportArgs),
    /// List every fault in dungeon and encounter files
    #[command(after_help = "Examples:\n  rpg-cli check crypt.toml tower.toml")]
    Check {
        /// Dungeons or encounters in TOML
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Draw a whole dungeon, secrets and all, as text; with -o FILE.svg, as a picture that also shows best play
    #[command(after_help = "Examples:\n  rpg-cli map crypt.toml\n  rpg-cli map crypt.toml -o crypt.svg")]
    Map {
        /// A dungeon in TOML [default: the built-in one]
        file: Option<PathBuf>,
        #[command(flatten)]
        output: rpg_io::Output,
    },
    /// Exact chances, from the real combat code
    #[command(subcommand)]
    Odds(Odds),
    /// Find the most health that a monster can have, or how many there can be, for a wanted chance with best play
    #[command(after_help = "Examples:\n  rpg-cli tune crypt.toml --monster \"bridge troll\" --win 0.8\n  \
                            rpg-cli tune ghouls.toml --monster ghoul --win 90% --vary count")]
    Tune(TuneArgs),
    /// Play many games by a policy, on every core
    #[command(subcommand)]
    Simulate(Simulate),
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

#[derive(Debug, Subcommand)]
pub enum Odds {
    /// The chance of winning the whole arena, from its start or from any state
    #[command(after_help = "Examples:\n  rpg-cli odds arena --policy berserk\n  \
                            rpg-cli odds arena --hp 30 --mp 1 --monster dragon --monster-hp 55")]
    Arena(ArenaOddsArgs),
    /// The chance of winning a whole dungeon with best play, its route, and where games are lost
    #[command(
        after_help = "Examples:\n  rpg-cli odds dungeon crypt.toml\n  rpg-cli odds dungeon crypt.toml --avoid armoury"
    )]
    Dungeon(DungeonOddsArgs),
    /// A party's chances in one battle: of a wipe, a death and a drop, with what the fight costs
    #[command(
        after_help = "Examples:\n  rpg-cli odds encounter wolves.toml\n  rpg-cli odds encounter wolves.toml --mistakes 0.1"
    )]
    Encounter(EncounterOddsArgs),
}

/// How a dungeon or an encounter is solved.
#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    /// The chance, from 0 to 1, that a choice in a battle is any legal one
    #[arg(long, value_name = "M", default_value_t = 0.0, value_parser = chance)]
    pub mistakes: f64,
    /// Allow this many times the default work
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = effort)]
    pub effort: f64,
    /// Allow this many MiB for the solver's tables
    #[arg(long, value_name = "MIB", default_value_t = 768, value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: u32,
}

impl SolveArgs {
    pub fn budget(&self) -> Budget {
        let work = (Budget::default().work() as f64 * self.effort) as u64;
        Budget::default().with_work(work).with_memory((self.memory as usize).saturating_mul(1 << 20))
    }
}

fn chance(text: &str) -> Result<f64, &'static str> {
    // As an exponent, so that `93.6%` is the very number that `0.936` is.
    let decimal = text.strip_suffix('%').map_or(text.into(), |percent| format!("{}e-2", percent.trim()));
    let chance = decimal.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or("give a chance from 0 to 1, such as 0.2 or 20%")
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&effort| effort > 0.0 && effort <= 1e6)
        .ok_or("give a number above 0 and up to a million, such as 4")
}

#[derive(Debug, clap::Args)]
pub struct DungeonOddsArgs {
    /// A dungeon in TOML [default: the built-in one]
    pub file: Option<PathBuf>,
    /// Play as if no exit led to the room with this id; may be repeated
    #[arg(long, value_name = "ROOM")]
    pub avoid: Vec<String>,
    /// Count only this ending of a story as a win
    #[arg(long, value_name = "NAME")]
    pub ending: Option<String>,
    /// Skip the exact solve, and answer as past the budget
    #[arg(long, conflicts_with = "avoid")]
    pub estimate: bool,
    /// Give the chance without each skill and item, however long that takes
    #[arg(long)]
    pub each_move: bool,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct EncounterOddsArgs {
    /// An encounter in TOML [default: the built-in one]
    pub file: Option<PathBuf>,
    /// Skip the exact solve, and answer as past the budget
    #[arg(long)]
    pub estimate: bool,
    /// Give the chance without each of the party's moves, however long that takes
    #[arg(long)]
    pub each_move: bool,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct TuneArgs {
    /// A dungeon or an encounter in TOML
    pub file: PathBuf,
    /// The name of the monsters to tune, in any letter case
    #[arg(long, value_name = "NAME")]
    pub monster: String,
    /// The least chance that best play should have, as 0.8 or 80%
    #[arg(long, value_name = "P", value_parser = chance)]
    pub win: f64,
    /// What to change about those monsters
    #[arg(long, default_value = "health", ignore_case = true)]
    pub vary: Varied,
    /// Count only this ending of a story as a win
    #[arg(long, value_name = "NAME")]
    pub ending: Option<String>,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Varied {
    /// The health of each
    Health,
    /// How many there are
    Count,
}

#[derive(Debug, clap::Args)]
pub struct ArenaOddsArgs {
    /// How the hero plays
    #[arg(long, default_value = "best", ignore_case = true)]
    pub policy: ArenaPolicy,
    /// The hero's health [default: 100]
    #[arg(long, value_name = "N")]
    pub hp: Option<u32>,
    /// The hero's MP [default: 3]
    #[arg(long, value_name = "N")]
    pub mp: Option<u32>,
    /// The monster being fought: goblin, troll or dragon [default: the next one rolled]
    #[arg(long, value_name = "KIND")]
    pub monster: Option<String>,
    /// Its health [default: full]
    #[arg(long, value_name = "N", requires = "monster")]
    pub monster_hp: Option<u32>,
    /// Give best play's chance without each action in the JSON too
    #[arg(long)]
    pub each_move: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Simulate {
    /// Play the arena many times
    #[command(after_help = "Examples:\n  rpg-cli simulate arena --games 1000000 --policy random")]
    Arena {
        /// How the hero plays
        #[arg(long, default_value = "best", ignore_case = true)]
        policy: ArenaPolicy,
        #[command(flatten)]
        args: SimulateArgs,
    },
    /// Play a dungeon many times, and show where heroes die and how a story ends
    #[command(after_help = "Examples:\n  rpg-cli simulate dungeon crypt.toml --games 10000 --policy rush")]
    Dungeon {
        /// A dungeon in TOML [default: the built-in one]
        file: Option<PathBuf>,
        /// How the hero plays
        #[arg(long, default_value = "careful", ignore_case = true)]
        policy: CrawlPolicy,
        /// Count only this ending of a story as a win
        #[arg(long, value_name = "NAME")]
        ending: Option<String>,
        #[command(flatten)]
        solve: SolveArgs,
        #[command(flatten)]
        args: SimulateArgs,
    },
    /// Play an encounter many times, and show who falls
    #[command(after_help = "Examples:\n  rpg-cli simulate encounter wolves.toml --policy random")]
    Encounter {
        /// An encounter in TOML [default: the built-in one]
        file: Option<PathBuf>,
        /// How the party plays
        #[arg(long, default_value = "careful", ignore_case = true)]
        policy: PartyPolicy,
        #[command(flatten)]
        solve: SolveArgs,
        #[command(flatten)]
        args: SimulateArgs,
    },
}

#[derive(Debug, clap::Args)]
pub struct SimulateArgs {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,
    /// A seed gives the same result, within one release [default: drawn, and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}
