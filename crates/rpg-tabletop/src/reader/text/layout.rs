//! Finding the blocks in a text, and the fields and entries of each.

use rpg_core::monster::SourceError;

use super::lines::{Line, append, lines};
use super::terms::{CONDITIONS, SIZES, is_in_ability_table};
use super::words::words;
use crate::reader::fault::{Cause, MOST_BYTES, MOST_ENTRIES};

/// A block as it is printed.
#[derive(Default)]
pub(crate) struct Printed {
    pub line: usize,
    pub name: String,
    pub fields: Vec<Field>,
    pub entries: Vec<Entry>,
}

/// A line at the head of a block.
pub(crate) struct Field {
    pub line: usize,
    pub label: Label,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    /// Its size, type and alignment.
    Nature,
    Armor,
    Health,
    Speed,
    Initiative,
    Abilities,
    Saves,
    Vulnerable,
    Resist,
    Immune,
    Challenge,
    /// Skills, senses and the like, which have no bearing.
    Other,
    Unknown,
}

/// A trait or an action.
pub(crate) struct Entry {
    pub line: usize,
    pub section: Section,
    pub name: String,
    /// What is in brackets after the name.
    pub remark: String,
    pub text: String,
}

impl Entry {
    pub fn is_multiattack(&self) -> bool {
        self.name.eq_ignore_ascii_case("multiattack")
    }

    pub fn is_action(&self) -> bool {
        matches!(self.section, Section::Actions | Section::Bonus)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Traits,
    Actions,
    Bonus,
    Reactions,
    Legendary,
    /// Lair actions and their like, which are never modelled.
    Other,
}

const LABELS: &[(Label, &[&str])] = &[
    (Label::Armor, &["armor class", "armour class", "ac"]),
    (Label::Health, &["hit points", "hp"]),
    (Label::Speed, &["speed"]),
    (Label::Initiative, &["initiative"]),
    (Label::Saves, &["saving throws", "saves"]),
    (Label::Vulnerable, &["damage vulnerabilities", "damage vulnerability", "vulnerabilities"]),
    (Label::Resist, &["damage resistances", "damage resistance", "resistances"]),
    (Label::Immune, &["damage immunities", "damage immunity", "condition immunities", "immunities"]),
    (Label::Challenge, &["challenge rating", "challenge", "cr"]),
    (Label::Other, &["skills", "senses", "languages", "gear", "proficiency bonus", "habitat", "treasure"]),
];

/// The most lines of a block's head, even with each cell of its table on a line of its own.
const MOST_FIELDS: usize = 120;

/// No printed column is wider, so a text with a longer line was not wrapped.
const WIDEST_COLUMN: usize = 125;

pub(crate) fn blocks(text: &str) -> Result<Vec<Printed>, SourceError> {
    let lines = lines(text);
    let labels = Vec::from_iter(lines.iter().map(|line| label(&line.text).map(|(label, _)| label)));
    let is_core = |label: &Label| matches!(label, Label::Armor | Label::Health | Label::Speed);
    let core = |at: usize| labels.get(at).copied().flatten().filter(is_core);
    let (mut starts, mut last_core) = (Vec::new(), None);
    for at in 0..lines.len() {
        let is_paired = || (1..=3).filter_map(|next| core(at + next)).any(|next| Some(next) != core(at));
        if core(at).is_none() {
            continue;
        }
        if last_core.is_none_or(|last| at > last + 3) {
            // The line of its size may be broken in two, or have its initiative after it.
            let nature = (at.saturating_sub(2)..at).rfind(|&line| is_nature(&lines[line].text));
            if nature.is_none() && !is_paired() {
                continue;
            }
            let first = nature.unwrap_or(at);
            let name = first.checked_sub(1).filter(|&name| last_core.is_none_or(|last| name > last));
            starts.push(name.ok_or_else(|| Cause::NoName.at(lines[first].number))?);
        }
        last_core = Some(at);
    }
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    starts.iter().zip(ends).map(|(&start, end)| block(&lines[start], &lines[start + 1..end])).collect()
}

fn is_nature(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or("");
    text.contains(' ') && !text.ends_with('.') && SIZES.iter().any(|size| size.eq_ignore_ascii_case(first))
}

/// The label that begins a line, and what follows it.
fn label(text: &str) -> Option<(Label, &str)> {
    let mut all = LABELS.iter().flat_map(|&(label, names)| names.iter().map(move |name| (label, name)));
    all.find_map(|(label, name)| {
        let (start, rest) = text.split_at_checked(name.len())?;
        let value = rest.trim_start_matches([' ', ':']);
        let needs_figure = matches!(label, Label::Armor | Label::Health | Label::Speed);
        let is_figure = value.is_empty() || value.starts_with(|c: char| c.is_ascii_digit());
        let is_label = start.eq_ignore_ascii_case(name)
            && start.starts_with(char::is_uppercase)
            && (is_figure || !needs_figure);
        (is_label && (rest.is_empty() || value.len() < rest.len())).then_some((label, value))
    })
}

fn section(line: &Line) -> Option<Section> {
    let title = line.text.trim_end_matches(':');
    if title.len() > 24 || !title.starts_with(char::is_uppercase) {
        return None;
    }
    Some(match title.to_ascii_lowercase().as_str() {
        "traits" | "special traits" | "features" | "special abilities" => Section::Traits,
        "spellcasting" | "spells" if line.is_title => Section::Traits,
        "actions" | "attacks" => Section::Actions,
        "bonus actions" => Section::Bonus,
        "reactions" => Section::Reactions,
        "legendary actions" => Section::Legendary,
        "lair actions" | "mythic actions" => Section::Other,
        title if line.is_title && title.ends_with(" actions") => Section::Other,
        _ => return None,
    })
}

fn block(name: &Line, lines: &[Line]) -> Result<Printed, SourceError> {
    let is_apart = |line: &Line| {
        let is_new_title = line.is_title && section(line).is_none() && heading(line, None).is_none();
        is_new_title
            || line.text.starts_with("Variant:")
            || line.follows_gap && name.is_quoted && !line.is_quoted
    };
    let lines = &lines[..lines.iter().position(is_apart).unwrap_or(lines.len())];
    let is_column =
        lines.iter().any(|line| line.text.starts_with(char::is_lowercase) || line.text.ends_with(','));
    let width =
        lines.iter().map(|line| line.text.len()).max().filter(|&width| is_column && width <= WIDEST_COLUMN);
    let mut printed = Printed { line: name.number, name: name.text.clone(), ..Printed::default() };
    let head = printed.read_fields(lines, width);
    printed.read_entries(&lines[head..], width);
    let fields = printed.fields.iter().map(|field| field.text.len() + 1);
    let entries =
        printed.entries.iter().map(|entry| entry.name.len() + entry.remark.len() + entry.text.len());
    if name.text.len() + fields.chain(entries).sum::<usize>() > MOST_BYTES {
        return Err(Cause::TooLong.at(name.number));
    }
    if printed.entries.len() > MOST_ENTRIES {
        return Err(Cause::TooMany.at(name.number));
    }
    tell_apart(&mut printed.entries);
    Ok(printed)
}

/// Whether a line seems to have been broken for want of room, in a column of some width if the text is in one.
fn is_wrapped(line: &Line, next: &Line, width: Option<usize>) -> bool {
    let word = next.text.split(' ').next().map_or(0, str::len);
    !next.follows_gap && width.is_some_and(|width| (line.text.len() + word) * 8 >= width * 7)
}

/// The name and the remark that begin an entry, and the length of them both. They may run on into the next line.
fn heading(line: &Line, next: Option<&Line>) -> Option<(String, String, usize)> {
    let mut text = String::from_iter(line.text.chars().take(120));
    let first = text.len();
    if let Some(next) = next.filter(|next| !next.follows_gap && next.bold == 0 && first < 120) {
        append(&mut text, &String::from_iter(next.text.chars().take(60)));
    }
    let name_end = text.find(['.', ':', '!', '('])?;
    let end =
        if text[name_end..].starts_with('(') { name_end + text[name_end..].find(')')? + 1 } else { name_end };
    let (name, remark, rest) = (text[..name_end].trim(), &text[name_end..end], text[end..].trim_start());
    let mut parts = name.split(' ');
    let is_bold = name.len() <= line.bold;

    let is_short = parts.clone().count() <= 3 && rest.len() > 1 && end < first;
    let opening = parts.next().unwrap_or("");
    let is_sentence = ["The", "A", "An", "It", "He", "She", "They", "Half", "No"].contains(&opening);
    let is_ended = match rest.split_at_checked(1)? {
        ("." | "!", _) => true,
        (":", after) => {
            let labels = ["At", "Cantrips", "Hit", "Failure", "Success", "Trigger", "Response", "Legendary"];
            let is_label = labels.contains(&opening)
                || ["Attack", "Throw", "Failure"].iter().any(|word| name.contains(word));
            !is_label
                && (is_bold
                    || is_titled(name)
                        && [" Melee", " Ranged", " The ", " If "]
                            .iter()
                            .any(|start| after.starts_with(start)))
        }
        _ => false,
    };
    let is_name = is_bold || is_titled(name) || is_short && !is_sentence;
    let is_whole = name_end <= first || line.text.ends_with('-');
    let remark = remark.trim_matches(['(', ')']);
    (is_ended && is_name && is_whole && name.starts_with(char::is_uppercase) && !name.contains(')'))
        .then(|| (name.into(), remark.into(), text.len() - rest.len() + 1))
}

/// A few words, with capitals as in a title.
fn is_titled(text: &str) -> bool {
    let is_small =
        |part: &str| "of the and or to with in from on at by a an for".split(' ').any(|small| small == part);
    text.split(' ').count() < 8
        && text.split(' ').all(|part| !part.starts_with(char::is_lowercase) || is_small(part))
}

/// Whether a line ends a sentence, or leads into a list of entries.
fn is_closed(line: &Line) -> bool {
    let last = line.text.rsplit(' ').next().unwrap_or("");
    last.ends_with(['.', '!', '"']) && last != "ft."
        || last.ends_with(".)")
        || last.ends_with(':') && last.starts_with(char::is_lowercase)
}

/// Whether a paragraph speaks of rules, and so is no mere description.
fn has_rules(lines: &[Line]) -> bool {
    let mut text = String::new();
    lines.iter().for_each(|line| append(&mut text, &line.text));
    let rules = "dc damage save target ac action advantage disadvantage hit roll slot round";
    words(&text).iter().any(|word| word.is_among(rules) || CONDITIONS.iter().any(|each| word.is(each)))
}

impl Printed {
    /// Gives the number of lines that they take.
    fn read_fields(&mut self, lines: &[Line], width: Option<usize>) -> usize {
        let mut is_rated = false;
        for (at, line) in lines.iter().enumerate().take(MOST_FIELDS) {
            // A figure by itself is the end of a line that was broken, unless the table of abilities has just begun.
            let may_tabulate =
                match self.fields.iter().rev().position(|field| field.label == Label::Abilities) {
                    Some(since) => since == 0,
                    None => line.text.starts_with(char::is_alphabetic) || line.text.split(' ').count() >= 6,
                };
            let last = self.fields.last_mut();
            let is_open = last
                .as_ref()
                .is_some_and(|last| last.text.is_empty() || last.text.ends_with([',', ';', '-']));
            let (label, text) = match label(&line.text) {
                Some(field) => field,
                None if at == 0 && is_nature(&line.text) => (Label::Nature, line.text.as_str()),
                None if section(line).is_some() => return at,
                None if !is_open && may_tabulate && is_in_ability_table(&line.text) => {
                    (Label::Abilities, line.text.as_str())
                }
                None if !is_open && heading(line, lines.get(at + 1)).is_some() => return at,
                None => {
                    let runs_on = is_open
                        || !line.text.starts_with(char::is_uppercase)
                        || !is_rated && at > 0 && is_wrapped(&lines[at - 1], line, width);
                    match last.filter(|_| runs_on) {
                        Some(last) => append(&mut last.text, &line.text),
                        None if is_rated => return at,
                        None => self.fields.push(Field {
                            line: line.number,
                            label: Label::Unknown,
                            text: line.text.clone(),
                        }),
                    }
                    continue;
                }
            };
            is_rated |= label == Label::Challenge;
            self.fields.push(Field { line: line.number, label, text: text.into() });
        }
        lines.len().min(MOST_FIELDS)
    }

    fn read_entries(&mut self, lines: &[Line], width: Option<usize>) {
        let last_section = lines.iter().rposition(|line| section(line).is_some()).unwrap_or(0);
        let (mut within, mut title) = (Section::Traits, Some("Traits"));
        // How much of a heading is still to be passed over, where it was broken between lines.
        let mut skip = 0;
        for (at, line) in lines.iter().enumerate() {
            let mut opening = None;
            if skip > 0 {
                // It is the rest of a heading.
            } else if let Some(next) = section(line) {
                (within, title) = (next, Some(line.text.trim_end_matches(':')));
                continue;
            } else if let Some((name, remark, length)) = heading(line, lines.get(at + 1)) {
                let text = line.text.get(length..).unwrap_or("").trim_start();
                let is_attack = text.starts_with("Melee ") || text.starts_with("Ranged ");
                let is_fresh =
                    title.is_some() || line.bold > 0 || line.follows_gap || is_closed(&lines[at - 1]);
                let is_paragraph = width.is_none() && !text.is_empty();
                if is_fresh || is_attack || is_paragraph || self.entries.last().is_some_and(ends_in_a_list) {
                    // Where they have no title, the actions begin with the first attack.
                    if within == Section::Traits && (is_attack || name == "Multiattack") {
                        within = Section::Actions;
                    }
                    (opening, skip, title) = (Some((name, remark)), length, None);
                }
            } else if at >= last_section && is_prose(lines, at, width) {
                return;
            }
            if let Some((name, remark)) = opening.or(title.take().map(|title| (title.into(), String::new())))
            {
                self.entries.push(Entry {
                    line: line.number,
                    section: within,
                    name,
                    remark,
                    text: String::new(),
                });
            }
            if let Some(last) = self.entries.last_mut() {
                append(&mut last.text, line.text.get(skip..).unwrap_or("").trim_start());
                if last.text.len() > MOST_BYTES || self.entries.len() > MOST_ENTRIES {
                    return;
                }
            }
            skip = skip.saturating_sub(line.text.len() + 1 - 2 * usize::from(line.text.ends_with('-')));
        }
    }
}

/// Whether the block has ended before a line: a paragraph begins there that has no rules, and is not among its entries.
fn is_prose(lines: &[Line], at: usize, width: Option<usize>) -> bool {
    let begins =
        |at: usize| at == 0 || is_closed(&lines[at - 1]) && !is_wrapped(&lines[at - 1], &lines[at], width);
    if !begins(at) || lines[at].text.find(':').is_some_and(|colon| colon < 24) {
        return false;
    }
    let end = (at + 1..lines.len()).find(|&next| begins(next)).unwrap_or(lines.len());
    let is_among_entries = lines.get(end).is_some_and(|next| heading(next, lines.get(end + 1)).is_some());
    !has_rules(&lines[at..end]) && (!is_among_entries || is_titled(&lines[at].text))
}

/// A list of spells has no full stop to end it.
fn ends_in_a_list(entry: &Entry) -> bool {
    let Some((before, list)) = entry.text.rsplit_once(':') else { return false };
    let last = before.rsplit([' ', '/']).next().unwrap_or("").to_ascii_lowercase();
    ["will", "will)", "slot)", "slots)", "day", "each"].contains(&&*last)
        && !list.ends_with([',', '-'])
        && !list.contains('.')
}

/// Two actions cannot have one name.
fn tell_apart(entries: &mut [Entry]) {
    for at in 0..entries.len() {
        let is_same = |other: &Entry| other.is_action() && other.name.eq_ignore_ascii_case(&entries[at].name);
        if entries[at].is_action() && entries[..at].iter().any(is_same) {
            let Entry { name, remark, .. } = &entries[at];
            entries[at].name =
                if remark.is_empty() { format!("{name} {at}") } else { format!("{name} ({remark})") };
        }
    }
}
