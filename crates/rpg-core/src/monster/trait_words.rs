//! A trait in words, so that no author has to describe one.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Cost, Endurance, Move, Profile, Test, Timing, Trait, Until};

pub(super) fn listed(things: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(things.into_iter().map(|thing| thing.to_string())).join(between)
}

fn labelled(label: &str, things: &[impl core::fmt::Display]) -> Option<String> {
    (!things.is_empty()).then(|| format!("{label} {}", listed(things, " and ")))
}

pub(super) fn tests(tests: &[Test]) -> Option<String> {
    labelled("when", tests)
}

pub(super) fn price(takes: Option<Timing>, cost: Option<&Cost>, slot: Option<u32>) -> Option<String> {
    let timing = takes.and_then(|takes| match takes {
        Timing::Action => None,
        Timing::Bonus => Some("a bonus action"),
        Timing::Reaction => Some("a reaction"),
        Timing::Free => Some("no action"),
        Timing::Legendary => Some("a legendary action"),
        Timing::Part => Some("only in a combo"),
    });
    let cost = cost.map(|Cost { pool, amount }| format!("{amount} {pool}"));
    let parts = [timing.map(Into::into), cost, slot.map(|level| format!("slot {level}"))];
    Some(listed(parts.into_iter().flatten(), ", ")).filter(|price| !price.is_empty())
}

impl Trait {
    /// What it does, in a few words. A standard condition's own effects are not among them.
    pub fn summary(&self) -> String {
        let numbers = [
            ("attack", self.attack),
            ("defense", self.defense),
            ("armor", self.armor),
            ("to hit", self.to_hit),
            ("to saves", self.saves),
        ];
        let numbers = numbers.into_iter().filter(|&(_, change)| change != 0);
        let flags = [
            (self.skips, "cannot act"),
            (self.halves, "takes half of a hit"),
            (self.evades, "takes none on a save, or else half"),
            (self.fails, "fails saves"),
            (self.passes, "passes a failed save"),
            (self.rerolls, "rolls a failed save again"),
        ];
        let kind = self.hurt_type.map(|kind| format!(" {kind}")).unwrap_or_default();
        let does = self.does.as_ref().map(|made| match self.on {
            Some(trigger) => format!("on \"{trigger}\" [{}]", made.summary()),
            None => made.summary(),
        });
        let ends = Vec::from_iter(self.until.iter().filter(|&&until| until != Until::BattleEnds));
        let rest = [
            labelled("advantage for", &self.advantage),
            labelled("disadvantage for", &self.disadvantage),
            labelled("critical hits for", &self.criticals),
            self.critical_on.map(|face| format!("critical on {face}")),
            self.bonus_die.map(|die| format!("+{die} on a d20")),
            self.penalty_die.map(|die| format!("-{die} on a d20")),
            self.extra.map(|harm| format!("+{harm} on a hit")),
            labelled("resists", &self.resist),
            labelled("immune to", &self.immune),
            labelled("vulnerable to", &self.vulnerable),
            labelled("absorbs", &self.absorb),
            labelled("no", &self.forbids),
            self.endures.map(|endurance| match endurance {
                Endurance::Always => "stays at 1 health".into(),
                Endurance::UpTo(most) => format!("stays at 1 health against {most} or less"),
                Endurance::Save(save) => format!("stays at 1 health on {save} + the damage"),
            }),
            does,
            tests(&self.when),
            price(self.takes, self.cost.as_ref(), self.slot),
            self.uses.map(|uses| format!("{uses} a day")),
        ];
        let words = numbers
            .map(|(stat, change)| format!("{change:+} {stat}"))
            .chain(self.hurt.map(|hurt| format!("loses {hurt}{kind} a turn")))
            .chain(self.heal.map(|heal| format!("regains {heal} a turn")))
            .chain(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, words)| words.into()))
            .chain(rest.into_iter().flatten())
            .chain(self.traits.iter().map(Self::summary))
            .chain(self.save.map(|save| format!("a DC {} {} save ends it", save.dc, save.ability.name())))
            .chain((!ends.is_empty()).then(|| format!("until {}", listed(ends, " or "))));
        listed(words, ", ")
    }
}

impl Profile {
    /// What it resists, and its traits and some moves by name.
    pub(super) fn outline(&self, moves: &[Move]) -> String {
        let lists =
            [("resists", &self.resist), ("immune to", &self.immune), ("vulnerable to", &self.vulnerable)];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let mut names = Vec::new();
        for name in self.traits.iter().map(Trait::name).chain(moves.iter().map(Move::name)) {
            names.extend((!name.is_empty() && !names.contains(&name)).then_some(name));
        }
        let names = (!names.is_empty()).then(|| names.join(", "));
        listed(
            names.into_iter().chain(lists.map(|(label, list)| format!("{label} {}", list.join(", ")))),
            "; ",
        )
    }
}
