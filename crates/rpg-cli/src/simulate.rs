//! `rpg-cli simulate`.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};
use rpg_core::arena::Arena;
use rpg_core::odds::{Policy, Solvable, Solver};
use rpg_core::simulation::{Simulation, TURN_LIMIT, Tally};
use rpg_core::solve::SolveError;
use rpg_io::{Failure, count, note, print_json, seed_or_random};
use rpg_play::chart::{bar, percent, table};
use rpg_play::odds::{Readings, what_is_large};
use rpg_play::text::{BAD, STRONG, paint};
use rpg_play::watch::Watch;
use serde_json::json;

use crate::args::{Simulate, SimulateArgs, SolveArgs};
use crate::look::{coloured, styled};
use crate::policies::CrawlPolicy;
use crate::progress::Spinner;

const BATCH_SECONDS: f64 = 0.25;

pub fn run(what: Simulate) -> Result<(), Failure> {
    let (Simulate::Arena { args, .. } | Simulate::Dungeon { args, .. } | Simulate::Encounter { args, .. }) =
        &what;
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build_global();
    threads.map_err(|error| Failure::new(format_args!("cannot start the threads: {error}")))?;
    match what {
        Simulate::Arena { policy, args } => {
            let seed = seed_or_random(args.seed)?;
            let simulation =
                Simulation::new(&Arena::classic().opening(), policy.policy()).map_err(Failure::new)?;
            let tally = play(&args, |games| simulation.run(seed, games))?;
            report(&tally, seed, &format!("The arena, {}", policy.describe()), None, None, args.json)
        }
        Simulate::Dungeon { file, policy, ending, solve, args } => {
            let dungeon = crate::load::aimed(crate::load::dungeon(file.as_deref())?, ending.as_deref())?;
            let seed = seed_or_random(args.seed)?;
            let (simulation, how) = prepare(&dungeon, (policy.policy(), policy.describe()), &solve, || {
                format!(" {}", what_is_large(&dungeon))
            })?;
            let tally = play(&args, |games| simulation.run(seed, games))?;
            let name = |id: &str| dungeon.room(id).map_or(id, |room| room.name()).to_owned();
            let deaths = match dungeon.is_story() {
                true => Deaths { title: "Where games are lost", headings: ["Room", "Games"], name: &name },
                false => Deaths { title: "Where heroes die", headings: ["Room", "Deaths"], name: &name },
            };
            let aim =
                dungeon.aim().map(|ending| format!(" for the ending `{}`", ending.id())).unwrap_or_default();
            let (what, story) = (format!("{}, {how}{aim}", dungeon.title()), Readings::of(&dungeon, &tally));
            report(&tally, seed, &what, Some(deaths), story, args.json)
        }
        Simulate::Encounter { file, policy, solve, args } => {
            let encounter = crate::load::encounter(file.as_deref())?;
            let seed = seed_or_random(args.seed)?;
            let (simulation, how) =
                prepare(&encounter, (policy.policy(), policy.describe()), &solve, String::new)?;
            let tally = play(&args, |games| simulation.run(seed, games))?;
            let deaths = Deaths { title: "Who falls", headings: ["Member", "Falls"], name: &str::to_owned };
            report(&tally, seed, &format!("{}, {how}", encounter.title()), Some(deaths), None, args.json)
        }
    }
}

/// How a tally's deaths are shown.
struct Deaths<'a> {
    title: &'a str,
    headings: [&'a str; 2],
    name: &'a dyn Fn(&str) -> String,
}

fn prepare<G: Solvable>(
    game: &G,
    (policy, how): (Policy<'static, G::State, G::Action>, &'static str),
    args: &SolveArgs,
    why_large: impl Fn() -> String,
) -> Result<Described<G::State, G::Action>, Failure> {
    let (policy, spinner) = (policy.with_mistakes(args.mistakes).map_err(Failure::usage)?, Spinner::new());
    let solver = Solver::new(policy).with_budget(spinner.watching("", args.budget()));
    let simulation = Simulation::new(game, solver).map_err(Failure::new)?;
    drop(spinner);
    let Some(why) = simulation.why_not_best() else { return Ok((simulation, how)) };
    note(format_args!("For best play, {why}, so careful play stands in.{}", why_large()));
    Ok((simulation, CrawlPolicy::Careful.describe()))
}

/// A simulation, with the words for how it plays.
type Described<S, A> = (Simulation<'static, S, A>, &'static str);

fn play(
    args: &SimulateArgs,
    run: impl Fn(Range<u64>) -> Result<Tally, SolveError> + Sync,
) -> Result<Tally, Failure> {
    let style = ProgressStyle::with_template("Simulating: {wide_bar} {percent}%, {eta} left")
        .map_err(Failure::new)?;
    let progress = ProgressBar::new(args.games).with_style(style);
    let began = Instant::now();

    let (done, mut next) = (AtomicU64::new(0), 0);
    let share = rayon::current_num_threads() as u64;
    let batches = std::iter::from_fn(|| {
        // A batch has a cost of its own, so it is as long as the bar and an even sharing out allow.
        let pace = done.load(Ordering::Relaxed) as f64 / began.elapsed().as_secs_f64() / share as f64;
        let left = args.games - next;
        let size = ((pace * BATCH_SECONDS) as u64).min(left.div_ceil(share)).max(1);
        (left > 0).then(|| std::mem::replace(&mut next, args.games - left + size)..next)
    });
    let played = batches.par_bridge().map(|games| {
        let (size, tally) = (games.end - games.start, run(games));
        let done = done.fetch_add(size, Ordering::Relaxed) + size;
        // A run that is over in a moment shows no bar at all.
        if began.elapsed() > Duration::from_millis(500) {
            progress.set_position(done);
        }
        tally
    });
    let tally = played.try_reduce(Tally::default, |all, more| Ok(all.merge(more)));
    progress.finish_and_clear();
    tally.map_err(Failure::new)
}

fn report(
    tally: &Tally,
    seed: u64,
    what: &str,
    shown: Option<Deaths<'_>>,
    story: Option<Readings<'_>>,
    json: bool,
) -> Result<(), Failure> {
    let (low, high) = tally.interval().into_inner();
    if json {
        let mut object = json!({
            "games": tally.games(),
            "wins": tally.wins(),
            "unfinished": tally.unfinished(),
            "turns": tally.turns(),
            "interval": [low, high],
            "seed": seed.to_string(),
        });
        if shown.is_some() {
            object["deaths"] = json!(tally.deaths());
        }
        if let Some(story) = story {
            object["endings"] = json!(story.endings);
            story.choices.inspect(|choices| object["choices"] = json!(choices));
        }
        return Ok(print_json(&object)?);
    }

    // Enough decimals to tell the interval's ends apart.
    let decimals = (1.0 - ((high - low) * 100.0).log10()).ceil().clamp(1.0, 8.0) as usize;
    let [rate, low, high] = [tally.rate(), low, high].map(|share| format!("{:.decimals$}%", share * 100.0));
    let mut out = rpg_io::stdout();
    writeln!(out, "{what}: {} in {}.", count(tally.wins(), "win"), count(tally.games(), "game"))?;
    writeln!(out, "Won {}; the 95% confidence interval is {low} to {high}.", styled(STRONG, rate))?;
    writeln!(out, "A game takes {:.1} turns on average.", tally.mean_turns())?;
    if tally.unfinished() > 0 {
        writeln!(
            out,
            "{} did not end: {}in a stalemate, or at the limit of {}.",
            count(tally.unfinished(), "game"),
            if story.is_some() { "with no way on, going in circles, " } else { "" },
            count(TURN_LIMIT, "turn")
        )?;
    }
    write!(out, "{}", coloured(&story.map(|story| story.report()).unwrap_or_default()))?;
    let Some(Deaths { title, headings: [what, how_many], name }) =
        shown.filter(|_| !tally.deaths().is_empty())
    else {
        return Ok(());
    };
    let mut deaths: Vec<_> = tally.deaths().iter().collect();
    deaths.sort_by_key(|&(_, deaths)| std::cmp::Reverse(deaths));
    let row = |&(id, &died): &(&String, &u64)| {
        let share = percent(died as f64 / tally.games() as f64);
        let bar = paint(BAD, bar(died as f64 / *deaths[0].1 as f64));
        vec![name(id).into(), died.to_string().into(), share.into(), bar]
    };
    let rows: Vec<_> = deaths.iter().take(20).map(row).collect();
    write!(out, "\n{title}:\n{}", coloured(&table(&[what, how_many, "Of games", ""], &rows)))?;
    if deaths.len() > rows.len() {
        writeln!(out, "  and {}; --json lists them all", count(deaths.len() - rows.len(), "more room"))?;
    }
    Ok(())
}
