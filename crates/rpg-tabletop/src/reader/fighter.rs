//! A block's entries, read one by one, and sorted into what each comes to.

use rpg_core::monster::{LeftOut, SourceError, Timing, Trigger};

use super::assembly::{Action, Assembly};
use super::deed::{Affliction, Deed};
use super::draft::Draft;
use super::header::Header;
use super::layout::{Entry, Printed, Section};
use super::price::{Limit, Price};
use super::terms::{SIZES, number};
use super::words::{Word, words};
use super::{Block, Cause, MOST_ENTRIES, Quoting};

/// What one entry needs to know of the rest of its block.
pub(super) struct Context {
    /// The name of each action, and its stems.
    actions: Vec<(String, Vec<String>)>,
    /// The words by which the block may call its creature.
    own: Vec<String>,
    /// How many fit in its space.
    pub side: u32,
    pub heads: Option<u32>,
}

fn stems(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| word.stem).collect()
}

impl Context {
    fn new(printed: &Printed, header: &Header) -> Self {
        let actions =
            printed.entries.iter().filter(|entry| matches!(entry.section, Section::Actions | Section::Bonus));
        // A block that was renamed may still have its old name in its multiattack.
        let multiattack = actions.clone().find(|entry| is_multiattack(entry)).map_or("", |entry| &entry.text);
        let subject = multiattack
            .strip_prefix("The ")
            .and_then(|rest| rest.split_once(" makes "))
            .map(|(subject, _)| subject);
        let subject = subject.filter(|subject| subject.split(' ').count() <= 3).unwrap_or("");
        let kinds = header.nature.iter().skip(1).take(1);
        let mut own = [stems(&printed.name), stems(subject), kinds.cloned().collect()].concat();
        own.retain(|word| !["of", "and", "target", "creature", "it"].contains(&word.as_str()));
        own.truncate(16);
        let size = header.nature.first().and_then(|size| SIZES.iter().position(|each| each == size));
        Self {
            actions: actions.map(|entry| (entry.name.clone(), stems(&entry.name))).collect(),
            own,
            heads: printed.entries.iter().find_map(heads),
            side: size.map_or(1, |size| size.max(2) as u32 - 1),
        }
    }

    /// The action that some words name: in full, or by its last words, as "fist" does a Rotting Fist.
    pub fn action(&self, name: &[String]) -> Option<&str> {
        let find = |fits: &dyn Fn(&[String]) -> bool| self.actions.iter().find(|(_, stems)| fits(stems));
        let found = find(&|stems| stems == name)
            .or_else(|| find(&|stems| stems.ends_with(name) || stems.starts_with(name)))
            .or_else(|| find(&|stems| stems.concat().ends_with(&name.concat())));
        found.map(|(name, _)| name.as_str())
    }

    fn words(&self, text: &str) -> Vec<Word> {
        let mut words = words(text);
        for word in &mut words {
            // A warhorse is "the horse".
            word.is_own = self
                .own
                .iter()
                .any(|own| *own == word.stem || word.stem.len() > 3 && own.ends_with(&word.stem));
        }
        words
    }
}

/// "The hydra has five heads."
fn heads(entry: &Entry) -> Option<u32> {
    let (before, _) = entry.text.split_once(" heads.")?;
    number(&mut &words(before.rsplit_once(" has ")?.1)[..]).ok().map(i32::unsigned_abs)
}

fn is_multiattack(entry: &Entry) -> bool {
    entry.name.eq_ignore_ascii_case("multiattack")
}

pub(super) fn block(mut printed: Printed, quoting: Quoting) -> Result<Block, SourceError> {
    if printed.entries.len() > MOST_ENTRIES {
        return Err(Cause::TooMany.at(printed.line));
    }
    tell_apart(&mut printed.entries);
    let header = Header::read(&printed)?;
    let context = Context::new(&printed, &header);
    let mut assembly = Assembly::new(header, quoting);
    // The entry whose price the next ones share, as each breath does that of Breath Weapons.
    let mut parent: Option<(&Entry, Limit)> = None;
    for entry in &printed.entries {
        let (price, unread) = Price::read(&entry.remark);
        let mut draft = Draft::new(&entry.name, entry.section, &context);
        let words = context.words(&entry.text);
        if entry.section == Section::Other || words.is_empty() {
            assembly.left_out.push(LeftOut::new(&entry.name, ""));
            continue;
        }
        draft.read_with_lists(&entry.text, &words);
        draft.unread.extend(unread);
        if let Some(name) = draft.notes.unknown.take().filter(|_| is_multiattack(entry)) {
            return Err(Cause::NoAttack(Some(name)).at(entry.line));
        }
        let is_option = |(of, _): &(&Entry, Limit)| {
            of.section == entry.section
                && stems(&entry.name).iter().any(|stem| stems(&of.name).contains(stem))
        };
        parent = parent.filter(|parent| price.limit.is_none() && is_option(parent));
        let limit = price.limit.or(draft.notes.is_once_a_turn.then_some(Limit::EachTurn(1)));
        let purse = parent
            .map(|(of, limit)| (of.name.clone(), limit))
            .or(limit.map(|limit| (entry.name.clone(), limit)));
        if draft.notes.has_options || entry.text.contains("as detailed below") {
            parent = limit.map(|limit| (entry, limit));
        }
        sort(draft, entry, purse, price.actions.unwrap_or(1), &mut assembly);
    }
    assembly.finish(&printed)
}

/// Two actions cannot have one name.
fn tell_apart(entries: &mut [Entry]) {
    let is_action = |entry: &Entry| matches!(entry.section, Section::Actions | Section::Bonus);
    for at in 0..entries.len() {
        let is_same = |other: &Entry| is_action(other) && other.name.eq_ignore_ascii_case(&entries[at].name);
        if is_action(&entries[at]) && entries[..at].iter().any(is_same) {
            let Entry { name, remark, .. } = &entries[at];
            entries[at].name =
                if remark.is_empty() { format!("{name} {at}") } else { format!("{name} ({remark})") };
        }
    }
}

fn sort(draft: Draft<'_>, entry: &Entry, purse: Option<(String, Limit)>, cost: u32, assembly: &mut Assembly) {
    let Draft { deed, others, traits, magic, notes, unread, .. } = draft;
    let takes = notes.takes.unwrap_or(match entry.section {
        Section::Bonus => Timing::Bonus,
        Section::Reactions => Timing::Reaction,
        Section::Legendary => Timing::Legendary,
        _ => Timing::Action,
    });
    assembly.has_magic_weapons |= notes.has_magic_weapons;
    assembly.legendary_actions = notes.legendary_actions.unwrap_or(assembly.legendary_actions);
    let is_noted = notes.has_magic_weapons || notes.has_options || notes.legendary_actions.is_some();
    let seizing = notes.may_seize.then(|| seizing(&deed));
    let is_passive = entry.section == Section::Traits && notes.takes.is_none();
    let is_aura =
        |deed: &Deed| deed.trigger.as_ref().is_some_and(|(trigger, _)| *trigger == Trigger::EnemysTurnBegins);
    assembly.actions.push(Action {
        line: entry.line,
        name: entry.name.clone(),
        is_multiattack: is_multiattack(entry),
        is_passive,
        is_aura: entry.section == Section::Actions && is_aura(&deed),
        deeds: others.into_iter().chain([deed]).chain(seizing).collect(),
        traits,
        magic,
        takes,
        purse,
        cost,
        is_once_a_round: notes.is_once_a_round,
        is_noted,
        unread,
    });
}

/// The same attack, made to grapple.
fn seizing(attack: &Deed) -> Deed {
    let mut deed = Deed::new(&format!("{} (grapple)", attack.name));
    let mut grappled = Affliction::new("grappled");
    grappled.standard.push("grappled");
    (deed.steps[0].aim, deed.steps[0].inflicts) = (attack.head().aim.clone(), Some(grappled));
    deed
}
