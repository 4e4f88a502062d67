//! A plain dungeon of what one game of a story meets, in order. It keeps the story's own rooms, so it takes the story's
//! states as they are.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::trials::Game;
use crate::dungeon::explore::{Deed, Stride};
use crate::dungeon::model::{Doors, Dungeon, Item, Plan, Room, RoomId, Stage};

/// A room that a game fights in, or else a new one for something that it gains or suffers.
#[expect(clippy::large_enum_variant, reason = "nearly all are new")]
enum Stop {
    Lair(RoomId),
    New(Room),
}

fn stops(story: &Plan, game: &Game) -> Vec<Stop> {
    let (mut stops, mut passed) = (Vec::new(), BTreeSet::new());
    let lairs = BTreeSet::from_iter(game.fights.iter().map(|fight| fight.room));
    let is_watched = |item: &Item| story.script.kind_of(item).is_some();
    let can_be_spent = |item: &&Item| story.move_of(item).is_none_or(|id| story.watched_kinds(id).is_empty());
    for (errand, effects) in game.errands.0.iter().zip(&game.effects) {
        let (room, mut found) = (&story.rooms[errand.room], Room::new("find"));
        if !lairs.contains(&errand.room) {
            if passed.insert(errand.room) {
                found.items.extend(room.items.iter().filter(|item| !is_watched(item)).cloned());
                found.loot = room.loot;
            }
            if let Stride::Do(Deed::Take(slot)) = errand.stride {
                found.items.extend(room.items.get(slot).filter(can_be_spent).cloned());
            }
        } else if matches!(errand.stride, Stride::Slay(_) | Stride::Spend(_)) && passed.insert(errand.room) {
            stops.push(Stop::Lair(errand.room));
        }
        for &branch in &errand.outcomes {
            let gifts = &story.script.rooms[story.script.steps[branch.step].room].gifts;
            found.items.extend(
                gifts[story.script.outcome(branch).give.clone()].iter().filter(can_be_spent).cloned(),
            );
        }
        stops.extend((!found.items.is_empty() || found.loot.hits() > 0).then_some(Stop::New(found)));
        stops.extend(effects.iter().map(|&effect| Stop::New(Room::new("effect").with_effect(effect).once())));
    }
    stops
}

/// The items with a use that some stops give.
fn supplies<'a>(story: &'a Plan, stops: &'a [Stop]) -> impl Iterator<Item = &'a Item> {
    let rooms = stops.iter().map(|stop| match stop {
        Stop::Lair(room) => &story.rooms[*room],
        Stop::New(room) => room,
    });
    rooms.flat_map(Room::sure_items).filter(|item| item.use_move().is_some())
}

/// For a hero who begins with some items. They also begin with whatever more any of the `others` had to spend, since a
/// plan sets no worth on more than its hero could hold.
pub(super) fn corridor(story: &Plan, game: &Game, others: &[Game], mut carried: Vec<Item>) -> Dungeon {
    let own = stops(story, game);
    let mut planned = Vec::from_iter(supplies(story, &own).map(|item| story.move_of(item)));
    for other in others.iter().map(|other| stops(story, other)) {
        let mut unmatched = planned.clone();
        for (item, id) in supplies(story, &other).map(|item| (item, story.move_of(item))) {
            if let Some(at) = unmatched.iter().position(|&own| own == id) {
                unmatched.swap_remove(at);
            } else {
                planned.push(id);
                carried.push(item.clone().with_health(0).with_attack(0).with_defense(0));
            }
        }
    }

    let (mut plan, mut order) = (story.bare(), Vec::new());
    plan.rooms.iter_mut().for_each(|room| (room.exits, room.effect) = (Vec::new(), 0.into()));
    let [start, goal] = [Room { items: carried, ..Room::new("start") }, Room::new("goal")].map(Stop::New);
    for stop in [start].into_iter().chain(own).chain([goal]) {
        order.push(if let Stop::Lair(room) = stop { room } else { plan.rooms.len() });
        plan.rooms.extend(if let Stop::New(room) = stop { Some(room) } else { None });
    }
    let count = plan.rooms.len();
    plan.script.0.rooms.resize_with(count, Stage::default);
    plan.rosters.0.resize_with(count, Default::default);
    let doors = Doors::chain(&story.doors, count, &order);
    Dungeon(Arc::new(Plan {
        doors,
        start: order[0],
        goal: count - 1,
        has_goal: true,
        has_secrets: false,
        ..plan
    }))
}
