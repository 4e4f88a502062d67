//! Best play in whole dungeons, against the general solver run on the real game.

use std::sync::Mutex;

use proptest::prelude::*;
use rpg_core::combat::Hero;
use rpg_core::dice::Dice;
use rpg_core::dungeon::{Command, Direction, Dungeon, DungeonGame, Item, Room};
use rpg_core::monster::{Bestiary, Strike};
use rpg_core::odds::{Policy, Solver, TuneError, Vary};
use rpg_core::simulation::Simulation;
use rpg_core::solve::{Analysis, Budget, Ending, GameRules, Limit, Rules, SolveError, outcomes};
use rpg_core::{Game, Playthrough, Setup, Status, roll};

use crate::random_dungeon::any_dungeon;
use crate::support::{Chimera, assert_close, cases, custom, dungeon, seeded};

/// The real game. Outside a story, the hero takes every item as soon as they can.
struct Real;

impl Rules for Real {
    type State = DungeonGame;
    type Action = Command;

    fn ending(&self, game: &DungeonGame) -> Option<Ending> {
        GameRules::new().ending(game).or_else(|| game.legal().is_empty().then_some(Ending::Lost))
    }

    fn actions(&self, game: &DungeonGame) -> impl IntoIterator<Item = Command> {
        let legal = game.legal();
        if legal.contains(&Command::TakeAll) && !game.dungeon().is_story() {
            vec![Command::TakeAll]
        } else {
            legal
        }
    }

    fn step(&self, game: &mut DungeonGame, command: &Command, dice: &mut impl Dice) {
        game.apply(command.clone(), dice).unwrap();
    }
}

/// The real game, played by a solver's first command until no win is left.
struct Follower(Mutex<Solver<DungeonGame, Command>>);

impl Rules for Follower {
    type State = DungeonGame;
    type Action = ();

    fn ending(&self, game: &DungeonGame) -> Option<Ending> {
        let is_hopeless = || self.0.lock().unwrap().odds(game).unwrap().win() == 0.0;
        GameRules::new().ending(game).or_else(|| is_hopeless().then_some(Ending::Lost))
    }

    fn actions(&self, _: &DungeonGame) -> impl IntoIterator<Item = ()> {
        [()]
    }

    fn step(&self, game: &mut DungeonGame, (): &(), dice: &mut impl Dice) {
        let command = self.0.lock().unwrap().actions(game).unwrap().remove(0).action;
        game.apply(command, dice).unwrap();
    }
}

/// False if the real game has too many states to check against.
fn agrees_with_the_real_game(dungeon: &Dungeon) -> bool {
    agrees_within(dungeon, 150_000)
}

pub fn agrees_within(dungeon: &Dungeon, work: u64) -> bool {
    let budget = Budget::default().with_work(work);
    let mut general = Analysis::new(Real).with_budget(budget);
    let Ok(wanted) = general.average(|dice| dungeon.start(dice)) else { return false };
    let mut solver = Solver::best();
    assert_close(solver.odds(dungeon).unwrap().win(), wanted.win());

    // Off the best path too: items left lying, any monster first, in mid-battle.
    let mut play = Playthrough::new(dungeon, 1);
    for pick in (0..30).map(|turn: usize| turn * turn + turn / 3) {
        let (game, legal) = (play.game(), play.game().legal());
        let Ok(wanted) = general.odds(game) else { break };
        assert_close(solver.odds(game).unwrap().win(), wanted.win());
        let Some(command) = pick.checked_rem(legal.len()) else { break };
        play.apply(legal[command].clone()).unwrap();
    }
    following_its_commands_achieves_its_figures(dungeon, solver);
    true
}

fn following_its_commands_achieves_its_figures(dungeon: &Dungeon, mut solver: Solver<DungeonGame, Command>) {
    let (win, report) = (solver.odds(dungeon).unwrap().win(), solver.report(dungeon).unwrap());
    let mut follower = Analysis::new(Follower(Mutex::new(solver)));
    let starts = outcomes(|dice| dungeon.start(dice)).unwrap();
    let endings: Vec<_> =
        starts.iter().map(|(start, chance)| (follower.endings(start).unwrap(), chance)).collect();
    let chance_that = |test: &dyn Fn(&DungeonGame) -> bool| {
        endings.iter().map(|(ends, chance)| chance * ends.chance_that(test)).sum::<f64>()
    };
    assert_close(chance_that(&|_| true), 1.0);
    assert_close(chance_that(&|end| end.status() == Status::Won), win);
    for (room, odds) in dungeon.rooms().iter().zip(&report.rooms) {
        assert_close(odds.visit, chance_that(&|end| end.has_seen(room.id())));
        assert_close(
            odds.lost,
            chance_that(&|end| end.status() != Status::Won && end.room().id() == room.id()),
        );
    }
    for (ending, &chance) in dungeon.endings().iter().zip(&report.endings).filter(|(ending, _)| ending.wins())
    {
        assert_close(chance, chance_that(&|end| end.ending() == Some(ending)));
    }
    assert_eq!(report.route.is_empty(), win == 0.0);

    let tally = Simulation::new(dungeon, Policy::best()).unwrap().run(1, 0..500).unwrap();
    assert!(
        (tally.rate() - win).abs() <= 4.5 * (win * (1.0 - win) / 500.0).sqrt() + 0.004,
        "{tally}, not {win}"
    );
    assert_eq!(tally.deaths().values().sum::<u64>(), tally.losses());
}

proptest! {
    #![proptest_config(seeded(cases(60)))]

    #[test]
    fn random_dungeons_agree_with_the_real_game(dungeon in any_dungeon()) {
        prop_assume!(agrees_with_the_real_game(&dungeon));
    }

    #[test]
    fn rust_monsters_agree_with_the_real_game(chimera in Chimera::any()) {
        // It looks at the fighters, so its decisions cannot be listed once for all healths.
        let bully = custom(5, |turn| match turn.hero().health() % 2 == 0 || turn.monster().health() == 1 {
            true => Strike::hit(turn.roll(roll!("1d3"))).poisoning(1),
            false => Strike::no_blow().healing(1),
        });
        let gate = Room::new("a").with_monster(bully).with_item(Item::new("Tea").with_health(2));
        let built = Dungeon::builder("Trial")
            .hero(Hero::default().with_health(7).with_attack(roll!("1d3")).with_defense(0).with_heals(1))
            .start("a")
            .goal("z")
            .room(gate.with_exit(Direction::North, "z"))
            .room(Room::new("z").with_monster(Chimera { health: chimera.health / 4 + 1, damage: 2, ..chimera }));
        prop_assert!(agrees_with_the_real_game(&built.build().unwrap()));
    }
}

#[test]
fn the_built_in_dungeon_and_the_abbey_have_their_known_odds() {
    let abbey = include_str!("../fixtures/v1/dungeons/drowned-abbey.toml");
    let abbey = Dungeon::from_toml(abbey, &Bestiary::standard()).unwrap();
    for (dungeon, wanted) in [(Dungeon::classic(), "0.958695868797"), (abbey, "0.985927049814")] {
        assert_eq!(format!("{:.12}", Solver::best().odds(&dungeon).unwrap().win()), wanted);
    }
}

fn first_commands(dungeon: &Dungeon) -> String {
    let (mut solver, mut play) = (Solver::best(), Playthrough::new(dungeon, 1));
    while let Some(best) = solver.actions(play.game()).unwrap().first().filter(|_| play.commands().len() < 30)
    {
        play.apply(best.action.clone()).unwrap();
    }
    play.commands().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn best_play_rests_only_as_much_as_it_must_and_searches_where_it_knows_to() {
    let spring = dungeon(
        "hero = { health = 30, starting_health = 5, heals = 0 }\nrooms.z.effect = -14\nrooms.well.effect = 5
         rooms.a.exits = { north = { to = 'z', secret = true }, east = 'well', west = 'idle' }\n[rooms.idle]",
    );
    assert_eq!(first_commands(&spring), "east, west, east, west, search, north");
}

/// Forty 2s in a row would kill: a risk of about one in a trillion.
#[test]
fn a_heal_is_not_spent_on_a_risk_of_one_in_a_trillion() {
    let long = dungeon(
        "hero = { health = 81, starting_health = 80, attack = 1, defense = 0, heals = 1 }
         rooms.a.exits.north = 'z'\nrooms.z.monsters = [{ kind = 'dragon', health = 41, attack = '1-2' }]",
    );
    let (mut solver, mut play) = (Solver::best(), Playthrough::new(&long, 1));
    play.apply("north".parse().unwrap()).unwrap();
    let commands = solver.actions(play.game()).unwrap();
    assert_eq!(
        commands.iter().map(|each| each.action.to_string()).collect::<Vec<_>>(),
        ["attack dragon", "heal"]
    );
    assert!(commands[0].turns < commands[1].turns);
}

const SIDE_ROOM: &str = "
    hero = { health = 20, attack = '1d6', defense = 0, heals = 0 }
    rooms.a.exits = { north = 'z', east = 'den' }
    rooms.den = { monsters = [{ kind = 'dragon', name = 'Rat', health = 2, attack = 1 }], items = [{ name = 'Axe', attack = 2 }] }
    rooms.z.monsters = [{ kind = 'dragon', name = 'The Ogre', health = 30, attack = '1d6' }]";

#[test]
fn a_room_can_be_avoided_and_a_misspelt_one_is_named() {
    let side = dungeon(SIDE_ROOM);
    let without = dungeon(&SIDE_ROOM.replace(", east = 'den'", ""));
    let mut avoiding = Solver::best().avoiding(&side, ["den"]).unwrap();
    assert_eq!(avoiding.odds(&side), Solver::best().odds(&without));
    assert!(avoiding.odds(&side).unwrap().win() < Solver::best().odds(&side).unwrap().win());
    let error = Solver::best().avoiding(&side, ["dem"]).unwrap_err();
    assert_eq!(error.to_string(), "there is no room `dem`; did you mean `den`?");
}

#[test]
fn tuning_finds_the_last_health_that_is_enough_or_says_why_not() {
    let (side, budget) = (dungeon(SIDE_ROOM), Budget::default());
    let win = |health: u32| {
        Solver::best().odds(&dungeon(&SIDE_ROOM.replace("30", &health.to_string()))).unwrap().win()
    };
    for wanted in [0.05, 0.5, 0.99, 1.0] {
        let tuning =
            Solver::best().with_budget(budget.clone()).tune(&side, "OGRE", Vary::Health, wanted).unwrap();
        assert!((tuning.win - win(tuning.value)).abs() < 1e-13);
        assert!(tuning.win > wanted - 1e-13 && win(tuning.value + 1) < wanted, "{tuning:?}");
        assert!(tuning.tried.contains_key(&(tuning.value - 1)));
        assert_eq!(tuning.tuned, dungeon(&SIDE_ROOM.replace("30", &tuning.value.to_string())));
    }
    assert!(matches!(
        Solver::best().with_budget(budget.clone()).tune(&side, "rat", Vary::Health, 0.01),
        Err(TuneError::Avoidable { .. })
    ));
    assert!(matches!(
        Solver::best().with_budget(budget.clone()).tune(&side, "rat", Vary::Health, 0.99),
        Err(TuneError::TooHard { .. })
    ));
    assert_eq!(
        Solver::best().with_budget(budget.clone()).tune(&side, "rat", Vary::Health, f64::NAN),
        Err(TuneError::BadChance)
    );
    assert!(
        Solver::best()
            .with_budget(budget.clone())
            .tune(&side, "rta", Vary::Health, 0.5)
            .unwrap_err()
            .to_string()
            .ends_with("did you mean `Rat`?")
    );
}

#[test]
fn a_dungeon_that_is_plainly_too_large_is_refused_at_once() {
    let huge = dungeon(
        "hero.health = 9000\nrooms.a.exits.north = 'z'\nrooms.z.monsters = [{ kind = 'dragon', health = 9000 }]",
    );
    let mut solver = Solver::best();
    assert_eq!(solver.odds(&huge), Err(SolveError::PastBudget(Limit::Memory(768 << 20).into())));
    assert!(solver.last_cost().work() < 1_000_000);
    let mut hurried = Solver::best().with_budget(Budget::default().with_work(1000));
    assert_eq!(hurried.odds(&Dungeon::classic()), Err(SolveError::PastBudget(Limit::Work(1000).into())));
}

#[test]
fn tuning_looks_across_the_range_where_a_longer_fight_helps() {
    // The hero has to drink 31 health to live through the trap, and loses 1 a round.
    let pasture = dungeon(
        "hero = { starting_health = 20, attack = 10, defense = 0, heals = 0, \
                  skills = [{ name = 'Bite', damage = 10, drain = true, uses = 6 }] }
         rooms.a = { monsters = [{ kind = 'dragon', name = 'Cow', health = 5, attack = 1 }], exits.north = 'z' }
         rooms.z.effect = -50",
    );
    let tuning = Solver::best().tune(&pasture, "cow", Vary::Health, 0.9).unwrap();
    assert_eq!((tuning.value, tuning.tried[&1]), (300, 0.0));
}

#[test]
fn tuning_stops_where_the_chance_levels_off() {
    let harmless = dungeon(
        "hero = { health = 9, heals = 0 }\nmonsters.m = { health = 9, attack = 1, moves = [{ text = 'Hm.' }] }
         rooms.a = { monsters = ['m'], exits.north = 'z' }\nrooms.z.effect = '-1d10'",
    );
    let error = Solver::best()
        .with_budget(Budget::default().with_work(1_000_000))
        .tune(&harmless, "m", Vary::Health, 0.5)
        .unwrap_err();
    assert!(
        matches!(error, TuneError::LevelsOff { .. }) && error.to_string().contains("is still 80.0%"),
        "{error}"
    );
}

#[test]
fn tuning_for_certainty_takes_no_small_risk_for_none() {
    // Only twenty ones in a row leave a monster of 21 health standing, and its blow kills.
    let lair = dungeon(
        "hero = { health = 1, attack = '20d6' }\nrooms.a.exits.north = 'z'\nrooms.z.monsters = ['dragon']",
    );
    assert_eq!(Solver::best().tune(&lair, "dragon", Vary::Health, 1.0).unwrap().value, 20);
}

#[test]
fn any_policy_has_exact_odds_in_a_dungeon_and_is_simulated_from_any_state() {
    let small = dungeon(
        "hero = { health = 12, heals = 1, defense = 0, attack = '1-4' }\nrooms.a.exits.north = 'z'
        rooms.z.monsters = [{ kind = 'dragon', health = 7, attack = '2-5' }]",
    );
    let mut play = Playthrough::new(&small, 1);
    play.apply("north".parse().unwrap()).unwrap();
    let mut wins = Vec::new();
    for policy in [
        Policy::best(),
        Policy::best().with_mistakes(0.3).unwrap(),
        Policy::rush().with_mistakes(0.3).unwrap(),
        Policy::rush(),
        Policy::random(),
    ] {
        let mut solver = Solver::new(policy.clone());
        let (win, rounds) = (solver.odds(play.game()).unwrap().win(), solver.rounds(play.game()).unwrap());
        assert_close(solver.odds(&small).unwrap().win(), win);
        assert_close(1.0 - solver.health_left(&small).unwrap().chance(&0), win);
        assert!(solver.actions(play.game()).unwrap()[0].value.win() > win - 1e-12);
        let mut watched = 0;
        let tally = Simulation::new(play.game(), policy)
            .unwrap()
            .run_with(1, 0..1000, |_, _, _| watched += 1)
            .unwrap();
        assert!((tally.rate() - win).abs() < 0.05 && (tally.mean_turns() - rounds).abs() < 0.3, "{tally:?}");
        assert_eq!(watched, tally.turns());
        wins.push(win);
    }
    assert!(wins[0] > wins[1] && wins[1] > wins[2] && wins[0] > wins[3], "{wins:?}");
}
