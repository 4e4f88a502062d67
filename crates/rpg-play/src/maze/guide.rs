//! Hints, and how a win compares with the best route.

use rpg_core::maze::{Maze, MazeGame, Move, Route};

use super::plan::Plan;
use crate::words::count;

/// A game within both of these is solved in a few milliseconds.
const FEW_CELLS: u32 = 64 * 64;
const FEW_TREASURES: usize = 12;

pub struct Guide {
    maze: Maze,
    /// From the start.
    best: Option<Route>,
    plan: Option<Plan>,
    /// Whether every treasure can be reached. Known once there is a plan.
    can_win: bool,
}

pub struct Hint {
    pub text: String,
    /// The moves to the next treasure.
    pub trail: Vec<Move>,
}

impl Guide {
    pub fn new(maze: &Maze) -> Self {
        Self { maze: maze.clone(), best: None, plan: None, can_win: false }
    }

    /// Call this when the game goes back, since a plan only follows it forwards.
    pub fn rewind(&mut self) {
        self.plan = None;
    }

    /// While the player follows the hints, the moves that they promise fall by at least one a move.
    pub fn hint(&mut self, game: &MazeGame) -> Hint {
        let plan = self.plan_for(game);
        let (trail, length) = (plan.trail(), plan.length());
        let Some(first) = trail.first() else {
            return Hint { text: "No treasure that is left can be reached from here.".into(), trail };
        };
        let (near, all) = (count(trail.len(), "move"), count(length, "move"));
        let goal = if self.can_win { "win" } else { "take all in reach" };
        Hint {
            text: format!("Go {first}. The next treasure is {near} away; you can {goal} in {all}."),
            trail,
        }
    }

    fn plan_for(&mut self, game: &MazeGame) -> &Plan {
        let mut plan = self.plan.take().unwrap_or_else(|| self.first_plan(game));
        let followed = plan.catch_up(game);
        if !followed && plan.length() > 0 && (plan.is_stale() || is_quick_to_solve(game)) {
            plan = plan.or_shorter(Plan::new(game, &game.solve()));
        }
        self.plan.insert(plan)
    }

    /// The route from the start serves again after a restart, and for the verdict.
    fn first_plan(&mut self, game: &MazeGame) -> Plan {
        let start = MazeGame::new(&self.maze);
        let solved;
        let (game, route) = if self.best.is_some() || game.move_count() == 0 {
            (&start, &*self.best.get_or_insert_with(|| start.solve()))
        } else {
            solved = game.solve();
            (game, &solved)
        };
        self.can_win = route.score() == self.maze.points();
        Plan::new(game, route)
    }

    pub fn verdict(&mut self, game: &MazeGame) -> String {
        if self.maze.treasures().is_empty() {
            return "Give it a treasure: in a drawing, mark a cell with E.".into();
        }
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

/// How long a route through a maze is, and whether none is shorter; or why there is none.
pub fn summary(maze: &Maze, route: &Route) -> String {
    if maze.treasures().is_empty() {
        return "No route: this maze has nothing to collect".into();
    } else if route.score() == 0 {
        return "No route: no treasure can be reached".into();
    }
    let proof = if route.is_optimal() { "proven shortest" } else { "the best found, not proven shortest" };
    format!("{} for {} ({proof})", count(route.moves().len(), "move"), count(route.score(), "point"))
}

fn is_quick_to_solve(game: &MazeGame) -> bool {
    let size = game.maze().size();
    u32::from(size.columns()) * u32::from(size.rows()) <= FEW_CELLS && game.treasures_left() <= FEW_TREASURES
}

#[cfg(test)]
mod tests {
    use rpg_core::dice::{Dice, Roll, SeededDice};
    use rpg_core::maze::{Recipe, Size};
    use rpg_core::{Game, Status};

    use super::*;

    fn maze(side: u16, loops: u32, treasures: usize, seed: u64) -> Maze {
        let recipe = Recipe::new(Size::new(side, side).unwrap()).with_loops(loops).unwrap();
        recipe.with_treasures(treasures).unwrap().generate(&mut SeededDice::new(seed))
    }

    /// The first move of a hint, and the moves that it promises a win in.
    fn advice(guide: &mut Guide, game: &MazeGame) -> (Move, usize) {
        let Hint { text, trail } = guide.hint(game);
        let (_, promise) = text.split_once("you can win in ").unwrap();
        let mut ahead = game.clone();
        for &step in &trail {
            assert_eq!(ahead.treasures_left(), game.treasures_left(), "the trail passes a treasure");
            ahead.step(step).unwrap();
        }
        assert!(ahead.treasures_left() < game.treasures_left(), "the trail ends at no treasure");
        (trail[0], promise.split(' ').next().unwrap().replace(',', "").parse().unwrap())
    }

    /// Follows hints for some moves or to the win, and holds each to the promise of the one before.
    fn follow(guide: &mut Guide, game: &mut MazeGame, moves: usize) {
        let mut most = usize::MAX;
        for _ in 0..moves {
            if game.status() == Status::Playing {
                let (step, promised) = advice(guide, game);
                assert!((1..=most).contains(&promised), "{promised} after {most} were left");
                game.step(step).unwrap();
                most = promised - 1;
            }
        }
    }

    fn wander(game: &mut MazeGame, moves: usize, dice: &mut SeededDice) {
        for _ in 0..moves {
            let _ = game.step(Move::ALL[dice.roll(Roll::range(0, 3).unwrap()) as usize]);
        }
    }

    #[test]
    fn a_followed_route_is_kept_to_the_end() {
        let maze = maze(12, 30, 28, 1);
        let (mut guide, mut game, route) = (Guide::new(&maze), MazeGame::new(&maze), maze.solve());
        for (made, &step) in route.moves().iter().enumerate() {
            // Not every move is asked about.
            if made % 7 < 3 {
                assert_eq!(advice(&mut guide, &game), (step, route.moves().len() - made));
            }
            game.step(step).unwrap();
        }
    }

    #[test]
    fn promises_hold_after_straying_and_restarting() {
        for (seed, (side, loops, treasures)) in
            (0..).zip([(12, 0, 30), (6, 100, 15), (65, 0, 2), (65, 20, 6)])
        {
            let (maze, mut dice) = (maze(side, loops, treasures, seed), SeededDice::new(seed));
            let mut guide = Guide::new(&maze);
            for stray in [1, 4, 30] {
                let mut game = MazeGame::new(&maze);
                guide.rewind();
                for _ in 0..12 {
                    wander(&mut game, stray, &mut dice);
                    follow(&mut guide, &mut game, 3);
                }
                follow(&mut guide, &mut game, 20_000);
                assert_eq!(game.status(), Status::Won);
            }
        }
    }

    #[test]
    fn a_step_off_the_route_is_mended_without_solving() {
        let maze = maze(30, 0, 5, 2);
        let (mut game, route) = (MazeGame::new(&maze), maze.solve());
        let mut plan = Plan::new(&game, &route);
        for &step in route.moves()[..3].iter().chain([&route.moves()[2].opposite()]) {
            game.step(step).unwrap();
        }
        // Four moves were made, and the player is two along.
        assert!(!plan.catch_up(&game) && !plan.is_stale());
        assert_eq!(plan.length(), route.moves().len() - 2);
    }

    #[test]
    fn a_small_game_gets_the_shortest_route_wherever_the_player_goes() {
        let (maze, mut dice) = (maze(10, 40, 8, 3), SeededDice::new(3));
        let (mut guide, mut game) = (Guide::new(&maze), MazeGame::new(&maze));
        for _ in 0..20 {
            assert_eq!(advice(&mut guide, &game).1, game.solve().moves().len());
            wander(&mut game, 3, &mut dice);
        }
    }
}
