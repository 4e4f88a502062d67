//! Points, segments and rectangles in whole pixels. Every test is exact, for any `i32` coordinates.
//!
//! ```
//! use rpg_core::geometry::{Point, Segment};
//!
//! let step = Segment::new(Point::new(20, 20), Point::new(60, 20));
//! let wall = Segment::new(Point::new(40, 20), Point::new(90, 70));
//! assert!(step.intersects(wall)); // touching at one point counts
//! ```

use core::fmt;

/// A pixel position, with `x` growing to the right and `y` downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Point {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A straight line that includes both of its ends, which may be the same point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Segment {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
}

impl Segment {
    /// The segment between two points.
    #[inline]
    pub const fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// Whether the two share any point: by crossing, touching or overlapping.
    pub fn intersects(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| a.side(b.from) * a.side(b.to) <= 0;
        self.bounds().intersects(other.bounds()) && straddles(self, other) && straddles(other, self)
    }

    /// The smallest rectangle that holds it.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::new(self.from, self.to)
    }

    /// -1, 0 or 1, as a point lies to one side of the line, on it, or to the other.
    pub(crate) fn side(self, point: Point) -> i128 {
        let offset =
            |p: Point| [i128::from(p.x) - i128::from(self.from.x), i128::from(p.y) - i128::from(self.from.y)];
        let ([ax, ay], [bx, by]) = (offset(self.to), offset(point));
        (ax * by - ay * bx).signum()
    }
}

/// An upright rectangle that includes its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// The rectangle with these opposite corners, in either order.
    #[inline]
    pub fn new(a: Point, b: Point) -> Self {
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The corner with the least `x` and `y`.
    #[inline]
    pub const fn top_left(self) -> Point {
        self.min
    }

    /// The corner with the greatest `x` and `y`.
    #[inline]
    pub const fn bottom_right(self) -> Point {
        self.max
    }

    /// Whether a point is inside or on an edge.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether the two share any point.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }
}

/// Where the far corner of a picture is shown. Browsers show nothing of one with a side much over 16,384 pixels, so a
/// larger one is scaled down.
pub fn shown_corner(corner: Point) -> Point {
    const LONGEST_SIDE: i32 = 16_384;
    let longest = i64::from(corner.x.max(corner.y).max(LONGEST_SIDE));
    let scaled = |side| (i64::from(side) * i64::from(LONGEST_SIDE) / longest).max(1) as i32;
    Point::new(scaled(corner.x), scaled(corner.y))
}
