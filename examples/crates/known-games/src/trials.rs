//! The search with its default settings, beside a plain search, best play and a published figure.

use std::time::{Duration, Instant};

use rpg_core::dice::SeededDice;
use rpg_core::solve::{Analysis, Rules, Side, SolveError, TreeSearch};

use crate::cant_stop::{CantStop, Climb};
use crate::card_fight::{CardFight, REWARDS};
use crate::connect_four::{ConnectFour, Discs};
use crate::plain_uct;

const SEED: u64 = 1;
const STEPS_IN_A_FRAME: u64 = 20_000;

/// The search's share of the points. The plain one gets the mean time of its moves so far, and they begin in turn.
pub fn against_plain_uct<R: Rules<State: Default>>(rules: &R, games: u32) -> Result<f64, SolveError> {
    let (mut moves, mut thinking) = (0, Duration::ZERO);
    mean(games, |game, dice| {
        let own = if game % 2 == 0 { Side::Player } else { Side::Opponent };
        let (mut state, mut search) = (R::State::default(), TreeSearch::new(rules).with_seed(game));
        loop {
            if let Some(score) = rules.ending(&state).map(plain_uct::score) {
                return Ok(if own == Side::Player { score } else { 1.0 - score });
            }
            let action = if rules.mover(&state) == own {
                let began = Instant::now();
                let action = search.best_action(&state)?;
                (moves, thinking) = (moves + 1, thinking + began.elapsed());
                action
            } else {
                plain_uct::choose(rules, &state, thinking / moves, moves.into())
            };
            rules.step(&mut state, &action.expect("a game that goes on has an action"), dice);
        }
    })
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

/// Its time over the median's, while the search thinks about the first move of Connect Four.
pub fn worst_frame(frames: u32) -> Result<f64, SolveError> {
    let mut search = TreeSearch::new(ConnectFour);
    let frame = |_| {
        let began = Instant::now();
        search.think(&Discs::default(), STEPS_IN_A_FRAME).map(|()| began.elapsed())
    };
    let mut times = (0..frames).map(frame).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    eprintln!("The median is {median:.1?}, and the worst {worst:.1?}");
    Ok(worst.div_duration_f64(median))
}

fn least_total<R: Rules>(
    rules: &R,
    start: R::State,
    cost: fn(&R::State, &R::Action, &R::State) -> f64,
    games: u32,
) -> Result<f64, SolveError> {
    mean(games, |game, dice| {
        let (mut state, mut total) = (start.clone(), 0.0);
        let mut search = TreeSearch::lowest(rules, cost).with_seed(game);
        while let Some(action) = search.best_action(&state)? {
            let before = state.clone();
            rules.step(&mut state, &action, dice);
            total += cost(&before, &action, &state);
        }
        Ok(total)
    })
}

/// Tells its 95% interval too.
fn mean(
    games: u32,
    mut play: impl FnMut(u64, &mut SeededDice) -> Result<f64, SolveError>,
) -> Result<f64, SolveError> {
    let results = (0..games.into()).map(|game| play(game, &mut SeededDice::with_stream(SEED, game)));
    let (results, games) = (results.collect::<Result<Vec<_>, _>>()?, f64::from(games));
    let mean = results.iter().sum::<f64>() / games;
    let variance = results.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / (games - 1.0);
    eprintln!("{mean:.3} ± {:.3}", 1.96 * (variance / games).sqrt());
    Ok(mean)
}
