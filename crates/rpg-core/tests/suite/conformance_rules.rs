//! The contract of `Rules`, which the solver relies on.

use std::collections::HashMap;
use std::fmt::Debug;

use rpg_core::Setup;
use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Troll;
use rpg_core::solve::{GameRules, Keyed, Rules, outcomes};

use crate::board::{Board, START, below};
use crate::save_own_game::Luck;
use crate::support::assert_close;

/// Plays at random. Each step must be repeatable, and one of the outcomes that the solver counts.
fn conforms<R: Rules<State: Debug>>(rules: R, start: &R::State, seed: u64) {
    let (mut state, mut dice, mut owners) = (start.clone(), SeededDice::new(seed), HashMap::new());
    for _ in 0..30 {
        if rules.ending(&state).is_some() {
            break;
        }
        if let Some(index) = rules.index(&state) {
            assert!(index < rules.index_count());
            assert_eq!(owners.entry(index).or_insert_with(|| state.clone()), &state);
        }
        let actions: Vec<_> = rules.actions(&state).into_iter().collect();
        assert!(!actions.is_empty(), "{state:?} has not ended and has no action");
        assert!(rules.actions(&state.clone()).into_iter().eq(actions.clone()));

        let action = &actions[below(actions.len(), &mut dice)];
        let counted = outcomes(|dice| {
            let mut next = state.clone();
            rules.step(&mut next, action, dice);
            next
        })
        .unwrap();
        let (mut again, mut same_dice) = (state.clone(), dice.clone());
        rules.step(&mut again, action, &mut same_dice);
        rules.step(&mut state, action, &mut dice);
        assert_eq!((&again, &same_dice), (&state, &dice));
        assert!(counted.chance(&state) > 0.0, "{action:?} led to {state:?}, which was not counted");
        assert_close(counted.total(), 1.0);
    }
}

#[test]
fn a_users_rules() {
    (0..100).for_each(|seed| conforms(Board::random(seed), &START, seed));
}

#[test]
fn games_through_the_adapter() {
    for seed in 0..4 {
        let dice = &mut SeededDice::new(seed);
        conforms(GameRules::new(), &Keyed::new(Luck(1.0).start(dice), rpg_core::Game::scene), seed);
        conforms(GameRules::new(), &Fight::new(Hero::default(), Troll).unwrap(), seed);
        conforms(GameRules::new(), &Dungeon::classic().start(dice), seed);
    }
}
