//! Writing what is done in the form into the file, and leaving its comments and its layout alone.

use rpg_core::outline::Outline;
use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::form::{OwnKind, Step};
use crate::js::{Answer, refusal};

const WORDS: [&str; 5] = ["title", "name", "text", "then", "picks"];
const FIGHTER: &str = r#"{ health = 15, armor = 13, to_hit = 4, attack = "1d6+2" }"#;
/// A monster that is given its first move would otherwise never strike again.
const STRIKE: &str = r#"{ name = "strike", damage = "attack", weight = 2 }"#;

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FormEdit {
    /// An empty field takes its key away.
    Set {
        path: Vec<Step>,
        typed: String,
    },
    Remove {
        path: Vec<Step>,
    },
    AddMember,
    AddFoe,
    /// `toml` is an inline table.
    AddMove {
        path: Vec<Step>,
        toml: String,
    },
}

#[wasm_bindgen(js_name = editForm)]
pub fn edit_form(text: &str, edit: Ts<FormEdit>) -> Answer<String> {
    let outline = Outline::read(text).ok_or_else(|| refusal("Mend the file first."))?;
    let mut document: DocumentMut = outline.strict_toml().parse()?;
    let root = document.as_item_mut();
    let done = match edit.to_rust()? {
        FormEdit::Set { path, typed } => set(root, &path, typed.trim()),
        FormEdit::Remove { path } => remove_with_kind(root, &path, &outline),
        FormEdit::AddMember => add_member(root),
        FormEdit::AddFoe => add_foe(root),
        FormEdit::AddMove { path, toml } => add_move(root, &path, &toml),
    };
    done.map(|()| document.to_string())
        .ok_or_else(|| refusal("The form cannot change that. Edit the file itself."))
}

fn follow<'a>(root: &'a mut Item, path: &[Step]) -> Option<&'a mut Item> {
    path.iter().try_fold(root, |item, step| match step {
        Step::Index(at) => item.get_mut(*at),
        Step::Key(key) => item.get_mut(key.as_str()),
    })
}

fn inline(toml: &str) -> Option<InlineTable> {
    toml.parse::<Value>().ok()?.as_inline_table().cloned()
}

fn set(root: &mut Item, path: &[Step], typed: &str) -> Option<()> {
    let (Step::Key(key), owner) = path.split_last()? else { return None };
    if typed.is_empty() {
        return remove(root, path);
    }
    let owner = follow(root, owner)?;
    // `"goblin"` is short for `{ kind = "goblin" }`.
    if let Some(short) = owner.as_value_mut().filter(|value| value.is_str()) {
        let long = InlineTable::from_iter([("kind", short.clone().decorated(" ", ""))]);
        replace(short, long.into());
    }
    let is_list = key == "combo" || owner.as_table_like()?.get(key).is_some_and(Item::is_array);
    let value = match typed.parse::<Value>() {
        _ if is_list => typed.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        Ok(value @ (Value::Integer(_) | Value::Float(_) | Value::Boolean(_)))
            if !WORDS.contains(&key.as_str()) =>
        {
            value
        }
        _ => typed.into(),
    };
    match owner.as_table_like_mut()?.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => replace(old, value),
        None => {
            owner.as_table_like_mut()?.insert(key, value.into());
            // The space before the closing brace belongs to what was the last value.
            owner
                .as_inline_table_mut()
                .filter(|table| !table.to_string().contains('#'))
                .into_iter()
                .for_each(InlineTable::fmt);
        }
    }
    Some(())
}

fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn remove(root: &mut Item, path: &[Step]) -> Option<()> {
    let (last, owner) = path.split_last()?;
    match (follow(root, owner)?, last) {
        (Item::ArrayOfTables(tables), &Step::Index(at)) if at < tables.len() => _ = tables.remove(at),
        (Item::Value(Value::Array(list)), &Step::Index(at)) if at < list.len() => _ = list.remove(at),
        (owner, Step::Key(key)) => _ = owner.as_table_like_mut().map(|table| table.remove(key)),
        _ => return None,
    }
    Some(())
}

/// A kind goes with the last entry that names it, and a list of moves with its last move.
fn remove_with_kind(root: &mut Item, path: &[Step], outline: &Outline) -> Option<()> {
    let kind = match path {
        [Step::Key(list), Step::Index(at)] if list == "foes" => {
            OwnKind::of(outline, &outline.monsters(), *at)
        }
        _ => None,
    };
    let unused = kind.filter(|kind| !kind.is_shared).map(|kind| kind.path());
    remove(root, path)?;
    let list = &path[..path.len() - 1];
    let is_emptied = list.len() > 1 && follow(root, list)?.get(0).is_none();
    unused.as_deref().or(is_emptied.then_some(list)).map_or(Some(()), |also| remove(root, also))
}

/// In the manner of the list: as a table under a heading, or inline and on a line of its own.
fn push(list: &mut Item, entry: InlineTable) -> Option<()> {
    match list {
        Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
        _ => {
            let list = list.or_insert(Array::new().into()).as_array_mut()?;
            if list.is_empty() {
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
            let prefix = if list.to_string().contains('\n') { "\n  " } else { " " };
            list.push_formatted(Value::from(entry).decorated(prefix, ""));
        }
    }
    Some(())
}

/// `name`, or else `name 2` and so on.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    [name.into()]
        .into_iter()
        .chain((2..).map(|number| format!("{name} {number}")))
        .find(|name| !is_taken(name))
}

fn has_name(list: &Item, name: &str) -> bool {
    let names = (0..).map_while(|at| list.get(at)).filter_map(|each| each.get("name")?.as_str());
    names.into_iter().any(|taken| taken.eq_ignore_ascii_case(name))
}

fn named_fighter(name: &str) -> Option<InlineTable> {
    let mut fighter = InlineTable::from_iter([("name", name)]);
    fighter.extend(inline(FIGHTER)?);
    fighter.fmt();
    Some(fighter)
}

fn add_member(root: &mut Item) -> Option<()> {
    let party = root.get_mut("party")?.or_insert(ArrayOfTables::new().into());
    push(party, named_fighter(&free_name("Hero", |name| has_name(party, name))?)?)
}

fn add_foe(root: &mut Item) -> Option<()> {
    let mut headless = Table::new();
    headless.set_implicit(true);
    let kinds = root.get_mut("monsters")?.or_insert(headless.into()).as_table_like_mut()?;
    let id = |name: &str| name.to_lowercase().replace(' ', "-");
    let name = free_name("Monster", |name| kinds.contains_key(&id(name)))?;
    kinds.insert(&id(&name), named_fighter(&name)?.into_table().into());
    push(root.get_mut("foes")?, InlineTable::from_iter([("kind", id(&name))]))
}

fn add_move(root: &mut Item, path: &[Step], toml: &str) -> Option<()> {
    let (list, mut added) = (follow(root, path)?, inline(toml)?);
    let is_of_monster = matches!(path.last()?, Step::Key(key) if key == "moves");
    if is_of_monster && list.get(0).is_none() && !added.contains_key("combo") {
        push(list, inline(STRIKE)?)?;
    }
    let name = free_name(added.get("name")?.as_str()?, |name| has_name(list, name))?;
    replace(added.get_mut("name")?, name.into());
    push(list, added)
}
