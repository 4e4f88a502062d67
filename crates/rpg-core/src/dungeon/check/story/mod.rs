//! Checking a story, as if every fight were won and every test went each way that its dice allow.
//!
//! Random readings show most of what can come. For the rest, every situation is listed, keeping only the variables that
//! bear on it. A story that is too large for that is still searched for a win, and what its outlook rules out is told.

mod blame;
mod coverage;
mod dead_ends;
mod never;

use alloc::vec::Vec;

use self::coverage::Coverage;
pub use self::dead_ends::DeadEnd;
use crate::dungeon::explore::{Aim, Concern, Outlook, Search, Sketch};
use crate::dungeon::model::Dungeon;
use crate::dungeon::play::State;
use crate::fault::Findings;
use crate::{Fault, Faults};

/// The units of work for [`check_story`]: a few seconds.
const THOROUGH: u64 = 240_000_000;
/// For every dungeon that is built: a moment, and more for each room and step, so that a long book has what it needs.
const QUICK: u64 = 3_000_000;
const FOR_EACH_PART: u64 = 4_000;

/// What [`check_story`] has found in a story that can be played.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StoryCheck {
    /// In the order of their lines. Those of the dead ends are among them.
    pub warnings: Vec<Fault>,
    /// The nearest for each last step into one, up to ten.
    pub dead_ends: Vec<DeadEnd>,
}

/// Explores a story as if every fight were won, and every test went each way that its dice allow.
///
/// It warns of rooms, endings, choices and texts that can never come, of dead ends, and of a choice that can be made
/// without an item that it takes. It says so if the story is too large to tell. Building a dungeon makes the same check
/// with far less work, and keeps quiet where that is not enough; so these include its [warnings](Dungeon::warnings) of
/// those sorts.
///
/// ```
/// use rpg_core::dungeon::{Choice, Dungeon, Ending, Outcome, Room, Variable};
///
/// let toll = Choice::new("Pay the toll").costing("gold", 2).then(Outcome::new().ending("across"));
/// let gate = Room::new("gate").with_choice(toll).with_choice(Choice::new("Buy a pie").costing("gold", 1));
/// let story = Dungeon::builder("Toll").start("gate").variable(Variable::counter("gold", 2));
/// let story = story.ending(Ending::new("across")).room(gate).build()?;
///
/// let found = rpg_core::odds::check_story(&story)?;
/// assert_eq!(found.dead_ends[0].commands[0].to_string(), "choose buy a pie");
/// # Ok::<(), rpg_core::Faults>(())
/// ```
///
/// # Errors
/// If no win can be reached, or two choices of one label can be open at once.
pub fn check_story(dungeon: &Dungeon) -> Result<StoryCheck, Faults> {
    let mut findings = Findings::default();
    let dead_ends = if dungeon.is_story() { check(dungeon, true, &mut findings) } else { Vec::new() };
    Ok(StoryCheck { warnings: findings.finish()?, dead_ends })
}

pub(super) fn check(dungeon: &Dungeon, is_thorough: bool, findings: &mut Findings) -> Vec<DeadEnd> {
    let plan = &*dungeon.0;
    let work = if is_thorough { THOROUGH } else { QUICK } + FOR_EACH_PART * plan.parts() as u64;
    let mut seen = Coverage::new(plan);
    seen.read_at_random(work / 8);

    let unseen = seen.concern();
    let is_all_seen = unseen.steps.is_empty() && unseen.guards.is_empty();
    let mut sketch = Sketch::new(plan, unseen);
    let share = if is_all_seen { 4 * work / 5 } else { 2 * work / 5 };
    let mut graph =
        Search { plan, sketch: &sketch, from: None }.run(Aim::Everything, share, &mut |it| seen.note(it));
    let knows_texts = graph.is_whole || seen.is_complete();
    if !graph.is_whole && !is_all_seen {
        sketch = Sketch::new(plan, Concern::of_ways());
        graph = Search { plan, sketch: &sketch, from: None }
            .run(Aim::Everything, share, &mut |it| seen.note_ways(it));
    }
    let search = Search { plan, sketch: &sketch, from: None };
    let can_win =
        seen.can_win || (!graph.is_whole && search.run(Aim::AnyWin, work / 4, &mut |_| {}).win.is_some());

    // What is outside this can never come.
    let start = State::new(plan);
    let outlook =
        (!knows_texts || !graph.is_whole).then(|| Outlook::of(plan, &start, work as usize / 8)).flatten();
    let possible = seen.possible(knows_texts, graph.is_whole, outlook.as_ref());
    never::report(plan, &possible, findings);
    seen.report(findings);

    let doubts = [
        (!can_win && possible.can_win, "whether a win can be reached"),
        (!graph.is_whole && plan.script.steers, "whether it has dead ends"),
        (!knows_texts, "whether each choice and text can come"),
    ];
    let doubts =
        Vec::from_iter(doubts.into_iter().filter(|doubt| doubt.0 && is_thorough).map(|doubt| doubt.1));
    if !doubts.is_empty() {
        let proved = if can_win { "a win can be reached, but " } else { "" };
        let why = "too many flags, counters and items can change in one part of the story, before a `go` leaves it behind";
        findings.add(Fault::warning(
            None,
            format_args!("{proved}the check cannot tell {}: {why}", doubts.join(", or ")),
        ));
    }
    let has_dead_ends = graph.is_whole && can_win && plan.script.steers;
    let dead_ends = if has_dead_ends { dead_ends::find(dungeon, &sketch, &graph) } else { Vec::new() };
    dead_ends.iter().for_each(|dead_end| findings.add(dead_end.warning.clone()));
    dead_ends
}
