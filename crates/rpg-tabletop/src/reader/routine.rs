//! Multiattacks, and other actions that are made of a fighter's actions.

use super::clauses::Clause;
use super::deed::{Aim, Deed, Link};
use super::draft::Draft;
use super::grammar::Part;

/// The most ways of making one routine that are kept, and the most attacks in one.
const MOST_WAYS: usize = 12;
const MOST_PARTS: u32 = 16;

#[derive(Clone, Default)]
pub(super) struct Routine {
    /// Each is one way to make it.
    options: Vec<Vec<Group>>,
    swaps: Vec<Swap>,
    is_varied: bool,
    /// Whether an "or" has come since the last group.
    is_forked: bool,
}

/// So many of one thing, out of some choices.
#[derive(Clone)]
struct Group {
    count: u32,
    choices: Vec<Piece>,
    /// With no choices named: the tests that an attack must pass.
    sort: Vec<String>,
}

/// So many parts, of some names or of any, may give way to one of some others.
#[derive(Clone)]
struct Swap {
    count: u32,
    out: Vec<Piece>,
    choices: Vec<Piece>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Piece {
    Action(String),
    /// An attack that is made half of the time.
    Perhaps(String),
    /// With the level at which it is cast, or else 0.
    Spell(&'static str, u32),
}

/// One way to make a routine.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Way {
    pub pieces: Vec<Piece>,
    /// What has taken the place of an attack.
    pub swapped: Option<Piece>,
}

impl Routine {
    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }

    pub fn push(&mut self, count: u32, choices: Vec<Piece>, sort: Vec<String>) {
        if self.options.is_empty() || std::mem::take(&mut self.is_forked) {
            self.options.push(Vec::new());
        }
        if let Some(option) = self.options.last_mut() {
            option.push(Group { count, choices, sort });
        }
    }

    /// The one action that it makes so many times, if that is all.
    fn only(&self, times: u32) -> Option<&str> {
        let [option] = &self.options[..] else { return None };
        let [Group { count, choices, .. }] = &option[..] else { return None };
        if let [Piece::Action(name)] = &choices[..]
            && *count == times
        {
            Some(name)
        } else {
            None
        }
    }

    /// Given the attacks that have no price, the most damaging first. Empty if none of them fits.
    pub fn ways(&self, attacks: &[&Deed]) -> Vec<Way> {
        let mut ways = Vec::new();
        for option in self.options.iter().take(MOST_WAYS) {
            let mut made = vec![Way::default()];
            for group in option.iter().take(MOST_WAYS) {
                let runs = self.runs(group, attacks);
                let longer = |way: &Way, run: &Vec<Piece>| Way {
                    pieces: [&way.pieces[..], run].concat(),
                    swapped: None,
                };
                made = made
                    .iter()
                    .flat_map(|way| runs.iter().map(move |run| longer(way, run)))
                    .take(MOST_WAYS)
                    .collect();
            }
            ways.append(&mut made);
        }
        ways.truncate(MOST_WAYS);
        let swaps = self.swaps.iter().flat_map(|swap| swap.choices.iter().map(move |choice| (swap, choice)));
        let swapped = Vec::from_iter(
            swaps.flat_map(|(swap, choice)| ways.iter().filter_map(|way| swap.made(way, choice))),
        );
        ways.extend(swapped.into_iter().take(MOST_WAYS));
        ways
    }

    /// Each way to fill a group.
    fn runs(&self, group: &Group, attacks: &[&Deed]) -> Vec<Vec<Piece>> {
        let count = group.count.min(MOST_PARTS) as usize;
        let is_ranged = |attack: &Deed| attack.head().tags.iter().any(|tag| tag == "ranged");
        let fits = |attack: &&&Deed| match group.sort.first() {
            Some(sort) if sort == "ranged" => is_ranged(attack) || attack.is_thrown,
            Some(_) => !is_ranged(attack),
            None => true,
        };
        let any = attacks.iter().filter(fits).map(|attack| Piece::Action(attack.name.clone()));
        let any = any.filter(|piece| !self.swaps.iter().any(|swap| swap.choices.contains(piece)));
        let choices = if group.choices.is_empty() { any.collect() } else { group.choices.clone() };
        if self.is_varied && choices.len() >= count {
            return Vec::from_iter(choices.windows(count.max(1)).map(Vec::from));
        }
        choices.into_iter().map(|choice| vec![choice; count]).collect()
    }
}

impl Swap {
    fn made(&self, way: &Way, choice: &Piece) -> Option<Way> {
        let mut pieces = way.pieces.clone();
        let mut place = 0;
        for _ in 0..self.count.clamp(1, MOST_PARTS) {
            place = pieces.iter().rposition(|piece| self.out.is_empty() || self.out.contains(piece))?;
            pieces.remove(place);
        }
        pieces.insert(place, choice.clone());
        Some(Way { pieces, swapped: Some(choice.clone()) })
    }
}

impl Draft<'_> {
    pub fn arrange(&mut self, part: Part, clause: &Clause) -> Option<()> {
        let (found, mut pieces) = (&clause.found, Vec::new());
        for name in found.names() {
            let Some(action) = self.context.action(name) else {
                let is_attack = part == Part::Listed || clause.speaks_of_attacks;
                self.notes.unknown = self.notes.unknown.take().or(is_attack.then(|| name.join(" ")));
                return None;
            };
            pieces.push(Piece::Action(action.into()));
        }
        pieces.extend(found.spells().into_iter().map(|(name, level)| Piece::Spell(name, level)));
        if matches!(part, Part::Against | Part::IfItHits) {
            self.follow_routine();
            self.deed.steps[0].when.extend(found.tests());
            return matches!(self.deed.head().aim, Aim::Like(_) | Aim::Attack(_)).then_some(());
        }
        let count = found.leading_count().unwrap_or(1);
        if part == Part::Named && (self.thread.has_target || self.deed.trigger.is_some()) {
            return self.strike(&pieces, count, clause);
        }
        let is_plain =
            self.sentence.tests.is_empty() && clause.provided.is_empty() && !self.thread.has_target;
        (is_plain && self.is_active() && (1..=MOST_PARTS).contains(&count)).then_some(())?;
        self.thread.is_dangling = false;
        let routine = &mut self.deed.routine;
        match part {
            Part::Named | Part::Any => routine.push(count, pieces, found.tests()),
            Part::Listed => {
                let option = routine.options.last_mut()?;
                option.pop_if(|last| last.choices.is_empty() && !routine.is_forked);
                routine.push(count, pieces, Vec::new());
            }
            Part::Twice => routine.options.last_mut()?.last_mut()?.count = 2,
            Part::Different => routine.is_varied = true,
            Part::Or => routine.is_forked = !routine.is_empty(),
            Part::AtMostOne | Part::Replaces { is_named: false } => {
                routine.swaps.push(Swap { count, out: Vec::new(), choices: pieces });
            }
            Part::Replaces { is_named: true } | Part::InPlaceOf => {
                let rest = pieces.split_off(pieces.len().min(1));
                let (out, choices) = if part == Part::InPlaceOf { (rest, pieces) } else { (pieces, rest) };
                routine.swaps.push(Swap { count: found.count().unwrap_or(1), out, choices });
            }
            Part::Rolled => {
                let twice_average = found
                    .roll()
                    .map(|roll| roll.least() + roll.most())
                    .filter(|sum| (2..=MOST_PARTS).contains(sum))?;
                let [Piece::Action(name)] = &pieces[..] else { return None };
                let half = Piece::Perhaps(name.clone());
                routine.push(twice_average / 2, pieces, Vec::new());
                routine.push(twice_average % 2, vec![half], Vec::new());
            }
            Part::Heads => routine.push(self.context.heads?, pieces, Vec::new()),
            Part::IfBothHit => {
                let mut rider = Deed::new(self.name);
                (rider.rides, rider.needs_two_hits) = (Some(routine.only(2)?.into()), true);
                rider.steps[0].aim = Aim::Attack(0);
                self.others.push(std::mem::replace(&mut self.deed, rider));
                (self.thread.has_target, self.thread.is_dangling, self.sentence.tests) =
                    (true, true, found.tests());
            }
            Part::Against | Part::IfItHits => return None,
        }
        Some(())
    }

    /// An attack that a hit or a trigger sets off.
    fn strike(&mut self, pieces: &[Piece], count: u32, clause: &Clause) -> Option<()> {
        let ([Piece::Action(name)], 1) = (pieces, count) else { return None };
        let tests = [self.sentence.tests.clone(), clause.provided.clone()].concat();
        let place = if self.thread.has_target && self.deed.trigger.is_none() {
            self.deed.add(Link::Hit(0), tests)
        } else {
            0
        };
        (place > 0 || self.deed.head().aim == Aim::Sure).then_some(())?;
        self.deed.steps[place].aim = Aim::Like(name.clone());
        self.thread.is_dangling = false;
        Some(())
    }

    /// Makes "it makes one bite attack" into that attack, so that more can follow from it.
    pub fn follow_routine(&mut self) {
        if let Some(name) = self.deed.routine.only(1) {
            self.deed.steps[0].aim = Aim::Like(name.into());
            (self.deed.routine, self.thread.has_target) = (Routine::default(), true);
        }
    }
}
