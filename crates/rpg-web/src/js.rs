//! Crossing to JavaScript and back.

use std::fmt::Display;
use std::ops::ControlFlow;

use rpg_core::solve::Budget;
use rpg_play::watch::Watch;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Less than the programs take, as a phone may be asked for it.
const MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(states: f64, share_of_budget: f64);
}

/// Its error is a sentence for the user.
pub type Answer<T> = Result<T, JsError>;

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Answer<Ts<T>> {
    Ok(value.into_ts()?)
}

pub fn refusal(why: impl Display) -> JsError {
    JsError::new(&why.to_string())
}

pub fn seed(typed: &str) -> Answer<u64> {
    typed
        .trim()
        .parse()
        .map_err(|_| refusal(format_args!("A seed is a whole number from 0 to {}.", u64::MAX)))
}

/// Reports to the page. That cancels by ending the worker, since a busy one hears nothing.
pub struct Page;

impl Watch for Page {
    fn watching(&self, budget: Budget) -> Budget {
        let (memory, work) = (budget.memory().min(MEMORY), budget.work());
        budget.with_memory(memory).with_progress(move |progress| {
            let share =
                f64::max(progress.work() as f64 / work as f64, progress.memory() as f64 / memory as f64);
            report_progress(progress.states() as f64, share);
            ControlFlow::Continue(())
        })
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}
