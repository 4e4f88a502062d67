//! Crossing to JavaScript and back.

use std::fmt::Display;
use std::ops::ControlFlow;

use rpg_core::solve::Budget;
use rpg_play::watch::{ProgressText, Watch};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(line: &str);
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
    fn watching(&self, subject: &'static str, budget: Budget) -> Budget {
        let text = ProgressText::new(subject, &budget);
        budget.with_progress(move |progress| {
            report_progress(&text.line(progress));
            ControlFlow::Continue(())
        })
    }
}
