//! Drawing a sheet, or a part of one, in characters.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rpg_core::dungeon::Direction::{self, Down, East, North, South, Up, West};

use super::graph::Graph;
use super::sheet::{Sheet, Spot};
use crate::text::columns::{cut, display_width, wrap};
use crate::text::{GOLD, PLAIN, Text, paint};

/// Columns for a room's name.
const INSIDE: usize = 11;
const GUTTER: usize = 3;
const ROOM_LINES: usize = 4;

/// How many rooms fit across and down. The outer gutters are one character wide.
pub fn rooms_that_fit(columns: usize, lines: usize) -> [i32; 2] {
    [(columns + GUTTER - 2) / (INSIDE + 2 + GUTTER), lines.saturating_sub(1) / (ROOM_LINES + 1)]
        .map(|rooms| rooms.max(1) as i32)
}

/// A part of a sheet, from gutter to gutter.
pub struct Window {
    pub rows: RangeInclusive<i32>,
    pub columns: RangeInclusive<i32>,
}

impl Window {
    pub fn all_of(sheet: &Sheet) -> Self {
        Self { rows: 0..=sheet.rows - 1, columns: 0..=sheet.columns - 1 }
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.rows.contains(&spot.row) && self.columns.contains(&spot.column)
    }
}

/// What a room's frame says.
#[derive(Default)]
pub struct Frame {
    pub is_here: bool,
    pub above: &'static str,
    pub below: String,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    room: Option<usize>,
    /// By `Direction::COMPASS`: in a gutter the lines that leave it, and in a room the one-way exits that arrive.
    sides: [bool; 4],
    /// In a room, the ways that its stairs lead.
    leads_up: bool,
    leads_down: bool,
    is_secret: bool,
    mark: Option<char>,
}

pub struct Drawing<'a> {
    graph: &'a Graph<'a>,
    tiles: HashMap<Spot, Tile>,
}

impl<'a> Drawing<'a> {
    pub fn new(graph: &'a Graph<'a>, sheet: &Sheet) -> Self {
        let rooms =
            sheet.rooms.iter().map(|&(room, spot)| (spot, Tile { room: Some(room), ..Tile::default() }));
        let mut tiles: HashMap<_, _> = rooms.collect();
        for corridor in &sheet.corridors {
            let (link, spots) = (&graph.links[corridor.link], &corridor.spots);
            let mut connect = |from: Spot, to| {
                let tile = tiles.entry(from).or_default();
                from.facing(to).into_iter().for_each(|side| tile.sides[side as usize] = true);
                tile.is_secret |= link.is_secret();
            };
            for three in spots.windows(3) {
                connect(three[1], three[0]);
                connect(three[1], three[2]);
            }
            if link.is_one_way() {
                connect(spots[spots.len() - 1], spots[spots.len() - 2]);
            }
            tiles.entry(spots[1]).or_default().mark = link.is_locked.then_some('#');
        }
        for stub in &sheet.stubs {
            let link = &graph.links[stub.link];
            let tile = tiles.entry(stub.spot).or_default();
            tile.sides[stub.side.opposite() as usize] = true;
            tile.is_secret |= link.is_secret();
            tile.mark = Some(match link.to {
                Some(_) => '*',
                None if link.is_locked => '#',
                None => '?',
            });
        }
        for stairs in &sheet.stairs {
            let tile = tiles.entry(stairs.spot).or_default();
            tile.leads_up |= stairs.side == Up;
            tile.leads_down |= stairs.side == Down;
        }
        Self { graph, tiles }
    }

    pub fn draw(&self, window: &Window, frame: impl Fn(usize) -> Frame) -> Text {
        let mut text = Text::default();
        for row in window.rows.clone() {
            let mut lines = vec![Text::default(); if row % 2 == 1 { ROOM_LINES } else { 1 }];
            for column in window.columns.clone() {
                let tile = self.tiles.get(&Spot { row, column }).copied().unwrap_or_default();
                let width = match column {
                    _ if column % 2 == 1 => INSIDE + 2,
                    _ if column == *window.columns.start() || column == *window.columns.end() => 1,
                    _ => GUTTER,
                };
                match tile.room {
                    Some(room) => draw_room(&mut lines, self.graph.rooms[room].name(), tile, &frame(room)),
                    None => draw_gutter(&mut lines, width, tile),
                }
            }
            let is_outer = row == *window.rows.start() || row == *window.rows.end();
            for line in lines.iter().map(|line| line.trim_end()).filter(|line| !is_outer || !line.is_empty())
            {
                text += line + "\n";
            }
        }
        text
    }
}

fn draw_gutter(lines: &mut [Text], width: usize, tile: Tile) {
    let [upright, level] = if tile.is_secret { ['┆', '┄'] } else { ['│', '─'] };
    let centre = tile.mark.unwrap_or(match tile.sides {
        [true, true, true, true] => '┼',
        [true, true, ..] => upright,
        [.., true, true] => level,
        [true, _, true, _] => '╰',
        [true, _, _, true] => '╯',
        [_, true, true, _] => '╭',
        [_, true, _, true] => '╮',
        _ => ' ',
    });
    let arm = |side: Direction, line| if tile.sides[side as usize] { line } else { ' ' };
    let middle = (lines.len() - 1) / 2;
    for (at, line) in lines.iter_mut().enumerate() {
        let [left, centre, right] = match at {
            _ if at < middle => [' ', arm(North, upright), ' '],
            _ if at > middle => [' ', arm(South, upright), ' '],
            _ => [arm(West, level), centre, arm(East, level)],
        };
        let half = |arm| std::iter::repeat_n(arm, width / 2);
        *line += half(left).chain([centre]).chain(half(right)).collect::<String>();
    }
}

fn draw_room(lines: &mut [Text], name: &str, tile: Tile, frame: &Frame) {
    let (style, [top_left, top_right, bottom_left, bottom_right, level, upright]) = if frame.is_here {
        (GOLD.bold(), ['╔', '╗', '╚', '╝', '═', '║'])
    } else {
        (PLAIN, ['┌', '┐', '└', '┘', '─', '│'])
    };
    let wall = |side: Direction, arrow, plain| if tile.sides[side as usize] { arrow } else { plain };
    let edge = |words: &str, middle, stairs: Option<char>| -> String {
        let half = || std::iter::repeat_n(level, INSIDE / 2);
        let right = half().skip(2).chain([stairs.unwrap_or(level), level]);
        words.chars().chain(half()).take(INSIDE / 2).chain([middle]).chain(right).collect()
    };
    let [first, second] = label(name);
    let drawn = [
        format!(
            "{top_left}{}{top_right}",
            edge(frame.above, wall(North, '▼', level), tile.leads_up.then_some('↑'))
        ),
        format!("{}{first}{}", wall(West, '►', upright), wall(East, '◄', upright)),
        format!("{upright}{second}{upright}"),
        format!(
            "{bottom_left}{}{bottom_right}",
            edge(&frame.below, wall(South, '▲', level), tile.leads_down.then_some('↓'))
        ),
    ];
    lines.iter_mut().zip(drawn).for_each(|(line, drawn)| *line += paint(style, drawn));
}

/// A name centred on two lines, cut short if it needs more.
fn label(name: &str) -> [String; 2] {
    let mut lines = wrap(name, INSIDE);
    if lines.len() > 2 {
        lines[1] = format!("{}…", cut(&lines[1], INSIDE - 1));
    }
    lines.resize(2, String::new());
    std::array::from_fn(|at| {
        let line = cut(&lines[at], INSIDE);
        let spare = INSIDE - display_width(line);
        format!("{}{line}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
    })
}
