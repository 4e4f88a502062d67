//! A file's name as it is typed at the prompt, where no shell has been over it, and as it is printed for a shell.

use std::borrow::Cow;
use std::path::{Path, PathBuf, is_separator};

use rpg_io::printable;

const QUOTES: [(&str, &str); 4] = [("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")];

/// A name needs no quotes, but may have them, and may lack the closing one.
pub struct TypedName<'a> {
    pub open: &'static str,
    pub name: &'a str,
    pub close: &'static str,
}

impl<'a> TypedName<'a> {
    pub fn new(text: &'a str) -> Self {
        let quoted = |(open, close)| {
            let rest = text.strip_prefix(open)?;
            Some(Self { open, name: rest.strip_suffix(close).unwrap_or(rest), close })
        };
        QUOTES.into_iter().find_map(quoted).unwrap_or(Self { open: "", name: text, close: "" })
    }

    /// With `~` as the home folder. It never begins with `-`, which a command would take for an option.
    pub fn path(&self) -> PathBuf {
        let in_home =
            self.name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
        match in_home.zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
            None => without_dash(Path::new(self.name)),
        }
    }
}

/// A path as one word of a command that the user may copy.
pub fn for_shell(path: &Path) -> String {
    printable(&quoted(&without_dash(path).to_string_lossy())).into_owned()
}

fn without_dash(path: &Path) -> PathBuf {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.into()
    }
}

#[cfg(not(windows))]
fn quoted(word: &str) -> Cow<'_, str> {
    // Only a NUL cannot be quoted, and no file has one in its name.
    shlex::try_quote(word).unwrap_or(word.into())
}

/// Both `cmd` and PowerShell read double quotes, which no name on Windows can hold.
#[cfg(windows)]
fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"._-:\/".contains(c));
    if is_plain { word.into() } else { format!("\"{word}\"").into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_quotes_around_a_name_go() {
        for typed in ["Bob's game", "\"Bob's game\"", "\"Bob's game", "'Bob's game'", "“Bob's game”"] {
            assert_eq!(TypedName::new(typed).path(), Path::new("Bob's game"), "{typed}");
        }
        assert_eq!(TypedName::new("~x").path(), Path::new("~x"));
    }
}
