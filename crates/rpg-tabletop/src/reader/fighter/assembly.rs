//! Puts a block's entries together.

use rpg_core::monster::{
    Condition, DataMonster, DataMonsterBuilder, Move, Pool, Profile, Refill, SourceError, Stats, Timing,
    Trigger,
};
use rpg_core::roll;

use super::action::{Action, actions};
use super::combos::Combos;
use super::header::Header;
use super::kit::{Kit, LEGENDARY};
use super::spellbook::Spellbook;
use crate::reader::block::{Block, Quoting};
use crate::reader::fault::Cause;
use crate::reader::sense::context::Context;
use crate::reader::sense::deed::{Aim, Arms, Deed, roll_of};
use crate::reader::text::layout::Printed;

const USUAL_LEGENDARY_ACTIONS: u32 = 3;

pub(in crate::reader) fn block(printed: &Printed, quoting: Quoting) -> Result<Block, SourceError> {
    let header = Header::read(printed)?;
    let mut actions = actions(&printed.entries, &Context::new(printed, &header.nature))?;
    let attacks = link(&mut actions);
    let weapons = weapons(&actions);
    // A file's `attack` and `to_hit` change the main weapon, so that should be one that it uses.
    let is_used = |deed: &&&Deed| {
        actions.iter().any(|action| action.entry.is_multiattack() && action.deed().routine.names(&deed.name))
    };
    let main = weapons.iter().filter(is_used).chain(&weapons).find_map(|deed| {
        let Aim::Attack(bonus) = deed.head().aim else { return None };
        Some((deed.name.as_str(), bonus, roll_of(deed.head().harms.first()?)?))
    });
    let arms = Arms {
        main: main.map(|(name, bonus, _)| (name, bonus)),
        are_magical: actions.iter().any(|action| action.notes.has_magic_weapons),
        attacks: &attacks,
    };
    let book = Spellbook::new(&header, main.map(|(_, bonus, _)| bonus), &actions);
    let left_out = header.left_out.iter().map(|each| quoting.left_out(&each.name, &each.clause)).collect();
    let kit = gather(Kit { left_out, ..Kit::default() }, &actions, &weapons, &arms, &book, quoting)?;

    let stats =
        Stats::new(header.health, main.map_or(roll!("0"), |(.., roll)| roll)).with_armor(header.armor);
    let stats = main.map_or(stats, |(_, bonus, _)| stats.with_to_hit(bonus));
    let profile = kit.pools.into_iter().fold(header.profile.with_slots(kit.slots), Profile::with_pool);
    let profile = kit.traits.into_iter().fold(profile, Profile::with_trait);
    let profile = kit.left_out.into_iter().fold(profile, Profile::with_left_out);
    let builder = DataMonster::builder(&printed.name, stats).profile(profile);
    let built = kit.moves.into_iter().fold(builder, DataMonsterBuilder::add_move).build();
    let monster = built.map_err(|error| SourceError::new(error).at_line(printed.line))?;
    Ok(Block { monster, ignored: kit.ignored, challenge: header.challenge, line: printed.line })
}

/// Gives each attack what other entries add to it. Returns the deeds as they were before, for others to make.
fn link(actions: &mut [Action<'_>]) -> Vec<Deed> {
    let all = || actions.iter().flat_map(|action| &action.deeds);
    let riders = Vec::from_iter(all().filter(|deed| deed.rides.is_some()).cloned());
    let mut afflictions = all().flat_map(|deed| &deed.steps).filter_map(|step| step.inflicts.as_ref());
    let swallows = afflictions.any(|each| each.name() == "swallowed");
    let mut bare = Vec::new();
    for deed in actions.iter_mut().filter(|action| action.is_chosen()).flat_map(|action| &mut action.deeds) {
        bare.extend((deed.rides.is_none() && deed.trigger.is_none()).then(|| deed.clone()));
        let outside = String::from("not target swallowed");
        if swallows && deed.is_attack() && !deed.head().when.contains(&outside) {
            deed.steps[0].when.push(outside);
        }
        let name = Some(deed.name.clone());
        riders.iter().filter(|rider| rider.rides == name).for_each(|rider| deed.carry(rider));
    }
    bare
}

/// The attacks that have no price. Those that can be made at anybody come first, and of them the most damaging.
fn weapons<'a>(actions: &'a [Action<'_>]) -> Vec<&'a Deed> {
    let free = actions.iter().filter(|action| action.is_free()).map(Action::deed);
    let mut weapons = Vec::from_iter(free.filter(|deed| deed.is_attack()));
    let is_choosy = |deed: &Deed| deed.head().when.iter().any(|test| test.starts_with("target"));
    weapons.sort_by_key(|deed| (is_choosy(deed), u32::MAX - deed.damage()));
    weapons
}

fn gather(
    mut kit: Kit,
    all: &[Action<'_>],
    weapons: &[&Deed],
    arms: &Arms<'_>,
    book: &Spellbook<'_>,
    quoting: Quoting,
) -> Result<Kit, SourceError> {
    // Spells come before the routines that cast them, and those before the actions whose price they share.
    all.iter().for_each(|action| book.add(action, &mut kit));
    let (spells, mut needs_plain) = (kit.moves.len(), true);
    let usable = Vec::from_iter(weapons.iter().map(|deed| deed.as_weapon()));
    let mut counts = Vec::new();
    for action in all {
        let (routine, before) = (&action.deed().routine, kit.moves.len() + kit.left_out.len());
        let ways = routine.ways(&usable);
        if ways.is_empty() && !routine.is_empty() {
            if action.entry.is_multiattack() {
                return Err(Cause::NoAttack(None).at(action.entry.line));
            }
            kit.leave_out(quoting.left_out(action.name(), ""));
        }
        Combos { action, all, arms, book, kit: &mut kit }.add(&ways, &mut needs_plain);
        counts.push(kit.moves.len() + kit.left_out.len() - before + action.magic.spells.len());
    }
    let is_chain = |action: &&Action<'_>| action.is_free() && action.entry.is_multiattack();
    let chain =
        all.iter().filter(is_chain).map(Action::deed).find(|deed| matches!(deed.head().aim, Aim::Like(_)));
    let plain = chain.or(weapons.first().copied()).filter(|_| needs_plain);
    for (action, count) in all.iter().zip(counts) {
        let before = kit.moves.len() + kit.traits.len();
        let is_whole = add_deeds(&mut kit, action, all, arms, plain) && action.unread.is_empty();
        let rides = action.deeds.iter().any(|deed| deed.rides.is_some() && deed.steps.len() > 1);
        let is_modelled =
            count > 0 || kit.moves.len() + kit.traits.len() > before || rides || action.notes.bear();
        if !is_whole {
            let clause = if is_modelled { action.unread.join("; ") } else { String::new() };
            kit.leave_out(quoting.left_out(action.name(), &clause));
        } else if !is_modelled {
            kit.ignore(action.name());
        }
    }
    kit.moves.rotate_left(spells);
    kit.moves.sort_by_key(|made| matches!(made.takes(), Timing::Legendary | Timing::Part));
    if kit.moves.iter().any(|made| made.takes() == Timing::Legendary) {
        let size =
            all.iter().find_map(|action| action.notes.legendary_actions).unwrap_or(USUAL_LEGENDARY_ACTIONS);
        kit.pools.push(Pool::new(LEGENDARY, size.max(1)).with_refills(Refill::OwnTurn));
    }
    Ok(kit)
}

/// Returns whether the keys could say all that an entry does.
fn add_deeds(
    kit: &mut Kit,
    action: &Action<'_>,
    all: &[Action<'_>],
    arms: &Arms<'_>,
    plain: Option<&Deed>,
) -> bool {
    let (mut traits, mut is_whole) = (action.traits.clone(), true);
    // The traits of an attack are paid for with it.
    if action.deed().is_attack() {
        kit.traits.append(&mut traits);
    }
    for deed in action.deeds.iter().filter(|deed| deed.rides.is_none()) {
        let name = kit.unused(&deed.name, action, all);
        let is_aura = action.takes == Some(Timing::Action)
            && deed.trigger.as_ref().is_some_and(|(trigger, _)| *trigger == Trigger::EnemysTurnBegins);
        let made = match deed.triggered(arms) {
            Some(aura) if is_aura => Some(Move::new(name).with_gains(Condition::from(aura))),
            Some(triggered) => {
                traits.push(triggered);
                continue;
            }
            None => deed.own_move(&name, arms),
        };
        match made {
            Some(made) if action.takes.is_some_and(|takes| takes != Timing::Reaction) => {
                let made = kit.priced(made, action);
                let is_plain = plain.is_some_and(|plain| std::ptr::eq(plain, deed)) && made.aims();
                kit.moves.push(if is_plain { made.with_plain() } else { made });
            }
            Some(_) => is_whole = false,
            None => is_whole &= !matches!(deed.head().aim, Aim::Like(_)),
        }
    }
    let is_alone = traits.len() == 1;
    traits
        .into_iter()
        .fold(is_whole, |is_whole, each| kit.add_trait(each, action, is_alone).is_some() && is_whole)
}
