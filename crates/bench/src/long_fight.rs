//! Our side of a comparison that `storm.py` times as a process.

use rpg_core::combat::{Fight, Hero};
use rpg_core::monster::{Dragon, Foe};
use rpg_core::odds::Solver;

pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    let fight = Fight::new(Hero::default().with_health(500), Foe::new(Dragon).with_health(720))?;
    println!("{}", Solver::best().odds(&fight)?.win());
    Ok(())
}
