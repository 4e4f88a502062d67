//! The spells that are not modelled. Each is written as its level and its name.

use super::Fate;

/// Those that bear on a fight, under what they do.
const LEFT_OUT: &[(&str, &str)] = &[
    (
        "bringing in another fighter",
        "1 Find Familiar, 2 Find Steed, 3 Animate Dead, 3 Conjure Animals, \
         4 Conjure Minor Elementals, 4 Conjure Woodland Beings, 4 Faithful Hound, 4 Giant Insect, \
         4 Guardian of Faith, 5 Animate Objects, 5 Conjure Elemental, 6 Conjure Fey, 6 Create Undead, \
         6 Planar Ally, 7 Conjure Celestial, 7 Simulacrum, 9 Gate",
    ),
    (
        "changing a fighter's form",
        "2 Alter Self, 4 Polymorph, 8 Animal Shapes, 9 Shapechange, 9 True Polymorph",
    ),
    (
        "ruling another's will",
        "2 Calm Emotions, 2 Suggestion, 4 Compulsion, 4 Dominate Beast, 5 Dominate Person, \
         6 Irresistible Dance, 6 Magic Jar, 6 Mass Suggestion, 8 Dominate Monster",
    ),
    (
        "stopping or ending other magic",
        "2 Silence, 3 Counterspell, 3 Dispel Magic, 6 Globe of Invulnerability, 8 Antimagic Field",
    ),
    (
        "putting a fighter out of reach",
        "3 Blink, 4 Resilient Sphere, 5 Antilife Shell, 5 Telekinesis, 5 Wall of Force, \
         5 Wall of Stone, 7 Forcecage, 7 Plane Shift, 7 Reverse Gravity, 8 Maze, 9 Prismatic Wall",
    ),
    ("turning attacks aside", "1 Sanctuary, 2 Mirror Image, 2 Warding Bond"),
    (
        "ground or weather that does harm",
        "2 Spike Growth, 3 Sleet Storm, 4 Control Water, 8 Earthquake, 9 Storm of Vengeance",
    ),
    (
        "a ward or a boon laid before the fight",
        "3 Glyph of Warding, 3 Magic Circle, 5 Hallow, 6 Contingency, 6 Forbiddance, \
         6 Guards and Wards, 6 Heroes' Feast, 7 Regenerate, 7 Symbol, 8 Antipathy/Sympathy, \
         9 Foresight",
    ),
    (
        "a boon that the keys cannot say",
        "0 Spare the Dying, 1 Goodberry, 2 Barkskin, 2 Enhance Ability, 3 Beacon of Hope, 3 Haste, \
         3 Protection from Energy, 3 Revivify, 9 Mass Heal, 9 Time Stop, 9 Wish",
    ),
    (
        "a harm that the keys cannot say",
        "2 Ray of Enfeeblement, 5 Contagion, 6 Flesh to Stone, 7 Divine Word",
    ),
];

/// Those for finding out, getting about, light, hiding, talking and making; those that take too long to cast and leave
/// nothing for a fight; and Mage Armor, which a printed armor class has counted.
const IGNORED: &str = "\
     0 Dancing Lights, 0 Druidcraft, 0 Elementalism, 0 Guidance, 0 Light, 0 Mage Hand, 0 Mending, \
     0 Message, 0 Minor Illusion, 0 Prestidigitation, 0 Thaumaturgy, 1 Alarm, 1 Comprehend Languages, \
     1 Create or Destroy Water, 1 Detect Evil and Good, 1 Detect Magic, 1 Detect Poison and Disease, \
     1 Disguise Self, 1 Expeditious Retreat, 1 Feather Fall, 1 Floating Disk, 1 Fog Cloud, \
     1 Identify, 1 Illusory Script, 1 Jump, 1 Longstrider, 1 Mage Armor, 1 Purify Food and Drink, \
     1 Silent Image, 1 Speak with Animals, 1 Unseen Servant, 2 Animal Messenger, 2 Arcane Lock, \
     2 Arcanist's Magic Aura, 2 Augury, 2 Continual Flame, 2 Darkness, 2 Darkvision, \
     2 Detect Thoughts, 2 Enthrall, 2 Find Traps, 2 Gentle Repose, 2 Gust of Wind, 2 Knock, \
     2 Levitate, 2 Locate Animals or Plants, 2 Locate Object, 2 Magic Mouth, 2 Misty Step, \
     2 Pass without Trace, 2 Prayer of Healing, 2 Rope Trick, 2 See Invisibility, 2 Spider Climb, \
     2 Zone of Truth, 3 Clairvoyance, 3 Create Food and Water, 3 Daylight, 3 Fly, 3 Gaseous Form, \
     3 Major Image, 3 Meld into Stone, 3 Nondetection, 3 Phantom Steed, 3 Plant Growth, 3 Sending, \
     3 Speak with Dead, 3 Speak with Plants, 3 Tiny Hut, 3 Tongues, 3 Water Breathing, 3 Water Walk, \
     4 Arcane Eye, 4 Dimension Door, 4 Divination, 4 Fabricate, 4 Hallucinatory Terrain, \
     4 Locate Creature, 4 Private Sanctum, 4 Secret Chest, 4 Stone Shape, 5 Awaken, 5 Commune, \
     5 Commune with Nature, 5 Contact Other Plane, 5 Creation, 5 Dream, 5 Geas, 5 Legend Lore, \
     5 Passwall, 5 Planar Binding, 5 Raise Dead, 5 Reincarnate, 5 Scrying, 5 Seeming, \
     5 Telepathic Bond, 5 Teleportation Circle, 5 Tree Stride, 6 Find the Path, 6 Instant Summons, \
     6 Move Earth, 6 Programmed Illusion, 6 Transport via Plants, 6 True Seeing, 6 Wind Walk, \
     6 Word of Recall, 7 Etherealness, 7 Magnificent Mansion, 7 Mirage Arcane, 7 Project Image, \
     7 Resurrection, 7 Sequester, 7 Teleport, 8 Clone, 8 Control Weather, 8 Demiplane, 8 Glibness, \
     9 Astral Projection, 9 Imprisonment, 9 True Resurrection";

pub(super) fn all() -> impl Iterator<Item = (&'static str, u32, Fate)> {
    let left_out = LEFT_OUT.iter().map(|&(clause, list)| (list, Fate::LeftOut(clause)));
    left_out.chain([(IGNORED, Fate::Ignored)]).flat_map(|(list, fate)| {
        list.split(',').filter_map(move |entry| {
            let (level, name) = entry.trim_ascii_start().split_at_checked(2)?;
            Some((name, level.chars().next()?.to_digit(10)?, fate))
        })
    })
}
