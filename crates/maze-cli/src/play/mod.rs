//! Playing a maze: on a full screen, line by line, or from a list of moves.

mod full;
mod plain;

use std::io::{IsTerminal, Write};
use std::path::Path;

use rpg_core::maze::MazeGame;
use rpg_core::{Game, Status};
use rpg_io::{Failure, count, keyboard_after, print_json};
use rpg_play::maze::Standing;

use crate::args::{Moves, PlayOptions};
use crate::load;
use crate::terminal::{self, Screen};
pub use full::play_on;

pub fn run(file: Option<&Path>, options: PlayOptions) -> Result<(), Failure> {
    let maze = load::maze_to_play(file)?;
    if options.json {
        load::warn_if_empty(&maze);
    }
    if let Some(Moves(moves)) = options.moves {
        let mut game = MazeGame::new(&maze);
        for step in moves {
            // A blocked move does nothing, as an arrow key would.
            let _ = game.step(step);
        }
        return Ok(if options.json { print_json(&Standing::of(&game)) } else { summarise(&game) }?);
    }
    let keyboard = keyboard_after(file).filter(|_| std::io::stdout().is_terminal());
    if options.plain || options.json || !terminal::is_available(keyboard.as_ref()) {
        return plain::play(&maze, options.json, keyboard);
    }
    play_on(&mut Screen::open(keyboard, || None)?, &maze, "quit")?;
    Ok(())
}

fn summarise(game: &MazeGame) -> std::io::Result<()> {
    let ending = if game.maze().treasures().is_empty() {
        "This maze has nothing to collect.".into()
    } else if game.status() == Status::Won {
        "You win!".into()
    } else {
        format!("{} left.", count(game.treasures_left(), "treasure"))
    };
    let (at, moves) = (game.player().centre(), count(game.move_count(), "move"));
    writeln!(rpg_io::stdout(), "At {at} after {moves}, with {} points. {ending}", game.score())
}
