//! Printing without panics.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

use crate::Failure;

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

/// The seed that was asked for, or a fresh one, which is then shown so that the game can be had again.
///
/// # Errors
/// If the system has no randomness to give.
pub fn seed_or_random(seed: Option<u64>) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let seed = getrandom::u64()
        .map_err(|error| Failure::new(format_args!("cannot draw a seed ({error}); give --seed")))?;
    note(format_args!("Seed: {seed}"));
    Ok(seed)
}
