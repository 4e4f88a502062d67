//! A lone hero's battle by the tabletop's rules, in a fight or a dungeon.
//!
//! It begins with the hero's first command, and counts what they have to spend, since that decides when a turn is over.

use super::action::{Action, Refusal};
use super::battle::{Battle, Cursor, Stage};
use super::duel::HERO;
use super::engine::Narrator;
use super::sides::{Choice, Sides};
use super::supplies::Supplies;
use super::tabletop::Hindrance;
use crate::Status;
use crate::dice::Dice;
use crate::monster::Timing;

impl Battle {
    /// Whether a tabletop battle has yet to have its first command.
    #[inline]
    pub(crate) fn is_unopened(&self) -> bool {
        self.cursor().stage == Stage::Opening
    }

    /// For one at the hero's choice.
    pub(crate) fn set_unopened(&mut self, is_unopened: bool) {
        self.set_cursor(Cursor::at(if is_unopened { Stage::Opening } else { Stage::Usual }, HERO));
    }
}

impl Sides<'_> {
    /// Gives the hero these heals and uses, where the battle counts them.
    pub(crate) fn stock(self, battle: &mut Battle, supplies: &Supplies) {
        for (place, uses) in self.combatant(HERO).uses.iter().enumerate() {
            if let Some(uses) = uses {
                battle.set(uses.counter, supplies.left(Action::nth(place)).unwrap_or(0).min(uses.most));
            }
        }
    }

    /// What an action comes to against the foe at a place. It must be one that the hero has.
    pub(crate) fn choice_against(self, action: Action, foe: usize) -> Choice {
        let is_at_foe = action == Action::Flee || action.aims(self.moves(HERO));
        Choice { action, target: if is_at_foe { foe } else { HERO } }
    }

    /// Whether the hero may make a choice now. Whether they have an escape is not asked.
    pub(crate) fn allows(self, battle: &Battle, Choice { action, target }: Choice) -> Result<(), Refusal> {
        let (moves, not_now) = (self.moves(HERO), |why| Err(Refusal::NotNow { why }));
        match (action, self.hindrance(battle, action)) {
            (Action::End, _) if battle.is_unopened() || !self.is_tabletop() => not_now("have no turn to end"),
            (Action::Flee, _) if self.turn_left(battle).actions == 0 => not_now("have used your action"),
            (Action::End | Action::Flee, _) => Ok(()),
            (Action::Attack, _) if battle.is_unopened() && self.has_initiative() => Ok(()),
            (Action::Heal, Some(Hindrance::Spent)) => Err(Refusal::NoHeals),
            (_, Some(Hindrance::Spent)) => Err(Refusal::NoUses),
            (_, Some(Hindrance::Used(Timing::Bonus))) => not_now("have used your bonus action"),
            (_, Some(Hindrance::Used(_))) => not_now("have used your action"),
            (_, Some(Hindrance::OneSpellATurn)) => not_now("have spent a spell slot in this turn"),
            (_, Some(_)) => not_now("cannot make that move now"),
            _ if self.targets(battle, action).any(|at| at == target || action.falls_on_all(moves)) => Ok(()),
            _ if action.aims(moves) => not_now("cannot make that move at that target"),
            _ if action.only_heals(moves) && self.health(battle, HERO) == self.stats(HERO).health() => {
                Err(Refusal::FullHealth)
            }
            _ => not_now("would gain nothing by that now"),
        }
    }

    /// Opens a battle that has yet to be, and gives what is then left of the choice that began it. Where there is
    /// initiative that choice only rolls it, so that the hero knows the order before spending anything.
    #[inline]
    pub(crate) fn open_with(
        self,
        battle: &mut Battle,
        choice: Choice,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> Option<Choice> {
        if battle.is_unopened() {
            battle.set_unopened(false);
            if choice.action != Action::Flee && !self.keeps_first_turn(battle, choice, dice, narrator) {
                return None;
            }
        }
        Some(choice)
    }

    #[cold]
    fn keeps_first_turn(
        self,
        battle: &mut Battle,
        choice: Choice,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> bool {
        self.open(battle, false, dice, narrator);
        if self.has_initiative() {
            return false;
        }
        self.step(battle, None, dice, narrator);
        self.status(battle) == Status::Playing
            && !battle.cursor().is_forced(1)
            && self.allows(battle, choice).is_ok()
    }
}
