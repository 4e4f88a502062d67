//! The tabletop's fixed terms, each with the word that a file writes for it.

use core::fmt;

/// An enum whose variants are words.
macro_rules! terms {
    ($(#[$attribute:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`\"", $word, "\"`.")] $(#[$own])* #[cfg_attr(feature = "serde", serde(rename = $word))] $variant,)*
        }

        impl $name {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As a file writes it.
            pub const fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            /// The one with this word, in any letter case.
            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.word().eq_ignore_ascii_case(word))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

terms! {
    /// What a saving throw is made with.
    Ability {
        Strength = "str",
        Dexterity = "dex",
        Constitution = "con",
        Intelligence = "int",
        Wisdom = "wis",
        Charisma = "cha",
    }
}

impl Ability {
    /// In full: "Dexterity".
    pub const fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][self as usize]
    }
}

terms! {
    /// A kind of damage, which a fighter can resist.
    DamageType {
        Acid = "acid",
        Bludgeoning = "bludgeoning",
        Cold = "cold",
        Fire = "fire",
        Force = "force",
        Lightning = "lightning",
        Necrotic = "necrotic",
        Piercing = "piercing",
        Poison = "poison",
        Psychic = "psychic",
        Radiant = "radiant",
        Slashing = "slashing",
        Thunder = "thunder",
    }
}

terms! {
    /// The part of a round that a move or a trait takes.
    #[derive(Default)]
    Timing {
        /// One each turn.
        #[default]
        Action = "action",
        /// One each turn, beside the action.
        Bonus = "bonus",
        /// One from each of a fighter's turns to the next. It is never chosen.
        Reaction = "reaction",
        /// Nothing but its price.
        Free = "free",
        /// A foe makes it after a member's turn.
        Legendary = "legendary",
        /// It is made only in a combo.
        Part = "part",
    }
}

terms! {
    /// The d20 rolls that a trait bears on.
    Rolls {
        /// Its bearer's rolls to hit.
        Attacks = "attacks",
        /// Rolls to hit its bearer.
        Attackers = "attackers",
        Saves = "saves",
        Initiative = "initiative",
    }
}

terms! {
    /// When a trait makes its move.
    Trigger {
        TurnBegins = "turn begins",
        TurnEnds = "turn ends",
        /// An aura.
        EnemysTurnBegins = "enemy's turn begins",
        /// With an attack.
        Hits = "hits",
        /// By an attack.
        IsHit = "is hit",
        /// By any damage.
        IsHurt = "is hurt",
        /// It drops an enemy.
        Fells = "fells",
        Falls = "falls",
    }
}

terms! {
    /// What ends a condition. Unless it names the source, it is of the bearer.
    Until {
        TurnBegins = "turn begins",
        /// The turn in hand, if that is the bearer's.
        TurnEnds = "turn ends",
        /// Their turn begins, and they can act and are not held.
        Stands = "stands",
        Hurt = "hurt",
        Attacks = "attacks",
        Attacked = "attacked",
        /// They make a saving throw, well or badly.
        Saves = "saves",
        SourcesTurnBegins = "source's turn begins",
        SourcesNextTurnEnds = "source's next turn ends",
        SourceFalls = "source falls",
        /// It falls, or cannot act.
        SourceStops = "source stops",
        /// Its source stops, fails a save on being hurt, or concentrates on something else.
        Concentration = "concentration",
        BattleEnds = "battle ends",
    }
}

/// A saving throw. It displays as a file writes it: "dex 13".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Save {
    /// Whose bonus is added to the d20.
    pub ability: Ability,
    /// What that must reach.
    pub dc: u32,
}

impl Save {
    /// A saving throw against a difficulty class.
    pub const fn new(ability: Ability, dc: u32) -> Self {
        Self { ability, dc }
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ability, self.dc)
    }
}

/// Whether a value is its type's default, which a save leaves out.
pub(crate) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Words as the rules compare them.
pub(super) fn words(
    words: impl IntoIterator<Item = impl AsRef<str>>,
) -> impl Iterator<Item = alloc::string::String> {
    words.into_iter().map(|word| crate::text::fold(word.as_ref()))
}
