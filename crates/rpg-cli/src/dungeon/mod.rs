//! How a dungeon is loaded and shown.

mod layout;
mod map;
mod screen;
mod state;

use std::path::Path;

use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Event, Input, Refusal};
use rpg_core::monster::Bestiary;
use rpg_core::odds::Solver;
use rpg_core::{Fault, ParseCommandError, Playthrough, combat};
use rpg_io::{Failure, Kind, Source};
use serde_json::{Value, json};

use crate::look::{BAD, FAINT, GOLD, GOOD, PLAIN, STRONG, paint, wrapped};
use crate::play::{Change, Front, Request, Shown};

/// A dungeon file, with its warnings shown; or the built-in dungeon.
pub fn load(file: Option<&Path>) -> Result<Dungeon, Failure> {
    let Some(file) = file else { return Ok(Dungeon::classic()) };
    let source = Source::read(file, Kind::Dungeon)?;
    let dungeon = parse(&source)?;
    source.warn(dungeon.warnings());
    Ok(dungeon)
}

pub fn parse(source: &Source) -> Result<Dungeon, Failure> {
    Dungeon::from_toml(source.text(), &Bestiary::standard())
        .map_err(|faults| source.failure(faults.as_slice()))
}

impl Front for DungeonGame {
    type Solved = combat::Fight;

    const PROMPT: &str = "> ";
    const SAVE_FILE: &str = "dungeon-save.json";
    const HELP: &str = "\
Reach the goal and clear it. A monster bars every exit until it falls.
  1 2 3 4      go north, south, east or west (or: n, s, e, w)
  5, take      pick up an item: take sword, take all
  6, attack    begin a battle: attack troll, attack goblin 2
  7, heal      regain 50 HP; outside a battle it costs no turn
  8, inventory   9, stats   look   map
A battle lasts until one side falls. In it, 1 attacks and 2 heals.";
    const QUERIES: &[&str] = &["look", "map", "inventory", "stats"];

    fn request(&self, line: &str) -> Result<Request<Command>, ParseCommandError> {
        Ok(Request::Show(match self.interpret(line)? {
            Input::Command(command) => return Ok(Request::Play(command)),
            Input::Map => Shown { text: map::draw(self), data: state::seen(self) },
            Input::Inventory => Shown {
                text: screen::inventory(self),
                data: json!({ "inventory": self.inventory().collect::<Vec<_>>() }),
            },
            Input::Stats => screen::stats(self).into(),
            _ => (screen::room(self) + &screen::contents(self, screen::Detail::Full)).into(),
        }))
    }

    fn choices(refusal: &Refusal) -> Option<&[Command]> {
        if let Refusal::Ambiguous { choices } = refusal { Some(choices) } else { None }
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
    }

    fn hint(&self, solver: &mut Solver<combat::Fight>) -> Shown {
        crate::hint::dungeon(self, solver)
    }

    fn title(&self) -> String {
        let hero = self.dungeon().hero();
        let about = match hero.description() {
            "" => String::new(),
            description => wrapped(&format!("You are {}. {description}", hero.name())) + "\n",
        };
        format!(
            "{}  {}\n{about}",
            paint(STRONG, self.dungeon().title()),
            paint(FAINT, "Stuck? Type hint or help.")
        )
    }

    fn tell(&self, events: &[Event]) -> String {
        let line = |event: &Event| {
            let style = match event {
                Event::Entered { .. } => return screen::room(self),
                Event::Took { item } => return screen::described(paint(GOLD, event), item.description()),
                Event::Won { .. } => {
                    return format!("\n{}\n", paint(GOLD.bold(), wrapped(&event.to_string())));
                }
                Event::Lost => return format!("\n{}\n", paint(BAD.bold(), event)),
                Event::Found { .. } | Event::Unlocked { .. } => GOLD,
                Event::Restored { .. } => GOOD,
                Event::Combat(combat::Event::Defeated { .. } | combat::Event::Healed { .. }) => GOOD,
                Event::Hurt { .. } => BAD,
                Event::Combat(combat::Event::Received { .. } | combat::Event::Vanquished { .. }) => BAD,
                _ => PLAIN,
            };
            paint(style, wrapped(&event.to_string())) + "\n"
        };
        events.iter().map(line).collect()
    }

    fn screen(&self, since: Change<'_, Event>) -> String {
        let Change::Game(events) = since else { return String::new() };
        // On arrival the room's heading has just been told, with its description.
        let (heading, detail) = if events.iter().any(|event| matches!(event, Event::Entered { .. })) {
            ("\n".into(), screen::Detail::Full)
        } else {
            (screen::heading(self), screen::Detail::Brief)
        };
        heading + &screen::contents(self, detail)
    }

    fn state(&self) -> Value {
        state::now(self)
    }
}
