//! Drawing the rooms seen so far.

use rpg_core::dungeon::{Direction, DungeonGame, Room};
use textwrap::core::display_width;

use super::layout::{Sheet, Spot, sheets};
use super::screen::traits;
use crate::look::{FAINT, GOLD, PLAIN, paint, width, wrapped};

/// Columns for a room's name. A room takes 4 more: its frame, and a stub of each side exit.
const INSIDE: usize = 11;
const PITCH: usize = INSIDE + 4;

pub fn draw(game: &DungeonGame) -> String {
    let mut text = String::new();
    for sheet in sheets(game, (width() / PITCH) as i32) {
        let mut page = Page { game, sheet: &sheet, notes: Vec::new() };
        text += &page.rooms();
        text.extend(page.notes.iter().map(|note| wrapped(note) + "\n"));
        text.push('\n');
    }
    text + &paint(FAINT, "╔═╗ you are here   ? unexplored   # locked")
}

struct Page<'a> {
    game: &'a DungeonGame,
    sheet: &'a Sheet<'a>,
    /// One for each exit that no line can show, or that is more than a plain door.
    notes: Vec<String>,
}

impl Page<'_> {
    fn rooms(&mut self) -> String {
        let spots = || self.sheet.keys();
        let columns = spots().map(|spot| spot.column).min().unwrap_or(0)
            ..=spots().map(|spot| spot.column).max().unwrap_or(0);
        let rows = spots().next().map_or(0, |spot| spot.row)..=spots().next_back().map_or(0, |spot| spot.row);
        let mut text = String::new();
        for row in rows {
            let tiles: Vec<_> = columns.clone().map(|column| self.tile(Spot { row, column })).collect();
            for line in 0..6 {
                let joined: String = tiles.iter().map(|tile| tile[line].as_str()).collect();
                if !joined.trim().is_empty() {
                    text += joined.trim_end();
                    text.push('\n');
                }
            }
        }
        text
    }

    fn tile(&mut self, spot: Spot) -> [String; 6] {
        let Some(&room) = self.sheet.get(&spot) else { return std::array::from_fn(|_| " ".repeat(PITCH)) };
        let [north, south, east, west] = Direction::ALL.map(|direction| self.stub(spot, room, direction));
        let here = room.id() == self.game.room().id();
        let (style, [top_left, top_right, bottom_left, bottom_right, across, side]) = if here {
            (GOLD.bold(), ["╔", "╗", "╚", "╝", "═", "║"])
        } else {
            (PLAIN, ["┌", "┐", "└", "┘", "─", "│"])
        };
        let edge = |left, right| {
            format!(" {} ", paint(style, format_args!("{left}{}{right}", across.repeat(INSIDE))))
        };
        let [first, second] = label(room.name()).map(|line| paint(style, format_args!("{side}{line}{side}")));
        // The room above has drawn the line between the two already, unless its side is still a secret.
        let leads_down =
            |above: &&Room| self.game.exits_of(above).any(|exit| exit.direction() == Direction::South);
        let north = if north == '│' && self.sheet.get(&spot.towards(Direction::North)).is_some_and(leads_down)
        {
            ' '
        } else {
            north
        };
        [
            format!("{north:^PITCH$}"),
            edge(top_left, top_right),
            format!("{west}{first}{east}"),
            format!(" {second} "),
            edge(bottom_left, bottom_right),
            format!("{south:^PITCH$}"),
        ]
    }

    fn stub(&mut self, spot: Spot, room: &Room, direction: Direction) -> char {
        let Some(exit) = self.game.exits_of(room).find(|exit| exit.direction() == direction) else {
            return ' ';
        };
        let traits: Vec<_> = exit.name().into_iter().chain(traits(exit)).collect();
        if !traits.is_empty() {
            self.notes.push(format!("  {direction} of {}: {}", room.name(), traits.join(", ")));
        }
        if self.game.is_locked(exit) {
            return '#';
        }
        let Some(beyond) = self.game.dungeon().room(exit.to()).filter(|_| self.game.has_seen(exit.to()))
        else {
            return '?';
        };
        if self.sheet.get(&spot.towards(direction)).is_some_and(|next| next.id() == beyond.id()) {
            return match (direction, exit.is_one_way()) {
                (Direction::North, true) => '↑',
                (Direction::South, true) => '↓',
                (Direction::East, true) => '→',
                (Direction::West, true) => '←',
                (Direction::North | Direction::South, false) => '│',
                (Direction::East | Direction::West, false) => '─',
            };
        }
        self.notes.push(format!("* {direction} of {} is {}", room.name(), beyond.name()));
        '*'
    }
}

/// A name centred on two lines, cut short if it needs more.
fn label(name: &str) -> [String; 2] {
    let mut lines: Vec<String> = textwrap::wrap(name, INSIDE).into_iter().map(Into::into).collect();
    if lines.len() > 2 {
        while display_width(&lines[1]) >= INSIDE {
            lines[1].pop();
        }
        lines[1].push('…');
    }
    lines.resize(2, String::new());
    std::array::from_fn(|at| {
        let spare = INSIDE.saturating_sub(display_width(&lines[at]));
        format!("{}{}{}", " ".repeat(spare / 2), lines[at], " ".repeat(spare - spare / 2))
    })
}
