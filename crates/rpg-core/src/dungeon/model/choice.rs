//! A story's choices and events, and their outcomes, as an author wrote them.

use alloc::string::String;
use alloc::vec::Vec;

use super::item::Item;
use super::prose::Prose;
use super::source::{Reference, Source};
use super::variable::{Changes, Named, Value};
use crate::dice::{Chance, Change};

/// Something that the player may choose in a room, or that [happens by itself](Self::event).
///
/// Conditions are written as a file has them, and are checked when the dungeon is built.
///
/// ```
/// use rpg_core::dungeon::{Choice, Outcome};
///
/// let pay = Choice::new("Pay him").costing("gold", 3).then(Outcome::new().go("island"));
/// let row = Choice::new("Offer to row")
///     .with_test("2d6 >= 8")
///     .then(Outcome::new().ending("ferryman"))
///     .otherwise(Outcome::new().tell("He swats you.").effect(-2));
/// let hail = Choice::new("Hail the boat").when("not warned").then(Outcome::new().choice(pay).choice(row));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Choice {
    pub(crate) label: String,
    pub(crate) when: Option<Reference>,
    pub(crate) once: bool,
    pub(crate) parley: bool,
    pub(crate) cost: Vec<Named<u32>>,
    pub(crate) test: Option<Test>,
    pub(crate) outcome: Outcome,
    pub(crate) otherwise: Outcome,
    pub(crate) source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Chance(Chance),
    Condition(Reference),
}

/// What follows a [`Choice`]. Its parts happen in the order of these methods, whatever order they are called in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome {
    pub(crate) changes: Changes,
    pub(crate) take: Vec<Reference>,
    pub(crate) give: Vec<Item>,
    pub(crate) dismiss: bool,
    pub(crate) text: Prose,
    pub(crate) effect: Change,
    pub(crate) ending: Option<Reference>,
    pub(crate) go: Option<Reference>,
    pub(crate) choices: Vec<Choice>,
    /// Only an `otherwise` has one of its own.
    pub(crate) source: Source,
    pub(crate) dismiss_source: Source,
}

impl Choice {
    /// The deepest that choices may lie within choices.
    pub const DEEPEST: usize = 20;

    /// One that is always open, and does nothing yet.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// One with no label, for [`Room::on_entry`](super::Room::on_entry) or [`on_clear`](super::Room::on_clear). It can
    /// have no cost and no `go`.
    pub fn event() -> Self {
        Self::default()
    }

    /// The same choice, open only while a condition holds.
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(Reference::new(condition)), ..self }
    }

    /// The same choice, closed once it has been made.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// The same choice, open only while a monster lives in the room.
    pub fn parley(self) -> Self {
        Self { parley: true, ..self }
    }

    /// The same choice, taking so much from a counter. It is refused if that cannot be paid.
    pub fn costing(mut self, counter: impl Into<String>, amount: u32) -> Self {
        self.cost.push(Named::new(counter, amount));
        self
    }

    /// The same choice with a test: a comparison whose sums may hold dice, such as `1d20 + luck >= 15`.
    pub fn with_test(self, comparison: impl Into<String>) -> Self {
        Self { test: Some(Test::Condition(Reference::new(comparison))), ..self }
    }

    /// The same choice with a test that passes by chance.
    pub fn with_chance(self, chance: Chance) -> Self {
        Self { test: Some(Test::Chance(chance)), ..self }
    }

    /// Sets what follows, unless its test fails.
    pub fn then(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }

    /// Sets what follows if its test fails.
    pub fn otherwise(self, otherwise: Outcome) -> Self {
        Self { otherwise, ..self }
    }

    /// What the player is shown, and can type. An event's is empty.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Adds its outcomes, each followed by those of its further choices.
    pub(crate) fn list_outcomes<'a>(&'a self, list: &mut Vec<&'a Outcome>) {
        for outcome in [&self.outcome, &self.otherwise] {
            list.push(outcome);
            outcome.choices.iter().for_each(|choice| choice.list_outcomes(list));
        }
    }

    /// Changes each item that those outcomes give.
    pub(super) fn change_gifts(&mut self, change: &mut dyn FnMut(&mut Item)) {
        for outcome in [&mut self.outcome, &mut self.otherwise] {
            outcome.give.iter_mut().for_each(&mut *change);
            outcome.choices.iter_mut().for_each(|choice| choice.change_gifts(change));
        }
    }
}

impl Default for Outcome {
    fn default() -> Self {
        let (changes, take, give, dismiss, text, ending, go, choices, source, dismiss_source) =
            Default::default();
        Self {
            changes,
            take,
            give,
            dismiss,
            text,
            effect: 0.into(),
            ending,
            go,
            choices,
            source,
            dismiss_source,
        }
    }
}

impl Outcome {
    /// One in which nothing happens yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a flag to `true` or `false`, or a counter to a number.
    pub fn set(mut self, variable: impl Into<String>, value: impl Into<Value>) -> Self {
        self.changes.set.push(Named::new(variable, value.into()));
        self
    }

    /// Adds to a counter, which stops at 0 and at its maximum.
    pub fn add(mut self, counter: impl Into<String>, amount: i32) -> Self {
        self.changes.add.push(Named::new(counter, amount));
        self
    }

    /// The hero loses one item of this name, if they carry any.
    pub fn take(mut self, item: impl Into<String>) -> Self {
        self.take.push(Reference::new(item));
        self
    }

    /// The hero gains an item.
    pub fn give(mut self, item: Item) -> Self {
        self.give.push(item);
        self
    }

    /// The room's monsters leave, and drop nothing.
    pub fn dismiss(self) -> Self {
        Self { dismiss: true, ..self }
    }

    /// Tells something.
    pub fn tell(self, text: impl Into<String>) -> Self {
        Self { text: self.text.and(None, text.into()), ..self }
    }

    /// Tells something if a condition holds.
    pub fn tell_when(self, condition: impl Into<String>, text: impl Into<String>) -> Self {
        Self { text: self.text.and(Some(condition.into()), text.into()), ..self }
    }

    /// Heals or hurts, as [a room's effect](super::Room::with_effect) does.
    pub fn effect(self, health: impl Into<Change>) -> Self {
        Self { effect: health.into().or_nothing(), ..self }
    }

    /// Ends the game by the [`Ending`](super::Ending) with this id.
    pub fn ending(self, id: impl Into<String>) -> Self {
        Self { ending: Some(Reference::new(id)), ..self }
    }

    /// The hero enters the room with this id, as by a one-way exit.
    pub fn go(self, room: impl Into<String>) -> Self {
        Self { go: Some(Reference::new(room)), ..self }
    }

    /// Adds to the choices that the player must then pick from.
    pub fn choice(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }
}
