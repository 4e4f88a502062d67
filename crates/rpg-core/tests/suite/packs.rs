//! Monsters that fight together in a dungeon. Random dungeons have them too, for the solver and for saves.

use rpg_core::dice::ScriptedDice;
use rpg_core::dungeon::{Dungeon, DungeonGame, Refusal};
use rpg_core::encounter::Encounter;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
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
    let solver = Solver::new(Policy::careful()).with_budget(Budget::default().with_work(50_000_000));
    let tally = Simulation::new(&dungeon, solver).unwrap().run(1, 0..500).unwrap();
    assert!(
        tally.visits()["forge"] == 500 && !tally.visits().contains_key("nest") && tally.wins() > 0,
        "{tally:?}"
    );
}
