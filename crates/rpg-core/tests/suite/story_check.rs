//! The story checker, against a list of every state of the real game.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Event};
use rpg_core::monster::Bestiary;
use rpg_core::odds::check_story;
use rpg_core::solve::outcomes;
use rpg_core::{Game, Setup, Status};

use crate::random_story::{Danger, any_story};
use crate::support::{cases, seeded};

#[expect(clippy::mutable_key_type, reason = "a game hashes only its state")]
fn sequels(game: &DungeonGame, command: &Command, told: &mut HashSet<String>) -> HashSet<DungeonGame> {
    let play = |dice: &mut rpg_core::solve::ExhaustiveDice| {
        let mut next = game.clone();
        let events = next.apply(command.clone(), dice).ok()?;
        Some((next, Vec::from_iter(events.iter().map(Event::to_string))))
    };
    let all = outcomes(play).unwrap();
    told.extend(all.iter().filter_map(|(sequel, _)| sequel.as_ref()).flat_map(|(_, events)| events.clone()));
    all.iter().filter_map(|(sequel, _)| Some(sequel.as_ref()?.0.clone())).collect()
}

/// A state, with whether it can end.
type Listed = (DungeonGame, bool);

/// Every state, the nearest first, and all that is ever told.
fn every_state(story: &Dungeon) -> Option<(Vec<Listed>, HashSet<String>)> {
    let start = story.start(&mut rpg_core::dice::SeededDice::new(0));
    let (mut games, mut told, mut onward) = (vec![start.clone()], HashSet::new(), Vec::new());
    #[expect(clippy::mutable_key_type, reason = "a game hashes only its state")]
    let mut ids = HashMap::from([(start, 0)]);
    while let Some(game) = games.get(onward.len()).cloned() {
        (games.len() < 1500).then_some(())?;
        told.extend((game.status() == Status::Playing).then(|| game.view().room.description));
        let next = Vec::from_iter(game.legal().iter().flat_map(|command| sequels(&game, command, &mut told)));
        let id = |next: DungeonGame| {
            *ids.entry(next.clone()).or_insert_with(|| (games.push(next), games.len() - 1).1)
        };
        onward.push(Vec::from_iter(next.into_iter().map(id)));
    }
    let mut can_end = Vec::from_iter(games.iter().map(|game| game.status() != Status::Playing));
    while let Some(at) =
        (0..games.len()).rfind(|&at| !can_end[at] && onward[at].iter().any(|&to| can_end[to]))
    {
        can_end[at] = true;
    }
    Some((games.into_iter().zip(can_end).collect(), told))
}

proptest! {
    #![proptest_config(seeded(cases(80)))]

    #[test]
    fn it_finds_what_a_list_of_every_state_does(story in any_story(Danger::None)) {
        let Some((games, told)) = every_state(&story) else { return Err(TestCaseError::reject("too large")) };
        let found = check_story(&story).unwrap();
        let warns = |words: &str| found.warnings.iter().any(|warning| warning.message().contains(words));
        prop_assert!(!warns("cannot tell"));
        for room in story.rooms() {
            let is_seen = games.iter().any(|(game, _)| game.has_seen(room.id()));
            prop_assert_eq!(warns(&format!("room `{}` cannot be reached", room.id())), !is_seen, "{}", room.id());
        }
        for ending in story.endings() {
            let comes = games.iter().any(|(game, _)| game.ending() == Some(ending));
            prop_assert_eq!(warns(&format!("ending `{}` can never come", ending.id())), !comes, "{}", ending.id());
        }
        for label in (1..2000).map(|number| format!("Deed {number}")) {
            let is_denied = found.warnings.iter().any(|it| {
                it.message().starts_with(&format!("the choice `{label}` in")) || it.message().starts_with(&format!("the text `{label}`"))
            });
            prop_assert!(!(is_denied && told.iter().any(|line| line.ends_with(&label))), "{}", label);
        }

        prop_assert_eq!(found.dead_ends.is_empty(), games.iter().all(|(_, can_end)| *can_end));
        for dead_end in &found.dead_ends {
            let play = |now: Vec<DungeonGame>, command| now.iter().flat_map(|game| sequels(game, command, &mut HashSet::new())).collect();
            let (there, game) = (dead_end.commands.iter().fold(vec![games[0].0.clone()], play), dead_end.playthrough(1));
            prop_assert!(there.contains(game.game()), "{}", dead_end.warning);
            prop_assert!(games.contains(&(game.game().clone(), false)), "{}", dead_end.warning);
        }
    }
}

/// What is said of a story with 2 gold and a flag, whose start is `a` and whose goal is `z`.
fn said(rooms: &str) -> Vec<String> {
    let text = format!(
        "title = 'T'\nstart = 'a'\ngoal = 'z'\nvariables = {{ gold = 2, warned = false }}\nrooms.z = {{}}\n{rooms}"
    );
    let checked = Dungeon::from_toml(&text, &Bestiary::standard()).and_then(|story| check_story(&story));
    let faults = checked.map_or_else(|faults| faults.as_slice().to_vec(), |found| found.warnings);
    faults.iter().map(ToString::to_string).collect()
}

#[test]
fn each_fault_has_its_line_and_what_is_to_blame() {
    let table = [
        (
            "[rooms.a]\nexits.north = { to = 'z', when = 'warned' }",
            "line 7: no win can be reached: the exit north of `a` needs `warned` (nothing changes `warned`)",
        ),
        (
            "[rooms.a]\nexits.north = { to = 'z', when = 'gold > 0' }\nchoices = [{ label = 'Drink', cost = { gold = 1 } }]",
            "line 8: warning: a dead end in `a`: no ending can be reached after `choose drink`, `choose drink`; the exit north \
             of `a` needs `gold > 0`",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\nchoices = [{ label = 'Jump', test = 0.5, otherwise = { go = 'pit' } }]\n\
             [rooms.pit]\nmonsters = ['troll']",
            "line 8: warning: a dead end in `pit`: no ending can be reached after `choose jump` (and fail); nothing leads on \
             from there",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\nchoices = [{ label = 'Buy', cost = { gold = 3 } }]",
            "line 8: warning: the choice `Buy` in `a` can never be made: it needs 3 `gold`",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\nchoices = [{ label = 'Lift', test = '1d6 > 6', text = 'It moves.' }]",
            "line 8: warning: the test `1d6 > 6` of the choice `Lift` in `a` never passes",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\ndescription = [{ when = 'visited(z)', text = 'Again.' }]",
            "line 8: warning: the text `Again.` can never be told: it needs `visited(z)`",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\nitems = ['Axe']\nchoices = [{ label = 'Sell', take = ['Axe'] }]",
            "line 9: warning: the choice `Sell` can be made without the `Axe` that it takes; it needs `has(Axe)` in its `when`",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\nchoices = [{ label = 'Ask' },\n{ label = 'Ask', when = 'gold > 1' }]",
            "line 9: two choices called `Ask` can be open at once; give one another label",
        ),
        (
            "[rooms.a]\nexits.north = 'z'\n[endings.rich]",
            "line 8: warning: the ending `rich` can never come: no outcome has it as its `ending`",
        ),
    ];
    for (rooms, wanted) in table {
        assert_eq!(said(rooms), [wanted]);
    }
}

#[test]
fn a_dead_end_names_the_once_that_forbids_a_second_try() {
    let (once, shut) = ("the choice `Ask` in `a` comes only `once`", "the exit north of `a` needs `warned`");
    let both = format!("{once}; {shut}");
    for (keys, wanted) in [
        ("test = 0.5, set = { warned = true } }", &*both),
        ("choices = [{ label = 'Beg', set = { warned = true } }, { label = 'Spit' }] }", &both),
        (
            "when = 'gold > 1', test = 0.5, go = 'z', otherwise = { add = { gold = 1 } } }, { label = 'Nod', when = 'gold < 3', set = { warned = true } }",
            &both,
        ),
        ("cost = { gold = 1 } }, { label = 'Pay', cost = { gold = 2 }, set = { warned = true } }", shut),
    ] {
        let exit = "[rooms.a]\nexits.north = { to = 'z', when = 'warned' }";
        let said = said(&format!("{exit}\nchoices = [{{ label = 'Ask', once = true, {keys}]"));
        assert_eq!(Vec::from_iter(said.iter().map(|it| it.split_once("; ").unwrap().1)), [wanted]);
    }
}

#[test]
fn heals_that_are_not_written_are_warned_of_where_there_are_wounds_and_no_monsters() {
    let warnings = |hero: &str, room: &str| {
        let text = format!(
            "title = 'T'\nstart = 'a'\ngoal = 'z'\nvariables.x = 0\n{hero}\nrooms.a.exits.north = 'z'\n[rooms.z]\n{room}"
        );
        let story = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap();
        Vec::from_iter(story.warnings().iter().map(ToString::to_string))
    };
    for (hero, room) in [("", "effect = -5"), ("hero = { health = 9 }", "on_entry = [{ effect = '-1d4' }]")] {
        assert!(matches!(&warnings(hero, room)[..], [only] if only.contains("write heals = 0")), "{room}");
    }
    for (hero, room) in [
        ("hero.heals = 0", "effect = -5"),
        ("hero.heals = 3", "effect = -5"),
        ("", "effect = 5"),
        ("", "effect = -5\nmonsters = ['goblin']"),
    ] {
        assert_eq!(warnings(hero, room), [""; 0]);
    }
}

#[test]
fn certain_death_is_an_end_and_no_way_to_a_win() {
    let fall = "choices = [{ label = 'Jump', go = 'pit' }]\n[rooms.pit]\neffect = -100";
    assert_eq!(said(&format!("[rooms.a]\nexits.north = 'z'\n{fall}")), [""; 0]);
    assert!(said(&format!("[rooms.a]\n{fall}\nexits.north = 'z'"))[0].contains("no win can be reached"));
}

#[test]
fn a_story_that_is_too_large_to_list_is_still_searched_for_a_win() {
    let story = crate::story_odds::levers(30, "");
    assert_eq!(story.warnings(), []);
    let found = check_story(&story).unwrap();
    assert!(
        found.warnings[0]
            .message()
            .starts_with("a win can be reached, but the check cannot tell whether it has dead ends")
    );
}
