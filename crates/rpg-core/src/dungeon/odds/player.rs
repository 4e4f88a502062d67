//! Playing a dungeon. Our own policies play it without building commands or events, unless someone watches.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::careful::{Careful, Survey};
use super::exact::{BestPlayer, DungeonTables, KnownSituation};
use super::following::Following;
use super::heuristic::Heuristic;
use super::rush;
use super::stalemate::Stalemates;
use crate::Status;
use crate::dice::SeededDice;
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, State};
use crate::game::Log;
use crate::playout::{Played, Player, Run, Tally, Watch, play_out};
use crate::solve::{Ending, Policy, SolveError};

pub(crate) struct DungeonPlayer {
    /// With nothing solved.
    tables: DungeonTables,
    /// `None` for the dungeon's own start.
    start: Option<DungeonGame>,
    policy: Policy<'static, DungeonGame, Command>,
    /// For best play from the start.
    best: Option<BestPlayer>,
    /// For careful play.
    survey: Option<Arc<Survey>>,
}

impl DungeonPlayer {
    pub(crate) fn new(
        mut tables: DungeonTables,
        start: Option<DungeonGame>,
        policy: Policy<'static, DungeonGame, Command>,
    ) -> Result<Self, SolveError> {
        let is_careful = policy.tag() == Some(&Heuristic::Careful);
        let survey = is_careful.then(|| Arc::new(Survey::new(&tables.dungeon().0)));
        if policy.is_best() {
            tables.value(start.as_ref())?;
        }
        let fresh = tables.afresh();
        let best = (policy.is_best() && start.is_none()).then(|| tables.into_player()).transpose()?;
        Ok(Self { tables: fresh, start, policy, best, survey })
    }

    fn tally(
        &self,
        run: &Run,
        mut play: impl FnMut(&mut State, &mut SeededDice) -> Result<Played, SolveError>,
    ) -> Result<Tally, SolveError> {
        let (plan, mut deaths) = (&*self.tables.dungeon().0, BTreeMap::<RoomId, u64>::new());
        let mut tally = Tally::of(run.seed, run.games.clone(), |dice| {
            let mut state =
                self.start.as_ref().map_or_else(|| State::start(plan, dice), |game| game.state.clone());
            let played = play(&mut state, dice)?;
            if played.ending == Some(Ending::Lost) {
                *deaths.entry(state.room).or_default() += 1;
            }
            Ok(played)
        })?;
        tally.deaths =
            deaths.into_iter().map(|(room, count)| (plan.rooms[room].id().into(), count)).collect();
        Ok(tally)
    }
}

impl Player<DungeonGame, Command> for DungeonPlayer {
    fn play(
        &self,
        run: Run,
        mut watch: Option<&mut Watch<'_, DungeonGame, Command>>,
    ) -> Result<Tally, SolveError> {
        let (dungeon, limit) = (self.tables.dungeon(), run.turn_limit);
        let plan = &*dungeon.0;
        let played = |state: &State, turns| Ok(Played { ending: Ending::of(state.status(plan)), turns });
        match (&watch, &self.best, self.policy.tag()) {
            (None, Some(best), _) => {
                self.tally(&run, |state, dice| Ok(play_best(best, plan, state, limit, dice)))
            }
            (None, _, Some(Heuristic::Careful)) => {
                let (mut careful, mut stalemates) =
                    (Careful::with_survey(self.survey.clone()), Stalemates::new(plan.hero.skills()));
                self.tally(&run, |state, dice| {
                    let turns = careful.play(plan, state, limit, &mut stalemates, dice);
                    played(state, turns)
                })
            }
            (None, _, Some(Heuristic::Rush)) if self.start.is_none() => {
                let (route, mut stalemates) =
                    (rush::route(plan, &State::new(plan), limit), Stalemates::new(&[]));
                self.tally(&run, |state, dice| {
                    let turns = rush::play(plan, state, &route, limit, &mut stalemates, dice);
                    played(state, turns)
                })
            }
            _ => {
                let mut tables = self.tables.afresh();
                let following = Following::new(&self.policy, &mut tables);
                self.tally(&run, |state, dice| {
                    let mut game = DungeonGame { dungeon: dungeon.clone(), state: state.clone() };
                    let choose =
                        |game: &DungeonGame, dice: &mut dyn crate::dice::Dice| following.choose(game, dice);
                    let Played { ending, turns } =
                        play_out(&mut game, choose, limit, dice, watch.as_deref_mut())?;
                    *state = game.state;
                    let has_no_win_left = self.policy.is_best() && turns < limit;
                    Ok(Played { ending: ending.or(has_no_win_left.then_some(Ending::Lost)), turns })
                })
            }
        }
    }
}

/// A game with no win left counts as lost.
fn play_best(best: &BestPlayer, plan: &Plan, state: &mut State, limit: u64, dice: &mut SeededDice) -> Played {
    let (mut status, mut known, mut turns) = (state.status(plan), KnownSituation::default(), 0);
    while status == Status::Playing && turns < limit {
        status = best.choose(plan, state, &mut known).map_or(Status::Lost, |command| {
            state.execute(plan, command, dice, &mut Log::discarded());
            turns += 1;
            state.status(plan)
        });
    }
    Played { ending: Ending::of(status), turns }
}
