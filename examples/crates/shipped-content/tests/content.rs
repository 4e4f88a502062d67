//! How to keep content of your own honest in CI.

use rpg_core::combat::Hero;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::maze::Maze;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver, check_story, impassable_rooms};
use rpg_core::simulation::Simulation;
use rpg_core::solve::Budget;

fn files(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let texts: Vec<_> =
        entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    assert!(!texts.is_empty());
    texts
}

#[test]
fn every_dungeon_is_sound_and_fair_and_punishes_a_rush() {
    for text in files("dungeons") {
        let dungeon = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap();
        assert_eq!([dungeon.warnings(), &impassable_rooms(&dungeon)].concat(), []);
        // Unlike exact odds, careful play works at any size.
        let rate = |policy| Simulation::new(&dungeon, policy).unwrap().run(1, 0..2000).unwrap().rate();
        assert!(rate(Policy::careful()) > 0.9 && rate(Policy::rush()) < 0.3, "{}", dungeon.title());
    }
}

#[test]
fn every_encounter_rewards_thought() {
    let read = |text: String| Encounter::from_toml(&text, &rpg_tabletop::bestiary()).unwrap();
    for encounter in files("encounters").into_iter().map(read).chain([Encounter::toll_bridge()]) {
        let rate = |policy| {
            let solver = Solver::new(policy).with_budget(Budget::default().with_work(30_000_000));
            Simulation::new(&encounter, solver).unwrap().run(1, 0..200).unwrap().rate()
        };
        let (careful, random) = (rate(Policy::careful()), rate(Policy::random()));
        assert!(careful > 0.45 && random < careful - 0.2, "{}: {careful}, {random}", encounter.title());
        assert_eq!(encounter.warnings(), []);
    }
}

#[test]
fn choices_matter_in_late_checkout() {
    let whole = Dungeon::late_checkout();
    assert_eq!([whole.warnings(), &impassable_rooms(&whole)].concat(), []);
    assert!(Solver::best().odds(&whole).unwrap().win() > 0.9);

    // The same hero with no skill or escape, and the same items with no use, which is the last key of each.
    let hero = Hero::default().with_heals(whole.hero().heals());
    let stats = whole.hero().stats();
    let hero = hero.with_health(stats.health()).with_attack(stats.attack()).with_defense(stats.defense());
    let mut text = whole.to_builder().hero(hero).build().unwrap().to_toml().unwrap();
    while let Some(start) = text.find(", use = {") {
        let end = start + text[start..].find('}').unwrap();
        text.replace_range(start..=end, "");
    }
    let plain = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap();
    assert!(Solver::best().odds(&plain).unwrap().win() < 0.4);
}

#[test]
fn the_blank_pardon_is_sound_and_a_blind_reader_meets_every_ending() {
    let story = Dungeon::blank_pardon();
    assert_eq!([&check_story(&story).unwrap().warnings[..], &impassable_rooms(&story)].concat(), []);
    assert!((0.85..0.99).contains(&Solver::best().odds(&story).unwrap().win()));
    let tally = Simulation::new(&story, Policy::random()).unwrap().run(1, 0..4000).unwrap();
    assert_eq!(tally.endings().len(), story.endings().len());
}

#[test]
fn every_maze_can_be_won_and_takes_some_walking() {
    for text in files("mazes") {
        let maze: Maze = text.parse().unwrap();
        assert!(maze.unreachable().is_empty() && maze.solve().moves().len() > 20, "{text}");
    }
}
