//! Whatever loads can be played on and saved again.

#![no_main]

use rpg_core::{monster::Bestiary, save::SavedGame};
use rpg_fuzz::{assert_sound, play_and_save};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match SavedGame::from_json(text, &Bestiary::standard()) {
        Ok(game) => {
            // A saved story is not explored again, so it may be one that a builder would refuse.
            if let SavedGame::Dungeon(play) = &game
                && !play.game().dungeon().is_story()
            {
                assert_eq!(play.game().dungeon().to_builder().build().as_ref(), Ok(play.game().dungeon()));
            }
            play_and_save(game, &[0, 1, 2, 255, 3, 4, 5, 0, 0, 0, 0, 7, 11, 13]);
        }
        Err(faults) => faults.as_slice().iter().for_each(|fault| assert_sound(fault, text)),
    }
});
