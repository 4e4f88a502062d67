//! A move in words, so that no author has to describe one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::trait_words::{listed, price, test};
use super::{Condition, Damage, Move, Subject, Test};
use crate::dice::Chance;

/// To a tenth, and never rounded to all or nothing.
pub(super) fn percent(chance: Chance) -> String {
    match (u64::from(chance.hits()) * 2000 / u64::from(chance.out_of())).div_ceil(2) {
        0 if chance.hits() > 0 => "under 0.1%".into(),
        1000 if chance.hits() < chance.out_of() => "over 99.9%".into(),
        tenths if tenths % 10 == 0 => format!("{}%", tenths / 10),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

impl Move {
    /// What it does, in a few words: "attack ×3, you take ×2".
    pub fn summary(&self) -> String {
        let is_certain = |chance: Chance| chance.foregone() == Some(true);
        let times = if self.times == 1 { String::new() } else { format!(" ×{}", self.times) };
        let condition = |verb: &str, condition: &Condition| {
            let chance =
                if is_certain(condition.chance) { String::new() } else { percent(condition.chance) + " " };
            let phrase = Condition::phrase(&condition.nature.name, condition.turns());
            match condition.nature.summary() {
                effects if effects.is_empty() => format!("{chance}{verb} {phrase}"),
                effects => format!("{chance}{verb} {phrase} [{effects}]"),
            }
        };
        let extras = &self.extras;
        let follows = |lead: &str, moves: &[Self]| {
            (!moves.is_empty()).then(|| format!("{lead} [{}]", listed(moves.iter().map(Self::summary), "; ")))
        };
        let (allies, are) = match self.targets {
            0 | 1 => ("an ally".into(), "is"),
            Self::ALL => ("every ally".into(), "is"),
            most => (format!("up to {most} allies"), "are"),
        };
        let names_allies = self.ally && (self.heal.is_some() || self.gains.is_some());
        // That it does not begin again what still lasts goes without saying.
        let is_news = |test: &&Test| {
            let is_gained = |word: &String| {
                self.gains.iter().any(|gains| gains.nature.name == *word || gains.nature.tags.contains(word))
            };
            !(test.is_negated && test.subject == Subject::Bearer && test.words.iter().all(is_gained))
        };
        let tests = listed(extras.when.iter().filter(is_news).map(test), ", ");
        let parts = [
            extras.save.map(|save| format!("DC {} {}", save.dc, save.ability.name())),
            self.combo.as_ref().map(|names| names.join(" + ")),
            self.damage.map(|damage| match damage {
                _ if !extras.harms.is_empty() => listed(&extras.harms, " plus ") + &times,
                Damage::Attack => format!("attack{times}"),
                Damage::Roll(roll) => format!("{roll} damage{times}"),
            }),
            (self.critical.hits() > 0).then(|| format!("{} critical", percent(self.critical))),
            self.drain.then(|| "drains".into()),
            (self.poison > 0).then(|| format!("poison {}", self.poison)),
            (self.stun.hits() > 0).then(|| {
                if is_certain(self.stun) { "stuns".into() } else { format!("{} stun", percent(self.stun)) }
            }),
            self.inflicts.as_ref().map(|inflicts| condition("leaves", inflicts)),
            self.hit
                .filter(|&hit| self.aims() && !is_certain(hit))
                .map(|hit| format!("{} to hit", percent(hit))),
            self.to_hit.map(|bonus| format!("{bonus:+} to hit")),
            self.half_on_miss
                .then(|| if extras.save.is_some() { "half on a save" } else { "half on a miss" }.into()),
            extras.slays.then(|| "slays".into()),
            extras.subdues.then(|| "subdues".into()),
            extras.withers.then(|| "withers".into()),
            extras.overcomes.map(|health| format!("on up to {health} health")),
            extras.repeat.map(|times| format!("{times} times")),
            follows("then", &extras.on_hit),
            follows("or else", &extras.on_miss),
            extras.temporary.map(|health| format!("{health} temporary health")),
            (!extras.cures.is_empty()).then(|| format!("cures {}", extras.cures.join(" or "))),
            extras.extra_action.then(|| "another action".into()),
            (self.targets > 1 && !names_allies).then(|| match self.targets {
                Self::ALL => "every target".into(),
                most => format!("up to {most} targets"),
            }),
            self.heal.map(
                |heal| if self.ally { format!("heals {allies} {heal}") } else { format!("heals {heal}") },
            ),
            self.gains.as_ref().map(|gains| {
                condition(&if self.ally { format!("{allies} {are}") } else { "becomes".into() }, gains)
            }),
            self.revive.then(|| "revives".into()),
            (self.block > 0).then(|| format!("blocks {}", self.block)),
            (self.exposed != 1).then(|| format!("you take ×{}", self.exposed)),
            self.then.as_ref().map(|next| format!("then {next}")),
            (!tests.is_empty()).then_some(tests),
            extras.recharge.map(|least| format!("recharge {least}")),
            price(Some(extras.takes), extras.cost.as_ref(), extras.slot),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "waits".into() } else { parts.join(", ") }
    }
}
