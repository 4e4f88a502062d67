use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::{SeededDice, pick};
use rpg_core::dungeon::{Direction, Dungeon, Room};
use rpg_core::monster::{Bestiary, Troll};
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Budget, SolveError};
use rpg_core::{Game, Playthrough, Status};

use crate::support::{Chimera, dungeon};

/// Follows a policy's advice through the real game.
fn advised(
    dungeon: &Dungeon,
    policy: Policy<'static, rpg_core::dungeon::DungeonGame, rpg_core::dungeon::Command>,
    seed: u64,
) -> (Status, String) {
    let mut play = Playthrough::new(dungeon, seed);
    let (mut solver, mut dice) = (Solver::new(policy), rpg_core::dice::SeededDice::new(0));
    while let Some(command) = solver.chosen_action(play.game(), &mut dice).unwrap() {
        play.apply(command).unwrap();
        assert!(play.commands().len() < 1000, "the advice goes round in circles");
    }
    (play.game().status(), play.commands().iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_built_in_dungeon_rewards_care() {
    let rate = |policy| Simulation::new(&Dungeon::classic(), policy).unwrap().run(1, 0..3000).unwrap().rate();
    assert!((0.85..0.99).contains(&rate(Policy::careful())) && rate(Policy::rush()) < 0.3);
}

#[test]
fn a_simulated_game_is_the_real_game_played_on_advice() {
    let dungeon = Dungeon::classic();
    for seed in 0..60 {
        let tally = Simulation::new(&dungeon, Policy::rush()).unwrap().run(seed, 0..1).unwrap();
        let (status, commands) = advised(&dungeon, Policy::rush(), seed);
        assert_eq!(tally.wins() == 1, status == Status::Won, "seed {seed}");
        assert_eq!(tally.turns() as usize, commands.split(", ").count(), "seed {seed}");
    }
}

#[test]
fn any_split_of_the_games_gives_the_same_tally() {
    let simulation = Simulation::new(&Dungeon::classic(), Policy::rush()).unwrap();
    let whole = simulation.run(5, 0..300).unwrap();
    assert_eq!(simulation.run(5, 70..300).unwrap().merge(simulation.run(5, 0..70).unwrap()), whole);
    assert_eq!(whole.deaths().values().sum::<u64>(), 300 - whole.wins());
}

#[test]
fn a_rush_fetches_only_the_key_that_it_needs() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = { to = 'z', key = 'Far' }, west = 'near', east = 'b' }
         rooms.near = { items = ['Near'], exits.west = { to = 'x', key = 'Near' } }
         rooms.b.exits.east = 'c'\nrooms.c.items = ['Sword', 'Far']\n[rooms.z]\n[rooms.x]",
    );
    assert_eq!(
        advised(&dungeon, Policy::rush(), 0),
        (Status::Won, "east, east, take far, west, west, north".into())
    );
}

#[test]
fn careful_play_shuns_a_death_trap_rests_and_heals_before_a_fatal_step() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = 'b', west = 'trap' }\nrooms.trap.effect = -100
         rooms.b = { effect = -30, once = true, exits = { north = 'z', east = 'well' } }
         rooms.well.effect = 20\nrooms.z.effect = -99",
    );
    let (status, commands) = advised(&dungeon, Policy::careful(), 0);
    assert!(status == Status::Won && !commands.starts_with("west"), "{commands}");
    let dry = crate::support::dungeon(
        "rooms.a.exits.north = 'b'\nrooms.b = { effect = -40, exits.north = 'z' }\nrooms.z.effect = -60",
    );
    assert_eq!(advised(&dry, Policy::careful(), 0), (Status::Won, "north, heal, north".into()));
}

#[test]
fn an_endless_game_is_given_up_and_the_interval_is_wilsons() {
    let fight = Fight::new(Hero::default(), Chimera { miss: 100, dodge: 100, ..Chimera::PLAIN }).unwrap();
    let tally = Simulation::new(&fight, Policy::random()).unwrap().with_turn_limit(50).run(1, 0..10).unwrap();
    assert_eq!((tally.games(), tally.wins(), tally.unfinished()), (10, 0, 10));
    let (low, high) = tally.interval().into_inner();
    assert!(low == 0.0 && (high - 0.27753).abs() < 1e-5, "{low} to {high}");
}

fn careful_commands(rest: &str) -> String {
    let (status, commands) = advised(&dungeon(rest), Policy::careful(), 0);
    assert_eq!(status, Status::Won, "{commands}");
    commands
}

#[test]
fn careful_play_fights_only_for_what_is_worth_it() {
    let with_prize = |prize: &str| {
        careful_commands(&format!(
            "rooms.a.exits = {{ north = 'z', east = 'den' }}
             rooms.den = {{ monsters = ['troll'], items = [{prize}] }}\nrooms.z.monsters = ['frost-queen']"
        ))
    };
    assert!(with_prize("'Tin Crown'").starts_with("north"));
    assert!(with_prize("{ name = 'Mail', defense = 6 }").starts_with("east"));
}

#[test]
fn careful_play_finds_a_dropped_key_behind_a_secret_exit_before_it_jumps() {
    let commands = careful_commands(
        "rooms.a.exits = { north = { to = 'b', one_way = true }, east = { to = 'den', secret = true }, \
                           west = { to = 'pit', one_way = true } }
         rooms.pit.items = [{ name = 'Bait', health = 50 }]
         rooms.den.monsters = [{ kind = 'goblin', health = 1, drops = ['Key'] }]
         rooms.b.exits.north = { to = 'z', key = 'Key' }\n[rooms.z]",
    );
    assert_eq!(commands, "search, east, attack goblin, take all, west, north, north");
}

#[test]
fn careful_play_keeps_a_bomb_for_the_goal_and_never_only_defends() {
    let commands = careful_commands(
        "hero.skills = [{ name = 'Cower', block = 99 }]
         rooms.a = { items = [{ name = 'Bomb', use = { damage = 200 } }], monsters = ['troll'], exits.north = 'z' }
         rooms.z.monsters = [{ kind = 'dragon', health = 200 }]",
    );
    assert!(commands.contains("use bomb on dragon") && !commands.contains("cower"), "{commands}");
}

#[test]
fn careful_play_flees_a_hopeless_fight_and_stays_away() {
    let dungeon = dungeon(
        "hero.escapes = 2\nrooms.a.exits = { north = 'z', east = 'den' }
         rooms.den.monsters = [{ kind = 'dragon', health = 5000 }]\n[rooms.z]",
    );
    let mut play = Playthrough::new(&dungeon, 0);
    play.apply("east".parse().unwrap()).unwrap();
    for expected in ["flee", "north"] {
        let advice = Solver::new(Policy::careful())
            .chosen_action(play.game(), &mut rpg_core::dice::SeededDice::new(0))
            .unwrap()
            .unwrap();
        assert_eq!(advice.to_string(), expected);
        play.apply(advice).unwrap();
    }
}

/// A 4 by 4 grid with a little of everything.
fn random_grid(seed: u64) -> Option<Dungeon> {
    let mut dice = SeededDice::new(seed);
    let mut one_of = |choices: &[&'static str]| *pick(&mut dice, choices).unwrap();
    let mut text = String::from(
        "title = 'Grid'\nstart = 'r0'\ngoal = 'r15'
         hero = { health = 50, heals = 1, escapes = 1, skills = [{ name = 'Sting', damage = 3, poison = 5 }] }\n",
    );
    for room in 0..16 {
        let effect =
            one_of(&["", "", "effect = -9", "effect = '-2d8'", "effect = 6", "effect = 20\nonce = true"]);
        let monsters = one_of(&["", "", "'troll'", "'frost-queen'", "{ kind = 'goblin', drops = ['Key'] }"]);
        let items = one_of(&["", "{ name = 'Ale', use = { heal = '4d6' } }", "{ name = 'Axe', attack = 2 }"]);
        text += &format!("[rooms.r{room}]\n{effect}\nmonsters = [{monsters}]\nitems = [{items}]\n");
        for (side, to, is_inside) in [("east", room + 1, room % 4 < 3), ("south", room + 4, room < 12)] {
            let sort = one_of(&["", "", "", ", one_way = true", ", secret = true", ", key = 'Key'"]);
            if is_inside {
                text += &format!("exits.{side} = {{ to = 'r{to}'{sort} }}\n");
            }
        }
    }
    Dungeon::from_toml(&text, &Bestiary::standard()).ok()
}

#[test]
fn careful_play_ends_every_game() {
    let dungeons: Vec<_> = (0..60).filter_map(random_grid).collect();
    assert!(dungeons.len() > 30);
    for (seed, dungeon) in (0..).zip(&dungeons) {
        let solver = Solver::new(Policy::careful()).with_budget(Budget::default().with_work(5_000_000));
        let simulation = Simulation::new(dungeon, solver).unwrap();
        let tally = simulation.with_turn_limit(2000).run(seed, 0..20).unwrap();
        assert_eq!(tally.unfinished(), 0, "seed {seed}: {tally:?}");
    }
}

#[test]
fn careful_play_has_a_legal_command_wherever_a_player_wanders() {
    for (seed, dungeon) in (0..).zip((0..24).filter_map(random_grid)) {
        let mut solver = Solver::new(Policy::careful()).with_budget(Budget::default().with_work(3_000_000));
        let (mut play, dice) = (Playthrough::new(&dungeon, seed), &mut SeededDice::new(seed));
        while let Some(meant) = solver.chosen_action(play.game(), dice).unwrap() {
            let wanders = play.commands().len() < 40 && play.commands().len() % 5 > 2;
            play.apply(if wanders { pick(dice, &play.game().legal()).unwrap().clone() } else { meant })
                .unwrap();
            assert!(play.commands().len() < 1000, "seed {seed}");
        }
        let is_stranded = || Solver::best().odds(play.game()).is_ok_and(|odds| odds.win() == 0.0);
        assert!(play.game().status() != Status::Playing || is_stranded(), "seed {seed}");
    }
}

#[test]
fn careful_play_judges_a_monster_written_in_rust() {
    let lair = Room::new("z").with_monster(Chimera { miss: 100, dodge: 100, ..Chimera::PLAIN });
    let dungeon =
        Dungeon::builder("Lair").start("a").goal("z").room(Room::new("a").with_exit(Direction::North, "z"));
    let simulation = Simulation::new(&dungeon.room(lair).build().unwrap(), Policy::careful()).unwrap();
    assert_eq!(simulation.with_turn_limit(100).run(1, 0..3).unwrap().unfinished(), 3);
}

/// Two corridors from one hall. Each room holds the key to the next room of the other corridor.
fn two_corridors(length: usize) -> Dungeon {
    let side = |at: usize| if at.is_multiple_of(2) { "east" } else { "west" };
    let exit = |at| format!("exits.{} = {{ to = 'r{at}', key = 'k{at}' }}\n", side(at));
    let room = |at: usize| {
        let onward = if at + 2 <= length { exit(at + 2) } else { String::new() };
        format!("[rooms.r{at}]\nitems = ['k{}']\n{onward}", at + 1)
    };
    let rooms: String = (0..=length).map(room).collect();
    let hall = format!("[rooms.hall]\nitems = ['k0']\n{}{}", exit(0), exit(1));
    let text = format!("title = 'Corridors'\nstart = 'hall'\ngoal = 'r{length}'\n{hall}{rooms}");
    Dungeon::from_toml(&text, &Bestiary::standard()).unwrap()
}

#[test]
fn a_rush_goes_back_and_forth_for_keys_as_far_as_its_turns_allow() {
    // Reaching room n takes n + 1 steps from the room before it, and there is a key to take in each.
    for length in [20, 100] {
        let turns = (length + 1) * (length + 2) / 2 + length + 1;
        let simulation = Simulation::new(&two_corridors(length as usize), Policy::rush()).unwrap();
        let tally = simulation.run(1, 0..1).unwrap();
        assert_eq!((tally.wins(), tally.turns()), (1, turns));
        let short = simulation.with_turn_limit(100);
        assert_eq!((short.run(1, 0..1).unwrap().unfinished(), short.run(1, 0..1).unwrap().turns()), (1, 100));
        assert_eq!(short.with_turn_limit(turns).run(1, 0..1).unwrap().wins(), 1);
    }
}

#[test]
fn a_rush_picks_the_keys_out_of_a_heap() {
    let heap: Vec<_> = (0..70).map(|at| format!("'junk{at}', 'k{at}', 'k{at}'")).collect();
    let room = |at| format!("[rooms.r{at}]\nexits.north = {{ to = 'r{}', key = 'k{at}' }}\n", at + 1);
    let rooms: String = (1..70).map(room).collect();
    let first = format!("{}items = [{}]\n", room(0), heap.join(", "));
    let text = format!("title = 'Heap'\nstart = 'r0'\ngoal = 'r70'\n{first}{rooms}[rooms.r70]\n");
    let tally = Simulation::new(&Dungeon::from_toml(&text, &Bestiary::standard()).unwrap(), Policy::rush())
        .unwrap()
        .run(1, 0..2)
        .unwrap();
    assert_eq!((tally.wins(), tally.turns()), (2, 2 * 140));
}

#[test]
fn only_best_play_needs_the_budget() {
    let (budget, fight) = (Budget::default().with_work(10), Fight::new(Hero::default(), Troll).unwrap());
    let by = |policy| Simulation::new(&fight, Solver::new(policy).with_budget(budget.clone())).unwrap();
    let stand_in = by(Policy::best());
    assert!(matches!(stand_in.why_not_best(), Some(SolveError::PastBudget(_))));
    assert!(stand_in.run(1, 0..2).unwrap().to_string().ends_with("as best play is past the budget"));
    assert_eq!(by(Policy::random()).why_not_best(), None);
}

#[test]
fn careful_play_uses_a_skill_on_a_harmless_monster_that_outheals_plain_attacks() {
    let slime = "monsters.slime = { health = 9, attack = 0, moves = [{ name = 'mend', heal = 3 }] }";
    let hero = "hero = { attack = 2, skills = [{ name = 'smite', damage = 6 }] }";
    let dungeon =
        dungeon(&format!("{hero}\n{slime}\nrooms.a.exits.north = 'z'\nrooms.z.monsters = ['slime']"));
    assert_eq!(
        Simulation::new(&dungeon, Policy::careful())
            .unwrap()
            .with_turn_limit(50)
            .run(1, 0..5)
            .unwrap()
            .wins(),
        5
    );
}

#[test]
fn a_stalemate_is_given_up_soon_and_a_slow_win_is_not() {
    let against = |monster: &str, policy| {
        let rooms = "rooms.a.exits.north = 'z'\nrooms.z.monsters = ['m']";
        let lair = dungeon(&format!(
            "monsters.m = {{ {monster}, attack = 1, moves = [{{ text = 'Hm.' }}] }}\n{rooms}"
        ));
        Simulation::new(&lair, policy).unwrap().run(1, 0..20).unwrap()
    };
    for policy in [Policy::careful(), Policy::rush()] {
        for endless in
            ["health = 30, regenerate = 20", "health = 90, regenerate = 13", "health = 5, dodge = 1"]
        {
            let tally = against(endless, policy.clone());
            assert!(tally.unfinished() == 20 && tally.mean_turns() < 500.0, "{endless}: {tally:?}");
        }
        for slow in ["health = 20, dodge = 0.999", "health = 100000", "health = 30, regenerate = 11"] {
            assert_eq!(against(slow, policy.clone()).wins(), 20, "{slow}");
        }
    }
}
