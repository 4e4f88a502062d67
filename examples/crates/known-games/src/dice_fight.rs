//! A fight in which every action rolls dice, and play at random hardly ever wins.

use rpg_core::dice::Dice;
use rpg_core::roll;
use rpg_core::solve::{Ending, Rules};

pub struct DiceFight;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fighters {
    hero: u32,
    foe: u32,
    potions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Strike,
    /// Harder on average, and it hurts the hero too.
    Lunge,
    Guard,
    Drink,
}

pub const START: Fighters = Fighters { hero: 60, foe: 120, potions: 3 };

impl Rules for DiceFight {
    type State = Fighters;
    type Action = Action;

    fn ending(&self, now: &Fighters) -> Option<Ending> {
        if now.hero == 0 { Some(Ending::Lost) } else { (now.foe == 0).then_some(Ending::Won) }
    }

    fn actions(&self, now: &Fighters) -> impl IntoIterator<Item = Action> {
        [Action::Strike, Action::Lunge, Action::Guard]
            .into_iter()
            .chain((now.potions > 0).then_some(Action::Drink))
    }

    fn step(&self, Fighters { hero, foe, potions }: &mut Fighters, action: &Action, dice: &mut impl Dice) {
        match action {
            Action::Strike => *foe = foe.saturating_sub(dice.roll(roll!("5-14"))),
            Action::Lunge => {
                (*hero, *foe) = (hero.saturating_sub(3), foe.saturating_sub(dice.roll(roll!("0-24"))))
            }
            Action::Guard => {}
            Action::Drink => (*hero, *potions) = (START.hero.min(*hero + 30), *potions - 1),
        }
        if *foe > 0 {
            let blow = dice.roll(roll!("4-16"));
            *hero = hero.saturating_sub(if *action == Action::Guard { blow / 2 } else { blow });
        }
    }
}
