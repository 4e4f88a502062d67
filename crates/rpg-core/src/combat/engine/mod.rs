//! The rules of battle, written once for every game and for both sides.
//!
//! A battle is played in *steps*. Each is one fighter's blow at one target, a move that has none, or an effect at the
//! start of a turn. A step is first [decided](decide), with the dice, and then [resolved](resolve), without. So a solver
//! can weigh each step alone, and reuse a decision in many states. Whose turn comes next is up to [`round`].

mod decide;
mod effects;
mod happening;
mod resolve;
mod round;
mod underway;

pub(crate) use decide::Decision;
pub(crate) use effects::restore;
pub(crate) use happening::{Happening, Narrator, Silence};
pub(crate) use resolve::damage;

use super::action::Action;
use super::battle::{Battle, Cursor, Phase, Stage};
use super::sides::{Choice, Sides};
use crate::Status;
use crate::dice::Dice;
use crate::monster::Told;

impl Sides<'_> {
    /// Whether one step has begun another round, in a battle that goes on.
    #[inline]
    pub(crate) fn has_begun_round(self, before: Cursor, after: Cursor) -> bool {
        match self.is_tabletop() {
            true => before.phase == Phase::Between && after.stage == Stage::Usual,
            false => after.is_a_round_after(before),
        }
    }

    /// One step: a member's choice, or else one that is forced. Returns whether the turn is over with the battle going
    /// on, so that it must be [passed](Self::pass_turn).
    #[inline]
    pub(crate) fn step_in_turn(
        self,
        battle: &mut Battle,
        choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> bool {
        if let Some(table) = &self.roster.table {
            return self.tabletop_step(table, battle, choice, dice, narrator);
        }
        let actor = battle.actor();
        // Most steps are plain attacks, for which the compiler can leave out nearly all the rest.
        let (strike, target) = match (choice, self.foe(actor)) {
            (Some(Choice { action: Action::Attack, target }), _) => {
                (self.aim(battle, actor, target).attack(dice), target)
            }
            (None, Some(foe))
                if foe.only_attacks()
                    && foe.behaviour().is_some()
                    && battle.cursor().phase == Phase::Move =>
            {
                let target = self.pick(battle, foe.picks(), dice);
                (self.aim(battle, actor, target).monsters_attack(dice), target)
            }
            _ => return self.any_step(battle, choice, dice, narrator),
        };
        let mut decision = Decision::plain(strike, target);
        self.guard(battle, &mut decision, dice);
        let blow = self.land(battle, None, &decision, narrator);
        self.goes_on(battle, blow, target)
    }

    #[inline]
    fn any_step(
        self,
        battle: &mut Battle,
        choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> bool {
        let mut told = (narrator.listens() && choice.is_none()).then(Told::default);
        let decision = self.decide(battle, choice, told.as_mut(), dice);
        if let Some(Told { name, text }) =
            told.as_ref().filter(|told| !told.name.is_empty() || !told.text.is_empty())
        {
            narrator.tell(Happening::Used { by: battle.actor(), name, text, block: 0 });
        }
        self.resolve(battle, choice.map(|choice| choice.action), &decision, narrator)
    }

    /// The same, passing the turn if it is over.
    #[inline]
    pub(crate) fn step(
        self,
        battle: &mut Battle,
        choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) {
        if self.step_in_turn(battle, choice, dice, narrator) {
            self.pass_turn(battle, narrator);
        }
    }

    /// A member's whole move, without passing the turn. Returns whether the battle goes on.
    #[inline]
    pub(crate) fn make_move(self, battle: &mut Battle, choice: Choice, dice: &mut impl Dice) -> bool {
        let mut choice = Some(choice);
        while !self.step_in_turn(battle, choice.take(), dice, &mut Silence) {
            if battle.cursor().phase != Phase::Underway {
                return false;
            }
        }
        true
    }

    /// Any choice, and then every step up to the next. Returns how many rounds began on the way.
    #[inline]
    pub(crate) fn play(
        self,
        battle: &mut Battle,
        mut choice: Option<Choice>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> u64 {
        if let Some(table) = &self.roster.table {
            return self.tabletop_play(table, battle, choice, dice, narrator);
        }
        let (mut rounds, mut cursor) = (0, battle.cursor());
        while choice.is_some() || cursor.is_forced(self.members()) {
            self.step(battle, choice.take(), dice, narrator);
            let before = core::mem::replace(&mut cursor, battle.cursor());
            rounds += u64::from(cursor.is_a_round_after(before) && self.status(battle) == Status::Playing);
        }
        rounds
    }
}
