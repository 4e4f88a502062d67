//! Saving best play, and playing it without solving.

use std::collections::{BTreeMap, HashSet};
use std::hash::{Hash, Hasher};

use rpg_core::dice::{Dice, SeededDice, deal};
use rpg_core::roll;
use rpg_core::solve::{Analysis, Ending, Policy, Rules, Side, SolveError, Strategy, outcomes};
use serde::{Deserialize, Serialize};

use crate::board::{Board, LOST, START, WON};
use crate::reference::near;

fn saved(board: &Board, start: usize) -> Strategy<usize> {
    let text = serde_json::to_string(&Analysis::new(board).strategy(&start).unwrap()).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_loaded_strategy_achieves_its_figure() {
    for seed in 0..600 {
        let board = &Board::random(seed);
        let (exact, policy) =
            (Analysis::new(board).odds(&START).unwrap(), saved(board, START).into_policy(board).unwrap());
        for side in [Side::Player, Side::Opponent] {
            match Analysis::new(board).with_policy(side, policy.clone()).odds(&START) {
                Ok(odds) => {
                    assert!(near(odds.win(), exact.win()) && near(odds.draw(), exact.draw()), "{seed}")
                }
                Err(error) => assert_eq!((side, error), (Side::Opponent, SolveError::NoOpponent)),
            }
        }
    }
}

#[test]
fn other_rules_and_other_states_are_named() {
    let square = |faces: &[usize]| {
        (Side::Player, vec![vec![(LOST, 0.0)], faces.iter().map(|&to| (to, 0.0)).collect()])
    };
    let board = &Board::new([square(&[START + 1]), square(&[WON, LOST])]);
    for other in [&[WON, LOST, LOST][..], &[WON, WON], &[WON, START]] {
        let other = Board::new([square(&[START + 1]), square(other)]);
        assert_eq!(saved(board, START).into_policy(&other).err(), Some(SolveError::OtherRules));
    }
    let smaller = Board::new([square(&[WON])]);
    assert_eq!(saved(board, START).into_policy(&smaller).err(), Some(SolveError::OtherRules));

    let late: Policy<_, _> = saved(board, START + 1).into_policy(board).unwrap();
    assert_eq!(
        Analysis::new(board).with_policy(Side::Player, late).odds(&START),
        Err(SolveError::MissingState)
    );
}

/// Add a d4 or a d6 to a total, to land exactly on the goal.
struct Land(u32);

impl Rules for Land {
    type State = u32;
    type Action = u32;

    fn ending(&self, &total: &u32) -> Option<Ending> {
        (total >= self.0).then_some(if total == self.0 { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, _: &u32) -> impl IntoIterator<Item = u32> {
        [4, 6]
    }

    fn step(&self, total: &mut u32, &sides: &u32, dice: &mut impl Dice) {
        *total += dice.roll(if sides == 4 { roll!("1d4") } else { roll!("1d6") });
    }
}

/// Buy wares or sell them for four days, to end in profit. Its state has parts of many kinds.
struct Market {
    fee: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stall {
    day: usize,
    coins: i64,
    stock: BTreeMap<u8, [usize; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last: Option<Trade>,
    sign: (String, bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Trade {
    Buy { cards: u8 },
    Sell(u8),
    Wait,
}

impl Rules for Market {
    type State = Stall;
    type Action = Trade;

    fn ending(&self, stall: &Stall) -> Option<Ending> {
        (stall.day == 4).then_some(if stall.coins > 0 { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, stall: &Stall) -> impl IntoIterator<Item = Trade> {
        let sales = stall.stock.keys().map(|&day| Trade::Sell(day));
        sales.chain([Trade::Wait, Trade::Buy { cards: 1 }, Trade::Buy { cards: 3 }])
    }

    fn step(&self, stall: &mut Stall, trade: &Trade, dice: &mut impl Dice) {
        match *trade {
            Trade::Buy { cards } => {
                deal(dice, cards, &mut [4, 2], stall.stock.entry(stall.day as u8).or_default());
                stall.coins -= self.fee + 20 * i64::from(cards);
            }
            Trade::Sell(day) => {
                stall.coins += stall.stock.remove(&day).map_or(0, |[_, fine]| 70 * fine as i64)
            }
            Trade::Wait => stall.sign = (stall.sign.0.clone() + "é", true),
        }
        (stall.day, stall.last) = (stall.day + 1, Some(trade.clone()));
    }
}

const MARKET: Market = Market { fee: 9 };
const STORED_MARKET: &str = include_str!("../fixtures/v4/strategies/market.json");

/// The stored bytes depend on no platform, and what a release has stored must go on meaning the same.
#[test]
fn a_stored_strategy_is_pinned_and_plays_best_in_every_state() {
    let (mut best, start) = (Analysis::new(MARKET), Stall::default());
    let strategy = best.strategy(&start).unwrap();
    assert_eq!(serde_json::to_string(&strategy).unwrap(), STORED_MARKET.trim_end());

    let loaded: Strategy<Stall> = serde_json::from_str(STORED_MARKET).unwrap();
    assert_eq!(loaded.clone().into_player(Market { fee: 8 }).err(), Some(SolveError::OtherRules));
    let (player, mut open, mut seen) = (loaded.into_player(MARKET).unwrap(), vec![start], HashSet::new());
    while let Some(stall) = open.pop() {
        assert_eq!(player.action(&stall), best.best_action(&stall));
        if MARKET.ending(&stall).is_some() {
            continue;
        }
        let odd = Stall { coins: stall.coins + 1000, ..stall.clone() };
        assert_eq!(player.action(&odd), Err(SolveError::MissingState));
        for trade in MARKET.actions(&stall) {
            let nexts = outcomes(|dice| {
                let mut next = stall.clone();
                MARKET.step(&mut next, &trade, dice);
                next
            });
            open.extend(
                nexts.unwrap().iter().map(|(next, _)| next.clone()).filter(|next| seen.insert(next.clone())),
            );
        }
    }
    assert!(seen.len() > 1000);
}

#[test]
fn a_strategy_that_lists_its_states_still_opens() {
    let text: Strategy<u32> =
        serde_json::from_str(include_str!("../fixtures/v3/strategies/land.json")).unwrap();
    assert_eq!(
        postcard::from_bytes(include_bytes!("../fixtures/v3/strategies/land.postcard")),
        Ok(text.clone())
    );
    assert_eq!(text.clone().into_player(Land(21)).err(), Some(SolveError::OtherRules));
    let again: Strategy<u32> = serde_json::from_str(&serde_json::to_string(&text).unwrap()).unwrap();
    let (player, mut best) = (again.into_player(Land(20)).unwrap(), Analysis::new(Land(20)));
    (0..=20).for_each(|total| assert_eq!(player.action(&total), best.best_action(&total)));
}

#[test]
fn a_large_strategy_is_small_and_a_change_at_its_far_end_is_caught() {
    let strategy = Analysis::new(Land(10_000)).strategy(&100).unwrap();
    assert!(serde_json::to_string(&strategy).unwrap().len() < 1500);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&strategy).unwrap()), Ok(strategy.clone()));
    assert_eq!(strategy.clone().into_player(Land(10_001)).err(), Some(SolveError::OtherRules));
    let player = strategy.into_player(Land(10_000)).unwrap();
    assert!((0..10_000).all(|total| player.action(&total).is_ok() == (total >= 100)));
}

#[test]
fn a_game_that_is_over_has_an_empty_strategy() {
    let bytes = postcard::to_allocvec(&Analysis::new(Land(5)).strategy(&5).unwrap()).unwrap();
    let player = postcard::from_bytes::<Strategy<u32>>(&bytes).unwrap().into_player(Land(5)).unwrap();
    assert_eq!([player.action(&5), player.action(&4)], [Ok(None), Err(SolveError::MissingState)]);
}

#[test]
fn states_that_serialize_alike_are_refused() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Total(#[serde(skip)] u32, u8);
    struct Hidden;

    impl Rules for Hidden {
        type State = Total;
        type Action = u32;

        fn ending(&self, total: &Total) -> Option<Ending> {
            Land(9).ending(&total.0)
        }

        fn actions(&self, _: &Total) -> impl IntoIterator<Item = u32> {
            [1, 2]
        }

        fn step(&self, total: &mut Total, more: &u32, _: &mut impl Dice) {
            total.0 += more;
        }
    }
    let error = Analysis::new(Hidden).strategy(&Total(0, 0)).err().unwrap();
    assert!(error.to_string().contains("serialize alike"), "{error}");
}

/// [`Land`], with a count of throws that is serialized and not compared.
struct Counted;

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
struct Count(u32, u32);

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Count {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Rules for Counted {
    type State = Count;
    type Action = u32;

    fn ending(&self, count: &Count) -> Option<Ending> {
        Land(20).ending(&count.0)
    }

    fn actions(&self, count: &Count) -> impl IntoIterator<Item = u32> {
        Vec::from_iter(Land(20).actions(&count.0))
    }

    fn step(&self, count: &mut Count, sides: &u32, dice: &mut impl Dice) {
        Land(20).step(&mut count.0, sides, dice);
        count.1 += 1;
    }
}

#[test]
fn equal_states_that_serialize_differently_are_refused_before_they_ship() {
    let error = Analysis::new(Counted).strategy(&Count(0, 0)).err().unwrap();
    assert!(error.to_string().contains("serialize differently"), "{error}");
}

#[test]
fn a_strategy_that_lists_its_states_still_knows_them_by_equality() {
    let mut old: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/v3/strategies/land.json")).unwrap();
    for state in old["states"].as_array_mut().unwrap() {
        *state = serde_json::json!([state, 0]);
    }
    let player = serde_json::from_value::<Strategy<Count>>(old).unwrap().into_player(Counted).unwrap();
    assert_eq!(player.action(&Count(17, 5)), Ok(Some(4)));
}

#[test]
fn an_edited_state_is_refused_before_the_rules_see_it() {
    // The rules would overflow.
    let edited = STORED_MARKET.replacen("\"coins\":0", &format!("\"coins\":{}", i64::MIN), 1);
    let error = serde_json::from_str::<Strategy<Stall>>(&edited).unwrap().into_player(MARKET).unwrap_err();
    assert!(error.to_string().contains("did not load as they were stored"), "{error}");
}

#[test]
fn a_damaged_strategy_is_refused() {
    let first = STORED_MARKET.find("\"choices\"").unwrap() + 11;
    for at in first..STORED_MARKET.trim_end().len() - 3 {
        let other = if STORED_MARKET[at..].starts_with('A') { "B" } else { "A" };
        let (before, after) = (&STORED_MARKET[..at], &STORED_MARKET[at + 1..]);
        for text in [format!("{before}{other}{after}"), format!("{before}é{after}"), format!("{before}\"}}")]
        {
            assert!(
                serde_json::from_str::<Strategy<Stall>>(&text).unwrap_err().to_string().contains("damaged")
            );
        }
    }
}

#[test]
fn any_bytes_with_a_true_digest_are_read_or_refused() {
    let stored = |mut bytes: Vec<u8>| {
        let digest = bytes
            .iter()
            .fold(0x811c_9dc5_u32, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        bytes.extend(digest.to_le_bytes());
        let whole = postcard::to_allocvec(&(0_u8, 0_u8, vec![0x811c_9dc5_u32], Some(bytes))).unwrap();
        postcard::from_bytes::<Strategy<u32>>(&whole)
    };
    let (dice, mut read) = (&mut SeededDice::new(1), 0);
    for length in 0..200 {
        let body = Vec::from_iter((0..length).map(|_| dice.roll(roll!("1d256")) as u8));
        assert!(stored([&[2], &*body].concat()).is_err());
        if let Ok(strategy) = stored([&[1], &*body].concat()) {
            assert!(strategy.into_player(Land(20)).unwrap().action(&3).is_err());
            read += 1;
        }
    }
    assert!((1..200).contains(&read), "{read}");
}
