//! Reading a story's variables, endings, choices and events.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::items::Context;
use crate::Fault;
use crate::dungeon::model::{Choice, Ending, Item, Outcome, Variable};
use crate::file::{Reader, Value, Values, in_order, one_or_more};
use crate::text::{Quoted, fold};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Choice,
    Event,
}

impl<'a> Reader<'a> {
    pub(super) fn variables(&mut self, value: Option<&Value<'a>>) -> Vec<Variable> {
        let table = value.and_then(|value| self.table(value, "`variables`", "{ warned = false, gold = 5 }"));
        let variable = |(name, value)| {
            let mut variable = Variable { name: self.key(name), ..Variable::counter("", 0) };
            let values = self.unread(&mut variable, value, "a variable");
            self.fill(&mut variable, &values);
            variable
        };
        table.map(in_order).into_iter().flatten().map(variable).collect()
    }

    pub(super) fn endings(&mut self, value: Option<&Value<'a>>) -> Vec<Ending> {
        let table = value.and_then(|value| self.table(value, "`endings`", "[endings.home]"));
        let ending = |(id, value)| {
            let mut ending = Ending { id: self.key(id), ..Ending::new("") };
            let values = self.unread(&mut ending, value, "an ending");
            self.fill(&mut ending, &values);
            ending
        };
        table.map(in_order).into_iter().flatten().map(ending).collect()
    }

    /// The parser has limited how deep they lie.
    pub(super) fn choices(
        &mut self,
        value: Option<&Value<'a>>,
        sort: Sort,
        context: &mut Context<'_>,
    ) -> Vec<Choice> {
        value.into_iter().flat_map(one_or_more).filter_map(|each| self.choice(each, sort, context)).collect()
    }

    /// A text alone is a choice's label, or what an event tells.
    fn choice(&mut self, value: &Value<'a>, sort: Sort, context: &mut Context<'_>) -> Option<Choice> {
        let mut choice = Choice { source: self.source(value), ..Choice::event() };
        let (whose, example) = match sort {
            Sort::Choice => ("a choice", "{ label = \"Knock\", go = \"hall\" }"),
            Sort::Event => ("an event", "{ once = true, text = \"A bell rings.\" }"),
        };
        if !value.get_ref().is_str() {
            self.table(value, whose, example)?;
        } else if sort == Sort::Event {
            return Some(choice.then(self.lone_outcome(value, whose, context)?));
        }
        let values = self.unread(&mut choice, value, whose);
        self.fill(&mut choice, &values);
        self.finish_outcome(&mut choice.outcome, &values, context);
        let otherwise =
            values.get("otherwise").and_then(|each| self.lone_outcome(each, "`otherwise`", context));
        Some(choice.otherwise(otherwise.unwrap_or_default()))
    }

    fn lone_outcome(&mut self, value: &Value<'a>, whose: &str, context: &mut Context<'_>) -> Option<Outcome> {
        if !value.get_ref().is_str() {
            self.table(value, whose, "{ text = \"You slip.\", effect = -2 }")?;
        }
        let mut outcome = Outcome { source: self.source(value), ..Outcome::new() };
        let values = self.unread(&mut outcome, value, whose);
        self.fill(&mut outcome, &values);
        self.finish_outcome(&mut outcome, &values, context);
        Some(outcome)
    }

    fn finish_outcome(&mut self, outcome: &mut Outcome, values: &Values<'_, 'a>, context: &mut Context<'_>) {
        for gift in values.get("give").into_iter().flat_map(one_or_more) {
            context
                .bare_gifts
                .extend(gift.get_ref().as_str().map(|name| (name.into(), self.place(gift.span()))));
            outcome.give.extend(self.item(gift, context));
        }
        outcome.choices = self.choices(values.get("choices"), Sort::Choice, context);
    }

    /// A name alone looks like a reference to the item that is written out elsewhere, and is a plain one.
    pub(super) fn warn_of_bare_gifts<'i>(
        &mut self,
        items: impl Iterator<Item = &'i Item>,
        context: &Context<'_>,
    ) {
        if context.bare_gifts.is_empty() {
            return;
        }
        let mut described = BTreeMap::<String, &Item>::new();
        for item in items.filter(|item| **item != Item::new(item.name())) {
            described.entry(fold(item.name())).or_insert(item);
        }
        for (name, place) in &context.bare_gifts {
            let Some(other) = described.get(&fold(name)) else { continue };
            let message = format!(
                "this gives a plain {}, with none of the keys that {} has elsewhere; repeat those keys here, or \
                 write {{ name = \"…\" }} if a plain one is meant",
                Quoted(name),
                Quoted(&format!("{other}")),
            );
            self.findings.add(Fault::warning(Some(*place), message));
        }
    }
}
