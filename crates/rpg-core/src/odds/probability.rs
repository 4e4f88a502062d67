//! A chance of winning that keeps its precision at both ends.

use alloc::format;
use alloc::string::String;
use core::fmt;

/// The chance of a win. It displays as a percentage, or near either end as "risk 1 in 17,000".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub(crate) win: f64,
    pub(crate) risk: f64,
}

impl Odds {
    pub(crate) const WON: Self = Self { win: 1.0, risk: 0.0 };
    pub(crate) const LOST: Self = Self { win: 0.0, risk: 1.0 };
    /// The start of a sum.
    pub(crate) const NOTHING: Self = Self { win: 0.0, risk: 0.0 };

    /// The chance of winning, from 0 to 1.
    pub fn win(self) -> f64 {
        self.win
    }

    /// The chance of losing or never finishing. It is summed on its own, so it is precise where `1 - win` is not.
    pub fn risk(self) -> f64 {
        self.risk
    }

    #[inline]
    pub(crate) fn add(&mut self, weight: f64, other: Self) {
        self.win += weight * other.win;
        self.risk += weight * other.risk;
    }

    /// Scaled to add up to 1, so that rounding does not build up over a long fight.
    #[inline]
    pub(crate) fn normal(self) -> Self {
        let total = self.win + self.risk;
        if total > 0.0 { Self { win: self.win / total, risk: self.risk / total } } else { Self::LOST }
    }

    /// Whether these odds are better by more than a share `margin`, judged at the end where both are precise.
    #[inline]
    pub(crate) fn beats(self, other: Self, margin: f64) -> bool {
        if self.win + other.win > 1.0 {
            self.risk < other.risk * (1.0 - margin)
        } else {
            self.win * (1.0 - margin) > other.win
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self { risk: 0.0, .. } => "certain".into(),
            Self { win: 0.0, .. } => "no chance".into(),
            Self { risk: ..0.001, .. } => format!("risk {}", one_in(self.risk)),
            Self { win: ..0.001, .. } => format!("chance {}", one_in(self.win)),
            Self { win, .. } => format!("{:.1}%", win * 100.0),
        })
    }
}

/// To two significant figures, for a chance under 1 in 1,000.
fn one_in(chance: f64) -> String {
    if chance < 1e-12 {
        return "under 1 in a trillion".into();
    }
    let times = libm::round(1.0 / chance) as u64;
    let unit = 10_u64.pow(times.ilog10() - 1);
    let rounded = (times + unit / 2) / unit * unit;
    let scaled = |scale: f64| rounded as f64 / scale;
    match rounded {
        ..1_000_000 => format!("1 in {},{:03}", rounded / 1000, rounded % 1000),
        1_000_000..1_000_000_000 => format!("1 in {} million", scaled(1e6)),
        _ => format!("1 in {} billion", scaled(1e9)),
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn neither_end_is_rounded_to_certainty() {
        for (risk, shown) in [
            (0.0, "certain"),
            (1e-30, "risk under 1 in a trillion"),
            (4e-10, "risk 1 in 2.5 billion"),
            (1e-6, "risk 1 in 1 million"),
            (5.8995e-5, "risk 1 in 17,000"),
            (0.001, "99.9%"),
            (0.5, "50.0%"),
            (0.9995, "chance 1 in 2,000"),
            (1.0, "no chance"),
        ] {
            assert_eq!(Odds { win: 1.0 - risk, risk }.to_string(), shown);
        }
    }
}
