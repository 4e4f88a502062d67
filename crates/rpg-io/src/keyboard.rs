//! Reaching the user's keyboard, even when a file came in on standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;

use crate::lines::PipedLines;
use crate::overwrite::Consent;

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

/// Asks on the terminal, if there is one. `input` is the file that the command has read.
pub(crate) fn confirm(question: &str, input: Option<&Path>) -> Consent {
    let keys: Box<dyn BufRead> = match keyboard_after(input) {
        Some(keyboard) => Box::new(BufReader::new(keyboard)),
        None if io::stdin().is_terminal() => Box::new(io::stdin().lock()),
        None => return Consent::NobodyToAsk,
    };
    let mut screen: Box<dyn Write> = match (io::stderr(), io::stdout()) {
        (errors, _) if errors.is_terminal() => Box::new(errors),
        (_, out) if out.is_terminal() => Box::new(out),
        _ => return Consent::NobodyToAsk,
    };
    let asked = write!(screen, "{question}").and_then(|()| screen.flush());
    let answer = asked.ok().and_then(|()| PipedLines::new(keys).read().ok()?);
    if answer.is_none() {
        let _ = writeln!(screen);
    }
    Consent::from_answer(answer.as_deref())
}
