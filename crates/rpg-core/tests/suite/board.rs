//! A game that is only a table of where each action leads, so that any shape of game can be drawn up.

use rpg_core::dice::{Dice, Roll, SeededDice};
use rpg_core::solve::{Ending, Rules, Side};

/// The states that are endings. The squares are numbered after them.
pub const WON: usize = 0;
pub const DRAWN: usize = 1;
pub const LOST: usize = 2;
pub const START: usize = 3;

/// The faces of an action's die: where each leads, and its reward.
pub type Faces = Vec<(usize, f64)>;

#[derive(Clone, Debug)]
pub struct Board {
    pub squares: Vec<(Side, Vec<Faces>)>,
    /// The states below this have an index.
    pub indexed: usize,
}

pub fn below(count: usize, dice: &mut impl Dice) -> usize {
    dice.roll(Roll::range(1, count as u32).unwrap()) as usize - 1
}

impl Board {
    pub fn new(squares: impl IntoIterator<Item = (Side, Vec<Faces>)>) -> Self {
        let endings = vec![(Side::Player, Vec::new()); START];
        Self { squares: endings.into_iter().chain(squares).collect(), indexed: 0 }
    }

    /// Dice have few faces and rewards few sizes, so that stalls, traps and ties are common.
    pub fn random(seed: u64) -> Self {
        let dice = &mut SeededDice::new(seed);
        let (size, opposed, most_faces) = (1 + below(5, dice), below(2, dice) == 0, 1 + below(3, dice));
        let rewards = [&[0.0, 0.0, 1.0][..], &[0.0, -1.0], &[-1.0, -2.0], &[-2.0, -1.0, 0.0, 0.0, 0.0, 1.0]];
        let rewards = rewards[below(rewards.len(), dice)];
        let faces = |dice: &mut SeededDice| {
            let scores: Vec<_> = (0..START + size).map(|_| rewards[below(rewards.len(), dice)]).collect();
            let count = 1 + below(most_faces, dice);
            let to = |_| if below(3, dice) == 0 { below(START, dice) } else { START + below(size, dice) };
            (0..count).map(to).map(|to| (to, scores[to])).collect()
        };
        let board = Self::new((0..size).map(|_| {
            let side = if opposed && below(2, dice) == 0 { Side::Opponent } else { Side::Player };
            (side, (0..=below(3, dice)).map(|_| faces(dice)).collect())
        }));
        Self { indexed: [0, START + size / 2, START + size][below(3, dice)], ..board }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn reward(&self, from: usize, action: usize, to: usize) -> f64 {
        self.squares[from].1[action].iter().find(|face| face.0 == to).unwrap().1
    }

    /// The average reward of an action, with the value of where it leads.
    pub fn worth(&self, from: usize, action: usize, value: impl Fn(usize, f64) -> f64) -> f64 {
        let faces = &self.squares[from].1[action];
        faces.iter().map(|&(to, reward)| value(to, reward)).sum::<f64>() / faces.len() as f64
    }
}

impl Rules for Board {
    type State = usize;
    type Action = usize;

    fn ending(&self, &state: &usize) -> Option<Ending> {
        [Ending::Won, Ending::Drawn, Ending::Lost].get(state).copied()
    }

    fn actions(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        0..self.squares[state].1.len()
    }

    fn step(&self, state: &mut usize, &action: &usize, dice: &mut impl Dice) {
        let faces = &self.squares[*state].1[action];
        *state = faces[below(faces.len(), dice)].0;
    }

    fn mover(&self, &state: &usize) -> Side {
        self.squares[state].0
    }

    fn index_count(&self) -> usize {
        self.indexed
    }

    fn index(&self, &state: &usize) -> Option<usize> {
        (state < self.indexed).then_some(state)
    }
}
