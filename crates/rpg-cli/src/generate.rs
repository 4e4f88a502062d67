//! `rpg-cli generate`, and the menu's new dungeon.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rpg_core::dice::SeededDice;
use rpg_core::dungeon::Dungeon;
use rpg_core::generate::{DungeonRecipe, GeneratedDungeon};
use rpg_core::solve::Budget;
use rpg_io::{Failure, Kind, note, printable, seed_or_random, write_whole};

use crate::chart::percent;
use crate::console::Console;
use crate::progress::Spinner;

const DEFAULT_ROOMS: usize = 12;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  rpg-cli generate -o new.toml\n  \
                        rpg-cli generate --rooms 20 --win 0.6 --seed 7 -o hard.toml")]
pub struct GenerateArgs {
    /// How many rooms, from 4 to 30
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROOMS)]
    rooms: usize,
    /// The chance of winning with best play, from 0.01 to 1; it is met to within 0.02
    #[arg(long, value_name = "P", default_value_t = DungeonRecipe::DEFAULT_WIN, allow_negative_numbers = true)]
    win: f64,
    /// A seed always gives the same dungeon [default: drawn, and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file, whatever it holds
    #[arg(long)]
    force: bool,
}

pub fn run(args: &GenerateArgs) -> Result<(), Failure> {
    let GenerateArgs { rooms, win, .. } = *args;
    let recipe = DungeonRecipe::new(rooms).and_then(|recipe| recipe.with_win(win)).map_err(Failure::usage)?;
    let output = args.output.as_deref().filter(|&path| path != "-");
    output.filter(|_| !args.force).map_or(Ok(()), check_replaceable)?;

    let seed = seed_or_random(args.seed)?;
    let made = generate(recipe, seed)?;
    let chance = percent(made.win);
    let text = format!(
        "# Made by: rpg-cli generate --rooms {rooms} --win {win} --seed {seed}\n\
         # Best play wins {chance}. After an edit, `rpg-cli odds dungeon` gives the new chance.\n\n{}",
        made.dungeon.to_toml().map_err(Failure::new)?
    );
    let Some(path) = output else { return Ok(rpg_io::stdout().write_all(text.as_bytes())?) };
    write_whole(path, |file| file.write_all(text.as_bytes())).map_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { error.into() } else { Failure::new(error) }
    })?;
    let title = made.dungeon.title();
    note(format_args!("Wrote {}: {title}, {rooms} rooms. Best play wins {chance}.", shown(path)));
    Ok(())
}

/// A dungeon that has never been played, and the seed to play it with.
pub fn fresh() -> Result<(Dungeon, u64), Failure> {
    let seed = seed_or_random(None)?;
    let made = generate(DungeonRecipe::new(DEFAULT_ROOMS).map_err(Failure::new)?, seed)?;
    note(format_args!("To keep this dungeon: rpg-cli generate --seed {seed} -o new.toml"));
    Ok((made.dungeon, seed))
}

fn generate(recipe: DungeonRecipe, seed: u64) -> Result<GeneratedDungeon, Failure> {
    let spinner = Spinner::new();
    let recipe = recipe.with_budget(spinner.watching(Budget::default()));
    recipe.generate(&mut SeededDice::new(seed)).map_err(Failure::new)
}

fn check_replaceable(path: &Path) -> Result<(), Failure> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    Kind::Dungeon.may_replace(path)?;
    let mut console = Console::open()?;
    if !console.is_terminal() {
        return Ok(());
    }
    let answer = console.ask(&format!("Replace {}? [y/N] ", shown(path)), Vec::new)?.unwrap_or_default();
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Failure::new(format_args!("{} was left as it is", path.display()))),
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
