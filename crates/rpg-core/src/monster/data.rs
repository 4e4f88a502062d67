//! A monster that is described and not programmed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::move_checks::{self, Role};
use super::move_words::percent;
use super::{Damage, Definition, Guard, Monster, Move, Profile, Stats, Strike, Targeting, Turn, combo};
use crate::dice::Chance;
use crate::limits::{self, SetupError};

/// A [`Monster`] made of [`Move`]s, as a dungeon file defines one. Saves and dungeon files hold it whole, so it needs
/// no [`Bestiary`](super::Bestiary).
///
/// ```
/// use rpg_core::monster::{Damage, DataMonster, Monster, Move, Stats};
/// use rpg_core::roll;
///
/// let spider = DataMonster::builder("Spider", Stats::new(34, roll!("1d6+1")))
///     .add_move(Move::new("bite").with_damage(Damage::Attack).with_poison(3).with_weight(3))
///     .add_move(Move::new("rear").with_text("It rears up.").with_then("crush"))
///     .add_move(Move::new("crush").with_damage(roll!("3d8")).with_weight(0))
///     .build()?;
/// assert_eq!(spider.ability(), Some("bite (attack, poison 3); rear (then crush); crush (3d8 damage)"));
/// # Ok::<(), rpg_core::combat::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataMonster {
    pub(crate) written: DataMonsterBuilder,
    ability: String,
    links: Vec<Link>,
}

/// How a move comes about, and what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Link {
    /// That it is picked, given that no earlier move was.
    chance: Chance,
    /// The memory that it leaves: the place of the announced move, counting from 1, or else 0.
    memory: u32,
}

/// A [`DataMonster`] in the making.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct DataMonsterBuilder {
    pub(crate) kind: String,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) proper: bool,
    pub(crate) stats: Stats,
    pub(crate) dodge: Chance,
    pub(crate) regenerate: u32,
    pub(crate) picks: Targeting,
    pub(crate) moves: Vec<Move>,
    pub(crate) profile: Profile,
}

impl DataMonster {
    /// A monster that is named for its kind, and strikes a plain blow until it is given a move.
    pub fn builder(kind: impl Into<String>, stats: Stats) -> DataMonsterBuilder {
        let kind = kind.into();
        DataMonsterBuilder {
            name: kind.clone(),
            kind: crate::text::written_kind(&kind),
            description: String::new(),
            proper: false,
            stats,
            dodge: Chance::percent(0),
            regenerate: 0,
            picks: Targeting::Random,
            moves: Vec::new(),
            profile: Profile::default(),
        }
    }

    /// A builder that would make the same monster.
    pub fn to_builder(&self) -> DataMonsterBuilder {
        self.written.clone()
    }

    pub(super) fn most_memory(&self) -> u32 {
        self.links.iter().map(|link| link.memory).max().unwrap_or(0)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn can_remember(&self, memory: u32) -> bool {
        memory == 0 || self.links.iter().any(|link| link.memory == memory)
    }

    /// What it remembers after the move at a place.
    pub(crate) fn memory_after(&self, place: usize) -> u32 {
        self.links.get(place).map_or(0, |link| link.memory)
    }

    pub(crate) fn announced_place(&self, memory: u32) -> Option<usize> {
        (memory as usize).checked_sub(1).filter(|&place| place < self.links.len())
    }
}

impl DataMonsterBuilder {
    /// Sets what files call it.
    pub fn kind(self, kind: &str) -> Self {
        Self { kind: crate::text::written_kind(kind), ..self }
    }

    /// Sets what the player calls it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets its description.
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Sets whether its name goes without "the".
    pub fn proper(self, proper: bool) -> Self {
        Self { proper, ..self }
    }

    /// Sets its chance of dodging a blow.
    pub fn dodge(self, dodge: Chance) -> Self {
        Self { dodge, ..self }
    }

    /// Sets the health that it regains at the end of each round.
    pub fn regenerate(self, regenerate: u32) -> Self {
        Self { regenerate, ..self }
    }

    /// Sets whom it aims at in a party.
    pub fn picks(self, picks: Targeting) -> Self {
        Self { picks, ..self }
    }

    /// Sets what the tabletop's rules know of it.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Adds a move.
    pub fn add_move(mut self, added: Move) -> Self {
        self.moves.push(added);
        self
    }

    /// Checks the monster.
    ///
    /// # Errors
    /// If a name or a number is not valid, a move has a setting that it cannot use, a `then` names no move, or every
    /// weight is 0.
    pub fn build(mut self) -> Result<DataMonster, SetupError> {
        limits::name(&self.kind)?;
        limits::name(&self.name)?;
        limits::prose(&self.description)?;
        self.stats.check()?;
        limits::stat("`regenerate`", self.regenerate, 0)?;
        move_checks::check(&self.moves, Role::Monster, &self.moves)?;
        self.profile.check(&self.moves)?;

        // Spelt out, so that monsters are equal whether or not a default was written.
        let weights = Vec::from_iter(Move::weights(&self.moves));
        self.moves.iter_mut().zip(&weights).for_each(|(each, &weight)| each.weight = Some(weight));
        let mut left: u32 = weights.iter().sum();
        let link = |(each, weight): (&Move, u32)| {
            let chance = Chance::new(weight, left).unwrap_or(Chance::percent(0));
            left -= weight;
            let next = each.then.as_ref().and_then(|next| combo::find(&self.moves, next));
            Link { chance, memory: next.map_or(0, |place| place as u32 + 1) }
        };
        Ok(DataMonster {
            links: self.moves.iter().zip(weights).map(link).collect(),
            ability: self.ability(),
            written: self,
        })
    }

    fn ability(&self) -> String {
        if self.profile.tactics {
            return self.profile.outline(&self.moves);
        }
        let dodge = (self.dodge.hits() > 0).then(|| format!("dodges {} of blows", percent(self.dodge)));
        let regenerate = (self.regenerate > 0).then(|| format!("regains {} a round", self.regenerate));
        let plain = Move::new("").with_damage(Damage::Attack).summary();
        let has_tricks = self.moves.iter().any(|each| each.summary() != plain);
        let moves = self.moves.iter().filter(|_| has_tricks).map(|each| match each.name() {
            "" => each.summary(),
            name => format!("{name} ({})", each.summary()),
        });
        let traits = Some(self.profile.outline(&[])).filter(|traits| !traits.is_empty());
        dodge.into_iter().chain(regenerate).chain(traits).chain(moves).collect::<Vec<_>>().join("; ")
    }
}

impl Monster for DataMonster {
    fn name(&self) -> &str {
        &self.written.name
    }

    fn kind(&self) -> &str {
        &self.written.kind
    }

    fn default_stats(&self) -> Stats {
        self.written.stats
    }

    fn ability(&self) -> Option<&str> {
        Some(self.ability.as_str()).filter(|ability| !ability.is_empty())
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let announced = self.announced_place(turn.memory());
        match announced.or_else(|| self.links.iter().position(|link| turn.chance(link.chance))) {
            Some(place) => {
                turn.remember(self.links[place].memory);
                Strike::using(place)
            }
            None => Strike::hit(turn.roll_attack()),
        }
    }

    fn moves(&self) -> &[Move] {
        &self.written.moves
    }

    fn profile(&self) -> Option<&Profile> {
        Some(&self.written.profile)
    }

    fn defend(&self, _blow: u32, turn: &mut Turn<'_>) -> Guard {
        if turn.chance(self.written.dodge) { Guard::Dodge } else { Guard::Take }
    }

    fn regeneration(&self) -> u32 {
        self.written.regenerate
    }

    fn announcement(&self, memory: u32) -> Option<&str> {
        self.announced_place(memory).map(|place| self.written.moves[place].name())
    }

    fn definition(&self) -> Definition<'_> {
        Definition::Data(self)
    }
}
