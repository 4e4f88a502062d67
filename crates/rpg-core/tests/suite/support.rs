//! What several test modules need.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rpg_core::dice::{Chance, Roll};
use rpg_core::dungeon::Dungeon;
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Cell, Colour, Maze, Size, Treasure};
use rpg_core::monster::{Bestiary, Guard, Monster, Stats, Strike, Turn};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// So many, unless `CASES` asks for a longer run.
pub fn cases(usual: u32) -> u32 {
    std::env::var("CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[track_caller]
pub fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-11, "{got}, expected {wanted}");
}

/// A monster whose move is a closure.
pub struct Custom<F>(pub Stats, pub F);

pub fn custom<F: Fn(&mut Turn<'_>) -> Strike + Send + Sync>(health: u32, strike: F) -> Custom<F> {
    Custom(Stats::new(health, rpg_core::roll!("1")), strike)
}

impl<F: Fn(&mut Turn<'_>) -> Strike + Send + Sync> Monster for Custom<F> {
    fn name(&self) -> &str {
        "Custom"
    }

    fn default_stats(&self) -> Stats {
        self.0
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        self.1(turn)
    }
}

/// A monster with a little of everything that the trait allows. Chances are percentages.
#[derive(Clone, Copy, Debug)]
pub struct Chimera {
    pub health: u32,
    pub damage: u32,
    pub miss: u32,
    pub dodge: u32,
    pub healing: u32,
    /// It rolls one more die each turn, and starts again after this many.
    pub cycle: u32,
}

impl Chimera {
    pub const PLAIN: Self = Self { health: 1, damage: 1, miss: 0, dodge: 0, healing: 0, cycle: 1 };

    pub fn any() -> impl Strategy<Value = Self> {
        (1..25_u32, 1..6_u32, 0..70_u32, 0..60_u32, 0..4_u32, 1..3_u32).prop_map(
            |(health, damage, miss, dodge, healing, cycle)| Self {
                health,
                damage,
                miss,
                dodge,
                healing,
                cycle,
            },
        )
    }
}

impl Monster for Chimera {
    fn name(&self) -> &str {
        "Chimera"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(self.health, Roll::range(1, self.damage).unwrap())
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let dice = turn.memory() + 1;
        turn.remember(dice % self.cycle);
        if turn.chance(Chance::percent(self.miss)) {
            return Strike::miss().healing(self.healing);
        }
        Strike::hit((0..dice).map(|_| turn.roll_attack()).sum())
    }

    fn defend(&self, _blow: u32, turn: &mut Turn<'_>) -> Guard {
        if turn.chance(Chance::percent(self.dodge)) { Guard::Dodge } else { Guard::Take }
    }
}

/// A file that starts in `a`, has its goal in `z`, and goes on with `rest` from line 4.
pub fn dungeon_text(rest: &str) -> String {
    format!("title = 'Trial'\nstart = 'a'\ngoal = 'z'\n{rest}\n")
}

#[track_caller]
pub fn dungeon(rest: &str) -> Dungeon {
    Dungeon::from_toml(&dungeon_text(rest), &Bestiary::standard()).unwrap()
}

pub fn segment([x1, y1, x2, y2]: [i32; 4]) -> Segment {
    Segment::new(Point::new(x1, y1), Point::new(x2, y2))
}

pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows()).flat_map(move |row| (0..size.columns()).map(move |column| Cell::new(column, row)))
}

/// Walls of every awkward sort: on the grid, through centres, anywhere, of no length, and far off the board.
pub fn any_wall() -> impl Strategy<Value = Segment> {
    let coordinate =
        || prop_oneof![4 => (-2..16).prop_map(|half| half * 20), 2 => -50..330, 1 => -1_000_000..=1_000_000];
    ([coordinate(), coordinate(), coordinate(), coordinate()], 0..6).prop_map(|([x1, y1, x2, y2], shape)| {
        match shape {
            0 => segment([x1, y1, x1, y2]),
            1 => segment([x1, y1, x2, y1]),
            2 => segment([x1, y1, x1, y1]),
            _ => segment([x1, y1, x2, y2]),
        }
    })
}

pub fn any_maze() -> impl Strategy<Value = Maze> {
    (1..8_u16, 1..7_u16).prop_flat_map(|(columns, rows)| {
        let treasure = (-15..i32::from(columns) * 40 - 15, -15..i32::from(rows) * 40 - 15, 0..3_usize)
            .prop_map(|(x, y, colour)| Treasure::new(Point::new(x, y), Colour::ALL[colour]));
        let parts = (
            prop::collection::vec(any_wall(), 0..7),
            prop::collection::vec(treasure, 0..7),
            0..columns,
            0..rows,
        );
        parts.prop_map(move |(walls, treasures, column, row)| {
            let maze = Maze::builder(Size::new(columns, rows).unwrap()).start(Cell::new(column, row));
            let maze = walls.into_iter().fold(maze, |maze, wall| maze.wall(wall));
            treasures.into_iter().fold(maze, |maze, treasure| maze.treasure(treasure)).build().unwrap()
        })
    })
}
