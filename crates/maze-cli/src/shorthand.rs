//! `maze-cli FILE`, which is short for `maze-cli play FILE`.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;

use crate::args::Args;

/// Puts `play` in if the first word names a file. Any other word is left to be reported as a misspelt command.
pub fn expand(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_option = |word: &OsString| word != "-" && word.as_encoded_bytes().starts_with(b"-");
    let first =
        words.windows(2).find(|pair| pair[0] != "--moves" && pair[0] != "--wall" && !is_option(&pair[1]));
    if first.is_some_and(|pair| rpg_io::names_a_file(Path::new(&pair[1]), &Args::command())) {
        words.insert(1, "play".into());
    }
    words
}
