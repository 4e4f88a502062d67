//! What a path that is to be written leads to.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) enum Place {
    /// A regular file, which need not exist yet, by a name that is no symbolic link.
    File { target: PathBuf, old: Option<Metadata> },
    /// A device, a named pipe, or what another program has open. Renaming over it would destroy it.
    Stream,
    /// Something that this program was given open, such as `/dev/stdout`, even if that is a file.
    #[cfg(unix)]
    Descriptor(std::os::fd::RawFd),
}

impl Place {
    /// Unlike `fs::canonicalize`, this follows a link whose target does not exist yet.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..64 {
            #[cfg(unix)]
            if let Some(place) = Self::already_open(&path) {
                return Ok(place);
            }
            match fs::read_link(&path) {
                Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
                Err(_) => return Self::at(path),
            }
        }
        Err(io::Error::other("too many symbolic links"))
    }

    /// The file that a path leads to, if that is a regular one with anything in it.
    pub(crate) fn filled_file(path: &Path) -> Option<PathBuf> {
        match Self::of(path) {
            Ok(Self::File { target, old: Some(old) }) if old.len() > 0 => Some(target),
            _ => None,
        }
    }

    fn at(target: PathBuf) -> io::Result<Self> {
        match fs::metadata(&target) {
            Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(old) if !old.is_file() => Ok(Self::Stream),
            Ok(old) => Ok(Self::File { target, old: Some(old) }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::File { target, old: None }),
            Err(error) => Err(error),
        }
    }

    #[cfg(unix)]
    fn already_open(path: &Path) -> Option<Self> {
        let number = path.file_name()?.to_str()?.parse().ok()?;
        let folder = folder_of(path).canonicalize().ok()?;
        if Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder) {
            return Some(Self::Descriptor(number));
        }
        (folder.starts_with("/proc") && folder.ends_with("fd")).then_some(Self::Stream)
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
