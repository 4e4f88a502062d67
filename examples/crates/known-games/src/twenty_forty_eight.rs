//! 2048: slide the tiles of a 4 × 4 board, so that like ones merge. A new tile appears after each slide.

use rpg_core::chance;
use rpg_core::dice::{Dice, pick};
use rpg_core::solve::{Ending, Rules};

const CELLS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Four bits for each cell, row by row: 0 if it is empty, and otherwise the tile's power of 2.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slide {
    Left,
    Right,
    Up,
    Down,
}

/// What becomes of one row, when it is slid to its start and to its end.
#[derive(Clone, Copy)]
struct Row {
    slid: [u16; 2],
    /// In fours, and the same either way.
    points: u16,
    /// A bit for each way that changes it.
    changes: u8,
}

pub struct TwentyFortyEight {
    rows: Vec<Row>,
}

impl Grid {
    pub fn start(dice: &mut impl Dice) -> Self {
        Self(0).with_new_tile(dice).with_new_tile(dice)
    }

    pub fn highest_tile(self) -> u32 {
        CELLS.into_iter().map(|cell| 1 << self.power(cell)).max().unwrap_or(0)
    }

    fn power(self, cell: u8) -> u64 {
        self.0 >> (4 * cell) & 15
    }

    fn with_new_tile(self, dice: &mut impl Dice) -> Self {
        let filled = self.0 | self.0 >> 1;
        let empty = !(filled | filled >> 2) & 0x1111_1111_1111_1111;
        let Some(&skipped) = pick(dice, &CELLS[..empty.count_ones() as usize]) else { return self };
        let cell = (0..skipped).fold(empty, |empty, _| empty & (empty - 1)).trailing_zeros();
        Self(self.0 | if dice.chance(chance!(1 in 10)) { 2 } else { 1 } << cell)
    }

    fn rows(self) -> [usize; 4] {
        [0, 16, 32, 48].map(|shift| usize::from((self.0 >> shift) as u16))
    }

    /// Swaps the cells across the diagonal of each 2 × 2 block, and then the blocks.
    fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, shift: u32| {
            let differ = (bits ^ bits >> shift) & mask;
            bits ^ differ ^ differ << shift
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }
}

/// A row's powers after a slide to its start, and the points for its merges.
fn slide(powers: [u16; 4]) -> ([u16; 4], u32) {
    let (mut slid, mut points) = ([0; 4], 0);
    let mut tiles = powers.into_iter().filter(|&power| power > 0).peekable();
    for cell in &mut slid {
        *cell = tiles.next().unwrap_or(0);
        if *cell < 15 && tiles.next_if_eq(cell).is_some() {
            *cell += 1;
            points += 1 << *cell;
        }
    }
    (slid, points)
}

impl TwentyFortyEight {
    pub fn new() -> Self {
        let row = |bits: u16| {
            let [to_start, to_end] = [[0, 4, 8, 12], [12, 8, 4, 0]].map(|shifts| {
                let (slid, points) = slide(shifts.map(|shift| bits >> shift & 15));
                (slid.iter().zip(shifts).map(|(power, shift)| power << shift).sum(), points)
            });
            Row {
                slid: [to_start.0, to_end.0],
                points: (to_start.1 / 4) as u16,
                changes: u8::from(to_start.0 != bits) | u8::from(to_end.0 != bits) << 1,
            }
        };
        Self { rows: (0..=u16::MAX).map(row).collect() }
    }

    /// The tiles that a slide makes by merging, added up.
    pub fn score(&self, grid: Grid, slide: Slide) -> f64 {
        let lines = if matches!(slide, Slide::Up | Slide::Down) { grid.transposed() } else { grid };
        lines.rows().iter().map(|&row| 4 * u32::from(self.rows[row].points)).sum::<u32>().into()
    }

    /// A bit for each slide that changes the grid.
    #[inline]
    fn legal(&self, grid: Grid) -> u8 {
        let changes = |grid: Grid| grid.rows().iter().fold(0, |ways, &row| ways | self.rows[row].changes);
        changes(grid) | changes(grid.transposed()) << 2
    }

    #[inline]
    fn slid(&self, grid: Grid, slide: Slide) -> Grid {
        let end = usize::from(matches!(slide, Slide::Right | Slide::Down));
        let along = |grid: Grid| {
            Grid(grid.rows().iter().rfold(0, |bits, &row| bits << 16 | u64::from(self.rows[row].slid[end])))
        };
        if matches!(slide, Slide::Up | Slide::Down) {
            along(grid.transposed()).transposed()
        } else {
            along(grid)
        }
    }
}

impl Rules for TwentyFortyEight {
    type State = Grid;
    type Action = Slide;

    fn ending(&self, grid: &Grid) -> Option<Ending> {
        (self.legal(*grid) == 0).then_some(Ending::Lost)
    }

    fn actions(&self, &grid: &Grid) -> impl IntoIterator<Item = Slide> {
        let legal = self.legal(grid);
        [Slide::Left, Slide::Right, Slide::Up, Slide::Down]
            .iter()
            .copied()
            .filter(move |&slide| legal >> slide as u8 & 1 == 1)
    }

    fn step(&self, grid: &mut Grid, &slide: &Slide, dice: &mut impl Dice) {
        *grid = self.slid(*grid, slide).with_new_tile(dice);
    }
}
