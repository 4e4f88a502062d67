//! How many monsters there can be.

use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::monster::Bestiary;
use rpg_core::odds::{Solver, TuneError, Vary};
use rpg_core::solve::Budget;

use crate::support::{assert_close, dungeon};

fn rats(foes: &str) -> Encounter {
    let text = format!(
        "title = 'Rats'\nparty = [{{ name = 'Ann', health = 12, attack = 1, to_hit = 5 }}]\nfoes = [{foes}]
        monsters.rat = {{ health = 1, attack = 1, to_hit = 0 }}\nmonsters.moth = {{ health = 1, attack = 0 }}"
    );
    Encounter::from_toml(&text, &Bestiary::standard()).unwrap()
}

fn swarm(count: u32) -> Encounter {
    rats(&format!("{{ kind = 'rat', count = {count} }}"))
}

#[test]
fn the_count_is_the_most_that_is_won_often_enough_from_any_that_is_written() {
    let win = |count| Solver::best().odds(&swarm(count)).unwrap().win();
    for (written, wanted) in [(1, 0.8), (20, 0.8), (5, 0.3), (5, 0.99)] {
        let tuning = Solver::best().tune(&swarm(written), "RAT", Vary::Count, wanted).unwrap();
        assert!(win(tuning.value) >= wanted && win(tuning.value + 1) < wanted, "{tuning:?}");
        assert_close(tuning.win, win(tuning.value));
        assert_eq!(tuning.tuned, swarm(tuning.value));
        assert!(tuning.tried.len() <= 3 && !tuning.is_estimate, "{:?}", tuning.tried);
    }
}

#[test]
fn past_the_budget_a_count_gets_the_figure_that_odds_then_gives() {
    let hurried = || Solver::best().with_budget(Budget::default().with_memory(1000).with_work(2_000_000));
    let tuning = hurried().tune(&swarm(2), "rat", Vary::Count, 0.6).unwrap();
    assert!(tuning.is_estimate && tuning.tried[&(tuning.value + 1)] < 0.6);
    assert_eq!(hurried().odds_or_estimate(&tuning.tuned).unwrap().win(), tuning.win);
}

#[test]
fn several_entries_share_the_count_and_other_foes_stay() {
    let around = |[before, after]: [usize; 2]| {
        rats(&format!("{{ kind = 'rat', count = {before} }}, 'moth', {{ kind = 'rat', count = {after} }}"))
    };
    let tuning = Solver::best().tune(&around([2, 1]), "rat", Vary::Count, 0.4).unwrap();
    assert_eq!((tuning.value, &tuning.counts[..]), (5, &[3, 2][..]));
    assert_eq!(tuning.tuned, around([3, 2]));
}

#[test]
fn a_dungeon_s_monsters_keep_their_drops() {
    let cellar = |count: u32| -> Dungeon {
        dungeon(&format!(
            "hero = {{ health = 10, attack = 1, defense = 0, heals = 0 }}\nmonsters.rat = {{ health = 2, attack = 1 }}
            rooms.a.exits.north = 'z'\nrooms.z.monsters = [{{ kind = 'rat', count = {count}, drops = ['Tail'] }}]"
        ))
    };
    let tuning = Solver::best().tune(&cellar(2), "rat", Vary::Count, 1.0).unwrap();
    assert_eq!((tuning.value, tuning.tuned), (9, cellar(9)));
}

#[test]
fn a_count_stops_at_the_limit_and_says_when_one_is_too_many() {
    let harmless = dungeon(
        "monsters.moth = { health = 1, attack = 0 }\nrooms.a.exits.north = 'z'\nrooms.z.monsters = ['moth']",
    );
    assert_eq!(Solver::best().tune(&harmless, "moth", Vary::Count, 0.9).unwrap().value, 100);
    let error = Solver::best().tune(&rats("'dragon'"), "dragon", Vary::Count, 0.9).unwrap_err();
    assert!(
        matches!(error, TuneError::TooHard { .. }) && error.to_string().starts_with("no count gives"),
        "{error}"
    );
}
