//! Dungeons past the budget for exact odds, and heroes who make mistakes.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver, Vary};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Budget, SolveError};
use rpg_core::{Game, Playthrough, Status};

/// A corridor to a boss, with a side room off each step. `extra` is added to the file.
fn gallery(length: usize, is_one_way: bool, boss: u32, extra: &str) -> Dungeon {
    let mut text = format!(
        "title = 'Gallery'\nstart = 'hall0'\ngoal = 'hall{length}'
        hero = {{ health = 14, attack = '1d4', defense = 0, heals = 0 }}
        monsters.rat = {{ health = 3, attack = '1d2' }}\nmonsters.ogre = {{ health = 9, attack = '1d4' }}
        rooms.hall{length}.monsters = [{{ kind = 'ogre', name = 'Warden', health = {boss} }}]\n{extra}\n"
    );
    for at in 0..length {
        let (monster, prize) =
            [("rat", "attack = 1"), ("ogre", "health = 1"), ("rat", "use.heal = 5")][at % 3];
        let name = ["Whetstone", "Charm", "Tonic"][at % 3];
        text += &format!(
            "rooms.hall{at}.exits = {{ east = {{ to = 'hall{}', one_way = {is_one_way} }}, north = 'side{at}' }}
            rooms.side{at} = {{ monsters = ['{monster}'], items = [{{ name = '{name}', {prize} }}] }}\n",
            at + 1
        );
    }
    Dungeon::from_toml(&text, &Bestiary::standard()).unwrap()
}

fn small() -> Budget {
    Budget::default().with_work(12_000_000)
}

fn careful_rate(dungeon: &Dungeon, mistakes: f64) -> f64 {
    // Careful play tries an exact solve with an eighth of this.
    let budget = small().with_work(6 * small().work());
    let solver = Solver::new(Policy::careful().with_mistakes(mistakes).unwrap()).with_budget(budget);
    Simulation::new(dungeon, solver).unwrap().run(1, 0..2000).unwrap().rate()
}

fn exact(dungeon: &Dungeon, mistakes: f64) -> f64 {
    Solver::new(Policy::best().with_mistakes(mistakes).unwrap()).odds(dungeon).unwrap().win()
}

#[test]
fn past_the_budget_careful_play_is_near_a_proven_floor() {
    let large = gallery(15, false, 72, "");
    assert!(matches!(Solver::best().with_budget(small()).odds(&large), Err(SolveError::PastBudget(_))));
    for mistakes in [0.0, 0.3] {
        let (floor, rate) = (exact(&gallery(15, true, 72, ""), mistakes), careful_rate(&large, mistakes));
        assert!((0.2..0.95).contains(&floor) && rate > floor - 0.03, "{rate}, with a floor of {floor}");
    }
}

/// By the plan, since careful play is given no memory to solve anything in.
fn planned_rate(text: &str) -> (Dungeon, f64) {
    let dungeon = Dungeon::from_toml(text, &Bestiary::standard()).unwrap();
    let solver = Solver::new(Policy::careful()).with_budget(small().with_work(72_000_000).with_memory(1));
    let rate = Simulation::new(&dungeon, solver).unwrap().run(1, 0..4000).unwrap().rate();
    (dungeon, rate)
}

#[test]
fn a_plan_knows_when_a_bomb_or_a_poison_would_be_wasted() {
    let (dungeon, rate) = planned_rate(
        "title = 'Cellars'\nstart = 'a'\ngoal = 'd'\nmonsters.rat = { health = 7, attack = '1d4' }
        [hero]\nhealth = 44\nattack = '1d6+1'\ndefense = 0\nheals = 0
        skills = [{ name = 'Sweep', damage = 'attack', targets = 3, uses = 2 }]
        [rooms]
        a.items = [{ name = 'Bomb', use = { damage = 6, targets = 'all' } }, { name = 'Venom', use.poison = 5 }]
        a.exits.east = 'b'
        b = { exits.east = 'c', together = true, monsters = [{ kind = 'rat', count = 4 }] }
        c = { exits.east = 'd', together = true, monsters = [{ kind = 'rat', count = 3 }] }
        d.monsters = [{ kind = 'rat', health = 24 }]",
    );
    let best = exact(&dungeon, 0.0);
    assert!(best < 0.9 && rate > best - 0.015, "{rate}, and best play wins {best}");
}

#[test]
fn a_plan_flees_from_a_room_that_it_need_not_pass_and_heals_first_for_the_trap() {
    let (_, rate) = planned_rate(
        "title = 'Snare'\nstart = 'a'\ngoal = 'z'\nmonsters.ogre = { health = 90, attack = '1d6' }
        hero = { health = 12, attack = '1d4', defense = 0, heals = 1, escapes = 1 }
        [rooms]
        a.exits.east = 'snare'
        snare = { effect = -3, exits = { north = 'den', east = { to = 'z', key = 'Key' } } }
        den = { monsters = ['ogre'], items = ['Key'], exits.north = 'nook' }
        nook = {}
        z = {}",
    );
    assert_eq!(rate, 1.0);
}

#[test]
fn careful_play_fetches_what_wins_from_behind_a_lock() {
    let vault = "rooms.vault = { exits.north = { to = 'hall2', key = 'Key' }, items = [{ name = 'Plate', defense = 3 }] }
        rooms.nook = { exits.north = 'hall12', monsters = ['rat'], items = ['Key'] }";
    assert!(careful_rate(&gallery(15, false, 110, ""), 0.0) < 0.5);
    assert!(careful_rate(&gallery(15, false, 110, vault), 0.0) > 0.95);
}

#[test]
fn many_different_potions_are_as_good_as_the_weakest_of_them() {
    let potions = |heal: fn(u32) -> String| {
        let each =
            (1..=12).map(|at| format!("{{ name = 'Draught {}', use.heal = '{}' }}", heal(at), heal(at)));
        gallery(3, false, 45, &format!("rooms.hall0.items = [{}]", each.collect::<Vec<_>>().join(", ")))
    };
    let (floor, rate) = (
        exact(&potions(|_| "4".into()), 0.0),
        careful_rate(&potions(|at| format!("{}d2kl1+3", at + 1)), 0.0),
    );
    assert!((0.2..0.95).contains(&floor) && rate > floor - 0.03, "{rate}, with a floor of {floor}");
}

#[test]
fn a_long_corridor_is_solved_without_one_way_exits() {
    let corridor = |is_one_way: bool| {
        let rooms = (0..120).map(|at| {
            format!("rooms.r{at} = {{ monsters = ['rat'], effect = {}, once = true, exits.east = {{ to = 'r{}', one_way = {is_one_way} }} }}\n", at.min(2), at + 1)
        });
        let head = "title = 'T'\nstart = 'r0'\ngoal = 'r120'\nhero = { health = 12, attack = '1d6', defense = 0, heals = 0 }
            monsters.rat = { health = 5, attack = '1d3' }\nrooms.r120 = {}\n";
        let dungeon =
            Dungeon::from_toml(&(head.to_owned() + &rooms.collect::<String>()), &Bestiary::standard())
                .unwrap();
        Solver::best().with_budget(small()).odds(&dungeon).unwrap().win()
    };
    assert!(corridor(true) < 0.99 && (corridor(false) - corridor(true)).abs() < 1e-12);
}

#[test]
fn advice_wins_a_large_dungeon_though_it_is_not_always_taken() {
    let large = gallery(15, false, 40, "");
    let mut solver = Solver::new(Policy::careful()).with_budget(small());
    let wins = (0..6).filter(|&seed| {
        let mut play = Playthrough::new(&large, seed);
        while let Some(command) = solver.chosen_action(play.game(), &mut SeededDice::new(0)).unwrap() {
            play.apply(command).unwrap();
            if play.commands().len() == 1 {
                play.undo();
                play.apply("east".parse().unwrap()).unwrap();
                play.apply("east".parse().unwrap()).unwrap();
            }
            assert!(play.commands().len() < 1000);
        }
        play.game().status() == Status::Won
    });
    assert!(wins.count() >= 5);
}

#[test]
fn tuning_goes_on_past_the_budget_and_says_so() {
    let tuning = Solver::best()
        .with_budget(small())
        .tune(&gallery(15, false, 72, ""), "warden", Vary::Health, 0.8)
        .unwrap();
    assert!(tuning.is_estimate && (careful_rate(&tuning.tuned, 0.0) - 0.8).abs() < 0.08, "{tuning:?}");
}

#[test]
fn on_random_dungeons_careful_play_and_mistakes_are_held_against_exact_odds() {
    let mut gaps = Vec::new();
    let mut runner = TestRunner::deterministic();
    for seed in 0..60 {
        let dungeon = crate::random_dungeon::any_dungeon().new_tree(&mut runner).unwrap().current();
        let mistakes = if seed % 2 == 0 { 0.25 } else { 0.0 };
        let mut solver = Solver::new(Policy::best().with_mistakes(mistakes).unwrap()).with_budget(small());
        let Ok(win) = solver.odds(&dungeon).map(|odds| odds.win()) else { continue };
        let lost: f64 = solver.report(&dungeon).unwrap().rooms.iter().map(|room| room.lost).sum();
        let best = Simulation::new(&dungeon, solver).unwrap().run(1, 0..2000).unwrap().rate();
        assert!(
            (lost + win - 1.0).abs() < 1e-9 && (best - win).abs() < 0.04,
            "seed {seed}: {win}, {lost}, {best}"
        );
        gaps.push(win - careful_rate(&dungeon, mistakes));
    }
    let (mean, worst) =
        (gaps.iter().sum::<f64>() / gaps.len() as f64, gaps.iter().copied().fold(0.0, f64::max));
    assert!(gaps.len() > 40 && mean < 0.01 && worst < 0.05, "{gaps:.2?}");
}

#[test]
fn careful_play_avoids_rooms_past_the_budget() {
    let large = gallery(15, false, 60, "");
    let tally = |rooms: &[&str]| {
        let solver = Solver::new(Policy::careful()).with_budget(small());
        let solver = solver.avoiding(&large, rooms.iter().copied()).unwrap();
        Simulation::new(&large, solver).unwrap().run(1, 0..500).unwrap()
    };
    let without = tally(&["side0", "side3", "side6"]);
    assert!(!without.visits().contains_key("side3") && without.visits().contains_key("side9"));
    assert!(without.wins() > 0 && without.rate() < tally(&[]).rate() - 0.1, "{without}");
    assert_eq!(tally(&["hall7"]).wins(), 0);
}

#[test]
fn a_solver_simulates_from_wherever_the_game_has_got_to() {
    let dungeon = gallery(6, false, 30, "");
    let (mut careful, mut best) = (Solver::new(Policy::careful()).with_budget(small()), Solver::best());
    let mut play = Playthrough::new(&dungeon, 2);
    while let Some(command) = careful.chosen_action(play.game(), &mut SeededDice::new(0)).unwrap() {
        if play.commands().len().is_multiple_of(9) || play.game().battle().is_some() {
            let (tally, exact) =
                (careful.simulate(play.game(), 1, 0..1000).unwrap(), best.odds(play.game()).unwrap());
            assert!((tally.rate() - exact.win()).abs() < 0.07, "{tally} for {exact}");
        }
        play.apply(command).unwrap();
    }
    assert!(play.commands().len() > 18);
    let by_chance = Simulation::new(&dungeon, Policy::random()).unwrap().run(3, 5..25);
    assert_eq!(Solver::new(Policy::random()).simulate(&dungeon, 3, 5..25), by_chance);
}
