use proptest::prelude::*;
use rpg_core::arena::{Action, Arena};
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::{Bestiary, Foe, Monster, Stats};
use rpg_core::save::SavedGame;
use rpg_core::{Game, Playthrough};
use serde_json::{Value, json};

use crate::support::{Chimera, seeded};

pub const ARENA: &str = include_str!("../fixtures/v1/saves/arena.json");
pub const ARENA_2: &str = include_str!("../fixtures/v2/saves/arena.json");
pub const ARENA_3: &str = include_str!("../fixtures/v3/saves/arena.json");
pub const ARENA_4: &str = include_str!("../fixtures/v4/saves/arena.json");
pub const DUNGEON: &str = include_str!("../fixtures/v1/saves/dungeon.json");

pub fn load(text: &str) -> Result<SavedGame, String> {
    SavedGame::from_json(text, &Bestiary::standard()).map_err(|faults| faults.to_string())
}

pub fn edited(save: &str, pointer: &str, value: Value) -> String {
    let mut save: Value = serde_json::from_str(save).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    save.to_string()
}

#[test]
fn an_edited_save_cannot_hold_an_impossible_state() {
    let everywhere =
        json!(["gate", "hall", "crypt"].map(|room| json!({ "room": room, "entered": true, "loot": null })));
    for (save, pointer, value, cause) in [
        (ARENA, "/format_version", json!(5), "from a newer format, version 5"),
        (ARENA, "/seed", json!(1.8446744073709552e19), "damaged"),
        (ARENA, "/dice_position", json!(u64::MAX), "`dice_position`"),
        (ARENA, "/commands/0", json!("dance\u{1b}"), r"`dance\u{1b}` is not a command"),
        (ARENA, "/state/health", json!(101), "`health` is over the maximum"),
        (ARENA, "/state/magic", json!(4), "`magic`"),
        (ARENA, "/state/spawn", json!(3), "`spawn`"),
        (ARENA, "/state/monster_health", json!(999), "`monster_health`"),
        (ARENA, "/state/monster_health", json!(0), "the monster is dead"),
        (ARENA, "/state/hoard", json!(0), "`hoard`"),
        (ARENA, "/state/gold", json!(u64::MAX), "`gold`"),
        (ARENA, "/state/kills", json!([u64::MAX, u64::MAX, 0]), "`kills`"),
        (ARENA, "/state/kills/2", json!(1), "`kills`"),
        (ARENA, "/setup/spawns/0/weight", json!(u32::MAX), "a weight"),
        (ARENA, "/setup/spawns/2/monster/kind", json!("dargon"), "did you mean `dragon`"),
        (ARENA, "/setup/spawns/2/monster/name", json!("\u{1b}[2J"), "U+001B"),
        (DUNGEON, "/state/room", json!("attic"), "no room `attic`"),
        (DUNGEON, "/state/room", json!("crypt"), "not in `seen`"),
        (DUNGEON, "/state/seen", everywhere, "left the goal"),
        (DUNGEON, "/state/seen/0/loot", json!(0), "`loot`"),
        (DUNGEON, "/state/health", json!(122), "`health` is over the maximum"),
        (DUNGEON, "/state/heals", json!(3), "`heals`"),
        (DUNGEON, "/state/monsters", json!([1, 1]), "`monsters`"),
        (DUNGEON, "/state/battle/monster", json!(0), "no living monster"),
        (DUNGEON, "/state/battle/health", json!(61), "over its maximum"),
        (DUNGEON, "/state/inventory/1/item", json!(1), "twice"),
        (DUNGEON, "/state/inventory/1/item", json!(2), "no room seen"),
        (DUNGEON, "/setup/rooms/0/exits/0/key", json!("Brass Key"), "behind its own door"),
        (DUNGEON, "/setup/rooms/1/loot/out_of", json!(0), "chance"),
        (DUNGEON, "/setup/loot", json!([]), "the loot table is empty"),
        (DUNGEON, "/setup/victory", json!("\u{7}"), "U+0007"),
    ] {
        let error = load(&edited(save, pointer, value)).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_hero_cannot_be_behind_a_door_without_its_key() {
    let locked = edited(DUNGEON, "/setup/rooms/0/exits/0/key", json!("Rope"));
    assert!(load(&locked).is_ok());
    let error = load(&edited(&locked, "/state/inventory", json!([]))).unwrap_err();
    assert_eq!(error, "the saved state is impossible: the hero could not have got to `hall`");
}

#[test]
fn what_is_not_a_whole_save_says_why() {
    for (text, cause) in [
        (ARENA[..ARENA.len() / 2].into(), "cut short"),
        (ARENA.replace("\"gold\"", "\"glod\""), "line 14: the save is damaged: unknown field `glod`"),
        (String::new(), "empty"),
        ("[1]".into(), "not a saved game"),
        ("{}".into(), "not a saved game"),
        (format!("{{\"a\":{}", "[".repeat(200_001)), "limit"),
        ("{\"a\":".repeat(200_000), "cut short"),
    ] {
        let error = load(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_save_reads_alike_after_other_programs_rewrite_it() {
    let sorted = serde_json::from_str::<Value>(ARENA).unwrap().to_string();
    for text in [
        sorted,
        ARENA.replace('\n', "\r"),
        format!("\u{feff}{ARENA}"),
        edited(ARENA, "/seed", json!(u64::MAX)),
    ] {
        assert_eq!(load(&text), Ok(load(ARENA).unwrap()));
    }
}

#[test]
fn undo_stops_at_the_resume_and_the_rules_version_is_kept() {
    let mut play = load(&edited(ARENA, "/rules_version", json!(7))).unwrap().into_arena().unwrap();
    play.apply(Action::Attack).unwrap();
    assert_eq!([play.undo(), play.undo()], [Some(Action::Attack), None]);
    assert_eq!(play.to_json().unwrap(), ARENA_4.replace("\"rules_version\": 1", "\"rules_version\": 7"));
}

#[test]
fn a_users_own_troll_is_not_loaded_as_the_standard_one() {
    struct Troll;
    impl Monster for Troll {
        fn name(&self) -> &str {
            "Troll"
        }
        fn default_stats(&self) -> Stats {
            *Foe::new(rpg_core::monster::Troll).stats()
        }
    }
    let text = Playthrough::new(&Arena::builder().boss(1, Troll).build().unwrap(), 1).to_json().unwrap();
    assert_eq!(
        load(&text).unwrap_err(),
        "the save's `troll` is its game's own, and the bestiary has another"
    );
    assert!(SavedGame::from_json(&text, &Bestiary::standard().with(Troll)).is_ok());
}

pub fn wander<G: Game>(play: &mut Playthrough<G>, picks: &[usize]) -> Vec<G::Event> {
    let step = |pick: &usize| {
        let legal = play.game().legal();
        play.apply(legal[pick.checked_rem(legal.len())?].clone()).ok()
    };
    picks.iter().map_while(step).flatten().collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_resumed_dungeon_goes_on_as_the_unbroken_one(seed: u64, before in prop::collection::vec(any::<usize>(), 0..120), after: [usize; 20]) {
        let mut play = Playthrough::new(&Dungeon::classic(), seed);
        wander(&mut play, &before);
        let mut resumed = load(&play.to_json().unwrap()).unwrap().into_dungeon().unwrap();
        prop_assert_eq!(&resumed, &play);
        prop_assert_eq!(wander(&mut resumed, &after), wander(&mut play, &after));
    }

    #[test]
    fn a_users_monster_is_saved_with_its_memory(monster in Chimera::any(), seed: u64, before in prop::collection::vec(any::<usize>(), 0..9), after: [usize; 20]) {
        let mut play = Playthrough::new(&Arena::builder().spawn(9, monster).boss(1, monster).build().unwrap(), seed);
        wander(&mut play, &before);
        let text = play.to_json().unwrap();
        prop_assert!(load(&text).unwrap_err().contains("unknown kind of monster `chimera`"));
        let mut resumed = SavedGame::from_json(&text, &Bestiary::standard().with(monster)).unwrap().into_arena().unwrap();
        prop_assert_eq!(wander(&mut resumed, &after), wander(&mut play, &after));
    }
}
