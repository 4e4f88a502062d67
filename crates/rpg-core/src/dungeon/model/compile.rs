//! Compiling a story's choices, events and endings, and reporting what is wrong with how they are written.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use super::builder::DungeonBuilder;
use super::choice::{Choice, Outcome, Test};
use super::doors::Doors;
use super::ending::Ending;
use super::names::Names;
use super::resolver::Resolver;
use super::room::{Room, RoomId};
use super::script::{Branch, Consequence, EndingId, Gate, Next, Script, Step, StepId, Trial};
use super::source::{Reference, Source};
use crate::limits::{self, STAT_LIMIT};
use crate::text::{Quoted, fold};

struct Compiler<'a, 'r> {
    names: Names<'a, 'r>,
    endings: BTreeMap<&'a str, EndingId>,
}

/// Where a choice is written.
#[derive(Clone, Copy)]
struct Setting {
    room: RoomId,
    parent: Option<Branch>,
    depth: usize,
    is_event: bool,
    /// Whether a monster may live in the room when it is made.
    may_be_guarded: bool,
}

impl Script {
    /// The builder's loot has been filled in.
    pub(crate) fn compile<'a>(
        builder: &'a DungeonBuilder,
        doors: &Doors,
        resolver: &'a mut Resolver<'_>,
    ) -> Self {
        let items = builder.rooms.iter().flat_map(Room::all_items).chain(builder.loot.iter().flatten());
        let names = Names::new(resolver, doors.locks.len(), &builder.variables, items);
        let mut compiler = Compiler { names, endings: BTreeMap::new() };
        builder.endings.iter().for_each(|ending| compiler.ending(ending));
        builder.rooms.iter().enumerate().for_each(|(id, room)| compiler.room(id, room));
        if !builder.variables.is_empty() {
            compiler.names.check_text(&builder.victory, builder.victory_source);
            compiler.names.check_text(&builder.defeat, builder.defeat_source);
        }

        let mut script = compiler.names.script;
        // A key that can be lost is counted, since the hero may have another.
        for kind in script.kinds.iter().filter(|kind| kind.carried.is_some()) {
            doors.keys.get(&fold(kind.item.name())).inspect(|&&key| script.variables[key].max = u32::MAX);
        }
        let has_gates = script.rooms.iter().any(|stage| !stage.gates.is_empty());
        Self { steers: has_gates || !script.steps.is_empty() || builder.goal.is_none(), ..script }
    }
}

impl<'a> Compiler<'a, '_> {
    fn ending(&mut self, ending: &'a Ending) {
        let (source, text) = (ending.id.source, self.names.text(&ending.text));
        self.names.resolver.check(source, limits::name(ending.id()));
        let is_new = self.endings.insert(ending.id(), self.names.script.endings.len()).is_none();
        self.names
            .require(is_new, source, || format!("there are two endings called {}", Quoted(ending.id())));
        self.names.script.endings.push(text);
    }

    fn room(&mut self, id: RoomId, room: &Room) {
        let setting = Setting { room: id, parent: None, depth: 1, is_event: true, may_be_guarded: true };
        let on_entry = self.steps(&room.on_entry, setting);
        let on_clear = self.steps(&room.on_clear, Setting { may_be_guarded: false, ..setting });
        let choices = self.steps(&room.choices, Setting { is_event: false, ..setting });

        let names = &mut self.names;
        let (description, mut scenery, mut gates) = (names.text(&room.description), Vec::new(), Vec::new());
        let mut things = BTreeSet::new();
        for thing in &room.scenery {
            let why = || format!("the room's scenery has {} twice", Quoted(&thing.name.name));
            names.require(things.insert(fold(&thing.name.name)), thing.name.source, why);
            names.resolver.check(thing.name.source, limits::name(&thing.name.name));
            scenery.push(names.text(&thing.text));
        }
        if !names.script.names.is_empty() {
            names.check_text(&room.effect_text, room.effect_text_source);
        }
        for exit in &room.exits {
            names.check_text(&exit.blocked, exit.blocked_source);
            let why = || "an exit with `blocked` needs a `when`, to say when it is open".into();
            names.require(exit.when.is_some() || exit.blocked.is_empty(), exit.blocked_source, why);
            let when = exit.when.as_ref().and_then(|when| names.guard(when, false));
            gates.extend(when.map(|when| Gate { direction: exit.direction, when }));
        }
        let stage = &mut names.script.rooms[id];
        (stage.on_entry, stage.on_clear, stage.choices) = (on_entry, on_clear, choices);
        (stage.description, stage.scenery, stage.gates) = (description, scenery, gates);
    }

    fn steps(&mut self, choices: &[Choice], setting: Setting) -> Vec<StepId> {
        let why = || format!("choices lie within each other deeper than the limit of {}", Choice::DEEPEST);
        if choices.is_empty()
            || self.names.require(setting.depth <= Choice::DEEPEST, choices[0].source, why).is_none()
        {
            return Vec::new();
        }
        let mut labels = BTreeSet::new();
        for choice in choices.iter().filter(|choice| !choice.label.is_empty()) {
            let is_new = labels.insert((
                fold(&choice.label),
                choice.parley,
                choice.when.as_ref().map(|when| &when.name),
            ));
            let why = || {
                format!(
                    "two choices called {} are open at once; give one another label",
                    Quoted(&choice.label)
                )
            };
            self.names.require(is_new, choice.source, why);
        }
        choices.iter().map(|choice| self.step(choice, setting)).collect()
    }

    fn step(&mut self, choice: &Choice, setting: Setting) -> StepId {
        self.check_step(choice, setting);
        let (id, names) = (self.names.script.steps.len(), &mut self.names);
        let test = match &choice.test {
            Some(Test::Chance(chance)) => Some(Trial::Chance(*chance)),
            Some(Test::Condition(written)) => names.guard(written, true).map(Trial::Condition),
            None => None,
        };
        let step = Step {
            room: setting.room,
            parent: setting.parent,
            label: choice.label.clone(),
            when: choice.when.as_ref().and_then(|when| names.guard(when, false)),
            once: choice.once.then(|| names.add_variable(0, 1)),
            parley: choice.parley,
            cost: choice.cost.iter().filter_map(|cost| names.price(cost)).collect(),
            test,
            outcomes: Default::default(),
            source: choice.source,
        };
        names.script.steps.push(step);
        let is_listed = !setting.is_event && setting.parent.is_none();
        let may_be_guarded = if is_listed { choice.parley } else { setting.may_be_guarded };
        for (has_failed, outcome) in [(false, &choice.outcome), (true, &choice.otherwise)] {
            let inside = Setting { parent: Some(Branch { step: id, has_failed }), may_be_guarded, ..setting };
            self.names.script.steps[id].outcomes[usize::from(has_failed)] =
                self.outcome(outcome, inside, choice.source);
        }
        id
    }

    fn check_step(&mut self, choice: &Choice, Setting { is_event, .. }: Setting) {
        let go = choice.outcome.go.as_ref().or(choice.otherwise.go.as_ref()).map(|go| go.source);
        let cost = choice.cost.first().map(|cost| cost.variable.source);
        let is_idle = choice.test.is_none() && choice.otherwise != Outcome::new();
        let faults = [
            (
                (is_event && !choice.label.is_empty()).then_some(choice.source),
                "an event has no `label`; put it under `choices` to have it chosen",
            ),
            (cost.filter(|_| is_event), "an event has no `cost`; use `when` and `add`"),
            (go.filter(|_| is_event), "an event has no `go`; give it `choices`, with one that has"),
            (
                (!is_event && choice.label.trim().is_empty()).then_some(choice.source),
                "a choice needs a `label`",
            ),
            (is_idle.then_some(choice.otherwise.source), "`otherwise` needs a `test` that can fail"),
        ];
        for (source, why) in faults {
            source.inspect(|&source| self.names.resolver.error(source, why));
        }
        self.names.require_each_once("cost", &mut choice.cost.iter().map(|cost| &cost.variable));
        if !choice.label.trim().is_empty()
            && self.names.resolver.check(choice.source, limits::name(&choice.label)).is_some()
        {
            self.names.check_text(&choice.label, choice.source);
        }
    }

    fn outcome(&mut self, outcome: &Outcome, setting: Setting, source: Source) -> Consequence {
        let Outcome { changes, take, give, dismiss, text, effect, ending, go, choices, .. } = outcome;
        let names = &mut self.names;
        let ways = [("ending", ending.is_some()), ("go", go.is_some()), ("choices", !choices.is_empty())];
        let ways = Vec::from_iter(ways.into_iter().filter(|way| way.1).map(|way| way.0));
        let why =
            || format!("an outcome has both `{}` and `{}`; only one of them can follow", ways[0], ways[1]);
        names.require(ways.len() < 2, go.as_ref().or(ending.as_ref()).map_or(source, |way| way.source), why);
        let why = match setting.is_event {
            true => "`dismiss` does nothing in `on_clear`, when the monsters are gone already",
            false => {
                "`dismiss` needs `parley = true`: other choices are open only once the monsters are gone"
            }
        };
        names.require(!dismiss || setting.may_be_guarded, outcome.dismiss_source, || why.into());
        let most = i64::from(STAT_LIMIT);
        names.resolver.check(source, limits::range("an effect", effect.most().into(), -most, most));

        let gifts = &mut names.script.rooms[setting.room].gifts;
        gifts.extend(give.iter().cloned());
        let mut consequence = Consequence {
            give: gifts.len() - give.len()..gifts.len(),
            writes: names.writes(changes),
            take: take.iter().map(|name| names.counted(name)).collect(),
            dismiss: *dismiss,
            text: names.text(text),
            effect: Some(*effect).filter(|effect| effect.most() != 0),
            next: Next::Stay,
        };
        let replies = self.steps(choices, Setting { depth: setting.depth + 1, is_event: false, ..setting });
        let room = go.as_ref().and_then(|go| self.names.resolver.room(go, "a `go`"));
        let ending = ending.as_ref().and_then(|ending| self.ending_id(ending));
        let talk = (!replies.is_empty()).then_some(Next::Talk(replies));
        consequence.next = ending.map(Next::End).or(room.map(Next::Go)).or(talk).unwrap_or_default();
        consequence
    }

    fn ending_id(&mut self, id: &Reference) -> Option<EndingId> {
        let found = self.endings.get(id.name.as_str()).copied();
        if found.is_none() {
            let advice = if self.endings.is_empty() { "; declare it under [endings]" } else { "" };
            let message = format!("there is no ending {}{advice}", Quoted(&id.name));
            self.names.resolver.unknown(id, message, self.endings.keys().copied(), self.endings.len());
        }
        found
    }
}
