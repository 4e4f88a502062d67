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
    /// A monster with a potion.
    Fight,
    /// Two small monsters at once, with a potion.
    Pack,
    /// It hurts on every entry.
    Trap,
    /// A monster with the key to the gate.
    Key,
    /// Two small monsters at once, with the same key.
    KeyPack,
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

/// How a floor leads from its entry to its key.
#[derive(Clone, Copy)]
enum Shape {
    /// The key is in the next room.
    Pair,
    /// Past a fight, or round by a trap.
    Loop,
    /// Past one monster, or round by a pack.
    GuardedLoop,
    /// One monster has a key, and so has a pack.
    Fork,
    /// Straight through a pack.
    Gauntlet,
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
        // No two floors are alike.
        let mut shapes = Deck::new([Shape::Loop, Shape::GuardedLoop, Shape::Fork, Shape::Gauntlet]);
        for floor in 0..floors {
            let rooms = (rooms + floor) / floors;
            layout.add_floor(floor, rooms, if rooms < 5 { Shape::Pair } else { shapes.draw(dice) }, dice);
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

    fn add_floor(&mut self, floor: usize, rooms: usize, shape: Shape, dice: &mut dyn Dice) {
        let entry = self.sites.len();
        self.add_way_to_key(floor, rooms, shape, dice);

        // A trap hurts on every entry. Only a fork's harder branch has more behind it, which makes it a choice.
        let is_hub = |role| !matches!((role, shape), (Role::Trap, _) | (Role::Key, Shape::Fork));
        let hubs: Vec<_> = (entry..self.sites.len()).filter(|&at| is_hub(self.sites[at].role)).collect();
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

    fn add_way_to_key(&mut self, floor: usize, rooms: usize, shape: Shape, dice: &mut dyn Dice) {
        use Role::{Empty, Entry, Fight, Key, KeyPack, Pack, Trap};
        type Path = &'static [(i32, i32)];
        const LINE: Path = &[(0, 0), (1, 0), (2, 0)];
        const CROSS: Path = &[(0, 0), (0, 1), (0, -1), (1, 0)];
        const SQUARE: Path = &[(0, 0), (0, 1), (1, 1), (1, 0)];
        const WIDE: Path = &[(0, 0), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
        const LONG: Path = &[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0)];

        let other = if matches!(shape, Shape::Loop) { Trap } else { Pack };
        let ring = if rooms < 8 { SQUARE } else { one_of([SQUARE, SQUARE, WIDE, LONG], dice) };
        let (path, roles): (_, &[Role]) = match shape {
            Shape::Pair => (LINE, &[Entry, Key]),
            Shape::Gauntlet => (LINE, &[Entry, Pack, Key]),
            Shape::Fork => (CROSS, &[Entry, Key, KeyPack, Empty]),
            _ if ring == SQUARE => (ring, &[Entry, Fight, Key, other]),
            _ => (ring, &[Entry, Fight, Empty, Key, other, Empty]),
        };
        let entry = self.sites.len();
        let origin = self.sites.last().map_or(Cell { row: 0, column: 0 }, |gate| gate.cell.moved(1, 0));
        let mirror = one_of([1, -1], dice);
        for (&(row, column), &role) in path.iter().zip(roles) {
            let from =
                if path == CROSS && role != Entry { Some(entry) } else { self.sites.len().checked_sub(1) };
            self.add(from, Site { role, floor, cell: origin.moved(row, column * mirror) });
        }
        if path == ring {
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
