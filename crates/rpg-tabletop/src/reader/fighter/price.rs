//! What the remark after an entry's name says that it costs.

use std::sync::LazyLock;

use rpg_core::monster::{Pool, Refill};

use crate::reader::grammar::Phrasebook;
use crate::reader::text::words::words;

/// How often something can be done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limit {
    Recharge(u32),
    Daily(u32),
    EachTurn(u32),
}

/// A limit, under the name of the entry that has it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Purse {
    pub name: String,
    pub limit: Limit,
}

#[derive(Default)]
pub(super) struct Price {
    pub limit: Option<Limit>,
    /// The legendary actions that it takes, if not one.
    pub actions: Option<u32>,
}

type Reading = fn(&mut Price, u32);

static REMARKS: LazyLock<Phrasebook<Reading>> = LazyLock::new(|| {
    let table: [(Reading, &[&str]); 5] = [
        (|price, least| price.limit = Some(Limit::Recharge(least.clamp(1, 6))), &["recharge # [- 6]"]),
        (
            |price, uses| price.limit = Some(Limit::Daily(uses)),
            &[
                "# [per] (day|[short] [or] [long] rest) [each] [or # day in lair]",
                "recharge (after|on) [short] [or] [long] rest",
            ],
        ),
        (|price, uses| price.limit = Some(Limit::EachTurn(uses)), &["# turn"]),
        (|price, actions| price.actions = Some(actions), &["[cost] # action"]),
        // A shapechanger has the attacks of all its forms.
        (|_, _| {}, &["* form [only]|one-handed|two-handed"]),
    ];
    Phrasebook::new(table)
});

impl Price {
    /// Also gives the parts of the remark that are not understood.
    pub fn read(remark: &str) -> (Self, Vec<String>) {
        let (mut price, mut unread) = (Self::default(), Vec::new());
        for part in remark.split(';').map(str::trim).filter(|part| !part.is_empty()) {
            match REMARKS.whole(&words(part)) {
                Some((read, found)) => read(&mut price, found.count().unwrap_or(1).max(1)),
                None => unread.push(part.into()),
            }
        }
        (price, unread)
    }
}

impl Purse {
    pub fn pool(&self) -> Pool {
        match self.limit {
            Limit::Recharge(least) => Pool::new(&self.name, 1).with_refills(Refill::Recharge(least)),
            Limit::Daily(uses) => Pool::new(&self.name, uses),
            Limit::EachTurn(uses) => Pool::new(&self.name, uses).with_refills(Refill::EachTurn),
        }
    }
}
