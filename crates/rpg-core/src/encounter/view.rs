//! An encounter as it stands.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Encounter, EncounterGame, Who};
use crate::combat::view::{Bearing, ConditionView, Fate, TurnLeft};
use crate::combat::{Action, FighterView, Hero, HeroView, Mark, MonsterView, MoveView};
use crate::monster::{Foe, Move};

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
    /// What is left of that turn, under the tabletop's rules.
    pub turn_left: Option<TurnLeft>,
    /// Everybody in the order of their turns, the fallen too.
    pub order: Vec<Who>,
}

impl EncounterGame {
    /// Both sides, to draw or to serialise.
    pub fn view(&self) -> EncounterView {
        let (party, foes, sides) = (self.encounter.party(), self.encounter.foes(), self.encounter.sides());
        let who = |at: usize| Who {
            is_member: at < party.len(),
            place: at.checked_sub(party.len()).unwrap_or(at) as u8,
            label: self.encounter.0.labels[at].clone(),
        };
        EncounterView {
            party: party.iter().enumerate().map(|(at, hero)| self.member_view(at, hero)).collect(),
            foes: foes.iter().enumerate().map(|(id, foe)| self.foe_view(id, foe)).collect(),
            turn: self.turn().map(|at| party[at].name().into()),
            turn_left: self.turn().filter(|_| sides.is_tabletop()).map(|_| sides.turn_left(&self.battle)),
            order: sides.order(&self.battle).into_iter().map(who).collect(),
        }
    }

    fn member_view(&self, at: usize, hero: &Hero) -> HeroView {
        let left = |action| self.encounter.sides().left(&self.battle, at, action);
        let skills = self.encounter.sides().moves(at).iter().zip(self.skill_labels(at)).enumerate();
        let view = |(place, (skill, label)): (usize, (&Move, _))| MoveView {
            base: skill.base_among(hero.skills()),
            ..MoveView::of(skill, label, left(Action::Use(place)))
        };
        HeroView {
            fighter: self.fighter_view(at),
            name: hero.name().into(),
            heals: left(Action::Heal).unwrap_or(0),
            carried: 0,
            escapes: 0,
            moves: skills.map(view).collect(),
        }
    }

    fn foe_view(&self, id: usize, foe: &Foe) -> MonsterView {
        let (sides, at) = (self.encounter.sides(), self.encounter.party().len() + id);
        let label = self.encounter.0.labels[at].to_string();
        MonsterView::of(foe, id, label, self.fighter_view(at), sides.announcement(&self.battle, at))
    }

    /// A front end that shows only the conditions still shows who is dying.
    fn fighter_view(&self, at: usize) -> FighterView {
        let (sides, battle) = (self.encounter.sides(), &self.battle);
        let mut view = FighterView { fate: self.fate(at), ..sides.view(battle, at) };
        let condition = |label, bearing| ConditionView { label, summary: String::new(), bearing };
        if let Some(fate) = view.fate {
            let bearing = if fate == Fate::Stable { Bearing::Hinders } else { Bearing::Hurts };
            view.conditions.insert(0, condition(fate.to_string(), bearing));
        }
        view
    }

    fn fate(&self, at: usize) -> Option<Fate> {
        let (sides, battle) = (self.encounter.sides(), &self.battle);
        let is_down = self.encounter.party().get(at)?.profile().death_saves && !sides.stands(battle, at);
        let [passed, failed] = [Mark::Passed, Mark::Failed].map(|mark| sides.level(battle, at, &mark));
        is_down.then(|| match sides.is_dead(battle, at) {
            true => Fate::Dead,
            false if passed == 3 || self.turn().is_none() => Fate::Stable,
            false => Fate::Dying { passed, failed },
        })
    }
}

impl Encounter {
    /// Whether it is played by the tabletop's rules, in which a turn may be several commands.
    pub fn is_tabletop(&self) -> bool {
        self.sides().is_tabletop()
    }

    /// Whether the order of turns is rolled. Otherwise the party moves, and then the foes.
    pub fn rolls_initiative(&self) -> bool {
        self.sides().has_initiative()
    }
}
