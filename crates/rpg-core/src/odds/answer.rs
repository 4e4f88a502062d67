//! A game's figures at any size.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::sample::Sample;
use crate::playout::Tally;
use crate::solve::{ActionValue, Odds, Totals};

/// What an [`Answer`] can be of: [`Odds`], a mean as an `f64`, or [`Totals`].
pub trait Figure: Clone + fmt::Debug + PartialEq {
    /// What simulated games tell of it.
    type Estimate: Clone + fmt::Debug + PartialEq;
}

impl Figure for Odds {
    type Estimate = Tally;
}

impl Figure for f64 {
    type Estimate = Sample;
}

impl Figure for Totals {
    type Estimate = Sample;
}

/// A figure, and how it is known: the chance of a win, unless it says otherwise. An estimate holds a [`Tally`] or a
/// [`Sample`], and never the figure's own type.
///
/// It displays as "93.6%", as "about 91.2% (estimated: 88.4% to 93.4%)", or as "at least 88.4% (estimated: about 91.2%,
/// 88.4% to 93.4%)". A mean displays likewise, with two decimals unless it is given a precision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer<T: Figure = Odds> {
    /// The game was solved.
    Exact(T),
    /// Careful play or a search played these games for the player. Best play has at least its chance, or its total.
    AtLeast(T::Estimate),
    /// The same, for a total that the player keeps low.
    AtMost(T::Estimate),
    /// These games were played, and are no bound: the player has a policy, a search played for the opponent, or the
    /// figure is not the one that is played for.
    About(T::Estimate),
}

impl<T: Figure> Answer<T> {
    /// The exact figure, or else the estimate.
    fn split(&self) -> Result<&T, &T::Estimate> {
        match self {
            Self::Exact(figure) => Ok(figure),
            Self::AtLeast(games) | Self::AtMost(games) | Self::About(games) => Err(games),
        }
    }

    /// An estimate, from its middle and the ends of its interval.
    fn write(&self, f: &mut fmt::Formatter<'_>, [middle, low, high]: [String; 3]) -> fmt::Result {
        // A few lucky games would put the middle itself on the wrong side of the truth.
        match self {
            Self::AtLeast(_) => write!(f, "at least {low} (estimated: about {middle}, {low} to {high})"),
            Self::AtMost(_) => write!(f, "at most {high} (estimated: about {middle}, {low} to {high})"),
            _ => write!(f, "about {middle} (estimated: {low} to {high})"),
        }
    }
}

fn write_unfinished(f: &mut fmt::Formatter<'_>, unfinished: u64, games: u64) -> fmt::Result {
    if unfinished > 0 { write!(f, ", with {unfinished} of {games} games unfinished") } else { Ok(()) }
}

impl Answer {
    /// The exact chance, or the share of the games that were won.
    pub fn win(&self) -> f64 {
        self.split().map_or_else(Tally::rate, |odds| odds.win())
    }

    /// The 95% confidence interval of an estimate. That of an exact chance holds only the chance.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.tally().map_or(self.win()..=self.win(), Tally::interval)
    }

    /// The games that an estimate is of. `None` if it is exact.
    pub fn tally(&self) -> Option<&Tally> {
        self.split().err()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval().into_inner();
        let tally = match self.split() {
            Ok(odds) => return odds.fmt(f),
            Err(tally) => tally,
        };
        self.write(f, [self.win(), low, high].map(|share| format!("{:.1}%", 100.0 * share)))?;
        write_unfinished(f, tally.unfinished(), tally.games())
    }
}

impl Answer<f64> {
    /// The exact figure, or the mean of the games.
    pub fn mean(&self) -> f64 {
        self.split().map_or_else(Sample::mean, |&mean| mean)
    }

    /// The 95% confidence interval of an estimate. That of an exact figure holds only the figure.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.split().map_or_else(Sample::interval, |&mean| mean..=mean)
    }
}

impl fmt::Display for Answer<f64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decimals, (low, high)) = (f.precision().unwrap_or(2), self.interval().into_inner());
        let figures = [self.mean(), low, high].map(|figure| format!("{figure:.decimals$}"));
        let Err(sample) = self.split() else { return f.write_str(&figures[0]) };
        // Games that do not differ tell nothing of how far another might.
        match sample.games() {
            1 => write!(f, "about {} (estimated: from one game)", figures[0])?,
            games if high - low <= 1e-12 * self.mean().abs() => {
                write!(f, "about {} (estimated: the same in all {games} games)", figures[0])?
            }
            _ => self.write(f, figures)?,
        }
        write_unfinished(f, sample.unfinished(), sample.games())
    }
}

impl Answer<Totals> {
    /// The exact chance of each total, or the share of the games that had it.
    pub fn totals(&self) -> &Totals {
        self.split().unwrap_or_else(Sample::totals)
    }

    /// The average total.
    pub fn mean(&self) -> Answer<f64> {
        self.split()
            .map_or_else(|sample| Answer::About(sample.clone()), |totals| Answer::Exact(totals.mean()))
    }

    /// The chance that the game ends with a total that passes a test.
    pub fn chance_that(&self, test: impl Fn(f64) -> bool) -> Answer<f64> {
        match self.split() {
            Ok(totals) => Answer::Exact(totals.chance_that(test)),
            Err(sample) => Answer::About(sample.share(test)),
        }
    }
}

/// "12.90 on average; the median is 13, and 9 in 10 lie from 4 to 20".
impl fmt::Display for Answer<Totals> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decimals, totals) = (f.precision().unwrap_or(2), self.totals());
        write!(f, "{:.decimals$} on average", self.mean())?;
        let shown =
            |total: f64| format!("{total:.*}", if total == libm::round(total) { 0 } else { decimals });
        let [low, median, high] = [0.05, 0.5, 0.95].map(|share| totals.quantile(share).map(shown));
        if let Some(median) = median {
            let (of, is) = self.split().map_or((" of those games", "was"), |_| ("", "is"));
            write!(f, "; the median{of} {is} {median}")?;
        }
        if let Some((low, high)) = low.zip(high) {
            write!(f, ", and 9 in 10 lie from {low} to {high}")?;
        }
        match self {
            Self::Exact(totals) if totals.rest() >= 0.0005 => {
                write!(f, "; {:.1}% of games never end", 100.0 * totals.rest())
            }
            _ => Ok(()),
        }
    }
}

/// What to play in a game as it stands, from [`Solver::advice`](super::Solver::advice).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice<A> {
    /// `None` if the game is over or has yet to roll its opening, or no way to win is seen.
    pub action: Option<A>,
    /// The chance from here.
    pub answer: Answer,
    /// The odds after each action, best first. Empty if the answer is an estimate.
    pub actions: Vec<ActionValue<A>>,
}
