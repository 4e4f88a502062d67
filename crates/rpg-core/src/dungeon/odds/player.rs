//! Playing a dungeon. Our own policies play it without building commands or events, unless someone watches.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;

use super::careful::{self, Adviser, Careful, Course};
use super::exact::{BestPlayer, DungeonTables, KnownSituation};
use super::following::Following;
use super::rush;
use super::slip::slip;
use super::stalemate::{self, Stalemates};
use super::thumb::Survey;
use crate::Status;
use crate::dice::{Dice, SeededDice};
use crate::dungeon::model::{Dungeon, RoomId};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, ResolvedCommand, State};
use crate::game::Log;
use crate::playout::{Played, Run, Tally, Watch};
use crate::solve::{Budget, Ending, Player, Policy, Side, SolveError, Stream, play_out};

/// Whatever wins this many games in a row very likely wins 99.5% or more.
const TRIAL_GAMES: u64 = 600;

type Watcher<'a, 'b> = Option<&'a mut Watch<'b, DungeonGame, Command>>;

pub(crate) struct DungeonPlayer {
    /// With nothing solved.
    tables: DungeonTables,
    /// `None` for the dungeon's own start.
    start: Option<DungeonGame>,
    policy: Policy<'static, DungeonGame, Command>,
    prepared: Prepared,
    /// For careful play.
    adviser: Option<Adviser>,
}

enum Prepared {
    /// For best play from the start.
    Best(Box<BestPlayer>),
    Careful(Course, Arc<Survey>),
    Rush,
    Nothing,
}

impl DungeonPlayer {
    pub(crate) fn new(
        mut tables: DungeonTables,
        start: Option<DungeonGame>,
        policy: Policy<'static, DungeonGame, Command>,
    ) -> Result<Self, SolveError> {
        let mut player =
            Self { tables: tables.afresh(), start, policy, prepared: Prepared::Nothing, adviser: None };
        if player.policy.is_best() {
            tables.value(player.start.as_ref())?;
            if player.start.is_none() {
                player.prepared = Prepared::Best(tables.into_player()?.into());
            }
        }
        Ok(player)
    }

    pub(crate) fn rushing(dungeon: &Dungeon, mistakes: f64) -> Self {
        let (tables, policy) = (DungeonTables::new(dungeon), Policy::random().slipping(mistakes));
        Self { tables, start: None, policy, prepared: Prepared::Rush, adviser: None }
    }

    pub(crate) fn careful(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let tables = DungeonTables::new(dungeon).with_mistakes(mistakes).with_budget(budget.clone());
        let mut player = Self { tables, ..Self::rushing(dungeon, mistakes) };
        player.plan()?;
        player.adviser = Some(match &player.prepared {
            Prepared::Careful(course, _) => Adviser::new(course.clone()),
            _ => Adviser::default(),
        });
        Ok(player)
    }

    /// Rules of thumb will do if they never lose, and best play if it is cheap. Otherwise it makes a plan, which is
    /// kept unless the rules of thumb prove clearly better.
    fn plan(&mut self) -> Result<(), SolveError> {
        let dungeon = self.tables.dungeon().clone();
        let plan = &*dungeon.0;
        let survey = Arc::new(Survey::new(plan));
        self.prepared = Prepared::Careful(Course::default(), Arc::clone(&survey));
        let by_thumb = self.trial()?;
        if by_thumb.wins() == TRIAL_GAMES {
            return Ok(());
        }
        let budget = self.tables.budget();
        let mut cheap = self.tables.afresh().with_budget(budget.clone().with_work(budget.work() / 8));
        match self.start.is_none().then(|| cheap.value(None)) {
            Some(Ok(value)) if value.win > 0.0 && value.turns < stalemate::LONGEST => {
                match cheap.into_player() {
                    Ok(best) => {
                        self.prepared = Prepared::Best(best.into());
                        return Ok(());
                    }
                    Err(SolveError::Cancelled) => return Err(SolveError::Cancelled),
                    Err(_) => {}
                }
            }
            // With no win to be had in any time, rules of thumb at least show where heroes die.
            Some(Ok(_)) => return Ok(()),
            Some(Err(SolveError::Cancelled)) => return Err(SolveError::Cancelled),
            _ => {}
        }
        let state = self
            .start
            .as_ref()
            .map_or_else(|| State::start(plan, &mut SeededDice::new(0)), |game| game.state.clone());
        if let Some(planned) = careful::plan(&self.tables, &state)? {
            let unplanned =
                core::mem::replace(&mut self.prepared, Prepared::Careful(Some(planned).into(), survey));
            if self.trial()?.interval().end() < by_thumb.interval().start() {
                self.prepared = unplanned;
            }
        }
        Ok(())
    }

    /// A few hundred games, or fewer if they are long.
    fn trial(&self) -> Result<Tally, SolveError> {
        const TURNS: u64 = 200_000;
        let mut tally = Tally::default();
        while tally.games() < TRIAL_GAMES && tally.turns() < TURNS {
            let games = tally.games()..TRIAL_GAMES.min(2 * tally.games() + 1);
            tally = tally.merge(self.play(Run { seed: u64::MAX, games, turn_limit: TURNS }, None)?);
        }
        Ok(tally)
    }

    fn tally(
        &self,
        run: &Run,
        mut play: impl FnMut(&mut State, &mut SeededDice) -> Result<Played, SolveError>,
    ) -> Result<Tally, SolveError> {
        let plan = &*self.tables.dungeon().0;
        let (mut deaths, mut visits) = (BTreeMap::<RoomId, u64>::new(), vec![0; plan.rooms.len()]);
        let mut tally = Tally::of(run.seed, run.games.clone(), |dice| {
            let mut state =
                self.start.as_ref().map_or_else(|| State::start(plan, dice), |game| game.state.clone());
            let played = play(&mut state, dice)?;
            if played.ending == Some(Ending::Lost) {
                *deaths.entry(state.room).or_default() += 1;
            }
            state.visits.keys().for_each(|room| visits[room] += 1);
            Ok(played)
        })?;
        let named = |(room, count): (RoomId, u64)| (plan.rooms[room].id().into(), count);
        tally.deaths = deaths.into_iter().map(named).collect();
        tally.visits = visits.into_iter().enumerate().filter(|&(_, count)| count > 0).map(named).collect();
        Ok(tally)
    }

    /// Plays until the game ends, or `choose` gives no command. It is told whether the last command was a slip.
    #[inline(always)]
    fn play_by(
        &self,
        state: &mut State,
        limit: u64,
        dice: &mut SeededDice,
        watch: &mut Watcher<'_, '_>,
        mut choose: impl FnMut(&State, bool) -> Option<ResolvedCommand>,
    ) -> Played {
        let (dungeon, mut turns, mut has_slipped) = (self.tables.dungeon(), 0, false);
        let game = |state: &State| DungeonGame { dungeon: dungeon.clone(), state: state.clone() };
        while turns < limit && state.status(&dungeon.0) == Status::Playing {
            let Some(meant) = choose(state, has_slipped) else { break };
            let slipped = slip(&dungeon.0, state, self.policy.mistakes, dice);
            has_slipped = slipped.is_some();
            let command = slipped.unwrap_or(meant);
            let before = watch.is_some().then(|| (game(state), command.clone()));
            state.execute(&dungeon.0, command, dice, &mut Log::discarded());
            if let Some((watch, (before, command))) = watch.as_mut().zip(before) {
                before.command_for(command).inspect(|command| watch(&before, command, &game(state)));
            }
            turns += 1;
        }
        Played { ending: Ending::of(state.status(&dungeon.0)), turns }
    }
}

impl Player<DungeonGame, Command> for DungeonPlayer {
    fn play(&self, run: Run, mut watch: Watcher<'_, '_>) -> Result<Tally, SolveError> {
        let (dungeon, limit) = (self.tables.dungeon(), run.turn_limit);
        let plan = &*dungeon.0;
        let is_exact = self.policy.is_best() || matches!(self.prepared, Prepared::Best(_));
        // With best play, a game with no win left counts as lost.
        let ended = |Played { ending, turns }| {
            Ok(Played { ending: ending.or((is_exact && turns < limit).then_some(Ending::Lost)), turns })
        };
        match &self.prepared {
            Prepared::Best(best) => self.tally(&run, |state, dice| {
                let mut known = KnownSituation::default();
                ended(self.play_by(state, limit, dice, &mut watch, |state, has_slipped| {
                    if has_slipped {
                        known.forget_next();
                    }
                    best.choose(plan, state, &mut known)
                }))
            }),
            Prepared::Careful(course, survey) => {
                let mut careful = Careful::new(course.clone(), Some(Arc::clone(survey)));
                let mut stalemates = Stalemates::new(plan.hero.skills());
                self.tally(&run, |state, dice| {
                    careful.begin_game();
                    stalemates.begin_game();
                    ended(self.play_by(state, limit, dice, &mut watch, |state, _| {
                        if stalemates.has_stalled(plan, state) { None } else { careful.choose(plan, state) }
                    }))
                })
            }
            Prepared::Rush if self.policy.mistakes == 0.0 && watch.is_none() && self.start.is_none() => {
                let (route, mut stalemates) =
                    (rush::route(plan, &State::new(plan), limit), Stalemates::new(&[]));
                self.tally(&run, |state, dice| {
                    let turns = rush::play(plan, state, &route, limit, &mut stalemates, dice);
                    Ok(Played { ending: Ending::of(state.status(plan)), turns })
                })
            }
            Prepared::Rush => self.tally(&run, |state, dice| {
                Ok(self.play_by(state, limit, dice, &mut watch, |state, _| rush::advise(plan, state)))
            }),
            Prepared::Nothing => {
                let mut tables = self.tables.afresh();
                let following = Following::new(&self.policy, &mut tables);
                self.tally(&run, |state, dice| {
                    let mut game = DungeonGame { dungeon: dungeon.clone(), state: state.clone() };
                    let mut chooser = self.policy.chooser(Stream::of(dice, Side::Player));
                    let choose =
                        |game: &DungeonGame, dice: &mut dyn Dice| following.choose(&mut chooser, game, dice);
                    let played = play_out(&mut game, choose, limit, dice, watch.as_deref_mut())?;
                    *state = game.state;
                    ended(played)
                })
            }
        }
    }

    fn follow(&mut self, game: &DungeonGame, budget: &Budget) -> Result<Option<Command>, SolveError> {
        self.start = Some(game.clone());
        let mut tables = self.tables.afresh().with_budget(budget.clone());
        let plan = &*self.tables.dungeon().0;
        let command = match (&mut self.adviser, &self.prepared) {
            (Some(adviser), _) => {
                let command = adviser.advise(&tables, &game.state)?;
                self.prepared = Prepared::Careful(adviser.course(), Survey::new(plan).into());
                command
            }
            (None, Prepared::Rush) => rush::advise(plan, &game.state),
            (None, _) => {
                let policy = self.policy.clone().slipping(0.0);
                let (mut chooser, dice) = (policy.chooser(Stream::default()), &mut SeededDice::new(0));
                return Following::new(&policy, &mut tables).choose(&mut chooser, game, dice);
            }
        };
        Ok(command.and_then(|command| game.command_for(command)))
    }
}
