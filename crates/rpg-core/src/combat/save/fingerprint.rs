//! How a fight's save knows a user's monster again.

use serde::{Deserialize, Serialize};

use crate::as_text::Text;
use crate::combat::fight::Fight;
use crate::combat::probe;
use crate::text::Quoted;
use crate::{Fault, RULES_VERSION};

/// The last rules version that changed a fight.
const FIGHTS_SINCE: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fingerprint {
    looks: Text<u64>,
    /// Under other rules the same monster may fight otherwise, so `behaviour` then says nothing.
    rules_version: u32,
    behaviour: Text<u64>,
}

impl Fingerprint {
    /// `None` for a standard monster, which loading can compare with the real one, and for one that is saved whole.
    pub(crate) fn new(start: &Fight) -> Option<Self> {
        (!start.foe().is_standard() && start.foe().data().is_none()).then(|| Self {
            looks: Text(probe::of_looks(start.foe())),
            rules_version: RULES_VERSION,
            behaviour: Text(probe::in_fight(start)),
        })
    }

    pub(crate) fn check(&self, start: &Fight) -> Result<(), Fault> {
        let difference = if self.looks.0 != probe::of_looks(start.foe()) {
            "has another name, default stats or ability"
        } else if (FIGHTS_SINCE..=RULES_VERSION).contains(&self.rules_version)
            && self.behaviour.0 != probe::in_fight(start)
        {
            "fights differently, or the `setup` has been edited"
        } else {
            return Ok(());
        };
        let kind = start.foe().kind();
        let why = format_args!(
            "the bestiary's {} is not the one that was saved: it {difference}; to load it all the same, set the \
             save's `fingerprint` to null",
            Quoted(&kind)
        );
        Err(Fault::error(None, why))
    }
}
