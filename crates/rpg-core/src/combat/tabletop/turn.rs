//! Whose turn it is, and the steps of a turn: it begins, its fighter moves until it is done, and it ends.

use alloc::vec::Vec;

use super::d20::{Edge, Throw};
use super::damage::Points;
use super::referee::{Moment, Referee, Scene};
use crate::Status;
use crate::combat::action::Action;
use crate::combat::battle::{Battle, Cursor, Phase, Stage};
use crate::combat::effect::{Change, Mark};
use crate::combat::engine::{Happening, Narrator};
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Endings, Hook, Rule, Table};
use crate::combat::rulebook::words;
use crate::combat::sides::{Choice, Sides};
use crate::dice::Dice;
use crate::monster::{Rolls, Timing, Trigger, Until};
use crate::roll;

/// A party that has had no choice for so many rounds is taken to have lost.
const LONGEST_WAIT: u64 = 1000;

impl<'a> Sides<'a> {
    #[inline]
    fn refereed<T>(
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

    /// Begins any battle: rolls for initiative if it has that, and gives the first turn.
    pub(crate) fn open(
        self,
        battle: &mut Battle,
        is_ambush: bool,
        dice: &mut dyn Dice,
        narrator: &mut impl Narrator,
    ) {
        match &self.roster.table {
            None => battle.set_cursor(Cursor::at(Stage::Usual, if is_ambush { self.members() } else { 0 })),
            Some(table) => self.refereed(table, battle, dice, narrator, |referee| referee.open(is_ambush)),
        }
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

    /// Every place, in the order of turns.
    pub(crate) fn order(self, battle: &Battle) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.count());
        if let Some(scene) = self.scene(battle) {
            places.sort_by_key(|&at| scene.rank(at));
        }
        places
    }

    pub(crate) fn has_initiative(self) -> bool {
        self.roster.table.as_ref().is_some_and(|table| table.has_initiative)
    }

    /// Whether a fighter's turn has begun, and its conditions have yet to fade for it.
    pub(super) fn is_in_turn(self, battle: &Battle, at: usize) -> bool {
        battle.actor() == at && matches!(battle.cursor().phase, Phase::Move | Phase::Underway)
    }
}

impl Scene<'_, '_> {
    #[inline]
    fn rank(self, at: usize) -> u32 {
        self.battle.get(self.seat(at).counters.rank) << 8 | at as u32
    }

    /// Who has the turn after a fighter, or else the first, in one pass.
    fn next(self, stage: Stage, after: Option<usize>) -> Option<usize> {
        let (places, last) = (
            if stage == Stage::Usual { 0..self.sides.count() } else { self.sides.foes() },
            after.map(|at| self.rank(at)),
        );
        let has_turns = |&at: &usize| self.stands(at) || self.is_dying(at);
        let neighbour = after
            .map(|at| at + 1)
            .filter(|at| places.contains(at) && Some(self.rank(*at) - 1) == last && has_turns(at));
        let later = || {
            places
                .clone()
                .map(|at| self.rank(at))
                .filter(|&rank| Some(rank) > last && has_turns(&(rank as usize & 255)))
                .min()
        };
        neighbour.or_else(|| later().map(|rank| rank as usize & 255))
    }
}

impl<'a> Referee<'a, '_> {
    fn open(&mut self, is_ambush: bool) {
        let (seats, mut rolls) = (&self.table.seats, Vec::new());
        for (at, seat) in
            seats.iter().enumerate().filter(|(_, seat)| self.table.has_initiative && !seat.shares_turn)
        {
            let mut edge = Edge::default();
            let own = seat.rules.iter().filter(|rule| {
                rule.status.is_none() && self.scene().passes(&rule.when, at, Moment::alone(at))
            });
            own.for_each(|rule| edge.add(rule, Rolls::Initiative));
            let die = match edge.words() {
                0 => roll!("1d20"),
                words::ADVANTAGE => roll!("2d20kh1"),
                _ => roll!("2d20kl1"),
            };
            rolls.push((at, self.dice.roll(die) as i32 + seat.initiative));
        }
        rolls.sort_by_key(|&(_, total)| -total);
        for (rank, &(first, total)) in (0..).zip(&rolls) {
            self.note(first, || Note::Initiative { total });
            for seat in seats[first..][..1]
                .iter()
                .chain(seats[first + 1..].iter().take_while(|seat| seat.shares_turn))
            {
                self.battle.set(seat.counters.rank, rank);
            }
        }
        self.sides.party().for_each(|at| self.battle.set(seats[at].counters.surprised, is_ambush.into()));
        self.begin_pass(Stage::Usual);
    }

    fn begin_pass(&mut self, stage: Stage) {
        let first = self.scene().next(stage, None).unwrap_or(0);
        self.battle.set_cursor(Cursor { phase: Phase::Begins, ..Cursor::at(stage, first) });
    }

    /// From a turn that has ended, to the start of the next or else to the end of the pass.
    fn pass_on(&mut self, from: usize, stage: Stage) {
        let has_fled = from < self.sides.members() && stage.is_parting();
        match self.scene().next(stage, Some(from).filter(|_| !has_fled)) {
            _ if self.sides.status(self.battle) != Status::Playing => {}
            Some(next) => {
                self.battle.set_cursor(Cursor { phase: Phase::Begins, ..Cursor::at(stage, next) });
                self.begin_turn(next);
            }
            None => self.battle.set_cursor(Cursor { phase: Phase::Between, ..Cursor::at(stage, 0) }),
        }
    }

    fn set_phase(&mut self, phase: Phase) {
        self.battle.set_cursor(Cursor { phase, ..self.battle.cursor() });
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

    /// What was left of the turn no longer matters, and is forgotten.
    fn be_done(&mut self, by: usize) {
        let counters = &self.seat(by).counters;
        [counters.action, counters.bonus, counters.surge, counters.cast]
            .into_iter()
            .for_each(|counter| self.battle.set(counter, 0));
        self.set_phase(Phase::Done);
        if self.listener.is_some()
            && let Some(name) = self.sides.announcement(self.battle, by)
        {
            self.tell(Happening::Announced { by, name: &name });
        }
    }

    fn begin_turn(&mut self, by: usize) {
        let seat = self.seat(by);
        if self.scene().is_dying(by) {
            self.death_save(by);
        }
        // What ends now has its last say: a troll that was burnt does not heal.
        let (mut due, mut place) = (Vec::new(), 0);
        while let Some(rule) = self.scene().next_rule(by, Hook::Begins, Moment::alone(by), &mut place) {
            due.push(rule);
        }
        self.lift(by, Until::TurnBegins);
        if !seat.given.is_empty() {
            self.withdraw(by, Endings::only(Until::SourcesTurnBegins));
            for given in seat.given.iter().filter(|given| given.endings.has(Until::SourcesNextTurnEnds)) {
                self.battle.set(
                    given.dues,
                    self.battle.get(given.dues) | self.battle.get(given.sources) & given.bit,
                );
            }
        }
        self.battle.set(seat.counters.reaction, 0);
        self.refill(by);
        due.into_iter().for_each(|rule| self.tick(by, rule));
        if seat.endings.has(Until::Stands)
            && self.scene().can_act(by)
            && !self.scene().is_forbidden(by, words::STANDING)
        {
            self.lift(by, Until::Stands);
        }
        for &enemy in &self.table.auras {
            if self.stands(by) && self.sides.enemies(by).contains(&enemy) {
                self.fire(enemy, Trigger::EnemysTurnBegins, Moment { words: 0, other: by });
            }
        }
        if self.scene().can_act(by) && self.battle.get(seat.counters.surprised) == 0 {
            return self.set_phase(Phase::Move);
        }
        match self.scene().skipping(by).and_then(|rule| rule.status) {
            _ if !self.stands(by) => {}
            Some(status) => self.tell(Happening::LostTurn { at: by, mark: &seat.statuses[status].mark }),
            None => self.tell(Happening::LostTurn { at: by, mark: &Mark::Stun }),
        }
        self.be_done(by);
    }

    /// What a rule does as its bearer's turn begins.
    fn tick(&mut self, by: usize, rule: &'a Rule) {
        let written = &rule.written;
        if let Some(heal) = written.heal.filter(|_| self.stands(by)) {
            let health = self.dice.roll(heal);
            self.heal(by, by, health);
        }
        if let Some(hurt) = written.hurt.filter(|_| self.stands(by)) {
            let mut points = Points::default();
            points.add(written.hurt_type, self.dice.roll(hurt).into());
            self.resist(by, &mut points, Moment::alone(by));
            let damage = points.total();
            match rule.status.map(|status| &self.seat(by).statuses[status].mark) {
                _ if damage == 0 => {}
                Some(mark) => self.tell(Happening::Hurt { at: by, mark, damage }),
                None => self.note(by, || Note::Suffered { name: written.name.clone(), damage }),
            }
            self.hurt(by, damage, Moment { words: points.words(), other: by });
        }
        if written.on == Some(Trigger::TurnBegins) && self.stands(by) {
            self.invoke_on(by, rule, by);
        }
    }

    fn end_turn(&mut self, by: usize) {
        let seat = self.seat(by);
        self.fire(by, Trigger::TurnEnds, Moment::alone(by));
        for (place, status) in seat.statuses.iter().enumerate() {
            match self.battle.get(status.counter) {
                0 => {}
                _ if status.endings.has(Until::TurnEnds) => self.end(by, place),
                1 if status.fades => self.end(by, place),
                level if status.fades => self.battle.set(status.counter, level - 1),
                _ => {}
            }
        }
        self.repeat_saves(by);
        if !seat.given.is_empty() {
            self.withdraw(by, Endings::only(Until::SourcesNextTurnEnds));
        }
        [seat.counters.stun, seat.counters.surprised]
            .into_iter()
            .for_each(|counter| self.battle.set(counter, 0));
        self.battle.fill(seat.counters.has_moved);
        self.table.each_turn.iter().for_each(|&spent| self.battle.set(spent, 0));
        let is_provoked = by < self.sides.members() && self.stands(by);
        for &foe in self.table.legends.iter().filter(|_| is_provoked) {
            if self.scene().can_act(foe)
                && let Some((place, at)) = self.by_order(foe, Timing::Legendary)
            {
                self.perform(foe, &self.seat(foe).acts[place], at);
            }
        }
    }

    /// One save ends all the conditions that ask for that same one.
    fn repeat_saves(&mut self, by: usize) {
        let statuses = &self.seat(by).statuses;
        for (place, status) in statuses.iter().enumerate() {
            let Some(save) = status.save.filter(|_| self.battle.get(status.counter) != 0) else { continue };
            let is_alike = |other: usize| statuses[other].save == Some(save);
            let is_first =
                !(0..place).any(|other| is_alike(other) && self.battle.get(statuses[other].counter) != 0);
            if is_first
                && self.saving_throw(by, save, Moment { words: status.words, other: by }, false)
                    == Throw::Passed
            {
                (place..statuses.len())
                    .filter(|&other| is_alike(other))
                    .for_each(|other| self.end(by, other));
            }
        }
    }

    /// After everyone's turn, as in any battle.
    fn end_pass(&mut self, stage: Stage) {
        let sides = self.sides;
        let is_stunned = |at| self.battle.get(self.seat(at).counters.stun) > 0;
        if !self.table.has_initiative
            && stage.may_stun()
            && sides.standing(self.battle, sides.party()).all(is_stunned)
        {
            sides.party().for_each(|at| self.battle.set(self.seat(at).counters.stun, 0));
            return self.begin_pass(if stage.is_parting() { Stage::PartingAgain } else { Stage::Again });
        } else if stage.is_parting() {
            sides.finish(self.battle);
            return self.battle.set_cursor(Cursor::at(Stage::Fled, 0));
        }
        for armed in &sides.roster.round_end {
            let at = armed.bearer;
            if !armed.holds(self.battle) || !self.stands(at) || sides.status(self.battle) != Status::Playing {
                continue;
            }
            let amount = armed.amount(self.battle, 0) as u32;
            match (armed.effect.change, &armed.slot) {
                (Change::Heal, _) => self.heal(at, at, amount),
                (Change::Hurt, Some(slot)) => {
                    self.tell(Happening::Hurt { at, mark: &slot.mark, damage: amount });
                    self.hurt(at, amount, Moment::alone(at));
                }
                _ => _ = sides.apply(self.battle, armed, 0, &mut self.listener.as_deref_mut()),
            }
        }
        self.begin_pass(Stage::Usual);
    }
}
