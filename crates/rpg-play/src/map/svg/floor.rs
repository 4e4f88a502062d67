//! One sheet of the picture: its corridors, and the cards over them.

use std::collections::{HashMap, HashSet};

use rpg_core::dungeon::{Direction, Exit};

use super::card::{self, Card};
use super::markup::{
    BRASS, INK, MUTED, PAPER, STORY, arrowhead, choice_line, moved, padlock, passage, route_band, text,
};
use crate::map::contents::condition;
use crate::map::graph::{Graph, Jump, Link};
use crate::map::sheet::{Corridor, Sheet, Spot};
use crate::text::columns::wrap;

const GUTTER_WIDTH: i32 = 104;
const GUTTER_HEIGHT: i32 = 66;
const LABEL_LINE: i32 = 13;

pub struct Floor<'a> {
    graph: &'a Graph<'a>,
    sheet: &'a Sheet,
    cards: &'a [Card<'a>],
    /// Where each column and each row begins, and where the last ends.
    lefts: Vec<i32>,
    tops: Vec<i32>,
    card_heights: HashMap<Spot, i32>,
}

impl<'a> Floor<'a> {
    pub fn new(graph: &'a Graph<'a>, sheet: &'a Sheet, cards: &'a [Card<'a>]) -> Self {
        let card_heights: HashMap<_, _> =
            sheet.rooms.iter().map(|&(room, spot)| (spot, cards[room].height())).collect();
        // An outer gutter takes no space unless something runs in it.
        let sizes = |count: i32, size| -> Vec<_> {
            (0..count).map(|at| if at % (count - 1) == 0 { 0 } else { size }).collect()
        };
        let (mut widths, mut heights) =
            (sizes(sheet.columns, GUTTER_WIDTH), sizes(sheet.rows, GUTTER_HEIGHT));
        let corridors = sheet.corridors.iter().chain(&sheet.jumps).flat_map(|corridor| &corridor.spots);
        for spot in corridors.chain(sheet.stubs.iter().map(|stub| &stub.spot)) {
            (widths[spot.column as usize], heights[spot.row as usize]) = (GUTTER_WIDTH, GUTTER_HEIGHT);
        }
        for (spot, &height) in &card_heights {
            widths[spot.column as usize] = card::WIDTH;
            heights[spot.row as usize] = heights[spot.row as usize].max(height);
        }
        let [lefts, tops] = [widths, heights].map(|sizes| {
            let ends = sizes.into_iter().scan(0, |end, size| {
                *end += size;
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        });
        Self { graph, sheet, cards, lefts, tops, card_heights }
    }

    pub fn size(&self) -> [i32; 2] {
        [self.lefts[self.sheet.columns as usize], self.tops[self.sheet.rows as usize]]
    }

    fn centre(&self, spot: Spot) -> [i32; 2] {
        [(&self.lefts, spot.column as usize), (&self.tops, spot.row as usize)]
            .map(|(ends, at)| ends[at].midpoint(ends[at + 1]))
    }

    /// The middle of a side of a room's card.
    fn door(&self, room: Spot, side: Direction) -> [i32; 2] {
        let [x, y] = self.centre(room);
        let offset = Spot::default().towards(side, 1);
        [x + offset.column * card::WIDTH / 2, y + offset.row * self.card_heights[&room] / 2]
    }

    /// `walked` holds each pair of rooms that the best route steps between.
    pub fn draw(&self, walked: &HashSet<[&str; 2]>) -> String {
        let (mut bands, mut lines, mut marks) = (String::new(), String::new(), String::new());
        for corridor in &self.sheet.corridors {
            let link = &self.graph.links[corridor.link];
            let (path, arrow) = self.path(&corridor.spots, [false, link.is_one_way()], INK);
            let [from, to] = [self.graph.rooms[link.from].id(), link.exit.to()];
            if walked.contains(&[from, to]) || !link.is_one_way() && walked.contains(&[to, from]) {
                bands += &route_band(&path);
            }
            lines += &passage(&path, link.is_secret());
            marks += &(arrow + &self.label(link, corridor.spots[1]));
        }
        for Corridor { link, spots } in &self.sheet.jumps {
            let Jump { from, to, is_mutual } = self.graph.jumps[*link];
            let (path, arrows) = self.path(spots, [is_mutual, true], STORY);
            let [from, to] = [from, to].map(|room| self.graph.rooms[room].id());
            if walked.contains(&[from, to]) || is_mutual && walked.contains(&[to, from]) {
                bands += &route_band(&path);
            }
            lines += &choice_line(&path);
            marks += &arrows;
        }
        for stub in &self.sheet.stubs {
            let room = stub.spot.towards(stub.side.opposite(), 1);
            let ([x, y], offset) = (self.door(room, stub.side), Spot::default().towards(stub.side, 18));
            lines += &passage(
                &format!("M{x} {y}l{} {}", offset.column, offset.row),
                self.graph.links[stub.link].is_secret(),
            );
            marks +=
                &moved(x + offset.column, y + offset.row, &format!("<circle r=\"4\" fill=\"{MUTED}\"/>"));
        }
        let cards = self.sheet.rooms.iter().map(|&(room, spot)| {
            let [x, y] = self.centre(spot);
            moved(x - card::WIDTH / 2, y - self.card_heights[&spot] / 2, &self.cards[room].draw())
        });
        bands + &lines + &cards.collect::<String>() + &marks
    }

    /// A corridor's path from door to door, and an arrowhead at each end that is to have one.
    fn path(&self, spots: &[Spot], arrows: [bool; 2], colour: &str) -> (String, String) {
        let (last, mut heads) = (spots.len() - 1, String::new());
        let ends = [(spots[0], spots[1], arrows[0]), (spots[last], spots[last - 1], arrows[1])];
        let [first, last] = ends.map(|(room, beside, has_arrow)| {
            let side = room.facing(beside).unwrap_or(Direction::West);
            let [x, y] = self.door(room, side);
            let degrees = match side {
                Direction::North => 90,
                Direction::East => 180,
                Direction::South => 270,
                _ => 0,
            };
            heads.extend(has_arrow.then(|| moved(x, y, &arrowhead(degrees, colour))));
            format!("{x} {y}")
        });
        let mut path = format!("M{first}");
        for bend in spots.windows(3).filter(|three| three[0].facing(three[2]).is_none()) {
            let [x, y] = self.centre(bend[1]);
            path += &format!("L{x} {y}");
        }
        (format!("{path}L{last}"), heads)
    }

    /// A link's lock, its key or condition, and its names: beside an upright corridor, and above and below a level one.
    fn label(&self, link: &Link<'_>, spot: Spot) -> String {
        let is_upright = spot.row % 2 == 0;
        let names = Vec::from_iter(link.exits().filter_map(Exit::name).map(String::from));
        let mut keys = Vec::from_iter(link.exits().filter_map(Exit::key).map(String::from));
        keys.extend(link.exits().filter_map(Exit::condition).map(condition));
        keys.dedup();
        let mut label = if link.is_locked { padlock() } else { String::new() };
        for (words, colour, sign) in [(keys, BRASS, 1), (names, MUTED, -1)] {
            let lines = if words.is_empty() {
                continue;
            } else {
                wrap(&words.join(" / "), if is_upright { 20 } else { 13 })
            };
            let height = LABEL_LINE * lines.len() as i32;
            let (x, top, anchor) = match (is_upright, sign) {
                (true, 1) => (15, -height / 2, "start"),
                (true, _) => (-15, -height / 2, "end"),
                (false, 1) => (0, 11, "middle"),
                (false, _) => (0, -11 - height, "middle"),
            };
            let halo = format!("stroke=\"{PAPER}\" stroke-width=\"3\" paint-order=\"stroke\"");
            let style = format!(
                "text-anchor=\"{anchor}\" font-size=\"11\" font-weight=\"bold\" fill=\"{colour}\" {halo}"
            );
            label.extend(
                (1..).zip(&lines).map(|(line, words)| text(x, top + line * LABEL_LINE - 3, &style, words)),
            );
        }
        let [x, y] = self.centre(spot);
        if label.is_empty() { label } else { moved(x, y, &label) }
    }
}
