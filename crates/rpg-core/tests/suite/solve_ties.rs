//! Policies that roll, ties between actions, and cycles that are rarely left.

use rpg_core::dice::{Chance, Dice};
use rpg_core::solve::{Analysis, Ending, Policy, Rules, Side, SolveError};
use rpg_core::{chance, roll};

use crate::board::{Board, LOST, START, WON};

fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-11, "{found}, not {wanted}");
}

/// Every way wins. Resting takes a turn, a jab takes 1 of the foe's health, and a lunge takes 2 and costs blood.
struct Sparring([Move; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Rest,
    Jab,
    Lunge,
}

impl Rules for Sparring {
    type State = u32;
    type Action = Move;

    fn ending(&self, &foe: &u32) -> Option<Ending> {
        (foe == 0).then_some(Ending::Won)
    }

    fn actions(&self, _: &u32) -> impl IntoIterator<Item = Move> {
        self.0
    }

    fn step(&self, foe: &mut u32, &action: &Move, dice: &mut impl Dice) {
        *foe = foe.saturating_sub(action as u32 * dice.roll(roll!("0-1")));
    }
}

#[test]
fn ties_go_to_the_second_aim_and_then_the_sooner_end_in_any_order_of_actions() {
    use Move::{Jab, Lunge, Rest};
    let blood = |_: &u32, &action: &Move, _: &u32| f64::from(action == Lunge);
    for order in [[Rest, Jab, Lunge], [Lunge, Rest, Jab], [Jab, Lunge, Rest]] {
        let mut quick = Analysis::new(Sparring(order));
        assert_eq!(quick.best_action(&6), Ok(Some(Lunge)));
        assert_close(quick.expected(&6, |_, _, _| 1.0).unwrap(), 6.0);

        let mut unhurt = Analysis::new(Sparring(order)).then_lowest(blood);
        assert_eq!(unhurt.actions(&6).unwrap()[0].action, Jab);
        assert_close(unhurt.expected(&6, blood).unwrap(), 0.0);
        assert_close(unhurt.expected(&6, |_, _, _| 1.0).unwrap(), 12.0);
    }
}

#[test]
fn each_side_takes_its_quickest_win() {
    for (side, end) in [(Side::Player, WON), (Side::Opponent, LOST)] {
        let to = |square| vec![(square, 0.0)];
        let board = Board::new([(side, vec![to(START), to(START + 1), to(end)]), (side, vec![to(end)])]);
        assert_eq!(Analysis::new(board).best_action(&START), Ok(Some(2)));
    }
}

#[test]
fn a_policy_that_rolls_has_exact_odds() {
    let board = Board::new([(Side::Player, vec![vec![(WON, 0.0)], vec![(START, 0.0), (LOST, 0.0)]])]);
    let policy = Policy::rolling(|_, dice| usize::from(dice.chance(chance!(2 in 3))));
    // A third wins, a third loses and a third goes again.
    let mut mixed = Analysis::new(board).with_policy(Side::Player, policy);
    assert_close(mixed.odds(&START).unwrap().win(), 0.5);
    assert_close(mixed.expected(&START, |_, _, _| 1.0).unwrap(), 1.5);
    assert_close(mixed.endings(&START).unwrap().chance(&WON), 0.5);
}

#[test]
fn a_policy_for_an_opponent_who_never_moves_is_refused() {
    let rules = Sparring([Move::Jab; 3]);
    assert_eq!(
        Analysis::new(rules).with_policy(Side::Opponent, Policy::random()).odds(&6),
        Err(SolveError::NoOpponent)
    );
}

/// Toss a coin for the win now, or walk round a ring and wait for a rare toss of a coin that is a little better.
struct Ring {
    length: u32,
    rare_rolls: u32,
    waiting_wins: u32,
    mover: Side,
}

impl Rules for Ring {
    type State = Result<u32, Ending>;
    type Action = bool;

    fn ending(&self, state: &Self::State) -> Option<Ending> {
        state.err()
    }

    fn mover(&self, _: &Self::State) -> Side {
        self.mover
    }

    fn actions(&self, _: &Self::State) -> impl IntoIterator<Item = bool> {
        [false, true]
    }

    fn step(&self, state: &mut Self::State, &waits: &bool, dice: &mut impl Dice) {
        let Ok(at) = *state else { return };
        if waits && (at > 0 || !(0..self.rare_rolls).all(|_| dice.chance(chance!(1 in 1000)))) {
            *state = Ok((at + 1) % self.length);
        } else {
            let wins = Chance::new(if waits { self.waiting_wins } else { 50_000 }, 100_000).unwrap();
            *state = Err(if dice.chance(wins) { Ending::Won } else { Ending::Lost });
        }
    }
}

#[test]
fn a_small_gain_in_a_cycle_that_is_rarely_left_is_found() {
    for (length, rare_rolls) in [(1, 3), (1, 6), (2, 3), (5, 4), (40, 6)] {
        for (mover, waiting_wins, wanted) in
            [(Side::Player, 50_001, 0.50001), (Side::Player, 49_999, 0.5), (Side::Opponent, 49_999, 0.49999)]
        {
            let mut best = Analysis::new(Ring { length, rare_rolls, waiting_wins, mover });
            assert_close(best.odds(&Ok(0)).unwrap().win(), wanted);
            assert_close(best.endings(&Ok(0)).unwrap().chance(&Err(Ending::Won)), wanted);
        }
    }
}
