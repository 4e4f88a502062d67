//! From a fighter's moves and traits to its [`Seat`].

use alloc::vec;
use alloc::vec::Vec;

use super::draft::{Compiler, Draft, SOURCES};
use super::reach::Reach;
use super::seat::{Given, Hook, Seat, Status, Table};
use super::words::Vocabulary;
use crate::combat::battle::Counter;
use crate::combat::effect::{Dose, Mark};
use crate::combat::entrant::Entrant;
use crate::monster::{Condition, Refill, Timing, Trait};

impl<'a> Compiler<'a> {
    /// `None` for a battle that uses none of the tabletop's rules.
    pub(in crate::combat) fn new(entrants: &'a [Entrant], members: usize) -> Option<Self> {
        let has_initiative = entrants.iter().any(|each| each.profile.initiative.is_some());
        let (moves, profiles) =
            (entrants.iter().flat_map(|each| &*each.moves), entrants.iter().map(|each| &*each.profile));
        entrants.iter().any(Entrant::is_tabletop).then(|| Self {
            entrants,
            members,
            reach: Reach::new(entrants, members, &Condition::new("prone")),
            vocabulary: Vocabulary::of(moves, profiles),
            groups: entrants.iter().filter(|each| has_initiative && !each.shares_turn).count(),
        })
    }

    /// The most of each mark that the fighter at a place can have: all that its seat asks a counter for.
    pub(in crate::combat) fn marks(&self, at: usize) -> Vec<Dose> {
        let mut marks = self.reach.doses[at].clone();
        self.seat(at, &mut |dose| {
            marks.push(dose);
            Counter::default()
        });
        marks
    }

    /// `counter` finds a mark's, for the fighter at a place.
    pub(in crate::combat) fn table(&self, counter: impl Fn(usize, &Mark) -> Counter) -> Table {
        let seat = |at| self.seat(at, &mut |dose| counter(at, &dose.mark));
        let mut seats = Vec::from_iter((0..self.entrants.len()).map(seat));
        for (bearer, all) in self.reach.held.iter().enumerate() {
            for (place, held) in all.iter().enumerate() {
                let Status { endings, sources, dues, .. } = &seats[bearer].statuses[place];
                let (endings, sources, dues) = (*endings, sources.clone(), dues.clone());
                for (nth, source) in held.sources.clone().enumerate().filter(|_| !sources.is_empty()) {
                    let (sources, dues) =
                        (sources[nth / SOURCES], dues.get(nth / SOURCES).copied().unwrap_or_default());
                    let bit = 1 << (nth % SOURCES);
                    seats[source].given.push(Given { bearer, status: place, endings, sources, dues, bit });
                }
            }
        }
        let those = |test: fn(&Seat) -> bool| Vec::from_iter((0..seats.len()).filter(|&at| test(&seats[at])));
        let mut legends =
            those(|seat| seat.acts.iter().any(|act| act.price.takes == Some(Timing::Legendary)));
        legends.retain(|&at| {
            at >= self.members && self.entrants[at].foe.as_ref().is_some_and(|foe| foe.behaviour().is_some())
        });
        let purses =
            seats.iter().flat_map(|seat| &seat.purses).filter(|purse| purse.refills == Refill::EachTurn);
        let (auras, each_turn) = (
            those(|seat| !seat.hooks[Hook::Aura as usize].is_empty()),
            purses.map(|purse| purse.spent).collect(),
        );
        Table { seats, has_initiative: self.groups > 0, auras, legends, each_turn, prone: 0 }
    }

    fn seat(&self, at: usize, counter: &mut dyn FnMut(Dose) -> Counter) -> Seat {
        let (entrant, is_member) = (&self.entrants[at], at < self.members);
        let profile = &*entrant.profile;
        let seat = Seat {
            status_of: vec![None; self.reach.natures.len()],
            tags: self.vocabulary.bits(&profile.tags),
            saves: profile.saves,
            initiative: profile.initiative.unwrap_or(0),
            shares_turn: if self.groups > 0 { entrant.shares_turn } else { at > self.members },
            has_death_saves: is_member && profile.death_saves,
            has_tactics: profile.tactics,
            ..Seat::default()
        };
        let mut draft = Draft { compiler: self, entrant, counter, seat, asked: 0 };
        draft.add_purses();
        draft.add_acts();
        let (resist, immune, vulnerable) =
            (profile.resist.clone(), profile.immune.clone(), profile.vulnerable.clone());
        draft.add_rules(&Trait { resist, immune, vulnerable, ..Trait::default() }, &Trait::default(), None);
        profile.traits.iter().for_each(|each| draft.add_rules(each, &Trait::default(), None));
        self.reach.held[at].iter().for_each(|held| draft.add_status(held));
        draft.add_counters(is_member);
        draft.seat.routine = draft.routine();
        draft.seat
    }
}
