//! Asking which game to play.

use std::io::Write;

use rpg_core::Playthrough;
use rpg_core::arena::Arena;
use rpg_core::encounter::Encounter;
use rpg_io::{Failure, seed_or_random};
use rpg_play::menu::{self, ENTRIES, Entry, Start};
use rpg_play::text::{KEY, STRONG};

use crate::console::Console;
use crate::look::styled;
use crate::{generate, play};

pub fn run() -> Result<(), Failure> {
    let mut console = Console::open()?;
    let mut out = rpg_io::stdout();
    writeln!(out, "{}", styled(STRONG, "Which game?"))?;
    for (number, Entry { name, blurb, .. }) in (1..).zip(&ENTRIES) {
        writeln!(out, "  {} {name:<11}{blurb}", styled(KEY, format_args!("[{number}]")))?;
    }
    while let Some(line) =
        console.ask("> ", &["arena", "dungeon", "new", "hotel", "encounter", "story", "quit"])?
    {
        match menu::chosen(&line).map(|entry| entry.start) {
            Some(Start::Arena) => {
                return play::converse(Playthrough::new(&Arena::classic(), seed_or_random(None)?), console);
            }
            Some(Start::Dungeon(built_in)) => {
                return play::converse(Playthrough::new(&built_in(), seed_or_random(None)?), console);
            }
            Some(Start::Encounter) => {
                return play::converse(
                    Playthrough::new(&Encounter::toll_bridge(), seed_or_random(None)?),
                    console,
                );
            }
            Some(Start::Generated) => {
                let (dungeon, seed) = generate::fresh()?;
                return play::converse(Playthrough::new(&dungeon, seed), console);
            }
            None if matches!(line.trim().to_lowercase().as_str(), "q" | "quit" | "exit") => break,
            None => writeln!(
                out,
                "No game yet. Type 1 for the arena, 2 for the dungeon, 3 for a new one, 4 for the hotel, 5 for an encounter, 6 for the story, or quit."
            )?,
        }
    }
    Ok(())
}
