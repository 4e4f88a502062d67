//! A file's name as it is typed at the prompt, where no shell has been over it, and as it is printed for a shell.

use std::borrow::Cow;
use std::path::{Path, PathBuf, is_separator};

use crate::printable;

/// The path, with a leading `~` as the home folder. At a prompt, no shell has seen to that.
pub fn in_home(name: &str) -> PathBuf {
    let rest = name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match rest.zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
        None => name.into(),
    }
}

/// Whether a word in the place of one of a program's commands is a file, or is written like one. If not, it is a
/// command, perhaps misspelt.
pub fn names_a_file(word: &Path, program: &clap::Command) -> bool {
    let is_command = word == "help" || program.find_subcommand(word).is_some();
    let has_folder = word.parent().is_some_and(|folder| !folder.as_os_str().is_empty());
    let looks_like_one = word == "-" || has_folder || word.extension().is_some();
    !is_command && (looks_like_one || word.metadata().is_ok_and(|found| !found.is_dir()))
}

/// With `~` as the home folder. It never begins with `-`, which a command would take for an option.
pub fn typed_path(name: &str) -> PathBuf {
    without_dash(&in_home(name))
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
    fn a_tilde_inside_a_word_is_not_the_home_folder() {
        assert_eq!(typed_path("~x"), Path::new("~x"));
    }
}
