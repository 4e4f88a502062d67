//! Writing a file that is a mount point, as one handed to a container is. Nothing can be renamed over it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};

use crate::draft::Uninterrupted;
use crate::place::folder_of;

pub(crate) fn is_mount_point(file: &Path) -> bool {
    statx(CWD, file, AtFlags::empty(), StatxFlags::empty())
        .is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

/// The old content is put back if the write fails. Until then it is in a private copy, which outlives a crash.
pub(crate) fn write_in_place(target: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(target)?;
    let _whole = Uninterrupted::begin();
    let mut names = tempfile::Builder::new();
    names.prefix("replaced-").suffix(".bak");
    let mut old = names.tempfile_in(folder_of(target)).or_else(|_| names.tempfile())?;
    io::copy(&mut file, old.as_file_mut())?;
    old.as_file().sync_all()?;

    let Err(error) = overwrite(&mut file, content) else { return Ok(()) };
    if old.rewind().and_then(|()| overwrite(&mut file, &mut old)).is_ok() {
        return Err(error);
    }
    let (_, kept) = old.keep()?;
    Err(io::Error::new(error.kind(), format!("{error}; what it held is in {}", kept.display())))
}

/// The file is cut only at the end, so that the space of the old content is never given up.
fn overwrite(file: &mut File, mut content: impl Read) -> io::Result<()> {
    file.rewind()?;
    let length = io::copy(&mut content, file)?;
    file.set_len(length)?;
    file.sync_all()
}
