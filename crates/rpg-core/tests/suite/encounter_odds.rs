//! An encounter's odds: exact ones against the real game, and careful play against exact ones.

use proptest::prelude::*;
use rpg_core::dice::SeededDice;
use rpg_core::encounter::{Encounter, EncounterGame};
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver, Vary};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Budget, GameRules, Side, SolveError};
use rpg_core::{Game, Setup};

use crate::encounter::{melee, melee_text, mill};
use crate::random_dungeon::any_encounter;
use crate::support::{assert_close, seeded};

fn skirmish() -> Encounter {
    melee(
        "health = 12, attack = '1d6', to_hit = 4, skills = [{ name = 'Blast', damage = 4, targets = 'all', uses = 1 }]",
        "health = 7, attack = '1d4', skills = [{ name = 'Cure', heal = 5, ally = true, revive = true, uses = 1 }]",
        "health = 12, attack = '1d6', to_hit = 3, picks = 'random'",
    )
}

#[test]
fn a_certain_battle_has_its_rounds_falls_and_healths() {
    let (encounter, mut solver) = (melee("health = 5", "", ""), Solver::best());
    assert_eq!(
        (solver.odds(&encounter).unwrap().win(), solver.flawless(&encounter).unwrap().win()),
        (1.0, 0.0)
    );
    let outlook = solver.outlook(&encounter).unwrap();
    assert_eq!(outlook.rounds, Some(3.0));
    assert_eq!(
        Vec::from_iter(outlook.party.iter().map(|member| (member.falls, member.health))),
        [(1.0, Some(0.0)), (0.0, Some(25.0))]
    );
}

#[test]
fn an_easy_fight_is_not_played_carelessly() {
    // The quickest win costs Ann her life, and a shield all but rules that out.
    let shield = "health = 5, skills = [{ name = 'Shield', block = 9 }]";
    let outlook = Solver::best().outlook(&melee(shield, "health = 300", "")).unwrap();
    assert_eq!(outlook.party[0].falls, 0.0);
}

#[test]
fn a_battle_in_which_nobody_can_be_hurt_is_answered_at_once() {
    let text =
        melee_text("", "", "dodge = 1, moves = [{ name = 'wait' }]").replace("count = 2", "count = 100");
    let (encounter, mut solver) =
        (Encounter::from_toml(&text, &Bestiary::standard()).unwrap(), Solver::best());
    assert_eq!(solver.odds(&encounter).unwrap().win(), 0.0);
    assert!(solver.last_cost().work() < 100_000);
    assert_eq!(solver.outlook(&encounter).unwrap().rounds, None);
    assert_eq!(Simulation::new(&encounter, Policy::careful()).unwrap().run(1, 0..3).unwrap().unfinished(), 3);
}

#[test]
fn a_stalemate_has_its_falls_and_no_health_at_the_end() {
    // Ann falls, and then Bo mends every blow and lands none.
    let encounter = melee("health = 5", "skills = [{ name = 'Mend', heal = 99 }]", "dodge = 1");
    let mend = |game: &EncounterGame| game.legal().pop().unwrap();
    let outlook = Solver::new(Policy::custom(mend)).outlook(&encounter).unwrap();
    let party = Vec::from_iter(outlook.party.iter().map(|member| (member.falls, member.health)));
    assert_eq!((outlook.rounds, party), (None, vec![(1.0, None), (0.0, None)]));
}

#[test]
fn simulation_bears_out_the_outlook() {
    let encounter = skirmish();
    for policy in [Policy::best(), Policy::random(), Policy::best().with_mistakes(0.3).unwrap()] {
        let mut solver = Solver::new(policy);
        let (win, outlook) = (solver.odds(&encounter).unwrap().win(), solver.outlook(&encounter).unwrap());
        let tally = Simulation::new(&encounter, solver).unwrap().run(1, 0..20_000).unwrap();
        let mean = |total: u64| total as f64 / 20_000.0;
        assert!(
            (tally.rate() - win).abs() < 0.012
                && (mean(tally.rounds()) - outlook.rounds.unwrap()).abs() < 0.05
        );
        assert!((mean(tally.deaths()["Bo"]) - outlook.party[1].falls).abs() < 0.012);
        assert!((mean(tally.health_left()["Ann"]) - outlook.party[0].health.unwrap()).abs() < 0.1);
    }
}

#[test]
fn what_careful_play_learns_is_near_the_best() {
    // Too little memory for any table, so it has to practise.
    let (encounter, budget) = (skirmish(), Budget::default().with_memory(1000).with_work(60_000_000));
    let best = Solver::best().odds(&encounter).unwrap().win();
    let careful = Simulation::new(&encounter, Solver::new(Policy::careful()).with_budget(budget)).unwrap();
    let tally = careful.run(1, 0..6000).unwrap();
    assert!((tally.rate() - best).abs() < 0.03, "{tally} for {best}");
    assert_eq!(
        careful.run(1, 0..50).unwrap().merge(careful.run(1, 50..99).unwrap()),
        careful.run(1, 0..99).unwrap()
    );
}

#[test]
fn a_solver_simulates_from_the_middle_of_a_battle() {
    let (mut best, mut dice) = (Solver::best(), SeededDice::new(4));
    for (memory, work) in [(1000, 50_000_000), (1 << 28, 400_000_000)] {
        let budget = Budget::default().with_memory(memory).with_work(work);
        let (mut careful, mut game) =
            (Solver::new(Policy::careful()).with_budget(budget), skirmish().start(&mut dice));
        while let Some(command) = game.legal().pop() {
            let (tally, exact) = (careful.simulate(&game, 1, 0..1000).unwrap(), best.odds(&game).unwrap());
            assert!((tally.rate() - exact.win()).abs() < 0.07, "{tally} for {exact}");
            game.apply(command, &mut dice).unwrap();
        }
    }
}

#[test]
fn a_huge_battle_is_soon_given_up_and_still_advised() {
    let (encounter, budget) = (mill(), Budget::default().with_work(20_000_000));
    let mut best = Solver::best().with_budget(budget.clone());
    assert!(
        matches!(best.odds(&encounter), Err(SolveError::PastBudget(_)))
            && best.last_cost().work() < 1_000_000
    );
    let (mut careful, dice) = (Solver::new(Policy::careful()).with_budget(budget), &mut SeededDice::new(1));
    let mut game = encounter.start(dice);
    while let Some(command) = careful.chosen_action(&game, dice).unwrap() {
        game.apply(command, dice).unwrap();
    }
    assert_eq!(game.turn(), None);
}

#[test]
fn counted_moves_and_targets_decide_whether_solving_is_tried() {
    let attempt = |picks: &str| {
        let member = "health = 20, attack = '1d8', skills = [{ name = 'Smite', damage = '2d6', uses = 2 }]";
        let party = ["Ann", "Bo", "Cy"].map(|name| format!("{{ name = '{name}', {member} }}")).join(", ");
        let text = format!(
            "title = 'T'\nparty = [{party}]\nfoes = ['ogre']
            monsters.ogre = {{ health = 20, attack = '1d8', picks = '{picks}' }}"
        );
        let mut solver = Solver::best().with_budget(Budget::default().with_work(20_000_000));
        let odds = solver.odds(&Encounter::from_toml(&text, &Bestiary::standard()).unwrap());
        (odds.is_ok(), solver.last_cost().work() < 300_000)
    };
    assert_eq!((attempt("random"), attempt("first").0), ((false, true), true));
}

#[test]
fn tuning_finds_the_most_health() {
    let tuning = Solver::best().tune(&skirmish(), "Wolf", Vary::Health, 0.8).unwrap();
    assert!(tuning.win >= 0.8 && tuning.tried[&(tuning.value + 1)] < 0.8 && !tuning.is_estimate);
    assert_close(Solver::best().odds(&tuning.tuned).unwrap().win(), tuning.win);
}

#[test]
fn a_policy_of_ones_own_has_exact_odds_and_must_be_legal() {
    let last = Policy::custom(|game: &EncounterGame| game.legal().pop().unwrap());
    let win = Solver::new(last.clone()).odds(&skirmish()).unwrap().win();
    assert!(
        (Simulation::new(&skirmish(), last).unwrap().run(1, 0..20_000).unwrap().rate() - win).abs() < 0.012
    );
    let wrong = Solver::new(Policy::always("heal".parse().unwrap())).odds(&skirmish());
    assert!(matches!(wrong, Err(SolveError::IllegalAction { action, .. }) if action == "heal"));
}

proptest! {
    #![proptest_config(seeded(crate::support::cases(60)))]

    #[test]
    fn the_solver_agrees_with_enumerating_the_real_game(encounter in any_encounter(2, 3), mistakes in prop_oneof![Just(0.0), Just(0.25)]) {
        let policy = || Policy::best().with_mistakes(mistakes).unwrap();
        let real = Analysis::new(GameRules::new()).with_policy(Side::Player, policy());
        let mut real = real.with_budget(Budget::default().with_work(3_000_000));
        let wanted = real.average(|dice| encounter.start(dice));
        prop_assume!(wanted.is_ok());
        let mut solver = Solver::new(policy());
        assert_close(solver.odds(&encounter).unwrap().win(), wanted.unwrap().win());

        let dice = &mut SeededDice::new(1);
        let mut game = encounter.start(dice);
        for _ in 0..4 {
            let (ours, Ok(theirs)) = (solver.actions(&game).unwrap(), real.actions(&game)) else { break };
            prop_assert_eq!(ours.len(), theirs.len());
            for each in &theirs {
                assert_close(ours.iter().find(|own| own.action == each.action).unwrap().value.win(), each.value.win());
            }
            let Some((best, worst)) = ours.first().zip(ours.last()) else { break };
            prop_assert!(best.value.win() > theirs[0].value.win() - 2e-6);
            game.apply(worst.action.clone(), dice).unwrap();
        }
    }
}
