//! Gaining, using and losing items.

use super::event::Event;
use super::run::{Run, Stroke};
use super::state::{ItemId, State};
use crate::dungeon::model::{Item, KindId, MoveId, Plan};
use crate::monster::Stats;

impl State {
    /// Takes the wanted items in their order on the floor, going over it once.
    pub(crate) fn take_each(&mut self, run: &mut Run<'_>, mut is_wanted: impl FnMut(&Self, usize) -> bool) {
        let mut floor = core::mem::take(&mut self.visit().floor);
        floor.retain(|&slot| {
            let (is_taken, id, plan) = (is_wanted(self, slot), ItemId { room: self.room, slot }, run.plan);
            if is_taken {
                run.log.push(|| Event::Took { item: self.item(plan, id).clone() });
                self.acquire(id, run);
            }
            !is_taken
        });
        self.visit().floor = floor;
    }

    /// [Carries](Self::carry) an item, and makes its changes to the story.
    pub(super) fn acquire(&mut self, id: ItemId, run: &mut Run<'_>) {
        let (plan, before) = (run.plan, self.stats.health());
        let kind = self.carry(plan, id);
        self.note_maximum(before, run);
        kind.iter()
            .flat_map(|&kind| &plan.script.kinds[kind].writes)
            .for_each(|&write| self.write(write, run));
    }

    /// Puts an item in the inventory, with all that follows from having it. Returns its kind, if the story watches it.
    pub(crate) fn carry(&mut self, plan: &Plan, id: ItemId) -> Option<KindId> {
        let item = self.item(plan, id);
        let kind = plan.script.kind_of(item);
        self.restat(item.boost(self.stats));
        self.count(plan, item, kind, 1);
        self.inventory.push(id);
        kind
    }

    /// Loses one item of a kind that is carried.
    pub(super) fn surrender(&mut self, kind: KindId, run: &mut Run<'_>) {
        let (plan, before) = (run.plan, self.stats.health());
        let item = &plan.script.kinds[kind].item;
        self.remove_last(plan, |other| other == item);
        self.restat(item.unboost(self.stats, plan.hero.stats()));
        self.note_maximum(before, run);
        self.count(plan, item, Some(kind), -1);
        run.log.push(|| Event::Surrendered { item: item.clone() });
    }

    /// One of the items that make a move is used. Its boosts, and its worth as a key, stay.
    pub(crate) fn use_item(&mut self, plan: &Plan, id: MoveId) {
        let kind = plan.watched_kinds(id).iter().copied().find(|&kind| self.carried(plan, kind) > 0);
        let used = match kind.map(|kind| &plan.script.kinds[kind]) {
            Some(kind) => {
                kind.carried.inspect(|&counter| self.add(plan, counter, -1));
                self.remove_last(plan, |item| *item == kind.item)
            }
            None => self.remove_last(plan, |item| plan.move_of(item) == Some(id)),
        };
        self.used.extend(used);
        self.count_uses(id, -1);
    }

    /// How many are carried, of a kind that a `has` or a `take` names.
    pub(crate) fn carried(&self, plan: &Plan, kind: KindId) -> u32 {
        plan.script.kinds[kind].carried.map_or(0, |counter| self.value(plan, counter))
    }

    fn remove_last(&mut self, plan: &Plan, is_one: impl Fn(&Item) -> bool) -> Option<ItemId> {
        let at = self.inventory.iter().rposition(|&id| is_one(self.item(plan, id)))?;
        Some(self.inventory.remove(at))
    }

    fn count(&mut self, plan: &Plan, item: &Item, kind: Option<KindId>, more: i32) {
        let counters =
            plan.key(item).into_iter().chain(kind.and_then(|kind| plan.script.kinds[kind].carried));
        counters.for_each(|counter| self.add(plan, counter, more));
        plan.move_of(item).inspect(|&id| self.count_uses(id, more));
    }

    pub(crate) fn count_uses(&mut self, id: MoveId, more: i32) {
        match self.uses_left(id).unwrap_or(0).saturating_add_signed(more) {
            0 => self.supplies.uses.remove(&id),
            count => self.supplies.uses.insert(id, count),
        };
    }

    fn restat(&mut self, stats: Stats) {
        self.health = Stroke::Maximum(stats.health()).health_after(self.health, self.stats.health(), 0);
        self.stats = stats;
    }

    fn note_maximum(&self, before: u32, run: &mut Run<'_>) {
        let maximum = self.stats.health();
        run.note(|trace| trace.strokes.extend((maximum != before).then_some(Stroke::Maximum(maximum))));
    }
}
