//! The contract of `Game`, which every game must keep.

use std::fmt::Debug;

use proptest::prelude::*;
use rpg_core::arena::Arena;
use rpg_core::combat::{Fight, Hero};

use rpg_core::dungeon::Dungeon;
use rpg_core::{Game, Playthrough, Setup, Status};

use crate::encounter::mill;
use crate::random_dungeon::{any_dungeon, any_encounter};
use crate::save_own_game::Luck;
use crate::support::{Chimera, any_maze, dungeon, seeded};

/// Plays legal commands, and at each step tries every line in `lines` on a copy. `sound` is the game's own invariant.
fn conforms<G: Game + PartialEq + Debug>(
    setup: &impl Setup<Game = G>,
    lines: &[&str],
    seed: u64,
    picks: &[usize],
    sound: impl Fn(&G) -> bool,
) {
    let mut play = Playthrough::new(setup, seed);
    let mut history = Vec::new();
    for pick in picks {
        let (game, dice) = (play.game().clone(), play.dice().clone());
        let legal = game.legal();
        assert!(sound(&game), "{game:?}");
        assert!(legal.is_empty() || game.status() == Status::Playing);

        let attempt = |command: &G::Command| {
            let (mut after, mut rolled) = (game.clone(), dice.clone());
            let events = after.apply(command.clone(), &mut rolled).ok();
            assert!(
                events.is_some() || (after == game && rolled == dice),
                "refusing {command} changed something"
            );
            events.map(|events| (events, after, rolled))
        };
        let outcomes: Vec<_> =
            legal.iter().map(|command| attempt(command).expect("a legal command was refused")).collect();
        for command in &legal {
            assert_eq!(command.to_string().parse().as_ref(), Ok(command));
        }
        for line in lines {
            let accepted = attempt(&line.parse().unwrap());
            assert!(
                accepted.is_none_or(|outcome| outcomes.contains(&outcome)),
                "`{line}` is accepted but not listed"
            );
        }

        let Some(at) = pick.checked_rem(legal.len()) else { break };
        assert_eq!(play.apply(legal[at].clone()).unwrap(), outcomes[at].0, "the same dice gave other events");
        history.push((game, dice));
    }

    let mut replayed = Vec::new();
    play.replay(setup, |again, _| replayed.push((again.game().clone(), again.dice().clone()))).unwrap();
    assert_eq!((&replayed[..history.len()], &replayed[history.len()].0), (&history[..], play.game()));

    while let Some((game, dice)) = history.pop() {
        assert!(play.undo().is_some());
        assert_eq!((play.game(), play.dice()), (&game, &dice));
    }
    assert_eq!(play.undo(), None);
}

const DUNGEON_LINES: &[&str] = &[
    "n",
    "s",
    "e",
    "w",
    "heal",
    "take",
    "take all",
    "take 1",
    "take #2",
    "take sword",
    "take potion",
    "take potion 2",
    "take nothing",
    "attack",
    "attack 2",
    "attack #0",
    "attack goblin",
    "attack goblin 2",
    "attack wizard",
    "attack all",
    "flee",
    "search",
    "use",
    "use #1",
    "use #2",
    "use #3",
    "use #4",
    "use #1 on #1",
    "use #1 on #2",
    "use #2 on #2",
    "use #3 on #1",
    "use on rat",
    "use tonic",
    "use frog on toast",
    "use frog on toast on toast",
];

/// Names chosen to collide with the syntax of commands.
const AWKWARD: &str = "
[hero]
skills = [{ name = 'Frog', poison = 2 }, { name = 'Frog on Toast', heal = 1 }, { name = '#1 on #2', block = 1 }]
[rooms.a]
items = ['Potion', 'POTION', 'Potion 2', 'all', '#1', '2', 'Key']
monsters = ['goblin', 'goblin', { kind = 'troll', name = 'Goblin 2', health = 5 }, { kind = 'troll', name = 'Toast', health = 5 }]
exits = { north = 'a', east = { to = 'z', key = 'key' } }
effect = -5
loot = 1
[rooms.z]";

fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(any::<usize>(), 90)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_arena(seed: u64, picks in picks()) {
        conforms(&Arena::classic(), &["a", "b", "m", "r"], seed, &picks, |game| {
            game.hero().health() <= 100 && game.monster().health() <= game.monster().max_health()
        });
    }

    #[test]
    fn the_dungeon(seed: u64, picks in picks()) {
        for dungeon in [Dungeon::classic(), dungeon(AWKWARD)] {
            conforms(&dungeon, DUNGEON_LINES, seed, &picks, |game| game.hero().health() <= game.hero().max_health());
        }
    }

    #[test]
    fn random_dungeons(dungeons in prop::collection::vec(any_dungeon(), 8), seed: u64, picks in picks()) {
        for dungeon in dungeons {
            conforms(&dungeon, DUNGEON_LINES, seed, &picks[..40], |game| {
                let uses = ["attack", "heal", "use 1", "use 2", "use 3", "use 9"];
                game.battle().inspect(|fight| conforms(fight, &uses, seed, &picks[..3], |_| true));
                let fighters = game.fights().map(|fight| fight.monster()).chain([game.hero()]);
                fighters.into_iter().all(|fighter| fighter.health() <= fighter.max_health())
            });
        }
    }

    #[test]
    fn encounters(encounters in prop::collection::vec(any_encounter(3, 4), 8), seed: u64, picks in picks()) {
        let lines = [
            "attack", "attack rat", "attack rat 2", "attack #3", "attack #0", "attack ann", "heal", "use", "3", "4 bo",
            "3 #2", "use zap", "use zap on bat", "use lay on hands", "use lay on hands on ann", "use dust on rat 2",
        ];
        for encounter in encounters.into_iter().chain([mill()]) {
            conforms(&encounter, &lines, seed, &picks[..40], |game| {
                let is_up = game.turn().is_none_or(|turn| game.party().nth(turn).is_some_and(|member| member.health() > 0));
                is_up && game.party().chain(game.foes()).all(|fighter| fighter.health() <= fighter.max_health())
            });
        }
    }

    #[test]
    fn the_maze(maze in any_maze(), picks in picks()) {
        conforms(&maze, &["u", "d", "l", "r"], 0, &picks, |game| maze.size().contains(game.player()));
    }

    #[test]
    fn a_users_game(seed: u64, picks in picks()) {
        conforms(&Luck(1.0), &["bet 1", "bet 50", "bet 200"], seed, &picks, |game| game.scene()[0] < 200);
    }

    #[test]
    fn a_fight(monster in Chimera::any(), seed: u64, picks in picks()) {
        let fight = Fight::new(Hero::default(), monster).unwrap();
        conforms(&fight, &["attack", "heal"], seed, &picks, |fight| fight.heals() <= 3);
    }
}
