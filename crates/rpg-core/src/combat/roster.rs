//! Compiling a battle: each fighter gets a counter for its health, and one for each thing that can change about it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::battle::{Allocator, Battle, Counter};
use super::effect::{Change, Dose, Effect, Mark, Trigger};
use super::entrant::Entrant;
use super::rulebook::{Compiler, Table};
use crate::monster::{Damage, Foe, Move, Stats};
use crate::sorting::sort_by_key;

/// The most foes in one battle. With a party, every place still fits a byte.
pub(crate) const MOST_FOES: usize = 200;

/// All that stays the same through a battle. Fighters go by their places: the party, and then the foes.
#[derive(Debug)]
pub(crate) struct Roster {
    pub(super) fighters: Vec<Combatant>,
    pub(super) members: usize,
    /// One for each field of an [`Underway`](super::engine::Underway).
    pub(super) underway: [Counter; 5],
    /// In the order that they come.
    pub(super) round_end: Vec<Armed>,
    /// Whether it is of one against one, and nothing ends a round in which nobody is marked.
    pub(super) is_simple_duel: bool,
    /// The bits of the party's healths, and of the foes'.
    pub(super) healths: [Battle; 2],
    /// With every counter at 0.
    pub(super) blank: Battle,
    /// For a battle that uses any of the tabletop's rules.
    pub(super) table: Option<Table>,
}

#[derive(Debug)]
pub(crate) struct Combatant {
    pub(super) stats: Stats,
    pub(super) moves: Arc<[Move]>,
    pub(super) foe: Option<Foe>,
    pub health: Counter,
    pub memory: Bounded,
    pub marks: Vec<Slot>,
    /// What is left of each of a member's [actions](super::Action::nth), where that is counted.
    pub uses: Vec<Option<Bounded>>,
    /// All but those at the end of a round, in the order that they come.
    pub(super) effects: Vec<Armed>,
    /// Whether any of those changes a number of a blow.
    pub(super) has_modifiers: bool,
    /// All its counters as one, with the health highest, if they fit a word.
    pub(super) whole: Option<Counter>,
    /// Whether it is a foe that is sure to take every blow without a roll.
    pub(super) is_unguarded: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounded {
    pub counter: Counter,
    pub most: u32,
}

/// Where a fighter's level of a mark is kept. The counter is 0 while that is at [rest](Mark::rest).
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub mark: Mark,
    pub counter: Counter,
    pub most: u32,
}

/// An effect on a fighter.
#[derive(Clone, Debug)]
pub(super) struct Armed {
    pub effect: Effect,
    pub bearer: usize,
    /// `None` for one that always holds.
    pub slot: Option<Slot>,
}

/// The most of each different mark among some doses.
fn greatest(doses: impl Iterator<Item = Dose>) -> Vec<Dose> {
    let mut all = Vec::<Dose>::new();
    for dose in doses.filter(|dose| dose.level != dose.mark.rest()) {
        match all.iter_mut().find(|known| known.mark == dose.mark) {
            Some(known) => known.level = known.level.max(dose.level),
            None => all.push(dose),
        }
    }
    all
}

/// What any of a side may be left with by its enemies, or by its friends.
fn marks_on_side(side: &[Entrant], enemies: &[Entrant]) -> Vec<Dose> {
    let moves = |entrants| Iterator::flat_map(<[Entrant]>::iter(entrants), |each| each.moves.iter());
    let by_code = enemies.iter().filter_map(|enemy| enemy.foe.as_ref()).flat_map(Foe::marks_by_code);
    let by_friends = moves(side).filter(|used| used.ally).flat_map(Move::marks_on_friends);
    greatest(moves(enemies).flat_map(Move::marks_on_enemies).chain(by_code).chain(by_friends))
}

impl Roster {
    /// The party comes first, and each side has somebody.
    pub(crate) fn new(entrants: Vec<Entrant>) -> Self {
        let members = entrants.partition_point(|entrant| entrant.foe.is_none());
        let (party, foes) = entrants.split_at(members);
        let shared = [marks_on_side(party, foes), marks_on_side(foes, party)];
        let compiler = Compiler::new(&entrants, members);
        let mut bits = Allocator::default();
        // A lone hero's health, and a lone monster's, lie where the fast paths look, whatever the hero's stats.
        let fixed = if members == 1 { 1 + usize::from(foes.len() == 1) } else { 0 };
        let healths = Vec::from_iter((0..fixed).map(|_| bits.counter(u32::MAX)));

        let (mut fighters, mut round_end) = (Vec::with_capacity(entrants.len()), Vec::new());
        for (at, entrant) in entrants.iter().enumerate() {
            let is_alone = if at < members { party.len() } else { foes.len() } == 1;
            let marks = match &compiler {
                Some(compiler) => {
                    greatest(compiler.marks(at).into_iter().chain(entrant.carried.iter().cloned()))
                }
                None => Self::marks(entrant, &shared[usize::from(at >= members)], is_alone),
            };
            let mut fighter = Combatant::new(entrant, marks, healths.get(at).copied(), &mut bits);
            fighter.arm(at, compiler.is_some());
            round_end
                .extend(fighter.effects.extract_if(.., |armed| armed.effect.trigger == Trigger::RoundEnds));
            fighters.push(fighter);
        }
        // The foes are hurt first.
        sort_by_key(&mut round_end, |Armed { effect, bearer, .. }| {
            (effect.change, effect.change == Change::Hurt && *bearer < members)
        });
        let counter =
            |at: usize, mark: &Mark| fighters[at].slot(mark).map(|slot| slot.counter).unwrap_or_default();
        let table = compiler.map(|compiler| compiler.table(counter));
        let underway =
            table.as_ref().map_or_else(|| Self::underway_bounds(&entrants), Table::underway_bounds);
        let underway = underway.map(|most| bits.counter(most));
        let is_simple_duel = fixed == 2
            && table.is_none()
            && party[0].heals.is_none()
            && round_end.iter().all(|armed| armed.slot.is_some());
        let blank = bits.finish();
        let healths = <[_; 2]>::from(fighters.split_at(members)).map(|side| {
            let mut mask = blank.clone();
            side.iter().for_each(|fighter| mask.fill(fighter.health));
            mask
        });
        Self { fighters, members, underway, round_end, is_simple_duel, healths, blank, table }
    }

    /// A lone hero against one monster.
    pub(crate) fn duel(hero: Entrant, foe: &Foe) -> Arc<Self> {
        Arc::new(Self::new([hero, Entrant::foe(foe)].into()))
    }

    fn marks(entrant: &Entrant, of_side: &[Dose], is_alone: bool) -> Vec<Dose> {
        let own = entrant.moves.iter().flat_map(Move::marks_on_friends);
        let mut marks = greatest(of_side.iter().chain(&entrant.carried).cloned().chain(own));
        marks.retain(|dose| match dose.mark {
            Mark::Struck => !is_alone,
            Mark::Raised => !is_alone && entrant.foe.is_none(),
            _ => true,
        });
        let skips = marks.iter().any(|dose| matches!(&dose.mark, Mark::Own(nature) if nature.skips));
        greatest(marks.into_iter().chain((skips && entrant.foe.is_none()).then(|| Mark::Idle.at(2))))
    }

    fn underway_bounds(entrants: &[Entrant]) -> [u32; 5] {
        let mut most = [0; 5];
        for entrant in entrants {
            for (place, used) in entrant.moves.iter().enumerate().filter(|(_, used)| used.is_compound()) {
                let (count, is_area) = (entrants.len() as u32, used.targets > 1 && entrants.len() > 2);
                let shared = match used.damage.filter(|_| is_area) {
                    Some(Damage::Attack) => entrant.stats.attack().most(),
                    Some(Damage::Roll(roll)) => roll.most(),
                    None => 0,
                };
                let blows = if is_area { used.targets.min(count) } else { 0 };
                let needs =
                    [place as u32, used.parts().len() as u32 - 1, blows, count - 1, shared.saturating_add(1)];
                most = core::array::from_fn(|field| needs[field].max(most[field]));
            }
        }
        most
    }
}

impl Combatant {
    fn new(entrant: &Entrant, marks: Vec<Dose>, health: Option<Counter>, bits: &mut Allocator) -> Self {
        let (memory, counts) = (entrant.foe.as_ref().map_or(0, Foe::most_memory), entrant.counts());
        let bounds = marks.iter().map(|dose| dose.level | 1).chain(counts.iter().flatten().copied());
        let width = bounds.chain([memory, entrant.stats.health()]).map(Allocator::width).sum();
        let whole = if health.is_none() { bits.peek(width) } else { None };
        let mut bounded = |most| Bounded { counter: bits.counter(most), most };
        let slot = |Dose { mark, level }| Slot {
            counter: bounded(level | 1).counter,
            most: level.max(mark.rest()),
            mark,
        };
        Self {
            marks: marks.into_iter().map(slot).collect(),
            memory: bounded(memory),
            uses: counts.into_iter().map(|count| count.map(&mut bounded)).collect(),
            health: health.unwrap_or_else(|| bounded(entrant.stats.health()).counter),
            whole,
            effects: Vec::new(),
            has_modifiers: false,
            is_unguarded: entrant.foe.as_ref().is_some_and(Foe::is_unguarded),
            stats: entrant.stats,
            moves: entrant.moves.clone(),
            foe: entrant.foe.clone(),
        }
    }

    /// At the tabletop, a condition is made of rules in place of effects.
    fn arm(&mut self, bearer: usize, is_tabletop: bool) {
        let regeneration = self.foe.as_ref().map_or(self.stats.regeneration, Foe::regeneration);
        self.effects.extend(Effect::regeneration(regeneration).map(|effect| Armed {
            effect,
            bearer,
            slot: None,
        }));
        for slot in self.marks.iter().filter(|slot| !(is_tabletop && matches!(slot.mark, Mark::Own(_)))) {
            let arm = |effect| Armed { effect, bearer, slot: Some(slot.clone()) };
            self.effects.extend(slot.mark.effects().into_iter().map(arm));
        }
        sort_by_key(&mut self.effects, |armed| armed.effect.change);
        self.has_modifiers = self.effects.iter().any(|armed| armed.effect.change >= Change::ToHit);
    }

    #[inline]
    pub(super) fn slot(&self, mark: &Mark) -> Option<&Slot> {
        self.marks.iter().find(|slot| slot.mark == *mark)
    }
}

impl Slot {
    #[inline]
    pub(crate) fn level(&self, battle: &Battle) -> u32 {
        battle.get(self.counter) ^ self.mark.rest()
    }
}
