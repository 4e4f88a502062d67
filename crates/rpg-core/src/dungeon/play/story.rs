//! A story's choices and events: which are open, and what follows one.

use alloc::vec::Vec;

use super::event::Event;
use super::run::Run;
use super::state::{ItemId, State};
use crate::dungeon::model::{Branch, Consequence, Next, Operand, Plan, Price, RoomId, StepId, Trial, Write};

impl State {
    /// Those of the talk in hand, or else of the room, open or not.
    pub(crate) fn listed_choices<'p>(&self, plan: &'p Plan) -> &'p [StepId] {
        match self.plot.talk {
            Some(talk) => plan.script.replies(talk),
            None if self.combat.is_some() => &[],
            None => &plan.script.rooms[self.room].choices,
        }
    }

    /// The choices that are shown, whether or not they can be paid for. For a game that goes on.
    pub(crate) fn open_choices<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = StepId> {
        let fits = move |id: StepId| {
            self.plot.talk.is_some() || plan.script.steps[id].parley != self.monsters.is_empty()
        };
        self.listed_choices(plan).iter().copied().filter(move |&id| fits(id) && self.is_open(plan, id))
    }

    /// Those of them that can be paid for.
    pub(crate) fn legal_choices<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = StepId> {
        self.open_choices(plan).filter(|&id| self.unpaid(plan, id).is_none())
    }

    pub(crate) fn is_open(&self, plan: &Plan, id: StepId) -> bool {
        let step = &plan.script.steps[id];
        step.once.is_none_or(|flag| self.value(plan, flag) == 0) && self.meets(plan, step.when.as_ref())
    }

    /// The first part of its cost that cannot be paid.
    pub(crate) fn unpaid(&self, plan: &Plan, id: StepId) -> Option<Price> {
        plan.script.steps[id]
            .cost
            .iter()
            .copied()
            .find(|price| self.value(plan, price.counter) < price.amount)
    }

    /// Makes a choice, or has an event happen. It returns the room that the hero is to [`travel`](Self::travel) to.
    pub(crate) fn happen(&mut self, id: StepId, run: &mut Run<'_>) -> Option<RoomId> {
        let (plan, step) = (run.plan, &run.plan.script.steps[id]);
        run.log.push_if(!step.label.is_empty(), || Event::Chose { label: self.filled(plan, &step.label) });
        self.plot.talk = None;
        step.once.inspect(|&flag| self.set(plan, flag, 1));
        for price in &step.cost {
            self.write(Write::Add(price.counter, -(price.amount as i32)), run);
        }
        let has_failed =
            step.test.as_ref().is_some_and(|test| !self.passes(test, !step.label.is_empty(), run));
        self.follow(Branch { step: id, has_failed }, run)
    }

    /// A test is told only if it is of a choice, and is left to chance.
    fn passes(&self, test: &Trial, is_chosen: bool, run: &mut Run<'_>) -> bool {
        let (Run { plan, dice, log, .. }, mut rolls) = (run, Vec::new());
        let (passed, written) = match test {
            Trial::Chance(chance) => (dice.chance(*chance), None),
            Trial::Condition(guard) => {
                let passed = guard.condition.holds(&mut |operand| match operand {
                    Operand::Variable(id) => self.value(plan, id),
                    Operand::Dice(roll) => {
                        let total = dice.roll(roll);
                        rolls.extend(log.is_kept().then_some(total));
                        total
                    }
                });
                (passed, Some(&guard.written.name))
            }
        };
        let is_told = is_chosen && (written.is_none() || !rolls.is_empty());
        log.push_if(is_told, || Event::Tested {
            test: written.map(|text| crate::text::blanked(text)),
            rolls,
            passed,
        });
        passed
    }

    fn follow(&mut self, branch: Branch, run: &mut Run<'_>) -> Option<RoomId> {
        let plan = run.plan;
        let Consequence { writes, take, give, dismiss, text, effect, next } = plan.script.outcome(branch);
        run.note(|trace| trace.outcomes.push(branch));
        writes.iter().for_each(|&write| self.write(write, run));
        for kinds in take {
            match kinds.iter().find(|&&kind| self.carried(plan, kind) > 0) {
                Some(&kind) => self.surrender(kind, run),
                None => run.note(|trace| trace.lacking.push((branch, kinds[0]))),
            }
        }
        for gift in give.clone() {
            let id = ItemId { room: self.room, slot: plan.rooms[self.room].gift_slots() + gift };
            run.log.push(|| Event::Received { item: self.item(plan, id).clone() });
            self.acquire(id, run);
        }
        if *dismiss && !self.monsters.is_empty() {
            for at in 0..self.monsters.len() {
                run.log.push(|| Event::Dismissed { monster: self.foe(plan, at).told_name() });
            }
            self.monsters.clear();
            self.note_cleared(plan);
        }
        self.tell(text, |message| Event::Narrated { message }, run);
        if let Some(effect) = *effect {
            let points = self.suffer(effect, run);
            run.log.push_if(points > 0, || match effect.most() > 0 {
                true => Event::Soothed { health: points },
                false => Event::Harmed { damage: points },
            });
        }
        match *next {
            _ if self.health == 0 => {}
            Next::Stay => {}
            Next::Go(room) => return Some(room),
            Next::End(ending) => {
                self.plot.ending = Some(ending);
                run.note(|trace| trace.passages.extend(self.passages(plan, &plan.script.endings[ending])));
            }
            Next::Talk(_) => {
                self.plot.talk = Some(branch);
                let has_a_reply = self.legal_choices(plan).next().is_some();
                self.plot.talk.take_if(|_| !has_a_reply);
            }
        }
        None
    }

    /// Has the events that are due happen, until one needs an answer. None can add to them but by `dismiss`, so it ends.
    #[inline]
    pub(crate) fn settle(&mut self, run: &mut Run<'_>) {
        while self.plot.talk.is_none()
            && let Some(event) = self.plot.events.pop_front()
        {
            if self.health > 0 && self.plot.ending.is_none() && self.is_open(run.plan, event) {
                self.happen(event, run);
            }
        }
    }

    /// Once the room's last monster has fallen or left.
    #[inline]
    pub(super) fn note_cleared(&mut self, plan: &Plan) {
        let stage = &plan.script.rooms[self.room];
        self.way_back = None;
        stage.cleared.inspect(|&flag| self.set(plan, flag, 1));
        self.plot.events.extend(&stage.on_clear);
    }
}
