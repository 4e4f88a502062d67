//! One monster as an arena or a dungeon holds it.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;
use core::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::move_checks::{self, Role};
use super::{DataMonster, Definition, Monster, Move, Name, Profile, Standard, Stats, Targeting};
use crate::dice::Roll;
use crate::limits::{self, SetupError};
use crate::text::{blanked, written_kind};

/// A [`Monster`] with the name and stats that it has in one place.
///
/// Whatever takes a foe also takes a bare monster, so you need this only to change something:
///
/// ```
/// use rpg_core::monster::{Foe, Troll};
///
/// let keeper = Foe::new(Troll).with_name("Bridge Troll").with_health(60);
/// assert_eq!((keeper.name(), keeper.stats().health()), ("Bridge Troll", 60));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Foe(Arc<Shared>);

/// Shared, so that a room of many like monsters takes little memory.
#[derive(Clone)]
struct Shared {
    monster: Arc<dyn Monster>,
    name: Arc<str>,
    description: Arc<str>,
    stats: Stats,
    /// The monster's, linked.
    moves: Arc<[Move]>,
    profile: Arc<Profile>,
    /// A hash of that.
    profile_key: u64,
    picks: Targeting,
    regeneration: u32,
    uses_ability: bool,
    proper: bool,
    /// Whether the monster's code is ours.
    is_ours: bool,
    only_attacks: bool,
}

impl Foe {
    /// A monster with its own name and its default stats.
    pub fn new(monster: impl Monster + 'static) -> Self {
        let data = if let Definition::Data(data) = monster.definition() { Some(&data.written) } else { None };
        let profile = monster.profile().cloned().unwrap_or_default();
        Self(Arc::new(Shared {
            moves: Move::repertoire(monster.moves(), &profile.slots).into(),
            profile_key: FixedState::default().hash_one(&profile),
            profile: profile.into(),
            picks: data.map(|data| data.picks).unwrap_or_default(),
            stats: monster.default_stats(),
            regeneration: monster.regeneration(),
            proper: data.is_some_and(|data| data.proper),
            only_attacks: data.is_some_and(|data| data.moves.is_empty()),
            is_ours: data.is_some() || monster.definition() == Standard::Goblin.definition(),
            name: monster.name().into(),
            description: data.map(|data| data.description.as_str().into()).unwrap_or_default(),
            monster: Arc::new(monster),
            uses_ability: true,
        }))
    }

    fn with(mut self, change: impl FnOnce(&mut Shared)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// The same foe under another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        self.with(|foe| foe.name = name.into().into())
    }

    /// The same foe, with a name that goes without "the" or not.
    pub fn with_proper_name(self, proper: bool) -> Self {
        self.with(|foe| foe.proper = proper)
    }

    /// The same foe with a description for the player.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        self.with(|foe| foe.description = description.into().into())
    }

    /// The same foe with another full health.
    pub fn with_health(self, health: u32) -> Self {
        self.with(|foe| foe.stats = foe.stats.with_health(health))
    }

    /// The same foe with another attack: its roll before any ability multiplies it.
    pub fn with_attack(self, attack: Roll) -> Self {
        self.with(|foe| foe.stats = foe.stats.with_attack(attack))
    }

    /// The same foe with another defense.
    pub fn with_defense(self, defense: u32) -> Self {
        self.with(|foe| foe.stats = foe.stats.with_defense(defense))
    }

    /// The same foe with other stats.
    pub fn with_stats(self, stats: Stats) -> Self {
        self.with(|foe| foe.stats = stats)
    }

    /// The same foe, aiming otherwise in a party.
    pub fn with_picks(self, picks: Targeting) -> Self {
        self.with(|foe| foe.picks = picks)
    }

    /// The same foe with another initiative, other saving throws, resistances and traits.
    pub fn with_profile(self, profile: Profile) -> Self {
        self.with(|foe| {
            foe.moves = Move::repertoire(foe.monster.moves(), &profile.slots).into();
            (foe.profile_key, foe.profile) = (FixedState::default().hash_one(&profile), profile.into());
        })
    }

    /// The same foe with its ability off: it hits for one plain roll, and takes every blow.
    pub fn without_ability(self) -> Self {
        self.with(|foe| (foe.uses_ability, foe.regeneration) = (false, 0))
    }

    /// What the player calls it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its kind as files write it, in lower case with hyphens: `frost-queen`.
    pub fn kind(&self) -> String {
        written_kind(self.0.monster.kind())
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// Whether its name goes without "the".
    pub fn has_proper_name(&self) -> bool {
        self.0.proper
    }

    /// Its [`Monster::ability`], unless that is off.
    pub fn ability(&self) -> Option<&str> {
        self.0.monster.ability().filter(|_| self.0.uses_ability)
    }

    /// Its [`Monster::moves`], unless its ability is off.
    pub fn own_moves(&self) -> &[Move] {
        self.behaviour().map_or(&[], Monster::moves)
    }

    /// The stats in force.
    #[inline]
    pub fn stats(&self) -> &Stats {
        &self.0.stats
    }

    /// Whom it aims at in a party, unless its monster [chooses](Monster::target).
    #[inline]
    pub fn picks(&self) -> Targeting {
        self.0.picks
    }

    /// The profile in force.
    pub fn profile(&self) -> &Profile {
        &self.0.profile
    }

    /// Its profile, unless that is its monster's.
    #[cfg(feature = "serde")]
    pub(crate) fn own_profile(&self) -> Option<&Profile> {
        Some(self.profile()).filter(|&own| own != self.0.monster.profile().unwrap_or(&Profile::default()))
    }

    pub(crate) fn shared_profile(&self) -> Arc<Profile> {
        self.0.profile.clone()
    }

    /// Whether a battle with it is by the tabletop's rules.
    pub(crate) fn is_tabletop(&self) -> bool {
        self.0.profile.is_tabletop()
            || self.moves().iter().any(|used| used.is_tabletop() || used.uses.is_some())
    }

    /// Its monster's, as a [repertoire](Move::repertoire).
    #[inline]
    pub(crate) fn moves(&self) -> &Arc<[Move]> {
        &self.0.moves
    }

    /// What decides its moves and guards, unless its ability is off.
    #[inline]
    pub(crate) fn behaviour(&self) -> Option<&dyn Monster> {
        if self.0.uses_ability { Some(&*self.0.monster) } else { None }
    }

    #[inline]
    pub(crate) fn regeneration(&self) -> u32 {
        self.0.regeneration
    }

    pub(crate) fn told_name(&self) -> Name {
        if self.0.proper { Name::proper(self.name()) } else { self.name().into() }
    }

    pub(crate) fn announcement(&self, memory: u32) -> Option<String> {
        self.0.monster.announcement(memory).filter(|_| self.0.uses_ability).map(blanked)
    }

    /// Whether its code is ours, and so looks at no fighter, picks no target, and does only what its moves say.
    #[inline]
    pub(crate) fn has_known_code(&self) -> bool {
        !self.0.uses_ability || self.0.is_ours
    }

    /// Whether more health, attack or defense is sure never to harm a hero against it, nor less of its own health.
    pub(crate) fn favours_the_strong(&self) -> bool {
        self.has_known_code()
            && !self.is_tabletop()
            && !self
                .moves()
                .iter()
                .any(|used| used.inflicts.as_ref().is_some_and(|it| it.nature.heal.is_some()))
    }

    pub(crate) fn most_memory(&self) -> u32 {
        if self.has_known_code() { self.data().map_or(0, DataMonster::most_memory) } else { u32::MAX }
    }

    /// Whether it is sure to take every blow without a roll.
    pub(crate) fn is_unguarded(&self) -> bool {
        !self.0.uses_ability || self.data().is_some_and(|data| data.written.dodge.hits() == 0)
    }

    /// Whether its monster is made of no moves at all, and so need not be asked for one.
    #[inline]
    pub(crate) fn only_attacks(&self) -> bool {
        self.0.only_attacks
    }

    pub(crate) fn may_drain(&self) -> bool {
        let by_code =
            [Standard::Sahur, Standard::Wizard].iter().any(|ours| ours.kind() == self.0.monster.kind());
        self.0.uses_ability
            && (by_code && self.has_standard_type() || self.moves().iter().any(|used| used.drain))
    }

    /// Whether its monster is a [`Standard`] one.
    pub(crate) fn has_standard_type(&self) -> bool {
        self.0.is_ours && self.data().is_none()
    }

    /// Whether its monster passes for the standard one of its kind.
    #[cfg(any(feature = "serde", feature = "toml"))]
    pub(crate) fn is_standard(&self) -> bool {
        let own = self.monster();
        Standard::ALL.iter().any(|ours| {
            (ours.kind(), ours.name(), ours.default_stats(), ours.ability())
                == (own.kind(), own.name(), own.default_stats(), own.ability())
        })
    }

    /// Its monster, if that is made of moves.
    pub(crate) fn data(&self) -> Option<&DataMonster> {
        if let Definition::Data(data) = self.0.monster.definition() { Some(data) } else { None }
    }

    #[cfg(any(feature = "serde", feature = "toml"))]
    pub(crate) fn monster(&self) -> &dyn Monster {
        &*self.0.monster
    }

    /// This foe as it would load from a bestiary that held the monster of `other`.
    #[cfg(any(feature = "serde", feature = "toml"))]
    pub(crate) fn with_monster_of(&self, other: &Self) -> Self {
        let regeneration = if self.0.uses_ability { other.0.monster.regeneration() } else { 0 };
        self.clone().with(|foe| {
            (foe.monster, foe.moves, foe.regeneration) =
                (other.0.monster.clone(), other.0.moves.clone(), regeneration);
            (foe.is_ours, foe.only_attacks) = (other.0.is_ours, other.0.only_attacks);
        })
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        limits::name(self.name())?;
        limits::name(&self.kind())?;
        limits::prose(self.description())?;
        limits::prose(self.ability().unwrap_or_default())?;
        limits::stat("regeneration", self.0.regeneration, 0)?;
        if self.data().is_none() {
            move_checks::check(self.0.monster.moves(), Role::Monster, self.0.monster.moves())?;
        }
        self.0.profile.check(self.0.monster.moves())?;
        self.0.stats.check()
    }

    /// Equal for foes that are sure to fight alike, for as long as both exist.
    pub(crate) fn fight_key(&self) -> FightKey {
        let monster = Arc::as_ptr(&self.0.monster).cast::<()>().addr();
        FightKey {
            monster,
            profile: self.0.profile_key,
            stats: self.0.stats,
            picks: self.0.picks,
            uses_ability: self.0.uses_ability,
        }
    }
}

/// All that decides how a foe fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FightKey {
    monster: usize,
    profile: u64,
    stats: Stats,
    picks: Targeting,
    pub uses_ability: bool,
}

impl<M: Monster + 'static> From<M> for Foe {
    fn from(monster: M) -> Self {
        Self::new(monster)
    }
}

/// Code cannot be compared, so foes are equal when their kinds, text, stats and any moves are.
impl PartialEq for Foe {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&*self.0, &*other.0);
        Arc::ptr_eq(&self.0, &other.0)
            || (ours.monster.kind() == theirs.monster.kind()
                && (self.name(), self.description()) == (other.name(), other.description())
                && (ours.stats, ours.picks, ours.uses_ability, ours.proper)
                    == (theirs.stats, theirs.picks, theirs.uses_ability, theirs.proper)
                && ours.profile_key == theirs.profile_key
                && (Arc::ptr_eq(&ours.monster, &theirs.monster) || self.data() == other.data()))
    }
}

impl Eq for Foe {}

impl fmt::Debug for Foe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Foe")
            .field("kind", &self.0.monster.kind())
            .field("name", &self.name())
            .field("stats", &self.0.stats)
            .field("uses_ability", &self.0.uses_ability)
            .finish_non_exhaustive()
    }
}
