//! Reading `maze.txt`.

use alloc::format;
use alloc::vec::Vec;

use super::fields::Row;
use super::lines::{Lines, Piece};
use crate::Fault;
use crate::geometry::{Point, Segment};
use crate::maze::{Cell, Maze, MazeBuilder, MazeError, Size, Treasure};
use crate::text::{Quoted, did_you_mean};

#[inline]
fn next_row<'a>(lines: &mut Lines<'a>) -> Option<Row<'a>> {
    core::iter::from_fn(|| lines.next_filled()).map(Row::new).find(|row| row.count > 0)
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Maze, Fault> {
    let mut first = next_row(lines);
    // Excel's `sep=;` line may stand above a title.
    if first.is_some_and(|row| row.count == 1 && row.field(0).text == "sep=") {
        first = next_row(lines);
    }
    if let Some(title) = first.filter(|row| !row.is_numbers()) {
        lines.has_notes = true;
        first = next_row(lines).or(Some(title));
    }
    let first = first
        .ok_or_else(|| Fault::error(None, "the file is empty; a maze starts with its number of walls"))?;

    let walls = Section::new(first, "wall", "x1 y1 x2 y2")?;
    let mut maze = Maze::builder(Size::CLASSIC);
    let (mut last, mut wall_lines) = (first.line, lines.clone());
    loop {
        // The last wall takes the long way, so that its line is known if the file ends there.
        let before_last = walls.count.saturating_sub(maze.walls.len() as u64 + 1);
        maze.walls.extend((0..before_last).map_while(|_| lines.plain_wall()));
        let Some(row) = walls.next(lines, maze.walls.len())? else { break };
        maze.walls.push(Segment::new(row.point(0)?, row.point(2)?));
        last = row.line;
    }

    let row =
        next_row(lines).ok_or_else(|| last.fault("the file ends here, without the number of treasures"))?;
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

    // Walls are too many to keep a line for each, so the one at fault is found by reading again.
    let too_far = |maze: &MazeBuilder| {
        let fits = |walls: &[Segment], treasures: &[Treasure]| implied_size(walls, treasures).is_ok();
        let line = match maze.treasures.iter().position(|&treasure| !fits(&[], &[treasure])) {
            Some(at) => Some(treasure_lines[at]),
            None => {
                let far = |wall: &Segment| {
                    !fits(&[Segment::new(wall.from, wall.from), Segment::new(wall.to, wall.to)], &[])
                };
                for _ in 0..maze.walls.iter().position(far).unwrap_or(0) {
                    let _ = wall_lines.plain_wall().is_some() || next_row(&mut wall_lines).is_some();
                }
                next_row(&mut wall_lines).map(|row| row.line)
            }
        };
        line.unwrap_or(first.line)
            .fault(format!("the board would have to grow to hold this, but {}", MazeError::Size))
    };
    read_settings(lines, &mut maze, &treasures, too_far)?;
    if let Some(at) =
        maze.treasures.iter().position(|treasure| maze.size.cell_at(treasure.centre()).is_none())
    {
        return Err(
            treasure_lines[at].fault(MazeError::TreasureOffBoard(maze.treasures[at].corner(), maze.size))
        );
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
        match next_row(lines) {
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

/// The optional `board` and `start` lines, in either order. `too_far` is the fault for a board that grows past the limit.
fn read_settings(
    lines: &mut Lines<'_>,
    maze: &mut MazeBuilder,
    treasures: &Section<'_>,
    too_far: impl FnOnce(&MazeBuilder) -> Fault,
) -> Result<(), Fault> {
    let mut found = [None; 2];
    while let Some(row) = next_row(lines) {
        treasures.refuse_extra(&row)?;
        let word = row.field(0);
        let Some(at) = setting(&row) else {
            let advice = did_you_mean(word.text, SETTINGS).map_or_else(
                || "only `board` and `start` lines may follow the treasures".into(),
                |near| format!("did you mean `{near}`?"),
            );
            return Err(word.fault(format!("unexpected {}; {advice}", Quoted(word.text))));
        };
        if row.count != 3 {
            return Err(row.line.fault(format!("`{}` takes two numbers, in pixels", SETTINGS[at])));
        }
        if found[at].replace(row).is_some() {
            return Err(row.line.fault(format!("there are two `{}` lines", SETTINGS[at])));
        }
    }

    let [board, start] = found;
    maze.size = match board {
        Some(row) => {
            let Point { x, y } = row.point(1)?;
            if x % Cell::PIXELS != 0 || y % Cell::PIXELS != 0 {
                return Err(row.line.fault(format!("a board of {x} by {y} pixels is not whole cells of 40")));
            }
            Size::checked(x / Cell::PIXELS, y / Cell::PIXELS).map_err(|error| row.line.fault(error))?
        }
        None => implied_size(&maze.walls, &maze.treasures).map_err(|_| too_far(maze))?,
    };
    if let Some(row) = start {
        let cell = maze.size.cell_at(row.point(1)?);
        maze.start = cell.ok_or_else(|| row.line.fault(MazeError::StartOffBoard(maze.size)))?;
    }
    Ok(())
}

/// The board of a file with no `board` line: the classic one, unless something lies wholly beyond it.
pub(super) fn implied_size(walls: &[Segment], treasures: &[Treasure]) -> Result<Size, MazeError> {
    let edge = Size::CLASSIC.bounds().bottom_right();
    // A centre on the far edge is in the next cell, so it counts as a point one pixel further on.
    let centres =
        treasures.iter().map(|treasure| Point::new(treasure.centre().x + 1, treasure.centre().y + 1));
    let (mut grows, mut far) = (false, edge);
    for bounds in
        walls.iter().copied().chain(centres.map(|point| Segment::new(point, point))).map(Segment::bounds)
    {
        grows |= bounds.top_left().x > edge.x || bounds.top_left().y > edge.y;
        far = Point::new(far.x.max(bounds.bottom_right().x), far.y.max(bounds.bottom_right().y));
    }
    let cells = |pixels: i32| (pixels + Cell::PIXELS - 1) / Cell::PIXELS;
    if grows { Size::checked(cells(far.x), cells(far.y)) } else { Ok(Size::CLASSIC) }
}
