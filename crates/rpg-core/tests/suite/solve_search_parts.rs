//! What the tree search proves, learns, shows and holds.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rpg_core::dice::Dice;
use rpg_core::roll;
use rpg_core::solve::{Analysis, Budget, Ending, Policy, Rules, Side, SolveError, TreeSearch};

use crate::board::{Board, DRAWN, LOST, START, WON};

#[test]
fn a_proven_value_is_that_of_best_play() {
    let mut proven = [0; 2];
    for seed in 0..400 {
        let board = &Board::random(seed);
        let mut search = TreeSearch::new(board);
        search.think(&START, 2000).unwrap();
        let exact = Analysis::new(board).actions(&START).unwrap();
        for each in search.actions(&START).iter().filter(|each| each.is_proven) {
            let best = exact.iter().find(|it| it.action == each.action).unwrap();
            assert!((each.value.unwrap() - best.value.win()).abs() < 1e-9, "{board:?}");
            proven[0] += 1;
        }

        let cost = |&from: &usize, &action: &usize, &to: &usize| board.reward(from, action, to);
        let (mut search, exact) =
            (TreeSearch::lowest(board, cost), Analysis::lowest(board, cost).actions(&START));
        search.think(&START, 2000).unwrap();
        for each in search.actions(&START).iter().filter(|each| each.is_proven && exact.is_ok()) {
            let best = exact.iter().flatten().find(|it| it.action == each.action).unwrap();
            assert!((each.value.unwrap() - best.value).abs() < 1e-9, "{board:?}");
            proven[1] += 1;
        }
    }
    assert!(proven.iter().all(|&count| count > 100), "{proven:?}");
}

/// Take one to three stones in turn. Whoever takes the last wins, so a multiple of 4 is lost.
#[derive(Clone)]
struct Stones;

impl Rules for Stones {
    type State = (u32, Side);
    type Action = u32;

    fn ending(&self, &(stones, mover): &(u32, Side)) -> Option<Ending> {
        (stones == 0).then_some(if mover == Side::Player { Ending::Lost } else { Ending::Won })
    }

    fn actions(&self, &(stones, _): &(u32, Side)) -> impl IntoIterator<Item = u32> {
        1..=stones.min(3)
    }

    fn step(&self, (stones, mover): &mut (u32, Side), taken: &u32, _: &mut impl Dice) {
        *stones -= taken;
        *mover = if *mover == Side::Player { Side::Opponent } else { Side::Player };
    }

    fn mover(&self, &(_, mover): &(u32, Side)) -> Side {
        mover
    }
}

#[test]
fn it_proves_a_long_win_for_either_side_and_shows_the_line() {
    for (side, value, ending) in [(Side::Player, 1.0, Ending::Won), (Side::Opponent, 0.0, Ending::Lost)] {
        let (mut search, start) = (TreeSearch::new(Stones), (42, side));
        assert!(search.actions(&start).is_empty() && search.expected_line(&start).is_empty());
        assert_eq!(search.best_action(&start), Ok(Some(2)));
        let best = search.actions(&start)[0];
        assert!(search.actions(&start).iter().all(|each| each.value.is_some() == (each.visits > 0)));
        assert_eq!((best.action, best.value, best.is_proven), (2, Some(value), true));

        let line = search.expected_line(&start);
        assert_eq!(line.iter().map(|step| step.action).sum::<u32>(), 42);
        assert_eq!(Stones.ending(&line.last().unwrap().after), Some(ending));
    }
}

/// Squares that lead one to the next, and then to an ending.
fn corridor(from: usize, length: usize, end: usize) -> impl Iterator<Item = (Side, Vec<Vec<(usize, f64)>>)> {
    (1..=length).map(move |at| (Side::Player, vec![vec![(if at == length { end } else { from + at }, 0.0)]]))
}

#[test]
fn it_puts_off_a_loss_and_takes_a_win_at_once() {
    for (end, action) in [(LOST, 1), (WON, 0)] {
        let fork = (Side::Player, vec![vec![(end, 0.0)], vec![(START + 1, 0.0)]]);
        let board = Board::new([fork].into_iter().chain(corridor(START + 1, 3, end)));
        assert!(
            (0..8)
                .all(|seed| TreeSearch::new(&board).with_seed(seed).best_action(&START) == Ok(Some(action)))
        );
    }
}

#[test]
fn the_opponent_presses_a_win_that_it_cannot_prove() {
    let fork = (Side::Opponent, vec![vec![(DRAWN, 0.0)], vec![(START + 1, 0.0)]]);
    let toss = (Side::Player, vec![vec![(WON, 0.0), (LOST, 0.0), (LOST, 0.0), (LOST, 0.0), (LOST, 0.0)]]);
    let board = Board::new([fork].into_iter().chain(corridor(START + 1, 200, START + 201)).chain([toss]));
    let mut search = TreeSearch::new(&board).with_steps(10_000);
    assert_eq!(search.best_action(&START), Ok(Some(1)));
    assert!(!search.actions(&START)[0].is_proven);
}

#[test]
fn an_estimate_of_the_odds_counts_only_wins() {
    let fork = (Side::Player, vec![vec![(DRAWN, 0.0)], vec![(START + 1, 0.0)]]);
    let toss = (Side::Opponent, vec![vec![(WON, 0.0), (LOST, 0.0), (LOST, 0.0), (LOST, 0.0)]]);
    let board = Board::new([fork].into_iter().chain(corridor(START + 1, 400, START + 401)).chain([toss]));
    assert_eq!(
        TreeSearch::new(&board).best_action(&START),
        Ok(Some(0)),
        "in play, a draw beats one win in four"
    );

    let mut cramped = Analysis::new(&board).with_budget(Budget::default().with_work(0));
    assert!(cramped.study(&START).with_games(20).value().unwrap().win() > 0.0);
}

/// Thirty turns of up to four blows, each for 1d6. A pass only ends the turn early.
#[derive(Clone)]
struct Blows;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Turn {
    number: u32,
    blows: u32,
    dealt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Play {
    Strike,
    Pass,
    Cheat,
}

impl Rules for Blows {
    type State = Turn;
    type Action = Play;

    fn ending(&self, turn: &Turn) -> Option<Ending> {
        (turn.number == 30).then_some(Ending::Won)
    }

    fn actions(&self, turn: &Turn) -> impl IntoIterator<Item = Play> {
        (turn.blows < 4).then_some(Play::Strike).into_iter().chain([Play::Pass])
    }

    fn step(&self, turn: &mut Turn, play: &Play, dice: &mut impl Dice) {
        *turn = match play {
            Play::Strike => {
                Turn { blows: turn.blows + 1, dealt: turn.dealt + dice.roll(roll!("1d6")), ..*turn }
            }
            _ => Turn { number: turn.number + 1, blows: 0, ..*turn },
        };
    }
}

fn striker() -> TreeSearch<'static, Blows> {
    TreeSearch::highest(Blows, |before, _, after| f64::from(after.dealt - before.dealt))
}

fn value_of(mut search: TreeSearch<Blows>) -> Result<f64, SolveError> {
    search.think(&Turn::default(), 50_000)?;
    Ok(search.actions(&Turn::default())[0].value.unwrap())
}

/// Never passing early deals 420 on average, and random play 98.
#[test]
fn playouts_learn_not_to_pass_or_follow_a_policy() {
    let random = value_of(striker().with_playouts(Policy::random())).unwrap();
    let learnt = value_of(striker()).unwrap();
    let told = value_of(striker().with_playouts(Policy::always(Play::Strike))).unwrap();
    assert!(random < 130.0 && learnt > 200.0 && (told - 420.0).abs() < 15.0, "{random} {learnt} {told}");

    let cheat = value_of(striker().with_playouts(Policy::always(Play::Cheat)));
    assert!(matches!(cheat, Err(SolveError::IllegalAction { action, .. }) if action == "Cheat"));
}

#[test]
fn a_clone_goes_on_alike_and_apart() {
    let (mut search, start) = (striker(), Turn::default());
    search.think(&start, 5000).unwrap();
    let (mut clone, before) = (search.clone(), search.actions(&start));
    clone.think(&start, 5000).unwrap();
    assert_eq!(search.actions(&start), before);
    assert_ne!(clone.actions(&start), before);
    search.think(&start, 5000).unwrap();
    assert_eq!(search.actions(&start), clone.actions(&start));
    assert_eq!(search.best_so_far(&start), Some(search.actions(&start)[0].action));
}

/// A walk in which no state comes twice, and no action is like another. Its states count their copies and hashes.
struct Wander;

#[derive(Clone, PartialEq, Eq)]
struct Place {
    depth: u32,
    path: u64,
    hashes: Rc<Cell<u64>>,
}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hashes.set(self.hashes.get() + 1);
        self.path.hash(hasher);
    }
}

impl Rules for Wander {
    type State = Place;
    type Action = u64;

    fn ending(&self, place: &Place) -> Option<Ending> {
        (place.depth == 30).then_some(if place.path >> 63 == 0 { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, place: &Place) -> impl IntoIterator<Item = u64> {
        (1..4).map(|way| place.path.wrapping_add(way))
    }

    fn step(&self, place: &mut Place, way: &u64, dice: &mut impl Dice) {
        place.depth += 1;
        place.path = (way ^ u64::from(dice.roll(roll!("1d4"))) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

#[test]
fn a_full_tree_stays_within_its_capacity_and_no_frame_pays_for_all_of_it() {
    let start = Place { depth: 0, path: 0, hashes: Rc::default() };
    let mut search = TreeSearch::new(Wander).with_capacity(10_000);
    let mut hashes = Vec::from_iter((0..400).map(|_| {
        search.think(&start, 2000).unwrap();
        assert!(Rc::strong_count(&start.hashes) < 10_000);
        start.hashes.take()
    }));
    assert!(hashes.iter().sum::<u64>() > 30_000, "it made several times the states that it has room for");
    hashes.sort_unstable();
    assert!(hashes[399] < 3 * hashes[200], "{hashes:?}");
    assert!(search.actions(&start).iter().map(|each| each.visits).sum::<u64>() > 10_000, "the root is kept");
}
