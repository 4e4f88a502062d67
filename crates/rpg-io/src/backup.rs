//! Keeping a file that is about to be replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::access::inherit;
use crate::draft::{Readers, Uninterrupted, create_new};
use crate::write::survive_size_limit;

/// Keeps a file as `NAME.bak`, or `NAME.bak.2` and so on, and returns that name. `file` is no symbolic link, so the
/// backup lies in the folder that guards the original.
pub(crate) fn back_up(file: &Path) -> io::Result<PathBuf> {
    survive_size_limit();
    let mut name = file.with_added_extension("bak");
    for next in 2_u64.. {
        // A second name keeps all that is known of the file, but not every file can have one.
        match fs::hard_link(file, &name).or_else(|_| copy(file, &name)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name = file.with_added_extension(format!("bak.{next}"));
            }
            kept => return kept.map(|()| name),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

fn copy(file: &Path, name: &Path) -> io::Result<()> {
    let _whole = Uninterrupted::begin();
    let mut copy = create_new(name, Readers::Owner)?;
    let copied = inherit(&copy, file)
        .and_then(|()| io::copy(&mut File::open(file)?, &mut copy))
        .and_then(|_| copy.sync_all());
    drop(copy);
    copied.inspect_err(|_| drop(fs::remove_file(name)))
}
