//! Saving without losing anything unasked.

use std::path::{Path, PathBuf};

use rpg_core::maze::MazeFile;
use rpg_io::{Kind, Source, has_ending, printable, would_lose, write_whole};

use super::app::App;
use super::form::Form;
use super::prompt::{Next, Prompt};

impl App {
    pub(super) fn save(&mut self, path: PathBuf, then: Next) -> Next {
        if path != self.path && has_ending(&path, "svg") {
            self.prompt =
                Some(Prompt::Failed("The editor saves no pictures; `maze-cli convert` does".into()));
            return Next::Stay;
        }
        let (form, losses) = self.plan(&path);
        if losses.is_empty() || !would_lose(&path, &form.text(self.maze())) {
            return self.write(path, form, then);
        }
        self.prompt = Some(Prompt::Overwrite { path, form, loss: losses.join(" "), then });
        Next::Stay
    }

    /// The form to write, and what that would lose. Looks at what is in the file now, not when it was opened: another
    /// program may have written it since.
    fn plan(&self, path: &Path) -> (Form, Vec<&'static str>) {
        let by_name =
            if has_ending(path, "ascii") { Form::drawing_if_it_holds(self.maze()) } else { Form::Txt };
        if !would_lose(path, &by_name.text(self.maze())) {
            return (by_name, Vec::new());
        }
        // Joined, so that a file called `-` is not taken for standard input.
        let source = Source::read(&Path::new(".").join(path), Kind::Maze).ok();
        let text = source.as_ref().map_or("", Source::text);
        let Ok(old) = MazeFile::read(text, self.wall) else {
            return (by_name, vec!["It is not a maze, and what it holds would be lost."]);
        };
        let (form, change_of_form) = Form::replacing(&old, text, self.maze());
        let losses = [
            (path != self.path || old.maze != self.on_disk)
                .then_some("It holds a different maze, which would be lost."),
            old.has_notes.then_some("Its title and comments would be lost."),
            change_of_form,
        ];
        (form, losses.into_iter().flatten().collect())
    }

    pub(super) fn write(&mut self, path: PathBuf, form: Form, then: Next) -> Next {
        let maze = self.maze().clone();
        let text = form.text(&maze);
        if let Err(error) = write_whole(&path, |file| file.write_all(text.as_bytes())) {
            self.fail(&error);
            return Next::Stay;
        }
        self.message = format!("Saved {}.", printable(&path.to_string_lossy()));
        self.on_disk = match form {
            Form::Drawing => text.parse().unwrap_or_else(|_| maze.clone()),
            Form::Txt => maze.clone(),
        };
        (self.path, self.saved) = (path, maze);
        then
    }

    pub(super) fn fail(&mut self, error: &std::io::Error) {
        self.prompt = Some(Prompt::Failed(printable(&error.to_string()).into_owned()));
    }
}
