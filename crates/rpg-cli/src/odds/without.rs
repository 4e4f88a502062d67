//! `--each-move`, for a dungeon and an encounter.

use rpg_io::Failure;
use rpg_play::odds::without::{Request, Row, Wanted};
use rpg_play::odds::{BadQuestion, Question};

use crate::progress::Spinner;

pub struct Flags {
    pub each_move: bool,
    pub json: bool,
}

impl Flags {
    /// The rows that follow an answer, if they were asked for or are cheap.
    pub fn rows(
        self,
        question: &Question,
        exact_work: Option<u64>,
        spinner: &Spinner,
        ask: impl FnOnce(&Request) -> Result<Option<Vec<Row>>, BadQuestion>,
    ) -> Result<Option<Vec<Row>>, Failure> {
        let wanted = match self {
            Self { each_move: true, .. } => Wanted::Always,
            Self { json: true, .. } => Wanted::IfInstant,
            _ => Wanted::IfQuick,
        };
        let announce = &|line: &str| {
            if self.each_move {
                spinner.show_above(line);
            }
        };
        match ask(&Request { question, exact_work, wanted, watch: spinner, announce }) {
            // Rows that nobody asked for must not cost them the answer.
            Err(_) if !self.each_move => Ok(None),
            rows => rows.map_err(Failure::new),
        }
    }
}
