//! From moves to acts.

use super::draft::{Compiler, Draft};
use super::seat::{Act, Price};
use super::words::{self, Words};
use crate::combat::action::HEAL;
use crate::combat::effect::Spent;
use crate::dice::Roll;
use crate::monster::{Damage, Harm, Move, Refill, Timing, Trigger, Until, is_usual};
use crate::text::fold;
use alloc::vec::Vec;

/// The damage that a move which slays anybody is ranked by.
const SLAIN: u32 = 100;

impl Draft<'_> {
    pub(super) fn add_acts(&mut self) {
        let entrant = self.entrant;
        let basic = [Move::new("").with_damage(Damage::Attack), Move::new("").with_heal(Roll::fixed(HEAL))];
        for (place, made) in basic.iter().chain(&*entrant.moves).enumerate() {
            let mut act = self.act(made, true);
            let place = place.saturating_sub(basic.len());
            // A member's uses are counted as in any battle.
            if let Some(uses) = made.uses.filter(|_| entrant.foe.is_some()) {
                act.price
                    .amounts
                    .push((self.purse(Spent::Uses(place), made.name.clone(), uses, Refill::Never), 1));
            }
            if let Some(least) = made.extras.recharge {
                let purse = self.purse(Spent::Charge(place), made.name.clone(), 1, Refill::Recharge(least));
                act.price.amounts.push((purse, 1));
            }
            self.seat.acts.push(act);
        }
        let seat = &mut self.seat;
        seat.plain = seat.acts.iter().position(|act| act.made.extras.plain).filter(|_| entrant.foe.is_none());
        if let Some(plain) = seat.plain {
            seat.acts[0] = seat.acts[plain].clone();
        }
        seat.has_bonus = seat.acts.iter().any(|act| act.price.takes == Some(Timing::Bonus));
        seat.beside_action = (0..seat.acts.len())
            .filter(|&place| matches!(seat.acts[place].price.takes, Some(Timing::Bonus | Timing::Free)))
            .collect();
        seat.is_choosy = seat.acts.iter().any(|act| !act.when.is_empty());
    }

    /// Unless it `is_own`, it follows another move or is made by a trait.
    pub(super) fn act(&mut self, made: &Move, is_own: bool) -> Act {
        let (Compiler { reach, vocabulary, .. }, extras) = (self.compiler, &made.extras);
        let to_hit = if is_own { made.bonus_to_hit(&self.entrant.stats) } else { made.to_hit };
        let takes = Some(extras.takes).filter(|&takes| is_own || takes != Timing::Action);
        let price = Price {
            is_exact: !is_usual(&extras.higher),
            ..self.price(takes, extras.cost.as_ref(), extras.slot)
        };
        let [on_hit, on_miss] = [&extras.on_hit, &extras.on_miss]
            .map(|all| Vec::from_iter(all.iter().map(|next| self.act(next, false))));
        let parts = Vec::from_iter(made.parts.iter().map(|part| self.act(part, true)));
        let [inflicts, gains] = [&made.inflicts, &made.gains].map(|each| reach.place(&each.as_ref()?.nature));
        let ((harms, unboosted), when, repeat) =
            (self.harms(made), vocabulary.clauses(&extras.when), extras.repeat.unwrap_or(1));
        self.asked |= when.iter().fold(0, |all, clause| all | clause.any_of);

        let attack = self.entrant.stats.attack();
        let ends = harms
            .iter()
            .map(|harm| harm.damage.roll(&attack))
            .map(|roll| u64::from(roll.least()) + u64::from(roll.most()));
        let force = match ends.sum::<u64>().saturating_mul(u64::from(made.times) * u64::from(repeat)) {
            0 if extras.slays => 2 * u64::from(extras.overcomes.map_or(SLAIN, |most| most.most())),
            0 => {
                let riders = parts.iter().flat_map(|part| {
                    part.on_hit.iter().filter(|next| next.when.is_empty() && !part.harms.is_empty())
                });
                parts
                    .iter()
                    .chain(&on_hit)
                    .chain(riders)
                    .map(|act| act.force)
                    .fold(aura(made), u64::saturating_add)
            }
            own => own,
        };
        let within = on_hit
            .iter()
            .chain(&on_miss)
            .chain(&parts)
            .fold(0, |all, act| all | act.words & words::CONCENTRATION);
        Act {
            words: self.words(made, &harms, to_hit.is_some()) | within,
            aims: made.aims(),
            helps: made.helps() || made.has_stance() || extras.extra_action || !made.aims(),
            cures: vocabulary.bits(&extras.cures),
            steps: if parts.is_empty() { repeat as usize } else { parts.iter().map(|part| part.steps).sum() },
            made: made.clone(),
            to_hit,
            harms,
            unboosted,
            when,
            price,
            inflicts,
            gains,
            on_hit,
            on_miss,
            parts,
            force,
        }
    }

    /// The place of the action that a stat block's order would pick on every turn, if nothing could change that.
    pub(super) fn routine(&self) -> Option<usize> {
        let is_an_attack = |act: &Act| act.price.takes == Some(Timing::Action) && (act.aims || act.force > 0);
        let all =
            Vec::from_iter(self.seat.acts.iter().enumerate().skip(2).filter(|(_, act)| is_an_attack(act)));
        let is_always_open = |act: &Act| {
            act.aims
                && act.when.is_empty()
                && act.price.slot.is_none()
                && act.price.amounts.is_empty()
                && act.made.extras.overcomes.is_none()
        };
        let combos = all.iter().rev().filter(|(_, act)| all.len() == 1 || act.words & words::COMBO != 0);
        let best = combos.max_by_key(|(_, act)| act.force).map(|&(place, _)| place);
        best.filter(|_| all.iter().all(|(_, act)| is_always_open(act)))
    }

    /// The fighter's own attack has the types that its profile gives. Of several parts, the first has any boost. They
    /// count only while they are the dice of that attack.
    fn harms(&self, made: &Move) -> (Vec<Harm>, Option<u32>) {
        let (parts, attack) = (&self.entrant.profile.attack, self.entrant.stats.attack());
        let rolls = || parts.iter().map(|part| part.damage.roll(&attack));
        let span = |roll: &Roll| roll.most() - roll.least();
        let are_its_dice = rolls().map(span).sum::<u32>() == span(&attack) || attack.least() == u32::MAX;
        match made.harms().next() {
            Some(Harm { damage: Damage::Attack, kind: None }) if parts.len() > 1 && are_its_dice => (
                parts.iter().copied().chain(made.harms().skip(1)).collect(),
                Some(rolls().map(Roll::least).sum()),
            ),
            _ => {
                let own = |harm: &Harm| parts.first().filter(|_| harm.damage == Damage::Attack)?.kind;
                (made.harms().map(|harm| Harm { kind: harm.kind.or(own(&harm)), ..harm }).collect(), None)
            }
        }
    }

    fn words(&self, made: &Move, harms: &[Harm], is_attack: bool) -> Words {
        let (vocabulary, extras) = (&self.compiler.vocabulary, &made.extras);
        let inflicted = made.inflicts.iter().chain(
            extras.on_hit.iter().filter(|next| next.extras.save.is_none()).flat_map(|next| &next.inflicts),
        );
        let base = made
            .name
            .rsplit_once(" at level ")
            .filter(|_| extras.slot.is_some())
            .map_or(&*made.name, |(base, _)| base);
        let own = vocabulary.bits(inflicted.flat_map(|each| each.nature.words()).chain([fold(base)]))
            | vocabulary.bits(&extras.tags)
            | harms.iter().filter_map(|harm| harm.kind).fold(0, |all, kind| all | 1 << kind as u8)
            | extras.save.map_or(0, |save| words::SAVE | words::of_ability(save.ability));
        let is_spell = extras.slot.is_some() || own & words::SPELL != 0;
        let mut conditions = made.inflicts.iter().chain(&made.gains);
        let flags = [
            (is_attack, words::ATTACK),
            (is_attack && own & words::RANGED == 0, words::MELEE),
            (is_attack && !is_spell, words::WEAPON),
            (is_spell, words::SPELL | words::MAGICAL),
            (made.combo.is_some(), words::COMBO),
            (extras.takes == Timing::Action, words::ACTION),
            (extras.takes == Timing::Bonus, words::BONUS),
            (extras.takes == Timing::Reaction, words::REACTION),
            (extras.takes == Timing::Legendary, words::LEGENDARY),
            (conditions.any(|each| each.nature.until.contains(&Until::Concentration)), words::CONCENTRATION),
        ];
        flags.into_iter().fold(own, |all, (is_so, word)| if is_so { all | word } else { all })
    }
}

/// Twice the mean damage of any aura that a move gives its user.
fn aura(made: &Move) -> u64 {
    let natures = made
        .gains
        .iter()
        .filter(|_| !made.ally)
        .flat_map(|gains| gains.nature.traits.iter().chain([&*gains.nature]));
    let harms = natures
        .filter(|part| part.on == Some(Trigger::EnemysTurnBegins))
        .flat_map(|part| &part.does)
        .flat_map(|does| does.harms());
    harms
        .map(|harm| *harm.damage.roll(&Roll::fixed(0)))
        .map(|roll| u64::from(roll.least() + roll.most()))
        .sum()
}
