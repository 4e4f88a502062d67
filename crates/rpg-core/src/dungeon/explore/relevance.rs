//! Which of a story's steps and variables can bear on how a game ends. The rest only tell it.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use crate::dice::Change;
use crate::dungeon::model::{
    Branch, Consequence, Guard, Item, Next, Operand, Plan, RoomId, Step, StepId, Trial, VariableId, Write,
};

/// What is asked about a story, beside where the hero can go and how it can end.
pub(crate) struct Concern<'p> {
    /// Whether all that heals, hurts or equips the hero matters.
    pub is_for_odds: bool,
    /// Otherwise, an effect matters only if it always takes so much health.
    pub least_harm: u32,
    pub steps: Vec<(StepId, Weight)>,
    /// Each with a room where it is read.
    pub guards: Vec<(&'p Guard, RoomId)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    None,
    /// All that is asked is whether it can come, so it does not matter whether it has.
    Tells,
    Matters,
}

impl Concern<'_> {
    pub(crate) fn of_odds() -> Self {
        Self { is_for_odds: true, ..Self::of_ways() }
    }

    pub(crate) fn of_ways() -> Self {
        Self { is_for_odds: false, least_harm: u32::MAX, steps: Vec::new(), guards: Vec::new() }
    }
}

pub(super) struct Relevance {
    pub is_for_odds: bool,
    /// By step.
    pub steps: Vec<Weight>,
    /// By variable.
    pub uses: Vec<Uses>,
    /// Steps that have been found to matter, and whose conditions are still to be read.
    waiting: Vec<StepId>,
    talks: BTreeSet<(Branch, Weight)>,
}

#[derive(Clone, Default)]
pub(super) struct Uses {
    /// The rooms where something that matters reads it. With none, it does not matter.
    pub read_in: Vec<RoomId>,
    /// The rooms where it may first be changed.
    pub written_in: Vec<RoomId>,
    /// No comparison tells this from a greater value.
    ceiling: u32,
    can_fall: bool,
    writers: Vec<StepId>,
}

impl Uses {
    /// A value that stands for all that are greater, now and later.
    pub(super) fn ceiling(&self) -> u32 {
        if self.can_fall { u32::MAX } else { self.ceiling }
    }
}

/// Whether having an item changes the hero.
pub(super) fn equips(item: &Item) -> bool {
    item.health + item.attack + item.defense > 0 || item.use_move().is_some()
}

/// What getting an item does to the variables, or else losing it.
pub(super) fn writes_of<'p>(
    plan: &'p Plan,
    item: &Item,
    is_lost: bool,
) -> impl Iterator<Item = Write> + use<'p> {
    let kind = plan.script.kind_of(item).map(|kind| &plan.script.kinds[kind]);
    let counters = plan.key(item).into_iter().chain(kind.and_then(|kind| kind.carried));
    let own = kind.filter(|_| !is_lost).into_iter().flat_map(|kind| kind.writes.iter().copied());
    counters.map(move |counter| Write::Add(counter, if is_lost { -1 } else { 1 })).chain(own)
}

/// The items that an outcome gives, and then those that it may take, each with whether it is lost.
pub(super) fn items<'p>(
    plan: &'p Plan,
    step: &Step,
    outcome: &'p Consequence,
) -> impl Iterator<Item = (&'p Item, bool)> + use<'p> {
    let given = plan.script.rooms[step.room].gifts[outcome.give.clone()].iter().map(|item| (item, false));
    given.chain(outcome.take.iter().flatten().map(|&kind| (&plan.script.kinds[kind].item, true)))
}

/// Whether it is a way out of a talk that is always there, and does nothing.
fn is_a_farewell(step: &Step) -> bool {
    step.when.is_none()
        && step.once.is_none()
        && step.cost.is_empty()
        && step.outcomes.iter().all(Consequence::is_idle)
}

impl Relevance {
    pub(super) fn new(plan: &Plan, concern: &Concern<'_>) -> Self {
        let script = &*plan.script;
        let (steps, uses) =
            (vec![Weight::None; script.steps.len()], vec![Uses::default(); script.variables.len()]);
        let mut relevance = Self {
            is_for_odds: concern.is_for_odds,
            steps,
            uses,
            waiting: Vec::new(),
            talks: BTreeSet::new(),
        };
        (0..plan.rooms.len()).for_each(|room| relevance.note_writes_of_room(plan, room));
        (0..script.steps.len()).for_each(|id| relevance.note_writes_of_step(plan, id, concern));
        // Using an item lowers its count too.
        let usable = plan.watched_moves.values().flatten().filter_map(|&kind| script.kinds[kind].carried);
        usable.for_each(|counter| relevance.uses[counter].can_fall = true);

        for (room, stage) in script.rooms.iter().enumerate() {
            stage.gates.iter().for_each(|gate| relevance.read_guard(&gate.when, room));
            plan.doors.of(room).filter_map(|(_, door)| door.key).for_each(|key| relevance.read(key, room, 1));
        }
        concern.guards.iter().for_each(|&(guard, room)| relevance.read_guard(guard, room));
        concern.steps.iter().for_each(|&(id, weight)| relevance.mark(id, weight));
        while let Some(id) = relevance.waiting.pop() {
            relevance.read_step(plan, id);
        }
        relevance
    }

    fn note_write(&mut self, write: Write, room: RoomId, step: Option<StepId>) {
        let uses = &mut self.uses[write.variable()];
        uses.written_in.push(room);
        uses.writers.extend(step);
        uses.can_fall |= matches!(write, Write::Add(_, ..0));
    }

    fn note_writes_of_room(&mut self, plan: &Plan, id: RoomId) {
        let (room, stage) = (&plan.rooms[id], &plan.script.rooms[id]);
        let has_variables = !plan.script.variables.is_empty();
        let items =
            room.sure_items().chain(plan.loot.iter().filter(|_| has_variables && room.loot.hits() > 0));
        let flags = [stage.visited, stage.cleared].into_iter().flatten().map(|flag| Write::Set(flag, 1));
        let writes = items.flat_map(|item| writes_of(plan, item, false)).chain(flags);
        writes.for_each(|write| self.note_write(write, id, None));
    }

    fn note_writes_of_step(&mut self, plan: &Plan, id: StepId, concern: &Concern<'_>) {
        let step = &plan.script.steps[id];
        step.once.inspect(|&flag| self.uses[flag].written_in.push(step.room));
        for price in &step.cost {
            self.note_write(Write::Add(price.counter, -(price.amount as i32)), step.room, Some(id));
        }
        for outcome in &step.outcomes {
            let of_items =
                items(plan, step, outcome).flat_map(|(item, is_lost)| writes_of(plan, item, is_lost));
            outcome
                .writes
                .iter()
                .copied()
                .chain(of_items)
                .for_each(|write| self.note_write(write, step.room, Some(id)));
            let touches_hero = match outcome.effect {
                effect if concern.is_for_odds => {
                    effect.is_some() || items(plan, step, outcome).any(|it| equips(it.0))
                }
                Some(Change::Loss(roll)) => roll.least() >= concern.least_harm,
                _ => false,
            };
            if touches_hero || outcome.dismiss || matches!(outcome.next, Next::End(_) | Next::Go(_)) {
                self.mark(id, Weight::Matters);
            }
        }
    }

    fn mark(&mut self, id: StepId, weight: Weight) {
        if weight > self.steps[id] {
            self.steps[id] = weight;
            self.waiting.push(id);
        }
    }

    /// By a comparison for which a `ceiling` is as good as anything greater.
    fn read(&mut self, id: VariableId, room: RoomId, ceiling: u32) {
        let uses = &mut self.uses[id];
        uses.read_in.push(room);
        uses.ceiling = uses.ceiling.max(ceiling);
        core::mem::take(&mut uses.writers).into_iter().for_each(|step| self.mark(step, Weight::Matters));
    }

    fn read_guard(&mut self, guard: &Guard, room: RoomId) {
        for comparison in guard.condition.comparisons() {
            let dice = comparison.terms.iter().map(|term| match term.operand {
                Operand::Dice(roll) => u64::from(roll.most()),
                Operand::Variable(_) => 0,
            });
            let reach = comparison.constant.unsigned_abs() + dice.sum::<u64>() + 1;
            let is_alone = comparison.variables().count() == 1;
            let ceiling = u32::try_from(reach).ok().filter(|_| is_alone).unwrap_or(u32::MAX);
            comparison.variables().for_each(|id| self.read(id, room, ceiling));
        }
    }

    fn read_step(&mut self, plan: &Plan, id: StepId) {
        let (script, step) = (&*plan.script, &plan.script.steps[id]);
        // A choice can be kept for the moment that shows more of it, but an event cannot.
        let has_conditions = |it: &Consequence| {
            matches!(it.next, Next::Talk(_))
                || script.passages[it.text.clone()].iter().any(|it| it.when.is_some())
        };
        let is_timed =
            step.label.is_empty() && (step.test.is_some() || step.outcomes.iter().any(has_conditions));
        let weight = self.steps[id];
        let test = if let Some(Trial::Condition(guard)) = &step.test { Some(guard) } else { None };
        step.when.iter().chain(test).for_each(|guard| self.read_guard(guard, step.room));
        let taken = step.outcomes.iter().flat_map(|outcome| outcome.take.iter().flatten());
        let counters =
            taken.filter_map(|&kind| script.kinds[kind].carried).chain(step.cost.iter().map(|it| it.counter));
        counters
            .chain(step.once.filter(|_| weight == Weight::Matters || is_timed))
            .for_each(|id| self.read(id, step.room, u32::MAX));

        // A talk that matters cannot be left but by a reply, so the replies that get the hero out of it matter too.
        let Some(talk) = step.parent.filter(|&talk| self.talks.insert((talk, weight))) else { return };
        self.mark(talk.step, weight);
        let replies = script.replies(talk);
        match replies.iter().find(|&&reply| is_a_farewell(&script.steps[reply])) {
            Some(&farewell) => self.mark(farewell, weight),
            None => replies.iter().for_each(|&reply| self.mark(reply, weight)),
        }
    }
}
