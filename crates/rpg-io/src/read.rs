//! Reading a text file as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rpg_play::file::{Unreadable, decode};

use crate::{Failure, Kind, printable};

/// The text of a file, with the name that errors in it are shown under.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) kind: Kind,
}

impl Source {
    /// Reads a file, or standard input for `-`, in UTF-8 or UTF-16. Any byte order mark is dropped.
    ///
    /// # Errors
    /// If it cannot be read, is past the limit for its kind, or is not text.
    pub fn read(path: &Path, kind: Kind) -> Result<Self, Failure> {
        let piped = path == Path::new("-");
        let name =
            if piped { "standard input".into() } else { printable(&path.to_string_lossy()).into_owned() };
        let mut bytes = Vec::new();
        // One byte past the limit is enough to know, so endless input ends too.
        let most = kind.limit() as u64 + 1;
        let read = if piped {
            io::stdin().take(most).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
        };
        read.map_err(|error| Failure::new(format_args!("cannot read {name}: {error}")))?;

        let why = match decode(bytes, kind) {
            Ok(text) => return Ok(Self { name, text, kind }),
            Err(why) => why,
        };
        let message = why.explain(&name, kind);
        Err(match why {
            Unreadable::Encoding { text, at, .. } => Self { name, text, kind }.failure_at(&message, at..at),
            _ => Failure::new(message),
        })
    }

    /// The name to show for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it was read as.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The same file, taken for another kind.
    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }
}
