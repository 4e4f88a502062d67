//! Carving by depth-first search, with a stack of its own.

use alloc::vec;
use alloc::vec::Vec;

use super::draw::{any_of, below};
use crate::dice::Dice;
use crate::maze::Move;
use crate::maze::grid::Grid;

pub(super) fn carve(unwalled: &Grid, dice: &mut (impl Dice + ?Sized)) -> Grid {
    let size = unwalled.size;
    let (strides, margin) = (size.strides(), usize::from(size.columns()));
    // For each cell, the moves to cells not yet visited. A margin at both ends saves asking what is on the board.
    let mut fresh = vec![0; size.area() + 2 * margin];
    fresh[margin..margin + size.area()].copy_from_slice(&unwalled.open);
    let mut grid = Grid { size, open: vec![0; size.area()] };
    // Only cells that still had a way on, so that backing out of a corridor is one step.
    let mut forks: Vec<u32> = Vec::new();

    let mut cell = below(size.area(), dice);
    loop {
        for step in Move::ALL {
            fresh[(margin + cell).wrapping_add(strides[step as usize])] &= !step.opposite().bit();
        }
        while fresh[margin + cell] == 0 {
            let Some(fork) = forks.pop() else { return grid };
            cell = fork as usize;
        }
        let ways = fresh[margin + cell];
        if !ways.is_power_of_two() {
            forks.push(cell as u32);
        }
        cell = grid.carve(cell, any_of(ways, dice));
    }
}
