//! Weighted picks, bags, deals and pools: for the solver, and on seeded dice.

use std::fmt::Debug;
use std::hash::Hash;

use rpg_core::dice::{Count, Dice, ScriptedDice, SeededDice, deal, draw};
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

/// How many were dealt, the deck that is left, and the hand.
fn dealt<C: Count + Default, const KINDS: usize>(
    cards: u8,
    mut deck: [C; KINDS],
    dice: &mut dyn Dice,
) -> (u8, [C; KINDS], [C; KINDS]) {
    let mut hand = [C::default(); KINDS];
    (deal(dice, cards, &mut deck, &mut hand), deck, hand)
}

#[test]
fn a_deal_has_the_chances_of_single_draws() {
    assert_as_plain_rolls(|dice| dealt(4, [0_u8, 3, 1, 0, 4, 2, 0], dice));
    assert_as_plain_rolls(|dice| dealt(2, [1_usize; 40], dice));
    assert_as_plain_rolls(|dice| [0, 1, 3, 4, 5].map(|cards| dealt(cards, [2_i8, -3, 2], dice).2[0]));
    assert_as_plain_rolls(|dice| {
        let (_, rest, first) = dealt(2, [3_i64, 2, 1], dice);
        let kind = dice.weighted(&first.map(|count| count as u32));
        (first, kind, (kind != Some(1)).then(|| dealt(first[0] as u8 + 1, rest, dice)))
    });
}

#[test]
fn a_deal_lists_each_hand_once() {
    let runs = std::cell::Cell::new(0);
    let bridge = outcomes(|dice| {
        runs.set(runs.get() + 1);
        dealt(13, [13; 4], dice).2
    });
    // The first is run twice, as a check.
    assert_eq!(runs.get(), 560 + 1);
    assert!(near(bridge.unwrap().chance(&[4, 4, 3, 2]) * 12.0, 136_852_887_600.0 / 635_013_559_600.0));
}

#[test]
fn a_seeded_deal_is_as_many_draws() {
    fn check<C: Count + Default + PartialEq + Debug>(deck: [C; 4]) {
        let (dice, single) = (&mut SeededDice::new(3), &mut SeededDice::new(3));
        for cards in (0..14).chain([255]) {
            let (mut left, (count, rest, _)) = (deck, dealt(cards, deck, dice));
            let drawn = (0..cards).filter_map(|_| draw(single, &mut left)).count();
            assert_eq!((count.into(), rest, dice.position()), (drawn, left, single.position()));
        }
    }
    check([5_u8, 4, 0, 1]);
    check([i8::MAX, i8::MIN, i8::MAX, -1]);
    check([u32::MAX; 4]);
    check([u64::from(u32::MAX) + 2, 9, 0, 1 << 31]);
    check([u128::MAX, 1, u128::MAX / 3, 0]);
}

#[test]
fn odd_decks_and_hands_are_dealt_as_far_as_they_go() {
    let dice = &mut SeededDice::new(1);
    assert_eq!(dealt(9, [2, -4, 1], dice), (3, [0, -4, 0], [2, 0, 1]));
    assert_eq!(dealt::<u8, 0>(9, [], dice).0, 0);
    assert_eq!(dealt(2, [0, i128::MAX], dice), (2, [0, i128::MAX - 2], [0, 2]));
    let (mut deck, mut hand) = ([3_u8, 3], [254]);
    assert_eq!((deal(dice, 6, &mut deck, &mut hand), deck, hand), (6, [0, 0], [255]));
    assert_eq!(dealt(3, [5, 0, 5], &mut ScriptedDice::new([2, 0, 2])).2, [1, 0, 2]);
}

#[test]
fn huge_decks_keep_their_chances_or_are_past_the_budget() {
    let hands = outcomes(|dice| dealt(2, [3_u64 << 60, 1 << 60], dice).2).unwrap();
    assert!((hands.chance(&[2, 0]) - 9.0 / 16.0).abs() < 1e-8);
    let hands = outcomes(|dice| dealt(255, [u32::MAX, 300], dice).2).unwrap();
    assert!(near(hands.iter().map(|(_, chance)| chance).sum(), 1.0));
    for budget in [Budget::default(), Budget::default().with_work(u64::MAX).with_memory(usize::MAX)] {
        let hands = Distribution::within(&budget, |dice| dealt(255, [9_u8; 2000], dice).0);
        assert!(matches!(hands, Err(SolveError::PastBudget(_))));
    }
}
