//! Fighting a story's battles by the careful play of a *corridor*, so that the hero keeps what a later battle will need more.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::corridor::corridor;
use super::rest::rest;
use super::trials::{Fight, Game};
use crate::combat::Action;
use crate::dungeon::model::{Dungeon, RoomId};
use crate::dungeon::odds::careful::{Careful, Place};
use crate::dungeon::odds::practised::{Practised, Progress};
use crate::dungeon::odds::rush;
use crate::dungeon::play::{ResolvedCommand, State};
use crate::monster::Stats;
use crate::solve::{Budget, SolveError};

/// Of corridors that are planned at one time. The first has all of the work, and each other a share.
const MOST: usize = 6;
const LATER_SHARE: u64 = 6;

pub(super) struct Battles {
    dungeon: Dungeon,
    mistakes: f64,
    corridors: Vec<Corridor>,
    /// The places of the corridors that have each room's battles, each with its hero there.
    lairs: BTreeMap<RoomId, Vec<(usize, Stats)>>,
}

struct Corridor {
    dungeon: Dungeon,
    play: Play,
}

enum Play {
    Plain(Box<Careful>),
    Tabletop(Box<Practised>),
}

/// What a game keeps while it fights in one room.
pub(super) struct Engagement {
    pub room: RoomId,
    corridor: Option<usize>,
    place: Place,
    progress: Option<Progress>,
}

impl Battles {
    pub(super) fn new(dungeon: &Dungeon, mistakes: f64) -> Self {
        Self { dungeon: dungeon.clone(), mistakes, corridors: Vec::new(), lairs: BTreeMap::new() }
    }

    /// Plans the corridors that add most: the commonest battles, and above all those that none has yet.
    pub(super) fn prepare(
        &mut self,
        games: &[Game],
        from: Option<&State>,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let (plan, first) = (&*self.dungeon.0, self.corridors.len());
        let carried =
            from.iter().flat_map(|state| state.inventory.iter().map(|&id| state.item(plan, id).clone()));
        let mut met = BTreeMap::<RoomId, Vec<Stats>>::new();
        games
            .iter()
            .flat_map(|game| &game.fights)
            .for_each(|it| met.entry(it.room).or_default().push(it.hero));
        while self.corridors.len() < first + if from.is_some() { 1 } else { MOST } {
            let need = |Fight { room, hero }: &Fight| match self.lairs.get(room) {
                Some(known) if from.is_some() || known.iter().any(|(_, known)| known == hero) => 0,
                known => {
                    met[room].iter().filter(|&it| it == hero).count() * if known.is_some() { 1 } else { 4 }
                }
            };
            let needs = games.iter().map(|game| {
                (game.fights.iter().map(need).sum::<usize>() * (1 + usize::from(game.is_won)), game)
            });
            let Some((1.., game)) = needs.max_by_key(|(need, _)| *need) else { break };
            let dungeon = corridor(plan, game, games, carried.clone().collect());
            let budget = budget
                .clone()
                .with_work(budget.work() / if self.corridors.len() == first { 1 } else { LATER_SHARE });
            let play = match plan.is_tabletop() {
                true => Play::Tabletop(Practised::new(&dungeon, self.mistakes, &budget)?.into()),
                false => Play::Plain(Careful::new(&dungeon, self.mistakes, &budget)?.into()),
            };
            game.fights
                .iter()
                .for_each(|it| self.lairs.entry(it.room).or_default().push((self.corridors.len(), it.hero)));
            self.corridors.push(Corridor { dungeon, play });
        }
        Ok(())
    }

    /// By the corridor whose hero is most like this one.
    pub(super) fn engage(&self, &State { room, stats, .. }: &State) -> Engagement {
        let figures = |it: &Stats| [it.attack().most(), it.defense(), it.health() / 5];
        let unlikeness = |(_, hero): &&(usize, Stats)| {
            figures(hero)
                .into_iter()
                .zip(figures(&stats))
                .map(|(one, other)| u64::from(one.abs_diff(other)))
                .sum::<u64>()
        };
        let corridor =
            self.lairs.get(&room).and_then(|known| known.iter().min_by_key(unlikeness)).map(|known| known.0);
        let (place, progress) = match corridor.map(|at| &self.corridors[at].play) {
            Some(Play::Plain(careful)) => (careful.place_of(room), None),
            Some(Play::Tabletop(practised)) => (Place::default(), Some(practised.start())),
            None => Default::default(),
        };
        Engagement { room, corridor, place, progress }
    }

    /// For a game with monsters in its room. What the story counts is never spent.
    pub(super) fn command(
        &self,
        state: &State,
        engagement: &mut Engagement,
        idle: u64,
    ) -> Option<ResolvedCommand> {
        let (plan, mut thrifty) = (&*self.dungeon.0, None);
        if plan.watched_moves.keys().any(|&id| state.uses_left(id).is_some()) {
            let thrifty = thrifty.insert(state.clone());
            thrifty.supplies.uses.retain(|id, _| !plan.watched_moves.contains_key(id));
            thrifty
                .combat
                .iter_mut()
                .filter(|_| plan.is_tabletop())
                .for_each(|it| it.roster.sides().stock(&mut it.battle, &thrifty.supplies));
        }
        let state = thrifty.as_ref().unwrap_or(state);
        let unplanned_rest =
            || rest(plan, state, state.stats.health() / 2).filter(|_| state.combat.is_none());
        let planned = engagement.corridor.map(|at| &self.corridors[at]).and_then(
            |Corridor { dungeon, play }| match play {
                Play::Plain(careful) => careful.fight(&dungeon.0, state, &mut engagement.place),
                Play::Tabletop(practised) => unplanned_rest()
                    .or_else(|| practised.fight(&dungeon.0, state, 0, engagement.progress.as_mut()?, idle)),
            },
        );
        // A battle that no trial came to is too rare to plan for.
        let heals = |at| {
            let is_due = state.health <= state.stats.health() / 3 && idle < 10 && !plan.is_tabletop();
            (is_due && state.allows(plan, Action::Heal).is_ok())
                .then_some(ResolvedCommand::Fight(Action::Heal, at))
        };
        planned
            .or_else(unplanned_rest)
            .or_else(|| state.opponent().and_then(heals))
            .or_else(|| rush::blow(plan, state))
    }

    pub(super) fn turn_work(&self) -> u64 {
        let each = self.corridors.iter().map(|Corridor { dungeon, play }| match play {
            Play::Plain(careful) => careful.turn_work(&dungeon.0),
            Play::Tabletop(practised) => practised.turn_work,
        });
        each.max().unwrap_or(0)
    }
}
