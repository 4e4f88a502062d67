//! What a game's fighters should have and do not, to be listed beside its odds.

use rpg_core::monster::LeftOut;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct LeftOutRow {
    pub fighter: String,
    pub name: String,
    /// Empty if all of it is.
    pub clause: String,
}

impl LeftOutRow {
    pub(super) fn all(left_out: Vec<(&str, LeftOut)>) -> Vec<Self> {
        let row = |(fighter, each): (&str, LeftOut)| Self {
            fighter: fighter.into(),
            name: each.name,
            clause: each.clause,
        };
        left_out.into_iter().map(row).collect()
    }
}

/// One sentence for each fighter: "Ghoul: Stench, Bite (the curse)".
pub fn left_out(rows: &[LeftOutRow]) -> Vec<String> {
    let named = |row: &LeftOutRow| match row.clause.as_str() {
        "" => row.name.clone(),
        clause => format!("{} ({clause})", row.name),
    };
    let of_one = |rows: &[LeftOutRow]| {
        format!("{}: {}", rows[0].fighter, Vec::from_iter(rows.iter().map(named)).join(", "))
    };
    rows.chunk_by(|one, next| one.fighter == next.fighter).map(of_one).collect()
}
