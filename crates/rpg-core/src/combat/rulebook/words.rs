//! Words as bits, so that a `when` is a few masks.

use alloc::string::String;
use alloc::vec::Vec;

use crate::monster::{Ability, DamageType, Move, Node, Profile, Subject, Test};

pub(in crate::combat) type Words = u128;

const FIRST_FIXED: usize = DamageType::ALL.len() + Ability::ALL.len();

macro_rules! fixed {
    ($($name:ident $word:literal)*) => {
        const FIXED: &[&str] = &[$($word),*];
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "they only number the constants")]
        enum Place { $($name),* }
        $(pub(in crate::combat) const $name: Words = 1 << (FIRST_FIXED + Place::$name as usize);)*
    };
}

fixed! {
    ATTACK "attack" SAVE "save" MELEE "melee" RANGED "ranged" WEAPON "weapon" SPELL "spell" MAGICAL "magical"
    COMBO "combo" ACTION "action" BONUS "bonus" REACTION "reaction" LEGENDARY "legendary" CONCENTRATION "concentration"
    ADVANTAGE "advantage" DISADVANTAGE "disadvantage" CRITICAL "critical" BADLY "badly" FIRST "first"
    HURT "hurt" BLOODIED "bloodied" HELPED "helped" ACTING "acting" SURPRISED "surprised" WAITING "waiting" MARKED "marked"
    HOLDING "holding" GRAPPLED "grappled"
    HEALING "healing" STANDING "standing" SOURCE "source" ALL "all"
}

/// Each type of damage has the bit of its place.
pub(in crate::combat) const TYPES: Words = (1 << DamageType::ALL.len()) - 1;
const MOST_OWN: usize = Words::BITS as usize - FIRST_FIXED - FIXED.len();
const MOST_CONDITIONS: usize = 64;

pub(in crate::combat) fn of_ability(ability: Ability) -> Words {
    1 << (DamageType::ALL.len() + ability as usize)
}

/// A compiled [`Test`].
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Clause {
    pub any_of: Words,
    pub subject: Subject,
    pub is_negated: bool,
}

/// The words that a battle could ever ask about.
pub(in crate::combat) struct Vocabulary {
    words: Vec<String>,
    /// If not, nobody need remember having had a turn.
    pub asks_waiting: bool,
}

impl Vocabulary {
    pub(in crate::combat) fn of<'a>(
        moves: impl Iterator<Item = &'a Move>,
        profiles: impl Iterator<Item = &'a Profile>,
    ) -> Self {
        let known =
            DamageType::ALL.iter().map(|kind| kind.word()).chain(Ability::ALL.iter().map(|each| each.word()));
        let mut all =
            Self { words: known.chain(FIXED.iter().copied()).map(Into::into).collect(), asks_waiting: false };
        let mut note = |node| match node {
            Node::Move(each) => {
                all.add(each.extras.when.iter().flat_map(|test| &test.words).chain(&each.extras.cures));
            }
            Node::Trait(each) => {
                all.add(
                    each.when.iter().flat_map(|test| &test.words).chain(&each.forbids).chain(&each.immune),
                );
            }
        };
        moves.for_each(|each| each.walk(&mut note));
        let mut immunities = Vec::new();
        for profile in profiles {
            profile.traits.iter().for_each(|each| each.walk(&mut note));
            immunities.extend(&profile.immune);
        }
        all.add(immunities);
        all
    }

    fn add<'w>(&mut self, words: impl IntoIterator<Item = &'w String>) {
        for word in words {
            self.asks_waiting |= word == "waiting";
            // One past the limit is enough to be refused.
            if self.words.len() <= Words::BITS as usize && !self.words.contains(word) {
                self.words.push(word.clone());
            }
        }
    }

    /// Those that nothing asks about have no bit.
    pub(in crate::combat) fn bits(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Words {
        let bit =
            |word: &str| Words::checked_shl(1, self.words.iter().position(|known| known == word)? as u32);
        words.into_iter().fold(0, |bits, word| bits | bit(word.as_ref()).unwrap_or(0))
    }

    pub(in crate::combat) fn clauses(&self, tests: &[Test]) -> Vec<Clause> {
        let clause = |test: &Test| Clause {
            any_of: self.bits(&test.words),
            subject: test.subject,
            is_negated: test.is_negated,
        };
        tests.iter().map(clause).collect()
    }
}

/// Refuses a game whose fighters, on both sides, have too many different conditions or test too many words.
pub(crate) fn check_limits<'a>(
    moves: impl Iterator<Item = &'a Move> + Clone,
    profiles: impl Iterator<Item = &'a Profile> + Clone,
) -> Result<(), String> {
    let mut natures = Vec::new();
    let mut note = |node| {
        let Node::Move(each) = node else { return };
        for condition in each.inflicts.iter().chain(&each.gains) {
            let is_new = natures.len() <= MOST_CONDITIONS && !natures.contains(&&condition.nature);
            natures.extend(is_new.then_some(&condition.nature));
        }
    };
    moves.clone().for_each(|each| each.walk(&mut note));
    profiles.clone().flat_map(|profile| &profile.traits).for_each(|each| each.walk(&mut note));
    if natures.len() > MOST_CONDITIONS {
        Err(alloc::format!("there are more different conditions than the limit of {MOST_CONDITIONS}"))
    } else if Vocabulary::of(moves, profiles).words.len() > Words::BITS as usize {
        Err(alloc::format!(
            "`when`, `immune`, `cures` and `forbids` have more different words than the limit of {MOST_OWN}"
        ))
    } else {
        Ok(())
    }
}
