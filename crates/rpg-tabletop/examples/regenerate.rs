//! Writes the built-in monsters again, from a Markdown copy of the monsters of SRD 5.1:
//!
//! ```sh
//! cargo run -p rpg-tabletop --example regenerate -- monsters.md crates/rpg-tabletop/src/monsters.toml
//! ```

use std::error::Error;
use std::{env, fs};

use rpg_core::Monster;
use rpg_tabletop::{ATTRIBUTION, read_figures};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, target] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: regenerate MONSTERS.md OUTPUT.toml".into());
    };
    let mut tables = Vec::new();
    for block in read_figures(&fs::read_to_string(source)?)? {
        let names = names(block.monster.name());
        let table = block.monster.to_builder().kind(&names[0]).name(&names[0]).build()?.to_toml();
        let challenge = block.challenge.ok_or("a monster has no challenge rating")?;
        tables.push((names[0].clone(), format!("\n#: {challenge}; {}{table}", names.join("; "))));
    }
    tables.sort();
    let tables = String::from_iter(tables.into_iter().map(|(_, table)| table));
    Ok(fs::write(target, format!("# Written by examples/regenerate.rs.\n# {ATTRIBUTION}\n{tables}"))?)
}

/// The name that a player would use, and then the others that it answers to.
fn names(printed: &str) -> Vec<String> {
    let (bare, remark) = printed.split_once(" (").unwrap_or((printed, ""));
    let mut names: Vec<String> = match bare.split_once(", ") {
        // "Gnome, Deep (Svirfneblin)" has another name in its brackets, and "Elf, Drow" has one after its comma.
        Some((kind, sort)) if remark.is_empty() => vec![sort.into(), format!("{sort} {kind}")],
        Some((kind, sort)) => {
            vec![format!("{sort} {kind}"), remark.trim_end_matches(')').into(), bare.into()]
        }
        None => bare.split('/').map(Into::into).collect(),
    };
    names.push(printed.into());
    names.dedup();
    names
}
