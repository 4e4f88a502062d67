//! A move that takes several blows: a combo, or one with several targets.

use crate::combat::battle::{Battle, Cursor, Phase};
use crate::combat::effect::Mark;
use crate::combat::sides::Sides;
use crate::monster::Move;

#[derive(Clone, Copy, Default)]
pub(super) struct Underway {
    /// Among the actor's moves.
    pub place: usize,
    /// Of a combo; otherwise 0.
    pub part: usize,
    /// How many targets that part has had.
    pub blows: u32,
    /// The one that was chosen.
    pub target: usize,
    /// The damage that the part has rolled once for all its targets.
    pub shared: Option<u32>,
}

impl<'a> Sides<'a> {
    #[inline]
    pub(super) fn underway(self, battle: &Battle) -> Underway {
        let [place, part, blows, target, shared] = self.roster.underway.map(|counter| battle.get(counter));
        let [place, part, target] = [place, part, target].map(|number| number as usize);
        Underway { place, part, blows, target, shared: shared.checked_sub(1) }
    }

    pub(super) fn set_underway(self, battle: &mut Battle, underway: Option<Underway>) {
        let Underway { place, part, blows, target, shared } = underway.unwrap_or_default();
        let shared = shared.map_or(0, |shared| shared.saturating_add(1));
        let numbers = [place as u32, part as u32, blows, target as u32, shared];
        self.roster
            .underway
            .into_iter()
            .zip(numbers)
            .for_each(|(counter, number)| battle.set(counter, number));
        let phase = if underway.is_some() { Phase::Underway } else { Phase::Move };
        battle.set_cursor(Cursor { phase, ..battle.cursor() });
    }

    #[inline]
    pub(super) fn part(self, actor: usize, underway: Underway) -> &'a Move {
        &self.moves(actor)[underway.place].parts()[underway.part]
    }

    /// The enemies who stand, and whom the part in hand has yet to fall on.
    pub(super) fn unstruck(self, battle: &Battle) -> impl Iterator<Item = usize> + Clone {
        self.standing(battle, self.enemies(battle.actor()))
            .filter(move |&at| self.level(battle, at, &Mark::Struck) == 0)
    }

    /// What is left of a move after a blow at a target: more targets, the next part of a combo, or nothing.
    pub(super) fn after_blow(
        self,
        battle: &mut Battle,
        struck: usize,
        mut underway: Underway,
    ) -> Option<Underway> {
        let (actor, enemies) = (battle.actor(), self.enemies(battle.actor()));
        let most = self.part(actor, underway).targets;
        if underway.blows == 0 {
            underway.target = struck;
        }
        if most > 1 && enemies.len() > 1 {
            underway.blows += 1;
            self.set_level(battle, struck, &Mark::Struck, 1);
            if underway.blows < most && self.unstruck(battle).next().is_some() {
                return Some(underway);
            }
            enemies.for_each(|at| self.set_level(battle, at, &Mark::Struck, 0));
        }
        let part = underway.part + 1;
        (part < self.moves(actor)[underway.place].parts().len()).then_some(Underway {
            part,
            blows: 0,
            shared: None,
            ..underway
        })
    }
}
