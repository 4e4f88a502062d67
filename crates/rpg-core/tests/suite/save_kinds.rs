//! Different monsters under one kind.

use std::sync::Arc;

use rpg_core::Playthrough;
use rpg_core::arena::{Action, Arena};
use rpg_core::combat::{Fight, Hero};
use rpg_core::dungeon::{Direction, Dungeon, Room};
use rpg_core::monster::{Bestiary, Foe, Guard, Monster, Stats, Strike, Troll, Turn};
use rpg_core::save::SavedGame;
use serde_json::json;

use crate::save::{DUNGEON, edited};
use crate::support::{Chimera, custom};

pub const CHIMERA: Chimera = Chimera { health: 40, damage: 4, miss: 30, dodge: 10, healing: 1, cycle: 2 };

/// A monster under another kind and with, perhaps, a harder blow.
struct Disguised<M>(M, &'static str, u32);

impl<M: Monster> Monster for Disguised<M> {
    fn name(&self) -> &str {
        self.0.name()
    }
    fn kind(&self) -> &str {
        self.1
    }
    fn default_stats(&self) -> Stats {
        self.0.default_stats()
    }
    fn ability(&self) -> Option<&str> {
        self.0.ability()
    }
    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        self.0.strike(turn).times(self.2)
    }
    fn defend(&self, blow: u32, turn: &mut Turn<'_>) -> Guard {
        self.0.defend(blow, turn)
    }
}

fn corridor(foes: &[Foe]) -> Dungeon {
    let last = foes.len() - 1;
    let room = |(at, foe): (usize, &Foe)| {
        let room = Room::new(format!("r{at}")).with_monster(foe.clone());
        if at < last { room.with_exit(Direction::East, format!("r{}", at + 1)) } else { room }
    };
    let builder = Dungeon::builder("Corridor").start("r0").goal(format!("r{last}"));
    foes.iter().enumerate().map(room).fold(builder, |builder, room| builder.room(room)).build().unwrap()
}

/// What comes of saving an arena and a dungeon that hold both. They can be built and played in any case.
fn saved(a: impl Into<Foe>, b: impl Into<Foe>) -> [Result<String, String>; 2] {
    let (a, b) = (a.into(), b.into());
    let mut arena =
        Playthrough::new(&Arena::builder().spawn(1, a.clone()).boss(1, b.clone()).build().unwrap(), 1);
    arena.apply(Action::Attack).unwrap();
    [arena.to_json(), Playthrough::new(&corridor(&[a, b]), 1).to_json()]
        .map(|save| save.map_err(|e| e.to_string()))
}

#[test]
fn two_monsters_under_one_kind_are_not_saved() {
    let bolder = Chimera { cycle: 3, ..CHIMERA };
    let too_frail_to_strike = Foe::new(bolder).with_health(1);
    for (saves, cause) in [
        (saved(CHIMERA, Disguised(Troll, "CHI_mera", 1)), "different Rust types"),
        (saved(Troll, Disguised(CHIMERA, "troll", 1)), "different Rust types"),
        (saved(CHIMERA, Chimera { dodge: 11, ..CHIMERA }), "fight differently"),
        (saved(CHIMERA, Chimera { healing: 2, ..CHIMERA }), "fight differently"),
        (saved(CHIMERA, too_frail_to_strike.clone()), "fight differently"),
        (saved(too_frail_to_strike, CHIMERA), "fight differently"),
        (saved(CHIMERA, Disguised(Troll, "Troll", 2)), "takes this `troll` for the standard one"),
    ] {
        for error in saves.map(Result::unwrap_err) {
            assert!(error.contains(cause) && error.contains("`Monster::kind`"), "{cause}: {error}");
        }
    }
}

#[test]
fn one_monster_is_saved_however_it_is_held_or_varied() {
    let boxed: Box<dyn Monster> = Box::new(CHIMERA);
    for other in [
        Foe::new(CHIMERA),
        Foe::new(boxed),
        Foe::new(Arc::new(&CHIMERA)),
        Foe::new(CHIMERA).with_name("Old Chimera").with_health(500).with_defense(3),
        Foe::new(CHIMERA).without_ability(),
        Foe::new(Disguised(Troll, "Troll", 1)),
    ] {
        for save in saved(CHIMERA, other) {
            SavedGame::from_json(&save.unwrap(), &Bestiary::standard().with(CHIMERA)).unwrap();
        }
    }
}

#[test]
fn a_monster_is_probed_only_in_states_that_play_reaches() {
    let fussy = || {
        custom(30, |turn| {
            turn.remember([1, 2, 0][turn.memory() as usize]);
            while turn.roll_attack() < 5 {}
            Strike::hit(100 / turn.hero().health().max(1))
        })
    };
    let foe = |attack: &str| Foe::new(fussy()).with_attack(attack.parse().unwrap());
    assert!(saved(foe("1-6"), foe("5-9")).iter().all(Result::is_ok));
}

#[test]
fn the_last_of_20_000_rooms_is_checked() {
    let mut foes = vec![Foe::new(CHIMERA); 19_000];
    foes.extend((0..999).map(|more| Foe::new(CHIMERA).with_health(40 + more)));
    foes.push(Foe::new(Chimera { miss: 31, ..CHIMERA }).with_name("Last"));
    assert!(Playthrough::new(&corridor(&foes), 1).to_json().unwrap_err().message().contains("`Last`"));
}

#[test]
fn a_bestiary_with_another_monster_of_the_kind_is_refused() {
    let error = |save: &str, bestiary| SavedGame::from_json(save, &bestiary).unwrap_err().to_string();
    let with = |monster| Bestiary::standard().with(monster);
    let fight = Playthrough::new(&Fight::new(Hero::default(), CHIMERA).unwrap(), 1).to_json().unwrap();
    assert!(error(&fight, with(Chimera { health: 9, ..CHIMERA })).contains("default stats"));
    assert!(error(&fight, with(Chimera { miss: 31, ..CHIMERA })).contains("fights differently"));
    for (pointer, value) in
        [("/setup/fingerprint", json!(null)), ("/setup/fingerprint/rules_version", json!(0))]
    {
        SavedGame::from_json(&edited(&fight, pointer, value), &with(Chimera { miss: 31, ..CHIMERA }))
            .unwrap();
    }
}

/// Both did in the first release, and come back as they were.
#[test]
fn monsters_that_differ_only_in_their_stats_are_saved_and_a_lookalike_is_loaded() {
    assert!(saved(CHIMERA, Chimera { health: 41, ..CHIMERA }).iter().all(Result::is_ok));
    SavedGame::from_json(DUNGEON, &Bestiary::standard().with(Disguised(Troll, "Troll", 2))).unwrap();
}
