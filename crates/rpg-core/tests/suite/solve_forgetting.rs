//! States that can be forgotten.

use rpg_core::dice::Dice;
use rpg_core::roll;
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Budget, Ending, InTurns, Limit, Policy, Rules, Side, SolveError, TurnRules};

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
}

#[test]
fn a_game_of_many_turns_fits_and_can_be_played() {
    let (start, budget) = (Round { left: 40, lives: 20, total: 0 }, Budget::default().with_memory(5 << 20));
    let mut keeping = Analysis::new(Rounds { forgets: false }).with_budget(budget.clone());
    assert_eq!(keeping.odds(&start), Err(SolveError::PastBudget(Limit::Memory(5 << 20).into())));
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

/// A chain of 10,000 states, each with a second way to one that is solved already. One late pair shares an index.
struct Ladder;

impl Rules for Ladder {
    type State = (u32, bool);
    type Action = ();

    fn ending(&self, &(rung, _): &Self::State) -> Option<Ending> {
        (rung == 0).then_some(Ending::Won)
    }

    fn actions(&self, _: &Self::State) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, state: &mut Self::State, _: &(), dice: &mut impl Dice) {
        let is_odd_one = dice.roll(roll!("1d2")) == 2 && state.0 == 9000;
        *state = (state.0 - 1, is_odd_one);
    }

    fn index_count(&self) -> usize {
        10_001
    }

    fn index(&self, &(rung, _): &Self::State) -> Option<usize> {
        Some(rung as usize)
    }
}

#[test]
fn one_shared_index_among_thousands_is_an_error() {
    let mut analysis = Analysis::new(Ladder);
    analysis.average(|dice| (dice.roll(roll!("1d8999")), false)).unwrap();
    assert!(matches!(analysis.odds(&(9000, false)), Err(SolveError::SharedIndex { index: 8999, .. })));
}

/// Two sides take turns to throw a die up to three times, and move by the last throw: the first to 15 wins.
struct Race;

impl TurnRules for Race {
    type Game = ([u32; 2], bool);
    /// The throws, and the die.
    type Turn = (u32, u32);
    type Action = bool;

    fn ending(&self, &([ours, theirs], _): &Self::Game) -> Option<Ending> {
        (ours.max(theirs) >= 15).then_some(if ours > theirs { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, &(throws, _): &(u32, u32)) -> impl IntoIterator<Item = bool> {
        [true, false].into_iter().take([1, 2, 2, 0][throws as usize])
    }

    fn step(&self, turn: &mut (u32, u32), &throws: &bool, dice: &mut impl Dice) {
        *turn = if throws { (turn.0 + 1, dice.roll(roll!("1d6"))) } else { (3, turn.1) };
    }

    fn finishes(&self, _: &Self::Game, _: &(u32, u32)) -> impl IntoIterator<Item = bool> {
        [false]
    }

    fn finish(&self, (places, is_theirs): &mut Self::Game, turn: &(u32, u32), _: &bool, _: &mut impl Dice) {
        places[usize::from(*is_theirs)] += turn.1;
        *is_theirs ^= true;
    }

    fn mover(&self, game: &Self::Game) -> Side {
        if game.1 { Side::Opponent } else { Side::Player }
    }
}

#[test]
fn alike_turns_give_the_same_values_for_less_work() {
    let (race, start) = (InTurns::new(Race).unwrap(), Default::default());
    for opponent in [Policy::best(), Policy::random(), Policy::best().with_mistakes(0.3).unwrap()] {
        let [mut quick, mut plain] = [race.for_a_win(), Analysis::new(&race)]
            .map(|each| each.with_policy(Side::Opponent, opponent.clone()));
        assert!(near(quick.odds(&start).unwrap().win(), plain.odds(&start).unwrap().win()));
        assert!(quick.last_cost().work() < plain.last_cost().work());
    }
    let gain = |before: &([u32; 2], bool), after: &([u32; 2], bool)| f64::from(after.0[0] - before.0[0]);
    let quick = race.highest(|_, before, _, _, after| gain(before, after)).total(&start);
    let plain = Analysis::highest(&race, |before, _, after| gain(&before.0, &after.0)).total(&start);
    assert!(near(quick.unwrap(), plain.unwrap()));
}
