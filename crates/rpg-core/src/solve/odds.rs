//! Chances that keep their precision at both ends.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::Ending;
use super::value::{Margin, Value};

/// The chances of a win, a draw and a loss. A game that never ends counts as lost.
///
/// It displays the chance of a win: as a percentage, or near either end as "risk 1 in 17,000". The chance of a
/// draw follows if there is one: "41.2% (draw 9.0%)". A precision, as in `{:.3}`, is the decimals of a percentage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    win: f64,
    draw: f64,
    loss: f64,
}

impl Odds {
    /// Where all that is not a win is a loss.
    pub(crate) fn of_win(win: f64) -> Self {
        Self { win: win.min(1.0), draw: 0.0, loss: (1.0 - win).max(0.0) }
    }

    pub(crate) const WON: Self = Self { win: 1.0, ..Self::ZERO };
    pub(crate) const LOST: Self = Self { loss: 1.0, ..Self::ZERO };

    /// The chance of winning, from 0 to 1.
    #[inline]
    pub fn win(self) -> f64 {
        self.win
    }

    /// The chance of a draw. None of this crate's own games has one.
    pub fn draw(self) -> f64 {
        self.draw
    }

    /// The chance of losing or never finishing.
    pub fn loss(self) -> f64 {
        self.loss
    }

    /// The chance of not winning. It is summed on its own, so it is precise where `1 - win` is not.
    #[inline]
    pub fn risk(self) -> f64 {
        self.draw + self.loss
    }
}

impl Value for Odds {
    type Stored = [f64; 3];

    const ZERO: Self = Self { win: 0.0, draw: 0.0, loss: 0.0 };
    const ENDLESS: Self = Self::LOST;

    #[inline]
    fn store(self) -> [f64; 3] {
        [self.win, self.draw, self.loss]
    }

    #[inline]
    fn load([win, draw, loss]: [f64; 3]) -> Self {
        Self { win, draw, loss }
    }

    #[inline]
    fn of_ending(ending: Ending) -> Self {
        match ending {
            Ending::Won => Self::WON,
            Ending::Drawn => Self { draw: 1.0, ..Self::ZERO },
            Ending::Lost => Self::LOST,
        }
    }

    #[inline]
    fn add(&mut self, weight: f64, other: Self) {
        self.win += weight * other.win;
        self.draw += weight * other.draw;
        self.loss += weight * other.loss;
    }

    #[inline]
    fn divided(self, by: f64) -> Self {
        Self::load(self.store().map(|sum| sum / by))
    }

    /// Scaled to add up to 1, so that rounding does not build up over a long game.
    #[inline]
    fn normal(self) -> Self {
        let total = self.win + self.draw + self.loss;
        if total > 0.0 { self.divided(total) } else { Self::LOST }
    }

    /// By the chance of a win, judged at the end where both are precise, and then by that of a draw.
    #[inline]
    fn score(self) -> f64 {
        self.win
    }

    #[inline]
    fn beats(self, other: Self, margin: Margin) -> bool {
        let (ours, theirs) =
            if self.win + other.win > 1.0 { (other.risk(), self.risk()) } else { (self.win, other.win) };
        if self.draw != other.draw {
            // Here a difference in wins that is only rounding must not decide.
            let margin = Margin { share: margin.share.max(1e-14), ..margin };
            let ties = !margin.exceeds(ours.max(theirs), ours.min(theirs), ours.max(theirs));
            if ties {
                return margin.exceeds(self.draw, other.draw, self.risk());
            }
        }
        margin.exceeds(ours, theirs, ours)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |chance: f64| {
            // Without a decimal these would round to 0% or 100%.
            let least = usize::from(chance.min(1.0 - chance) < 0.006);
            format!("{:.*}%", f.precision().unwrap_or(1).max(least), chance * 100.0)
        };
        let win = match (self.win, self.risk()) {
            (_, 0.0) => "certain".into(),
            (0.0, _) => "no chance".into(),
            (_, risk @ ..0.001) => format!("risk {}", one_in(risk)),
            (win @ ..0.001, _) => format!("chance {}", one_in(win)),
            (win, _) => percent(win),
        };
        let text = match (self.draw, self.win + self.loss) {
            (0.0, _) => win,
            (_, 0.0) => format!("{win} (draw certain)"),
            (_, rest @ ..0.001) => format!("{win} (draw in all but {})", one_in(rest)),
            (draw @ ..0.001, _) => format!("{win} (draw {})", one_in(draw)),
            (draw, _) => format!("{win} (draw {})", percent(draw)),
        };

        // `Formatter::pad` would take the precision as a length, and cut the text.
        let spare = f.width().unwrap_or(0).saturating_sub(text.len());
        let before = match f.align() {
            Some(fmt::Alignment::Right) => spare,
            Some(fmt::Alignment::Center) => spare / 2,
            _ => 0,
        };
        let fill = |count| core::iter::repeat_n(f.fill(), count).collect::<String>();
        let (before, after) = (fill(before), fill(spare - before));
        write!(f, "{before}{text}{after}")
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
    fn a_precision_is_decimals_and_a_width_pads() {
        let odds = Odds { win: 0.412_34, draw: 0.0, loss: 0.587_66 };
        assert_eq!(format!("{odds:.3}|{odds:7}|{odds:>7.2}|{odds:*^6.0}"), "41.234%|41.2%  | 41.23%|*41%**");
        let nearly = Odds { win: 0.997, draw: 0.0, loss: 0.003 };
        assert_eq!(format!("{nearly:.0} {:.2}", Odds::WON), "99.7% certain");
    }

    #[test]
    fn a_draw_is_shown() {
        for (chances, shown) in [
            ([0.5, 0.25, 0.25], "50.0% (draw 25.0%)"),
            ([0.0, 1.0, 0.0], "no chance (draw certain)"),
            ([0.5, 0.0005, 0.4995], "50.0% (draw 1 in 2,000)"),
            ([0.0, 0.9995, 0.0005], "no chance (draw in all but 1 in 2,000)"),
        ] {
            assert_eq!(Odds::load(chances).to_string(), shown);
        }
    }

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
            assert_eq!(Odds { win: 1.0 - risk, draw: 0.0, loss: risk }.to_string(), shown);
        }
    }
}
