//! The traits that are known by their wording.

use rpg_core::dice::Change;
use rpg_core::monster::Rolls::{Attackers, Attacks};
use rpg_core::monster::{Ability, Endurance, Save, Timing, Trait, Trigger, Until};

use super::deed::Affliction;
use super::draft::Draft;
use crate::reader::grammar::{Feature, Found};
use crate::reader::text::layout::Section;

const BURNT: &str = "burnt";

/// Enough to reach any armor.
const SURE: i32 = 100;

impl Draft<'_> {
    pub fn feature(&mut self, feature: Feature, found: &Found, tests: Vec<String>) -> Option<()> {
        let is_reaction = self.section == Section::Reactions;
        let fits = match feature {
            Feature::SureHit | Feature::Clings | Feature::Leads => self.section == Section::Actions,
            Feature::Parries | Feature::Halves => is_reaction,
            Feature::Smites => self.notes.takes == Some(Timing::Bonus),
            _ => self.section == Section::Traits,
        };
        fits.then_some(())?;
        let (new, number) = (self.of_blow(tests), found.numbers().last());
        let made = match feature {
            Feature::Regenerates => new.with_heal(found.roll()?),
            Feature::Burns => {
                self.deed.trigger.as_ref().filter(|(trigger, _)| *trigger == Trigger::IsHurt)?;
                self.deed.steps[0].gains = Some(Affliction::marker(BURNT, Until::TurnBegins));
                self.traits.pop()?.with_when([format!("not self {BURNT}")])
            }
            Feature::SneakAttack => {
                let part = |tests: &[&str]| Trait::new(self.name).with_when(["weapon"]).with_when(tests);
                self.traits.push(part(&["advantage"]).with_extra(found.harm()?));
                part(&["self helped", "not advantage or disadvantage"]).with_extra(found.harm()?)
            }
            Feature::Smites => new.with_when(["melee", "weapon"]).with_extra(found.harm()?).with_slot(1),
            Feature::Parries => {
                let trigger = self.deed.trigger.take().map(|(_, tests)| tests);
                new.with_when(trigger.unwrap_or_default()).with_armor(number?)
            }
            Feature::Halves => new.with_halves(),
            Feature::Evades => new.with_evades(),
            Feature::Lapses => self.traits.pop()?.with_when(found.tests()),
            Feature::Passes => new.with_passes(),
            Feature::Fortitude => {
                let ability = found.lists().next()?.first().and_then(|word| Ability::named(word))?;
                new.with_endures(Endurance::Save(Save::new(ability, number?.unsigned_abs())))
            }
            Feature::Relentless => new.with_endures(Endurance::UpTo(found.count()?)),
            Feature::Reckless => {
                self.traits
                    .push(new.clone().with_when(["melee", "weapon", "self acting"]).with_advantage(Attacks));
                new.with_when(["not self waiting"]).with_advantage(Attackers)
            }
            Feature::Absorbs => new.with_absorb(found.list()),
            Feature::SureHit => new.with_when(["target grappled", "target marked"]).with_to_hit(SURE),
            Feature::Clings => {
                self.deed.steps[0].when.push("not self holding".into());
                new.with_when(["target grappled", "target marked"]).with_advantage(Attacks)
            }
            Feature::Leads => {
                let die = Change::Gain(found.roll()?);
                (self.deed.is_for_ally, self.deed.targets) = (true, u32::MAX);
                self.open(&self.affected(), Vec::new())?.change(&|each| each.with_bonus_die(die));
                return Some(());
            }
            Feature::MagicWeapons => {
                self.notes.has_magic_weapons = true;
                return Some(());
            }
        };
        self.traits.push(made);
        Some(())
    }
}
