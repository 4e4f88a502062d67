//! What a search thinks, to the last digit.

use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::Dice;
use rpg_core::monster::Dragon;
use rpg_core::solve::{Ending, GameRules, Rules, Side, TreeSearch};

/// Take any number from one heap, in turn. Whoever takes the last wins. It is in `usize`, which hashes differently
/// on each platform.
struct Nim;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heaps(Vec<usize>, Side);

#[derive(Clone, Debug, PartialEq)]
struct Take {
    heap: usize,
    count: usize,
}

impl Rules for Nim {
    type State = Heaps;
    type Action = Take;

    fn ending(&self, Heaps(heaps, mover): &Heaps) -> Option<Ending> {
        let ending = if *mover == Side::Player { Ending::Lost } else { Ending::Won };
        heaps.iter().all(|&heap| heap == 0).then_some(ending)
    }

    fn actions(&self, Heaps(heaps, _): &Heaps) -> impl IntoIterator<Item = Take> {
        heaps.iter().enumerate().flat_map(|(heap, &most)| (1..=most).map(move |count| Take { heap, count }))
    }

    fn step(&self, Heaps(heaps, mover): &mut Heaps, take: &Take, _: &mut impl Dice) {
        heaps[take.heap] -= take.count;
        *mover = if *mover == Side::Player { Side::Opponent } else { Side::Player };
    }

    fn mover(&self, heaps: &Heaps) -> Side {
        heaps.1
    }
}

pub fn thoughts() -> String {
    let fight = Fight::new(Hero::default(), Dragon).unwrap();
    thought(GameRules::new(), &fight) + &thought(Nim, &Heaps(vec![9, 7, 5, 4, 2], Side::Player))
}

/// The capacity is small, so that it prunes too.
fn thought<R: Rules>(rules: R, state: &R::State) -> String {
    let mut search = TreeSearch::new(rules).with_seed(u64::MAX).with_capacity(2000);
    search.think(state, 100_000).unwrap();
    format!("{:?}\n", search.actions(state))
}
