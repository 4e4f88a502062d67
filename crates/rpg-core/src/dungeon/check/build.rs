//! Checking a dungeon as it is built. Code, files and saves all come through here.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use super::{reach, story};
use crate::combat::{Hero, MOST_FOES, SetupError};
use crate::dungeon::model::{
    Consequence, Direction, Doors, Dungeon, DungeonBuilder, Ending, Next, Plan, Resolver, Room, RoomId,
    Script, default_loot,
};
use crate::dungeon::parse::is_taken;
use crate::fault::{Findings, Place};
use crate::monster::Stats;
use crate::naming::canonical;
use crate::text::{Quoted, fold};
use crate::uncompared::Uncompared;
use crate::{Fault, Faults, limits};

/// Every battle by the tabletop's rules counts each of them.
const MOST_USABLE_ITEMS: usize = 200;

impl DungeonBuilder {
    /// Checks the dungeon, following keys and locks to prove that its goal can be reached. A story gets a quick
    /// [check](crate::odds::check_story) of its own.
    ///
    /// # Errors
    /// Every fault found: a bad stat or name, an unknown room, exits that contradict each other, a key that no room
    /// holds or monster drops, a goal that cannot be reached, or too many rooms.
    pub fn build(self) -> Result<Dungeon, Faults> {
        let mut findings = Findings::default();
        self.check_contents(&mut findings);
        for (is_there, what) in [(self.start.is_some(), "start"), (self.can_be_won(), "goal")] {
            if !is_there {
                findings.error(None, format!("the dungeon has no {what}"));
            }
        }
        self.link(findings, true)
    }

    /// Whether it has a goal or a winning ending.
    pub(crate) fn can_be_won(&self) -> bool {
        self.goal.is_some() || self.endings.iter().any(Ending::wins)
    }

    /// A file's reader makes these checks itself, so that it can point at each value.
    fn check_contents(&self, findings: &mut Findings) {
        let mut check = |whose: &dyn core::fmt::Display, result: Result<(), SetupError>| {
            findings.check(None, result.map_err(|error| format!("{whose}: {error}")));
        };
        check(&"the title", limits::name(&self.title));
        check(&"the victory message", limits::prose(&self.victory));
        check(&"the defeat message", limits::prose(&self.defeat));
        check(&"the hero", self.check_starting_health());
        check(&"the hero", self.hero.check());
        for item in self.loot.iter().flatten() {
            check(&"the loot", item.check(self.hero.skills()));
        }
        for room in &self.rooms {
            let mut check = |result| check(&format_args!("room {}", Quoted(&room.id)), result);
            check(limits::name(&room.id));
            check(room.name.as_deref().map_or(Ok(()), limits::name));
            check(limits::range(
                "an effect",
                room.effect.most().into(),
                -i64::from(Stats::LIMIT),
                Stats::LIMIT.into(),
            ));
            check(limits::prose(&room.effect_text));
            room.all_items().for_each(|item| check(item.check(self.hero.skills())));
            room.monsters.iter().for_each(|foe| check(foe.check()));
            let names = room.exits.iter().flat_map(|exit| [exit.key(), exit.name()]).flatten();
            names.for_each(|name| check(limits::name(name)));
        }
    }

    fn check_starting_health(&self) -> Result<(), SetupError> {
        let most = self.hero.stats().health().into();
        self.starting_health
            .map_or(Ok(()), |health| limits::range("`starting_health`", health.into(), 1, most))
    }

    /// Resolves names, and checks the ways between rooms. `whole` is false if the reader had to skip an exit.
    pub(crate) fn link(mut self, mut findings: Findings, whole: bool) -> Result<Dungeon, Faults> {
        let (loot, rooms) = (self.loot.get_or_insert_with(default_loot), &self.rooms);
        if let Some(extra) = rooms.get(Dungeon::MAX_ROOMS) {
            let message = "the dungeon has more rooms than the limit of 20,000";
            return Err(Fault::error(extra.source.0, message).into());
        }
        if let Some(room) = rooms.iter().find(|room| loot.is_empty() && room.loot.hits() > 0) {
            let message =
                format!("room {} has a chance of loot, but the loot table is empty", Quoted(&room.id));
            findings.error(room.source.0, message);
        }

        for room in rooms.iter().filter(|room| room.together && room.monsters.len() > MOST_FOES) {
            let message = format!(
                "room {} has more monsters `together` than the limit of {MOST_FOES}",
                Quoted(&room.id)
            );
            findings.error(room.source.0, message);
        }

        let ids = index(rooms, &mut findings);
        let mut resolver = Resolver::new(rooms, &ids, &mut findings);
        let start = self.start.as_ref().and_then(|start| resolver.room(start, "the start"));
        let goal_source = self.goal.as_ref().and_then(|goal| goal.source.0);
        let goal = self.goal.as_ref().and_then(|goal| resolver.room(goal, "the goal"));
        let doors = Doors::resolve(&mut resolver);
        let script = Script::compile(&self, &doors, &mut resolver);
        let whole = whole && resolver.is_whole();
        for (id, room) in rooms.iter().enumerate() {
            check_exit_names(room, |way| doors.get(id, way).is_some(), &mut findings);
        }

        // Missing ends were reported above, so 0 stands in only for a plan that is about to be dropped.
        let (linked, has_goal) = (start.is_some() && goal.is_some(), goal.is_some());
        let Self {
            title,
            victory,
            defeat,
            hero,
            starting_health,
            mut rooms,
            loot,
            variables,
            endings,
            aim,
            ..
        } = self;
        let wins =
            |outcome: &Consequence| matches!(outcome.next, Next::End(ending) if endings[ending].wins());
        let first_win =
            || script.steps.iter().find(|step| step.outcomes.iter().any(wins)).map(|step| step.room);
        let (start, goal) = (start.unwrap_or(0), goal.or_else(first_win).unwrap_or(0));
        doors.write_exits(&mut rooms);
        let mut plan = Plan {
            starting_health: starting_health.unwrap_or(hero.stats().health()),
            title,
            victory,
            defeat,
            hero,
            rooms,
            ids,
            doors,
            start,
            goal,
            has_goal,
            aim: aim.and_then(|aim| endings.iter().position(|ending| ending.id() == aim)),
            variables,
            endings,
            script: Uncompared(script),
            watched_moves: Default::default(),
            loot: loot.unwrap_or_default(),
            warnings: Default::default(),
            moves: Default::default(),
            skills: 0,
            tabletop: Default::default(),
            item_moves: Default::default(),
            item_keys: Default::default(),
            has_secrets: false,
            rosters: Default::default(),
        };
        plan.index();
        let foes = plan.rooms.iter().flat_map(|room| room.monsters.chunk_by(PartialEq::eq));
        let moves = plan.moves.iter().chain(foes.clone().flat_map(|like| like[0].moves().iter()));
        let profiles = foes.map(|like| like[0].profile()).chain([plan.hero.profile()]);
        findings.check(None, crate::combat::check_limits(moves, profiles));
        if plan.is_tabletop() && plan.item_moves.len() > MOST_USABLE_ITEMS {
            findings.error(
                None,
                "a dungeon by the tabletop's rules may have at most 200 different items with a `use`",
            );
        }
        // An item may cost from the hero's pools.
        if plan.hero.check().is_ok() {
            findings.check(None, plan.hero.profile().check(&plan.moves[plan.skills..]));
        }
        // With an exit lost to another fault, "cannot be reached" would only be noise.
        if linked && whole && !plan.script.steers {
            reach::check(&plan, goal_source, &mut findings);
        }
        let mut dungeon = Dungeon(Arc::new(plan));
        if dungeon.is_story() && whole && !findings.has_errors() && !self.is_trusted {
            story::check(&dungeon, false, &mut findings);
        }
        if let Some(place) = self.unwritten_heals.0.filter(|_| !findings.has_errors()) {
            check_heals(&dungeon, place, &mut findings);
        }
        Arc::make_mut(&mut dungeon.0).warnings.0 = findings.finish()?;
        Ok(dungeon)
    }
}

/// The author of a story with no monsters may not know that its hero has the usual heals.
fn check_heals(dungeon: &Dungeon, place: Place, findings: &mut Findings) {
    let heals = dungeon.hero().heals();
    if heals > 0 && dungeon.is_peaceful() && dungeon.health_matters() {
        let message = format!(
            "the hero has {heals} `heals` of {} health, even in a story with no monsters; under [hero], write \
             heals = 0 if wounds should last, or heals = {heals} if that is meant",
            Hero::HEAL
        );
        findings.add(Fault::warning(Some(place), message));
    }
}

/// An exit's name is typed alone, so it must mean nothing else.
fn check_exit_names(room: &Room, has_exit: impl Fn(Direction) -> bool, findings: &mut Findings) {
    let mut names = BTreeMap::new();
    for (exit, name) in room.exits.iter().filter_map(|exit| Some((exit, exit.name.as_ref()?))) {
        let why = if is_taken(&name.name, exit.direction, &has_exit) {
            "is a command already; for something to do, use `choices`"
        } else if *names.entry(canonical(&fold(&name.name))).or_insert(exit.direction) != exit.direction {
            "is the name of another exit there"
        } else {
            continue;
        };
        let message =
            format!("the name {} for {} of {} {why}", Quoted(&name.name), exit.direction, Quoted(&room.id));
        findings.error(name.source.0, message);
    }
}

fn index(rooms: &[Room], findings: &mut Findings) -> BTreeMap<String, RoomId> {
    let mut ids = BTreeMap::new();
    for (at, room) in rooms.iter().enumerate() {
        if *ids.entry(room.id.clone()).or_insert(at) != at {
            findings.error(room.source.0, format!("there are two rooms called {}", Quoted(&room.id)));
        }
    }
    ids
}
