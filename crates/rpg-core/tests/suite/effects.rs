//! The sign of a room's effect, as a file has it.

use rpg_core::dice::{Dice, SeededDice};
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Bestiary;
use rpg_core::{Faults, roll};

fn with_effect(effect: &str) -> Result<Dungeon, Faults> {
    let text = format!("title = 'T'\nstart = 'a'\ngoal = 'a'\nrooms.a.effect = '{effect}'");
    Dungeon::from_toml(&text, &Bestiary::standard())
}

#[test]
fn a_leading_minus_hurts_by_the_whole_roll_or_by_every_term() {
    for (text, sign, roll) in [
        ("-1d6+2", -1, "1d6+2"),
        ("-1d6-2", -1, "1d6+2"),
        ("\u{200b}\u{2212} 1W6 \u{2013} 2", -1, "1d6+2"),
        ("-1d6 + -2", -1, "1d6+2"),
        ("-1-2d3", -1, "2d3+1"),
        ("-5-2-2d3", -1, "2d3+7"),
        ("-1d6-1d4-1", -1, "1d6+1d4+1"),
        ("-4d6d1-2", -1, "4d6kh3+2"),
        ("-(1d6-2)", -1, "1d6-2"),
        ("-5 (2d6-2)", -1, "2d6-2"),
        ("-1d6-1d4+3", -1, "1d6-1d4+3"),
        ("-2-5", -1, "2-5"),
        ("-2-5+1d4", -1, "2-5+1d4"),
        ("+1d6-2", 1, "1d6-2"),
        ("2-5", 1, "2-5"),
    ] {
        let dungeon = with_effect(text).unwrap();
        let room = dungeon.start_room();
        assert_eq!(
            (room.effect().most().signum(), room.effect().roll().to_string()),
            (sign, roll.into()),
            "{text}"
        );
    }
    let doubt = with_effect("-2-5-1d6").unwrap_err().to_string();
    assert!(doubt.contains("may be a range or a subtraction"), "{doubt}");
}

#[test]
fn any_effect_is_written_so_that_it_reads_back() {
    let parts = ["-", "-", "-", "+", "1", "9", "d4", "2d6", "d1", "(", ")", "(d4-2)"];
    let (mut dice, mut read) = (SeededDice::new(1), 0);
    for _ in 0..10_000 {
        let text: String =
            (0..dice.roll(roll!("2-6"))).map(|_| parts[dice.roll(roll!("0-11")) as usize]).collect();
        if let Ok(dungeon) = with_effect(&text) {
            let again = Dungeon::from_toml(&dungeon.to_toml().unwrap(), &Bestiary::standard());
            assert_eq!(again, Ok(dungeon), "{text}");
            read += 1;
        }
    }
    assert!(read > 500, "{read}");
}
