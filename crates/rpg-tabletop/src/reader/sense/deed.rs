//! What an action or a trigger does, as a tree of steps, and the move that it comes to.

use rpg_core::dice::{Chance, Roll};
use rpg_core::monster::{Condition, Damage, Harm, Move, Save, Timing, Trait, Trigger, Until};

use super::routine::{Routine, Weapon};
use crate::reader::grammar::Side;

#[derive(Clone)]
pub(crate) struct Deed {
    pub name: String,
    /// The first is the deed itself, and each other follows an earlier one.
    pub steps: Vec<Step>,
    pub targets: u32,
    pub is_for_ally: bool,
    /// Whether a melee attack can be made at range too.
    pub is_thrown: bool,
    pub trigger: Option<(Trigger, Vec<String>)>,
    /// The attack that it comes with, where it is no move of its own.
    pub rides: Option<String>,
    /// Whether it comes with the second hit of a turn, and not with the first attack of the battle.
    pub needs_two_hits: bool,
    pub routine: Routine,
}

#[derive(Clone, Default)]
pub(crate) struct Step {
    pub link: Link,
    pub aim: Aim,
    pub takes: Timing,
    pub when: Vec<String>,
    pub tags: Vec<String>,
    pub harms: Vec<Harm>,
    pub is_halved: bool,
    pub withers: bool,
    pub drains: bool,
    pub slays: bool,
    pub subdues: bool,
    pub heal: Option<Roll>,
    pub temporary: Option<Roll>,
    pub inflicts: Option<Affliction>,
    pub gains: Option<Affliction>,
}

/// How a step follows from the one at some place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Link {
    #[default]
    None,
    Hit(usize),
    Miss(usize),
    /// As the condition that it inflicts ends.
    Relapse(usize),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    #[default]
    Sure,
    Attack(i32),
    Save(Save),
    /// It makes the attack of this name.
    Like(String),
}

/// A condition in the making.
#[derive(Clone)]
pub(crate) struct Affliction {
    nature: Trait,
    /// The standard conditions that it brings.
    pub standard: Vec<&'static str>,
    pub until: Vec<Until>,
    pub turns: Option<u32>,
    pub save: Option<Save>,
    /// Whether its source clings to its bearer.
    pub is_clung: bool,
    /// What that drains at each turn.
    pub drain: Option<Roll>,
    /// Whether its clause has said how long it lasts.
    pub is_timed: bool,
    is_marker: bool,
}

/// What a move may take from its fighter.
pub(crate) struct Arms<'a> {
    /// The name of the attack whose figures are the fighter's own, and its bonus to hit.
    pub main: Option<(&'a str, i32)>,
    pub are_magical: bool,
    /// What one deed may make as a part of itself.
    pub attacks: &'a [Deed],
}

impl Affliction {
    pub fn new(name: &str) -> Self {
        let (standard, until, turns, save, is_clung, drain, is_timed, is_marker) = Default::default();
        Self { nature: Trait::new(name), standard, until, turns, save, is_clung, drain, is_timed, is_marker }
    }

    /// One that does nothing but answer to a test.
    pub fn marker(name: &str, until: Until) -> Self {
        Self { until: vec![until], is_marker: true, ..Self::new(name) }
    }

    pub fn name(&self) -> &str {
        self.nature.name()
    }

    pub fn change(&mut self, change: &dyn Fn(Trait) -> Trait) {
        self.nature = change(std::mem::take(&mut self.nature));
    }

    /// `None` if it does nothing in a fight.
    fn condition(&self, relapse: Option<Move>, is_magical: bool) -> Option<Condition> {
        let mut nature = self.nature.clone();
        if let Some(worse) = relapse {
            nature = nature.with_on(Trigger::TurnEnds).with_does(worse.with_on_self());
        }
        let (name, has_effects) = (self.nature.name(), nature != Trait::new(nature.name()));

        if !has_effects && self.standard.is_empty() && !self.is_marker {
            return None;
        }
        let tags = self.standard.iter().copied().filter(|&each| has_effects || each != name);
        let tags = tags.chain((is_magical && self.save.is_some()).then_some("magical"));
        let made =
            self.until.iter().copied().fold(Condition::from(nature).with_tags(tags), Condition::with_until);
        let made = self.save.into_iter().fold(made, Condition::with_save);
        Some(self.turns.into_iter().fold(made, Condition::with_turns))
    }
}

impl Step {
    pub fn affliction(&mut self, side: Side) -> &mut Option<Affliction> {
        if side == Side::Me { &mut self.gains } else { &mut self.inflicts }
    }

    /// Twice its average.
    fn damage(&self) -> u32 {
        self.harms.iter().filter_map(roll_of).map(|roll| roll.least() + roll.most()).sum()
    }
}

pub(crate) fn roll_of(harm: &Harm) -> Option<Roll> {
    if let Damage::Roll(roll) = harm.damage { Some(roll) } else { None }
}

impl Deed {
    pub fn new(name: &str) -> Self {
        let (steps, routine) = (vec![Step::default()], Routine::default());
        Self {
            name: name.into(),
            steps,
            targets: 1,
            is_for_ally: false,
            is_thrown: false,
            trigger: None,
            rides: None,
            needs_two_hits: false,
            routine,
        }
    }

    pub fn head(&self) -> &Step {
        &self.steps[0]
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.head().aim, Aim::Attack(_)) && self.rides.is_none()
    }

    pub fn as_weapon(&self) -> Weapon<'_> {
        let is_ranged = self.head().tags.iter().any(|tag| tag == "ranged");
        Weapon { name: &self.name, is_melee: !is_ranged, is_ranged: is_ranged || self.is_thrown }
    }

    /// A measure by which to rank deeds.
    pub fn damage(&self) -> u32 {
        self.steps.iter().filter(|step| step.when.is_empty()).map(Step::damage).sum()
    }

    /// Gives the new step's place.
    pub fn add(&mut self, link: Link, when: Vec<String>) -> usize {
        self.steps.push(Step { link, when, ..Step::default() });
        self.steps.len() - 1
    }

    /// Takes on all that follows another's first step, which then holds only for a first attack or a second hit.
    pub fn carry(&mut self, rider: &Self) {
        let struck = format!("struck by {}", self.name);
        let test = if rider.needs_two_hits { format!("target {struck}") } else { "first".into() };
        let moved = |place: usize| if place == 0 { 0 } else { place + self.steps.len() - 1 };
        let steps = Vec::from_iter(rider.steps[1..].iter().cloned().map(|mut step| {
            step.when.extend((step.link == Link::Hit(0)).then(|| test.clone()));
            step.link = match step.link {
                Link::Hit(place) => Link::Hit(moved(place)),
                Link::Miss(place) => Link::Miss(moved(place)),
                Link::Relapse(place) => Link::Relapse(moved(place)),
                Link::None => Link::None,
            };
            step
        }));
        self.steps.extend(steps);
        if rider.needs_two_hits {
            let place = self.add(Link::Hit(0), Vec::new());
            self.steps[place].inflicts = Some(Affliction::marker(&struck, Until::SourcesTurnBegins));
        }
    }

    /// As a fighter's own move, under some name. `None` if it does nothing.
    pub fn own_move(&self, name: &str, arms: &Arms<'_>) -> Option<Move> {
        self.step(0, name, true, arms)
    }

    /// As a trait that makes its move by itself.
    pub fn triggered(&self, arms: &Arms<'_>) -> Option<Trait> {
        let (trigger, tests) = self.trigger.as_ref()?;
        let name = if self.head().gains.is_some() { "" } else { &self.name };
        let made = self.step(0, name, false, arms)?;
        Some(Trait::new(&self.name).with_on(*trigger).with_when(tests).with_does(made))
    }

    fn step(&self, place: usize, name: &str, is_own: bool, arms: &Arms<'_>) -> Option<Move> {
        let step = &self.steps[place];
        let is_magical = step.tags.iter().any(|tag| tag == "magical" || tag == "spell");
        let mut when = Vec::from_iter(&step.when);
        let blank = match &step.aim {
            Aim::Like(other) => {
                let other = arms.attacks.iter().find(|each| each.name == *other)?;
                let name = if is_own { name } else { &other.name };
                when.retain(|test| !other.head().when.contains(test));
                // With no attacks to make, the copy sets off no more of them.
                other.step(0, name, false, &Arms { attacks: &[], ..*arms })?
            }
            _ => Move::new(name),
        };
        let linked = |link: Link| {
            let places = (place + 1..self.steps.len()).filter(move |&next| self.steps[next].link == link);
            places.filter_map(|next| self.step(next, "", false, arms))
        };
        let mut made = blank.clone();
        for (at, mut harm) in step.harms.iter().copied().enumerate() {
            if at == 0 && is_own && arms.main.is_some_and(|(main, _)| main == self.name) {
                harm.damage = Damage::Attack;
            }
            made = made.with_harm(harm);
        }
        let relapse = linked(Link::Relapse(place)).next();
        if let Some(condition) = step.inflicts.as_ref().and_then(|each| each.condition(relapse, is_magical)) {
            let is_taken = matches!(step.aim, Aim::Like(_));
            made = if is_taken {
                made.with_on_hit(Move::new("").with_inflicts(condition))
            } else {
                made.with_inflicts(condition)
            };
        }
        if let Some(mut gains) = step.gains.clone() {
            // What it gains in its own turn must outlast that one.
            let is_early = |until: &&mut Until| **until == Until::TurnEnds && self.trigger.is_none();
            gains.until.iter_mut().filter(is_early).for_each(|until| *until = Until::SourcesNextTurnEnds);
            made = gains.condition(None, false).into_iter().fold(made, Move::with_gains);
        }
        made = step.heal.into_iter().fold(made, Move::with_heal);
        made = step.temporary.into_iter().fold(made, Move::with_temporary);
        let has_blow = !step.harms.is_empty();
        let switches = [
            (step.subdues, Move::with_subdues as fn(Move) -> Move),
            (step.is_halved && has_blow, Move::with_half_on_miss),
            (step.drains && has_blow, Move::with_drain),
            (step.withers, Move::with_withers),
            (step.slays, Move::with_slays),
        ];
        made = switches.into_iter().filter(|(is_on, _)| *is_on).fold(made, |made, (_, switch)| switch(made));
        made = linked(Link::Hit(place)).fold(made, Move::with_on_hit);
        if made == blank && !matches!(step.aim, Aim::Like(_)) {
            return None;
        }
        made = match step.aim {
            Aim::Attack(bonus) => {
                let is_usual = is_own && has_blow && arms.main.is_some_and(|(_, usual)| usual == bonus);
                let made = made.with_tags((arms.are_magical && !is_magical).then_some("magical"));
                if is_usual { made } else { made.with_to_hit(bonus) }
            }
            Aim::Save(save) => made.with_save(save),
            Aim::Sure if is_own && has_blow => made.with_hit(Chance::percent(100)),
            _ => made,
        };
        made = linked(Link::Miss(place)).fold(made, Move::with_on_miss);
        if place == 0 && (made.aims() || self.is_for_ally) {
            made = if self.targets == u32::MAX {
                made.with_all_targets()
            } else {
                made.with_targets(self.targets)
            };
            made = if made.aims() { made } else { made.with_ally() };
        }
        Some(made.with_takes(step.takes).with_tags(&step.tags).with_when(when))
    }
}
