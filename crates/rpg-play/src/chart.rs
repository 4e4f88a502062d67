//! Tables and bar charts.

use crate::text::columns::display_width;
use crate::text::{BAD, GOOD, STRONG, Text, paint};
use rpg_core::solve::Distribution;

pub fn table(headings: &[&str], rows: &[Vec<Text>]) -> Text {
    let headings: Vec<_> = headings.iter().map(|heading| paint(STRONG, heading)).collect();
    let all = || std::iter::once(&headings).chain(rows);
    // One very long name must not pad every other row.
    let width =
        |column: usize| all().map(|row| display_width(row[column].as_str())).max().unwrap_or(0).min(40);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let line = |row: &Vec<Text>| {
        let pad = |(cell, width): (&Text, &usize)| {
            Text::from("  ") + cell.clone() + " ".repeat(width.saturating_sub(display_width(cell.as_str())))
        };
        row.iter().zip(&widths).map(pad).collect::<Text>().trim_end() + "\n"
    };
    all().map(line).collect()
}

/// A bar for a share from 0 to 1, in eighths of a character.
pub fn bar(share: f64) -> String {
    const LONGEST: f64 = 30.0;
    let eighths = (share * LONGEST * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A share as a percentage that is never rounded to all or nothing.
pub fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995..1.0 => ">99.9%".into(),
        _ => format!("{:.1}%", share * 100.0),
    }
}

/// The health left after a fight, in up to ten bands and one for a fall.
pub fn health_chart(monster: &str, health: &Distribution, max_health: u32) -> Text {
    let step = max_health.div_ceil(10);
    let mut bands = vec![0.0; max_health.div_ceil(step) as usize + 1];
    health.iter().for_each(|(left, chance)| bands[left.div_ceil(step) as usize] += chance);
    // Rounding must neither make one of several outcomes certain, nor the only outcome less than that.
    let most = if bands.iter().filter(|&&chance| chance > 0.0).count() > 1 { 0.9999 } else { 1.0 };
    bands.iter_mut().filter(|chance| **chance > 0.9999).for_each(|chance| *chance = most);
    let tallest = bands.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let row = |(band, &chance): (usize, &f64)| {
        let top = band as u32 * step;
        let (label, style) = match band {
            0 => ("dead".to_owned(), BAD),
            _ if step == 1 => (top.to_string(), GOOD),
            _ => (format!("{}-{}", top - step + 1, top.min(max_health)), GOOD),
        };
        vec![label.into(), format!("{:>6}", percent(chance)).into(), paint(style, bar(chance / tallest))]
    };
    let rows: Vec<_> = bands.iter().enumerate().rev().map(row).collect();
    Text::from(format!("Health left after the {monster} (mean {:.1}):\n", health.mean()))
        + table(&["HP", "Chance", ""], &rows)
}
