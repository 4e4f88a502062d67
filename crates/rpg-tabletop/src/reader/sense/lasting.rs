//! The clauses of what lasts: conditions and how they end, and traits.

use rpg_core::monster::Rolls::{Attackers, Attacks, Saves};
use rpg_core::monster::{DamageType, Move, Trait, Trigger, Until};
use rpg_core::roll;

use super::deed::{Affliction, Aim, Link, roll_of};
use super::draft::Draft;
use crate::reader::grammar::{Clause, Effect, Found, Meaning, Side};
use crate::reader::text::terms::IDLE_CONDITIONS;

const FULL: &str = "full";

impl Draft<'_> {
    pub fn afflict(&mut self, clause: &Clause, tests: Vec<String>) -> Option<()> {
        let (found, provided) = (&clause.found, clause.provided.clone());
        match clause.meaning {
            Meaning::Suffers if self.thread.subject == Side::Me && !self.is_active() => {
                (found.list() == ["invisible"]).then_some(())?;
                self.hold(tests, &|each| each.with_advantage(Attacks).with_disadvantage(Attackers))?;
            }
            Meaning::Suffers => {
                // A creature that gives itself any other has a reason that is not understood.
                (self.thread.subject == Side::Target || found.list() == ["invisible"]).then_some(())?;
                (!found.list().contains(&"exhaustion")).then_some(())?;
                let mut names = found.list().to_vec();
                names.sort_by_key(|name| IDLE_CONDITIONS.contains(name));
                for name in names {
                    // Prone ends by itself, whatever ends the rest.
                    self.sentence.is_open &= name != "prone" && tests.is_empty();
                    let standard = &mut self.open(name, tests.clone())?.standard;
                    standard.extend(
                        (!IDLE_CONDITIONS.contains(&name) && !standard.contains(&name)).then_some(name),
                    );
                    self.sentence.is_open &= name != "prone";
                }
            }
            Meaning::Marked => {
                self.sentence.is_open = false;
                self.open(found.tests().first()?, provided)?;
            }
            Meaning::Attaches => {
                (self.thread.subject, self.sentence.is_open) = (Side::Target, false);
                let hold = self.open("grappled", provided)?;
                hold.standard.push("grappled");
                hold.is_clung = true;
                self.sentence.is_open = false;
            }
            Meaning::Drinks => {
                let last = self.last()?;
                let twice_average =
                    last.drain.map(|roll| roll.least() + roll.most()).filter(|&sum| sum > 0)?;
                // The bearer has a turn before the first drink, and one after the last.
                last.turns = Some((2 * found.count()?).div_ceil(twice_average).clamp(1, 100) + 1);
            }
            Meaning::Engulfs => {
                let (name, whom) = tests.split_first()?;
                self.thread.has_target |= !whom.is_empty() && self.is_active();
                (self.thread.subject, self.sentence.is_open) = (Side::Target, false);
                self.open(name, whom.into())?.until.push(Until::SourceFalls);
                self.deed.steps[0].when.push(format!("not target {name}"));
            }
            Meaning::Releases => {
                let free = Trait::default().with_on(Trigger::TurnBegins).with_when(["self grappled"]);
                let free = free.with_does(Move::new("").with_cures(["grappled"]));
                self.last()?.change(&|each| each.with_trait(free.clone()));
            }
            Meaning::Fills => {
                let place = self.deed.add(Link::Hit(self.thread.last?.0), Vec::new());
                self.deed.steps[place].gains = Some(Affliction::marker(FULL, Until::BattleEnds));
                self.deed.steps[0].when.push(format!("not self {FULL}"));
            }
            Meaning::Burning => {
                self.sentence.is_open = false;
                self.open("burning", provided)?
                    .change(&|each| each.with_hurt(roll!("1d4"), Some(DamageType::Fire)));
            }
            // A condition hurts once however many gave it, so each that clings drains in its own turn.
            Meaning::Bleeds if found.save().is_none() && self.last().is_some_and(|last| last.is_clung) => {
                let harm = found.harm()?;
                self.last()?.drain = roll_of(&harm);
                let drain = Move::new("").with_harm(harm).with_when(["target grappled", "target marked"]);
                self.traits.push(Trait::new(self.name).with_on(Trigger::TurnBegins).with_does(drain));
            }
            Meaning::Bleeds => {
                let harm = found.harm()?;
                let roll = roll_of(&harm)?;
                self.sentence.is_open |= self.thread.last.is_some();
                self.thread.subject = Side::Target;
                let name = self.name;
                let affliction = self.open(&self.affected(), tests)?;
                affliction.change(&|each| match found.save() {
                    Some(save) => {
                        let blow = Move::new(name).with_save(save).with_harm(harm).with_on_self();
                        each.with_trait(Trait::default().with_on(Trigger::TurnBegins).with_does(blow))
                    }
                    None => each.with_hurt(roll, harm.kind),
                });
            }
            Meaning::Relapses => {
                let (place, _) = self.thread.last?;
                let Aim::Save(save) = self.deed.steps[self.thread.base].aim else { return None };
                self.end_last(&[Until::TurnEnds])?;
                self.thread.base = self.deed.add(Link::Relapse(place), Vec::new());
                self.deed.steps[self.thread.base].aim = Aim::Save(save);
                self.sentence = Default::default();
            }
            Meaning::Upon(rolls) => {
                let is_advantage = self.sentence.is_advantage?;
                if let Some(rolls) = rolls {
                    let edge = if is_advantage { Trait::with_advantage } else { Trait::with_disadvantage };
                    self.hold(tests, &|each| edge(each, rolls))?;
                }
            }
            Meaning::Holds(effect) => self.effect(effect, found, tests)?,
            _ => return None,
        }
        Some(())
    }

    fn effect(&mut self, effect: Effect, found: &Found, tests: Vec<String>) -> Option<()> {
        let number = found.numbers().next().unwrap_or(0);
        if effect == Effect::NextAttacker {
            (self.thread.subject, self.sentence.is_open) = (Side::Target, false);
        }
        self.hold(tests, &|each| match effect {
            Effect::Forbids(word) => each.with_forbids([word]),
            Effect::Armor => each.with_armor(number),
            Effect::Exposed | Effect::NextAttacker => each.with_advantage(Attackers),
            Effect::NextAttack => each.with_disadvantage(Attacks),
            Effect::Shrouded => each.with_disadvantage(Attackers),
            Effect::Opening => each.with_advantage(Attacks),
            Effect::Strong => each.with_advantage(Saves),
            Effect::Criticals => each.with_criticals(Attacks),
            Effect::Immune => each.with_immune(found.list()),
            Effect::Sleepless => each.with_immune(["asleep"]),
            Effect::Resists => each.with_resist(found.list()),
        })?;
        match effect {
            Effect::NextAttack => self.end_last(&[Until::Attacks]),
            Effect::NextAttacker => self.end_last(&[Until::Attacked, Until::SourcesTurnBegins]),
            _ => Some(()),
        }
    }

    /// Gives an effect to the subject: for good, or as a condition.
    fn hold(&mut self, tests: Vec<String>, change: &dyn Fn(Trait) -> Trait) -> Option<()> {
        let is_mine = self.thread.subject == Side::Me;
        // What an attacker has against whomever it grapples needs no condition of its own.
        if is_mine
            && (!self.is_active()
                || self.deed.is_attack() && tests.iter().any(|test| test == "target marked"))
        {
            self.traits.push(change(self.of_blow(tests)));
            return Some(());
        }
        // One sentence may name a curse, and the next say what it does.
        let is_unfinished = self.last().is_some_and(|last| last.standard.is_empty() && !last.is_timed);
        self.sentence.is_open |=
            is_unfinished && self.sentence.tests.is_empty() || is_mine && self.deed.head().gains.is_some();
        let affliction = self.open(&self.affected(), Vec::new())?;
        let part = |whole: Trait| whole.with_trait(change(Trait::default().with_when(&tests)));
        affliction.change(if tests.is_empty() { change } else { &part });
        Some(())
    }

    pub fn affected(&self) -> String {
        format!("affected by {}", self.name)
    }

    /// The subject's condition that still takes effects, or else a new one.
    pub fn open(&mut self, name: &str, tests: Vec<String>) -> Option<&mut Affliction> {
        let side = if self.deed.is_for_ally { Side::Me } else { self.thread.subject };
        if !self.sentence.is_open || self.thread.last.is_none_or(|(_, last)| last != side) {
            let mut place = if side == Side::Me { self.own_step(tests) } else { self.step(tests) }?;
            if self.deed.steps[place].affliction(side).is_some() {
                place = self.deed.add(Link::Hit(place), Vec::new());
            }
            // A worse failure deepens a condition, so it spares whoever is immune to that.
            if let Link::Hit(parent) = self.deed.steps[place].link
                && self.deed.steps[place].when == ["badly"]
            {
                let milder =
                    self.deed.steps[parent].inflicts.as_ref().map(|each| format!("target {}", each.name()));
                self.deed.steps[place].when.extend(milder);
            }
            let mut new = Affliction::new(name);
            new.until.clone_from(&self.sentence.until);
            new.is_timed = !new.until.is_empty();
            *self.deed.steps[place].affliction(side) = Some(new);
            self.thread.last = Some((place, side));
        }
        (self.sentence.is_open, self.sentence.is_current) = (true, true);
        self.last()
    }

    fn last(&mut self) -> Option<&mut Affliction> {
        let (place, side) = self.thread.last?;
        self.deed.steps[place].affliction(side).as_mut()
    }

    fn end_last(&mut self, endings: &[Until]) -> Option<()> {
        let last = self.last()?;
        last.is_timed = true;
        let is_held = last.standard.contains(&"grappled");
        for &ending in endings.iter().filter(|&&ending| !(is_held && ending == Until::SourceStops)) {
            last.until.extend((!last.until.contains(&ending)).then_some(ending));
        }
        Some(())
    }

    /// A clause that says how long.
    pub fn time(&mut self, clause: &Clause) -> Option<()> {
        let is_of_last = self.sentence.is_current && clause.follows.is_some();
        match clause.meaning {
            Meaning::Lasts(endings) if is_of_last => {
                self.end_last(endings)?;
                self.sentence.is_open = false;
            }
            Meaning::Lasts(endings) if clause.follows.is_none() => self.sentence.until = endings.into(),
            Meaning::Rounds if is_of_last => {
                self.last()?.turns = clause.found.count().filter(|turns| (1..10).contains(turns));
                self.sentence.is_open = false;
            }
            // What has no bearing may last as long as it likes.
            Meaning::Lasts(_) | Meaning::Rounds
                if matches!(clause.follows, Some(Meaning::Aside | Meaning::Upon(None))) => {}
            Meaning::Lasts(_) | Meaning::Rounds => return None,
            Meaning::Meanwhile if is_of_last => self.tie()?,
            Meaning::Meanwhile if self.sentence.tests.is_empty() => {
                self.thread.subject = self.thread.last?.1;
                (self.sentence.is_open, self.sentence.is_current) = (true, true);
            }
            Meaning::Meanwhile => self.sentence.until = self.last()?.until.clone(),
            Meaning::Ends(ending) => self.end_last(&[ending])?,
            Meaning::Shakes => {
                let Aim::Save(save) = self.deed.steps[self.thread.base].aim else { return None };
                let last = self.last()?;
                let again = Move::new("")
                    .with_save(save)
                    .with_on_self()
                    .with_on_miss(Move::new("").with_cures([last.name()]));
                let shaken = Trait::default()
                    .with_on(Trigger::IsHurt)
                    .with_when(clause.found.tests())
                    .with_does(again);
                last.change(&|each| each.with_trait(shaken.clone()));
            }
            Meaning::Repeats => {
                let base = self.thread.base;
                let Aim::Save(save) = self.deed.steps[base].aim else { return None };
                let (is_hard, last) = (!clause.found.tests().is_empty(), self.last()?);
                if is_hard {
                    let hard = Trait::default().with_when([last.name()]).with_disadvantage(Saves);
                    last.change(&|each| each.with_trait(hard.clone()));
                }
                let afflictions =
                    self.deed.steps[base..].iter_mut().filter_map(|step| step.inflicts.as_mut());
                afflictions.filter(|each| each.standard != ["prone"]).for_each(|each| each.save = Some(save));
            }
            _ => {}
        }
        Some(())
    }

    /// Takes back a condition whose ending was not understood, which would otherwise last the whole battle.
    pub fn drop_endless(&mut self) {
        let is_endless = |last: &mut Affliction| {
            let ends_itself = last.standard.iter().any(|name| ["grappled", "prone"].contains(name));
            last.until.is_empty() && last.save.is_none() && last.turns.is_none() && !ends_itself
        };
        if self.last().is_some_and(is_endless)
            && let Some((place, side)) = self.thread.last.take()
        {
            *self.deed.steps[place].affliction(side) = None;
        }
    }

    /// Makes the last condition end when the one before it does.
    fn tie(&mut self) -> Option<()> {
        let (place, _) = self.thread.last?;
        let earlier = self.deed.steps[..place].iter().rev().find_map(|step| step.inflicts.clone());
        if let Some(Affliction { standard, until, turns, save, .. }) = earlier {
            self.end_last(&until)?;
            self.end_last(if standard.contains(&"grappled") { &[Until::SourceStops] } else { &[] })?;
            let last = self.last()?;
            (last.turns, last.save) = (turns, save);
        }
        Some(())
    }
}
