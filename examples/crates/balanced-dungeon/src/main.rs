//! Builds a dungeon in code, and finds the toughest boss that careful play still beats nine times in ten:
//! `cargo run -p balanced-dungeon`.

use rpg_core::dungeon::{Direction, Dungeon, Item, Room};
use rpg_core::monster::{Dragon, Foe, Goblin, Troll};
use rpg_core::simulation::{DungeonPolicy, DungeonSimulation, Tally};
use rpg_core::{Faults, chance};

fn mine(boss_health: u32) -> Result<Dungeon, Faults> {
    let adit = Room::new("adit").with_monster(Goblin).with_exit(Direction::North, "gallery");
    let gallery = Room::new("gallery")
        .with_loot(chance!(1 in 2))
        .with_exit(Direction::West, "forge")
        .with_exit(Direction::East, "office")
        .with_locked_exit(Direction::North, "seam", "Foreman's Key");
    let forge = Room::new("forge").with_effect_once(-10).with_item(Item::new("Pickaxe").with_attack(4));
    let office = Room::new("office").with_monster(Troll).with_item(Item::new("Foreman's Key"));
    let seam =
        Room::new("seam").with_monster(Foe::new(Dragon).with_name("Coal Drake").with_health(boss_health));

    let builder = Dungeon::builder("The Old Mine").start("adit").goal("seam");
    [adit, gallery, forge, office, seam].into_iter().fold(builder, |builder, room| builder.room(room)).build()
}

fn simulate(dungeon: &Dungeon, policy: DungeonPolicy) -> Tally {
    DungeonSimulation::new(dungeon, policy).run(1, 0..2000)
}

fn main() -> Result<(), Faults> {
    // More health never helps the hero, so halving finds the boundary.
    let (mut fair, mut too_hard) = (1, 1000);
    while too_hard - fair > 1 {
        let health = u32::midpoint(fair, too_hard);
        if simulate(&mine(health)?, DungeonPolicy::Careful).rate() >= 0.9 {
            fair = health;
        } else {
            too_hard = health;
        }
    }

    println!("The Coal Drake should have {fair} health.");
    for policy in [DungeonPolicy::Careful, DungeonPolicy::Rush] {
        let tally = simulate(&mine(fair)?, policy);
        println!("{policy:?} play wins {:.0}%; deaths by room: {:?}", tally.rate() * 100.0, tally.deaths());
    }
    Ok(())
}
