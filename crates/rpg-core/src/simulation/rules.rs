//! Playing any rules, as an analysis of them does.

use alloc::format;
use alloc::vec::Vec;

use super::runner::{Plays, Simulation};
use crate::playout::{Played, Run, Tally, Watch};
use crate::solve::{Analysis, Measure, Player, Playing, Rules, SolveError};

struct RulesPlayer<'a, R: Rules, M: Measure> {
    analysis: Analysis<'a, R, M>,
    start: R::State,
}

impl<'a, R, M> Plays<'a, R::State, R::State, R::Action> for Analysis<'a, R, M>
where
    R: Rules<State: Send + Sync + 'a, Action: 'a> + Send + Sync + 'a,
    M: Measure + 'a,
{
    fn simulation(mut self, start: &R::State) -> Result<Simulation<'a, R::State, R::Action>, SolveError> {
        if self.rules().ending(start).is_none() && self.policy(start).is_best() {
            self.prepare(start)?;
        }
        Ok(Simulation::of(RulesPlayer { analysis: self, start: start.clone() }))
    }
}

impl<R: Rules<State: Send + Sync> + Send + Sync, M: Measure> Player<R::State, R::Action>
    for RulesPlayer<'_, R, M>
{
    fn play(
        &self,
        run: Run,
        watch: Option<&mut Watch<'_, R::State, R::Action>>,
    ) -> Result<Tally, SolveError> {
        play(&self.analysis, &self.start, run, watch)
    }
}

pub(super) fn play<R: Rules, M: Measure>(
    analysis: &Analysis<'_, R, M>,
    start: &R::State,
    run: Run,
    mut watch: Option<&mut Watch<'_, R::State, R::Action>>,
) -> Result<Tally, SolveError> {
    let (rules, mut actions, mut playing) = (analysis.rules(), Vec::new(), Playing::new(analysis));
    Tally::of(&run, |dice| {
        playing.begin_game(dice);
        let (mut state, mut last, mut turns) = (start.clone(), None::<R::Action>, 0);
        while rules.ending(&state).is_none() && turns < run.turn_limit {
            actions.clear();
            actions.extend(rules.actions(&state));
            if actions.is_empty() {
                return Err(SolveError::NoAction { after: last.map(|action| format!("{action:?}")) });
            }
            let action = playing.action(&state, &actions, dice)?;
            // The state is copied only for a watcher.
            let watched = watch.as_mut().map(|watch| (watch, state.clone()));
            rules.try_step(&mut state, &action, dice)?;
            if let Some((watch, before)) = watched {
                watch(&before, &action, &state);
            }
            (last, turns) = (Some(action), turns + 1);
        }
        Ok(Played { ending: rules.ending(&state), turns })
    })
}
