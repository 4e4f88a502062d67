//! Who goes in.
//!
//! The solver's work multiplies with everything that is counted, so each hero has one skill with `uses`, and finds
//! potions in place of heals. Each has a guard too, for the blows that monsters announce.

use super::deck::one_of;
use crate::combat::Hero;
use crate::dice::Dice;
use crate::monster::{Damage, Move};
use crate::{chance, roll};

pub(super) fn any(dice: &mut dyn Dice) -> Hero {
    let hero = |name, description| {
        Hero::default().with_name(name).with_description(description).with_heals(0).with_defense(1)
    };
    let blow = |name| Move::new(name).with_damage(Damage::Attack);
    let guard = |name| Move::new(name).with_damage(roll!("1-2")).with_block(9);
    let heroes = [
        hero("Maud Harrow", "You were a blacksmith until the village ran out of horses.")
            .with_health(32)
            .with_attack(roll!("1d6+3"))
            .with_skill(guard("Anvil"))
            .with_skill(blow("Haymaker").with_times(2).with_exposed(2))
            .with_skill(blow("Bellringer").with_stun(chance!(3 in 4)).with_uses(2)),
        hero("Tam Finch", "You steal for a living, and this is the first time that you have been asked to.")
            .with_health(28)
            .with_attack(roll!("1d8+2"))
            .with_skill(guard("Duck"))
            .with_skill(blow("Backstab").with_times(2).with_uses(2)),
        hero("Sister Odile", "Your order sends you wherever prayer has already been tried.")
            .with_health(30)
            .with_attack(roll!("2d4+1"))
            .with_skill(guard("Ward"))
            .with_skill(blow("Tithe").with_drain().with_uses(2)),
        hero("Corporal Venn", "Your war ended, and nobody told you what to do next.")
            .with_health(30)
            .with_attack(roll!("1d6+3"))
            .with_skill(guard("Parry"))
            .with_skill(Move::new("Pistol").with_damage(roll!("2d6+8")).with_uses(2)),
        hero("Ines Quill", "You failed your examinations in magic, but only the written part.")
            .with_health(26)
            .with_attack(roll!("1d6+3"))
            .with_skill(guard("Shield"))
            .with_skill(Move::new("Sparks").with_damage(roll!("1d4+2")).with_all_targets())
            .with_skill(
                Move::new("Frost").with_damage(roll!("2d4+3")).with_stun(chance!(1 in 1)).with_uses(2),
            ),
    ];
    one_of(heroes, dice)
}
