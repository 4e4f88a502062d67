//! Writing an SVG picture. It holds only numbers and fixed words, so no file can put markup in it.

use core::fmt;

use crate::geometry::{Point, Segment, shown_corner};
use crate::maze::{Cell, Colour, Maze, Route};

/// A maze as an SVG picture, through `Display`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Svg<'a> {
    maze: &'a Maze,
    route: Option<&'a Route>,
}

impl Maze {
    /// The maze as an SVG picture.
    pub fn svg(&self) -> Svg<'_> {
        Svg { maze: self, route: None }
    }
}

impl<'a> Svg<'a> {
    /// Also shows a route.
    pub fn with_route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }
}

/// XML parsers refuse attributes of many megabytes, so long paths are split.
const PER_PATH: usize = 1000;

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { x: width, y: height } = self.maze.size().bounds().bottom_right();
        let (outer_width, outer_height) = (width + 8, height + 8);
        let Point { x: shown_width, y: shown_height } = shown_corner(Point::new(outer_width, outer_height));
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="-4 -4 {outer_width} {outer_height}">
<rect width="{width}" height="{height}" fill="#fffdf7" stroke="#999"/>
<g fill="none" stroke="#222" stroke-width="4" stroke-linecap="round">"##
        )?;
        for walls in self.maze.walls().chunks(PER_PATH) {
            f.write_str("<path d=\"")?;
            walls
                .iter()
                .try_for_each(|Segment { from, to }| write!(f, "M{} {}L{} {}", from.x, from.y, to.x, to.y))?;
            f.write_str("\"/>\n")?;
        }
        f.write_str("</g>\n")?;
        self.write_route(f)?;

        f.write_str(
            "<g font-family=\"sans-serif\" font-size=\"18\" font-weight=\"bold\" text-anchor=\"middle\">\n",
        )?;
        for treasure in self.maze.treasures() {
            let (Point { x, y }, centre) = (treasure.corner(), treasure.centre());
            let fill = match treasure.colour() {
                Colour::Red => "#d32f2f",
                Colour::Green => "#2e7d32",
                Colour::Blue => "#1565c0",
            };
            write!(f, r#"<rect x="{x}" y="{y}" width="30" height="30" fill="{fill}"/>"#)?;
            writeln!(
                f,
                r##"<text x="{}" y="{}" fill="#fff">{}</text>"##,
                centre.x,
                centre.y + 6,
                treasure.colour().letter()
            )?;
        }
        let Point { x, y } = self.maze.start_cell().centre();
        writeln!(f, "</g>\n<circle cx=\"{x}\" cy=\"{y}\" r=\"12\" fill=\"#f9a825\" stroke=\"#222\"/>\n</svg>")
    }
}

impl Svg<'_> {
    fn write_route(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(route) = self.route else { return Ok(()) };
        f.write_str("<g fill=\"none\" stroke=\"#f9a825\" stroke-width=\"6\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n")?;
        let mut steps = route.trace(self.maze).peekable();
        while let Some(&(cell, _)) = steps.peek() {
            write!(f, "<path d=\"M{} {}", cell.centre().x, cell.centre().y)?;
            for (_, step) in steps.by_ref().take(PER_PATH) {
                write!(f, "{}{}", ["v-", "v", "h-", "h"][step as usize], Cell::PIXELS)?;
            }
            f.write_str("\"/>\n")?;
        }
        f.write_str("</g>\n<g fill=\"none\" stroke=\"#8a5a00\" stroke-width=\"2\">\n")?;
        // An arrowhead lies early in its step, so that a way out and back shows both.
        let heads = ["m-5-11l5-5 5 5", "m-5 11l5 5 5-5", "m-11-5l-5 5 5 5", "m11-5l5 5-5 5"];
        let mut steps = route.trace(self.maze).peekable();
        while steps.peek().is_some() {
            f.write_str("<path d=\"")?;
            for (cell, step) in steps.by_ref().take(PER_PATH) {
                write!(f, "M{} {}{}", cell.centre().x, cell.centre().y, heads[step as usize])?;
            }
            f.write_str("\"/>\n")?;
        }
        f.write_str("</g>\n")
    }
}
