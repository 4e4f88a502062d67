//! The editor's state, and changing its maze.

use std::path::{Path, PathBuf};

use rpg_core::geometry::Point;
use rpg_core::maze::{Cell, Colour, Edit, Editor, Maze, Treasure, WallDigit};

use super::prompt::Prompt;
use super::recovery::{Backup, Recovery};
use crate::screen::Viewport;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Walls,
    Treasures,
}

pub struct App {
    pub editor: Editor,
    pub path: PathBuf,
    /// The maze as it was last read or written.
    pub saved: Maze,
    /// The same as the file gives it, since a drawing may join its walls differently.
    pub on_disk: Maze,
    /// How the file was read, if it is a grid of digits.
    pub wall: WallDigit,
    pub recovery: Recovery,
    pub unreachable: Vec<Treasure>,
    pub tool: Tool,
    pub colour: Colour,
    /// A guide point, named by the cell whose top left corner it is; so it can be one past the last column or row.
    pub cursor: Cell,
    /// The first end of a wall.
    pub anchor: Option<Point>,
    /// What the view follows. The mouse leaves it alone, so that the board stays still under a drag.
    pub focus: Cell,
    pub view: Viewport,
    pub prompt: Option<Prompt>,
    pub message: String,
}

impl App {
    pub fn new(path: &Path, maze: Maze) -> Self {
        Self {
            path: path.into(),
            unreachable: maze.unreachable(),
            recovery: Recovery::default(),
            tool: Tool::Walls,
            colour: Colour::Red,
            cursor: maze.start_cell(),
            anchor: None,
            focus: maze.start_cell(),
            view: Viewport::default(),
            prompt: None,
            message: String::new(),
            saved: maze.clone(),
            on_disk: maze.clone(),
            wall: WallDigit::default(),
            editor: Editor::new(maze),
        }
    }

    pub fn maze(&self) -> &Maze {
        self.editor.maze()
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.maze() != self.saved
    }

    pub fn recover(&mut self, backup: Backup) {
        self.editor = Editor::new(backup.maze.clone());
        self.recovery.adopt(backup);
        self.after_edit(true, "");
        self.message = "Recovered. The work is still unsaved; s saves it.".into();
    }

    /// `otherwise` is what to say if the edit changes nothing.
    pub fn edit(&mut self, edit: Edit, otherwise: &str) {
        match self.editor.apply(edit) {
            Ok(changed) => self.after_edit(changed, otherwise),
            Err(error) => self.message = rpg_play::maze::refused_edit(error, self.maze()),
        }
    }

    pub fn after_edit(&mut self, changed: bool, otherwise: &str) {
        if changed {
            self.unreachable = self.maze().unreachable();
            self.move_to(self.cursor);
        } else {
            self.message = otherwise.into();
        }
    }

    /// The nearest cell of the board.
    pub fn on_board(&self, cell: Cell) -> Cell {
        let size = self.maze().size();
        Cell::new(cell.column.min(size.columns() - 1), cell.row.min(size.rows() - 1))
    }

    pub fn move_to(&mut self, cell: Cell) {
        let size = self.maze().size();
        self.cursor = match self.tool {
            Tool::Walls => Cell::new(cell.column.min(size.columns()), cell.row.min(size.rows())),
            Tool::Treasures => self.on_board(cell),
        };
    }
}
