use rpg_core::arena::Action::{Attack, Berserk, Magic, Run};
use rpg_core::arena::{Action, Arena, ArenaGame, Event, Refusal};
use rpg_core::combat::SetupError;
use rpg_core::dice::ScriptedDice;
use rpg_core::monster::{Dragon, Foe, FrostQueen, Goblin, Troll};
use rpg_core::{Game, Setup, Status, roll};

/// An action, its rolls (with the next encounter's and its hoard), and the hero's health after it.
type Round = (Action, &'static [u32], u32);

/// Returns the game and the lines of its last round.
fn play(arena: &Arena, opening: [u32; 2], rounds: &[Round]) -> (ArenaGame, String) {
    let mut game = arena.start(&mut ScriptedDice::new(opening));
    let mut told = Vec::new();
    for &(action, rolls, health) in rounds {
        let mut dice = ScriptedDice::new(rolls.to_vec());
        told = game.apply(action, &mut dice).unwrap().iter().map(Event::to_string).collect();
        assert_eq!((game.hero().health(), dice.remaining()), (health, 0), "{action} with {rolls:?}");
    }
    (game, told.join("\n"))
}

#[test]
fn the_published_winning_game() {
    let rounds: [Round; 11] = [
        (Run, &[6, 5, 80], 94),
        (Berserk, &[3, 6], 82),
        (Berserk, &[8, 7, 9, 39], 68),
        (Berserk, &[6, 19], 30),
        (Magic, &[2], 98),
        (Berserk, &[12, 1], 96),
        (Berserk, &[1, 1], 94),
        (Berserk, &[3, 4], 86),
        (Berserk, &[4, 4], 78),
        (Berserk, &[1, 9], 60),
        (Berserk, &[12, 12], 36),
    ];
    let (game, ending) = play(&Arena::classic(), [8, 1], &rounds);
    assert_eq!((game.status(), game.gold(), game.magic()), (Status::Won, 119, 2));
    assert_eq!(
        ending,
        "You dished out 36 points, and you received 24 points.\nYou have defeated the Dragon!\n\
         You have gained 39 gold pieces!\nNumber goblins defeated: 0\nNumber trolls defeated: 1\n\
         Number dragons defeated: 1\nGold pieces acquired: 119"
    );
}

#[test]
fn the_published_losing_game() {
    let arena = Arena::builder()
        .starting_health(75)
        .spawn(5, Foe::new(Goblin).without_ability())
        .spawn(4, Foe::new(Troll).without_ability())
        .boss(2, Foe::new(Dragon).with_attack(roll!("1-30")));
    let rounds: [Round; 11] = [
        (Berserk, &[3, 5], 65),
        (Attack, &[7, 3, 10, 1], 62),
        (Attack, &[1, 15], 47),
        (Attack, &[4, 6], 41),
        (Attack, &[3, 15], 26),
        (Magic, &[28], 72),
        (Berserk, &[7, 13], 46),
        (Berserk, &[6, 14], 18),
        (Magic, &[24], 76),
        (Berserk, &[2, 27], 22),
        (Berserk, &[8, 15], 0),
    ];
    let (game, ending) = play(&arena.build().unwrap(), [4, 25], &rounds);
    assert_eq!((game.status(), game.gold(), game.monster().health()), (Status::Lost, 25, 23));
    assert_eq!(
        ending,
        "You dished out 24 points, and you received 30 points.\nYou have been vanquished by the Dragon."
    );
}

#[test]
fn if_both_fall_the_hero_loses_and_gains_nothing() {
    let arena = Arena::builder().starting_health(5).boss(2, Foe::new(Dragon).with_health(1)).build().unwrap();
    let (game, _) = play(&arena, [0, 50], &[(Attack, &[1, 5], 0)]);
    assert_eq!((game.status(), game.gold(), game.kills()[0].count), (Status::Lost, 0, 0));
}

#[test]
fn a_dying_blow_does_not_heal_the_dead() {
    let arena = Arena::builder().boss(2, Foe::new(FrostQueen).with_health(3)).build().unwrap();
    assert_eq!(play(&arena, [0, 50], &[(Berserk, &[1, 4], 84)]).0.status(), Status::Won);
}

#[test]
fn magic_needs_mp() {
    let (mut game, _) =
        play(&Arena::classic(), [0, 1], &[(Magic, &[1], 99), (Magic, &[1], 99), (Magic, &[1], 99)]);
    assert_eq!(game.apply(Magic, &mut ScriptedDice::new([])), Err(Refusal::NoMagic));
}

#[test]
fn impossible_arenas_and_positions_are_refused() {
    assert_eq!(Arena::builder().spawn(1, Goblin).build(), Err(SetupError::NoBoss));
    assert!(Arena::builder().boss(0, Dragon).build().is_err());
    assert!(Arena::builder().boss(1, Dragon).starting_health(101).build().is_err());
    let opening = || Arena::classic().opening();
    assert_eq!(opening().with_monster_health(1), Err(SetupError::NoMonster));
    assert!(opening().facing("goblin").unwrap().with_monster_health(11).is_err());
    assert!(opening().facing("dargon").unwrap_err().to_string().contains("did you mean `dragon`"));
}
