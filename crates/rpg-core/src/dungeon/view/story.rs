//! What a game shows of its story.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::dungeon::model::{Price, Value};
use crate::dungeon::play::{DungeonGame, ResolvedCommand};
use crate::text::amount;

/// Where a story stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct StoryView {
    /// Every variable by its name, hidden ones too.
    pub variables: BTreeMap<String, Value>,
    /// The names of those to show beside the hero's health, in the order written.
    pub shown: Vec<String>,
    /// Those that are open, in the order that they are numbered from 1.
    pub choices: Vec<ChoiceView>,
    /// Whether one of them must be picked before anything else can be done.
    pub talking: bool,
    /// The id of the ending that it has come to.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub ending: Option<String>,
}

/// An open choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ChoiceView {
    /// What to show.
    pub label: String,
    /// A line that makes it.
    pub command: String,
    /// What it takes from each counter.
    pub cost: BTreeMap<String, u32>,
    /// That in words, such as "3 gold". Empty if it is free.
    pub price: String,
    /// Why it would be refused, if its cost cannot be paid.
    pub refusal: Option<String>,
}

impl DungeonGame {
    pub(super) fn story_view(&self) -> Option<StoryView> {
        let (plan, state) = (&*self.dungeon.0, &self.state);
        let name = |id| plan.variable(id).name().to_string();
        let (declared, wording) = (plan.script.declared.clone(), self.wording());
        let choice = |(id, label): (usize, String)| ChoiceView {
            label,
            command: wording(ResolvedCommand::Choose(id))
                .map(|command| command.to_string())
                .unwrap_or_default(),
            cost: plan.script.steps[id]
                .cost
                .iter()
                .map(|&Price { counter, amount }| (name(counter), amount))
                .collect(),
            price: Vec::from_iter(
                plan.script.steps[id].cost.iter().map(|price| amount(price.amount, &name(price.counter))),
            )
            .join(", "),
            refusal: self.why_unpaid(id).map(|refusal| refusal.to_string()),
        };
        plan.script.is_story().then(|| StoryView {
            variables: declared.clone().map(|id| (name(id), state.declared(plan, id))).collect(),
            shown: declared.filter(|&id| plan.variable(id).show).map(name).collect(),
            choices: self.choices().into_iter().zip(self.choice_labels()).map(choice).collect(),
            talking: state.plot.talk.is_some(),
            ending: self.ending().map(|ending| ending.id().into()),
        })
    }
}
