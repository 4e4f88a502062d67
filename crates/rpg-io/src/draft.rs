//! A file that is being written, and that an interrupted program does not leave behind.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::place::folder_of;

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    /// As the umask has it.
    Usual,
    Owner,
}

impl Readers {
    fn options(self) -> OpenOptions {
        let mut options = File::options();
        options.write(true);
        #[cfg(unix)]
        if self == Self::Owner {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options
    }
}

pub(crate) fn create_new(path: &Path, readers: Readers) -> io::Result<File> {
    readers.options().create_new(true).open(path)
}

pub(crate) enum Draft {
    /// It has no name until it is complete, so nothing is left however the program ends.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    /// For other systems, and file systems that cannot do that.
    Named(NamedTempFile, Uninterrupted),
}

impl Draft {
    pub(crate) fn new(folder: &Path, readers: Readers) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if Path::new("/proc/self/fd").is_dir() {
            use std::os::unix::fs::OpenOptionsExt;

            if let Ok(file) = readers.options().custom_flags(nix::libc::O_TMPFILE).open(folder) {
                return Ok(Self::Unnamed(file));
            }
        }
        Self::named(folder, readers)
    }

    fn named(folder: &Path, readers: Readers) -> io::Result<Self> {
        let guard = Uninterrupted::begin();
        // Not opened by `tempfile`, so that it gets the usual permissions and errors name no temporary path.
        let file = with_name(folder, |path| create_new(path, readers))?;
        Ok(Self::Named(file, guard))
    }

    pub(crate) fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => file,
            Self::Named(file, _) => file.as_file(),
        }
    }

    /// Flushes it to disk, and puts it in the place of `target` in one step.
    pub(crate) fn finish(self, target: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => {
                use std::os::fd::AsRawFd;

                use nix::fcntl::{AT_FDCWD, AtFlags};

                // A link cannot replace a file, so it needs a name of its own for a moment.
                let _guard = Uninterrupted::begin();
                let open = format!("/proc/self/fd/{}", file.as_raw_fd());
                let link = |path: &Path| {
                    Ok(nix::unistd::linkat(AT_FDCWD, &*open, AT_FDCWD, path, AtFlags::AT_SYMLINK_FOLLOW)?)
                };
                with_name(folder_of(target), link)?.persist(target).map_err(|failed| failed.error)?;
            }
            Self::Named(file, _guard) => drop(file.persist(target).map_err(|failed| failed.error)?),
        }
        // The rename is durable once the folder is flushed. Not every system can do that, and the file is whole anyway.
        let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// The name is not hidden, so that whatever a power cut leaves can be seen and deleted.
fn with_name<F>(folder: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix("unfinished-").suffix(".tmp").make_in(folder, make)
}

/// While one exists, signals that would end this thread wait, and so does any other thread that begins one. A thread
/// that ends the program on a signal takes one first, and so leaves no file half written.
#[derive(Debug)]
pub struct Uninterrupted {
    _turn: MutexGuard<'static, ()>,
    #[cfg(unix)]
    blocked_before: Option<nix::sys::signal::SigSet>,
}

impl Uninterrupted {
    /// Waits for any other to end.
    pub fn begin() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
            #[cfg(unix)]
            blocked_before: {
                use nix::sys::signal::{SigSet, SigmaskHow, Signal};

                let ending =
                    SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]);
                ending.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok()
            },
        }
    }
}

#[cfg(unix)]
impl Drop for Uninterrupted {
    fn drop(&mut self) {
        if let Some(blocked) = self.blocked_before {
            let _ = blocked.thread_set_mask();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_named_draft_holds_off_signals_and_leaves_only_its_target() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("maze.txt");
        drop(Draft::named(folder.path(), Readers::Usual).unwrap());
        let draft = Draft::named(folder.path(), Readers::Usual).unwrap();
        draft.file().write_all(b"new").unwrap();

        #[cfg(unix)]
        let held = || nix::sys::signal::SigSet::thread_get_mask().unwrap().contains(nix::sys::signal::SIGINT);
        #[cfg(unix)]
        assert!(held());
        draft.finish(&target).unwrap();
        #[cfg(unix)]
        assert!(!held());
        assert_eq!(
            (std::fs::read(target).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"new".into(), 1)
        );
    }
}
