//! Reading and changing what a game remembers, and the prose that depends on it.

use alloc::string::{String, ToString};

use super::event::Event;
use super::run::Run;
use super::state::State;
use crate::dungeon::model::{Guard, Operand, Plan, Text, Value, VariableId, Write, fill};

impl State {
    #[inline]
    pub(crate) fn value(&self, plan: &Plan, id: VariableId) -> u32 {
        self.variables.get(id).copied().unwrap_or_else(|| plan.script.variables[id].start)
    }

    /// It stops at its maximum.
    pub(crate) fn set(&mut self, plan: &Plan, id: VariableId, value: u32) {
        let counter = plan.script.variables[id];
        match value.min(counter.max) {
            value if value == counter.start => self.variables.remove(id),
            value => drop(self.variables.insert(id, value)),
        }
    }

    pub(crate) fn add(&mut self, plan: &Plan, id: VariableId, amount: i32) {
        self.set(plan, id, self.value(plan, id).saturating_add_signed(amount));
    }

    /// Of one of the author's variables.
    pub(crate) fn declared(&self, plan: &Plan, id: VariableId) -> Value {
        plan.variable(id).value_of(self.value(plan, id))
    }

    /// Changes one of the author's variables, and tells of it if it is shown.
    pub(super) fn write(&mut self, write: Write, run: &mut Run<'_>) {
        let (plan, id) = (run.plan, write.variable());
        let before = self.declared(plan, id);
        match write {
            Write::Set(_, value) => self.set(plan, id, value),
            Write::Add(_, amount) => self.add(plan, id, amount),
        }
        let (variable, value) = (plan.variable(id), self.declared(plan, id));
        let changed = || Event::Changed { variable: variable.name().into(), before, value };
        run.log.push_if(variable.show && value != before, changed);
    }

    /// Whether a `when`, which has no dice, holds or is absent.
    #[inline]
    pub(crate) fn meets(&self, plan: &Plan, when: Option<&Guard>) -> bool {
        when.is_none_or(|when| {
            when.condition.holds(&mut |operand| match operand {
                Operand::Variable(id) => self.value(plan, id),
                Operand::Dice(_) => 0,
            })
        })
    }

    /// The places of a text's passages that would be told now.
    pub(crate) fn passages<'a>(
        &'a self,
        plan: &'a Plan,
        text: &Text,
    ) -> impl Iterator<Item = usize> + use<'a> {
        text.clone().filter(move |&at| self.meets(plan, plan.script.passages[at].when.as_ref()))
    }

    pub(crate) fn prose(&self, plan: &Plan, text: &Text) -> String {
        let mut prose = String::new();
        for passage in self.passages(plan, text).map(|at| &plan.script.passages[at].text) {
            let is_apart = prose.is_empty() || prose.ends_with(char::is_whitespace);
            prose += if is_apart || passage.starts_with(char::is_whitespace) { "" } else { " " };
            prose += &self.filled(plan, passage);
        }
        prose
    }

    /// With the value of each variable that it names in braces.
    pub(crate) fn filled(&self, plan: &Plan, text: &str) -> String {
        match plan.variables.is_empty() {
            true => text.into(),
            false => fill(text, |name| self.declared(plan, plan.script.names[name]).to_string()),
        }
    }

    pub(super) fn tell(&self, text: &Text, event: fn(String) -> Event, run: &mut Run<'_>) {
        let plan = run.plan;
        run.note(|trace| trace.passages.extend(self.passages(plan, text)));
        if run.log.is_kept() {
            let prose = self.prose(plan, text);
            run.log.push_if(!prose.is_empty(), || event(prose));
        }
    }
}
