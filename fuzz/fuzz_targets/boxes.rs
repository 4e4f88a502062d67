//! A drawing reads alike in light and in heavy lines.

#![no_main]

use rpg_core::maze::Format;
use rpg_fuzz::{assert_reads_alike, picture};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = picture(text, &[Format::BoxDrawing, Format::Ascii]) else { return };
    let heavy = |c| "─│┌┐└┘├┤┬┴┼".chars().zip("━┃┏┓┗┛┣┫┳┻╋".chars()).find(|pair| pair.0 == c);
    assert_reads_alike(&file, &text.chars().map(|c| heavy(c).map_or(c, |pair| pair.1)).collect::<String>());
});
