//! How a game ends: chance poured in at one state, and followed through all that it leads to.

use alloc::vec::Vec;

use super::components::Stretch;
use super::cycle::Flow;
use super::exact::{ExactSolver, Order};
use super::table::{Table, Verdict};
use super::transitions::Transitions;
use super::{Distribution, ExhaustiveDice, Odds, Rules, SolveError};

enum Target<S> {
    Ending(S),
    /// In the order that the states were solved in.
    Place(usize),
}

/// The distribution of the state that the game ends in, or that `stops` it sooner. `game` must leave no choice open.
pub(super) fn endings<R: Rules>(
    game: Transitions<'_, R>,
    root: &R::State,
    stops: impl Fn(&R::State) -> bool,
    dice: &mut ExhaustiveDice,
) -> Result<Distribution<R::State>, SolveError> {
    let (rules, mut endings) = (game.rules, Distribution::new());
    if rules.ending(root).is_some() {
        endings.add(root.clone(), 1.0, &mut dice.meter)?;
        return Ok(endings);
    }
    let mut table = Table::new(rules, &mut dice.meter)?;
    table.forgets = false;
    let stopped = |state: &R::State| stops(state).then_some((Odds::LOST, Verdict::default()));
    let Order { ids, states } =
        ExactSolver::new(game, &mut table, dice).knowing(&stopped).into_order(root)?;

    let (mut places, mut chances) = (Vec::new(), Vec::new());
    dice.meter.fill(&mut places, table.len(), u32::MAX)?;
    (0..).zip(&ids.nodes).for_each(|(place, &id)| places[id as usize] = place);
    dice.meter.fill(&mut chances, states.len() - 1, 0.0)?;
    dice.meter.push(&mut chances, 1.0)?;

    let target = |next| {
        if rules.ending(&next).is_some() || stops(&next) {
            return Ok(Target::Ending(next));
        }
        let place = table.find(rules, &next).map(|id| places[id as usize] as usize);
        place.filter(|&place| place < states.len()).map(Target::Place).ok_or(SolveError::Inconsistent)
    };
    // The edges are found again, since keeping them would cost much memory.
    let (mut actions, mut flow) = (Vec::new(), Flow::default());
    let mut outcomes = |place: usize, dice: &mut ExhaustiveDice| {
        let (state, mut outcomes) = (&states[place], Vec::new());
        game.list(state, &mut actions, &mut dice.meter)?;
        for (action, share) in game.choice(state, &actions, dice)?.among(actions.len()) {
            dice.each_outcome(rules, state, &actions[action], |chance, next, _| {
                target(next).map(|target| outcomes.push((share * chance, target)))
            })?;
        }
        Ok::<_, SolveError>(outcomes)
    };
    for stretch in ids.stretches().rev() {
        let (members, cycle) = match stretch {
            Stretch::Plain(members) => (members, 0..0),
            Stretch::Cycle(members) => (members.clone(), members),
        };
        let member = |target: &Target<_>| match *target {
            Target::Place(place) if cycle.contains(&place) => Some((place - cycle.start) as u32),
            _ => None,
        };
        if chances[cycle.clone()].iter().any(|&chance| chance > 0.0) {
            for place in cycle.clone() {
                let links = outcomes(place, dice)?.into_iter().map(|(chance, to)| (chance, member(&to)));
                flow.add_member(links, &mut dice.meter)?;
            }
            flow.circulate(&mut chances[cycle.clone()], &mut dice.meter)?;
        }
        for place in members.rev() {
            let visits = chances[place];
            if visits == 0.0 {
                continue;
            }
            // What stays within a cycle has been followed already.
            for (chance, target) in outcomes(place, dice)?.into_iter().filter(|(_, to)| member(to).is_none())
            {
                match target {
                    Target::Ending(state) => endings.add(state, visits * chance, &mut dice.meter)?,
                    Target::Place(to) => chances[to] += visits * chance,
                }
            }
        }
    }
    Ok(endings)
}
