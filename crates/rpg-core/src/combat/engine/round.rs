//! The order of a round.
//!
//! 1. Each member who stands makes a move.
//! 2. Each foe who stands makes a move. If the whole party is then stunned, the foes move again, and cannot stun.
//! 3. Everyone regenerates, and poison does its work.

use core::ops::Range;

use super::field::{Condition, Cursor, Field, Roster, Stage, Stance};
use super::happening::{Happening, Narrator};
use super::resolve::restore;

/// Goes on from a fighter whose move is over to the next that moves, through the end of the round if need be.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn pass_turn<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    actor: usize,
    narrator: &mut impl Narrator,
) {
    let stage = field.cursor().stage;
    if give_turn(field, stage, actor + 1..roster.count(), narrator) {
        return;
    }
    let is_parting = matches!(stage, Stage::Parting | Stage::PartingAgain);
    if stage.may_stun() && field.standing(roster.party()).all(|at| field.get(at).is_stunned) {
        roster.party().for_each(|at| field.change(at, |member| member.is_stunned = false));
        let again = if is_parting { Stage::PartingAgain } else { Stage::Again };
        if give_turn(field, again, roster.foes(), narrator) {
            return;
        }
    }
    if is_parting {
        finish(roster, field);
        field.set_cursor(Cursor::at(Stage::Fled, 0));
    } else if end_round(roster, field, narrator) {
        give_turn(field, Stage::Usual, 0..roster.count(), narrator);
    } else {
        finish(roster, field);
    }
}

/// To the first of some fighters who can take it, if any can. The stunned ones before lose theirs.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn give_turn(
    field: &mut impl Field,
    stage: Stage,
    fighters: Range<usize>,
    narrator: &mut impl Narrator,
) -> bool {
    for at in fighters {
        let fighter = field.get(at);
        if fighter.is_stunned {
            field.set(at, Condition { is_stunned: false, ..fighter });
            narrator.tell(Happening::LostTurn { at });
        } else if fighter.health > 0 {
            field.set_cursor(Cursor::at(stage, at));
            return true;
        }
    }
    false
}

/// Returns whether the battle goes on.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn end_round<'a>(roster: impl Roster<'a>, field: &mut impl Field, narrator: &mut impl Narrator) -> bool {
    for at in roster.party() {
        field.change(at, |member| member.stance = Stance::PLAIN);
    }
    for at in 0..roster.count() {
        let regeneration = roster.foe(at).map_or(roster.stats(at).regeneration, |foe| foe.regeneration());
        if regeneration > 0 && field.stands(at) {
            let most = roster.stats(at).health();
            let health = field.change(at, |fighter| restore(&mut fighter.health, most, regeneration));
            narrator.tell_if(health > 0, Happening::Healed { by: at, at, health });
        }
    }
    suffer(field, roster.foes(), roster.party(), narrator)
        && suffer(field, roster.party(), roster.foes(), narrator)
}

/// Poison takes its own amount of health from each of a side, and falls by 1. Returns whether any of them still stands.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn suffer(
    field: &mut impl Field,
    side: Range<usize>,
    enemies: Range<usize>,
    narrator: &mut impl Narrator,
) -> bool {
    let mut has_felled = false;
    for at in side.clone() {
        let fighter @ Condition { health, poison: damage @ 1.., .. } = field.get(at) else { continue };
        field.set(at, Condition { health: health.saturating_sub(damage), poison: damage - 1, ..fighter });
        narrator.tell(Happening::Sickened { at, damage });
        if damage >= health {
            let by = field.standing(enemies.clone()).next().unwrap_or(enemies.start);
            fall(field, (by, at), narrator);
            has_felled = true;
        }
    }
    !has_felled || field.standing(side).next().is_some()
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(super) fn fall(field: &mut impl Field, (by, at): (usize, usize), narrator: &mut impl Narrator) {
    field.change(at, |fallen| *fallen = Condition { memory: fallen.memory, ..Condition::at(0) });
    narrator.tell(Happening::Fell { by, at });
}

/// The battle is over, and all that lasted only for it.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(super) fn finish<'a>(roster: impl Roster<'a>, field: &mut impl Field) {
    for at in 0..roster.count() {
        let Condition { health, memory, was_raised, .. } = field.get(at);
        field.set(at, Condition { memory, was_raised, ..Condition::at(health) });
    }
    field.set_cursor(Cursor::default());
}
