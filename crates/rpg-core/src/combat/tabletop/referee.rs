//! Reading a tabletop battle, and the value that plays one of its steps.

use crate::combat::battle::Battle;
use crate::combat::engine::Happening;
use crate::combat::note::Note;
use crate::combat::rulebook::seat::{Given, Hook, Rule, Seat, Table};
use crate::combat::rulebook::words::{self, Clause, Words};
use crate::combat::sides::Sides;
use crate::dice::Dice;
use crate::monster::Subject;

/// A battle as it stands.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a, 'b> {
    pub sides: Sides<'a>,
    pub table: &'a Table,
    pub battle: &'b Battle,
}

/// What a `when` is asked about: the words of the move in hand, and the other fighter in it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub words: Words,
    pub other: usize,
}

/// It is not generic, so that the rules are compiled once for every kind of dice.
pub(super) struct Referee<'a, 'b> {
    pub sides: Sides<'a>,
    pub table: &'a Table,
    pub battle: &'b mut Battle,
    pub dice: &'b mut dyn Dice,
    pub listener: Option<&'b mut dyn FnMut(Happening<'_>)>,
    /// How many traits have set one another off to come to the move in hand.
    pub depth: u8,
}

impl Moment {
    /// For a fighter by itself.
    pub(super) fn alone(at: usize) -> Self {
        Self { words: 0, other: at }
    }
}

impl<'a> Sides<'a> {
    /// Whether the battle is by the tabletop's rules.
    #[inline]
    pub(crate) fn is_tabletop(self) -> bool {
        self.roster.table.is_some()
    }

    #[inline]
    pub(super) fn scene<'b>(self, battle: &'b Battle) -> Option<Scene<'a, 'b>> {
        Some(Scene { sides: self, table: self.roster.table.as_ref()?, battle })
    }
}

impl<'a> Scene<'a, '_> {
    #[inline]
    pub(super) fn seat(self, at: usize) -> &'a Seat {
        &self.table.seats[at]
    }

    #[inline(always)]
    pub(super) fn health(self, at: usize) -> u32 {
        self.sides.health(self.battle, at)
    }

    #[inline]
    pub(super) fn stands(self, at: usize) -> bool {
        self.health(at) > 0
    }

    #[inline]
    pub(super) fn max_health(self, at: usize) -> u32 {
        self.sides.stats(at).health().saturating_sub(self.battle.get(self.seat(at).counters.withered))
    }

    pub(super) fn is_dying(self, at: usize) -> bool {
        !self.stands(at) && self.seat(at).has_death_saves && self.battle.get(self.seat(at).counters.dead) == 0
    }

    /// The first rule that holds for a fighter from some place on, with the place after it.
    #[inline(always)]
    pub(super) fn next_rule(
        self,
        at: usize,
        hook: Hook,
        moment: Moment,
        place: &mut usize,
    ) -> Option<&'a Rule> {
        let seat = self.seat(at);
        while let Some(gated) = seat.hooks[hook as usize].get(*place) {
            *place += 1;
            if gated.gate.is_none_or(|gate| self.battle.get(gate) != 0) {
                let rule = &seat.rules[gated.rule as usize];
                if self.passes(&rule.when, at, moment) {
                    return Some(rule);
                }
            }
        }
        None
    }

    /// Whether any of a fighter's rules for a hook could hold now, whatever the moment.
    #[inline]
    pub(super) fn has_rules(self, at: usize, hook: Hook) -> bool {
        self.seat(at).hooks[hook as usize]
            .iter()
            .any(|gated| gated.gate.is_none_or(|gate| self.battle.get(gate) != 0))
    }

    #[inline(always)]
    pub(super) fn rules(self, at: usize, hook: Hook, moment: Moment) -> impl Iterator<Item = &'a Rule> {
        let mut place = 0;
        core::iter::from_fn(move || self.next_rule(at, hook, moment, &mut place))
    }

    #[inline]
    pub(super) fn passes(self, tests: &[Clause], bearer: usize, moment: Moment) -> bool {
        tests.is_empty() || self.passes_all(tests, bearer, moment)
    }

    fn passes_all(self, tests: &[Clause], bearer: usize, Moment { words, other }: Moment) -> bool {
        tests.iter().all(|&Clause { any_of, subject, is_negated }| {
            is_negated
                != match subject {
                    Subject::Move => words & any_of != 0,
                    Subject::Bearer => self.is_any(bearer, any_of, other),
                    Subject::Other => self.is_any(other, any_of, bearer),
                }
        })
    }

    /// Whether any of some words is true of a fighter.
    pub(super) fn is_any(self, at: usize, any_of: Words, other: usize) -> bool {
        let (seat, asks, is_set) =
            (self.seat(at), |word| any_of & word != 0, |counter| self.battle.get(counter) != 0);
        let is_helped = || self.sides.allies(at).any(|ally| ally != at && self.can_act(ally));
        let holds_another = |it: &Given| {
            it.bearer != other
                && self.battle.get(it.sources) & it.bit != 0
                && self.seat(it.bearer).statuses[it.status].words & words::GRAPPLED != 0
        };
        asks(seat.tags)
            || (asks(words::HELPED) && is_helped())
            || seat.statuses.iter().any(|status| asks(status.words) && is_set(status.counter))
            || (asks(words::HURT) && self.health(at) < self.max_health(at))
            || (asks(words::BLOODIED) && self.health(at) <= self.max_health(at) / 2)
            || (asks(words::ACTING) && self.battle.actor() == at)
            || (asks(words::SURPRISED) && is_set(seat.counters.surprised))
            || (asks(words::WAITING) && !is_set(seat.counters.has_moved))
            || (asks(words::MARKED) && self.is_source(other, at, None))
            || (asks(words::HOLDING) && seat.given.iter().any(holds_another))
    }

    /// Whether one fighter is a source of some status of another's, or of any.
    pub(super) fn is_source(self, source: usize, bearer: usize, status: Option<usize>) -> bool {
        let mut given = self.seat(source).given.iter();
        given.any(|it| {
            it.bearer == bearer
                && status.is_none_or(|status| it.status == status)
                && self.battle.get(it.sources) & it.bit != 0
        })
    }

    #[inline(always)]
    pub(super) fn can_act(self, at: usize) -> bool {
        self.stands(at) && self.battle.get(self.seat(at).counters.stun) == 0 && self.skipping(at).is_none()
    }

    /// What keeps a fighter from acting.
    #[inline(always)]
    pub(super) fn skipping(self, at: usize) -> Option<&'a Rule> {
        self.next_rule(at, Hook::Skips, Moment::alone(at), &mut 0)
    }

    /// Whether a fighter is forbidden anything with one of some words.
    #[inline]
    pub(super) fn is_forbidden(self, at: usize, words: Words) -> bool {
        self.has_rules(at, Hook::Forbids)
            && self
                .rules(at, Hook::Forbids, Moment { words, other: at })
                .any(|rule| rule.forbids & words != 0)
    }
}

impl<'a> Referee<'a, '_> {
    #[inline(always)]
    pub(super) fn scene(&self) -> Scene<'a, '_> {
        Scene { sides: self.sides, table: self.table, battle: self.battle }
    }

    #[inline(always)]
    pub(super) fn seat(&self, at: usize) -> &'a Seat {
        &self.table.seats[at]
    }

    #[inline(always)]
    pub(super) fn stands(&self, at: usize) -> bool {
        self.sides.stands(self.battle, at)
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, happening: Happening<'_>) {
        if let Some(listener) = &mut self.listener {
            listener(happening);
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, at: usize, note: impl FnOnce() -> Note) {
        if let Some(listener) = &mut self.listener {
            listener(Happening::Noted { at, note: &note() });
        }
    }
}
