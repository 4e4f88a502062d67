//! Printing without panics.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

/// Standard output. Colours are dropped unless it is a terminal that wants them.
pub fn stdout() -> impl Write {
    AutoStream::new(io::stdout(), colours(&io::stdout()))
}

/// Prints a line on standard error. If even that fails, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ =
        AutoStream::new(io::stderr(), colours(&io::stderr())).write_all(format!("{message}\n").as_bytes());
}

/// Stricter than `anstream` alone, which lets `CLICOLOR_FORCE` colour a pipe.
fn colours(stream: &(impl anstream::stream::RawStream + io::IsTerminal)) -> ColorChoice {
    if io::IsTerminal::is_terminal(stream) { AutoStream::choice(stream) } else { ColorChoice::Never }
}

/// For the usage and its errors, which `clap` prints by itself. It too would let `CLICOLOR_FORCE` colour a pipe.
pub fn usage_colours() -> clap::ColorChoice {
    let is_plain =
        colours(&io::stdout()) == ColorChoice::Never || colours(&io::stderr()) == ColorChoice::Never;
    if is_plain { clap::ColorChoice::Never } else { clap::ColorChoice::Auto }
}

/// Prints a value as one line of JSON.
///
/// # Errors
/// If standard output cannot be written.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line)?;
    out.flush()
}
