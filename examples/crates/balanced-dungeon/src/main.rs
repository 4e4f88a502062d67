//! Builds a dungeon in code, and finds the toughest boss that best play still beats nine times in ten:
//! `cargo run -p balanced-dungeon`.

use rpg_core::dungeon::{Direction, Dungeon, Item, Room};
use rpg_core::monster::{Dragon, Foe, Goblin, Troll};
use rpg_core::odds::{Solver, Vary};
use rpg_core::{Faults, chance};

fn mine(boss_health: u32) -> Result<Dungeon, Faults> {
    let adit = Room::new("adit").with_monster(Goblin).with_exit(Direction::North, "gallery");
    let gallery = Room::new("gallery")
        .with_loot(chance!(1 in 2))
        .with_exit(Direction::West, "forge")
        .with_exit(Direction::East, "office")
        .with_locked_exit(Direction::North, "seam", "Foreman's Key");
    let forge = Room::new("forge").with_effect(-10).once().with_item(Item::new("Pickaxe").with_attack(4));
    let office = Room::new("office").with_monster(Troll).with_item(Item::new("Foreman's Key"));
    let seam =
        Room::new("seam").with_monster(Foe::new(Dragon).with_name("Coal Drake").with_health(boss_health));

    let builder = Dungeon::builder("The Old Mine").start("adit").goal("seam");
    [adit, gallery, forge, office, seam].into_iter().fold(builder, |builder, room| builder.room(room)).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tuning = Solver::best().tune(&mine(200)?, "Coal Drake", Vary::Health, 0.9)?;
    println!("The Coal Drake should have {} health. Best play then wins {:.4}.", tuning.value, tuning.win);

    let dungeon = mine(tuning.value)?;
    println!("Its likeliest route: {}", Solver::best().report(&dungeon)?.route.join(" > "));
    println!("\nAs a file:\n\n{}", dungeon.to_toml()?);
    Ok(())
}
