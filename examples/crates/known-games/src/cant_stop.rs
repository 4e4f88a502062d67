//! Can't Stop for one: climb three of the columns 2 to 12, in the fewest turns.

use rpg_core::dice::Dice;
use rpg_core::roll;
use rpg_core::solve::{Ending, Rules};

const HEIGHTS: [u8; 11] = [3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3];
const RUNNERS: usize = 3;

pub struct CantStop;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Climb {
    kept: [u8; 11],
    /// This turn's, which a throw that fits no column loses.
    gained: [u8; 11],
    /// In order, while they are to be paired.
    dice: Option<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Throw,
    Stop,
    /// Columns count from 0.
    Advance(u8, Option<u8>),
}

impl Climb {
    /// A turn has just ended.
    pub fn is_at_rest(&self) -> bool {
        self.gained == [0; 11] && self.dice.is_none()
    }

    fn advanced(mut self, column: u8) -> Option<Self> {
        let (at, runners) = (usize::from(column), self.gained.iter().filter(|&&gain| gain > 0).count());
        let can_move =
            self.kept[at] + self.gained[at] < HEIGHTS[at] && (self.gained[at] > 0 || runners < RUNNERS);
        self.gained[at] += 1;
        can_move.then_some(self)
    }

    fn advances(&self, [a, b, c, d]: [u8; 4]) -> Vec<Move> {
        let mut moves = Vec::new();
        for [one, other] in
            [[a + b, c + d], [a + c, b + d], [a + d, b + c]].map(|sums| sums.map(|sum| sum - 2))
        {
            let [low, high] = [one.min(other), one.max(other)];
            let both = self
                .advanced(low)
                .and_then(|next| next.advanced(high))
                .map(|_| Move::Advance(low, Some(high)));
            let alone = [low, high].map(|column| {
                self.advanced(column).filter(|_| both.is_none()).map(|_| Move::Advance(column, None))
            });
            for each in [both].into_iter().chain(alone).flatten() {
                moves.extend((!moves.contains(&each)).then_some(each));
            }
        }
        moves
    }
}

impl Rules for CantStop {
    type State = Climb;
    type Action = Move;

    fn ending(&self, climb: &Climb) -> Option<Ending> {
        (climb.kept.iter().zip(HEIGHTS).filter(|&(&kept, top)| kept == top).count() >= 3)
            .then_some(Ending::Won)
    }

    fn actions(&self, climb: &Climb) -> impl IntoIterator<Item = Move> {
        match climb.dice {
            Some(dice) => climb.advances(dice),
            None if climb.is_at_rest() => vec![Move::Throw],
            None => vec![Move::Throw, Move::Stop],
        }
    }

    fn step(&self, climb: &mut Climb, action: &Move, dice: &mut impl Dice) {
        match *action {
            Move::Throw => {
                let mut faces = [(); 4].map(|()| dice.roll(roll!("1d6")) as u8);
                faces.sort_unstable();
                let fits = (0..4)
                    .any(|at| (0..at).any(|other| climb.advanced(faces[at] + faces[other] - 2).is_some()));
                *climb = if fits {
                    Climb { dice: Some(faces), ..*climb }
                } else {
                    Climb { kept: climb.kept, ..Climb::default() }
                };
            }
            Move::Stop => {
                *climb = Climb {
                    kept: std::array::from_fn(|at| climb.kept[at] + climb.gained[at]),
                    ..Climb::default()
                };
            }
            Move::Advance(one, other) => {
                [one].into_iter().chain(other).for_each(|column| climb.gained[usize::from(column)] += 1);
                climb.dice = None;
            }
        }
    }
}
