//! Playing any rules, as an analysis of them does.

use alloc::format;
use alloc::vec::Vec;

use super::Simulation;
use crate::playout::{Played, Player, Run, Tally, Watch};
use crate::solve::{Analysis, Measure, Rules, Seat, SolveError};

struct RulesPlayer<'a, R: Rules, M: Measure> {
    analysis: Analysis<'a, R, M>,
    start: R::State,
}

impl<'a, S: Send + Sync + 'a, A: 'a> Simulation<'a, S, A> {
    /// A simulation of your own rules from a state, played as an analysis plays them: by its policies and for its
    /// aims. The game is solved only if a side that plays best has a choice, so any other policy can play any size.
    ///
    /// # Errors
    /// If the side that moves first plays best, and the game cannot be solved.
    pub fn of_rules<R, M>(mut analysis: Analysis<'a, R, M>, start: S) -> Result<Self, SolveError>
    where
        R: Rules<State = S, Action = A> + Send + Sync + 'a,
        M: Measure + 'a,
    {
        if analysis.rules().ending(&start).is_none() && analysis.policy(&start).is_best() {
            analysis.prepare(&start)?;
        }
        Ok(Self::of(RulesPlayer { analysis, start }))
    }
}

impl<R: Rules<State: Send + Sync> + Send + Sync, M: Measure> Player<R::State, R::Action>
    for RulesPlayer<'_, R, M>
{
    fn play(
        &self,
        run: Run,
        mut watch: Option<&mut Watch<'_, R::State, R::Action>>,
    ) -> Result<Tally, SolveError> {
        let (rules, mut actions, mut seat) = (self.analysis.rules(), Vec::new(), Seat::new(&self.analysis));
        Tally::of(run.seed, run.games, |dice| {
            seat.begin_game();
            let (mut state, mut last, mut turns) = (self.start.clone(), None::<R::Action>, 0);
            while rules.ending(&state).is_none() && turns < run.turn_limit {
                actions.clear();
                actions.extend(rules.actions(&state));
                if actions.is_empty() {
                    return Err(SolveError::NoAction { after: last.map(|action| format!("{action:?}")) });
                }
                let action = seat.action(&state, &actions, dice)?;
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
}
