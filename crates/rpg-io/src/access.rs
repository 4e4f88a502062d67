//! Who may read a file that is being written.

use std::fs::File;
use std::io;
use std::path::Path;

/// Gives a new file the permissions of `original`, and its group and owner where the system allows. Nobody gains a
/// right to it.
#[cfg(unix)]
pub(crate) fn inherit(file: &File, original: &Path) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let old = original.metadata()?;
    // Only a member may give a file to a group.
    let _ = fchown(file, None, Some(old.gid()));
    let has_group = file.metadata()?.gid() == old.gid();
    #[cfg(target_os = "linux")]
    set_access_list(file, has_group.then_some(original))?;
    file.set_permissions(Permissions::from_mode(match has_group {
        true => old.mode() & 0o777,
        false => for_another_group(old.mode()),
    }))?;
    // Only root may give a file away.
    let _ = fchown(file, Some(old.uid()), None);
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn inherit(file: &File, original: &Path) -> io::Result<()> {
    file.set_permissions(original.metadata()?.permissions())
}

/// The group and the others each get only what both had.
#[cfg(unix)]
fn for_another_group(mode: u32) -> u32 {
    let both = mode & (mode >> 3) & 0o7;
    (mode & 0o700) | (both << 3) | both
}

/// Under an access control list, the group's bits are only a mask, so they would grant too much without it. Any list
/// that the file got from its folder goes.
#[cfg(target_os = "linux")]
fn set_access_list(file: &File, original: Option<&Path>) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const NAME: &str = "system.posix_acl_access";
    let mut list = vec![0; 1 << 16];
    match original.and_then(|original| getxattr(original, NAME, &mut list[..]).ok()) {
        Some(length) => fsetxattr(file, NAME, &list[..length], XattrFlags::empty())?,
        None => drop(fremovexattr(file, NAME)),
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn another_group_gains_no_right() {
        assert_eq!([0o640, 0o664, 0o604, 0o666].map(super::for_another_group), [0o600, 0o644, 0o600, 0o666]);
    }
}
