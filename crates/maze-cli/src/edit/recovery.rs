//! A copy of unsaved work on disk, for when the editor ends without a chance to ask.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use rpg_core::maze::Maze;
use rpg_io::{Kind, Source, printable, write_private};

use super::places::Place;

/// The first line of a recovery file. The rest is a `maze.txt`.
const HEADING: &str = "# Unsaved work from maze-cli edit";
const COPY_EVERY: Duration = Duration::from_secs(2);

/// A recovery file.
pub struct Backup {
    pub file: PathBuf,
    pub maze: Maze,
    written: Option<SystemTime>,
}

impl Backup {
    /// The newest that an earlier editor left for `path`. Those that only repeat `saved` are deleted.
    pub fn find(path: &Path, saved: &Maze) -> Option<Self> {
        let places = Place::all(path);
        let (repeats, others): (Vec<_>, Vec<_>) = places
            .iter()
            .flat_map(Place::files)
            .filter_map(Self::read)
            .partition(|found| found.maze == *saved);
        repeats.into_iter().for_each(Self::delete);
        others.into_iter().max_by_key(|found| found.written)
    }

    fn read(file: PathBuf) -> Option<Self> {
        let maze = Source::read(&file, Kind::Maze).ok()?.text().strip_prefix(HEADING)?.parse().ok()?;
        Some(Self { written: modified(&file), file, maze })
    }

    fn write(file: PathBuf, maze: &Maze) -> io::Result<Self> {
        write_private(&file, |out| write!(out, "{HEADING}\n{maze}"))?;
        Ok(Self { written: modified(&file), file, maze: maze.clone() })
    }

    pub fn is_older_than(&self, path: &Path) -> bool {
        self.written < modified(path)
    }

    /// Another editor of the same maze may have deleted the file, or taken it over.
    fn is_untouched(&self) -> bool {
        modified(&self.file) == self.written
    }

    pub fn delete(self) {
        if self.is_untouched() {
            let _ = fs::remove_file(self.file);
        }
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|found| found.modified()).ok()
}

/// This editor's unsaved work, shared with the threads that may have to write it.
#[derive(Clone, Default)]
pub struct Recovery(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The maze's own file.
    path: PathBuf,
    unsaved: Option<Maze>,
    backup: Option<Backup>,
}

impl Recovery {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes what would be lost now. Once nothing would be, the recovery file is deleted.
    pub fn track(&self, path: &Path, unsaved: Option<&Maze>) {
        let mut state = self.state();
        (state.path, state.unsaved) = (path.into(), unsaved.cloned());
        state.backup.take_if(|_| unsaved.is_none()).into_iter().for_each(Backup::delete);
    }

    /// Goes on with the file that an earlier editor left.
    pub fn adopt(&self, backup: Backup) {
        self.state().backup = Some(backup);
    }

    /// For the endings that give no warning: a crash, a power cut, a closed console on Windows.
    pub fn write_regularly(&self) -> io::Result<()> {
        let recovery = self.clone();
        let writer = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(COPY_EVERY);
                // A failure is reported if it is still one when the editor ends.
                let _ = recovery.write();
            }
        });
        writer.map(drop)
    }

    /// Brings the recovery file up to date and returns its name, if there is unsaved work.
    pub fn write(&self) -> io::Result<Option<PathBuf>> {
        let State { path, unsaved: Some(maze), backup } = &mut *self.state() else { return Ok(None) };
        let own = backup.as_ref().filter(|own| own.is_untouched());
        if let Some(own) = own.filter(|own| own.maze == *maze) {
            return Ok(Some(own.file.clone()));
        }
        let mut written =
            own.ok_or(io::ErrorKind::NotFound.into()).and_then(|own| Backup::write(own.file.clone(), maze));
        for place in Place::all(path) {
            written = written.or_else(|_| Backup::write(place.free_name()?, maze));
        }
        let written = written?;
        let file = written.file.clone();
        backup.replace(written).filter(|old| old.file != file).into_iter().for_each(Backup::delete);
        Ok(Some(file))
    }

    /// Writes the recovery file as the editor ends, and says how that went.
    pub fn last_words(&self) -> Option<String> {
        let words = match self.write().transpose()? {
            Ok(file) => {
                let (file, path) = (file.display(), self.state().path.display().to_string());
                format!("Your unsaved work is in {file}. Edit {path} again to get it back.")
            }
            Err(error) => format!("Your unsaved work could not be kept: {error}."),
        };
        Some(printable(&words).into_owned())
    }
}
