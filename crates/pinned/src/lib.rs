//! What a few seeds give, as text: to hold against `pinned.txt`, and across platforms.

mod search;

use std::fmt::Write;

use rpg_core::arena::{self, Arena};
use rpg_core::combat::{self, Fight, Hero};
use rpg_core::dice::SeededDice;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::generate::DungeonRecipe;
use rpg_core::maze::{Algorithm, Maze, Recipe, Size};
use rpg_core::monster::{Bestiary, Dragon, Foe, FrostQueen, Goblin, Troll, Wizard};
use rpg_core::odds::{Policy, Solvable, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::Budget;
use rpg_core::{Game, Playthrough, Setup};

/// Every monster's ability, and the default loot.
const GAUNTLET: &str = "
title = 'Gauntlet'
start = 'a'
goal = 'z'
hero = { health = 400, attack = '4d12+3' }
rooms.a = { loot = 1, monsters = ['goblin', 'troll', 'dragon'], exits.north = 'b' }
rooms.b = { loot = 0.9, monsters = ['frost-queen', 'sahur'], exits.north = 'z' }
rooms.z = { loot = 0.75, monsters = ['wizard'] }";

/// Everything that a dungeon may add.
const BARROW: &str = include_str!("../../rpg-core/tests/fixtures/v2/dungeons/barrow.toml");

/// What no release may change, short of a new rules version.
pub fn pinned() -> String {
    let mut text = String::new();
    for (seed, keys) in [(0, "b a r b m a b"), (7, "b b b b m"), (u64::MAX, "a b b b m")] {
        game(
            &mut text,
            "arena",
            &Arena::classic(),
            seed,
            &keys.split(' ').cycle().take(60).collect::<Vec<_>>(),
        );
    }
    // Lines that are refused change nothing, so one script serves whatever the dice do.
    let script = |ways: &'static str| -> Vec<&str> {
        let room = |way| [way, "take all", "heal"].into_iter().chain(["attack #1"; 40]);
        ways.split(' ').flat_map(room).collect()
    };
    for seed in [1, 1 << 40] {
        game(&mut text, "built-in dungeon", &Dungeon::classic(), seed, &script("s n w s n e e w n"));
    }
    game(
        &mut text,
        "gauntlet",
        &Dungeon::from_toml(GAUNTLET, &Bestiary::standard()).unwrap(),
        3,
        &script("s n n"),
    );
    for (algorithm, loops) in
        [(Algorithm::DepthFirst, 0), (Algorithm::DepthFirst, 20), (Algorithm::Wilson, 0)]
    {
        let maze = maze(Size::new(7, 4).unwrap(), algorithm, loops, 5);
        write!(text, "== {algorithm:?} maze with {loops}% loops\n{}{maze}", maze.drawing()).unwrap();
    }
    arena_tallies(&mut text);
    fight_tallies(&mut text);
    additions(&mut text);
    groups(&mut text);
    text
}

/// That, and what may improve between releases but must still be the same on every platform.
pub fn everything() -> String {
    let opening = Arena::classic().opening();
    let fight = Fight::new(Hero::default(), FrostQueen).unwrap();
    let mut play = Playthrough::new(&Dungeon::classic(), u64::MAX);
    play.apply("north".parse().unwrap()).unwrap();
    let made = DungeonRecipe::new(10).unwrap().generate(&mut SeededDice::new(42)).unwrap();
    let practised = Solver::new(Policy::careful()).with_budget(Budget::default().with_work(10_000_000));
    [
        pinned(),
        format!("{:?}", Solver::best().odds(&opening).unwrap()),
        format!("{:?}", Solver::best().health_left(&fight).unwrap()),
        format!(
            "{:?}",
            Simulation::new(&opening, Policy::random()).unwrap().run(9, 1 << 33..(1 << 33) + 500).unwrap()
        ),
        format!(
            "{:?}",
            Simulation::new(&Dungeon::classic(), Policy::careful()).unwrap().run(9, 0..500).unwrap()
        ),
        format!(
            "{:?}",
            Simulation::new(&Encounter::toll_bridge(), practised).unwrap().run(9, 0..100).unwrap()
        ),
        maze(Size::new(30, 30).unwrap(), Algorithm::Wilson, 30, 60).solve().to_string(),
        search::thoughts(),
        play.to_json().unwrap(),
        format!("{}{:?}", made.dungeon.to_toml().unwrap(), made.win),
    ]
    .join("\n")
}

fn additions(text: &mut String) {
    let barrow = Dungeon::from_toml(BARROW, &Bestiary::standard()).unwrap();
    let way = "take all, search, east, take all, use leech, flee, north, use berserk on #2, use leech, attack #1, \
               attack #1, take all, use tonic, west, use venom, use bomb";
    let rounds = ["use #2", "use #4", "use #3", "use #1", "attack"].into_iter().cycle().take(60);
    for seed in [2, 1 << 50] {
        game(text, "barrow", &barrow, seed, &way.split(", ").chain(rounds.clone()).collect::<Vec<_>>());
    }
    let fight = Fight::new(barrow.hero().clone(), barrow.goal_room().monsters()[0].clone()).unwrap();
    game(text, "a fight with skills", &fight, 5, &rounds.collect::<Vec<_>>());
}

/// Every key of an encounter, and a pack.
fn groups(text: &mut String) {
    let mill = Encounter::from_toml(
        include_str!("../../rpg-core/tests/fixtures/v3/encounters/mill.toml"),
        &Bestiary::standard(),
    )
    .unwrap();
    let moves = "3 #1, 3, 3 #2, 4 #2, 4 #3, 2, 1 #1, 1 #2, 1 #3, 3 #5, 1 #4, 1 #5";
    for seed in [3, 1 << 60] {
        game(text, "mill", &mill, seed, &moves.split(", ").cycle().take(120).collect::<Vec<_>>());
    }
    let kennel = Dungeon::from_toml(
        include_str!("../../rpg-core/tests/fixtures/v3/dungeons/kennel.toml"),
        &Bestiary::standard(),
    )
    .unwrap();
    let way = "take all, north, use whirl, use pepper pot on #2, flee, north, use jab on #1".split(", ");
    game(text, "kennel", &kennel, 4, &way.chain(["attack #1", "attack"].repeat(10)).collect::<Vec<_>>());
}

fn arena_tallies(text: &mut String) {
    let opening = Arena::classic().opening();
    // From the opening, best play hardly ever loses.
    let wounded = opening.clone().with_hero_health(90).unwrap().with_magic(0).unwrap();
    let policies = [
        ("best", Policy::best()),
        ("random", Policy::random()),
        ("attack", Policy::always(arena::Action::Attack)),
        ("berserk", Policy::always(arena::Action::Berserk)),
    ];
    tallies(text, "the arena", &opening, &policies, 20);
    tallies(text, "the arena, wounded and without magic", &wounded, &policies, 8);
}

fn fight_tallies(text: &mut String) {
    let policies = [
        ("best", Policy::best()),
        ("random", Policy::random()),
        ("attack", Policy::always(combat::Action::Attack)),
    ];
    for (foe, health, heals, turn_limit) in [
        (Foe::new(Goblin).with_health(100), 12, 1, 10),
        (Foe::new(Troll), 10, 1, 4),
        (Foe::new(Dragon), 60, 1, 10),
        (Foe::new(FrostQueen), 60, 1, 9),
        (Foe::new(Wizard), 70, 2, 14),
    ] {
        let name = format!("a fight with the {}", foe.name());
        let fight = Fight::new(Hero::default().with_health(health).with_heals(heals), foe).unwrap();
        tallies(text, &name, &fight, &policies, turn_limit);
    }
}

/// Each policy is played out, and then cut short, because equally good actions differ in how long a game lasts.
fn tallies<S: Solvable<State = S>>(
    text: &mut String,
    name: &str,
    start: &S,
    policies: &[(&str, Policy<'static, S, S::Action>)],
    turn_limit: u64,
) {
    writeln!(text, "== simulations of {name}").unwrap();
    for (label, policy) in policies {
        let whole = Simulation::new(start, policy.clone()).unwrap();
        let short = whole.clone().with_turn_limit(turn_limit);
        for (length, simulation) in [("to the end".into(), whole), (format!("{turn_limit} rounds"), short)] {
            let tally = simulation.run(11, 0..2000).unwrap();
            let (games, wins, unfinished) = (tally.games(), tally.wins(), tally.unfinished());
            writeln!(text, "{label}, {length}: {games} games, {wins} wins, {unfinished} unfinished").unwrap();
        }
    }
}

fn maze(size: Size, algorithm: Algorithm, loops: u32, treasures: usize) -> Maze {
    let recipe = Recipe::new(size).with_algorithm(algorithm).with_loops(loops).unwrap();
    recipe.with_treasures(treasures).unwrap().generate(&mut SeededDice::new(42))
}

fn game<G: Game>(text: &mut String, name: &str, setup: &impl Setup<Game = G>, seed: u64, lines: &[&str]) {
    let mut play = Playthrough::new(setup, seed);
    let told = |events: Vec<G::Event>| events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    writeln!(text, "== {name}, seed {seed}\n{}", told(play.game().scene())).unwrap();
    for line in lines {
        if let Ok(events) = play.apply(line.parse().unwrap()) {
            writeln!(text, "{line}: {}", told(events)).unwrap();
        }
    }
    writeln!(text, "{:?} after {} words of dice", play.game().status(), play.dice().position()).unwrap();
}

/// For `compare.mjs`: the address of [`everything`], with a NUL after it.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub extern "C" fn everything_address() -> *const u8 {
    (everything() + "\0").leak().as_ptr()
}
