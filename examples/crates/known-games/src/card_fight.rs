//! A deck-builder's fight: draw five cards, spend three energy, and lose as little health as you can.

use rpg_core::dice::{Dice, deal};
use rpg_core::solve::{Ending, Rules};
use serde::{Deserialize, Serialize};

const FOE: u8 = 44;
/// What the foe deals in each round, over and over.
const BLOWS: [u8; 3] = [11, 7, 14];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub name: &'static str,
    cost: u8,
    damage: u8,
    block: u8,
    /// The rounds for which the foe then takes half as much again.
    exposes: u8,
}

const fn card(name: &'static str, cost: u8, damage: u8, block: u8) -> Card {
    Card { name, cost, damage, block, exposes: 0 }
}

const STARTERS: [Card; 3] =
    [card("Strike", 1, 6, 0), card("Guard", 1, 0, 5), Card { exposes: 2, ..card("Crack", 2, 8, 0) }];
pub const REWARDS: [Card; 3] = [card("Riposte", 1, 5, 5), card("Wall", 2, 0, 11), card("Flurry", 0, 7, 0)];

/// With the ten starters, and perhaps one more card.
pub struct CardFight(pub Option<Card>);

/// Each pile is a count of each kind of card.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    deck: [u8; 4],
    hand: [u8; 4],
    foe: u8,
    round: u8,
    energy: u8,
    block: u8,
    exposed: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    Deal,
    Card(usize),
    Pass,
}

impl CardFight {
    pub fn start(&self) -> Table {
        Table { deck: self.all(), hand: [0; 4], foe: FOE, round: 0, energy: u8::MAX, block: 0, exposed: 0 }
    }

    pub fn health_lost(table: &Table, play: &Play, _: &Table) -> f64 {
        if *play == Play::Pass {
            BLOWS[usize::from(table.round)].saturating_sub(table.block).into()
        } else {
            0.0
        }
    }

    fn all(&self) -> [u8; 4] {
        [5, 4, 1, self.0.is_some().into()]
    }

    fn card(&self, kind: usize) -> Card {
        STARTERS.get(kind).copied().or(self.0).unwrap_or(STARTERS[0])
    }
}

impl Rules for CardFight {
    type State = Table;
    type Action = Play;

    fn ending(&self, table: &Table) -> Option<Ending> {
        (table.foe == 0).then_some(Ending::Won)
    }

    fn actions(&self, table: &Table) -> impl IntoIterator<Item = Play> {
        let cards = (0..4).filter(|&kind| table.hand[kind] > 0 && self.card(kind).cost <= table.energy);
        cards.map(Play::Card).chain([if table.energy == u8::MAX { Play::Deal } else { Play::Pass }])
    }

    fn step(&self, table: &mut Table, play: &Play, dice: &mut impl Dice) {
        match *play {
            Play::Deal => {
                table.energy = 3;
                let dealt = deal(dice, 5, &mut table.deck, &mut table.hand);
                if dealt < 5 {
                    table.deck = std::array::from_fn(|kind| self.all()[kind] - table.hand[kind]);
                    deal(dice, 5 - dealt, &mut table.deck, &mut table.hand);
                }
            }
            Play::Card(kind) => {
                let Card { cost, damage, block, exposes, .. } = self.card(kind);
                table.foe = table.foe.saturating_sub(if table.exposed > 0 { damage * 3 / 2 } else { damage });
                (table.hand[kind], table.energy) = (table.hand[kind] - 1, table.energy - cost);
                (table.block, table.exposed) = (table.block + block, (table.exposed + exposes).min(3));
            }
            Play::Pass => {
                let (round, exposed) =
                    ((table.round + 1) % BLOWS.len() as u8, table.exposed.saturating_sub(1));
                *table = Table { deck: table.deck, foe: table.foe, round, exposed, ..self.start() };
            }
        }
    }
}
