//! A dungeon played by any policy, one real command at a time.

use core::cell::RefCell;

use super::exact::DungeonTables;
use crate::Game;
use crate::combat::Method;
use crate::dice::Dice;
use crate::dungeon::parse::Command;
use crate::dungeon::play::DungeonGame;
use crate::solve::{Chooser, Ending, Policy, Rules, SolveError, Stream};

/// As rules, each step chooses a command and plays it. The state is `None` once the policy has given up.
pub(super) struct Following<'a> {
    policy: &'a Policy<'static, DungeonGame, Command>,
    /// For best play.
    tables: RefCell<&'a mut DungeonTables>,
}

impl<'a> Following<'a> {
    pub(super) fn new(
        policy: &'a Policy<'static, DungeonGame, Command>,
        tables: &'a mut DungeonTables,
    ) -> Self {
        Self { policy, tables: RefCell::new(tables) }
    }

    /// For a game that goes on. `None` if the policy gives up.
    pub(super) fn choose(
        &self,
        chooser: &mut Chooser<'_, DungeonGame, Command>,
        game: &DungeonGame,
        dice: &mut dyn Dice,
    ) -> Result<Option<Command>, SolveError> {
        match game.mistake(self.policy, dice) {
            None => game.meant(chooser, dice, || self.tables.borrow_mut().best_command(game)),
            mistake => Ok(mistake),
        }
    }
}

impl Rules for Following<'_> {
    type State = Option<DungeonGame>;
    type Action = ();

    fn ending(&self, game: &Option<DungeonGame>) -> Option<Ending> {
        game.as_ref().map_or(Some(Ending::Lost), |game| Ending::of(game.status()))
    }

    fn actions(&self, _: &Option<DungeonGame>) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, game: &mut Option<DungeonGame>, _: &(), dice: &mut impl Dice) {
        let _ = self.try_step(game, &(), dice);
    }

    fn try_step(
        &self,
        state: &mut Option<DungeonGame>,
        _: &(),
        dice: &mut impl Dice,
    ) -> Result<(), SolveError> {
        let Some(mut game) = state.take() else { return Ok(()) };
        let Some(command) = self.choose(&mut self.policy.chooser(Stream::default()), &game, dice)? else {
            return Ok(());
        };
        game.apply(command.clone(), dice)
            .map_err(|_| SolveError::illegal_command(&command, &game.legal()))?;
        *state = Some(game);
        Ok(())
    }

    fn heap_size(&self, game: &Option<DungeonGame>) -> usize {
        game.as_ref().map_or(0, |game| crate::solve::GameRules::new().heap_size(game))
    }
}
