//! What each skill and item is worth, against games that are written without it.

use proptest::prelude::*;
use rpg_core::arena::{self, Arena};
use rpg_core::combat::Hero;
use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::{Encounter, EncounterGame};
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Ability, Policy, Solver};
use rpg_core::simulation::{ActionReport, Answer};
use rpg_core::solve::{Analysis, Budget, GameRules, Side, SolveError};
use rpg_core::{Setup, dice::SeededDice};

use crate::random_dungeon::any_dungeon;
use crate::random_story::{Danger, any_story};
use crate::support::{assert_close, cases, dungeon, seeded};

fn all(
    reports: impl Iterator<Item = Result<ActionReport<Ability>, SolveError>>,
) -> Vec<ActionReport<Ability>> {
    reports.map(Result::unwrap).collect()
}

fn names(abilities: &[Ability]) -> Vec<&str> {
    abilities.iter().map(Ability::name).collect()
}

const PARTS: [&str; 5] = [
    "skills = [{ name = 'Smite', damage = '2d6', uses = 1 }]",
    "heals = 1",
    "escapes = 1",
    ", attack = 2",
    ", use = { heal = 4 }",
];

/// With all the parts but one. The sword is a key too, and the room to the east has a second salve.
fn crypt(lacks: Option<usize>) -> Dungeon {
    let none = ["", "heals = 0", "", "", ""];
    let [smite, heals, escapes, boost, salve] =
        std::array::from_fn(|at| if lacks == Some(at) { none[at] } else { PARTS[at] });
    dungeon(&format!(
        "[hero]\nhealth = 10\nattack = '1d4'\ndefense = 0\n{smite}\n{heals}\n{escapes}
        [rooms.a]
        items = [{{ name = 'Sword'{boost} }}, {{ name = 'Salve'{salve} }}, 'Pebble']
        exits = {{ east = 'b', north = {{ to = 'z', key = 'Sword' }} }}
        [rooms.b]
        monsters = [{{ kind = 'ogre', health = 2, drops = [{{ name = 'salve'{salve} }}] }}]
        [rooms.z]
        monsters = ['ogre']
        [monsters.ogre]\nhealth = 28\nattack = '1d6'"
    ))
}

#[test]
fn a_dungeon_without_something_is_the_one_that_was_written_so() {
    assert_eq!(names(&crypt(None).abilities()), ["Smite", "heals", "escapes", "Sword", "Salve"]);
    for avoided in [None, Some("b")] {
        let solver = |dungeon| Solver::best().avoiding(&dungeon, avoided).unwrap();
        let win = |lacks| solver(crypt(lacks)).odds(&crypt(lacks)).unwrap().win();
        for (at, report) in all(solver(crypt(None)).each_ability(&crypt(None)).unwrap()).iter().enumerate() {
            assert!(matches!((&report.without, &report.uses), (Answer::Exact(_), Answer::Exact(_))));
            assert_close(report.without.win(), win(Some(at)));
            assert_close(report.cost.mean(), win(None) - win(Some(at)));
            assert_eq!(report.key.can_be_used(), report.key.name() != "Sword");
        }
    }
}

/// Careful play is best play in so small a dungeon, and its uses are counted in games.
fn check_uses(dungeon: &Dungeon) -> Result<(), TestCaseError> {
    let budget = Budget::default().with_work(40_000_000);
    let mut best = Solver::best().with_budget(budget.clone().with_work(budget.work() / 10));
    prop_assume!(best.odds(dungeon).is_ok_and(|odds| odds.win() > 0.0));
    let mut best = best.with_budget(budget.clone());
    let mut careful = Solver::new(Policy::careful()).with_budget(budget);
    let reports = best.each_ability(dungeon).unwrap().zip(careful.each_ability(dungeon).unwrap());
    for (exact, rough) in reports.take(4) {
        let (exact, rough) = (exact.unwrap(), rough.unwrap());
        let margin = 0.02 + 2.0 * (rough.uses.interval().end() - rough.uses.mean());
        let is_near = (exact.uses.mean() - rough.uses.mean()).abs() <= margin;
        prop_assert!(is_near, "{}\n{}", exact, rough);
        prop_assert!(*exact.cost.interval().end() > -1e-9, "{}", exact);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(cases(12)))]

    #[test]
    fn exact_uses_are_those_of_real_games(dungeon in any_dungeon()) {
        check_uses(&dungeon)?;
    }

    #[test]
    fn so_are_those_in_a_story(story in any_story(Danger::Plain)) {
        check_uses(&story)?;
    }
}

proptest! {
    #![proptest_config(seeded(cases(3)))]

    #[test]
    fn every_kind_of_careful_play_copes_with_a_loss(
        dungeon in prop_oneof![any_dungeon(), any_story(Danger::Plain), any_story(Danger::Tabletop)],
    ) {
        let mut solver = Solver::best().with_budget(Budget::default().with_work(200_000).with_memory(1));
        for report in solver.each_ability(&dungeon).unwrap().take(2) {
            prop_assert!(report.unwrap().cost.mean().abs() <= 1.0);
        }
    }
}

#[test]
fn an_item_that_the_story_watches_is_counted_too() {
    let story = dungeon(
        "hero = { health = 10, heals = 0 }
        rooms.a = { items = [{ name = 'Flask', use = { heal = 5 } }], exits = { north = 'b' } }
        rooms.b = { effect = -6, exits = { north = { to = 'z', when = 'not has(Flask)' } } }
        rooms.z = { effect = -6 }",
    );
    let [flask] = &all(Solver::best().each_ability(&story).unwrap())[..] else { panic!() };
    assert_eq!((flask.uses.mean(), flask.cost.mean()), (1.0, 1.0), "{flask}");
}

#[test]
fn careful_play_plans_for_what_is_gone() {
    let exact = all(Solver::best().each_ability(&crypt(None)).unwrap());
    let budget = Budget::default().with_work(20_000_000).with_memory(1);
    let rough = all(Solver::best().with_budget(budget).each_ability(&crypt(None)).unwrap());
    for (exact, rough) in exact.iter().zip(&rough) {
        assert!(matches!((&rough.without, &rough.cost), (Answer::AtLeast(_), Answer::About(_))));
        assert!((rough.without.win() - exact.without.win()).abs() < 0.05, "{exact}\n{rough}");
        assert!(rough.cost.interval().contains(&rough.cost.mean()));
    }
}

fn encounter(ann: &str, bo: &str) -> Encounter {
    let text = format!(
        "title = 'Trial'
        party = [{{ name = 'Ann', health = 6, attack = '1d3', {ann} }}, {{ name = 'Bo', health = 4, attack = 1, {bo} }}]
        foes = ['ogre']
        monsters.ogre = {{ health = 16, attack = '1d4', picks = 'first' }}"
    );
    Encounter::from_toml(&text, &Bestiary::standard()).unwrap()
}

#[test]
fn a_party_loses_one_members_move_at_a_time() {
    let smite = "skills = [{ name = 'Smite', damage = '1d6', uses = 1 }]";
    let whole = encounter(smite, smite);
    let reports = all(Solver::best().each_ability(&whole).unwrap());
    let written = [encounter("heals = 0", smite), encounter(smite, "heals = 0")];
    let mut general = Analysis::new(GameRules::new());
    let by_mover = |game: &EncounterGame, command: &rpg_core::encounter::Command| {
        command.to_string().starts_with("use").then(|| game.turn())
    };
    let studied =
        general.study(&whole.start(&mut SeededDice::new(0))).actions(Side::Player, by_mover).unwrap();
    for (at, (report, written)) in reports.iter().zip(&written).enumerate() {
        assert_eq!(report.key.owner(), whole.party()[at].name());
        assert_close(report.without.win(), Solver::best().odds(written).unwrap().win());
        assert_close(
            report.cost.mean(),
            studied.iter().find(|each| each.key == Some(at)).unwrap().cost.mean(),
        );
        assert!(report.cost.mean() > 0.01 && (0.5..=1.0 + 1e-12).contains(&report.uses.mean()), "{report}");
    }
    assert_eq!(reports.len(), 2);
}

#[test]
fn a_spell_goes_at_every_level_and_a_combo_keeps_its_parts() {
    let bolt =
        "slots = [1, 1], skills = [{ name = 'Bolt', damage = '1d4', slot = 1, higher = { damage = '1d4' } }]";
    let jabs =
        "skills = [{ name = 'Jab', damage = 2 }, { name = 'Flurry', combo = ['Jab', 'Jab'], uses = 1 }]";
    let whole = encounter(bolt, jabs);
    assert_eq!(names(&whole.abilities()), ["Bolt", "Jab", "Flurry"]);
    let reports = all(Solver::best().each_ability(&whole).unwrap());
    let win = |ann, bo| Solver::best().odds(&encounter(ann, bo)).unwrap().win();
    assert!(reports[0].uses.mean() > 1.0);
    assert_close(reports[0].without.win(), win("heals = 0", jabs));
    assert_close(reports[1].without.win(), win(bolt, "skills = [{ name = 'Flurry', damage = 4, uses = 1 }]"));
}

#[test]
fn an_estimate_does_not_go_again_over_what_is_never_used() {
    let whole = encounter(
        "skills = [{ name = 'Smite', damage = 9, uses = 1 }]",
        "skills = [{ name = 'Tap', damage = 0 }]",
    );
    let mut careful = Solver::new(Policy::careful());
    let reports = all(careful.each_ability(&whole).unwrap());
    assert!(*reports[0].cost.interval().start() > 0.1, "{}", reports[0]);
    assert_eq!(
        (reports[1].uses.mean(), &reports[1].without),
        (0.0, &careful.odds_or_estimate(&whole).unwrap())
    );
    assert!((0.001..0.01).contains(reports[1].cost.interval().end()));
}

#[test]
fn a_hero_with_nothing_has_only_items() {
    let bare = crypt(None).to_builder().hero(Hero::default().with_heals(0)).build().unwrap();
    assert_eq!(names(&bare.abilities()), ["Sword", "Salve"]);
}

#[test]
fn the_arena_without_magic_is_the_arena_with_no_mp() {
    let position = Arena::classic().opening().with_hero_health(40).unwrap();
    let reports = Solver::best().each_action(&position).unwrap();
    let magic = reports.iter().find(|report| report.key == arena::Action::Magic).unwrap();
    assert_close(
        magic.without.win(),
        Solver::best().odds(&position.clone().with_magic(0).unwrap()).unwrap().win(),
    );
    let uses: f64 = reports.iter().map(|report| report.uses.mean()).sum();
    assert!((uses - Solver::best().rounds(&position).unwrap()).abs() < 1e-9);
    assert!(matches!(Solver::new(Policy::random()).each_action(&position), Err(SolveError::Unsupported(_))));
}
