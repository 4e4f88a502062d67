//! Carving by Wilson's algorithm: random walks with their loops erased, which give a uniform spanning tree.

use alloc::vec;

use super::draw::{any_of, below};
use crate::dice::Dice;
use crate::maze::Move;
use crate::maze::grid::Grid;

pub(super) fn carve(unwalled: &Grid, dice: &mut (impl Dice + ?Sized)) -> Grid {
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
