//! What the picture's marks mean.

use super::card::badge;
use super::markup::{
    DANGER, INK, MUTED, ROUTE, STORY, arrowhead, choice_line, icon, moved, padlock, passage, route_band, text,
};
use crate::map::contents::Sort;
use crate::map::overlay::Overlay;

const ENTRY_WIDTH: i32 = 160;
const ENTRY_HEIGHT: i32 = 26;

/// The legend, and its height.
pub fn draw(width: i32, has_stairs: bool, is_story: bool, overlay: Option<&Overlay>) -> (String, i32) {
    let line = "M-16 0H16";
    let mut entries = vec![
        (icon(Sort::Monster), "monster"),
        (icon(Sort::Item), "item"),
        (icon(Sort::Key), "key"),
        (icon(Sort::Healing), "the room heals"),
        (icon(Sort::Damage), "the room hurts"),
        (passage(line, false) + &padlock(), "locked exit"),
        (passage(line, true), "secret exit"),
        (passage("M-16 0H8", false) + &moved(17, 0, &arrowhead(0, INK)), "one-way exit"),
    ];
    entries.extend(has_stairs.then(|| (icon(Sort::Stairs), "stairs")));
    if is_story {
        entries.push((choice_line("M-16 0H8") + &moved(17, 0, &arrowhead(0, STORY)), "a choice's way"));
        entries.push((icon(Sort::Ending), "ending"));
    }
    if let Some(overlay) = overlay {
        let tint = format!(
            "<rect x=\"-16\" y=\"-8\" width=\"32\" height=\"16\" rx=\"4\" fill=\"{DANGER}\" opacity=\"0.25\"/>"
        );
        if !overlay.route.is_empty() {
            entries.push((route_band("M-12 0H12") + &passage(line, false), "best route"));
            entries.push((badge("1", ROUTE), "its steps, in order"));
        }
        entries.push((tint, "games lost here"));
    }
    let across = (width / ENTRY_WIDTH).max(1);
    let mut legend = format!("<path d=\"M0 0H{width}\" stroke=\"{MUTED}\" opacity=\"0.4\"/>\n");
    let mut y = 0;
    for (at, (mark, meaning)) in (0..).zip(entries) {
        y = (at / across + 1) * ENTRY_HEIGHT;
        legend += &moved(
            at % across * ENTRY_WIDTH + 18,
            y,
            &(mark + &text(26, 4, &format!("fill=\"{MUTED}\""), meaning)),
        );
    }
    (legend, y + ENTRY_HEIGHT / 2)
}
