//! An encounter as it stands.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::EncounterGame;
use crate::combat::{Action, FighterView, Hero, MoveView};
use crate::monster::{Foe, Targeting};

/// An encounter, from [`EncounterGame::view`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "game", rename = "encounter"))]
#[non_exhaustive]
pub struct EncounterView {
    /// The members in their order, the fallen too.
    pub party: Vec<MemberView>,
    /// The foes in their order, the fallen too.
    pub foes: Vec<FoeView>,
    /// The name of the member to move; `None` once the battle is over.
    pub turn: Option<String>,
}

/// A member of a party.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MemberView {
    /// Health and the other stats.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Their name.
    pub name: String,
    /// The heals left.
    pub heals: u32,
    /// Their skills.
    pub moves: Vec<MoveView>,
}

/// A foe in an encounter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FoeView {
    /// Health and the other stats.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Its name.
    pub name: String,
    /// Its name, with a number if that repeats. It stays the same all battle.
    pub label: String,
    /// Its [kind](crate::monster::Foe::kind), by which to choose a picture.
    pub kind: String,
    /// What it can do beside striking, in words.
    pub ability: Option<String>,
    /// Whom it aims at.
    pub picks: Targeting,
    /// The name of its next move, if it has announced one.
    pub announced: Option<String>,
}

impl EncounterGame {
    /// Both sides, to draw or to serialise.
    pub fn view(&self) -> EncounterView {
        let (party, foes) = (self.encounter.party(), self.encounter.foes());
        EncounterView {
            party: party.iter().enumerate().map(|(at, hero)| self.member_view(at, hero)).collect(),
            foes: (party.len()..).zip(foes).map(|(at, foe)| self.foe_view(at, foe)).collect(),
            turn: self.turn().map(|at| party[at].name().into()),
        }
    }

    fn member_view(&self, at: usize, hero: &Hero) -> MemberView {
        let left = |action| self.encounter.sides().left(&self.battle, at, action);
        let skills = hero.skills().iter().zip(self.skill_labels(at)).enumerate();
        MemberView {
            fighter: self.encounter.sides().view(&self.battle, at),
            name: hero.name().into(),
            heals: left(Action::Heal).unwrap_or(0),
            moves: skills
                .map(|(place, (skill, label))| MoveView::of(skill, label, left(Action::Use(place))))
                .collect(),
        }
    }

    fn foe_view(&self, at: usize, foe: &Foe) -> FoeView {
        FoeView {
            fighter: self.encounter.sides().view(&self.battle, at),
            name: foe.name().into(),
            label: self.encounter.0.labels[at].to_string(),
            kind: foe.kind(),
            ability: foe.ability().map(Into::into),
            picks: foe.picks(),
            announced: self.encounter.sides().announcement(&self.battle, at),
        }
    }
}
