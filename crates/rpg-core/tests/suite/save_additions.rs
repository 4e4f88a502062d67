//! What format 2 added to a dungeon's save.

use rpg_core::Playthrough;
use rpg_core::dungeon::{Dungeon, DungeonGame};
use rpg_core::monster::Bestiary;
use serde_json::json;

use crate::save::{edited, load};

pub const BARROW_SAVE: &str = include_str!("../fixtures/v2/saves/barrow.json");

pub fn barrow() -> Dungeon {
    Dungeon::from_toml(include_str!("../fixtures/v2/dungeons/barrow.toml"), &Bestiary::standard()).unwrap()
}

/// The game in [`BARROW_SAVE`].
pub fn into_the_barrow() -> Playthrough<DungeonGame> {
    let mut play = Playthrough::new(&barrow(), 0);
    let lines = "take tonic, take venom, search, east, take all, flee, north, use berserk on rat 2, use berserk, \
                 take bone 1, use tonic, north, use venom, use sleep";
    for line in lines.split(", ") {
        play.apply(line.parse().unwrap()).unwrap();
    }
    play
}

#[test]
fn an_edited_save_cannot_hold_an_impossible_state_or_setup() {
    for (pointer, value, cause) in [
        ("/state/escapes", json!(2), "not fled from"),
        ("/state/seen/2/left_alive", json!([0]), "no room seen"),
        ("/state/way_back", json!("east"), "`way_back`"),
        ("/setup/rooms/2/exits/0/one_way", json!(true), "`way_back`"),
        ("/state/uses/1", json!(3), "`uses`"),
        ("/state/uses/0", json!(1), "`uses`"),
        ("/state/used/0", json!({ "room": "cache", "item": 0 }), "twice"),
        ("/setup/rooms/0/items/0/use", json!(null), "has no use"),
        ("/state/seen/0/found", json!(["north"]), "not a secret one"),
        ("/state/seen/1/left_alive", json!([1]), "`monsters`"),
        ("/state/battle/memory", json!(2), "`memory`"),
        ("/state/battle/hero_poison", json!(5), "`poison 5`"),
        ("/state/battle/monster_poison", json!(9), "`poison 9`"),
        ("/typed/0/place", json!(99), "`typed`"),
        ("/setup/hero/starting_health", json!(121), "`starting_health`"),
        ("/setup/hero/skills/0/times", json!(0), "`times`"),
        ("/setup/kinds/1/moves/1/then", json!("crsuh"), "did you mean `crush`"),
        ("/setup/rooms/3/monsters/0/definition", json!(0), "`definition`"),
        ("/setup/rooms/2/groups", json!([]), "`groups`"),
        ("/setup/rooms/2/groups/0/count", json!(101), "from 1 to 100"),
    ] {
        let error = load(&edited(BARROW_SAVE, pointer, value)).expect_err(pointer);
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_save_has_the_limits_of_a_file() {
    let save: serde_json::Value = BARROW_SAVE.parse().unwrap();
    let moves = json!(vec![&save["setup"]["kinds"][1]["moves"][0]; 65]);
    assert!(load(&edited(BARROW_SAVE, "/setup/kinds/1/moves", moves)).unwrap_err().contains("at most 64"));

    let crowd = edited(BARROW_SAVE, "/setup/rooms/2/groups/0/count", json!(100));
    let wordy = edited(&crowd, "/setup/rooms/2/monsters/0/description", json!("x".repeat(700_000)));
    assert!(load(&wordy).unwrap_err().contains("64 MiB"));
}

#[test]
fn a_replay_uses_the_resolved_command_and_shows_the_typed_one() {
    let play =
        load(&edited(BARROW_SAVE, "/typed/0/command", json!("take elixir"))).unwrap().into_dungeon().unwrap();
    assert_eq!(play.commands()[0].to_string(), "take elixir");
    assert_eq!(play.replay(&barrow(), |_, _| ()), Ok(()));

    let play = load(&edited(BARROW_SAVE, "/commands/0", json!("take #9"))).unwrap().into_dungeon().unwrap();
    assert!(play.replay(&barrow(), |_, _| ()).is_err());
}
