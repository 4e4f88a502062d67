//! The actions that have lately won a side the game. A playout tries each of them before it chooses.
//!
//! A win earns an action some tries, so a game in which they seldom help pays little for them.

use alloc::vec::Vec;

const MOST: usize = 8;
const FIRST_TRIES: u32 = 4;
const TRIES_FOR_A_WIN: u32 = 100;
const MOST_TRIES: u32 = 1000;

#[derive(Clone)]
pub(super) struct Killers<A>(Vec<Killer<A>>);

#[derive(Clone)]
struct Killer<A> {
    action: A,
    tries: u32,
}

impl<A: Clone + PartialEq> Killers<A> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn won_by(&mut self, action: &A) {
        if let Some(known) = self.0.iter_mut().find(|killer| killer.action == *action) {
            known.tries = (known.tries + TRIES_FOR_A_WIN).min(MOST_TRIES);
            return;
        }
        let new = Killer { action: action.clone(), tries: FIRST_TRIES };
        if self.0.len() < MOST {
            self.0.push(new);
        } else if let Some(poorest) = self.0.iter_mut().min_by_key(|killer| killer.tries) {
            *poorest = new;
        }
    }

    /// The first that is legal and wins.
    #[inline]
    pub(super) fn find<E>(
        &mut self,
        legal: &[A],
        mut wins: impl FnMut(&A) -> Result<bool, E>,
    ) -> Result<Option<A>, E> {
        for killer in &mut self.0 {
            if killer.tries > 0 && legal.contains(&killer.action) {
                killer.tries -= 1;
                if wins(&killer.action)? {
                    let action = killer.action.clone();
                    self.won_by(&action);
                    return Ok(Some(action));
                }
            }
        }
        Ok(None)
    }
}
