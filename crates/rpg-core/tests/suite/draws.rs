//! Weighted picks, bags and pools: for the solver, and on seeded dice.

use std::fmt::Debug;
use std::hash::Hash;

use rpg_core::dice::{Dice, ScriptedDice, SeededDice, draw};
use rpg_core::roll;
use rpg_core::solve::{Analysis, Budget, Distribution, Ending, Rules, SolveError, outcomes};

use crate::reference::near;

/// Dice that make their picks and pools of plain rolls, as seeded ones do.
struct Plain<'a>(&'a mut dyn Dice);

impl Dice for Plain<'_> {
    fn roll(&mut self, roll: rpg_core::dice::Roll) -> u32 {
        self.0.roll(roll)
    }

    fn chance(&mut self, chance: rpg_core::dice::Chance) -> bool {
        self.0.chance(chance)
    }
}

/// A game of one step, since steps are re-run on other dice than closures are.
struct Once<T>(fn(&mut dyn Dice) -> T);

impl<T: Clone + Eq + Hash> Rules for Once<T> {
    type State = Option<T>;
    type Action = ();

    fn ending(&self, state: &Option<T>) -> Option<Ending> {
        state.as_ref().map(|_| Ending::Won)
    }

    fn actions(&self, _: &Option<T>) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, state: &mut Option<T>, (): &(), dice: &mut impl Dice) {
        *state = Some(self.0(dice));
    }
}

fn assert_as_plain_rolls<T: Clone + Eq + Hash + Debug>(step: fn(&mut dyn Dice) -> T) {
    let wanted = outcomes(|dice| Some(step(&mut Plain(dice)))).unwrap();
    for got in
        [outcomes(|dice| Some(step(dice))), Analysis::new(Once(step)).endings(&None)].map(Result::unwrap)
    {
        assert_eq!(got.iter().len(), wanted.iter().len());
        assert!(
            got.iter().all(|(value, chance)| near(chance, wanted.chance(value))),
            "{got:?}, not {wanted:?}"
        );
    }
}

fn thrown<const SIDES: usize>(count: u8, dice: &mut dyn Dice) -> [u8; SIDES] {
    let mut faces = [0; SIDES];
    dice.pool(count, &mut faces);
    faces
}

#[test]
fn the_solver_gives_the_chances_of_plain_rolls() {
    assert_as_plain_rolls(|dice| dice.weighted(&[0, 3, 0, 1, 7, 0]));
    assert_as_plain_rolls(|dice| thrown::<6>(5, dice));
    assert_as_plain_rolls(|dice| (thrown::<1>(3, dice), thrown::<0>(3, dice), thrown::<4>(0, dice)));
    assert_as_plain_rolls(|dice| {
        let mut bag = [2_u8, 0, 1, 1];
        [(); 5].map(|()| draw(dice, &mut bag))
    });
    assert_as_plain_rolls(|dice| draw(dice, &mut [1_u16; 40]));
    assert_as_plain_rolls(|dice| {
        let first = thrown::<3>(2, dice);
        let kind = dice.weighted(&first.map(u32::from));
        let second = (kind == Some(1)).then(|| thrown::<2>(first[0], dice));
        (first, kind, second, (kind == Some(2)).then(|| (dice.weighted(&[1, 2]), dice.roll(roll!("2d2")))))
    });
}

#[test]
fn each_is_one_draw() {
    let budget = Budget::default().with_work(2000);
    assert_eq!(Distribution::within(&budget, |dice| thrown::<6>(5, dice)).unwrap().iter().len(), 252);
    let huge = Distribution::within(&budget, |dice| dice.weighted(&[u32::MAX; 4])).unwrap();
    assert_eq!(huge.chance(&Some(3)), 0.25);
    assert!(matches!(
        Distribution::within(&budget, |dice| thrown::<20>(200, dice)),
        Err(SolveError::PastBudget(_))
    ));
}

#[test]
fn nothing_to_draw_gives_none_and_rolls_nothing() {
    let dice = &mut SeededDice::new(1);
    assert_eq!((dice.weighted(&[]), dice.weighted(&[0, 0]), draw(dice, &mut [0_u8; 3])), (None, None, None));
    assert_eq!(dice.position(), 0);
}

#[test]
fn seeded_dice_spend_the_rolls_that_the_manual_says() {
    let (dice, plain) = (&mut SeededDice::new(7), &mut SeededDice::new(7));
    for _ in 0..100 {
        assert_eq!(dice.weighted(&[1, 0, 3]), Some(if plain.roll(roll!("1d4")) == 1 { 0 } else { 2 }));
        let mut faces = [0; 6];
        (0..3).for_each(|_| faces[plain.roll(roll!("1d6")) as usize - 1] += 1);
        assert_eq!(thrown::<6>(3, dice), faces);
    }
    let lasts = (0..3000).filter(|_| dice.weighted(&[u32::MAX; 3]) == Some(2)).count();
    assert!((900..1100).contains(&lasts), "{lasts}");
}

#[test]
fn a_script_names_places_and_faces() {
    let (dice, mut bag) = (&mut ScriptedDice::new([2, 3, 1]), [5_u8, 0, 5]);
    assert_eq!((draw(dice, &mut bag), bag, thrown::<3>(2, dice)), (Some(2), [5, 0, 4], [1, 0, 1]));
}
