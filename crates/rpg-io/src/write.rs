//! Writing a file whole or not at all.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::access::inherit;
use crate::draft::{Draft, Readers};
use crate::place::{Place, folder_of};

/// Replaces a file with what `content` writes, and flushes it to disk. If anything fails, the old file is as it was.
///
/// A symbolic link is followed, and the file keeps its permission bits, its group and, on Linux, its access control
/// list. A device, a pipe or an open descriptor such as `/dev/stdout` is simply written to. On Unix it handles
/// `SIGXFSZ` from then on.
///
/// # Errors
/// One that names the file and the cause.
pub fn write_whole(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write(path, Readers::Usual, content)
}

/// Like [`write_whole`], for a file that only its owner may read, whatever was there before.
///
/// # Errors
/// One that names the file and the cause.
pub fn write_private(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write(path, Readers::Owner, content)
}

fn write(
    path: &Path,
    readers: Readers,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    survive_size_limit();
    let written = Place::of(path).and_then(|place| match place {
        Place::File { target, old } => replace(&target, old.as_ref(), readers, content),
        Place::Stream => fill(File::options().append(true).open(path)?, content),
        // Opening it anew would give a position of its own, and the next writer would overwrite this text.
        #[cfg(unix)]
        Place::Descriptor(number) => match filedescriptor::FileDescriptor::dup(&number) {
            Ok(shared) => fill(shared, content),
            Err(_) => Err(io::Error::other("it is not open")),
        },
    });
    written.map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn replace(
    target: &Path,
    old: Option<&Metadata>,
    readers: Readers,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = folder_of(target);
    match old {
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        #[cfg(target_os = "linux")]
        Some(_) if crate::mounted::is_mount_point(target) => {
            let mut whole = Vec::new();
            content(&mut whole)?;
            return crate::mounted::write_in_place(target, &whole);
        }
        // A rename needs only the folder's permission, so ask for the file's too.
        Some(_) => drop(File::options().write(true).open(target)?),
        None if !folder.is_dir() => {
            return Err(io::Error::other(format!("there is no folder {}", folder.display())));
        }
        None => {}
    }
    // Nobody else may open it before it has the old file's permissions.
    let draft = Draft::new(folder, if old.is_some() { Readers::Owner } else { readers })
        .map_err(|error| io::Error::new(error.kind(), format!("its folder takes no new file: {error}")))?;
    if old.is_some() && readers == Readers::Usual {
        inherit(draft.file(), target)?;
    }
    fill(draft.file(), content)?;
    draft.finish(target)
}

fn fill(file: impl Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    content(&mut writer)?;
    writer.flush()
}

/// Past `ulimit -f` the system kills a program unless it handles the signal. Then the write just fails.
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    {
        static HANDLED: std::sync::Once = std::sync::Once::new();
        HANDLED.call_once(|| {
            drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()))
        });
    }
}
