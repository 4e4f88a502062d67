//! How a foe chooses its target.

/// Whom a foe aims at, among the heroes who stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Targeting {
    /// Each is as likely as the next.
    #[default]
    Random,
    /// The one with the least health, and the first of equals.
    Weakest,
    /// The first in the party's order.
    First,
}

#[cfg(feature = "toml")]
impl Targeting {
    pub(crate) const ALL: [Self; 3] = [Self::Random, Self::Weakest, Self::First];

    /// As a file writes it.
    pub(crate) fn word(self) -> &'static str {
        ["random", "weakest", "first"][self as usize]
    }
}
