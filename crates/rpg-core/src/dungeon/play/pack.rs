//! A battle against all of a room's monsters at once.

use alloc::vec::Vec;
use core::slice::from_ref;

use super::event::Event;
use super::state::{Opponent, State};
use crate::Status;
use crate::combat::{Action, Battle, Choice, Field, Poison, Roster, Sides, Silence, Stage, story};
use crate::dice::Dice;
use crate::dungeon::model::Plan;
use crate::game::Log;
use crate::naming::Label;

impl Opponent {
    /// For the monster at a place among the pack.
    pub(crate) fn in_pack(battle: &Battle, at: usize) -> Self {
        let (hero, monster) = (battle.get(0), battle.get(1 + at));
        let poison = Poison { hero: hero.poison, monster: monster.poison };
        Self { at, health: monster.health, memory: monster.memory, poison }
    }
}

impl State {
    /// Whether a battle here is against several. The last of a pack fights as any monster does.
    #[inline]
    pub(crate) fn faces_pack(&self, plan: &Plan) -> bool {
        self.monsters.len() > 1 && plan.rooms[self.room].together
    }

    pub(crate) fn sides<'a>(&'a self, plan: &'a Plan) -> Sides<'a> {
        let (foes, present) = (&plan.rooms[self.room].monsters[..], Some(&self.monsters));
        Sides { stats: from_ref(&self.stats), moves: from_ref(&plan.moves), foes, present }
    }

    /// Whether the monster at a place has not fallen in the battle in hand.
    pub(crate) fn stands(&self, at: usize) -> bool {
        self.pack.as_ref().is_none_or(|pack| pack.stands(1 + at))
    }

    /// The places of the monsters that a battle with the one at a place has to reckon with.
    pub(crate) fn enemies(&self, plan: &Plan, at: usize) -> impl Iterator<Item = usize> {
        if self.faces_pack(plan) { 0..self.monsters.len() } else { at..at + 1 }.filter(|&at| self.stands(at))
    }

    /// Whether an action has a target to choose, among the [`enemies`](Self::enemies).
    pub(crate) fn needs_target(&self, plan: &Plan, action: Action) -> bool {
        action.aims(&plan.moves) && !(self.faces_pack(plan) && action.falls_on_all(&plan.moves))
    }

    /// The battle with the pack, as it would begin.
    pub(crate) fn fresh_pack(&self, plan: &Plan) -> Battle {
        let mut battle = self.sides(plan).begin();
        battle.fighters[0].health = self.health;
        battle
    }

    /// A round that has been paid for.
    pub(super) fn fight_pack(
        &mut self,
        plan: &Plan,
        (action, at): (Action, usize),
        dice: &mut impl Dice,
        log: &mut Log<Event>,
    ) {
        let mut battle = self.pack.take().unwrap_or_else(|| self.fresh_pack(plan));
        let (sides, choice) = (self.sides(plan), Some(Choice { action, target: 1 + at }));
        if log.is_kept() {
            let foes = Vec::from_iter(sides.foes().filter_map(|at| sides.foe(at)));
            let labels = Label::each(foes.iter().map(|foe| foe.name()));
            sides.play(
                &mut battle,
                choice,
                dice,
                &mut story(log, |at| labels[at - 1].told(foes[at - 1].told_name())),
            );
        } else {
            sides.play(&mut battle, choice, dice, &mut Silence);
        }
        self.end_pack_round(plan, at, battle, true, dice, log);
    }

    /// Like [`end_round`](Self::end_round). The fallen drop their things only at the end, as they might be revived.
    pub(crate) fn end_pack_round(
        &mut self,
        plan: &Plan,
        at: usize,
        battle: Battle,
        affected: bool,
        dice: &mut dyn Dice,
        log: &mut Log<Event>,
    ) -> bool {
        let (has_fled, status) = (battle.cursor.stage == Stage::Fled, self.sides(plan).status(&battle));
        (self.health, self.opponent) = (battle.get(0).health, None);
        if !has_fled && status != Status::Won {
            let weakest = || battle.weakest(self.sides(plan).foes()).map_or(at, |weakest| weakest - 1);
            self.opponent =
                Some(Opponent::in_pack(&battle, if battle.stands(1 + at) { at } else { weakest() }));
            self.pack = Some(battle);
            return false;
        }
        let fallen = (0..self.monsters.len()).filter(|&at| !battle.stands(1 + at));
        fallen.enumerate().for_each(|(earlier, at)| self.slay(plan, at - earlier, log));
        has_fled && self.retreat(plan, affected, dice, log)
    }
}
