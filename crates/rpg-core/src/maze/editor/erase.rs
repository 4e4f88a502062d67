//! What the eraser takes.

use crate::geometry::{Point, Segment};

/// A little more than the furthest that any pixel is from a guide point.
const REACH: f64 = 30.0;

/// What is left of a wall when a stretch is erased. A wall that only crosses the stretch is left whole.
pub(super) fn cut(wall: Segment, stretch: Segment) -> [Option<Segment>; 2] {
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
