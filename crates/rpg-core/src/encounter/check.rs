//! From commands to choices, and back. Nothing here changes the game or rolls.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Command, EncounterGame, Refusal};
use crate::combat::{Action, Choice, Hindrance};
use crate::monster::{Move, Timing};
use crate::naming::{Label, Missing, Names, Pick};
use crate::text::fold;
use crate::{Game, Status};

/// Those whom an action can be given as its target.
struct Side<'a> {
    places: Range<usize>,
    names: &'a Names,
    words: &'static str,
}

impl EncounterGame {
    #[inline]
    pub(super) fn check(&self, command: &Command) -> Result<Choice, Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        match command {
            Command::Attack(pick) => self.check_action(Action::Attack, pick),
            Command::Heal => self.check_action(Action::Heal, &Pick::Only),
            Command::End if self.encounter.sides().is_tabletop() => {
                self.check_action(Action::End, &Pick::Only)
            }
            Command::End => Err(self.not_now("must make a move: here a turn is one move, and ends with it")),
            Command::Use { what, on } => {
                let (what, on) = Pick::regroup(what.clone(), on.clone(), || self.skill_names());
                self.check_action(
                    self.encounter.sides().offered(&self.battle, Action::Use(self.skill(&what, &on)?)),
                    &on,
                )
            }
        }
    }

    fn not_now(&self, why: &'static str) -> Refusal {
        Refusal::NotNow { member: self.encounter.0.labels[self.actor()].clone(), why }
    }

    fn skills(&self) -> &[Move] {
        self.encounter.sides().moves(self.actor())
    }

    pub(super) fn skill_labels(&self, member: usize) -> Vec<Label<'_>> {
        Label::each(self.encounter.sides().moves(member).iter().map(Move::name))
    }

    fn skill_names(&self) -> Names {
        Names::new(self.skill_labels(self.actor()))
    }

    fn skill(&self, what: &Pick, on: &Pick) -> Result<usize, Refusal> {
        let none =
            |nearest| Refusal::NoSuchSkill { member: self.encounter.0.labels[self.actor()].clone(), nearest };
        let found = what.places(self.skills().len(), || self.skill_names());
        match found.map_err(|missing| none(missing.nearest))?[..] {
            [] => Err(none(None)),
            [only] => Ok(only),
            ref several => {
                let picks = self.skill_names().move_picks();
                let choice = |&place: &usize| Command::Use { what: picks[place].clone(), on: on.clone() };
                Err(Refusal::Ambiguous { choices: several.iter().map(choice).collect() })
            }
        }
    }

    /// `None` for an action that is given no target.
    #[inline]
    fn side_for(&self, action: Action) -> Option<Side<'_>> {
        let (sides, lineup) = (self.encounter.sides(), &*self.encounter.0);
        match action {
            _ if action.aims(self.skills()) => {
                Some(Side { places: sides.foes(), names: &lineup.foe_names, words: "the foes" })
            }
            Action::Use(place) if self.skills()[place].ally => {
                Some(Side { places: sides.party(), names: &lineup.party_names, words: "the party" })
            }
            _ => None,
        }
    }

    #[inline]
    fn check_action(&self, action: Action, pick: &Pick) -> Result<Choice, Refusal> {
        let (sides, side) = (self.encounter.sides(), self.side_for(action));
        if action == Action::Attack
            && let Pick::Nth(position @ 1..) = *pick
            && let Some(target) = sides.foes().nth(position - 1).filter(|&at| sides.stands(&self.battle, at))
            && (!sides.is_tabletop()
                || (sides.hindrance(&self.battle, action).is_none()
                    && sides.is_open_to(&self.battle, action, target)))
        {
            return Ok(Choice { action, target });
        }
        if let Some(hindrance) = sides.hindrance(&self.battle, action) {
            return Err(match hindrance {
                Hindrance::Spent => {
                    Refusal::NoneLeft { member: self.encounter.0.labels[self.actor()].clone() }
                }
                Hindrance::Used(Timing::Bonus) => self.not_now("has used their bonus action"),
                Hindrance::Used(_) => self.not_now("has used their action"),
                Hindrance::OneSpellATurn => self.not_now("has spent a spell slot in this turn"),
                Hindrance::Forbidden => self.not_now("cannot make that move now"),
            });
        }
        let mut open = Vec::from_iter(sides.targets(&self.battle, action));
        if *pick != Pick::Only {
            let named = self.named(&side.ok_or(Refusal::NeedsNoTarget)?, pick)?;
            let is_any_standing = named.iter().any(|&at| sides.stands(&self.battle, at));
            if !(action.falls_on_all(self.skills()) && is_any_standing) {
                open.retain(|at| named.contains(at));
            }
            if open.is_empty() && !is_any_standing {
                return Err(Refusal::Fallen { target: self.encounter.0.labels[named[0]].clone() });
            }
        }
        let &target = open.first().ok_or_else(|| match action.needs_a_wound(self.skills()) {
            true => Refusal::Unhurt,
            false if *pick == Pick::Only => self.not_now("has nobody to make that move at"),
            false => self.not_now("cannot make that move at that target"),
        })?;
        // Programs that drive a game count on a bare command to ask.
        let is_alike = |&at: &usize| {
            *pick != Pick::Only
                && sides.foe(at).is_some()
                && sides.foe(at) == sides.foe(target)
                && sides.stand_alike(&self.battle, at, target)
        };
        if open[1..].iter().all(is_alike) {
            return Ok(Choice { action, target });
        }
        Err(Refusal::Ambiguous {
            choices: open.into_iter().map(|target| Choice { action, target }).map(self.wording()).collect(),
        })
    }

    /// The places of all that a pick could mean: at least one.
    fn named(&self, Side { places, names, words }: &Side<'_>, pick: &Pick) -> Result<Vec<usize>, Refusal> {
        let is_self =
            |name: &str| places.start == 0 && ["me", "self", "myself"].contains(&fold(name).as_str());
        match pick.places(places.len(), || *names) {
            Ok(found) => Ok(found.into_iter().map(|place| places.start + place).collect()),
            Err(Missing { name, .. }) if is_self(&name) => Ok([self.actor()].into()),
            Err(Missing { name, nearest }) => Err(Refusal::NoSuchTarget { name, side: words, nearest }),
        }
    }

    /// Gives the plainest command for a choice.
    pub(super) fn wording(&self) -> impl Fn(Choice) -> Command {
        let names = self.skill_names();
        let (skills, need_places) = (names.move_picks(), names.need_places());
        let by_label = |side: &Side<'_>, place| Pick::Name(side.names.label(place).into());
        move |choice| match need_places {
            true => self.by_places(choice),
            false => self.command(choice, |place| skills[place].clone(), by_label),
        }
    }

    /// The command for a choice, with no name in it.
    pub(super) fn by_places(&self, choice: Choice) -> Command {
        self.command(choice, |place| Pick::Nth(place + 1), |_, place| Pick::Nth(place + 1))
    }

    fn command(
        &self,
        Choice { action, target }: Choice,
        skill: impl Fn(usize) -> Pick,
        fighter: impl Fn(&Side<'_>, usize) -> Pick,
    ) -> Command {
        let side = self.side_for(action).filter(|_| !action.falls_on_all(self.skills()));
        let on = side.map_or(Pick::Only, |side| fighter(&side, target - side.places.start));
        match action {
            Action::Use(place) => Command::Use { what: skill(place), on },
            Action::Heal => Command::Heal,
            Action::End => Command::End,
            Action::Attack | Action::Flee => Command::Attack(on),
        }
    }
}
