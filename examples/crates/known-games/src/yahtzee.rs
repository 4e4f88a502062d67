//! Solitaire Yahtzee: thirteen turns of up to three throws of five dice, each scored in a box of its own.

use rpg_core::dice::Dice;
use rpg_core::solve::{Ending, TurnRules};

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

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Card {
    /// A bit for each box.
    filled: u16,
    /// The points above the line, counted up to the goal.
    upper: u8,
    has_fifty: bool,
}

/// A turn is played in small steps, since each state then has few actions: dice are picked up one at a time.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn {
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

impl Card {
    fn is_filled(&self, place: u8) -> bool {
        self.filled >> place & 1 == 1
    }
}

impl Turn {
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

    /// What a turn scores, with its bonuses.
    pub fn score(&self, before: &Card, turn: &Turn, action: &Action, after: &Card) -> f64 {
        let Action::Score { place } = *action else { return 0.0 };
        let points = self.points[self.number(turn.hand)];
        let mut score = points[usize::from(place)];
        if before.upper < UPPER_GOAL && after.upper == UPPER_GOAL {
            score += 35;
        }
        if points[usize::from(YAHTZEE)] > 0 && before.is_filled(YAHTZEE) {
            let is_joker = turn.yahtzee().is_some_and(|face| before.is_filled(face));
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

/// The card makes no difference to the dice until they are scored.
impl TurnRules for Yahtzee {
    type Game = Card;
    type Turn = Turn;
    type Action = Action;

    fn ending(&self, card: &Card) -> Option<Ending> {
        (card.filled == (1 << BOXES) - 1).then_some(Ending::Won)
    }

    #[inline(always)]
    fn actions(&self, &turn: &Turn) -> impl IntoIterator<Item = Action> {
        (0..if turn.throws < 3 { 7 } else { 0 }).filter_map(move |at| match at {
            6 => Some(Action::Throw),
            face => (turn.hand[usize::from(face)] > 0).then_some(Action::PickUp { face }),
        })
    }

    #[inline(always)]
    fn step(&self, turn: &mut Turn, action: &Action, dice: &mut impl Dice) {
        if let Action::PickUp { face } = *action {
            turn.hand[usize::from(face)] -= 1;
        } else {
            dice.pool(5 - turn.hand.iter().sum::<u8>(), &mut turn.hand);
            turn.throws += 1;
        }
    }

    fn finishes(&self, &card: &Card, _: &Turn) -> impl IntoIterator<Item = Action> {
        (0..BOXES).filter(move |&place| !card.is_filled(place)).map(|place| Action::Score { place })
    }

    #[inline(always)]
    fn finish(&self, card: &mut Card, turn: &Turn, action: &Action, _: &mut impl Dice) {
        let Action::Score { place } = *action else { return };
        if place < THREE_OF_A_KIND {
            card.upper = UPPER_GOAL.min(card.upper + (place + 1) * turn.hand[usize::from(place)]);
        }
        card.has_fifty |= place == YAHTZEE && turn.yahtzee().is_some();
        card.filled |= 1 << place;
    }

    fn index_count(&self) -> usize {
        128 << BOXES
    }

    fn index(&self, card: &Card) -> Option<usize> {
        Some(usize::from(card.filled) << 7 | usize::from(card.has_fifty) << 6 | usize::from(card.upper))
    }
}
