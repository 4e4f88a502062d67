//! Commands from a pipe or a file.

use std::io::{BufRead, ErrorKind};

use crate::Failure;

/// Longer than any name in a dungeon file, so every legal command fits, and short enough to stop endless input.
const LONGEST: usize = 8 << 20;

/// Lines that end in LF, CRLF or CR. It never reads ahead, so a bot can wait for each reply.
#[derive(Debug)]
pub struct PipedLines<R> {
    input: R,
    after_return: bool,
}

impl<R: BufRead> PipedLines<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Self {
        Self { input, after_return: false }
    }

    /// The next line, or `None` at the end of input. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// # Errors
    /// If the input cannot be read, or a line is longer than 8 MiB.
    pub fn read(&mut self) -> Result<Option<String>, Failure> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let finished = end.is_some() || buffer.is_empty();
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if line.len() > LONGEST {
                return Err(Failure::new("a line of input is longer than the limit of 8 MiB"));
            }
            if finished {
                return Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, repeat};

    use super::*;

    #[test]
    fn every_line_end_gives_the_same_lines() {
        for text in ["a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb", "\u{feff}a\n\nb"] {
            let mut lines = PipedLines::new(BufReader::with_capacity(1, text.as_bytes()));
            let read: Vec<_> = std::iter::from_fn(|| lines.read().unwrap()).collect();
            assert_eq!(read, ["a", "", "b"], "{text:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let failure = PipedLines::new(BufReader::new(repeat(0))).read().unwrap_err();
        assert!(failure.to_string().contains("8 MiB"));
    }
}
