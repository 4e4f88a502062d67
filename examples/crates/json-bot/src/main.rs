//! Give it the command line of a game: `cargo run -p json-bot -- rpg-cli dungeon --seed 7`.

use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = std::env::args_os().skip(1);
    let program = words.next().ok_or("usage: json-bot rpg-cli arena|dungeon [ARGUMENTS]")?;
    let ending = json_bot::play(Command::new(program).args(words), |text| println!("{text}"))?;
    println!("The bot {ending}.");
    Ok(())
}
