use std::sync::atomic::{AtomicU32, Ordering};

use proptest::prelude::*;
use rpg_core::arena::{self, Arena};
use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::dice::{Roll, ScriptedDice};
use rpg_core::monster::{Dragon, Foe, Goblin, Guard, Monster, Stats, Strike, Troll, Turn};
use rpg_core::odds::{Policy, Solver, monster_blow};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Budget, SolveError};
use rpg_core::{Game, Setup, chance, roll};

use crate::support::{Chimera, assert_close, custom, seeded};

fn frail(health: u32) -> Hero {
    Hero::default().with_health(health).with_attack(roll!("1")).with_defense(0).with_heals(0)
}

fn win(hero: Hero, foe: impl Into<Foe>) -> Result<f64, SolveError> {
    Solver::best().odds(&Fight::new(hero, foe).unwrap()).map(|odds| odds.win())
}

#[test]
fn the_arena_has_its_known_odds() {
    for (policy, wanted) in [
        (Policy::best(), 0.999941005243),
        (Policy::always(arena::Action::Berserk), 0.201969139356),
        (Policy::random(), 0.061819406127),
        (Policy::always(arena::Action::Attack), 0.025184973246),
    ] {
        assert_close(Solver::new(policy).odds(&Arena::classic().opening()).unwrap().win(), wanted);
    }
}

#[test]
fn blows_have_their_distributions() {
    let fight = Fight::new(Hero::default(), Troll).unwrap();
    let taken = monster_blow(&fight).unwrap();
    assert_eq!([taken.least(), taken.most()], [1, 8]);
    assert_close(taken.chance(&1), 0.3);
}

#[test]
fn a_sum_of_dice_equals_its_dice_rolled_apart_and_keeps_its_tails() {
    let blow = |foe: Foe| monster_blow(&Fight::new(frail(1), foe).unwrap()).unwrap();
    let apart = blow(custom(1, |turn| Strike::hit((0..5).map(|_| turn.roll(roll!("1d4"))).sum())).into());
    let summed = blow(Foe::new(Dragon).with_attack(roll!("5d4")));
    (0..22).for_each(|total| assert_close(summed.chance(&total), apart.chance(&total)));
    assert_close(blow(Foe::new(Dragon).with_attack(roll!("100d6"))).chance(&600) * 6_f64.powi(100), 1.0);
}

/// Each side lands half its blows, and one is enough: 1/2 + 1/4 × 1/2 + … = 2/3.
#[test]
fn a_cycle_worked_out_on_paper() {
    let fight = Fight::new(frail(1), Chimera { miss: 50, dodge: 50, ..Chimera::PLAIN }).unwrap();
    let health = Solver::best().health_left(&fight).unwrap();
    assert_close(Solver::best().odds(&fight).unwrap().win(), 2.0 / 3.0);
    assert_close(health.chance(&1), 2.0 / 3.0);
    assert_close(health.chance(&0), 1.0 / 3.0);
}

/// The monster's health walks a fair line from 2. At 1 it falls, and at the top it kills: the gambler's ruin.
#[test]
fn a_long_cycle_worked_out_on_paper() {
    for top in [5, 200] {
        let gambler = custom(top, move |turn| match turn.monster().health() == top - 1 {
            true => Strike::hit(1),
            false => Strike::miss().healing(if turn.chance(chance!(1 in 2)) { 2 } else { 0 }),
        });
        let fight = Fight::new(frail(1), gambler).unwrap().with_monster_health(2).unwrap();
        let wanted = f64::from(top - 2) / f64::from(top - 1);
        assert_close(Solver::best().odds(&fight).unwrap().win(), wanted);
        assert_close(Solver::best().health_left(&fight).unwrap().chance(&1), wanted);
    }
}

#[test]
fn a_way_out_of_one_in_a_billion_is_still_exact() {
    struct Ghost;
    impl Monster for Ghost {
        fn name(&self) -> &str {
            "Ghost"
        }
        fn default_stats(&self) -> Stats {
            Stats::new(1, roll!("1"))
        }
        fn strike(&self, turn: &mut Turn<'_>) -> Strike {
            if turn.chance(chance!(1 in 1_000_000_000)) { Strike::hit(1) } else { Strike::miss() }
        }
        fn defend(&self, _: u32, turn: &mut Turn<'_>) -> Guard {
            if turn.chance(chance!(3 in 1_000_000_000)) { Guard::Take } else { Guard::Dodge }
        }
    }
    assert_close(win(frail(1), Ghost).unwrap(), 3.0 / (4.0 - 3e-9));
}

#[test]
fn never_ending_is_not_a_win() {
    let fight = Fight::new(frail(9), Chimera { miss: 100, dodge: 100, ..Chimera::PLAIN }).unwrap();
    assert_eq!(Solver::best().odds(&fight).unwrap().risk(), 1.0);
    assert_eq!(Solver::best().health_left(&fight).unwrap().total(), 0.0);

    // One time in four it turns to stone for good, mending every blow.
    let statue = custom(2, |turn| {
        let stone = turn.memory() == 1 || turn.chance(chance!(1 in 4));
        turn.remember(stone.into());
        Strike::miss().healing(if stone { 9 } else { 0 })
    });
    let fight = Fight::new(frail(9), statue).unwrap();
    assert_close(Solver::best().odds(&fight).unwrap().win(), 0.75);
    assert_close(Solver::best().health_left(&fight).unwrap().total(), 0.75);
}

#[test]
fn best_play_does_not_stall_where_stalling_looks_as_good() {
    let sponge = custom(3, |_| Strike::miss().healing(9));
    let opening =
        Arena::builder().hero(Stats::new(5, roll!("1"))).magic(0).boss(1, sponge).build().unwrap().opening();
    let ranked = Solver::best().actions(&opening.clone().facing("custom").unwrap()).unwrap();
    assert_eq!(ranked[0].action, arena::Action::Berserk);
    assert!(ranked.iter().all(|each| each.value.win() == 1.0));
    assert_eq!(
        Simulation::new(&opening, Policy::best()).unwrap().with_turn_limit(9).run(1, 0..5).unwrap().wins(),
        5
    );
}

#[test]
fn each_action_has_its_own_odds() {
    let foe = Foe::new(Dragon).with_health(2).with_attack(roll!("1-4"));
    let fight = Fight::new(frail(9).with_heals(1), foe).unwrap().with_hero_health(2).unwrap();
    let ranked = Solver::best().actions(&fight).unwrap();
    assert_eq!(
        ranked.iter().map(|each| (each.action, each.value.win())).collect::<Vec<_>>(),
        [(Action::Heal, 1.0), (Action::Attack, 0.25)]
    );
}

#[test]
fn monsters_that_cannot_be_counted_through_are_errors() {
    for explodes_on in [1, 6] {
        let exploding = custom(9, move |turn| {
            Strike::hit((1..).find(|_| turn.roll(roll!("1d6")) != explodes_on).unwrap())
        });
        assert_eq!(win(frail(9), exploding), Err(SolveError::UnboundedRolls));
    }
    let calls = AtomicU32::new(1);
    assert_eq!(
        win(frail(9), custom(9, move |_| Strike::hit(calls.fetch_add(1, Ordering::Relaxed)))),
        Err(SolveError::Inconsistent)
    );
    let calls = AtomicU32::new(0);
    let fickle = custom(9, move |turn| {
        Strike::hit(turn.roll(Roll::range(1, 2 + calls.fetch_add(1, Ordering::Relaxed) / 2).unwrap()))
    });
    assert_eq!(win(frail(9), fickle), Err(SolveError::Inconsistent));
}

#[test]
fn a_solver_goes_on_after_an_error_and_notices_other_rules() {
    let mut solver = Solver::best().with_budget(Budget::default().with_memory(32 << 20));
    let counter = custom(1_000_000, |turn| {
        let memory = turn.roll(roll!("1-999999")) * 3 + turn.roll(roll!("0-2"));
        turn.remember(memory);
        Strike::miss()
    });
    assert!(matches!(solver.odds(&Fight::new(frail(9), counter).unwrap()), Err(SolveError::PastBudget(_))));
    for (miss, wanted) in [(50, 2.0 / 3.0), (0, 0.5)] {
        let fight = Fight::new(frail(1), Chimera { miss, dodge: 50, ..Chimera::PLAIN }).unwrap();
        assert_close(solver.odds(&fight).unwrap().win(), wanted);
    }
    let illegal = Solver::new(Policy::always(Action::Heal)).odds(&Fight::new(frail(9), Goblin).unwrap());
    assert!(matches!(illegal, Err(SolveError::IllegalAction { action, .. }) if action == "heal"));
}

#[test]
fn a_solver_notices_a_name_that_its_policy_can_read() {
    let heals_against_bosses = |fight: &Fight| {
        let worried = fight.foe().name() == "Boss" && fight.heals() > 0 && fight.hero().health() < 30;
        if worried { Action::Heal } else { Action::Attack }
    };
    let mut solver = Solver::new(Policy::custom(heals_against_bosses));
    let dragon = Foe::new(Box::new(Dragon) as Box<dyn Monster>);
    let [plain, boss] = [dragon.clone(), dragon.with_name("Boss")]
        .map(|foe| solver.odds(&Fight::new(Hero::default(), foe).unwrap()));
    assert!(plain.unwrap().win() < 0.9 && boss.unwrap().win() > 0.999);
}

#[test]
fn reviving_a_hero_who_fell_with_a_goblin_is_no_win() {
    let arena =
        Arena::builder().starting_health(1).magic(0).spawn(1, Goblin).boss(1, Dragon).build().unwrap();
    let mut dice = ScriptedDice::new([0, 1, 15, 1]).then_chance(false);
    let mut game = arena.start(&mut dice);
    game.apply(arena::Action::Attack, &mut dice).unwrap();
    assert_eq!(game.position().clone().with_hero_health(1), Ok(arena.opening()));
}

#[track_caller]
fn assert_agrees(wins: u64, games: u64, chance: f64) {
    let slack = 4.5 * (chance * (1.0 - chance) / games as f64).sqrt() + 2.0 / games as f64;
    assert!((wins as f64 / games as f64 - chance).abs() <= slack, "{wins} of {games}, expected {chance}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn simulation_agrees_with_the_solver_in_a_fight(monster in Chimera::any(), heals in 0..2_u32, seed: u64) {
        let fight = Fight::new(frail(12).with_attack(roll!("1d5")).with_heals(heals), monster).unwrap();
        for policy in [Policy::best(), Policy::random()] {
            let mut solver = Solver::new(policy.clone());
            let chance = solver.odds(&fight).unwrap().win();
            assert_agrees(Simulation::new(&fight, policy).unwrap().run(seed, 0..2000).unwrap().wins(), 2000, chance);
            let health = solver.health_left(&fight).unwrap();
            assert_close(health.chance(&0), 1.0 - chance);
            assert_close(health.total(), 1.0);
        }
    }

    #[test]
    fn simulation_agrees_with_the_solver_in_an_arena(minion in Chimera::any(), boss in Chimera::any(), seed: u64) {
        let arena = Arena::builder().hero(Stats::new(12, roll!("1d3"))).magic(1).spawn(2, minion).boss(1, boss);
        let opening = arena.build().unwrap().opening();
        for policy in [Policy::best(), Policy::random()] {
            let chance = Solver::new(policy.clone()).odds(&opening).unwrap().win();
            assert_agrees(Simulation::new(&opening, policy).unwrap().run(seed, 0..2000).unwrap().wins(), 2000, chance);
        }
    }
}
