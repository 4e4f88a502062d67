//! Healing outside a battle, where it costs no turn.

use super::action::{Action, HEAL};
use super::engine::restore;
use super::event::Event;
use crate::dice::{Change, Dice, Roll};
use crate::game::Log;
use crate::monster::Move;

impl Action {
    /// What one that [only heals](Self::only_heals) does.
    pub(crate) fn healing(self, moves: &[Move]) -> Change {
        let roll = if let Self::Use(place) = self { moves[place].heal } else { Some(Roll::fixed(HEAL)) };
        Change::Gain(roll.unwrap_or(Roll::fixed(0)))
    }

    /// Plays one that [only heals](Self::only_heals), outside a battle.
    #[inline]
    pub(crate) fn heal<E: From<Event>>(
        self,
        moves: &[Move],
        health: &mut u32,
        max_health: u32,
        dice: &mut impl Dice,
        log: &mut Log<E>,
    ) {
        let Self::Use(place) = self else {
            let health = restore(health, max_health, HEAL);
            return log.push(|| Event::Healed { health }.into());
        };
        let Move { name, text, heal, .. } = &moves[place];
        let health = restore(health, max_health, heal.map_or(0, |heal| dice.roll(heal)));
        log.push(|| Event::Used { name: name.clone(), text: text.clone(), block: 0 }.into());
        log.push(|| Event::Regained { health }.into());
    }
}
