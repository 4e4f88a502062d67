//! Which item a lock means, and which keys are reported for a goal out of reach.

use rpg_core::dice::SeededDice;
use rpg_core::dungeon::{Command, Direction, Dungeon, Pick};
use rpg_core::monster::Bestiary;
use rpg_core::{Faults, Game, Setup};

use crate::support::dungeon_text;

fn read(rest: &str) -> Result<Dungeon, Faults> {
    Dungeon::from_toml(&dungeon_text(&format!("rooms.z = {{}}\n{rest}")), &Bestiary::standard())
}

/// Those of some items that open a lock.
fn openers<'a>(items: &[&'a str], key: &str) -> Result<Vec<&'a str>, Faults> {
    let list = items.join("\", \"");
    let dungeon =
        read(&format!("[rooms.a]\nitems = [\"{list}\"]\nexits.north = {{ to = 'z', key = \"{key}\" }}"))?;
    let opens = |&at: &usize| {
        let mut dice = SeededDice::new(1);
        let mut game = dungeon.start(&mut dice);
        game.apply(Command::Take(Pick::Nth(at + 1)), &mut dice).unwrap();
        game.apply(Command::Go(Direction::North), &mut dice).is_ok()
    };
    Ok((0..items.len()).filter(opens).map(|at| items[at]).collect())
}

#[test]
fn a_lock_wants_the_item_nearest_to_its_name() {
    for (other, item, key) in [
        ("Rope", "Miller’s Key", "Miller's Key"),
        ("Rope", "Épée", "an epee"),
        ("Rope", "The Große Key", "GROSSE-KEY"),
        ("!!!", "???", "？？？"),
        ("Key", "The Key", "the key"),
        ("The Key", "Key", "key"),
        ("Résumé", "Resume", "Resume"),
        ("Resume", "Résumé", "Re\u{301}sume\u{301}"),
        ("Miller's Key", "Miller’s Key", "Miller’s Key"),
        ("かき", "かぎ", "かき\u{3099}"),
    ] {
        assert_eq!(openers(&[other, item], key), Ok(vec![item]), "{key}");
    }
    assert_eq!(openers(&["Key", "KEY"], "a key"), Ok(vec!["Key", "KEY"]));
}

#[test]
fn a_lock_guesses_nothing() {
    for (items, key, cause) in [
        (&["Résumé", "Resumé"][..], "Resume", "the key `Resume` could be `Resumé` or `Résumé`"),
        (&["Brass Key"], "Key", "no room holds the key `Key`"),
        (&["かき"], "かぎ", "no room holds the key"),
    ] {
        let error = openers(items, key).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_key_in_a_circle_is_reported_and_a_side_rooms_is_not() {
    let faults = read(
        "rooms.a.exits.north = { to = 'z', key = 'Gold' }
         rooms.a.exits.east = { to = 'e', key = 'Silver' }
         rooms.a.exits.west = { to = 'w', key = 'Gold' }
         rooms.a.exits.south = { to = 's', key = 'Tin' }
         rooms.e.exits.east = { to = 'far', key = 'Iron' }
         rooms.far.items = ['Gold', 'Iron']
         rooms.w.items = ['Silver']
         rooms.s.items = ['Tin']",
    );
    assert_eq!(
        faults.unwrap_err().to_string().lines().filter(|line| line.contains("the key")).collect::<Vec<_>>(),
        [
            "line 3: the goal `z` cannot be reached from `a`: \
             the key `Gold` lies in `far`, behind a door that needs `Iron`; \
             the key `Silver` lies in `w`, behind a door that needs `Gold`; \
             the key `Iron` lies in `far`, behind its own door",
            "line 5: the key `Gold` lies in `far`, behind a door that needs `Iron`",
            "line 6: the key `Silver` lies in `w`, behind a door that needs `Gold`",
            "line 8: warning: the key `Tin` lies in `s`, behind its own door",
            "line 9: the key `Iron` lies in `far`, behind its own door",
        ]
    );
}
