//! Gives a fighter the spells that its entries name.

use rpg_core::monster::{Condition, LeftOut, Move, Timing, Until};

use super::action::Action;
use super::header::Header;
use super::kit::Kit;
use super::price::{Limit, Purse};
use crate::reader::sense::magic::{Allowance, Magic};
use crate::spells::{self, Caster, Casting, Payment, Spell};

pub(super) struct Spellbook<'a> {
    header: &'a Header,
    /// The fighter's own bonus to hit.
    to_hit: Option<i32>,
    /// That of the first entry to name an ability, which later ones may refer to.
    first: Option<Caster>,
}

impl<'a> Spellbook<'a> {
    pub fn new(header: &'a Header, to_hit: Option<i32>, actions: &[Action<'_>]) -> Self {
        let book = Self { header, to_hit, first: None };
        let first = actions.iter().find(|action| action.magic.ability.is_some());
        Self { first: first.map(|action| book.caster(&action.magic)), ..book }
    }

    /// What an entry does not say comes from the first, or else from the block's head.
    fn caster(&self, magic: &Magic) -> Caster {
        let (modifiers, rank) = (&self.header.modifiers, self.header.rank());
        let own = magic.ability.map(|ability| modifiers[ability as usize]);
        let first = self.first.filter(|first| own.is_none_or(|own| own == first.modifier));
        let best = modifiers[3..].iter().copied().max().unwrap_or(0);
        let modifier = own.or(first.map(|first| first.modifier)).unwrap_or(best);
        let proficiency = 2 + rank.saturating_sub(1) / 4;
        let dc = magic
            .dc
            .or(first.map(|first| first.dc))
            .unwrap_or((8 + proficiency).saturating_add_signed(modifier));
        let to_hit = magic.to_hit.or(first.filter(|first| first.dc == dc).map(|first| first.to_hit));
        Caster {
            dc,
            to_hit: to_hit.unwrap_or(dc as i32 - 8),
            modifier,
            level: magic.level.unwrap_or(rank.max(1)),
        }
    }

    /// A spell as an entry casts it. The kit notes what is ignored or left out of it.
    pub fn cast(&self, name: &str, level: u32, action: &Action<'_>, kit: &mut Kit) -> Spell {
        let spell = spells::cast(name, &self.caster(&action.magic)).at_level(level);
        if spell.is_ignored() {
            kit.ignore(spell.name());
        } else if let Some(clause) = spell.left_out().filter(|_| self.ward(&spell).is_none()) {
            kit.leave_out(LeftOut::new(spell.name(), clause));
        }
        self.to_hit.into_iter().fold(spell, Spell::beside)
    }

    /// Barkskin, where the block says what armor it gives.
    fn ward(&self, spell: &Spell) -> Option<Move> {
        let armor = self.header.barkskin.filter(|_| spell.name() == "Barkskin" && !spell.is_modelled())?;
        let ward = Condition::new("barked over").with_armor(armor).with_until(Until::Concentration);
        Some(
            Move::new(spell.name()).with_gains(ward).with_tags(["spell"]).with_when(["not self barked over"]),
        )
    }

    pub fn add(&self, action: &Action<'_>, kit: &mut Kit) {
        let known = &action.magic.spells;
        for each in known {
            if let Allowance::Slots { level: level @ 1..=9, count } = each.allowance {
                kit.slots.resize(kit.slots.len().max(level as usize), 0);
                kit.slots[level as usize - 1] = count;
            }
        }
        let is_alone = known.iter().filter(|each| each.allowance == Allowance::Entry).count() == 1;
        let mut seen = Vec::new();
        for each in known {
            let spell = self.cast(&each.name, each.level, action, kit);
            if !spell.is_modelled() && self.ward(&spell).is_none() || seen.contains(&spell.name().to_owned())
            {
                continue;
            }
            seen.push(spell.name().to_owned());
            let payment = match (each.allowance, &action.purse) {
                (Allowance::Slots { .. }, _) => Payment::Slots { highest: kit.slots.len() as u32 },
                (Allowance::Daily(uses), _) => Payment::PerDay(uses),
                (Allowance::Entry, Some(Purse { limit: Limit::Daily(uses), .. })) if is_alone => {
                    Payment::PerDay(*uses)
                }
                (Allowance::Entry, Some(purse)) => {
                    kit.share(purse);
                    Payment::Pool { name: &purse.name, amount: 1 }
                }
                _ => Payment::AtWill,
            };
            let mut casting = spell.paid(payment);
            casting.moves.extend(self.ward(&spell).map(|ward| match payment {
                Payment::AtWill => ward,
                Payment::PerDay(uses) => ward.with_uses(uses),
                Payment::Slots { .. } => ward.with_slot(spell.level()),
                Payment::Pool { name, amount } => ward.with_cost(name, amount),
            }));
            if let Err(clause) = add_casting(casting, action, kit) {
                kit.leave_out(LeftOut::new(spell.name(), clause));
            }
        }
    }
}

/// The error is what is left out.
fn add_casting(mut casting: Casting, action: &Action<'_>, kit: &mut Kit) -> Result<(), &'static str> {
    match (action.takes, casting.moves.first_mut()) {
        (Some(Timing::Bonus), Some(first)) => *first = first.clone().with_takes(Timing::Bonus),
        (Some(Timing::Reaction | Timing::Legendary), Some(_)) => return Err("casting it out of turn"),
        _ => {}
    }
    if casting.moves.iter().any(|made| kit.find(made.name()).is_some()) {
        return Err("a second way to cast it");
    }
    kit.moves.append(&mut casting.moves);
    kit.traits.append(&mut casting.traits);
    kit.pools.append(&mut casting.pools);
    Ok(())
}
