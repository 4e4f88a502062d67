//! Making a whole move: whom it falls on, and whom it helps.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::blow::Blow;
use super::referee::{Moment, Referee, Scene};
use crate::combat::engine::Happening;
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Act, Endings, Hook};
use crate::combat::rulebook::words;
use crate::dice::{Roll, total};
use crate::monster::Until;

impl Scene<'_, '_> {
    /// Whether a move that aims may fall on an enemy.
    #[inline]
    pub(super) fn may_aim(self, by: usize, act: &Act, at: usize) -> bool {
        let moment = Moment { words: act.words, other: at };
        let is_spared = || {
            self.rules(by, Hook::Forbids, moment)
                .any(|rule| rule.forbids & words::SOURCE != 0 && self.is_source(at, by, rule.status))
        };
        self.stands(at) && self.passes(&act.when, by, moment) && !(self.seat(by).is_choosy && is_spared())
    }

    /// Whether a move that does not aim can do a fighter of its user's side any good.
    pub(super) fn may_help(self, by: usize, act: &Act, at: usize) -> bool {
        let made = &act.made;
        let may_rise = || {
            (self.is_dying(at) && self.battle.get(self.seat(at).counters.subdued) == 0)
                || (made.revive && !self.seat(at).has_death_saves)
        };
        let is_lasting =
            made.gains.is_some() || made.extras.temporary.is_some() || (made.has_stance() && !made.ally);
        let is_needed = is_lasting
            || (made.heal.is_none() && act.cures == 0)
            || (made.heal.is_some() && self.health(at) < self.max_health(at))
            || (act.cures != 0 && self.is_any(at, act.cures, by));
        (self.stands(at) || (made.ally && made.heal.is_some() && may_rise()))
            && is_needed
            && self.passes(&act.when, by, Moment { words: act.words, other: at })
    }

    /// Whether a trait's move has anybody to fall on, given the other fighter in what set it off.
    pub(super) fn has_mark(self, by: usize, act: &Act, other: usize) -> bool {
        let mut enemies = self.sides.enemies(by);
        match () {
            () if !act.aims => self.passes(&act.when, by, Moment { words: act.words, other }),
            () if act.made.extras.on_self => self.may_aim(by, act, by),
            () if enemies.contains(&other) => self.may_aim(by, act, other),
            () => enemies.any(|at| self.may_aim(by, act, at)),
        }
    }
}

impl<'a> Referee<'a, '_> {
    #[inline]
    pub(super) fn announce(&mut self, by: usize, act: &Act) {
        let made = &act.made;
        if self.listener.is_some() && !(made.name.is_empty() && made.text.is_empty()) {
            self.tell(Happening::Used { by, name: &made.name, text: &made.text, block: made.block });
        }
    }

    /// Pays for a move that can be made, and tells of it.
    #[inline]
    pub(super) fn begin(&mut self, by: usize, act: &Act) {
        self.pay(by, &act.price);
        self.announce(by, act);
        if act.words & words::CONCENTRATION != 0 {
            self.withdraw(by, Endings::only(Until::Concentration));
        }
    }

    /// A move with all its steps at once, out of its user's turn.
    pub(super) fn perform(&mut self, by: usize, act: &'a Act, mut at: usize) {
        self.begin(by, act);
        for step in 0..act.steps {
            at = self.step(by, act, step, at);
        }
    }

    /// The move of a trait.
    pub(super) fn react(&mut self, by: usize, act: &'a Act, other: usize) {
        if !self.scene().has_mark(by, act, other) {
            return;
        }
        let at = match self.sides.enemies(by).contains(&other) || !act.aims {
            _ if act.made.extras.on_self => by,
            true => other,
            false => self.any_enemy(by, |scene, at| scene.may_aim(by, act, at)).unwrap_or(other),
        };
        self.perform(by, act, at);
    }

    /// One of those that pass a test. Nothing is rolled if there is only one.
    #[inline]
    pub(super) fn any_enemy(
        &mut self,
        of: usize,
        is_open: impl Fn(Scene<'_, '_>, usize) -> bool,
    ) -> Option<usize> {
        let count = self.sides.enemies(of).filter(|&at| is_open(self.scene(), at)).count() as u32;
        let nth = if count > 1 { self.dice.roll(Roll::below(count)) } else { 0 };
        self.sides.enemies(of).filter(|&at| is_open(self.scene(), at)).nth(nth as usize)
    }

    /// One of a move's blows or areas. Returns the target that the next goes to.
    pub(super) fn step(&mut self, by: usize, act: &'a Act, step: usize, mut chosen: usize) -> usize {
        let (part, enemies) = (act.part(step), self.sides.enemies(by));
        if !part.aims {
            self.help(by, chosen, part);
            return chosen;
        }
        if !self.stands(chosen) {
            chosen = self.sides.weakest(self.battle, enemies.clone()).unwrap_or(chosen);
        }
        // A part that is closed to the target goes to the weakest that it is open to.
        let scene = self.scene();
        let at = match scene.may_aim(by, part, chosen) {
            true => Some(chosen),
            false => enemies.filter(|&at| scene.may_aim(by, part, at)).min_by_key(|&at| scene.health(at)),
        };
        let is_part = !act.parts.is_empty();
        if let Some(at) = at.filter(|_| !is_part || (scene.stands(by) && scene.has_means(by, &part.price))) {
            if is_part {
                self.pay_means(by, &part.price);
                self.announce(by, part);
            }
            match part.made.targets > 1 || part.made.extras.overcomes.is_some() {
                true => self.area(by, part, at),
                false => self.blow(by, at, part, &mut None, None),
            }
            self.help(by, by, part);
        }
        chosen
    }

    /// The chosen target and others at random or, if there is room for all, each in its order.
    fn area(&mut self, by: usize, act: &'a Act, chosen: usize) {
        let scene = self.scene();
        let (mut caught, most) = (
            Vec::from_iter(self.sides.enemies(by).filter(|&at| scene.may_aim(by, act, at))),
            act.made.targets as usize,
        );
        if most < caught.len() {
            for taken in 0..most {
                let next = match taken {
                    0 => caught.iter().position(|&at| at == chosen).unwrap_or(0),
                    _ => taken + self.dice.roll(Roll::below((caught.len() - taken) as u32)) as usize,
                };
                caught[taken..=next].rotate_right(1);
            }
            caught.truncate(most);
        }
        if let Some(overcomes) = act.made.extras.overcomes {
            let mut left = self.dice.roll(overcomes);
            let is_immune = |at: usize| {
                let status = act.inflicts.and_then(|nature| self.seat(at).status_of[nature]);
                status.is_some_and(|place| {
                    self.scene().is_immune(at, self.seat(at).statuses[usize::from(place)].words, by)
                })
            };
            caught.retain(|&at| !is_immune(at));
            caught.sort_by_key(|&at| self.scene().health(at));
            caught.retain(|&at| left.checked_sub(self.scene().health(at)).map(|rest| left = rest).is_some());
            if caught.is_empty() {
                self.note(chosen, || Note::Immune { to: act.made.name.clone() });
            }
        }
        let mut shared = None;
        for at in caught {
            if self.stands(at) {
                self.blow(by, at, act, &mut shared, None);
            }
        }
    }

    /// All that a move does for its own side, given the ally that was chosen for it, if one was.
    #[inline]
    pub(super) fn help(&mut self, by: usize, chosen: usize, act: &'a Act) {
        if act.helps && self.stands(by) {
            self.help_each(by, chosen, act);
        }
    }

    fn help_each(&mut self, by: usize, chosen: usize, act: &'a Act) {
        let (made, allies, counters) = (&act.made, self.sides.allies(by), &self.seat(by).counters);
        if made.has_stance() {
            made.stance()
                .iter()
                .for_each(|dose| self.sides.set_level(self.battle, by, &dose.mark, dose.level));
        }
        match (made.extras.extra_action, self.battle.get(counters.action)) {
            (true, 0) => self.battle.set(counters.surge, 1),
            (true, _) => self.battle.unset(counters.action),
            (false, _) => {}
        }
        let is_chosen =
            made.targets == 1 && allies.contains(&chosen) && (self.depth == 0 && by < self.sides.members());
        let [healing, temporary] = [&made.heal, &made.extras.temporary]
            .map(|roll| roll.as_ref().map_or(0, |roll| total(self.dice, roll)));
        let aid = |referee: &mut Self, at: usize| {
            if referee.stands(at) || referee.scene().may_help(by, act, at) {
                referee.aid(by, at, act, [healing, temporary]);
            }
        };
        if !made.ally || is_chosen {
            aid(self, if made.ally { chosen } else { by });
        } else {
            let scene = self.scene();
            let mut patients = Vec::from_iter(allies.filter(|&at| scene.may_help(by, act, at)));
            if made.heal.is_some() {
                patients.sort_by_key(|&at| {
                    (scene.stands(at), Reverse(scene.max_health(at).saturating_sub(scene.health(at))))
                });
            }
            patients.into_iter().take(made.targets as usize).for_each(|at| aid(self, at));
        }
        let earlier = Blow { by, at: chosen, act, words: act.words, lands: true, damage: 0, lost: 0 };
        act.on_hit.iter().filter(|_| !act.aims).for_each(|next| self.follow(next, &earlier));
    }

    fn aid(&mut self, by: usize, at: usize, act: &Act, [healing, temporary]: [u32; 2]) {
        self.cure(at, act.cures);
        self.heal(by, at, healing);
        let counter = self.seat(at).counters.temporary;
        if temporary > self.battle.get(counter) && self.stands(at) {
            self.battle.set(counter, temporary);
            self.note(at, || Note::Bolstered { health: temporary });
        }
        if let Some((nature, condition)) = act.gains.zip(act.made.gains.as_ref()) {
            self.give(by, at, nature, condition);
        }
    }
}
