//! The classes whose spells come from a god, or from nature.

use rpg_core::dice::Chance;
use rpg_core::monster::Ability::{Charisma, Dexterity, Strength, Wisdom};
use rpg_core::monster::DamageType::{Bludgeoning, Fire, Piercing, Radiant, Slashing};
use rpg_core::monster::{Condition, Harm, Move, Rolls, Save, Trait, Trigger, Until};

use super::sheet::{Pick, Sheet, dice, pick, points};
use crate::spells::Payment;

const CHANNEL: &str = "channel divinity";

const CLERIC: &[Pick] = &[
    pick("Sacred Flame"),
    pick("Bless"),
    pick("Cure Wounds").raised(),
    pick("Guiding Bolt").raised(),
    pick("Healing Word"),
    pick("Hold Person"),
    pick("Lesser Restoration"),
    pick("Spiritual Weapon"),
    pick("Mass Healing Word"),
    pick("Spirit Guardians").raised(),
    pick("Flame Strike"),
    pick("Mass Cure Wounds"),
];

const DRUID: &[Pick] = &[
    pick("Cure Wounds").raised(),
    pick("Entangle"),
    pick("Healing Word"),
    pick("Thunderwave").raised().until(4),
    pick("Hold Person"),
    pick("Moonbeam"),
    pick("Call Lightning"),
    pick("Lightning Bolt").raised(),
    pick("Ice Storm"),
    pick("Mass Cure Wounds"),
];

/// Sends creatures of some types running, out to 30 feet.
fn turning(name: &str, types: &str, save: Save) -> Move {
    let turned = Condition::from(Trait::new("turned").with_forbids(["action", "bonus", "reaction"]));
    let turning =
        Move::new(name).with_save(save).with_inflicts(turned.with_until(Until::Hurt).with_turns(10));
    turning
        .with_when([format!("target {types}")])
        .with_targets(6)
        .with_cost(CHANNEL, 1)
        .with_tags(["magical"])
}

pub(super) fn cleric(s: &mut Sheet) {
    // Chain mail and a shield.
    s.wears_metal(18);
    let mace = s.wields("Mace", s.bonus(Strength), dice(1, 6, s.modifier(Strength)), Bludgeoning);
    s.learns(1, mace.with_plain());
    s.has_full_slots();
    // Disciple of Life, and then Blessed Healer.
    let is_blessed = s.level >= 6;
    s.casts(Wisdom, CLERIC, &|spell| spell.with_bonus_healing(2, is_blessed));

    s.pool(2, CHANNEL, if s.level >= 6 { 2 } else { 1 });
    let mut turn = turning("Turn Undead", "undead", s.forces(Wisdom, Wisdom));
    if s.level >= 5 {
        let weak = format!(
            "target cr 0 or cr 1/8 or cr 1/4 or cr 1/2{}",
            if s.level >= 8 { " or cr 1" } else { "" }
        );
        turn = turn.with_on_hit(Move::new("Destroy Undead").with_slays().with_when([weak]));
    }
    s.learns(2, turn);
    let preserve = Move::new("Preserve Life").with_ally().with_heal(points(5 * s.level / 2)).with_targets(2);
    s.learns(2, preserve.with_when(["target bloodied"]).with_cost(CHANNEL, 1));

    s.once_a_turn(8, "divine strike");
    let strike = Trait::new("Divine Strike").with_extra(Harm::new(dice(1, 8, 0), Radiant));
    s.has(8, strike.with_when(["weapon"]).with_cost("divine strike", 1));

    let miracle = s.spell(Wisdom, "Mass Cure Wounds").paid(Payment::AtWill).moves;
    let answered =
        miracle.into_iter().fold(Trait::new("answered").with_on(Trigger::TurnEnds), Trait::with_does);
    let answered =
        Condition::from(answered).with_until(Until::TurnEnds).with_chance(Chance::percent(s.level));
    s.learns(10, Move::new("Divine Intervention").with_gains(answered).with_uses(1));
}

pub(super) fn druid(s: &mut Sheet) {
    // Leather and a shield.
    s.armor = 13 + s.modifier(Dexterity);
    let flame = s.wields("Produce Flame", s.bonus(Wisdom), dice(s.cantrip_dice(), 8, 0), Fire);
    s.learns(1, flame.with_tags(["ranged", "spell"]).with_plain());
    s.has_full_slots();
    s.casts(Wisdom, DRUID, &|spell| spell);
    s.lacks(2, "Wild Shape", "");
    s.has(6, Trait::new("Land's Stride").with_advantage(Rolls::Saves).with_when(["entangle"]));
    let unmoved =
        Trait::new("").with_immune(["charmed", "frightened"]).with_when(["target elemental or fey"]);
    s.has(
        10,
        Trait::new("Nature's Ward").with_immune(["poison", "poisoned", "diseased"]).with_trait(unmoved),
    );
}

pub(super) fn paladin(s: &mut Sheet) {
    // Chain mail and a shield.
    s.wears_metal(18);
    let (charisma, dueling) = (s.modifier(Charisma), if s.level >= 2 { 2 } else { 0 });
    let sword = |s: &mut Sheet, name: &str| {
        let blow = dice(1, 8, s.modifier(Strength) + dueling);
        s.wields(name, s.bonus(Strength), blow, Slashing).with_repeat(s.attacks())
    };
    let longsword = sword(s, "Longsword");
    s.learns(1, longsword.with_plain());
    s.learns(1, Move::new("Lay on Hands").with_ally().with_heal(points(5 * s.level)).with_uses(1));
    s.lacks(1, "Lay on Hands", "spending it in parts, or on poison");

    // A smite is the sword by another name, so that whether to spend a slot is a choice.
    s.has_half_slots();
    for slot in 1..=s.highest_slot() {
        let name = if slot == 1 { "Divine Smite".into() } else { format!("Divine Smite at level {slot}") };
        for (more, target) in [(1, "not target undead or fiend"), (2, "target undead or fiend")] {
            let smite = Trait::new("Divine Smite").with_extra(Harm::new(dice(slot + more, 8, 0), Radiant));
            s.has(2, smite.with_slot(slot).with_when([&name, target]));
        }
        let smite = sword(s, &name);
        s.learns(2, smite);
    }
    s.casts(Charisma, &[pick("Bless"), pick("Cure Wounds"), pick("Shield of Faith")], &|spell| spell);

    s.pool(3, CHANNEL, 1);
    let sacred = Condition::new("armed with light").with_to_hit(charisma);
    s.learns(3, Move::new("Sacred Weapon").with_gains(sacred).with_cost(CHANNEL, 1));
    s.lacks(3, "Sacred Weapon", "passing resistance");
    s.learns(3, turning("Turn the Unholy", "fiend or undead", s.forces(Wisdom, Charisma)));
    s.has(3, Trait::new("Divine Health").with_immune(["diseased"]));

    let wards = [(7, "charmed"), (10, "frightened")].into_iter().filter(|&(level, _)| s.level >= level);
    let aura =
        Trait::new("in an aura").with_saves(charisma).with_immune(wards.map(|(_, condition)| condition));
    let spread = Move::new("").with_ally().with_all_targets();
    let spread = spread.with_gains(Condition::from(aura).with_until(Until::SourceFalls));
    // It is spread in each turn, since whoever falls is rid of it.
    s.has(6, Trait::new("Aura of Protection").with_on(Trigger::TurnBegins).with_does(spread));
    s.lacks(6, "Aura of Protection", "before the paladin's first turn");
}

pub(super) fn ranger(s: &mut Sheet) {
    // Scale mail.
    s.wears_metal(16);
    let archery = if s.level >= 2 { 2 } else { 0 };
    let bow = s.wields("Longbow", s.bonus(Dexterity) + archery, dice(1, 8, s.modifier(Dexterity)), Piercing);
    s.learns(1, bow.with_tags(["ranged"]).with_repeat(s.attacks()).with_plain());
    s.has_half_slots();
    s.casts(
        Wisdom,
        &[pick("Cure Wounds").raised(), pick("Hunter's Mark"), pick("Lesser Restoration")],
        &|spell| spell,
    );
    s.once_a_turn(3, "colossus slayer");
    let slayer = Trait::new("Colossus Slayer").with_extra(dice(1, 8, 0)).with_cost("colossus slayer", 1);
    s.has(3, slayer.with_when(["weapon", "target hurt"]));
    s.has(7, Trait::new("Steel Will").with_advantage(Rolls::Saves).with_when(["frightened"]));
    s.has(8, Trait::new("Land's Stride").with_advantage(Rolls::Saves).with_when(["entangle"]));
}
