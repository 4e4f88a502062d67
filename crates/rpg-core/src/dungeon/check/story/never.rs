//! Reporting what can never come. Only the first of a chain is told: not the choices of a room that is never reached.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::blame::{Blame, Cause, branches, in_words, step_name};
use super::coverage::Possible;
use crate::dungeon::model::{Branch, Consequence, Next, Plan, Text};
use crate::fault::{Fault, Findings};
use crate::text::Quoted;

fn because(causes: &[Cause], otherwise: &str) -> String {
    if causes.is_empty() { otherwise.into() } else { in_words(causes) }
}

fn does_something(it: &Consequence) -> bool {
    !it.is_idle() || !it.text.is_empty()
}

pub(super) fn report(plan: &Plan, Possible { reach, passages, can_win }: &Possible, findings: &mut Findings) {
    let (script, blame) = (&*plan.script, Blame::new(plan, reach));
    let mut ways_to_end = vec![Vec::new(); plan.endings.len()];
    for (branch, next) in branches(plan) {
        if let Next::End(ending) = *next {
            ways_to_end[ending].push(branch);
        }
    }
    if !can_win && script.steers {
        let wins = plan
            .endings
            .iter()
            .zip(&ways_to_end)
            .filter(|(ending, _)| ending.wins())
            .flat_map(|(_, ways)| ways);
        let goal = Some(plan.goal).filter(|&goal| plan.has_goal && !reach.rooms[goal]);
        let causes = blame.causes(goal, &Vec::from_iter(wins.copied()));
        let otherwise = if plan.has_goal && goal.is_none() {
            "the game always ends otherwise in the goal"
        } else {
            "nothing leads to the goal or to a winning ending"
        };
        let place = causes.iter().find_map(|cause| cause.place).or(plan.rooms[plan.start].source.0);
        return findings.error(place, format!("no win can be reached: {}", because(&causes, otherwise)));
    }

    let mut warn = |place, message: String| findings.add(Fault::warning(place, message));
    let mut texts = Vec::<&Text>::new();
    for (id, (room, stage)) in plan.rooms.iter().zip(&script.rooms).enumerate() {
        if reach.rooms[id] {
            texts.extend(
                [&stage.description].into_iter().chain(stage.scenery.iter().filter(|_| !plan.is_goal(id))),
            );
        } else if script.steers {
            let why = if blame.is_at_the_edge(id) {
                format!(": {}", in_words(&blame.causes([id], &[])))
            } else {
                String::new()
            };
            warn(room.source.0, format!("room {} cannot be reached{why}", Quoted(room.id())));
        }
    }
    for ((ending, text), ways) in plan.endings.iter().zip(&script.endings).zip(&ways_to_end) {
        if ways.iter().any(|&way| reach.has(way)) {
            texts.push(text);
        } else {
            let why = because(
                &blame.causes([], ways),
                if ways.is_empty() { "no outcome has it as its `ending`" } else { "no way leads to it" },
            );
            warn(ending.id.source.0, format!("the ending {} can never come: {why}", Quoted(ending.id())));
        }
    }
    for (id, step) in script.steps.iter().enumerate() {
        if !reach.rooms[step.room] || step.parent.is_some_and(|talk| !reach.has(talk)) {
            continue;
        } else if !reach.outcomes[id].contains(&true) {
            let verb = if step.label.is_empty() { "happen" } else { "be made" };
            warn(
                step.source.0,
                format!("{} can never {verb}: it {}", step_name(plan, step), blame.needs(step)),
            );
            continue;
        }
        for (branch, outcome) in
            [false, true].map(|has_failed| Branch { step: id, has_failed }).into_iter().zip(&step.outcomes)
        {
            if reach.has(branch) {
                texts.push(&outcome.text);
            } else if does_something(outcome) {
                warn(step.source.0, blame.of_outcome(branch).words);
            }
        }
    }
    for passage in
        texts.into_iter().flat_map(Text::clone).filter(|&at| !passages[at]).map(|at| &script.passages[at])
    {
        if let Some(when) = &passage.when {
            let message = format!(
                "the text {} can never be told: it needs {}",
                Quoted(&passage.text),
                blame.condition(when)
            );
            warn(when.written.source.0, message);
        }
    }
}
