//! Two heroes against three monsters by d20 rules: whom to strike first, and how much that matters.

use rpg_core::dice::{Dice, Roll};
use rpg_core::odds::Policy;
use rpg_core::roll;
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Ending, Rules, Side, SolveError};

struct Fighter {
    name: &'static str,
    hp: u8,
    armour: u32,
    to_hit: u32,
    damage: Roll,
}

/// In the order that they act, the heroes first.
const FIGHTERS: [Fighter; 5] = [
    Fighter { name: "Knight", hp: 12, armour: 16, to_hit: 5, damage: roll!("1d8+2") },
    Fighter { name: "Rogue", hp: 8, armour: 14, to_hit: 6, damage: roll!("1d6+2") },
    Fighter { name: "Orc", hp: 11, armour: 13, to_hit: 5, damage: roll!("1d8+2") },
    Fighter { name: "Goblin", hp: 5, armour: 14, to_hit: 4, damage: roll!("1d6+1") },
    Fighter { name: "Wolf", hp: 7, armour: 12, to_hit: 3, damage: roll!("1d4+1") },
];
const HEROES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Field {
    hp: [u8; FIGHTERS.len()],
    /// Who acts next. One step for each fighter is solved far sooner than one for a round of everyone's dice.
    turn: usize,
}

impl Field {
    /// Those still standing on the other side.
    fn enemies(self) -> impl Iterator<Item = usize> {
        let side = if self.turn < HEROES { HEROES..FIGHTERS.len() } else { 0..HEROES };
        side.filter(move |&fighter| self.hp[fighter] > 0)
    }
}

struct Skirmish;

impl Rules for Skirmish {
    type State = Field;
    /// The target.
    type Action = usize;

    fn ending(&self, field: &Field) -> Option<Ending> {
        // The turn only passes to someone standing, so it is with the side that is left.
        let last_side = if field.turn < HEROES { Ending::Won } else { Ending::Lost };
        field.enemies().next().is_none().then_some(last_side)
    }

    fn actions(&self, field: &Field) -> impl IntoIterator<Item = usize> {
        field.enemies()
    }

    fn mover(&self, field: &Field) -> Side {
        if field.turn < HEROES { Side::Player } else { Side::Opponent }
    }

    fn step(&self, field: &mut Field, &target: &usize, dice: &mut impl Dice) {
        let attacker = &FIGHTERS[field.turn];
        let damage = match dice.roll(roll!("1d20")) {
            20 => 2 * dice.roll(attacker.damage),
            d20 if d20 + attacker.to_hit >= FIGHTERS[target].armour => dice.roll(attacker.damage),
            _ => 0,
        };
        field.hp[target] = field.hp[target].saturating_sub(damage as u8);
        field.turn = (field.turn + 1..FIGHTERS.len()).chain(0..).find(|&next| field.hp[next] > 0).unwrap();
    }
}

fn main() -> Result<(), SolveError> {
    let start = Field { hp: FIGHTERS.map(|fighter| fighter.hp), turn: 0 };
    let mut analysis = Analysis::new(Skirmish);
    println!("With best play on both sides the heroes win {:.6}", analysis.odds(&start)?.win());

    println!("The Knight's first target, best first:");
    for target in analysis.actions(&start)? {
        println!("  {}: {}", FIGHTERS[target.action].name, target.value);
    }

    let mut careless = Analysis::new(Skirmish).with_policy(Side::Opponent, Policy::random());
    println!("Against monsters who strike at random they win {:.6}", careless.odds(&start)?.win());

    let tally = Simulation::of_rules(analysis, start)?.run(1, 0..20_000)?;
    println!("Simulated with best play: {tally}");
    Ok(())
}
