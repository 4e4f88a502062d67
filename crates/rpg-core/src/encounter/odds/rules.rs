//! An encounter as the solver sees it.

use alloc::vec::Vec;
use core::fmt;

use crate::combat::{Battle, Choice, Cursor, Mark, Silence, Stage, Twins};
use crate::dice::{Dice, pick};
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::game::Step;
use crate::monster::Targeting;
use crate::solve::{Chooser, Decision, Ending, Kind, Policy, Rules, SolveError, Stream};
use crate::{Game, Status};

#[derive(Clone)]
pub(crate) struct EncounterRules {
    pub encounter: Encounter,
    pub twins: Twins,
    /// Whether any member's fall loses.
    is_flawless: bool,
    /// Whether a battle that is over keeps all of the party's state, such as what they have spent.
    pub keeps_party: bool,
    /// Unless it is best play, the policy chooses as a part of each step.
    policy: Option<Policy<'static, EncounterGame, Command>>,
}

impl EncounterRules {
    pub(super) fn new(
        encounter: &Encounter,
        policy: &Policy<'static, EncounterGame, Command>,
        is_flawless: bool,
    ) -> Self {
        let sides = encounter.sides();
        // Any other policy might tell like foes apart.
        let is_even = matches!(policy.kind, Kind::Best | Kind::Random);
        let twins = if is_even { Twins::among(sides, &sides.runs(|_| true)) } else { Twins::default() };
        let policy = (!policy.is_best()).then(|| policy.clone());
        Self { encounter: encounter.clone(), twins, is_flawless, keeps_party: false, policy }
    }

    /// Roughly the states that can follow from one. Where it is unsure it counts low, so that no battle is passed over.
    pub(super) fn states_from(&self, battle: &Battle) -> f64 {
        /// Of one counted move, more are seldom spent in one battle.
        const MOST_USES: u32 = 3;
        let sides = self.encounter.sides();
        let healths = |at: usize| {
            let attacks = sides.enemies(at).map(|enemy| sides.stats(enemy).attack());
            let least = attacks.clone().map(|attack| attack.least()).min().unwrap_or(1).max(1);
            let stride = if attacks.clone().all(|attack| attack.is_fixed()) { least } else { 1 };
            f64::from(1 + sides.health(battle, at).saturating_sub(least).div_ceil(stride))
        };
        let party = sides.standing(battle, sides.party());
        // Foes who all go for the same member leave the others unhurt.
        let is_focused =
            sides.foes().filter_map(|at| sides.foe(at)).all(|foe| foe.picks() != Targeting::Random);
        let ours: f64 = match is_focused {
            true => party.clone().map(healths).sum(),
            false => party.clone().map(|at| healths(at) + 1.0).product(),
        };
        let stocks = party.flat_map(|at| sides.stocks(at));
        let uses: f64 = stocks.map(|stock| f64::from(1 + stock.left(battle).min(MOST_USES))).product();
        // The order of like foes does not count.
        let of_run =
            |run| (1..).zip(sides.standing(battle, run)).map(|(nth, at)| 1.0 + healths(at) / f64::from(nth));
        let theirs: f64 = sides.runs(|_| true).into_iter().flat_map(of_run).product();
        ours * uses * theirs * sides.standing(battle, 0..sides.count()).count() as f64
    }

    /// Of a game as it stands, or else before the ambush is rolled.
    pub(super) fn state(&self, game: Option<&EncounterGame>) -> Battle {
        let mut battle =
            game.map_or_else(|| EncounterGame::fresh(&self.encounter).battle, |game| game.battle.clone());
        if game.is_none() {
            battle.set_cursor(Cursor::at(Stage::Opening, 0));
        }
        self.twins.sort(&mut battle);
        self.settle(&mut battle);
        battle
    }

    pub(super) fn game(&self, battle: &Battle) -> EncounterGame {
        EncounterGame::new(self.encounter.clone(), battle.clone())
    }

    /// A choice among the sorted foes of a game, as the same among its real ones.
    pub(super) fn real_choice(&self, choice: Choice, game: &EncounterGame) -> Choice {
        match choice.action.falls_on_all(self.encounter.sides().moves(game.actor())) {
            true => game.choices().find(|real| real.action == choice.action).unwrap_or(choice),
            false => Choice {
                target: self.twins.same(choice.target, &self.state(Some(game)), &game.battle),
                ..choice
            },
        }
    }

    /// Keeps of a battle that is over only what matters to how it ended, which is how the party stands after a win.
    #[inline]
    fn settle(&self, battle: &mut Battle) {
        let sides = self.encounter.sides();
        let is_flawed = self.is_flawless && sides.party().any(|at| sides.has_ever_fallen(battle, at));
        match if is_flawed { Status::Lost } else { sides.status(battle) } {
            Status::Playing => {}
            _ if self.keeps_party => sides.foes().for_each(|at| sides.set_health(battle, at, 0)),
            Status::Won => {
                let end = core::mem::replace(battle, sides.blank());
                for at in sides.party() {
                    sides.set_health(battle, at, sides.health(&end, at));
                    for mark in &[Mark::Raised, Mark::Dead] {
                        sides.set_level(battle, at, mark, sides.level(&end, at, mark));
                    }
                }
            }
            Status::Lost | Status::Drawn => battle.clear(),
        }
    }

    #[inline]
    fn has_choice(&self, battle: &Battle) -> bool {
        battle.cursor().stage != Stage::Opening && !battle.cursor().is_forced(self.encounter.party().len())
    }

    /// One step, in which a member makes a choice if one is due.
    #[inline]
    pub(super) fn advance(&self, battle: &mut Battle, choice: Option<Choice>, dice: &mut impl Dice) {
        let sides = self.encounter.sides();
        if battle.cursor().stage == Stage::Opening {
            return self.encounter.open(battle, dice);
        }
        if sides.step_in_turn(battle, choice, dice, &mut Silence) {
            self.twins.pass_turn(sides, battle);
        }
        self.settle(battle);
    }
}

impl Rules for EncounterRules {
    type State = Battle;
    type Action = Step<Choice>;

    #[inline]
    fn ending(&self, battle: &Battle) -> Option<Ending> {
        Ending::of(self.encounter.sides().status(battle))
    }

    #[inline]
    fn actions(&self, battle: &Battle) -> impl IntoIterator<Item = Step<Choice>> {
        let is_open = self.policy.is_none() && self.has_choice(battle);
        let choices = is_open.then(|| self.encounter.sides().choices(battle));
        choices.into_iter().flatten().map(Step::Choose).chain((!is_open).then_some(Step::Proceed))
    }

    fn step(&self, battle: &mut Battle, step: &Step<Choice>, dice: &mut impl Dice) {
        let _ = self.try_step(battle, step, dice);
    }

    #[inline]
    fn heap_size(&self, battle: &Battle) -> usize {
        battle.heap_size()
    }

    #[inline]
    fn try_step(
        &self,
        state: &mut Battle,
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
        self.advance(state, choice, dice);
        Ok(())
    }
}

impl EncounterGame {
    /// For a game that goes on.
    pub(super) fn any_choice(&self, dice: &mut (impl Dice + ?Sized)) -> Result<Choice, SolveError> {
        // `for_each` runs the nested iterators as plain loops, which `collect` does not.
        let mut all = Vec::with_capacity(32);
        self.choices().for_each(|choice| all.push(choice));
        pick(dice, &all).copied().ok_or(SolveError::NoAction { after: None })
    }

    /// What a policy that needs nothing solved makes of a game that goes on.
    pub(super) fn choice_of(
        &self,
        chooser: &mut Chooser<'_, Self, Command>,
        dice: &mut dyn Dice,
    ) -> Result<Choice, SolveError> {
        let Decision::Take(command) = chooser.choose(self, dice)? else { return self.any_choice(dice) };
        self.check(&command).map_err(|_| SolveError::illegal_command(&command, &self.legal()))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at fighter {}", self.action, self.target + 1)
    }
}
