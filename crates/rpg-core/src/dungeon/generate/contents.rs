//! Furnishing a layout from a theme.

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::deck::{Deck, one_of};
use super::heroes;
use super::layout::{Layout, Role, Site};
use super::monsters::{Guard, Rank, Strength};
use super::themes::{Creature, Place, Quest, THEMES, Theme, Thing, id_of};
use crate::dice::{Change, Dice};
use crate::dungeon::model::{Dungeon, DungeonBuilder, Exit, Item, Room};
use crate::monster::{Foe, Move};
use crate::roll;

/// A whole dungeon but for the strength of its monsters.
pub(super) struct Draft {
    frame: DungeonBuilder,
    rooms: Vec<Furnished>,
}

struct Furnished {
    room: Room,
    place: &'static Place,
    /// With what it drops.
    guard: Option<(Guard, Vec<Item>)>,
}

/// What a theme has left to give.
struct Supply {
    theme: &'static Theme,
    quest: &'static Quest,
    /// One for each floor.
    keys: Vec<&'static Thing>,
    landings: Deck<&'static Place>,
    halls: Deck<&'static Place>,
    traps: Deck<&'static Place>,
    lairs: Deck<&'static Place>,
    shrines: Deck<&'static Place>,
    caches: Deck<&'static Place>,
    gates: Deck<&'static Place>,
    packs: Deck<&'static Creature>,
    lesser: Deck<&'static Creature>,
    greater: Deck<&'static Creature>,
    weapons: Deck<&'static Thing>,
    garments: Deck<&'static Thing>,
}

impl Draft {
    pub(super) fn new(rooms: usize, dice: &mut dyn Dice) -> Self {
        let layout = Layout::new(rooms, dice);
        let mut supply = Supply::new(layout.floors, dice);
        let mut rooms: Vec<_> = layout.sites.iter().map(|site| supply.furnish(site, dice)).collect();
        for &door in &layout.doors {
            rooms[door.0].room = supply.connect(&layout, door, &rooms);
        }
        let Quest { title, start, goal, victory, .. } = supply.quest;
        // An escape triples the cost of a solve, which only a small dungeon can afford.
        let escapes = u32::from(layout.floors <= 2);
        let frame = Dungeon::builder(*title)
            .start(id_of(start.name))
            .goal(id_of(goal.name))
            .victory(*victory)
            .defeat(supply.theme.defeat)
            .hero(heroes::any(dice).with_escapes(escapes));
        Self { frame, rooms }
    }

    pub(super) fn dungeon(&self, strength: Strength) -> Dungeon {
        let rooms = self.rooms.iter().zip(0..).map(|(Furnished { room, guard, .. }, place)| match guard {
            Some((foe, drops)) => {
                let monster = Foe::new(foe.monster(strength, place));
                let room = if foe.rank == Rank::OfPack {
                    room.clone().with_monster(monster.clone()).together()
                } else {
                    room.clone()
                };
                room.with_monster_dropping(monster, drops.clone())
            }
            None => room.clone(),
        });
        rooms.fold(self.frame.clone(), DungeonBuilder::room).build().expect("every layout is valid")
    }
}

impl Supply {
    fn new(floors: usize, dice: &mut dyn Dice) -> Self {
        let theme = one_of(THEMES, dice);
        let mut keys = Deck::new(&theme.keys);
        Self {
            theme,
            quest: one_of(&theme.quests, dice),
            keys: (0..floors).map(|_| keys.draw(dice)).collect(),
            landings: Deck::new(&theme.landings),
            halls: Deck::new(&theme.halls),
            traps: Deck::new(&theme.traps),
            lairs: Deck::new(&theme.lairs),
            shrines: Deck::new(&theme.shrines),
            caches: Deck::new(&theme.caches),
            gates: Deck::new(&theme.gates),
            packs: Deck::new(&theme.lesser),
            lesser: Deck::new(&theme.lesser),
            greater: Deck::new(&theme.greater),
            weapons: Deck::new(&theme.weapons),
            garments: Deck::new(&theme.garments),
        }
    }

    fn furnish(&mut self, site: &Site, dice: &mut dyn Dice) -> Furnished {
        let place = self.place(site, dice);
        let room = Room::new(id_of(place.name)).with_name(place.name).with_description(place.description);
        let room = match site.role {
            Role::Entry if site.floor == 0 => room,
            // Without a rest on each floor, wounds would add up and nearly every death would come at the end.
            Role::Entry => room.with_effect(30).once().with_effect_text(place.cue),
            Role::Trap => room.with_effect(Change::Loss(roll!("2d3"))).with_effect_text(place.cue),
            Role::Shrine => room.with_effect(10).once().with_effect_text(place.cue),
            Role::Cache => room.with_item(self.potion()),
            _ => room,
        };
        Furnished { room, place, guard: self.guard(site, dice) }
    }

    fn place(&mut self, site: &Site, dice: &mut dyn Dice) -> &'static Place {
        match site.role {
            Role::Entry if site.floor == 0 => &self.quest.start,
            Role::Gate if self.is_last_floor(site) => &self.quest.goal,
            Role::Entry => self.landings.draw(dice),
            Role::Gate => self.gates.draw(dice),
            Role::Fight | Role::Pack | Role::Key | Role::KeyPack | Role::Empty => self.halls.draw(dice),
            Role::Trap => self.traps.draw(dice),
            Role::Gamble => self.lairs.draw(dice),
            Role::Shrine => self.shrines.draw(dice),
            Role::Cache => self.caches.draw(dice),
        }
    }

    /// Whatever may be missed raises only the attack, so that the solver has few totals of stats to tell apart.
    fn guard(&mut self, site: &Site, dice: &mut dyn Dice) -> Option<(Guard, Vec<Item>)> {
        let (rank, drops) = match site.role {
            Role::Fight => (Rank::Lesser, vec![self.potion()]),
            Role::Pack => (Rank::OfPack, vec![self.potion()]),
            Role::Key => (Rank::Lesser, vec![item(self.keys[site.floor])]),
            Role::KeyPack => (Rank::OfPack, vec![item(self.keys[site.floor])]),
            Role::Gamble => {
                // The fewer fights are left, the better a weapon must be to tempt.
                let attack = if self.is_last_floor(site) { 3 } else { 2 };
                (Rank::Greater, vec![item(self.weapons.draw(dice)).with_attack(attack)])
            }
            Role::Gate if self.is_last_floor(site) => (Rank::Boss, Vec::new()),
            Role::Gate => (Rank::Greater, vec![item(self.garments.draw(dice)).with_health(2)]),
            _ => return None,
        };
        let creature = match rank {
            Rank::OfPack => self.packs.draw(dice),
            Rank::Lesser => self.lesser.draw(dice),
            Rank::Greater => self.greater.draw(dice),
            Rank::Boss => &self.quest.boss,
        };
        Some((Guard { creature, rank, floor: site.floor as u32, floors: self.keys.len() as u32 }, drops))
    }

    /// A door's first room with that exit, and with a clue if a gamble, a secret or a pack lies beyond.
    fn connect(&self, layout: &Layout, door: (usize, usize), rooms: &[Furnished]) -> Room {
        let (room, beyond, site) = (rooms[door.0].room.clone(), &rooms[door.1], &layout.sites[door.1]);
        let direction = layout.direction(door, self.theme.onward);
        let exit = Exit::new(direction, beyond.room.id());
        let exit = match site.role {
            Role::Entry => self.theme.stairs.into_iter().fold(exit.one_way(), Exit::with_name),
            Role::Gate => exit.with_key(self.keys[site.floor].0),
            Role::Cache => exit.secret(),
            _ => exit,
        };
        let clue = match site.role {
            Role::Gamble | Role::Cache => beyond.place.cue.replace("{}", &direction.to_string()),
            Role::Pack | Role::KeyPack => format!("More than one thing is moving to the {direction}."),
            _ => return room.with_passage(exit),
        };
        let description = format!("{} {clue}", room.description());
        room.with_description(description).with_passage(exit)
    }

    /// All are alike, so that the solver counts them as one stock.
    fn potion(&self) -> Item {
        item(&self.theme.potion).with_use(Move::new("").with_heal(roll!("12")))
    }

    fn is_last_floor(&self, site: &Site) -> bool {
        site.floor + 1 == self.keys.len()
    }
}

fn item(&(name, description): &Thing) -> Item {
    Item::new(name).with_description(description)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::SeededDice;

    /// Here, and not through a recipe, because solving so many would take minutes.
    #[test]
    fn every_size_is_built_without_a_warning() {
        let mut dice = SeededDice::new(1);
        for rooms in (4..=30).flat_map(|rooms| [rooms; 100]) {
            let dungeon = Draft::new(rooms, &mut dice).dungeon(Strength { health: 1000, attack: 1000 });
            assert_eq!((dungeon.rooms().len(), dungeon.warnings()), (rooms, &[][..]));
        }
    }
}
