//! Reading encounter files, and what is said of faulty ones.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rpg_core::combat::Hero;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Bestiary, Goblin, Targeting};

use crate::encounter::{MILL, melee_text, mill};
use crate::random_dungeon::any_encounter;
use crate::support::dungeon_text;

fn faults(text: &str) -> String {
    Encounter::from_toml(text, &Bestiary::standard()).unwrap_err().to_string()
}

#[test]
fn every_key_is_read() {
    let mill = mill();
    let armors = mill.party().iter().map(|member| (member.stats().armor(), member.stats().to_hit()));
    assert_eq!(armors.collect::<Vec<_>>(), [(14, Some(4)), (11, None), (10, None)]);
    assert_eq!((mill.party()[1].heals(), mill.party()[1].stats().defense()), (0, 0));
    let picks = mill.foes().iter().map(|foe| foe.picks());
    assert!(picks.eq([
        Targeting::Weakest,
        Targeting::Weakest,
        Targeting::Weakest,
        Targeting::First,
        Targeting::Random
    ]));
    assert_eq!(mill.to_builder().build(), Ok(mill));
    assert_eq!(Encounter::toll_bridge().party().len(), 3);
}

#[test]
fn other_ways_to_write_it_give_the_same() {
    let tables = "title = 'T'\n[[party]]\nname = 'A'\nhealth = 1\nattack = 1\nac = 9\nto_hit = '+2'\n[[foes]]\nkind = 'goblin'";
    let inline = "title = 'T'\rparty = [{ name = 'A', health = 1, attack = 1, armor = 9, to_hit = +2 }]\rfoes = ['Goblin']";
    let [tables, inline] =
        [tables, inline].map(|text| Encounter::from_toml(text, &Bestiary::standard()).unwrap());
    assert_eq!(tables, inline);
}

#[test]
fn a_faulty_move_gets_its_line_and_cause() {
    let others = "{ name = 'Rest', heal = 1 }, { name = 'Once', damage = 1, uses = 1 }, { name = 'Pair', combo = ['attack'] }";
    for (keys, cause) in [
        ("combo = ['atack']", "the `combo` names an unknown move, `atack`; did you mean `attack`?"),
        ("combo = ['Trick']", "the `combo` names `Trick`, which is the combo itself"),
        ("combo = ['pair']", "the `combo` names `pair`, which is a combo too"),
        (
            "combo = ['Rest']",
            "the `combo` names `Rest`, which has no `damage`, `poison`, `stun` or `inflicts`",
        ),
        ("combo = ['Once']", "the `combo` names `Once`, which has `uses`; count those of the combo"),
        ("combo = []", "a `combo` names from 1 to 64 moves"),
        (
            "combo = ['attack'], damage = 1",
            "a `combo` has no effect of its own; give that to the moves that it names",
        ),
        ("damage = 1, heal = 1, ally = true", "`ally` cannot go with a move that aims at an enemy"),
        ("heal = 1, revive = true", "`revive` needs ally = true"),
        ("heal = 1, targets = 2", "`targets` needs `damage`, `poison`, `stun` or `inflicts`"),
        ("damage = 1, targets = 0", "`targets` must be a whole number from 1 to 1000000, not `0`"),
    ] {
        let text = melee_text("", &format!("skills = [{{ name = 'Trick', {keys} }}, {others}]"), "");
        assert_eq!(faults(&text), format!("line 5: {cause}"));
    }
}

#[test]
fn a_faulty_side_gets_its_line_and_cause() {
    let sound = melee_text("", "", "");
    for (text, fault) in [
        (melee_text("", "name = 'ANN'", ""), "line 5: there are two members called `ANN`"),
        (melee_text("escapes = 1", "", ""), "line 4: `escapes` are for a dungeon"),
        (melee_text("ac = 1, armor = 2", "", ""), "line 4: `ac` and `armor` are one key"),
        (
            melee_text("", "", "picks = 'strongest'"),
            "line 7: `picks` must be \"random\", \"weakest\" or \"first\"",
        ),
        (sound.replace(", health = 30", ""), "line 5: a member of the party needs `health`"),
        (sound.replace("health = 30", "helth = 30"), "line 5: unknown key `helth`"),
        (sound.replace("[{ kind = 'wolf', count = 2 }]", "[]"), "line 2: `foes` needs at least one monster"),
        (
            sound.replace("count = 2 }", "count = 100 }, { kind = 'wolf', count = 100 }, 'wolf'"),
            "line 2: there are more `foes` than",
        ),
        (
            sound.replace("count = 2", "drops = ['Key']"),
            "line 2: `drops` is a key of a dungeon, and not of an encounter",
        ),
        (format!("goal = 'z'\n{sound}"), "line 1: `goal` is a key of a dungeon"),
        (
            "title = 'T'\nfoes = ['goblin']\nparty = []".into(),
            "line 3: the `party` needs at least one member",
        ),
        (dungeon_text("rooms.a = {}"), "line 4: this file has `rooms` and no `party`, so it is a dungeon"),
    ] {
        let found = faults(&text);
        assert!(found.starts_with(fault) && found.lines().count() == 1, "{found}");
    }
}

#[test]
fn a_dungeon_knows_an_encounter_and_its_keys() {
    let faults = |text: &str| Dungeon::from_toml(text, &Bestiary::standard()).unwrap_err().to_string();
    assert!(faults(MILL).ends_with("this file has a `party`, so it is an encounter and not a dungeon"));
    assert_eq!(
        faults(&dungeon_text("ambush = 0.5\nrooms.a.exits.north = 'z'\nrooms.z = {}")),
        "line 4: `ambush` is a key of an encounter, and not of a dungeon"
    );
}

#[test]
fn a_builder_makes_the_same_checks() {
    let crowd = (0..17).fold(Encounter::builder("T"), |builder, at| {
        builder.member(Hero::default().with_name(format!("M{at}")))
    });
    assert_eq!(
        crowd.foes(usize::MAX, Goblin).build().unwrap_err().to_string(),
        "the `party` has more members than the limit of 16\nthere are more `foes` than the limit of 200"
    );
}

#[test]
fn what_is_written_reads_back_equal() {
    let reread = |encounter: &Encounter| {
        Encounter::from_toml(&encounter.to_toml().unwrap(), &Bestiary::standard()).unwrap()
    };
    for encounter in [mill(), Encounter::toll_bridge()] {
        assert_eq!(reread(&encounter), encounter);
    }
    let mut runner = TestRunner::deterministic();
    let random = (0..200).map(|_| any_encounter(3, 4).new_tree(&mut runner).unwrap().current());
    // The others have two different monsters of one kind.
    let writable = Vec::from_iter(random.filter(|encounter| encounter.to_toml().is_ok()));
    assert!(writable.len() > 100);
    writable.iter().for_each(|encounter| assert_eq!(&reread(encounter), encounter));
}
