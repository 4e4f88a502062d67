//! Play in a dungeon that uses any of the tabletop's rules.
//!
//! There every battle counts what the hero has to spend, and says what they may do. Even a heal between battles is made
//! in one, the *camp*, so that it has its price and all that follows it.

use alloc::vec::Vec;

use super::event::Event;
use super::execute::ResolvedCommand;
use super::state::{Combat, State};
use crate::combat::{Action, Battle, Choice, HERO, MONSTER, Refusal, Sides, narrator};
use crate::dice::Dice;
use crate::dungeon::model::Plan;
use crate::game::Log;

impl State {
    /// A battle as it would begin now.
    pub(crate) fn stocked(&self, sides: Sides<'_>) -> Battle {
        let mut battle = sides.begin();
        sides.set_health(&mut battle, HERO, self.health);
        sides.stock(&mut battle, &self.supplies);
        sides.spend_reserves(&mut battle, &self.supplies.spent);
        battle.set_unopened(sides.is_tabletop());
        battle
    }

    /// The battle in hand, or else the camp.
    pub(crate) fn in_hand<'a>(&'a self, plan: &'a Plan) -> (Sides<'a>, Battle) {
        if let Some(combat) = &self.combat {
            return (self.sides(combat), combat.battle.clone());
        }
        let sides = plan.camp().sides_with(&self.stats);
        let mut battle = self.stocked(sides);
        battle.set_unopened(false);
        (sides, battle)
    }

    /// Notes what a battle has left the hero to spend.
    pub(crate) fn take_stock(&mut self, plan: &Plan, sides: Sides<'_>, battle: &Battle) {
        self.supplies.heals = sides.left(battle, HERO, Action::Heal).unwrap_or(0);
        if sides.is_tabletop() {
            *self.supplies.spent = sides.spent_reserves(battle);
        }
        for id in 0..plan.moves.len() {
            let Some(left) = sides.left(battle, HERO, Action::Use(id)) else { continue };
            if id >= plan.skills {
                // The solver's battles leave the count of uses out of the state, but not what the story counts.
                let carried = plan.watched_kinds(id).iter().map(|&kind| self.carried(plan, kind)).sum();
                (left..self.uses_left(id).unwrap_or(0).max(carried)).for_each(|_| self.use_item(plan, id));
            }
            match left {
                0 if id >= plan.skills => self.supplies.uses.remove(&id),
                _ => self.supplies.uses.insert(id, left),
            };
        }
    }

    /// Whether the hero may take an action at the monster at a place, or else on themselves.
    pub(crate) fn allows_at(&self, plan: &Plan, action: Action, at: Option<usize>) -> Result<(), Refusal> {
        match (&self.combat, at) {
            (Some(combat), _) => {
                let sides = self.sides(combat);
                sides.allows(
                    &combat.battle,
                    sides.choice_against(action, combat.place(at.unwrap_or(combat.at))),
                )
            }
            (None, Some(at)) if action == Action::Attack && self.rolls_initiative(plan, at) => Ok(()),
            (None, Some(at)) => {
                let roster = plan.duel_roster(self.room, self.monsters[at]);
                let sides = roster.sides_with(&self.stats);
                sides.allows(&self.stocked(sides), sides.choice_against(action, MONSTER))
            }
            (None, None) => {
                let (sides, camp) = self.in_hand(plan);
                sides.allows(&camp, Choice { action, target: HERO })
            }
        }
    }

    /// Whether a battle with the monster at a place would begin with that.
    pub(crate) fn rolls_initiative(&self, plan: &Plan, at: usize) -> bool {
        plan.hero.profile().initiative().is_some()
            || self.enemies(plan, at).any(|at| self.foe(plan, at).profile().initiative().is_some())
    }

    /// The action that stands for one: the plain attack, for the move that it makes.
    pub(super) fn offered(&self, plan: &Plan, action: Action) -> Action {
        let is_plain = matches!(action, Action::Use(id) if plan.moves[id].extras.plain);
        let first_plain = || plan.moves.iter().position(|each| each.extras.plain).map(Action::Use);
        if is_plain && first_plain() == Some(action) { Action::Attack } else { action }
    }

    /// Every legal choice in a battle here, as it stands.
    pub(crate) fn choices(&self, sides: Sides<'_>, battle: &Battle) -> Vec<Choice> {
        let flight = Choice { action: Action::Flee, target: MONSTER };
        let can_flee = self.way_back.is_some() && sides.allows(battle, flight).is_ok();
        sides.choices(battle).chain(can_flee.then_some(flight)).collect()
    }

    /// The command for a choice in a battle here.
    pub(crate) fn resolved(&self, plan: &Plan, combat: &Combat, choice: Choice) -> ResolvedCommand {
        let is_aimed = combat.is_pack() && self.needs_target(plan, choice.action);
        ResolvedCommand::Fight(choice.action, if is_aimed { choice.target - 1 } else { combat.at })
    }

    /// The plain attack at the monster at a place. A hero who cannot make it makes any move that aims, or ends the turn.
    pub(crate) fn plain_blow(&self, plan: &Plan, at: usize) -> Option<ResolvedCommand> {
        let is_allowed = |&action: &Action| self.allows_at(plan, action, Some(at)).is_ok();
        let is_first = self.combat.as_ref().is_none_or(|it| self.sides(it).turn_left(&it.battle).actions > 0);
        let others = self.usable(plan).map(Action::Use).filter(|action| is_first && action.aims(&plan.moves));
        let action = [Action::Attack].into_iter().chain(others).chain([Action::End]).find(is_allowed)?;
        Some(ResolvedCommand::Fight(action, at))
    }

    /// Something that only heals, outside a battle.
    pub(super) fn rest(&mut self, plan: &Plan, action: Action, dice: &mut dyn Dice, log: &mut Log<Event>) {
        let (stats, (_, mut camp)) = (self.stats, self.in_hand(plan));
        let (sides, choice) = (plan.camp().sides_with(&stats), Choice { action, target: HERO });
        let narrator = &mut narrator(log, |_| sides.monster().told_name());
        sides.step_in_turn(&mut camp, Some(choice), &mut &mut *dice, narrator);
        self.health = sides.health(&camp, HERO);
        self.take_stock(plan, sides, &camp);
    }
}
