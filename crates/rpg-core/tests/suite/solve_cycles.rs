//! Cycles too tangled to eliminate cheaply, so that they are solved by sweeps.

use rpg_core::dice::{Chance, Dice, SeededDice};
use rpg_core::solve::{Analysis, Ending, Rules, Side};
use rpg_core::{chance, roll};

use crate::board::{Board, DRAWN, LOST, START, WON, below};
use crate::support::assert_close;

/// Each action ends the game one time in four, and otherwise leads anywhere.
fn tangle(size: usize) -> Board {
    let dice = &mut SeededDice::new(1);
    let reward = |to: usize| (to % 7) as f64 - 3.0;
    Board::new((0..size).map(|at| {
        let mut faces = || {
            let onward = [(); 3].map(|()| START + below(size, dice));
            onward.into_iter().chain([below(START, dice)]).map(|to| (to, reward(to))).collect()
        };
        (if at % 3 == 2 { Side::Opponent } else { Side::Player }, vec![faces(), faces()])
    }))
}

/// Every play ends, so only the true values make each state worth as much as its best action.
fn assert_best(board: &Board, values: &[f64], rewards: f64) {
    for state in START..board.len() {
        let [a, b] =
            [0, 1].map(|action| board.worth(state, action, |to, reward| rewards * reward + values[to]));
        assert_close(values[state], if board.mover(&state) == Side::Player { a.max(b) } else { a.min(b) });
    }
}

#[test]
fn a_wide_cycle_has_exact_odds_and_endings() {
    let board = tangle(1500);
    let mut analysis = Analysis::new(&board);
    let wins: Vec<_> = (0..board.len()).map(|state| analysis.odds(&state).unwrap().win()).collect();
    assert_best(&board, &wins, 0.0);

    let (odds, endings) = (analysis.odds(&START).unwrap(), analysis.endings(&START).unwrap());
    for (ending, chance) in [(WON, odds.win()), (DRAWN, odds.draw()), (LOST, odds.loss())] {
        assert_close(endings.chance(&ending), chance);
    }
    assert_close(analysis.expected(&START, |_, _, _| 1.0).unwrap(), 4.0);
}

#[test]
fn a_wide_cycle_has_exact_totals() {
    let board = tangle(1500);
    let mut analysis = Analysis::highest(&board, |&from, &action, &to| board.reward(from, action, to));
    let totals: Vec<_> = (0..board.len()).map(|state| analysis.total(&state).unwrap()).collect();
    assert_best(&board, &totals, 1.0);
}

/// A walk among many rooms, with the same chance of a way out of each. A third of those win.
struct Fog {
    rooms: u32,
    way_out: Chance,
}

impl Rules for Fog {
    type State = Result<u32, Ending>;
    type Action = ();

    fn ending(&self, state: &Self::State) -> Option<Ending> {
        state.err()
    }

    fn actions(&self, _: &Self::State) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, state: &mut Self::State, (): &(), dice: &mut impl Dice) {
        *state = match dice.chance(self.way_out) {
            true => Err(if dice.chance(chance!(1 in 3)) { Ending::Won } else { Ending::Lost }),
            false => state.map(|room| (room * 5 + dice.roll(roll!("1d5"))) % self.rooms),
        };
    }
}

#[test]
fn a_tangle_that_is_slow_to_leave_keeps_its_digits() {
    for (rooms, steps) in [(701, 20), (211, 1_000_000_000)] {
        let mut analysis = Analysis::new(Fog { rooms, way_out: Chance::new(1, steps).unwrap() });
        assert_close(analysis.odds(&Ok(0)).unwrap().win(), 1.0 / 3.0);
        assert_close(analysis.endings(&Ok(0)).unwrap().chance(&Err(Ending::Lost)), 2.0 / 3.0);
        assert_close(analysis.expected(&Ok(0), |_, _, _| 1.0).unwrap() / f64::from(steps), 1.0);
    }
}
