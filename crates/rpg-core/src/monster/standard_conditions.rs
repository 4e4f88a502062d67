//! The conditions that every tabletop fighter knows, as data.

use alloc::string::String;
use alloc::vec::Vec;

use super::Rolls::{Attackers, Attacks, Saves};
use super::{Trait, Until, is_usual};
use crate::text::fold;

impl Trait {
    pub(crate) const STANDARD: [&str; 13] = [
        "blinded",
        "charmed",
        "frightened",
        "grappled",
        "incapacitated",
        "invisible",
        "paralyzed",
        "petrified",
        "poisoned",
        "prone",
        "restrained",
        "stunned",
        "unconscious",
    ];

    fn standard(name: &str) -> Option<Self> {
        let (new, when) = (Self::default, |test| Self::default().with_when([test]));
        let until = |until, effects| Self { until: [until].into(), ..effects };
        let helpless =
            || new().with_skips().with_advantage(Attackers).with_trait(when("str or dex").with_fails());
        let open = || when("melee").with_criticals(Attackers);
        let low = || when("ranged").with_disadvantage(Attackers);
        Some(match name {
            "blinded" => new().with_disadvantage(Attacks).with_advantage(Attackers),
            "charmed" => until(Until::SourceFalls, new().with_forbids(["source"])),
            "frightened" => until(Until::SourceFalls, new().with_disadvantage(Attacks)),
            "grappled" => until(Until::SourceStops, new().with_forbids(["standing"])),
            "incapacitated" => new().with_skips(),
            "invisible" => new().with_advantage(Attacks).with_disadvantage(Attackers),
            "paralyzed" => helpless().with_trait(open()),
            "petrified" => helpless().with_resist(["all"]).with_immune(["poison", "poisoned"]),
            "poisoned" => new().with_disadvantage(Attacks),
            "prone" => {
                let near = when("melee").with_advantage(Attackers);
                until(Until::Stands, new().with_disadvantage(Attacks).with_trait(near).with_trait(low()))
            }
            "restrained" => {
                let slow = when("dex").with_disadvantage(Saves);
                Self::standard("blinded")?.with_forbids(["standing"]).with_trait(slow)
            }
            "stunned" => helpless(),
            "unconscious" => helpless().with_trait(open()).with_trait(low()),
            _ => return None,
        })
    }

    /// Whether it does anything but by its name and its tags.
    pub(crate) fn has_effects(&self) -> bool {
        let (name, until, tags) = Default::default();
        !is_usual(&Self { name, until, tags, fades: false, save: None, ..self.clone() })
    }

    /// A condition's name, and its tags.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        [fold(&self.name)].into_iter().chain(self.tags.iter().cloned())
    }

    /// The standard conditions whose effects a condition has.
    pub(crate) fn standard_parts(&self) -> Vec<Self> {
        self.words().skip(self.has_effects().into()).filter_map(|word| Self::standard(&word)).collect()
    }

    /// All that ends a condition, but its turns and its save.
    pub(crate) fn endings(&self) -> Vec<Until> {
        let standard = self.standard_parts().into_iter().flat_map(|part| part.until);
        // One that is told how it ends is not also ended by standing.
        let has_own = self.fades || self.save.is_some() || !self.until.is_empty();
        standard.filter(|&until| !(has_own && until == Until::Stands)).chain(self.until.clone()).collect()
    }

    /// Whether any part of a condition is bad for its bearer.
    pub(crate) fn is_drawback(&self) -> bool {
        [self.attack, self.defense, self.armor, self.to_hit, self.saves].iter().any(|&change| change < 0)
            || self.hurt.or(self.penalty_die).is_some()
            || self.skips
            || self.fails
            || !self.forbids.is_empty()
            || !self.vulnerable.is_empty()
            || self.advantage.contains(&Attackers)
            || self.disadvantage.iter().any(|&rolls| rolls != Attackers)
            || self.traits.iter().chain(&self.standard_parts()).any(Self::is_drawback)
    }

    /// Whether a condition asks for any of the tabletop's rules.
    pub(crate) fn is_tabletop(&self) -> bool {
        let Self { fades, attack, defense, armor, to_hit, hurt, hurt_type, heal, skips, .. } = *self;
        let plain = Self {
            fades,
            attack,
            defense,
            armor,
            to_hit,
            hurt,
            hurt_type,
            heal,
            skips,
            ..Self::new(&self.name)
        };
        *self != plain || !self.has_effects()
    }
}
