//! A position, just after the hero's move, as the network is shown it. All the battles of a dungeon share their rows.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::tolls::{Toll, Tolls};
use crate::Status;
use crate::combat::{Battle, HERO, Hero, Mark, Phase, Sides, Supply};
use crate::dungeon::model::{Dungeon, Plan, RoomId};
use crate::dungeon::odds::audit::best_possible_hero;
use crate::dungeon::play::{Combat, State};
use crate::learn::{Feature, Network, Sum};
use crate::monster::Refill;

/// A health, or how far the game has got, is shown as a blend of the two nearest of so many levels.
const LEVELS: usize = 10;
/// Rooms, marks and sorts of monster past these numbers share rows.
const ROOMS: usize = 61;
const MARKS: usize = 509;
const SORTS: usize = 127;

/// The first row of each group.
const HEALTH: usize = 0;
const HEALTH_FOR_LATER: usize = HEALTH + LEVELS;
const AHEAD: usize = HEALTH_FOR_LATER + LEVELS;
const ROOM: usize = AHEAD + LEVELS;
const MARK: usize = ROOM + ROOMS;
const SPARE_ACTION: usize = MARK + MARKS;
/// The hero's, and then a foe's.
const DRAWBACK: usize = SPARE_ACTION + 1;
/// A foe has announced a move; and then, the hero has a stance against it.
const WARNED: usize = DRAWBACK + 2;
const FOE: usize = WARNED + 2;
/// Two rows each: for what is ahead, and for the battle in hand.
const SUPPLY: usize = FOE + SORTS * LEVELS;

/// At first, the hero's full health is taken to be worth this much.
const FULL_HEALTH: f32 = 3.5;

#[derive(Clone)]
pub(super) struct Sight {
    /// The hero's at the start, and with every boost.
    health: f32,
    most_health: f32,
    /// By room: the damage that the rooms after it are likely to do.
    later: Vec<f32>,
    whole: f32,
    tolls: Vec<Vec<Toll>>,
    supplies: Vec<Kept>,
}

/// Something that lasts from battle to battle.
#[derive(Clone)]
struct Kept {
    name: String,
    /// What is shown is how far it is from where it starts, in this unit.
    start: f32,
    unit: f32,
}

/// All that is needed to show the positions of one battle.
pub(super) struct View {
    /// The features that no move changes.
    fixed: Vec<Feature>,
    /// From 0 in the last battle, to 1 where what is left is needed as much as ever.
    need: f32,
    is_last: bool,
    supplies: Vec<(Supply, usize)>,
    /// By place.
    fighters: Vec<Shown>,
}

struct Shown {
    /// For a foe, its first row and the size of its features.
    row: usize,
    size: f32,
    /// About what it costs the hero in a round.
    blow: f32,
    /// For each of its marks: the row, if it has one, and whether it is a drawback.
    marks: Vec<(Option<usize>, bool)>,
}

fn show_level(first: usize, share: f32, size: f32, each: &mut impl FnMut(Feature)) {
    let level = share.clamp(0.0, 1.0) * (LEVELS - 1) as f32;
    let below = (level as usize).min(LEVELS - 2);
    each(Feature { row: first + below, size: size * (1.0 - (level - below as f32)) });
    each(Feature { row: first + below + 1, size: size * (level - below as f32) });
}

/// The same on every platform.
fn mark_row(mark: &Mark, sort: usize) -> Option<usize> {
    let name = match mark {
        Mark::Sources { .. } | Mark::Temporary => return None,
        Mark::Own(nature) => nature.name.clone(),
        _ => format!("{mark:?}"),
    };
    let hash = name.bytes().fold(sort as u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193));
    Some(MARK + hash as usize % MARKS)
}

impl Sight {
    /// `route` has the rooms in the order that they are likely to be fought in.
    pub(super) fn new(dungeon: &Dungeon, tolls: &Tolls, route: &[RoomId]) -> Self {
        let (plan, start) = (&*dungeon.0, State::new(&dungeon.0));
        let damage = |room: RoomId| tolls.by_room[room].iter().map(|toll| toll.damage).sum::<f32>();
        let whole = 1.0 + route.iter().map(|&room| damage(room)).sum::<f32>();
        let (mut later, mut after) = (vec![whole / 2.0; plan.rooms.len()], 0.0);
        for &room in route.iter().rev() {
            // A detour is likely to be made from a room beside it.
            plan.doors.of(room).for_each(|(_, door)| later[door.to] = after + damage(room));
            after += damage(room);
        }
        for &room in route {
            after -= damage(room);
            later[room] = after.max(0.0);
        }
        later[plan.goal] = 0.0;
        let (sides, camp) = start.in_hand(plan);
        let kept = |stock: Supply| {
            let start = stock.left(&camp) as f32;
            Kept { unit: if start > 0.0 { start } else { stock.size.min(3) as f32 }, start, name: stock.name }
        };
        Self {
            health: plan.hero.stats().health() as f32,
            most_health: best_possible_hero(dungeon).health() as f32,
            supplies: sides
                .stocks(HERO)
                .into_iter()
                .filter(|stock| stock.refills == Refill::Never)
                .map(kept)
                .collect(),
            tolls: tolls.by_room.clone(),
            later,
            whole,
        }
    }

    /// What a monster at full health is first taken to be worth.
    fn threat(&self, toll: &Toll) -> f32 {
        FULL_HEALTH * (toll.damage / self.health).clamp(0.1, 1.2)
    }

    /// One that values health, the more as it runs low, and that spends where that gains more than a little.
    pub(super) fn first_guess(&self, plan: &Plan, tolls: &Tolls) -> Network {
        let mut weights = vec![0.0; SUPPLY + 2 * self.supplies.len()];
        for level in 0..LEVELS {
            let share = level as f32 / (LEVELS - 1) as f32;
            let root = share * libm::sqrtf(self.most_health / self.health);
            weights[HEALTH + level] = FULL_HEALTH * (0.6 * root + 0.4 * root * root - 0.5);
            for toll in &tolls.sorts {
                weights[FOE + toll.sort % SORTS * LEVELS + level] = -self.threat(toll) * (0.2 + 0.8 * share);
            }
        }
        for (place, Kept { name, unit, .. }) in self.supplies.iter().enumerate() {
            let heal = match plan.moves.iter().find(|each| each.name() == name) {
                Some(made) => made.heal.map(|heal| (heal.least() + heal.most()) as f32 / 2.0),
                None => (name == "heals").then_some(Hero::HEAL as f32),
            };
            let each = heal.map_or((0.3 / unit).min(0.1), |heal| 0.6 * (heal / self.health).min(0.7));
            weights[SUPPLY + 2 * place] = FULL_HEALTH * each * unit;
            // So that nothing is spent for no gain.
            weights[SUPPLY + 2 * place + 1] = 0.02 * unit.min(5.0);
        }
        (weights[SPARE_ACTION], weights[DRAWBACK], weights[DRAWBACK + 1]) = (0.6, -0.3, 0.6);
        (weights[WARNED], weights[WARNED + 1]) = (-0.5, 0.5);
        Network::new(&weights)
    }

    /// How much of the dungeon's danger lies beyond a room.
    pub(super) fn share_after(&self, room: RoomId) -> f32 {
        self.later[room] / self.whole
    }

    pub(super) fn view(&self, plan: &Plan, state: &State, combat: &Combat) -> View {
        let (sides, is_fought) = (state.sides(combat), |at| combat.is_pack() || at == combat.at);
        let tolls = (0..)
            .zip(state.monsters.iter())
            .map(|(at, &monster)| (is_fought(at), self.tolls[state.room][monster]));
        let waiting = tolls.clone().filter(|(is_fought, _)| !is_fought).map(|(_, toll)| toll.damage);
        let ahead = self.later[state.room] + waiting.sum::<f32>();
        let foes = Vec::from_iter(tolls.filter(|(is_fought, _)| *is_fought).map(|(_, toll)| toll));
        // A pack is worse than its members one by one, but a crowd must not make every position look lost.
        let threat: f32 = foes.iter().map(|toll| self.threat(toll)).sum();
        let size = libm::sqrtf(foes.len() as f32).min(1.5 * FULL_HEALTH / threat);

        let marks = |at: usize, sort| {
            let slots = sides.combatant(at).marks.iter();
            slots.map(|slot| (mark_row(&slot.mark, sort), slot.mark.is_drawback(slot.most))).collect()
        };
        let foe = |(at, toll): (usize, &Toll)| Shown {
            row: FOE + toll.sort % SORTS * LEVELS,
            size,
            blow: size * self.threat(toll) / toll.rounds.max(1.0),
            marks: marks(at, 1 + toll.sort),
        };
        let hero = Shown { row: HEALTH, size: 1.0, blow: 1.0, marks: marks(HERO, 0) };
        let place = |stock: &Supply| self.supplies.iter().position(|kept| kept.name == stock.name);
        let mut fixed = vec![Feature { row: ROOM + state.room % ROOMS, size: 1.0 }];
        show_level(AHEAD, ahead / self.whole, 1.0, &mut |feature| fixed.push(feature));
        View {
            fixed,
            need: libm::sqrtf(ahead / self.health).min(1.0),
            is_last: state.room == plan.goal && foes.len() == state.monsters.len(),
            supplies: sides
                .stocks(HERO)
                .into_iter()
                .filter_map(|it| place(&it).map(|place| (it, place)))
                .collect(),
            fighters: [hero].into_iter().chain((1..).zip(&foes).map(foe)).collect(),
        }
    }

    #[inline]
    pub(super) fn show(&self, view: &View, sides: Sides<'_>, battle: &Battle, mut each: impl FnMut(Feature)) {
        view.fixed.iter().copied().for_each(&mut each);
        let (mut blow, mut temporary, mut warning) = (0.0_f32, 0, 0.0);
        for at in sides.standing(battle, 0..sides.count()) {
            let Shown { row, size, marks, .. } = &view.fighters[at];
            let mut has_drawback = false;
            for (slot, &(row, is_drawback)) in sides.combatant(at).marks.iter().zip(marks) {
                match (battle.get(slot.counter), row) {
                    (0, _) => continue,
                    (level, Some(row)) => each(Feature {
                        row,
                        size: size.min(1.0) * (0.5 + 0.5 * level as f32 / slot.most as f32),
                    }),
                    (level, None) if at == HERO && slot.mark == Mark::Temporary => temporary = level,
                    _ => {}
                }
                has_drawback |= is_drawback;
            }
            if has_drawback {
                each(Feature { row: DRAWBACK + at.min(1), size: view.fighters[at].blow });
            }
            if at != HERO {
                show_level(
                    *row,
                    sides.health(battle, at) as f32 / sides.stats(at).health() as f32,
                    *size,
                    &mut each,
                );
                blow = blow.max(view.fighters[at].blow);
                if let memory @ 1.. = sides.memory(battle, at) {
                    each(Feature { row: MARK + (row + 7 * (memory as usize % MARKS)) % MARKS, size: *size });
                    warning += view.fighters[at].blow;
                }
            }
        }
        if warning > 0.0 {
            each(Feature { row: WARNED, size: warning });
            if sides.level(battle, HERO, &Mark::Block) > 0 {
                each(Feature { row: WARNED + 1, size: warning });
            }
        }
        let health = libm::sqrtf((sides.health(battle, HERO) as f32 + temporary as f32) / self.most_health);
        show_level(HEALTH, health, 1.0, &mut each);
        show_level(HEALTH_FOR_LATER, health, view.need, &mut each);
        for (stock, place) in &view.supplies {
            let Kept { start, unit, .. } = self.supplies[*place];
            let size = (stock.left(battle) as f32 - start) / unit;
            if size != 0.0 {
                each(Feature { row: SUPPLY + 2 * place, size: size * view.need });
                each(Feature { row: SUPPLY + 2 * place + 1, size: if blow > 0.0 { size } else { 0.0 } });
            }
        }
        if sides.is_tabletop() && battle.cursor().phase == Phase::Move {
            each(Feature { row: SPARE_ACTION, size: blow * sides.turn_left(battle).actions as f32 });
        }
    }

    /// From 0 to 1.
    pub(super) fn worth(&self, network: &Network, view: &View, sides: Sides<'_>, battle: &Battle) -> f32 {
        match sides.status(battle) {
            Status::Lost | Status::Drawn => 0.0,
            Status::Won if view.is_last => 1.0,
            _ => {
                let mut sum = Sum::default();
                self.show(view, sides, battle, |feature| network.add(&mut sum, feature));
                network.worth(&sum)
            }
        }
    }
}
