//! The editor's questions.

use std::path::PathBuf;

use super::form::Form;
use super::recovery::Backup;

/// What the editor does after a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Stay,
    Play,
    Quit,
    /// With the unsaved work in a recovery file.
    QuitAndKeep,
}

pub enum Prompt {
    Quit,
    /// Saving would lose something that is in the file.
    Overwrite {
        path: PathBuf,
        form: Form,
        loss: String,
        then: Next,
    },
    /// An earlier editor left unsaved work. It is outdated if the file has been written since.
    Recover {
        backup: Backup,
        outdated: bool,
    },
    /// A save failed, for this reason.
    Failed(String),
    /// With what has been typed so far.
    Size(String),
    Name(String),
}
