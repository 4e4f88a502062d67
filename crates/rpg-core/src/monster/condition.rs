//! A condition that an author defines.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::dice::{Chance, Roll};
use crate::limits::{self, SetupError};

/// Something that a [`Move`](super::Move) leaves on a fighter for a while: a curse, a rage, flames, sleep.
///
/// It ends with the battle, or when its bearer falls. The same condition again never adds up, but renews its turns.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::monster::{Condition, Dragon, Move};
/// use rpg_core::{Game, dice::ScriptedDice};
///
/// let hex = Move::new("Hex").with_inflicts(Condition::new("weakened").with_turns(2).with_attack(-5));
/// let mut fight = Fight::new(Hero::default().with_defense(0).with_skill(hex), Dragon)?;
/// let events = fight.apply(Action::Use(0), &mut ScriptedDice::new([20]))?;
/// assert_eq!(events[1].to_string(), "The Dragon is weakened for 2 turns.");
/// assert_eq!(events[2].to_string(), "The Dragon hits you for 15.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
pub struct Condition {
    pub(crate) nature: Arc<Nature>,
    /// 1 for one that does not fade.
    pub(crate) turns: u32,
    pub(crate) chance: Chance,
}

/// What a condition is, however long or likely a move makes it. Conditions of one nature share a counter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Nature {
    pub name: String,
    pub fades: bool,
    pub attack: i32,
    pub defense: i32,
    pub armor: i32,
    pub to_hit: i32,
    pub hurt: Option<Roll>,
    pub heal: Option<Roll>,
    pub skips: bool,
}

impl Condition {
    pub(crate) const MOST_TURNS: u32 = 100;

    /// One that does nothing yet, and lasts the whole battle. Its name follows "is": "weakened", "on fire".
    pub fn new(name: impl Into<String>) -> Self {
        let nature = Nature { name: name.into(), ..Nature::default() };
        Self { nature: nature.into(), turns: 1, chance: Chance::percent(100) }
    }

    fn with(mut self, change: impl FnOnce(&mut Nature)) -> Self {
        change(Arc::make_mut(&mut self.nature));
        self
    }

    /// The same condition, ending when its bearer has had so many more turns, from 1 to 100.
    pub fn with_turns(self, turns: u32) -> Self {
        Self { turns, ..self.with(|nature| nature.fades = true) }
    }

    /// The same condition with only a chance of taking hold.
    pub fn with_chance(self, chance: Chance) -> Self {
        Self { chance, ..self }
    }

    /// The same condition, adding to each of its bearer's blows, after the move's multipliers.
    pub fn with_attack(self, change: i32) -> Self {
        self.with(|nature| nature.attack = change)
    }

    /// The same condition, adding to its bearer's defense. Below 0, that makes blows hurt more.
    pub fn with_defense(self, change: i32) -> Self {
        self.with(|nature| nature.defense = change)
    }

    /// The same condition, adding to its bearer's armor.
    pub fn with_armor(self, change: i32) -> Self {
        self.with(|nature| nature.armor = change)
    }

    /// The same condition, adding to each roll to hit that its bearer makes.
    pub fn with_to_hit(self, change: i32) -> Self {
        self.with(|nature| nature.to_hit = change)
    }

    /// The same condition, costing its bearer health as each of their turns begins, whatever their defense.
    pub fn with_hurt(self, damage: Roll) -> Self {
        self.with(|nature| nature.hurt = Some(damage).filter(|damage| damage.most() > 0))
    }

    /// The same condition, healing its bearer as each of their turns begins.
    pub fn with_heal(self, health: Roll) -> Self {
        self.with(|nature| nature.heal = Some(health).filter(|health| health.most() > 0))
    }

    /// The same condition, costing its bearer each of its [turns](Self::with_turns), which it must have.
    pub fn with_skips(self) -> Self {
        self.with(|nature| nature.skips = true)
    }

    pub(crate) fn turns(&self) -> Option<u32> {
        self.nature.fades.then_some(self.turns)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let Nature { name, attack, defense, armor, to_hit, hurt, heal, .. } = &*self.nature;
        let values = || -> Result<(), SetupError> {
            limits::name(name)?;
            limits::range("`turns`", self.turns.into(), 1, Self::MOST_TURNS.into())?;
            limits::stat("`hurt`", hurt.map_or(0, |hurt| hurt.most()), 0)?;
            limits::stat("`heal`", heal.map_or(0, |heal| heal.most()), 0)?;
            [("`attack`", attack), ("`defense`", defense), ("`armor`", armor), ("`to_hit`", to_hit)]
                .into_iter()
                .try_for_each(|(key, &change)| limits::bonus(key, change))
        };
        values().map_err(|error| format!("{error}"))?;
        if self.nature.summary().is_empty() {
            Err("the condition does nothing; give it `attack`, `defense`, `armor`, `to_hit`, `hurt`, `heal` or `skips`".into())
        } else if self.nature.skips && !self.nature.fades {
            Err("a condition that `skips` needs `turns`, such as turns = 1".into())
        } else {
            Ok(())
        }
    }

    /// "weakened for 2 turns", given the turns.
    pub(crate) fn phrase(name: &str, turns: Option<u32>) -> String {
        match turns {
            None => name.into(),
            Some(1) => format!("{name} for 1 turn"),
            Some(turns) => format!("{name} for {turns} turns"),
        }
    }
}

impl Nature {
    /// What it does, in a few words.
    pub(crate) fn summary(&self) -> String {
        let changes = [
            ("attack", self.attack),
            ("defense", self.defense),
            ("armor", self.armor),
            ("to hit", self.to_hit),
        ];
        let changes = changes.into_iter().filter(|&(_, change)| change != 0);
        let words = changes
            .map(|(stat, change)| format!("{change:+} {stat}"))
            .chain(self.hurt.map(|hurt| format!("loses {hurt} a turn")))
            .chain(self.heal.map(|heal| format!("regains {heal} a turn")))
            .chain(self.skips.then(|| "cannot act".into()));
        Vec::from_iter(words).join(", ")
    }
}
