//! 95% confidence intervals.

use core::ops::RangeInclusive;

const Z: f64 = 1.959_963_984_540_054;

/// Of a chance that came up in some of the games. It is Wilson's, which holds up near 0 and 1.
pub(crate) fn share_interval(hits: u64, games: u64) -> RangeInclusive<f64> {
    let rate = hits as f64 / games.max(1) as f64;
    let (games, hits) = (games as f64, hits as f64);
    let spread = Z * libm::sqrt(hits * (1.0 - rate) + Z * Z / 4.0);
    let [low, high] = [-spread, spread].map(|side| (hits + Z * Z / 2.0 + side) / (games + Z * Z));
    low.clamp(0.0, rate)..=high.clamp(rate, 1.0)
}

/// Of the mean of some values, by Student's t. One value tells nothing of how they vary.
pub(crate) fn mean_interval(values: &[f64]) -> RangeInclusive<f64> {
    let (count, freedom) = (values.len() as f64, values.len() as f64 - 1.0);
    let t = match values.len() {
        0 | 1 => return f64::NEG_INFINITY..=f64::INFINITY,
        2 => 12.71,
        3 => 4.303,
        // Its series in the degrees of freedom.
        _ => Z + (2.372 + (2.823 + (2.556 + 1.59 / freedom) / freedom) / freedom) / freedom,
    };
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / freedom;
    let margin = t * libm::sqrt(variance / count);
    mean - margin..=mean + margin
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_values_have_a_wide_interval() {
        // The standard error is the root of a half, and t is 2.776 for four degrees of freedom.
        let high = *mean_interval(&[1.0, 2.0, 3.0, 4.0, 5.0]).end();
        assert!((high - 3.0 - 2.776 * libm::sqrt(0.5)).abs() < 0.002, "{high}");
        assert!(mean_interval(&[1.0]).contains(&1e300));
    }
}
