//! Hints in an encounter.

use rpg_core::Game;
use rpg_core::encounter::{Command, EncounterGame};
use rpg_core::odds::{Forecast, Lesson, Solver, Weighed};

use super::adviser::{Advice, Advised, Adviser, ask, watched};
use super::ranking;
use crate::chart::{percent, table};
use crate::odds::{WinChance, margin};
use crate::text::{FAINT, GOOD, Medium, PLAIN, Text, paint};
use crate::watch::Watch;

/// Less than this would show as 0.0.
const LEAST: f64 = 0.05;

pub struct EncounterAdviser(Solver<EncounterGame, Command>);

impl Advised for EncounterGame {
    type Adviser = EncounterAdviser;
}

impl Adviser<EncounterGame> for EncounterAdviser {
    fn new(_: &EncounterGame, _: bool) -> Self {
        Self(Solver::best())
    }

    fn hint(&mut self, game: &EncounterGame, medium: Medium, watch: &dyn Watch) -> Advice {
        Advice::after_the_end(game.status(), medium).unwrap_or_else(|| {
            let lesson = watched::<EncounterGame>(&mut self.0, watch).lesson(game);
            let advice = lesson.clone().map(|lesson| lesson.advice);
            let mut advice = Advice::of(advice, medium, ToString::to_string, |advice| {
                ranking::of_actions("this battle", &advice.actions)
            });
            if let (Ok(lesson), Some(hint)) = (lesson, &mut advice.hint) {
                hint.then = Some(lesson.then.iter().map(ToString::to_string).collect());
                advice.text = teach(&lesson, advice.text, medium);
            }
            advice
        })
    }

    fn win(&mut self, game: &EncounterGame, watch: &dyn Watch) -> Option<WinChance> {
        Some(WinChance::of(&ask(&mut self.0, game, watch).ok()?.answer))
    }

    fn glance(&mut self, game: &EncounterGame, watch: &dyn Watch) -> Option<f64> {
        Some(watched::<EncounterGame>(&mut self.0, watch).first_look(game).ok()?.win())
    }
}

/// The line to play, what it does, and how the other commands compare. `usual` is what any game's hint would say.
fn teach(lesson: &Lesson, usual: Text, medium: Medium) -> Text {
    let Some(best) = lesson.weighed.first() else { return usual };
    let tally = best.answer.tally();
    let mut line = Text::from(if tally.is_some() { "Careful play says: " } else { "Best play says: " })
        + paint(GOOD.bold(), &best.command)
        + ".";
    if let effects @ [_, ..] = &effects(best.forecast)[..] {
        line += format!(" On average that {}.", effects.join(", "));
    }
    if !lesson.then.is_empty() {
        let then = lesson.then.iter().map(|command| paint(GOOD, command));
        line += Text::from("\nThen, as the dice most often fall: ") + Text::join(then, "; ") + ".";
    }
    let why = if tally.is_some() { compared(&lesson.weighed, medium) } else { usual };
    medium.wrapped(line) + "\n" + why
}

/// Those that are large enough to show.
fn effects(Forecast { damage, fells, hinders, healing, .. }: Forecast) -> Vec<String> {
    let foes = |mean: f64| match mean {
        ..0.995 => format!("a foe {:.0}% of the time", 100.0 * mean),
        _ => format!("{mean:.1} foes"),
    };
    let all = [
        (damage >= LEAST).then(|| format!("deals {damage:.1} damage")),
        (fells >= 0.005).then(|| format!("drops {}", foes(fells))),
        (hinders >= 0.005).then(|| format!("hinders {}", foes(hinders))),
        (healing >= LEAST).then(|| format!("heals {healing:.1}")),
    ];
    all.into_iter().flatten().collect()
}

/// For estimates, of which there is at least one.
fn compared(weighed: &[Weighed], medium: Medium) -> Text {
    let means = |each: &Weighed| {
        let Forecast { damage, fells, hinders, healing, .. } = each.forecast;
        [("Damage", damage), ("Drops", fells), ("Hinders", hinders), ("Heals", healing)]
    };
    // A column that would be empty is left out, to leave room for a long command.
    let shown =
        Vec::from_iter((0..4).filter(|&column| weighed.iter().any(|each| means(each)[column].1 >= LEAST)));
    let row = |(rank, each): (usize, &Weighed)| {
        let (win, games) = (each.answer.win(), each.answer.tally().map_or(1, |tally| tally.games()));
        let win = format!("{:>5} ± {:.1}", percent(win.min(0.999)), 100.0 * margin(win, games));
        let figure = |&column: &usize| match means(each)[column] {
            (_, ..LEAST) => String::new(),
            (heading, mean) => format!("{mean:>0$.1}", heading.len()),
        };
        let cells = [each.command.to_string(), win].into_iter().chain(shown.iter().map(figure));
        cells.map(|cell| paint(if rank == 0 { GOOD.bold() } else { PLAIN }, cell)).collect()
    };
    let headings =
        ["Command", " Wins"].into_iter().chain(shown.iter().map(|&column| means(&weighed[0])[column].0));
    let note = "This is past the budget for exact odds, so the wins are of careful play in simulated games.";
    table(&Vec::from_iter(headings), &Vec::from_iter(weighed.iter().enumerate().map(row)))
        + paint(FAINT, medium.wrapped(note))
}
