use std::fmt::Debug;

use proptest::prelude::*;
use rpg_core::Playthrough;
use rpg_core::arena::ArenaGame;
use rpg_core::combat::{Fight, Hero};
use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Item, Room};
use rpg_core::encounter::EncounterGame;
use rpg_core::maze::MazeGame;
use rpg_core::monster::{Bestiary, Dragon};
use rpg_core::save::SavedGame;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::fixtures::{KENNEL_SAVE, MILL_SAVE};
use crate::save::{ARENA_2, ARENA_3, edited, load, wander};
use crate::save_additions::BARROW_SAVE;
use crate::support::{Chimera, any_maze, seeded};

pub const FIGHT: &str = include_str!("../fixtures/v2/saves/fight.json");
pub const MAZE: &str = include_str!("../fixtures/v2/saves/maze.json");

#[test]
fn an_edited_fight_or_maze_cannot_hold_an_impossible_state() {
    let cell = |column: u16, row: u16| json!({ "column": column, "row": row });
    let dead = json!({ "health": 0, "heals": 0, "monster_health": 0, "memory": 0, "hero_poison": 0, "monster_poison": 0, "spent": [] });
    for (save, pointer, value, cause) in [
        (FIGHT, "/state/health", json!(101), "`health` is over the maximum"),
        (FIGHT, "/state/health", json!(91), "more than the heals spent could give"),
        (FIGHT, "/state/heals", json!(4), "`heals`"),
        (FIGHT, "/state/monster_health", json!(61), "`monster_health`"),
        (FIGHT, "/state", dead, "both dead"),
        (FIGHT, "/state/spent", json!([1]), "`spent`"),
        (FIGHT, "/state/hero_poison", json!(1), "`poison 1`"),
        (FIGHT, "/state/monster_poison", json!(1), "`poison 1`"),
        (FIGHT, "/setup/start/health", json!(u32::MAX), "`health` is over the maximum"),
        (FIGHT, "/setup/start/heals", json!(u32::MAX), "heals must be"),
        (FIGHT, "/setup/start/monster_health", json!(0), "after its end"),
        (FIGHT, "/setup/health", json!(0), "health must be"),
        (FIGHT, "/setup/monster/kind", json!("trol"), "did you mean `troll`"),
        (MAZE, "/state/player", cell(9, 0), "off the board"),
        (MAZE, "/state/player", cell(3, 0), "walled off"),
        (MAZE, "/state/player", cell(1, 1), "no walk"),
        (MAZE, "/state/player", cell(2, 1), "a treasure is left"),
        (MAZE, "/state/moves", json!(u64::MAX), "`moves`"),
        (MAZE, "/state/emptied/0", cell(0, 0), "never held a treasure"),
        (MAZE, "/state/emptied/0", cell(3, 0), "cannot be reached"),
        (MAZE, "/state/emptied", json!([cell(1, 0), cell(1, 0)]), "twice"),
        (MAZE, "/setup/maze", json!("0\n1\n5 5 pink\n"), "pink"),
    ] {
        let error = load(&edited(save, pointer, value)).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn both_ways_to_load_give_the_same_error() {
    let save = edited(FIGHT, "/state/heals", json!(4));
    assert_eq!(Playthrough::<Fight>::from_json(&save).unwrap_err().to_string(), load(&save).unwrap_err());
}

#[test]
fn each_of_our_games_goes_through_a_binary_format() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(json: &str, stored: Option<&[u8]>) {
        let play: T = serde_json::from_str(json).unwrap();
        for bytes in stored.into_iter().chain([&postcard::to_allocvec(&play).unwrap()[..]]) {
            assert_eq!(postcard::from_bytes::<T>(bytes).unwrap(), play);
        }
    }
    check::<Playthrough<ArenaGame>>(
        ARENA_2,
        Some(include_bytes!("../fixtures/v2/binary-saves/arena.postcard")),
    );
    check::<Playthrough<ArenaGame>>(
        ARENA_3,
        Some(include_bytes!("../fixtures/v3/binary-saves/arena.postcard")),
    );
    check::<Playthrough<DungeonGame>>(
        BARROW_SAVE,
        Some(include_bytes!("../fixtures/v2/binary-saves/barrow.postcard")),
    );
    check::<Playthrough<DungeonGame>>(KENNEL_SAVE, None);
    check::<Playthrough<EncounterGame>>(MILL_SAVE, None);
    check::<Playthrough<Fight>>(FIGHT, Some(include_bytes!("../fixtures/v2/binary-saves/fight.postcard")));
    check::<Playthrough<MazeGame>>(MAZE, None);
}

#[test]
fn a_battle_whose_hero_is_boosted_past_the_limit_is_not_saved() {
    let lair = Room::new("lair").with_item(Item::new("Elixir").with_health(1_000_000)).with_monster(Dragon);
    let dungeon = Dungeon::builder("Lair").start("lair").goal("lair").room(lair).build().unwrap();
    let mut play = Playthrough::new(&dungeon, 1);
    play.apply(Command::TakeAll).unwrap();
    let fight = play.game().fights().next().unwrap();
    assert!(Playthrough::new(&fight, 1).to_json().unwrap_err().message().contains("health must be"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_fight_replays_from_its_save_alone(monster in Chimera::any(), health in 1..=100_u32, seed: u64, picks: [[usize; 2]; 3]) {
        let wounded = Fight::new(Hero::default(), monster).unwrap().with_hero_health(health).unwrap();
        let mut earlier = Playthrough::new(&wounded, seed);
        wander(&mut earlier, &picks[0][1..]);
        let mut play = Playthrough::new(earlier.game(), seed);
        wander(&mut play, &picks[1]);

        let bestiary = Bestiary::standard().with(monster);
        let mut resumed = SavedGame::from_json(&play.to_json().unwrap(), &bestiary).unwrap().into_fight().unwrap();
        prop_assert_eq!(wander(&mut resumed, &picks[2]), wander(&mut play, &picks[2]));

        let bytes = postcard::to_allocvec(&resumed).unwrap();
        let again = Playthrough::<Fight>::deserialize_with(&mut postcard::Deserializer::from_bytes(&bytes), &bestiary).unwrap();
        prop_assert_eq!((&again, again.setup()), (&play, earlier.game()));
        prop_assert_eq!(again.replay(again.setup(), |_, _| ()), Ok(()));
    }

    #[test]
    fn a_maze_replays_from_its_save_alone(maze in any_maze(), picks in prop::collection::vec(any::<usize>(), 0..40)) {
        let mut play = Playthrough::new(&maze, 0);
        wander(&mut play, &picks);
        let resumed = Playthrough::<MazeGame>::from_json(&play.to_json().unwrap()).unwrap();
        prop_assert_eq!(&resumed, &play);
        prop_assert_eq!(resumed.replay(resumed.game().maze(), |_, _| ()), Ok(()));
    }
}
