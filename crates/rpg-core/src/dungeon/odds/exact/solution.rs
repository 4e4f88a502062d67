//! A dungeon as far as it has been solved: its situations, each valued after all that it leads to.

use alloc::vec;
use alloc::vec::Vec;

use super::canonical::Canonical;
use super::fights::{FightId, Fights};
use super::passage::{Passage, SituationId};
use super::situations::{Choice, Home, Situations, take_all};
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
    pub fights: Fights,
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

impl Solution {
    pub(super) fn new(dungeon: &Dungeon, avoided: Vec<bool>, mistakes: f64, meter: Meter) -> Self {
        Self {
            dungeon: dungeon.clone(),
            dice: ExhaustiveDice::new(meter),
            situations: Situations::new(Canonical::new(&dungeon.0, avoided)),
            tables: Vec::new(),
            groups: Vec::new(),
            valued: 0,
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
            // All are added before any is solved, so that a dungeon which is too large is refused at once.
            let goes_on = state.status(plan) == Status::Playing;
            goes_on.then(|| self.situations.add(plan, state.clone(), meter)).transpose()?;
            starts.push((chance, goes_on.then_some(state)));
            Ok(())
        })?;
        let opening = |(chance, state): (f64, Option<State>)| {
            Ok(Opening { chance, position: state.map(|state| self.locate(&state)).transpose()? })
        };
        starts.into_iter().map(opening).collect()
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
            commands
                .iter()
                .filter(|(_, value)| best.offer(*value))
                .fold(None, |_, (command, _)| Some(command.clone()))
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
        for members in order.each() {
            let (group, members) = (self.groups.len(), Vec::from_iter(members.iter().map(|new| first + new)));
            for (place, &id) in members.iter().enumerate() {
                self.situations.list[id as usize].home = Home { group, place };
            }
            self.groups.push(members);
        }
        self.dice.meter.release(order.bytes());
        while let Some(members) = self.groups.get(self.valued).cloned() {
            members.iter().try_for_each(|&id| self.value_fights(id))?;
            self.value_walks(&members)?;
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
    fn value_walks(&mut self, members: &[SituationId]) -> Result<(), SolveError> {
        let situations = &self.situations;
        let (mut links, mut exits) = (Vec::new(), Vec::new());
        for (from, &id) in members.iter().enumerate() {
            for (option, choice) in situations.list[id as usize].options.iter().enumerate() {
                let (Choice::Go(_, Passage { health_map, .. }) | Choice::Rest(_, health_map)) = choice else {
                    continue;
                };
                let map = &situations.health_maps[*health_map];
                match self.values().within_group(id, choice) {
                    Some((to, _)) => links.push(Link { from, option, to, map }),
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
