//! Dungeons and single fights by the tabletop's rules.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rpg_core::arena::Arena;
use rpg_core::combat::{Action, Fight, SetupError};
use rpg_core::dice::{ScriptedDice, SeededDice};
use rpg_core::dungeon::{Command, Dungeon, DungeonGame};
use rpg_core::encounter::Encounter;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver, monster_blow};
use rpg_core::simulation::{Answer, Simulation};
use rpg_core::solve::{Analysis, Budget, GameRules};
use rpg_core::{Game, Playthrough, Setup};

use crate::dungeon_odds::agrees_within;
use crate::support::{assert_close, dungeon, seeded};

const HERO_KEYS: [&str; 7] = [
    "initiative = 1",
    "resist = 'fire'",
    "heals = 1",
    "escapes = 1",
    "traits = [{ endures = true, uses = 1 }, { attack = 2, when = 'self bloodied' }]",
    "death_saves = true",
    "starting_health = 2",
];
const SKILLS: [&str; 8] = [
    "{ name = 'Jab', takes = 'bonus', damage = 1, uses = 1 }",
    "{ name = 'Bolt', damage = 2, slot = 1, higher = { damage = 1 }, targets = 2 }",
    "{ name = 'Cure', heal = 2, slot = 1, takes = 'bonus' }",
    "{ name = 'Surge', takes = 'free', extra_action = true, cost = 'ki' }",
    "{ name = 'Trip', save = 'str 11', inflicts = 'stunned', when = 'target hurt', cost = 'ki' }",
    "{ name = 'Ward', temporary = 2, recharge = 6 }",
    "{ name = 'Swing', damage = 'attack cold', plain = true }",
    "{ name = 'Guard', block = 1 }",
];
const MONSTERS: [&str; 8] = [
    "",
    "",
    "resist = 'cold'\nto_hit = 0",
    "initiative = 0",
    "traits = { on = 'falls', does = { damage = '1 fire' } }",
    "traits = { on = 'is hit', does = { damage = 1 } }\nregenerate = 1",
    "tactics = true\nmoves = [{ damage = 'attack' }, { name = 'Breath', damage = '2 fire', recharge = 5 }]",
    "moves = [{ damage = 'attack', withers = true }, { save = 'con 11', inflicts = { name = 'paralyzed', turns = 1 } }]",
];
const ROOMS: [&str; 7] = [
    "effect = 2",
    "effect = '-1d2'\nitems = [{ name = 'Whetstone', attack = 1 }]",
    "monsters = [{ kind = 'x', drops = [{ name = 'Dart', use = { damage = 2 } }] }]",
    "monsters = [{ kind = 'x', count = 2 }]\ntogether = true",
    "monsters = ['x', 'y']",
    "items = [{ name = 'Tonic', use = { heal = 2 } }, { name = 'Charm', health = 1 }]",
    "monsters = ['y', 'x']\ntogether = true",
];

fn any_dungeon() -> impl Strategy<Value = Dungeon> {
    let hero = (3..7, subsequence(&HERO_KEYS[..], 0..4), subsequence(&SKILLS[..], 0..3));
    let kinds = [(); 2].map(|()| (2..5, select(&MONSTERS[..])));
    (hero, kinds, select(&ROOMS[..]), select(&ROOMS[2..5])).prop_map(|((health, keys, skills), [x, y], side, goal)| {
        let heals = if keys.contains(&"heals = 1") { "" } else { "heals = 0" };
        dungeon(&format!(
            "[hero]\nhealth = {health}\nattack = '1d2'\ndefense = 0\n{heals}\nslots = [1, 1]\npools = {{ name = 'ki', size = 1 }}\n\
             {}\nskills = [{}]\n[monsters.x]\nhealth = {}\nattack = 1\n{}\n[monsters.y]\nhealth = {}\nattack = 2\n{}\n\
             [rooms.a]\nexits = {{ north = 'z', east = 'b' }}\n[rooms.b]\n{side}\n[rooms.z]\n{goal}",
            keys.join("\n"),
            skills.join(", "),
            x.0,
            x.1,
            y.0,
            y.1
        ))
    })
}

fn lone_fight(dungeon: &Dungeon) -> Fight {
    Fight::new(dungeon.hero().clone(), dungeon.goal_room().monsters()[0].clone()).unwrap()
}

/// Random legal commands, with a check of the game after each.
fn wander<G: Game>(setup: &impl Setup<Game = G>, seed: u64, check: impl Fn(&Playthrough<G>)) {
    let mut play = Playthrough::new(setup, seed);
    for turn in 0..40 {
        check(&play);
        let mut legal = play.game().legal();
        let Some(at) = (turn * turn + seed as usize).checked_rem(legal.len()) else { break };
        play.apply(legal.swap_remove(at)).unwrap_or_else(|refusal| panic!("{refusal}"));
    }
}

proptest! {
    #![proptest_config(seeded(crate::support::cases(40)))]

    #[test]
    fn random_dungeons_agree_with_the_real_game(dungeon in any_dungeon()) {
        prop_assume!(dungeon.is_tabletop() && agrees_within(&dungeon, 1_500_000));
    }

    #[test]
    fn random_fights_agree_with_the_real_game(dungeon in any_dungeon()) {
        let fight = lone_fight(&dungeon);
        let wanted = Analysis::new(GameRules::new()).with_budget(Budget::default().with_work(1_500_000)).odds(&fight);
        prop_assume!(wanted.is_ok());
        assert_close(Solver::best().odds(&fight).unwrap().win(), wanted.unwrap().win());
        assert_close(monster_blow(&fight).unwrap().total(), 1.0);
    }

    #[test]
    fn every_game_saves_and_resumes(dungeon in any_dungeon(), seed in 0..1000_u64) {
        let resumes = |play: &Playthrough<Fight>| {
            assert_eq!(Playthrough::<Fight>::from_json(&play.to_json().unwrap()).unwrap().game(), play.game());
        };
        wander(&lone_fight(&dungeon), seed, resumes);
        wander(&dungeon, seed, |play| {
            let resumed = Playthrough::<DungeonGame>::from_json(&play.to_json().unwrap()).unwrap();
            assert_eq!((resumed.game(), resumed.game().view()), (play.game(), play.game().view()));
            play.game().battle().inspect(|battle| resumes(&Playthrough::new(battle, 1)));
        });
    }

    #[test]
    fn mistakes_are_solved_as_they_are_played(dungeon in any_dungeon()) {
        let policy = || Policy::best().with_mistakes(0.3).unwrap();
        let odds = Solver::new(policy()).with_budget(Budget::default().with_work(5_000_000)).odds(&dungeon);
        prop_assume!(dungeon.is_tabletop() && odds.is_ok());
        let (win, tally) = (odds.unwrap().win(), Simulation::new(&dungeon, policy()).unwrap().run(1, 0..1000).unwrap());
        prop_assert!((tally.rate() - win).abs() <= 4.5 * (win * (1.0 - win) / 1000.0).sqrt() + 0.003, "{tally}, not {win}");
    }
}

fn told(game: &mut DungeonGame, line: &str, dice: &mut ScriptedDice) -> String {
    match game.apply(line.parse::<Command>().unwrap(), dice) {
        Ok(events) => Vec::from_iter(events.iter().map(ToString::to_string)).join(" "),
        Err(refusal) => refusal.to_string(),
    }
}

fn legal(game: &DungeonGame) -> String {
    Vec::from_iter(game.legal().iter().map(ToString::to_string)).join(", ")
}

const MAGE: &str = "health = 20\nattack = 1\ndefense = 0\nheals = 0\ninitiative = 0\nslots = [1, 1]
    skills = [
      { name = 'Bolt', damage = 4, slot = 1, higher = { damage = 3 } },
      { name = 'Mend', heal = 3, slot = 1 },
      { name = 'Jab', takes = 'bonus', damage = 1 },
    ]";

#[test]
fn a_battle_begins_with_initiative_and_slots_last_the_game() {
    let rooms = "rooms.a = { monsters = ['rat'], exits.north = 'z' }\nrooms.z.monsters = ['rat']";
    let dungeon = dungeon(&format!("{rooms}\nmonsters.rat = {{ health = 8, attack = 2 }}\n[hero]\n{MAGE}"));
    let (mut game, dice) = (dungeon.start(&mut SeededDice::new(0)), &mut ScriptedDice::new([3, 15, 20, 1]));
    assert_eq!(told(&mut game, "end", dice), "You have no turn to end.");
    assert!(told(&mut game, "use bolt", dice).ends_with("The rat hits you for 2."));
    assert_eq!(legal(&game), "attack, use bolt, use mend, use jab, use bolt at level 2, end");

    told(&mut game, "use bolt at level 2", dice);
    assert_eq!(legal(&game), "use jab, end");
    assert_eq!(told(&mut game, "attack", dice), "You have used your action.");
    assert!(told(&mut game, "use jab", dice).ends_with("You have defeated the rat!"));

    told(&mut game, "use mend", dice);
    assert_eq!(game.hero().health(), 20);
    told(&mut game, "north", dice);
    told(&mut game, "attack", dice);
    assert_eq!(legal(&game), "attack, use jab, end");
    assert_eq!(told(&mut game, "use bolt", dice), "You have no uses of that left.");
}

#[test]
fn fleeing_takes_the_action_and_a_boost_adds_to_an_attack_of_several_types() {
    let dungeon = dungeon(
        "rooms.a = { items = [{ name = 'Oil', attack = 2 }], exits.north = 'z' }\nrooms.z.monsters = ['rat']
        monsters.rat = { health = 50, attack = 3, vulnerable = 'fire' }
        hero = { attack = '1 cold plus 2 fire', escapes = 1, skills = [{ name = 'Jab', takes = 'bonus', damage = 1 }] }",
    );
    let (mut game, dice) = (dungeon.start(&mut SeededDice::new(0)), &mut ScriptedDice::default());
    ["take all", "north", "attack"].into_iter().for_each(|line| drop(told(&mut game, line, dice)));
    assert_eq!(game.battle().unwrap().monster().health(), 50 - 3 - 4);
    assert_eq!(told(&mut game, "flee", dice), "You have used your action.");
    ["end", "use jab", "flee"].into_iter().for_each(|line| drop(told(&mut game, line, dice)));
    assert_eq!((game.room().id(), game.hero().health(), game.escapes()), ("a", 98, 0));
}

#[test]
fn one_battle_has_the_odds_of_its_encounter() {
    let kind = "monsters.rat = { health = 6, attack = '1d4+2', to_hit = 8, initiative = 2 }";
    let rooms =
        "rooms.a.exits.north = 'z'\nrooms.z = { monsters = [{ kind = 'rat', count = 2 }], together = true }";
    let encounter =
        format!("title = 'T'\nfoes = [{{ kind = 'rat', count = 2 }}]\n{kind}\n[[party]]\nname = 'A'\n{MAGE}");
    let encounter =
        Encounter::from_toml(&encounter.replace("health = 20", "health = 9"), &Bestiary::standard()).unwrap();
    let dungeon = dungeon(&format!("{rooms}\n{kind}\n[hero]\n{}", MAGE.replace("health = 20", "health = 9")));
    let win = Solver::best().odds(&dungeon).unwrap().win();
    assert!((0.1..0.9).contains(&win), "{win}");
    assert_close(win, Solver::best().odds(&encounter).unwrap().win());
}

/// The win needs the sword from the side room, and both slots kept for the ogre.
#[test]
fn careful_play_makes_a_detour_and_saves_its_slots() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = 'b', east = 'c' }\nrooms.c.items = [{ name = 'Sword', attack = 2 }]
        rooms.b = { monsters = [{ kind = 'rat', count = 2 }], exits.north = 'z' }\nrooms.z.monsters = ['ogre']
        monsters.rat = { health = 8, attack = '1d2', to_hit = 2 }
        monsters.ogre = { health = 26, attack = '1d8+5', to_hit = 7, initiative = -1 }
        [hero]\nhealth = 26\nattack = '1d4'\nto_hit = 5\narmor = 14\ndefense = 0\nheals = 0\ninitiative = 1\nslots = [2]
        skills = [{ name = 'Bolt', damage = '2d4+4', slot = 1, hit = 0.8 }, { name = 'Wind', heal = 6, uses = 1, takes = 'bonus' }]",
    );
    let best = Solver::best().odds(&dungeon).unwrap().win();
    let hurried =
        || Solver::best().with_budget(Budget::default().with_work(200_000_000).with_memory(1 << 16));
    let Answer::AtLeast(tally) = hurried().odds_or_estimate(&dungeon).unwrap() else {
        panic!("it is not past the budget")
    };
    assert!((best - 0.05..best + 0.02).contains(&tally.rate()), "{tally}, and best play wins {best}");

    let (mut solver, mut play) = (hurried(), Playthrough::new(&dungeon, 1));
    while let Some(command) = solver.chosen_action(play.game(), &mut SeededDice::new(0)).ok().flatten() {
        play.apply(command).unwrap();
    }
    let rush = Simulation::new(&dungeon, Policy::rush()).unwrap().run(1, 0..200).unwrap();
    assert!(rush.rate() < best - 0.3 && rush.wins() + rush.losses() == 200, "{rush}");
}

#[test]
fn an_arena_refuses_a_monster_of_the_tabletop() {
    let lair = dungeon("rooms.a.exits.north = 'z'\nrooms.z.monsters = [{ kind = 'troll', resist = 'cold' }]");
    let built = Arena::builder().boss(1, lair.goal_room().monsters()[0].clone()).build();
    assert!(matches!(built, Err(SetupError::NotForAnArena { .. })));
    assert!(lone_fight(&lair).apply(Action::End, &mut SeededDice::new(0)).is_err());
}
