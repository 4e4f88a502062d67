//! What the member to move may do.

use super::referee::Scene;
use crate::combat::action::Action;
use crate::combat::battle::Battle;
use crate::combat::rulebook::seat::Act;
use crate::combat::sides::Sides;
use crate::combat::view::TurnLeft;
use crate::monster::Timing;

/// Why a member cannot take an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    /// Its uses, its charge, its pool or its slots are spent.
    Spent,
    /// The part of the turn that it takes is.
    Used(Timing),
    OneSpellATurn,
    /// By a condition, or because it is never chosen.
    Forbidden,
}

impl Sides<'_> {
    pub(crate) fn turn_left(self, battle: &Battle) -> TurnLeft {
        let Some(seat) = self.scene(battle).map(|scene| scene.seat(battle.actor())) else {
            return TurnLeft { actions: 1, bonus: None, slot: None };
        };
        let is_clear = |counter| battle.get(counter) == 0;
        TurnLeft {
            actions: u32::from(is_clear(seat.counters.action)) + battle.get(seat.counters.surge),
            bonus: seat.has_bonus.then(|| is_clear(seat.counters.bonus)),
            slot: (!seat.slots.is_empty()).then(|| is_clear(seat.counters.cast)),
        }
    }

    /// Whether no rule of the tabletop's would cost a fighter its turn.
    #[cfg(feature = "serde")]
    pub(in crate::combat) fn has_a_turn(self, battle: &Battle, at: usize) -> bool {
        self.scene(battle)
            .is_none_or(|scene| scene.can_act(at) && battle.get(scene.seat(at).counters.surprised) == 0)
    }

    /// The action that the member to move is offered in the place of one: the plain attack, for the move that it makes.
    pub(crate) fn offered(self, battle: &Battle, action: Action) -> Action {
        let plain = self.scene(battle).and_then(|scene| scene.seat(battle.actor()).plain);
        if plain.is_some() && plain == action.place() { Action::Attack } else { action }
    }

    /// For the member to move, whoever the target.
    #[inline]
    pub(crate) fn hindrance(self, battle: &Battle, action: Action) -> Option<Hindrance> {
        if self.left(battle, battle.actor(), action) == Some(0) {
            return Some(Hindrance::Spent);
        }
        self.scene(battle)?.hindrance(action)
    }

    /// Whether an action of the member to move deals damage in a tabletop battle, and spends nothing but time.
    #[inline]
    pub(crate) fn is_free_blow(self, battle: &Battle, action: Action) -> bool {
        let act = self
            .scene(battle)
            .zip(action.place())
            .map(|(scene, place)| &scene.seat(battle.actor()).acts[place]);
        act.is_some_and(|act| {
            act.aims
                && act.force > 0
                && act.price.slot.is_none()
                && act.price.amounts.is_empty()
                && act.made.uses.is_none()
        })
    }

    /// In a tabletop battle, for a fighter on the side that the action is for.
    #[inline(never)]
    pub(crate) fn is_open_to(self, battle: &Battle, action: Action, at: usize) -> bool {
        let Some((scene, place)) = self.scene(battle).zip(action.place()) else { return true };
        scene.may_target(battle.actor(), &scene.seat(battle.actor()).acts[place], at)
    }
}

impl Scene<'_, '_> {
    #[inline]
    fn hindrance(self, action: Action) -> Option<Hindrance> {
        let by = self.battle.actor();
        let (seat, place) = (self.seat(by), action.place()?);
        let (act, takes) = (&seat.acts[place], seat.acts[place].made.extras.takes);
        // A block with no weapon has no plain attack.
        let is_unarmed = || place == 0 && seat.has_tactics && seat.plain.is_none() && act.force == 0;
        let is_surging = || act.made.extras.extra_action && self.battle.get(seat.counters.surge) > 0;
        match () {
            () if matches!(takes, Timing::Legendary | Timing::Part) || is_unarmed() => {
                Some(Hindrance::Forbidden)
            }
            () if !self.has_means(by, &act.price) => Some(Hindrance::Spent),
            () if self.is_forbidden(by, act.words) || is_surging() => Some(Hindrance::Forbidden),
            () if self.has_time(by, &act.price) => None,
            () if act.price.slot.is_some() && self.battle.get(seat.counters.cast) > 0 => {
                Some(Hindrance::OneSpellATurn)
            }
            () => Some(Hindrance::Used(takes)),
        }
    }

    #[inline]
    fn may_target(self, by: usize, act: &Act, at: usize) -> bool {
        if act.aims { self.may_aim(by, act, at) } else { self.may_help(by, act, at) }
    }

    /// Whether the member to move could do anything but end the turn.
    pub(super) fn has_a_move(self) -> bool {
        let (seat, battle) = (self.seat(self.battle.actor()), self.battle);
        let is_open = |action| {
            self.sides.hindrance(battle, action).is_none()
                && self.sides.targets(battle, action).next().is_some()
        };
        match battle.get(seat.counters.action) {
            0 => (0..seat.acts.len()).map(Action::nth).any(is_open),
            _ => seat.beside_action.iter().map(|&place| Action::nth(place)).any(is_open),
        }
    }
}
