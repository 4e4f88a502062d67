//! The classes whose spells are arcane.

use rpg_core::dice::Change;
use rpg_core::monster::Ability::{Charisma, Dexterity, Intelligence};
use rpg_core::monster::DamageType::{Fire, Force, Piercing};
use rpg_core::monster::{Condition, Move, Rolls, Timing, Trait, Trigger, Until};

use super::sheet::{Pick, Sheet, dice, pick, points};
use crate::spells::Payment;

const RANGED_SPELL: [&str; 2] = ["ranged", "spell"];

const BARD: &[Pick] = &[
    pick("Vicious Mockery"),
    pick("Faerie Fire"),
    pick("Healing Word"),
    pick("Sleep").raised().until(4),
    pick("Thunderwave").until(2),
    pick("Hold Person"),
    pick("Shatter").raised().until(5),
    pick("Hypnotic Pattern"),
    pick("Fireball").raised().from(6),
    pick("Greater Invisibility"),
    pick("Hold Monster"),
    pick("Mass Cure Wounds"),
];

const SORCERER_FIRE: &[Pick] =
    &[pick("Burning Hands").raised().until(4), pick("Scorching Ray"), pick("Fireball").raised()];
const SORCERER: &[Pick] = &[
    pick("Ray of Frost"),
    pick("Shield"),
    pick("Magic Missile").raised().from(2),
    pick("Hold Person").from(4),
    pick("Hypnotic Pattern"),
    pick("Ice Storm"),
    pick("Cone of Cold"),
];

const WARLOCK: &[Pick] = &[
    pick("Burning Hands").until(4),
    pick("Command"),
    pick("Hold Person").from(4),
    pick("Scorching Ray"),
    pick("Fireball"),
    pick("Hypnotic Pattern"),
    pick("Blight"),
    pick("Hold Monster"),
];

const WIZARD_EVOCATIONS: &[Pick] = &[
    pick("Burning Hands").raised().until(4),
    pick("Magic Missile").raised(),
    pick("Scorching Ray"),
    pick("Fireball").raised(),
    pick("Ice Storm"),
    pick("Cone of Cold"),
];
const WIZARD: &[Pick] = &[
    pick("Shield"),
    pick("Sleep").raised().until(4),
    pick("Hold Person"),
    pick("Hypnotic Pattern"),
    pick("Hold Monster"),
];

pub(super) fn bard(s: &mut Sheet) {
    // Leather.
    s.armor = 11 + s.modifier(Dexterity);
    let rapier = s.wields("Rapier", s.bonus(Dexterity), dice(1, 8, s.modifier(Dexterity)), Piercing);
    s.learns(1, rapier.with_plain());
    s.has_full_slots();
    s.casts(Charisma, BARD, &|spell| spell);

    let die = Change::Gain(dice(1, 6 + 2 * (s.level / 5), 0));
    let inspired = Condition::from(Trait::new("inspired").with_bonus_die(die));
    let inspire = Move::new("Bardic Inspiration").with_takes(Timing::Bonus).with_ally();
    // It is for another, and the one who is acting is the bard.
    let inspire = inspire.with_when(["not target acting"]);
    let inspire = inspire.with_gains(inspired.with_until(Until::Attacks).with_until(Until::Saves));
    s.learns(1, inspire.with_uses(s.modifier(Charisma).unsigned_abs()));
    s.lacks(1, "Bardic Inspiration", "keeping the die for a roll that needs it");
    // Jack of All Trades, since initiative is a Dexterity check.
    s.alertness = if s.level >= 2 { s.proficiency() / 2 } else { 0 };
    s.lacks(3, "Cutting Words", "");
    let steadied = Trait::new("steadied").with_advantage(Rolls::Saves).with_when(["charmed or frightened"]);
    let steadied =
        Condition::from(steadied).with_until(Until::SourcesNextTurnEnds).with_until(Until::SourceStops);
    s.learns(6, Move::new("Countercharm").with_ally().with_all_targets().with_gains(steadied));
}

pub(super) fn sorcerer(s: &mut Sheet) {
    // Draconic Resilience, and Elemental Affinity with fire.
    (s.armor, s.health) = (13 + s.modifier(Dexterity), s.health + s.level);
    let affinity = if s.level >= 6 { s.modifier(Charisma) } else { 0 };
    let bolt = |s: &mut Sheet, name| {
        s.wields(name, s.bonus(Charisma), dice(s.cantrip_dice(), 10, affinity), Fire).with_tags(RANGED_SPELL)
    };
    let [plain, twinned, quickened] =
        ["Fire Bolt", "Twinned Fire Bolt", "Quickened Fire Bolt"].map(|name| bolt(s, name));
    s.learns(1, plain.with_plain());
    s.has_full_slots();
    s.casts(Charisma, SORCERER_FIRE, &|spell| spell.with_bonus_damage(affinity));
    s.casts(Charisma, SORCERER, &|spell| spell);

    s.lacks(2, "Font of Magic", "turning points into slots, and back");
    s.pool(3, "sorcery points", s.level);
    s.learns(3, twinned.with_targets(2).with_cost("sorcery points", 1));
    s.learns(3, quickened.with_takes(Timing::Bonus).with_cost("sorcery points", 2));
    s.lacks(3, "Metamagic", "on any spell but Fire Bolt");
    s.lacks(6, "Elemental Affinity", "resisting fire");
}

pub(super) fn warlock(s: &mut Sheet) {
    // Leather, until the invocations: Armor of Shadows and Agonizing Blast.
    let (charisma, has_invocations) = (s.modifier(Charisma), s.level >= 2);
    s.armor = s.modifier(Dexterity) + if has_invocations { 13 } else { 11 };
    let beam = dice(1, 10, if has_invocations { charisma } else { 0 });
    let blast = s.wields("Eldritch Blast", s.bonus(Charisma), beam, Force).with_tags(RANGED_SPELL);
    s.learns(1, blast.with_repeat(s.cantrip_dice()).with_plain());
    let pact = s.level.div_ceil(2);
    s.has_only_slots(pact, s.level.min(2));
    s.casts(Charisma, WARLOCK, &|spell| spell.at_level(pact));

    let vigor = Move::new("").with_temporary(points(s.level + charisma.unsigned_abs()));
    s.has(1, Trait::new("Dark One's Blessing").with_on(Trigger::Fells).with_does(vigor));
    s.lacks(6, "Dark One's Own Luck", "");
    s.has(10, Trait::new("Fiendish Resilience").with_resist(["slashing"]).with_when(["not magical"]));
}

pub(super) fn wizard(s: &mut Sheet) {
    // Mage Armor, whose slot Arcane Recovery has given back.
    s.armor = 13 + s.modifier(Dexterity);
    // Empowered Evocation.
    let power = if s.level >= 10 { s.modifier(Intelligence) } else { 0 };
    let bolt = s.wields("Fire Bolt", s.bonus(Intelligence), dice(s.cantrip_dice(), 10, power), Fire);
    s.learns(1, bolt.with_tags(RANGED_SPELL).with_plain());
    for splash in s.spell(Intelligence, "Acid Splash").paid(Payment::AtWill).moves {
        // Potent Cantrip.
        s.learns(1, if s.level >= 6 { splash.with_half_on_miss() } else { splash });
    }
    s.has_full_slots();
    s.casts(Intelligence, WIZARD_EVOCATIONS, &|spell| spell.with_bonus_damage(power));
    s.casts(Intelligence, WIZARD, &|spell| spell);
}
