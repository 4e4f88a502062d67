//! The rooms and exits that a map may show.

use std::collections::HashMap;

use rpg_core::dungeon::{Direction, Dungeon, DungeonGame, Exit, Room};
use rpg_core::view::{MapPosition, MapRoom};

pub struct Graph<'a> {
    pub rooms: Vec<&'a Room>,
    pub links: Vec<Link<'a>>,
    /// For each room, the links that leave it or arrive in it.
    pub touching: Vec<Vec<usize>>,
    /// For each room.
    pub positions: Vec<MapPosition>,
}

/// An exit, with the one that leads straight back if there is one.
pub struct Link<'a> {
    pub from: usize,
    /// `None` for a room that has not been seen.
    pub to: Option<usize>,
    pub exit: &'a Exit,
    pub back: Option<&'a Exit>,
    pub is_locked: bool,
}

impl<'a> Link<'a> {
    pub fn side(&self) -> Direction {
        self.exit.direction()
    }

    pub fn exits(&self) -> impl Iterator<Item = &'a Exit> + use<'a> {
        [self.exit].into_iter().chain(self.back)
    }

    /// The one of its exits that leads this way.
    pub fn exit_to(&self, side: Direction) -> &'a Exit {
        self.back.filter(|_| side != self.side()).unwrap_or(self.exit)
    }

    pub fn is_secret(&self) -> bool {
        self.exits().any(Exit::is_secret)
    }

    pub fn is_one_way(&self) -> bool {
        self.exit.is_one_way() && self.back.is_none()
    }

    /// The room at the other end, and the side of this one that it lies on.
    pub fn beyond(&self, room: usize) -> Option<(usize, Direction)> {
        Some(if room == self.from { (self.to?, self.side()) } else { (self.from, self.side().opposite()) })
    }
}

impl<'a> Graph<'a> {
    pub fn whole(dungeon: &'a Dungeon) -> Self {
        let rooms = dungeon.rooms().iter().collect();
        Self::new(&dungeon.map(), rooms, |room| room.exits().iter().collect(), |exit| exit.key().is_some())
    }

    pub fn seen(game: &'a DungeonGame) -> Self {
        let exits = |room| game.exits_of(room).collect();
        Self::new(&game.map(), game.seen().collect(), exits, |exit| game.is_locked(exit))
    }

    fn new(
        map: &[MapRoom],
        rooms: Vec<&'a Room>,
        exits: impl Fn(&'a Room) -> Vec<&'a Exit>,
        is_locked: impl Fn(&Exit) -> bool,
    ) -> Self {
        let places: HashMap<_, _> = rooms.iter().enumerate().map(|(at, room)| (room.id(), at)).collect();
        let (mut links, mut touching) = (Vec::<Link<'a>>::new(), vec![Vec::<usize>::new(); rooms.len()]);
        let mut leaving = HashMap::<_, usize>::new();
        for (from, room) in rooms.iter().enumerate() {
            for exit in exits(room) {
                let to = places.get(exit.to()).copied();
                let facing = to.and_then(|to| leaving.get(&(to, exit.direction().opposite())));
                if let Some(&link) = facing.filter(|&&link| links[link].to == Some(from)) {
                    links[link].back = Some(exit);
                    links[link].is_locked |= is_locked(exit);
                    continue;
                }
                leaving.insert((from, exit.direction()), links.len());
                for room in [from].into_iter().chain(to.filter(|&to| to != from)) {
                    touching[room].push(links.len());
                }
                links.push(Link { from, to, exit, back: None, is_locked: is_locked(exit) });
            }
        }
        Self { positions: map.iter().map(|room| room.position).collect(), rooms, links, touching }
    }
}
