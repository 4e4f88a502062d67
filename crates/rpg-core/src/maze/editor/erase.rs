//! What the eraser takes.

use alloc::vec::Vec;

use crate::geometry::{Point, Segment};
use crate::maze::Cell;

/// A little more than the furthest that any pixel is from a guide point.
const REACH: f64 = 30.0;

pub(super) fn along(walls: &[Segment], stretch: Segment) -> Vec<Segment> {
    walls.iter().flat_map(|&wall| cut(wall, stretch)).flatten().collect()
}

/// The part of a wall in a point's column of cells, or its row if the wall is steep. It reaches on to the next whole
/// pixels that lie on the wall, so that what is left keeps its slope. The wall is more than a point.
pub(super) fn stretch_near(wall: Segment, point: Point) -> Segment {
    let offset =
        |to: Point| [i64::from(to.x) - i64::from(wall.from.x), i64::from(to.y) - i64::from(wall.from.y)];
    let [across, down] = offset(wall.to);
    let (mut steps, mut rest) = (across.abs(), down.abs());
    while rest > 0 {
        (steps, rest) = (rest, steps % rest);
    }
    let (from, to, at) = if across.abs() >= down.abs() {
        (wall.from.x, wall.to.x, point.x)
    } else {
        (wall.from.y, wall.to.y, point.y)
    };
    let cell = i64::from(at.clamp(from.min(to), from.max(to) - 1).div_euclid(Cell::PIXELS));
    let (from, step) = (i64::from(from), (i64::from(to) - i64::from(from)) / steps);
    let [one, other] = [cell, cell + 1].map(|side| (side * i64::from(Cell::PIXELS) - from) * step.signum());
    let (first, last) = (one.min(other).div_euclid(step.abs()), -(-one.max(other)).div_euclid(step.abs()));
    let [first, last] = [first, last].map(|taken| {
        let moved = |from: i32, whole: i64| (i64::from(from) + whole / steps * taken.clamp(0, steps)) as i32;
        Point::new(moved(wall.from.x, across), moved(wall.from.y, down))
    });
    Segment::new(first, last)
}

/// What is left of a wall when a stretch is erased. A wall that only crosses the stretch is left whole.
fn cut(wall: Segment, stretch: Segment) -> [Option<Segment>; 2] {
    // Points on one line sort along it.
    let ends = |segment: Segment| (segment.from.min(segment.to), segment.from.max(segment.to));
    let ((from, to), (cut_from, cut_to)) = (ends(wall), ends(stretch));
    if to.min(cut_to) <= from.max(cut_from) || stretch.side(from) != 0 || stretch.side(to) != 0 {
        return [Some(wall), None];
    }
    [(from < cut_from).then(|| Segment::new(from, cut_from)), (cut_to < to).then(|| Segment::new(cut_to, to))]
}

pub(super) fn nearest(walls: &[Segment], point: Point) -> Option<usize> {
    let all = walls.iter().map(|&wall| squared_distance(wall, point)).enumerate().rev();
    all.filter(|&(_, squared)| squared <= REACH * REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}

fn squared_distance(wall: Segment, point: Point) -> f64 {
    let offset =
        |to: Point| [f64::from(to.x) - f64::from(wall.from.x), f64::from(to.y) - f64::from(wall.from.y)];
    let ([along_x, along_y], [x, y]) = (offset(wall.to), offset(point));
    let share =
        ((x * along_x + y * along_y) / (along_x * along_x + along_y * along_y).max(1.0)).clamp(0.0, 1.0);
    let [x, y] = [x - share * along_x, y - share * along_y];
    x * x + y * y
}
