//! Deciding a step: all that the dice and the monsters have to say of it. Nothing here changes a fighter.

use super::field::{Choice, Field, Roster, Underway};
use crate::combat::Action;
use crate::combat::action::HEAL;
use crate::dice::{Dice, Roll};
use crate::monster::{Aim, Foe, Guard, Move, Picks, Scene, Strike, Told, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decision {
    pub strike: Strike,
    pub(super) guard: Guard,
    pub(super) target: u8,
    /// The new memory of the monster that strikes or is struck, if it was asked.
    pub(super) memory: Option<u32>,
    /// Whether that monster looked at the fighters. If not, it would decide alike at any other healths.
    pub looked: bool,
}

impl Decision {
    /// One for which no monster was asked.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn plain(strike: Strike, target: usize) -> Self {
        Self { strike, guard: Guard::Take, target: target as u8, memory: None, looked: false }
    }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn aim<'a>(roster: impl Roster<'a>, field: &impl Field, actor: usize, target: usize) -> Aim<'a> {
    let may_stun = actor < roster.members() || field.cursor().stage.may_stun();
    Aim { user: roster.stats(actor), target: roster.stats(roster.enemy(actor, target)), may_stun }
}

/// The first step of a member's move.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn choice<'a>(
    roster: impl Roster<'a>,
    field: &impl Field,
    actor: usize,
    Choice { action, target }: Choice,
    dice: &mut impl Dice,
) -> Decision {
    let aim = aim(roster, field, actor, target);
    let strike = match action {
        Action::Attack => aim.attack(dice),
        Action::Use(place) => aim.first(&roster.moves(actor)[place].parts()[0], dice),
        Action::Heal => Strike::no_blow().healing(HEAL),
        Action::Flee => Strike::no_blow(),
    };
    guarded(roster, field, actor, Decision::plain(strike, target), dice)
}

/// A step that nobody chooses. What a monster says of its move goes to `told`, if anyone is listening.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn forced<'a>(
    roster: impl Roster<'a>,
    field: &impl Field,
    actor: usize,
    told: Option<&mut Told>,
    dice: &mut impl Dice,
) -> Decision {
    let decision = match (field.cursor().underway, roster.foe(actor)) {
        (Some(underway), _) => next_blow(roster, field, actor, underway, dice),
        (None, Some(foe)) => foe_move(roster, field, (actor, foe), told, dice),
        (None, None) => Decision::plain(Strike::no_blow(), actor),
    };
    guarded(roster, field, actor, decision, dice)
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn foe_move<'a>(
    roster: impl Roster<'a>,
    field: &impl Field,
    (actor, foe): (usize, &Foe),
    told: Option<&mut Told>,
    dice: &mut impl Dice,
) -> Decision {
    let (mut memory, mut looked, mut target) = (field.get(actor).memory, false, 0);
    if roster.members() > 1 {
        let mut standing = field.standing(roster.party());
        target = standing.next().unwrap_or(0);
        if standing.next().is_some() {
            let chosen = foe.behaviour().and_then(|monster| {
                let sight = field.sight(roster);
                let mut turn = turn(roster, field, &sight, [actor, target], memory, dice);
                let chosen = monster.target(&mut turn);
                (memory, looked) = (turn.memory, turn.looked.get());
                chosen.filter(|&at| at < roster.members() && field.stands(at))
            });
            target = chosen.unwrap_or_else(|| match foe.picks() {
                Picks::Random => any_of(field.standing(roster.party()), dice),
                Picks::Weakest => field.weakest(roster.party()).unwrap_or(target),
                Picks::First => target,
            });
        }
    } else if foe.listed().has_strikes() && memory == 0 && told.is_none() {
        return Decision::plain(foe.listed().strike(&foe.stats().attack, dice), target);
    }
    let Some(monster) = foe.behaviour() else {
        return Decision::plain(aim(roster, field, actor, target).attack(dice), target);
    };
    let sight = field.sight(roster);
    let mut turn = turn(roster, field, &sight, [actor, target], memory, dice);
    let strike = turn.ask(monster, foe.moves(), told.map(|told| &mut *told));
    Decision {
        memory: Some(turn.memory),
        looked: looked || turn.looked.get(),
        ..Decision::plain(strike, target)
    }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn next_blow<'a>(
    roster: impl Roster<'a>,
    field: &impl Field,
    actor: usize,
    Underway { part, blows, place, target, shared }: Underway,
    dice: &mut impl Dice,
) -> Decision {
    let (used, enemies) =
        (&roster.moves(actor)[place as usize].parts()[usize::from(part)], roster.enemies(actor));
    let chosen = roster.enemy(actor, target.into());
    if blows == 0 {
        let target = if field.stands(chosen) { chosen } else { field.weakest(enemies).unwrap_or(chosen) };
        return Decision::plain(aim(roster, field, actor, target).first(used, dice), target);
    }
    let mut others = field.standing(enemies).filter(|&at| !field.get(at).is_struck);
    let has_room_for_all =
        used.targets == Move::ALL || others.clone().count() + usize::from(blows) <= used.targets as usize;
    let target = if has_room_for_all { others.next().unwrap_or(chosen) } else { any_of(others, dice) };
    Decision::plain(aim(roster, field, actor, target).further(used, shared, dice), target)
}

/// Lets the target guard against the strike, if that has a blow.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn guarded<'a>(
    roster: impl Roster<'a>,
    field: &impl Field,
    actor: usize,
    decision: Decision,
    dice: &mut impl Dice,
) -> Decision {
    let Some(points) = decision.strike.points else { return decision };
    let (blow, target) =
        (u32::try_from(points).unwrap_or(u32::MAX), roster.enemy(actor, decision.target.into()));
    let Some(foe) = roster.foe(target) else {
        let dodge = roster.stats(target).dodge;
        let guard = if dodge.hits() > 0 && dice.chance(dodge) { Guard::Dodge } else { Guard::Take };
        return Decision { guard, ..decision };
    };
    let memory = field.get(target).memory;
    let Some(monster) = foe.behaviour().filter(|_| !(foe.listed().takes(blow) && memory == 0)) else {
        return decision;
    };
    let sight = field.sight(roster);
    let mut turn = turn(roster, field, &sight, [target, actor], memory, dice);
    let guard = monster.defend(blow, &mut turn);
    Decision { guard, memory: Some(turn.memory), looked: turn.looked.get(), ..decision }
}

#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn turn<'t, 'a: 't>(
    roster: impl Roster<'a>,
    field: &impl Field,
    fighter: &'t dyn Fn(usize) -> crate::monster::Fighter,
    [monster, hero]: [usize; 2],
    memory: u32,
    dice: &'t mut impl Dice,
) -> Turn<'t> {
    let scene = Scene { fighter, members: roster.members(), count: roster.count(), monster, hero };
    Turn::new(dice, scene, aim(roster, field, monster, hero), memory)
}

/// There is at least one.
#[inline]
fn any_of(mut places: impl Iterator<Item = usize> + Clone, dice: &mut impl Dice) -> usize {
    let count = places.clone().count() as u32;
    places.nth(dice.roll(Roll::below(count)) as usize).unwrap_or(0)
}
