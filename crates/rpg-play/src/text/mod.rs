//! Styled text, and fitting it to what it is shown on.

pub(crate) mod columns;
mod medium;
mod prose;
mod style;
mod styled;

pub use medium::{Medium, Size};
pub use prose::reflow;
pub use style::{BAD, FAINT, GOLD, GOOD, KEY, PLAIN, POISON, STRONG, Style, Tone, WARNING};
pub use styled::{Span, Text, paint};
