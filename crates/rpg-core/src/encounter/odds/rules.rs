//! An encounter as the solver sees it.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use super::packed::{Packed, Summary};
use super::tables::EncounterPolicy;
use crate::Game;
use crate::combat::engine::{self, Cursor};
use crate::combat::{Battle, Choice, Condition, Roster, Silence, Twins};
use crate::dice::{Dice, pick};
use crate::encounter::{Encounter, EncounterGame};
use crate::game::Step;
use crate::solve::{Chooser, Decision, Ending, Kind, Limit, Rules, SolveError, Stream};

#[derive(Clone)]
pub(crate) struct EncounterRules {
    pub encounter: Encounter,
    pub twins: Twins,
    /// Whether any member's fall loses.
    is_flawless: bool,
    /// Unless it is best play, the policy chooses as a part of each step.
    policy: Option<EncounterPolicy>,
    /// The limit that is blamed where a state does not fit.
    memory: usize,
}

impl EncounterRules {
    pub(super) fn new(
        encounter: &Encounter,
        policy: &EncounterPolicy,
        is_flawless: bool,
        memory: usize,
    ) -> Self {
        let sides = encounter.sides();
        // Any other policy might tell like foes apart.
        let is_even = matches!(policy.kind, Kind::Best | Kind::Random);
        let twins = if is_even { Twins::among(sides, &sides.runs(|_| true)) } else { Twins::default() };
        let policy = (!policy.is_best()).then(|| policy.clone());
        Self { encounter: encounter.clone(), twins, is_flawless, policy, memory }
    }

    /// Of a game as it stands, or else before the ambush is rolled.
    pub(super) fn state(&self, game: Option<&EncounterGame>) -> Result<Packed, SolveError> {
        let EncounterGame { mut battle, mut left, .. } =
            game.cloned().unwrap_or_else(|| EncounterGame::fresh(&self.encounter));
        self.twins.sort(&mut battle.fighters);
        self.pack(battle.cursor, &mut battle.fighters, &mut left, game.is_none())
    }

    pub(super) fn game(&self, state: &Packed) -> EncounterGame {
        self.unpacked(state, |Battle { fighters, cursor }, left| {
            EncounterGame::new(
                self.encounter.clone(),
                Battle { fighters: fighters.into(), cursor },
                left.into(),
            )
        })
    }

    /// A choice among the sorted foes of a game, as the same among its real ones.
    pub(super) fn real_choice(&self, choice: Choice, game: &EncounterGame) -> Choice {
        let mut sorted = game.battle.fighters.clone();
        self.twins.sort(&mut sorted);
        match choice.action.falls_on_all(self.encounter.sides().moves(game.actor())) {
            true => game.choices().find(|real| real.action == choice.action).unwrap_or(choice),
            false => {
                Choice { target: self.twins.same(choice.target, &sorted, &game.battle.fighters), ..choice }
            }
        }
    }

    #[inline(always)]
    fn unpacked<T>(&self, state: &Packed, with: impl FnOnce(Battle<&mut [Condition]>, &mut [u32]) -> T) -> T {
        state.unpacked(self.encounter.sides().count(), self.encounter.0.uses.len(), with)
    }

    #[inline(always)]
    fn pack(
        &self,
        mut cursor: Cursor,
        fighters: &mut [Condition],
        left: &mut [u32],
        is_opening: bool,
    ) -> Result<Packed, SolveError> {
        let (party, foes) = fighters.split_at_mut(self.encounter.party().len());
        let fallen = party.iter().filter(|member| member.health == 0).count();
        let ending = if fallen == party.len()
            || (self.is_flawless && party.iter().any(|member| member.has_ever_fallen()))
        {
            party.fill(Condition::at(0));
            Some(Ending::Lost)
        } else {
            foes.iter().all(|foe| foe.health == 0).then_some(Ending::Won)
        };
        // Only the party matters to how it ended.
        if ending.is_some() {
            foes.fill(Condition::at(0));
            left.fill(0);
            cursor = Cursor::default();
        }
        let packed =
            Packed::new(Summary { ending, is_opening, fallen: fallen as u8 }, cursor, fighters, left);
        packed.ok_or(SolveError::PastBudget(Limit::Memory(self.memory)))
    }

    #[inline(always)]
    fn has_choice(&self, state: &Packed) -> bool {
        !state.summary().is_opening && !state.cursor().is_forced(self.encounter.party().len())
    }

    /// One step, in which a member makes a choice if one is due.
    #[inline(always)]
    pub(super) fn after(
        &self,
        state: &Packed,
        choice: Option<Choice>,
        dice: &mut impl Dice,
    ) -> Result<Packed, SolveError> {
        self.unpacked(state, |mut battle, left| {
            let (sides, actor) = (self.encounter.sides(), battle.cursor.actor.into());
            let is_done = match choice {
                Some(choice) => {
                    self.encounter.pay(battle.cursor, choice, left);
                    engine::begin_move(sides, &mut battle, actor, choice, dice, &mut Silence)
                }
                None if state.summary().is_opening => {
                    battle.cursor = self.encounter.roll_ambush(dice);
                    false
                }
                None => engine::go_on(sides, &mut battle, actor, dice, &mut Silence),
            };
            if is_done {
                self.twins.pass_turn(sides, &mut battle, actor);
            }
            self.pack(battle.cursor, battle.fighters, left, false)
        })
    }
}

impl Rules for EncounterRules {
    type State = Packed;
    type Action = Step<Choice>;

    #[inline(always)]
    fn ending(&self, state: &Packed) -> Option<Ending> {
        state.summary().ending
    }

    #[inline]
    fn actions(&self, state: &Packed) -> impl IntoIterator<Item = Step<Choice>> {
        let is_open = self.policy.is_none() && self.has_choice(state);
        let choices = is_open.then(|| {
            self.unpacked(state, |battle, left| Vec::from_iter(self.encounter.choices(&battle, left)))
        });
        choices.into_iter().flatten().map(Step::Choose).chain((!is_open).then_some(Step::Proceed))
    }

    fn step(&self, state: &mut Packed, step: &Step<Choice>, dice: &mut impl Dice) {
        let _ = self.try_step(state, step, dice);
    }

    #[inline]
    fn try_step(
        &self,
        state: &mut Packed,
        &step: &Step<Choice>,
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        let choice = match (step, &self.policy) {
            (Step::Choose(choice), _) => Some(choice),
            (Step::Proceed, Some(policy)) if self.has_choice(state) => {
                Some(self.game(state).choice_of(&mut policy.chooser(Stream::default()), dice)?)
            }
            (Step::Proceed, _) => None,
        };
        *state = self.after(state, choice, dice)?;
        Ok(())
    }
}

impl EncounterGame {
    /// For a game that goes on.
    pub(super) fn any_choice(&self, dice: &mut (impl Dice + ?Sized)) -> Result<Choice, SolveError> {
        pick(dice, &Vec::from_iter(self.choices())).copied().ok_or(SolveError::NoAction { after: None })
    }

    /// What a policy that needs nothing solved makes of a game that goes on.
    pub(super) fn choice_of(
        &self,
        chooser: &mut Chooser<'_, Self, crate::encounter::Command>,
        dice: &mut dyn Dice,
    ) -> Result<Choice, SolveError> {
        let Decision::Take(command) = chooser.choose(self, dice)? else { return self.any_choice(dice) };
        let legal = || self.legal().iter().map(ToString::to_string).collect();
        self.check(&command)
            .map_err(|_| SolveError::IllegalAction { action: command.to_string(), legal: legal() })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at fighter {}", self.action, self.target + 1)
    }
}
