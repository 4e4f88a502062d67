//! `rpg-cli generate`, and the menu's new dungeon.

use rpg_core::dungeon::Dungeon;
use rpg_core::generate::{DungeonRecipe, GeneratedDungeon};
use rpg_io::{Content, Failure, Kind, Output, note, printable, seed_or_random};
use rpg_play::chart::percent;
use rpg_play::generate::{DEFAULT_ROOMS, file_text};

use crate::progress::Spinner;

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
    /// A seed gives the same dungeon, within one release [default: drawn, and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &GenerateArgs) -> Result<(), Failure> {
    let GenerateArgs { rooms, win, .. } = *args;
    let recipe = DungeonRecipe::new(rooms).and_then(|recipe| recipe.with_win(win)).map_err(Failure::usage)?;
    let output = args.output.check(Content::Readable(Kind::Dungeon), None)?;

    let seed = seed_or_random(args.seed)?;
    let made = generate(recipe, seed)?;
    let chance = percent(made.win);
    output.write(&file_text(&made, win, seed).map_err(Failure::new)?)?;
    let Some(name) = args.output.path().map(|path| path.to_string_lossy()) else { return Ok(()) };
    let title = made.dungeon.title();
    note(format_args!("Wrote {}: {title}, {rooms} rooms. Best play wins {chance}.", printable(&name)));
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
    rpg_play::generate::generate(recipe, seed, &Spinner::new()).map_err(Failure::new)
}
