//! Rolls: their written forms, how they are thrown, and their exact odds.

use rpg_core::dice::{Chance, Dice, Roll, RollError, ScriptedDice, SeededDice};
use rpg_core::roll;
use rpg_core::solve::{Budget, Distribution, Limit, Overrun, SolveError, outcomes};

/// Hides the solver's own way with rolls, so that it goes through every die.
struct Plain<D>(D);

impl<D: Dice> Dice for Plain<D> {
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.throw(|sides| self.0.roll(Roll::range(1, sides).unwrap()))
    }

    fn chance(&mut self, chance: Chance) -> bool {
        self.0.chance(chance)
    }
}

fn close(found: f64, expected: f64) -> bool {
    (found / expected - 1.0).abs() < 1e-11
}

#[test]
fn every_form_is_read_and_written_back() {
    assert!(size_of::<Roll>() <= 88);
    for (text, written, least, most) in [
        ("0", "0", 0, 0),
        ("8 \u{2014} 12", "8-12", 8, 12),
        ("3+2d6", "2d6+3", 5, 15),
        ("1d8+3", "1d8+3", 4, 11),
        ("1+1+1+1+1+1+1+1+1+1", "10", 10, 10),
        ("1d8+2d6-3", "1d8+2d6-3", 0, 17),
        ("\u{a0}1D20\u{2009}\u{2212}\u{3000}d4", "1d20-1d4", 0, 19),
        ("d%", "1d100", 1, 100),
        ("4D6KH3", "4d6kh3", 3, 18),
        ("2d20kl1 + -1", "2d20kl1-1", 0, 19),
        ("3d6kl3", "3d6", 3, 18),
        ("-1d4+10", "10-1d4", 6, 9),
        ("10 (2d6 + 3)", "2d6+3", 5, 15),
        ("(1d4-2)+1", "(1d4-2)+1", 1, 3),
        ("4-8+6", "10-14", 10, 14),
        ("+4 \u{2013} 8 - 2", "2-6", 2, 6),
        ("3-3+2d6", "2d6+3", 5, 15),
        ("1-6+2d6", "1-6+2d6", 3, 18),
        ("4-8-1d4", "4-8-1d4", 0, 7),
        ("0-3-1", "1d4-2", 0, 2),
        ("0-1000000", "0-1000000", 0, 1_000_000),
        ("2-1d6", "2-1d6", 0, 1),
        ("9-2W4", "9-2d4", 1, 7),
        ("2d6+3-1", "2d6+2", 4, 14),
        ("2d6 + 2 - 3", "2d6-1", 1, 11),
        ("2W6+3", "2d6+3", 5, 15),
        ("4d6dl1", "4d6kh3", 3, 18),
        ("4d6d1", "4d6kh3", 3, 18),
        ("4d6 DL", "4d6kh3", 3, 18),
        ("4d6k3", "4d6kh3", 3, 18),
        ("2d20dh1", "2d20kl1", 1, 20),
        ("2d20kh+5", "2d20kh1+5", 6, 25),
        ("2d20kl", "2d20kl1", 1, 20),
        ("7(2d6)", "2d6", 2, 12),
        ("100d10001-100", "100d10001-100", 0, 1_000_000),
    ] {
        let roll: Roll = text.parse().unwrap();
        assert_eq!((roll.to_string().as_str(), roll.least(), roll.most()), (written, least, most));
        assert_eq!(written.parse(), Ok(roll));
    }
}

#[test]
fn errors_name_their_cause() {
    use RollError::*;
    for (error, texts) in [
        (Syntax, &["", "2d6+", "2d6 3", "1d6--1", "(2d6", "2d6)", "(2d6)-1", "1.5", "2d6🎲", "8d6 d4"][..]),
        (DiceCount, &["0d6", "101d6", "60d6+41d4"]),
        (TooManyTerms, &["d2+d2+d2+d2+d2+d2+d2+d2+d2"]),
        (NoSides, &["1d0", "2d6+d"]),
        (Keep, &["4d6kh5", "4d6kh0", "4d6k", "4d6d", "4d6d4", "4d6dh9", "2d6d6"]),
        (Backwards, &["9-3", "8-4+6", "9-3+1d6"]),
        (RangeOrSubtraction, &["6+4-8", "2d6+1-6", "3d6 + 1-4"]),
        (Multiplied, &["2(1d6)", "3(2d4+1)"]),
        (Negative, &["-5", "1d4-4", "-1d6"]),
        (TooLarge, &["1000001", "1-1000001", "2d999999-1999990", "99999999999-99999999998+1", "(d6)+999995"]),
    ] {
        for text in texts {
            assert_eq!(Roll::parse(text), Err(error), "{text}");
        }
    }
}

#[test]
fn random_texts_round_trip() {
    let parts: Vec<_> = "0,1,2,3,12,1000001,d,D6,2d4,d%,+,+,-,-,\u{2013}, ,kh1,kl2,(,)".split(',').collect();
    let (mut dice, mut rolls) = (SeededDice::new(1), 0);
    for _ in 0..200_000 {
        let length = dice.roll(roll!("1-7"));
        let text: String = (0..length).map(|_| parts[dice.roll(roll!("0-19")) as usize]).collect();
        if let Ok(roll) = Roll::parse(&text) {
            assert_eq!(roll.to_string().parse(), Ok(roll), "{text}");
            assert!((roll.least()..=roll.most()).contains(&dice.roll(roll)), "{text}");
            rolls += 1;
        }
    }
    assert!(rolls > 2000, "{rolls}");
}

#[test]
fn terms_are_thrown_in_the_order_written() {
    for (roll, script, total) in [
        (roll!("3+2d6"), &[6, 6][..], 15),
        (roll!("1d8+2d6-3"), &[1, 6, 6], 10),
        (roll!("4d6kh3-2d20kl1"), &[6, 1, 4, 5, 20, 2], 13),
        (roll!("1d20-1d4"), &[1, 4], 0),
        (roll!("(1d4-2)+1"), &[1], 1),
    ] {
        let mut faces = script.iter().copied();
        assert_eq!((roll.throw(|_| faces.next().unwrap()), faces.len()), (total, 0), "{roll}");
        assert_eq!(ScriptedDice::new([total]).roll(roll), total);
    }
}

#[test]
fn one_draw_has_the_odds_of_the_single_dice() {
    let texts =
        "2d6+3 1d8+2d6-3 1d20-1d4 4d6kh3 2d20kl1 5d4kl3 6d2kh5 (1d4-2)+1 9-3d5kh2 d3+3d4kh2-3d3kl2-2d2";
    for text in texts.split(' ') {
        let roll: Roll = text.parse().unwrap();
        let drawn = outcomes(|dice| dice.roll(roll)).unwrap();
        let thrown = outcomes(|dice| Plain(dice).roll(roll)).unwrap();
        assert_eq!(drawn.iter().len(), thrown.iter().len(), "{text}");
        assert!(thrown.iter().all(|(total, chance)| close(drawn.chance(total), chance)), "{text}");
    }
}

#[test]
fn rolls_with_the_same_ends_keep_their_own_odds() {
    let both = [roll!("2d6kh1"), roll!("2d6kl1")];
    let odds = outcomes(|dice| both.map(|roll| dice.roll(roll))).unwrap();
    assert!(close(odds.chance(&[6, 6]), 11.0 / 36.0 / 36.0));

    let runs = std::cell::Cell::new(0);
    let fickle = outcomes(|dice| dice.roll(both[runs.replace(runs.get() + 1) % 2]));
    assert_eq!(fickle.unwrap_err(), SolveError::Inconsistent);
}

#[test]
fn rare_totals_keep_their_precision_through_any_pointer() {
    let roll = roll!("60d20kh30+40d6");
    let odds = outcomes(|dice| Dice::roll(&mut Box::new(dice), roll)).unwrap();
    assert!(close(odds.total(), 1.0));
    assert!(close(odds.chance(&70), 20f64.powi(-60) * 6f64.powi(-40)));
    let odds = outcomes(|dice| dice.roll(roll!("60d20kl30+40d6"))).unwrap();
    assert!(close(odds.chance(&840), 20f64.powi(-60) * 6f64.powi(-40)));
}

#[test]
fn a_costly_distribution_is_past_the_budget() {
    let slow = outcomes(|dice| dice.roll(roll!("100d10000kh50")));
    assert!(matches!(slow, Err(SolveError::PastBudget(Overrun { limit: Limit::Work(_), .. }))));
    let budget = Budget::default().with_memory(1 << 20);
    let large = Distribution::within(&budget, |dice| dice.roll(roll!("d500000+d6")) > 9);
    assert!(matches!(large, Err(SolveError::PastBudget(Overrun { limit: Limit::Memory(_), .. }))));
}
