//! `Rules` played as a `Game`, and a `Game` with an opponent and a draw solved as `Rules`.

use std::fmt;

use rpg_core::dice::Dice;
use rpg_core::solve::{ActionText, Analysis, Ending, GameRules, Keyed, Rules, RulesGame, Side, SolveError};
use rpg_core::{Game, Playthrough, Status, roll};
use serde::{Deserialize, Serialize};

use crate::board::{Board, DRAWN, LOST, START, WON};

/// Climbs by a die and a bonus. Reaching the top is a draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Climb {
    top: u32,
}

#[derive(Clone, PartialEq)]
struct Bonus(u32);

/// Bonuses of 1 and 2 print alike.
impl fmt::Debug for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == 0 { "walk" } else { "leap" })
    }
}

impl Rules for Climb {
    type State = u32;
    type Action = Bonus;

    fn ending(&self, &height: &u32) -> Option<Ending> {
        (height >= self.top).then_some(Ending::Drawn)
    }

    fn actions(&self, _: &u32) -> impl IntoIterator<Item = Bonus> {
        [0, 1, 2].map(Bonus)
    }

    fn step(&self, height: &mut u32, bonus: &Bonus, dice: &mut impl Dice) {
        *height += dice.roll(roll!("1d6")) + bonus.0;
    }
}

#[test]
fn rules_are_saved_resumed_undone_and_replayed() {
    let (setup, walk) = (RulesGame::new(Climb { top: 99 }, 0), || ActionText::of(&Bonus(0)));
    let mut play = Playthrough::new(&setup, 7);
    assert_eq!(play.apply(" walk\n".parse().unwrap()), Ok(vec![walk()]));
    let mut resumed = Playthrough::<RulesGame<Climb>>::from_json(&play.to_json().unwrap()).unwrap();
    assert_eq!((resumed.undo(), resumed.game().rules().top), (None, 99));

    resumed.apply(walk()).unwrap();
    assert!(resumed.game().state() > play.game().state());
    resumed.replay(&setup, |_, _| {}).unwrap();
    assert_eq!((resumed.undo(), resumed), (Some(walk()), play));
}

#[test]
fn an_unknown_or_ambiguous_command_changes_nothing() {
    let mut play = Playthrough::new(&RulesGame::new(Climb { top: 9 }, 0), 7);
    let before = play.clone();
    assert!(matches!(play.apply("fly".parse().unwrap()), Err(SolveError::IllegalAction { .. })));
    assert!(matches!(play.apply(ActionText::of(&Bonus(2))), Err(SolveError::Refused { .. })));
    assert_eq!(play, before);
}

#[test]
fn a_drawn_game_is_over_and_says_so() {
    let mut play = Playthrough::new(&RulesGame::new(Climb { top: 0 }, 0), 7);
    assert!(play.apply(ActionText::of(&Bonus(0))).is_err() && play.game().legal().is_empty());
    assert_eq!((play.game().status(), play.game().ending()), (Status::Drawn, Some(Ending::Drawn)));
}

#[test]
fn a_game_is_solved_with_the_opponent_and_the_draw_that_it_is_said_to_have() {
    let board = Board::new([(Side::Opponent, vec![vec![(WON, 0.0)], vec![(DRAWN, 0.0), (LOST, 0.0)]])]);
    let game = Keyed::new(RulesGame::new(board, START), |game| *game.state());
    assert_eq!(Analysis::new(GameRules::new()).odds(&game).unwrap().draw(), 0.5);
}
