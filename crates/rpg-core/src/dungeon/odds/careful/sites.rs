//! What is left to do in each room of a game, with average luck in its loot.

use alloc::vec::Vec;

use crate::combat::Action;
use crate::dungeon::explore::is_plain;
use crate::dungeon::model::{Item, Plan, Room, RoomId};
use crate::dungeon::odds::audit::damage_before_falling;
use crate::dungeon::play::{ItemId, State};
use crate::monster::Stats;
use crate::sorting;

/// Some items, by what they are good for.
#[derive(Default)]
pub(super) struct Find {
    boosts: Vec<Item>,
    pub uses: Vec<Action>,
    keys: Vec<usize>,
}

impl Find {
    fn add(&mut self, plan: &Plan, item: &Item) {
        let stats = *plan.hero.stats();
        self.boosts.extend((item.boost(stats) != stats).then(|| item.clone()));
        self.uses.extend(plan.move_of(item).map(Action::Use));
        self.keys.extend(plan.key(item));
    }

    pub(super) fn boost(&self, stats: Stats) -> Stats {
        self.boosts.iter().fold(stats, |stats, item| item.boost(stats))
    }
}

/// The monsters of one battle.
pub(super) struct Group {
    /// By their places in the room's list, in order.
    pub monsters: Vec<usize>,
    pub drops: Find,
    /// A place among the threats, once they have been learnt.
    pub threat: usize,
}

/// A room with something left in it.
#[derive(Default)]
pub(super) struct Site {
    pub floor: Find,
    /// In the order that they are fought.
    pub groups: Vec<Group>,
    /// Whether the room's effect is still to come.
    pub has_effect: bool,
    /// Roughly the health that it takes, as a first guess at the order of rooms.
    pub cost: u64,
    /// Whether there is anything to come for, but a key or the way on.
    pub has_reward: bool,
}

impl Site {
    pub(super) fn finds(&self) -> impl Iterator<Item = &Find> {
        [&self.floor].into_iter().chain(self.groups.iter().map(|group| &group.drops))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = usize> {
        self.finds().flat_map(|find| find.keys.iter().copied())
    }

    pub(super) fn boosts(&self) -> bool {
        self.finds().any(|find| !find.boosts.is_empty())
    }

    /// Whether a hero who flees has had all that it gives.
    pub(super) fn drops_nothing(&self) -> bool {
        self.finds()
            .skip(1)
            .all(|find| find.boosts.is_empty() && find.uses.is_empty() && find.keys.is_empty())
    }
}

/// For each room. The goal and the room that the hero is in always have one.
pub(super) fn sites(plan: &Plan, state: &State) -> Vec<Option<Site>> {
    // Each entry of the loot table is dealt to a room whenever the chances so far add up to one more of it.
    let entries = plan.loot.len() as f64;
    let mut owed: Vec<_> = (0..plan.loot.len()).map(|entry| (entry as f64 + 0.5) / entries).collect();
    let site = |(id, room): (RoomId, &Room)| {
        let (mut floor, visit) = (Find::default(), state.visits.get(id));
        let alive: Vec<_> = match visit {
            None => (0..room.monsters.len()).collect(),
            Some(_) if id == state.room => state.monsters.iter().copied().collect(),
            Some(visit) => visit.left_alive.iter().copied().collect(),
        };
        let has_effect = room.effect.most() != 0 && !(room.once && visit.is_some_and(|visit| visit.entered));
        let is_empty = visit.map_or(is_plain(room), |visit| {
            alive.is_empty() && visit.floor.is_empty() && !(has_effect && room.once)
        });
        if is_empty && id != plan.goal && id != state.room {
            return None;
        }
        if let Some(visit) = visit {
            visit.floor.iter().for_each(|&slot| floor.add(plan, state.item(plan, ItemId { room: id, slot })));
        } else {
            room.items.iter().for_each(|item| floor.add(plan, item));
            for (item, owed) in plan.loot.iter().zip(&mut owed).filter(|_| room.loot.hits() > 0) {
                *owed += f64::from(room.loot.hits()) / f64::from(room.loot.out_of()) / entries;
                // A key that is only sometimes found cannot be counted on.
                if *owed >= 1.0 && plan.key(item).is_none() {
                    *owed -= 1.0;
                    floor.add(plan, item);
                }
            }
        }
        let engaged = state.opponent().filter(|_| id == state.room).map(|at| state.monsters[at]);
        Some(Site::new(
            plan,
            room,
            (alive, engaged),
            &state.stats,
            Site { floor, has_effect, ..Site::default() },
        ))
    };
    plan.rooms.iter().enumerate().map(site).collect()
}

impl Site {
    /// Adds the monsters that are alive, of which one may be in a battle already.
    fn new(
        plan: &Plan,
        room: &Room,
        (mut alive, engaged): (Vec<usize>, Option<usize>),
        hero: &Stats,
        mut site: Self,
    ) -> Self {
        let cost = |&monster: &usize| damage_before_falling(room.monsters[monster].stats(), hero);
        if !room.together {
            // What a monster drops may help against the rest.
            let rank =
                |monster: &usize| if room.drops(*monster).len() > 0 { cost(monster) } else { u64::MAX };
            sorting::sort_by_key(&mut alive, |monster| (Some(*monster) != engaged, rank(monster)));
        }
        for monsters in alive.chunks(if room.together { alive.len().max(1) } else { 1 }) {
            let mut drops = Find::default();
            monsters.iter().flat_map(|&monster| room.drops(monster)).for_each(|item| drops.add(plan, item));
            site.cost +=
                (monsters.iter().map(cost).sum::<u64>() * (monsters.len() as u64 + 1) / 2).min(1 << 30) + 1;
            site.groups.push(Group { monsters: monsters.into(), drops, threat: 0 });
        }
        let effect = if site.has_effect { room.effect.most() } else { 0 };
        site.cost += u64::from(effect.min(0).unsigned_abs());
        let has_uses = site.finds().any(|find| !find.uses.is_empty());
        site.has_reward = effect > 0 || room.loot.hits() > 0 || has_uses || site.boosts();
        site
    }
}
