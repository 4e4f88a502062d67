//! A fight as the solver sees it.

use super::{Action, Battle, Event, Fight, Matchup};
use crate::dice::Dice;
use crate::game::{Log, Step};
use crate::monster::{Foe, Stats};
use crate::solve::{Ending, Rules};

#[derive(Clone)]
pub(crate) struct FightRules {
    hero: Stats,
    foe: Foe,
    /// The most heals that have an index.
    heals: u32,
    /// 0 if there would be more than can be counted.
    index_count: usize,
}

impl FightRules {
    pub(crate) fn new(fight: &Fight) -> Self {
        let sizes = [fight.hero.health(), fight.foe.stats().health(), fight.heals() + 1, 2];
        let index_count = sizes.into_iter().try_fold(1_usize, |count, size| count.checked_mul(size as usize));
        Self {
            hero: fight.hero,
            foe: fight.foe.clone(),
            heals: fight.heals(),
            index_count: index_count.unwrap_or(0),
        }
    }

    /// Whether a fight is played by these rules. The name counts too, since a custom policy can read it.
    pub(crate) fn govern(&self, fight: &Fight) -> bool {
        self.hero == fight.hero && self.foe == fight.foe && self.foe.conduct() == fight.foe.conduct()
    }

    #[inline]
    fn matchup(&self) -> Matchup<'_> {
        Matchup { hero: &self.hero, foe: &self.foe }
    }
}

impl Rules for FightRules {
    type State = Battle;
    type Action = Step<Action>;

    #[inline(always)]
    fn ending(&self, battle: &Battle) -> Option<Ending> {
        Ending::of(battle.status())
    }

    #[inline]
    fn actions(&self, &battle: &Battle) -> impl IntoIterator<Item = Step<Action>> {
        let is_legal =
            move |&action: &Action| !battle.mid_round && battle.check(self.matchup(), action).is_ok();
        Action::ALL
            .into_iter()
            .filter(is_legal)
            .map(Step::Choose)
            .chain(battle.mid_round.then_some(Step::Proceed))
    }

    #[inline(always)]
    fn step(&self, battle: &mut Battle, &step: &Step<Action>, dice: &mut impl Dice) {
        battle.step(self.matchup(), step, dice, &mut Log::<Event>::discarded());
    }

    fn index_count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, &Battle { vitals, heals, mid_round }: &Battle) -> Option<usize> {
        (vitals.memory == 0 && heals <= self.heals && self.index_count > 0).then(|| {
            let layer = heals as usize * 2 + usize::from(mid_round);
            let row = layer * self.foe.stats().health() as usize + vitals.monster as usize - 1;
            row * self.hero.health() as usize + vitals.hero as usize - 1
        })
    }
}
