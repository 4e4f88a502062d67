//! Monsters that fight together in a dungeon. Random dungeons have them too, for the solver and for saves.

use rpg_core::dice::ScriptedDice;
use rpg_core::dungeon::{Dungeon, DungeonGame, Refusal};
use rpg_core::encounter::Encounter;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::{Simulation, Tally};
use rpg_core::solve::Budget;
use rpg_core::{Game, Setup};

use crate::support::{assert_close, dungeon};

pub fn kennel() -> Dungeon {
    Dungeon::from_toml(include_str!("../fixtures/v3/dungeons/kennel.toml"), &Bestiary::standard()).unwrap()
}

fn den() -> DungeonGame {
    let den = dungeon(
        "hero = { attack = 10, defense = 0, escapes = 1, skills = [{ name = 'Roar', damage = 1, targets = 'all' }] }
         monsters.wolf = { name = 'Wolf', health = 20, attack = 5 }
         rooms.a.exits.north = 'z'
         rooms.z = { together = true, monsters = [{ kind = 'wolf', count = 3, drops = ['Fang'] }] }",
    );
    let mut game = den.start(&mut ScriptedDice::default());
    told(&mut game, "north");
    game
}

#[track_caller]
fn told(game: &mut DungeonGame, line: &str) -> String {
    let events = game.apply(line.parse().unwrap(), &mut ScriptedDice::default()).unwrap();
    events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn all_strike_back_and_any_can_be_attacked_by_a_label_that_stays() {
    let mut game = den();
    let bites = "Wolf 1 hits you for 5. Wolf 2 hits you for 5. Wolf 3 hits you for 5.";
    assert_eq!(told(&mut game, "attack wolf 2"), format!("You hit Wolf 2 for 10. {bites}"));
    assert_eq!(told(&mut game, "attack wolf 1"), format!("You hit Wolf 1 for 10. {bites}"));
    assert!(
        told(&mut game, "attack").starts_with("You hit Wolf 1 for 10. You have defeated Wolf 1! Wolf 2 hits")
    );
    let legal = Vec::from_iter(game.legal().iter().map(ToString::to_string));
    assert_eq!(legal, ["heal", "flee", "attack wolf 2", "attack wolf 3", "use roar"]);
    assert_eq!(
        game.apply("attack wolf 1".parse().unwrap(), &mut ScriptedDice::default()),
        Err(Refusal::Fallen)
    );
}

#[test]
fn a_hero_who_flees_suffers_them_all_and_the_fallen_stay_dead() {
    let mut game = den();
    for line in ["attack wolf 1", "attack wolf 1", "attack wolf 3"] {
        told(&mut game, line);
    }
    assert!(
        told(&mut game, "flee")
            .starts_with("You turn and run from Wolf 3. Wolf 2 hits you for 5. Wolf 3 hits you for 5.")
    );
    told(&mut game, "north");
    assert_eq!(Vec::from_iter(game.fights().map(|fight| fight.monster().health())), [20, 20]);
    assert_eq!(game.items().count(), 1);
}

#[test]
fn a_pack_in_a_room_has_the_odds_of_its_encounter() {
    let hero = "{ name = 'Ann', health = 9, attack = '1d4', defense = 0, heals = 0, to_hit = 6 }";
    let (wolf, foes) =
        ("monsters.wolf = { health = 4, attack = '1d2', to_hit = 2 }", "[{ kind = 'wolf', count = 3 }]");
    let room = dungeon(&format!(
        "hero = {hero}\n{wolf}\nrooms.a.exits.north = 'z'\nrooms.z = {{ together = true, monsters = {foes} }}"
    ));
    let text = format!("title = 'T'\nparty = [{hero}]\nfoes = {foes}\n{wolf}");
    let encounter = Encounter::from_toml(&text, &Bestiary::standard()).unwrap();
    assert_close(Solver::best().odds(&room).unwrap().win(), Solver::best().odds(&encounter).unwrap().win());
}

#[test]
fn its_file_reads_back_and_best_play_achieves_its_chance() {
    let kennel = kennel();
    assert_eq!(Dungeon::from_toml(&kennel.to_toml().unwrap(), &Bestiary::standard()).as_ref(), Ok(&kennel));
    let mut solver = Solver::best();
    let win = solver.odds(&kennel).unwrap().win();
    let tally = Simulation::new(&kennel, solver).unwrap().run(1, 0..10_000).unwrap();
    assert!((tally.rate() - win).abs() < 0.015 && win < 0.999, "{tally} for {win}");
}

#[test]
fn careful_play_plans_round_a_pack_that_is_too_large_to_solve() {
    // The sword is what wins, and it lies off the way.
    let dungeon = dungeon(
        "hero = { health = 60, attack = '1d4', defense = 0, heals = 1 }
         monsters.rat = { health = 9, attack = '1d2' }
         rooms.a.exits = { north = 'z', east = 'forge', west = 'nest' }
         rooms.forge = { monsters = ['rat'], items = [{ name = 'Sword', attack = 5 }] }
         rooms.nest = { together = true, monsters = [{ kind = 'rat', count = 30 }], items = ['Cheese'] }
         rooms.z = { together = true, monsters = [{ kind = 'rat', count = 9 }] }",
    );
    let tally = careful(&dungeon, 300);
    assert!(tally.visits()["forge"] == 300 && !tally.visits().contains_key("nest"), "{tally:?}");
}

const WORK: u64 = 24_000_000;

fn careful(dungeon: &Dungeon, games: u64) -> Tally {
    let solver = Solver::new(Policy::careful()).with_budget(Budget::default().with_work(WORK));
    Simulation::new(dungeon, solver).unwrap().run(1, 0..games).unwrap()
}

/// A pack and then a boss, for a hero with some skills and a bomb. Useless darts put an exact solve out of reach.
fn pack_and_boss(skills: &str, boss: &str, darts: u32) -> Dungeon {
    let dart = |at| format!("{{ name = 'Dart {at}', use = {{ damage = 1, hit = 0.{at:03} }} }}, ");
    let darts: String = (1..=darts).map(dart).collect();
    dungeon(&format!(
        "hero = {{ health = 30, attack = '1d4+1', defense = 0, heals = 0, skills = [{skills}] }}
         monsters.rat = {{ health = 4, attack = '1d2' }}
         monsters.boss = {{ attack = '1d6', {boss} }}
         rooms.a = {{ exits.north = 'b', items = [{darts}{{ name = 'Bomb', use = {{ damage = '2d3', targets = 'all' }} }}] }}
         rooms.b = {{ together = true, monsters = [{{ kind = 'rat', count = 3 }}], exits.north = 'z' }}
         rooms.z = {{ monsters = ['boss'], items = [{{ name = 'Salve', use.heal = 9 }}] }}"
    ))
}

#[test]
fn by_its_plan_careful_play_is_near_best_whatever_the_moves_do() {
    let smite = "{ name = 'Smite', damage = 'attack', times = 3, uses = 2 }";
    let slam = "moves = [{ damage = 'attack', weight = 2 }, { then = 'slam' }, { name = 'slam', damage = 12, weight = 0 }]";
    for (skills, boss) in [
        (
            format!("{smite}, {{ name = 'Sweep', damage = 'attack', targets = 3, uses = 2 }}"),
            "health = 52".into(),
        ),
        (
            "{ name = 'Guard', block = 11 }, { name = 'Venom', poison = 4, uses = 1 }".into(),
            format!("health = 52, {slam}"),
        ),
        (
            "{ name = 'Hex', uses = 1, inflicts = { name = 'weak', turns = 3, attack = -3 } }".into(),
            "health = 40".into(),
        ),
    ] {
        let best = Solver::best().odds(&pack_and_boss(&skills, &boss, 0)).unwrap().win();
        let rate = careful(&pack_and_boss(&skills, &boss, 30), 2000).rate();
        assert!(
            (0.1..0.9).contains(&best) && rate > best - 0.04,
            "{skills}: {rate}, where best play wins {best}"
        );
    }
}

#[test]
fn careful_play_keeps_a_bomb_for_the_largest_pack_there_can_be() {
    let dungeon = dungeon(
        "hero = { health = 60, attack = '1d6', defense = 0, heals = 0 }
         monsters.gnat = { health = 6, attack = '1d2' }
         rooms.a = { exits.north = 'b', items = [{ name = 'Bomb', use = { damage = 6, targets = 'all' } }] }
         rooms.b = { together = true, monsters = [{ kind = 'gnat', count = 3 }], exits.north = 'z' }
         rooms.z = { together = true, monsters = [{ kind = 'gnat', count = 100 }, { kind = 'gnat', count = 100 }] }",
    );
    assert_eq!(careful(&dungeon, 20).wins(), 20);
}

#[test]
fn careful_play_spends_hundreds_of_different_items() {
    let pair = |at| {
        format!(
            "{{ name = 'P{at}', use.heal = {} }}, {{ name = 'B{at}', use.damage = {} }}, ",
            3 + at % 17,
            5 + at % 23
        )
    };
    let items: String = (0..150).map(pair).collect();
    let dungeon = dungeon(&format!(
        "hero = {{ health = 60, attack = '1d6', defense = 0, heals = 0 }}
         monsters.titan = {{ health = 1500, attack = '1d8' }}
         rooms.a = {{ exits.north = 'z', items = [{items}] }}
         rooms.z.monsters = ['titan']"
    ));
    assert_eq!(careful(&dungeon, 10).wins(), 10);
}

#[test]
fn careful_play_heals_in_a_fight_of_great_healths() {
    let dungeon = dungeon(
        "hero = { health = 100000, attack = '1000-3000', defense = 0, heals = 0, skills = [{ name = 'Mend', heal = 60000, uses = 2 }] }
         monsters.titan = { health = 160000, attack = '1000-3000' }
         rooms.a.exits.north = 'z'
         rooms.z.monsters = ['titan']",
    );
    assert_eq!(careful(&dungeon, 50).wins(), 50);
}
