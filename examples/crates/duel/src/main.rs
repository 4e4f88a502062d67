//! A JRPG fight with MP, a sleep spell, herbs and fleeing: its exact odds and its best opening.

use rpg_core::dice::Dice;
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Ending, Rules, SolveError};
use rpg_core::{chance, roll};

const MAX_HP: u32 = 30;
const FIRE_MP: u32 = 3;
const SLEEP_MP: u32 = 2;
const START: Battle = Battle { hp: MAX_HP, mp: 8, herbs: 2, wyvern_hp: 60, asleep: false, fled: false };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Battle {
    hp: u32,
    mp: u32,
    herbs: u32,
    wyvern_hp: u32,
    asleep: bool,
    fled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Attack,
    Fire,
    Sleep,
    Herb,
    Flee,
}

struct Duel;

impl Rules for Duel {
    type State = Battle;
    type Action = Action;

    fn ending(&self, battle: &Battle) -> Option<Ending> {
        match battle {
            Battle { wyvern_hp: 0, .. } => Some(Ending::Won),
            Battle { hp: 0, .. } => Some(Ending::Lost),
            Battle { fled: true, .. } => Some(Ending::Drawn),
            _ => None,
        }
    }

    fn actions(&self, battle: &Battle) -> impl IntoIterator<Item = Action> {
        let menu = [
            (Action::Attack, true),
            (Action::Fire, battle.mp >= FIRE_MP),
            (Action::Sleep, battle.mp >= SLEEP_MP && !battle.asleep),
            (Action::Herb, battle.herbs > 0),
            (Action::Flee, true),
        ];
        menu.into_iter().filter_map(|(action, allowed)| allowed.then_some(action))
    }

    fn step(&self, battle: &mut Battle, action: &Action, dice: &mut impl Dice) {
        match action {
            Action::Attack => battle.wyvern_hp = battle.wyvern_hp.saturating_sub(dice.roll(roll!("4-7"))),
            Action::Fire => {
                battle.mp -= FIRE_MP;
                battle.wyvern_hp = battle.wyvern_hp.saturating_sub(dice.roll(roll!("10-14")));
            }
            Action::Sleep => {
                battle.mp -= SLEEP_MP;
                battle.asleep = dice.chance(chance!(3 in 4));
            }
            Action::Herb => {
                battle.herbs -= 1;
                battle.hp = MAX_HP.min(battle.hp + 15);
            }
            Action::Flee => battle.fled = battle.asleep || dice.chance(chance!(1 in 2)),
        }
        if self.ending(battle).is_some() {
            return;
        }
        if battle.asleep {
            battle.asleep = dice.chance(chance!(1 in 2));
        } else {
            battle.hp = battle.hp.saturating_sub(dice.roll(roll!("5-9")));
        }
    }
}

fn main() -> Result<(), SolveError> {
    let mut analysis = Analysis::new(Duel);
    let odds = analysis.odds(&START)?;
    println!("Best play wins {:.6}, flees {:.6} and falls {:.6}", odds.win(), odds.draw(), odds.loss());
    println!("Rounds on average: {:.3}", analysis.expected(&START, |_, _, _| 1.0)?);

    println!("Openings, best first:");
    for opening in analysis.actions(&START)? {
        println!("  {:?}: {}", opening.action, opening.value);
    }

    let tally = Simulation::new(&START, analysis)?.run(1, 0..20_000)?;
    println!("Simulated: {tally}, in {:.3} rounds", tally.mean_turns());
    Ok(())
}
