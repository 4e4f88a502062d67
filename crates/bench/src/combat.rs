//! Rounds of one duel, always Berserk against a fresh Dragon, here and in `weasel`. Setting each duel up is included.

use std::hint::black_box;

use crate::timing::compare;
use crate::weasel_rules::{Blow, Melee, Outcome, rounds};
use rpg_core::arena::{self, Arena};
use rpg_core::dice::SeededDice;
use rpg_core::monster::Dragon;
use rpg_core::{Game, Setup, Status};

const HERO: u32 = 0;
const DRAGON: u32 = 1;
const WIN: f64 = 0.5043;

pub fn run() {
    let arena = Arena::builder().boss(1, Dragon).build().unwrap();
    let mut dice = SeededDice::new(1);
    let mut duel = |_| {
        let (mut game, mut rounds) = (arena.start(&mut dice), 0);
        while game.status() == Status::Playing {
            black_box(game.apply(arena::Action::Berserk, &mut dice).unwrap());
            rounds += 1;
        }
        Outcome { rounds, won: game.status() == Status::Won }
    };
    let ours = || rounds((0..200_000).map(&mut duel), WIN);
    compare("A round of combat, with its events", "weasel", ours, || {
        rounds((0..10_000).map(weasel_duel), WIN)
    });
}

fn weasel_duel(seed: u64) -> Outcome {
    let mut melee = Melee::new(seed, [&[100], &[100]]);
    for rounds in 1.. {
        melee.take_turn(HERO, Blow { target: DRAGON, damage: |dice| 3 * dice.generate(1, 16) });
        melee.take_turn(DRAGON, Blow { target: HERO, damage: |dice| 2 * dice.generate(1, 21) });
        if !melee.stands(HERO) || !melee.stands(DRAGON) {
            return Outcome { rounds, won: melee.stands(HERO) };
        }
    }
    unreachable!()
}
