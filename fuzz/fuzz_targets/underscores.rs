//! A drawing of underscores and bars reads alike when it is indented.

#![no_main]

use rpg_core::maze::Format;
use rpg_fuzz::{assert_reads_alike, picture};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = picture(text, &[Format::Underscores]) else { return };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let indented: String = text.split_inclusive(['\n', '\r']).map(|line| format!("  {line}")).collect();
    assert_reads_alike(&file, &indented);
});
