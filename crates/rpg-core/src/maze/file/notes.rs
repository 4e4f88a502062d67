//! What people put around a maze: titles, and Markdown fences.

use super::lines::{Lines, Piece};
use super::marks::Mark;
use super::maze_file::MazeFile;
use crate::Fault;

/// What a row of cells begins with.
const EDGES: [char; 4] = ['|', '│', '┃', '║'];

/// Whether two different letters stand side by side. One letter repeated may be a wall.
pub(super) fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|pair| pair.0.is_alphabetic() && pair.1.is_alphabetic() && pair.0 != pair.1)
}

/// Whether it is a line such as underlines a title.
pub(super) fn is_underline(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| "=-_~*`─━═".contains(c))
}

/// Whether it can only be text about a drawing, and no damaged row of one.
pub(super) fn is_prose(text: &str) -> bool {
    let text = text.trim();
    is_underline(text) || (has_word(text) && !text.starts_with(EDGES))
}

/// Skips comments and a title, and has `read` read a drawing from its top row and the lines below. `None` if there is no
/// top row. The title's first line may be anything.
pub(super) fn below_title<'a>(
    lines: &Lines<'a>,
    is_top: impl Fn(&str) -> bool,
    read: impl FnOnce(Piece<'a>, &mut Lines<'a>) -> Result<MazeFile, Fault>,
) -> Option<Result<MazeFile, Fault>> {
    let (mut lines, mut title) = (lines.clone(), None);
    loop {
        let line = lines.filled().find(|line| !line.is_blank())?.trimmed();
        if is_top(line.content()) {
            lines.has_notes |= title.is_some();
            let warning = title.and_then(doubtful_title);
            return Some(read(line, &mut lines).map(|file| file.with_warning(warning)));
        } else if title.is_some() && !is_prose(line.text) {
            return None;
        }
        title = title.or(Some(line));
    }
}

/// A warning for a title that may be a row of cells, or a mark above an entrance.
fn doubtful_title(title: Piece<'_>) -> Option<Fault> {
    let text = title.text.trim_start();
    let is_mark = text.parse().is_ok_and(|c: char| c.is_alphabetic() && Mark::of(c).is_some());
    (is_mark || (text.starts_with(EDGES) && !has_word(text)))
        .then(|| title.warning("this is above the drawing's top row, so it is read as a title"))
}

/// The lines inside the text's Markdown fence, if it has one.
pub(super) fn fenced<'a>(lines: &Lines<'a>) -> Result<Option<Lines<'a>>, Fault> {
    let next_fence = |lines: &mut Lines<'a>| {
        lines.filled().find(|line| {
            let text = line.content();
            let language = text.trim_start_matches(['`', '~']).trim_start();
            (text.starts_with("```") || text.starts_with("~~~")) && !language.contains([' ', '`', '~'])
        })
    };
    let mut ahead = lines.clone();
    let inside = next_fence(&mut ahead).map(|_| ahead.clone());
    let Some((mut inside, end)) = inside.zip(next_fence(&mut ahead)) else { return Ok(None) };
    if let Some(another) = next_fence(&mut ahead) {
        return Err(another.fault("this is a second fenced block, and a file holds one maze"));
    }
    inside.end_before(end);
    inside.has_notes = true;
    Ok(Some(inside))
}
