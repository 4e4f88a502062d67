//! The search beside a plain search, best play and published figures. Its settings are the defaults unless given.

use std::time::{Duration, Instant};

use rpg_core::solve::{Analysis, Rules, Side, SolveError, TreeSearch};

use crate::cant_stop::{CantStop, Climb};
use crate::card_fight::{CardFight, REWARDS};
use crate::connect_four::{ConnectFour, Discs};
use crate::plain_uct;
use crate::sample::{dice_of, mean, on_every_core};
use crate::twenty_forty_eight::{Grid, TwentyFortyEight};

/// Enough to fill the tree several times in 1,000 frames.
const STEPS_IN_A_FRAME: u64 = 200_000;

/// The search's share of the points, when they begin in turn.
///
/// The plain one gets the mean time of the search's moves so far. Proven moves are left out, since they take none.
pub fn against_plain_uct<R: Rules<State: Default>>(rules: &R, games: u32) -> Result<f64, SolveError> {
    let (mut moves, mut thinking) = (0, Duration::ZERO);
    let score = mean((0..games).map(|game| {
        let own = if game % 2 == 0 { Side::Player } else { Side::Opponent };
        let (mut state, dice) = (R::State::default(), &mut dice_of(game));
        let mut search = TreeSearch::new(rules).with_seed(game.into());
        loop {
            if let Some(score) = rules.ending(&state).map(plain_uct::score) {
                return Ok(if own == Side::Player { score } else { 1.0 - score });
            }
            let action = if rules.mover(&state) == own {
                let began = Instant::now();
                let (action, time) = (search.best_action(&state)?, began.elapsed());
                if matches!(&search.actions(&state)[..], [best, _, ..] if !best.is_proven) {
                    (moves, thinking) = (moves + 1, thinking + time);
                }
                action
            } else {
                plain_uct::choose(rules, &state, thinking / moves, moves.into())
            };
            rules.step(&mut state, &action.expect("a game that goes on has an action"), dice);
        }
    }));
    eprintln!("{:.1?} a move", thinking / moves.max(1));
    score
}

/// The health that the search loses with the starting deck, over what best play does. It tells of each new card too.
pub fn loss_in_card_fight(games: u32) -> Result<f64, SolveError> {
    let ratio = |fight: CardFight| {
        let best = Analysis::lowest(&fight, CardFight::health_lost).total(&fight.start())?;
        eprint!(
            "With {}: best play loses {best:.2}, and the search ",
            fight.0.map_or("no new card", |it| it.name)
        );
        Ok(least_total(&fight, fight.start(), CardFight::health_lost, games)? / best)
    };
    REWARDS.into_iter().try_for_each(|card| ratio(CardFight(Some(card))).map(drop))?;
    ratio(CardFight(None))
}

pub fn turns_in_cant_stop(games: u32) -> Result<f64, SolveError> {
    least_total(&CantStop, Climb::default(), |_, _, after| after.is_at_rest().into(), games)
}

fn least_total<R: Rules<State: Sync> + Sync>(
    rules: &R,
    start: R::State,
    cost: fn(&R::State, &R::Action, &R::State) -> f64,
    games: u32,
) -> Result<f64, SolveError> {
    mean(on_every_core(games, |game| {
        let (mut state, mut total, dice) = (start.clone(), 0.0, &mut dice_of(game));
        let mut search = TreeSearch::lowest(rules, cost).with_seed(game.into());
        while let Some(action) = search.best_action(&state)? {
            let before = state.clone();
            rules.step(&mut state, &action, dice);
            total += cost(&before, &action, &state);
        }
        Ok(total)
    }))
}

/// The search plays for the score, and is not told that the game stops at the tile.
pub fn share_reaching_2048(games: u32) -> Result<f64, SolveError> {
    let rules = &TwentyFortyEight::new();
    mean(on_every_core(games, |game| {
        let dice = &mut dice_of(game);
        let mut search = TreeSearch::highest(rules, |&grid, &slide, _| rules.score(grid, slide));
        let mut grid = Grid::start(dice);
        while grid.highest_tile() < 2048 {
            let Some(slide) = search.best_action(&grid)? else { return Ok(0.0) };
            rules.step(&mut grid, &slide, dice);
        }
        Ok(1.0)
    }))
}

/// The chance that the search gives away as the player, against best play.
///
/// It adds up what each move costs by the exact odds, which varies far less than who wins.
pub fn given_away<R: Rules>(rules: &R, start: R::State, steps: u32, games: u32) -> Result<f64, SolveError> {
    let mut best = Analysis::new(rules).with_budget(crate::budget());
    eprint!("Of best play's {}, it gives away ", best.odds(&start)?);
    let (mut moves, mut thinking) = (0, Duration::ZERO);
    let given_away = mean((0..games).map(|game| {
        let (mut state, mut given_away, dice) = (start.clone(), 0.0, &mut dice_of(game));
        let mut search = TreeSearch::new(rules).with_steps(steps.into()).with_seed(game.into());
        while let values @ [first, ..] = &best.actions(&state)?[..] {
            let mut chosen = first;
            if rules.mover(&state) == Side::Player {
                let began = Instant::now();
                let action = search.best_action(&state)?;
                (moves, thinking) = (moves + 1, thinking + began.elapsed());
                chosen = values.iter().find(|each| Some(&each.action) == action.as_ref()).unwrap_or(first);
                given_away += first.value.win() - chosen.value.win();
            }
            rules.step(&mut state, &chosen.action, dice);
        }
        Ok(given_away)
    }));
    eprintln!("{moves} moves, of {:.2} ms each", 1000.0 * thinking.as_secs_f64() / f64::from(moves));
    given_away
}

/// Its time over the median's, while the search thinks about the first move of Connect Four.
///
/// The same search is run three times, and each frame counts at its quickest, which leaves out the machine's pauses.
pub fn worst_frame(frames: u32) -> Result<f64, SolveError> {
    let mut quickest = vec![Duration::MAX; frames as usize];
    for _run in 0..3 {
        let (mut search, mut times) = (TreeSearch::new(ConnectFour), Vec::new());
        for least in &mut quickest {
            let began = Instant::now();
            search.think(&Discs::default(), STEPS_IN_A_FRAME)?;
            let time = began.elapsed();
            times.push(time);
            *least = time.min(*least);
        }
        worst_over_median("In one run", times);
    }
    Ok(worst_over_median("At their quickest", quickest))
}

fn worst_over_median(label: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    eprintln!("{label}, the median is {median:.1?}, and the worst {worst:.1?}");
    worst.div_duration_f64(median)
}
