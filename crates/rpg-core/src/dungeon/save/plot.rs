//! The stored state of a story. What `has`, `visited` and `cleared` ask about follows from the rest of the state.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::values::{StoredNamed, StoredValue};
use crate::Fault;
use crate::dungeon::model::{Branch, Consequence, Next, Plan, RoomId, StepId, Value, Walk};
use crate::dungeon::play::State;
use crate::stored::{impossible, require};
use crate::text::Quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPlot {
    /// Those that are not as they began.
    variables: Vec<StoredNamed<StoredValue>>,
    /// The choices and events that are `once`, and have been made.
    made: Vec<StepId>,
    /// The choice or event whose further choices must be picked from.
    #[serde(deserialize_with = "Option::deserialize")]
    talk: Option<StepId>,
    /// Whether they are those of its `otherwise`.
    failed: bool,
    /// Those that wait for the talk to be over.
    events: Vec<StepId>,
    #[serde(deserialize_with = "Option::deserialize")]
    ending: Option<String>,
}

/// For each room that a choice can lead out of, where to.
pub(super) struct Jumps(BTreeMap<RoomId, Vec<RoomId>>);

impl Jumps {
    pub(super) fn new(plan: &Plan) -> Self {
        let mut jumps = BTreeMap::<_, Vec<_>>::new();
        for step in &plan.script.steps {
            for outcome in &step.outcomes {
                if let Next::Go(to) = outcome.next {
                    jumps.entry(step.room).or_default().push(to);
                }
            }
        }
        Self(jumps)
    }

    pub(super) fn leave(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }

    /// For each room, whether the rooms seen lead to it. Keys and conditions come and go, so every way counts as open.
    pub(super) fn reachable(&self, plan: &Plan, state: &State) -> Vec<bool> {
        let (mut walk, mut reached) = (Walk::new([plan.start]), alloc::vec![false; plan.rooms.len()]);
        while let Some(room) = walk.next() {
            reached[room] = true;
            let doors = plan.doors.of(room).map(|(_, door)| door.to);
            let onward = doors.chain(self.0.get(&room).into_iter().flatten().copied());
            walk.extend(onward.filter(|&next| state.visits.contains(next)));
        }
        reached
    }
}

/// Those of a room's choices and events.
pub(super) fn outcomes(plan: &Plan, room: RoomId) -> impl Iterator<Item = &Consequence> {
    plan.script.steps.iter().filter(move |step| step.room == room).flat_map(|step| &step.outcomes)
}

impl StoredPlot {
    pub(super) fn new(plan: &Plan, state: &State) -> Self {
        let (script, plot) = (&plan.script, &state.plot);
        let changed = state.variables.keys().filter(|id| script.declared.contains(id));
        let named = |id| StoredNamed {
            variable: plan.variable(id).name().into(),
            value: state.declared(plan, id).into(),
        };
        let is_made = |&id: &StepId| script.steps[id].once.is_some_and(|flag| state.value(plan, flag) > 0);
        Self {
            variables: changed.map(named).collect(),
            made: (0..script.steps.len()).filter(is_made).collect(),
            talk: plot.talk.map(|talk| talk.step),
            failed: plot.talk.is_some_and(|talk| talk.has_failed),
            events: plot.events.iter().copied().collect(),
            ending: plot.ending.map(|ending| plan.endings[ending].id().into()),
        }
    }

    /// The rest of the state has been restored.
    pub(super) fn restore(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        self.restore_variables(plan, state)?;
        for &id in &self.made {
            let flag = plan.script.steps.get(id).filter(|step| state.visits.contains(step.room));
            let why = || impossible("`made` has something that is not `once`, or is in no room seen");
            state.set(plan, flag.and_then(|step| step.once).ok_or_else(why)?, 1);
        }
        for (room, stage) in plan.script.rooms.iter().enumerate() {
            let Some(visit) = state.visits.get(room) else { continue };
            let alive = if room == state.room { state.monsters.len() } else { visit.left_alive.len() };
            stage.visited.inspect(|&flag| state.set(plan, flag, 1));
            stage.cleared.inspect(|&flag| state.set(plan, flag, (alive == 0).into()));
        }
        let is_at_ease = state.combat.is_none() && state.health > 0;
        if let Some(id) = &self.ending {
            let mut endings = outcomes(plan, state.room)
                .filter_map(|outcome| if let Next::End(ending) = outcome.next { Some(ending) } else { None });
            state.plot.ending = endings.find(|&ending| plan.endings[ending].id() == id);
            require(is_at_ease && state.plot.ending.is_some(), "the `ending` could not have come here")?;
        }
        self.restore_talk(plan, state, is_at_ease && self.ending.is_none())
    }

    fn restore_variables(&self, plan: &Plan, state: &mut State) -> Result<(), Fault> {
        let mut met = BTreeSet::new();
        for StoredNamed { variable: name, value } in &self.variables {
            let faulty = |why| impossible(format_args!("the variable {} {why}", Quoted(name)));
            let &id = plan.script.names.get(name).ok_or_else(|| faulty("is not one of the story's"))?;
            state.set(plan, id, Value::from(*value).number());
            if state.declared(plan, id) != Value::from(*value) || !met.insert(id) {
                return Err(faulty("cannot have that value"));
            }
        }
        Ok(())
    }

    fn restore_talk(&self, plan: &Plan, state: &mut State, can_talk: bool) -> Result<(), Fault> {
        let Some(step) = self.talk else {
            return require(self.events.is_empty() && !self.failed, "`events` and `failed` need a `talk`");
        };
        let is_here = plan.script.steps.get(step).is_some_and(|step| step.room == state.room);
        state.plot.talk = Some(Branch { step, has_failed: self.failed });
        let has_a_reply = can_talk && is_here && state.legal_choices(plan).next().is_some();
        require(has_a_reply, "the `talk` is not one that could be going on here")?;

        let stage = &plan.script.rooms[state.room];
        let on_clear = stage.on_clear.iter().filter(|_| state.monsters.is_empty());
        let mut due = stage.on_entry.iter().chain(on_clear);
        let are_due = self.events.iter().all(|event| due.any(|each| each == event));
        state.plot.events.extend(&self.events);
        require(are_due, "`events` is not a list of this room's events, in order")
    }
}
