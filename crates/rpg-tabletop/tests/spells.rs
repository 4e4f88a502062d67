//! The table of spells: that every row makes a valid fighter, and that its figures are the SRD's.

use std::collections::BTreeSet;

use rpg_core::dice::Roll;
use rpg_core::monster::{Damage, DataMonster, Move, Pool, Profile, Stats};
use rpg_core::roll;
use rpg_tabletop::spells::{Caster, Casting, Payment, cast, is_known, names};

const MAGE: Caster = Caster { dc: 14, to_hit: 6, modifier: 3, level: 1 };

fn fighter(Casting { moves, traits, pools }: Casting) -> Result<DataMonster, rpg_core::combat::SetupError> {
    let profile = Profile::default().with_slots([1; 9]).with_pool(Pool::new("power", 3));
    let profile =
        pools.into_iter().fold(traits.into_iter().fold(profile, Profile::with_trait), Profile::with_pool);
    let plain = DataMonster::builder("Caster", Stats::new(9, roll!("1"))).profile(profile);
    moves
        .into_iter()
        .fold(plain.add_move(Move::new("Jab").with_damage(Damage::Attack)), |b, m| b.add_move(m))
        .build()
}

fn at_will(name: &str, caster: &Caster) -> Move {
    cast(name, caster).paid(Payment::AtWill).moves.remove(0)
}

fn damage(made: &Move) -> String {
    made.harms().map(|harm| harm.to_string()).collect::<Vec<_>>().join(" plus ")
}

/// A move in words, in which like dice count the same however they are grouped.
fn gist(made: &Move) -> Vec<String> {
    let ends = |word: &str| {
        Roll::parse(word).map_or(word.into(), |roll| format!("{}-{}", roll.least(), roll.most()))
    };
    made.summary().split([' ', ',']).map(ends).collect()
}

#[test]
fn every_spell_is_valid_at_every_level_and_price() {
    let payments = [
        Payment::AtWill,
        Payment::PerDay(3),
        Payment::Slots { highest: 9 },
        Payment::Pool { name: "power", amount: 2 },
    ];
    for name in names().filter(|name| cast(name, &MAGE).is_modelled()) {
        for (level, payment) in (0..=9).flat_map(|level| payments.map(|payment| (level, payment))) {
            let caster = Caster { level: 2 * level + 1, modifier: level as i32 - 2, ..MAGE };
            let casting = cast(name, &caster).at_level(level).paid(payment);
            assert!(!casting.moves.is_empty() || !casting.traits.is_empty(), "{name}");
            fighter(casting).unwrap_or_else(|error| panic!("{name} at level {level}: {error}"));
        }
    }
}

#[test]
fn every_spell_is_read_back_as_it_is_written() {
    for name in names() {
        let caster = fighter(cast(name, &MAGE).paid(Payment::Slots { highest: 9 })).unwrap();
        assert_eq!(DataMonster::all_from_toml(&caster.to_toml()).unwrap(), [caster]);
    }
}

#[test]
fn each_spell_of_the_srd_is_listed_once() {
    // SRD 5.1 has 319, and the monsters of 5.2 cast six more.
    assert_eq!((names().count(), BTreeSet::from_iter(names()).len()), (325, 325));
}

#[test]
fn a_spell_is_modelled_or_ignored_or_left_out() {
    let fate = |name| {
        let spell = cast(name, &MAGE);
        (spell.level(), spell.is_modelled(), spell.is_ignored(), spell.left_out().is_some())
    };
    assert_eq!(fate("FIREBALL"), (3, true, false, false));
    assert_eq!(fate("cloudkill"), (5, true, false, true));
    assert_eq!(fate("detect magic"), (1, false, true, false));
    assert_eq!(fate("counterspell"), (3, false, false, true));
    assert_eq!(fate("plane shift"), (7, false, false, true));
    assert_eq!(fate("plane shift (self only)"), (7, false, true, false));
    assert_eq!(fate("moon howl"), (0, false, false, true));
    assert!(is_known("hunter’s mark") && !is_known("moon howl") && !is_known(""));
    assert_eq!(cast("Orla's acid arrow", &MAGE).name(), "Acid Arrow");
    assert_eq!(cast("wish", &MAGE).paid(Payment::AtWill), Casting::default());
}

#[test]
fn a_summary_is_in_plain_words() {
    let summary = |name| at_will(name, &MAGE).summary();
    assert_eq!(summary("bless"), "up to 3 allies are blessed [+1d4 on a d20, until concentration ends]");
    assert!(summary("hold person").ends_with("if the target is humanoid"));
    let guardians = summary("spirit guardians");
    assert!(
        guardians.contains("[when an enemy's turn begins [DC") && guardians.ends_with("ends]"),
        "{guardians}"
    );
}

#[test]
fn cantrips_grow_with_their_caster() {
    let bolts = [4, 5, 10, 11, 17].map(|level| damage(&at_will("fire bolt", &Caster { level, ..MAGE })));
    assert_eq!(bolts, ["1d10 fire", "2d10 fire", "2d10 fire", "3d10 fire", "4d10 fire"]);
    let blast = |level| at_will("eldritch blast", &Caster { level, ..MAGE });
    assert_eq!(blast(5), blast(1).with_repeat(2));
}

#[test]
fn a_higher_slot_gives_what_a_higher_version_has() {
    for name in names() {
        let (spell, slots) = (cast(name, &MAGE), Payment::Slots { highest: 9 });
        let Some(raised) = spell.paid(slots).moves.first().and_then(|first| first.at_level(9)) else {
            continue;
        };
        let version = spell.at_level(9).paid(slots).moves.remove(0);
        assert_eq!(gist(&raised.with_higher(Default::default())), gist(&version), "{name}");
    }
    assert_eq!(damage(&at_will("Fireball (level 5 version)", &MAGE)), "10d6 fire");
    assert_eq!(damage(&at_will("ice storm (level 6 version)", &MAGE)), "4d8 bludgeoning plus 4d6 cold");
}

#[test]
fn a_spell_that_grows_within_is_written_out_for_each_level_that_adds_something() {
    let moves = cast("spiritual weapon", &MAGE).paid(Payment::Slots { highest: 5 }).moves;
    let found = Vec::from_iter(moves.iter().map(|each| format!("{}: {}", each.name(), damage(each))));
    let wanted = [
        "Spiritual Weapon: 1d8+3 force",
        "Spiritual Weapon again: 1d8+3 force",
        "Spiritual Weapon at level 4: 2d8+3 force",
        "Spiritual Weapon at level 4 again: 2d8+3 force",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn areas_catch_as_many_as_their_size_allows() {
    let areas = [
        ("burning hands", 2),
        ("thunderwave", 3),
        ("fireball", 4),
        ("lightning bolt", 4),
        ("cone of cold", 6),
    ];
    for (name, targets) in areas {
        assert_eq!(at_will(name, &MAGE), at_will(name, &MAGE).with_targets(targets), "{name}");
    }
}

#[test]
fn a_spell_for_its_caster_alone_goes_to_no_ally() {
    assert!(at_will("invisibility", &MAGE).is_for_ally());
    assert!(!at_will("invisibility (self only)", &MAGE).is_for_ally());
}
