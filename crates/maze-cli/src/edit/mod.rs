//! `maze-cli edit`: the drawing program.

mod answer;
mod app;
mod form;
mod input;
mod places;
mod prompt;
mod recovery;
mod save;
mod view;

use std::io;
use std::path::Path;

use rpg_core::maze::{Maze, Size};
use rpg_io::{Failure, note};

use crate::args::Reading;
use crate::key::{Input, Key};
use crate::terminal::{self, Screen};
use crate::{load, play};
use app::App;
use prompt::{Next, Prompt};
use recovery::Backup;

pub fn run(file: Option<&Path>, reading: Reading) -> Result<(), Failure> {
    let path = file.unwrap_or(Path::new(load::DEFAULT_FILE));
    if !terminal::is_available(None) || path == "-" {
        return Err(Failure::usage("the editor needs a terminal, and a file to save to"));
    }
    let blank = || Maze::builder(Size::CLASSIC).build().map_err(Failure::new);
    let mut app = App::new(path, if path.exists() { load::maze(path, reading) } else { blank() }?);
    app.wall = reading.wall.unwrap_or_default();
    app.prompt = Backup::find(path, app.maze())
        .map(|backup| Prompt::Recover { outdated: backup.is_older_than(path), backup });
    let ended = edit(&mut app);
    app.recovery.last_words().into_iter().for_each(note);
    Ok(ended?)
}

fn edit(app: &mut App) -> io::Result<()> {
    let recovery = app.recovery.clone();
    let mut screen = Screen::open(None, move || recovery.last_words())?;
    screen.capture_mouse()?;
    app.recovery.write_regularly()?;
    loop {
        screen.draw(|frame| app.draw(frame))?;
        let mut next = match screen.input()? {
            Input::Key(key) => app.press(key),
            Input::Paste(text) => app.paste(&text),
        };
        if next == Next::Play {
            let left_by = play::try_out(&mut screen, app.maze())?;
            next = if left_by == Key::Control('c') { app.press(left_by) } else { Next::Stay };
        }
        let unsaved = (next != Next::Quit && app.has_unsaved_work()).then(|| app.maze());
        app.recovery.track(&app.path, unsaved);
        if matches!(next, Next::Quit | Next::QuitAndKeep) {
            match app.recovery.write() {
                Ok(_) => return Ok(()),
                Err(error) => app.fail(&error),
            }
        }
    }
}
