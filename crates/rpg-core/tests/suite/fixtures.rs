//! Stored data from every released format opens, and plays on. A released fixture is never edited.

use rpg_core::arena::{Action, Arena};
use rpg_core::combat::{self, Fight, Hero};
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::maze::{Format, Maze, MazeFile, Move};
use rpg_core::monster::{Bestiary, Foe, Troll};
use rpg_core::save::SavedGame;
use rpg_core::{Game, Playthrough, Status};

use crate::save::{ARENA_2, ARENA_3, ARENA_4};
use crate::save_additions::{BARROW_SAVE, barrow, into_the_barrow};
use crate::save_fight_maze::{FIGHT, MAZE};
use crate::save_kinds::CHIMERA;
use crate::save_own_game::after_bets;

pub const KENNEL_SAVE: &str = include_str!("../fixtures/v3/saves/kennel.json");
pub const MILL_SAVE: &str = include_str!("../fixtures/v3/saves/mill.json");

fn load(text: &str) -> SavedGame {
    SavedGame::from_json(text, &Bestiary::standard()).unwrap()
}

#[test]
fn an_arena_save_of_each_version() {
    let mut play = load(include_str!("../fixtures/v1/saves/arena.json")).into_arena().unwrap();
    let mut unbroken = Playthrough::new(&Arena::classic(), u64::MAX);
    play.commands().iter().for_each(|&action| drop(unbroken.apply(action).unwrap()));
    assert_eq!(play, unbroken);
    assert_eq!(play.replay(play.game().arena(), |_, _| ()), Ok(()));
    assert_eq!([ARENA_2, ARENA_3, ARENA_4].map(load), [(); 3].map(|()| SavedGame::Arena(unbroken.clone())));
    assert_eq!(
        [play.game().hero().health(), play.game().magic(), play.game().monster().health()],
        [85, 2, 26]
    );
    assert_eq!(play.apply(Action::Berserk), unbroken.apply(Action::Berserk));
}

#[test]
fn a_version_1_dungeon_file_and_its_save_in_mid_battle() {
    let file = Dungeon::from_toml(include_str!("../fixtures/v1/dungeons/crypt.toml"), &Bestiary::standard())
        .unwrap();
    let mut play = load(include_str!("../fixtures/v1/saves/dungeon.json")).into_dungeon().unwrap();
    assert_eq!(play.game().dungeon(), &file);
    assert_eq!(play.replay(&file, |_, _| ()), Ok(()));
    let battle = play.game().battle().unwrap();
    assert_eq!(
        (battle.hero().health(), battle.foe().name(), battle.monster().health()),
        (103, "Bridge Troll", 27)
    );
    for line in ["attack", "east"].iter().cycle().take(40) {
        let _ = play.apply(line.parse().unwrap());
    }
    assert_eq!(play.game().status(), Status::Won);

    let migrated = load(&play.to_json().unwrap()).into_dungeon().unwrap();
    assert_eq!((&migrated, migrated.replay(&file, |_, _| ())), (&play, Ok(())));
}

#[test]
fn a_version_1_save_keeps_what_its_names_meant() {
    let play = load(include_str!("../fixtures/v1/saves/namesakes.json")).into_dungeon().unwrap();
    assert_eq!(play.replay(play.game().dungeon(), |_, _| ()), Ok(()));
    assert_eq!(play.commands()[0].to_string(), "take potion 2");

    let migrated = play.to_json().unwrap();
    let commands = serde_json::from_str::<serde_json::Value>(&migrated).unwrap()["commands"].take();
    assert_eq!(commands, serde_json::json!(["take #3", "take #4", "take #4", "attack #2", "attack"]));
    assert_eq!(load(&migrated).into_dungeon().unwrap().replay(play.game().dungeon(), |_, _| ()), Ok(()));
}

#[test]
fn a_dungeon_file_with_every_key_and_its_version_2_save_in_mid_battle() {
    let play = load(BARROW_SAVE).into_dungeon().unwrap();
    assert_eq!(play, into_the_barrow());
    assert_eq!(play.replay(&barrow(), |_, _| ()), Ok(()));
    let battle = play.game().battle().unwrap();
    assert_eq!((battle.foe().name(), battle.announced().as_deref()), ("Old Mother", Some("crush")));
    assert!(battle.hero_poison() > 0 && battle.monster_view().poison > 0);
}

/// Its file had `1-6+2d6`, `-1d6-2` and `4-8+6`, which that release read as plain arithmetic.
#[test]
fn a_version_2_save_keeps_what_its_rolls_meant() {
    let play = load(include_str!("../fixtures/v2/saves/rolls.json")).into_dungeon().unwrap();
    let (game, rooms) = (play.game(), play.game().dungeon().rooms());
    assert_eq!((game.hero().attack().to_string().as_str(), game.hero().health()), ("2d6-5", 83));
    let effects = rooms[1..5].iter().map(|room| format!("{} {}", room.effect().most(), room.effect().roll()));
    assert_eq!(effects.collect::<Vec<_>>(), ["-4 1d6-2", "-10 2d6-2", "-9 10-1d4", "5 -1d4+1d6"]);
    let attacks = rooms[3].monsters().iter().map(|foe| foe.stats().attack().to_string());
    assert_eq!(attacks.collect::<Vec<_>>(), ["2", "2-1d6"]);

    let rewritten = Dungeon::from_toml(&game.dungeon().to_toml().unwrap(), &Bestiary::standard()).unwrap();
    assert_eq!((&rewritten, play.replay(&rewritten, |_, _| ())), (game.dungeon(), Ok(())));
    assert_eq!(load(&play.to_json().unwrap()), SavedGame::Dungeon(play));
}

#[test]
fn a_version_2_save_of_a_fight_that_began_wounded() {
    let fight = Fight::new(Hero::default(), Foe::new(Troll).with_health(60)).unwrap();
    let mut unbroken = Playthrough::new(&fight.with_hero_health(40).unwrap(), 7);
    for action in [combat::Action::Attack, combat::Action::Heal, combat::Action::Attack] {
        unbroken.apply(action).unwrap();
    }
    let play = load(FIGHT).into_fight().unwrap();
    assert_eq!((&play, play.setup()), (&unbroken, unbroken.setup()));
}

#[test]
fn a_version_2_save_of_a_fight_knows_a_users_monster_again() {
    let unbroken = Playthrough::new(&Fight::new(Hero::default(), CHIMERA).unwrap(), 7);
    let save = include_str!("../fixtures/v2/saves/fight-chimera.json");
    assert_eq!(
        SavedGame::from_json(save, &Bestiary::standard().with(CHIMERA)),
        Ok(SavedGame::Fight(unbroken))
    );
}

#[test]
fn a_version_2_maze_save() {
    let maze: Maze = "1\n120 0 120 80\n3\n45 5 red\n85 45 green\n125 5 blue\nboard 160 80\n".parse().unwrap();
    let mut unbroken = Playthrough::new(&maze, 0);
    for step in [Move::Right, Move::Down, Move::Left] {
        unbroken.apply(step).unwrap();
    }
    let play = load(MAZE).into_maze().unwrap();
    assert_eq!((&play, play.game().score()), (&unbroken, 100));
}

#[test]
fn a_version_2_save_of_a_users_game() {
    assert_eq!(Playthrough::from_json(include_str!("../fixtures/v2/saves/custom.json")), Ok(after_bets(2)));
}

#[test]
fn version_1_mazes() {
    let txt: Maze = include_str!("../fixtures/v1/mazes/maze.txt").parse().unwrap();
    let clean = "3\n80 0 80 80\n160 40 40 160\n120 120 120 120\n3\n5 45 red\n125 5 green\n170 130 blue\nboard 240 200\nstart 60 20\n";
    assert_eq!((txt.to_string().as_str(), txt.solve().score()), (clean, 150));
    let drawing: Maze = include_str!("../fixtures/v1/mazes/drawing.txt").parse().unwrap();
    assert_eq!((drawing.solve().to_string().as_str(), drawing.points()), ("RDLRRU", 150));
}

#[test]
fn a_maze_in_each_published_form() {
    for (text, format, size, moves, points) in [
        (include_str!("../fixtures/v2/mazes/blocks.txt"), Format::Blocks, "9x7", 23, 180),
        (include_str!("../fixtures/v2/mazes/pacman.lay"), Format::Pacman, "7x5", 12, 70),
        (include_str!("../fixtures/v2/mazes/moving-ai.map"), Format::MovingAi, "7x4", 9, 40),
        (include_str!("../fixtures/v2/mazes/stars.txt"), Format::Blocks, "7x5", 10, 40),
        (include_str!("../fixtures/v2/mazes/ones-and-zeros.csv"), Format::OnesAndZeros, "5x5", 8, 40),
        (include_str!("../fixtures/v2/mazes/two-gaps.txt"), Format::Ascii, "3x3", 4, 40),
        (include_str!("../fixtures/v2/mazes/wide.txt"), Format::Ascii, "3x2", 6, 140),
        (include_str!("../fixtures/v2/mazes/boxes.txt"), Format::BoxDrawing, "4x3", 11, 150),
        (include_str!("../fixtures/v2/mazes/compact-boxes.txt"), Format::BoxDrawing, "4x3", 0, 0),
        (include_str!("../fixtures/v2/mazes/underscores.txt"), Format::Underscores, "4x3", 7, 140),
    ] {
        let MazeFile { maze, format: found, .. } = text.parse().unwrap();
        assert_eq!(
            (found, maze.size().to_string().as_str(), maze.solve().moves().len(), maze.points()),
            (format, size, moves, points)
        );
    }
}

#[test]
fn a_save_in_a_battle_with_a_pack() {
    let play = load(KENNEL_SAVE).into_dungeon().unwrap();
    assert_eq!(play.game().dungeon().title(), crate::packs::kennel().title());
    // Its Whirl was rolled for each hound, and is now rolled once.
    let divergence = play.replay(play.game().dungeon(), |_, _| ()).unwrap_err();
    assert!(divergence.to_string().contains("under rules version 2"), "{divergence}");
    assert_eq!(Vec::from_iter(play.game().fights().map(|fight| fight.monster().health())), [4, 5, 1]);
}

#[test]
fn an_encounter_save() {
    let play = load(MILL_SAVE).into_encounter().unwrap();
    assert_eq!(play.replay(&crate::encounter::mill(), |_, _| ()), Ok(()));
    assert_eq!(Vec::from_iter(play.game().party().map(|member| member.health())), [39, 0, 18]);
    assert_eq!(play.game().turn(), Some(2));
}

/// Under rules 2 its claws never missed, and were also used alone.
#[test]
fn a_version_3_save_keeps_the_moves_that_it_was_played_with() {
    let play = load(include_str!("../fixtures/v3/saves/claws.json")).into_encounter().unwrap();
    let encounter = play.game().encounter();
    assert_eq!(play.replay(encounter, |_, _| ()), Ok(()));
    let file = encounter.to_toml().unwrap();
    assert!(file.contains(r#"{ name = "claws", damage = "2d4", hit = 1, weight = 1 }"#), "{file}");
    assert!(file.contains(r#"{ name = "Bolt", damage = "2d6", hit = 1 }"#), "{file}");
    assert_eq!(load(&play.to_json().unwrap()), SavedGame::Encounter(play));
}

#[test]
fn a_version_4_save_holds_conditions() {
    let (file, save) =
        (include_str!("../fixtures/v4/dungeons/coven.toml"), include_str!("../fixtures/v4/saves/coven.json"));
    let play = load(save).into_dungeon().unwrap();
    assert_eq!(play.replay(&Dungeon::from_toml(file, &Bestiary::standard()).unwrap(), |_, _| ()), Ok(()));
    let view = play.game().view();
    let labels = view
        .hero
        .fighter
        .conditions
        .iter()
        .chain(&view.room.monsters[1].fighter.conditions)
        .map(|each| &*each.label);
    assert_eq!(Vec::from_iter(labels), ["hexed for 2 turns", "raging", "on fire for 2 turns"]);
}

#[test]
fn a_version_4_save_holds_a_tabletop_battle() {
    let (file, save) =
        (include_str!("../fixtures/v4/encounters/fen.toml"), include_str!("../fixtures/v4/saves/fen.json"));
    let play = load(save).into_encounter().unwrap();
    assert_eq!(play.replay(&Encounter::from_toml(file, &Bestiary::standard()).unwrap(), |_, _| ()), Ok(()));
    let view = play.game().view();
    let labels = view.party.iter().flat_map(|member| &member.fighter.conditions).map(|each| &*each.label);
    assert_eq!(
        Vec::from_iter(labels),
        ["blessed", "restrained", "concentrating", "dying (0 passed, 0 failed)", "prone"]
    );
    assert_eq!(play.to_json().unwrap(), save);
}
