//! Our games, solved by enumerating their real `Game::apply`.

use proptest::prelude::*;
use rpg_core::arena::{self, Arena, ArenaGame};
use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::{Dice, SeededDice};
use rpg_core::maze::{Maze, MazeGame};
use rpg_core::monster::{Foe, Stats, Strike, Turn};
use rpg_core::odds::{Policy, Solvable, Solver};
use rpg_core::solve::{Analysis, Distribution, Ending, GameRules, Keyed, Rules, Side};
use rpg_core::{Game, Setup, chance, roll};

use crate::random_dungeon::any_fight;
use crate::support::{Chimera, custom, dungeon, seeded};

#[track_caller]
fn assert_exact(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-12 * wanted.max(1.0), "{got}, expected {wanted}");
}

fn assert_same_health(got: &Distribution, wanted: &Distribution<u32>) {
    assert_eq!(got.iter().len(), wanted.iter().len());
    got.iter().for_each(|(health, chance)| assert_exact(chance, wanted.chance(health)));
}

/// Compares best play and random play. `seen` is a game as the solver is asked about it.
fn assert_agree<G, S>(game: &G, seen: fn(&G) -> &S)
where
    G: Game<Command = S::Action> + Eq + std::hash::Hash,
    S: Solvable,
{
    let real = || Analysis::new(GameRules::<G>::new());
    for (policy, mut real) in
        [(Policy::best(), real()), (Policy::random(), real().with_policy(Side::Player, Policy::random()))]
    {
        let mut solver = Solver::new(policy);
        assert_exact(solver.odds(seen(game)).unwrap().win(), real.odds(game).unwrap().win());
        let (ours, theirs) = (solver.actions(seen(game)).unwrap(), real.actions(game).unwrap());
        assert_eq!(ours.len(), theirs.len());
        for each in theirs {
            assert_exact(
                ours.iter().find(|our| our.action == each.action).unwrap().value.win(),
                each.value.win(),
            );
        }
    }
    let rounds = real().with_policy(Side::Player, Policy::random()).expected(game, |_, _, _| 1.0);
    match (Solver::new(Policy::random()).rounds(seen(game)), rounds) {
        (Ok(ours), Ok(theirs)) => assert_exact(ours, theirs),
        (ours, theirs) => assert_eq!(ours, theirs),
    }
}

type KeyedArena = Keyed<ArenaGame, ([u32; 4], bool)>;

/// Gold and kills are left out, since they change nothing.
fn keyed(game: ArenaGame) -> KeyedArena {
    Keyed::new(game, |game| {
        let numbers = [game.hero().health(), game.magic(), game.monster().health(), game.position().memory()];
        (numbers, game.foe().name() == "Chimera")
    })
}

/// An arena game up to the end of the fight in hand.
struct OneFight;

impl Rules for OneFight {
    type State = (KeyedArena, bool);
    type Action = arena::Action;

    fn ending(&self, (game, is_over): &Self::State) -> Option<Ending> {
        GameRules::new().ending(game).or(is_over.then_some(Ending::Drawn))
    }

    fn actions(&self, (game, _): &Self::State) -> impl IntoIterator<Item = arena::Action> {
        game.legal()
    }

    fn step(&self, (game, is_over): &mut Self::State, &action: &arena::Action, dice: &mut impl Dice) {
        let events = game.apply(action, dice).unwrap();
        *is_over = events.iter().any(|event| matches!(event, arena::Event::Encountered { .. }));
    }
}

fn small_chimera() -> impl Strategy<Value = Chimera> {
    Chimera::any().prop_map(|any| Chimera { health: 2 + any.health / 5, damage: any.damage.min(3), ..any })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_fight_is_solved_as_it_is_played(monster in small_chimera(), heals in 0..3_u32) {
        let hero = Hero::default().with_health(7).with_attack(roll!("1-3")).with_defense(0).with_heals(heals);
        let fight = Fight::new(hero, monster).unwrap().with_hero_health(5).unwrap();
        assert_agree(&fight, |fight| fight);

        let mut real = Analysis::new(GameRules::new());
        assert_exact(Solver::best().rounds(&fight).unwrap(), real.expected(&fight, |_, _, _| 1.0).unwrap());
        let health = real.endings(&fight).unwrap().map(|fight| fight.hero().health());
        assert_same_health(&Solver::best().health_left(&fight).unwrap(), &health);
    }

    #[test]
    fn a_fight_with_skills_is_solved_as_it_is_played(fights in prop::collection::vec(any_fight(), 4)) {
        fights.iter().for_each(|fight| assert_agree(fight, |fight| fight));
    }

    #[test]
    fn an_arena_is_solved_as_it_is_played(monster in small_chimera(), seed: u64) {
        let rat = crate::support::custom(2, |turn| rpg_core::monster::Strike::hit(turn.roll(roll!("0-1"))));
        let arena = Arena::builder().hero(Stats::new(5, roll!("1-2"))).magic(1).hoard(roll!("1-2"));
        let arena = arena.spawn(2, rat).boss(1, monster).build().unwrap();
        let game = keyed(arena.start(&mut SeededDice::new(seed)));
        assert_agree(&game, |game| game.position());

        let opening = Analysis::new(GameRules::new()).average(|dice| keyed(arena.start(dice))).unwrap();
        assert_exact(Solver::best().odds(&arena.opening()).unwrap().win(), opening.win());

        let health = Solver::new(Policy::random()).health_left(game.position()).unwrap();
        let endings = Analysis::new(OneFight).with_policy(Side::Player, Policy::random()).endings(&(game, false)).unwrap();
        assert_same_health(&health, &endings.map(|(game, _)| game.hero().health()));
    }
}

#[test]
fn a_dungeon_is_won_by_the_safe_way_round() {
    let dungeon = dungeon(
        "rooms.a.exits = { north = { to = 'z', key = 'Key' }, west = 'trap', east = 'b' }
         rooms.trap.effect = -100\nrooms.b.items = ['Key']\n[rooms.z]",
    );
    let game = dungeon.start(&mut SeededDice::new(0));
    let mut best = Analysis::new(GameRules::new());
    assert_eq!(best.odds(&game).unwrap().win(), 1.0);
    assert_eq!(best.best_action(&game).unwrap().unwrap().to_string(), "east");

    // East, take, west, north: a death costs more than the walk.
    let cost =
        |_: &_, _: &_, after: &_| if Game::status(after) == rpg_core::Status::Lost { 99.0 } else { 1.0 };
    assert_eq!(Analysis::lowest(GameRules::new(), cost).total(&game), Ok(4.0));
}

/// A walk at random to the far end of a corridor of n steps takes n² of them.
#[test]
fn a_maze_is_walked_straight_or_at_random() {
    let maze: Maze = "+---+---+---+---+\n| S           G |\n+---+---+---+---+".parse().unwrap();
    let game = Keyed::new(MazeGame::new(&maze), |game| (game.player(), game.treasures_left()));
    let moves = || Analysis::lowest(GameRules::new(), |_, _, _| 1.0);
    assert_eq!(moves().total(&game), Ok(3.0));
    assert_exact(moves().with_policy(Side::Player, Policy::random()).total(&game).unwrap(), 9.0);
}

/// The solver asks a monster for its moves only once, if it can. These stray from that on their highest roll alone.
#[test]
fn a_monster_that_is_seldom_special_is_still_solved_as_it_plays() {
    let specials: [fn(&mut Turn<'_>) -> Strike; 5] = [
        |_| Strike::hit(9).draining(),
        |turn| Strike::hit(turn.hero().health() / 2),
        |turn| Strike::hit(turn.roll_attack()),
        |turn| if turn.chance(chance!(1 in 3)) { Strike::hit(9) } else { Strike::miss() },
        |turn| {
            turn.remember(1);
            Strike::miss()
        },
    ];
    for special in specials {
        let monster = custom(20, move |turn| match turn.roll_attack() {
            4 => special(turn),
            points => Strike::hit(points).times(1 + 2 * turn.memory()),
        });
        let hero = Hero::default().with_health(12).with_defense(0).with_attack(roll!("1d6"));
        let fight = Fight::new(hero, Foe::new(monster).with_attack(roll!("1d4"))).unwrap();
        assert_agree(&fight, |fight| fight);
    }
}
