//! The spells that are modelled, by level.

use rpg_core::monster::Ability::{
    Charisma as Cha, Constitution as Con, Dexterity as Dex, Intelligence as Int, Strength as Str,
    Wisdom as Wis,
};
use rpg_core::monster::DamageType::*;
use rpg_core::monster::Rolls::{self, Attackers, Attacks};
use rpg_core::monster::{Trigger, Until};

use super::keys::Effect::{self, *};
use super::keys::Key::{self, *};
use super::keys::{Row, d, flat, spell};

const HELD: Until = Until::Concentration;
const FOCUS: Effect = Ends(HELD);
const ITS_TURN: Effect = Ends(Until::TurnEnds);
const NO_TURN: Effect = Forbids(&["action", "bonus"]);
const ALIVE: Key = Only("not target undead or construct");
const HUMANOID: Key = Only("target humanoid");
const OTHERWORLDLY: Effect = When("target aberration or celestial or elemental or fey or fiend or undead");
const PARALYZES: Key = Inflicts("paralyzed", &[FOCUS, SaveEnds(Wis)]);
const ENTANGLES: Key = Inflicts("restrained", &[FOCUS, SaveEnds(Str)]);
const CHARMED: Key = Inflicts("charmed", &[Ends(Until::Hurt)]);
const ENTRANCES: Key = Inflicts("entranced", &[Is(&["charmed", "incapacitated"]), FOCUS, Ends(Until::Hurt)]);
const VANISHES: Key = Gains("invisible", &[FOCUS, Ends(Until::Attacks)]);
/// One who is being fought saves with advantage, and so must fail twice.
const CHARMS: Key = OnHit(&[Save(Wis), CHARMED]);
const SPIRIT_BLOW: Key = Deals(d(1, 8).plus_modifier().up_slowly(), Force);
const DAZZLES: Key = Inflicts("blinded", &[Ends(Until::SourcesTurnBegins)]);
const HEAT: Key = Deals(d(2, 8).up(1), Fire);
const SEARS: Key = Inflicts("seared", &[Disadvantage(Attacks), Ends(Until::SourcesTurnBegins)]);
const SUNLIGHT: &str = "its edge against undead and oozes";
const LINGERS: &str = "what it does after it is cast";

#[rustfmt::skip]
pub(super) static SPELLS: &[Row] = &[
    spell("Acid Splash", 0, &[Save(Dex), Deals(d(1, 6), Acid), Targets(2)]),
    spell("Chill Touch", 0, &[Ranged, Deals(d(1, 8), Necrotic), Inflicts("chilled", &[
        Forbids(&["healing"]), Part(&[When("self undead"), When("self marked"), Disadvantage(Attacks)]),
        Ends(Until::SourcesTurnBegins)])]),
    spell("Eldritch Blast", 0, &[Ranged, Strikes(d(1, 10), Force), Beams]),
    spell("Fire Bolt", 0, &[Ranged, Deals(d(1, 10), Fire)]),
    spell("Poison Spray", 0, &[Save(Con), Deals(d(1, 12), Poison)]),
    spell("Produce Flame", 0, &[Ranged, Deals(d(1, 8), Fire)]),
    spell("Ray of Frost", 0, &[Ranged, Deals(d(1, 8), Cold)]),
    spell("Resistance", 0, &[Ally, Gains("braced", &[When("save"), AddsD4, FOCUS, Ends(Until::Saves)])]),
    spell("Sacred Flame", 0, &[Save(Dex), Deals(d(1, 8), Radiant)]),
    spell("Shillelagh", 0, &[Bonus, Again(Until::BattleEnds, &[Melee, Strikes(d(1, 8).plus_modifier(), Bludgeoning)])]),
    spell("Shocking Grasp", 0, &[Melee, Deals(d(1, 8), Lightning),
        Inflicts("jolted", &[Forbids(&["reaction"]), Ends(Until::TurnBegins)])]),
    spell("True Strike", 0, &[Gains("taking aim", &[Advantage(Attacks), FOCUS, Ends(Until::Attacks)])]),
    spell("Vicious Mockery", 0, &[Save(Wis), Deals(d(1, 4), Psychic),
        Inflicts("mocked", &[Disadvantage(Attacks), Ends(Until::Attacks), ITS_TURN])]),

    spell("Animal Friendship", 1, &[Only("target beast"), Save(Wis), CHARMED, MoreTargets]),
    spell("Bane", 1, &[Save(Cha), Inflicts("under a bane", &[LosesD4, FOCUS]), Targets(3), MoreTargets]),
    spell("Bless", 1, &[Ally, Gains("blessed", &[AddsD4, FOCUS]), Targets(3), MoreTargets]),
    spell("Burning Hands", 1, &[Save(Dex), Deals(d(3, 6).up(1), Fire), Half, Cone(15)]),
    spell("Charm Person", 1, &[HUMANOID, Save(Wis), CHARMS, MoreTargets]),
    spell("Color Spray", 1, &[Overcomes(d(6, 10).up(2)), Inflicts("blinded", &[Ends(Until::SourcesNextTurnEnds)]), Cone(15)]),
    spell("Command", 1, &[Only("not target undead"), Save(Wis), Inflicts("halted", &[NO_TURN, ITS_TURN]), MoreTargets]),
    spell("Cure Wounds", 1, &[Ally, Heals(d(1, 8).plus_modifier().up(1))]),
    spell("Divine Favor", 1, &[Bonus, Gains("favored", &[When("weapon"), Extra(d(1, 4), Some(Radiant)), FOCUS])]),
    spell("Entangle", 1, &[Save(Str), ENTANGLES, Cube(20)]),
    spell("Faerie Fire", 1, &[Save(Dex), Inflicts("outlined", &[Advantage(Attackers), FOCUS]), Cube(20)]),
    spell("False Life", 1, &[Temporary(d(1, 4).plus(4).up_points(5))]),
    spell("Grease", 1, &[Save(Dex), Inflicts("prone", &[]), Cube(10)]).lacking(LINGERS),
    spell("Guiding Bolt", 1, &[Ranged, Deals(d(4, 6).up(1), Radiant),
        Inflicts("glittering", &[Advantage(Attackers), Ends(Until::Attacked), Ends(Until::SourcesNextTurnEnds)])]),
    spell("Healing Word", 1, &[Bonus, Ally, Heals(d(1, 4).plus_modifier().up(1))]),
    spell("Hellish Rebuke", 1, &[Reaction(&[On(Trigger::IsHurt), Does(&[Save(Dex), Deals(d(2, 10).up(1), Fire), Half])])]),
    spell("Heroism", 1, &[Ally, Cures(&["frightened"]), MoreTargets, Gains("heroic", &[
        Immune(&["frightened"]), On(Trigger::TurnBegins), Does(&[Temporary(flat(0).plus_modifier())]), FOCUS])]),
    spell("Hideous Laughter", 1, &[Save(Wis), Inflicts("laughing", &[Is(&["incapacitated", "prone"]), FOCUS, SaveEnds(Wis)])])
        .lacking("the save on being hurt"),
    spell("Hunter's Mark", 1, &[Bonus, Gains("hunting", &[When("weapon"), Extra(d(1, 6), None), FOCUS])]),
    spell("Ice Knife", 1, &[Ranged, Deals(d(1, 10), Piercing),
        OnHit(&[Save(Dex), Deals(d(2, 6).up(1), Cold)]), OnMiss(&[Save(Dex), Deals(d(2, 6).up(1), Cold)])]),
    spell("Inflict Wounds", 1, &[Melee, Deals(d(3, 10).up(1), Necrotic)]),
    spell("Magic Missile", 1, &[Unerring, Deals(d(1, 4).plus(1), Force), Darts(3)]),
    spell("Protection from Evil and Good", 1, &[Ally,
        Gains("warded from evil", &[OTHERWORLDLY, Disadvantage(Attackers), Immune(&["charmed", "frightened"]), FOCUS])]),
    spell("Ray of Sickness", 1, &[Ranged, Deals(d(2, 8).up(1), Poison), Inflicts("poisoned", &[Ends(Until::SourcesNextTurnEnds)])]),
    spell("Shield", 1, &[Reaction(&[Armor(5), Does(&[Gains("shielded", &[Armor(5), Ends(Until::TurnBegins)])])])]),
    spell("Shield of Faith", 1, &[Bonus, Ally, Gains("shielded by faith", &[Armor(2), FOCUS])]),
    spell("Sleep", 1, &[Only("not target undead or unconscious"), Overcomes(d(5, 8).up(2)), Sphere(20),
        Inflicts("asleep", &[Is(&["unconscious", "charmed"]), Ends(Until::Hurt)])]),
    spell("Thunderwave", 1, &[Save(Con), Deals(d(2, 8).up(1), Thunder), Half, Cube(15)]),

    spell("Acid Arrow", 2, &[Ranged, Deals(d(4, 4).up(1), Acid), Half,
        Inflicts("dripping with acid", &[Hurts(d(2, 4).up(1), Acid), Turns(1)])]),
    spell("Aid", 2, &[Ally, Temporary(flat(5).up_points(5)), Targets(3)]).lacking("raising the dying"),
    spell("Blindness/Deafness", 2, &[Save(Con), Inflicts("blinded", &[SaveEnds(Con)]), MoreTargets]),
    spell("Blur", 2, &[Gains("blurred", &[Disadvantage(Attackers), FOCUS])]),
    spell("Branding Smite", 2, &[Bonus, Gains("ready to brand", &[When("weapon"), Extra(d(2, 6).up(1), Some(Radiant)),
        On(Trigger::Hits), Does(&[Cures(&["ready to brand"])]), FOCUS])]),
    spell("Enlarge/Reduce", 2, &[Ally, Gains("enlarged", &[
        Part(&[When("weapon"), Extra(d(1, 4), None)]), Part(&[When("str"), Advantage(Rolls::Saves)]), FOCUS])])
        .lacking("shrinking an enemy"),
    spell("Flame Blade", 2, &[Bonus, Again(HELD, &[Melee, Deals(d(3, 6).up_slowly(), Fire)])]),
    spell("Flaming Sphere", 2, &[Again(HELD, &[Bonus, Save(Dex), Deals(d(2, 6).up(1), Fire), Half])])
        .lacking("burning those who stay beside it"),
    spell("Heat Metal", 2, &[Only("target in metal armor"), Unerring, HEAT, SEARS, OnHit(&[Inflicts("in hot metal", &[FOCUS])]),
        Again(HELD, &[Bonus, Only("target in hot metal"), Only("target marked"), Unerring, HEAT, SEARS])]),
    spell("Hold Person", 2, &[HUMANOID, Save(Wis), PARALYZES, MoreTargets]),
    spell("Invisibility", 2, &[Ally, VANISHES, MoreTargets]),
    spell("Lesser Restoration", 2, &[Ally, Cures(&["blinded", "paralyzed", "poisoned", "diseased"])]),
    spell("Magic Weapon", 2, &[Bonus, Ally, Gains("magically armed", &[When("weapon"), ToHit(1), Blows(1), FOCUS])])
        .lacking("passing resistance, and a higher slot"),
    spell("Mind Spike", 2, &[Save(Wis), Deals(d(3, 8).up(1), Psychic), Half]),
    spell("Moonbeam", 2, &[Save(Con), Deals(d(2, 10).up(1), Radiant), Half,
        Again(HELD, &[Save(Con), Deals(d(2, 10).up(1), Radiant), Half])]),
    spell("Protection from Poison", 2, &[Ally, Cures(&["poisoned"]),
        Gains("warded from poison", &[Resist(&["poison"]), Part(&[When("poisoned"), Advantage(Rolls::Saves)])])]),
    spell("Scorching Ray", 2, &[Ranged, Deals(d(2, 6), Fire), Darts(3)]),
    spell("Shatter", 2, &[Save(Con), Deals(d(3, 8).up(1), Thunder), Half, Sphere(10)]),
    spell("Spiritual Weapon", 2, &[Bonus, Melee, SPIRIT_BLOW, Again(Until::BattleEnds, &[Bonus, Melee, SPIRIT_BLOW])]),
    spell("Web", 2, &[Save(Dex), ENTANGLES, Cube(20)]),

    spell("Bestow Curse", 3, &[Save(Wis), Inflicts("cursed", &[On(Trigger::TurnBegins),
        Does(&[OnSelf, Save(Wis), Inflicts("idle", &[Forbids(&["action"]), ITS_TURN])]), FOCUS])]).lacking("the other curses"),
    spell("Call Lightning", 3, &[Save(Dex), Deals(d(3, 10).up(1), Lightning), Half,
        Again(HELD, &[Save(Dex), Deals(d(3, 10).up(1), Lightning), Half])]),
    spell("Fear", 3, &[Save(Wis), Inflicts("fleeing", &[Is(&["frightened"]), Forbids(&["action"]), FOCUS, SaveEnds(Wis)]), Cone(30)]),
    spell("Fireball", 3, &[Save(Dex), Deals(d(8, 6).up(1), Fire), Half, Sphere(20)]),
    spell("Hypnotic Pattern", 3, &[Save(Wis), ENTRANCES, Cube(30)]),
    spell("Lightning Bolt", 3, &[Save(Dex), Deals(d(8, 6).up(1), Lightning), Half, Line(100)]),
    spell("Mass Healing Word", 3, &[Bonus, Ally, Heals(d(1, 4).plus_modifier().up(1)), Targets(6)]),
    spell("Remove Curse", 3, &[Ally, Cures(&["cursed"])]),
    spell("Slow", 3, &[Save(Wis), Targets(6), Inflicts("slowed", &[
        Armor(-2), Part(&[When("dex"), Saves(-2)]), Forbids(&["reaction", "bonus", "combo"]), FOCUS, SaveEnds(Wis)])])
        .lacking("delaying spells"),
    spell("Spirit Guardians", 3, &[Gains("ringed by spirits", &[On(Trigger::EnemysTurnBegins), Radius(15),
        Does(&[Save(Wis), Deals(d(3, 8).up(1), Radiant), Half]), FOCUS])]),
    spell("Stinking Cloud", 3, &[Save(Con), Inflicts("retching", &[Is(&["poisoned"]), Forbids(&["action"]), ITS_TURN]), Sphere(20)])
        .lacking(LINGERS),
    spell("Vampiric Touch", 3, &[Melee, Deals(d(3, 6).up(1), Necrotic), Again(HELD, &[Melee, Deals(d(3, 6).up(1), Necrotic)])])
        .lacking("healing its caster"),
    spell("Wind Wall", 3, &[Save(Str), Deals(d(3, 8), Bludgeoning), Half, Line(50)]).lacking("turning arrows"),

    spell("Banishment", 4, &[Save(Cha), MoreTargets,
        Inflicts("banished", &[Is(&["incapacitated"]), Immune(&["all"]), FOCUS, Turns(10)])])
        .lacking("that nobody aims at the banished, and that some never return"),
    spell("Black Tentacles", 4, &[Save(Dex), Cube(20),
        Inflicts("seized", &[Is(&["restrained"]), Hurts(d(3, 6), Bludgeoning), FOCUS, SaveEnds(Str)])]),
    spell("Blight", 4, &[ALIVE, Save(Con), Deals(d(8, 8).up(1), Necrotic), Half]),
    spell("Charm Monster", 4, &[Save(Wis), CHARMS, MoreTargets]),
    spell("Confusion", 4, &[Save(Wis), Sphere(10), Inflicts("confused", &[Forbids(&["reaction"]), On(Trigger::TurnBegins),
        Does(&[OnSelf, Inflicts("bewildered", &[NO_TURN, ITS_TURN, Percent(80)])]), FOCUS, SaveEnds(Wis)])])
        .lacking("blows at random, and a higher slot"),
    spell("Death Ward", 4, &[Ally, Gains("warded from death", &[EnduresOnce])]),
    spell("Fire Shield", 4, &[Gains("wreathed in flame", &[
        Resist(&["cold"]), Part(&[On(Trigger::IsHit), When("melee"), Does(&[Unerring, Deals(d(2, 8), Fire)])])])]),
    spell("Freedom of Movement", 4, &[Ally, Cures(&["grappled"]),
        Gains("unhindered", &[Immune(&["grappled"]), Part(&[When("magical"), Immune(&["paralyzed", "restrained"])])])]),
    spell("Greater Invisibility", 4, &[Ally, Gains("invisible", &[FOCUS])]),
    spell("Ice Storm", 4, &[Save(Dex), Deals(d(2, 8).up(1), Bludgeoning), Deals(d(4, 6), Cold), Half, Sphere(20)]),
    spell("Phantasmal Killer", 4, &[Save(Wis), Inflicts("haunted", &[Is(&["frightened"]), On(Trigger::TurnEnds),
        Does(&[OnSelf, Save(Wis), Deals(d(4, 10).up(1), Psychic), OnMiss(&[Cures(&["haunted"])])]), FOCUS])]),
    spell("Stoneskin", 4, &[Ally,
        Gains("hard as stone", &[When("not magical"), Resist(&["bludgeoning", "piercing", "slashing"]), FOCUS])]),
    spell("Vitriolic Sphere", 4, &[Save(Dex), Deals(d(10, 4).up(2), Acid), Half, Sphere(20),
        Inflicts("dripping with acid", &[Hurts(d(5, 4), Acid), Turns(1)])]),
    spell("Wall of Fire", 4, &[Save(Dex), Deals(d(5, 8).up(1), Fire), Half, Line(60)]).lacking(LINGERS),

    spell("Arcane Hand", 5, &[Melee, Deals(d(4, 8).up(2), Force), Again(HELD, &[Bonus, Melee, Deals(d(4, 8).up(2), Force)])])
        .lacking("all but the fist"),
    spell("Cloudkill", 5, &[Save(Con), Deals(d(5, 8).up(1), Poison), Half, Sphere(20)]).lacking(LINGERS),
    spell("Cone of Cold", 5, &[Save(Con), Deals(d(8, 8).up(1), Cold), Half, Cone(60)]),
    spell("Dispel Evil and Good", 5, &[Gains("warded from the planes", &[
        When("target celestial or elemental or fey or fiend or undead"), Disadvantage(Attackers), FOCUS])])
        .lacking("dismissing a creature, and breaking a charm"),
    spell("Flame Strike", 5, &[Save(Dex), Deals(d(4, 6).up(1), Fire), Deals(d(4, 6), Radiant), Half, Sphere(10)]),
    spell("Greater Restoration", 5, &[Ally, Cures(&["charmed", "petrified", "cursed"])]).lacking("restoring maximum health"),
    spell("Hold Monster", 5, &[Only("not target undead"), Save(Wis), PARALYZES, MoreTargets]),
    spell("Insect Plague", 5, &[Save(Con), Deals(d(4, 10).up(1), Piercing), Half, Sphere(20)]).lacking(LINGERS),
    spell("Mass Cure Wounds", 5, &[Ally, Heals(d(3, 8).plus_modifier().up(1)), Targets(6)]),
    spell("Mislead", 5, &[VANISHES]),
    spell("Modify Memory", 5, &[Save(Wis), OnHit(&[Save(Wis), ENTRANCES])]),

    spell("Blade Barrier", 6, &[Save(Dex), Deals(d(6, 10), Slashing), Half, Line(100)]).lacking(LINGERS),
    spell("Chain Lightning", 6, &[Save(Dex), Deals(d(10, 8), Lightning), Half, Targets(4), MoreTargets]),
    spell("Circle of Death", 6, &[Save(Con), Deals(d(8, 6).up(2), Necrotic), Half, Sphere(60)]),
    spell("Disintegrate", 6, &[Save(Dex), Deals(d(10, 6).plus(40).up(3), Force)]).lacking("killing outright at 0 health"),
    spell("Eyebite", 6, &[Save(Wis), Inflicts("asleep", &[Is(&["unconscious"]), FOCUS, Ends(Until::Hurt)])])
        .lacking("a new victim in each turn"),
    spell("Freezing Sphere", 6, &[Save(Con), Deals(d(10, 6).up(1), Cold), Half, Sphere(60)]),
    spell("Harm", 6, &[Save(Con), Deals(d(14, 6), Necrotic), Half, OnHit(&[Withers])]).lacking("stopping at 1 health"),
    spell("Heal", 6, &[Ally, Heals(flat(70).up_points(10)), Cures(&["blinded", "diseased"])]),
    spell("Sunbeam", 6, &[Save(Con), Deals(d(6, 8), Radiant), Half, Line(60), DAZZLES,
        Again(HELD, &[Save(Con), Deals(d(6, 8), Radiant), Half, Line(60), DAZZLES])]).lacking(SUNLIGHT),
    spell("Wall of Ice", 6, &[Save(Dex), Deals(d(10, 6).up(2), Cold), Half, Line(100)]).lacking(LINGERS),
    spell("Wall of Thorns", 6, &[Save(Dex), Deals(d(7, 8).up(1), Piercing), Half, Line(60)]).lacking(LINGERS),

    spell("Arcane Sword", 7, &[Melee, Deals(d(3, 10), Force), Again(HELD, &[Bonus, Melee, Deals(d(3, 10), Force)])]),
    spell("Delayed Blast Fireball", 7, &[Save(Dex), Deals(d(12, 6).up(1), Fire), Half, Sphere(20)]).lacking("the delay"),
    spell("Finger of Death", 7, &[Save(Con), Deals(d(7, 8).plus(30), Necrotic), Half]).lacking("raising the slain"),
    spell("Fire Storm", 7, &[Save(Dex), Deals(d(7, 10), Fire), Half, Targets(20)]),
    spell("Prismatic Spray", 7, &[Save(Dex), Deals(d(10, 6), Fire), Half, Cone(60)]).lacking("every ray but the red"),

    spell("Feeblemind", 8, &[Unerring, Deals(d(4, 6), Psychic), OnHit(&[Save(Int), Inflicts("witless", &[Forbids(&["spell"])])])]),
    spell("Holy Aura", 8, &[Ally, Targets(6), Gains("haloed", &[Advantage(Rolls::Saves), Disadvantage(Attackers), FOCUS])])
        .lacking("blinding fiends and undead"),
    spell("Incendiary Cloud", 8, &[Save(Dex), Deals(d(10, 8), Fire), Half, Sphere(20)]).lacking(LINGERS),
    spell("Mind Blank", 8, &[Ally, Gains("blank of mind", &[Immune(&["psychic", "charmed"])])]),
    spell("Power Word Stun", 8, &[Overcomes(flat(150)), Inflicts("stunned", &[SaveEnds(Con)])]),
    spell("Sunburst", 8, &[Save(Con), Deals(d(12, 6), Radiant), Half, Sphere(60), Inflicts("blinded", &[SaveEnds(Con)])]).lacking(SUNLIGHT),

    spell("Meteor Swarm", 9, &[Save(Dex), Deals(d(20, 6), Fire), Deals(d(20, 6), Bludgeoning), Half, Targets(32)]),
    spell("Power Word Kill", 9, &[Overcomes(flat(100)), Slays]).lacking("killing outright at 0 health"),
    spell("Weird", 9, &[Save(Wis), Sphere(30), Inflicts("haunted", &[Is(&["frightened"]), On(Trigger::TurnEnds),
        Does(&[OnSelf, Save(Wis), Deals(d(4, 10), Psychic), OnMiss(&[Cures(&["haunted"])])]), FOCUS])]),
];
