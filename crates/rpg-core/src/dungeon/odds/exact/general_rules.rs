//! A dungeon that uses the tabletop's rules, as the general solver sees it.
//!
//! The other tables here rest on steps that can be decided apart from the healths, and on more never being worse. Neither
//! holds at the tabletop, so this is the real game, cut into the engine's own steps.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::Status;
use crate::combat::{Action, Battle, Choice, Silence, Stage};
use crate::dice::{Dice, pick};
use crate::dungeon::explore::{self, Canonical, Key, gather, gathering};
use crate::dungeon::model::{Direction, Dungeon, EndingId, RoomId, StepId};
use crate::dungeon::odds::slip::slips;
use crate::dungeon::play::{Combat, ResolvedCommand, Run, State};
use crate::game::Log;
use crate::solve::{Ending, Rules};

pub(super) struct GeneralRules {
    pub dungeon: Dungeon,
    pub canonical: Canonical,
    mistakes: f64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// Before the first room's loot is rolled.
    Start,
    Pause(Arc<Site>),
    /// A step of its own, so that a report can see the hero's health before a room's effect.
    Leaving(Arc<Site>, Direction),
    /// The same, for a `go`.
    Travelling(Arc<Site>, RoomId),
    Battle {
        site: Arc<Site>,
        battle: Battle,
        due: Due,
        has_fled: bool,
    },
    Won(RoomId, Option<EndingId>),
    Lost(RoomId, Option<EndingId>),
}

/// A state, without whatever its battle holds. All the steps of that battle share it.
pub(super) struct Site {
    /// The state is compared at nearly every step.
    key: Key,
    hash: u64,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Due {
    /// Whatever the battle says. Before a choice, that is the chance of a mistake.
    Step,
    /// A choice that is sure to be the one meant.
    Meant,
    /// The command that begins the battle: an action's place, if it is not flight, and its target.
    First(Option<u16>, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Do(explore::Deed),
    /// Takes every item that the story does not watch.
    Gather,
    /// Begins a battle with the monster at a place.
    Engage(Action, usize),
    Make(Choice),
    Proceed,
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Site {}

impl Hash for Site {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl Site {
    fn of(state: State) -> Arc<Self> {
        let key = Key::of(&state);
        Arc::new(Self { hash: key.finish(), key, state })
    }
}

impl Node {
    /// `None` at the start.
    pub(super) fn room(&self) -> Option<RoomId> {
        match self {
            Self::Pause(site)
            | Self::Leaving(site, _)
            | Self::Travelling(site, _)
            | Self::Battle { site, .. } => Some(site.state.room),
            Self::Won(room, _) | Self::Lost(room, _) => Some(*room),
            Self::Start => None,
        }
    }
}

impl Deed {
    /// For a game in the node that it is of.
    pub(super) fn command(self, dungeon: &Dungeon, state: &State) -> Option<ResolvedCommand> {
        Some(match self {
            Self::Do(deed) => deed.command(&dungeon.0, state)?,
            Self::Gather => gathering(&dungeon.0, state)?,
            Self::Engage(action, at) => ResolvedCommand::Fight(action, at),
            Self::Make(choice) => state.resolved(&dungeon.0, state.combat.as_ref()?, choice),
            Self::Proceed => return None,
        })
    }
}

impl GeneralRules {
    pub(super) fn new(dungeon: &Dungeon, avoided: Vec<bool>, mistakes: f64) -> Self {
        Self { dungeon: dungeon.clone(), canonical: Canonical::new(&dungeon.0, avoided), mistakes }
    }

    pub(super) fn node(&self, mut state: State) -> Node {
        match state.status(&self.dungeon.0) {
            Status::Playing => {}
            Status::Won => return Node::Won(state.room, state.plot.ending),
            Status::Lost | Status::Drawn => return Node::Lost(state.room, state.plot.ending),
        }
        let (health, supplies, combat) = (state.health, state.supplies.clone(), state.combat.take());
        let state = State { health, supplies, ..self.canonical.reduce(&self.dungeon.0, state) };
        match combat {
            Some(combat) => Self::battle(state, combat, Due::Step),
            None => Node::Pause(Site::of(state)),
        }
    }

    /// The same, once the hero is sure to make no mistake in the choice in hand.
    pub(super) fn sure_node(&self, state: State) -> Node {
        let mut node = self.node(state);
        if let Node::Battle { due, .. } = &mut node {
            *due = if self.mistakes > 0.0 { Due::Meant } else { Due::Step };
        }
        node
    }

    fn battle(mut state: State, mut combat: Combat, due: Due) -> Node {
        let battle = core::mem::take(&mut combat.battle);
        (state.health, state.supplies.heals) = (0, 0);
        state.supplies.uses.clear();
        if combat.roster.sides().is_tabletop() {
            state.supplies.spent.clear();
        }
        state.combat = Some(Combat { at: if combat.is_pack() { 0 } else { combat.at }, ..combat });
        Node::Battle { site: Site::of(state), battle, due, has_fled: false }
    }

    fn deeds(&self, state: &State) -> Vec<Deed> {
        let plan = &*self.dungeon.0;
        if gathering(plan, state).is_some() {
            return [Deed::Gather].into();
        }
        let mut deeds = Vec::from_iter(self.canonical.deeds(plan, state).into_iter().map(Deed::Do));
        if state.plot.talk.is_some() {
            return deeds;
        }
        let actions =
            || [Action::Attack, Action::Heal].into_iter().chain(state.usable(plan).map(Action::Use));
        let is_pack = state.faces_pack(plan);
        for at in (0..state.monsters.len()).filter(|&at| is_pack || self.canonical.leads_run(state, at)) {
            if !state.rolls_initiative(plan, at) {
                let opens = |&action: &Action| {
                    action.aims(&plan.moves) && state.allows_at(plan, action, Some(at)).is_ok()
                };
                deeds.extend(actions().filter(opens).map(|action| Deed::Engage(action, at)));
            } else if at == 0 || !is_pack {
                deeds.push(Deed::Engage(Action::Attack, at));
            }
        }
        let rests =
            |&action: &Action| action.only_heals(&plan.moves) && state.allows_at(plan, action, None).is_ok();
        deeds.extend(actions().filter(rests).map(|action| Deed::Do(explore::Deed::Rest(action))));
        deeds.extend(state.way_back.map(|_| Deed::Engage(Action::Flee, 0)));
        deeds
    }

    fn after(&self, site: &Site, dice: &mut dyn Dice, play: &dyn Fn(&mut State, &mut Run<'_>)) -> Node {
        let (mut state, log) = (site.state.clone(), &mut Log::discarded());
        let run = &mut Run::new(&self.dungeon.0, dice, log);
        play(&mut state, run);
        state.settle(run);
        self.node(state)
    }

    fn after_choice(&self, site: &Site, step: StepId, dice: &mut dyn Dice) -> Node {
        let (mut state, log) = (site.state.clone(), &mut Log::discarded());
        let run = &mut Run::new(&self.dungeon.0, dice, log);
        if let Some(room) = state.happen(step, run) {
            return Node::Travelling(Site::of(state), room);
        }
        state.settle(run);
        self.node(state)
    }

    /// One step of a battle. Gives the node after it, if the battle is over.
    fn fight(&self, node: &mut Node, deed: Deed, mut dice: &mut dyn Dice) -> Option<Node> {
        let Node::Battle { site, battle, due, has_fled } = node else { return None };
        let (state, combat) = (&site.state, site.state.combat.as_ref()?);
        let sides = state.sides(combat);
        let (choice, is_step) = match (deed, core::mem::replace(due, Due::Step)) {
            (Deed::Make(choice), _) => (Some(choice), true),
            (_, Due::First(place, target)) => {
                let action = place.map_or(Action::Flee, |place| Action::nth(place.into()));
                let first = Choice { action, target: target.into() };
                let left = sides.open_with(battle, first, &mut dice, &mut Silence);
                (left, left.is_some())
            }
            _ if battle.cursor().is_forced(1) => (None, true),
            _ if slips(self.mistakes, dice) => (pick(dice, &state.choices(sides, battle)).copied(), true),
            _ => {
                *due = Due::Meant;
                return None;
            }
        };
        *has_fled |= choice.is_some_and(|choice| choice.action == Action::Flee);
        if is_step {
            sides.step(battle, choice, &mut dice, &mut Silence);
        }
        match sides.status(battle) {
            Status::Playing if battle.cursor().stage != Stage::Fled => None,
            Status::Lost | Status::Drawn => Some(Node::Lost(state.room, None)),
            _ => {
                let (mut state, combat) = (state.clone(), Combat { battle: battle.take(), ..combat.clone() });
                state.supplies.escapes -= u32::from(*has_fled);
                state.end_round(combat, &mut Run::new(&self.dungeon.0, dice, &mut Log::discarded()));
                Some(self.node(state))
            }
        }
    }

    fn advance(&self, node: &mut Node, deed: Deed, dice: &mut dyn Dice) {
        let plan = &*self.dungeon.0;
        *node = match (&*node, deed) {
            (Node::Start, _) => self.node(State::start(plan, dice)),
            (Node::Pause(site), Deed::Do(explore::Deed::Go(way))) => Node::Leaving(site.clone(), way),
            (Node::Pause(site), Deed::Do(explore::Deed::Choose(step))) => self.after_choice(site, step, dice),
            (Node::Pause(site), Deed::Do(deed)) => {
                self.after(site, dice, &|state, run| deed.perform(state, run))
            }
            (Node::Pause(site), Deed::Gather) => self.after(site, dice, &gather),
            (Node::Pause(site), Deed::Engage(action, at)) => {
                let combat = site.state.combat_with(plan, at);
                let Choice { target, .. } = combat.roster.sides().choice_against(action, combat.place(at));
                let due = Due::First(action.place().map(|place| place as u16), target as u8);
                Self::battle(site.state.clone(), combat, due)
            }
            (Node::Pause(site), _) => Node::Lost(site.state.room, None),
            (Node::Leaving(site, way), _) => {
                self.after(site, dice, &|it, run| explore::Deed::Go(*way).perform(it, run))
            }
            (Node::Travelling(site, room), _) => {
                self.after(site, dice, &|state, run| state.travel(*room, run))
            }
            _ => match self.fight(node, deed, dice) {
                Some(next) => next,
                None => return,
            },
        };
    }
}

impl Rules for GeneralRules {
    type State = Node;
    type Action = Deed;

    fn ending(&self, node: &Node) -> Option<Ending> {
        match node {
            Node::Won(..) => Some(Ending::Won),
            Node::Lost(..) => Some(Ending::Lost),
            _ => None,
        }
    }

    fn actions(&self, node: &Node) -> impl IntoIterator<Item = Deed> {
        let deeds = match node {
            Node::Pause(site) => self.deeds(&site.state),
            Node::Battle { site, battle, due, .. }
                if *due == Due::Meant
                    || (*due == Due::Step && self.mistakes == 0.0 && !battle.cursor().is_forced(1)) =>
            {
                let choices =
                    site.state.combat.iter().flat_map(|it| site.state.choices(site.state.sides(it), battle));
                choices.map(Deed::Make).collect()
            }
            _ => Vec::new(),
        };
        let forced = deeds.is_empty().then_some(Deed::Proceed);
        deeds.into_iter().chain(forced)
    }

    fn step(&self, node: &mut Node, deed: &Deed, dice: &mut impl Dice) {
        self.advance(node, *deed, dice);
    }

    /// A battle's site is counted where it begins.
    fn heap_size(&self, node: &Node) -> usize {
        let of = |Site { state, .. }: &Site| 1000 + 170 * state.visits.len() + 8 * state.monsters.len();
        match node {
            Node::Pause(site) | Node::Travelling(site, _) => of(site),
            Node::Battle { site, battle, due: Due::First(..), .. } => of(site) + battle.heap_size(),
            Node::Battle { battle, .. } => battle.heap_size(),
            _ => 0,
        }
    }
}
