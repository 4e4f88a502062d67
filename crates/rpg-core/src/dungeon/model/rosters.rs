//! A dungeon's battles, each compiled when it is first fought.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use once_cell::race::OnceBox;

use crate::combat::{Entrant, Roster};
use crate::dice::Roll;
use crate::monster::{Foe, Move, Stats};

/// A copy begins empty, since it may be made in order to be changed. Comparisons ignore it.
#[derive(Debug, Default)]
pub(crate) struct Rosters(OnceBox<Compiled>);

#[derive(Debug)]
pub(super) struct Compiled {
    hero: Entrant,
    rooms: Vec<InRoom>,
}

#[derive(Debug, Default)]
struct InRoom {
    /// For each monster.
    duels: OnceBox<Vec<Arc<Roster>>>,
    whole_pack: OnceBox<Arc<Roster>>,
}

impl Rosters {
    /// For a hero with any stats that these can grow to.
    #[inline]
    pub(super) fn of(&self, hero: &Stats, moves: &[Move], rooms: usize) -> &Compiled {
        self.0.get_or_init(|| {
            let greatest = hero.with_health(u32::MAX).with_attack(Roll::fixed(u32::MAX));
            let hero = Entrant::member(greatest, moves.into(), None);
            Box::new(Compiled { hero, rooms: (0..rooms).map(|_| InRoom::default()).collect() })
        })
    }
}

impl Compiled {
    #[inline]
    pub(super) fn duel(&self, room: usize, foes: &[Foe], monster: usize) -> Arc<Roster> {
        let each = |like: &[Foe]| core::iter::repeat_n(Roster::duel(self.hero.clone(), &like[0]), like.len());
        let all =
            || foes.chunk_by(|one, next| one == next && one.fight_key() == next.fight_key()).flat_map(each);
        self.rooms[room].duels.get_or_init(|| Box::new(all().collect()))[monster].clone()
    }

    pub(super) fn pack(&self, room: usize, foes: &[Foe], alive: &VecDeque<usize>) -> Arc<Roster> {
        let foes_alive = || alive.iter().map(|&monster| Entrant::foe(&foes[monster]));
        let compile = || Arc::new(Roster::new([self.hero.clone()].into_iter().chain(foes_alive()).collect()));
        if alive.len() < foes.len() {
            return compile();
        }
        self.rooms[room].whole_pack.get_or_init(|| Box::new(compile())).clone()
    }
}

impl Clone for Rosters {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Rosters {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rosters {}
