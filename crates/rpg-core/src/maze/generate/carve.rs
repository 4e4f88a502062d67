//! Carving passages, so that there is one path to each cell. Each way is given the board with no walls.

use alloc::vec;
use alloc::vec::Vec;

use crate::dice::{Dice, Roll};
use crate::maze::Move;
use crate::maze::grid::Grid;

/// Depth-first search, with a stack of its own.
pub(super) fn depth_first(unwalled: &Grid, dice: &mut (impl Dice + ?Sized)) -> Grid {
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

/// Wilson's algorithm: random walks with their loops erased, which give a uniform spanning tree.
pub(super) fn wilson(unwalled: &Grid, dice: &mut (impl Dice + ?Sized)) -> Grid {
    let size = unwalled.size;
    let strides = size.strides();
    let mut grid = Grid { size, open: vec![0; size.area()] };
    let mut joined = vec![false; size.area()];
    joined[below(size.area(), dice)] = true;
    // Keeping only the last way out of each cell is what erases a walk's loops.
    let mut left_by = vec![Move::Up; size.area()];

    for first in 0..size.area() {
        let mut cell = first;
        while !joined[cell] {
            left_by[cell] = any_of(unwalled.open[cell], dice);
            cell = cell.wrapping_add(strides[left_by[cell] as usize]);
        }
        cell = first;
        while !joined[cell] {
            joined[cell] = true;
            cell = grid.carve(cell, left_by[cell]);
        }
    }
    grid
}

/// Through `dyn Dice` the whole of a roll would be built and read for each cell, which is much of a maze's time.
#[inline]
pub(super) fn below(count: usize, dice: &mut (impl Dice + ?Sized)) -> usize {
    dice.roll(Roll::below(count as u32)) as usize
}

/// One of a set of moves that is not empty.
#[inline]
fn any_of(set: u8, dice: &mut (impl Dice + ?Sized)) -> Move {
    /// For each set, its moves in order.
    const MEMBERS: [[Move; 4]; 16] = {
        let mut members = [Move::ALL; 16];
        let mut at = 0;
        while at < 64 {
            let (mut rest, mut skip) = ((at / 4) as u8, at % 4);
            while skip > 0 {
                (rest, skip) = (rest & rest.wrapping_sub(1), skip - 1);
            }
            members[at / 4][at % 4] = Move::first_of(rest);
            at += 1;
        }
        members
    };
    let nth = if set.is_power_of_two() { 0 } else { below(set.count_ones() as usize, dice) };
    MEMBERS[usize::from(set & 0b1111)][nth & 3]
}
