//! A solver for solitaire Yahtzee and nothing else, which `yahtzee.py` times beside `known-games yahtzee`.

/// How many dice show each face.
type Hand = [u8; 6];
/// A value for every hand of up to five dice, with the smaller hands first.
type Values = [f64; HANDS];

const HANDS: usize = 462;
/// The hands of fewer than five dice.
const PARTIAL: usize = 210;
const BOXES: usize = 13;
const YAHTZEE: usize = 11;
const GOAL: usize = 63;

#[derive(Clone, Copy)]
struct Card {
    filled: usize,
    upper: usize,
    has_fifty: bool,
}

impl Card {
    fn index(self) -> usize {
        self.filled << 7 | self.upper << 1 | usize::from(self.has_fifty)
    }

    fn has(self, place: usize) -> bool {
        self.filled >> place & 1 == 1
    }
}

struct Tables {
    hands: Vec<Hand>,
    points: Vec<[u8; BOXES]>,
    /// For each partial hand, the hand with one more die of each face.
    larger: Vec<[u16; 6]>,
}

fn points(hand: Hand) -> [u8; BOXES] {
    let [sum, most] =
        [(1..).zip(hand).map(|(face, count)| face * count).sum(), hand.into_iter().fold(0, u8::max)];
    let run = hand.split(|&count| count == 0).map(<[u8]>::len).fold(0, usize::max);
    let lower = [
        (sum, most >= 3),
        (sum, most >= 4),
        (25, most == 3 && hand.contains(&2)),
        (30, run >= 4),
        (40, run == 5),
        (50, most == 5),
        (sum, true),
    ];
    std::array::from_fn(|place| match place.checked_sub(6) {
        None => hand[place] * (place as u8 + 1),
        Some(at) => lower[at].0 * u8::from(lower[at].1),
    })
}

impl Tables {
    fn new() -> Self {
        let (mut hands, mut larger) = (vec![[0; 6]], Vec::new());
        for at in 0..PARTIAL {
            larger.push(std::array::from_fn(|face| {
                let mut hand: Hand = hands[at];
                hand[face] += 1;
                let known = hands.iter().position(|other| *other == hand);
                known.unwrap_or_else(|| {
                    hands.push(hand);
                    hands.len() - 1
                }) as u16
            }));
        }
        Self { points: hands.iter().copied().map(points).collect(), hands, larger }
    }

    /// Gives each full hand the value of its best box.
    fn score(&self, card: Card, solved: &[f64], values: &mut Values) {
        values.fill(0.0);
        for place in (0..BOXES).filter(|&place| !card.has(place)) {
            let filled = card.filled | 1 << place;
            for (at, value) in values.iter_mut().enumerate().skip(PARTIAL) {
                let (mut points, mut next) = (usize::from(self.points[at][place]), Card { filled, ..card });
                if place < 6 {
                    next.upper = GOAL.min(card.upper + points);
                    points += 35 * usize::from(card.upper < GOAL && next.upper == GOAL);
                }
                if self.points[at][YAHTZEE] > 0 {
                    next.has_fifty |= place == YAHTZEE;
                    let is_joker =
                        card.has(YAHTZEE) && (0..6).any(|face| self.hands[at][face] == 5 && card.has(face));
                    let in_full =
                        if is_joker && (8..11).contains(&place) { [25, 30, 40][place - 8] } else { 0 };
                    points += in_full + 100 * usize::from(card.has_fifty);
                }
                *value = value.max(points as f64 + solved[next.index()]);
            }
        }
    }

    /// Gives each partial hand the mean of throwing the other dice.
    fn throw(&self, values: &mut Values) {
        for (at, larger) in self.larger.iter().enumerate().rev() {
            values[at] = larger.iter().map(|&to| values[usize::from(to)]).sum::<f64>() / 6.0;
        }
    }

    /// Gives each hand the value of the best part of it to keep.
    fn keep(&self, values: &mut Values) {
        for (at, larger) in self.larger.iter().enumerate() {
            for to in larger.map(usize::from) {
                values[to] = if values[at] > values[to] { values[at] } else { values[to] };
            }
        }
    }
}

/// A bit for each total above the line that some boxes can hold.
fn upper_totals(filled: usize) -> u64 {
    (1..=6).filter(|face| filled >> (face - 1) & 1 == 1).fold(1, |totals, face| {
        let wide = (0..=5).fold(0, |wide, count| wide | u128::from(totals) << (face * count));
        wide as u64 | u64::from(wide >> GOAL != 0) << GOAL
    })
}

pub fn run() {
    let (tables, mut solved, mut values) = (Tables::new(), vec![0.0; 128 << BOXES], [0.0; HANDS]);
    for filled in (0..(1 << BOXES) - 1).rev() {
        let totals = upper_totals(filled);
        for upper in (0..=GOAL).filter(|upper| totals >> upper & 1 == 1) {
            for has_fifty in [false, true].into_iter().take(1 + (filled >> YAHTZEE & 1)) {
                let card = Card { filled, upper, has_fifty };
                tables.score(card, &solved, &mut values);
                tables.throw(&mut values);
                for _ in 0..2 {
                    tables.keep(&mut values);
                    tables.throw(&mut values);
                }
                solved[card.index()] = values[0];
            }
        }
    }
    println!("{:.12}", solved[0]);
}
