//! The two text maps: the whole dungeon for its author, and the rooms seen for a player.

use rpg_core::dungeon::{Direction, Dungeon, DungeonGame, Exit};

use super::contents::{Contents, Sort, exit_name};
use super::corridors::sheets;
use super::graph::{Graph, Jump, Link};
use super::sheet::{Sheet, Spot, Stub};
use super::text::{Drawing, Frame, Window, rooms_that_fit};
use crate::text::columns::wrap_after;
use crate::text::{FAINT, Medium, STRONG, Size, Text, paint};
use crate::words::count;

/// Only a terminal has anything wrapped.
pub fn whole(dungeon: &Dungeon, medium: Medium) -> Text {
    let screen = medium.size();
    let graph = Graph::whole(dungeon);
    let contents = Contents::new(dungeon, &graph.leads);
    let held: Vec<_> = (0..graph.rooms.len()).map(|room| contents.of(room)).collect();
    let frame = |room: usize| {
        let sorts = [Sort::Monster, Sort::Key, Sort::Item, Sort::Healing, Sort::Damage].into_iter();
        let below = sorts.filter(|&sort| held[room].iter().any(|line| line.0 == sort)).map(symbol).collect();
        Frame { is_here: false, above: contents.role(room).unwrap_or(""), below }
    };
    let mut text = paint(STRONG, dungeon.title()) + "\n\n";
    for sheet in sheets(&graph) {
        text += title(&sheet);
        let drawing = Drawing::new(&graph, &sheet);
        let across = screen.map_or(sheet.columns, |screen| 2 * rooms_that_fit(screen.columns, 0)[0]);
        for left in (0..sheet.columns - 1).step_by(across as usize) {
            let window =
                Window { columns: left..=(left + across).min(sheet.columns - 1), ..Window::all_of(&sheet) };
            text.extend((left > 0).then_some("Further east:\n"));
            text += drawing.draw(&window, frame);
            text.extend(footnotes(&graph, &sheet, &window).map(|note| hanging("", &note, screen)));
            text += "\n";
        }
    }
    let marks = ["! monster", "k key", "$ item", "+ heals", "~ hurts"];
    let is_used = |mark: &&str| held.iter().flatten().any(|line| mark.starts_with(symbol(line.0)));
    let marks = marks.into_iter().filter(|mark| !dungeon.is_story() || is_used(mark));
    let marks = marks.chain(["■ ending"].into_iter().filter(is_used));
    text += legend(marks.chain(exit_marks(&graph, "% has a condition")), screen);
    for (at, (room, held)) in graph.rooms.iter().zip(&held).enumerate() {
        let role = contents.role(at).map_or(String::new(), |role| format!(" ({role})"));
        text += Text::from("\n") + paint(STRONG, room.name()) + role;
        let exits =
            room.exits().iter().filter(|exit| !is_plain(exit)).map(|exit| (Sort::Exit, contents.exit(exit)));
        for (sort, line) in held.iter().cloned().chain(exits) {
            let lines = hanging(&format!("  {} ", symbol(sort)), &line, screen);
            text += format!("\n{}", lines.strip_suffix('\n').unwrap_or(&lines));
        }
    }
    text + "\n"
}

/// Only a terminal has anything left out.
pub fn seen(game: &DungeonGame, medium: Medium) -> Text {
    let screen = medium.size();
    let graph = Graph::seen(game);
    let is_here = |room: usize| graph.rooms[room].id() == game.room().id();
    let frame = |room| Frame { is_here: is_here(room), ..Frame::default() };
    let named = game
        .exits_of(game.room())
        .filter_map(|exit| Some(format!("{} is {}", exit.name()?, exit.direction())));
    let named: Vec<_> = named.collect();
    let marks = ["╔═╗ you are here"].into_iter().chain(exit_marks(&graph, "% blocked"));
    let legend = legend(marks.map(|mark| mark as &str).chain(named.iter().map(String::as_str)), screen);
    let mut text = Text::default();
    for sheet in sheets(&graph) {
        let hero = sheet.rooms.iter().find(|&&(room, _)| is_here(room));
        let (window, notes) = match (screen, hero) {
            (None, _) => {
                let window = Window::all_of(&sheet);
                let notes = footnotes(&graph, &sheet, &window).map(|note| note + "\n").collect();
                (window, notes)
            }
            // The command that was typed and the next prompt take a line each.
            (Some(screen), Some(&(_, hero))) => {
                let rows = screen.rows.saturating_sub(legend.as_str().lines().count() + 2);
                let rows = rows.saturating_sub(usize::from(sheet.title.is_some()));
                fit(&graph, &sheet, hero, Size { rows, ..screen })
            }
            (Some(_), None) => continue,
        };
        text.extend((!text.is_empty()).then_some("\n"));
        text += title(&sheet) + Drawing::new(&graph, &sheet).draw(&window, frame) + notes;
    }
    text + legend.trim_end()
}

fn title(sheet: &Sheet) -> Text {
    sheet.title.as_ref().map(|title| paint(STRONG, title) + "\n").unwrap_or_default()
}

/// The largest window around the hero that fits on a screen with its notes.
fn fit(graph: &Graph<'_>, sheet: &Sheet, hero: Spot, screen: Size) -> (Window, String) {
    let around = |centre: i32, rooms: i32, size: i32| {
        let first = (2 * (centre / 2 - rooms / 2)).min(size - 1 - 2 * rooms).max(0);
        first..=(first + 2 * rooms).min(size - 1)
    };
    let mut notes_take = 0;
    loop {
        let [across, down] = rooms_that_fit(screen.columns, screen.rows.saturating_sub(notes_take));
        let window = Window {
            rows: around(hero.row, down, sheet.rows),
            columns: around(hero.column, across, sheet.columns),
        };
        let notes = footnotes(graph, sheet, &window).chain(left_out(graph, sheet, &window));
        let notes: String = notes.map(|note| hanging("", &note, Some(screen))).collect();
        if notes.lines().count() <= notes_take || down == 1 {
            return (window, notes);
        }
        notes_take += 1;
    }
}

fn left_out(graph: &Graph<'_>, sheet: &Sheet, window: &Window) -> Option<String> {
    let side = |spot: Spot| match spot {
        _ if window.contains(spot) => None,
        _ if spot.row < *window.rows.start() => Some(Direction::North),
        _ if spot.row > *window.rows.end() => Some(Direction::South),
        _ if spot.column > *window.columns.end() => Some(Direction::East),
        _ => Some(Direction::West),
    };
    let beyond = |way| sheet.rooms.iter().filter(|&&(_, spot)| side(spot) == Some(way)).count();
    let counts = Direction::COMPASS.map(|way| (beyond(way), format!("to the {way}")));
    let counts = counts.into_iter().chain([(graph.rooms.len() - sheet.rooms.len(), "elsewhere".into())]);
    let parts: Vec<_> = counts
        .filter(|&(rooms, _)| rooms > 0)
        .map(|(rooms, way)| format!("{} {way}", count(rooms, "room")))
        .collect();
    (!parts.is_empty()).then(|| format!("Not shown: {}.", parts.join(", ")))
}

fn footnotes(graph: &Graph<'_>, sheet: &Sheet, window: &Window) -> impl Iterator<Item = String> {
    let stairs = sheet.stairs.iter().filter(|stairs| window.contains(stairs.spot));
    let stubs = sheet
        .stubs
        .iter()
        .filter(|stub| window.contains(stub.spot.towards(stub.side.opposite(), 1)))
        .filter_map(|stub| {
            let link = &graph.links[stub.link];
            let exit = link.exit_to(stub.side);
            let [here, there] = [stub.room, link.beyond(stub.room)?.0].map(|room| graph.rooms[room].name());
            Some(format!(
                "* {} of {here} is {there}{}",
                exit_name(exit),
                if link.is_locked { ", locked" } else { "" }
            ))
        });
    let jumps = sheet.far_jumps.iter().filter(|&&(_, end)| window.contains(end)).map(|&(id, _)| {
        let Jump { from, to, is_mutual } = graph.jumps[id];
        let [from, to] = [from, to].map(|room| graph.rooms[room].name());
        format!("» a choice leads from {from} to {to}{}", if is_mutual { ", and one leads back" } else { "" })
    });
    stubs.chain(stairs.map(|stairs| stairs_note(graph, stairs))).chain(jumps)
}

/// `↑ Hall: up (ladder) to Loft, locked`.
fn stairs_note(graph: &Graph<'_>, &Stub { link, room, side, .. }: &Stub) -> String {
    let link = &graph.links[link];
    let arrow = if side == Direction::Up { '↑' } else { '↓' };
    let beyond = link.beyond(room).map(|(beyond, _)| format!(" to {}", graph.rooms[beyond].name()));
    let mut note = format!("{arrow} {}: {}", graph.rooms[room].name(), exit_name(link.exit_to(side)));
    note += beyond.as_deref().unwrap_or(", unexplored");
    note.extend(link.is_secret().then_some(", secret"));
    note.extend(link.is_one_way().then_some(", one way"));
    note.extend(link.is_locked.then_some(", locked"));
    note.extend(link.is_gated.then_some(", on a condition"));
    note
}

/// Only those in use, so that a legend does not hint at secrets.
fn exit_marks(graph: &Graph<'_>, gated: &'static str) -> impl Iterator<Item = &'static str> {
    let any =
        |has: fn(&Link<'_>) -> bool| graph.links.iter().any(|link| !link.side().is_vertical() && has(link));
    let marks = [
        ("? unexplored", any(|link| link.to.is_none() && !link.is_locked && !link.is_gated)),
        ("# locked", any(|link| link.is_locked)),
        (gated, any(|link| link.is_gated)),
        ("━► a choice leads there", !graph.jumps.is_empty()),
        ("┄ secret", any(|link| link.is_secret())),
        ("► one way", any(|link| link.is_one_way() && link.to.is_some())),
        ("↑↓ stairs", graph.links.iter().any(|link| link.side().is_vertical())),
    ];
    marks.into_iter().filter_map(|(mark, is_used)| is_used.then_some(mark))
}

fn legend<'a>(marks: impl Iterator<Item = &'a str>, screen: Option<Size>) -> Text {
    let unbroken: Vec<_> = marks.map(|mark| mark.replace(' ', "\u{a0}")).collect();
    paint(FAINT, hanging("", &unbroken.join("   "), screen).trim_end().replace('\u{a0}', " ")) + "\n"
}

fn is_plain(exit: &Exit) -> bool {
    exit.key().or(exit.name()).or(exit.condition()).is_none() && exit.traits().next().is_none()
}

fn symbol(sort: Sort) -> char {
    match sort {
        Sort::Monster => '!',
        Sort::Key => 'k',
        Sort::Item => '$',
        Sort::Healing => '+',
        Sort::Damage => '~',
        Sort::Exit | Sort::Stairs => '>',
        Sort::Choice => '»',
        Sort::Ending => '■',
    }
}

fn hanging(label: &str, text: &str, screen: Option<Size>) -> String {
    let Some(Size { columns, .. }) = screen else { return format!("{label}{text}\n") };
    format!("{}\n", wrap_after(label, &text.into(), columns))
}
