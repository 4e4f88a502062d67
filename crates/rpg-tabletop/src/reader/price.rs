//! What the remark after an entry's name says that it costs.

use std::sync::LazyLock;

use rpg_core::monster::{Pool, Refill};

use super::phrase::Phrasebook;
use super::words::words;

/// How often something can be done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limit {
    Recharge(u32),
    Daily(u32),
    EachTurn(u32),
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

impl Limit {
    /// For what several moves or traits share.
    pub fn pool(self, name: &str) -> Pool {
        match self {
            Self::Recharge(least) => Pool::new(name, 1).with_refills(Refill::Recharge(least)),
            Self::Daily(uses) => Pool::new(name, uses),
            Self::EachTurn(uses) => Pool::new(name, uses).with_refills(Refill::EachTurn),
        }
    }
}
