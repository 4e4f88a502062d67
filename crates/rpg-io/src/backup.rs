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
    let may_link = !is_in_sticky_folder(file);
    for next in 2_u64.. {
        // A second name keeps all that is known of the file, but not every file can have one.
        let is_linked = may_link && fs::hard_link(file, &name).is_ok();
        match if is_linked { Ok(()) } else { copy(file, &name) } {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name = file.with_added_extension(format!("bak.{next}"));
            }
            kept => return kept.map(|()| name),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

/// There a link to another user's file is theirs too, so it could not be removed if the write then failed.
#[cfg(unix)]
fn is_in_sticky_folder(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    crate::place::folder_of(file).metadata().is_ok_and(|folder| folder.mode() & 0o1000 != 0)
}

#[cfg(not(unix))]
fn is_in_sticky_folder(_: &Path) -> bool {
    false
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    use super::*;

    #[test]
    fn a_backup_in_a_sticky_folder_is_a_file_of_our_own() {
        for (mode, names) in [(0o777, 2), (0o1777, 1)] {
            let folder = tempfile::tempdir().unwrap();
            fs::set_permissions(folder.path(), fs::Permissions::from_mode(mode)).unwrap();
            let file = folder.path().join("maze.txt");
            fs::write(&file, "old").unwrap();
            let backup = back_up(&file).unwrap();
            assert_eq!(
                (backup.metadata().unwrap().nlink(), fs::read(backup).unwrap()),
                (names, b"old".into())
            );
        }
    }
}
