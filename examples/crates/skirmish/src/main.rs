//! Two heroes against three monsters by d20 rules: whom to strike first, and how much that matters.

use rpg_core::combat::Hero;
use rpg_core::dice::{Roll, SeededDice};
use rpg_core::encounter::Encounter;
use rpg_core::monster::{DataMonster, Stats};
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::{Setup, roll};

fn stats(health: u32, armor: u32, to_hit: i32, damage: Roll) -> Stats {
    Stats::new(health, damage).with_armor(armor).with_to_hit(to_hit)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let skirmish = Encounter::builder("Skirmish")
        .member(Hero::new("Knight", stats(12, 16, 5, roll!("1d8+2"))))
        .member(Hero::new("Rogue", stats(8, 14, 6, roll!("1d6+2"))))
        .foe(DataMonster::builder("Orc", stats(11, 13, 5, roll!("1d8+2"))).build()?)
        .foe(DataMonster::builder("Goblin", stats(5, 14, 4, roll!("1d6+1"))).build()?)
        .foe(DataMonster::builder("Wolf", stats(7, 12, 3, roll!("1d4+1"))).build()?)
        .build()?;

    let mut solver = Solver::best();
    println!("With best play the heroes win {:.6}", solver.odds(&skirmish)?.win());
    println!("The Knight's first move, best first:");
    for each in solver.actions(&skirmish.start(&mut SeededDice::new(1)))? {
        println!("  {}: {}", each.action, each.value);
    }
    println!("Striking at random they win {:.6}", Solver::new(Policy::random()).odds(&skirmish)?.win());
    println!("Simulated with best play: {}", Simulation::new(&skirmish, solver)?.run(1, 0..20_000)?);
    Ok(())
}
