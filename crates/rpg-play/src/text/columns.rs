//! Measuring, cutting and wrapping text by the columns that it takes. An emoji sequence, or a letter with its accents,
//! is one grapheme: it is measured as a whole and never split.

use std::ops::Range;

use textwrap::core::Fragment;
use textwrap::word_splitters::split_words;
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{WordSeparator, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::styled::Text;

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
    lines(text, columns, &WordSplitter::HyphenSplitter).into_iter().map(|line| text[line].into()).collect()
}

/// Text after a label, wrapped under itself. A range such as `8-12` stays whole.
pub fn wrap_after(label: &str, text: &Text, columns: usize) -> Text {
    let indent = display_width(label);
    let lines = lines(text.as_str(), columns.saturating_sub(indent), &WordSplitter::NoHyphenation);
    Text::from(label)
        + Text::join(lines.into_iter().map(|line| text.slice(line)), &format!("\n{}", " ".repeat(indent)))
}

/// Each grapheme with its width.
fn graphemes(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.graphemes(true).map(|grapheme| (grapheme, grapheme.width()))
}

/// The bytes of each line.
/// `textwrap` finds the words and fills the lines, but its own widths add up code points.
fn lines(text: &str, columns: usize, splitter: &WordSplitter) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for paragraph in text.split('\n') {
        let words = split_words(WordSeparator::AsciiSpace.find_words(paragraph), splitter);
        let pieces: Vec<_> = words.flat_map(|word| pieces(word.word, word.whitespace, columns)).collect();
        for line in wrap_first_fit(&pieces, &[columns as f64]) {
            let end = start + line.iter().map(|piece| piece.text.len() + piece.spaces.len()).sum::<usize>();
            lines.push(start..start + text[start..end].trim_end_matches(' ').len());
            start = end;
        }
        start += 1;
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
            assert_eq!(display_width(&format!("{wide}e\u{301}")), 3, "{wide}");
            assert_eq!(cut(&wide.repeat(3), 5), wide.repeat(2));
            assert_eq!(wrap(&wide.repeat(3), 5), [wide.repeat(2), wide.into()]);
            assert_eq!(wrap(&format!("{wide} {wide} a"), 5), [format!("{wide} {wide}"), "a".into()]);
        }
    }

    #[test]
    fn only_a_box_breaks_at_a_hyphen() {
        assert_eq!(wrap("hits 8-12", 7), ["hits 8-", "12"]);
        assert_eq!(
            wrap_after("> ", &"hits 8-12\n\n  twice".into(), 9).as_str(),
            "> hits\n  8-12\n  \n    twice"
        );
    }
}
