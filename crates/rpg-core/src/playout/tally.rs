//! What a simulation found.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::interval::share_interval;
use super::{Ending, Run};
use crate::dice::SeededDice;

/// The results of some games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    games: u64,
    wins: u64,
    draws: u64,
    unfinished: u64,
    turns: u64,
    /// Whether best play was wanted, and was past the budget.
    pub(crate) is_stand_in: bool,
    pub(crate) deaths: BTreeMap<String, u64>,
    pub(crate) visits: BTreeMap<String, u64>,
    pub(crate) endings: BTreeMap<String, u64>,
    pub(crate) choices_seen: Vec<u64>,
    pub(crate) flawless: u64,
    pub(crate) rounds: u64,
    pub(crate) health_left: BTreeMap<String, u64>,
    /// The totals of whatever else a game measures at its end, in an order of its own.
    pub(crate) measures: Vec<u64>,
}

/// "921 of 1000 games won (92.1%)", and then ", 30 drawn" if any were. It says so if careful play stood in for best play.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} games won ({:.1}%)", self.wins, self.games, self.rate() * 100.0)?;
        if self.draws > 0 {
            write!(f, ", {} drawn", self.draws)?;
        }
        if self.is_stand_in {
            f.write_str(", by careful play, as best play is past the budget")?;
        }
        Ok(())
    }
}

/// How one game went. It has no ending if it was given up.
pub(crate) struct Played {
    pub ending: Option<Ending>,
    pub turns: u64,
}

impl Tally {
    /// Plays the games with these numbers, each on its own stream of the seed.
    #[inline]
    pub(crate) fn of<E>(
        run: &Run,
        mut play: impl FnMut(&mut SeededDice) -> Result<Played, E>,
    ) -> Result<Self, E> {
        let mut tally = Self::default();
        for game in run.games.clone() {
            let played = play(&mut SeededDice::with_stream(run.seed, game))?;
            run.ended.inspect(|ended| ended(game, played.ending));
            tally.count(played);
        }
        Ok(tally)
    }

    #[inline]
    fn count(&mut self, Played { ending, turns }: Played) {
        self.games += 1;
        self.wins += u64::from(ending == Some(Ending::Won));
        self.draws += u64::from(ending == Some(Ending::Drawn));
        self.unfinished += u64::from(ending.is_none());
        self.turns += turns;
    }

    /// The results of both.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.turns += other.turns;
        self.unfinished += other.unfinished;
        self.is_stand_in |= other.is_stand_in;
        self.flawless += other.flawless;
        self.rounds += other.rounds;
        for (ours, theirs) in
            [(&mut self.measures, other.measures), (&mut self.choices_seen, other.choices_seen)]
        {
            ours.resize(ours.len().max(theirs.len()), 0);
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
        }
        let counts = [
            (&mut self.visits, other.visits),
            (&mut self.deaths, other.deaths),
            (&mut self.endings, other.endings),
            (&mut self.health_left, other.health_left),
        ];
        for (ours, theirs) in counts {
            theirs.into_iter().for_each(|(name, count)| *ours.entry(name).or_default() += count);
        }
        self
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// The games drawn. None of this crate's own games can be.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games lost. [Unfinished](Self::unfinished) ones are not among them.
    pub fn losses(&self) -> u64 {
        self.games - self.wins - self.draws - self.unfinished
    }

    /// The turns of all the games together: a fight's rounds, a game's commands, or the steps of some rules.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The average [`turns`](Self::turns) of a game, unfinished ones included; 0 if there were none.
    pub fn mean_turns(&self) -> f64 {
        self.turns as f64 / self.games.max(1) as f64
    }

    /// The games that were given up, at the turn limit or in a stalemate. They are not wins.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The share of games won, from 0 to 1; 0 if there were none.
    pub fn rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The 95% confidence interval of the chance of a win. It is Wilson's, which holds up near 0 and 1.
    pub fn interval(&self) -> RangeInclusive<f64> {
        share_interval(self.wins, self.games)
    }

    /// For a dungeon, the [id](crate::dungeon::Room::id) of each room where games were lost, and how many were. For an
    /// encounter, the name of each member who ever fell, and in how many games.
    pub fn deaths(&self) -> &BTreeMap<String, u64> {
        &self.deaths
    }

    /// In a dungeon, how many games were ever in each room, by its id.
    pub fn visits(&self) -> &BTreeMap<String, u64> {
        &self.visits
    }

    /// In a story, how many games came to each ending that any did, by its [id](crate::dungeon::Ending::id).
    pub fn endings(&self) -> &BTreeMap<String, u64> {
        &self.endings
    }

    /// For each of a story's [choices](crate::dungeon::Dungeon::choices), the games in which it was ever shown. Only
    /// [random play](crate::odds::Policy::random) counts these; otherwise it is empty.
    pub fn choices_seen(&self) -> &[u64] {
        &self.choices_seen
    }

    /// In an encounter, the games that were won with no member ever falling.
    pub fn flawless(&self) -> u64 {
        self.flawless
    }

    /// In an encounter, the rounds of all the games together.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// In an encounter, each member's health at the end, added up over all the games.
    pub fn health_left(&self) -> &BTreeMap<String, u64> {
        &self.health_left
    }
}
