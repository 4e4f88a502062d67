//! A map as data, for a front end that draws it itself.

use rpg_core::dungeon::{Direction, Dungeon, DungeonGame};
use serde::Serialize;

use super::contents::{Contents, Sort};
use super::corridors::sheets;
use super::graph::Graph;
use super::sheet::{Corridor, Sheet, Spot, Stub};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Layout {
    /// The highest floor comes first.
    pub sheets: Vec<SheetLayout>,
}

/// A grid with a gutter around every room: rooms are where row and column are both odd.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SheetLayout {
    pub rows: i32,
    pub columns: i32,
    pub rooms: Vec<RoomLayout>,
    pub corridors: Vec<CorridorLayout>,
    pub stubs: Vec<StubLayout>,
    /// The exits up and down. The spot of each is its room's own.
    pub stairs: Vec<StubLayout>,
    /// Which floor it is on, if the map has more than one.
    pub title: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RoomLayout {
    pub id: String,
    pub name: String,
    pub spot: Spot,
    /// "start", "goal" or "end". Only a whole dungeon's layout has roles and contents.
    pub role: Option<&'static str>,
    pub contents: Vec<Entry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Entry {
    pub sort: Sort,
    pub words: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CorridorLayout {
    /// Every spot from one room to the other, both included. A one-way corridor leads to the last.
    pub spots: Vec<Spot>,
    pub locked: bool,
    pub secret: bool,
    pub one_way: bool,
    /// Whether it has a `when`; in a game, one that does not hold.
    pub gated: bool,
    /// Whether it stands for choices, and is no exit.
    pub chosen: bool,
}

/// An exit with no corridor.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StubLayout {
    /// The id of the room that it leaves.
    pub room: String,
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub side: Direction,
    /// Beside the room.
    pub spot: Spot,
    pub locked: bool,
    pub gated: bool,
    pub secret: bool,
    /// The name of the room that it leads to, if that is known.
    pub to: Option<String>,
}

impl Layout {
    pub fn seen(game: &DungeonGame) -> Self {
        Self::of(&Graph::seen(game), None)
    }

    pub fn whole(dungeon: &Dungeon) -> Self {
        let graph = Graph::whole(dungeon);
        Self::of(&graph, Some(&Contents::new(dungeon, &graph.leads)))
    }

    fn of(graph: &Graph<'_>, contents: Option<&Contents<'_>>) -> Self {
        let room = |(at, spot): (usize, Spot)| {
            let room = graph.rooms[at];
            let held = contents.into_iter().flat_map(|contents| contents.of(at));
            RoomLayout {
                id: room.id().into(),
                name: room.name().into(),
                spot,
                role: contents.and_then(|contents| contents.role(at)),
                contents: held.map(|(sort, words)| Entry { sort, words }).collect(),
            }
        };
        let corridor = |Corridor { link, spots }| {
            let link = &graph.links[link];
            CorridorLayout {
                spots,
                locked: link.is_locked,
                secret: link.is_secret(),
                one_way: link.is_one_way(),
                gated: link.is_gated,
                chosen: false,
            }
        };
        let jump = |Corridor { link, spots }| {
            let one_way = !graph.jumps[link].is_mutual;
            CorridorLayout { spots, locked: false, secret: false, one_way, gated: false, chosen: true }
        };
        let stub = |Stub { link, room, side, spot }| {
            let link = &graph.links[link];
            let to = link.beyond(room).map(|(beyond, _)| graph.rooms[beyond].name().into());
            StubLayout {
                room: graph.rooms[room].id().into(),
                side,
                spot,
                locked: link.is_locked,
                gated: link.is_gated,
                secret: link.is_secret(),
                to,
            }
        };
        let sheet = |sheet: Sheet| SheetLayout {
            rows: sheet.rows,
            columns: sheet.columns,
            rooms: sheet.rooms.into_iter().map(room).collect(),
            corridors: sheet
                .corridors
                .into_iter()
                .map(corridor)
                .chain(sheet.jumps.into_iter().map(jump))
                .collect(),
            stubs: sheet.stubs.into_iter().map(stub).collect(),
            stairs: sheet.stairs.into_iter().map(stub).collect(),
            title: sheet.title,
        };
        Self { sheets: sheets(graph).into_iter().map(sheet).collect() }
    }
}

#[cfg(test)]
mod tests {
    use rpg_core::Playthrough;

    use super::*;

    #[test]
    fn a_player_s_layout_gives_nothing_away() {
        let dungeon = Dungeon::classic();
        let whole = &Layout::whole(&dungeon).sheets[0];
        assert_eq!((whole.rooms.len(), whole.corridors.len(), whole.stubs.len()), (6, 5, 0));
        assert_eq!(whole.rooms.iter().filter(|room| room.role.is_some()).count(), 2);

        let seen = &Layout::seen(Playthrough::new(&dungeon, 1).game()).sheets[0];
        assert_eq!((seen.rows, seen.columns, seen.rooms[0].spot), (3, 3, Spot { row: 1, column: 1 }));
        assert!(seen.rooms[0].contents.is_empty() && seen.corridors.is_empty());
        assert_eq!((seen.stubs[0].side, &seen.stubs[0].to), (Direction::North, &None));
    }
}
