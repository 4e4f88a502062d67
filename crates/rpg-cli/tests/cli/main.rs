//! The real program, through pipes and through a pseudo-terminal.

mod adventures;
mod analysis;
#[cfg(unix)]
mod battle;
mod command_line;
mod encounter;
mod files;
mod generate;
mod import;
#[cfg(unix)]
mod leaving;
mod map;
mod pipes;
mod stories;
mod tabletop;
#[cfg(unix)]
mod terminal;
mod without;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rpg-cli");

/// A folder to run the program in.
struct Folder(TempDir);

struct Ran {
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `d.toml`: a dungeon that starts in `a`, has its goal in `z`, and goes on with `rest` from line 4.
    fn with_dungeon(rest: &str) -> Self {
        let folder = Self::new();
        folder.write("d.toml", &format!("title = 'Trial'\nstart = 'a'\ngoal = 'z'\n{rest}\n"));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str, input: &str, status: i32) -> Ran {
        let mut command = assert_cmd::Command::new(PROGRAM);
        let done = command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace())
            .write_stdin(input)
            .assert()
            .code(status);
        let [out, err] = [&done.get_output().stdout, &done.get_output().stderr]
            .map(|bytes| String::from_utf8(bytes.clone()).unwrap());
        assert!(!(out.clone() + &err).contains(|c: char| c.is_control() && c != '\n'), "{out:?} {err:?}");
        Ran { out, err }
    }

    #[track_caller]
    fn json(&self, arguments: &str, input: &str) -> Vec<Value> {
        self.run(&format!("{arguments} --json"), input, 0)
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
