//! Saving without losing anything unasked.

use std::path::PathBuf;

use rpg_core::maze::Format;
use rpg_io::{printable, write_whole};

use super::prompt::Prompt;
use super::{App, Next};
use crate::load;

impl App {
    /// Looks at what is in the file now, not when it was opened: another program may have written it since.
    pub(super) fn save(&mut self, path: PathBuf, then: Next) -> Next {
        let mut format = Format::Txt;
        let mut losses = Vec::new();
        match path.is_file().then(|| load::file(&path)) {
            None => {}
            Some(Err(_)) => losses.push("It is not a maze, and what it holds would be lost."),
            Some(Ok(file)) => {
                if path != self.path || file.maze != self.on_disk {
                    losses.push("It holds a different maze, which would be lost.");
                }
                if file.has_notes {
                    losses.push("Its title and comments would be lost.");
                }
                match file.format {
                    Format::Ascii if self.maze().drawing().losses().is_empty() => format = Format::Ascii,
                    Format::Ascii => {
                        losses.push("A drawing cannot hold this maze, so the file would become a maze.txt.")
                    }
                    _ => {}
                }
            }
        }
        if losses.is_empty() {
            return self.write(path, format, then);
        }
        self.prompt = Some(Prompt::Overwrite { path, format, loss: losses.join(" "), then });
        Next::Stay
    }

    pub(super) fn write(&mut self, path: PathBuf, format: Format, then: Next) -> Next {
        let maze = self.maze().clone();
        let text = if format == Format::Ascii { maze.drawing().to_string() } else { maze.to_string() };
        if let Err(error) = write_whole(&path, |file| file.write_all(text.as_bytes())) {
            self.prompt = Some(Prompt::Failed(printable(&error.to_string()).into_owned()));
            return Next::Stay;
        }
        self.message = format!("Saved {}.", printable(&path.to_string_lossy()));
        self.on_disk = if format == Format::Ascii {
            text.parse().unwrap_or_else(|_| maze.clone())
        } else {
            maze.clone()
        };
        (self.path, self.saved) = (path, maze);
        then
    }
}
