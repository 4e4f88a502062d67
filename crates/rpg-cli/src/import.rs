//! `rpg-cli import`.

use std::path::PathBuf;

use rpg_io::{Content, Failure, Kind, Output, Source, note, printable};
use rpg_play::import::Imported;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  rpg-cli import hag.txt\n  rpg-cli import bestiary.md -o monsters.toml")]
pub struct ImportArgs {
    /// Any number of stat blocks, as Markdown or as copied text; - is standard input
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Give one JSON object: each fighter's name, health and armor, and what is ignored and left out
    #[arg(long)]
    json: bool,
}

pub fn run(ImportArgs { file, output, json }: &ImportArgs) -> Result<(), Failure> {
    let destination = output.check(Content::Readable(Kind::Blocks), Some(file))?;
    let source = Source::read(file, Kind::Blocks)?;
    let imported =
        Imported::read(source.text()).map_err(|error| source.failure_on(error.line(), error.message()))?;
    destination.write(&match json {
        true => serde_json::to_string(&imported.summary()).map_err(Failure::new)? + "\n",
        false => imported.to_toml(),
    })?;
    if let Some(path) = output.path() {
        note(format_args!("Wrote {}: {}.", printable(&path.to_string_lossy()), imported.verdict()));
    }
    Ok(())
}
