//! The figures of each class, against the SRD's tables.

use rpg_core::monster::{DataMonster, Monster, Move};
use rpg_tabletop::{class, class_names};

fn member(name: &str, level: u32) -> DataMonster {
    class(name, level).unwrap_or_else(|error| panic!("{name} {level}: {error}"))
}

fn move_of(name: &str, level: u32, wanted: &str) -> Option<Move> {
    member(name, level).moves().iter().find(|each| each.name() == wanted).cloned()
}

#[test]
fn health_armor_and_attack_follow_the_tables() {
    let rows = [
        ("barbarian", ["14 14 +5 1d12+3", "50 14 +7 1d12+4", "95 14 +9 1d12+5"]),
        ("bard", ["10 13 +4 1d8+2", "38 13 +5 1d8+2", "73 13 +6 1d8+2"]),
        ("cleric", ["10 18 +4 1d6+2", "38 18 +5 1d6+2", "73 18 +6 1d6+2"]),
        ("druid", ["10 15 +5 1d8", "38 15 +7 2d8", "73 15 +9 2d8"]),
        ("fighter", ["12 18 +5 1d8+5", "44 18 +7 1d8+6", "84 19 +9 1d8+7"]),
        ("monk", ["10 15 +5 1d8+3", "38 16 +7 1d8+4", "73 17 +9 1d8+5"]),
        ("paladin", ["12 18 +5 1d8+3", "44 18 +7 1d8+6", "84 18 +9 1d8+7"]),
        ("ranger", ["12 16 +5 1d8+3", "44 16 +9 1d8+4", "84 16 +11 1d8+5"]),
        ("rogue", ["10 14 +5 1d6+3", "38 15 +7 1d6+4", "73 16 +9 1d6+5"]),
        ("sorcerer", ["9 15 +5 1d10", "37 15 +7 2d10", "72 15 +9 2d10+5"]),
        ("warlock", ["10 13 +5 1d10", "38 15 +7 1d10+4", "73 15 +9 1d10+5"]),
        ("wizard", ["8 15 +5 1d10", "32 15 +7 2d10", "62 15 +9 2d10+5"]),
    ];
    assert!(class_names().map(str::to_lowercase).eq(rows.map(|(name, _)| name)));
    for (name, wanted) in rows {
        let found = [1, 5, 10].map(|level| member(name, level).default_stats()).map(|stats| {
            format!("{} {} {:+} {}", stats.health(), stats.armor(), stats.to_hit().unwrap(), stats.attack())
        });
        assert_eq!(found, wanted, "{name}");
    }
}

#[test]
fn slots_saves_and_features_follow_the_tables() {
    let rows = [
        ("barbarian", 6, "uses = 4"),
        ("bard", 10, "bonus_die = \"1d10\""),
        ("cleric", 1, "slots = [2]"),
        ("cleric", 5, "slots = [4, 3, 2]"),
        ("cleric", 5, "save = \"dex 15\""),
        ("cleric", 6, "{ name = \"channel divinity\", size = 2 }"),
        ("fighter", 5, "saves = { str = 7, dex = 1, con = 5, wis = 1 }"),
        ("fighter", 7, "initiative = 3"),
        ("fighter", 7, "heal = \"1d10+7\""),
        ("monk", 7, "{ name = \"ki\", size = 7 }"),
        ("paladin", 4, "slots = [3]"),
        ("ranger", 9, "slots = [4, 3, 2]"),
        ("rogue", 2, "extra = \"1d6\""),
        ("rogue", 9, "extra = \"5d6\""),
        ("rogue", 9, "saves = { str = -1, dex = 9, con = 2, int = 5, wis = 1, cha = 1 }"),
        ("warlock", 1, "slots = [1]"),
        ("warlock", 7, "slots = [0, 0, 0, 2]"),
        ("wizard", 10, "slots = [4, 3, 3, 3, 2]"),
        ("wizard", 10, "save = \"dex 17\""),
    ];
    for (name, level, wanted) in rows {
        let written = member(name, level).to_toml();
        assert!(written.contains(wanted), "no {wanted} in {written}");
    }
}

#[test]
fn each_class_is_read_back_as_it_is_written() {
    for each in class_names().flat_map(|name| (1..=10).map(move |level| member(name, level))) {
        assert_eq!(DataMonster::all_from_toml(&each.to_toml()).unwrap(), [each]);
    }
}

#[test]
fn features_and_spells_come_at_their_levels() {
    let firsts = [
        ("barbarian", "Frenzy", 3),
        ("bard", "Fireball", 6),
        ("cleric", "Turn Undead", 2),
        ("cleric", "Spiritual Weapon", 3),
        ("cleric", "Spirit Guardians at level 4", 7),
        ("cleric", "Flame Strike", 9),
        ("druid", "Call Lightning", 5),
        ("fighter", "Action Surge", 2),
        ("monk", "Stunning Strike", 5),
        ("paladin", "Divine Smite", 2),
        ("paladin", "Divine Smite at level 3", 9),
        ("ranger", "Hunter's Mark", 2),
        ("sorcerer", "Quickened Fire Bolt", 3),
        ("warlock", "Blight", 7),
        ("wizard", "Fireball", 5),
        ("wizard", "Cone of Cold", 9),
    ];
    for (name, wanted, first) in firsts {
        let levels = (1..=10).filter(|&level| move_of(name, level, wanted).is_some());
        assert!(levels.eq(first..=10), "{name}: {wanted}");
    }
}

#[test]
fn the_four_main_classes_are_whole_and_the_others_say_what_they_lack() {
    let lacks = |name, level| {
        Vec::from_iter(member(name, level).profile().unwrap().left_out().iter().map(|each| each.name.clone()))
    };
    for name in ["fighter", "rogue", "cleric", "wizard"] {
        assert_eq!(Vec::from_iter((1..=10).flat_map(|level| lacks(name, level))), [""; 0], "{name}");
    }
    assert_eq!((lacks("druid", 1), lacks("druid", 2)), (vec![], vec!["Wild Shape".into()]));
}

#[test]
fn an_unknown_class_and_a_level_out_of_range_are_told() {
    let error = |name, level| class(name, level).unwrap_err().to_string();
    assert_eq!(error("rouge", 1), "unknown class `rouge`; did you mean `rogue`?");
    assert_eq!(error("wizard", 0), "`level` must be from 1 to 10, not 0");
    assert_eq!(error("wizard", 11), "`level` must be from 1 to 10, not 11");
    assert_eq!(class("WIZARD", 3), class("wizard", 3));
}
