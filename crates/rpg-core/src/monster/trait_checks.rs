//! The checks of what the tabletop adds: traits, conditions, pools and a move's further keys.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::move_checks::{Role, check_settings, check_values};
use super::{
    Condition, Cost, DamageType, Endurance, Extras, Harm, Move, Profile, Refill, Rolls, Save, Test, Timing,
    Trait, is_usual,
};
use crate::dice::Roll;
use crate::limits::{self, SetupError};
use crate::text::{Quoted, did_you_mean, fold, suggestion};

/// How deep moves and traits may lie in one another, and how long any list of them may be.
const DEEPEST: usize = 6;
const LONGEST: usize = 64;
/// The most parts of one blow, follow-ups of one move, and totals of a die that is added to a d20.
const MOST_PARTS: usize = 8;
const LARGEST_DIE: u32 = 20;

/// The key that is at fault, and why.
pub(crate) type KeyFault = (&'static str, String);

fn value(key: &'static str, result: Result<(), SetupError>) -> Result<(), KeyFault> {
    result.map_err(|error| (key, error.to_string()))
}

fn range(key: &'static str, number: impl Into<Option<u32>>, least: u32, most: u32) -> Result<(), KeyFault> {
    match number.into().filter(|number| !(least..=most).contains(number)) {
        Some(number) => Err((key, format!("`{key}` must be from {least} to {most}, not {number}"))),
        None => Ok(()),
    }
}

fn roll(key: &'static str, roll: Option<Roll>) -> Result<(), KeyFault> {
    range(key, roll.map(|roll| roll.most()), 0, limits::STAT_LIMIT)
}

fn save(key: &'static str, save: Option<Save>) -> Result<(), KeyFault> {
    range(key, save.map(|save| save.dc), 0, limits::STAT_LIMIT)
}

fn length<T>(key: &'static str, list: &[T], most: usize) -> Result<(), KeyFault> {
    if list.len() > most { Err((key, format!("`{key}` may have at most {most} entries"))) } else { Ok(()) }
}

fn words(key: &'static str, words: &[String]) -> Result<(), KeyFault> {
    length(key, words, LONGEST)?;
    words.iter().try_for_each(|word| value(key, limits::name(word)))
}

/// An `immune` may also name a condition, so there only a slip of a known word is refused.
fn damage_types(key: &'static str, list: &[String]) -> Result<(), KeyFault> {
    words(key, list)?;
    let conditions = Trait::STANDARD.into_iter().filter(|_| key == "immune");
    let known = DamageType::ALL.iter().map(|kind| kind.word()).chain(["all"]).chain(conditions);
    for word in list.iter().filter(|word| !known.clone().any(|known| known == *word)) {
        let nearest = did_you_mean(word, known.clone());
        if key != "immune" || nearest.is_some() {
            return Err((
                key,
                format!("`{key}` has {}, which is no type of damage{}", Quoted(word), suggestion(nearest)),
            ));
        }
    }
    Ok(())
}

fn tests(tests: &[Test]) -> Result<(), KeyFault> {
    length("when", tests, MOST_PARTS)?;
    tests.iter().try_for_each(|test| words("when", &test.words))
}

fn price(cost: Option<&Cost>, slot: Option<u32>) -> Result<(), KeyFault> {
    range("cost", cost.map(|cost| cost.amount), 1, limits::STAT_LIMIT)?;
    range("slot", slot, 1, 9)
}

fn first_wrong(settings: &[(&'static str, bool, &str)]) -> Result<(), KeyFault> {
    let wrong = settings.iter().find(|(_, is_wrong, _)| *is_wrong);
    wrong.map_or(Ok(()), |&(key, _, why)| Err((key, format!("`{key}` {why}"))))
}

fn within(
    key: &'static str,
    depth: usize,
    check: impl FnOnce() -> Result<(), KeyFault>,
) -> Result<(), KeyFault> {
    match depth {
        DEEPEST.. => Err((key, format!("moves and traits may lie at most {DEEPEST} deep in one another"))),
        _ => check().map_err(|(_, why)| (key, why)),
    }
}

impl Move {
    pub(super) fn check_extras(
        &self,
        role: Role,
        depth: usize,
        report: &mut impl FnMut(&'static str, String),
    ) {
        let conditions = [("inflicts", &self.inflicts), ("gains", &self.gains)].map(|(key, condition)| {
            condition.iter().try_for_each(|each| within(key, depth, || each.fault(depth + 1)))
        });
        let follows =
            [("on_hit", &self.extras.on_hit), ("on_miss", &self.extras.on_miss)].map(|(key, moves)| {
                length(key, moves, MOST_PARTS)?;
                moves.iter().try_for_each(|each| within(key, depth, || each.check_as_consequence(depth + 1)))
            });
        let all = [self.check_numbers(), self.check_uses(role)].into_iter().chain(conditions).chain(follows);
        all.filter_map(Result::err).for_each(|(key, why)| report(key, why));
    }

    fn check_numbers(&self) -> Result<(), KeyFault> {
        let Extras { harms, higher, .. } = &self.extras;
        length("damage", harms, MOST_PARTS)?;
        range("damage", harms.iter().map(Harm::most).max(), 0, limits::STAT_LIMIT)?;
        save("save", self.extras.save)?;
        words("tags", &self.extras.tags)?;
        words("cures", &self.extras.cures)?;
        tests(&self.extras.when)?;
        price(self.extras.cost.as_ref(), self.extras.slot)?;
        range("recharge", self.extras.recharge, 1, 6)?;
        range("repeat", self.extras.repeat, 1, 32)?;
        range("higher", higher.targets.max(higher.repeat), 0, 8)?;
        roll("overcomes", self.extras.overcomes)?;
        roll("temporary", self.extras.temporary)
    }

    fn check_uses(&self, role: Role) -> Result<(), KeyFault> {
        let (extras, is_consequence) = (&self.extras, role == Role::Consequence);
        let is_counted = self.uses.is_some() || extras.recharge.is_some();
        let has_price = is_counted || extras.cost.is_some() || extras.slot.is_some();
        let is_timely = match extras.takes {
            Timing::Reaction => is_consequence,
            Timing::Legendary | Timing::Part => !is_consequence,
            _ => true,
        };
        let is_aimless = !self.aims();
        first_wrong(&[
            (
                "save",
                extras.save.is_some() && self.to_hit.is_some(),
                "takes the place of `to_hit`; for both, put the save in `on_hit`",
            ),
            (
                "takes",
                !is_timely,
                "cannot be that here; a reaction is a trait's, or in `on_hit` or `on_miss`",
            ),
            (
                "takes",
                extras.takes == Timing::Free && !has_price && !is_consequence,
                "is free, so the move needs `uses`, `recharge`, `cost` or `slot`",
            ),
            ("extra_action", extras.extra_action && !has_price, "needs `uses`, `recharge`, `cost` or `slot`"),
            ("higher", !is_usual(&extras.higher) && extras.slot.is_none(), "needs `slot`"),
            (
                "recharge",
                extras.recharge.is_some() && (is_consequence || self.name.is_empty()),
                "is only for a fighter's own move that has a name",
            ),
            (
                "plain",
                extras.plain && (is_aimless || has_price || role == Role::Item),
                "is only for a move that aims and has no price",
            ),
            ("repeat", extras.repeat.is_some() && is_aimless, "needs a move that aims"),
            ("overcomes", extras.overcomes.is_some() && is_aimless, "needs a move that aims"),
            (
                "on_self",
                extras.on_self && !is_consequence,
                "is only for a move that a trait `does`, or that follows another",
            ),
            ("combo", self.combo.is_some() && is_consequence, "is only for a fighter's own move"),
        ])
    }

    fn check_as_consequence(&self, depth: usize) -> Result<(), KeyFault> {
        let mut first = None;
        let mut report = |key, why| _ = first.get_or_insert((key, why));
        check_values(self, Role::Consequence, &mut report);
        check_settings(self, Role::Consequence, &mut report);
        self.check_extras(Role::Consequence, depth, &mut report);
        first.map_or(Ok(()), Err)
    }

    /// It, and every move and trait within it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(Node::Move(self));
        self.inflicts.iter().chain(&self.gains).for_each(|condition| condition.nature.walk(visit));
        self.extras.on_hit.iter().chain(&self.extras.on_miss).for_each(|next| next.walk(visit));
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Move(&'a Move),
    Trait(&'a Trait),
}

impl Condition {
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), String> {
        self.fault(0).map_err(|(_, why)| why)
    }

    fn fault(&self, depth: usize) -> Result<(), KeyFault> {
        let nature = &*self.nature;
        value("name", limits::name(&nature.name))?;
        range("turns", self.turns, 1, Self::MOST_TURNS)?;
        save("save", nature.save)?;
        words("tags", &nature.tags)?;
        length("until", &nature.until, LONGEST)?;
        nature.check_effects(depth)?;
        if !nature.has_effects() && nature.standard_parts().is_empty() && nature.until.is_empty() {
            let advice = match did_you_mean(&fold(&nature.name), Trait::STANDARD) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "give it `attack`, `defense`, `armor`, `to_hit`, `hurt`, `heal`, `skips` or another effect, or an \
                         `until` if a `when` tests it"
                    .into(),
            };
            Err(("name", format!("the condition does nothing; {advice}")))
        } else if nature.skips && !nature.fades && !nature.is_tabletop() {
            Err(("skips", "a condition that `skips` needs `turns`, such as turns = 1".into()))
        } else {
            Ok(())
        }
    }
}

impl Trait {
    /// One of a fighter's, or a part of another.
    pub(crate) fn fault(&self, depth: usize) -> Result<(), KeyFault> {
        const ONLY: &str = "is only for a condition";
        value("name", if self.name.is_empty() { Ok(()) } else { limits::name(&self.name) })?;
        self.check_effects(depth)?;
        first_wrong(&[
            ("turns", self.fades, ONLY),
            ("save", self.save.is_some(), ONLY),
            ("until", !self.until.is_empty(), ONLY),
            ("tags", !self.tags.is_empty(), ONLY),
            ("name", !self.has_effects(), "is all that this trait has, so it does nothing"),
        ])
    }

    fn check_effects(&self, depth: usize) -> Result<(), KeyFault> {
        let numbers = [
            ("`attack`", self.attack),
            ("`defense`", self.defense),
            ("`armor`", self.armor),
            ("`to_hit`", self.to_hit),
            ("`saves`", self.saves),
        ];
        numbers
            .into_iter()
            .try_for_each(|(key, change)| value(key.trim_matches('`'), limits::bonus(key, change)))?;
        roll("hurt", self.hurt)?;
        roll("heal", self.heal)?;
        range("extra", self.extra.as_ref().map(Harm::most), 0, limits::STAT_LIMIT)?;
        range("bonus_die", self.bonus_die.or(self.penalty_die).map(|die| die.most()), 0, LARGEST_DIE)?;
        range("critical_on", self.critical_on, 2, 20)?;
        range("uses", self.uses, 0, limits::STAT_LIMIT)?;
        save("endures", if let Some(Endurance::Save(save)) = self.endures { Some(save) } else { None })?;
        let lists = [
            ("resist", &self.resist),
            ("immune", &self.immune),
            ("vulnerable", &self.vulnerable),
            ("absorb", &self.absorb),
        ];
        lists.into_iter().try_for_each(|(key, list)| damage_types(key, list))?;
        words("forbids", &self.forbids)?;
        tests(&self.when)?;
        price(self.cost.as_ref(), self.slot)?;
        length("traits", &self.traits, MOST_PARTS)?;
        self.traits.iter().try_for_each(|part| within("traits", depth, || part.fault(depth + 1)))?;
        self.does
            .iter()
            .try_for_each(|made| within("does", depth, || made.check_as_consequence(depth + 1)))?;

        let Self {
            armor, extra, halves, passes, rerolls, endures, on, takes, slot, uses, fades, save, ..
        } = *self;
        let (when, does, cost, until, tags) =
            (self.when.clone(), self.does.clone(), self.cost.clone(), self.until.clone(), self.tags.clone());
        let payable = Self {
            armor,
            extra,
            halves,
            passes,
            rerolls,
            endures,
            on,
            takes,
            slot,
            uses,
            fades,
            save,
            when,
            does,
            cost,
            until,
            tags,
            ..Self::new(&self.name)
        };
        let is_an_attack = |rolls: &Rolls| matches!(rolls, Rolls::Attacks | Rolls::Attackers);
        first_wrong(&[
            ("on", self.on.is_some() && self.does.is_none(), "needs `does`, the move that is made then"),
            (
                "does",
                self.does.is_some() && self.on.is_none() && !self.has_price(),
                "needs `on`, or a price to be paid",
            ),
            (
                "takes",
                takes.is_some_and(|takes| !matches!(takes, Timing::Bonus | Timing::Reaction)),
                "must be \"bonus\" or \"reaction\" in a trait",
            ),
            (
                "when",
                self.skips && self.when.iter().any(|test| test.words.iter().any(|word| word == "helped")),
                "cannot test `helped` beside `skips`",
            ),
            (
                "criticals",
                !self.criticals.iter().all(is_an_attack),
                "takes only \"attacks\" and \"attackers\"",
            ),
            (
                "cost",
                self.has_price() && *self != payable,
                "and any other price go only with `armor`, `extra`, `halves`, `passes`, `rerolls`, `endures` or `on`",
            ),
        ])
    }

    /// It, and every move and trait within it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(Node::Trait(self));
        self.does.iter().for_each(|made| made.walk(visit));
        self.traits.iter().for_each(|part| part.walk(visit));
    }
}

impl Profile {
    /// Of a fighter with these moves.
    pub(crate) fn check(&self, moves: &[Move]) -> Result<(), SetupError> {
        self.fault(moves).map_err(|(key, why)| SetupError::BadProfile { key, why })
    }

    pub(crate) fn fault(&self, moves: &[Move]) -> Result<(), KeyFault> {
        value("initiative", limits::bonus("`initiative`", self.initiative.unwrap_or(0)))?;
        self.saves.iter().try_for_each(|&bonus| value("saves", limits::bonus("`saves`", bonus)))?;
        length("attack", &self.attack, MOST_PARTS)?;
        range("attack", self.attack.iter().map(Harm::most).max(), 0, limits::STAT_LIMIT)?;
        let lists = [("resist", &self.resist), ("immune", &self.immune), ("vulnerable", &self.vulnerable)];
        lists.into_iter().try_for_each(|(key, list)| damage_types(key, list))?;
        words("tags", &self.tags)?;
        length("slots", &self.slots, 9)?;
        range("slots", self.slots.iter().copied().max(), 0, 100)?;
        length("traits", &self.traits, LONGEST)?;
        self.traits.iter().try_for_each(|each| within("traits", 0, || each.fault(0)))?;
        length("left_out", &self.left_out, 4 * LONGEST)?;
        for each in &self.left_out {
            value("left_out", limits::name(&each.name).and(limits::prose(&each.clause)))?;
        }
        self.check_pools(moves)
    }

    fn check_pools(&self, moves: &[Move]) -> Result<(), KeyFault> {
        length("pools", &self.pools, LONGEST)?;
        let mut names = BTreeSet::new();
        for pool in &self.pools {
            value("pools", limits::name(&pool.name))?;
            range("size", pool.size, 1, limits::STAT_LIMIT).map_err(|(_, why)| ("pools", why))?;
            let least = if let Refill::Recharge(least) = pool.refills { Some(least) } else { None };
            range("refills", least, 1, 6).map_err(|(_, why)| ("pools", why))?;
            if !names.insert(fold(&pool.name)) {
                return Err(("pools", format!("there are two pools called {}", Quoted(&pool.name))));
            }
        }
        let mut prices = Vec::new();
        let mut note = |node| {
            prices.push(match node {
                Node::Move(each) => (each.name(), &each.extras.cost),
                Node::Trait(each) => (each.name(), &each.cost),
            });
        };
        moves.iter().for_each(|each| each.walk(&mut note));
        self.traits.iter().for_each(|each| each.walk(&mut note));
        for (name, Cost { pool, .. }) in
            prices.into_iter().filter_map(|(name, cost)| Some((name, cost.as_ref()?)))
        {
            if !names.contains(&fold(pool)) {
                let advice = suggestion(did_you_mean(pool, self.pools.iter().map(|pool| pool.name.as_str())));
                let whose = if name.is_empty() {
                    "a `cost`".into()
                } else {
                    format!("the `cost` of {}", Quoted(name))
                };
                return Err((
                    "pools",
                    format!("{whose} names {}, which is not among the `pools`{advice}", Quoted(pool)),
                ));
            }
        }
        Ok(())
    }
}
