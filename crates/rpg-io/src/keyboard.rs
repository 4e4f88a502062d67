//! Reaching the user's keyboard, even when a file came in on standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;

use crate::{Failure, PipedLines};

/// The terminal's keyboard, if `input` has used up standard input and the program is showing things on a terminal.
pub fn keyboard_after(input: Option<&Path>) -> Option<File> {
    let used_up = ["-", "/dev/stdin", "/dev/fd/0"].iter().any(|name| input == Some(Path::new(name)));
    let watched = io::stdout().is_terminal() || io::stderr().is_terminal();
    (used_up && watched && !io::stdin().is_terminal()).then(open).flatten()
}

/// By its own name if possible, since macOS cannot poll `/dev/tty`.
#[cfg(unix)]
fn open() -> Option<File> {
    use std::os::unix::fs::OpenOptionsExt;

    let mut options = File::options();
    options.read(true).write(true).custom_flags(nix::libc::O_NOCTTY);
    let named = nix::unistd::ttyname(io::stdout()).ok().and_then(|name| options.open(name).ok());
    named.or_else(|| options.open("/dev/tty").ok())
}

#[cfg(not(unix))]
fn open() -> Option<File> {
    File::options().read(true).write(true).open("CONIN$").ok()
}

/// The answer to a question whose default is no, or `None` if there is no terminal to ask on.
pub(crate) fn confirm(question: &str, input: Option<&Path>) -> Result<Option<bool>, Failure> {
    let keys: Box<dyn BufRead> = match keyboard_after(input) {
        Some(keyboard) => Box::new(BufReader::new(keyboard)),
        None if io::stdin().is_terminal() => Box::new(io::stdin().lock()),
        None => return Ok(None),
    };
    let mut screen: Box<dyn Write> = match (io::stderr(), io::stdout()) {
        (errors, _) if errors.is_terminal() => Box::new(errors),
        (_, out) if out.is_terminal() => Box::new(out),
        _ => return Ok(None),
    };
    write!(screen, "{question} [y/N] ")?;
    screen.flush()?;
    let Some(answer) = PipedLines::new(keys).read()? else {
        writeln!(screen)?;
        return Ok(Some(false));
    };
    Ok(Some(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")))
}
