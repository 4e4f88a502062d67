//! Answering the editor's questions.

use rpg_core::maze::{Edit, Move, Size};

use super::app::App;
use super::prompt::{Next, Prompt};
use crate::key::{Key, PASTE_IGNORED};

impl App {
    /// The prompt has been taken down, and is put back unless the key settles it.
    pub(super) fn answer(&mut self, prompt: Prompt, key: Key) -> Next {
        self.prompt = match (prompt, key.as_command()) {
            (Prompt::Quit, Key::Char('y' | 's')) => return self.save(self.path.clone(), Next::Quit),
            (Prompt::Quit, Key::Char('n')) => return Next::Quit,
            (Prompt::Quit, Key::Control('c')) => return Next::QuitAndKeep,
            (Prompt::Recover { .. }, Key::Char('q') | Key::Control('c' | 'd')) => return Next::Quit,
            (_, Key::Escape | Key::Control('c')) | (Prompt::Overwrite { .. }, Key::Char('n')) => None,
            (Prompt::Recover { backup, .. }, Key::Char('y')) => {
                self.recover(backup);
                None
            }
            (Prompt::Recover { backup, .. }, Key::Char('n')) => {
                backup.delete();
                None
            }
            (Prompt::Overwrite { path, form, then, .. }, Key::Char('y')) => {
                return self.write(path, form, then);
            }
            (Prompt::Overwrite { .. }, Key::Char('a')) => Some(Prompt::Name(String::new())),
            (Prompt::Failed(_), Key::Mouse(_)) => None,
            (Prompt::Failed(_), key) => return self.press(if key == Key::Enter { Key::Other } else { key }),
            (Prompt::Name(name), Key::Enter) if !name.trim().is_empty() => {
                return self.save(rpg_io::in_home(name.trim()), Next::Stay);
            }
            (Prompt::Name(name), _) => Some(Prompt::Name(key.typed_after(name))),
            (Prompt::Size(text), Key::Enter) => self.resize_to(text),
            (Prompt::Size(_), Key::Arrow(step)) => self.resize_by(step),
            (Prompt::Size(text), _) => Some(Prompt::Size(key.typed_after(text))),
            (prompt, _) => Some(prompt),
        };
        Next::Stay
    }

    /// A paste is only ever text: it answers no question, and a line end in it is not Enter.
    pub(super) fn paste(&mut self, text: &str) -> Next {
        let text = text.trim_matches(['\r', '\n']);
        self.message = match &mut self.prompt {
            Some(Prompt::Name(_) | Prompt::Size(_)) if text.contains(rpg_core::is_control) => {
                "Only one line of plain text can be pasted here.".into()
            }
            Some(Prompt::Name(typed) | Prompt::Size(typed)) => {
                typed.push_str(text);
                String::new()
            }
            _ => PASTE_IGNORED.into(),
        };
        Next::Stay
    }

    fn resize_to(&mut self, text: String) -> Option<Prompt> {
        match text.parse() {
            Ok(size) => self.edit(Edit::Resize(size), ""),
            Err(_) if text.is_empty() => {}
            Err(error) => self.message = format!("Not done: {error}."),
        }
        None
    }

    fn resize_by(&mut self, step: Move) -> Option<Prompt> {
        let (columns, rows) = (self.maze().size().columns(), self.maze().size().rows());
        let size = match step {
            Move::Up => Size::new(columns, rows - 1),
            Move::Down => Size::new(columns, rows + 1),
            Move::Left => Size::new(columns - 1, rows),
            Move::Right => Size::new(columns + 1, rows),
        };
        if let Ok(size) = size {
            self.edit(Edit::Resize(size), "");
        }
        Some(Prompt::Size(String::new()))
    }
}
