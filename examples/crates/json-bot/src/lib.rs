//! A bot that plays `rpg-cli` through `--json`, by asking for a hint and then following it.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// Runs a game to its end, passing each event's text to `tell`, and returns `won` or `lost`.
pub fn play(game: &mut Command, mut tell: impl FnMut(&str)) -> Result<String, Box<dyn Error>> {
    let mut child = game.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().ok_or("no input")?;
    let output = BufReader::new(child.stdout.take().ok_or("no output")?);

    // One object comes at the start, and one for each line sent.
    for line in output.lines() {
        let reply: Value = serde_json::from_str(&line?)?;
        if let Some(error) = reply["error"].as_str() {
            return Err(error.into());
        }
        reply["events"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|event| event["text"].as_str())
            .for_each(&mut tell);
        match reply["status"].as_str().ok_or("no status")? {
            "playing" => writeln!(input, "{}", reply["hint"]["command"].as_str().unwrap_or("hint"))?,
            ending => {
                child.wait()?;
                return Ok(ending.into());
            }
        }
    }
    Err(format!("the game stopped early: {}", child.wait()?).into())
}
