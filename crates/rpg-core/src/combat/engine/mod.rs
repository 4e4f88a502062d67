//! The rules of battle, written once for every game and for both sides.
//!
//! A battle is played in *steps*, each of which is one fighter's blow at one target, or a move that has none. A step is
//! first [decided](decide), with the dice, and then [resolved](resolve), without. So a solver can weigh each step alone,
//! and reuse a decision in many states.
//!
//! The rules see the fighters through a [`Roster`] and a [`Field`]. For one against one every place is a constant, so
//! the same code compiles to no loop at all. That inlining is left out of WebAssembly, which has to be downloaded, and
//! of a debug build, which it would make far slower to compile.

pub(crate) mod decide;
mod field;
mod happening;
pub(crate) mod resolve;
pub(crate) mod round;

pub(crate) use decide::Decision;
pub(crate) use field::{Choice, Condition, Cursor, Field, Roster, Stage, Stance, Underway};
pub(crate) use happening::{Happening, Narrator, Silence};
pub(crate) use resolve::restore;

use crate::dice::Dice;
use crate::monster::Told;

/// The first step of a member's move. Returns whether the move is over with the battle going on, so that the turn must
/// be [passed](round::pass_turn).
#[inline(always)]
pub(crate) fn begin_move<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    actor: usize,
    choice: Choice,
    dice: &mut impl Dice,
    narrator: &mut impl Narrator,
) -> bool {
    let decision = decide::choice(roster, field, actor, choice, dice);
    resolve::step(roster, field, actor, Some(choice.action), decision, narrator)
}

/// Like [`begin_move`], for a step that nobody chooses: a foe's move, or the next blow of any move.
#[inline(always)]
pub(crate) fn go_on<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    actor: usize,
    dice: &mut impl Dice,
    narrator: &mut impl Narrator,
) -> bool {
    let mut told = narrator.listens().then(Told::default);
    let decision = decide::forced(roster, field, actor, told.as_mut(), dice);
    if let Some(Told { name, text }) = told.filter(|told| !told.name.is_empty() || !told.text.is_empty()) {
        narrator.tell(Happening::Used { by: actor, name: &name, text: &text, block: 0 });
    }
    resolve::step(roster, field, actor, None, decision, narrator)
}
