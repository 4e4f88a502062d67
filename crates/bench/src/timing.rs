//! Timing two things side by side.

use std::hint::black_box;
use std::time::Instant;

const RUNS: usize = 9;

/// Runs the two in turn, so that whatever else the machine is doing falls on both, and prints their medians.
/// Each returns how many units of work it did.
pub fn compare(work: &str, peer: &str, mut ours: impl FnMut() -> u64, mut theirs: impl FnMut() -> u64) {
    let time = |run: &mut dyn FnMut() -> u64| {
        let began = Instant::now();
        let units = black_box(run());
        began.elapsed().as_secs_f64() / units as f64
    };
    let (mut our_times, mut their_times): (Vec<_>, Vec<_>) =
        (0..RUNS).map(|_| (time(&mut ours), time(&mut theirs))).unzip();
    let [ours, theirs] = [&mut our_times, &mut their_times].map(|times| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    });
    println!("{work}: {} against {} for {peer}: {:.1}x", show(ours), show(theirs), theirs / ours);
}

fn show(seconds: f64) -> String {
    if seconds < 1e-4 { format!("{:.1} ns", seconds * 1e9) } else { format!("{:.1} ms", seconds * 1e3) }
}
