//! Which form to save a maze in, given what its file holds.

use rpg_core::maze::{Format, Maze, MazeFile};

/// The two forms that the editor writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Txt,
    Drawing,
}

impl Form {
    pub fn text(self, maze: &Maze) -> String {
        match self {
            Self::Txt => maze.to_string(),
            Self::Drawing => maze.drawing().to_string(),
        }
    }

    pub fn drawing_if_it_holds(maze: &Maze) -> Self {
        if maze.drawing().losses().is_empty() { Self::Drawing } else { Self::Txt }
    }

    /// The form for `maze` in place of `old`, which was read from `text`; and a warning, if that is a change of form.
    pub fn replacing(old: &MazeFile, text: &str, maze: &Maze) -> (Self, Option<&'static str>) {
        if old.format == Format::Txt {
            return (Self::Txt, None);
        }
        let form = Self::drawing_if_it_holds(maze);
        let warning = match (old.format == Format::Ascii && is_our_drawing(text, &old.maze), form) {
            (true, Self::Drawing) => None,
            (true, Self::Txt) => {
                Some("A drawing cannot hold this maze, so the file would become a maze.txt.")
            }
            (false, Self::Drawing) => {
                Some("It is in another form than the editor writes, and would be redrawn with +---+ and |.")
            }
            (false, Self::Txt) => {
                Some("It is in another form than the editor writes, and would become a maze.txt.")
            }
        };
        (form, warning)
    }
}

/// Whether the text has the lines that we would draw: the same posts, width of cell and marks. Spacing does not count,
/// and nor does the mark for the start, which may be left out.
fn is_our_drawing(text: &str, maze: &Maze) -> bool {
    let strokes = |line: &str| line.replace(|c: char| c.is_whitespace() || c == 'S', "");
    let mut lines = text.split(['\n', '\r']).map(strokes);
    maze.drawing().to_string().lines().map(strokes).all(|ours| lines.any(|line| line == ours))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_drawing_like_ours_is_redrawn_without_a_warning() {
        for (text, warned) in [
            ("+---+---+\n| S   G |\n+---+---+\n", false),
            ("  +---+---+\r\n  |    G  |\r\n  +---+---+", false),
            ("o---o---o\n| S   G |\no---o---o\n", true),
            ("+--+--+\n|S  G |\n+--+--+\n", true),
            ("+---+---+\n  S   G |\n+---+---+\n", true),
        ] {
            let old: MazeFile = text.parse().unwrap();
            let (form, warning) = Form::replacing(&old, text, &old.maze);
            assert_eq!((form, warning.is_some()), (Form::Drawing, warned), "{text}");
        }
    }
}
