//! Measuring, cutting and wrapping text by the columns that it takes. An emoji sequence, or a letter with its accents,
//! is one grapheme: it is measured as a whole and never split.

use textwrap::core::Fragment;
use textwrap::word_splitters::split_words;
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{WordSeparator, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Colours take no room.
pub fn display_width(text: &str) -> usize {
    graphemes(text).map(|(_, width)| width).sum()
}

/// The longest start of the text that fits.
pub fn cut(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let fitting = graphemes(text).take_while(|(_, width)| {
        used += width;
        used <= columns
    });
    &text[..fitting.map(|(grapheme, _)| grapheme.len()).sum()]
}

/// Lines for a narrow box, which may end at a hyphen.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    lines(text, columns, &WordSplitter::HyphenSplitter)
}

/// Text after a label, wrapped under itself. A range such as `8-12` stays whole.
pub fn wrap_after(label: &str, text: &str, columns: usize) -> String {
    let indent = display_width(label);
    let lines = lines(text, columns.saturating_sub(indent), &WordSplitter::NoHyphenation);
    format!("{label}{}", lines.join(&format!("\n{}", " ".repeat(indent))))
}

/// Each grapheme with its width. A colour code counts as one of no width.
fn graphemes(mut text: &str) -> impl Iterator<Item = (&str, usize)> {
    std::iter::from_fn(move || {
        let (first, width) = if text.starts_with("\x1b[") {
            (text.split_inclusive('m').next()?, 0)
        } else {
            text.graphemes(true).next().map(|grapheme| (grapheme, grapheme.width()))?
        };
        text = &text[first.len()..];
        Some((first, width))
    })
}

/// `textwrap` finds the words and fills the lines, but its own widths add up code points.
fn lines(text: &str, columns: usize, splitter: &WordSplitter) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let words = split_words(WordSeparator::AsciiSpace.find_words(paragraph), splitter);
        let pieces: Vec<_> = words.flat_map(|word| pieces(word.word, word.whitespace, columns)).collect();
        for line in wrap_first_fit(&pieces, &[columns as f64]) {
            let line: String = line.iter().flat_map(|piece| [piece.text, piece.spaces]).collect();
            lines.push(line.trim_end_matches(' ').into());
        }
    }
    lines
}

/// A word, or as much of one as fits a line.
#[derive(Debug)]
struct Piece<'a> {
    text: &'a str,
    width: usize,
    spaces: &'a str,
}

fn pieces<'a>(word: &'a str, spaces: &'a str, columns: usize) -> Vec<Piece<'a>> {
    let (mut pieces, mut start, mut end, mut width) = (Vec::new(), 0, 0, 0);
    for (grapheme, more) in graphemes(word) {
        if width > 0 && more > 0 && width + more > columns {
            pieces.push(Piece { text: &word[start..end], width, spaces: "" });
            (start, width) = (end, 0);
        }
        end += grapheme.len();
        width += more;
    }
    pieces.push(Piece { text: &word[start..], width, spaces });
    pieces
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        self.width as f64
    }

    fn whitespace_width(&self) -> f64 {
        self.spaces.len() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: [&str; 6] = ["👨‍👩‍👧‍👦", "⚔\u{fe0f}", "👍🏽", "🇳🇴", "1\u{fe0f}\u{20e3}", "竜"];

    #[test]
    fn a_sequence_takes_two_columns_and_is_never_split() {
        for wide in WIDE {
            assert_eq!(display_width(&format!("\x1b[1m{wide}\x1b[0me\u{301}")), 3, "{wide}");
            assert_eq!(cut(&wide.repeat(3), 5), wide.repeat(2));
            assert_eq!(wrap(&wide.repeat(3), 5), [wide.repeat(2), wide.into()]);
            assert_eq!(wrap(&format!("{wide} {wide} a"), 5), [format!("{wide} {wide}"), "a".into()]);
        }
    }

    #[test]
    fn only_a_box_breaks_at_a_hyphen() {
        assert_eq!(wrap("hits 8-12", 7), ["hits 8-", "12"]);
        assert_eq!(wrap_after("> ", "hits 8-12\n\n  twice", 9), "> hits\n  8-12\n  \n    twice");
    }
}
