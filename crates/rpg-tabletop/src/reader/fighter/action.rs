//! A block's entries, each with its sense and its price.

use rpg_core::monster::{SourceError, Timing, Trait};

use super::price::{Limit, Price, Purse};
use crate::reader::fault::Cause;
use crate::reader::sense::context::{Context, stems};
use crate::reader::sense::deed::{Affliction, Deed};
use crate::reader::sense::draft::{Draft, Notes};
use crate::reader::sense::magic::Magic;
use crate::reader::text::layout::{Entry, Section};

/// An entry that has been read.
pub(super) struct Action<'a> {
    pub entry: &'a Entry,
    /// There is at least one, though it may do nothing.
    pub deeds: Vec<Deed>,
    pub traits: Vec<Trait>,
    pub magic: Magic,
    pub notes: Notes,
    /// `None` for a trait that takes no part of a round.
    pub takes: Option<Timing>,
    pub purse: Option<Purse>,
    /// In legendary actions.
    pub cost: u32,
    pub unread: Vec<String>,
}

pub(super) fn actions<'a>(entries: &'a [Entry], context: &Context) -> Result<Vec<Action<'a>>, SourceError> {
    let (mut actions, mut shared) = (Vec::new(), None::<Purse>);
    for entry in entries {
        let mut action = Action::read(entry, context)?;
        // Each breath shares the price of the Breath Weapons above it.
        let is_option =
            |purse: &Purse| stems(&entry.name).iter().any(|stem| stems(&purse.name).contains(stem));
        shared = shared.filter(|purse| action.purse.is_none() && entry.is_action() && is_option(purse));
        action.purse = action.purse.or(shared.clone());
        if action.notes.has_options || entry.text.contains("as detailed below") {
            shared.clone_from(&action.purse);
        }
        actions.push(action);
    }
    Ok(actions)
}

impl<'a> Action<'a> {
    fn read(entry: &'a Entry, context: &Context) -> Result<Self, SourceError> {
        let (price, remarks) = Price::read(&entry.remark);
        let (mut draft, words) =
            (Draft::new(&entry.name, entry.section, context), context.words(&entry.text));
        if entry.section == Section::Other || words.is_empty() {
            draft.unread.push(entry.text.clone());
        } else {
            draft.read_with_lists(&entry.text, &words);
        }
        let Draft { deed, others, traits, magic, mut notes, unread, .. } = draft;
        if let Some(name) = notes.unknown.take().filter(|_| entry.is_multiattack()) {
            return Err(Cause::NoAttack(Some(name)).at(entry.line));
        }
        let limit = price.limit.or(notes.is_once_a_turn.then_some(Limit::EachTurn(1)));
        let seizing = notes.may_seize.then(|| seizing(&deed));
        Ok(Self {
            entry,
            deeds: others.into_iter().chain([deed]).chain(seizing).collect(),
            traits,
            magic,
            takes: notes.takes.or(match entry.section {
                Section::Actions => Some(Timing::Action),
                Section::Bonus => Some(Timing::Bonus),
                Section::Reactions => Some(Timing::Reaction),
                Section::Legendary => Some(Timing::Legendary),
                Section::Traits | Section::Other => None,
            }),
            notes,
            purse: limit.map(|limit| Purse { name: entry.name.clone(), limit }),
            cost: price.actions.unwrap_or(1),
            unread: [remarks, unread].concat(),
        })
    }

    pub fn name(&self) -> &'a str {
        &self.entry.name
    }

    pub fn deed(&self) -> &Deed {
        &self.deeds[0]
    }

    /// Whether it is chosen in its user's own turn.
    pub fn is_chosen(&self) -> bool {
        matches!(self.takes, Some(Timing::Action | Timing::Bonus))
    }

    /// Whether it takes an action, and nothing more.
    pub fn is_free(&self) -> bool {
        self.takes == Some(Timing::Action) && self.purse.is_none()
    }
}

/// The same attack, made to grapple.
fn seizing(attack: &Deed) -> Deed {
    let mut deed = Deed::new(&format!("{} (grapple)", attack.name));
    let mut grappled = Affliction::new("grappled");
    grappled.standard.push("grappled");
    (deed.steps[0].aim, deed.steps[0].inflicts) = (attack.head().aim.clone(), Some(grappled));
    deed
}
