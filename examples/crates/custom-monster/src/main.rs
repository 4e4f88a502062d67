//! Defines a monster, fights it, and asks its exact odds: `cargo run -p custom-monster`.

use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::monster::{Monster, Stats, Strike, Turn};
use rpg_core::odds::{self, Solver};
use rpg_core::{Game, Status, chance, dice::SeededDice, roll};

/// Misses one blow in four, and each miss makes its next hit angrier.
struct Ogre;

impl Monster for Ogre {
    fn name(&self) -> &str {
        "Ogre"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(120, roll!("3d8")).with_defense(1)
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let anger = turn.memory();
        if turn.chance(chance!(1 in 4)) {
            turn.remember((anger + 1).min(2));
            return Strike::miss();
        }
        turn.remember(0);
        Strike::hit(turn.roll_attack()).times(1 + anger)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut fight = Fight::new(Hero::default().with_heals(2), Ogre)?;
    let mut solver = Solver::best();

    let blow = odds::monster_blow(&fight)?;
    println!(
        "The Ogre's first blow deals {} to {}, and {:.2} on average.",
        blow.least(),
        blow.most(),
        blow.mean()
    );
    let odds = solver.odds(&fight)?;
    println!("With best play the hero wins {:.12} of the time ({odds}).\n", odds.win());

    let mut dice = SeededDice::new(7);
    while fight.status() == Status::Playing {
        let best = solver.actions(&fight)?.first().map_or(Action::Attack, |best| best.action);
        for event in fight.apply(best, &mut dice)? {
            println!("{event}");
        }
    }
    Ok(())
}
