//! Laying keys and values out as a person would type them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml_writer::ToTomlKey;

/// A longer list has a line for each entry.
const WIDTH: usize = 100;

/// Keys in order, each with its value as TOML unless it is left out.
#[derive(Default)]
pub(crate) struct Table(Vec<(&'static str, Option<String>)>);

pub(crate) fn list(entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    match entries.join(", ") {
        line if line.len() <= WIDTH || entries.len() == 1 => format!("[{line}]"),
        _ => format!("[\n    {},\n]", entries.join(",\n    ")),
    }
}

/// A list within an inline table.
pub(crate) fn in_line(entries: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(entries).join(", "))
}

/// A key that an author chose, with its value.
pub(crate) fn pair(key: &str, value: &str) -> String {
    format!("{} = {value}", key.to_toml_key())
}

/// An inline table of such keys.
pub(crate) fn map(entries: impl Iterator<Item = (String, String)>) -> String {
    braced(entries.map(|(key, value)| pair(&key, &value)).collect())
}

/// As in a heading: `rooms.gate`.
pub(crate) fn path(parent: &str, key: &str) -> String {
    format!("{parent}.{}", key.to_toml_key())
}

fn braced(pairs: Vec<String>) -> String {
    if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
}

impl Table {
    /// A key that has been put before keeps its place.
    pub(crate) fn put(&mut self, key: &'static str, value: Option<String>) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value,
            None => self.0.push((key, value)),
        }
    }

    /// Leaves out what `defaults`, which has the same keys, says too.
    pub(super) fn without(mut self, defaults: &Self) -> Self {
        for ((_, value), (_, usual)) in self.0.iter_mut().zip(&defaults.0) {
            value.take_if(|value| Some(&*value) == usual.as_ref());
        }
        self
    }

    fn pairs(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(key, value)| Some(format!("{key} = {}", value.as_ref()?)))
    }

    pub(crate) fn lines(&self) -> String {
        self.pairs().map(|pair| pair + "\n").collect()
    }

    pub(crate) fn section(&self, heading: &str) -> String {
        format!("\n{heading}\n{}", self.lines())
    }

    /// Under a heading such as `[rooms.gate]`.
    pub(crate) fn subsection(&self, parent: &str, id: &str) -> String {
        self.section(&format!("[{}]", path(parent, id)))
    }

    pub(crate) fn inline(&self) -> String {
        braced(self.pairs().collect())
    }

    /// Inline, or only its first value if it has no other: `"goblin"` for `{ kind = "goblin" }`.
    pub(crate) fn short(&self) -> String {
        match &self.0[..] {
            [(_, Some(only)), rest @ ..] if rest.iter().all(|(_, value)| value.is_none()) => only.clone(),
            _ => self.inline(),
        }
    }
}
