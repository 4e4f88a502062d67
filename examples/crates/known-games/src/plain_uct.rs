//! The search that anyone would write, to measure ours against: UCT with random playouts, for games with no dice.

use std::time::{Duration, Instant};

use rpg_core::dice::{Dice, FnDice, pick};
use rpg_core::solve::{Ending, Rules, Side};

struct Node<A> {
    action: Option<A>,
    children: Vec<usize>,
    untried: Vec<A>,
    /// For the side that moved here.
    wins: f64,
    visits: f64,
}

/// Thinks for so long, and takes the action that it tried most.
pub fn choose<R: Rules>(rules: &R, root: &R::State, time: Duration, mut seed: u64) -> Option<R::Action> {
    let dice = &mut FnDice::new(|| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 32) as u32
    });
    let node = |action, state: &R::State| {
        let untried = if rules.ending(state).is_none() {
            rules.actions(state).into_iter().collect()
        } else {
            Vec::new()
        };
        Node { action, children: Vec::new(), untried, wins: 0.0, visits: 0.0 }
    };
    let (began, mut nodes, mut path, mut actions) =
        (Instant::now(), vec![node(None, root)], Vec::new(), Vec::new());
    while nodes[0].visits % 16.0 > 0.0 || nodes[0].visits == 0.0 || began.elapsed() < time {
        let (mut state, mut at) = (root.clone(), 0);
        while nodes[at].visits > 0.0 || at == 0 {
            let (mover, is_new) = (rules.mover(&state), !nodes[at].untried.is_empty());
            if is_new {
                let places = Vec::len(&nodes[at].untried) as u32;
                let place = dice.roll(rpg_core::dice::Roll::range(0, places - 1).ok()?);
                let (action, child) = (nodes[at].untried.swap_remove(place as usize), nodes.len());
                rules.step(&mut state, &action, dice);
                nodes.push(node(Some(action), &state));
                nodes[at].children.push(child);
                at = child;
            } else {
                let log = nodes[at].visits.ln();
                let bound = |&child: &usize| {
                    nodes[child].wins / nodes[child].visits + (2.0 * log / nodes[child].visits).sqrt()
                };
                let bounds = nodes[at].children.iter().map(|child| (bound(child), *child));
                let Some((_, best)) = bounds.max_by(|one, other| one.0.total_cmp(&other.0)) else { break };
                at = best;
                rules.step(&mut state, nodes[at].action.as_ref()?, dice);
            }
            path.push((at, mover));
        }
        let score = score(play_out(rules, state, &mut actions, dice)?);
        for (at, mover) in path.drain(..).chain([(0, Side::Player)]) {
            nodes[at].visits += 1.0;
            nodes[at].wins += if mover == Side::Player { score } else { 1.0 - score };
        }
    }
    let most =
        nodes[0].children.iter().max_by(|&&one, &&other| nodes[one].visits.total_cmp(&nodes[other].visits));
    nodes[*most?].action.clone()
}

fn play_out<R: Rules>(
    rules: &R,
    mut state: R::State,
    actions: &mut Vec<R::Action>,
    dice: &mut impl Dice,
) -> Option<Ending> {
    while rules.ending(&state).is_none() {
        actions.clear();
        actions.extend(rules.actions(&state));
        let action = pick(dice, actions)?;
        rules.step(&mut state, action, dice);
    }
    rules.ending(&state)
}

/// The player's.
pub fn score(ending: Ending) -> f64 {
    match ending {
        Ending::Won => 1.0,
        Ending::Lost => 0.0,
        _ => 0.5,
    }
}
