//! A dungeon as far as it has been solved: its situations, each valued after all that it leads to.

use alloc::vec;
use alloc::vec::Vec;

use super::canonical::Canonical;
use super::fights::{FightId, Fights};
use super::passage::{Passage, SituationId};
use super::situations::{Choice, Situations, take_all};
use super::values::{NO_CHOICE, Table, Values};
use super::walk::{Link, Walk};
use crate::Status;
use crate::dice::SeededDice;
use crate::dungeon::model::{Dungeon, Plan};
use crate::dungeon::play::{ResolvedCommand, State};
use crate::solve::{Components, ExhaustiveDice, Meter, SolveError, WinValue};

pub(super) struct Solution {
    pub dungeon: Dungeon,
    pub dice: ExhaustiveDice,
    pub situations: Situations,
    pub tables: Vec<Table>,
    /// Groups of situations that lead to each other, each after all that it leads to.
    pub groups: Vec<Vec<SituationId>>,
    /// How many of those have their tables. A solve that is stopped goes on from there.
    valued: usize,
    /// Each situation's group, and its place in that.
    pub homes: Vec<Home>,
    pub fights: Fights,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub group: usize,
    pub place: usize,
}

/// A game's place in the tables.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub situation: SituationId,
    pub layer: usize,
    pub health: usize,
}

/// One way that the starting room's loot can fall. `None` is a game that is won at once.
pub(super) struct Opening {
    pub chance: f64,
    pub position: Option<Position>,
}

/// The place within a group that a passage leads to, if it stays in the group.
pub(super) fn place_within(homes: &[Home], group: usize, passage: &Passage) -> Option<usize> {
    let home = homes[passage.arrivals.first()?.to? as usize];
    (home.group == group).then_some(home.place)
}

impl Solution {
    pub(super) fn new(dungeon: &Dungeon, avoided: Vec<bool>, mistakes: f64, meter: Meter) -> Self {
        Self {
            dungeon: dungeon.clone(),
            dice: ExhaustiveDice::new(meter),
            situations: Situations::new(Canonical::new(&dungeon.0, avoided)),
            tables: Vec::new(),
            groups: Vec::new(),
            valued: 0,
            homes: Vec::new(),
            fights: Fights::with_mistakes(mistakes),
        }
    }

    pub(super) fn values(&self) -> Values<'_> {
        Values { situations: &self.situations, tables: &self.tables }
    }

    pub(super) fn win_value(&self, Position { situation, layer, health }: Position) -> WinValue {
        self.values().row(situation, layer)[health]
    }

    /// Solves the dungeon from its start.
    pub(super) fn openings(&mut self) -> Result<Vec<Opening>, SolveError> {
        let (dungeon, mut starts) = (self.dungeon.clone(), Vec::new());
        let plan = &*dungeon.0;
        let start = |dice: &mut ExhaustiveDice| {
            let mut state = State::start(plan, dice);
            take_all(plan, &mut state, dice);
            state
        };
        self.dice.each(start, |chance, state, meter| {
            let situation = (state.status(plan) == Status::Playing)
                .then(|| self.situations.add(plan, state.clone(), meter));
            starts.push((chance, situation.transpose()?, state.health as usize));
            Ok(())
        })?;
        self.solve(plan)?;
        let position = |situation, health| Position {
            situation,
            layer: self.values().situation(situation).stock.layers - 1,
            health,
        };
        Ok(starts
            .into_iter()
            .map(|(chance, id, health)| Opening { chance, position: id.map(|id| position(id, health)) })
            .collect())
    }

    /// Solves the dungeon from a game that goes on.
    pub(super) fn locate(&mut self, state: &State) -> Result<Position, SolveError> {
        let dungeon = self.dungeon.clone();
        let situation = self.situations.add(&dungeon.0, state.clone(), &mut self.dice.meter)?;
        self.solve(&dungeon.0)?;
        let layer = self.values().situation(situation).stock.layer_of(&state.supplies);
        Ok(Position { situation, layer, health: state.health as usize })
    }

    /// Each command that is worth weighing in a game that goes on, the one to play first.
    pub(super) fn commands(&mut self, state: &State) -> Result<Vec<(ResolvedCommand, WinValue)>, SolveError> {
        let dungeon = self.dungeon.clone();
        let plan = &*dungeon.0;
        if state.opponent().is_none() && !state.floor().is_empty() {
            let mut taken = state.clone();
            take_all(plan, &mut taken, &mut SeededDice::new(0));
            let position = self.locate(&taken)?;
            return Ok(vec![(ResolvedCommand::TakeAll, self.win_value(position).after_turn())]);
        }
        let Position { situation: id, layer, health } = self.locate(state)?;
        let values = Values { situations: &self.situations, tables: &self.tables };
        let situation = values.situation(id);

        let mut commands = Vec::new();
        let chosen = if let Some(opponent) = state.opponent() {
            let fight = situation.fight_with(opponent);
            self.fights.value(values, FightId { situation: id, fight }, layer, &mut self.dice)?;
            let fight = &situation.fights[fight];
            let slot =
                self.fights.latest_graph().and_then(|graph| fight.slot(&graph.layout, state, state.health));
            for act in 0..fight.acts.len() {
                let command = fight.command(act, state);
                let is_new = commands.iter().all(|(listed, _)| *listed != command);
                let win_value = slot.filter(|_| is_new).and_then(|slot| self.fights.win_value(slot, act));
                commands.extend(win_value.map(|value| (command, value)));
            }
            // Only a monster that does not repeat itself, or an edited save, leads where the solver never went.
            if commands.is_empty() {
                return Err(SolveError::Inconsistent);
            }
            let mut best = WinValue::LOST;
            commands.iter().fold(
                None,
                |chosen, (command, win_value)| {
                    if best.offer(*win_value) { Some(command.clone()) } else { chosen }
                },
            )
        } else {
            for (place, option) in situation.options.iter().enumerate() {
                let win_value = if let &Choice::Open { fight, act } = option {
                    self.fights.value(values, FightId { situation: id, fight }, layer, &mut self.dice)?;
                    self.fights.opening(health, act)
                } else {
                    values.of_option(id, layer, option).and_then(|row| Some(row.get(health)?.after_turn()))
                };
                commands.extend(win_value.map(|value| (situation.command(place), value)));
            }
            values.choice(id, layer, health).map(|option| situation.command(option))
        };
        commands.sort_by(|(a, ours), (b, theirs)| {
            (Some(b) == chosen.as_ref())
                .cmp(&(Some(a) == chosen.as_ref()))
                .then(theirs.win.total_cmp(&ours.win))
        });
        Ok(commands)
    }

    /// Values every situation that is not valued yet.
    fn solve(&mut self, plan: &Plan) -> Result<(), SolveError> {
        self.situations.explore(plan, &mut self.dice)?;
        let (first, list) = (self.tables.len() as u32, &self.situations.list);
        let count = list.len() as u32 - first;
        let successors =
            |new: u32| list[(first + new) as usize].successors().filter_map(move |to| to.checked_sub(first));
        let order = Components::find(count as usize, 0..count, successors, &mut self.dice.meter)?;
        self.tables.resize_with(list.len(), Table::default);
        self.homes.resize(list.len(), Home { group: usize::MAX, place: 0 });
        for members in order.each() {
            let (group, members): (_, Vec<_>) =
                (self.groups.len(), members.iter().map(|new| first + new).collect());
            members
                .iter()
                .enumerate()
                .for_each(|(place, &id)| self.homes[id as usize] = Home { group, place });
            self.groups.push(members);
        }
        self.dice.meter.release(order.bytes());
        while let Some(members) = self.groups.get(self.valued).cloned() {
            members.iter().try_for_each(|&id| self.value_fights(id))?;
            self.value_walks(self.valued, &members)?;
            self.valued += 1;
        }
        Ok(())
    }

    /// Makes a situation's table, from the fights that can begin in it.
    fn value_fights(&mut self, id: SituationId) -> Result<(), SolveError> {
        let values = Values { situations: &self.situations, tables: &self.tables };
        let situation = values.situation(id);
        let (length, layers) = (situation.row_len(), situation.stock.layers);
        let mut table = Table {
            win_values: vec![WinValue::LOST; length * layers],
            choices: vec![NO_CHOICE; length * layers],
        };
        for fight in 0..situation.fights.len() {
            let opens = |(place, option): (usize, &Choice)| match *option {
                Choice::Open { fight: opened, act } if opened == fight => Some((place, act)),
                _ => None,
            };
            let openings: Vec<_> = situation.options.iter().enumerate().filter_map(opens).collect();
            for layer in 0..layers {
                self.fights.value(values, FightId { situation: id, fight }, layer, &mut self.dice)?;
                for (&(option, act), health) in
                    openings.iter().flat_map(|each| (1..length).map(move |health| (each, health)))
                {
                    table.offer(
                        layer * length + health,
                        self.fights.opening(health, act).unwrap_or_default(),
                        option,
                    );
                }
            }
        }
        self.tables[id as usize] = table;
        Ok(())
    }

    /// Adds the walks and rests to a group's tables, layer by layer.
    fn value_walks(&mut self, group: usize, members: &[SituationId]) -> Result<(), SolveError> {
        let situations = &self.situations;
        let (mut links, mut exits) = (Vec::new(), Vec::new());
        for (from, &id) in members.iter().enumerate() {
            let situation = &situations.list[id as usize];
            for (option, choice) in situation.options.iter().enumerate() {
                let (to, map) = match choice {
                    Choice::Go(_, passage) => (place_within(&self.homes, group, passage), passage.health_map),
                    &Choice::Rest(act, map) => ((!situation.stock.is_counted(act)).then_some(from), map),
                    Choice::Open { .. } => continue,
                };
                let map = &situations.health_maps[map];
                match to {
                    Some(to) => links.push(Link { from, option, to, map }),
                    None => exits.push((id, option, choice, map.len())),
                }
            }
        }

        let first = &situations.list[members[0] as usize];
        let row_len = first.row_len();
        for layer in 0..first.stock.layers {
            for &(id, option, choice, cost) in &exits {
                self.dice.meter.spend(8 + cost)?;
                let row = Values { situations, tables: &self.tables }
                    .of_option(id, layer, choice)
                    .unwrap_or_default();
                let table = &mut self.tables[id as usize];
                (layer * row_len..)
                    .zip(row)
                    .for_each(|(cell, win_value)| table.offer(cell, win_value.after_turn(), option));
            }
            if !links.is_empty() {
                let mut tables: Vec<_> =
                    members.iter().map(|&id| core::mem::take(&mut self.tables[id as usize])).collect();
                Walk { tables: &mut tables, links: &links, first_cell: layer * row_len, row_len }
                    .solve(&mut self.fights.quickest, &mut self.dice.meter)?;
                members.iter().zip(tables).for_each(|(&id, table)| self.tables[id as usize] = table);
            }
        }
        self.dice.meter.count_states(members.len() * first.stock.layers * (row_len - 1));
        Ok(())
    }
}
