//! A plain dungeon of what one game of a story meets, in order. It keeps the story's own rooms, so it takes the story's
//! states as they are.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::trials::Game;
use crate::dungeon::explore::{Deed, Stride};
use crate::dungeon::model::{Doors, Dungeon, Item, Plan, Room, RoomId, Stage};

/// The rooms that it fights in.
pub(super) fn lairs(game: &Game) -> impl Iterator<Item = RoomId> {
    game.errands
        .0
        .iter()
        .filter(|errand| matches!(errand.stride, Stride::Slay(_) | Stride::Spend(_)))
        .map(|errand| errand.room)
}

/// For a hero who first gains some items.
pub(super) fn corridor(story: &Plan, game: &Game, carried: Vec<Item>) -> Dungeon {
    let (mut plan, mut order, mut passed) = (story.bare(), Vec::new(), BTreeSet::new());
    let (lairs, unwatched) = (BTreeSet::from_iter(lairs(game)), |item: &&Item| {
        !item.use_move().is_some_and(|_| story.script.kind_of(item).is_some())
    });
    let add = |plan: &mut Plan, room: Room| {
        plan.rooms.push(room);
        plan.rooms.len() - 1
    };
    order.push(add(&mut plan, Room { items: carried, ..Room::new("start") }));
    for (errand, effects) in game.errands.0.iter().zip(&game.effects) {
        let (room, mut found) = (&story.rooms[errand.room], Room::new("find"));
        let is_a_lair = lairs.contains(&errand.room);
        if is_a_lair
            && !matches!(errand.stride, Stride::Open | Stride::Do(_) | Stride::Flee)
            && passed.insert(errand.room)
        {
            order.push(errand.room);
        } else if !is_a_lair && passed.insert(errand.room) {
            found
                .items
                .extend(room.items.iter().filter(|item| story.script.kind_of(item).is_none()).cloned());
            found.loot = room.loot;
        }
        if let Stride::Do(Deed::Take(slot)) = errand.stride {
            found.items.extend(room.items.get(slot).filter(unwatched).filter(|_| !is_a_lair).cloned());
        }
        for &branch in &errand.outcomes {
            let gifts = &story.script.rooms[story.script.steps[branch.step].room].gifts;
            found
                .items
                .extend(gifts[story.script.outcome(branch).give.clone()].iter().filter(unwatched).cloned());
        }
        order.extend((!found.items.is_empty() || found.loot.hits() > 0).then(|| add(&mut plan, found)));
        order.extend(
            effects.iter().map(|&effect| add(&mut plan, Room::new("effect").with_effect(effect).once())),
        );
    }
    order.push(add(&mut plan, Room::new("goal")));

    for room in &mut plan.rooms[..story.rooms.len()] {
        (room.exits, room.effect) = (Vec::new(), 0.into());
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
