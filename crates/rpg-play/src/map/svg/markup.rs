//! The pieces that the picture is written with.

use crate::map::contents::Sort;

pub const INK: &str = "#2b2620";
pub const MUTED: &str = "#6f665a";
pub const PAPER: &str = "#f6f1e7";
pub const ROUTE: &str = "#2f6fb5";
pub const DANGER: &str = "#b3362b";
pub const SAFE: &str = "#2e7d4f";
pub const STORY: &str = "#7a4a9e";
pub const BRASS: &str = "#a8740a";

/// Anyone's text, as character data.
pub fn escaped(text: &str) -> String {
    let safe = text.replace(|c| rpg_core::is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
    safe.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn text(x: i32, y: i32, attributes: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", escaped(words))
}

pub fn moved(x: i32, y: i32, content: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">{content}</g>\n")
}

/// Shapes and not characters, which not every font has. Each is centred on the origin.
pub fn icon(sort: Sort) -> String {
    let (colour, shape) = match sort {
        Sort::Monster => (DANGER, "M-5-5L5 5M5-5L-5 5M-5 1L-1 5M5 1L1 5"),
        Sort::Key => (BRASS, "M-1 0a2.5 2.5 0 1 0-5 0a2.5 2.5 0 1 0 5 0H6V3M3 0V3"),
        Sort::Item => (MUTED, "M0-4.5L4.5 0L0 4.5L-4.5 0Z"),
        Sort::Healing => (SAFE, "M0-5V5M-5 0H5"),
        Sort::Damage => (DANGER, "M0-5L5 4H-5Z"),
        Sort::Exit => (MUTED, "M-5 0H5M1-4L5 0L1 4"),
        Sort::Stairs => (ROUTE, "M-6 5H-2V1H2V-3H6"),
        Sort::Choice => (STORY, "M-5-4L-1 0L-5 4M1-4L5 0L1 4"),
        Sort::Ending => (STORY, "M-4 6V-5H5L2-2L5 1H-4"),
    };
    format!("<path d=\"{shape}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.7\"/>")
}

pub fn padlock() -> String {
    format!(
        "<circle r=\"11\" fill=\"{PAPER}\"/><path d=\"M-3.5-1V-4a3.5 3.5 0 0 1 7 0V-1\" fill=\"none\" stroke=\"{BRASS}\" \
         stroke-width=\"2\"/><rect x=\"-6\" y=\"-2\" width=\"12\" height=\"9\" rx=\"2\" fill=\"{BRASS}\"/>"
    )
}

/// Its tip is at the origin, and it points east before it is turned.
pub fn arrowhead(degrees: i32, colour: &str) -> String {
    format!("<path d=\"M0 0L-13-7V7Z\" fill=\"{colour}\" transform=\"rotate({degrees})\"/>")
}

pub fn passage(path: &str, is_secret: bool) -> String {
    let dashes = if is_secret { " stroke-dasharray=\"2 7\"" } else { "" };
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"2.5\"{dashes}/>\n")
}

pub fn choice_line(path: &str) -> String {
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{STORY}\" stroke-width=\"2.5\" stroke-dasharray=\"9 6\"/>\n"
    )
}

pub fn route_band(path: &str) -> String {
    format!("<path class=\"route\" d=\"{path}\" fill=\"none\" stroke=\"#a9c9ee\" stroke-width=\"13\"/>\n")
}
