//! A fighter's moves, traits and pools as they are gathered, and the account of what is not among them.

use rpg_core::monster::{DataMonster, LeftOut, Move, Pool, Profile, Stats, Timing, Trait};
use rpg_core::roll;

use super::action::Action;
use super::price::{Limit, Purse};

pub(super) const LEGENDARY: &str = "legendary actions";

#[derive(Default)]
pub(super) struct Kit {
    pub moves: Vec<Move>,
    pub traits: Vec<Trait>,
    pub pools: Vec<Pool>,
    pub slots: Vec<u32>,
    pub ignored: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

impl Kit {
    pub fn find(&self, name: &str) -> Option<&Move> {
        self.moves.iter().find(|made| made.name().eq_ignore_ascii_case(name))
    }

    /// A name for a move of an entry, which no move has yet, and which is not another entry's.
    pub fn unused(&self, name: &str, action: &Action<'_>, all: &[Action<'_>]) -> String {
        let is_others = |name: &str| {
            let mut others =
                all.iter().filter(|other| other.entry.is_action() && !std::ptr::eq(*other, action));
            others.any(|other| other.name().eq_ignore_ascii_case(name))
        };
        let timed =
            action.takes.filter(|&takes| takes != Timing::Action).map(|takes| format!("{name} ({takes})"));
        let mut names =
            [name.into()].into_iter().chain(timed).chain((2..).map(|number| format!("{name} {number}")));
        names.find(|name| self.find(name).is_none() && !is_others(name)).unwrap_or_default()
    }

    pub fn leave_out(&mut self, left_out: LeftOut) {
        self.left_out.extend((!self.left_out.contains(&left_out)).then_some(left_out));
    }

    pub fn ignore(&mut self, name: &str) {
        self.ignored.extend((!self.ignored.iter().any(|each| each == name)).then(|| name.into()));
    }

    /// Makes a limit into a pool, so that several moves or traits can draw on it.
    pub fn share(&mut self, purse: &Purse) {
        let pool = purse.pool();
        self.pools.extend((!self.pools.contains(&pool)).then_some(pool));
    }

    /// A move with its entry's timing and price.
    pub fn priced(&mut self, made: Move, action: &Action<'_>) -> Move {
        let is_legendary = action.takes == Some(Timing::Legendary);
        let made = made.with_takes(action.takes.unwrap_or_default());
        let made = if is_legendary { made.with_cost(LEGENDARY, action.cost) } else { made };
        let Some(purse) = &action.purse else {
            return if is_legendary && action.notes.is_once_a_round { made.with_recharge(1) } else { made };
        };
        let is_alone = is_legendary || purse.name == action.name() && !self.pools.contains(&purse.pool());
        match purse.limit {
            Limit::Recharge(least) if is_alone => made.with_recharge(least),
            Limit::Daily(uses) if is_alone => made.with_uses(uses),
            Limit::EachTurn(_) if is_legendary => made,
            _ => {
                self.share(purse);
                made.with_cost(&purse.name, 1)
            }
        }
    }

    /// Adds a trait with its entry's timing and price. `None` if a trait of its sort cannot have them.
    pub fn add_trait(&mut self, free: Trait, action: &Action<'_>, is_alone: bool) -> Option<()> {
        let timed = action.takes.into_iter().fold(free.clone(), Trait::with_takes);
        let (made, purse) = match &action.purse {
            Some(Purse { limit: Limit::Daily(uses), .. }) if is_alone => (timed.with_uses(*uses), None),
            Some(purse) => (timed.with_cost(&purse.name, 1), Some(purse)),
            None => (timed, None),
        };
        if made != free {
            let trial = purse.map(Purse::pool).into_iter().fold(Profile::default(), Profile::with_pool);
            let trial = DataMonster::builder("trial", Stats::new(1, roll!("0")))
                .profile(trial.with_trait(made.clone()));
            trial.build().ok()?;
        }
        purse.into_iter().for_each(|purse| self.share(purse));
        self.traits.push(made);
        Some(())
    }
}
