//! What can be wrong with a block.

use rpg_core::monster::SourceError;

/// The most bytes of text that one block may have. The longest in the SRD has about 6,000.
pub const MOST_BYTES: usize = 32 * 1024;

/// The most traits and actions that one block may have.
pub const MOST_ENTRIES: usize = 60;

pub(super) enum Cause {
    NoBlock,
    SecondBlock,
    NoName,
    NoArmor,
    NoHealth,
    BadAbilities,
    /// With the name that it gives, if any.
    NoAttack(Option<String>),
    TooLong,
    TooMany,
}

impl Cause {
    pub fn at(self, line: usize) -> SourceError {
        let message = match self {
            Self::NoBlock => {
                "there is no stat block here; one has a name, and then lines such as `Armor Class 13` and `Hit Points 11`".into()
            }
            Self::SecondBlock => "a second stat block begins here; give each a `block` of its own".into(),
            Self::NoName => "the stat block has no name; put it on the line above".into(),
            Self::NoArmor => "the stat block has no armor class; give it a line such as `Armor Class 13`".into(),
            Self::NoHealth => "the stat block has no hit points; give it a line such as `Hit Points 11`".into(),
            Self::BadAbilities => "the table of abilities needs a score for each of the six".into(),
            Self::NoAttack(Some(name)) => format!("the multiattack names `{name}`, which is no attack of this block"),
            Self::NoAttack(None) => "the multiattack names no attack that this block has".into(),
            Self::TooLong => format!("a stat block may have at most {MOST_BYTES} bytes of text"),
            Self::TooMany => format!("a stat block may have at most {MOST_ENTRIES} traits and actions"),
        };
        SourceError::new(message).at_line(line)
    }
}
