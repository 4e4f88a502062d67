//! Puts a block's entries together as one fighter, in the core's keys.

use rpg_core::dice::Chance;
use rpg_core::monster::{
    Condition, DataMonster, LeftOut, Move, Pool, Profile, Refill, SourceError, Stats, Timing, Trait,
};
use rpg_core::roll;

use super::casting::{Allowance, Magic};
use super::deed::{Aim, Arms, Deed, Step, roll_of};
use super::header::Header;
use super::layout::Printed;
use super::price::Limit;
use super::routine::{Piece, Way};
use super::{Block, Cause, Quoting};
use crate::spells::{self, Caster, Payment, Spell};

const LEGENDARY: &str = "legendary actions";

/// An entry that has been read.
pub(super) struct Action {
    pub line: usize,
    pub name: String,
    pub is_multiattack: bool,
    /// Whether it is a trait that takes no part of a turn.
    pub is_passive: bool,
    /// Whether it is an action that leaves a trigger on its user.
    pub is_aura: bool,
    pub deeds: Vec<Deed>,
    pub traits: Vec<Trait>,
    pub magic: Magic,
    pub takes: Timing,
    /// What limits it, under the name of the entry that has the limit.
    pub purse: Option<(String, Limit)>,
    /// In legendary actions.
    pub cost: u32,
    pub is_once_a_round: bool,
    /// Whether it has said something of the whole fighter.
    pub is_noted: bool,
    pub unread: Vec<String>,
}

pub(super) struct Assembly {
    header: Header,
    quoting: Quoting,
    pub actions: Vec<Action>,
    pub has_magic_weapons: bool,
    pub legendary_actions: u32,
    pub left_out: Vec<LeftOut>,
    ignored: Vec<String>,
    moves: Vec<Move>,
    traits: Vec<Trait>,
    pools: Vec<Pool>,
    /// The names of the limits that several moves share.
    shared: Vec<String>,
    slots: Vec<u32>,
    caster: Option<Caster>,
}

impl Assembly {
    pub fn new(mut header: Header, quoting: Quoting) -> Self {
        let quoted = std::mem::take(&mut header.left_out).into_iter();
        let left_out = quoted.map(|each| quoting.left_out(&each.name, &each.clause)).collect();
        let (actions, ignored, moves, traits, pools, shared, slots) = Default::default();
        let (has_magic_weapons, legendary_actions, caster) = (false, 3, None);
        Self {
            header,
            quoting,
            actions,
            has_magic_weapons,
            legendary_actions,
            left_out,
            ignored,
            moves,
            traits,
            pools,
            shared,
            slots,
            caster,
        }
    }

    pub fn finish(mut self, printed: &Printed) -> Result<Block, SourceError> {
        let mut actions = std::mem::take(&mut self.actions);
        let riders = Vec::from_iter(
            actions.iter().flat_map(|action| &action.deeds).filter(|deed| deed.rides.is_some()).cloned(),
        );
        let is_usable =
            |action: &Action| matches!(action.takes, Timing::Action | Timing::Bonus) && !action.is_passive;
        let mut steps = actions.iter().flat_map(|action| &action.deeds).flat_map(|deed| &deed.steps);
        let swallows =
            steps.any(|step| step.inflicts.as_ref().is_some_and(|each| each.name() == "swallowed"));
        // What another attack sets off is no charge, so these are taken before the riders join them.
        let attacks = actions.iter().filter(|action| is_usable(action)).flat_map(|action| &action.deeds);
        let attacks =
            Vec::from_iter(attacks.filter(|deed| deed.rides.is_none() && deed.trigger.is_none()).cloned());
        for deed in actions.iter_mut().filter(|action| is_usable(action)).flat_map(|action| &mut action.deeds)
        {
            if swallows && deed.is_attack() {
                deed.steps[0].when.push("not target swallowed".into());
            }
            let name = Some(deed.name.clone());
            riders.iter().filter(|rider| rider.rides == name).for_each(|rider| deed.carry(rider));
        }
        let is_free =
            |action: &&Action| action.takes == Timing::Action && !action.is_passive && action.purse.is_none();
        let mut weapons = Vec::from_iter(
            actions.iter().filter(is_free).map(|action| &action.deeds[0]).filter(|deed| deed.is_attack()),
        );
        // One that can be made at anybody comes before one that cannot.
        let is_choosy = |deed: &Deed| deed.head().when.iter().any(|test| test.starts_with("target"));
        weapons.sort_by_key(|deed| (is_choosy(deed), u32::MAX - deed.damage()));
        let main = weapons.iter().find_map(|deed| match deed.head() {
            head @ Step { aim: Aim::Attack(bonus), .. } => {
                Some((deed, *bonus, roll_of(head.harms.first()?)?))
            }
            _ => None,
        });
        let arms = Arms {
            main: main.map(|(deed, bonus, _)| (deed.name.as_str(), bonus)),
            are_magical: self.has_magic_weapons,
            attacks: &attacks,
        };

        let mut counts = Vec::from_iter(actions.iter().map(|action| self.add_spells(action, &arms)));
        let mut routines = Vec::new();
        for (action, count) in
            actions.iter().zip(&mut counts).filter(|(action, _)| !action.deeds[0].routine.is_empty())
        {
            let ways = action.deeds[0].routine.ways(&weapons);
            if ways.is_empty() && action.is_multiattack {
                return Err(Cause::NoAttack(None).at(action.line));
            }
            *count += self.add_routine(action, &ways, &actions, &arms, &mut routines);
        }
        let later = std::mem::take(&mut self.moves);
        let has_multiattack = routines.iter().any(|made: &Move| *made == made.clone().with_plain());
        let chain = actions
            .iter()
            .filter(is_free)
            .find(|action| action.is_multiattack && matches!(action.deeds[0].head().aim, Aim::Like(_)));
        let plain = chain
            .map(|action| &action.name)
            .or(weapons.first().map(|deed| &deed.name))
            .filter(|_| !has_multiattack);
        let (first, last): (Vec<_>, Vec<_>) =
            routines.into_iter().partition(|made| made.takes() == Timing::Action);
        self.moves = first;
        for (action, count) in actions.iter().zip(counts) {
            let (added, is_refused) = self.add_deeds(action, &arms, plain, &later);
            self.account(action, count + added > 0 || action.is_noted, is_refused);
        }
        for made in later.into_iter().chain(last) {
            self.moves.extend((!has(&self.moves, made.name())).then_some(made));
        }

        let stats = Stats::new(self.header.health, main.map_or(roll!("0"), |(.., roll)| roll))
            .with_armor(self.header.armor);
        let stats = main.map_or(stats, |(_, bonus, _)| stats.with_to_hit(bonus));
        if self.moves.iter().any(|made| made.takes() == Timing::Legendary) {
            self.pools
                .push(Pool::new(LEGENDARY, self.legendary_actions.max(1)).with_refills(Refill::OwnTurn));
        }
        let profile =
            self.pools.into_iter().fold(self.header.profile.with_slots(self.slots), Profile::with_pool);
        let profile = self.traits.into_iter().fold(profile, Profile::with_trait);
        let profile = self.left_out.into_iter().fold(profile, Profile::with_left_out);
        let builder = DataMonster::builder(&printed.name, stats).profile(profile);
        let built = self.moves.into_iter().fold(builder, |builder, made| builder.add_move(made)).build();
        let monster = built.map_err(|error| SourceError::new(error).at_line(printed.line))?;
        Ok(Block { monster, ignored: self.ignored, challenge: self.header.challenge, line: printed.line })
    }

    fn account(&mut self, action: &Action, is_modelled: bool, is_refused: bool) {
        if is_refused || !action.unread.is_empty() {
            let clause = if is_modelled { action.unread.join("; ") } else { String::new() };
            self.left_out.push(self.quoting.left_out(&action.name, &clause));
        } else if !is_modelled {
            self.ignored.push(action.name.clone());
        }
    }

    fn share(&mut self, (name, limit): &(String, Limit)) {
        if !self.shared.contains(name) {
            self.shared.push(name.clone());
            self.pools.push(limit.pool(name));
        }
    }

    /// A move with its entry's timing and price.
    fn priced(&mut self, made: Move, action: &Action) -> Move {
        let made = made.with_takes(action.takes);
        let is_legendary = action.takes == Timing::Legendary;
        let made = if is_legendary { made.with_cost(LEGENDARY, action.cost) } else { made };
        match &action.purse {
            None if action.is_once_a_round && is_legendary => made.with_recharge(1),
            None => made,
            Some(purse @ (name, limit)) => {
                let is_alone = is_legendary || *name == action.name && !self.shared.contains(name);
                match *limit {
                    Limit::Recharge(least) if is_alone => made.with_recharge(least),
                    Limit::Daily(uses) if is_alone => made.with_uses(uses),
                    Limit::EachTurn(_) if is_legendary => made,
                    _ => {
                        self.share(purse);
                        made.with_cost(name, 1)
                    }
                }
            }
        }
    }

    /// Gives how many moves and traits it added, and whether any could not be had.
    fn add_deeds(
        &mut self,
        action: &Action,
        arms: &Arms<'_>,
        plain: Option<&String>,
        later: &[Move],
    ) -> (usize, bool) {
        let (mut traits, mut count, mut is_refused) = (Vec::new(), 0, false);
        for deed in &action.deeds {
            let name = unused(&deed.name, action, &[&self.moves, later]);
            let made = match deed.triggered(arms) {
                _ if deed.rides.is_some() => {
                    count += deed.steps.len() - 1;
                    continue;
                }
                Some(aura) if action.is_aura => Some(Move::new(name).with_gains(Condition::from(aura))),
                Some(triggered) => {
                    traits.push(triggered);
                    continue;
                }
                None => deed.own_move(&name, arms),
            };
            match made {
                Some(_) if action.is_passive || action.takes == Timing::Reaction => is_refused = true,
                Some(made) => {
                    let made = self.priced(made, action);
                    self.moves.push(if plain == Some(&deed.name) && made.aims() {
                        made.with_plain()
                    } else {
                        made
                    });
                    count += 1;
                }
                None => is_refused |= matches!(deed.head().aim, Aim::Like(_)),
            }
        }
        // The traits of an attack are paid for with it.
        if action.deeds[0].is_attack() {
            self.traits.extend(action.traits.iter().cloned());
        } else {
            traits.splice(..0, action.traits.iter().cloned());
        }
        let is_alone = traits.len() == 1;
        for mut made in traits {
            let free = made.clone();
            if matches!(action.takes, Timing::Bonus | Timing::Reaction) {
                made = made.with_takes(action.takes);
            }
            made = match &action.purse {
                Some((_, Limit::Daily(uses))) if is_alone => made.with_uses(*uses),
                Some(purse) => made.with_cost(&purse.0, 1),
                None => made,
            };
            let pool = action.purse.iter().map(|(name, limit)| limit.pool(name));
            let trial = pool.fold(Profile::default().with_trait(made.clone()), Profile::with_pool);
            let is_timely = action.is_passive || matches!(action.takes, Timing::Bonus | Timing::Reaction);
            if is_timely
                && (made == free
                    || DataMonster::builder("trial", Stats::new(1, roll!("0")))
                        .profile(trial)
                        .build()
                        .is_ok())
            {
                action
                    .purse
                    .iter()
                    .filter(|(_, limit)| !is_alone || !matches!(limit, Limit::Daily(_)))
                    .for_each(|purse| self.share(purse));
                self.traits.push(made);
                count += 1;
            } else {
                is_refused = true;
            }
        }
        (count, is_refused)
    }

    /// Adds a combo for each way, and gives how many.
    fn add_routine(
        &mut self,
        action: &Action,
        ways: &[Way],
        all: &[Action],
        arms: &Arms<'_>,
        made: &mut Vec<Move>,
    ) -> usize {
        let mut combos: Vec<Combo> = Vec::new();
        let caster = self.caster(&action.magic);
        for way in ways {
            let (mut whole, mut free) = (Combo::default(), Combo::default());
            for piece in &way.pieces {
                let Some(part) = self.part(piece, all, arms, &caster) else {
                    whole.is_void |= way.swapped.as_ref() == Some(piece);
                    continue;
                };
                if way.swapped.as_ref() == Some(piece) {
                    whole.when.clone_from(&part.when);
                }
                if part.purse.is_none() {
                    free.join(&part);
                }
                whole.is_void |= whole.purse.is_some() && part.purse.is_some();
                whole.join(&part);
            }
            free.is_void = way.swapped.is_some();
            for combo in [free, whole] {
                let is_priced_twice =
                    combo.purse.is_some() && (action.purse.is_some() || action.takes == Timing::Legendary);
                if !combo.is_void && !combo.names.is_empty() && !is_priced_twice && !combos.contains(&combo) {
                    combos.push(combo);
                }
            }
        }
        // Fewer of the same attack is no choice.
        let is_lesser = |combo: &Combo, other: &Combo| {
            other.names.len() > combo.names.len()
                && other.names.iter().chain(&combo.names).all(|name| *name == combo.names[0])
        };
        let kept = combos.iter().filter(|combo| !combos.iter().any(|other| is_lesser(combo, other)));
        let mut kept = Vec::from_iter(kept.cloned());
        kept.sort_by_key(|combo| (combo.purse.is_some() || !combo.when.is_empty(), u32::MAX - combo.damage));
        for (at, combo) in kept.iter().enumerate() {
            let mut new = Vec::from_iter(
                combo
                    .names
                    .iter()
                    .filter(|name| !kept[0].names.contains(name))
                    .map(|name| name.trim_end_matches(IN_COMBO)),
            );
            new.dedup();
            let name = if new.is_empty() {
                action.name.clone()
            } else {
                format!("{} with {}", action.name, new.join(" and "))
            };
            let name = if at == 0 && action.takes == Timing::Action {
                name
            } else {
                unused(&name, action, &[made, &self.moves])
            };
            let name = if all.iter().any(|other| other.name == name && !std::ptr::eq(other, action)) {
                format!("{name} ({})", action.takes)
            } else {
                name
            };
            let mut combined =
                self.priced(Move::new(name).with_combo(&combo.names).with_when(&combo.when), action);
            if let Some(purse) = &combo.purse {
                self.share(purse);
                combined = combined.with_cost(&purse.0, 1);
            }
            let is_plain = action.takes == Timing::Action && action.purse.is_none() && combo.purse.is_none();
            let is_first = !made.iter().any(|other| other.takes() == Timing::Action);
            made.push(if is_plain && is_first { combined.with_plain() } else { combined });
        }
        if kept.is_empty()
            && ways.iter().flat_map(|way| &way.pieces).any(|piece| self.bears(piece, all, arms, &caster))
        {
            self.left_out.push(LeftOut::new(&action.name, ""));
            return 1;
        }
        kept.len()
    }

    /// Whether a piece has any bearing on a fight.
    fn bears(&self, piece: &Piece, all: &[Action], arms: &Arms<'_>, caster: &Caster) -> bool {
        match piece {
            Piece::Spell(name, _) => !spells::cast(name, caster).is_ignored(),
            Piece::Action(name) | Piece::Perhaps(name) => {
                all.iter().filter(|action| action.name == *name).any(|action| {
                    !action.unread.is_empty()
                        || !action.magic.spells.is_empty()
                        || action.deeds[0].own_move("", arms).is_some()
                })
            }
        }
    }

    /// A piece of a routine, as a combo of one. `None` if it is no move that aims.
    fn part(&mut self, piece: &Piece, all: &[Action], arms: &Arms<'_>, caster: &Caster) -> Option<Combo> {
        let (made, part) = match piece {
            Piece::Spell(name, level) => {
                let spell = self.spell(spells::cast(name, caster).at_level(*level), arms);
                let casting = spell.paid(Payment::AtWill);
                let ([first], true) = (&casting.moves[..], casting.pools.is_empty()) else { return None };
                let usual = self.moves.iter().find(|other| other.name() == first.name());
                let made = if usual == Some(first) {
                    first.clone()
                } else {
                    first.clone().with_name(format!("{name}{IN_COMBO}"))
                };
                (made, Combo::default())
            }
            Piece::Perhaps(name) => {
                let deed = arms.attacks.iter().find(|deed| deed.name == *name)?;
                let made = deed.own_move(&format!("{name} (perhaps)"), &Arms { main: None, ..*arms })?;
                (made.with_hit(Chance::percent(50)), Combo::default())
            }
            Piece::Action(name) => {
                let action = all.iter().find(|action| {
                    action.name == *name && !action.is_passive && action.takes != Timing::Legendary
                })?;
                let deed = action.deeds.first().filter(|deed| deed.trigger.is_none())?;
                let part = Combo {
                    when: deed.head().when.clone(),
                    purse: action.purse.clone(),
                    damage: deed.damage(),
                    ..Combo::default()
                };
                if part.purse.is_none() {
                    return deed
                        .own_move(name, arms)
                        .filter(Move::aims)
                        .map(|_| Combo { names: vec![name.clone()], ..part });
                }
                (deed.own_move(&format!("{name}{IN_COMBO}"), arms)?, part)
            }
        };
        let names = vec![made.aims().then(|| made.name().into())?];
        if !has(&self.moves, made.name()) {
            self.moves.push(made.with_takes(Timing::Part));
        }
        Some(Combo { names, ..part })
    }

    /// An entry's figures for its spells. What it does not give comes from the entry before, or from the block's head.
    fn caster(&mut self, magic: &Magic) -> Caster {
        let rank = self.header.rank();
        let proficiency = 2 + rank.saturating_sub(1) as i32 / 4;
        let own = magic.ability.map(|ability| self.header.modifiers[ability as usize]);
        let earlier = self.caster.filter(|earlier| own.is_none_or(|own| own == earlier.modifier));
        let best = self.header.modifiers[3..].iter().copied().max().unwrap_or(0);
        let modifier = own.or(earlier.map(|earlier| earlier.modifier)).unwrap_or(best);
        let dc = magic
            .dc
            .or(earlier.map(|earlier| earlier.dc))
            .unwrap_or((8 + proficiency + modifier).max(0).unsigned_abs());
        let to_hit =
            magic.to_hit.or(earlier.filter(|earlier| earlier.dc == dc).map(|earlier| earlier.to_hit));
        let caster = Caster {
            dc,
            to_hit: to_hit.unwrap_or(dc as i32 - 8),
            modifier,
            level: magic.level.unwrap_or(rank.max(1)),
        };
        self.caster = self.caster.or(magic.ability.map(|_| caster));
        caster
    }

    /// Notes what becomes of a spell.
    fn spell(&mut self, spell: Spell, arms: &Arms<'_>) -> Spell {
        let left_out = spell.left_out().map(|clause| LeftOut::new(spell.name(), clause));
        self.left_out.extend(left_out.filter(|each| !self.left_out.contains(each)));
        if spell.is_ignored() && !self.ignored.iter().any(|name| name == spell.name()) {
            self.ignored.push(spell.name().into());
        }
        arms.main.into_iter().fold(spell, |spell, (_, bonus)| spell.beside(bonus))
    }

    /// Gives how many an entry names.
    fn add_spells(&mut self, action: &Action, arms: &Arms<'_>) -> usize {
        let (known, caster) = (&action.magic.spells, self.caster(&action.magic));
        for each in known {
            if let Allowance::Slots { level: level @ 1..=9, count } = each.allowance {
                self.slots.resize(self.slots.len().max(level as usize), 0);
                self.slots[level as usize - 1] = count;
            }
        }
        let is_alone = known.iter().filter(|each| each.allowance == Allowance::Entry).count() == 1;
        let mut seen = Vec::new();
        for each in known {
            let spell = self.spell(spells::cast(&each.name, &caster).at_level(each.level), arms);
            if !spell.is_modelled() || seen.iter().any(|name| name == spell.name()) {
                continue;
            }
            seen.push(spell.name().to_owned());
            let mut casting = spell.paid(match (each.allowance, &action.purse) {
                (Allowance::Slots { .. }, _) => Payment::Slots { highest: self.slots.len() as u32 },
                (Allowance::Daily(uses), _) => Payment::PerDay(uses),
                (Allowance::Entry, Some((_, Limit::Daily(uses)))) if is_alone => Payment::PerDay(*uses),
                (Allowance::Entry, Some(purse)) => {
                    self.share(purse);
                    Payment::Pool { name: &purse.0, amount: 1 }
                }
                _ => Payment::AtWill,
            });
            match (action.takes, casting.moves.first_mut()) {
                (Timing::Bonus, Some(first)) => *first = first.clone().with_takes(Timing::Bonus),
                (Timing::Reaction | Timing::Legendary, Some(_)) => {
                    self.left_out
                        .push(LeftOut::new(spell.name(), format!("casting it with {}", action.name)));
                    continue;
                }
                _ => {}
            }
            if casting.moves.iter().any(|made| has(&self.moves, made.name())) {
                self.left_out.push(LeftOut::new(spell.name(), "a second way to cast it"));
                continue;
            }
            self.moves.append(&mut casting.moves);
            self.traits.append(&mut casting.traits);
            self.pools.append(&mut casting.pools);
        }
        known.len()
    }
}

/// Ends the name of a move's copy that is made only in a combo, which pays for it.
const IN_COMBO: &str = " (in a combo)";

#[derive(Clone, Default, PartialEq, Eq)]
struct Combo {
    names: Vec<String>,
    when: Vec<String>,
    purse: Option<(String, Limit)>,
    damage: u32,
    is_void: bool,
}

impl Combo {
    fn join(&mut self, part: &Self) {
        self.names.extend_from_slice(&part.names);
        self.purse = self.purse.take().or(part.purse.clone());
        self.damage = self.damage.saturating_add(part.damage);
    }
}

fn has(moves: &[Move], name: &str) -> bool {
    moves.iter().any(|made| made.name().eq_ignore_ascii_case(name))
}

/// A name that none of some moves has.
fn unused(name: &str, action: &Action, moves: &[&[Move]]) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = [name.into(), format!("{name} ({})", action.takes)]
        .into_iter()
        .take(1 + usize::from(action.takes != Timing::Action))
        .chain(numbered);
    names.find(|name: &String| !moves.iter().any(|moves| has(moves, name))).unwrap_or_default()
}
