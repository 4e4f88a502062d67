//! One room of the picture.

use super::markup::{BRASS, DANGER, INK, MUTED, ROUTE, SAFE, STORY, escaped, icon, moved, text};
use crate::chart::percent;
use crate::map::contents::Sort;
use crate::map::overlay::RoomFigures;
use crate::text::columns::{display_width, wrap};

pub const WIDTH: i32 = 220;
const PADDING: i32 = 12;
const NAME_LINE: i32 = 19;
const LINE: i32 = 16;
const FOOTER: i32 = 24;
/// A room with more is cut short, so that it does not stretch its whole row.
const MOST_ENTRIES: usize = 12;

pub struct Card<'a> {
    pub name: &'a str,
    pub role: Option<&'static str>,
    pub entries: Vec<(Sort, String)>,
    pub figures: Option<RoomFigures>,
    /// The steps of the best route that are taken here, from 1.
    pub steps: Vec<usize>,
}

impl Card<'_> {
    /// The name and the entries, and the height that they take.
    fn body(&self) -> (String, i32) {
        let (mut body, mut y) = (String::new(), PADDING);
        for line in wrap(self.name, 20) {
            y += NAME_LINE;
            body += &text(PADDING, y - 3, "font-size=\"15\" font-weight=\"bold\"", &line);
        }
        y += 3;
        let more = self.entries.len().saturating_sub(MOST_ENTRIES);
        let more = (more > 0).then(|| (Sort::Item, format!("and {more} more")));
        for (sort, words) in self.entries.iter().take(MOST_ENTRIES).chain(&more) {
            body += &moved(PADDING + 6, y + LINE - 7, &icon(*sort));
            for line in wrap(words, 27) {
                y += LINE;
                body += &text(PADDING + 19, y - 3, "", &line);
            }
        }
        (body, y + PADDING - 2)
    }

    pub fn height(&self) -> i32 {
        self.body().1 + self.figures.map_or(0, |_| FOOTER)
    }

    /// With its top left corner at the origin.
    pub fn draw(&self) -> String {
        let height = self.height();
        let (colour, thickness) = match self.role {
            Some("start") => (SAFE, 3.0),
            Some("end") => (STORY, 3.0),
            Some(_) => (BRASS, 3.0),
            None => (INK, 1.3),
        };
        let frame = format!("width=\"{WIDTH}\" height=\"{height}\" rx=\"9\"");
        let mut card = format!("<title>{}</title><rect {frame} fill=\"#fffdf8\"/>\n", escaped(self.name));
        if let Some(RoomFigures { visit, lost }) = self.figures {
            let y = height - 10;
            let visited =
                if visit > 0.0 { format!("visited {}", percent(visit)) } else { "not visited".into() };
            if lost > 0.0 {
                // The root keeps a small risk visible beside a large one.
                card += &format!(
                    "<rect {frame} fill=\"{DANGER}\" opacity=\"{:.2}\"/>\n",
                    0.4 * lost.min(1.0).sqrt()
                );
                let style =
                    format!("text-anchor=\"end\" font-size=\"11\" font-weight=\"bold\" fill=\"{DANGER}\"");
                card += &text(WIDTH - PADDING, y, &style, &format!("lost {}", percent(lost)));
            }
            card += &format!(
                "<path d=\"M0 {}H{WIDTH}\" stroke=\"{MUTED}\" opacity=\"0.3\"/>",
                height - FOOTER - 3
            );
            card += &text(PADDING, y, &format!("font-size=\"11\" fill=\"{MUTED}\""), &visited);
        }
        card += &format!("<rect {frame} fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\"/>\n");
        card += &self.body().0;
        card.extend(self.role.map(|role| moved(38, 0, &badge(&role.to_uppercase(), colour))));
        if !self.steps.is_empty() {
            let mut steps: Vec<_> = self.steps.iter().take(3).map(ToString::to_string).collect();
            steps.extend((self.steps.len() > 3).then(|| "…".into()));
            card += &moved(WIDTH - 42, 0, &badge(&steps.join(", "), ROUTE));
        }
        card
    }
}

/// Centred on the origin.
pub fn badge(words: &str, colour: &str) -> String {
    let half = 7 + 7 * display_width(words) as i32 / 2;
    format!("<rect x=\"-{half}\" y=\"-9\" width=\"{}\" height=\"18\" rx=\"9\" fill=\"{colour}\"/>", 2 * half)
        + &text(0, 4, "text-anchor=\"middle\" font-size=\"11\" font-weight=\"bold\" fill=\"#fff\"", words)
}
