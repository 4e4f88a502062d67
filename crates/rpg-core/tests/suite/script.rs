//! Games played with scripted dice, and held against all that they tell.

use rpg_core::dice::ScriptedDice;
use rpg_core::dungeon::{Dungeon, DungeonGame};
use rpg_core::{Game, Setup};

/// A line, its dice, and every event or the refusal. Dice are totals, and `y` or `n` for a chance.
pub type Step<'a> = (&'a str, &'a str, &'a str);

#[track_caller]
pub fn play<G: Game>(game: &mut G, steps: &[Step<'_>]) {
    for &(line, script, wanted) in steps {
        let mut dice =
            script.split_whitespace().fold(ScriptedDice::default(), |dice, word| match word.parse() {
                Ok(total) => dice.then_rolls([total]),
                Err(_) => dice.then_chance(word == "y"),
            });
        let told = match game.apply(line.parse().unwrap(), &mut dice) {
            Ok(events) => events.iter().map(|event| event.to_string()).collect::<Vec<_>>().join(" "),
            Err(refusal) => refusal.to_string(),
        };
        assert_eq!((told.as_str(), dice.remaining()), (wanted, 0), "`{line}`");
    }
}

#[track_caller]
pub fn played(dungeon: &Dungeon, steps: &[Step<'_>]) -> DungeonGame {
    let mut game = dungeon.start(&mut ScriptedDice::default());
    play(&mut game, steps);
    game
}

/// Plays a battle in a dungeon and as a `Fight`. The hero has 20 of 30 health, 1d6 attack and 1 defense; the Rat has
/// 20 health and 1d4 attack.
#[track_caller]
pub fn battle(skills: &str, rat: &str, steps: &[Step<'_>]) {
    let dungeon = crate::support::dungeon(&format!(
        "hero = {{ health = 30, starting_health = 20, attack = '1d6', defense = 1, skills = [{skills}] }}
        rooms = {{ a = {{ monsters = ['rat'], exits.north = 'z' }}, z = {{}} }}
        [monsters.Rat]\nhealth = 20\nattack = '1d4'\n{rat}"
    ));
    let mut fight = played(&dungeon, &[]).fights().next().unwrap();
    play(&mut fight, steps);
    assert_eq!(played(&dungeon, steps).hero(), fight.hero());
}
