//! What the error says of a game that is past the budget, and that following it helps.

use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::{Dice, deal, draw};
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Bestiary, Dragon};
use rpg_core::odds::{Policy, Solver};
use rpg_core::roll;
use rpg_core::solve::{Analysis, Budget, Ending, Rules, SolveError};

/// Each round, draw five cards. Those of the first kind hit, and the hits of an early round count double.
#[derive(Clone, Copy)]
struct Cards {
    has_one_deal: bool,
    last_round: u32,
}

#[derive(Clone, Debug, PartialEq)]
struct Pass;

impl Rules for Cards {
    /// The foe's health, and the round.
    type State = (u32, u32);
    type Action = Pass;

    fn ending(&self, &(foe, _): &(u32, u32)) -> Option<Ending> {
        (foe == 0).then_some(Ending::Won)
    }

    fn actions(&self, _: &(u32, u32)) -> impl IntoIterator<Item = Pass> {
        [Pass]
    }

    fn step(&self, (foe, round): &mut (u32, u32), _: &Pass, dice: &mut impl Dice) {
        let (mut deck, mut hand) = ([5; 3], [0; 3]);
        if self.has_one_deal {
            deal(dice, 5, &mut deck, &mut hand);
        } else {
            (0..5).filter_map(|_| draw(dice, &mut deck)).for_each(|kind| hand[kind] += 1);
        }
        *foe = foe.saturating_sub(hand[0] * if *round < 2 { 2 } else { 1 });
        *round = self.last_round.min(*round + 1);
    }
}

/// It never ends, and its state is the sum of what it rolls.
struct Sum(fn(&mut dyn Dice) -> u32);

impl Rules for Sum {
    type State = u32;
    type Action = Pass;

    fn ending(&self, _: &u32) -> Option<Ending> {
        None
    }

    fn actions(&self, _: &u32) -> impl IntoIterator<Item = Pass> {
        [Pass]
    }

    fn step(&self, sum: &mut u32, _: &Pass, dice: &mut impl Dice) {
        *sum += self.0(dice);
    }
}

fn work(units: u64) -> Budget {
    Budget::default().with_work(units)
}

#[track_caller]
fn assert_says(error: SolveError, words: &[&str]) {
    for text in [error.to_string(), format!("{error:?}")] {
        assert!(words.iter().all(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn following_the_advice_solves_a_slow_card_game() {
    let odds = |rules| Analysis::new(rules).with_budget(work(100_000)).odds(&(100, 0));
    let slow = Cards { has_one_deal: false, last_round: u32::MAX };
    assert_says(odds(slow).unwrap_err(), &["too many outcomes a step: `Pass` has 243 or more", "one `deal`"]);

    let dealt = Cards { has_one_deal: true, ..slow };
    assert_says(odds(dealt).unwrap_err(), &["too many states", "outcomes are 21 a step", "Cap each counter"]);
    assert!(odds(Cards { last_round: 2, ..dealt }).is_ok());
}

#[test]
fn a_strategy_that_does_not_fit_says_that_the_game_did() {
    let (rules, start) = (Cards { has_one_deal: true, last_round: 2 }, (100, 0));
    let mut whole = Analysis::new(rules);
    whole.best_action(&start).unwrap();
    let solving = whole.last_cost().work();
    let error = Analysis::new(rules).with_budget(work(solving + 1)).strategy(&start).unwrap_err();
    assert_says(error, &["The game is solved", "Raise the `Budget`"]);
}

#[test]
fn states_are_blamed_for_either_limit() {
    for budget in [work(50_000), Budget::default().with_memory(1 << 20)] {
        let mut analysis = Analysis::new(Sum(|dice| dice.roll(roll!("1d6")))).with_budget(budget);
        let error = analysis.odds(&0).unwrap_err();
        let figures =
            format!("too many states: {} so far, and outcomes are 6 a step", analysis.last_cost().states());
        assert_says(error, &[&figures, "raise the `Budget`"]);
    }
}

#[test]
fn a_roll_that_is_too_large_to_list_is_counted() {
    let error = |roll| Analysis::new(Sum(roll)).with_budget(work(50_000)).odds(&0).unwrap_err();
    assert_says(error(|dice| deal(dice, 5, &mut [1; 52], &mut []).into()), &["`Pass` has 2598960 or more"]);
    assert_says(error(|dice| dice.roll(roll!("100d100"))), &["`Pass` has 9901 or more"]);
    let pool = |dice: &mut dyn Dice| {
        dice.pool(10, &mut [0; 20]);
        0
    };
    assert_says(error(pool), &["`Pass` has 20030010 or more"]);
}

#[test]
fn a_built_in_game_gets_no_advice_on_rust() {
    let (fight, budget) =
        (Fight::new(Hero::default(), Dragon).unwrap(), Budget::default().with_memory(1 << 14));
    let file = "title = 'T'\n[[party]]\nname = 'Ann'\nhealth = 90\nattack = '1d6'\n[[foes]]\nkind = 'troll'\ncount = 2";
    let errors = [
        Solver::best().with_budget(budget.clone()).odds(&fight),
        Solver::best()
            .with_budget(budget.clone())
            .odds(&Encounter::from_toml(file, &Bestiary::standard()).unwrap()),
        Solver::best().with_budget(budget.clone()).odds(&Dungeon::classic()),
        Solver::new(Policy::random()).with_budget(budget).odds(&Dungeon::classic()),
    ];
    for error in errors {
        assert_eq!(
            error.unwrap_err().to_string(),
            "the game is past the solver's budget of 16384 bytes of memory"
        );
    }
}
