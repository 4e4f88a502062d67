//! Carrying out a step that has been decided. Nothing here rolls, and nothing else deals damage but poison.

use super::decide::Decision;
use super::field::{Condition, Cursor, Field, Roster, Stage, Stance, Underway};
use super::happening::{Happening, Narrator};
use super::round;
use crate::combat::Action;
use crate::monster::{Guard, Move, Patient};

/// `action` is that of a member who has just chosen. Returns whether the move is over with the battle going on.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn step<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    actor: usize,
    action: Option<Action>,
    decision: Decision,
    narrator: &mut impl Narrator,
) -> bool {
    let (cursor, target) = (field.cursor(), roster.enemy(actor, decision.target.into()));
    let begun = |place: usize| Underway {
        part: 0,
        blows: 0,
        place: place as u32,
        target: target as u8,
        shared: None,
    };
    let underway = match action {
        Some(Action::Use(place)) => Some(begun(place)),
        Some(_) => None,
        None => cursor.underway.or(decision.strike.using.map(|place| begun(place.into()))),
    };
    if let Some(underway) = underway {
        begin_part(roster, field, (actor, action), underway, narrator);
    } else if action == Some(Action::Flee) {
        narrator.tell(Happening::Fleeing { from: target });
        field.set_cursor(Cursor { stage: Stage::Parting, ..cursor });
    }

    let blow = land(roster, field, (actor, action), decision, narrator);
    if blow.has_felled && field.standing(roster.enemies(actor)).next().is_none() {
        round::finish(roster, field);
        return false;
    }
    let next = underway.and_then(|underway| {
        after_blow(roster, field, (actor, target), Underway { shared: decision.strike.shared, ..underway })
    });
    if next.is_none()
        && narrator.listens()
        && let Some(name) = roster.foe(actor).and_then(|foe| foe.announcement(field.get(actor).memory))
    {
        narrator.tell(Happening::Announced { by: actor, name: &name });
    }
    if blow.afflicts && decision.strike.stuns && cursor.stage.may_stun() {
        field.change(target, |target| target.is_stunned = true);
        narrator.tell(Happening::Stunned { at: target });
    }
    if next.is_some() {
        field.set_cursor(Cursor { underway: next, ..cursor });
    }
    next.is_none()
}

/// Tells a move that a member has chosen, and any part of a combo that has words of its own, and takes up its stance.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn begin_part<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    (actor, action): (usize, Option<Action>),
    Underway { part, blows, place, .. }: Underway,
    narrator: &mut impl Narrator,
) {
    let whole = &roster.moves(actor)[place as usize];
    let part = &whole.parts()[usize::from(part)];
    let used =
        |used: &'a Move| Happening::Used { by: actor, name: &used.name, text: &used.text, block: used.block };
    narrator.tell_if(action.is_some(), used(whole));
    narrator.tell_if(
        whole.combo.is_some() && blows == 0 && (part.block > 0 || !part.text.is_empty()),
        used(part),
    );
    let stance = Stance { block: part.block, exposed: part.exposed };
    if stance != Stance::PLAIN {
        field.change(actor, |actor| actor.stance = stance);
    }
}

/// What a blow came to.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    /// As rolled, not cut to the health left; 0 for a miss, a dodge or no blow.
    pub damage: u32,
    has_felled: bool,
    /// Whether it landed on a target who still stands.
    afflicts: bool,
}

/// The damage, healing and poison of one blow.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn land<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    (by, action): (usize, Option<Action>),
    decision: Decision,
    narrator: &mut impl Narrator,
) -> Blow {
    let (Decision { strike, guard, memory, .. }, at) = (decision, roster.enemy(by, decision.target.into()));
    if let Some(memory) = memory {
        field.change(if by < roster.members() { at } else { by }, |monster| monster.memory = memory);
    }
    let (target, is_dodged) = (field.get(at), guard == Guard::Dodge);
    let (is_stopped, exposed) = (strike.misses || is_dodged, u64::from(target.stance.exposed));
    let points = match is_stopped {
        true => strike.glancing.map(|points| u64::from(points) * exposed / 2),
        false => strike.points.map(|points| points.saturating_mul(exposed)),
    };
    let extra = if let Guard::Block(extra) = guard { extra } else { 0 };
    let defense = roster.stats(at).defense().saturating_add(target.stance.block).saturating_add(extra);
    let damage =
        points.map_or(0, |points| points.saturating_sub(defense.into()).clamp(1, u32::MAX.into()) as u32);
    let lost = damage.min(target.health);
    narrator.tell_if(strike.misses, Happening::Missed { by, at, is_halved: damage > 0 });
    narrator.tell_if(is_dodged, Happening::Dodged { by, at, is_halved: damage > 0 });
    narrator
        .tell_if(damage > 0, Happening::Hit { by, at, damage, is_critical: strike.critical && !is_stopped });
    if points.is_some() {
        field.set(at, Condition { health: target.health - lost, ..target });
    }

    let healing = strike.healing.saturating_add(if strike.drains { lost } else { 0 });
    let only_heals = action.is_some_and(|action| action.only_heals(roster.moves(by)));
    // An arena's monster strikes as it dies, and that must not bring it back.
    if (healing > 0 || only_heals) && field.stands(by) {
        mend(roster, field, (by, action), decision, healing, narrator);
    }

    let has_felled = points.is_some() && lost == target.health;
    let afflicts = !is_stopped && !has_felled;
    if has_felled {
        round::fall(field, (by, at), narrator);
    } else if afflicts && strike.poison > target.poison {
        field.change(at, |target| target.poison = strike.poison);
        narrator.tell(Happening::Poisoned { at, poison: strike.poison });
    }
    Blow { damage, has_felled, afflicts }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn mend<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    (by, action): (usize, Option<Action>),
    Decision { strike, target, .. }: Decision,
    healing: u32,
    narrator: &mut impl Narrator,
) {
    let at = if roster.allies(by).len() == 1 || strike.patient == Patient::User {
        by
    } else if action.is_some() {
        target.into()
    } else {
        let patients =
            roster.allies(by).filter(|&at| field.stands(at) || strike.patient == Patient::StandingOrFallen);
        patients.rev().max_by_key(|&at| roster.stats(at).health() - field.get(at).health).unwrap_or(by)
    };
    let is_raised = !field.stands(at) && healing > 0;
    let health = field.change(at, |patient| {
        patient.was_raised |= is_raised && at < roster.members();
        restore(&mut patient.health, roster.stats(at).health(), healing)
    });
    match action {
        _ if is_raised => narrator.tell(Happening::Raised { by, at, health }),
        Some(Action::Heal) => narrator.tell(Happening::Bandaged { by, health }),
        _ => {
            let is_told = health > 0 || action.is_some_and(|action| action.only_heals(roster.moves(by)));
            narrator.tell_if(is_told, Happening::Healed { by, at, health });
        }
    }
}

/// What is left of a move after a blow at a target: more targets, the next part of a combo, or nothing.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn after_blow<'a>(
    roster: impl Roster<'a>,
    field: &mut impl Field,
    (actor, struck): (usize, usize),
    mut underway: Underway,
) -> Option<Underway> {
    let (parts, enemies) = (roster.moves(actor)[underway.place as usize].parts(), roster.enemies(actor));
    let most = parts[usize::from(underway.part)].targets;
    if underway.blows == 0 {
        underway.target = struck as u8;
    }
    if most > 1 && enemies.len() > 1 {
        underway.blows += 1;
        field.change(struck, |struck| struck.is_struck = true);
        if u32::from(underway.blows) < most
            && field.standing(enemies.clone()).any(|at| !field.get(at).is_struck)
        {
            return Some(underway);
        }
        for at in enemies {
            if field.get(at).is_struck {
                field.change(at, |enemy| enemy.is_struck = false);
            }
        }
    }
    let part = underway.part + 1;
    (usize::from(part) < parts.len()).then_some(Underway { part, blows: 0, shared: None, ..underway })
}

/// Heals up to the maximum, and returns the health regained.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn restore(health: &mut u32, max_health: u32, healing: u32) -> u32 {
    let restored = healing.min(max_health - *health);
    *health += restored;
    restored
}
