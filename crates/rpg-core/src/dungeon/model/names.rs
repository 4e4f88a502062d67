//! Giving a variable to each name in a story, and compiling what refers to them: conditions, changes and prose.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::condition::{Comparison, Condition, Logic, Operand, Relation, Term, VariableId};
use super::grammar::{self, Atom, WORDS, Word};
use super::item::Item;
use super::prose::{Prose, fill, is_in_name};
use super::resolver::Resolver;
use super::room::RoomId;
use super::script::{Counter, Guard, Kind, KindId, Passage, Price, Script, Stage, Text, Write};
use super::source::{Reference, Source};
use super::variable::{Changes, Named, Value, Variable};
use crate::dice::Roll;
use crate::limits::{self, STAT_LIMIT};
use crate::text::{Quoted, fold};

/// Each of its methods reports what is wrong, and then gives `None` or less than was written.
pub(super) struct Names<'a, 'r> {
    pub script: Script,
    pub resolver: &'a mut Resolver<'r>,
    variables: &'a [Variable],
    /// Every different item, by its folded name.
    items: BTreeMap<String, Vec<&'a Item>>,
}

impl<'a, 'r> Names<'a, 'r> {
    pub(super) fn new(
        resolver: &'a mut Resolver<'r>,
        locks: usize,
        variables: &'a [Variable],
        all_items: impl Iterator<Item = &'a Item>,
    ) -> Self {
        let script = Script {
            variables: alloc::vec![Counter { start: 0, max: 1 }; locks],
            declared: locks..locks + variables.len(),
            rooms: alloc::vec![Stage::default(); resolver.rooms.len()],
            ..Script::default()
        };
        let mut names = Self { script, resolver, variables, items: BTreeMap::new() };
        variables.iter().for_each(|variable| names.declare(variable));
        if let Some(extra) = variables.get(Variable::MOST) {
            names.resolver.error(extra.name.source, "the story has more variables than the limit of 10,000");
        }
        for item in all_items {
            names.items.entry(fold(item.name())).or_default().push(item);
            if !item.changes.is_empty() {
                names.kind(item);
            }
        }
        names
    }

    fn declare(&mut self, variable: &Variable) {
        let (Reference { name, source }, max) =
            (&variable.name, if variable.is_flag() { 1 } else { variable.max });
        let id = self.add_variable(variable.start.number(), max);
        let why = if name.is_empty() || !name.chars().all(is_in_name) || name.starts_with(char::is_numeric) {
            "must be letters, digits and `_`, and begin with a letter".into()
        } else if WORDS.iter().any(|word| word.eq_ignore_ascii_case(name)) || name.parse::<Roll>().is_ok() {
            "means something else in a condition; give it another name".into()
        } else if variable.is_flag() && variable.max != STAT_LIMIT {
            "is a flag, so it has no `max`".into()
        } else if max > STAT_LIMIT {
            "has a `max` over the limit of 1,000,000".into()
        } else if variable.start.number() > max {
            format!("starts at {}, which is over its `max` of {max}", variable.start)
        } else if self.script.names.contains_key(name) {
            "is declared twice".into()
        } else {
            String::new()
        };
        self.script.names.insert(name.clone(), id);
        if !why.is_empty() {
            self.resolver.error(*source, format!("the variable {} {why}", Quoted(name)));
        }
    }

    pub(super) fn add_variable(&mut self, start: u32, max: u32) -> VariableId {
        self.script.variables.push(Counter { start, max });
        self.script.variables.len() - 1
    }

    fn kind(&mut self, item: &Item) -> KindId {
        self.script.kind_of(item).unwrap_or_else(|| {
            let (writes, kind) = (self.writes(&item.changes), self.script.kinds.len());
            self.script.kinds.push(Kind { item: item.clone(), carried: None, writes });
            self.script.kinds_named.entry(fold(item.name())).or_default().push(kind);
            kind
        })
    }

    /// The kinds of the items of a name, whose number is counted from now on.
    pub(super) fn counted(&mut self, name: &Reference) -> Vec<KindId> {
        let folded = fold(&name.name);
        let Some(items) = self.items.get_mut(&folded).map(core::mem::take) else {
            let message = format!("no room, monster or outcome has the item {}", Quoted(&name.name));
            let kinds = &self.script.kinds;
            let spelt = |(folded, items): (&String, &Vec<&'a Item>)| match items.first() {
                Some(item) => item.name(),
                None => kinds[self.script.kinds_named[folded][0]].item.name(),
            };
            self.resolver.unknown(name, message, self.items.iter().map(spelt), self.items.len());
            return Vec::new();
        };
        for item in items {
            let kind = self.kind(item);
            if self.script.kinds[kind].carried.is_none() {
                self.script.kinds[kind].carried = Some(self.add_variable(0, u32::MAX));
            }
        }
        self.script.kinds_named[&folded].clone()
    }

    fn variable(&mut self, name: &Reference) -> Option<(VariableId, &'a Variable)> {
        let found = self.script.names.get(&name.name).copied();
        if found.is_none() {
            let message = format!("there is no variable {}", Quoted(&name.name));
            let message =
                if self.variables.is_empty() { message + "; declare it under [variables]" } else { message };
            self.resolver.unknown(
                name,
                message,
                self.variables.iter().map(Variable::name),
                self.variables.len(),
            );
        }
        found.map(|id| (id, &self.variables[id - self.script.declared.start]))
    }

    fn counter(&mut self, name: &Reference, advice: &str) -> Option<VariableId> {
        let (id, variable) = self.variable(name)?;
        let why = || format!("{} is a flag, and not a counter; {advice}", Quoted(&name.name));
        self.require(!variable.is_flag(), name.source, why).map(|()| id)
    }

    pub(super) fn require(
        &mut self,
        holds: bool,
        source: Source,
        why: impl FnOnce() -> String,
    ) -> Option<()> {
        (!holds).then(|| self.resolver.error(source, why()));
        holds.then_some(())
    }

    /// A file's table could not name a variable twice.
    pub(super) fn require_each_once(&mut self, key: &str, names: &mut dyn Iterator<Item = &Reference>) {
        let mut met = BTreeSet::new();
        for Reference { name, source } in names {
            self.require(met.insert(name), *source, || format!("`{key}` names {} twice", Quoted(name)));
        }
    }

    pub(super) fn price(&mut self, Named { variable, value }: &Named<u32>) -> Option<Price> {
        let counter = self.counter(variable, "ask for it under `when`")?;
        let why = || format!("a cost in {} is over the limit of 1,000,000", Quoted(&variable.name));
        self.require(*value <= STAT_LIMIT, variable.source, why).map(|()| Price { counter, amount: *value })
    }

    pub(super) fn writes(&mut self, Changes { set, add }: &Changes) -> Vec<Write> {
        self.require_each_once("set", &mut set.iter().map(|each| &each.variable));
        self.require_each_once("add", &mut add.iter().map(|each| &each.variable));
        let mut writes = Vec::new();
        for Named { variable: name, value } in set {
            self.resolver.check(name.source, limits::stat("a number in `set`", value.number(), 0));
            let Some((id, variable)) = self.variable(name) else { continue };
            let why = || match variable.is_flag() {
                true => format!("{} is a flag, so `set` it to true or false", Quoted(&name.name)),
                false => format!("{} is a counter, so `set` it to a number", Quoted(&name.name)),
            };
            let fits = self.require(variable.is_flag() == matches!(value, Value::Flag(_)), name.source, why);
            writes.extend(fits.map(|()| Write::Set(id, value.number())));
        }
        for Named { variable, value } in add {
            self.resolver.check(variable.source, limits::bonus("a number in `add`", *value));
            writes
                .extend(self.counter(variable, "`set` it to true or false").map(|id| Write::Add(id, *value)));
        }
        writes
    }

    /// Checks the names in braces.
    pub(super) fn check_text(&mut self, text: &str, source: Source) {
        self.resolver.check(source, limits::prose(text));
        if !self.variables.is_empty() {
            fill(text, |name| {
                self.variable(&Reference { name: name.into(), source }).map(|_| "").unwrap_or("").into()
            });
        }
    }

    pub(super) fn text(&mut self, prose: &Prose) -> Text {
        let first = self.script.passages.len();
        for part in &prose.0 {
            self.check_text(&part.text, part.source);
            let when = part.when.as_ref().and_then(|when| self.guard(when, false));
            self.script.passages.push(Passage { when, text: part.text.clone() });
        }
        first..self.script.passages.len()
    }

    pub(super) fn guard(&mut self, written: &Reference, is_test: bool) -> Option<Guard> {
        self.resolver.check(written.source, limits::prose(&written.name))?;
        let parsed = grammar::parse(&written.name);
        let why = |why| format!("cannot read the condition {}: {why}", Quoted(&written.name));
        let parsed = self.resolver.check(written.source, parsed.map_err(why))?;
        let condition = self.condition(&parsed, written)?;
        let is_dice = |term: &Term| matches!(term.operand, Operand::Dice(_));
        let has_dice = condition.comparisons().iter().any(|each| each.terms.iter().any(is_dice));
        let why =
            || format!("a `when` cannot roll dice, as {} does; make it a `test`", Quoted(&written.name));
        self.require(is_test || !has_dice, written.source, why)?;
        Some(Guard { condition, written: written.clone() })
    }

    fn condition(&mut self, parsed: &Logic<Atom<'_>>, written: &Reference) -> Option<Condition> {
        let mut each = |parts: &[Logic<Atom<'_>>]| {
            Vec::from_iter(parts.iter().map(|part| self.condition(part, written))).into_iter().collect()
        };
        match parsed {
            Logic::All(parts) => Option::map(each(parts), Logic::All),
            Logic::Any(parts) => Option::map(each(parts), Logic::Any),
            Logic::Not(part) => Some(Logic::Not(Box::new(self.condition(part, written)?))),
            Logic::Atom(atom) => self.comparison(atom, written).map(Logic::Atom),
        }
    }

    fn comparison(&mut self, atom: &Atom<'_>, written: &Reference) -> Option<Comparison> {
        let named = |name: &str| Reference { name: name.into(), source: written.source };
        match *atom {
            Atom::Has(item) => {
                let kinds = Some(self.counted(&named(item))).filter(|kinds| !kinds.is_empty())?;
                Some(Comparison::any_of(kinds.into_iter().filter_map(|kind| self.script.kinds[kind].carried)))
            }
            Atom::Visited(room) | Atom::Cleared(room) => {
                let room =
                    self.resolver.room(&named(room), format_args!("in {}, there", Quoted(&written.name)))?;
                Some(Comparison::any_of([self.room_flag(room, matches!(atom, Atom::Cleared(_)))]))
            }
            Atom::Alone(ref sum) => {
                let flag = self.flag(sum).map(|flag| Comparison { relation: Relation::GREATER, ..flag });
                if flag.is_none() && self.sum(sum, &[], written).is_some() {
                    let (name, example) =
                        (Quoted(&written.name), Quoted(&format!("{} > 0", sum[0].text)).to_string());
                    let why = format!(
                        "{name} has a number that it compares with nothing; write one such as {example}"
                    );
                    self.resolver.error(written.source, why);
                }
                flag
            }
            Atom::Compared(ref left, relation, ref right) => {
                let flags = self.flag(left).zip(self.flag(right));
                match flags.filter(|_| [Relation::EQUAL, Relation::UNEQUAL].contains(&relation)) {
                    Some((mut left, right)) => {
                        left.terms.extend(right.terms.into_iter().map(|term| Term { sign: -1, ..term }));
                        Some(Comparison { constant: left.constant - right.constant, relation, ..left })
                    }
                    None => self.sum(left, right, written).map(|sum| Comparison { relation, ..sum }),
                }
            }
        }
    }

    fn room_flag(&mut self, room: RoomId, is_cleared: bool) -> VariableId {
        let (stage, next) = (&mut self.script.rooms[room], self.script.variables.len());
        let id = *if is_cleared { &mut stage.cleared } else { &mut stage.visited }.get_or_insert(next);
        if id == next {
            self.add_variable((is_cleared && self.resolver.rooms[room].monsters.is_empty()).into(), 1);
        }
        id
    }

    /// A sum that is one flag, `true` or `false`.
    fn flag(&self, sum: &[Word<'_>]) -> Option<Comparison> {
        let [Word { is_negative: false, text }] = *sum else { return None };
        if let Some(constant) = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(text)) {
            return Some(Comparison { constant: constant as i64, ..Comparison::any_of([]) });
        }
        let id = *self.script.names.get(text)?;
        self.variables[id - self.script.declared.start].is_flag().then(|| Comparison::any_of([id]))
    }

    /// One sum less another.
    fn sum(&mut self, left: &[Word<'_>], right: &[Word<'_>], written: &Reference) -> Option<Comparison> {
        let (mut sum, source) = (Comparison::any_of([]), written.source);
        for (at, &Word { is_negative, text }) in left.iter().chain(right).enumerate() {
            let sign = if is_negative == (at < left.len()) { -1 } else { 1 };
            let roll = text.parse::<Roll>();
            if roll.is_ok() || text.starts_with(char::is_numeric) {
                let why = |error| {
                    format!("bad number or roll {} in {}: {error}", Quoted(text), Quoted(&written.name))
                };
                match self.resolver.check(source, roll.map_err(why))? {
                    roll if roll.is_fixed() => sum.constant += sign * i64::from(roll.most()),
                    roll => sum.terms.push(Term { sign, operand: Operand::Dice(roll) }),
                }
            } else {
                let why = || format!("{} compares a counter with true or false", Quoted(&written.name));
                self.require(!WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)), source, why)?;
                let advice = format!("write `{text}` or `not {text}` by itself");
                let id = self.counter(&Reference { name: text.into(), source }, &advice)?;
                sum.terms.push(Term { sign, operand: Operand::Variable(id) });
            }
        }
        Some(sum)
    }
}
