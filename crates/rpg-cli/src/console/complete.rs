//! What Tab offers.

use std::path::{MAIN_SEPARATOR_STR, Path, is_separator};

use rpg_io::printable;
use rpg_play::session::TypedName;
use rustyline::completion::Pair;

use rpg_io::typed_path;

pub enum Completions {
    /// These commands, and a file after `save`.
    Commands(Vec<String>),
    Files,
}

impl Completions {
    /// Where the text to replace begins, and what may replace it up to the cursor.
    pub(super) fn of(&self, line: &str, cursor: usize) -> (usize, Vec<Pair>) {
        let (before, after) = line.split_at(cursor);
        let typed = before.trim_start();
        let name = match self {
            Self::Files => typed,
            Self::Commands(words) => {
                let lower = typed.to_lowercase();
                let fitting = Vec::from_iter(words.iter().filter(|word| word.starts_with(&lower)));
                // A choice's label may begin with "save" too.
                let is_label = fitting.iter().any(|word| !word.ends_with("save "));
                match typed.trim_start_matches('/').split_once(char::is_whitespace) {
                    Some((verb, name)) if verb.eq_ignore_ascii_case("save") && !is_label => name.trim_start(),
                    _ => {
                        let pair = |word: &String| Pair { display: word.clone(), replacement: word.clone() };
                        return (0, fitting.into_iter().map(pair).collect());
                    }
                }
            }
        };
        (cursor - name.len(), files(&TypedName::new(name), after))
    }
}

/// `rustyline`'s own completer splits words as a shell does, but `save` takes the whole rest of the line.
fn files(typed: &TypedName<'_>, after: &str) -> Vec<Pair> {
    let TypedName { open, name, close } = *typed;
    let close = if after.contains(close) { "" } else { close };
    if name == "~" {
        return vec![Pair { display: name.into(), replacement: format!("{open}~{MAIN_SEPARATOR_STR}") }];
    }
    let (folder, start) = name.split_at(name.rfind(is_separator).map_or(0, |at| at + 1));
    let listed = Path::new(".").join(typed_path(folder));
    let offer = |entry: std::fs::DirEntry| {
        let file = entry.file_name().into_string().ok().filter(|file| fits(file, start))?;
        // A name's own first quote must not be read as one around it.
        let is_misread = open.is_empty() && folder.is_empty() && TypedName::new(&file).name != file;
        let folder = if is_misread { "./" } else { folder };
        let (mark, end) =
            if entry.path().is_dir() { (MAIN_SEPARATOR_STR, MAIN_SEPARATOR_STR) } else { ("", close) };
        Some(Pair { display: format!("{file}{mark}"), replacement: format!("{open}{folder}{file}{end}") })
    };
    let mut files: Vec<_> = listed.read_dir().into_iter().flatten().flatten().filter_map(offer).collect();
    files.sort_by(|one, other| one.display.cmp(&other.display));
    files
}

/// A hidden file is offered only after its dot, and one with a control character never.
fn fits(file: &str, start: &str) -> bool {
    let begins = if cfg!(any(windows, target_os = "macos")) {
        file.to_lowercase().starts_with(&start.to_lowercase())
    } else {
        file.starts_with(start)
    };
    begins && !(start.is_empty() && file.starts_with('.')) && printable(file) == file
}
