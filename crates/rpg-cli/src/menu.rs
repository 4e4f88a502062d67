//! Asking which game to play.

use std::io::Write;

use rpg_core::Playthrough;
use rpg_core::arena::Arena;
use rpg_core::dungeon::Dungeon;
use rpg_io::{Failure, seed_or_random};

use crate::console::Console;
use crate::look::{KEY, STRONG, paint};
use crate::{generate, play};

pub fn run() -> Result<(), Failure> {
    let mut console = Console::open()?;
    let mut out = rpg_io::stdout();
    writeln!(out, "{}", paint(STRONG, "Which game?"))?;
    writeln!(out, "  {} Arena    fight whatever comes, until you or the Dragon falls", paint(KEY, "[1]"))?;
    writeln!(out, "  {} Dungeon  six rooms lie between you and the Sword of Light", paint(KEY, "[2]"))?;
    writeln!(out, "  {} New      a dungeon made for you now, different each time", paint(KEY, "[3]"))?;
    writeln!(
        out,
        "  {} Hotel    Late Checkout: it is July, and Winter has not paid his bill",
        paint(KEY, "[4]")
    )?;
    while let Some(line) = console.ask("> ", &["arena", "dungeon", "new", "hotel", "quit"])? {
        match line.trim().to_lowercase().as_str() {
            "1" | "a" | "arena" => {
                return play::converse(Playthrough::new(&Arena::classic(), seed_or_random(None)?), console);
            }
            "2" | "d" | "dungeon" => {
                return play::converse(Playthrough::new(&Dungeon::classic(), seed_or_random(None)?), console);
            }
            "3" | "n" | "new" => {
                let (dungeon, seed) = generate::fresh()?;
                return play::converse(Playthrough::new(&dungeon, seed), console);
            }
            "4" | "h" | "hotel" | "late checkout" => {
                return play::converse(
                    Playthrough::new(&Dungeon::late_checkout(), seed_or_random(None)?),
                    console,
                );
            }
            "q" | "quit" | "exit" => break,
            _ => writeln!(
                out,
                "No game yet. Type 1 for the arena, 2 for the dungeon, 3 for a new one, 4 for the hotel, or quit."
            )?,
        }
    }
    Ok(())
}
