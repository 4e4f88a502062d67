//! Every fault is sound, and whatever parses can be played, saved and put to the solver.

#![no_main]

use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Budget, SolveError};
use rpg_core::{Playthrough, encounter::Encounter, monster::Bestiary, save::SavedGame};
use rpg_fuzz::{assert_sound, play_and_save};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Encounter::from_toml(text, &Bestiary::standard()) {
        Ok(encounter) => {
            assert_eq!(encounter.to_builder().build().as_ref(), Ok(&encounter));
            let solver = |policy| Solver::new(policy).with_budget(Budget::default().with_work(20_000));
            let odds = solver(Policy::best()).odds(&encounter);
            assert!(matches!(odds, Ok(_) | Err(SolveError::PastBudget(_))), "{odds:?}");
            Simulation::new(&encounter, solver(Policy::random()))
                .unwrap()
                .with_turn_limit(50)
                .run(0, 0..1)
                .unwrap();
            play_and_save(
                SavedGame::Encounter(Playthrough::new(&encounter, 0)),
                &text.as_bytes()[..text.len().min(30)],
            );
        }
        Err(faults) => faults.as_slice().iter().for_each(|fault| assert_sound(fault, text)),
    }
});
