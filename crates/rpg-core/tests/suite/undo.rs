//! What undo costs when it is mixed with play, counted in copies and commands.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rpg_core::dice::{Dice, SeededDice, pick};
use rpg_core::dungeon::{Command, Direction, Dungeon, Item, Room};
use rpg_core::{Game, Playthrough, Setup, Status, roll};

/// Every copy holds the counter, so its owners are the copies alive.
#[derive(Clone, Debug, Default)]
struct Counted {
    played: Arc<AtomicUsize>,
    total: u64,
}

impl Setup for Counted {
    type Game = Self;

    fn start(&self, _: &mut dyn Dice) -> Self {
        self.clone()
    }
}

impl Game for Counted {
    type Command = Direction;
    type Event = u64;
    type Refusal = Infallible;

    fn apply(&mut self, _: Direction, dice: &mut dyn Dice) -> Result<Vec<u64>, Infallible> {
        self.played.fetch_add(1, Relaxed);
        self.total += u64::from(dice.roll(roll!("1d100")));
        Ok(vec![self.total])
    }

    fn legal(&self) -> Vec<Direction> {
        vec![Direction::North]
    }

    fn status(&self) -> Status {
        Status::Playing
    }

    fn scene(&self) -> Vec<u64> {
        Vec::new()
    }
}

#[test]
fn any_mix_of_play_and_undo_keeps_few_copies_and_replays_little() {
    for runs in [&[(3, 1)][..], &[(40, 17)], &[(1, 0), (5, 2), (300, 200), (20, 60)], &[(5000, 4990)]] {
        let setup = Counted::default();
        let (mut play, mut totals) = (Playthrough::new(&setup, 1), vec![0]);
        let (mut dice, mut asked) = (SeededDice::new(2), 0);
        while asked < 30_000 {
            let &(forward, back) = pick(&mut dice, runs).unwrap();
            (0..forward).for_each(|_| totals.extend(play.apply(Direction::North).unwrap()));
            for _ in 0..back {
                play.undo().inspect(|_| _ = totals.pop());
                assert_eq!(Some(&play.game().total), totals.last());
                assert!(Arc::strong_count(&setup.played) <= 20, "{runs:?}");
            }
            asked += forward + back;
        }
        assert!(setup.played.load(Relaxed) < 25 * asked, "{runs:?}");
    }
}

#[test]
fn undo_in_a_long_dungeon_leaves_no_trace_in_the_rooms_behind() {
    let room = |at: usize| Room::new(format!("r{at}")).with_item(Item::new("Coin"));
    let joined = |at| room(at).with_exit(Direction::North, format!("r{}", at + 1));
    let builder = (0..300)
        .map(joined)
        .fold(Dungeon::builder("Long").start("r0").goal("r300"), |all, room| all.room(room));
    let dungeon = builder.room(room(300)).build().unwrap();
    let (mut straight, mut wavering) = (Playthrough::new(&dungeon, 1), Playthrough::new(&dungeon, 1));
    for _ in 0..299 {
        for command in [Command::TakeAll, Command::Go(Direction::North)] {
            wavering.apply(command.clone()).unwrap();
            wavering.undo();
            assert_eq!(wavering, straight);
            wavering.apply(command.clone()).unwrap();
            straight.apply(command).unwrap();
        }
    }
    assert_eq!(wavering.game().seen().len(), 300);
}
