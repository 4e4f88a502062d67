//! What can be told about a foe's monster without a fight.

use super::kinds::STANDARD;
use super::private::Token;
use super::{Foe, Monster, Stats};

/// A monster's own name, default stats and ability.
type Looks<'a> = (&'a str, Stats, Option<&'a str>);

fn looks(monster: &dyn Monster) -> Looks<'_> {
    (monster.name(), monster.default_stats(), monster.ability())
}

impl Foe {
    pub(crate) fn looks(&self) -> Looks<'_> {
        looks(self.monster())
    }

    /// Different names are different types. Two closures in one function share a name.
    pub(crate) fn type_name(&self) -> &'static str {
        self.monster().__type_name(Token)
    }

    /// Whether its monster passes for the standard one of its kind.
    pub(crate) fn is_standard(&self) -> bool {
        STANDARD.iter().any(|&ours| ours.kind() == self.monster().kind() && looks(ours) == self.looks())
    }

    /// Whether its monster is a standard one. Those have no fields, so the type says everything.
    pub(crate) fn has_standard_type(&self) -> bool {
        STANDARD.iter().any(|ours| ours.__type_name(Token) == self.type_name())
    }
}
