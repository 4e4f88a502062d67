//! What a clause can mean.

use rpg_core::monster::{Rolls, Timing, Trigger, Until};

/// Whom a clause is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Me,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// "and", "in addition".
    Join,
    /// The subject of what follows. "It" is whoever was last.
    Subject(Option<Side>),
    /// Tests for the clause before it or, where it begins a sentence, for the rest of that.
    If(Option<Side>),
    /// The same, for what never comes about without a map.
    Never,
    /// "If its result is 5 or lower".
    IfLow,
    /// The sentence's tests are for the next one.
    Defers,
    On(Trigger),
    Takes(Timing),
    /// What befalls those whose space it enters in each turn.
    Overruns,
    /// What comes with its first attack.
    Charge,

    /// Whom an action is aimed at, with the tests that they must pass.
    Picks {
        is_plural: bool,
    },
    /// More such tests.
    Only,
    /// A distance, which is an area's radius if there are several targets.
    Within,
    /// An area that catches one for each so many feet.
    Area(u32),
    OwnSpace,
    /// "In that area".
    SameArea,
    Ally,

    Attack {
        is_ranged: bool,
        is_spell: bool,
    },
    Save,
    Failure,
    Success,
    Either,

    Harm,
    Extra,
    /// Other damage, in place of the first.
    OrHarm,
    Half,
    Withers,
    Drains,
    Slays,
    Subdues,
    Heals,
    Temporary,
    /// It may grapple and deal no damage.
    Seizes,
    /// Whoever saves is safe from then on, and perhaps whoever recovers.
    Inured {
        after_failure: bool,
    },

    Suffers,
    /// A condition that is named by its test, and does only what later clauses say.
    Marked,
    /// It clings to the target, which counts as a grapple.
    Attaches,
    /// It lets go when it has drained so much.
    Drinks,
    /// A condition that is named by its test, and ends when its source falls.
    Engulfs,
    /// The grapple ends.
    Releases,
    /// It has room for only one.
    Fills,
    /// The hazard of SRD 5.2.
    Burning,
    Holds(Effect),
    /// Damage at each turn, for the last condition.
    Bleeds,
    Edge {
        is_advantage: bool,
    },
    /// The rolls that an edge is on. Ability checks are none.
    Upon(Option<Rolls>),
    /// An edge on the attack in hand.
    Keen,
    Lasts(&'static [Until]),
    Rounds,
    /// "While poisoned in this way".
    Meanwhile,
    /// Something more that ends the last condition.
    Ends(Until),
    Repeats,
    /// The save is repeated on being hurt.
    Shakes,
    /// One more save, and worse if that fails.
    Relapses,

    Has(Feature),
    OncePerTurn,
    OncePerRound,
    Routine(Part),
    Casting(Sorcery),
    /// The entries that follow share its price.
    Options,
    LegendaryActions,

    /// How an action looks. By itself it is not understood.
    Flavour,
    /// Part of something else, and of no bearing: a reach, or what the figures already include.
    Detail,
    /// An outcome with no bearing.
    Aside,
}

/// What holds for a while, or for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Forbids(&'static str),
    Armor,
    Exposed,
    NextAttack,
    NextAttacker,
    Shrouded,
    Opening,
    Strong,
    Criticals,
    Immune,
    Sleepless,
    Resists,
}

/// What only a creature's own trait does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Regenerates,
    Burns,
    SneakAttack,
    Smites,
    Parries,
    Halves,
    Evades,
    /// A test for the trait before it.
    Lapses,
    Passes,
    Fortitude,
    Relentless,
    Reckless,
    Absorbs,
    SureHit,
    Clings,
    Leads,
    MagicWeapons,
}

/// A piece of a multiattack, or of any action that makes others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Named,
    /// The same, spelling out a number of attacks that came before.
    Listed,
    /// So many attacks of any sort that passes the tests.
    Any,
    /// As many as a roll.
    Rolled,
    /// As many as it has heads.
    Heads,
    /// "It attacks twice".
    Attacks,
    Twice,
    Different,
    AtMostOne,
    Or,
    /// So many attacks, or the one named first, may give way to the others that are named.
    Replaces {
        is_named: bool,
    },
    /// The one named first may take the place of the others.
    InPlaceOf,
    /// Whom its one attack may be made at.
    Against,
    IfItHits,
    IfBothHit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sorcery {
    Level,
    Ability,
    Dc,
    ToHit,
    Casts,
}

impl Meaning {
    /// Whether it says something, and is no mere lead to what follows.
    pub fn is_complete(self) -> bool {
        !matches!(
            self,
            Self::Join
                | Self::Subject(_)
                | Self::If(_)
                | Self::IfLow
                | Self::Overruns
                | Self::Never
                | Self::On(_)
                | Self::Charge
                | Self::Success
                | Self::Either
                | Self::Failure
                | Self::Edge { .. }
                | Self::OncePerTurn
                | Self::Routine(Part::Or | Part::IfItHits | Part::IfBothHit)
        )
    }

    /// Whether the keys have no way to put it under a test.
    pub fn is_absolute(self) -> bool {
        matches!(
            self,
            Self::Attack { .. }
                | Self::Half
                | Self::Drains
                | Self::Subdues
                | Self::Seizes
                | Self::Inured { .. }
                | Self::Repeats
                | Self::Casting(_)
                | Self::Has(Feature::SneakAttack | Feature::MagicWeapons)
                | Self::Area(_)
        )
    }

    /// Whether a sentence may end with it all the same.
    pub fn can_end(self) -> bool {
        matches!(self, Self::On(_) | Self::Failure)
    }
}
