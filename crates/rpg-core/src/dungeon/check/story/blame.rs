//! Saying what stands in the way of a room, an ending or a choice that never comes.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::dungeon::model::{Branch, Direction, Guard, Next, Plan, RoomId, Step, Trial, Walk};
use crate::dungeon::play::State;
use crate::fault::Place;
use crate::text::Quoted;

/// The most causes that one message names.
const MOST_CAUSES: usize = 3;

/// The rooms and the outcomes that come, from the start or from a dead end.
#[derive(Clone)]
pub(super) struct Reach {
    pub rooms: Vec<bool>,
    /// By step.
    pub outcomes: Vec<[bool; 2]>,
}

pub(super) struct Cause {
    pub words: String,
    pub place: Option<Place>,
}

/// A way into a room.
#[derive(Clone, Copy)]
enum Way {
    Exit(RoomId, Direction),
    Outcome(Branch),
}

pub(super) struct Blame<'a> {
    plan: &'a Plan,
    reach: &'a Reach,
    /// By room.
    ways_in: Vec<Vec<Way>>,
    /// By variable.
    is_written: Vec<bool>,
    /// The dead end that is being explained, if it is one.
    pub dead_end: Option<&'a State>,
}

impl Reach {
    pub(super) fn nothing(plan: &Plan) -> Self {
        Self { rooms: vec![false; plan.rooms.len()], outcomes: vec![[false; 2]; plan.script.steps.len()] }
    }

    /// Returns how many of these are new.
    pub(super) fn add(&mut self, room: RoomId, outcomes: &[Branch]) -> usize {
        let is_new = |seen: &mut bool| !core::mem::replace(seen, true);
        let new = outcomes
            .iter()
            .filter(|it| is_new(&mut self.outcomes[it.step][usize::from(it.has_failed)]))
            .count();
        new + usize::from(is_new(&mut self.rooms[room]))
    }

    pub(super) fn has(&self, branch: Branch) -> bool {
        self.outcomes[branch.step][usize::from(branch.has_failed)]
    }
}

/// Every outcome, with what follows it.
pub(super) fn branches(plan: &Plan) -> impl Iterator<Item = (Branch, &Next)> {
    let all = (0..plan.script.steps.len())
        .flat_map(|step| [false, true].map(|has_failed| Branch { step, has_failed }));
    all.map(|branch| (branch, &plan.script.outcome(branch).next))
}

/// "the choice `Pay` in `gate`", or "an event in `gate`".
pub(super) fn step_name(plan: &Plan, step: &Step) -> String {
    let room = Quoted(plan.rooms[step.room].id());
    if step.label.is_empty() {
        format!("an event in {room}")
    } else {
        format!("the choice {} in {room}", Quoted(&step.label))
    }
}

pub(super) fn in_words(causes: &[Cause]) -> String {
    let mut words = Vec::from_iter(causes.iter().map(|cause| cause.words.as_str()));
    words.dedup();
    let more = words.len().saturating_sub(MOST_CAUSES);
    words[..words.len() - more].join("; ")
        + &if more > 0 { format!("; and {more} more") } else { String::new() }
}

impl<'a> Blame<'a> {
    pub(super) fn new(plan: &'a Plan, reach: &'a Reach) -> Self {
        let (script, mut ways_in) = (&*plan.script, vec![Vec::new(); plan.rooms.len()]);
        for room in (0..plan.rooms.len()).filter(|&room| !plan.is_goal(room)) {
            plan.doors
                .of(room)
                .for_each(|(direction, door)| ways_in[door.to].push(Way::Exit(room, direction)));
        }
        let mut is_written =
            Vec::from_iter((0..script.variables.len()).map(|id| !script.declared.contains(&id)));
        let mut writes = Vec::from_iter(script.kinds.iter().flat_map(|kind| &kind.writes));
        for (branch, next) in branches(plan) {
            writes.extend(&script.outcome(branch).writes);
            script.steps[branch.step].cost.iter().for_each(|price| is_written[price.counter] = true);
            if let Next::Go(room) = *next {
                ways_in[room].push(Way::Outcome(branch));
            }
        }
        writes.into_iter().for_each(|write| is_written[write.variable()] = true);
        Self { plan, reach, ways_in, is_written, dead_end: None }
    }

    /// What stops the hero on each way to some rooms and outcomes. Empty if nothing leads there.
    pub(super) fn causes(&self, rooms: impl IntoIterator<Item = RoomId>, outcomes: &[Branch]) -> Vec<Cause> {
        let (mut walk, mut causes) = (Walk::new(rooms), Vec::new());
        let mut ways = Vec::from_iter(outcomes.iter().copied().map(Way::Outcome));
        loop {
            for way in ways.drain(..) {
                let from = match way {
                    Way::Exit(room, _) => room,
                    Way::Outcome(branch) => self.plan.script.steps[branch.step].room,
                };
                match way {
                    _ if !self.reach.rooms[from] => walk.extend([from]),
                    Way::Exit(room, direction) => causes.push(self.of_exit(room, direction)),
                    Way::Outcome(branch) => causes.push(self.of_outcome(branch)),
                }
            }
            let Some(room) = walk.next() else { return causes };
            ways.extend(&self.ways_in[room]);
        }
    }

    /// Whether a room that does not come lies straight beyond one that does.
    pub(super) fn is_at_the_edge(&self, room: RoomId) -> bool {
        self.ways_in[room].iter().any(|way| match *way {
            Way::Exit(from, _) => self.reach.rooms[from],
            Way::Outcome(branch) => self.reach.rooms[self.plan.script.steps[branch.step].room],
        })
    }

    pub(super) fn condition(&self, Guard { condition, written }: &Guard) -> String {
        let mut variables = condition.comparisons().into_iter().flat_map(|comparison| comparison.variables());
        let fixed =
            variables.find(|&id| !self.is_written[id]).map(|id| Quoted(self.plan.variable(id).name()));
        format!(
            "{}{}",
            Quoted(&written.name),
            fixed.map(|name| format!(" (nothing changes {name})")).unwrap_or_default()
        )
    }

    fn of_exit(&self, room: RoomId, direction: Direction) -> Cause {
        let (plan, gate) = (self.plan, self.plan.script.gate(room, direction));
        let key =
            plan.doors.get(room, direction).and_then(|door| door.key).map(|key| &plan.doors.locks[key].key);
        let needs = gate
            .map(|gate| self.condition(gate))
            .into_iter()
            .chain(key.map(|key| format!("the key {}", Quoted(&key.name))));
        let (needs, id) = (Vec::from_iter(needs).join(" and "), Quoted(plan.rooms[room].id()));
        let words = match needs.is_empty() {
            true => format!("the hero is never free to leave {id}"),
            false => format!("the exit {direction} of {id} needs {needs}"),
        };
        Cause { words, place: gate.map(|gate| &gate.written).or(key).and_then(|written| written.source.0) }
    }

    /// For an outcome that does not come, in a room that does.
    pub(super) fn of_outcome(&self, mut branch: Branch) -> Cause {
        let (steps, reach) = (&self.plan.script.steps, self.reach);
        while let Some(parent) = steps[branch.step]
            .parent
            .filter(|&it| !reach.has(it) && !reach.outcomes[branch.step].contains(&true))
        {
            branch = parent;
        }
        let (step, is_made) = (&steps[branch.step], reach.outcomes[branch.step].contains(&true));
        let name = step_name(self.plan, step);
        let words = match &step.test {
            _ if reach.has(branch) => format!("the hero does not live through {name}"),
            Some(test) if is_made => {
                let test = if let Trial::Condition(guard) = test {
                    format!(" {}", self.condition(guard))
                } else {
                    String::new()
                };
                format!(
                    "the test{test} of {name} never {}",
                    if branch.has_failed { "fails" } else { "passes" }
                )
            }
            _ => format!("{name} {}", self.needs(step)),
        };
        Cause { words, place: step.when.as_ref().and_then(|when| when.written.source.0).or(step.source.0) }
    }

    /// Whether a step was made `once` on the way to the dead end.
    fn is_spent(&self, step: &Step) -> bool {
        step.once.zip(self.dead_end).is_some_and(|(made, state)| state.variables.contains(made))
    }

    /// For an outcome that could have been another: the `once` that forbids a second try.
    pub(super) fn of_only_try(&self, branch: Branch) -> Option<Cause> {
        let steps = &self.plan.script.steps;
        let made = Some(&steps[branch.step]).filter(|step| step.test.is_some() || step.parent.is_some());
        let step = core::iter::successors(made, |step| Some(&steps[step.parent?.step]))
            .find(|step| self.is_spent(step) && self.reach.rooms[step.room])?;
        Some(Cause { words: format!("{} {}", step_name(self.plan, step), self.needs(step)), place: None })
    }

    /// What keeps a step from being made: "needs `warned` and 3 `gold`".
    pub(super) fn needs(&self, step: &Step) -> String {
        let (plan, stage) = (self.plan, &self.plan.script.rooms[step.room]);
        let costs = step
            .cost
            .iter()
            .map(|price| format!("{} {}", price.amount, Quoted(plan.variable(price.counter).name())));
        let needs =
            Vec::from_iter(step.when.iter().map(|when| self.condition(when)).chain(costs)).join(" and ");
        let is_a_parley = step.parley && step.parent.is_none() && !step.label.is_empty();
        let is_on_clear = stage.on_clear.iter().any(|&id| core::ptr::eq(&plan.script.steps[id], step));
        let has_monsters = !plan.rooms[step.room].monsters.is_empty();
        match () {
            _ if self.is_spent(step) => "comes only `once`".into(),
            _ if is_a_parley && !has_monsters => "is a `parley`, and no monster lives there".into(),
            _ if is_on_clear && !has_monsters => "is under `on_clear`, and no monster lives there".into(),
            _ if !needs.is_empty() => format!("needs {needs}"),
            _ if plan.is_goal(step.room) && !is_a_parley => {
                "is in the goal, where the game is won first".into()
            }
            _ if is_a_parley => "is a `parley`, which needs a living monster".into(),
            _ if step.once.is_some() => "comes only `once`".into(),
            _ => "is always forestalled by an event or a talk".into(),
        }
    }
}
