//! A file's name as it is typed at a prompt, where no shell has been over it.

use std::path::{PathBuf, is_separator};

/// The path, with a leading `~` as the home folder.
pub fn in_home(name: &str) -> PathBuf {
    let rest = name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match rest.zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
        None => name.into(),
    }
}
