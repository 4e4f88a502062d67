//! The real program, through pipes and through a pseudo-terminal.

#[cfg(unix)]
mod editor;
mod output;
mod pipes;
#[cfg(unix)]
mod recovery;
#[cfg(unix)]
mod screen;

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_maze-cli");

/// Won by `RDLRRU`, for 140 points.
const SMALL: &str = "+---+---+---+\n| S     | G |\n+---+   +   +\n| R         |\n+---+---+---+\n";

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}
