//! Turns each way of making a routine into a combo.

use rpg_core::dice::Chance;
use rpg_core::monster::{LeftOut, Move, Timing};

use super::action::Action;
use super::kit::Kit;
use super::price::Purse;
use super::spellbook::Spellbook;
use crate::reader::sense::deed::Arms;
use crate::reader::sense::routine::{Piece, Way};
use crate::spells::Payment;

/// Ends the name of a move's copy that is made only in a combo, which pays for it.
const IN_COMBO: &str = " (in a combo)";

/// One entry's routine, in its block.
pub(super) struct Combos<'a> {
    pub action: &'a Action<'a>,
    pub all: &'a [Action<'a>],
    pub arms: &'a Arms<'a>,
    pub book: &'a Spellbook<'a>,
    pub kit: &'a mut Kit,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Combo {
    names: Vec<String>,
    when: Vec<String>,
    purse: Option<Purse>,
    damage: u32,
}

impl Combo {
    fn of(parts: &[&Self]) -> Self {
        Self {
            names: parts.iter().flat_map(|part| part.names.clone()).collect(),
            when: Vec::new(),
            purse: parts.iter().find_map(|part| part.purse.clone()),
            damage: parts.iter().fold(0, |sum, part| part.damage.saturating_add(sum)),
        }
    }

    /// Whether it is only fewer of the one attack that another makes.
    fn is_less_than(&self, other: &Self) -> bool {
        self.names.len() < other.names.len()
            && self.names.iter().chain(&other.names).all(|name| *name == self.names[0])
    }
}

impl Combos<'_> {
    /// Adds them, the most damaging first. `needs_plain` if one of them may be the fighter's plain attack, and then says
    /// whether that is still to be found.
    pub fn add(&mut self, ways: &[Way], needs_plain: &mut bool) {
        let mut all: Vec<Combo> = Vec::new();
        for combo in Vec::from_iter(ways.iter().flat_map(|way| self.combos(way))) {
            all.extend((!combo.names.is_empty() && !all.contains(&combo)).then_some(combo));
        }
        let mut kept =
            Vec::from_iter(all.iter().filter(|combo| !all.iter().any(|other| combo.is_less_than(other))));
        kept.sort_by_key(|combo| (combo.purse.is_some() || !combo.when.is_empty(), u32::MAX - combo.damage));
        for combo in &kept {
            let new = combo.names.iter().filter(|name| !kept[0].names.contains(name));
            let mut new = Vec::from_iter(new.map(|name| name.trim_end_matches(IN_COMBO)));
            new.dedup();
            let joint = if new.is_empty() { "" } else { " with " };
            let name = self.kit.unused(
                &[self.action.name(), joint, &new.join(" and ")].concat(),
                self.action,
                self.all,
            );
            let made =
                self.kit.priced(Move::new(name).with_combo(&combo.names).with_when(&combo.when), self.action);
            let made = match &combo.purse {
                Some(purse) => {
                    self.kit.share(purse);
                    made.with_cost(&purse.name, 1)
                }
                None if self.action.is_free() && std::mem::take(needs_plain) => made.with_plain(),
                None => made,
            };
            self.kit.moves.push(made);
        }
    }

    /// A way as it is made without what has a price, and with it.
    fn combos(&mut self, way: &Way) -> Vec<Combo> {
        let parts = Vec::from_iter(way.pieces.iter().filter_map(|piece| Some((piece, self.part(piece)?))));
        let swapped =
            parts.iter().find(|(piece, _)| way.swapped.as_ref() == Some(piece)).map(|(_, part)| part);
        let parts = Vec::from_iter(parts.iter().map(|(_, part)| part));
        let free = Vec::from_iter(parts.iter().copied().filter(|part| part.purse.is_none()));
        // A move has one price.
        let is_priced = self.action.purse.is_some() || self.action.takes == Some(Timing::Legendary);
        let is_payable = parts.len() - free.len() + usize::from(is_priced) <= 1;
        if !is_payable {
            self.kit.leave_out(LeftOut::new(self.action.name(), "what has a price of its own"));
        }
        let whole = Combo { when: swapped.map_or(Vec::new(), |part| part.when.clone()), ..Combo::of(&parts) };
        let whole = Some(whole).filter(|_| is_payable && way.swapped.is_some() == swapped.is_some());
        way.swapped.is_none().then(|| Combo::of(&free)).into_iter().chain(whole).collect()
    }

    /// A piece as a combo of one. `None` if it is no move that aims, and then the kit notes any loss.
    fn part(&mut self, piece: &Piece) -> Option<Combo> {
        let (name, made, part) = match piece {
            Piece::Spell(name, level) => (*name, self.spell(name, *level)?, Combo::default()),
            Piece::Perhaps(name) => {
                let deed = self.arms.attacks.iter().find(|deed| deed.name == *name)?;
                let made = deed.own_move(&format!("{name} (perhaps)"), &Arms { main: None, ..*self.arms });
                (&**name, made.map(|made| made.with_hit(Chance::percent(50))), Combo::default())
            }
            Piece::Action(name) => {
                let action =
                    self.all.iter().find(|action| action.name() == name && action.entry.is_action())?;
                let (deed, purse) = (action.deed(), action.purse.clone());
                let own_name = [name.as_str(), if purse.is_some() { IN_COMBO } else { "" }].concat();
                let made = deed.own_move(&own_name, self.arms).filter(|_| deed.trigger.is_none());
                let bears = made.is_some() || !action.unread.is_empty() || !action.magic.spells.is_empty();
                (bears || deed.trigger.is_some() || !deed.routine.is_empty()).then_some(())?;
                let part = Combo {
                    names: vec![own_name],
                    when: deed.head().when.clone(),
                    purse,
                    damage: deed.damage(),
                };
                if part.purse.is_none() && made.as_ref().is_some_and(Move::aims) {
                    return Some(part);
                }
                (&**name, made, part)
            }
        };
        let Some(made) = made.filter(Move::aims) else {
            self.kit.leave_out(LeftOut::new(self.action.name(), format!("its use of {name}")));
            return None;
        };
        let names = vec![made.name().into()];
        if self.kit.find(made.name()).is_none() {
            self.kit.moves.push(made.with_takes(Timing::Part));
        }
        Some(Combo { names, ..part })
    }

    /// `None` if the spell has no bearing, and `Some(None)` if it cannot be a part.
    fn spell(&mut self, name: &str, level: u32) -> Option<Option<Move>> {
        let spell =
            Some(self.book.cast(name, level, self.action, self.kit)).filter(|spell| !spell.is_ignored())?;
        let casting = spell.paid(Payment::AtWill);
        let ([made], []) = (&casting.moves[..], &casting.pools[..]) else { return Some(None) };
        let is_usual = self.kit.find(made.name()) == Some(made);
        let own_name = if level == 0 {
            format!("{name}{IN_COMBO}")
        } else {
            format!("{name} at level {level}{IN_COMBO}")
        };
        Some(Some(if is_usual { made.clone() } else { made.clone().with_name(own_name) }))
    }
}
