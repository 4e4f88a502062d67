//! Reading a battle through its roster.

use alloc::vec::Vec;
use core::ops::Range;

use super::action::Action;
use super::battle::Battle;
use super::effect::{Dose, Mark};
use super::roster::{Combatant, Roster, Slot};
use super::view::{Bearing, ConditionView, FighterView, SupplyView};
use crate::Status;
use crate::monster::{Fighter, Foe, Move, Stats};

/// A roster, with the stats that its first member has now. A dungeon's hero grows between battles.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub(super) roster: &'a Roster,
    first: &'a Stats,
}

/// A member's move. Its target is an enemy if it aims, an ally if it is for one, and otherwise does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    pub action: Action,
    pub target: usize,
}

/// How one fighter stands, apart from any roster and from what it has to spend.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Snapshot {
    pub health: u32,
    pub memory: u32,
    /// Those that are not at rest.
    pub marks: Vec<Dose>,
}

/// What a battle has no room for in a [`Snapshot`].
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "serde"), expect(dead_code))]
pub(crate) enum Misfit {
    Health,
    Memory,
    Mark(Dose),
}

impl Roster {
    #[inline]
    pub(crate) fn sides(&self) -> Sides<'_> {
        self.sides_with(&self.fighters[0].stats)
    }

    #[inline]
    pub(crate) fn sides_with<'a>(&'a self, first: &'a Stats) -> Sides<'a> {
        Sides { roster: self, first }
    }
}

impl<'a> Sides<'a> {
    #[inline]
    pub(crate) fn members(self) -> usize {
        self.roster.members
    }

    #[inline]
    pub(crate) fn count(self) -> usize {
        self.roster.fighters.len()
    }

    #[inline]
    pub(crate) fn party(self) -> Range<usize> {
        0..self.members()
    }

    #[inline]
    pub(crate) fn foes(self) -> Range<usize> {
        self.members()..self.count()
    }

    #[inline]
    pub(super) fn allies(self, of: usize) -> Range<usize> {
        if of < self.members() { self.party() } else { self.foes() }
    }

    #[inline]
    pub(crate) fn enemies(self, of: usize) -> Range<usize> {
        if of < self.members() { self.foes() } else { self.party() }
    }

    /// Its counters.
    #[inline]
    pub(crate) fn combatant(self, at: usize) -> &'a Combatant {
        &self.roster.fighters[at]
    }

    #[inline]
    pub(crate) fn stats(self, at: usize) -> &'a Stats {
        if at == 0 { self.first } else { &self.combatant(at).stats }
    }

    /// Linked.
    #[inline]
    pub(crate) fn moves(self, at: usize) -> &'a [Move] {
        &self.combatant(at).moves
    }

    /// `None` for a member.
    #[inline]
    pub(crate) fn foe(self, at: usize) -> Option<&'a Foe> {
        self.combatant(at).foe.as_ref()
    }

    /// With every counter at 0.
    #[inline]
    pub(crate) fn blank(self) -> Battle {
        self.roster.blank.clone()
    }

    /// With everyone unhurt, and nothing spent.
    pub(crate) fn begin(self) -> Battle {
        let mut battle = self.blank();
        for (at, fighter) in self.roster.fighters.iter().enumerate() {
            battle.set(fighter.health, self.stats(at).health());
            fighter.uses.iter().flatten().for_each(|uses| battle.set(uses.counter, uses.most));
        }
        battle
    }

    #[inline(always)]
    pub(crate) fn health(self, battle: &Battle, at: usize) -> u32 {
        battle.get(self.combatant(at).health)
    }

    #[inline]
    pub(crate) fn set_health(self, battle: &mut Battle, at: usize, health: u32) {
        battle.set(self.combatant(at).health, health);
    }

    #[inline]
    pub(crate) fn memory(self, battle: &Battle, at: usize) -> u32 {
        battle.get(self.combatant(at).memory.counter)
    }

    #[inline]
    pub(crate) fn level(self, battle: &Battle, at: usize, mark: &Mark) -> u32 {
        self.combatant(at).slot(mark).map_or(mark.rest(), |slot| slot.level(battle))
    }

    /// Does nothing to a fighter who cannot have the mark.
    #[inline]
    pub(crate) fn set_level(self, battle: &mut Battle, at: usize, mark: &Mark, level: u32) {
        if let Some(slot) = self.combatant(at).slot(mark) {
            battle.set(slot.counter, level ^ mark.rest());
        }
    }

    #[inline]
    pub(crate) fn fighter(self, battle: &Battle, at: usize) -> Fighter {
        Fighter::new(self.health(battle, at), *self.stats(at))
    }

    #[inline(always)]
    pub(crate) fn stands(self, battle: &Battle, at: usize) -> bool {
        self.health(battle, at) > 0
    }

    #[inline]
    pub(crate) fn standing(self, battle: &Battle, side: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        side.filter(move |&at| self.stands(battle, at))
    }

    #[inline]
    pub(crate) fn total_health(self, battle: &Battle, side: Range<usize>) -> u64 {
        side.map(|at| u64::from(self.health(battle, at))).sum()
    }

    /// Whether nobody stands on the side of the fighter at a place.
    #[inline(always)]
    pub(crate) fn is_beaten(self, battle: &Battle, side_of: usize) -> bool {
        !battle.overlaps(&self.roster.healths[usize::from(side_of >= self.members())])
    }

    /// The first of equals. `None` if nobody stands.
    #[inline]
    pub(crate) fn weakest(self, battle: &Battle, side: Range<usize>) -> Option<usize> {
        self.standing(battle, side).min_by_key(|&at| self.health(battle, at))
    }

    /// For a member.
    #[inline]
    pub(crate) fn has_ever_fallen(self, battle: &Battle, at: usize) -> bool {
        !self.stands(battle, at) || self.level(battle, at, &Mark::Raised) > 0
    }

    #[inline(always)]
    pub(crate) fn status(self, battle: &Battle) -> Status {
        if self.is_beaten(battle, 0) {
            Status::Lost
        } else if self.is_beaten(battle, self.members()) {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// The move that a foe will make next, if it says.
    pub(crate) fn announcement(self, battle: &Battle, at: usize) -> Option<alloc::string::String> {
        let announced = self.foe(at)?.announcement(self.memory(battle, at));
        announced.filter(|_| self.stands(battle, at) && self.status(battle) == Status::Playing)
    }

    /// How many more times a member can do something; `None` if the battle does not count that.
    #[inline]
    pub(crate) fn left(self, battle: &Battle, member: usize, action: Action) -> Option<u32> {
        Some(battle.get((*self.combatant(member).uses.get(action.place()?)?)?.counter))
    }

    /// The actions that the member to move can take, given a target.
    #[inline]
    pub(crate) fn actions(self, battle: &Battle) -> impl Iterator<Item = Action> {
        let all = (0..2 + self.moves(battle.actor()).len()).map(Action::nth);
        let is_open = move |&action: &Action| match self.is_tabletop() {
            true => self.hindrance(battle, action).is_none() && self.offered(battle, action) == action,
            false => self.left(battle, battle.actor(), action) != Some(0),
        };
        all.filter(is_open).chain(self.is_tabletop().then_some(Action::End))
    }

    /// Each target that the member to move could give an action. One for a move that needs none, and none for a heal
    /// that nobody needs.
    #[inline]
    pub(crate) fn targets(self, battle: &Battle, action: Action) -> impl Iterator<Item = usize> + Clone {
        let actor = battle.actor();
        let moves = self.moves(actor);
        let used = if let Action::Use(place) = action { Some(&moves[place]) } else { None };
        let (ally, revive) = used.map_or((false, false), |used| (used.ally, used.revive));
        let side = match (action.aims(moves), ally) {
            (true, _) => self.foes(),
            (false, true) => self.party(),
            (false, false) => actor..actor + 1,
        };
        let must_be_hurt = action.needs_a_wound(moves);
        let is_open = move |&at: &usize| {
            if self.is_tabletop() {
                return self.is_open_to(battle, action, at);
            }
            let health = self.health(battle, at);
            (revive || health > 0) && !(must_be_hurt && health == self.stats(at).health())
        };
        side.filter(is_open).take(if action.falls_on_all(moves) { 1 } else { usize::MAX })
    }

    /// Every legal choice of the member to move, each once.
    #[inline]
    pub(crate) fn choices(self, battle: &Battle) -> impl Iterator<Item = Choice> {
        let aimed = move |action| self.targets(battle, action).map(move |target| Choice { action, target });
        self.actions(battle).flat_map(aimed)
    }

    pub(crate) fn snapshot(self, battle: &Battle, at: usize) -> Snapshot {
        let set = self.combatant(at).marks.iter().filter(|slot| battle.get(slot.counter) != 0);
        let marks = set.map(|slot| slot.mark.clone().at(slot.level(battle))).collect();
        Snapshot { health: self.health(battle, at), memory: self.memory(battle, at), marks }
    }

    pub(crate) fn view(self, battle: &Battle, at: usize) -> FighterView {
        let mut view = FighterView::of(self.fighter(battle, at), &self.snapshot(battle, at).marks);
        if self.is_tabletop() {
            let label = self.is_concentrating(battle, at).then(|| "concentrating".into());
            let shown = |label| ConditionView { label, summary: Default::default(), bearing: Bearing::Helps };
            view.conditions.extend(label.map(shown));
            view.supplies.extend(self.stocks(at).into_iter().map(|it| SupplyView {
                left: it.left(battle),
                name: it.name,
                level: it.level,
                size: it.size,
                refills: it.refills,
            }));
        }
        view
    }

    /// Whether two fighters' snapshots are equal.
    #[inline]
    pub(crate) fn stand_alike(self, battle: &Battle, one: usize, other: usize) -> bool {
        let set = |at: usize| {
            let marks = self.combatant(at).marks.iter().map(|slot| (battle.get(slot.counter), &slot.mark));
            marks.filter(|&(bits, _)| bits != 0)
        };
        self.health(battle, one) == self.health(battle, other)
            && self.memory(battle, one) == self.memory(battle, other)
            && set(one).eq(set(other))
    }

    /// Onto a fighter who has no mark.
    pub(crate) fn restore(self, battle: &mut Battle, at: usize, snapshot: &Snapshot) -> Result<(), Misfit> {
        let fighter = self.combatant(at);
        let fits = |is_within: bool, misfit| if is_within { Ok(()) } else { Err(misfit) };
        fits(snapshot.health <= self.stats(at).health(), Misfit::Health)?;
        fits(snapshot.memory <= fighter.memory.most, Misfit::Memory)?;
        battle.set(fighter.health, snapshot.health);
        battle.set(fighter.memory.counter, snapshot.memory);
        for dose @ Dose { mark, level } in snapshot.marks.iter().filter(|dose| dose.level != dose.mark.rest())
        {
            fits(
                fighter.slot(mark).is_some_and(|Slot { most, .. }| level <= most),
                Misfit::Mark(dose.clone()),
            )?;
            self.set_level(battle, at, mark, *level);
        }
        Ok(())
    }

    /// The battle at the first member's choice, in which each fighter stands so.
    pub(crate) fn battle_of(self, fighters: impl IntoIterator<Item = Snapshot>) -> Result<Battle, Misfit> {
        let mut battle = self.begin();
        (0..self.count())
            .zip(fighters)
            .try_for_each(|(at, fighter)| self.restore(&mut battle, at, &fighter))?;
        Ok(battle)
    }
}
