//! Playing an encounter many times, without building commands or events unless someone watches.

use alloc::boxed::Box;
use alloc::vec;

use super::careful::{Careful, Lookahead};
use super::tables::{EncounterPolicy, EncounterTables};
use crate::combat::{Choice, Silence};
use crate::dice::SeededDice;
use crate::encounter::{Command, Encounter, EncounterGame};
use crate::playout::{Played, Run, TURN_LIMIT, Tally, Watch};
use crate::solve::{Budget, Chooser, Ending, Player, Policy, Side, SolveError, Stream};
use crate::{Game, Status};

/// The rounds without a new low for either side after which a battle is given up, unless its length is known.
const PATIENCE: u64 = 300;
/// A battle that would take longer than this on average is a stalemate.
const LONGEST: f64 = 100_000.0;
/// The idle rounds after which careful play only strikes.
const RESTLESS: u64 = 20;

pub(crate) struct EncounterPlayer {
    encounter: Encounter,
    /// `None` for the encounter's own start.
    start: Option<EncounterGame>,
    policy: EncounterPolicy,
    play: Play,
    patience: u64,
}

pub(crate) enum Play {
    Best(Box<EncounterTables>),
    Careful(Careful),
    /// As the policy says.
    Own,
}

/// Tells a battle that has stopped getting anywhere.
pub(super) struct Lull {
    /// Of each side's health together.
    lowest: [u64; 2],
    pub rounds: u64,
}

impl Lull {
    pub(super) const NONE: Self = Self { lowest: [u64::MAX; 2], rounds: 0 };

    /// For each round that begins.
    pub(super) fn note(&mut self, game: &EncounterGame) {
        let sides = game.encounter.sides();
        let totals = [sides.party(), sides.foes()].map(|side| sides.total_health(&game.battle, side));
        let lowest = [self.lowest[0].min(totals[0]), self.lowest[1].min(totals[1])];
        *self = Self { lowest, rounds: if lowest == self.lowest { self.rounds + 1 } else { 0 } };
    }

    pub(super) fn is_long(&self) -> bool {
        self.rounds >= RESTLESS
    }
}

impl EncounterPlayer {
    pub(crate) fn new(
        encounter: &Encounter,
        start: Option<&EncounterGame>,
        policy: EncounterPolicy,
        play: Play,
    ) -> Result<Self, SolveError> {
        let mut player =
            Self { encounter: encounter.clone(), start: start.cloned(), policy, play, patience: PATIENCE };
        let Play::Best(tables) = &mut player.play else { return Ok(player) };
        tables.prepare(start)?;
        // Thirty times the average length, so that bad luck is never taken for a stalemate.
        if player.trial(100)?.unfinished() > 0
            && let Play::Best(tables) = &mut player.play
            && let Ok(rounds @ ..=LONGEST) = tables.rounds(start)
        {
            player.patience += (30.0 * rounds) as u64;
        }
        Ok(player)
    }

    /// Best play if that is cheap, and otherwise what careful play learns, unless that proves clearly worse than it began.
    pub(crate) fn careful(encounter: &Encounter, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let (best, cheap) = (Policy::best().slipping(mistakes), budget.clone().with_work(budget.work() / 16));
        let by = |play| Self::new(encounter, None, best.clone(), play);
        match by(Play::Best(EncounterTables::new(encounter, &best, &cheap).into())) {
            Err(SolveError::PastBudget(_)) => {}
            exact => return exact,
        }
        let untaught = Careful::new(encounter);
        let (taught, games) = untaught.clone().taught(encounter, None, mistakes, budget)?;
        let (untaught, taught, games) =
            (by(Play::Careful(untaught))?, by(Play::Careful(taught))?, (games / 20).clamp(1, 400));
        let is_worse = taught.trial(games)?.interval().end() < untaught.trial(games)?.interval().start();
        Ok(if is_worse { untaught } else { taught })
    }

    fn trial(&self, games: u64) -> Result<Tally, SolveError> {
        self.play(Run { seed: u64::MAX, games: 0..games, turn_limit: TURN_LIMIT }, None)
    }

    #[inline]
    fn choose(
        &self,
        game: &mut EncounterGame,
        lull: &Lull,
        lookahead: &mut Lookahead,
        chooser: &mut Chooser<'_, EncounterGame, Command>,
        dice: &mut SeededDice,
    ) -> Result<Choice, SolveError> {
        match &self.play {
            Play::Own => game.choice_of(chooser, dice),
            _ if self.policy.slips(dice) => game.any_choice(dice),
            Play::Best(tables) => tables.solved_choice(game),
            Play::Careful(careful) => Ok(careful.choose(game, lull.is_long(), lookahead)),
        }
    }
}

impl EncounterGame {
    /// A copy of a game, or else a new one with its ambush played. With it come the rounds begun.
    pub(super) fn begin(encounter: &Encounter, start: Option<&Self>, dice: &mut SeededDice) -> (Self, u64) {
        let mut game = start.cloned().unwrap_or_else(|| Self::fresh(encounter));
        if start.is_none() {
            game.battle.set_cursor(encounter.roll_ambush(dice));
        }
        let rounds = u64::from(game.status() == Status::Playing) + game.play(None, dice, &mut Silence);
        (game, rounds)
    }
}

impl Player<EncounterGame, Command> for EncounterPlayer {
    fn play(
        &self,
        run: Run,
        mut watch: Option<&mut Watch<'_, EncounterGame, Command>>,
    ) -> Result<Tally, SolveError> {
        let (party, mut lookahead) = (self.encounter.party(), Lookahead::default());
        let (mut falls, mut healths, mut flawless, mut all_rounds) =
            (vec![0; party.len()], vec![0; party.len()], 0, 0);
        let mut tally = Tally::of(run.seed, run.games, |dice| {
            let (mut game, mut rounds) = EncounterGame::begin(&self.encounter, self.start.as_ref(), dice);
            let (mut turns, mut lull) = (0, Lull::NONE);
            let mut chooser = self.policy.chooser(Stream::of(dice, Side::Player));
            while game.status() == Status::Playing && turns < run.turn_limit && lull.rounds < self.patience {
                let choice = self.choose(&mut game, &lull, &mut lookahead, &mut chooser, dice)?;
                let watched = watch.as_mut().map(|watch| (watch, game.clone()));
                if let begun @ 1.. = game.play(Some(choice), dice, &mut Silence) {
                    rounds += begun;
                    lull.note(&game);
                }
                if let Some((watch, before)) = watched {
                    watch(&before, &before.wording()(choice), &game);
                }
                turns += 1;
            }
            for (at, member) in game.party().enumerate() {
                falls[at] += u64::from(self.encounter.sides().has_ever_fallen(&game.battle, at));
                healths[at] += u64::from(member.health());
            }
            flawless += u64::from(game.status() == Status::Won && game.is_flawless());
            all_rounds += rounds;
            Ok(Played { ending: Ending::of(game.status()), turns })
        })?;
        let names = || party.iter().map(|member| member.name().into());
        tally.deaths = names().zip(falls).filter(|&(_, falls)| falls > 0).collect();
        (tally.health_left, tally.flawless, tally.rounds) =
            (names().zip(healths).collect(), flawless, all_rounds);
        Ok(tally)
    }

    fn follow(&mut self, game: &EncounterGame, _: &Budget) -> Result<Option<Command>, SolveError> {
        self.start = Some(game.clone());
        Ok(Some(match &mut self.play {
            Play::Best(tables) => {
                tables.prepare(Some(game))?;
                tables.best_command(game)?
            }
            Play::Careful(careful) => careful.command(game),
            Play::Own => {
                let policy = self.policy.clone().slipping(0.0);
                game.wording()(
                    game.choice_of(&mut policy.chooser(Stream::default()), &mut SeededDice::new(0))?,
                )
            }
        }))
    }

    fn turn_work(&self) -> u64 {
        if matches!(self.play, Play::Careful(_)) { 3000 } else { 20 * self.policy.work().unwrap_or(1) }
    }
}
