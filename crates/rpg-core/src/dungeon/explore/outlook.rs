//! What could come of a situation if nothing were ever undone: no cost paid, no item lost and no door shut. That is quick
//! to work out at any size. What cannot come even so can never come, and the steps that a win takes guide a search.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::relevance::{items, writes_of};
use crate::dungeon::model::{
    Comparison, Condition, Guard, Item, Logic, Next, Operand, Plan, RoomId, Step, StepId, Trial, VariableId,
    Write,
};
use crate::dungeon::play::{ItemId, State};

/// How many choices something is from here, with walking free. Each need is counted apart.
pub(crate) type Distance = u32;
pub(crate) const NEVER: Distance = u32::MAX;

pub(crate) struct Outlook<'a> {
    plan: &'a Plan,
    state: &'a State,
    pub rooms: Vec<Distance>,
    /// For each step, of its two outcomes.
    pub outcomes: Vec<[Distance; 2]>,
    pub win: Distance,
    /// For each variable, the nearest ways to lower it and to raise it.
    levers: Vec<[Lever; 2]>,
    has_changed: bool,
    /// Of rooms and steps, in all.
    pub work: usize,
}

#[derive(Clone, Copy)]
struct Lever {
    distance: Distance,
    /// How far one use moves the variable.
    throw: u32,
    /// How far all uses could.
    reach: u32,
}

fn plus(one: Distance, other: Distance) -> Distance {
    if one == NEVER || other == NEVER { NEVER } else { one.saturating_add(other).min(NEVER - 1) }
}

impl<'a> Outlook<'a> {
    /// `None` if it would take more than so much work.
    pub(crate) fn of(plan: &'a Plan, state: &'a State, most_work: usize) -> Option<Self> {
        let script = &*plan.script;
        let mut outlook = Self {
            plan,
            state,
            rooms: vec![NEVER; plan.rooms.len()],
            outcomes: vec![[NEVER; 2]; script.steps.len()],
            win: NEVER,
            levers: vec![[Lever { distance: NEVER, throw: 1, reach: 0 }; 2]; script.variables.len()],
            has_changed: true,
            work: 0,
        };
        outlook.rooms[state.room] = 0;
        let back = state.way_back.and_then(|back| plan.doors.get(state.room, back));
        back.inspect(|door| outlook.rooms[door.to] = 0);
        for counter in plan.watched_moves.values().flatten().filter_map(|&kind| script.kinds[kind].carried) {
            outlook.note(Write::Add(counter, -1), 1);
        }
        // Forwards and backwards by turns, so that neither order of writing takes a pass for each room.
        let mut order = Vec::from_iter(0..plan.rooms.len());
        while core::mem::take(&mut outlook.has_changed) {
            outlook.work += 2 * order.len() + 4 * script.steps.len();
            (outlook.work <= most_work).then_some(())?;
            order.iter().for_each(|&room| outlook.pass(room));
            order.reverse();
        }
        Some(outlook)
    }

    fn lower(&mut self, place: impl FnOnce(&mut Self) -> &mut Distance, distance: Distance) {
        let known = place(self);
        let is_nearer = distance < *known;
        *known = distance.min(*known);
        self.has_changed |= is_nearer;
    }

    fn pass(&mut self, room: RoomId) {
        let (plan, state, here) = (self.plan, self.state, self.rooms[room]);
        if here == NEVER {
            return;
        }
        let stage = &plan.script.rooms[room];
        let flags = [stage.visited, stage.cleared].into_iter().flatten();
        flags.for_each(|flag| self.note(Write::Set(flag, 1), plus(here, 1)));
        if !plan.script.variables.is_empty() {
            let all = &plan.rooms[room];
            let mut note =
                |item: &Item| writes_of(plan, item, false).for_each(|write| self.note(write, plus(here, 1)));
            match state.visits.get(room) {
                None => {
                    all.sure_items().chain(plan.loot.iter().filter(|_| all.loot.hits() > 0)).for_each(note)
                }
                Some(visit) => {
                    visit.floor.iter().for_each(|&slot| note(state.item(plan, ItemId { room, slot })));
                    let alive = if room == state.room { &state.monsters } else { &visit.left_alive };
                    alive.iter().flat_map(|&monster| all.drops(monster)).for_each(note);
                }
            }
        }
        if plan.is_goal(room) && plan.wins_by(None) {
            self.lower(|it| &mut it.win, here);
        }
        for (direction, door) in plan.doors.of(room).filter(|_| !plan.is_goal(room)) {
            let key = door.key.map_or(0, |key| self.at_least(key, 1));
            let distance = plus(plus(here, key), self.guard(plan.script.gate(room, direction), true));
            self.lower(|it| &mut it.rooms[door.to], distance);
        }
        let events = stage
            .on_entry
            .iter()
            .chain(stage.on_clear.iter().filter(|_| !plan.rooms[room].monsters.is_empty()));
        let is_possible =
            |&&id: &&StepId| !plan.script.steps[id].parley || !plan.rooms[room].monsters.is_empty();
        let replies =
            state.plot.talk.filter(|_| room == state.room).map_or(&[][..], |talk| plan.script.replies(talk));
        events
            .chain(stage.choices.iter().filter(is_possible))
            .chain(replies)
            .for_each(|&id| self.step(id, here));
    }

    fn step(&mut self, id: StepId, from: Distance) {
        let (plan, step @ Step { when, once, cost, test, outcomes, .. }) =
            (self.plan, &self.plan.script.steps[id]);
        let paid = cost.iter().map(|price| self.at_least(price.counter, price.amount)).fold(from, plus);
        let opened = plus(plus(paid, self.guard(when.as_ref(), true)), 1);
        if opened == NEVER || once.is_some_and(|flag| self.state.value(plan, flag) > 0) {
            return;
        }
        cost.iter().for_each(|price| self.note(Write::Add(price.counter, -(price.amount as i32)), opened));
        for (has_failed, outcome) in [false, true].into_iter().zip(outcomes) {
            let tested = match test {
                Some(Trial::Condition(guard)) => self.guard(Some(guard), !has_failed),
                Some(Trial::Chance(chance)) if chance.foregone() != Some(has_failed) => 0,
                None if !has_failed => 0,
                _ => NEVER,
            };
            let distance = plus(opened, tested);
            if distance == NEVER {
                continue;
            }
            self.lower(|it| &mut it.outcomes[id][usize::from(has_failed)], distance);
            let of_items =
                items(plan, step, outcome).flat_map(|(item, is_lost)| writes_of(plan, item, is_lost));
            outcome.writes.iter().copied().chain(of_items).for_each(|write| self.note(write, distance));
            match outcome.next {
                Next::End(ending) if plan.wins_by(Some(ending)) => self.lower(|it| &mut it.win, distance),
                Next::Go(room) => self.lower(|it| &mut it.rooms[room], distance),
                Next::Talk(ref replies) => replies.iter().for_each(|&reply| self.step(reply, distance)),
                Next::End(_) | Next::Stay => {}
            }
        }
    }

    fn note(&mut self, write: Write, distance: Distance) {
        let id = write.variable();
        let (now, max) = (self.state.value(self.plan, id), self.plan.script.variables[id].max);
        let (rises, throw, reach) = match write {
            Write::Set(_, value) => (value > now, value.min(max).abs_diff(now), value.min(max).abs_diff(now)),
            Write::Add(_, amount) => {
                (amount > 0, amount.unsigned_abs(), if amount > 0 { max - now } else { now })
            }
        };
        if throw > 0 {
            let lever = &mut self.levers[id][usize::from(rises)];
            self.has_changed |= distance < lever.distance || reach > lever.reach;
            *lever = Lever {
                distance: distance.min(lever.distance),
                throw: throw.max(lever.throw),
                reach: reach.max(lever.reach),
            };
        }
    }

    fn at_least(&self, id: VariableId, amount: u32) -> Distance {
        match amount.saturating_sub(self.state.value(self.plan, id)) {
            0 => 0,
            gap => self.moving(gap.into(), [self.levers[id][1]].into_iter()),
        }
    }

    /// By so much in all, with some levers.
    fn moving(&self, gap: i64, levers: impl Iterator<Item = Lever> + Clone) -> Distance {
        let is_enough = levers.clone().map(|lever| i64::from(lever.reach)).sum::<i64>() >= gap;
        let each = levers.filter(|lever| is_enough && lever.reach > 0);
        each.map(|lever| plus(lever.distance, ((gap - 1) / i64::from(lever.throw)).min(1 << 20) as u32))
            .min()
            .unwrap_or(NEVER)
    }

    /// To where a condition, if there is one, holds or else fails.
    pub(crate) fn guard(&self, guard: Option<&Guard>, holds: bool) -> Distance {
        guard.map_or(0, |guard| self.condition(&guard.condition, holds))
    }

    fn condition(&self, condition: &Condition, holds: bool) -> Distance {
        let (Logic::All(parts) | Logic::Any(parts)) = condition else {
            return match condition {
                Logic::Not(part) => self.condition(part, !holds),
                Logic::Atom(comparison) => self.comparison(comparison, holds),
                _ => NEVER,
            };
        };
        let each = parts.iter().map(|part| self.condition(part, holds));
        if matches!(condition, Logic::All(_)) == holds {
            each.fold(0, plus)
        } else {
            each.min().unwrap_or(NEVER)
        }
    }

    fn comparison(&self, Comparison { terms, constant, relation }: &Comparison, holds: bool) -> Distance {
        let [mut least, mut most] = [*constant; 2];
        for term in terms {
            let ends = match term.operand {
                Operand::Variable(id) => [self.state.value(self.plan, id); 2],
                Operand::Dice(roll) => [roll.least(), roll.most()],
            };
            let [one, other] = ends.map(|end| term.sign * i64::from(end));
            (least, most) = (least + one.min(other), most + one.max(other));
        }
        let levers = |rises: bool| {
            terms.iter().filter_map(move |term| match term.operand {
                Operand::Variable(id) => Some(self.levers[id][usize::from(rises == (term.sign > 0))]),
                Operand::Dice(_) => None,
            })
        };
        let to = |order: Ordering| match order as i64 {
            total if total >= 0 && most < total => self.moving(total - most, levers(true)),
            total if total <= 0 && least > total => self.moving(least - total, levers(false)),
            _ => 0,
        };
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
        orders.filter(|&order| relation.allows(order) == holds).map(to).min().unwrap_or(NEVER)
    }
}
