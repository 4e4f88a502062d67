//! Best play in a dungeon that uses the tabletop's rules, by the general solver.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::general_rules::{Deed, GeneralRules, Node};
use super::report::{DungeonReport, RoomOdds};
use crate::combat::{Ability, Choice, HERO, Mark, TABLETOP_STEP_WORK};
use crate::dungeon::explore::{self, is_plain};
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::monster::Foe;
use crate::monster::Refill;
use crate::solve::{Analysis, Budget, Distribution, Progress, Side, SolveError, WinValue};
use crate::sorting;

/// A huge dungeon gets only this share of the work, in case it is simpler than it looks.
const SHARE_IF_HUGE: u64 = 30;

pub(super) struct General(Analysis<'static, GeneralRules>);

impl General {
    pub(super) fn new(dungeon: &Dungeon, avoided: Vec<bool>, mistakes: f64) -> Self {
        let rules = GeneralRules::new(dungeon, avoided, mistakes);
        Self(Analysis::new(rules).for_players().counting_turns(|&deed| deed != Deed::Proceed))
    }

    fn plan(&self) -> &Plan {
        &self.0.rules().dungeon.0
    }

    /// For a question about a game as it stands, or else from the start.
    pub(super) fn set_budget(&mut self, budget: &Budget, state: Option<&State>) {
        let steps = rough_steps(self.plan(), state.unwrap_or(&State::new(self.plan())));
        let most = budget.work() / TABLETOP_STEP_WORK;
        self.0.set_budget(budget.clone().with_work(if steps > most as f64 {
            most / SHARE_IF_HUGE
        } else {
            most
        }));
    }

    pub(super) fn last_cost(&self) -> Progress {
        self.0.last_cost()
    }

    pub(super) fn win(&mut self, state: Option<&State>) -> Result<f64, SolveError> {
        let node = state.map_or(Node::Start, |state| self.0.rules().node(state.clone()));
        Ok(self.0.odds(&node)?.win())
    }

    /// With the one to play first. No turns are counted.
    pub(super) fn commands(&mut self, state: &State) -> Result<Vec<(ResolvedCommand, WinValue)>, SolveError> {
        let deeds = self.0.actions(&self.0.rules().sure_node(state.clone()))?.into_iter();
        let commands = deeds.filter_map(|each| {
            let command = each.action.command(&self.0.rules().dungeon, state)?;
            Some((command, WinValue { win: each.value.win(), turns: 0.0 }))
        });
        Ok(commands.collect())
    }

    /// Solves all that [`choose`](Self::choose) can be asked on the way from the start.
    pub(super) fn prepare(&mut self) -> Result<(), SolveError> {
        self.0.prepare(&Node::Start)
    }

    /// `None` once no win is left.
    pub(super) fn choose(&self, state: &State) -> Option<ResolvedCommand> {
        if self.0.rules().canonical.is_chatting(self.plan(), state) {
            return explore::Deed::Chat.command(self.plan(), state);
        }
        let node = self.0.rules().sure_node(state.clone());
        let deed = self.0.solved_action(&node).filter(|_| !self.0.is_hopeless(&node))?;
        deed.command(&self.0.rules().dungeon, state)
    }

    pub(super) fn report(&mut self) -> Result<DungeonReport, SolveError> {
        let dungeon = self.0.rules().dungeon.clone();
        let (plan, mut lost) = (&*dungeon.0, vec![0.0; dungeon.rooms().len()]);
        let (is_winnable, mut endings) = (self.win(None)? > 0.0, vec![0.0; plan.endings.len()]);
        for (node, chance) in self.0.first_reached_or_hopeless(&Node::Start, &|_| false)?.iter() {
            node.room().filter(|_| !matches!(node, Node::Won(..))).inspect(|&room| lost[room] += chance);
            if let Node::Won(_, Some(ending)) | Node::Lost(_, Some(ending)) = *node {
                endings[ending] += chance;
            }
        }
        let mut rooms = Vec::new();
        for (room, lost) in lost.into_iter().enumerate() {
            let arrival = match room == plan.start {
                true => Distribution::of([(plan.starting_health, 1.0)]),
                false => self.arrival(plan, room)?,
            };
            // A sum of many chances is a hair off 1 where it is certain.
            let visit = if arrival.total() > 1.0 - 1e-13 { 1.0 } else { arrival.total() };
            rooms.push(RoomOdds { visit, lost, arrival });
        }
        let route = if is_winnable { self.route()? } else { Vec::new() };
        Ok(DungeonReport {
            rooms,
            endings,
            route: route.into_iter().map(|room| plan.rooms[room].id().into()).collect(),
        })
    }

    /// How often best play uses something in a game.
    pub(super) fn mean_uses(&mut self, ability: &Ability) -> Result<f64, SolveError> {
        self.0.mean_count(&Node::Start, Side::Player, &|_, deed| match *deed {
            Deed::Do(explore::Deed::Rest(action))
            | Deed::Engage(action, _)
            | Deed::Make(Choice { action, .. }) => ability.is_used_by(HERO, action),
            _ => false,
        })
    }

    fn arrival(&mut self, plan: &Plan, room: RoomId) -> Result<Distribution, SolveError> {
        let health = |node: &Node| match node {
            Node::Leaving(site, way) if plan.doors.get(site.state.room, *way)?.to == room => {
                Some(site.state.health)
            }
            Node::Travelling(site, to) if *to == room => Some(site.state.health),
            _ => None,
        };
        let (mut healths, stops) = (BTreeMap::new(), |node: &Node| health(node).is_some());
        for (node, chance) in self.0.first_reached_or_hopeless(&Node::Start, &stops)?.iter() {
            health(node).inspect(|&health| *healths.entry(health).or_default() += chance);
        }
        Ok(Distribution::of(healths))
    }

    /// The rooms on a way to a win, by a search in depth that tries the likeliest next pause first.
    fn route(&mut self) -> Result<Vec<RoomId>, SolveError> {
        let mut seen = HashSet::<Node, FixedState>::default();
        let (mut path, mut next) = (Vec::<(Option<RoomId>, Vec<(Node, f64)>)>::new(), Node::Start);
        while !matches!(next, Node::Won(..)) {
            let pauses = self.0.first_reached_or_hopeless(&next, &|node| matches!(node, Node::Pause(_)))?;
            let hopeful = pauses.iter().filter(|(node, _)| !self.0.is_hopeless(node));
            let mut untried = Vec::from_iter(hopeful.map(|(node, chance)| (node.clone(), chance)));
            sorting::sort_by(&mut untried, |one, other| one.1.total_cmp(&other.1));
            path.push((next.room(), untried));
            next = loop {
                match path.last_mut().map(|(_, untried)| untried.pop()) {
                    Some(Some((node, _))) if seen.insert(node.clone()) => break node,
                    Some(Some(_)) => {}
                    Some(None) => drop(path.pop()),
                    None => return Ok(Vec::new()),
                }
            };
        }
        let plan = self.plan();
        let passed = path.into_iter().filter_map(|(room, _)| room);
        let mut rooms = Vec::from_iter([plan.start].into_iter().chain(passed).chain(next.room()));
        rooms.dedup();
        Ok(rooms)
    }
}

/// The steps that the solver would play in the battles that are left. Where it is unsure it counts low, so that no
/// dungeon is passed over.
fn rough_steps(plan: &Plan, state: &State) -> f64 {
    /// Of one supply, more are seldom spent.
    const MOST_USES: u32 = 2;
    /// For each action in a state: its outcomes, and the steps from there to the next choice.
    const STEPS: f64 = 50.0;
    /// Of the hero's own conditions, more seldom hold at once.
    const MOST_CONDITIONS: usize = 3;
    let least = state.stats.attack().least().max(1);
    let healths = |foe: &Foe| f64::from(1 + foe.stats().health().saturating_sub(least) / 2);
    let battles = plan.rooms.iter().enumerate().map(|(id, room)| {
        let is_alive = |&monster: &usize| match state.visits.get(id) {
            Some(_) if id == state.room => state.monsters.contains(&monster),
            visit => visit.is_none_or(|visit| visit.left_alive.contains(&monster)),
        };
        let each = (0..room.monsters.len()).filter(is_alive).map(|monster| healths(&room.monsters[monster]));
        if room.together { each.product::<f64>() - 1.0 } else { each.sum() }
    });
    let (sides, battle) = state.in_hand(plan);
    let stocks = sides.stocks(HERO).into_iter().filter(|stock| stock.refills == Refill::Never);
    let supplies: f64 = stocks.map(|stock| f64::from(1 + stock.left(&battle).min(MOST_USES))).product();
    let conditions = sides.combatant(HERO).marks.iter().filter(|slot| matches!(slot.mark, Mark::Own(_)));
    let hero = f64::from(state.health) * f64::from(1 << conditions.count().min(MOST_CONDITIONS));
    // Each fork lets the rooms that are left be cleared in more orders, and each sort of item be spent or kept.
    let unseen =
        || plan.rooms.iter().enumerate().filter(|&(id, _)| id == state.room || !state.visits.contains(id));
    let forks: usize = unseen().map(|(id, _)| plan.doors.of(id).count().saturating_sub(2)).sum();
    let filled = unseen().filter(|(_, room)| !is_plain(room)).count();
    let orders = libm::exp2((forks.min(filled / 2) + plan.item_moves.len().min(filled / 2)) as f64);
    battles.sum::<f64>() * orders * supplies * hero * STEPS * (1 + state.usable(plan).count()) as f64
}
