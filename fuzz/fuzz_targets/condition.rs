//! The input's first line is a story's condition, and its second is prose. Each is refused soundly, or can be played.

#![no_main]

use rpg_core::dungeon::{Choice, Dungeon, Item, Outcome, Room, Variable};
use rpg_core::{Playthrough, save::SavedGame};
use rpg_fuzz::{assert_printable, assert_rewrites, play_and_save};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (condition, prose) = text.split_once('\n').unwrap_or((text, ""));
    // A file reads CRLF as LF.
    let told = Outcome::new().tell(prose.replace("\r\n", "\n")).add("gold", 1).set("warned", true);
    for choice in [Choice::new("Try").when(condition), Choice::new("Try").with_test(condition)] {
        let leave = Choice::new("Leave").then(Outcome::new().go("keep"));
        let quay = Room::new("quay").with_item(Item::new("Idol")).with_choice(choice.then(told.clone()));
        let story = Dungeon::builder("Trial")
            .start("quay")
            .goal("keep")
            .variable(Variable::counter("gold", 2).with_max(5))
            .variable(Variable::flag("warned", false))
            .room(quay.with_choice(leave))
            .room(Room::new("keep"));
        match story.build() {
            Ok(story) => {
                assert_rewrites(&story);
                play_and_save(SavedGame::Dungeon(Playthrough::new(&story, 0)), &[1, 0, 0, 0]);
            }
            Err(faults) => assert_printable(faults),
        }
    }
});
