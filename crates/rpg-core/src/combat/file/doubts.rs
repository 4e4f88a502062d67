//! Warnings about fighters and moves that could mean two things.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::profile::SURE;
use super::sources::ORIGINS;
use super::words::Words;
use crate::Fault;
use crate::combat::Hero;
use crate::file::{self, Reader, Value};
use crate::monster::{Damage, Foe, Move, Node, Profile, Stats};
use crate::text::Quoted;

/// What has been noted of one side. Whether some of it is in doubt depends on the other.
#[derive(Default)]
pub(crate) struct Doubts {
    /// The first fighter whose `armor` is given.
    armored: Option<String>,
    dodges: bool,
    rolls_to_hit: bool,
    /// Whether any of it comes from the sourcebook.
    is_sourced: bool,
    words: Words,
    /// By where each starts, since many entries may share a kind.
    found: BTreeMap<(usize, Doubt), (Range<usize>, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    NoToHit,
    /// A standard monster, which may have been taken for the tabletop's.
    OurOwn,
    UnusedAttack,
    /// A move that recharges, and is then picked only as often as any other.
    RandomRecharge,
    HalfWithNoMiss {
        has_hit: bool,
    },
    TwoCriticals,
    UnrolledCondition {
        by_enemies: bool,
    },
}

/// A fighter's own table, and that of its kind.
#[derive(Clone, Copy)]
struct Tables<'t, 'a>([Option<&'t Value<'a>>; 2]);

impl<'t, 'a> Tables<'t, 'a> {
    fn get(self, key: &str) -> Option<&'t Value<'a>> {
        self.0.into_iter().find_map(|value| file::get(value?.get_ref().as_table()?, key))
    }

    fn is_sourced(self) -> bool {
        ORIGINS[1..].iter().any(|key| self.get(key).is_some())
    }
}

impl Doubts {
    /// `value` is the hero's table, and `kind` the file's definition of their kind, where there are any.
    pub(crate) fn hero(&mut self, hero: &Hero, value: Option<&Value<'_>>, kind: Option<&Value<'_>>) {
        let tables = Tables([value, kind]);
        self.side(hero.name(), tables, hero.stats().dodge.hits() > 0);
        self.fighter(hero.stats(), hero.skills(), hero.profile());
        let is_harmless = kind.is_some() && hero.stats().attack().most() == 0;
        if tables.get("to_hit").is_none() && !tables.is_sourced() && !is_harmless {
            self.note(Doubt::NoToHit, value.map_or(0..0, Value::span), hero.name());
        }
        self.moves(hero.skills(), tables.get("skills").or(tables.get("moves")), hero.stats());
    }

    /// `kind` is the file's own definition of it, if it has one.
    pub(super) fn foe(&mut self, foe: &Foe, entry: &Value<'_>, kind: Option<&Value<'_>>) {
        let tables = Tables([Some(entry), kind]);
        let dodges = foe.data().map_or(foe.ability().is_some(), |data| data.written.dodge.hits() > 0);
        self.side(foe.name(), tables, dodges);
        self.fighter(foe.stats(), foe.moves(), foe.profile());

        let moves =
            foe.data().filter(|_| foe.behaviour().is_some()).map_or(&[][..], |data| &data.written.moves);
        let linked = Move::all_linked(moves);
        let blows = Vec::from_iter(linked.iter().flat_map(Move::parts).filter(|part| part.damage.is_some()));
        let is_sure =
            |blow: &&Move| blow.to_hit.is_none() && blow.hit.is_none() && blow.extras.save.is_none();
        let is_harmless = foe.profile().tactics && foe.stats().attack().most() == 0;
        if tables.get("to_hit").is_none()
            && foe.stats().to_hit().is_none()
            && !(tables.is_sourced() || is_harmless)
            && (moves.is_empty() || blows.iter().any(is_sure))
        {
            let span = kind.unwrap_or(entry).span();
            if foe.has_standard_type() {
                self.note(Doubt::OurOwn, span.clone(), &foe.kind());
            }
            self.note(Doubt::NoToHit, span, foe.name());
        }
        let mut is_used = moves.is_empty();
        let mut note = |node| {
            is_used |= matches!(node, Node::Move(made) if made.harms().any(|it| it.damage == Damage::Attack));
        };
        linked.iter().flat_map(Move::parts).for_each(|each| each.walk(&mut note));
        foe.profile().traits.iter().for_each(|each| each.walk(&mut note));
        if let Some(attack) = tables.get("attack").filter(|_| !is_used && foe.stats().attack().most() > 0) {
            self.note(Doubt::UnusedAttack, attack.span(), foe.name());
        }
        let is_unsaid = !foe.profile().tactics && tables.get("tactics").is_none();
        if is_unsaid && Move::weights(moves).filter(|&weight| weight > 0).count() > 1 {
            let values = tables.get("moves").and_then(|list| list.get_ref().as_array()).into_iter().flatten();
            for (value, _) in values.zip(Move::weights(moves)).filter(|&(_, weight)| weight > 0) {
                if let [Some(recharge), None] = ["recharge", "weight"].map(|key| value.get_ref().get(key)) {
                    self.note(Doubt::RandomRecharge, recharge.span(), foe.name());
                }
            }
        }
        self.moves(moves, tables.get("moves"), foe.stats());
    }

    fn side(&mut self, name: &str, tables: Tables<'_, '_>, dodges: bool) {
        let is_armored = tables.get("armor").is_some() || tables.is_sourced();
        self.armored = self.armored.take().or(is_armored.then(|| name.into()));
        self.is_sourced |= tables.is_sourced();
        self.dodges |= dodges;
    }

    fn fighter(&mut self, stats: &Stats, moves: &[Move], profile: &Profile) {
        self.rolls_to_hit |= stats.to_hit().is_some() || moves.iter().any(|it| it.to_hit.is_some());
        self.words.add(moves, profile);
    }

    /// An item's use.
    pub(crate) fn item(&mut self, made: &Move, value: &Value<'_>, user: &Stats) {
        self.words.add(core::slice::from_ref(made), &Profile::default());
        self.one_move(made, value, user);
    }

    fn moves(&mut self, moves: &[Move], list: Option<&Value<'_>>, user: &Stats) {
        let values = list.and_then(|list| list.get_ref().as_array()).into_iter().flatten();
        moves.iter().zip(values).for_each(|(each, value)| self.one_move(each, value, user));
    }

    fn one_move(&mut self, made: &Move, value: &Value<'_>, user: &Stats) {
        let span = |key: &str| value.get_ref().get(key).unwrap_or(value).span();
        let rolls_to_hit = made.bonus_to_hit(user).is_some();
        let can_fail = rolls_to_hit || made.extras.save.is_some();
        if made.half_on_miss && !can_fail && made.hit.is_none_or(|hit| hit.foregone() == Some(true)) {
            self.note(Doubt::HalfWithNoMiss { has_hit: made.hit.is_some() }, span("half_on_miss"), "");
        }
        if made.critical.hits() > 0 && rolls_to_hit {
            let roll = if let Some(Damage::Roll(roll)) = made.damage { roll } else { user.attack() };
            self.note(Doubt::TwoCriticals, span("critical"), &format!("{roll}"));
        }
        self.rolls_to_hit |= rolls_to_hit;
        for (key, condition, on_enemy) in [("inflicts", &made.inflicts, true), ("gains", &made.gains, false)]
        {
            let Some(nature) = condition.as_ref().map(|condition| &condition.nature) else { continue };
            for (stat, change, by_enemies) in
                [("armor", nature.armor, !on_enemy), ("to_hit", nature.to_hit, on_enemy)]
            {
                if change != 0 {
                    self.note(Doubt::UnrolledCondition { by_enemies }, span(key), stat);
                }
            }
        }
    }

    /// `subject` is a fighter's name, a move's roll, or a condition's key.
    fn note(&mut self, doubt: Doubt, span: Range<usize>, subject: &str) {
        self.found.entry((span.start, doubt)).or_insert_with(|| (span, subject.into()));
    }
}

impl Doubt {
    /// `None` if the enemies leave no doubt.
    fn warning(self, subject: &str, side: &Doubts, enemies: &Doubts) -> Option<String> {
        let name = Quoted(subject);
        Some(match self {
            Self::OurOwn if !enemies.is_sourced => return None,
            Self::OurOwn => format!(
                "the kind {name} is this game's own monster, and not the tabletop's; for one of those, use `srd`, as \
                 in {{ srd = \"{}\" }}, or give this one a `to_hit` if it is meant",
                if subject == "goblin" { subject } else { "troll" }
            ),
            Self::NoToHit => format!(
                "{name} has no `to_hit`, so never misses, whatever the `armor` of {}; give it a bonus, as in \
                 to_hit = 4, or write to_hit = \"{SURE}\" if that is meant",
                Quoted(enemies.armored.as_ref()?)
            ),
            Self::UnusedAttack => format!(
                "none of the `moves` of {name} uses its `attack`, so it never makes one; add {{ damage = \"attack\" }} \
                 to them, or write attack = 0 if that is meant"
            ),
            Self::RandomRecharge => format!(
                "{name} picks its moves at random, so it may pass this one over after its `recharge`; give it \
                 tactics = true to make the move whenever it can, or give the move weight = 1 if that is meant"
            ),
            Self::HalfWithNoMiss { has_hit: true } if enemies.dodges => return None,
            Self::HalfWithNoMiss { .. } => format!(
                "this move cannot miss, so `half_on_miss` spares nobody{}; for a saving throw, write \
                 save = \"dex 13\", or the chance that it fails, as in hit = 0.55, or remove `half_on_miss` for full damage every time",
                if enemies.dodges { " who does not dodge (write hit = 1 if that is meant)" } else { "" }
            ),
            Self::TwoCriticals => format!(
                "this move rolls to hit, so a 20 is a critical already, and `critical` doubles it again; remove \
                 `critical` for the 20 alone, or for `critical` alone write damage = \"{subject}\" and a chance such as \
                 hit = 0.6, with no `to_hit` in the move"
            ),
            Self::UnrolledCondition { by_enemies: true } if enemies.rolls_to_hit => return None,
            Self::UnrolledCondition { by_enemies: false } if side.rolls_to_hit => return None,
            Self::UnrolledCondition { .. } => format!(
                "this condition's {name} changes nothing, since none of the blows that it bears on rolls to hit; give \
                 those who strike them a bonus, as in to_hit = 4, or change `attack` or `defense` in its place"
            ),
        })
    }
}

impl Reader<'_> {
    /// Warns of what is in doubt when these two sides meet. A file with errors is not yet what its author meant.
    pub(crate) fn warn_of(&mut self, party: &Doubts, foes: &Doubts) {
        if self.findings.errors().next().is_some() {
            return;
        }
        self.warn_of_words([&party.words, &foes.words]);
        for (side, enemies) in [(party, foes), (foes, party)] {
            for (&(start, doubt), (span, subject)) in &side.found {
                if doubt == Doubt::NoToHit
                    && enemies.is_sourced
                    && side.found.contains_key(&(start, Doubt::OurOwn))
                {
                    continue;
                }
                if let Some(warning) = doubt.warning(subject, side, enemies) {
                    self.findings.add(Fault::warning(Some(self.place(span.clone())), warning));
                }
            }
        }
    }
}
