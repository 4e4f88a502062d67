//! A maze in words, for those who do not see the board.

use rpg_core::Game;
use rpg_core::maze::{Cell, Event, MazeGame, Move, Treasure};

use crate::words::count;

pub fn surroundings(game: &MazeGame) -> String {
    let here = game.player();
    let open: Vec<_> = game.legal().iter().map(Move::to_string).collect();
    let open =
        if open.is_empty() { "You are walled in".into() } else { format!("You can go {}", open.join(", ")) };
    let (left, score) = (count(game.treasures_left(), "treasure"), game.score());
    let mut text = format!("{} {open}.\nScore {score}, {left} left", Event::Entered { cell: here });

    if let Some((cell, treasure)) = nearest(game) {
        let way = |from: u16, to: u16, [less, more]: [Move; 2]| {
            (from != to).then(|| format!("{} {}", from.abs_diff(to), if to < from { less } else { more }))
        };
        let ways = [
            way(here.column, cell.column, [Move::Left, Move::Right]),
            way(here.row, cell.row, [Move::Up, Move::Down]),
        ];
        let ways: Vec<_> = ways.into_iter().flatten().collect();
        text += &format!("; the nearest as the crow flies is {}, {}", treasure.colour(), ways.join(" and "));
    }
    text + "."
}

/// Looks round the player first, for as long as that is less work than going through every treasure.
fn nearest(game: &MazeGame) -> Option<(Cell, Treasure)> {
    let here = game.player();
    let ring = |apart: i16| {
        let offsets =
            (-apart..=apart).flat_map(|across| [-1, 1].map(|side| (across, side * (apart - across.abs()))));
        let cell = |(across, down)| {
            Some(Cell::new(here.column.checked_add_signed(across)?, here.row.checked_add_signed(down)?))
        };
        let first = |cell| Some((cell, game.treasures_in(cell).next()?));
        offsets.filter_map(cell).filter_map(first).min_by_key(|&(cell, _)| cell)
    };
    let apart = |cell: Cell| cell.column.abs_diff(here.column) + cell.row.abs_diff(here.row);
    let reach = (game.maze().treasures().len() / 16).isqrt() as i16;
    (1..=reach).find_map(ring).or_else(|| game.treasures().min_by_key(|&(cell, _)| (apart(cell), cell)))
}

#[cfg(test)]
mod tests {
    use rpg_core::dice::{SeededDice, pick};
    use rpg_core::maze::{Recipe, Size};

    use super::*;

    #[test]
    fn looking_round_finds_what_going_through_them_all_would() {
        let mut dice = SeededDice::new(1);
        let recipe = Recipe::new(Size::new(30, 30).unwrap()).with_loops(100).unwrap();
        let mut game = MazeGame::new(&recipe.with_treasures(300).unwrap().generate(&mut dice));
        for _ in 0..2000 {
            let _ = game.step(*pick(&mut dice, &Move::ALL).unwrap());
            let here = game.player();
            let apart = |cell: Cell| cell.column.abs_diff(here.column) + cell.row.abs_diff(here.row);
            assert_eq!(nearest(&game), game.treasures().min_by_key(|&(cell, _)| apart(cell)));
        }
    }
}
