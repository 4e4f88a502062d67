//! Finding a simpler game that fits the budget, and that loses little.
//!
//! First it tries every order at once. Failing that it improves one order a room at a time, and then leaves as many
//! of the closest decisions open as will fit.

use alloc::vec;
use alloc::vec::Vec;

use super::kit::Kit;
use super::order::{Entrance, Ground, Want, Wish};
use crate::dungeon::model::{Plan, RoomId};
use crate::dungeon::odds::exact::{Guide, Limits, Solved, Tour, Trials};
use crate::dungeon::play::State;
use crate::solve::{Budget, SolveError};

/// Combinations of things to spend, from the most that is ever worth its cost.
const LAYERS: [u64; 5] = [96, 32, 12, 4, 1];
/// A chance that leaves nothing to look for.
const CERTAIN: f64 = 0.9995;

/// What is known of a dungeon before any planning.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub plan: &'a Plan,
    pub state: &'a State,
    pub mistakes: f64,
    pub budget: &'a Budget,
}

/// A guide, with the simpler game that it is for.
pub(crate) struct Planned {
    pub(super) kit: Kit,
    pub(super) guide: Guide,
    /// The order that it came from, to plan again from a later state. Empty if it had none.
    pub(super) wishes: Vec<Wish>,
}

struct Search<'a> {
    brief: Brief<'a>,
    kit: Kit,
    start: State,
    trials: Trials,
}

/// `None` if not even one order of the rooms can be solved, or none has a win. `earlier` is an order to keep to.
pub(super) fn plan(brief: Brief<'_>, earlier: &[Wish]) -> Result<Option<Planned>, SolveError> {
    let work = brief.budget.work();
    let (mut spent, mut failed) = (0, None);
    for (rung, layers) in LAYERS.into_iter().enumerate() {
        let kit = Kit::new(brief.plan, brief.state, layers);
        let start = kit.state(brief.plan, brief.state);
        let mut search = Search { brief, kit, start, trials: Trials::new(brief.mistakes) };
        search.trials.work = spent;
        // Each rung but the last must leave room to compare orders. With few rooms that takes few trials.
        let entrances = search.ground().entrances();
        let share = if rung + 2 >= LAYERS.len() { 2 } else { (2 * entrances.len() as u64).clamp(4, 30) };
        if failed.replace((search.kit.layers, share)) == Some((search.kit.layers, share)) {
            continue;
        }
        let (mut wishes, mut best) = (Vec::new(), None::<Solved>);
        for candidate in search.first_orders(&entrances, earlier) {
            let solved = search.try_order(&candidate, work / share)?;
            if solved.as_ref().is_some_and(|solved| best.as_ref().is_none_or(|best| solved.win > best.win)) {
                (wishes, best) = (candidate, solved);
            }
        }
        match best {
            Some(best) => return search.finish(best, wishes, &entrances, earlier.is_empty()),
            None => spent = search.trials.work,
        }
    }
    Ok(None)
}

impl Search<'_> {
    fn ground(&self) -> Ground<'_> {
        Ground { plan: &self.kit.dungeon.0, start: &self.start }
    }

    /// The rooms that rules of thumb choose, with each other room after what it lies behind; and then all the rooms.
    fn first_orders(&self, entrances: &[Entrance], earlier: &[Wish]) -> Vec<Vec<Wish>> {
        let chosen: Vec<_> = match earlier {
            [] => self.ground().by_thumb().into_iter().map(|room| Wish { room, want: Want::Enter }).collect(),
            _ => earlier
                .iter()
                .map(|wish| Wish {
                    want: if wish.want == Want::Skip { Want::Skip } else { Want::Enter },
                    ..*wish
                })
                .collect(),
        };
        let mut ranks = vec![None; self.brief.plan.rooms.len()];
        chosen.iter().zip(1..).for_each(|(wish, rank)| ranks[wish.room] = Some((rank, wish.want)));
        let mut ranked = Vec::new();
        for (found, entrance) in entrances.iter().enumerate() {
            let behind = entrance.needs.iter().flatten().filter_map(|&room| Some(ranks[room]?.0)).max();
            let is_chosen = ranks[entrance.room].is_some();
            let (rank, want) = *ranks[entrance.room].get_or_insert((behind.unwrap_or(0), Want::Skip));
            ranked.push(((rank, !is_chosen, found), Wish { room: entrance.room, want }));
        }
        ranked.sort_by_key(|&(order, _)| order);
        let some: Vec<_> = ranked.into_iter().map(|(_, wish)| wish).collect();
        let all: Vec<_> = some.iter().map(|&wish| Wish { want: Want::Enter, ..wish }).collect();
        if all == some { vec![some] } else { vec![some, all] }
    }

    fn try_order(&mut self, wishes: &[Wish], work: u64) -> Result<Option<Solved>, SolveError> {
        self.trials.work += 50 * self.brief.plan.rooms.len() as u64;
        self.ground().tour(wishes).map_or(Ok(None), |tour| self.solve(Some(tour), work))
    }

    /// `None` if it is too much work.
    fn solve(&mut self, tour: Option<Tour>, work: u64) -> Result<Option<Solved>, SolveError> {
        let limits = Limits { tour, cap: self.kit.cap };
        // Half the memory, as the best so far is kept too.
        let budget = self.brief.budget.clone().with_work(work).with_memory(self.brief.budget.memory() / 2);
        match self.trials.solve(&self.kit.dungeon, &self.start, limits, &budget) {
            Ok(solved) => Ok(Some(solved)),
            Err(SolveError::Cancelled) => Err(SolveError::Cancelled),
            Err(_) => Ok(None),
        }
    }

    fn finish(
        mut self,
        mut best: Solved,
        mut wishes: Vec<Wish>,
        entrances: &[Entrance],
        is_first_plan: bool,
    ) -> Result<Option<Planned>, SolveError> {
        let work = self.brief.budget.work();
        let free = (best.win < CERTAIN).then(|| self.solve(None, work / 3)).transpose()?.flatten();
        if let Some(free) = free {
            best = free;
        } else {
            let doubts =
                if is_first_plan { self.improve(&mut wishes, &mut best, entrances)? } else { Vec::new() };
            self.leave_open(&wishes, doubts, &mut best)?;
        }
        if best.win == 0.0 {
            return Ok(None);
        }
        Ok(Some(Planned { guide: Guide::new(best, self.brief.budget)?, kit: self.kit, wishes }))
    }

    /// Tries each room in or out, earlier and later. Returns the rooms, with the closest decision first.
    fn improve(
        &mut self,
        wishes: &mut Vec<Wish>,
        best: &mut Solved,
        entrances: &[Entrance],
    ) -> Result<Vec<RoomId>, SolveError> {
        let until = self.trials.work + self.brief.budget.work() * 3 / 4;
        // For each room, the chance with the other decision, as a share of the best.
        let mut closeness = vec![0.0; self.brief.plan.rooms.len()];
        let mut needs = vec![[None; 2]; closeness.len()];
        entrances.iter().for_each(|entrance| needs[entrance.room] = entrance.needs);
        let mut unchanged = 0;
        for change in
            [Change::Toggle, Change::Last, Change::Toggle, Change::First, Change::Later, Change::Earlier]
                .into_iter()
                .cycle()
        {
            unchanged += 1;
            for room in wishes.iter().map(|wish| wish.room).collect::<Vec<_>>() {
                if self.trials.work + best.work > until || best.win > CERTAIN {
                    unchanged = usize::MAX;
                    break;
                }
                let Some(changed) = change.made(wishes, room, &needs) else { continue };
                let Some(solved) = self.try_order(&changed, 4 * best.work + 1_000_000)? else { continue };
                if matches!(change, Change::Toggle) {
                    closeness[room] =
                        solved.win.min(best.win) / solved.win.max(best.win).max(f64::MIN_POSITIVE);
                }
                if solved.win > best.win * (1.0 + 1e-6) {
                    (*wishes, *best, unchanged) = (changed, solved, 0);
                }
            }
            if unchanged >= 5 {
                break;
            }
        }
        let mut rooms: Vec<_> =
            wishes.iter().map(|wish| wish.room).filter(|&room| closeness[room] > 0.0).collect();
        rooms.sort_by(|&a, &b| closeness[b].total_cmp(&closeness[a]));
        Ok(rooms)
    }

    /// Lets the hero decide on the spot about as many of the doubtful rooms as will fit.
    fn leave_open(
        &mut self,
        wishes: &[Wish],
        mut doubts: Vec<RoomId>,
        best: &mut Solved,
    ) -> Result<(), SolveError> {
        let until = self.trials.work + self.brief.budget.work();
        while !doubts.is_empty() && best.win < CERTAIN && self.trials.work < until {
            let mut is_doubtful = vec![false; self.brief.plan.rooms.len()];
            doubts.iter().for_each(|&room| is_doubtful[room] = true);
            let open =
                |&wish: &Wish| if is_doubtful[wish.room] { Wish { want: Want::Maybe, ..wish } } else { wish };
            let wishes: Vec<_> = wishes.iter().map(open).collect();
            match self.try_order(&wishes, (until - self.trials.work) * 2 / 3)? {
                Some(solved) if solved.win >= best.win => {
                    *best = solved;
                    break;
                }
                _ => doubts.truncate(doubts.len() * 2 / 3),
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Change {
    /// A room that is put in brings along those that it needs.
    Toggle,
    First,
    Earlier,
    Later,
    Last,
}

impl Change {
    /// `None` if it would change nothing.
    fn made(self, wishes: &[Wish], room: RoomId, needs: &[[Option<RoomId>; 2]]) -> Option<Vec<Wish>> {
        let (mut changed, at) = (wishes.to_vec(), wishes.iter().position(|wish| wish.room == room)?);
        let is_wanted = |&at: &usize| wishes[at].want != Want::Skip;
        let to = match self {
            Self::Toggle if is_wanted(&at) => {
                changed[at].want = Want::Skip;
                return Some(changed);
            }
            Self::Toggle => at,
            Self::Last => (at + 1..wishes.len()).rfind(is_wanted)?,
            _ if !is_wanted(&at) => return None,
            Self::First => (0..at).find(is_wanted)?,
            Self::Earlier => (0..at).rev().filter(is_wanted).nth(1)?,
            Self::Later => (at + 1..wishes.len()).filter(is_wanted).nth(1)?,
        };
        let moved = changed.remove(at);
        changed.insert(to, moved);
        let (mut is_needed, mut open) = (vec![false; needs.len()], vec![room]);
        while let Some(room) = open.pop().filter(|_| !is_wanted(&at)) {
            if !core::mem::replace(&mut is_needed[room], true) {
                open.extend(needs[room].iter().flatten());
            }
        }
        changed.iter_mut().filter(|wish| is_needed[wish.room]).for_each(|wish| wish.want = Want::Enter);
        Some(changed)
    }
}
