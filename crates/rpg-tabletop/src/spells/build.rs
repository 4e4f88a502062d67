//! Turns a row of the table into a caster's moves and traits.

use rpg_core::dice::{Chance, Change, Roll};
use rpg_core::monster::{
    Condition, DamageType, Endurance, Harm, Higher, Move, Pool, Refill, Save, Timing, Trait, Until,
};
use rpg_core::roll;

use super::keys::{Amount, Effect, Key, Row};
use super::{Casting, HIGHEST_LEVEL, Healing, Payment, Spell};

pub(super) fn casting(spell: &Spell, row: &Row, payment: Payment<'_>) -> Casting {
    let mut builder = Builder::new(spell, row, spell.level, row.name.into());
    if let [Key::Reaction(effects)] = row.keys {
        let reaction = builder.nature(row.name, effects).with_takes(Timing::Reaction);
        let paid = match payment {
            Payment::AtWill => reaction,
            Payment::PerDay(uses) => reaction.with_uses(uses),
            Payment::Slots { .. } => reaction.with_slot(spell.level),
            Payment::Pool { name, amount } => reaction.with_cost(name, amount),
        };
        return Casting { traits: vec![paid], ..builder.made };
    }
    let first = builder.whole();
    let Builder { mut made, higher, inner_step, .. } = builder;
    let paid = match payment {
        Payment::PerDay(uses) => first.with_uses(uses),
        Payment::Pool { name, amount } => first.with_cost(name, amount),
        Payment::Slots { highest } if spell.level > 0 => {
            // `higher` reaches only a move's own rolls, so a spell that grows within is written out for each level.
            if let Some(step) = inner_step {
                for level in (spell.level..=highest.min(HIGHEST_LEVEL)).step_by(step.into()).skip(1) {
                    let mut builder =
                        Builder::new(spell, row, level, format!("{} at level {level}", row.name));
                    made.moves.push(builder.whole().with_slot(level));
                    made.moves.append(&mut builder.made.moves);
                }
            }
            let grows = inner_step.is_none() && highest > spell.level;
            first.with_slot(spell.level).with_higher(if grows { higher } else { Higher::default() })
        }
        Payment::AtWill | Payment::Slots { .. } => first,
    };
    made.moves.insert(0, paid);
    made
}

/// One spell at one level.
struct Builder<'a> {
    spell: &'a Spell,
    row: &'a Row,
    name: String,
    /// The levels of slot above the spell's own.
    above: u32,
    /// All but the casting itself.
    made: Casting,
    higher: Higher,
    /// The levels that it takes for a roll to grow which `higher` cannot reach.
    inner_step: Option<u8>,
    /// What is still to be added to a roll of damage.
    bonus_damage: i32,
}

/// Where a move stands in a spell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Casting,
    Again,
    Within,
}

impl<'a> Builder<'a> {
    fn new(spell: &'a Spell, row: &'a Row, level: u32, name: String) -> Self {
        let (above, bonus_damage) = (level - u32::from(row.level), spell.bonus_damage);
        let (made, higher) = Default::default();
        Self { spell, row, name, above, made, higher, inner_step: None, bonus_damage }
    }

    fn whole(&mut self) -> Move {
        self.made_of(self.name.clone(), self.row.keys, Place::Casting)
    }

    /// How many times a cantrip rolls its dice.
    fn tier(&self) -> u32 {
        let reached =
            [5, 11, 17].into_iter().filter(|&level| self.row.level == 0 && self.spell.caster.level >= level);
        1 + reached.count() as u32
    }

    fn roll(&mut self, amount: Amount, place: Place, times: u32, added: i32) -> Roll {
        if growth(amount).is_some() && (place != Place::Casting || amount.step > 1) {
            self.inner_step = Some(amount.step);
        }
        let steps = self.above / u32::from(amount.step);
        let modifier = if amount.adds_modifier { self.spell.caster.modifier } else { 0 };
        let points = i32::from(amount.bonus) + i32::from(amount.more_points) * steps as i32;
        let count = u32::from(amount.count) * times + u32::from(amount.more_dice) * steps;
        dice(count, amount.sides, points.saturating_add(modifier).saturating_add(added))
    }

    /// A roll of the move's own, whose growth `raise` notes.
    fn growing(&mut self, amount: Amount, place: Place, raise: fn(Higher, Roll) -> Higher) -> Roll {
        self.note(amount, raise);
        self.roll(amount, place, 1, 0)
    }

    fn note(&mut self, amount: Amount, raise: fn(Higher, Roll) -> Higher) {
        self.higher = growth(amount).map_or(self.higher, |more| raise(self.higher, more));
    }

    fn made_of(&mut self, name: String, keys: &[Key], place: Place) -> Move {
        let (caster, mut made, mut targets) = (self.spell.caster, Move::new(name), 1);
        let has_ally = keys.iter().any(|key| matches!(key, Key::Ally)) && !self.spell.is_self_only;
        for &key in keys {
            match key {
                Key::Cone(feet) => targets = feet.div_ceil(10).into(),
                Key::Sphere(feet) | Key::Cube(feet) => targets = feet.div_ceil(5).into(),
                Key::Line(feet) => targets = feet.div_ceil(30).into(),
                Key::Targets(count) => targets = count.into(),
                Key::MoreTargets if !self.spell.is_self_only => {
                    (targets, self.higher) = (targets + self.above, self.higher.with_targets(1));
                }
                _ => {}
            }
            made = match key {
                Key::Bonus => made.with_takes(Timing::Bonus),
                Key::Melee | Key::Ranged => {
                    let made = made.with_tags(matches!(key, Key::Ranged).then_some("ranged"));
                    let is_usual = place != Place::Within && self.spell.usual_to_hit == Some(caster.to_hit);
                    if is_usual { made } else { made.with_to_hit(caster.to_hit) }
                }
                Key::Unerring => made.with_hit(Chance::percent(100)),
                Key::Save(ability) => made.with_save(Save::new(ability, caster.dc)),
                Key::Half => made.with_half_on_miss(),
                Key::Deals(amount, kind) => self.harming(made, amount, kind, place, self.tier()),
                Key::Strikes(amount, kind) => self.harming(made, amount, kind, place, 1),
                Key::Darts(count) => {
                    self.higher = self.higher.with_repeat(1);
                    made.with_repeat(u32::from(count) + self.above)
                }
                Key::Beams => made.with_repeat(self.tier()),
                Key::Only(test) => made.with_when([test]),
                Key::Overcomes(amount) => {
                    made.with_overcomes(self.growing(amount, place, Higher::with_overcomes))
                }
                Key::Slays => made.with_slays(),
                Key::Withers => made.with_withers(),
                Key::Inflicts(name, effects) => made.with_inflicts(self.condition(name, effects)),
                Key::OnHit(next) => made.with_on_hit(self.made_of(String::new(), next, Place::Within)),
                Key::OnMiss(next) => made.with_on_miss(self.made_of(String::new(), next, Place::Within)),
                Key::OnSelf => made.with_on_self(),
                Key::Ally if has_ally => made.with_ally(),
                Key::Heals(amount) => self.healing(made, amount, place),
                Key::Temporary(amount) => {
                    made.with_temporary(self.growing(amount, place, Higher::with_temporary))
                }
                Key::Cures(conditions) => made.with_cures(conditions),
                Key::Gains(name, effects) => {
                    // Nobody need weigh casting on themselves what they have already.
                    let lacks = (place == Place::Casting && !has_ally).then(|| format!("not self {name}"));
                    made.with_gains(self.condition(name, effects)).with_when(lacks)
                }
                Key::Again(until, again) => self.sustained(made, until, again),
                _ => made,
            };
        }
        if made.aims() || has_ally {
            made = made.with_targets(targets);
        }
        if made.aims() || place != Place::Within { made.with_tags(["spell"]) } else { made }
    }

    fn harming(
        &mut self,
        mut made: Move,
        amount: Amount,
        kind: DamageType,
        place: Place,
        times: u32,
    ) -> Move {
        let mut added = std::mem::take(&mut self.bonus_damage);
        if added > 0 && self.row.keys.iter().any(|key| matches!(key, Key::Darts(_))) {
            // Only one of the darts has it.
            let boost = Move::new("").with_harm(Harm::new(dice(0, 0, std::mem::take(&mut added)), kind));
            let pool = format!("boon of {}", self.row.name);
            self.made.pools.push(Pool::new(&pool, 1).with_refills(Refill::EachTurn));
            made = made.with_on_hit(boost.with_cost(pool, 1));
        }
        self.note(amount, Higher::with_damage);
        made.with_harm(Harm::new(self.roll(amount, place, times, added), kind))
    }

    fn healing(&mut self, mut made: Move, mut amount: Amount, place: Place) -> Move {
        if let Some(Healing { bonus, is_shared }) = self.spell.healing {
            let bonus = bonus + self.row.level;
            amount = amount.plus(amount.bonus + bonus).up_points(amount.more_points + 1);
            if is_shared {
                made = made.with_on_hit(Move::new("").with_heal(dice(0, 0, bonus.into())));
            }
        }
        made.with_heal(self.growing(amount, place, Higher::with_heal))
    }

    /// A casting that leaves its caster a further move.
    fn sustained(&mut self, mut casting: Move, until: Until, again: &[Key]) -> Move {
        let (state, word) = (format!("sustaining {}", self.name), self.row.name);
        let mut further = self.made_of(format!("{} again", self.name), again, Place::Again);
        // One that strikes as it is cast does not strike again in that turn.
        if casting.aims() && casting.takes() != further.takes() {
            let fresh = Move::new("").with_gains(Condition::new("casting").with_until(Until::TurnEnds));
            casting = casting.with_on_hit(fresh.clone()).with_on_miss(fresh);
            further = further.with_when(["not self casting"]);
        }
        self.made.moves.push(further.with_when([format!("self {state}")]));
        let condition = Condition::new(state).with_until(until).with_tags([word]);
        casting.with_gains(condition).with_when([format!("not self {word}")])
    }

    fn condition(&mut self, name: &str, effects: &[Effect]) -> Condition {
        let dc = self.spell.caster.dc;
        effects.iter().fold(self.nature(name, effects).into(), |made: Condition, &effect| match effect {
            Effect::Is(tags) => made.with_tags(tags),
            Effect::Ends(until) => made.with_until(until),
            Effect::Turns(turns) => made.with_turns(turns.into()),
            Effect::SaveEnds(ability) => made.with_save(Save::new(ability, dc)).with_tags(["magical"]),
            Effect::Percent(percent) => made.with_chance(Chance::percent(percent.into())),
            _ => made,
        })
    }

    fn nature(&mut self, name: &str, effects: &[Effect]) -> Trait {
        effects.iter().fold(Trait::new(name), |made, &effect| match effect {
            Effect::When(test) => made.with_when([test]),
            Effect::Armor(change) => made.with_armor(change.into()),
            Effect::ToHit(change) => made.with_to_hit(change.into()),
            Effect::Blows(change) => made.with_attack(change.into()),
            Effect::Saves(change) => made.with_saves(change.into()),
            Effect::Advantage(rolls) => made.with_advantage(rolls),
            Effect::Disadvantage(rolls) => made.with_disadvantage(rolls),
            Effect::AddsD4 => made.with_bonus_die(Change::Gain(roll!("1d4"))),
            Effect::LosesD4 => made.with_bonus_die(Change::Loss(roll!("1d4"))),
            Effect::Extra(amount, kind) => {
                let roll = self.roll(amount, Place::Within, 1, 0);
                made.with_extra(kind.map_or(roll.into(), |kind| Harm::new(roll, kind)))
            }
            Effect::Hurts(amount, kind) => made.with_hurt(self.roll(amount, Place::Within, 1, 0), Some(kind)),
            Effect::Resist(types) => made.with_resist(types),
            Effect::Immune(words) => made.with_immune(words),
            Effect::Forbids(words) => made.with_forbids(words),
            Effect::EnduresOnce => made.with_endures(Endurance::Always).with_uses(1),
            Effect::On(trigger) => made.with_on(trigger),
            Effect::Does(keys) => {
                let is_told = keys.iter().any(|key| matches!(key, Key::Save(_) | Key::Deals(..)));
                let name = if is_told { self.row.name } else { "" };
                made.with_does(self.made_of(name.into(), keys, Place::Within))
            }
            Effect::Radius(feet) => {
                let pool = format!("reach of {}", self.row.name);
                self.made.pools.push(Pool::new(&pool, feet.div_ceil(5).into()).with_refills(Refill::OwnTurn));
                made.with_cost(pool, 1)
            }
            Effect::Part(effects) => made.with_trait(self.nature("", effects)),
            Effect::Is(_) | Effect::Ends(_) | Effect::Turns(_) | Effect::SaveEnds(_) | Effect::Percent(_) => {
                made
            }
        })
    }
}

/// What one step of a higher slot adds.
fn growth(amount: Amount) -> Option<Roll> {
    Some(dice(amount.more_dice.into(), amount.sides, amount.more_points.into()))
        .filter(|more| more.most() > 0)
}

/// A block may give any modifier, so one that makes no roll comes to nothing.
fn dice(count: u32, sides: u8, bonus: i32) -> Roll {
    let points = bonus.max(0).unsigned_abs();
    let roll = if count == 0 { Roll::range(points, points) } else { Roll::dice(count, sides.into(), bonus) };
    roll.unwrap_or(roll!("0"))
}
