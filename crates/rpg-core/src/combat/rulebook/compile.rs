//! From a fighter's moves and traits to its [`Seat`].

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::reach::{Held, Reach};
use super::seat::{Act, Counters, Endings, Gated, Given, Hook, Price, Purse, Rule, Seat, Status, Table, bit};
use super::words::{self, Vocabulary, Words};
use crate::combat::action::HEAL;
use crate::combat::battle::Counter;
use crate::combat::effect::{Dose, Mark, Spent};
use crate::combat::entrant::Entrant;
use crate::dice::Roll;
use crate::monster::{
    Condition, Cost, Damage, Harm, Move, Refill, Rolls, Timing, Trait, Trigger, Until, is_usual,
};
use crate::text::fold;

/// One counter holds the bits of so many sources.
const SOURCES: usize = 32;
/// The damage that a move which slays anybody is ranked by.
const SLAIN: u32 = 100;

pub(in crate::combat) struct Compiler<'a> {
    entrants: &'a [Entrant],
    members: usize,
    reach: Reach<'a>,
    vocabulary: Vocabulary,
    /// How many roll for initiative; 0 if nobody does.
    groups: usize,
}

/// One seat in the making.
struct Draft<'a> {
    compiler: &'a Compiler<'a>,
    entrant: &'a Entrant,
    counter: &'a mut dyn FnMut(Dose) -> Counter,
    seat: Seat,
    /// All that its own tests ask of a move.
    asked: Words,
}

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
            shares_turn: entrant.shares_turn,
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
        draft.seat
    }
}

impl Draft<'_> {
    fn purse(&mut self, spent: Spent, name: String, size: u32, refills: Refill) -> usize {
        let spent = (self.counter)(Mark::Spent(spent).at(size));
        self.seat.purses.push(Purse { name, spent, size, refills });
        self.seat.purses.len() - 1
    }

    /// The pools come first, in their order.
    fn add_purses(&mut self) {
        let profile = &*self.entrant.profile;
        for pool in &profile.pools {
            self.purse(Spent::Pool(fold(&pool.name)), pool.name.clone(), pool.size, pool.refills);
        }
        for (level, &size) in (1..).zip(&profile.slots) {
            let place = self.purse(Spent::Slots(level), format!("level {level} slots"), size, Refill::Never);
            self.seat.slots.push(place);
        }
    }

    fn price(&self, takes: Option<Timing>, cost: Option<&Cost>, slot: Option<u32>) -> Price {
        let pools = &self.entrant.profile.pools;
        // A condition from another fighter may cost a pool that its bearer lacks.
        let place = |name| pools.iter().position(|pool| fold(&pool.name) == fold(name)).unwrap_or(usize::MAX);
        let amounts = cost.map(|cost| (place(&cost.pool), cost.amount)).into_iter().collect();
        Price { takes, amounts, slot, is_exact: false }
    }

    fn add_acts(&mut self) {
        let entrant = self.entrant;
        let basic = [Move::new("").with_damage(Damage::Attack), Move::new("").with_heal(Roll::fixed(HEAL))];
        for (place, made) in basic.iter().chain(&*entrant.moves).enumerate() {
            let mut act = self.act(made, true);
            let place = place.saturating_sub(basic.len());
            // A member's uses are counted as in any battle.
            if let Some(uses) = made.uses.filter(|_| entrant.foe.is_some()) {
                act.price
                    .amounts
                    .push((self.purse(Spent::Uses(place), made.name.clone(), uses, Refill::Never), 1));
            }
            if let Some(least) = made.extras.recharge {
                let purse = self.purse(Spent::Charge(place), made.name.clone(), 1, Refill::Recharge(least));
                act.price.amounts.push((purse, 1));
            }
            self.seat.acts.push(act);
        }
        let seat = &mut self.seat;
        seat.plain = seat.acts.iter().position(|act| act.made.extras.plain).filter(|_| entrant.foe.is_none());
        if let Some(plain) = seat.plain {
            seat.acts[0] = seat.acts[plain].clone();
        }
        seat.has_bonus = seat.acts.iter().any(|act| act.price.takes == Some(Timing::Bonus));
        seat.beside_action = (0..seat.acts.len())
            .filter(|&place| matches!(seat.acts[place].price.takes, Some(Timing::Bonus | Timing::Free)))
            .collect();
        seat.is_choosy = seat.acts.iter().any(|act| !act.when.is_empty());
    }

    /// Unless it `is_own`, it follows another move or is made by a trait.
    fn act(&mut self, made: &Move, is_own: bool) -> Act {
        let (Compiler { reach, vocabulary, .. }, extras) = (self.compiler, &made.extras);
        let to_hit = if is_own { made.bonus_to_hit(&self.entrant.stats) } else { made.to_hit };
        let takes = Some(extras.takes).filter(|&takes| is_own || takes != Timing::Action);
        let price = Price {
            is_exact: !is_usual(&extras.higher),
            ..self.price(takes, extras.cost.as_ref(), extras.slot)
        };
        let [on_hit, on_miss] = [&extras.on_hit, &extras.on_miss]
            .map(|all| Vec::from_iter(all.iter().map(|next| self.act(next, false))));
        let parts = Vec::from_iter(made.parts.iter().map(|part| self.act(part, true)));
        let [inflicts, gains] = [&made.inflicts, &made.gains].map(|each| reach.place(&each.as_ref()?.nature));
        let ((harms, unboosted), when, repeat) =
            (self.harms(made), vocabulary.clauses(&extras.when), extras.repeat.unwrap_or(1));
        self.asked |= when.iter().fold(0, |all, clause| all | clause.any_of);

        let attack = self.entrant.stats.attack();
        let ends = harms
            .iter()
            .map(|harm| harm.damage.roll(&attack))
            .map(|roll| u64::from(roll.least()) + u64::from(roll.most()));
        let force = match ends.sum::<u64>().saturating_mul(u64::from(made.times) * u64::from(repeat)) {
            0 if extras.slays => 2 * u64::from(extras.overcomes.map_or(SLAIN, |most| most.most())),
            0 => {
                let riders = parts.iter().flat_map(|part| {
                    part.on_hit.iter().filter(|next| next.when.is_empty() && !part.harms.is_empty())
                });
                parts
                    .iter()
                    .chain(&on_hit)
                    .chain(riders)
                    .map(|act| act.force)
                    .fold(aura(made), u64::saturating_add)
            }
            own => own,
        };
        let within = on_hit
            .iter()
            .chain(&on_miss)
            .chain(&parts)
            .fold(0, |all, act| all | act.words & words::CONCENTRATION);
        Act {
            words: self.words(made, &harms, to_hit.is_some()) | within,
            aims: made.aims(),
            helps: made.helps() || made.has_stance() || extras.extra_action || !made.aims(),
            cures: vocabulary.bits(&extras.cures),
            steps: if parts.is_empty() { repeat as usize } else { parts.iter().map(|part| part.steps).sum() },
            made: made.clone(),
            to_hit,
            harms,
            unboosted,
            when,
            price,
            inflicts,
            gains,
            on_hit,
            on_miss,
            parts,
            force,
        }
    }

    /// The fighter's own attack has the types that its profile gives. Of several parts, the first has any boost. They
    /// count only while they are the dice of that attack.
    fn harms(&self, made: &Move) -> (Vec<Harm>, Option<u32>) {
        let (parts, attack) = (&self.entrant.profile.attack, self.entrant.stats.attack());
        let rolls = || parts.iter().map(|part| part.damage.roll(&attack));
        let span = |roll: &Roll| roll.most() - roll.least();
        let are_its_dice = rolls().map(span).sum::<u32>() == span(&attack) || attack.least() == u32::MAX;
        match made.harms().next() {
            Some(Harm { damage: Damage::Attack, kind: None }) if parts.len() > 1 && are_its_dice => (
                parts.iter().copied().chain(made.harms().skip(1)).collect(),
                Some(rolls().map(Roll::least).sum()),
            ),
            _ => {
                let own = |harm: &Harm| parts.first().filter(|_| harm.damage == Damage::Attack)?.kind;
                (made.harms().map(|harm| Harm { kind: harm.kind.or(own(&harm)), ..harm }).collect(), None)
            }
        }
    }

    fn words(&self, made: &Move, harms: &[Harm], is_attack: bool) -> Words {
        let (vocabulary, extras) = (&self.compiler.vocabulary, &made.extras);
        let inflicted = made.inflicts.iter().chain(
            extras.on_hit.iter().filter(|next| next.extras.save.is_none()).flat_map(|next| &next.inflicts),
        );
        let base = made
            .name
            .rsplit_once(" at level ")
            .filter(|_| extras.slot.is_some())
            .map_or(&*made.name, |(base, _)| base);
        let own = vocabulary.bits(inflicted.flat_map(|each| each.nature.words()).chain([fold(base)]))
            | vocabulary.bits(&extras.tags)
            | harms.iter().filter_map(|harm| harm.kind).fold(0, |all, kind| all | 1 << kind as u8)
            | extras.save.map_or(0, |save| words::SAVE | words::of_ability(save.ability));
        let is_spell = extras.slot.is_some() || own & words::SPELL != 0;
        let mut conditions = made.inflicts.iter().chain(&made.gains);
        let flags = [
            (is_attack, words::ATTACK),
            (is_attack && own & words::RANGED == 0, words::MELEE),
            (is_attack && !is_spell, words::WEAPON),
            (is_spell, words::SPELL | words::MAGICAL),
            (made.combo.is_some(), words::COMBO),
            (extras.takes == Timing::Action, words::ACTION),
            (extras.takes == Timing::Bonus, words::BONUS),
            (extras.takes == Timing::Reaction, words::REACTION),
            (extras.takes == Timing::Legendary, words::LEGENDARY),
            (conditions.any(|each| each.nature.until.contains(&Until::Concentration)), words::CONCENTRATION),
        ];
        flags.into_iter().fold(own, |all, (is_so, word)| if is_so { all | word } else { all })
    }

    /// A part holds only when the `whole` does, and goes by its name.
    fn add_rules(&mut self, written: &Trait, whole: &Trait, status: Option<usize>) {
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

    fn add_status(&mut self, held: &Held) {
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

    fn add_counters(&mut self, is_member: bool) {
        let Self { compiler, seat, asked, .. } = &*self;
        let mut prices = Vec::from_iter(seat.rules.iter().filter_map(|rule| rule.price.as_ref()));
        let mut acts =
            Vec::from_iter(seat.acts.iter().chain(seat.rules.iter().filter_map(|rule| rule.does.as_deref())));
        let mut surges = false;
        while let Some(act) = acts.pop() {
            prices.push(&act.price);
            surges |= act.made.extras.extra_action;
            acts.extend(act.on_hit.iter().chain(&act.on_miss).chain(&act.parts));
        }
        let [bonus, reaction] = [Timing::Bonus, Timing::Reaction]
            .map(|takes| prices.iter().any(|price| price.takes == Some(takes)));
        let (casts, dies, is_first) = (
            prices.iter().any(|price| price.slot.is_some()),
            seat.has_death_saves,
            asked & words::FIRST != 0,
        );
        let (waits, groups) = (compiler.vocabulary.asks_waiting, compiler.groups as u32);
        let mut counter = |mark: Mark, most: u32| (self.counter)(mark.at(most));
        counter(Mark::Raised, dies.into());
        self.seat.counters = Counters {
            rank: counter(Mark::Rank, groups.saturating_sub(1)),
            action: counter(Mark::Used(Timing::Action), 1),
            bonus: counter(Mark::Used(Timing::Bonus), bonus.into()),
            reaction: counter(Mark::Used(Timing::Reaction), reaction.into()),
            surge: counter(Mark::Surge, surges.into()),
            cast: counter(Mark::Cast, casts.into()),
            surprised: counter(Mark::Surprised, is_member.into()),
            has_moved: counter(Mark::HasMoved, waits.into()),
            has_attacked: counter(Mark::HasAttacked, is_first.into()),
            passed: counter(Mark::Passed, 3 * u32::from(dies)),
            failed: counter(Mark::Failed, 2 * u32::from(dies)),
            dead: counter(Mark::Dead, dies.into()),
            temporary: counter(Mark::Temporary, 0),
            withered: counter(Mark::Withered, 0),
            subdued: counter(Mark::Subdued, 0),
            stun: counter(Mark::Stun, 0),
        };
    }
}

/// Twice the mean damage of any aura that a move gives its user.
fn aura(made: &Move) -> u64 {
    let natures = made
        .gains
        .iter()
        .filter(|_| !made.ally)
        .flat_map(|gains| gains.nature.traits.iter().chain([&*gains.nature]));
    let harms = natures
        .filter(|part| part.on == Some(Trigger::EnemysTurnBegins))
        .flat_map(|part| &part.does)
        .flat_map(|does| does.harms());
    harms
        .map(|harm| *harm.damage.roll(&Roll::fixed(0)))
        .map(|roll| u64::from(roll.least() + roll.most()))
        .sum()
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
