//! Warnings about a word that is looked for, and that nothing in the file can have.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use crate::Fault;
use crate::file::{Mention, Reader};
use crate::monster::{Ability, DamageType, Move, Node, Profile, Trait};
use crate::text::{Quoted, did_you_mean, fold, is_one_slip, suggestion};

/// What the rules know, and then what any stat block may name though this fight has none.
const KNOWN: &str = "attack save melee ranged weapon spell magical combo action bonus reaction legendary concentration \
    advantage disadvantage critical badly first hurt bloodied helped acting surprised waiting marked holding all healing standing \
    source deafened exhaustion aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity \
    ooze plant undead tiny small medium large huge gargantuan";

/// The words that a file's fighters and moves have.
#[derive(Default)]
pub(super) struct Words(BTreeSet<String>);

impl Words {
    pub(super) fn add(&mut self, moves: &[Move], profile: &Profile) {
        self.0.extend(profile.tags.iter().cloned());
        let mut note = |node| {
            if let Node::Move(made) = node {
                self.0.insert(fold(made.name()));
                self.0.extend(made.extras.tags.iter().cloned());
                self.0.extend(made.inflicts.iter().chain(&made.gains).flat_map(|it| it.nature.words()));
            }
        };
        moves.iter().for_each(|each| each.walk(&mut note));
        profile.traits.iter().for_each(|each| each.walk(&mut note));
    }
}

impl Reader<'_> {
    pub(super) fn warn_of_words(&mut self, sides: [&Words; 2]) {
        // Each suggestion is a search of every word.
        const MOST: usize = 100;
        let mut known = BTreeSet::from_iter(sides.iter().flat_map(|side| &side.0).map(String::as_str));
        known.extend(KNOWN.split(' ').chain(Trait::STANDARD));
        known.extend(DamageType::ALL.iter().map(|kind| kind.word()));
        known.extend(Ability::ALL.iter().map(|ability| ability.word()));
        let mentions = core::mem::take(&mut self.mentions);
        let is_unknown =
            |it: &&Mention| it.key != "`cost`" && !it.word.starts_with("cr ") && !known.contains(&*it.word);
        for Mention { key, word, span, is_of_a_block } in mentions.iter().filter(is_unknown).take(MOST) {
            let nearest = did_you_mean(word, known.iter().copied());
            // A stat block is written for every fight, and not only for this one.
            if !is_of_a_block || nearest.is_some_and(|nearest| is_one_slip(word, nearest)) {
                let (word, advice) = (Quoted(word), suggestion(nearest));
                let why =
                    format!("{key} has {word}, but no fighter, move or condition in this file does{advice}");
                self.findings.add(Fault::warning(Some(self.place(span.clone())), why));
            }
        }
    }
}
