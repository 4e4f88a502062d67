//! Laying keys and values out as a person would type them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toml_writer::{ToTomlKey, ToTomlValue};

use super::printed::CHANCE_SCALE;
use crate::dice::{Chance, Roll};

/// A longer list has a line for each entry.
const WIDTH: usize = 100;

/// Keys, and values that are already TOML. Most methods leave a key out where its value is the `usual` one.
#[derive(Default)]
pub(crate) struct Table(Vec<(&'static str, String)>);

impl Table {
    pub(crate) fn key(name: &str) -> String {
        name.to_toml_key()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn put(&mut self, key: &'static str, value: String) {
        self.0.push((key, value));
    }

    fn put_if(&mut self, is_needed: bool, key: &'static str, value: impl FnOnce() -> String) -> &mut Self {
        self.0.extend(is_needed.then(|| (key, value())));
        self
    }

    pub(crate) fn text(&mut self, key: &'static str, text: &str) -> &mut Self {
        self.put_if(true, key, || text.to_toml_value())
    }

    pub(crate) fn text_unless(&mut self, key: &'static str, text: &str, usual: &str) -> &mut Self {
        self.put_if(text != usual, key, || text.to_toml_value())
    }

    pub(crate) fn number(&mut self, key: &'static str, number: u32, usual: u32) -> &mut Self {
        self.put_if(number != usual, key, || number.to_string())
    }

    pub(crate) fn bonus(&mut self, key: &'static str, bonus: Option<i32>, usual: Option<i32>) -> &mut Self {
        self.put_if(bonus.is_some() && bonus != usual, key, || bonus.unwrap_or(0).to_string())
    }

    pub(crate) fn flag(&mut self, key: &'static str, flag: bool, usual: bool) -> &mut Self {
        self.put_if(flag != usual, key, || flag.to_string())
    }

    /// As a decimal where that is exact.
    pub(crate) fn chance(&mut self, key: &'static str, chance: Chance, usual: Chance) -> &mut Self {
        self.put_if(chance != usual, key, || match CHANCE_SCALE % chance.out_of() {
            0 => (f64::from(chance.hits()) / f64::from(chance.out_of())).to_string(),
            _ => format!("\"{chance}\""),
        })
    }

    pub(crate) fn roll(&mut self, key: &'static str, roll: Roll) {
        let is_fixed = roll.is_fixed();
        self.put(key, if is_fixed { roll.least().to_string() } else { format!("\"{roll}\"") });
    }

    pub(crate) fn list(&mut self, key: &'static str, entries: impl Iterator<Item = String>) {
        let entries: Vec<_> = entries.collect();
        self.put_if(!entries.is_empty(), key, || match entries.join(", ") {
            line if line.len() <= WIDTH || entries.len() == 1 => format!("[{line}]"),
            _ => format!("[\n    {},\n]", entries.join(",\n    ")),
        });
    }

    pub(crate) fn lines(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    pub(crate) fn section(&self, heading: &str) -> String {
        format!("\n{heading}\n{}", self.lines())
    }

    pub(crate) fn inline(&self) -> String {
        let pairs: Vec<_> = self.0.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
    }

    /// Inline, or only its first value if it has no other: `"goblin"` for `{ kind = "goblin" }`.
    pub(crate) fn short(&self) -> String {
        if let [(_, only)] = &self.0[..] { only.clone() } else { self.inline() }
    }
}
