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
    sides: [Option<Line>; 4],
    /// In a room, the ways that its stairs lead.
    leads_up: bool,
    leads_down: bool,
    mark: Option<char>,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Plain,
    Secret,
    Choice,
}

/// A line through some spots, and whether it has an arrow into the room at each end.
fn connect(tiles: &mut HashMap<Spot, Tile>, spots: &[Spot], line: Line, arrows: [bool; 2]) {
    let last = spots.len() - 1;
    let arms = spots.windows(3).flat_map(|three| [[three[1], three[0]], [three[1], three[2]]]);
    let ends = [[spots[0], spots[1]], [spots[last], spots[last - 1]]].into_iter().zip(arrows);
    for [from, to] in arms.chain(ends.filter_map(|(end, has_arrow)| has_arrow.then_some(end))) {
        from.facing(to).inspect(|&side| tiles.entry(from).or_default().sides[side as usize] = Some(line));
    }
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
            let link = &graph.links[corridor.link];
            let line = if link.is_secret() { Line::Secret } else { Line::Plain };
            connect(&mut tiles, &corridor.spots, line, [false, link.is_one_way()]);
            let mark = if link.is_locked { Some('#') } else { link.is_gated.then_some('%') };
            tiles.entry(corridor.spots[1]).or_default().mark = mark;
        }
        for jump in &sheet.jumps {
            connect(&mut tiles, &jump.spots, Line::Choice, [graph.jumps[jump.link].is_mutual, true]);
        }
        for stub in &sheet.stubs {
            let link = &graph.links[stub.link];
            let tile = tiles.entry(stub.spot).or_default();
            tile.sides[stub.side.opposite() as usize] =
                Some(if link.is_secret() { Line::Secret } else { Line::Plain });
            tile.mark = Some(match link.to {
                Some(_) => '*',
                None if link.is_locked => '#',
                None if link.is_gated => '%',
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
    let arm = |side: Direction| {
        let [upright, level] = match tile.sides[side as usize] {
            None => [' ', ' '],
            Some(Line::Plain) => ['│', '─'],
            Some(Line::Secret) => ['┆', '┄'],
            Some(Line::Choice) => ['┃', '━'],
        };
        if matches!(side, North | South) { upright } else { level }
    };
    let corner = |plain, heavy| if tile.sides.contains(&Some(Line::Choice)) { heavy } else { plain };
    let centre = tile.mark.unwrap_or(match tile.sides.map(|line| line.is_some()) {
        [true, true, true, true] => corner('┼', '╋'),
        [true, true, ..] => arm(North),
        [.., true, true] => arm(East),
        [true, _, true, _] => corner('╰', '┗'),
        [true, _, _, true] => corner('╯', '┛'),
        [_, true, true, _] => corner('╭', '┏'),
        [_, true, _, true] => corner('╮', '┓'),
        _ => ' ',
    });
    let middle = (lines.len() - 1) / 2;
    for (at, line) in lines.iter_mut().enumerate() {
        let [left, centre, right] = match at {
            _ if at < middle => [' ', arm(North), ' '],
            _ if at > middle => [' ', arm(South), ' '],
            _ => [arm(West), centre, arm(East)],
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
    let wall =
        |side: Direction, arrow, plain| if tile.sides[side as usize].is_some() { arrow } else { plain };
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
