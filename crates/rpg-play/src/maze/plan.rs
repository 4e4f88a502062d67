//! A route that is kept from one hint to the next, and mended where the player leaves it.

use std::collections::{BTreeSet, VecDeque};

use rpg_core::maze::{Cell, MazeGame, Move, Route};

/// A player who strays rejoins the route this many moves beyond where they can have got to. That keeps the search
/// local, and leaves it room to cut a corner.
const REJOIN_AHEAD: usize = 64;

/// Moves that take every treasure in reach. Following them never adds to their number.
pub struct Plan {
    legs: VecDeque<Leg>,
    /// Of all the legs.
    length: usize,
    /// Where the first leg begins, and the game's count of moves there.
    from: Cell,
    moves_made: u64,
    /// The route's moves as it was solved, and the moves made off it since.
    solved_length: usize,
    strayed: usize,
}

/// The moves to a cell with treasure, past no other.
struct Leg {
    moves: VecDeque<Move>,
    to: Cell,
}

impl Plan {
    /// `route` was solved for `game`.
    pub fn new(game: &MazeGame, route: &Route) -> Self {
        let (legs, length) = (legs(game, route.moves().iter().copied()), route.moves().len());
        let (from, moves_made) = (game.player(), game.move_count());
        Self { legs, length, from, moves_made, solved_length: length, strayed: 0 }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// The moves to the next treasure.
    pub fn trail(&self) -> Vec<Move> {
        self.legs.front().map(|leg| leg.moves.clone().into()).unwrap_or_default()
    }

    /// Whether the player has walked so far off the route that a new one may be much shorter.
    pub fn is_stale(&self) -> bool {
        self.strayed > self.solved_length / 4
    }

    /// The solver's route is not always the shortest, so a mended one may beat it.
    pub fn or_shorter(self, solved: Self) -> Self {
        if solved.length <= self.length { solved } else { Self { strayed: 0, ..self } }
    }

    /// Brings the plan up to a game that has been played on since. Returns whether the player had followed it.
    pub fn catch_up(&mut self, game: &MazeGame) -> bool {
        let made = game.move_count().saturating_sub(self.moves_made) as usize;
        let followed = self.skip(game, made);
        self.strayed += if followed { 0 } else { made };
        (self.moves_made, self.from) = (game.move_count(), if followed { game.player() } else { self.from });

        self.drop_last_legs(|to| !has_treasure(game, to));
        if !followed || self.legs.front().is_some_and(|leg| !has_treasure(game, leg.to)) {
            self.rejoin(game, made);
        }
        followed
    }

    /// Drops the first moves, if making them would have left the game as it is.
    fn skip(&mut self, game: &MazeGame, made: usize) -> bool {
        let (mut whole_legs, mut rest, mut cell) = (0, made, self.from);
        while let Some(leg) = self.legs.get(whole_legs).filter(|leg| leg.moves.len() <= rest) {
            if has_treasure(game, leg.to) {
                return false;
            }
            (whole_legs, rest, cell) = (whole_legs + 1, rest - leg.moves.len(), leg.to);
        }
        match self.legs.get_mut(whole_legs) {
            Some(leg) if walk(game, cell, leg.moves.range(..rest).copied()) == game.player() => {
                leg.moves.drain(..rest);
            }
            _ => return false,
        }
        self.legs.drain(..whole_legs);
        self.length -= made;
        true
    }

    /// Replaces the way to the first treasure that is still there with one from the player.
    fn rejoin(&mut self, game: &MazeGame, made: usize) {
        let mut from = std::mem::replace(&mut self.from, game.player());
        let mut ahead = made + REJOIN_AHEAD;
        while let Some(Leg { mut moves, to }) = self.legs.pop_front() {
            self.length -= moves.len();
            if !has_treasure(game, to) {
                // The way here may have been a detour, so all of the next leg is open to change.
                (from, ahead) = (to, usize::MAX);
                continue;
            }
            let meeting = walk(game, from, moves.drain(..ahead.min(moves.len())));
            let bridge =
                game.maze().shortest_path(game.player(), meeting).expect("every move can be retraced");
            let mut mended = legs(game, bridge.iter().copied());
            // The rest of the leg passes no treasure, so only the bridge need be walked again.
            let past_treasure = mended.iter().map(|leg| leg.moves.len()).sum();
            bridge[past_treasure..].iter().rev().for_each(|&step| moves.push_front(step));
            if !mended.iter().any(|leg| leg.to == to) || !moves.is_empty() {
                mended.push_back(Leg { moves, to });
            }

            let on_the_way: BTreeSet<_> = mended.iter().map(|leg| leg.to).collect();
            self.drop_last_legs(|to| on_the_way.contains(&to) || !has_treasure(game, to));
            for leg in mended.into_iter().rev() {
                self.length += leg.moves.len();
                self.legs.push_front(leg);
            }
            return;
        }
    }

    fn drop_last_legs(&mut self, is_needless: impl Fn(Cell) -> bool) {
        while let Some(leg) = self.legs.back().filter(|leg| is_needless(leg.to)) {
            self.length -= leg.moves.len();
            self.legs.pop_back();
        }
    }
}

fn has_treasure(game: &MazeGame, cell: Cell) -> bool {
    game.treasures_in(cell).next().is_some()
}

fn walk(game: &MazeGame, from: Cell, moves: impl IntoIterator<Item = Move>) -> Cell {
    moves.into_iter().fold(from, |cell, step| game.maze().size().neighbour(cell, step).unwrap_or(cell))
}

/// Cuts the player's moves at each treasure that they would take, and leaves out those after the last.
fn legs(game: &MazeGame, moves: impl Iterator<Item = Move>) -> VecDeque<Leg> {
    let (mut legs, mut leg, mut taken) = (VecDeque::new(), VecDeque::new(), BTreeSet::new());
    let mut cell = game.player();
    for step in moves {
        cell = walk(game, cell, [step]);
        leg.push_back(step);
        if has_treasure(game, cell) && taken.insert(cell) {
            legs.push_back(Leg { moves: std::mem::take(&mut leg), to: cell });
        }
    }
    legs
}
