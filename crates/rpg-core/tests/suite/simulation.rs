use rpg_core::combat::{Fight, Hero};
use rpg_core::dungeon::Dungeon;
use rpg_core::odds::Policy;
use rpg_core::simulation::DungeonPolicy::{self, Careful, Rush};
use rpg_core::simulation::{DungeonSimulation, Simulation};
use rpg_core::{Game, Playthrough, Status};

use crate::support::{Chimera, dungeon};

/// Follows a policy's advice through the real game.
fn advised(dungeon: &Dungeon, policy: DungeonPolicy, seed: u64) -> (Status, String) {
    let mut play = Playthrough::new(dungeon, seed);
    while let Some(command) = policy.advise(play.game()) {
        play.apply(command).unwrap();
        assert!(play.commands().len() < 1000, "the advice goes round in circles");
    }
    (play.game().status(), play.commands().iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_built_in_dungeon_rewards_care() {
    let rate = |policy| DungeonSimulation::new(&Dungeon::classic(), policy).run(1, 0..3000).rate();
    assert!((0.85..0.99).contains(&rate(Careful)) && rate(Rush) < 0.3);
}

#[test]
fn a_simulated_game_is_the_real_game_played_on_advice() {
    let dungeon = Dungeon::classic();
    for seed in 0..60 {
        let tally = DungeonSimulation::new(&dungeon, Careful).run(seed, 0..1);
        assert_eq!(tally.wins() == 1, advised(&dungeon, Careful, seed).0 == Status::Won, "seed {seed}");
    }
}

#[test]
fn any_split_of_the_games_gives_the_same_tally() {
    let simulation = DungeonSimulation::new(&Dungeon::classic(), Rush);
    let whole = simulation.run(5, 0..300);
    assert_eq!(simulation.run(5, 70..300).merge(simulation.run(5, 0..70)), whole);
    assert_eq!(whole.deaths().values().sum::<u64>(), 300 - whole.wins());
}

#[test]
fn a_rush_fetches_only_the_key_that_it_needs() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = { to = 'z', key = 'Far' }, west = 'near', east = 'b' }
         rooms.near = { items = ['Near'], exits.west = { to = 'x', key = 'Near' } }
         rooms.b.exits.east = 'c'\nrooms.c.items = ['Sword', 'Far']\n[rooms.z]\n[rooms.x]",
    );
    assert_eq!(advised(&dungeon, Rush, 0), (Status::Won, "east, east, take far, west, west, north".into()));
}

#[test]
fn careful_play_shuns_a_death_trap_rests_and_heals_before_a_fatal_step() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = 'b', west = 'trap' }\nrooms.trap.effect = -100
         rooms.b = { effect = -30, once = true, exits = { north = 'z', east = 'well' } }
         rooms.well.effect = 20\nrooms.z.effect = -99",
    );
    assert_eq!(advised(&dungeon, Careful, 0), (Status::Won, "north, east, west, east, west, north".into()));
    let dry = crate::support::dungeon(
        "rooms.a.exits.north = 'b'\nrooms.b = { effect = -40, exits.north = 'z' }\nrooms.z.effect = -60",
    );
    assert_eq!(advised(&dry, Careful, 0), (Status::Won, "north, heal, north".into()));
}

#[test]
fn an_endless_game_is_given_up_and_the_interval_is_wilsons() {
    let fight = Fight::new(Hero::default(), Chimera { miss: 100, dodge: 100, ..Chimera::PLAIN }).unwrap();
    let tally = Simulation::new(&fight, Policy::random()).unwrap().with_turn_limit(50).run(1, 0..10).unwrap();
    assert_eq!((tally.games(), tally.wins(), tally.unfinished()), (10, 0, 10));
    let (low, high) = tally.interval().into_inner();
    assert!(low == 0.0 && (high - 0.27753).abs() < 1e-5, "{low} to {high}");
}
