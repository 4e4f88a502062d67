//! The games that need no file.

use rpg_core::dungeon::Dungeon;

pub struct Entry {
    /// One word, which can be typed for it.
    pub name: &'static str,
    pub blurb: &'static str,
    pub start: Start,
}

#[derive(Clone, Copy)]
pub enum Start {
    Arena,
    /// A built-in dungeon, which knows its own title.
    Dungeon(fn() -> Dungeon),
    Generated,
    Encounter,
}

pub static ENTRIES: [Entry; 6] = [
    Entry {
        name: "Arena",
        blurb: "fight whatever comes, until you or the Dragon falls",
        start: Start::Arena,
    },
    Entry {
        name: "Dungeon",
        blurb: "six rooms lie between you and the Sword of Light",
        start: Start::Dungeon(Dungeon::classic),
    },
    Entry { name: "New", blurb: "a dungeon made for you now, different each time", start: Start::Generated },
    Entry {
        name: "Hotel",
        blurb: "Late Checkout: it is July, and Winter has not paid his bill",
        start: Start::Dungeon(Dungeon::late_checkout),
    },
    Entry {
        name: "Encounter",
        blurb: "lead a party of three across a bridge, without paying",
        start: Start::Encounter,
    },
    Entry {
        name: "Story",
        blurb: "The Blank Pardon: one night, one pardon, and too many necks",
        start: Start::Dungeon(Dungeon::blank_pardon),
    },
];

/// The entry that a line names: by its number, its name or its first letter.
pub fn chosen(line: &str) -> Option<&'static Entry> {
    let line = line.trim().to_lowercase();
    let line = match line.trim_start_matches("the ") {
        "late checkout" => "hotel",
        "blank pardon" => "story",
        line => line,
    };
    let is_named = |(number, entry): &(usize, &Entry)| {
        [&number.to_string(), entry.name, &entry.name[..1]].iter().any(|word| word.eq_ignore_ascii_case(line))
    };
    (1..).zip(&ENTRIES).find(is_named).map(|(_, entry)| entry)
}
