//! Playing the real game by a plan: each command is the one whose outcomes the plan values most.

use alloc::vec::Vec;
use core::cell::Cell;

use super::graph::Half;
use super::planner::Planned;
use super::round::Round;
use super::supplies::{Sort, free_actions, is_counted};
use super::threat::Threat;
use super::values::{BattleValues, Pause};
use crate::Status;
use crate::combat::{Action, Choice, Event, HERO, Stage};
use crate::dungeon::model::{Direction, Door, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::game::Log;
use crate::learn::{Candidate, Spread, add_candidates, race};

/// Near death a rare roll decides the game, so the best choices are weighed so many times.
const PASSES_NEAR_DEATH: u32 = 5;
/// What spending anything costs at least, as a share of the worth, so that nothing is spent for no gain.
const LEAST_PRICE: f32 = 2e-6;

/// Where a game stands in its plan.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// The one that the hero is at, or on the way to.
    node: usize,
    /// While on the way: the stop that it is from, its place among that stop's ways, and the leg last taken.
    way: Option<(usize, usize, usize)>,
    /// The rounds in a row in which the hero has neither struck nor spent anything.
    waited: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub plan: &'a Plan,
    pub planned: &'a Planned,
    pub threats: &'a [Threat],
    pub state: &'a State,
}

impl Place {
    pub(super) fn at(node: usize) -> Self {
        Self { node, ..Self::default() }
    }
}

impl Turn<'_> {
    /// For a game that goes on, and that has entered at most one new room since. `None` if it has left the plan.
    pub(super) fn command(self, place: &mut Place) -> Option<ResolvedCommand> {
        let Self { planned: Planned { tour, detail, .. }, state, .. } = self;
        loop {
            let (node, is_hurt) = (&tour.nodes[place.node], state.health < state.stats.health());
            let stop = &tour.stops[node.stop];
            if state.room == stop.room {
                place.way = None;
                if state.opponent().is_none() && !state.floor().is_empty() {
                    return Some(ResolvedCommand::TakeAll);
                } else if !state.monsters.is_empty() {
                    return self.fight(place);
                } else if stop.is_spring
                    && is_hurt
                    && let Some(out) = self.go_by(|door| self.is_safe(door))
                {
                    return Some(out);
                }
            } else if !state.monsters.is_empty() {
                return None;
            } else if place.way.is_some() {
                return self.walk(place);
            } else if stop.is_spring || (self.has_monsters(stop.room) && !stop.can_be_left) {
                return self.go_by(|door| door.to == stop.room);
            }
            let (held, column) = (detail.classes.held(&state.supplies), detail.column(state.health));
            let worth = |way: usize| {
                let table = &tour.values(node.next[way]).entry.resting;
                table.get(&table.layers.blend(&held), 0.0, column)
            };
            let better = |best: usize, way: usize| {
                if worth(way) > worth(best) * (1.0 + LEAST_PRICE) { way } else { best }
            };
            let way = (0..node.next.len()).reduce(better)?;
            *place = Place { node: node.next[way], way: Some((node.stop, way, 0)), waited: 0 };
        }
    }

    fn has_monsters(self, room: RoomId) -> bool {
        self.state.visits.get(room).is_none_or(|visit| !visit.left_alive.is_empty())
    }

    /// Whether the hero can step through a door and back unharmed.
    fn is_safe(self, door: Door) -> bool {
        let room = &self.plan.rooms[door.to];
        !door.one_way && !self.has_monsters(door.to) && (room.once || room.effect.most() >= 0)
    }

    fn go_by(self, is_wanted: impl Fn(Door) -> bool) -> Option<ResolvedCommand> {
        let mut doors = self.plan.doors.of(self.state.room);
        doors
            .find(|&(_, door)| self.state.opens(door) && is_wanted(door))
            .map(|(direction, _)| self.go(direction))
    }

    fn go(self, direction: Direction) -> ResolvedCommand {
        self.state
            .known_door(self.plan, direction)
            .map_or(ResolvedCommand::Search, |_| ResolvedCommand::Go(direction))
    }

    fn walk(self, Place { node, way, .. }: &mut Place) -> Option<ResolvedCommand> {
        let ((from, way, leg), tour) = (way.as_mut()?, &self.planned.tour);
        let legs = &tour.stops[*from].ways[*way].legs;
        *leg = (*leg..legs.len()).chain(0..*leg).find(|&at| legs[at].from == self.state.room)?;
        let direction = legs[*leg].direction;
        self.plan.doors.get(self.state.room, direction).filter(|&door| self.state.opens(door))?;
        let has_effect = *leg + 1 == legs.len() && tour.stops[tour.nodes[*node].stop].has_effect;
        Some(
            has_effect
                .then(|| self.rest(&tour.values(*node).entry))
                .flatten()
                .unwrap_or_else(|| self.go(direction)),
        )
    }

    /// Of each class, the weakest, the strongest and the middle one of those that the hero can use now.
    fn spendable(self) -> Vec<Action> {
        let (Self { plan, state, .. }, mut actions) = (self, Vec::new());
        let is_held = |&action: &Action| {
            (state.supplies.left(action).is_some() || !is_counted(action, plan.hero.skills()))
                && state.allows(plan, action).is_ok()
        };
        for class in &self.planned.detail.classes.list {
            let first = actions.len();
            actions.extend(class.members.iter().copied().filter(is_held));
            let (last, mut places) = ((actions.len() - first).saturating_sub(1), 0_usize..);
            let is_kept = |at: usize| {
                at == last || (class.typical.sort != Sort::Useless && (at == 0 || at == last / 2))
            };
            actions.retain(|_| places.next().is_some_and(|at| at.checked_sub(first).is_none_or(is_kept)));
        }
        actions
    }

    /// The best heal before going on, if any is better than none.
    fn rest(self, Pause { going_on, resting }: &Pause) -> Option<ResolvedCommand> {
        let (Self { plan, state, .. }, detail) = (self, &self.planned.detail);
        let held = detail.classes.held(&state.supplies);
        let mut best = (None, going_on.get(&going_on.layers.blend(&held), 0.0, detail.column(state.health)));
        for action in self.spendable().into_iter().filter(|action| action.only_heals(&plan.moves)) {
            let blend = resting.layers.blend(&detail.classes.after(held, action));
            let worth = |dice: &mut Spread| {
                let mut health = state.health;
                action.heal(
                    &plan.moves,
                    &mut health,
                    state.stats.health(),
                    dice,
                    &mut Log::<Event>::discarded(),
                );
                resting.get(&blend, 0.0, detail.column(health))
            };
            let worth =
                mean(Spread::each(Spread::FULL, Spread::SHIFTS[0]).map(|dice| [dice; 2]), |[dice, _]| {
                    worth(dice)
                });
            if worth * (1.0 - LEAST_PRICE) > best.1 {
                best = (Some(action), worth);
            }
        }
        best.0.map(ResolvedCommand::Rest)
    }

    pub(super) fn fight(self, place: &mut Place) -> Option<ResolvedCommand> {
        let Self { plan, planned: Planned { tour, sites, .. }, state, .. } = self;
        let (groups, is_pack) = (&sites[state.room].as_ref()?.groups, plan.rooms[state.room].together);
        let number = if is_pack { 0 } else { groups.len().checked_sub(state.monsters.len())? };
        let (group, values) = (groups.get(number)?, tour.values(place.node).battles.get(number)?);
        let at = if is_pack {
            0
        } else {
            state.monsters.iter().position(|&monster| monster == group.monsters[0])?
        };
        match state.opponent() {
            Some(engaged) if engaged != at && !is_pack => return None,
            None if let Some(rest) = self.rest(&values.before) => return Some(rest),
            _ => {}
        }
        // Each fighter's place in the threat's battles, which have all that the plan expects.
        let alive = state.monsters.iter().skip(at).take(if is_pack { usize::MAX } else { 1 });
        let places = alive.map(|monster| Some(1 + group.monsters.binary_search(monster).ok()?));
        let places = [Some(0)].into_iter().chain(places).collect::<Option<Vec<_>>>()?;

        let Choice { action, target } = self.best_choice(place, (number, at), &places);
        let is_waiting = !action.aims(&plan.moves) && state.supplies.left(action).is_none();
        place.waited = if is_waiting { place.waited + 1 } else { 0 };
        let aimed = target.checked_sub(1).filter(|_| state.needs_target(plan, action)).map(|foe| at + foe);
        Some(ResolvedCommand::Fight(
            action,
            aimed.or(state.opponent()).unwrap_or(if action == Action::Flee { 0 } else { at }),
        ))
    }

    /// Tries a whole round of each choice, in one of the node's battles, against the monster at a place or its pack.
    fn best_choice(self, place: &Place, (number, at): (usize, usize), places: &[usize]) -> Choice {
        let Self { plan, planned: Planned { tour, detail, sites }, state, .. } = self;
        let (values, combat) = (tour.values(place.node), state.combat_with(plan, at));
        let (sides, battle) = (state.sides(&combat), &combat.battle);
        let threat = &self.threats[sites[state.room].as_ref().map_or(0, |site| site.groups[number].threat)];
        let mut candidates = Vec::<Candidate>::new();
        let fled = values.fled.as_ref().filter(|_| state.way_back.is_some());
        for action in free_actions(plan).chain(self.spendable()) {
            let is_open = if action == Action::Flee {
                fled.is_some()
            } else {
                state.opponent().is_some() || action.aims(&plan.moves)
            };
            if is_open && state.allows(plan, action).is_ok() {
                let (most, are_alike) = (Round::most_targets(sides.count()), |a: usize, b: usize| {
                    threat.are_of_a_sort(places[a], places[b])
                });
                add_candidates(&mut candidates, (sides, battle), action, most, are_alike);
            }
        }

        let held = detail.classes.held(&state.supplies);
        let (BattleValues { during, graph, .. }, mut next) = (&values.battles[number], battle.clone());
        let row = |half, battle: &_| graph.row(half, || threat.key(sides, battle, |at| places[at]));
        let is_near_death = Cell::new(false);
        let weigh = |choice @ Choice { action, .. }, samples, shift| {
            let blend = during.layers.blend(&detail.classes.after(held, action));
            let worth = mean(Round::dice(samples, shift), |[own, theirs]| {
                next.clone_from(battle);
                let goes_on = sides.make_move(&mut next, choice, own);
                let known = (goes_on && action != Action::Flee).then(|| row(Half::Foes, &next)).flatten();
                if goes_on && known.is_none() {
                    let Round { loss, .. } = Round::foes_half(sides, &mut next, theirs);
                    is_near_death.update(|is_near| is_near || 1.5 * loss >= sides.health(&next, HERO) as f32);
                }
                let level = || detail.resolution.level(threat, threat.size(sides, &next, |at| places[at]));
                let (table, level) = match sides.status(&next) {
                    Status::Won => (during, 0.0),
                    Status::Playing if next.cursor().stage == Stage::Fled => (fled.unwrap_or(during), 0.0),
                    Status::Playing => {
                        (during, known.or_else(|| row(Half::Hero, &next)).unwrap_or_else(level))
                    }
                    _ => return 0.0,
                };
                table.get(&blend, level, detail.column(sides.health(&next, HERO)))
            });
            // The plan is a little wrong everywhere, so waiting can look better than it is, round after round.
            let waited = place.waited.min(100) as f32;
            let price = match state.supplies.left(action) {
                Some(_) => LEAST_PRICE,
                None if action.aims(&plan.moves) => 0.0,
                None => LEAST_PRICE + 1e-4 * waited * waited * waited,
            };
            worth * (1.0 - price)
        };
        let passes = || if is_near_death.get() { PASSES_NEAR_DEATH } else { 1 };
        race(candidates, Round::samples(sides.count()), passes, weigh)
    }
}

/// Over some samples, or of the first if it leaves nothing to chance.
#[inline]
fn mean(samples: impl Iterator<Item = [Spread; 2]>, mut worth: impl FnMut(&mut [Spread; 2]) -> f32) -> f32 {
    let (mut total, mut count) = (0.0, 0.0);
    for mut dice in samples {
        (total, count) = (total + f64::from(worth(&mut dice)), count + 1.0);
        if !dice.iter().any(|dice| dice.has_rolled()) {
            break;
        }
    }
    (total / count) as f32
}
