//! What the fuzz targets assert, beyond there being no panic.

use std::fmt::{Debug, Display};

use rpg_core::dungeon::Dungeon;
use rpg_core::maze::{Cell, Format, Maze, MazeFile, Move};
use rpg_core::monster::Bestiary;
use rpg_core::save::SavedGame;
use rpg_core::{Fault, Game, Playthrough};

pub fn assert_printable(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{text:?}");
}

/// A fault is safe to print, and points at real text.
pub fn assert_sound(fault: &Fault, text: &str) {
    assert_printable(fault);
    assert!(fault.span().is_none_or(|span| text.get(span).is_some()), "{fault:?}");
}

/// A dungeon from a file comes back equal from a builder and from its own TOML.
pub fn assert_rewrites(dungeon: &Dungeon) {
    assert_eq!(dungeon.to_builder().build().as_ref(), Ok(dungeon));
    let text = dungeon.to_toml().unwrap();
    assert_eq!(Dungeon::from_toml(&text, &Bestiary::standard()).as_ref(), Ok(dungeon), "{text}");
}

/// A maze that is small enough to go over cell by cell, many times a second.
pub fn small_maze(text: &str) -> Option<Maze> {
    let maze: Maze = text.parse().inspect_err(|fault| assert_sound(fault, text)).ok()?;
    assert_eq!(maze.to_string().parse().as_ref(), Ok(&maze));
    (u32::from(maze.size().columns()) * u32::from(maze.size().rows()) <= 2000).then_some(maze)
}

/// A small maze in one of some forms, whose warnings are sound and whose walls are level or upright.
pub fn picture(text: &str, formats: &[Format]) -> Option<MazeFile> {
    small_maze(text)?;
    let file = text.parse().ok().filter(|file: &MazeFile| formats.contains(&file.format))?;
    file.warnings().iter().for_each(|warning| assert_sound(warning, text));
    assert!(file.maze.walls().iter().all(|wall| (wall.from.x == wall.to.x) != (wall.from.y == wall.to.y)));
    Some(file)
}

pub fn assert_reads_alike(file: &MazeFile, text: &str) {
    assert_eq!(text.parse().as_ref(), Ok(&file.maze), "{text:?}");
}

pub fn every_move(maze: &Maze) -> impl Iterator<Item = (Cell, Move)> + use<> {
    let size = maze.size();
    let cells =
        (0..size.rows()).flat_map(move |row| (0..size.columns()).map(move |column| Cell::new(column, row)));
    cells.flat_map(|cell| Move::ALL.map(|step| (cell, step)))
}

/// Each byte undoes, or picks a legal command; each line is then tried as it stands.
pub fn play<G: Game + PartialEq + Debug>(play: &mut Playthrough<G>, choices: &[u8]) {
    for &choice in choices.iter().take(200) {
        let legal = play.game().legal();
        match legal.get(usize::from(choice) % legal.len().max(1)) {
            Some(command) if choice < 240 => {
                assert_eq!(command.to_string().parse().as_ref(), Ok(command));
                for event in play.apply(command.clone()).expect("a legal command") {
                    assert_printable(event.to_string());
                }
            }
            _ => drop(play.undo()),
        }
    }
    for command in String::from_utf8_lossy(choices).lines().filter_map(|line| line.parse().ok()) {
        let before = play.clone();
        if let Err(refusal) = play.apply(command) {
            assert_printable(refusal);
            assert_eq!(*play, before);
        }
    }
}

/// Plays on, and checks that the state reached is one that a save accepts and gives back.
pub fn play_and_save(mut game: SavedGame, choices: &[u8]) {
    let json = match &mut game {
        SavedGame::Arena(arena) => {
            play(arena, choices);
            arena.to_json()
        }
        SavedGame::Dungeon(dungeon) => {
            play(dungeon, choices);
            dungeon.to_json()
        }
        SavedGame::Encounter(encounter) => {
            play(encounter, choices);
            encounter.to_json()
        }
        SavedGame::Fight(fight) => {
            play(fight, choices);
            fight.to_json()
        }
        SavedGame::Maze(maze) => {
            play(maze, choices);
            maze.to_json()
        }
        _ => unreachable!(),
    };
    assert_eq!(SavedGame::from_json(&json.unwrap(), &Bestiary::standard()), Ok(game));
}
