//! Giving a theme's creature its numbers and moves.

use alloc::format;

use super::themes::{Creature, Style, id_of};
use crate::chance;
use crate::dice::Roll;
use crate::monster::{Damage, DataMonster, Move, Stats};

/// How strong all the monsters are, in thousandths of their usual figures.
#[derive(Clone, Copy)]
pub(super) struct Strength {
    pub health: u32,
    pub attack: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Rank {
    /// One of two that fight together.
    OfPack,
    Lesser,
    Greater,
    Boss,
}

pub(super) struct Guard {
    pub creature: &'static Creature,
    pub rank: Rank,
    pub floor: u32,
    pub floors: u32,
}

impl Guard {
    /// Each `place` rounds at a different point, so that a little more strength changes one monster and not all.
    pub(super) fn monster(&self, strength: Strength, place: u32) -> DataMonster {
        let Creature { name, description, moves: [usual, special], style } = *self.creature;
        let blow = |name| Move::new(name).with_damage(Damage::Attack);
        let id = if self.rank == Rank::OfPack { format!("{}-of-pack", id_of(name)) } else { id_of(name) };
        let kind = DataMonster::builder(id, self.stats(strength, place * 618 % 1000))
            .name(name)
            .description(description)
            .proper(self.rank == Rank::Boss)
            .add_move(blow(usual).with_weight(2));
        // Every boss has a blow to guard against, whatever else it does.
        let kind = match style {
            Style::Heavy(_) => kind,
            _ if self.rank == Rank::Boss => kind
                .add_move(
                    Move::new("gather")
                        .with_text(format!("{name} gathers for one great blow."))
                        .with_then("great blow"),
                )
                .add_move(blow("great blow").with_times(3).with_weight(0)),
            _ => kind,
        };
        match style {
            Style::Heavy(warning) => kind
                .add_move(Move::new("wind up").with_text(warning).with_then(special))
                .add_move(blow(special).with_times(3).with_weight(0)),
            Style::Venomous => kind.add_move(blow(special).with_poison(2)),
            Style::Draining => kind.add_move(blow(special).with_drain()),
            Style::Nimble => {
                kind.dodge(chance!(1 in 5)).add_move(blow(special).with_critical(chance!(1 in 2)))
            }
            Style::Armoured => kind.add_move(blow(special).with_stun(chance!(1 in 4))),
            Style::Wild => kind.add_move(blow(special).with_times(2).with_hit(chance!(3 in 5))),
        }
        .build()
        .expect("every style is valid")
    }

    fn stats(&self, strength: Strength, rounding: u32) -> Stats {
        // The attack is its greatest roll.
        let (health, attack) = match self.rank {
            Rank::OfPack => (7, 4),
            Rank::Lesser => (13, 6),
            Rank::Greater => (19, 7),
            Rank::Boss => (25, 8),
        };
        // A style that wins fights by itself gets less health.
        let (percent, defense) = match self.creature.style {
            Style::Heavy(_) => (105, 0),
            Style::Wild => (100, 0),
            Style::Venomous | Style::Draining => (90, 0),
            Style::Nimble => (75, 0),
            Style::Armoured => (80, 1),
        };
        let growth = if self.rank == Rank::OfPack { 1 } else { 2 };
        let health = ((health + growth * self.floor) * percent * strength.health / 100 + rounding) / 1000;
        // The hero grows, so later floors hit harder than the middle one, and earlier ones less hard.
        let attack = attack * strength.attack + 600 * self.floor - 300 * (self.floors - 1);
        let most = ((attack + rounding) / 1000).max(if self.rank == Rank::OfPack { 2 } else { 4 });
        let sides = (most / 2 * 2).min(if self.rank <= Rank::Lesser { 6 } else { 8 });
        let attack = Roll::dice(1, sides, (most - sides) as i32).expect("one small die");
        Stats::new(health.max(1), attack).with_defense(defense)
    }
}
