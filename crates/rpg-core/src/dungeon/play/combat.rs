//! A battle in a room: against one of its monsters, or against all of a pack.

use alloc::vec::Vec;

use super::event::Event;
use super::run::Run;
use super::state::{Combat, State};
use crate::Status;
use crate::combat::{Action, Choice, HERO, Sides, Silence, Snapshot, Stage, narrator};
use crate::dice::Dice;
use crate::dungeon::model::Plan;
use crate::game::Log;
use crate::naming::Label;
use crate::uncompared::Uncompared;

impl Combat {
    #[inline]
    pub(crate) fn is_pack(&self) -> bool {
        self.roster.sides().count() > 2
    }

    /// The place in the battle of the monster at a place among the room's living, which must be in it.
    #[inline]
    pub(crate) fn place(&self, at: usize) -> usize {
        if self.is_pack() { 1 + at } else { 1 }
    }
}

impl State {
    /// Whether a battle here is against several. The last of a pack fights as any monster does.
    #[inline]
    pub(crate) fn faces_pack(&self, plan: &Plan) -> bool {
        self.monsters.len() > 1 && plan.rooms[self.room].together
    }

    /// The place among the living of the monster in the battle in hand or, of a pack, the one that a bare `attack` goes to.
    #[inline]
    pub(crate) fn opponent(&self) -> Option<usize> {
        self.combat.as_ref().map(|combat| combat.at)
    }

    /// The battle in hand, if it is against a pack.
    #[inline]
    pub(crate) fn pack(&self) -> Option<&Combat> {
        self.combat.as_ref().filter(|combat| combat.is_pack())
    }

    #[inline]
    pub(crate) fn sides<'a>(&'a self, combat: &'a Combat) -> Sides<'a> {
        combat.roster.sides_with(&self.stats)
    }

    /// Whether the monster at a place has not fallen in the battle in hand.
    pub(crate) fn stands(&self, at: usize) -> bool {
        self.pack().is_none_or(|pack| self.sides(pack).stands(&pack.battle, 1 + at))
    }

    /// The places of the monsters that a battle with the one at a place has to reckon with.
    pub(crate) fn enemies(&self, plan: &Plan, at: usize) -> impl Iterator<Item = usize> {
        if self.faces_pack(plan) { 0..self.monsters.len() } else { at..at + 1 }.filter(|&at| self.stands(at))
    }

    /// Whether an action has a target to choose, among the [`enemies`](Self::enemies).
    pub(crate) fn needs_target(&self, plan: &Plan, action: Action) -> bool {
        action.aims(&plan.moves) && !(self.faces_pack(plan) && action.falls_on_all(&plan.moves))
    }

    /// The battle with the monster at a place, or with its pack: the one in hand, or as it would begin.
    pub(crate) fn combat_with(&self, plan: &Plan, at: usize) -> Combat {
        if let Some(combat) = self.combat.as_ref().filter(|combat| combat.at == at || combat.is_pack()) {
            return Combat { at, ..combat.clone() };
        }
        let roster = match self.faces_pack(plan) {
            true => plan.pack_roster(self.room, &self.monsters),
            false => plan.duel_roster(self.room, self.monsters[at]),
        };
        let sides = roster.sides_with(&self.stats);
        let mut battle = if plan.is_tabletop() { self.stocked(sides) } else { sides.begin() };
        sides.set_health(&mut battle, HERO, self.health);
        Combat { at, battle, roster: Uncompared(roster) }
    }

    /// The hero and the monster at a place, as they stand in the battle in hand or would in a new one.
    pub(crate) fn snapshots(&self, plan: &Plan, at: usize) -> [Snapshot; 2] {
        match self.combat.as_ref().filter(|combat| combat.at == at || combat.is_pack()) {
            Some(combat) => {
                [HERO, combat.place(at)].map(|place| self.sides(combat).snapshot(&combat.battle, place))
            }
            None => [self.health, self.foe(plan, at).stats().health()]
                .map(|health| Snapshot { health, ..Snapshot::default() }),
        }
    }

    /// A round that has been paid for or, at the tabletop, a move and all up to the next.
    pub(super) fn fight(
        &mut self,
        plan: &Plan,
        action: Action,
        at: usize,
        dice: &mut impl Dice,
        log: &mut Log<Event>,
    ) {
        let mut combat = self.combat.take().unwrap_or_else(|| self.combat_with(plan, at));
        combat.at = at;
        let (sides, target) = (combat.roster.sides_with(&self.stats), combat.place(at));
        let choice =
            if plan.is_tabletop() { sides.choice_against(action, target) } else { Choice { action, target } };
        if log.is_kept() {
            let foes = Vec::from_iter(sides.foes().filter_map(|at| sides.foe(at)));
            let labels = Label::each(foes.iter().map(|foe| foe.name()));
            let name = |at: usize| labels[at - 1].told(foes[at - 1].told_name());
            let narrator = &mut narrator(log, name);
            let choice = sides.open_with(&mut combat.battle, choice, dice, narrator);
            sides.play(&mut combat.battle, choice, dice, narrator);
        } else {
            let choice = sides.open_with(&mut combat.battle, choice, dice, &mut Silence);
            sides.play(&mut combat.battle, choice, dice, &mut Silence);
        }
        self.end_round(combat, &mut Run::new(plan, dice, log));
    }

    /// Takes in how a round has left a battle. The fallen drop their things only at the end, as they might be revived.
    #[inline]
    pub(crate) fn end_round(&mut self, mut combat: Combat, run: &mut Run<'_>) {
        let plan = run.plan;
        let (sides, battle) = (combat.roster.sides(), &combat.battle);
        let has_fled = battle.cursor().stage == Stage::Fled;
        (self.health, self.combat) = (sides.health(battle, HERO), None);
        if plan.is_tabletop() {
            self.take_stock(plan, sides, battle);
            // A monster can fall to a parting blow of its own, with the last escape spent.
            self.way_back.take_if(|_| self.supplies.escapes == 0 && sides.status(battle) == Status::Won);
        }
        if !has_fled && sides.status(battle) != Status::Won {
            if !sides.stands(battle, combat.place(combat.at)) {
                combat.at = sides.weakest(battle, sides.foes()).map_or(combat.at, |weakest| weakest - 1);
            }
            self.combat = Some(combat);
            return;
        }
        let first = if combat.is_pack() { 0 } else { combat.at };
        let fallen = sides.foes().filter(|&place| !sides.stands(battle, place));
        fallen.enumerate().for_each(|(earlier, place)| self.slay(plan, first + place - 1 - earlier, run.log));
        if has_fled {
            self.retreat(run);
        }
        self.settle(run);
    }
}
