//! Keys and the mouse, as edits.

use ratatui::layout::Position;
use rpg_core::geometry::{Point, Segment};
use rpg_core::maze::{Cell, Colour, Edit, Move};

use super::app::{App, Tool};
use super::prompt::{Next, Prompt};
use crate::key::{Button, Key, Mouse, MouseAction};

impl App {
    pub(super) fn press(&mut self, key: Key) -> Next {
        if key == Key::Other {
            return Next::Stay;
        }
        self.message.clear();
        if let Some(prompt) = self.prompt.take() {
            return self.answer(prompt, key);
        }
        match key.as_command() {
            Key::Arrow(step) => self.step(step),
            Key::Mouse(mouse) => self.mouse(mouse),
            Key::Char(' ') | Key::Enter => self.put(),
            Key::Char('x') | Key::Delete => self.erase(self.cursor.corner()),
            Key::Escape => self.anchor = None,
            Key::Char('p') => {
                self.tool = if self.tool == Tool::Walls { Tool::Treasures } else { Tool::Walls };
                self.anchor = None;
                self.move_to(self.cursor);
            }
            Key::Char('r') => self.colour = Colour::Red,
            Key::Char('g') => self.colour = Colour::Green,
            Key::Char('b') => self.colour = Colour::Blue,
            Key::Char('m') => {
                self.edit(Edit::MoveStart(self.on_board(self.cursor)), "The start is here already.")
            }
            Key::Char('u') | Key::Control('z') => {
                let undone = self.editor.undo();
                self.message = "Undid the last change; y redoes it.".into();
                self.after_edit(undone, "There is nothing to undo.");
            }
            Key::Char('y') | Key::Control('y' | 'r') => {
                let redone = self.editor.redo();
                self.message = "Redid the change; u undoes it.".into();
                self.after_edit(redone, "There is nothing to redo.");
            }
            Key::Char('z') => self.prompt = Some(Prompt::Size(String::new())),
            Key::Char('a') => self.prompt = Some(Prompt::Name(String::new())),
            Key::Char('s') | Key::Control('s') => return self.save(self.path.clone(), Next::Stay),
            Key::Char('t') => return Next::Play,
            Key::Char('q') | Key::Control('c' | 'd') if self.has_unsaved_work() => {
                self.prompt = Some(Prompt::Quit)
            }
            Key::Char('q') | Key::Control('c' | 'd') => return Next::Quit,
            _ => {}
        }
        Next::Stay
    }

    fn step(&mut self, step: Move) {
        self.move_to(shifted(self.cursor, step, 1));
        self.focus = self.cursor;
    }

    fn put(&mut self) {
        let here = self.cursor.corner();
        match (self.tool, self.anchor.take()) {
            (Tool::Treasures, _) => {
                self.edit(Edit::PlaceTreasure(self.cursor, self.colour), "That treasure is here already.")
            }
            (Tool::Walls, None) => self.anchor = Some(here),
            (Tool::Walls, Some(anchor)) if anchor == here => {}
            (Tool::Walls, Some(anchor)) => {
                self.edit(Edit::AddWall(Segment::new(anchor, here)), "That wall is there already.")
            }
        }
    }

    fn erase(&mut self, near: Point) {
        let here = self.cursor.corner();
        match (self.tool, self.anchor.take().filter(|&anchor| anchor != here)) {
            (Tool::Treasures, _) => {
                self.edit(Edit::EraseTreasures(self.cursor), "There is no treasure here.")
            }
            (Tool::Walls, None) => self.edit(Edit::EraseWallNear(near), "There is no wall here."),
            (Tool::Walls, Some(anchor)) => {
                self.edit(Edit::EraseAlong(Segment::new(anchor, here)), "No wall runs along there.")
            }
        }
    }

    fn mouse(&mut self, mouse: Mouse) {
        let position = Position::new(mouse.column, mouse.row);
        let point = self.view.point(position);
        // Walls snap to the nearest guide point, and treasures to the cell under the pointer.
        let slack = if self.tool == Tool::Walls { Cell::PIXELS / 2 - 1 } else { 0 };
        let [column, row] =
            [point.x, point.y].map(|pixels| u16::try_from((pixels + slack) / Cell::PIXELS).unwrap_or(0));
        let (cell, dragging) = (Cell::new(column, row), self.anchor.is_some());

        let button = match mouse.action {
            MouseAction::Scroll(step) => return self.scroll(step),
            MouseAction::Drag if dragging => return self.move_to(cell),
            MouseAction::Release(button) if dragging => button,
            MouseAction::Press(button) if self.view.area.contains(position) => {
                self.anchor = None;
                // Either button begins a stretch; which one it was matters when it is let go.
                if self.tool == Tool::Walls { Button::Left } else { button }
            }
            _ => return,
        };
        self.move_to(cell);
        if button == Button::Right { self.erase(point) } else { self.put() }
    }

    fn scroll(&mut self, step: Move) {
        self.view.scroll_to(shifted(self.view.first(), step, 2));
        self.focus = self.view.middle();
    }
}

fn shifted(cell: Cell, step: Move, by: u16) -> Cell {
    match step {
        Move::Up => Cell::new(cell.column, cell.row.saturating_sub(by)),
        Move::Down => Cell::new(cell.column, cell.row + by),
        Move::Left => Cell::new(cell.column.saturating_sub(by), cell.row),
        Move::Right => Cell::new(cell.column + by, cell.row),
    }
}
