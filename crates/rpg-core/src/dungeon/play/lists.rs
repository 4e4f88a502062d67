//! The lists that a player picks from, and what a pick means in each.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::game::DungeonGame;
use super::refusal::Refusal;
use crate::dungeon::model::Item;
use crate::monster::Foe;
use crate::naming::{Label, Missing, Names, Pick, number};

/// What a pick chooses among.
#[derive(Clone, Copy)]
pub(crate) enum List {
    Items,
    Monsters,
    Moves,
    Choices,
}

impl DungeonGame {
    /// The label of each of the [`items`](Self::items).
    pub fn item_labels(&self) -> Vec<Label<'_>> {
        Label::each(self.items().map(Item::name))
    }

    /// The label of each of the [`monsters`](Self::monsters).
    pub fn monster_labels(&self) -> Vec<Label<'_>> {
        Label::each(self.monsters().map(Foe::name))
    }

    /// The label of each of the [`moves`](Self::moves).
    pub fn move_labels(&self) -> Vec<Label<'_>> {
        let plan = &*self.dungeon.0;
        Label::each(self.state.usable(plan).map(|id| plan.moves[id].name()))
    }

    pub(crate) fn names(&self, list: List) -> Names {
        match list {
            List::Items => Names::new(self.item_labels()),
            List::Monsters => Names::new(self.monster_labels()).with_kinds(self.monsters().map(Foe::kind)),
            List::Moves => Names::new(self.move_labels()),
            List::Choices => Names::unnumbered(self.choice_labels().iter().map(String::as_str)),
        }
    }

    /// Whether the things at some places are the same in every way, so that there is nothing to choose.
    pub(crate) fn are_alike(&self, list: List, places: &[usize]) -> bool {
        fn all_equal<T: PartialEq>(things: impl Iterator<Item = T>, places: &[usize]) -> bool {
            let things: Vec<_> = things.collect();
            places.iter().all(|&at| things[at] == things[places[0]])
        }
        let with_drops = |id| (&self.room().monsters[id], Vec::from_iter(self.room().drops(id)));
        places.len() < 2
            || match list {
                List::Items => all_equal(self.items(), places),
                List::Monsters => all_equal(self.state.monsters.iter().copied().map(with_drops), places),
                List::Moves => all_equal(self.moves().into_iter(), places),
                List::Choices => false,
            }
    }

    /// The places of all that a pick could mean: at least one, in a list that has any.
    pub(crate) fn fitting(&self, list: List, pick: &Pick) -> Result<Vec<usize>, Refusal> {
        let count = match list {
            List::Items => self.state.floor().len(),
            List::Monsters => self.state.monsters.len(),
            List::Moves => self.state.usable(&self.dungeon.0).count(),
            List::Choices => self.choices().len(),
        };
        pick.places(count, || self.names(list))
            .map_err(|Missing { name, nearest }| Refusal::NotHere { name, nearest })
    }

    /// For each in a list, the plainest pick that means it and nothing else.
    pub(super) fn picks(&self, list: List) -> Vec<Pick> {
        let (names, moves) = (self.names(list), || self.names(List::Moves));
        match list {
            List::Moves => names.move_picks(),
            List::Monsters if moves().need_places() => (1..=self.monsters().len()).map(Pick::Nth).collect(),
            List::Choices => {
                let mut counts = BTreeMap::<_, usize>::new();
                names.picks().for_each(|pick| *counts.entry(pick.after("")).or_default() += 1);
                let is_sure = |(_, pick): &(usize, Pick)| {
                    let words = pick.after("");
                    let is_a_place = number(words.trim()).is_some() || Pick::is_place(words.trim());
                    !is_a_place && counts[&words] == 1
                };
                names
                    .picks()
                    .enumerate()
                    .map(|each| if is_sure(&each) { each.1 } else { Pick::Nth(each.0 + 1) })
                    .collect()
            }
            _ => names.picks().collect(),
        }
    }
}
