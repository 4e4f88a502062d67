//! Hints, and how a win compares with the best route.

use rpg_core::maze::{Maze, MazeGame, Move, Route};
use rpg_io::count;

pub struct Guide {
    maze: Maze,
    best: Option<Route>,
}

pub struct Hint {
    pub text: String,
    /// The moves to the next treasure.
    pub trail: Vec<Move>,
}

impl Guide {
    pub fn new(maze: &Maze) -> Self {
        Self { maze: maze.clone(), best: None }
    }

    pub fn hint(&self, game: &MazeGame) -> Hint {
        let route = game.solve();
        let mut ahead = game.clone();
        let trail = route.moves().iter().copied();
        let trail: Vec<_> = trail
            .take_while(|&step| ahead.treasures_left() == game.treasures_left() && ahead.step(step).is_ok())
            .collect();
        let Some(first) = trail.first() else {
            return Hint { text: "No treasure that is left can be reached from here.".into(), trail };
        };
        let (near, all) = (count(trail.len(), "move"), count(route.moves().len(), "move"));
        let goal = if route.score() == self.maze.points() { "win" } else { "take all in reach" };
        Hint {
            text: format!("Go {first}. The next treasure is {near} away; you can {goal} in {all}."),
            trail,
        }
    }

    pub fn verdict(&mut self, game: &MazeGame) -> String {
        let best = self.best.get_or_insert_with(|| self.maze.solve());
        let moves = count(best.moves().len(), "move");
        match (game.move_count() > best.moves().len() as u64, best.is_optimal()) {
            (false, true) => "Perfect: there is no shorter route.".into(),
            (false, false) => format!("You matched or beat the solver, which took {moves}."),
            (true, true) => format!("The shortest route takes {moves}."),
            (true, false) => format!("The best route that the solver found takes {moves}."),
        }
    }
}
