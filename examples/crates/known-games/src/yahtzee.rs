//! Solitaire Yahtzee: thirteen turns of up to three throws of five dice, each scored in a box of its own.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, Rules};

/// How many dice show each face.
type Hand = [u8; 6];

// The boxes after the six for the faces.
const THREE_OF_A_KIND: u8 = 6;
const FOUR_OF_A_KIND: u8 = 7;
const FULL_HOUSE: u8 = 8;
const SMALL_STRAIGHT: u8 = 9;
const LARGE_STRAIGHT: u8 = 10;
const YAHTZEE: u8 = 11;
const BOXES: u8 = 13;

/// The points above the line that earn the bonus.
const UPPER_GOAL: u8 = 63;
/// The different hands of up to five dice.
const HANDS: usize = 462;

/// A turn is played in small steps, since each state then has few actions: dice are picked up one at a time.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Table {
    /// A bit for each box.
    filled: u16,
    /// The points above the line, counted up to the goal.
    upper: u8,
    has_fifty: bool,
    throws: u8,
    /// The dice that have not been picked up.
    hand: Hand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Throws the dice that have been picked up, which may be none.
    Throw,
    PickUp {
        face: u8,
    },
    Score {
        place: u8,
    },
}

pub struct Yahtzee {
    /// Each hand's number, by its [`code`].
    numbers: Vec<u16>,
    /// What each hand is worth in each box, by its number.
    points: Vec<[u8; BOXES as usize]>,
}

/// A hand's counts, as the digits of a number in base 6.
fn code(hand: Hand) -> usize {
    hand.iter().fold(0, |code, &count| 6 * code + usize::from(count))
}

fn plain_points(hand: Hand, place: u8) -> u8 {
    let sum = (1..).zip(hand).map(|(face, count)| face * count).sum();
    let has_run = |length| hand.windows(length).any(|run| !run.contains(&0));
    match place {
        ..THREE_OF_A_KIND => (place + 1) * hand[usize::from(place)],
        THREE_OF_A_KIND => sum * u8::from(hand.iter().any(|&count| count >= 3)),
        FOUR_OF_A_KIND => sum * u8::from(hand.iter().any(|&count| count >= 4)),
        FULL_HOUSE => 25 * u8::from(hand.contains(&3) && hand.contains(&2)),
        SMALL_STRAIGHT => 30 * u8::from(has_run(4)),
        LARGE_STRAIGHT => 40 * u8::from(has_run(5)),
        YAHTZEE => 50 * u8::from(hand.contains(&5)),
        _ => sum,
    }
}

impl Table {
    fn is_filled(&self, place: u8) -> bool {
        self.filled >> place & 1 == 1
    }

    /// The face that all five dice show.
    fn yahtzee(&self) -> Option<u8> {
        (0..6).find(|&face| self.hand[usize::from(face)] == 5)
    }
}

impl Yahtzee {
    pub fn new() -> Self {
        let mut rules = Self { numbers: vec![0; 6_usize.pow(6)], points: Vec::new() };
        for code in 0..rules.numbers.len() {
            let hand: Hand = [5, 4, 3, 2, 1, 0].map(|digit| (code / 6_usize.pow(digit) % 6) as u8);
            if hand.iter().sum::<u8>() <= 5 {
                rules.numbers[code] = rules.points.len() as u16;
                rules.points.push(std::array::from_fn(|place| plain_points(hand, place as u8)));
            }
        }
        rules
    }

    /// What a step scores, with its bonuses.
    pub fn score(&self, before: &Table, action: &Action, after: &Table) -> f64 {
        let Action::Score { place } = *action else { return 0.0 };
        let points = self.points[self.number(before.hand)];
        let mut score = points[usize::from(place)];
        if before.upper < UPPER_GOAL && after.upper == UPPER_GOAL {
            score += 35;
        }
        if points[usize::from(YAHTZEE)] > 0 && before.is_filled(YAHTZEE) {
            let is_joker = before.yahtzee().is_some_and(|face| before.is_filled(face));
            score += 100 * u8::from(before.has_fifty);
            score += match place {
                FULL_HOUSE if is_joker => 25,
                SMALL_STRAIGHT if is_joker => 30,
                LARGE_STRAIGHT if is_joker => 40,
                _ => 0,
            };
        }
        score.into()
    }

    fn number(&self, hand: Hand) -> usize {
        self.numbers[code(hand)].into()
    }
}

impl Rules for Yahtzee {
    type State = Table;
    type Action = Action;

    fn ending(&self, table: &Table) -> Option<Ending> {
        (table.filled == (1 << BOXES) - 1).then_some(Ending::Won)
    }

    fn actions(&self, &table: &Table) -> impl IntoIterator<Item = Action> {
        let is_last = table.throws == 3;
        (0..if is_last { BOXES } else { 7 }).filter_map(move |at| match at {
            place if is_last => (!table.is_filled(place)).then_some(Action::Score { place }),
            6 => Some(Action::Throw),
            face => (table.hand[usize::from(face)] > 0).then_some(Action::PickUp { face }),
        })
    }

    #[inline(always)]
    fn step(&self, table: &mut Table, action: &Action, dice: &mut impl Dice) {
        match *action {
            Action::Throw => {
                dice.pool(5 - table.hand.iter().sum::<u8>(), &mut table.hand);
                table.throws += 1;
            }
            Action::PickUp { face } => table.hand[usize::from(face)] -= 1,
            Action::Score { place } => {
                if place < THREE_OF_A_KIND {
                    table.upper = UPPER_GOAL.min(table.upper + (place + 1) * table.hand[usize::from(place)]);
                }
                table.has_fifty |= place == YAHTZEE && table.yahtzee().is_some();
                *table = Table { filled: table.filled | 1 << place, throws: 0, hand: [0; 6], ..*table };
            }
        }
    }

    fn index_count(&self) -> usize {
        128 << BOXES
    }

    fn index(&self, table: &Table) -> Option<usize> {
        let card =
            usize::from(table.filled) << 7 | usize::from(table.has_fifty) << 6 | usize::from(table.upper);
        (table.throws == 0).then_some(card)
    }

    fn is_forgettable(&self, table: &Table) -> bool {
        table.throws > 0
    }

    /// The card makes no difference to the dice until they are scored.
    fn turns_are_alike(&self) -> bool {
        true
    }

    fn turn_index_count(&self) -> usize {
        3 * HANDS
    }

    fn turn_index(&self, table: &Table) -> Option<usize> {
        Some(usize::from(table.throws - 1) * HANDS + self.number(table.hand))
    }
}
