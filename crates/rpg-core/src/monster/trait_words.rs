//! A trait in words, so that no author has to describe one.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Cost, Endurance, Move, Profile, Subject, Test, Timing, Trait, Trigger, Until};

pub(super) fn listed(things: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(things.into_iter().map(|thing| thing.to_string())).join(between)
}

fn labelled(label: &str, things: &[impl core::fmt::Display]) -> Option<String> {
    (!things.is_empty()).then(|| format!("{label} {}", listed(things, " and ")))
}

pub(super) fn test(test: &Test) -> String {
    let lead = match (test.subject, test.is_negated) {
        (Subject::Move, false) => "when",
        (Subject::Move, true) => "unless",
        (Subject::Bearer, false) => "while",
        (Subject::Bearer, true) => "not while",
        (Subject::Other, false) => "if the target is",
        (Subject::Other, true) => "unless the target is",
    };
    format!("{lead} {}", test.words.join(" or "))
}

fn occasion(trigger: Trigger) -> String {
    match trigger {
        Trigger::TurnBegins | Trigger::TurnEnds => format!("when its {trigger}"),
        Trigger::EnemysTurnBegins => format!("when an {trigger}"),
        Trigger::Fells => "when it fells an enemy".into(),
        _ => format!("when it {trigger}"),
    }
}

fn end(until: Until) -> String {
    match until {
        Until::TurnBegins | Until::TurnEnds => format!("its {until}"),
        Until::Stands | Until::Attacks | Until::Saves => format!("it {until}"),
        Until::Hurt | Until::Attacked => format!("it is {until}"),
        Until::Concentration => "concentration ends".into(),
        _ => format!("the {until}"),
    }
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
    let cost = cost.map(|Cost { pool, amount }| format!("costs {amount} {pool}"));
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
            Some(trigger) => format!("{} [{}]", occasion(trigger), made.summary()),
            None => made.summary(),
        });
        let ends =
            Vec::from_iter(self.until.iter().copied().filter(|&until| until != Until::BattleEnds).map(end));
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
            (!self.forbids.is_empty()).then(|| format!("no {}", listed(&self.forbids, " or "))),
            self.endures.map(|endurance| match endurance {
                Endurance::Always => "stays at 1 health".into(),
                Endurance::UpTo(most) => format!("stays at 1 health against {most} or less"),
                Endurance::Save(save) => format!("stays at 1 health on {save} + the damage"),
            }),
            does,
            (!self.when.is_empty()).then(|| listed(self.when.iter().map(test), ", ")),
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
