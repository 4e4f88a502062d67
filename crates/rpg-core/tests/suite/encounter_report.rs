//! What a game master is told beside the chance of a win, and what a player is taught.

use rpg_core::dice::{ScriptedDice, SeededDice};
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Bestiary, Targeting};
use rpg_core::odds::{Outlook, Solver, Verdict, WhatIf};
use rpg_core::solve::Budget;
use rpg_core::view::Fate;
use rpg_core::{Game, Setup};

use crate::encounter::melee;
use crate::support::assert_close;

fn skirmish(picks: &str) -> Encounter {
    melee(
        "health = 12, attack = '1d6', to_hit = 4, skills = [{ name = 'Blast', damage = 4, targets = 'all', uses = 1 }]",
        "health = 7, attack = '1d4', skills = [{ name = 'Cure', heal = 5, ally = true, revive = true, uses = 1 }]",
        &format!("health = 10, attack = '1d6', to_hit = 3, picks = '{picks}'"),
    )
}

/// With too little memory for any table, so that careful play has to practise.
fn learning() -> Budget {
    Budget::default().with_memory(1000).with_work(60_000_000)
}

#[track_caller]
fn assert_near(got: &Outlook, wanted: &Outlook, within: f64) {
    let figures = |outlook: &Outlook| {
        let members = outlook.party.iter().flat_map(|member| {
            [member.falls, member.dies].into_iter().chain(member.spent.iter().map(|spent| spent.mean))
        });
        Vec::from_iter([outlook.wipe, outlook.death, outlook.fall].into_iter().chain(members))
    };
    let (got, wanted) = (figures(got), figures(wanted));
    let is_near = got.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() < within);
    assert!(is_near && got.len() == wanted.len(), "{got:?}, expected {wanted:?}");
}

#[test]
fn simulated_games_bear_out_the_exact_deaths_and_costs() {
    let (encounter, mut solver) = (skirmish("random"), Solver::best());
    let exact = solver.outlook(&encounter).unwrap();
    assert!((exact.wipe - solver.odds(&encounter).unwrap().risk()).abs() < 1e-5);
    assert!(exact.wipe < exact.death && exact.death < exact.fall, "{exact:?}");
    let simulated = Outlook::of_games(&encounter, &solver.simulate(&encounter, 1, 0..20_000).unwrap());
    assert_near(&simulated, &exact, 0.012);
    assert_eq!((exact.games, simulated.games), (None, Some(20_000)));
}

#[test]
fn the_verdict_goes_by_the_worst_that_is_likely() {
    let verdict = |ann, bo, wolf| Solver::best().outlook(&melee(ann, bo, wolf)).unwrap().verdict();
    assert_eq!(verdict("", "", ""), Verdict::Easy);
    assert_eq!(verdict("health = 5", "", ""), Verdict::Deadly);
    assert_eq!(verdict("health = 5", "health = 5", ""), Verdict::Overwhelming);
    // A battle that cannot be won is not easy for being safe.
    assert_eq!(verdict("", "", "dodge = 1, moves = [{ name = 'wait' }]"), Verdict::Overwhelming);
    let mut outlook = Solver::best().outlook(&melee("", "", "")).unwrap();
    for (death, fall, verdict) in
        [(0.0, 0.1, Verdict::Medium), (0.0, 0.5, Verdict::Hard), (0.05, 0.05, Verdict::Hard)]
    {
        (outlook.death, outlook.fall) = (death, fall);
        assert_eq!(outlook.verdict(), verdict);
    }
}

#[test]
fn other_picks_are_exact_where_they_fit_and_else_played_by_what_was_learnt() {
    let (encounter, change) = (skirmish("random"), WhatIf::FoesPick(Targeting::Weakest));
    let wanted = Solver::best().outlook(&skirmish("weakest")).unwrap();
    assert_eq!(Solver::best().what_if(&encounter, change).unwrap(), wanted);

    let mut careful = Solver::best().with_budget(learning());
    let answer = careful.odds_or_estimate(&encounter).unwrap();
    let rough = careful.what_if(&encounter, change).unwrap();
    assert!(rough.games.is_some() && (rough.wipe - wanted.wipe).abs() < 0.1, "{rough:?} for {wanted:?}");
    assert_eq!(careful.odds_or_estimate(&encounter).unwrap(), answer);
    assert!(careful.what_if(&encounter, WhatIf::Mistakes(1.0)).unwrap().wipe > 1.0 - answer.win());
    assert!(careful.what_if(&encounter, WhatIf::Mistakes(2.0)).is_err());
}

#[test]
fn a_first_look_is_a_few_hundred_games_near_the_answer() {
    let (encounter, mut solver) = (skirmish("random"), Solver::best());
    let look = solver.first_look(&encounter).unwrap();
    assert_eq!(look.tally().unwrap().games(), 400);
    assert!((look.win() - solver.odds(&encounter).unwrap().win()).abs() < 0.08);
}

#[test]
fn an_area_catches_no_more_than_there_are() {
    let wolf = "moves = [{ name = 'Howl', damage = 1, targets = 5 }, { name = 'Nip', damage = 1 }]";
    let areas = melee("skills = [{ name = 'Blast', damage = 4, targets = 'all' }]", "", wolf).areas();
    let listed = Vec::from_iter(areas.iter().map(|area| (&*area.fighter, &*area.name, area.catches)));
    assert_eq!(listed, [("Ann", "Blast", 2), ("wolf", "Howl", 2)]);
    let turn = "skills = [{ name = 'Turn', damage = 4, targets = 6, when = ['target undead'] }]";
    assert_eq!(["", "tags = ['undead']"].map(|wolf| melee(turn, "", wolf).areas().len()), [0, 1]);
}

#[test]
fn a_lesson_sets_the_advice_beside_what_would_tempt_a_player() {
    let game = skirmish("random").start(&mut SeededDice::new(1));
    let exact = Solver::best().lesson(&game).unwrap();
    assert_eq!(Some(&exact.weighed[0].command), exact.advice.action.as_ref());
    assert!(exact.then.is_empty());
    let blast = exact.weighed.iter().find(|each| each.command.to_string() == "use blast").unwrap();
    // It hits each of two wolves three times in four.
    assert!((blast.forecast.damage - 6.0).abs() < 0.2, "{blast:?}");

    let rough = Solver::best().with_budget(learning()).lesson(&game).unwrap();
    assert_eq!(rough.weighed.len(), 2);
    for each in &rough.weighed {
        let wanted = exact.advice.actions.iter().find(|known| known.action == each.command).unwrap();
        assert!(
            each.answer.tally().is_some() && (each.answer.win() - wanted.value.win()).abs() < 0.1,
            "{each:?}"
        );
    }
}

/// Ann falls to the first bite. Bo needs four turns to win, so she makes up to three death saves.
fn bleeding() -> Encounter {
    let ann = "health = 5, attack = 0, death_saves = true";
    melee(ann, "health = 99, attack = 8", "health = 16")
}

#[test]
fn a_member_with_death_saves_can_fall_and_live() {
    let (encounter, mut solver) = (bleeding(), Solver::best());
    let outlook = solver.outlook(&encounter).unwrap();
    assert_eq!((outlook.wipe, outlook.party[1].dies), (0.0, 0.0));
    assert_close(outlook.fall, 1.0);
    assert_close(outlook.death, outlook.party[0].dies);
    assert!(outlook.death > 0.1 && outlook.death < 0.5, "{outlook:?}");
    assert_near(
        &Outlook::of_games(&encounter, &solver.simulate(&encounter, 1, 0..20_000).unwrap()),
        &outlook,
        0.012,
    );
}

#[test]
fn a_view_tells_the_dying_from_the_dead() {
    let (mut seen, encounter) = (Vec::new(), bleeding());
    for seed in 0..40 {
        let dice = &mut SeededDice::new(seed);
        let mut game = encounter.start(dice);
        while let Some(command) = game.legal().into_iter().next() {
            game.apply(command, dice).unwrap();
            let ann = game.view().party.remove(0).fighter;
            assert_eq!(ann.fate.is_some(), ann.health == 0);
            seen.extend(ann.fate.inspect(|fate| assert_eq!(ann.conditions[0].label, fate.to_string())));
        }
    }
    for fate in [Fate::Dying { passed: 1, failed: 1 }, Fate::Stable, Fate::Dead] {
        assert!(seen.contains(&fate), "{fate}");
    }
}

/// Only both spells, and a jab after each, win before the second bite.
fn caster() -> Encounter {
    let ann = "health = 11, attack = 1, slots = [1, 1], pools = [{ name = 'ki', size = 3 }, { name = 'wind', size = 1, refills = 'own turn' }], \
        skills = [{ name = 'Bolt', damage = 8, slot = 1, higher = { damage = 10 } }, { name = 'Jab', damage = 1, takes = 'bonus', cost = 'ki' }]";
    let text = format!(
        "title = 'T'\nparty = [{{ name = 'Ann', {ann} }}]\nfoes = ['wolf']\nmonsters.wolf = {{ health = 28, attack = 6 }}"
    );
    Encounter::from_toml(&text, &Bestiary::standard()).unwrap()
}

#[test]
fn what_the_winning_blow_spends_is_counted_and_what_refills_is_not() {
    let (encounter, mut solver) = (caster(), Solver::best());
    let exact = solver.outlook(&encounter).unwrap();
    let mut spent = Vec::from_iter(exact.party[0].spent.iter().map(|each| (each.size, each.mean)));
    spent.sort_by_key(|&(size, _)| size);
    assert_eq!(spent, [(1, 1.0), (1, 1.0), (3, 2.0)]);
    assert_near(&Outlook::of_games(&encounter, &solver.simulate(&encounter, 1, 0..3).unwrap()), &exact, 1e-9);
    // What was solved for that is still good.
    assert_eq!(solver.odds(&encounter).unwrap().win(), 1.0);
}

#[test]
fn a_lesson_gives_the_rest_of_the_turn_and_a_view_what_is_left_of_it() {
    let dice = &mut ScriptedDice::default();
    let mut game = caster().start(dice);
    let lesson = Solver::best().lesson(&game).unwrap();
    let line = Vec::from_iter(lesson.advice.action.iter().chain(&lesson.then).map(ToString::to_string));
    assert!(
        line.len() == 2 && line.join(" ").contains("bolt") && line.contains(&"use jab on wolf".into()),
        "{line:?}"
    );

    game.apply("use bolt at level 2".parse().unwrap(), dice).unwrap();
    let view = game.view();
    let left = view.turn_left.unwrap();
    assert_eq!((left.actions, left.bonus, left.slot), (0, Some(true), Some(false)));
    let slots = view.party[0].fighter.supplies.iter().filter_map(|each| Some((each.level?, each.left)));
    assert_eq!(Vec::from_iter(slots), [(1, 1), (2, 0)]);
    assert_eq!(Vec::from_iter(view.party[0].moves.iter().map(|each| each.base)), [None, None, Some(0)]);
}
