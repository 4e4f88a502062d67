//! The stored forms of a story's variables, endings, prose and choices. Whatever is empty or false is left out.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::items::StoredItem;
use super::values::{StoredNamed, StoredValue};
use crate::dice::{Chance, Change, Roll};
use crate::dungeon::model::{Changes, Choice, Ending, Outcome, Prose, Reference, Scenery, Test, Variable};
use crate::monster::is_usual;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredVariable {
    name: String,
    start: StoredValue,
    max: u32,
    show: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredEnding {
    id: String,
    text: StoredProse,
    wins: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredScenery {
    name: String,
    text: StoredProse,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredProse(Vec<StoredPart>);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPart {
    #[serde(default, skip_serializing_if = "is_usual")]
    when: Option<String>,
    text: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredChoice {
    #[serde(skip_serializing_if = "is_usual")]
    label: String,
    #[serde(skip_serializing_if = "is_usual")]
    when: Option<String>,
    #[serde(skip_serializing_if = "is_usual")]
    once: bool,
    #[serde(skip_serializing_if = "is_usual")]
    parley: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cost: Vec<StoredNamed<u32>>,
    /// A test is one of these two.
    #[serde(skip_serializing_if = "is_usual")]
    test: Option<String>,
    #[serde(skip_serializing_if = "is_usual")]
    chance: Option<Chance>,
    then: StoredOutcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<StoredOutcome>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredOutcome {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    set: Vec<StoredNamed<StoredValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    add: Vec<StoredNamed<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    take: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    give: Vec<StoredItem>,
    #[serde(skip_serializing_if = "is_usual")]
    dismiss: bool,
    #[serde(skip_serializing_if = "is_usual")]
    text: StoredProse,
    #[serde(skip_serializing_if = "is_usual")]
    gain: Option<Roll>,
    #[serde(skip_serializing_if = "is_usual")]
    loss: Option<Roll>,
    #[serde(skip_serializing_if = "is_usual")]
    ending: Option<String>,
    #[serde(skip_serializing_if = "is_usual")]
    go: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<StoredChoice>,
}

fn name_of(reference: &Option<Reference>) -> Option<String> {
    reference.as_ref().map(|reference| reference.name.clone())
}

impl StoredVariable {
    pub(super) fn new(variable: &Variable) -> Self {
        let Variable { start, max, show, .. } = *variable;
        Self { name: variable.name().into(), start: start.into(), max, show }
    }

    pub(super) fn restore(self) -> Variable {
        Variable { max: self.max, show: self.show, ..Variable::new(self.name, self.start.into()) }
    }
}

impl StoredEnding {
    pub(super) fn new(ending: &Ending) -> Self {
        Self { id: ending.id().into(), text: StoredProse::new(&ending.text), wins: ending.wins }
    }

    pub(super) fn restore(self) -> Ending {
        Ending { text: self.text.after(Prose::default()), wins: self.wins, ..Ending::new(self.id) }
    }
}

impl StoredScenery {
    pub(super) fn new(thing: &Scenery) -> Self {
        Self { name: thing.name.name.clone(), text: StoredProse::new(&thing.text) }
    }

    pub(super) fn restore(self) -> Scenery {
        Scenery { name: Reference::new(self.name), text: self.text.after(Prose::default()) }
    }
}

impl StoredProse {
    fn new(prose: &Prose) -> Self {
        Self(
            prose
                .0
                .iter()
                .map(|part| StoredPart { when: name_of(&part.when), text: part.text.clone() })
                .collect(),
        )
    }

    /// The text that a description begins with, if that has no condition, and the rest of it.
    pub(super) fn split(prose: &Prose) -> (String, Self) {
        let Self(mut parts) = Self::new(prose);
        let is_plain = parts.first().is_some_and(|first| first.when.is_none());
        (if is_plain { parts.remove(0).text } else { String::new() }, Self(parts))
    }

    pub(super) fn after(self, start: Prose) -> Prose {
        self.0.into_iter().fold(start, |prose, part| prose.and(part.when, part.text))
    }
}

impl StoredChoice {
    pub(super) fn all(choices: &[Choice]) -> Vec<Self> {
        choices.iter().map(Self::new).collect()
    }

    fn new(choice: &Choice) -> Self {
        let (test, chance) = match &choice.test {
            Some(Test::Condition(written)) => (Some(written.name.clone()), None),
            Some(Test::Chance(chance)) => (None, Some(*chance)),
            None => (None, None),
        };
        Self {
            label: choice.label.clone(),
            when: name_of(&choice.when),
            once: choice.once,
            parley: choice.parley,
            cost: StoredNamed::all(&choice.cost),
            test,
            chance,
            then: StoredOutcome::new(&choice.outcome),
            otherwise: (choice.otherwise != Outcome::new()).then(|| StoredOutcome::new(&choice.otherwise)),
        }
    }

    pub(super) fn restore_all(choices: Vec<Self>, hero_rolls_to_hit: bool) -> Vec<Choice> {
        let restore = |stored: Self| Choice {
            when: stored.when.map(Reference::new),
            once: stored.once,
            parley: stored.parley,
            cost: StoredNamed::restore_all(stored.cost),
            test: stored.test.map(Reference::new).map(Test::Condition).or(stored.chance.map(Test::Chance)),
            outcome: stored.then.restore(hero_rolls_to_hit),
            otherwise: stored.otherwise.unwrap_or_default().restore(hero_rolls_to_hit),
            ..Choice::new(stored.label)
        };
        choices.into_iter().map(restore).collect()
    }
}

impl StoredOutcome {
    fn new(outcome: &Outcome) -> Self {
        let (most, roll) = (outcome.effect.most(), outcome.effect.roll());
        Self {
            set: StoredNamed::all(&outcome.changes.set),
            add: StoredNamed::all(&outcome.changes.add),
            take: outcome.take.iter().map(|item| item.name.clone()).collect(),
            give: outcome.give.iter().map(StoredItem::new).collect(),
            dismiss: outcome.dismiss,
            text: StoredProse::new(&outcome.text),
            gain: (most > 0).then_some(roll),
            loss: (most < 0).then_some(roll),
            ending: name_of(&outcome.ending),
            go: name_of(&outcome.go),
            choices: StoredChoice::all(&outcome.choices),
        }
    }

    fn restore(self, hero_rolls_to_hit: bool) -> Outcome {
        let effect = self.loss.map(Change::Loss).or(self.gain.map(Change::Gain));
        Outcome {
            changes: Changes {
                set: StoredNamed::restore_all(self.set),
                add: StoredNamed::restore_all(self.add),
            },
            take: self.take.into_iter().map(Reference::new).collect(),
            give: self.give.into_iter().map(|item| item.restore(hero_rolls_to_hit)).collect(),
            dismiss: self.dismiss,
            text: self.text.after(Prose::default()),
            ending: self.ending.map(Reference::new),
            go: self.go.map(Reference::new),
            choices: StoredChoice::restore_all(self.choices, hero_rolls_to_hit),
            ..effect.into_iter().fold(Outcome::new(), Outcome::effect)
        }
    }
}
