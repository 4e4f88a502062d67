//! An author's prose, freed from the width of the file that it was written in.

/// Puts each paragraph on one line. An empty line and an indented line keep the breaks around them.
pub fn reflow(prose: &str) -> String {
    let runs_on = |line: &str| line.starts_with(|c: char| !c.is_whitespace());
    let mut lines = prose.trim_end().lines().map(str::trim_end).peekable();
    let mut text = String::with_capacity(prose.len());
    while let Some(line) = lines.next() {
        text += line;
        text += match lines.peek() {
            None => "",
            Some(next) if !runs_on(line) || !runs_on(next) => "\n",
            Some(next) if is_within_word(line, next) => "",
            Some(_) => " ",
        };
    }
    text
}

/// Whether a break stands for no space: after the hyphen of "well-worn", or in Chinese or Japanese.
fn is_within_word(before: &str, after: &str) -> bool {
    let is_unspaced =
        |c| matches!(c, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ff9f}');
    before.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphanumeric))
        || (before.ends_with(is_unspaced) && after.starts_with(is_unspaced))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_line_or_an_indent_keeps_a_break() {
        for (written, shown) in [
            ("A low \nhall.\n", "A low hall."),
            ("One\ntwo.\n \nThree\nfour.", "One two.\n\nThree four."),
            ("It\nreads:\n  KEEP\n\tOUT\nYou\nshiver.", "It reads:\n  KEEP\n\tOUT\nYou shiver."),
            ("A well-\nworn step -\nmind it.", "A well-worn step - mind it."),
            ("暗い\n部屋。", "暗い部屋。"),
            ("", ""),
        ] {
            assert_eq!(reflow(written), shown);
        }
    }
}
