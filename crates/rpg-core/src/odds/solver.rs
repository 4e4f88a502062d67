//! The questions that can be asked.

use alloc::vec::Vec;
use core::fmt;

use super::budget::{DRAWS, STATES};
use super::expand::Expander;
use super::graph::{Graph, Id};
use super::model::Phase;
use super::odometer::Odometer;
use super::{Distribution, Odds, OddsError, Policy, Solvable};

/// Answers questions about a [`Fight`](crate::combat::Fight) or an arena [`Position`](crate::arena::Position),
/// for one policy.
///
/// It remembers what it has solved, so keep one for a whole game: only the first answer takes any time. Asked about
/// a game with other stats or monsters, it starts afresh.
#[derive(Clone)]
pub struct Solver<S: Solvable> {
    policy: Policy<S>,
    /// A game with the rules that the graph was solved for.
    rules: Option<S>,
    graph: Graph,
    /// The budget for each question.
    pub(super) draws: u64,
    /// What the last question left of it.
    pub(super) unspent: u64,
}

/// The odds of taking an action once, and following the policy after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionOdds<A> {
    /// The action.
    pub action: A,
    /// The chance of a win.
    pub odds: Odds,
}

impl<S: Solvable> Solver<S> {
    /// A solver for a hero who follows a policy.
    pub fn new(policy: Policy<S>) -> Self {
        Self { policy, rules: None, graph: Graph::default(), draws: DRAWS, unspent: 0 }
    }

    /// A solver for best play.
    pub fn best() -> Self {
        Self::new(Policy::best())
    }

    /// The chance of winning from here: the fight, or the whole arena.
    ///
    /// # Errors
    /// If the game is past the budget, a monster's rolls cannot be counted through, or the policy is refused.
    pub fn odds(&mut self, game: &S) -> Result<Odds, OddsError> {
        self.ask(game, |graph, root, _| Ok(graph.records[root as usize].odds))
    }

    /// The odds of each legal action, best first. Empty if the game is over, or before an encounter.
    ///
    /// # Errors
    /// As for [`odds`](Self::odds).
    pub fn actions(&mut self, game: &S) -> Result<Vec<ActionOdds<S::Action>>, OddsError> {
        let node = game.node();
        let mut ranked = self.ask(game, |graph, _, expander| {
            let legal =
                S::ACTIONS.iter().filter(|&&action| node.phase == Phase::Choose && game.allows(node, action));
            let weigh = |&action| {
                let mut outcomes = Vec::new();
                expander.odometer.each(
                    |dice| game.act(node, action, dice),
                    |chance, next| {
                        outcomes.push((chance, next));
                        if outcomes.len() > STATES { Err(OddsError::TooLarge) } else { Ok(()) }
                    },
                )?;
                let mut odds = Odds::NOTHING;
                for (chance, next) in outcomes {
                    let id = graph.solve(next, expander)?;
                    odds.add(chance, graph.records[id as usize].odds);
                }
                Ok(ActionOdds { action, odds: odds.normal() })
            };
            legal.map(weigh).collect::<Result<Vec<_>, _>>()
        })?;
        ranked.sort_by(|a, b| b.odds.win.total_cmp(&a.odds.win).then(a.odds.risk.total_cmp(&b.odds.risk)));
        // Among equals, the policy's own choice is the one that is known not to stall.
        let chosen = self.best_action(game).filter(|_| matches!(self.policy.0, super::policy::Kind::Best));
        if let Some(at) = ranked.iter().position(|ranked| Some(ranked.action) == chosen) {
            ranked[..=at].rotate_right(1);
        }
        Ok(ranked)
    }

    /// The hero's health when the fight ends, with 0 for a fall.
    ///
    /// In an arena that is the fight in hand, or else the next, and it also ends when the hero runs.
    ///
    /// # Errors
    /// As for [`odds`](Self::odds).
    pub fn health_left(&mut self, game: &S) -> Result<Distribution, OddsError> {
        self.odds(game)?;
        self.ask(game, |graph, root, expander| graph.health_left(root, expander))
    }

    /// For a solver of best play, in a state that it has solved.
    #[inline]
    pub(crate) fn best_action(&self, game: &S) -> Option<S::Action> {
        self.graph.find(game.node()).map(|id| S::ACTIONS[usize::from(self.graph.records[id as usize].branch)])
    }

    fn ask<T>(
        &mut self,
        game: &S,
        question: impl FnOnce(&mut Graph, Id, &mut Expander<'_, S>) -> Result<T, OddsError>,
    ) -> Result<T, OddsError> {
        // Taken out until the question succeeds, so that an error or a monster's panic leaves nothing half solved.
        let mut graph = core::mem::take(&mut self.graph);
        let mut rules = game.clone();
        let known = self.rules.take().is_some_and(|rules| rules.same_rules(game));
        if !known || (graph.records.len() > STATES && graph.find(game.node()).is_none()) {
            graph = Graph::default();
        }
        let mut odometer = Odometer::new(self.draws);
        let mut expander = Expander { game: &mut rules, policy: &self.policy, odometer: &mut odometer };
        graph.most_states = graph.records.len() + STATES;
        let answer = graph
            .solve(game.node(), &mut expander)
            .and_then(|root| question(&mut graph, root, &mut expander));
        self.unspent = odometer.meter.0;
        if answer.is_ok() {
            (self.graph, self.rules) = (graph, Some(rules));
        }
        answer
    }
}

impl<S: Solvable> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("policy", &self.policy)
            .field("states", &self.graph.records.len())
            .finish()
    }
}
