//! A story's odds: the tables against the general solver on the real game, and careful play against the tables.

use proptest::prelude::*;
use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Policy, Solver, Vary};
use rpg_core::simulation::{Answer, Simulation};
use rpg_core::solve::Budget;

use crate::dungeon_odds::agrees_within;
use crate::random_story::{Danger, any_story};
use crate::support::{assert_close, cases, seeded};

fn story(text: &str) -> Dungeon {
    Dungeon::from_toml(&format!("title = 'T'\nstart = 'a'\n{text}"), &Bestiary::standard()).unwrap()
}

fn best(story: &Dungeon) -> f64 {
    Solver::best().odds(story).unwrap().win()
}

/// With so little memory that it cannot fall back on the exact tables.
fn careful(story: &Dungeon, games: u64) -> f64 {
    let mut solver =
        Solver::new(Policy::careful()).with_budget(Budget::default().with_memory(0).with_work(60_000_000));
    solver.simulate(story, 1, 0..games).unwrap().rate()
}

/// A ring of rooms, each with a lever that goes both ways. The gate needs every other one up. `lever` adds to each.
pub fn levers(count: usize, lever: &str) -> Dungeon {
    let flags = Vec::from_iter((0..count).map(|at| format!("f{at} = {}", at % 3 == 0))).join(", ");
    let all = Vec::from_iter((0..count).map(|at| format!("{}f{at}", ["", "not "][at % 2]))).join(" and ");
    let room = |at: usize| {
        let pull = |up: bool| {
            format!("{{ label = 'Pull {up}', when = 'f{at} != {up}', set = {{ f{at} = {up} }}{lever} }}")
        };
        format!(
            "rooms.r{at} = {{ exits.east = 'r{}', choices = [{}, {}] }}\n",
            (at + 1) % count,
            pull(true),
            pull(false)
        )
    };
    let gate = format!("rooms.a.exits = {{ north = 'r0', south = {{ to = 'z', when = '{all}' }} }}");
    story(&format!(
        "goal = 'z'\nvariables = {{ {flags} }}\nrooms.z = {{}}\n{gate}\n{}",
        String::from_iter((0..count).map(room))
    ))
}

proptest! {
    #![proptest_config(seeded(cases(60)))]

    #[test]
    fn random_stories_agree_with_the_real_game(story in any_story(Danger::Plain)) {
        prop_assume!(agrees_within(&story, 60_000));
        prop_assume!(agrees_within(&story.played_for("bad").unwrap(), 60_000));
    }
}

proptest! {
    #![proptest_config(seeded(cases(10)))]

    #[test]
    fn so_do_those_at_the_tabletop(story in any_story(Danger::Tabletop)) {
        prop_assume!(agrees_within(&story, 60_000));
    }

    #[test]
    fn careful_play_is_near_the_best(story in any_story(Danger::Plain)) {
        let (best, careful) = (best(&story), careful(&story, 400));
        prop_assert!(careful > best - 0.15 && careful < best + 0.1, "{}, not {}", careful, best);
        Simulation::new(&story, Policy::rush()).unwrap().run(1, 0..5).unwrap();
    }
}

#[test]
fn an_item_that_the_story_watches_is_left_where_that_is_best() {
    let idol = story(
        "goal = 'z'\nrooms.a = { items = [{ name = 'Idol', attack = 9 }], exits.north = 'z' }
         rooms.z.on_entry = [{ when = 'has(Idol)', test = 0.25, effect = -100 }]",
    );
    assert_close(best(&idol), 1.0);
}

#[test]
fn an_empty_room_is_remembered_where_a_condition_asks() {
    let shrine = story(
        "goal = 'z'\nrooms.a.exits = { east = 'shrine', north = 'z' }\nrooms.shrine = {}
         rooms.z.on_entry = [{ when = 'not visited(shrine)', test = 0.25, effect = -100 }]",
    );
    assert_close(best(&shrine), 1.0);
}

#[test]
fn a_circle_is_walked_where_it_gains() {
    let rounds = story(
        "goal = 'z'\nvariables.laps = 0\nrooms.a.exits = { east = 'yard', north = 'z' }
         rooms.yard.on_entry = [{ add = { laps = 1 } }]
         rooms.z.on_entry = [{ test = '1d4 > laps', effect = -100 }]",
    );
    assert_close(best(&rounds), 1.0);
    assert_close(Solver::best().rounds(&rounds).unwrap(), 9.0);
}

#[test]
fn each_ending_has_its_best_chance_and_its_share_of_best_play() {
    let ferry = story(
        "endings = { across = {}, drowned = { wins = false }, home = { wins = false } }
         rooms.a.choices = [
           { label = 'Swim', test = 0.75, ending = 'across', otherwise = { ending = 'drowned' } },
           { label = 'Go home', ending = 'home' },
         ]",
    );
    assert_eq!(Solver::best().report(&ferry).unwrap().endings, [0.75, 0.25, 0.0]);
    assert_eq!(
        ["across", "drowned", "home"].map(|id| best(&ferry.played_for(id).unwrap())),
        [0.75, 0.25, 1.0]
    );
    assert_eq!(
        ferry.played_for("hom").unwrap_err().to_string(),
        "there is no ending `hom`; did you mean `home`?"
    );
}

#[test]
fn tuning_plays_for_the_ending_that_is_asked() {
    let den = story(
        "endings = { slayer = {}, coward = {} }\nhero = { health = 10, attack = 5, defense = 0, heals = 0 }
         monsters.rat = { health = 5, attack = 3 }
         [rooms.a]\nmonsters = ['rat']\non_clear = [{ ending = 'slayer' }]
         choices = [{ label = 'Hide', parley = true, ending = 'coward' }]",
    );
    let tuning = Solver::best().tune(&den.played_for("slayer").unwrap(), "rat", Vary::Health, 0.5).unwrap();
    assert_eq!(tuning.value, 20);
}

#[test]
fn variables_that_only_tell_or_that_lie_behind_cost_nothing() {
    let page = |at: usize| {
        format!(
            "variables.f{at} = false\nvariables.g{at} = false
             rooms.p{at}.choices = [{{ label = 'Up', set = {{ f{at} = true }} }}, {{ label = 'Chat', once = true, set = {{ g{at} = true }} }},
               {{ label = 'On', when = 'f{at}', test = 0.99, go = 'p{}', otherwise = {{ effect = -100 }} }}]\n",
            at + 1
        )
    };
    let told = Vec::from_iter((0..60).map(|at| format!("{{ when = 'g{at}', text = 'Yes.' }}"))).join(", ");
    let book = story(&format!(
        "goal = 'p60'\nhero.heals = 0\nrooms.a.exits.north = 'p0'\nrooms.p60.description = [{told}]\n{}",
        String::from_iter((0..60).map(page))
    ));
    let mut solver = Solver::best().with_budget(Budget::default().with_work(2_000_000));
    assert_close(solver.odds(&book).unwrap().win(), 0.99_f64.powi(60));
    assert_eq!(book.warnings(), []);
}

#[test]
fn past_the_budget_an_open_map_is_still_won() {
    let stiff = levers(30, ", test = 0.5");
    assert_eq!(careful(&stiff, 5), 1.0);
    assert_eq!(Simulation::new(&stiff, Policy::rush()).unwrap().run(1, 0..5).unwrap().wins(), 5);
}

#[test]
fn so_is_a_story_whose_gold_has_no_end() {
    let casino = story(
        "goal = 'z'\nvariables.gold = 1\nhero = { health = 20, attack = 1, defense = 0, heals = 0 }
         monsters.ogre = { health = 12, attack = '1d6' }\nrooms.z.monsters = ['ogre']
         [rooms.a]\nexits.north = 'z'\nchoices = [{ label = 'Busk', test = 0.5, add = { gold = 2 } },
           { label = 'Buy a hone', cost = { gold = 5 }, give = [{ name = 'Hone', attack = 1 }] }]",
    );
    let answer = Solver::best()
        .with_budget(Budget::default().with_work(20_000_000))
        .odds_or_estimate(&casino)
        .unwrap();
    assert!(matches!(answer, Answer::AtLeast(_)) && answer.win() > 0.99, "{answer}");
}
