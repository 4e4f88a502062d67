//! A game as one JSON object for each line of input.

use std::io;

use rpg_core::{Playthrough, Status};
use rpg_io::{Consent, Failure, PipedLines, Saved, failing_after_a_failed_save, print_json};
use rpg_play::front::{Data, Front, Mode};
use rpg_play::hint::{Advice, Advised, Adviser, Hint};
use rpg_play::session::{Reply, Session};
use serde::Serialize;
use serde_json::Value;

use super::save::save;
use crate::load;
use crate::look::medium;
use crate::progress::Spinner;

#[derive(Serialize)]
struct Object<V> {
    status: Status,
    events: Vec<Value>,
    state: V,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
    #[serde(flatten)]
    data: Option<Data>,
}

impl Extra {
    fn text(text: &str) -> Self {
        Self { text: Some(text.trim().into()), ..Self::default() }
    }

    fn error(why: String) -> Self {
        Self { error: Some(why), ..Self::default() }
    }
}

pub fn serve<G: Front + Advised>(play: Playthrough<G>, ending: Option<&str>) -> Result<(), Failure> {
    failing_after_a_failed_save(|has_failed| answer_lines(play, ending, has_failed))
}

fn answer_lines<G: Front + Advised>(
    play: Playthrough<G>,
    ending: Option<&str>,
    has_failed: &mut bool,
) -> Result<(), Failure> {
    let mut adviser = G::Adviser::new(play.game(), true);
    let mut session = Session::new(play, Mode::Json, medium()).aiming_at(ending).map_err(load::no_ending)?;
    let mut lines = PipedLines::new(io::stdin().lock());
    print(session.game(), &session.game().scene(), Extra::default())?;

    while session.game().status() == Status::Playing {
        let Some(line) = lines.read()? else { break };
        let mut events = Vec::new();
        let extra = match session.respond(&line) {
            Reply::Played(played) => {
                events = played;
                Extra::default()
            }
            Reply::Shown(shown) => Extra { data: shown.data, ..Extra::text(shown.text.as_str()) },
            Reply::Which { question: why, .. } | Reply::Refused(why) => Extra::error(why),
            reply @ (Reply::Undone(_) | Reply::Nothing) => Extra::text(session.tell(&reply).as_str()),
            Reply::Hint { aimed } => {
                let game = aimed.as_deref().unwrap_or(session.game());
                let Advice { text, hint } = adviser.hint(game, session.medium, &Spinner::new());
                Extra { hint, ..Extra::text(text.as_str()) }
            }
            Reply::Save { name } => match save(&mut session, &name, |_| Consent::NobodyToAsk) {
                Ok(Saved { advice, kept: None }) => Extra::text(&advice),
                Ok(Saved { advice, kept: Some(kept) }) => Extra::text(&format!("{kept}\n{advice}")),
                Err(why) => {
                    *has_failed = true;
                    Extra::error(why)
                }
            },
            Reply::Quit { .. } => return Ok(print(session.game(), &[], Extra::default())?),
        };
        print(session.game(), &events, extra)?;
    }
    Ok(())
}

fn print<G: Front>(game: &G, events: &[G::Event], extra: Extra) -> io::Result<()> {
    // Through a `Value`, since some events have a `text` of their own, which must not appear twice.
    let told = |event: &G::Event| {
        let mut object = serde_json::to_value(event)?;
        object["text"] = event.to_string().into();
        Ok(object)
    };
    let events = events.iter().map(told).collect::<io::Result<_>>()?;
    let legal = game.offers().into_iter().map(|offer| offer.line).collect();
    print_json(&Object { status: game.status(), events, state: game.state(), legal, extra })
}
