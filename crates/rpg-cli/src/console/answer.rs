//! What comes back from a prompt.

pub enum Answer {
    Line(String),
    /// Ctrl-C.
    Interrupted,
    /// The end of input.
    End,
}

impl Answer {
    /// For a prompt where Ctrl-C just leaves.
    pub fn line(self) -> Option<String> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}
