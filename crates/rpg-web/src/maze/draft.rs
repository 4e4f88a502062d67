//! A maze being drawn, on the core's editor.

use rpg_core::dice::SeededDice;
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Algorithm, Cell, Colour, Edit, Editor, Maze, MazeError, Move, Recipe, Size};
use rpg_play::maze::refused_edit;
use rpg_play::words::count;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::board::{self, Board, Square};
use crate::js::{Answer, from_js, refusal, seed, to_js};

#[wasm_bindgen]
pub struct MazeDraft(Editor);

/// An [`Edit`], as the page writes it.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Stroke {
    AddWall { from: At, to: At },
    EraseAlong { from: At, to: At },
    EraseWallNear { x: i32, y: i32 },
    PlaceTreasure { cell: At, colour: Paint },
    EraseTreasures { cell: At },
    MoveStart { cell: At },
    Resize { columns: u16, rows: u16 },
}

/// A cell, or the guide point at its top left corner.
#[derive(Clone, Copy, Deserialize)]
struct At {
    column: u16,
    row: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Paint {
    Red,
    Green,
    Blue,
}

impl Stroke {
    fn edit(self) -> Result<Edit, MazeError> {
        let cell = |at: At| Cell::new(at.column, at.row);
        let stretch = |from, to| Segment::new(cell(from).corner(), cell(to).corner());
        Ok(match self {
            Self::AddWall { from, to } => Edit::AddWall(stretch(from, to)),
            Self::EraseAlong { from, to } => Edit::EraseAlong(stretch(from, to)),
            Self::EraseWallNear { x, y } => Edit::EraseWallNear(Point::new(x, y)),
            Self::PlaceTreasure { cell: at, colour } => {
                Edit::PlaceTreasure(cell(at), Colour::ALL[colour as usize])
            }
            Self::EraseTreasures { cell: at } => Edit::EraseTreasures(cell(at)),
            Self::MoveStart { cell: at } => Edit::MoveStart(cell(at)),
            Self::Resize { columns, rows } => Edit::Resize(Size::new(columns, rows)?),
        })
    }
}

#[derive(Serialize)]
struct State {
    board: Board,
    unreachable: Vec<Square>,
    summary: String,
    text: String,
}

#[wasm_bindgen]
impl MazeDraft {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Answer<Self> {
        Ok(Self(Editor::new(super::read(text)?.maze)))
    }

    /// Makes the first of some edits that changes anything, and returns whether one did.
    pub fn edit(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Stroke[]")] strokes: &JsValue,
    ) -> Answer<bool> {
        for stroke in from_js::<Vec<Stroke>>(strokes)? {
            if self.0.apply(stroke.edit()?).map_err(|error| refusal(refused_edit(error, self.0.maze())))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    #[wasm_bindgen(unchecked_return_type = "T.DraftState")]
    pub fn state(&self) -> Answer {
        let maze = self.0.maze();
        let unreachable: Vec<_> = maze.unreachable().into_iter().map(|each| Square::of(maze, each)).collect();
        let (walls, treasures) =
            (count(maze.walls().len(), "wall"), count(maze.treasures().len(), "treasure"));
        let mut summary = format!("{} cells, {walls}, {treasures} worth {}.", maze.size(), maze.points());
        if !unreachable.is_empty() {
            summary += &format!(" {} cannot be reached.", count(unreachable.len(), "treasure"));
        }
        let board = Board::of(maze, maze.treasures().iter().copied());
        to_js(&State { board, unreachable, summary, text: maze.to_string() })
    }

    pub fn walls(&self) -> Vec<i32> {
        board::walls(self.0.maze())
    }

    /// A cell in words, for whoever draws by keyboard.
    pub fn describe(&self, column: u16, row: u16) -> String {
        let (maze, cell) = (self.0.maze(), Cell::new(column, row));
        let open = Move::ALL.into_iter().filter(|&step| !maze.is_blocked(cell, step));
        let open: Vec<_> = open.map(|step| step.to_string()).collect();
        let open = if open.is_empty() { "walled in".into() } else { format!("open {}", open.join(", ")) };
        let start = (cell == maze.start_cell()).then(|| "the start; ".into());
        let treasures = maze.treasures_in(cell).take(3).map(|each| format!("{} treasure; ", each.colour()));
        let contents: String = start.into_iter().chain(treasures).collect();
        format!("Column {}, row {}: {contents}{open}.", column + 1, row + 1)
    }
}

#[wasm_bindgen(js_name = blankMaze)]
pub fn blank_maze(columns: u16, rows: u16) -> Answer<String> {
    Ok(Maze::builder(Size::new(columns, rows)?).build()?.to_string())
}

#[derive(Deserialize)]
struct Order {
    columns: u16,
    rows: u16,
    treasures: usize,
    loops: u32,
    wilson: bool,
    seed: String,
}

#[wasm_bindgen(js_name = generateMaze)]
pub fn generate_maze(
    #[wasm_bindgen(unchecked_param_type = "T.MazeOrder")] order: &JsValue,
) -> Answer<String> {
    let order: Order = from_js(order)?;
    let algorithm = if order.wilson { Algorithm::Wilson } else { Algorithm::DepthFirst };
    let recipe = Recipe::new(Size::new(order.columns, order.rows)?).with_algorithm(algorithm);
    let recipe = recipe.with_loops(order.loops)?.with_treasures(order.treasures)?;
    Ok(recipe.generate(&mut SeededDice::new(seed(&order.seed)?)).to_string())
}

#[derive(Serialize)]
struct Solution {
    path: Vec<Cell>,
    summary: String,
}

#[wasm_bindgen(js_name = solveMaze, unchecked_return_type = "T.MazeSolution")]
pub fn solve_maze(text: &str) -> Answer {
    let maze = super::read(text)?.maze;
    let route = maze.solve();
    to_js(&Solution {
        path: board::path(&maze, maze.start_cell(), route.moves()),
        summary: rpg_play::maze::summary(&maze, &route),
    })
}

#[derive(Serialize)]
struct Converted {
    text: String,
    losses: Vec<String>,
}

#[wasm_bindgen(js_name = convertMaze, unchecked_return_type = "T.Converted")]
pub fn convert_maze(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "\"ascii\" | \"svg\"")] form: &str,
    with_route: bool,
) -> Answer {
    let maze = super::read(text)?.maze;
    to_js(&match form {
        "ascii" => Converted {
            text: maze.drawing().to_string(),
            losses: maze.drawing().losses().iter().map(ToString::to_string).collect(),
        },
        "svg" => {
            let route = with_route.then(|| maze.solve());
            let svg = route.iter().fold(maze.svg(), |svg, route| svg.with_route(route));
            Converted { text: svg.to_string(), losses: Vec::new() }
        }
        _ => return Err(refusal(format_args!("{form} is no form of a maze"))),
    })
}
