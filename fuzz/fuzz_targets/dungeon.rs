//! Every fault is sound, and whatever parses survives a save, a builder and being written as TOML.

#![no_main]

use rpg_core::{Playthrough, dungeon::Dungeon, monster::Bestiary, save::SavedGame};
use rpg_fuzz::{assert_rewrites, assert_sound, play_and_save};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Dungeon::from_toml(text, &Bestiary::standard()) {
        Ok(dungeon) => {
            assert_rewrites(&dungeon);
            play_and_save(SavedGame::Dungeon(Playthrough::new(&dungeon, 0)), &[]);
        }
        Err(faults) => faults.as_slice().iter().for_each(|fault| assert_sound(fault, text)),
    }
});
