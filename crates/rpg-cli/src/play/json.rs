//! A game as one JSON object for each line of input.

use std::io;

use rpg_core::{Playthrough, Status};
use rpg_io::{Failure, PipedLines, print_json};
use serde::Serialize;
use serde_json::Value;

use super::session::{Reply, Session};
use super::{Front, Mode, Shown};
use crate::look::unpainted;

#[derive(Serialize)]
struct Object {
    status: Status,
    events: Vec<Value>,
    state: Value,
    legal: Vec<String>,
    #[serde(flatten)]
    extra: Extra,
}

#[derive(Default, Serialize)]
struct Extra {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(flatten)]
    data: Value,
}

pub fn serve<G: Front>(play: Playthrough<G>) -> Result<(), Failure> {
    let mut session = Session::new(play, Mode::Json);
    let mut lines = PipedLines::new(io::stdin().lock());
    print(&session, &session.game().scene(), Extra::default())?;

    while session.game().status() == Status::Playing {
        let Some(line) = lines.read()? else { break };
        let shown = |Shown { text, data }| Extra { text: Some(unpainted(text.trim())), data, error: None };
        let (events, extra) = match session.respond(&line) {
            Reply::Played(events) => (events, Extra::default()),
            Reply::Shown(answer) => (Vec::new(), shown(answer)),
            Reply::Undone(command) => (Vec::new(), shown(format!("Undone: {command}.").into())),
            Reply::Which { question: why, .. } | Reply::Refused(why) | Reply::NotSaved(why) => {
                (Vec::new(), Extra { error: Some(why), ..Extra::default() })
            }
            Reply::Quit => return Ok(print(&session, &[], Extra::default())?),
        };
        print(&session, &events, extra)?;
    }
    Ok(())
}

fn print<G: Front>(session: &Session<G>, events: &[G::Event], extra: Extra) -> io::Result<()> {
    let game = session.game();
    // Through a `Value`, since some events have a `text` of their own, which must not appear twice.
    let told = |event| {
        let mut object = serde_json::to_value(event)?;
        object["text"] = game.describe_event(event).into();
        Ok(object)
    };
    let events = events.iter().map(told).collect::<io::Result<_>>()?;
    print_json(&Object { status: game.status(), events, state: game.state(), legal: session.legal(), extra })
}
