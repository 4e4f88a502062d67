//! An encounter as it stands.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::EncounterGame;
use crate::combat::{Action, Hero, HeroView, MonsterView, MoveView};
use crate::monster::Foe;

/// An encounter, from [`EncounterGame::view`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "game", rename = "encounter"))]
#[non_exhaustive]
pub struct EncounterView {
    /// The members in their order, the fallen too.
    pub party: Vec<HeroView>,
    /// The foes in their order, the fallen too.
    pub foes: Vec<MonsterView>,
    /// The name of the member to move; `None` once the battle is over.
    pub turn: Option<String>,
}

impl EncounterGame {
    /// Both sides, to draw or to serialise.
    pub fn view(&self) -> EncounterView {
        let (party, foes) = (self.encounter.party(), self.encounter.foes());
        EncounterView {
            party: party.iter().enumerate().map(|(at, hero)| self.member_view(at, hero)).collect(),
            foes: foes.iter().enumerate().map(|(id, foe)| self.foe_view(id, foe)).collect(),
            turn: self.turn().map(|at| party[at].name().into()),
        }
    }

    fn member_view(&self, at: usize, hero: &Hero) -> HeroView {
        let left = |action| self.encounter.sides().left(&self.battle, at, action);
        let skills = self.encounter.sides().moves(at).iter().zip(self.skill_labels(at)).enumerate();
        HeroView {
            fighter: self.encounter.sides().view(&self.battle, at),
            name: hero.name().into(),
            heals: left(Action::Heal).unwrap_or(0),
            carried: 0,
            escapes: 0,
            moves: skills
                .map(|(place, (skill, label))| MoveView::of(skill, label, left(Action::Use(place))))
                .collect(),
        }
    }

    fn foe_view(&self, id: usize, foe: &Foe) -> MonsterView {
        let (sides, at) = (self.encounter.sides(), self.encounter.party().len() + id);
        let label = self.encounter.0.labels[at].to_string();
        MonsterView::of(foe, id, label, sides.view(&self.battle, at), sides.announcement(&self.battle, at))
    }
}
