//! A dungeon as far as it has been solved: its situations, each valued after all that it leads to.

use alloc::vec;
use alloc::vec::Vec;

use super::fights::{FightId, Fights};
use super::passage::{Passage, SituationId};
use super::situations::{Choice, Home, Situations};
use super::values::{NO_CHOICE, Table, Values};
use super::walk::{Link, Walk};
use crate::dice::SeededDice;
use crate::dungeon::explore::{Canonical, gather, gathering};
use crate::dungeon::model::{Dungeon, Plan};
use crate::dungeon::play::{ResolvedCommand, Run, State};
use crate::game::Log;
use crate::solve::{Components, ExhaustiveDice, Meter, SolveError, WinValue};
use crate::sorting;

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

    /// Solves the dungeon from its start. Each situation that it can begin in has nothing spent.
    pub(super) fn opening(&mut self) -> Result<Passage, SolveError> {
        let dungeon = self.dungeon.clone();
        let opening = self.situations.opening(&dungeon.0, &mut self.dice)?;
        self.solve(&dungeon.0).map(|()| opening)
    }

    pub(super) fn start_value(&mut self) -> Result<WinValue, SolveError> {
        let (opening, values, plan) = (self.opening()?, self.values(), &*self.dungeon.0);
        let mut row = vec![WinValue::LOST; plan.hero.stats().health() as usize + 1];
        for arrival in &opening {
            values.add_arrival(&mut row, arrival, |to| values.situation(to).stock.layers - 1);
        }
        Ok(row[plan.starting_health as usize])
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
        if let Some(command) = gathering(plan, state) {
            let mut taken = state.clone();
            gather(&mut taken, &mut Run::new(plan, &mut SeededDice::new(0), &mut Log::discarded()));
            let position = self.locate(&taken)?;
            return Ok(vec![(command, self.win_value(position).after_turn())]);
        }
        let Position { situation: id, layer, health } = self.locate(state)?;
        let values = Values { situations: &self.situations, tables: &self.tables };
        let situation = values.situation(id);

        let mut commands = Vec::new();
        let chosen = if let Some(opponent) = state.opponent() {
            let fight = situation.fight_with(opponent);
            let layer = situation.battle_stock.layer_of(&state.supplies);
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
                    self.fights.value(
                        values,
                        FightId { situation: id, fight },
                        situation.battle_layer(layer),
                        &mut self.dice,
                    )?;
                    self.fights.opening(health, act)
                } else {
                    values.of_option(id, layer, option).and_then(|row| Some(row.get(health)?.after_turn()))
                };
                commands.extend(situation.command(plan, state, place).zip(win_value));
            }
            values.choice(id, layer, health).and_then(|option| situation.command(plan, state, option))
        };
        sorting::sort_by(&mut commands, |(a, ours), (b, theirs)| {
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
                self.fights.value(
                    values,
                    FightId { situation: id, fight },
                    situation.battle_layer(layer),
                    &mut self.dice,
                )?;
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

    /// Adds the deeds and rests to a group's tables, layer by layer.
    fn value_walks(&mut self, members: &[SituationId]) -> Result<(), SolveError> {
        // A link is found with no table, since the tables change while it is kept.
        let (situations, graph) = (&self.situations, Values { situations: &self.situations, tables: &[] });
        let (mut links, mut exits, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for (from, &id) in members.iter().enumerate() {
            starts.push(starts[from] + graph.situation(id).row_len());
            for (option, choice) in graph.situation(id).options.iter().enumerate() {
                let cost = match choice {
                    Choice::Do(_, passage) => {
                        passage.iter().map(|it| graph.health_map(it.health_map).len()).sum()
                    }
                    Choice::Rest(_, map) => graph.health_map(*map).len(),
                    Choice::Open { .. } => continue,
                };
                match Vec::from_iter(graph.legs(id, choice)) {
                    legs if legs.is_empty() => exits.push((id, option, choice, cost)),
                    legs => links.push(Link { from, option, legs, leak: 0.0, exit: Vec::new() }),
                }
            }
        }

        let layers = graph.situation(members[0]).stock.layers;
        for layer in 0..layers {
            for &(id, option, choice, cost) in &exits {
                self.dice.meter.spend(8 + cost)?;
                let row = Values { situations, tables: &self.tables }
                    .of_option(id, layer, choice)
                    .unwrap_or_default();
                let table = &mut self.tables[id as usize];
                (layer * graph.situation(id).row_len()..)
                    .zip(row)
                    .for_each(|(cell, win_value)| table.offer(cell, win_value.after_turn(), option));
            }
            for link in &mut links {
                let id = members[link.from];
                let Choice::Do(_, passage) = &graph.situation(id).options[link.option] else { continue };
                if passage.len() > link.legs.len() {
                    let leaving =
                        passage.iter().filter(|arrival| graph.place_in_group(id, arrival).is_none());
                    link.leak = leaving.clone().map(|arrival| arrival.chance).sum();
                    link.exit = Values { situations, tables: &self.tables }.after(id, layer, leaving);
                    self.dice.meter.spend(passage.len() * link.exit.len())?;
                }
            }
            if !links.is_empty() {
                let mut tables: Vec<_> =
                    members.iter().map(|&id| core::mem::take(&mut self.tables[id as usize])).collect();
                let solved = Walk { tables: &mut tables, links: &links, layer, starts: &starts }
                    .solve(&mut self.fights.quickest, &mut self.dice.meter);
                members.iter().zip(tables).for_each(|(&id, table)| self.tables[id as usize] = table);
                solved?;
            }
        }
        self.dice.meter.count_states((starts[members.len()] - members.len()) * layers);
        Ok(())
    }
}
