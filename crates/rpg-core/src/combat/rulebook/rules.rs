//! From traits and conditions to rules.

use super::draft::{Draft, SOURCES};
use super::reach::Held;
use super::seat::{Endings, Gated, Hook, Rule, Status, bit};
use super::words::{self};
use crate::combat::effect::{Mark, Spent};
use crate::monster::{Refill, Rolls, Trait, Trigger, Until};
use alloc::boxed::Box;
use alloc::vec::Vec;

impl Draft<'_> {
    /// A part holds only when the `whole` does, and goes by its name.
    pub(super) fn add_rules(&mut self, written: &Trait, whole: &Trait, status: Option<usize>) {
        let vocabulary = &self.compiler.vocabulary;
        let mut own = Trait { traits: Vec::new(), ..written.clone() };
        own.when.extend(whole.when.iter().cloned());
        if own.name.is_empty() {
            own.name.clone_from(&whole.name);
        }
        let mut price = own.has_price().then(|| self.price(own.takes, own.cost.as_ref(), own.slot));
        let rule = self.seat.rules.len();
        if let Some((price, uses)) = price.as_mut().zip(own.uses) {
            let nth = self.seat.rules.iter().filter(|earlier| earlier.written.uses.is_some()).count();
            price.amounts.push((self.purse(Spent::Trait(nth), own.name.clone(), uses, Refill::Never), 1));
        }
        let gate = status.map(|status| self.seat.statuses[status].counter);
        hooks(&own).for_each(|hook| self.seat.hooks[hook as usize].push(Gated { gate, rule: rule as u32 }));
        let [advantage, disadvantage, criticals] = [&own.advantage, &own.disadvantage, &own.criticals]
            .map(|rolls| rolls.iter().fold(0, |all, &each| all | bit(each)));
        let [resist, immune, vulnerable, absorb, forbids] =
            [&own.resist, &own.immune, &own.vulnerable, &own.absorb, &own.forbids]
                .map(|list| vocabulary.bits(list));
        let (when, does) =
            (vocabulary.clauses(&own.when), own.does.take().map(|made| Box::new(self.act(&made, false))));
        self.asked |= when.iter().fold(0, |all, clause| all | clause.any_of);
        self.seat.is_choosy |= forbids & words::SOURCE != 0;
        self.seat.rules.push(Rule {
            when,
            price,
            advantage,
            disadvantage,
            criticals,
            resist,
            immune,
            vulnerable,
            absorb,
            forbids,
            does,
            status,
            written: own.clone(),
        });
        written.traits.iter().for_each(|part| self.add_rules(part, &own, status));
    }

    pub(super) fn add_status(&mut self, held: &Held) {
        let (nature, place) = (&self.compiler.reach.natures[held.nature], self.seat.statuses.len());
        let (endings, mark) = (Endings::of(&nature.endings()), Mark::Own(nature.clone()));
        let mut sources = |is_needed: bool, is_due| {
            let firsts = held.sources.clone().step_by(SOURCES).filter(|_| is_needed);
            let most = |first| u32::MAX >> (SOURCES - SOURCES.min(held.sources.end - first));
            let mark = |first| Mark::Sources { nature: nature.clone(), first: first as u8, is_due };
            Vec::from_iter(firsts.map(|first| (self.counter)(mark(first).at(most(first)))))
        };
        let needs_source =
            endings.meets(Endings::SOURCE_FALLS) || nature.forbids.iter().any(|word| word == "source");
        let (sources, dues) =
            (sources(needs_source, false), sources(endings.has(Until::SourcesNextTurnEnds), true));
        let (counter, words) =
            ((self.counter)(mark.clone().at(held.level)), self.compiler.vocabulary.bits(nature.words()));
        self.seat.statuses.push(Status {
            counter,
            words,
            endings,
            save: nature.save,
            fades: nature.fades,
            mark,
            sources,
            dues,
        });
        self.seat.status_of[held.nature] = Some(place as u8);
        self.seat.endings = self.seat.endings.and(endings);
        self.add_rules(nature, &Trait::default(), Some(place));
        nature
            .standard_parts()
            .iter()
            .for_each(|part| self.add_rules(part, &Trait::new(&nature.name), Some(place)));
    }
}

/// Where one part of a trait bears.
fn hooks(part: &Trait) -> impl Iterator<Item = Hook> {
    let is_for = |rolls| {
        [&part.advantage, &part.disadvantage, &part.criticals].iter().any(|list| list.contains(&rolls))
    };
    let has_die = part.bonus_die.or(part.penalty_die).is_some();
    let types =
        [&part.resist, &part.immune, &part.vulnerable, &part.absorb].iter().any(|list| !list.is_empty());
    let all = [
        (Hook::Attacks, is_for(Rolls::Attacks) || has_die || part.to_hit != 0 || part.critical_on.is_some()),
        (Hook::Attacked, is_for(Rolls::Attackers) || part.armor != 0),
        (
            Hook::Saves,
            is_for(Rolls::Saves) || has_die || part.saves != 0 || part.fails || part.passes || part.rerolls,
        ),
        (Hook::Deals, part.attack != 0 || part.extra.is_some()),
        (Hook::Takes, types || part.defense != 0 || part.halves || part.evades || part.endures.is_some()),
        (Hook::Skips, part.skips),
        (Hook::Forbids, !part.forbids.is_empty()),
        (Hook::Begins, part.hurt.or(part.heal).is_some() || part.on == Some(Trigger::TurnBegins)),
        (
            Hook::Triggers,
            part.on.is_some_and(|on| !matches!(on, Trigger::TurnBegins | Trigger::EnemysTurnBegins)),
        ),
        (Hook::Aura, part.on == Some(Trigger::EnemysTurnBegins)),
    ];
    all.into_iter().filter_map(|(hook, bears)| bears.then_some(hook))
}
