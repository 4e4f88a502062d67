//! Hints in a dungeon: for the whole game if that can be solved, or else by careful play.

use std::collections::HashSet;

use rpg_core::Game;
use rpg_core::combat::{Action, Fight};
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::{Command, DungeonGame};
use rpg_core::odds::{Policy, Solver};
use rpg_core::solve::{ActionValue, Budget, SolveError};

use super::adviser::{Advice, Advised, Adviser, Hint, no_win_left};
use super::ranking::{self, Ranked};
use crate::chart::percent;
use crate::front::Front;
use crate::odds::WinChance;
use crate::text::{GOOD, Medium, Text, paint};
use crate::watch::Watch;

/// Smaller than for `odds`, since a player is waiting.
const MEMORY: usize = 512 << 20;
const WORK: u64 = 500_000_000;
const SAMPLED_TURNS: u64 = 200_000;
const FIGHT_WORK: u64 = 120_000_000;

pub struct DungeonAdviser {
    /// `None` once the dungeon has proved too large.
    whole: Option<Solver<DungeonGame, Command>>,
    fight: Option<Solver<Fight, Action>>,
    /// The monsters whose fights have proved too large, by room and id.
    too_large: HashSet<(String, usize)>,
    with_actions: bool,
    /// For past the budget.
    careful: Option<Solver<DungeonGame, Command>>,
}

impl Advised for DungeonGame {
    type Adviser = DungeonAdviser;
}

impl Adviser<DungeonGame> for DungeonAdviser {
    fn new(_: &DungeonGame, with_actions: bool) -> Self {
        Self {
            whole: Some(Solver::best()),
            fight: None,
            too_large: HashSet::new(),
            careful: None,
            with_actions,
        }
    }

    fn hint(&mut self, game: &DungeonGame, medium: Medium, watch: &dyn Watch) -> Advice {
        if let Some(advice) = Advice::after_the_end(game.status(), medium) {
            return advice;
        }
        let commands = self.ask_whole(watch, |solver| solver.actions(game));
        let actions = self.with_actions.then(|| self.actions(game, watch)).flatten();
        let careful = self
            .whole
            .is_none()
            .then(|| self.careful(watch).chosen_action(game, &mut SeededDice::new(0)).ok()?)
            .flatten();
        if watch.is_cancelled() {
            return Advice::stopped();
        }

        let (command, text) = match (&commands, careful) {
            (Some(commands), _) => match commands.first().filter(|best| best.value.win() > 0.0) {
                Some(best) => (Some(best.action.clone()), best_play(game, commands, medium)),
                None => (None, no_win_left(medium)),
            },
            (None, careful) => (careful.clone(), medium.wrapped(by_care(game, careful))),
        };
        let win = commands
            .as_ref()
            .map(|commands| commands.iter().map(|each| each.value.win()).fold(0.0, f64::max));
        let hint = Hint {
            command: command.map(|command| command.to_string()),
            win,
            commands: commands
                .iter()
                .flatten()
                .map(|each| (each.action.to_string(), each.value.win()))
                .collect(),
            actions: actions.as_deref().map(ranking::chances),
        };
        Advice { text, hint: Some(hint) }
    }

    fn win(&mut self, game: &DungeonGame, watch: &dyn Watch) -> Option<WinChance> {
        let exact =
            self.ask_whole(watch, |solver| solver.odds(game)).map(|odds| WinChance::exact(odds.win()));
        exact.or_else(|| WinChance::sampled(game, self.careful(watch), SAMPLED_TURNS))
    }
}

impl DungeonAdviser {
    fn careful(&mut self, watch: &dyn Watch) -> &mut Solver<DungeonGame, Command> {
        let budget = watch.watching(Budget::default().with_memory(MEMORY).with_work(WORK / 2));
        let solver =
            self.careful.take().unwrap_or_else(|| Solver::new(Policy::careful())).with_budget(budget);
        self.careful.insert(solver)
    }

    fn ask_whole<T>(
        &mut self,
        watch: &dyn Watch,
        question: impl FnOnce(&mut Solver<DungeonGame, Command>) -> Result<T, SolveError>,
    ) -> Option<T> {
        let budget = watch.watching(Budget::default().with_memory(MEMORY).with_work(WORK));
        let mut solver = self.whole.take()?.with_budget(budget);
        let answer = question(&mut solver);
        self.whole = matches!(answer, Ok(_) | Err(SolveError::Cancelled)).then_some(solver);
        answer.ok()
    }

    /// `None` outside a battle too, and against a pack, which is no single fight.
    fn actions(&mut self, game: &DungeonGame, watch: &dyn Watch) -> Option<Vec<ActionValue<Action>>> {
        let key = Some((game.room().id().to_owned(), game.view().battle?.id))
            .filter(|key| !self.too_large.contains(key) && !game.faces_pack())?;
        let budget = watch.watching(Budget::default().with_memory(MEMORY / 2).with_work(FIGHT_WORK));
        let solver = self.fight.take().unwrap_or_else(Solver::best).with_budget(budget);
        let actions = self.fight.insert(solver).actions(&game.battle()?).ok();
        self.too_large.extend((actions.is_none() && !watch.is_cancelled()).then_some(key));
        actions
    }
}

fn is_as_good(other: &ActionValue<Command>, best: &ActionValue<Command>) -> bool {
    other.value.win() >= best.value.win() * (1.0 - 1e-11)
}

fn is_slower(other: &ActionValue<Command>, best: &ActionValue<Command>) -> bool {
    other.turns.zip(best.turns).is_some_and(|(other, best)| other > best + 1e-6)
}

/// A sum of many chances is a hair under 1 where it is certain, so neither is called certain.
fn wins(chance: f64) -> String {
    if chance > 0.0 { format!("wins {}", percent(chance.min(0.9999))) } else { "no chance".into() }
}

/// `commands` has the best first.
fn best_play(game: &DungeonGame, commands: &[ActionValue<Command>], medium: Medium) -> Text {
    let (best, others) = (&commands[0], &commands[1..]);
    let why = match (&best.action, others.first()) {
        (Command::TakeAll, _) => "Taking costs no turn, and no item hurts.",
        (Command::Search, _) => "The best way on is a secret one.",
        (Command::Flee, _) => "Getting away now gives a better chance than fighting on.",
        (_, None) => "There is nothing else worth doing.",
        (_, Some(next)) if is_as_good(next, best) && is_slower(next, best) => {
            "It is the quickest of the safest ways."
        }
        (_, Some(next)) if is_as_good(next, best) => "Nothing is safer or quicker.",
        (Command::Heal, _) if game.battle().is_none() => "Outside a battle it costs no turn.",
        (Command::Heal, _) => "It is safer to spend a heal now than to keep it.",
        (Command::Use { .. }, _) => "This is the moment for it.",
        (Command::Attack(_), Some(next)) if next.action == Command::Heal => "A heal is worth more later.",
        (Command::Go(_), _) => "That way gives the best chance.",
        _ => "That gives the best chance.",
    };
    let ranked = |each: &ActionValue<Command>| {
        let if_alike = match (is_as_good(each, best), is_slower(each, best)) {
            (true, true) => "as good, but slower",
            (true, false) => "as good",
            (false, _) => "a little worse",
        };
        Ranked { command: game.spoken(&each.action), odds: wins(each.value.win()), if_alike }
    };
    let advice =
        Text::from("Best for the whole game: ") + paint(GOOD.bold(), game.spoken(&best.action)) + ". " + why;
    medium.wrapped(advice) + "\n" + ranking::rows(&commands.iter().map(ranked).collect::<Vec<_>>())
}

fn by_care(game: &DungeonGame, advice: Option<Command>) -> Text {
    let advice = advice.map_or("finds nothing left to do".into(), |command| {
        Text::from("says: ") + paint(GOOD.bold(), game.spoken(&command))
    });
    let why = "The dungeon is past the budget for a hint, so there are no exact odds.";
    Text::from(why) + " Careful play " + advice + "."
}
