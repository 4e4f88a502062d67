//! What the engine reports. Each game words it as events of its own.

use crate::combat::effect::Mark;
use crate::combat::note::Note;

/// Fighters go by their places.
#[derive(Clone, Copy)]
pub(crate) enum Happening<'a> {
    Used {
        by: usize,
        name: &'a str,
        text: &'a str,
        block: u32,
    },
    Fleeing {
        from: usize,
    },
    /// If it `is_halved`, a hit follows. So too for a dodge.
    Missed {
        by: usize,
        at: usize,
        is_halved: bool,
    },
    Dodged {
        by: usize,
        at: usize,
        is_halved: bool,
    },
    /// The damage is as rolled, not cut to the health left.
    Hit {
        by: usize,
        at: usize,
        damage: u32,
        is_critical: bool,
    },
    /// One of the counted heals.
    Bandaged {
        by: usize,
        health: u32,
    },
    Healed {
        by: usize,
        at: usize,
        health: u32,
    },
    Raised {
        by: usize,
        at: usize,
        health: u32,
    },
    /// By an effect, `by` is the first enemy who stands.
    Fell {
        by: usize,
        at: usize,
    },
    Announced {
        by: usize,
        name: &'a str,
    },
    Marked {
        at: usize,
        mark: &'a Mark,
        level: u32,
    },
    /// A condition could not be given.
    Resisted {
        at: usize,
        name: &'a str,
    },
    /// A mark has run out.
    Unmarked {
        at: usize,
        mark: &'a Mark,
    },
    LostTurn {
        at: usize,
        mark: &'a Mark,
    },
    Noted {
        at: usize,
        note: &'a Note,
    },
    Hurt {
        at: usize,
        mark: &'a Mark,
        damage: u32,
    },
}

pub(crate) trait Narrator {
    /// If not, nothing need be worded.
    fn listens(&self) -> bool;
    fn tell(&mut self, happening: Happening<'_>);

    #[inline(always)]
    fn tell_if(&mut self, has_happened: bool, happening: Happening<'_>) {
        if has_happened {
            self.tell(happening);
        }
    }
}

/// For solvers and simulations.
pub(crate) struct Silence;

impl Narrator for Silence {
    #[inline]
    fn listens(&self) -> bool {
        false
    }

    #[inline]
    fn tell(&mut self, _: Happening<'_>) {}
}

impl<F: FnMut(Happening<'_>)> Narrator for Option<F> {
    #[inline]
    fn listens(&self) -> bool {
        self.is_some()
    }

    #[inline(always)]
    fn tell(&mut self, happening: Happening<'_>) {
        if let Some(hear) = self {
            hear(happening);
        }
    }
}
