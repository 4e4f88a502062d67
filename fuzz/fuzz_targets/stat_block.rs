//! Every error has a real line, and whatever is read comes back equal from its own keys and can be played.

#![no_main]

use rpg_core::monster::DataMonster;
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::{combat::Hero, encounter::Encounter};
use rpg_fuzz::assert_printable;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match rpg_tabletop::read(text) {
        Ok(blocks) => {
            for block in blocks {
                let keys = block.monster.to_toml();
                assert_printable(&keys);
                assert_eq!(
                    DataMonster::all_from_toml(&keys).as_deref(),
                    Ok(&[block.monster.clone()][..]),
                    "{keys}"
                );
                let mirror = Encounter::builder("Mirror").member(Hero::from(block.monster.clone()));
                // Two of a fighter may be past a battle's limit on conditions or words.
                if let Ok(mirror) = mirror.foes(2, block.monster).build() {
                    let games = Simulation::new(&mirror, Solver::new(Policy::random())).unwrap();
                    games.with_turn_limit(20).run(0, 0..1).unwrap();
                }
            }
        }
        Err(error) => {
            assert_printable(&error);
            assert!(error.line().is_some_and(|line| line <= text.split(['\n', '\r']).count()), "{error}");
        }
    }
});
