//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Failure, Kind, Source};

/// Checks that writing a file of a kind, or of none of ours, would not destroy one of another kind.
///
/// # Errors
/// One that says what the file is, and offers `--force`.
pub fn may_replace(path: &Path, kind: Option<Kind>) -> Result<(), Failure> {
    // Reading a pipe would take what is in it. A maze has the highest limit on size.
    let old = path.is_file().then(|| Source::read(path, Kind::Maze).ok()).flatten();
    let Some(found) = old.and_then(|old| Kind::of(old.text())).filter(|&found| Some(found) != kind) else {
        return Ok(());
    };
    let with = kind.map(|kind| format!(" with {}", kind.noun())).unwrap_or_default();
    Err(Failure::new(format_args!(
        "{} is {}; give --force to replace it{with}",
        path.display(),
        found.noun()
    )))
}

/// Replaces a file with what `content` writes, and flushes it to disk. If anything fails, the old file is as it was.
///
/// A symbolic link is followed, and the file keeps its permissions. A device or a pipe is simply written to.
/// On Unix it handles `SIGXFSZ` from then on.
///
/// # Errors
/// One that names the file and the cause.
pub fn write_whole(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    replace(path, content)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        // Renaming over /dev/null or a named pipe would destroy it.
        Ok(old) if !old.is_file() => return fill(&File::options().write(true).open(path)?, content),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = through_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }

    survive_size_limit();
    // Opened here, not by `tempfile`, so that a new file gets the usual permissions and errors name no temporary path.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().make_in(folder, create)?;
    if let Some(old) = &old {
        inherit(temporary.as_file(), old)?;
    }
    fill(temporary.as_file(), content)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failed| failed.error)?;
    // The rename is durable once the folder is flushed. Not every system can do that, and the file is whole anyway.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn fill(file: &File, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    content(&mut writer)?;
    writer.flush()
}

/// Unlike `fs::canonicalize`, this follows a link whose target does not exist yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..64 {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root can have changed its owner by replacing it.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// Past `ulimit -f` the system kills a program unless it handles the signal. Then the write just fails.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        static HANDLED: std::sync::Once = std::sync::Once::new();
        HANDLED.call_once(|| {
            drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()))
        });
    }
}
