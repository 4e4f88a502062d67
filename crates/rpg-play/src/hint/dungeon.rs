//! Hints in a dungeon.

use std::collections::HashSet;

use rpg_core::Game;
use rpg_core::combat::{Action, Fight};
use rpg_core::dungeon::{Command, DungeonGame};
use rpg_core::odds::Solver;
use rpg_core::solve::{ActionValue, Budget, SolveError};

use super::adviser::{Advice, Advised, Adviser, ask};
use super::ranking::{self, Ranked};
use crate::chart::percent;
use crate::front::Front;
use crate::odds::WinChance;
use crate::text::{BAD, GOOD, Medium, Text, paint};
use crate::watch::Watch;

/// For one fight alone, which is an extra.
const FIGHT_MEMORY: usize = 256 << 20;
const FIGHT_WORK: u64 = 120_000_000;

pub struct DungeonAdviser {
    whole: Solver<DungeonGame, Command>,
    fight: Option<Solver<Fight, Action>>,
    /// The monsters whose fights have proved too large, by room and id.
    too_large: HashSet<(String, usize)>,
    with_actions: bool,
}

impl Advised for DungeonGame {
    type Adviser = DungeonAdviser;
}

impl Adviser<DungeonGame> for DungeonAdviser {
    fn new(_: &DungeonGame, with_actions: bool) -> Self {
        Self { whole: Solver::best(), fight: None, too_large: HashSet::new(), with_actions }
    }

    fn hint(&mut self, game: &DungeonGame, medium: Medium, watch: &dyn Watch) -> Advice {
        let mut advice = Advice::after_the_end(game.status(), medium).unwrap_or_else(|| {
            let (advice, spoken) = (ask(&mut self.whole, game, watch), |command: &_| game.spoken(command));
            let mut advice =
                Advice::of(advice, medium, spoken, |advice| best_play(game, &advice.actions, medium));
            if let Some(hint) = advice.hint.as_mut().filter(|_| self.with_actions) {
                hint.actions = self.actions(game, watch).as_deref().map(ranking::chances);
            }
            advice
        });
        if let Some(hint) = &mut advice.hint {
            hint.command = hint.command.take().map(|command| game.escaped(&command));
            hint.commands =
                hint.commands.iter().map(|(command, &win)| (game.escaped(command), win)).collect();
            let (open, close) = if medium == Medium::Graphical { ('“', '”') } else { ('`', '`') };
            match game.dungeon().aim().map(|ending| format!("{open}{}{close}", ending.id())) {
                Some(id) if hint.win == Some(0.0) => {
                    let words = format!("The ending {id} cannot be reached from here. Type undo to go back.");
                    advice.text = paint(BAD, medium.wrapped(words));
                }
                Some(id) => {
                    advice.text =
                        medium.wrapped(format!("Only the ending {id} counts as a win.")) + "\n" + advice.text
                }
                None => {}
            }
        }
        advice
    }

    fn win(&mut self, game: &DungeonGame, watch: &dyn Watch) -> Option<WinChance> {
        Some(WinChance::of(&ask(&mut self.whole, game, watch).ok()?.answer))
    }
}

impl DungeonAdviser {
    /// `None` outside a battle too, and against a pack, which is no single fight.
    fn actions(&mut self, game: &DungeonGame, watch: &dyn Watch) -> Option<Vec<ActionValue<Action>>> {
        let key = Some((game.room().id().to_owned(), game.view().battle?.id))
            .filter(|key| !self.too_large.contains(key) && !game.faces_pack())?;
        let budget = watch
            .watching("This fight alone", Budget::default().with_memory(FIGHT_MEMORY).with_work(FIGHT_WORK));
        let solver = self.fight.take().unwrap_or_else(Solver::best).with_budget(budget);
        let actions = self.fight.insert(solver).actions(&game.battle()?);
        self.too_large.extend((!matches!(actions, Ok(_) | Err(SolveError::Cancelled))).then_some(key));
        actions.ok()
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
        (Command::TakeAll, _) => "Taking costs no turn, and nothing here can hurt you.",
        (Command::Take(_), None) => "Taking costs no turn, and that cannot hurt you.",
        (Command::Search, _) => "The best way on is a secret one.",
        (Command::Flee, _) => "Getting away now gives a better chance than fighting on.",
        (Command::End, _) => "Nothing more is worth doing in this turn.",
        (_, None) => "There is nothing else worth doing.",
        (_, Some(next)) if is_as_good(next, best) && is_slower(next, best) => {
            "It is the quickest of the safest ways."
        }
        (_, Some(next)) if is_as_good(next, best) => "Nothing is safer or quicker.",
        (Command::Heal, _) if game.battle().is_none() => "Outside a battle it costs no turn.",
        (Command::Heal, _) => "It is safer to spend a heal now than to keep it.",
        (Command::Use { .. }, _) => "This is the moment for it.",
        (Command::Attack(_), Some(next)) if next.action == Command::Heal => "A heal is worth more later.",
        (Command::Take(_), _) => "It is better to have that than to leave it.",
        (Command::Choose(_), _) => "That choice gives the best chance.",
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
    let command = game.spoken(&best.action);
    let stop = if command.ends_with(['.', '?', '!']) { " " } else { ". " };
    let advice = Text::from("Best for the whole game: ") + paint(GOOD.bold(), command) + stop + why;
    medium.wrapped(advice) + "\n" + ranking::rows(&commands.iter().map(ranked).collect::<Vec<_>>())
}
