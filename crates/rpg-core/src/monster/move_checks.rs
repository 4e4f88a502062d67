//! The checks of a move, and of a fighter's list of them. Code, files and saves all come through here.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::combo::find;
use super::{Damage, Extras, Move};
use crate::limits::{self, SetupError};
use crate::text::{Quoted, did_you_mean, fold, suggestion};

/// Whose a move is, which decides the settings that it may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Skill,
    Item,
    Monster,
    /// One that follows another, or that a trait makes.
    Consequence,
}

/// What is wrong with a move, and the key that a file would write it under.
pub(crate) struct MoveFault {
    /// The move's place in its list.
    pub place: usize,
    #[cfg_attr(not(feature = "toml"), expect(dead_code))]
    pub key: &'static str,
    pub why: String,
}

/// The first of [`faults`], as an error.
pub(crate) fn check(moves: &[Move], role: Role, own: &[Move]) -> Result<(), SetupError> {
    let error = |MoveFault { place, why, .. }| SetupError::BadMove { name: moves[place].name.clone(), why };
    faults(moves, role, own).into_iter().next().map(error).map_or(Ok(()), Err)
}

/// `own` is what a combo may name: the same moves or, for an item's, the hero's skills.
pub(crate) fn faults(moves: &[Move], role: Role, own: &[Move]) -> Vec<MoveFault> {
    if moves.len() > Move::MAX_PER_FIGHTER {
        let why = format!("a fighter may have at most {} moves or skills", Move::MAX_PER_FIGHTER);
        return Vec::from([MoveFault { place: Move::MAX_PER_FIGHTER, key: "name", why }]);
    }
    let (mut faults, mut names) = (Vec::new(), BTreeSet::new());
    for (place, each) in moves.iter().enumerate() {
        let mut report = |key, why| faults.push(MoveFault { place, key, why });
        check_values(each, role, &mut report);
        check_settings(each, role, &mut report);
        each.check_extras(role, 0, &mut report);
        check_combo(each, own, &mut |why| report("combo", why));
        if !each.name.is_empty() && !names.insert(fold(&each.name)) {
            report("name", format!("there are two moves called {}", Quoted(&each.name)));
        }
        if let Some(next) =
            each.then.as_ref().filter(|next| role == Role::Monster && find(moves, next).is_none())
        {
            let nearest = did_you_mean(next, moves.iter().map(Move::name).filter(|name| !name.is_empty()));
            let advice = suggestion(nearest);
            report("then", format!("`then` is an unknown move, {}{advice}", Quoted(next)));
        }
    }
    if role == Role::Monster && !moves.is_empty() && Move::weights(moves).all(|weight| weight == 0) {
        let why = "every move has a `weight` of 0, so the monster could never begin".into();
        faults.push(MoveFault { place: 0, key: "weight", why });
    }
    faults
}

pub(super) fn check_values(each: &Move, role: Role, report: &mut impl FnMut(&'static str, String)) {
    let own_damage = if let Some(Damage::Roll(roll)) = each.damage { roll.most() } else { 0 };
    let results = [
        ("name", if each.name.is_empty() && role != Role::Skill { Ok(()) } else { limits::name(&each.name) }),
        ("text", limits::prose(&each.text)),
        ("damage", limits::stat("`damage`", own_damage, 0)),
        ("heal", limits::stat("`heal`", each.heal.map_or(0, |heal| heal.most()), 0)),
        ("times", limits::stat("`times`", each.times, 1)),
        ("poison", limits::stat("`poison`", each.poison, 0)),
        ("block", limits::stat("`block`", each.block, 0)),
        ("exposed", limits::stat("`exposed`", each.exposed, 0)),
        ("uses", limits::stat("`uses`", each.uses.unwrap_or(0), 0)),
        ("weight", limits::stat("`weight`", each.weight.unwrap_or(0), 0)),
        ("to_hit", limits::bonus("`to_hit`", each.to_hit.unwrap_or(0))),
        (
            "targets",
            if each.targets == Move::ALL { Ok(()) } else { limits::stat("`targets`", each.targets, 1) },
        ),
    ];
    for (key, result) in results {
        result.unwrap_or_else(|error| report(key, format!("{error}")));
    }
}

pub(super) fn check_settings(each: &Move, role: Role, report: &mut impl FnMut(&'static str, String)) {
    const NO_BLOW: &str = "needs `damage`, such as damage = \"attack\"";
    const NO_AIM: &str = "needs `damage`, `poison`, `stun` or `inflicts`";
    let (is_monsters, has_blow) = (role == Role::Monster, each.damage.is_some());
    let settings = [
        ("times", each.times != 1 && !has_blow, NO_BLOW),
        ("critical", each.critical.hits() > 0 && !has_blow, NO_BLOW),
        ("drain", each.drain && !has_blow, NO_BLOW),
        ("half_on_miss", each.half_on_miss && !has_blow, NO_BLOW),
        ("to_hit", each.to_hit.is_some() && !each.aims(), NO_AIM),
        ("targets", each.targets > 1 && !each.aims() && !each.ally, NO_AIM),
        ("ally", each.ally && each.aims(), "cannot go with a move that aims at an enemy"),
        ("ally", each.ally && !each.aims() && !each.helps(), "needs `heal`, `gains`, `temporary` or `cures`"),
        ("revive", each.revive && !each.ally, "needs ally = true"),
        ("block", each.block > 0 && is_monsters, "is only for the hero"),
        ("exposed", each.exposed != 1 && is_monsters, "is only for the hero"),
        (
            "uses",
            each.uses.is_some() && matches!(role, Role::Item | Role::Consequence),
            "is only for a skill or a monster's move",
        ),
        ("weight", each.weight.is_some_and(|weight| weight != 1) && !is_monsters, "is only for a monster"),
        ("then", each.then.is_some() && !is_monsters, "is only for a monster"),
    ];
    for (key, _, why) in settings.into_iter().filter(|&(_, is_wrong, _)| is_wrong) {
        report(key, format!("`{key}` {why}"));
    }
}

fn check_combo(each: &Move, own: &[Move], report: &mut impl FnMut(String)) {
    let Some(names) = &each.combo else { return };
    if !(1..=Move::MAX_PER_FIGHTER).contains(&names.len()) {
        return report(format!("a `combo` names from 1 to {} moves", Move::MAX_PER_FIGHTER));
    }
    let Move { name, text, uses, weight, then, combo, hit, .. } = each.clone();
    let hit = hit.filter(|hit| hit.foregone() == Some(true));
    let Extras { takes, plain, tags, when, recharge, cost, slot, .. } = each.extras.clone();
    let extras = Extras { takes, plain, tags, when, recharge, cost, slot, ..Extras::default() };
    if *each != (Move { text, uses, weight, then, combo, hit, extras, ..Move::new(name) }) {
        report("a `combo` has no effect of its own; give that to the moves that it names".into());
    }
    for name in BTreeSet::from_iter(names) {
        let why = match Move::part_named(name, own) {
            None => {
                let known = own.iter().map(Move::name).filter(|name| !name.is_empty()).chain(["attack"]);
                let advice = suggestion(did_you_mean(name, known));
                report(format!("the `combo` names an unknown move, {}{advice}", Quoted(name)));
                continue;
            }
            Some(part) if part == *each => "is the combo itself",
            Some(part) if part.combo.is_some() => "is a combo too",
            Some(part) if !part.aims() => "has no `damage`, `poison`, `stun` or `inflicts`",
            Some(part) if part.uses.is_some() => "has `uses`; count those of the combo",
            Some(part) if part.then.is_some() => "has `then`; give that to the combo",
            Some(_) => continue,
        };
        report(format!("the `combo` names {}, which {why}", Quoted(name)));
    }
}
