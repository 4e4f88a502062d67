//! The standard monsters, written with nothing that a user's monster lacks.

use self::Standard::{Dragon, FrostQueen, Goblin, Sahur, Troll, Wizard};
use super::{Guard, Monster, Stats, Strike, Turn};
use crate::{chance, roll};

/// The six monsters that every dungeon file may name. Each is also exported by itself: `monster::Troll`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standard {
    /// 10 health, 1–5 attack. One blow in five is critical.
    Goblin,
    /// 30 health, 1–10 attack. Dodges three blows in ten.
    Troll,
    /// 100 health, 1–20 attack, and no need of tricks.
    Dragon,
    /// 50 health, 4–8 attack. Deals double damage, and heals 5 each time she attacks.
    FrostQueen,
    /// TungTungTung Sahur: 40 health, 2–5 attack. Deals double damage, and heals by what the hero loses.
    Sahur,
    /// 60 health, 3–6 attack. Deals double damage, and heals by what the hero loses.
    Wizard,
}

impl Standard {
    pub(super) const ALL: [Self; 6] = [Goblin, Troll, Dragon, FrostQueen, Sahur, Wizard];
}

impl Monster for Standard {
    fn name(&self) -> &str {
        match self {
            Goblin => "Goblin",
            Troll => "Troll",
            Dragon => "Dragon",
            FrostQueen => "Frost Queen",
            Sahur => "TungTungTung Sahur",
            Wizard => "Wizard",
        }
    }

    fn kind(&self) -> &str {
        if *self == Sahur { "sahur" } else { self.name() }
    }

    fn default_stats(&self) -> Stats {
        match self {
            Goblin => Stats::new(10, roll!("1-5")),
            Troll => Stats::new(30, roll!("1-10")),
            Dragon => Stats::new(100, roll!("1-20")),
            FrostQueen => Stats::new(50, roll!("4-8")),
            Sahur => Stats::new(40, roll!("2-5")),
            Wizard => Stats::new(60, roll!("3-6")),
        }
    }

    fn ability(&self) -> Option<&str> {
        match self {
            Goblin => Some("20% of its blows are critical"),
            Troll => Some("dodges 30% of blows"),
            Dragon => None,
            FrostQueen => Some("double damage, heals 5 with each blow"),
            Sahur | Wizard => Some("double damage, heals by what you lose"),
        }
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let blow = Strike::hit(turn.roll_attack());
        match self {
            Goblin if turn.chance(chance!(1 in 5)) => blow.critical(),
            Goblin | Troll | Dragon => blow,
            FrostQueen => blow.times(2).healing(5),
            Sahur | Wizard => blow.times(2).draining(),
        }
    }

    fn defend(&self, _blow: u32, turn: &mut Turn<'_>) -> Guard {
        if *self == Troll && turn.chance(chance!(3 in 10)) { Guard::Dodge } else { Guard::Take }
    }
}
