//! The classes that cast no spells.

use rpg_core::monster::Ability::{Charisma, Constitution, Dexterity, Strength, Wisdom};
use rpg_core::monster::DamageType::{Bludgeoning, Piercing, Slashing};
use rpg_core::monster::{Condition, Harm, Move, Rolls, Timing, Trait, Until};

use super::sheet::{Sheet, dice, points};

fn evasion() -> Trait {
    Trait::new("Evasion").with_evades().with_when(["dex"])
}

pub(super) fn barbarian(s: &mut Sheet) {
    s.armor = 10 + s.modifier(Dexterity) + s.modifier(Constitution);
    let axe =
        |s: &mut Sheet, name| s.wields(name, s.bonus(Strength), dice(1, 12, s.modifier(Strength)), Slashing);
    let [greataxe, abandon, frenzy] = ["Greataxe", "Reckless Attack", "Frenzy"].map(|name| axe(s, name));
    s.learns(1, greataxe.with_repeat(s.attacks()).with_plain());

    let moods = || ["charmed", "frightened"].into_iter().filter(|_| s.level >= 6);
    let raging = Trait::new("raging")
        .with_attack(if s.level >= 9 { 3 } else { 2 })
        .with_resist(["bludgeoning", "piercing", "slashing"])
        .with_immune(moods())
        .with_trait(Trait::new("").with_advantage(Rolls::Saves).with_when(["str"]));
    let rages = 2 + u32::from(s.level >= 3) + u32::from(s.level >= 6);
    let rage = Move::new("Rage").with_takes(Timing::Bonus).with_uses(rages).with_cures(moods());
    s.learns(1, rage.with_gains(raging.into()).with_when(["not self raging"]));

    // The condition comes after the first blow, which has its advantage from the trait.
    let reckless = Trait::new("reckless").with_advantage(Rolls::Attacks).with_advantage(Rolls::Attackers);
    let reckless = Condition::from(reckless).with_until(Until::TurnBegins);
    s.learns(2, abandon.with_repeat(s.attacks()).with_gains(reckless));
    s.has(2, Trait::new("Reckless Attack").with_advantage(Rolls::Attacks).with_when(["reckless attack"]));
    let wary = ["dex", "not self blinded or incapacitated"];
    s.has(2, Trait::new("Danger Sense").with_advantage(Rolls::Saves).with_when(wary));
    s.learns(3, frenzy.with_takes(Timing::Bonus).with_when(["self raging"]));
    s.has(7, Trait::new("Feral Instinct").with_advantage(Rolls::Initiative));
    s.lacks(7, "Feral Instinct", "acting when surprised");
    s.has(9, Trait::new("Brutal Critical").with_extra(dice(1, 12, 0)).with_when(["critical"]));
    let cowed = Condition::new("frightened").with_until(Until::SourcesNextTurnEnds);
    s.learns(
        10,
        Move::new("Intimidating Presence").with_save(s.forces(Wisdom, Charisma)).with_inflicts(cowed),
    );
    s.lacks(10, "Intimidating Presence", "keeping it up with no new save");
}

pub(super) fn fighter(s: &mut Sheet) {
    // Chain mail and a shield. The second fighting style is Defense, and the improvement at level 6 goes to Wisdom.
    s.wears_metal(18 + i32::from(s.level >= 10));
    s.modifiers[Wisdom as usize] += i32::from(s.level >= 6);
    let dueling = 2;
    let sword =
        s.wields("Longsword", s.bonus(Strength), dice(1, 8, s.modifier(Strength) + dueling), Slashing);
    s.learns(1, sword.with_repeat(s.attacks()).with_plain());
    let wind = dice(1, 10, s.level as i32);
    s.learns(1, Move::new("Second Wind").with_takes(Timing::Bonus).with_heal(wind).with_uses(1));
    s.learns(2, Move::new("Action Surge").with_takes(Timing::Free).with_extra_action().with_uses(1));
    s.has(3, Trait::new("Improved Critical").with_critical_on(19));
    // Remarkable Athlete, since initiative is a Dexterity check.
    s.alertness = if s.level >= 7 { (s.proficiency() + 1) / 2 } else { 0 };
    s.has(9, Trait::new("Indomitable").with_rerolls().with_uses(1));
}

pub(super) fn monk(s: &mut Sheet) {
    let dexterity = s.modifier(Dexterity);
    s.armor = 10 + dexterity + s.modifier(Wisdom);
    // The unarmed strikes need an attack before them.
    let staff = |s: &mut Sheet, name| {
        let blow = s.wields(name, s.bonus(Dexterity), dice(1, 8, dexterity), Bludgeoning);
        blow.with_repeat(s.attacks()).with_gains(Condition::new("attacking").with_until(Until::TurnEnds))
    };
    let (quarterstaff, stunning) = (staff(s, "Quarterstaff"), staff(s, "Stunning Strike"));
    s.learns(1, quarterstaff.with_plain());

    let fist = Harm::new(dice(1, if s.level >= 5 { 6 } else { 4 }, dexterity), Bludgeoning);
    let empowered = (s.level >= 6).then_some("magical");
    let unarmed = |name| {
        let strike = Move::new(name).with_harm(fist).with_takes(Timing::Bonus).with_tags(empowered);
        strike.with_when(["self attacking"])
    };
    s.learns(1, unarmed("Unarmed Strike"));
    s.pool(2, "ki", s.level);
    let mut flurry = unarmed("Flurry of Blows").with_repeat(2).with_cost("ki", 1);
    if s.level >= 3 {
        let trip = Move::new("Open Hand Technique").with_save(s.forces(Dexterity, Wisdom));
        flurry =
            flurry.with_on_hit(trip.with_inflicts(Condition::new("prone")).with_when(["not target prone"]));
    }
    s.learns(2, flurry);
    let nimble = Trait::new("").with_advantage(Rolls::Saves).with_when(["dex"]);
    let dodging =
        Condition::from(Trait::new("dodging").with_disadvantage(Rolls::Attackers).with_trait(nimble));
    let defense = Move::new("Patient Defense").with_takes(Timing::Bonus).with_cost("ki", 1);
    s.learns(2, defense.with_gains(dodging.with_until(Until::TurnBegins).with_until(Until::SourceStops)));
    s.lacks(3, "Deflect Missiles", "");

    let stun = Move::new("").with_save(s.forces(Constitution, Wisdom)).with_cost("ki", 1);
    let stunned = Condition::new("stunned").with_until(Until::SourcesNextTurnEnds);
    s.learns(5, stunning.with_on_hit(stun.with_inflicts(stunned).with_when(["not target stunned"])));
    s.lacks(5, "Stunning Strike", "with an unarmed strike");
    s.learns(6, Move::new("Wholeness of Body").with_heal(points(3 * s.level)).with_uses(1));
    s.has(7, evasion());
    let stillness = Move::new("Stillness of Mind").with_cures(["charmed", "frightened"]);
    s.learns(7, stillness.with_when(["self charmed or frightened"]));
    s.has(10, Trait::new("Purity of Body").with_immune(["poison", "poisoned", "diseased"]));
}

pub(super) fn rogue(s: &mut Sheet) {
    // Leather. The improvement at level 10 goes to Wisdom.
    s.armor = 11 + s.modifier(Dexterity);
    s.modifiers[Wisdom as usize] += i32::from(s.level >= 10);
    let sword = s.wields("Shortsword", s.bonus(Dexterity), dice(1, 6, s.modifier(Dexterity)), Piercing);
    let other = Move::new("Off-hand Sword").with_harm(Harm::new(dice(1, 6, 0), Piercing));
    // The second sword needs the first before it, and nothing else here wants a rogue's bonus action.
    s.learns(1, Move::new("Two Swords").with_combo([sword.name(), other.name()]).with_plain());
    [sword, other].into_iter().for_each(|part| s.learns(1, part.with_takes(Timing::Part)));

    s.once_a_turn(1, "sneak attack");
    let sneak =
        Trait::new("Sneak Attack").with_extra(dice(s.level.div_ceil(2), 6, 0)).with_cost("sneak attack", 1);
    s.has(1, sneak.clone().with_when(["weapon", "advantage"]));
    s.has(1, sneak.with_when(["weapon", "self helped", "not advantage or disadvantage"]));
    s.has(
        5,
        Trait::new("Uncanny Dodge")
            .with_halves()
            .with_takes(Timing::Reaction)
            .with_when(["not self blinded"]),
    );
    s.has(7, evasion());
}
