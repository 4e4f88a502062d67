//! A blind reader, who plays any legal command and notes which choices they are shown.

use alloc::vec;

use super::counts::Counts;
use super::player::goes_on;
use crate::dice::{SeededDice, pick};
use crate::dungeon::model::Dungeon;
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, State};
use crate::game::Log;
use crate::playout::{Ending, Played, Run, Stalemate, Tally, Watch};
use crate::solve::{Player, SolveError};
use crate::{Game, Status};

/// A game is given up after this many commands outside battles that show no new room or choice.
const PATIENCE: u64 = 1000;

pub(super) struct RandomPlayer {
    pub dungeon: Dungeon,
    /// `None` for the dungeon's own start.
    pub start: Option<State>,
}

impl Player<DungeonGame, Command> for RandomPlayer {
    fn play(
        &self,
        run: Run,
        mut watch: Option<&mut Watch<'_, DungeonGame, Command>>,
    ) -> Result<Tally, SolveError> {
        let (plan, steps) = (&*self.dungeon.0, &self.dungeon.0.script.steps);
        let (mut counts, mut seen) = (Counts::new(plan), vec![0; steps.len()]);
        let play = |dice: &mut SeededDice| {
            let state = self.start.clone().unwrap_or_else(|| State::start(plan, dice));
            let mut game = DungeonGame::at(self.dungeon.clone(), state);
            let (mut is_seen, mut stalemate) = (vec![false; steps.len()], Stalemate::default());
            let (mut turns, mut idle, mut rooms) = (0, 0, 0);
            while game.status() == Status::Playing
                && turns < run.turn_limit
                && goes_on(&mut stalemate, &game.state)
            {
                for choice in game.state.open_choices(plan) {
                    if !core::mem::replace(&mut is_seen[choice], true) {
                        (seen[choice], idle) = (seen[choice] + 1, 0);
                    }
                }
                if game.seen().len() > rooms {
                    (rooms, idle) = (game.seen().len(), 0);
                }
                idle += u64::from(!game.in_battle());
                let Some(command) = pick(dice, &game.legal_resolved()).filter(|_| idle <= PATIENCE).cloned()
                else {
                    break;
                };
                let before = watch.is_some().then(|| (game.clone(), game.command_for(command.clone())));
                game.state.execute(plan, command, dice, &mut Log::discarded());
                if let (Some(watch), Some((before, Some(command)))) = (&mut watch, before) {
                    watch(&before, &command, &game);
                }
                turns += 1;
            }
            let played = Played { ending: Ending::of(game.status()), turns };
            counts.add(&game.state, &played);
            Ok::<_, SolveError>(played)
        };
        let mut tally = Tally::of(&run, play)?;
        tally.choices_seen = self.dungeon.choice_ids().map(|choice| seen[choice]).collect();
        Ok(counts.fill(tally, plan))
    }

    fn turn_work(&self) -> u64 {
        300
    }
}
