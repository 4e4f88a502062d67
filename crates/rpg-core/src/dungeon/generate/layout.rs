//! Where the rooms lie on a grid, what each is for, and the doors between them.
//!
//! Each floor has rows of its own, so floors cannot overlap. The solver forgets a floor once the hero has left it by
//! its one-way exit, which keeps the cost of 30 rooms near that of four small dungeons.

use alloc::vec::Vec;

use super::deck::{Deck, one_of};
use crate::dice::Dice;
use crate::dungeon::model::Direction;

const MOST_ON_A_FLOOR: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The start, or where the floor before leads.
    Entry,
    /// One way round the loop: a monster with a potion.
    Fight,
    /// The other way round.
    Trap,
    /// A monster with the key to the gate.
    Key,
    Empty,
    /// A dead end with a strong monster and a weapon.
    Gamble,
    /// A dead end that heals once.
    Shrine,
    /// A dead end behind a secret exit.
    Cache,
    /// The floor's last room, locked and guarded. The last floor's is the goal.
    Gate,
}

/// Rows count towards the goal, and columns to the east.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    row: i32,
    column: i32,
}

pub(super) struct Site {
    pub role: Role,
    pub floor: usize,
    cell: Cell,
}

pub(super) struct Layout {
    /// The start is first and the goal last.
    pub sites: Vec<Site>,
    /// From the earlier site to the later.
    pub doors: Vec<(usize, usize)>,
    pub floors: usize,
}

impl Layout {
    pub(super) fn new(rooms: usize, dice: &mut dyn Dice) -> Self {
        let floors = rooms.div_ceil(MOST_ON_A_FLOOR);
        let mut layout = Self { sites: Vec::new(), doors: Vec::new(), floors };
        for floor in 0..floors {
            layout.add_floor(floor, (rooms + floor) / floors, dice);
        }
        layout
    }

    /// The side of its first room that a door is on, if the goal lies towards `onward`.
    pub(super) fn direction(&self, (from, to): (usize, usize), onward: Direction) -> Direction {
        let (from, to) = (self.sites[from].cell, self.sites[to].cell);
        match (to.row - from.row, to.column - from.column) {
            (1, _) => onward,
            (-1, _) => onward.opposite(),
            (_, 1) => Direction::East,
            _ => Direction::West,
        }
    }

    fn add_floor(&mut self, floor: usize, rooms: usize, dice: &mut dyn Dice) {
        let entry = self.sites.len();
        self.add_loop(floor, rooms, dice);

        // A trap hurts on every entry, so no other room is reached only through it.
        let hubs: Vec<_> =
            (entry..self.sites.len()).filter(|&at| self.sites[at].role != Role::Trap).collect();
        let last_row = hubs.iter().map(|&at| self.sites[at].cell.row).fold(0, i32::max);
        let porch = one_of(hubs.iter().copied().filter(|&at| self.sites[at].cell.row == last_row), dice);
        let gate = Cell { row: last_row + 1, ..self.sites[porch].cell };

        let rows = self.sites[entry].cell.row..=gate.row;
        let mut extras = Deck::new([Role::Shrine, Role::Cache, Role::Empty]);
        for side in 0..rooms - 1 - (self.sites.len() - entry) {
            let is_free = |cell| cell != gate && self.sites.iter().all(|site| site.cell != cell);
            let beside = |&hub: &usize| self.sites[hub].cell.neighbours().map(|cell| (hub, cell));
            let free =
                hubs.iter().flat_map(beside).filter(|&(_, cell)| rows.contains(&cell.row) && is_free(cell));
            let (hub, cell) = one_of(free, dice);
            let role = if side == 0 { Role::Gamble } else { extras.draw(dice) };
            self.add(Some(hub), Site { role, floor, cell });
        }
        self.add(Some(porch), Site { role: Role::Gate, floor, cell: gate });
    }

    /// The entry and the key, with two ways between them if there are rooms to spare.
    fn add_loop(&mut self, floor: usize, rooms: usize, dice: &mut dyn Dice) {
        use Role::{Empty, Entry, Fight, Key, Trap};
        type Ring = &'static [(i32, i32)];
        const PAIR: Ring = &[(0, 0), (1, 0)];
        const SQUARE: Ring = &[(0, 0), (0, 1), (1, 1), (1, 0)];
        const WIDE: Ring = &[(0, 0), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
        const LONG: Ring = &[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0)];

        let ring = match rooms {
            ..=4 => PAIR,
            5..=7 => SQUARE,
            _ => one_of([SQUARE, SQUARE, WIDE, LONG], dice),
        };
        let (one, other) = one_of([(Fight, Trap), (Trap, Fight)], dice);
        let roles: &[Role] = match ring.len() {
            2 => &[Entry, Key],
            4 => &[Entry, one, Key, other],
            _ => &[Entry, one, Empty, Key, other, Empty],
        };
        let entry = self.sites.len();
        let origin = self.sites.last().map_or(Cell { row: 0, column: 0 }, |gate| gate.cell.moved(1, 0));
        let mirror = one_of([1, -1], dice);
        for (&(row, column), &role) in ring.iter().zip(roles) {
            let cell = origin.moved(row, column * mirror);
            self.add(self.sites.len().checked_sub(1), Site { role, floor, cell });
        }
        if ring != PAIR {
            self.doors.push((entry, self.sites.len() - 1));
        }
    }

    fn add(&mut self, from: Option<usize>, site: Site) {
        self.doors.extend(from.map(|from| (from, self.sites.len())));
        self.sites.push(site);
    }
}

impl Cell {
    fn moved(self, rows: i32, columns: i32) -> Self {
        Self { row: self.row + rows, column: self.column + columns }
    }

    fn neighbours(self) -> [Self; 4] {
        [self.moved(-1, 0), self.moved(1, 0), self.moved(0, -1), self.moved(0, 1)]
    }
}
