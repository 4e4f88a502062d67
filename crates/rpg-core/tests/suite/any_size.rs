//! One answer and one player, at any size.

use rpg_core::arena::Arena;
use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::{Dice, SeededDice};
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::monster::Dragon;
use rpg_core::odds::{Policy, Solvable, Solver, TuneError, Vary};
use rpg_core::simulation::{Answer, AnyGame, Simulation};
use rpg_core::solve::{Analysis, Budget, Ending, GameRules, Rules, RulesGame, Side, SolveError, TreeSearch};
use rpg_core::{Game, Setup};

fn hurried<G: Solvable>(_: &G) -> Solver<G::State, G::Action> {
    Solver::best().with_budget(Budget::default().with_work(200_000))
}

fn estimated(answer: Answer) -> rpg_core::simulation::Tally {
    let Answer::AtLeast(tally) = answer else { panic!("{answer} is no floor") };
    tally
}

#[test]
fn no_game_is_refused_for_size() {
    fn floor(game: &impl Solvable) -> (f64, f64) {
        let mut solver = Solver::best().with_budget(Budget::default().with_work(1000));
        let answer = solver.odds_or_estimate(game).unwrap();
        assert!(matches!(solver.why_not_exact(), Some(SolveError::PastBudget(_))));
        estimated(answer).interval().into_inner()
    }
    let fight = Fight::new(Hero::default(), Dragon).unwrap();
    let exact = Solver::best().odds(&fight).unwrap();
    assert_eq!(Solver::best().odds_or_estimate(&fight), Ok(Answer::Exact(exact)));
    let (low, high) = floor(&fight);
    assert!(low <= exact.win() && high > exact.win() - 0.1, "{low} to {high} for {exact}");
    let arena = Arena::classic().opening();
    assert!(floor(&arena).0 <= Solver::best().odds(&arena).unwrap().win());
    for (low, high) in [floor(&Dungeon::classic()), floor(&Encounter::toll_bridge())] {
        assert!(high - low <= 0.04, "{low} to {high}");
    }
}

#[test]
fn odds_advice_and_a_simulation_have_one_player() {
    let encounter = Encounter::toll_bridge();
    let odds = estimated(hurried(&encounter).odds_or_estimate(&encounter).unwrap());
    let simulation = Simulation::new(&encounter, hurried(&encounter)).unwrap();
    let simulated = simulation.run(1, 0..odds.games()).unwrap();
    assert_eq!((simulated.wins(), simulated.turns()), (odds.wins(), odds.turns()));

    let game = encounter.start(&mut SeededDice::new(1));
    let advice = hurried(&game).advice(&game).unwrap();
    let (advised, mut first) = (estimated(advice.answer), None);
    let simulation = Simulation::new(&game, hurried(&game)).unwrap();
    let simulated = simulation.run_with(1, 0..advised.games(), |_, command, _| {
        first.get_or_insert_with(|| command.clone());
    });
    assert_eq!((simulated.unwrap().turns(), first), (advised.turns(), advice.action));
}

#[test]
fn tuning_past_the_budget_gives_the_figure_that_odds_then_gives() {
    let dungeon = Dungeon::classic();
    let tuning = hurried(&dungeon).tune(&dungeon, "troll", Vary::Health, 0.5).unwrap();
    assert!(tuning.is_estimate);
    assert_eq!(hurried(&dungeon).odds_or_estimate(&tuning.tuned).unwrap().win(), tuning.win);
}

#[test]
fn what_a_refusal_to_tune_offers_can_be_had() {
    let rooms = "rooms.a.exits.north = 'b'\nrooms.b = { effect = '-1d107', exits.north = 'z' }
        rooms.z.monsters = ['troll']";
    let dungeon = crate::support::dungeon(rooms);
    let refusal = Solver::best().tune(&dungeon, "troll", Vary::Health, 0.99).unwrap_err();
    assert!(matches!(refusal, TuneError::TooHard { .. }), "{refusal}");
    let words = refusal.to_string();
    let offer: f64 = words.split_once("Ask for ").unwrap().1.split_once('%').unwrap().0.parse().unwrap();
    assert!(Solver::best().tune(&dungeon, "troll", Vary::Health, offer / 100.0).is_ok(), "{words}");
}

#[test]
fn threads_change_no_estimate() {
    let (encounter, budget) = (Encounter::toll_bridge(), Budget::default().with_work(2_000_000));
    let answer = |budget| Solver::new(Policy::careful()).with_budget(budget).odds_or_estimate(&encounter);
    let threaded = budget.clone().with_threads(|jobs| {
        std::thread::scope(|scope| {
            for half in jobs.rchunks_mut(jobs.len().div_ceil(2).max(1)) {
                scope.spawn(|| half.iter_mut().rev().for_each(|job| job()));
            }
        });
    });
    assert_eq!(answer(threaded).unwrap(), answer(budget).unwrap());
}

#[test]
fn careful_play_is_refused_where_it_would_be_weaker() {
    let encounter = Encounter::toll_bridge();
    let by_commands = Simulation::new(&AnyGame(&encounter), Policy::careful()).unwrap().run(1, 0..1);
    assert!(matches!(by_commands, Err(SolveError::Unsupported(_))));
    assert!(matches!(
        Solver::new(Policy::careful()).odds(&Dungeon::classic()),
        Err(SolveError::Unsupported(_))
    ));
    let mut analysis = Analysis::new(GameRules::new()).with_policy(Side::Player, Policy::careful());
    let game = encounter.start(&mut SeededDice::new(1));
    assert!(game.legal().len() > 1 && matches!(analysis.odds(&game), Err(SolveError::Unsupported(_))));
}

/// Each side takes from one to three of the sticks, and whoever takes the last wins. No die is rolled.
#[derive(Clone, Copy)]
struct Nim;

impl Rules for Nim {
    type State = (u32, Side);
    type Action = u32;

    fn ending(&self, &(sticks, mover): &Self::State) -> Option<Ending> {
        (sticks == 0).then_some(if mover == Side::Opponent { Ending::Won } else { Ending::Lost })
    }

    fn actions(&self, state: &Self::State) -> impl IntoIterator<Item = u32> {
        1..=state.0.min(3)
    }

    fn step(&self, state: &mut Self::State, taken: &u32, _: &mut impl Dice) {
        *state = (state.0 - taken, if state.1 == Side::Player { Side::Opponent } else { Side::Player });
    }

    fn mover(&self, state: &Self::State) -> Side {
        state.1
    }
}

#[test]
fn a_search_plays_each_game_on_its_own_dice() {
    let (start, search) = ((30, Side::Player), || Policy::search(TreeSearch::new(Nim).with_steps(30)));
    let analysis =
        Analysis::new(Nim).with_policy(Side::Player, search()).with_policy(Side::Opponent, search());
    let tally = Simulation::new(&start, analysis).unwrap().run(1, 0..200).unwrap();
    assert!((0.2..0.8).contains(&tally.rate()), "{tally}");

    let game = RulesGame::new(Nim, start);
    let keyed = rpg_core::solve::Keyed::new(game, |game| *game.state());
    struct Start<G>(G);
    impl<G: Game> Setup for Start<G> {
        type Game = G;

        fn start(&self, _: &mut dyn Dice) -> G {
            self.0.clone()
        }
    }
    let search = Policy::search(TreeSearch::new(GameRules::new()).with_steps(30));
    let tally = Simulation::new(&AnyGame(&Start(keyed)), search).unwrap().run(1, 0..100).unwrap();
    assert!((0.2..0.8).contains(&tally.rate()), "{tally}");
}
