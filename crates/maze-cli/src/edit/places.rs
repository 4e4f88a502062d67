//! Where a maze's recovery files may be.

use std::fs::DirBuilder;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;
use fnv::FnvHasher;

/// One for each editor that is open on a file, or that left work which nobody has asked about since.
const MOST: u32 = 99;

/// A folder, and how the names in it begin.
pub struct Place {
    stem: PathBuf,
    /// A folder of this program's own, which it makes when it first needs it.
    own_folder: Option<PathBuf>,
}

impl Place {
    /// Best first: beside the maze, then in the user's folder for programs' state, then among temporary files.
    pub fn all(maze: &Path) -> Vec<Self> {
        let name = format!("{:016x}", fingerprint(maze));
        let own = [state_folder().map(|folder| folder.join("maze-cli")), Some(temporary_folder())];
        let own = own
            .into_iter()
            .flatten()
            .map(|folder| Self { stem: folder.join(&name), own_folder: Some(folder) });
        [Self { stem: maze.into(), own_folder: None }].into_iter().chain(own).collect()
    }

    /// `maze.txt.recovery`, `maze.txt.2.recovery` and so on.
    fn names(&self) -> impl Iterator<Item = PathBuf> {
        (1..=MOST).map(|number| match number {
            1 => self.stem.with_added_extension("recovery"),
            _ => self.stem.with_added_extension(format!("{number}.recovery")),
        })
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let trusted = self.own_folder.as_deref().is_none_or(is_ours);
        self.names().filter(move |name| trusted && name.is_file())
    }

    /// A name that nothing has yet.
    pub fn free_name(&self) -> io::Result<PathBuf> {
        if let Some(folder) = &self.own_folder {
            let mut builder = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(folder)?;
            if !is_ours(folder) {
                return Err(io::Error::other(format!("{} is another user's", folder.display())));
            }
        }
        let free = self.names().find(|name| name.symlink_metadata().is_err());
        free.ok_or_else(|| io::Error::other("there are too many recovery files"))
    }
}

/// FNV-1a of the full path. The standard hasher may change between builds.
fn fingerprint(maze: &Path) -> u64 {
    let full = std::path::absolute(maze).unwrap_or_else(|_| maze.into());
    let real = full.parent().and_then(|folder| Some(folder.canonicalize().ok()?.join(full.file_name()?)));
    let mut hasher = FnvHasher::default();
    hasher.write(real.unwrap_or(full).as_os_str().as_encoded_bytes());
    hasher.finish()
}

fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()))
}

#[cfg(unix)]
fn temporary_folder() -> PathBuf {
    env::temp_dir().join(format!("maze-cli-{}", nix::unistd::geteuid()))
}

#[cfg(not(unix))]
fn temporary_folder() -> PathBuf {
    env::temp_dir().join("maze-cli")
}

/// Anyone can make a folder of that name in `/tmp`.
fn is_ours(folder: &Path) -> bool {
    #[cfg(unix)]
    let owned = |found| std::os::unix::fs::MetadataExt::uid(&found) == nix::unistd::geteuid().as_raw();
    #[cfg(not(unix))]
    let owned = |_| true;
    folder.symlink_metadata().is_ok_and(owned)
}
