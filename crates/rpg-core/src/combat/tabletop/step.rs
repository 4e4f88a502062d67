//! One step of a battle, and a fighter's moves until it is done.

use super::referee::Referee;
use crate::Status;
use crate::combat::action::Action;
use crate::combat::battle::{Battle, Cursor, Phase};
use crate::combat::engine::{Happening, Narrator};
use crate::combat::rulebook::seat::Table;
use crate::combat::rulebook::words;
use crate::combat::sides::{Choice, Sides};
use crate::dice::Dice;
use crate::monster::Timing;

/// A party that has had no choice for so many rounds is taken to have lost.
const LONGEST_WAIT: u64 = 1000;

impl<'a> Sides<'a> {
    #[inline]
    pub(super) fn refereed<T>(
        self,
        table: &'a Table,
        battle: &mut Battle,
        dice: &mut dyn Dice,
        narrator: &mut impl Narrator,
        play: impl FnOnce(&mut Referee<'a, '_>) -> T,
    ) -> T {
        let listens = narrator.listens();
        let mut tell = |happening: Happening<'_>| narrator.tell(happening);
        let listener = listens.then_some::<&mut dyn FnMut(Happening<'_>)>(&mut tell);
        play(&mut Referee { sides: self, table, battle, dice, listener, depth: 0 })
    }

    /// As [`step_in_turn`](Self::step_in_turn), where "the turn" is over after each whole move and each other step.
    #[inline]
    pub(in crate::combat) fn tabletop_step(
        self,
        table: &'a Table,
        battle: &mut Battle,
        choice: Option<Choice>,
        dice: &mut dyn Dice,
        narrator: &mut impl Narrator,
    ) -> bool {
        self.refereed(table, battle, dice, narrator, |referee| referee.play(choice))
    }

    /// As [`play`](Self::play).
    #[inline]
    pub(in crate::combat) fn tabletop_play(
        self,
        table: &'a Table,
        battle: &mut Battle,
        choice: Option<Choice>,
        dice: &mut dyn Dice,
        narrator: &mut impl Narrator,
    ) -> u64 {
        self.refereed(table, battle, dice, narrator, |referee| referee.play_on(choice))
    }
}

impl Referee<'_, '_> {
    pub(super) fn set_phase(&mut self, phase: Phase) {
        self.battle.set_cursor(Cursor { phase, ..self.battle.cursor() });
    }

    /// What was left of the turn no longer matters, and is forgotten.
    pub(super) fn be_done(&mut self, by: usize) {
        let counters = &self.seat(by).counters;
        [counters.action, counters.bonus, counters.surge, counters.cast]
            .into_iter()
            .for_each(|counter| self.battle.unset(counter));
        self.set_phase(Phase::Done);
        if self.listener.is_some()
            && let Some(name) = self.sides.announcement(self.battle, by)
        {
            self.tell(Happening::Announced { by, name: &name });
        }
    }

    fn play_on(&mut self, mut choice: Option<Choice>) -> u64 {
        let (sides, mut rounds, mut cursor) = (self.sides, 0, self.battle.cursor());
        while choice.is_some() || cursor.is_forced(sides.members()) {
            let goes_on = self.play(choice.take());
            let before = core::mem::replace(&mut cursor, self.battle.cursor());
            rounds += u64::from(goes_on && sides.has_begun_round(before, cursor));
            if rounds > LONGEST_WAIT {
                sides.party().for_each(|at| sides.set_health(self.battle, at, 0));
                sides.finish(self.battle);
                break;
            }
        }
        rounds
    }

    /// One step. Returns whether it leaves no move half made, in a battle that goes on.
    fn play(&mut self, choice: Option<Choice>) -> bool {
        let (Cursor { phase, stage, .. }, by) = (self.battle.cursor(), self.battle.actor());
        match (choice, phase, self.sides.foe(by)) {
            (Some(choice), ..) => self.choose(by, choice),
            (None, Phase::Begins, _) => self.begin_turn(by),
            (None, Phase::Done, _) => {
                self.end_turn(by);
                self.pass_on(by, stage);
            }
            (None, Phase::Between, _) => self.end_pass(stage),
            (None, Phase::Underway, _) => {
                let [place, step, _, at, _] =
                    self.sides.roster.underway.map(|counter| self.battle.get(counter) as usize);
                self.go_on(by, place, step, at);
            }
            (None, Phase::Move, Some(foe)) => {
                let counters = &self.seat(by).counters;
                let (takes, used) = if self.battle.get(counters.action) == 0 {
                    (Timing::Action, counters.action)
                } else {
                    (Timing::Bonus, counters.bonus)
                };
                match self.foes_choice(by, foe, takes) {
                    Some((place, at)) => {
                        self.begin(by, &self.seat(by).acts[place]);
                        self.battle.fill(used);
                        self.go_on(by, place, 0, at);
                    }
                    None => {
                        self.battle.fill(used);
                        self.after_move(by);
                    }
                }
            }
            (None, ..) => self.be_done(by),
        }
        let goes_on = self.sides.status(self.battle) == Status::Playing;
        if !goes_on {
            self.sides.finish(self.battle);
        }
        goes_on && self.battle.cursor().phase != Phase::Underway
    }

    fn choose(&mut self, by: usize, Choice { action, target }: Choice) {
        let mut tell = self.listener.as_deref_mut();
        self.sides.pay(self.battle, action, target, &mut tell);
        let Some(place) = action.place() else { return self.be_done(by) };
        let act = &self.seat(by).acts[place];
        self.begin(by, act);
        self.go_on(by, place, 0, if action == Action::Heal { by } else { target });
    }

    /// One step of the act at a place.
    fn go_on(&mut self, by: usize, place: usize, step: usize, at: usize) {
        let act = &self.seat(by).acts[place];
        let at = self.step(by, act, step, at);
        let has_more = step + 1 < act.steps
            && self.scene().can_act(by)
            && !(act.words & words::WEAPON != 0 && self.scene().is_forbidden(by, words::COMBO));
        if has_more || step > 0 {
            let numbers = if has_more { [place, step + 1, 0, at, 0] } else { [0; 5] };
            self.sides
                .roster
                .underway
                .into_iter()
                .zip(numbers)
                .for_each(|(counter, number)| self.battle.set(counter, number as u32));
            self.set_phase(if has_more { Phase::Underway } else { Phase::Move });
        }
        if !has_more {
            self.after_move(by);
        }
    }

    fn after_move(&mut self, by: usize) {
        let scene = self.scene();
        let has_more = match self.sides.foe(by) {
            None => scene.has_a_move(),
            Some(_) => self.battle.get(scene.seat(by).counters.action) == 0 || scene.has_bonus_move(by),
        };
        if !(has_more && scene.can_act(by)) {
            self.be_done(by);
        }
    }
}
