//! Writing what is done in the form into the file. Each comment stays with what it is about.

use rpg_core::outline::Outline;
use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, Key, RawString, Table, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::js::{Answer, refusal};

/// No file has this character. It marks the heading of a table that comes or goes, whose lines are then put right by hand:
/// `toml_edit` gives every comment to the heading below it, though it may be about the table above.
const MARK: char = '\0';

#[derive(Deserialize, Tsify)]
pub struct Edit {
    path: Vec<String>,
    /// The value to put there, or with none, what is there is removed.
    #[tsify(optional)]
    toml: Option<String>,
    /// Whether the value is an entry for the end of the list that is there.
    #[tsify(optional)]
    is_entry: Option<bool>,
}

#[wasm_bindgen(js_name = editForm)]
pub fn edit_form(text: &str, edit: Ts<Edit>) -> Answer<String> {
    let Edit { path, toml, is_entry } = edit.to_rust()?;
    let outline = Outline::read(text).ok_or_else(|| refusal("Mend the file first."))?;
    let mut document: DocumentMut = outline.strict_toml().parse()?;
    let value = toml.map(|toml| toml.parse::<Value>()).transpose()?;
    let body = change(document.as_item_mut(), &path, value, is_entry.unwrap_or(false))
        .ok_or_else(|| refusal("The form cannot change that. Edit the file itself."))?;
    Ok(settle(&document.to_string(), &body))
}

/// Gives the lines of a table that has been added under a [marked](MARK) heading.
fn change(root: &mut Item, path: &[String], value: Option<Value>, is_entry: bool) -> Option<String> {
    let (last, way) = path.split_last()?;
    let Some(value) = value else {
        let owner = way.iter().try_fold(root, |item, step| child(item, step));
        return owner.map_or(Some(()), |owner| remove(owner, last)).map(|()| String::new());
    };
    let is_kind = way == ["monsters"];
    if is_kind {
        let mut headless = Table::new();
        headless.set_implicit(true);
        root.get_mut("monsters")?.or_insert(headless.into());
    }
    let owner = way.iter().try_fold(root, |item, step| reach(item, step))?;
    let is_headed = |owner: &Item| owner.get(last).map_or(way.is_empty(), Item::is_array_of_tables);
    match value {
        Value::InlineTable(entry) if is_entry && is_headed(owner) => {
            let tables = owner.get_mut(last)?.or_insert(ArrayOfTables::new().into());
            tables.as_array_of_tables_mut()?.push(marked(""));
            return Some(entry.into_table().to_string());
        }
        Value::InlineTable(kind) if is_kind && owner.is_table() => {
            owner.as_table_mut()?.insert(last, marked("").into());
            return Some(kind.into_table().to_string());
        }
        _ if is_entry => {
            let list = reach(owner, last)?;
            if list.as_inline_table().is_some_and(InlineTable::is_empty) {
                replace(list, Array::new().into());
            }
            push(list.as_array_mut()?, value);
        }
        _ => replace(reach(owner, last)?, value),
    }
    Some(String::new())
}

fn child<'a>(item: &'a mut Item, step: &str) -> Option<&'a mut Item> {
    match item.is_table_like() {
        true => item.as_table_like_mut()?.get_mut(step),
        false => item.get_mut(step.parse::<usize>().ok()?),
    }
}

/// A key that a table lacks is given an empty table.
fn reach<'a>(owner: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    // `"goblin"` is short for `{ kind = "goblin" }`.
    if let Some(short) = owner.as_value().filter(|value| value.is_str()) {
        let mut long = InlineTable::new();
        long.insert("kind", short.clone().decorated(" ", " "));
        replace(owner, long.into());
    }
    if let Some(table) = owner.as_inline_table_mut().filter(|table| !table.contains_key(key)) {
        let end = if table.is_empty() { " ".into() } else { take_table_end(table) };
        let (before, after) =
            end.rfind('\n').map_or((" ".into(), &*end), |at| (format!("{}\n  ", &end[..at]), &end[at..]));
        let key = Key::new(key).with_leaf_decor(Decor::new(before, " "));
        table.insert_formatted(&key, Value::from(InlineTable::new()).decorated(" ", ""));
        table.set_trailing(after);
    } else if let Some(table) = owner.as_table_mut() {
        table.entry(key).or_insert(InlineTable::new().into());
    }
    child(owner, key)
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn replace(old: &mut Item, mut new: Value) {
    *new.decor_mut() = old.as_value().map(Value::decor).cloned().unwrap_or_default();
    *old = new.into();
}

/// The rest of the line before, and the lines that follow.
fn split_line(gap: &str) -> (&str, &str) {
    gap.split_at(gap.find('\n').unwrap_or(gap.len()))
}

/// Takes all that lies between the last value and the closing bracket or brace.
fn take_end(trailing: String, last: Option<&mut Value>) -> String {
    let Some(last) = last else { return trailing };
    let end = text(last.decor().suffix()).to_owned() + &trailing;
    last.decor_mut().set_suffix("");
    end
}

fn take_list_end(list: &mut Array) -> String {
    take_end(text(Some(list.trailing())).into(), list.iter_mut().last())
}

fn take_table_end(table: &mut InlineTable) -> String {
    take_end(text(Some(table.trailing())).into(), table.iter_mut().last().map(|(_, value)| value))
}

fn push(list: &mut Array, entry: Value) {
    let mut end = take_list_end(list);
    if list.is_empty() && !end.contains('\n') {
        end = "\n".into();
    }
    if list.is_empty() {
        list.set_trailing_comma(true);
    }
    let gaps = Vec::from_iter(list.iter().map(|each| text(each.decor().prefix())));
    let indent = gaps.iter().find_map(|gap| Some(gap.rsplit_once('\n')?.1));
    let (prefix, end) = match (end.rfind('\n'), indent) {
        (Some(at), _) => (format!("{}\n{}", &end[..at], indent.unwrap_or("  ")), &end[at..]),
        (None, Some(indent)) => (format!("\n{indent}"), &*end),
        (None, None) => (" ".into(), &*end),
    };
    list.push_formatted(entry.decorated(prefix, ""));
    list.set_trailing(end);
}

fn remove(owner: &mut Item, step: &str) -> Option<()> {
    match owner {
        Item::Value(Value::Array(list)) => {
            remove_entry(list, step.parse().ok().filter(|&at| at < list.len())?)
        }
        Item::ArrayOfTables(tables) => vacate(tables.get_mut(step.parse().ok()?)?),
        Item::Table(table) => match table.get_key_value_mut(step) {
            Some((_, Item::Table(inner))) if !inner.is_dotted() => vacate(inner),
            Some((mut key, Item::Value(value))) => {
                let above = text(key.leaf_decor().prefix()).to_owned();
                if above.contains('#') || text(value.decor().suffix()).contains('#') {
                    // It becomes a comment itself, so that those about it are not taken for another key's.
                    key.leaf_decor_mut().set_prefix(above + "# ");
                    if value.clone().decorated("", "").to_string().contains('\n') {
                        *value = Value::from("…").decorated(" ", text(value.decor().suffix()));
                    }
                } else {
                    table.remove(step);
                }
            }
            _ => _ = table.remove(step),
        },
        Item::Value(Value::InlineTable(table)) => _ = remove_key(table, step),
        _ => {}
    }
    Some(())
}

/// What is set apart from an entry by an empty line is not about it.
fn detached(gap: &str) -> &str {
    gap.rfind("\n\n").map_or("", |at| &gap[..=at])
}

/// One gap for the two around an entry, which takes with it the comments on its own line and straight above it.
fn closed_gap(before: &str, after: &str, is_last: bool) -> String {
    match (split_line(before), split_line(after)) {
        (_, (_, "")) if !is_last => before.into(),
        ((_, ""), _) => after.into(),
        ((own, above), (_, below)) => {
            format!("{own}{}{}", detached(above).trim_end(), if below.is_empty() { "\n" } else { below })
        }
    }
}

fn remove_key(table: &mut InlineTable, key: &str) -> Option<()> {
    let at = table.iter().position(|(each, _)| each == key)?;
    let (mut end, (removed, _)) = (take_table_end(table), table.remove_entry(key)?);
    let before = text(removed.leaf_decor().prefix());
    match table.iter_mut().nth(at) {
        Some((mut next, _)) => {
            let gap = closed_gap(before, text(next.leaf_decor().prefix()), false);
            next.leaf_decor_mut().set_prefix(gap);
        }
        None => end = closed_gap(before, &end, true),
    }
    table.set_trailing(end);
    Some(())
}

fn remove_entry(list: &mut Array, at: usize) {
    let (end, removed) = (take_list_end(list), list.remove(at));
    let after = list.get(at).map_or(&*end, |next| text(next.decor().prefix()));
    let gap = closed_gap(text(removed.decor().prefix()), after, at == list.len());
    match list.get_mut(at) {
        Some(next) => {
            next.decor_mut().set_prefix(gap);
            list.set_trailing(end);
        }
        None => list.set_trailing(gap),
    }
}

fn marked(above: &str) -> Table {
    let mut table = Table::new();
    table.decor_mut().set_prefix(format!("{above}{MARK}"));
    table
}

/// Leaves only a marked heading, below the comments that are not about the table.
fn vacate(table: &mut Table) {
    let mut empty = marked(detached(text(table.decor().prefix())));
    empty.set_position(table.position());
    *table = empty;
}

/// Comments straight below a table are about that table. So they go with one that is removed, and a new one comes
/// after them.
fn settle(text: &str, body: &str) -> String {
    let Some((before, rest)) = text.split_once(MARK) else { return text.into() };
    let (heading, after) = rest.split_once('\n').unwrap_or((rest, ""));
    let comments = after.split_inclusive('\n').take_while(|line| line.trim_start().starts_with('#'));
    let (comments, rest) = after.split_at(comments.map(str::len).sum());
    let (comments, after) = if rest.starts_with('[') { ("", after) } else { (comments, rest) };
    if body.is_empty() {
        [before, after].concat()
    } else {
        format!("{before}{comments}\n{heading}\n{body}{after}")
    }
}
