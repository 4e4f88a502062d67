//! A maze being drawn, on the core's editor.

use rpg_core::dice::SeededDice;
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Algorithm, Cell, Edit, Editor, Maze, MazeError, Move, Recipe, Size};
use rpg_play::maze::refused_edit;
use rpg_play::words::count;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::board::{self, At, Board, Colour};
use crate::js::{Answer, refusal, seed, to_js};

#[wasm_bindgen]
pub struct MazeDraft(Editor);

/// An [`Edit`], as the page writes it.
#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Stroke {
    AddWall { from: At, to: At },
    EraseAlong { from: At, to: At },
    EraseStretchNear { x: i32, y: i32 },
    PlaceTreasure { cell: At, colour: Colour },
    EraseTreasures { cell: At },
    MoveStart { cell: At },
    Resize { columns: u16, rows: u16 },
}

impl Stroke {
    fn edit(self) -> Result<Edit, MazeError> {
        let cell = <Cell as From<At>>::from;
        let stretch = |from, to| Segment::new(cell(from).corner(), cell(to).corner());
        Ok(match self {
            Self::AddWall { from, to } => Edit::AddWall(stretch(from, to)),
            Self::EraseAlong { from, to } => Edit::EraseAlong(stretch(from, to)),
            Self::EraseStretchNear { x, y } => Edit::EraseStretchNear(Point::new(x, y)),
            Self::PlaceTreasure { cell: at, colour } => Edit::PlaceTreasure(cell(at), colour.into()),
            Self::EraseTreasures { cell: at } => Edit::EraseTreasures(cell(at)),
            Self::MoveStart { cell: at } => Edit::MoveStart(cell(at)),
            Self::Resize { columns, rows } => Edit::Resize(Size::new(columns, rows)?),
        })
    }
}

#[derive(Serialize, Tsify)]
pub struct DraftState {
    board: Board,
    summary: String,
    text: String,
}

#[wasm_bindgen]
impl MazeDraft {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Answer<Self> {
        Ok(Self(Editor::new(super::read(text)?)))
    }

    /// Makes the first of some edits that changes anything, and returns whether one did.
    pub fn edit(&mut self, strokes: Vec<Ts<Stroke>>) -> Answer<bool> {
        for stroke in strokes {
            if self
                .0
                .apply(stroke.to_rust()?.edit()?)
                .map_err(|error| refusal(refused_edit(error, self.0.maze())))?
            {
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

    pub fn state(&self) -> Answer<Ts<DraftState>> {
        let maze = self.0.maze();
        let (walls, treasures) =
            (count(maze.walls().len(), "wall"), count(maze.treasures().len(), "treasure"));
        let summary = format!("{} cells, {walls}, {treasures} worth {}.", maze.size(), maze.points());
        let board = Board::of(maze, maze.treasures().iter().copied());
        to_js(&DraftState { board, summary, text: maze.to_string() })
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

#[derive(Deserialize, Tsify)]
pub struct MazeOrder {
    columns: u16,
    rows: u16,
    treasures: usize,
    loops: u32,
    wilson: bool,
    seed: String,
}

#[wasm_bindgen(js_name = generateMaze)]
pub fn generate_maze(order: Ts<MazeOrder>) -> Answer<String> {
    let order = order.to_rust()?;
    let algorithm = if order.wilson { Algorithm::Wilson } else { Algorithm::DepthFirst };
    let recipe = Recipe::new(Size::new(order.columns, order.rows)?).with_algorithm(algorithm);
    let recipe = recipe.with_loops(order.loops)?.with_treasures(order.treasures)?;
    Ok(recipe.generate(&mut SeededDice::new(seed(&order.seed)?)).to_string())
}

#[derive(Serialize, Tsify)]
pub struct Solution {
    path: Vec<At>,
    summary: String,
}

#[wasm_bindgen(js_name = solveMaze)]
pub fn solve_maze(text: &str) -> Answer<Ts<Solution>> {
    let maze = super::read(text)?;
    let route = maze.solve();
    to_js(&Solution {
        path: board::path(&maze, maze.start_cell(), route.moves()),
        summary: rpg_play::maze::summary(&maze, &route),
    })
}

#[derive(Serialize, Tsify)]
pub struct Drawing {
    text: String,
    losses: Vec<String>,
}

#[wasm_bindgen(js_name = mazeDrawing)]
pub fn maze_drawing(text: &str) -> Answer<Ts<Drawing>> {
    let maze = super::read(text)?;
    let losses = maze.drawing().losses().iter().map(ToString::to_string).collect();
    to_js(&Drawing { text: maze.drawing().to_string(), losses })
}

#[wasm_bindgen(js_name = mazePicture)]
pub fn maze_picture(text: &str, with_route: bool) -> Answer<String> {
    let maze = super::read(text)?;
    let route = with_route.then(|| maze.solve());
    Ok(route.iter().fold(maze.svg(), |svg, route| svg.with_route(route)).to_string())
}
