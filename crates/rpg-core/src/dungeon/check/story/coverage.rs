//! What has been seen to come in a story, and what is still in question.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::blame::Reach;
use crate::Status;
use crate::dungeon::explore::{Concern, NEVER, Outlook, Search, Sequel, Sketch, Weight};
use crate::dungeon::model::{Branch, Guard, KindId, Next, Plan, RoomId, StepId, Text};
use crate::fault::{Fault, Findings};
use crate::text::{Quoted, fold};

pub(super) struct Coverage<'p> {
    plan: &'p Plan,
    reach: Reach,
    passages: Vec<bool>,
    pub can_win: bool,
    /// Choices that have been made without an item that they take.
    lacking: BTreeMap<StepId, KindId>,
    /// Choices whose label another beside them has, and those that have been open at once with that other.
    twins: BTreeSet<StepId>,
    clashes: BTreeSet<StepId>,
    /// How many things have been seen.
    count: usize,
}

/// All that may come, and perhaps more.
pub(super) struct Possible {
    pub reach: Reach,
    pub passages: Vec<bool>,
    pub can_win: bool,
}

impl<'p> Coverage<'p> {
    pub(super) fn new(plan: &'p Plan) -> Self {
        let (script, mut labelled) = (&*plan.script, BTreeMap::<_, Vec<_>>::new());
        for (id, step) in script.steps.iter().enumerate().filter(|(_, step)| !step.label.is_empty()) {
            labelled.entry((step.room, step.parent, fold(&step.label))).or_default().push(id);
        }
        let twins = labelled.into_values().filter(|same| same.len() > 1).flatten().collect();
        let (passages, (lacking, clashes)) = (vec![false; script.passages.len()], Default::default());
        Self {
            plan,
            reach: Reach::nothing(plan),
            passages,
            can_win: false,
            lacking,
            twins,
            clashes,
            count: 0,
        }
    }

    /// Plays with every variable kept, until nothing new has come for a while.
    pub(super) fn read_at_random(&mut self, work: u64) {
        let (plan, parts, mut idle) = (self.plan, self.plan.parts(), 0);
        let sketch = Sketch::new(plan, self.concern());
        Search { plan, sketch: &sketch, from: None }.wander(work, &mut |sequel| {
            let count = self.count;
            self.note(sequel);
            idle = if self.count > count { 0 } else { idle + 1 };
            idle > 100 * parts || (idle == 2 * parts && self.is_complete())
        });
    }

    /// For a sequel in a sketch that has forgotten whatever only tells the story.
    pub(super) fn note_ways(&mut self, Sequel { state, trace }: &Sequel) {
        self.can_win |= state.status(self.plan) == Status::Won;
        let is_a_way =
            |&&branch: &&Branch| matches!(self.plan.script.outcome(branch).next, Next::End(_) | Next::Go(_));
        let ways = Vec::from_iter(trace.outcomes.iter().filter(is_a_way).copied());
        self.count += self.reach.add(state.room, &ways);
    }

    pub(super) fn note(&mut self, sequel @ Sequel { state, trace }: &Sequel) {
        let (plan, stage) = (self.plan, &self.plan.script.rooms[state.room]);
        self.note_ways(sequel);
        self.count += self.reach.add(state.room, &trace.outcomes);
        self.lacking.extend(
            trace.lacking.iter().filter(|(branch, _)| !branch.has_failed).map(|&(it, kind)| (it.step, kind)),
        );
        let is_playing = state.status(plan) == Status::Playing;
        let in_sight = [&stage.description].into_iter().chain(&stage.scenery).filter(|_| is_playing);
        for passage in
            in_sight.flat_map(|text| state.passages(plan, text)).chain(trace.passages.iter().copied())
        {
            self.count += usize::from(!core::mem::replace(&mut self.passages[passage], true));
        }
        if is_playing && !self.twins.is_empty() {
            let (twins, mut labels) =
                (state.open_choices(plan).filter(|id| self.twins.contains(id)), BTreeSet::new());
            self.clashes.extend(Vec::from_iter(
                twins.filter(|&id| !labels.insert(fold(&plan.script.steps[id].label))),
            ));
        }
    }

    /// Whether nothing is in question, but what could only go wrong.
    pub(super) fn is_complete(&self) -> bool {
        let concern = self.unseen();
        concern.steps.is_empty() && concern.guards.is_empty() && !self.reach.rooms.contains(&false)
    }

    /// All that is in question.
    pub(super) fn concern(&self) -> Concern<'p> {
        let (mut concern, steps) = (self.unseen(), &self.plan.script.steps);
        let may_lack = |id: &StepId| {
            !steps[*id].label.is_empty()
                && !steps[*id].outcomes[0].take.is_empty()
                && !self.lacking.contains_key(id)
        };
        concern.steps.extend(
            (0..steps.len())
                .filter(may_lack)
                .chain(self.twins.iter().copied())
                .map(|id| (id, Weight::Matters)),
        );
        concern
    }

    fn unseen(&self) -> Concern<'p> {
        let (script, mut concern) = (&*self.plan.script, Concern::of_ways());
        let guards = |text: &Text, room: RoomId| -> Vec<(&'p Guard, RoomId)> {
            let unseen = text.clone().filter(|&at| !self.passages[at]);
            unseen.filter_map(|at| Some((script.passages[at].when.as_ref()?, room))).collect()
        };
        for (room, stage) in script.rooms.iter().enumerate() {
            [&stage.description]
                .into_iter()
                .chain(&stage.scenery)
                .for_each(|text| concern.guards.extend(guards(text, room)));
        }
        for (id, (step, seen)) in script.steps.iter().zip(&self.reach.outcomes).enumerate() {
            let before = concern.guards.len();
            for outcome in &step.outcomes {
                concern.guards.extend(guards(&outcome.text, step.room));
                if let Next::End(ending) = outcome.next {
                    concern.guards.extend(guards(&script.endings[ending], step.room));
                }
            }
            if !seen[0] || (step.test.is_some() && !seen[1]) || concern.guards.len() > before {
                concern.steps.push((id, Weight::Tells));
            }
        }
        concern
    }

    /// What has been seen, where that is known to be all. Otherwise whatever the outlook leaves open.
    pub(super) fn possible(
        &self,
        knows_texts: bool,
        knows_ways: bool,
        outlook: Option<&Outlook<'_>>,
    ) -> Possible {
        let (script, mut reach, mut passages) =
            (&*self.plan.script, self.reach.clone(), self.passages.clone());
        let is_open =
            |distance: &dyn Fn(&Outlook<'_>) -> u32| outlook.is_none_or(|outlook| distance(outlook) != NEVER);
        for (room, is_reached) in reach.rooms.iter_mut().enumerate().filter(|_| !knows_ways) {
            *is_reached |= is_open(&|outlook| outlook.rooms[room]);
        }
        for (step, outcomes) in reach.outcomes.iter_mut().enumerate().filter(|_| !knows_texts) {
            for (at, has_come) in outcomes.iter_mut().enumerate() {
                let is_a_way = matches!(script.steps[step].outcomes[at].next, Next::End(_) | Next::Go(_));
                *has_come |= !(knows_ways && is_a_way) && is_open(&|outlook| outlook.outcomes[step][at]);
            }
        }
        for (passage, is_told) in script.passages.iter().zip(&mut passages).filter(|_| !knows_texts) {
            *is_told |= is_open(&|outlook| outlook.guard(passage.when.as_ref(), true));
        }
        Possible {
            reach,
            passages,
            can_win: self.can_win || (!knows_ways && is_open(&|outlook| outlook.win)),
        }
    }

    /// What has been seen to go wrong.
    pub(super) fn report(&self, findings: &mut Findings) {
        let script = &*self.plan.script;
        for (step, item) in
            self.lacking.iter().map(|(&id, &kind)| (&script.steps[id], script.kinds[kind].item.name()))
        {
            let (label, when) = (Quoted(&step.label), format!("has({item})"));
            let why = format!(
                "the choice {label} can be made without the {} that it takes; it needs {} in its `when`",
                Quoted(item),
                Quoted(&when)
            );
            (!step.label.is_empty()).then(|| findings.add(Fault::warning(step.source.0, why)));
        }
        for step in self.clashes.iter().map(|&id| &script.steps[id]) {
            let why = format!(
                "two choices called {} can be open at once; give one another label",
                Quoted(&step.label)
            );
            findings.error(step.source.0, why);
        }
    }
}
