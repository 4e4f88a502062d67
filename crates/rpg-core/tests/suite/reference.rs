//! A plain solver for tiny boards: try every pair of policies, and solve each chain by dense elimination.

use rpg_core::solve::Side;

use crate::board::{Board, DRAWN, START, WON};

pub const SLACK: f64 = 1e-9;

/// The action taken in each state, or `None` for any at random.
pub type Plan = Vec<Option<usize>>;
/// What may be done in each state.
pub type Options = Vec<Vec<Option<usize>>>;
/// A win and then a draw, or a total and nothing.
pub type Score = [f64; 2];

pub fn near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < SLACK
}

pub fn exceeds(a: Score, b: Score) -> bool {
    if near(a[0], b[0]) { a[1] > b[1] + SLACK } else { a[0] > b[0] }
}

/// A board with every choice made.
pub struct Chain {
    chances: Vec<Vec<f64>>,
    rewards: Vec<f64>,
    scores: Vec<bool>,
    pub reaches: Vec<Vec<bool>>,
}

impl Chain {
    pub fn new(board: &Board, plan: &Plan) -> Self {
        let size = board.len();
        let (mut chances, mut rewards) = (vec![vec![0.0; size]; size], vec![0.0; size]);
        let mut scores = vec![false; size];
        for (from, (_, actions)) in board.squares.iter().enumerate().skip(START) {
            let taken = plan[from].map_or(&actions[..], |action| &actions[action..=action]);
            for faces in taken {
                let chance = 1.0 / (taken.len() * faces.len()) as f64;
                for &(to, reward) in faces {
                    chances[from][to] += chance;
                    rewards[from] += chance * reward;
                    scores[from] |= reward != 0.0;
                }
            }
        }
        let mut reaches: Vec<Vec<_>> =
            (0..size).map(|a| (0..size).map(|b| a == b || chances[a][b] > 0.0).collect()).collect();
        for via in START..size {
            for (a, b) in (START..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
                reaches[a][b] |= reaches[a][via] && reaches[via][b];
            }
        }
        Self { chances, rewards, scores, reaches }
    }

    fn states(&self) -> std::ops::Range<usize> {
        0..self.rewards.len()
    }

    /// Whether play that comes here comes back for ever.
    fn recurs(&self, state: usize) -> bool {
        state >= START && self.states().all(|to| !self.reaches[state][to] || self.reaches[to][state])
    }

    /// The states from which the game cannot end, and nothing more is scored.
    pub fn settled(&self) -> Vec<bool> {
        let is_quiet = |state: usize| state >= START && !self.scores[state];
        self.states().map(|from| self.states().all(|to| !self.reaches[from][to] || is_quiet(to))).collect()
    }

    /// The expected sum of `gain` over the states passed, up to the first that is not `live`.
    fn sum(&self, live: impl Fn(usize) -> bool, gain: impl Fn(usize) -> f64) -> Vec<f64> {
        let row = |from| {
            let live = f64::from(live(from));
            let left = self.states().map(|to| f64::from(from == to) - live * self.chances[from][to]);
            left.chain([live * gain(from)]).collect()
        };
        let mut rows: Vec<Vec<f64>> = self.states().map(row).collect();
        for at in self.states() {
            let pivot: Vec<_> = rows[at].iter().map(|entry| entry / rows[at][at]).collect();
            for row in rows.iter_mut().filter(|row| row[at] != 0.0) {
                let times = row[at];
                row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= times * pivot);
            }
            rows[at] = pivot;
        }
        rows.iter().map(|row| row[rows.len()]).collect()
    }

    pub fn chances_of(&self, ending: usize) -> Vec<f64> {
        self.sum(|state| !self.recurs(state), |state| f64::from(state == ending))
    }

    pub fn odds(&self) -> Vec<Score> {
        self.chances_of(WON).into_iter().zip(self.chances_of(DRAWN)).map(Into::into).collect()
    }

    /// Play that need not end or settle is the worst, unless each way of going on gains without bound.
    pub fn totals(&self, settled: &[bool]) -> Vec<Score> {
        let recurs: Vec<_> = self.states().map(|state| self.recurs(state)).collect();
        let gains_each_lap = |home: usize| {
            let back =
                self.sum(|state| state != home && self.reaches[home][state], |state| self.rewards[state]);
            self.rewards[home] + self.states().map(|to| self.chances[home][to] * back[to]).sum::<f64>()
                > SLACK
        };
        let endless: Vec<_> = self.states().filter(|&state| recurs[state] && !settled[state]).collect();
        let endless: Vec<_> = endless.into_iter().map(|state| (state, gains_each_lap(state))).collect();
        let finite = self.sum(|state| !recurs[state], |state| self.rewards[state]);
        let total = |from: usize| match endless
            .iter()
            .filter(|(to, _)| self.reaches[from][*to])
            .map(|&(_, gains)| gains)
            .min()
        {
            None => finite[from],
            Some(true) => f64::INFINITY,
            Some(false) => f64::NEG_INFINITY,
        };
        self.states().map(|from| [total(from), 0.0]).collect()
    }
}

/// Each state's score when the player picks the best plan, and the opponent the best reply.
pub fn minimax(board: &Board, options: &Options, score: impl Fn(&Chain) -> Vec<Score>) -> Vec<Score> {
    let plans = |side: Side, base: Plan| {
        (START..board.len()).filter(|&state| board.squares[state].0 == side).fold(
            vec![base],
            |plans, state| {
                let vary = |plan: Plan| {
                    options[state]
                        .iter()
                        .map(move |&option| [&plan[..state], &[option], &plan[state + 1..]].concat())
                };
                plans.into_iter().flat_map(vary).collect()
            },
        )
    };
    let pick = |highest: bool| {
        move |a: Vec<Score>, b: Vec<Score>| -> Vec<Score> {
            a.into_iter().zip(b).map(|(a, b)| if exceeds(a, b) == highest { a } else { b }).collect()
        }
    };
    let against_best_reply = |plan| {
        plans(Side::Opponent, plan).iter().map(|plan| score(&Chain::new(board, plan))).reduce(pick(false))
    };
    let plans = plans(Side::Player, vec![None; board.len()]);
    plans.into_iter().filter_map(against_best_reply).reduce(pick(true)).unwrap()
}
