//! A file's name as a user types it.

use std::path::{Path, PathBuf, is_separator};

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
