//! Saves, undo and replays of stories.

use proptest::prelude::*;
use rpg_core::dungeon::{Dungeon, DungeonGame, Value};
use rpg_core::monster::Bestiary;
use rpg_core::{Game, Playthrough};
use serde_json::json;

use crate::save::{edited, load, wander};
use crate::support::{dungeon, seeded};

pub const TOLL: &str = include_str!("../fixtures/v4/dungeons/toll.toml");
const TOLL_SAVE: &str = include_str!("../fixtures/v4/saves/toll.json");

fn read(text: &str) -> Dungeon {
    Dungeon::from_toml(text, &Bestiary::standard()).unwrap()
}

fn resumed(play: &Playthrough<DungeonGame>) -> Playthrough<DungeonGame> {
    Playthrough::from_json(&play.to_json().unwrap()).unwrap()
}

fn played(dungeon: &Dungeon, lines: &[&str]) -> Playthrough<DungeonGame> {
    let mut play = Playthrough::new(dungeon, 1);
    lines.iter().for_each(|line| drop(play.apply(line.parse().unwrap()).expect(line)));
    play
}

/// In a talk that an event began, with more events to come, two gifts alike, and an item and two drops gone.
fn at_the_gate() -> Playthrough<DungeonGame> {
    let tonic = ["choose ask the pedlar", "choose buy a tonic"];
    played(&read(TOLL), &[&["take idol"], &tonic[..], &tonic, &["north", "choose give it up"]].concat())
}

#[test]
fn a_version_4_save_holds_a_talk() {
    let mut play = load(TOLL_SAVE).unwrap().into_dungeon().unwrap();
    assert_eq!((&play, play.to_json().unwrap().as_str()), (&at_the_gate(), TOLL_SAVE));
    assert_eq!(play.replay(&read(TOLL), |_, _| ()), Ok(()));
    assert_eq!(Vec::from_iter(play.game().inventory().map(|item| item.name())), ["Tonic", "Tonic"]);
    assert_eq!((play.game().items().len(), play.game().hero().defense()), (0, 2));
    play.apply("choose fast".parse().unwrap()).unwrap();
    assert_eq!(play.game().variable("luck"), Some(Value::Counter(8)));
    let bytes = postcard::to_allocvec(&play).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(play));
}

#[test]
fn a_save_with_no_commands_tells_the_opening_again() {
    let play = played(&read(TOLL), &[]);
    assert!(play.game().scene().iter().any(|event| ["Gulls.", "Rain."].contains(&&*event.to_string())));
    assert_eq!(resumed(&play).game().scene(), play.game().scene());
}

#[test]
fn an_edited_save_cannot_hold_an_impossible_story() {
    let variable = |name, value| json!([{ "variable": name, "value": value }]);
    for (pointer, value, cause) in [
        ("/state/story", json!(null), "`story`"),
        ("/state/story/variables", variable("glod", json!(1)), "`glod` is not one of the story's"),
        ("/state/story/variables", variable("gold", json!(10)), "`gold` cannot have that value"),
        ("/state/story/variables", variable("gold", json!(true)), "`gold` cannot have that value"),
        ("/state/story/variables", variable("warned", json!(1)), "`warned` cannot have that value"),
        ("/state/story/variables", variable("gold", json!(-1)), "a whole number in range"),
        ("/state/story/made", json!([1]), "`made`"),
        ("/state/story/made", json!([999]), "`made`"),
        ("/state/story/talk", json!(999), "`talk`"),
        ("/state/story/talk", json!(1), "`talk`"),
        ("/state/story/talk", json!(null), "`events`"),
        ("/state/story/failed", json!(true), "`talk`"),
        ("/state/story/events", json!([0]), "`events`"),
        ("/state/story/events", json!([19, 19]), "`events`"),
        ("/state/story/ending", json!("oar"), "`ending`"),
        ("/state/health", json!(0), "`talk`"),
        ("/state/inventory/0/item", json!(9), "no room seen so far holds"),
        ("/state/inventory/0/item", json!(0), "no room seen so far holds"),
        ("/state/seen/1/gone", json!([7]), "`gone`"),
        ("/setup/variables/1/name", json!("coin"), "there is no variable `gold`"),
        ("/setup/rooms/0/choices/1/then/go", json!("moon"), "unknown room, `moon`"),
        ("/setup/rooms/0/choices/1/test", json!("2d6 <="), "cannot read the condition"),
        ("/setup/rooms/0/choices/1/label", json!("\u{1b}[2J"), "control character"),
    ] {
        let error = load(&edited(TOLL_SAVE, pointer, value)).expect_err(pointer);
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_hero_cannot_be_where_no_choice_leads() {
    let story = dungeon(
        "rooms.a.choices = { label = 'On', go = 'b' }\nrooms.b.exits.up = 'c'\nrooms.c.exits.up = 'z'\nrooms.z = {}",
    );
    let save = played(&story, &["choose on"]).to_json().unwrap();
    let leap = edited(&edited(&save, "/state/room", json!("c")), "/state/seen/1/room", json!("c"));
    assert!(load(&leap).unwrap_err().contains("could not have got to `c`"));
}

#[test]
fn whatever_an_edited_save_holds_is_refused_or_can_be_played() {
    fn pointers(value: &serde_json::Value, at: String, all: &mut Vec<String>) {
        value
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, each)| pointers(each, format!("{at}/{key}"), all));
        value
            .as_array()
            .into_iter()
            .flatten()
            .zip(0..)
            .for_each(|(each, n)| pointers(each, format!("{at}/{n}"), all));
        all.push(at);
    }
    let (mut all, mut loaded) = (Vec::new(), 0);
    pointers(&TOLL_SAVE.parse::<serde_json::Value>().unwrap()["state"], "/state".into(), &mut all);
    let values =
        json!([0, 1, 3, 4, 12, 16, u32::MAX, true, false, null, [], [0], [0, 1], "keep", "quay", "crown"]);
    for (pointer, value) in
        all.iter().flat_map(|at| values.as_array().unwrap().iter().map(move |value| (at, value)))
    {
        let Ok(save) = load(&edited(TOLL_SAVE, pointer, value.clone())) else { continue };
        let mut play = save.into_dungeon().unwrap();
        wander(&mut play, &[1, 0, 3, 1, 4, 1, 5, 9, 2, 6]);
        assert_eq!(resumed(&play), play, "{pointer} = {value}");
        loaded += 1;
    }
    assert!(loaded > 20);
}

fn stories() -> Vec<Dungeon> {
    let no_goal = TOLL.replace("goal = \"keep\"", "");
    let pack = TOLL.replace("[rooms.gate]", "[rooms.gate]\ntogether = true");
    let tabletop = pack.replace("[hero]", "[hero]\ninitiative = 1");
    let guarded_start = TOLL.replace("start = \"quay\"", "start = \"gate\"");
    [TOLL, &no_goal, &pack, &tabletop, &guarded_start].map(read).into()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_step_of_a_story_saves_undoes_and_replays(
        story in prop::sample::select(stories()),
        seed: u64,
        picks in prop::collection::vec(any::<usize>(), 40),
    ) {
        let mut play = Playthrough::new(&story, seed);
        for pick in picks {
            let (before, mut twin) = (play.clone(), resumed(&play));
            prop_assert_eq!(&twin, &play);
            if play.game().legal().is_empty() {
                break;
            }
            let events = wander(&mut play, &[pick]);
            prop_assert_eq!(wander(&mut twin, &[pick]), events);
            prop_assert_eq!(twin.replay(&story, |_, _| ()), Ok(()));
            let mut undone = play.clone();
            undone.undo();
            prop_assert_eq!(undone, before);
        }
    }
}
