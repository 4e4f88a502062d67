//! How a program ends when it cannot go on.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::{note, printable};

/// Why a program stops early, with the text to show and the exit status that goes with it.
#[derive(Debug)]
pub struct Failure {
    /// Ready to print. Empty when there is nothing more to say.
    report: String,
    status: u8,
}

impl Failure {
    /// A bad file, a failed check or a failed write: exit status 1.
    pub fn new(message: impl Display) -> Self {
        let style = AnsiColor::BrightRed.on_default().bold();
        Self::rendered(format!("{style}error{style:#}: {}", printable(&message.to_string())))
    }

    /// Bad usage: exit status 2.
    pub fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::new(message) }
    }

    /// A failure whose causes have all been shown already: exit status 1.
    pub fn reported() -> Self {
        Self::rendered(String::new())
    }

    pub(crate) fn rendered(report: String) -> Self {
        Self { report, status: 1 }
    }

    /// Shows it on standard error, for a program that goes on to its next file.
    pub fn show(&self) {
        if !self.report.is_empty() {
            note(&self.report);
        }
    }
}

/// The text without its colours.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.report).fmt(f)
    }
}

/// For the standard streams. A reader that has gone away has all that it wanted, so that is no failure.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe || is_hang_up(&error) {
            return Self { report: String::new(), status: 0 };
        }
        Self::new(format_args!("cannot use the terminal or the pipe: {error}"))
    }
}

/// Whether the terminal has closed. It then no longer says that it is one, but it is still a device.
#[cfg(unix)]
fn is_hang_up(error: &io::Error) -> bool {
    use nix::libc::{EIO, S_IFCHR, S_IFMT};
    let is_device = || nix::sys::stat::fstat(io::stdout()).is_ok_and(|out| out.st_mode & S_IFMT == S_IFCHR);
    error.raw_os_error() == Some(EIO) && is_device()
}

#[cfg(not(unix))]
fn is_hang_up(_: &io::Error) -> bool {
    false
}

/// Ends `main`: shows a failure, and gives the exit status.
pub fn exit(result: Result<(), Failure>) -> ExitCode {
    result.map_or_else(
        |failure| {
            failure.show();
            failure.status.into()
        },
        |()| ExitCode::SUCCESS,
    )
}
