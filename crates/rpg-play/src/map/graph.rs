//! The rooms and exits that a map may show.

use std::collections::HashMap;

use rpg_core::dungeon::{Direction, Dungeon, DungeonGame, Exit, Room};
use rpg_core::view::{Destination, ExitView, Lead, MapPosition, MapRoom};

pub struct Graph<'a> {
    pub rooms: Vec<&'a Room>,
    pub links: Vec<Link<'a>>,
    /// For each room, the links that leave it or arrive in it.
    pub touching: Vec<Vec<usize>>,
    /// For each room.
    pub positions: Vec<MapPosition>,
    /// For each room.
    pub leads: Vec<Vec<Lead>>,
    pub jumps: Vec<Jump>,
}

/// All the choices that lead from one room to another.
#[derive(Clone, Copy)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
    /// Whether a choice leads back too.
    pub is_mutual: bool,
}

/// An exit, with the one that leads straight back if there is one.
pub struct Link<'a> {
    pub from: usize,
    /// `None` for a room that has not been seen.
    pub to: Option<usize>,
    pub exit: &'a Exit,
    pub back: Option<&'a Exit>,
    pub is_locked: bool,
    /// Whether it has a `when`; in a game, one that does not hold.
    pub is_gated: bool,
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
        Self::new(
            dungeon.map(),
            rooms,
            |room| room.exits().iter().collect(),
            |exit, _| exit.condition().is_some(),
        )
    }

    pub fn seen(game: &'a DungeonGame) -> Self {
        let exits = |room| game.exits_of(room).collect();
        Self::new(game.map(), game.seen().collect(), exits, |_, view| view.blocked.is_some())
    }

    fn new(
        map: Vec<MapRoom>,
        rooms: Vec<&'a Room>,
        exits: impl Fn(&'a Room) -> Vec<&'a Exit>,
        is_gated: fn(&Exit, &ExitView) -> bool,
    ) -> Self {
        let places: HashMap<_, _> = rooms.iter().enumerate().map(|(at, room)| (room.id(), at)).collect();
        let (mut links, mut touching) = (Vec::<Link<'a>>::new(), vec![Vec::<usize>::new(); rooms.len()]);
        let mut leaving = HashMap::<_, usize>::new();
        for (from, room) in rooms.iter().enumerate() {
            for (exit, view) in exits(room).into_iter().zip(&map[from].exits) {
                let is_gated = is_gated(exit, view);
                let to = places.get(exit.to()).copied();
                let facing = to.and_then(|to| leaving.get(&(to, exit.direction().opposite())));
                if let Some(&link) = facing.filter(|&&link| links[link].to == Some(from)) {
                    links[link].back = Some(exit);
                    links[link].is_locked |= view.locked;
                    links[link].is_gated |= is_gated;
                    continue;
                }
                leaving.insert((from, exit.direction()), links.len());
                for room in [from].into_iter().chain(to.filter(|&to| to != from)) {
                    touching[room].push(links.len());
                }
                links.push(Link { from, to, exit, back: None, is_locked: view.locked, is_gated });
            }
        }
        let (positions, leads): (_, Vec<_>) = map.into_iter().map(|room| (room.position, room.leads)).unzip();
        Self { positions, jumps: jumps(&leads, &places), leads, rooms, links, touching }
    }
}

fn jumps(leads: &[Vec<Lead>], places: &HashMap<&str, usize>) -> Vec<Jump> {
    let (mut jumps, mut known) = (Vec::<Jump>::new(), HashMap::new());
    for (from, leads) in leads.iter().enumerate() {
        for lead in leads {
            let Destination::Room(id) = &lead.to else { continue };
            let Some(&to) = places.get(id.as_str()).filter(|&&to| to != from) else { continue };
            let at = *known.entry((from.min(to), from.max(to))).or_insert(jumps.len());
            match jumps.get_mut(at) {
                Some(jump) => jump.is_mutual |= jump.from == to,
                None => jumps.push(Jump { from, to, is_mutual: false }),
            }
        }
    }
    jumps
}
