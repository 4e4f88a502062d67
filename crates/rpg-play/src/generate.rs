//! A new dungeon, and its file.

use rpg_core::Fault;
use rpg_core::dice::SeededDice;
use rpg_core::generate::{DungeonRecipe, GenerateError, GeneratedDungeon};
use rpg_core::solve::Budget;

use crate::chart::percent;
use crate::watch::Watch;

pub const DEFAULT_ROOMS: usize = 12;

pub fn generate(
    recipe: DungeonRecipe,
    seed: u64,
    watch: &dyn Watch,
) -> Result<GeneratedDungeon, GenerateError> {
    recipe.with_budget(watch.watching("", Budget::default())).generate(&mut SeededDice::new(seed))
}

/// Its TOML, under a header that says how to make it again. `win` is the chance that was asked for.
pub fn file_text(made: &GeneratedDungeon, win: f64, seed: u64) -> Result<String, Fault> {
    Ok(format!(
        "# Made by: rpg-cli generate --rooms {} --win {win} --seed {seed}\n\
         # Best play wins {}. After an edit, `rpg-cli odds dungeon` gives the new chance.\n\n{}",
        made.dungeon.rooms().len(),
        percent(made.win),
        made.dungeon.to_toml()?
    ))
}
