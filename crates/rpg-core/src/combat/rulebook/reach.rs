//! What the moves of a battle could leave on each fighter, and who could be its source.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::combat::effect::{Dose, Mark};
use crate::combat::entrant::Entrant;
use crate::monster::{Condition, Move, Trait};

/// A condition that a fighter can have.
#[derive(Clone)]
pub(super) struct Held {
    /// Among the battle's.
    pub nature: usize,
    pub level: u32,
    /// All that can give it lie among these.
    pub sources: Range<usize>,
}

pub(super) struct Reach<'a> {
    entrants: &'a [Entrant],
    members: usize,
    pub natures: Vec<Arc<Trait>>,
    /// These two are by place.
    pub held: Vec<Vec<Held>>,
    pub doses: Vec<Vec<Dose>>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(entrants: &'a [Entrant], members: usize, prone: &Condition) -> Self {
        let (held, doses) = (vec![Vec::new(); entrants.len()], vec![Vec::new(); entrants.len()]);
        let mut reach = Self { entrants, members, natures: vec![prone.nature.clone()], held, doses };
        for (at, entrant) in entrants.iter().enumerate() {
            entrant.moves.iter().for_each(|made| reach.of_move(at, made));
            entrant.profile.traits.iter().for_each(|each| reach.of_trait(at, each));
            if at < members && entrant.profile.death_saves {
                reach.give(at, prone, at);
            }
            for Dose { mark, level } in &entrant.carried {
                if let Mark::Own(nature) = mark {
                    reach.give(at, &Condition { turns: *level, ..Condition::from(Trait::clone(nature)) }, at);
                }
            }
            for dose in entrant.foe.iter().flat_map(|foe| foe.marks_by_code()) {
                (0..members).for_each(|member| reach.note(member, dose.clone()));
            }
        }
        reach
    }

    fn of_move(&mut self, user: usize, made: &Move) {
        let (party, foes) = (0..self.members, self.members..self.entrants.len());
        let (allies, enemies) = if user < self.members { (party, foes) } else { (foes, party) };
        for at in if made.extras.on_self { user..user + 1 } else { enemies } {
            let withered = if made.extras.withers { self.entrants[at].stats.health() } else { 0 };
            let stun = Mark::Stun.at(made.stun.hits().min(1));
            [Mark::Poison.at(made.poison), stun, Mark::Withered.at(withered)]
                .into_iter()
                .for_each(|dose| self.note(at, dose));
            self.note(at, Mark::Subdued.at((made.extras.subdues && at < self.members).into()));
            made.inflicts.iter().for_each(|condition| self.give(at, condition, user));
        }
        for at in if made.ally { allies } else { user..user + 1 } {
            self.note(at, Mark::Temporary.at(made.extras.temporary.map_or(0, |health| health.most())));
            self.note(at, Mark::Raised.at((made.revive && at < self.members).into()));
            made.gains.iter().for_each(|condition| self.give(at, condition, user));
        }
        made.stance().into_iter().for_each(|dose| self.note(user, dose));
        made.extras.on_hit.iter().chain(&made.extras.on_miss).for_each(|next| self.of_move(user, next));
    }

    fn of_trait(&mut self, bearer: usize, held: &Trait) {
        held.does.iter().for_each(|made| self.of_move(bearer, made));
        held.traits.iter().for_each(|part| self.of_trait(bearer, part));
    }

    fn note(&mut self, at: usize, dose: Dose) {
        match self.doses[at].iter_mut().find(|known| known.mark == dose.mark) {
            Some(known) => known.level = known.level.max(dose.level),
            None => self.doses[at].extend((dose.level != dose.mark.rest()).then_some(dose)),
        }
    }

    pub(super) fn place(&self, nature: &Arc<Trait>) -> Option<usize> {
        self.natures.iter().position(|known| known == nature)
    }

    fn give(&mut self, at: usize, condition: &Condition, source: usize) {
        let nature = self.place(&condition.nature).unwrap_or_else(|| {
            self.natures.push(condition.nature.clone());
            self.natures.len() - 1
        });
        let level = condition.level(true);
        if let Some(known) = self.held[at].iter_mut().find(|known| known.nature == nature) {
            known.level = known.level.max(level);
            known.sources = known.sources.start.min(source)..known.sources.end.max(source + 1);
        } else {
            self.held[at].push(Held { nature, level, sources: source..source + 1 });
            self.of_trait(at, &condition.nature);
        }
    }
}
