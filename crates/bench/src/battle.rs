//! Rounds of a party against a group by d20 rules. Each strikes the first enemy who stands, and setting up is included.

use std::hint::black_box;

use crate::timing::compare;
use crate::weasel_rules::{Blow, Dice, Melee, Outcome, rounds};
use rpg_core::combat::Hero;
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::Pick;
use rpg_core::encounter::{Command, Encounter};
use rpg_core::monster::{DataMonster, Foe, Stats, Targeting};
use rpg_core::odds::Solver;
use rpg_core::{Game, Setup, Status, roll};

const PARTY: u32 = 4;
const FOES: u32 = 6;
const MEMBER_HEALTH: u32 = 20;
const FOE_HEALTH: u32 = 14;
const ARMOR: u32 = 14;
const TO_HIT: i32 = 5;

pub fn run() {
    let (mut dice, usual) =
        (SeededDice::new(1), encounter([PARTY, FOES], [MEMBER_HEALTH, FOE_HEALTH], Targeting::First));
    let win = (0..50_000).filter(|_| play(&usual, u64::MAX, &mut dice).won).count() as f64 / 50_000.0;
    let ours = || rounds((0..50_000).map(|_| play(&usual, u64::MAX, &mut dice)), win);
    let theirs = || rounds((0..4_000).map(weasel_battle), win);
    compare("A round of four against six, with its events", "weasel", ours, theirs);

    // Too healthy to fall in the rounds that are timed.
    let [few, many] = [20, 200].map(|foes| {
        let (encounter, mut dice) =
            (encounter([PARTY, foes], [1_000_000, FOE_HEALTH], Targeting::Random), SeededDice::new(1));
        move || (0..100_000 / foes).map(|_| play(&encounter, 5, &mut dice).rounds).sum()
    });
    compare("A round against 20 foes", "200", few, many);
}

/// Our side of a comparison that `storm.py` times as a process.
pub fn solve() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", Solver::best().odds(&encounter([2, 3], [20, 10], Targeting::Random))?.win());
    Ok(())
}

fn encounter(
    [members, foes]: [u32; 2],
    [member_health, foe_health]: [u32; 2],
    picks: Targeting,
) -> Encounter {
    let stats = |health| Stats::new(health, roll!("1d6+2")).with_armor(ARMOR).with_to_hit(TO_HIT);
    let orc = Foe::new(DataMonster::builder("Orc", stats(foe_health)).build().unwrap()).with_picks(picks);
    let party = (0..members).map(|at| Hero::new(format!("Member {at}"), stats(member_health)));
    let builder = party.fold(Encounter::builder("Battle"), |builder, member| builder.member(member));
    (0..foes).fold(builder, |builder, _| builder.foe(orc.clone())).build().unwrap()
}

fn play(encounter: &Encounter, most_rounds: u64, dice: &mut SeededDice) -> Outcome {
    let (mut game, mut rounds, mut first, mut last) = (encounter.start(dice), 0, 0, usize::MAX);
    while let Some(actor) = game.turn() {
        rounds += u64::from(actor <= last);
        last = actor;
        if rounds > most_rounds {
            return Outcome { rounds: most_rounds, won: false };
        }
        while game.foes().nth(first).unwrap().health() == 0 {
            first += 1;
        }
        black_box(game.apply(Command::Attack(Pick::Nth(first + 1)), dice).unwrap());
    }
    Outcome { rounds, won: game.status() == Status::Won }
}

fn weasel_battle(seed: u64) -> Outcome {
    let healths = [&[MEMBER_HEALTH as i32; PARTY as usize][..], &[FOE_HEALTH as i32; FOES as usize]];
    let (mut melee, sides) = (Melee::new(seed, healths), [0..PARTY, PARTY..PARTY + FOES]);
    for rounds in 1.. {
        for id in 0..PARTY + FOES {
            let target = sides[usize::from(id < PARTY)].clone().find(|&enemy| melee.stands(enemy));
            if let Some(target) = target.filter(|_| melee.stands(id)) {
                melee.take_turn(id, Blow { target, damage });
            }
        }
        let [party, foes] = sides.clone().map(|mut side| side.any(|id| melee.stands(id)));
        if !party || !foes {
            return Outcome { rounds, won: party };
        }
    }
    unreachable!()
}

fn damage(dice: &mut Dice) -> i32 {
    let count = match dice.generate(1, 21) {
        20 => 2,
        face if face + TO_HIT >= ARMOR as i32 => 1,
        _ => return 0,
    };
    2 + (0..count).map(|_| dice.generate(1, 7)).sum::<i32>()
}
