//! Small games worked out on paper.

use rpg_core::dice::{Dice, ScriptedDice};
use rpg_core::odds::Policy;
use rpg_core::solve::Side::{Opponent, Player};
use rpg_core::solve::{Analysis, SolveError, outcomes};
use rpg_core::{chance, roll};

use crate::board::{Board, DRAWN, Faces, LOST, START, WON};
use crate::support::assert_close;

const NEXT: usize = START + 1;

fn to(states: &[usize]) -> Faces {
    states.iter().map(|&state| (state, 0.0)).collect()
}

fn highest(board: &Board) -> Analysis<'_, &Board, f64> {
    Analysis::highest(board, |&from, &action, &to| board.reward(from, action, to))
}

/// Four faces in five end the game, so it takes 5/4 throws.
#[test]
fn a_die_thrown_until_it_decides() {
    let mut analysis = Analysis::new(Board::new([(Player, vec![to(&[WON, WON, DRAWN, LOST, START])])]));
    let odds = analysis.odds(&START).unwrap();
    assert_eq!([odds.win(), odds.draw(), odds.loss(), odds.risk()], [0.5, 0.25, 0.25, 0.5]);
    assert_close(analysis.expected(&START, |_, _, _| 1.0).unwrap(), 1.25);
    assert_close(analysis.endings(&START).unwrap().chance(&DRAWN), 0.25);
}

#[test]
fn a_game_that_is_over_needs_no_play() {
    let mut analysis = Analysis::new(Board::new([]));
    assert_eq!(analysis.odds(&DRAWN).unwrap().draw(), 1.0);
    assert_eq!((analysis.best_action(&WON), analysis.actions(&WON)), (Ok(None), Ok(vec![])));
    assert_eq!(analysis.expected(&LOST, |_, _, _| 1.0), Ok(0.0));
    assert_eq!(analysis.endings(&LOST).unwrap().chance(&LOST), 1.0);
}

#[test]
fn any_chance_of_a_win_comes_before_a_draw_and_the_opponent_wants_the_opposite() {
    let actions = vec![to(&[DRAWN]), to(&[WON, LOST, LOST]), to(&[LOST]), to(&[WON, DRAWN, LOST])];
    for (side, wanted) in [(Player, [3, 1, 0, 2]), (Opponent, [2, 0, 1, 3])] {
        let ranked = Analysis::new(Board::new([(side, actions.clone())])).actions(&START).unwrap();
        assert_eq!(ranked.iter().map(|each| each.action).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_side_stalls_only_where_that_is_better_than_any_ending() {
    for (side, ending, action) in
        [(Player, WON, 1), (Player, LOST, 1), (Opponent, LOST, 1), (Opponent, DRAWN, 0)]
    {
        let mut analysis = Analysis::new(Board::new([(side, vec![to(&[START]), to(&[ending])])]));
        assert_eq!(analysis.best_action(&START), Ok(Some(action)), "{side:?} before {ending}");
    }
}

#[test]
fn a_cost_is_paid_and_not_put_off_for_ever() {
    let board = Board::new([(Player, vec![to(&[START]), vec![(LOST, -5.0)]])]);
    assert_eq!(highest(&board).total(&START), Ok(-5.0));
}

#[test]
fn a_total_stands_where_nothing_more_can_happen() {
    let board = Board::new([(Player, vec![vec![(NEXT, 4.0), (WON, 2.0)]]), (Player, vec![to(&[NEXT])])]);
    assert_eq!(highest(&board).total(&START), Ok(3.0));
}

#[test]
fn an_opponent_who_can_run_up_costs_for_ever_is_avoided() {
    let board = Board::new([
        (Player, vec![vec![(NEXT, 3.0)], vec![(WON, 1.0)]]),
        (Opponent, vec![vec![(NEXT, -1.0)], vec![(WON, 5.0)]]),
    ]);
    let ranked = highest(&board).actions(&START).unwrap();
    assert_eq!(ranked.iter().map(|each| each.value).collect::<Vec<_>>(), [1.0, f64::NEG_INFINITY]);
}

/// The first action scores 3 if the opponent waits for ever and 8 if not, so the second's 1 is no answer.
#[test]
fn an_opponent_who_can_wait_for_nothing_leaves_the_total_undefined() {
    let board = Board::new([
        (Player, vec![vec![(NEXT, 3.0)], vec![(WON, 1.0)]]),
        (Opponent, vec![to(&[NEXT]), vec![(WON, 5.0)]]),
    ]);
    assert_eq!(highest(&board).total(&START), Err(SolveError::EndlessTotal));
}

/// Half the swings hit for 2d4, so a blow of 5 is 1/2 × 4/16.
#[test]
fn a_closure_has_its_distribution() {
    let blow =
        outcomes(|dice| if dice.chance(chance!(1 in 2)) { dice.roll(roll!("2d4")) } else { 0 }).unwrap();
    assert_eq!((blow.iter().len(), blow.chance(&1)), (8, 0.0));
    assert_close(blow.total(), 1.0);
    assert_close(blow.chance(&5), 0.125);
    assert_close(blow.chance_that(|&blow| blow >= 7), 3.0 / 32.0);
    assert_close(blow.mean_of(|&blow| blow.into()).unwrap(), 2.5);
    assert_close(blow.map(|blow| blow % 2).chance(&0), 0.75);
    assert_eq!(outcomes(|_| "no dice").unwrap().chance(&"no dice"), 1.0);
}

#[test]
fn a_game_that_never_ends_has_no_mean_ending() {
    let endings = Analysis::new(Board::new([(Player, vec![to(&[START])])])).endings(&START).unwrap();
    assert_eq!((endings.total(), endings.mean_of(|_| 1.0)), (0.0, None));
}

#[test]
fn the_chosen_action_is_the_policys_and_the_best_is_one_departure_from_it() {
    let first = vec![to(&[LOST]), to(&[WON, LOST]), to(&[NEXT])];
    let board = Board::new([(Player, first), (Player, vec![to(&[LOST]), to(&[WON])])]);
    let (best, dice) = (|| Analysis::new(&board), &mut ScriptedDice::new([1]));
    let mut timid = best().with_policy(Player, Policy::always(0));
    assert_eq!((timid.chosen_action(&START, dice), timid.best_action(&START)), (Ok(Some(0)), Ok(Some(1))));
    assert_eq!(
        (best().chosen_action(&START, dice), timid.chosen_action(&WON, dice)),
        (Ok(Some(2)), Ok(None))
    );
    assert_eq!(best().with_policy(Player, Policy::random()).chosen_action(&START, dice), Ok(Some(1)));
    assert!(best().with_policy(Player, Policy::always(9)).chosen_action(&START, dice).is_err());
}

#[test]
fn play_for_a_total_has_its_own_odds() {
    let gamble = vec![(WON, 8.0), (DRAWN, 0.0), (LOST, 0.0), (START, 0.0), (LOST, 0.0)];
    let board = Board::new([(Player, vec![to(&[WON]), gamble])]);
    let odds = highest(&board).odds(&START).unwrap();
    assert_eq!([odds.win(), odds.draw(), odds.loss()], [0.25, 0.25, 0.5]);
}
