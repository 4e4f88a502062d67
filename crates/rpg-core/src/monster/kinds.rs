//! The standard monsters, written with nothing that a user's monster lacks.

use super::{Guard, Monster, Stats, Strike, Turn};
use crate::{chance, roll};

pub(super) const STANDARD: [&dyn Monster; 6] = [&Goblin, &Troll, &Dragon, &FrostQueen, &Sahur, &Wizard];
pub(super) const DRAINING: [&dyn Monster; 2] = [&Sahur, &Wizard];

/// 10 health, 1–5 attack. One blow in five is critical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goblin;

impl Monster for Goblin {
    fn name(&self) -> &str {
        "Goblin"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(10, roll!("1-5"))
    }

    fn ability(&self) -> Option<&str> {
        Some("20% of its blows are critical")
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let strike = Strike::hit(turn.roll_attack());
        if turn.chance(chance!(1 in 5)) { strike.critical() } else { strike }
    }
}

/// 30 health, 1–10 attack. Dodges three blows in ten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Troll;

impl Monster for Troll {
    fn name(&self) -> &str {
        "Troll"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(30, roll!("1-10"))
    }

    fn ability(&self) -> Option<&str> {
        Some("dodges 30% of blows")
    }

    fn defend(&self, _blow: u32, turn: &mut Turn<'_>) -> Guard {
        if turn.chance(chance!(3 in 10)) { Guard::Dodge } else { Guard::Take }
    }
}

/// 100 health, 1–20 attack, and no need of tricks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dragon;

impl Monster for Dragon {
    fn name(&self) -> &str {
        "Dragon"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(100, roll!("1-20"))
    }
}

/// 50 health, 4–8 attack. Deals double damage, and heals 5 each time she attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrostQueen;

impl Monster for FrostQueen {
    fn name(&self) -> &str {
        "Frost Queen"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(50, roll!("4-8"))
    }

    fn ability(&self) -> Option<&str> {
        Some("double damage, heals 5 with each blow")
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        Strike::hit(turn.roll_attack()).times(2).healing(5)
    }
}

const DRAINS: &str = "double damage, heals by what you lose";

/// TungTungTung Sahur: 40 health, 2–5 attack. Deals double damage, and heals by what the hero loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sahur;

impl Monster for Sahur {
    fn name(&self) -> &str {
        "TungTungTung Sahur"
    }

    fn kind(&self) -> &str {
        "sahur"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(40, roll!("2-5"))
    }

    fn ability(&self) -> Option<&str> {
        Some(DRAINS)
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        Strike::hit(turn.roll_attack()).times(2).draining()
    }
}

/// 60 health, 3–6 attack. Deals double damage, and heals by what the hero loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wizard;

impl Monster for Wizard {
    fn name(&self) -> &str {
        "Wizard"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(60, roll!("3-6"))
    }

    fn ability(&self) -> Option<&str> {
        Some(DRAINS)
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        Strike::hit(turn.roll_attack()).times(2).draining()
    }
}
