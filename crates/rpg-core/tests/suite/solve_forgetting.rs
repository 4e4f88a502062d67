//! States that can be forgotten.

use rpg_core::dice::Dice;
use rpg_core::roll;
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Budget, Ending, Limit, Policy, Rules, Side, SolveError};

use crate::board::{Board, START, WON};
use crate::reference::near;

/// A board on which any squares are forgettable, whether or not they come again.
struct Forgetful<'a> {
    board: &'a Board,
    /// A bit for each square.
    forgettable: u64,
    turn_index: fn(usize) -> Option<usize>,
}

impl Rules for Forgetful<'_> {
    type State = usize;
    type Action = usize;

    fn ending(&self, state: &usize) -> Option<Ending> {
        self.board.ending(state)
    }

    fn actions(&self, state: &usize) -> impl IntoIterator<Item = usize> {
        self.board.actions(state)
    }

    fn step(&self, state: &mut usize, action: &usize, dice: &mut impl Dice) {
        self.board.step(state, action, dice);
    }

    fn mover(&self, state: &usize) -> Side {
        self.board.mover(state)
    }

    fn is_forgettable(&self, state: &usize) -> bool {
        self.forgettable >> state & 1 == 1
    }

    fn turns_are_alike(&self) -> bool {
        self.forgettable >> START & 1 == 0
    }

    fn turn_index_count(&self) -> usize {
        self.board.len()
    }

    fn turn_index(&self, &state: &usize) -> Option<usize> {
        (self.turn_index)(state)
    }
}

#[test]
fn forgetting_changes_no_value() {
    let indices: [fn(usize) -> Option<usize>; 3] =
        [Some, |_| None, |state| (state % 2 == 0).then_some(state)];
    for seed in 0..3000 {
        let board = &Board::random(seed);
        let rules =
            &Forgetful { board, forgettable: (seed / 3) << START, turn_index: indices[seed as usize % 3] };
        let policy = Policy::best().with_mistakes(if seed % 5 == 0 { 0.2 } else { 0.0 }).unwrap();
        let mut got = Analysis::new(rules).with_policy(Side::Player, policy.clone());
        let mut wanted = Analysis::new(board).with_policy(Side::Player, policy);
        let cost = |&from: &usize, &action: &usize, &to: &usize| board.reward(from, action, to).abs();
        let (mut got_total, mut wanted_total) =
            (Analysis::lowest(rules, cost), Analysis::lowest(board, cost));
        for state in START..board.len() {
            let (odds, exact) = (got.odds(&state).unwrap(), wanted.odds(&state).unwrap());
            assert!(near(odds.win(), exact.win()) && near(odds.draw(), exact.draw()), "{seed}");
            if let (Ok(total), Ok(exact)) = (got_total.total(&state), wanted_total.total(&state)) {
                assert!(near(total, exact), "{seed}");
            }
        }
        for state in START..board.len() {
            assert!(
                near(got.endings(&state).unwrap().chance(&WON), wanted.odds(&state).unwrap().win()),
                "{seed}"
            );
        }
    }
}

/// Rounds of throwing dice towards 200, where going past it costs a life.
struct Rounds {
    forgets: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Round {
    left: u32,
    lives: u32,
    total: u32,
}

impl Rules for Rounds {
    type State = Round;
    type Action = bool;

    fn ending(&self, round: &Round) -> Option<Ending> {
        if round.lives == 0 { Some(Ending::Lost) } else { (round.left == 0).then_some(Ending::Won) }
    }

    fn actions(&self, _: &Round) -> impl IntoIterator<Item = bool> {
        [false, true]
    }

    fn step(&self, round: &mut Round, &is_large: &bool, dice: &mut impl Dice) {
        round.total += dice.roll(if is_large { roll!("1d6") } else { roll!("1d3") });
        if round.total >= 200 {
            *round =
                Round { left: round.left - 1, lives: round.lives - u32::from(round.total > 200), total: 0 };
        }
    }

    fn is_forgettable(&self, round: &Round) -> bool {
        self.forgets && round.total > 0
    }

    fn turn_index_count(&self) -> usize {
        200
    }

    fn turn_index(&self, round: &Round) -> Option<usize> {
        Some(round.total as usize)
    }

    fn turns_are_alike(&self) -> bool {
        true
    }
}

#[test]
fn a_game_of_many_turns_fits_and_can_be_played() {
    let (start, budget) = (Round { left: 40, lives: 20, total: 0 }, Budget::default().with_memory(5 << 20));
    let mut keeping = Analysis::new(Rounds { forgets: false }).with_budget(budget.clone());
    assert_eq!(keeping.odds(&start), Err(SolveError::PastBudget(Limit::Memory(5 << 20))));
    let exact = keeping.with_budget(Budget::default()).odds(&start).unwrap();

    let mut analysis = Analysis::new(Rounds { forgets: true }).with_budget(budget);
    assert_eq!(analysis.odds(&start), Ok(exact));
    assert!(analysis.solved_states() <= 40 * 20);
    assert_eq!(analysis.best_action(&Round { total: 199, ..start }), Ok(Some(false)));

    let mut analysis = analysis.with_budget(Budget::default());
    let wins = analysis.expected(&start, |_, _, after| f64::from(after.left == 0 && after.lives > 0));
    assert!(near(wins.unwrap(), exact.win()));
    let tally = Simulation::new(&start, analysis).unwrap().run(1, 0..100).unwrap();
    assert!(tally.interval().contains(&exact.win()), "{tally}, not {exact}");
}

#[test]
fn a_bad_turn_index_is_named() {
    let to = |square| (Side::Player, vec![vec![(square, 0.0)]]);
    let board = &Board::new([to(START + 1), to(START + 2), to(WON)]);
    for turn_index in [|_| Some(1), |_| Some(99)] as [fn(usize) -> Option<usize>; 2] {
        let odds = Analysis::new(Forgetful { board, forgettable: u64::MAX, turn_index }).odds(&START);
        assert!(matches!(odds, Err(SolveError::BadTurnIndex { index, .. }) if Some(index) == turn_index(0)));
    }
}

#[test]
fn turns_that_are_not_alike_are_named() {
    let mut analysis = Analysis::highest(Rounds { forgets: true }, |before, _, _| before.left.into());
    let total = analysis.total(&Round { left: 3, lives: 3, total: 0 });
    assert!(matches!(total, Err(SolveError::UnlikeTurns { .. })), "{total:?}");
}
