//! The manual's stories are sound, and play as it says.

use rpg_core::dungeon::{Dungeon, DungeonGame};
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Solver, check_story};
use rpg_core::{Game, Playthrough, Status};

const DUNGEONS: &str = include_str!("../../../../docs/dungeons.md");
const STORIES: &str = include_str!("../../../../docs/stories.md");
const RECIPES: &str = include_str!("../../../../docs/recipes.md");

fn files(page: &str) -> Vec<&str> {
    page.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

fn sound(text: &str) -> Dungeon {
    let story = Dungeon::from_toml(text, &Bestiary::standard()).unwrap();
    assert_eq!([story.warnings(), &check_story(&story).unwrap().warnings].concat(), [], "{text}");
    story
}

fn played(story: &Dungeon, lines: &str) -> DungeonGame {
    let mut play = Playthrough::new(story, 1);
    lines.split(", ").for_each(|line| drop(play.apply(line.parse().unwrap()).expect(line)));
    play.game().clone()
}

fn assert_gives_its_odds(page: &str, story: &Dungeon) {
    let figure = format!("Best play wins {:.1}% of games", Solver::best().odds(story).unwrap().win() * 100.0);
    assert!(page.contains(&figure), "{figure}");
}

#[test]
fn the_first_adventure_gains_a_second_ending() {
    let [first, shed, choice, ..] = files(DUNGEONS)[..] else { panic!() };
    let fought = first.replace("[rooms.shed]\nmonsters = [\"goblin\"]", shed);
    assert_gives_its_odds(DUNGEONS, &sound(&fought));
    assert_gives_its_odds(DUNGEONS, &sound(&(fought.replace("health = 80", "health = 75") + choice)));
}

#[test]
fn the_first_story_can_be_crossed_with_rum() {
    let story = sound(files(STORIES)[0]);
    let game = played(&story, "west, choose buy the rum, east, choose talk, choose give him the rum");
    assert_eq!((game.ending().unwrap().id(), story.endings().len()), ("across", 3));
    assert_gives_its_odds(STORIES, &story);
}

#[test]
fn each_recipe_does_what_it_is_for() {
    let [lever, shop, riddle, quest, luck] = &Vec::from_iter(files(RECIPES).into_iter().map(sound))[..]
    else {
        panic!()
    };
    assert_eq!(played(lever, "down, choose pull the lever, up, north").status(), Status::Won);
    let bought = played(shop, "take pelt, choose sell the pelt, choose buy an axe");
    assert_eq!(Vec::from_iter(bought.inventory().map(|item| item.name())), ["Axe"]);
    assert_eq!(played(riddle, "choose ask for a riddle, choose a bridge").status(), Status::Won);
    assert_eq!(played(quest, "choose talk to the farmer, north").room().id(), "hill");
    assert_eq!(played(luck, "choose jump").variable("luck"), Some(7.into()));
    assert!((0.8..0.99).contains(&Solver::best().odds(luck).unwrap().win()));
}
