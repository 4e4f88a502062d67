//! Generates a maze, solves it, draws the route, and plays it: `cargo run -p maze-tour`.

use rpg_core::dice::SeededDice;
use rpg_core::maze::{Algorithm, MazeGame, Recipe, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let recipe =
        Recipe::new(Size::new(14, 7)?).with_algorithm(Algorithm::Wilson).with_loops(10)?.with_treasures(5)?;
    let maze = recipe.generate(&mut SeededDice::new(7));
    let route = maze.solve();
    print!("{}", maze.drawing().with_route(&route));
    println!("{route} (proven shortest: {})", route.is_optimal());

    let mut game = MazeGame::new(&maze);
    for &step in route.moves() {
        // The first event of a move only says where the player now is.
        for event in game.step(step)?.iter().skip(1) {
            println!("{event}");
        }
    }
    Ok(())
}
