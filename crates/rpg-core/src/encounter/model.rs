//! An encounter as its author wrote it, and checked.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::combat::{Entrant, Hero, MOST_FOES, Roster, SetupError, Sides, check_limits};
use crate::dice::Chance;
use crate::fault::Findings;
use crate::monster::{Foe, LeftOut, Name};
use crate::naming::{Label, Names, canonical};
use crate::text::{Quoted, fold};
use crate::uncompared::Uncompared;
use crate::{Fault, Faults, limits};

/// A party and its foes, which have passed every check. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encounter(pub(crate) Arc<Lineup>);

/// An [`Encounter`] in the making.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct EncounterBuilder {
    pub(super) title: String,
    pub(super) victory: String,
    pub(super) defeat: String,
    pub(super) ambush: Chance,
    pub(super) party: Vec<Hero>,
    /// One for each member.
    pub(super) starting_healths: Vec<u32>,
    pub(super) foes: Vec<Foe>,
    /// How many of those each entry has. They share a roll for initiative.
    pub(crate) entries: Uncompared<Vec<usize>>,
}

/// What is written, and all that follows from it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub(super) written: EncounterBuilder,
    warnings: Uncompared<Vec<Fault>>,
    roster: Uncompared<Roster>,
    /// Of every fighter, the party first.
    pub(super) labels: Vec<Name>,
    pub(super) party_names: Names,
    pub(super) foe_names: Names,
}

impl Encounter {
    /// The most members that a party may have.
    pub const MAX_MEMBERS: usize = 16;
    /// The most foes.
    pub const MAX_FOES: usize = MOST_FOES;

    /// An encounter with nobody in it yet.
    pub fn builder(title: impl Into<String>) -> EncounterBuilder {
        EncounterBuilder {
            title: title.into(),
            victory: "You win!".into(),
            defeat: String::new(),
            ambush: Chance::percent(0),
            party: Vec::new(),
            starting_healths: Vec::new(),
            foes: Vec::new(),
            entries: Uncompared::default(),
        }
    }

    /// A builder that would make the same encounter.
    pub fn to_builder(&self) -> EncounterBuilder {
        self.0.written.clone()
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.written.title
    }

    /// The chance that the foes move first. Otherwise the party does.
    pub fn ambush(&self) -> Chance {
        self.0.written.ambush
    }

    /// What could mean two things in the file that it was read from.
    pub fn warnings(&self) -> &[Fault] {
        &self.0.warnings
    }

    /// The members, in the order that they move.
    pub fn party(&self) -> &[Hero] {
        &self.0.written.party
    }

    /// The foes, in the order that they move.
    pub fn foes(&self) -> &[Foe] {
        &self.0.written.foes
    }

    /// What its fighters' sources have that bears on a fight, and that this battle does not: each with its fighter's name.
    ///
    /// That is each [profile's](crate::monster::Profile::left_out), and the moves that a foe's order never picks.
    pub fn left_out(&self) -> Vec<(&str, LeftOut)> {
        let (mut all, members) = (Vec::new(), self.party().len());
        let party = self.party().iter().map(|hero| (hero.name(), hero.profile().left_out().to_vec()));
        let foes = (members..).zip(self.foes()).map(|(at, foe)| {
            (foe.name(), [foe.profile().left_out(), &self.sides().never_picked(at)].concat())
        });
        for (fighter, left_out) in party.chain(foes) {
            for each in left_out {
                if !all.iter().any(|(name, known): &(_, LeftOut)| *name == fighter && known.name == each.name)
                {
                    all.push((fighter, each));
                }
            }
        }
        all
    }

    /// Whether it is equal to another, and their foes are sure to fight alike.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        self == other
            && (!self.sides().has_initiative() || self.0.written.entries.0 == other.0.written.entries.0)
            && self.foes().iter().map(Foe::fight_key).eq(other.foes().iter().map(Foe::fight_key))
    }

    #[inline]
    pub(crate) fn sides(&self) -> Sides<'_> {
        self.0.roster.sides()
    }
}

impl EncounterBuilder {
    /// Sets what is told when the party wins.
    pub fn victory(self, message: impl Into<String>) -> Self {
        Self { victory: message.into(), ..self }
    }

    /// Sets what is told before `Game Over`.
    pub fn defeat(self, message: impl Into<String>) -> Self {
        Self { defeat: message.into(), ..self }
    }

    /// Sets the chance that the foes move first.
    pub fn ambush(self, ambush: Chance) -> Self {
        Self { ambush, ..self }
    }

    /// Adds a member to the party. [`Hero::new`] makes one with no heals and no defense.
    pub fn member(self, hero: Hero) -> Self {
        let health = hero.stats().health();
        self.wounded_member(hero, health)
    }

    /// Adds a member who begins at this health.
    pub fn wounded_member(mut self, hero: Hero, health: u32) -> Self {
        self.party.push(hero);
        self.starting_healths.push(health);
        self
    }

    /// Adds a foe.
    pub fn foe(self, foe: impl Into<Foe>) -> Self {
        self.foes(1, foe)
    }

    /// Adds so many like foes. If there is a roll for initiative, they share one.
    pub fn foes(mut self, count: usize, foe: impl Into<Foe>) -> Self {
        // One past the limit is enough to be refused.
        let count = count.min((MOST_FOES + 1).saturating_sub(self.foes.len()));
        self.entries.0.extend((count > 0).then_some(count));
        self.foes.extend(core::iter::repeat_n(foe.into(), count));
        self
    }

    /// Replaces each foe by what a function makes of it.
    pub fn map_foes(self, change: impl FnMut(Foe) -> Foe) -> Self {
        Self { foes: self.foes.into_iter().map(change).collect(), ..self }
    }

    /// Checks the encounter.
    ///
    /// # Errors
    /// Every fault found: a bad stat, name or move, a side that is empty or too large, two members of one name, or a
    /// member with escapes.
    pub fn build(self) -> Result<Encounter, Faults> {
        let mut findings = Findings::default();
        let mut check = |whose: &dyn fmt::Display, result: Result<(), SetupError>| {
            findings.check(None, result.map_err(|error| format!("{whose}: {error}")));
        };
        check(&"the title", limits::name(&self.title));
        check(&"the victory message", limits::prose(&self.victory));
        check(&"the defeat message", limits::prose(&self.defeat));
        for (member, &health) in self.party.iter().zip(&self.starting_healths) {
            let most = member.stats().health().into();
            let start = || limits::range("the starting health", health.into(), 1, most);
            check(&Quoted(member.name()), member.check().and_then(|()| start()));
        }
        self.foes.iter().for_each(|foe| check(&Quoted(foe.name()), foe.check()));
        self.faults().into_iter().for_each(|(_, why)| findings.error(None, why));
        self.finish(findings)
    }

    /// What is wrong with the sides as a whole, each with where a file would have it.
    pub(super) fn faults(&self) -> Vec<(Part, String)> {
        let (mut faults, mut names) = (Vec::new(), BTreeSet::new());
        for (at, member) in self.party.iter().enumerate().take(Encounter::MAX_MEMBERS) {
            if !names.insert(canonical(&fold(member.name()))) {
                faults.push((
                    Part::Member(at, "name"),
                    format!("there are two members called {}", Quoted(member.name())),
                ));
            }
            if member.escapes() > 0 {
                faults.push((
                    Part::Member(at, "escapes"),
                    "`escapes` are for a dungeon; nobody flees from an encounter".into(),
                ));
            }
        }
        faults.extend(match self.party.len() {
            0 => Some((Part::Party, "the `party` needs at least one member".into())),
            1..=Encounter::MAX_MEMBERS => None,
            _ => Some((
                Part::Member(Encounter::MAX_MEMBERS, "name"),
                "the `party` has more members than the limit of 16".into(),
            )),
        });
        faults.extend(match self.foes.len() {
            0 => Some((Part::Foes, "`foes` needs at least one monster".into())),
            1..=MOST_FOES => None,
            _ => Some((Part::Foes, "there are more `foes` than the limit of 200".into())),
        });
        let moves = self
            .party
            .iter()
            .flat_map(Hero::skills)
            .chain(self.foes.iter().flat_map(|foe| foe.moves().iter()));
        let profiles = self.party.iter().map(Hero::profile).chain(self.foes.iter().map(Foe::profile));
        faults.extend(check_limits(moves, profiles).err().map(|why| (Part::Foes, why)));
        faults
    }

    pub(super) fn finish(self, findings: Findings) -> Result<Encounter, Faults> {
        let warnings = Uncompared(findings.finish()?);
        let members = Label::each(self.party.iter().map(Hero::name));
        let foes = Label::each(self.foes.iter().map(Foe::name));
        let told = self.foes.iter().zip(&foes).map(|(foe, label)| label.told(foe.told_name()));
        let member = |hero: &Hero| {
            let profile = hero.profile().clone().into();
            Entrant {
                profile,
                ..Entrant::member(*hero.stats(), hero.repertoire().into(), Some(hero.heals()))
            }
        };
        let shares = self.entries.iter().flat_map(|&count| (0..count).map(|nth| nth > 0));
        let foe = |(foe, shares_turn)| Entrant { shares_turn, ..Entrant::foe(foe) };
        let entrants = self.party.iter().map(member).chain(self.foes.iter().zip(shares).map(foe));
        Ok(Encounter(Arc::new(Lineup {
            warnings,
            roster: Uncompared(Roster::new(entrants.collect())),
            labels: members.iter().map(|label| Name::proper(format!("{label}"))).chain(told).collect(),
            party_names: Names::new(members),
            foe_names: Names::new(foes).with_kinds(self.foes.iter().map(Foe::kind)),
            written: self,
        })))
    }
}

/// Where in an encounter a fault lies.
#[cfg_attr(not(feature = "toml"), expect(dead_code))]
pub(super) enum Part {
    Party,
    /// By place, with the key.
    Member(usize, &'static str),
    Foes,
}
