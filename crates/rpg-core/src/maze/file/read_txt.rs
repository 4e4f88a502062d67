//! Reading `maze.txt`.

use alloc::format;
use alloc::vec::Vec;

use super::fields::Row;
use super::lines::{Lines, Piece};
use crate::Fault;
use crate::geometry::{Point, Segment};
use crate::maze::{Cell, Maze, MazeError, Size, Treasure};
use crate::text::{Quoted, correction};

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Maze, Fault> {
    let mut first = lines.next_row();
    // Excel's `sep=;` line may stand above a title.
    if first.is_some_and(|row| row.count == 1 && row.field(0).text == "sep=") {
        first = lines.next_row();
    }
    if let Some(title) = first.filter(|row| !row.is_numbers()) {
        lines.has_notes = true;
        first = lines.next_row().or(Some(title));
    }
    let first = first
        .ok_or_else(|| Fault::error(None, "the file is empty; a maze starts with its number of walls"))?;

    let walls = Section::new(first, "wall", "x1 y1 x2 y2")?;
    let mut maze = Maze::builder(Size::CLASSIC);
    // The first line with something that no board could grow to hold.
    let (mut last, mut too_far) = (first.line, None);
    loop {
        // The last wall takes the long way, so that its line is known if the file ends there.
        let before_last = walls.count.saturating_sub(maze.walls.len() as u64 + 1);
        maze.walls.extend((0..before_last).map_while(|_| lines.plain_wall()));
        let Some(row) = walls.next(lines, maze.walls.len())? else { break };
        let wall = Segment::new(row.point(0)?, row.point(2)?);
        too_far = too_far.or(is_too_far(wall.bounds().bottom_right()).then_some(row.line));
        maze.walls.push(wall);
        last = row.line;
    }

    let row =
        lines.next_row().ok_or_else(|| last.fault("the file ends here, without the number of treasures"))?;
    walls.refuse_extra(&row)?;
    let treasures = Section::new(row, "treasure", "x y colour")?;
    if treasures.count > Maze::MAX_TREASURES as u64 {
        return Err(row.line.fault(MazeError::TooManyTreasures));
    }
    let mut treasure_lines = Vec::new();
    while let Some(row) = treasures.next(lines, maze.treasures.len())? {
        maze.treasures.push(Treasure::new(row.point(0)?, row.colour(2)?));
        treasure_lines.push(row.line);
    }

    let [board, start] = read_settings(lines, &treasures)?;
    maze.size = match board {
        Some(row) => board_size(&row)?,
        None => implied_size(&maze.walls, &maze.treasures).map_err(|error| {
            let treasure = maze.treasures.iter().position(|&treasure| is_too_far(reach(treasure)));
            let line = treasure.map(|at| treasure_lines[at]).or(too_far).unwrap_or(first.line);
            line.fault(format!("the board would have to grow to hold this, but {error}"))
        })?,
    };
    if let Some(row) = start {
        let cell = maze.size.cell_at(row.point(1)?);
        maze.start = cell.ok_or_else(|| row.line.fault(MazeError::StartOffBoard(maze.size)))?;
    }
    for (treasure, line) in maze.treasures.iter().zip(treasure_lines) {
        let error = MazeError::TreasureOffBoard(treasure.corner(), maze.size);
        maze.size.cell_at(treasure.centre()).ok_or_else(|| line.fault(error))?;
    }
    maze.build().map_err(|error| Fault::error(None, error))
}

/// A count, and the shape of the lines that it counts.
struct Section<'a> {
    heading: Piece<'a>,
    count: u64,
    thing: &'static str,
    shape: &'static str,
    fields: usize,
}

impl<'a> Section<'a> {
    fn new(row: Row<'a>, thing: &'static str, shape: &'static str) -> Result<Self, Fault> {
        let count = row.count_of(&format!("{thing}s"))?;
        Ok(Self { heading: row.field(0), count, thing, shape, fields: shape.split(' ').count() })
    }

    /// The next line of the section, or `None` once it has as many as it should.
    #[inline]
    fn next(&self, lines: &mut Lines<'a>, read: usize) -> Result<Option<Row<'a>>, Fault> {
        if read as u64 == self.count {
            return Ok(None);
        }
        match lines.next_row() {
            Some(row) if row.count == self.fields && !is_setting(&row) => Ok(Some(row)),
            row => Err(self.short(row, read, lines.cut_by_comment)),
        }
    }

    #[cold]
    fn short(&self, row: Option<Row<'_>>, read: usize, has_comment: bool) -> Fault {
        let Self { heading, thing, shape, fields, .. } = self;
        match row.filter(|row| row.count > 1 && !is_setting(row)) {
            Some(row) => {
                let advice = match row.count > *fields {
                    true if row.line.text.contains(',') => {
                        " (a comma always separates fields, even inside a number)"
                    }
                    false if has_comment => " (`#` begins a comment)",
                    _ => "",
                };
                let found = row.count;
                row.line.fault(format!(
                    "a {thing} has {fields} fields, `{shape}`, but this line has {found}{advice}"
                ))
            }
            None => {
                let end =
                    row.map_or("it ends".into(), |row| format!("line {}, which is not one", row.line.line));
                heading.fault(format!(
                    "the number of {thing}s is {}, but the file has {read} before {end}",
                    Quoted(heading.text)
                ))
            }
        }
    }

    fn refuse_extra(&self, row: &Row<'_>) -> Result<(), Fault> {
        let Self { heading: Piece { line, .. }, count, thing, .. } = self;
        if row.count == self.fields && row.is_numbers() {
            return Err(row
                .line
                .fault(format!("this is one {thing} more than the {count} that line {line} counts")));
        }
        Ok(())
    }
}

const SETTINGS: [&str; 2] = ["board", "start"];

fn setting(row: &Row<'_>) -> Option<usize> {
    SETTINGS.iter().position(|word| word.eq_ignore_ascii_case(row.field(0).text))
}

#[inline]
fn is_setting(row: &Row<'_>) -> bool {
    row.count == 3 && setting(row).is_some()
}

/// The optional `board` and `start` lines, which may come in either order.
fn read_settings<'a>(lines: &mut Lines<'a>, treasures: &Section<'_>) -> Result<[Option<Row<'a>>; 2], Fault> {
    let mut found = [None; 2];
    while let Some(row) = lines.next_row() {
        treasures.refuse_extra(&row)?;
        let word = row.field(0);
        let Some(at) = setting(&row) else {
            let advice =
                correction(word.text, SETTINGS, "only `board` and `start` lines may follow the treasures");
            return Err(word.fault(format!("unexpected {}; {advice}", Quoted(word.text))));
        };
        if row.count != 3 {
            return Err(row.line.fault(format!("`{}` takes two numbers, in pixels", SETTINGS[at])));
        }
        if found[at].replace(row).is_some() {
            return Err(row.line.fault(format!("there are two `{}` lines", SETTINGS[at])));
        }
    }
    Ok(found)
}

fn board_size(row: &Row<'_>) -> Result<Size, Fault> {
    let Point { x, y } = row.point(1)?;
    if x % Cell::PIXELS != 0 || y % Cell::PIXELS != 0 {
        return Err(row.line.fault(format!("a board of {x} by {y} pixels is not whole cells of 40")));
    }
    Size::checked(x / Cell::PIXELS, y / Cell::PIXELS).map_err(|error| row.line.fault(error))
}

fn is_too_far(point: Point) -> bool {
    point.x.max(point.y) > Size::MOST_PIXELS
}

/// How far a board must reach to hold a treasure. A centre on the far edge would be in the next cell.
fn reach(treasure: Treasure) -> Point {
    Point::new(treasure.centre().x + 1, treasure.centre().y + 1)
}

/// The board of a file with no `board` line: the classic one, unless something lies wholly beyond it.
pub(super) fn implied_size(walls: &[Segment], treasures: &[Treasure]) -> Result<Size, MazeError> {
    let edge = Size::CLASSIC.bounds().bottom_right();
    let centres = treasures.iter().map(|&treasure| Segment::new(reach(treasure), reach(treasure)));
    let (mut grows, mut far) = (false, edge);
    for bounds in walls.iter().copied().chain(centres).map(Segment::bounds) {
        grows |= bounds.top_left().x > edge.x || bounds.top_left().y > edge.y;
        far = Point::new(far.x.max(bounds.bottom_right().x), far.y.max(bounds.bottom_right().y));
    }
    let cells = |pixels: i32| (pixels + Cell::PIXELS - 1) / Cell::PIXELS;
    if grows { Size::checked(cells(far.x), cells(far.y)) } else { Ok(Size::CLASSIC) }
}
