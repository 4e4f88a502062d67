//! How a dungeon is loaded and shown.

mod controls;
mod examine;
mod hero;
mod rows;
mod screen;
mod state;
mod story;

use std::path::Path;

use rpg_core::combat::Event as Combat;
use rpg_core::dungeon::{Command, Dungeon, DungeonGame, Event, Input, Item, Pick, Refusal, Room};
use rpg_core::monster::Bestiary;
use rpg_core::{Fault, Game, ParseCommandError, Playthrough};
use rpg_io::{Failure, Kind, Source};
use serde_json::{Value, json};

use crate::look::{FAINT, STRONG, paint, wrapped};
use crate::play::{Change, Front, Mode, Request, Shown};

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

/// A room's items, and those that its monsters drop.
pub fn sure_items(room: &Room) -> impl Iterator<Item = &Item> {
    room.items().iter().chain((0..room.monsters().len()).flat_map(|monster| room.drops(monster)))
}

impl Front for DungeonGame {
    type Adviser = crate::hint::DungeonAdviser;

    const PROMPT: &str = "> ";
    const SAVE_FILE: &str = "dungeon-save.json";
    const QUERIES: &[&str] = &["look", "examine ", "exits", "map", "inventory", "stats"];

    fn help(&self) -> String {
        controls::help(self)
    }

    fn spoken(&self, command: &Command) -> String {
        controls::spoken(self, command)
    }

    fn request(&self, line: &str) -> Result<Request<Command>, ParseCommandError> {
        Ok(Request::Show(match self.interpret(line)? {
            Input::Command(command) => return Ok(Request::Play(command)),
            Input::Map => Shown { text: crate::map::seen(self), data: state::seen(self) },
            Input::Inventory => Shown {
                text: hero::inventory(self),
                data: json!({ "inventory": self.inventory().collect::<Vec<_>>() }),
            },
            Input::Stats => hero::stats(self).into(),
            Input::Exits => examine::exits(self).into(),
            Input::Examine(things) => examine::things(self, &things).into(),
            _ => (screen::room(self) + &screen::contents(self, screen::Detail::Full)).into(),
        }))
    }

    fn named_choice<'c>(choices: &'c [Command], answer: &str) -> Option<&'c Command> {
        Command::named_by(choices, answer)
    }

    fn choices(refusal: &Refusal) -> Option<&[Command]> {
        if let Refusal::Ambiguous { choices } = refusal { Some(choices) } else { None }
    }

    fn repeated(command: &Command) -> Option<Command> {
        matches!(command, Command::Attack(_)).then_some(Command::Attack(Pick::Only))
    }

    fn ends_battle(event: &Event) -> bool {
        matches!(event, Event::Combat(Combat::Defeated { .. } | Combat::Fleeing { .. }) | Event::Lost)
    }

    fn stray_move(&self, line: &str) -> Option<Command> {
        let Ok(Input::Command(command)) = self.interpret(line) else { return None };
        (matches!(line, "1" | "2") && self.legal().contains(&command)).then_some(command)
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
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
        events.iter().map(|event| story::tell(self, event)).collect()
    }

    fn screen(&self, since: Change<'_, Event>, mode: Mode) -> String {
        let Change::Game(events) = since else { return String::new() };
        let is_round = events.iter().any(|event| matches!(event, Event::Combat(_)));
        if let Some(battle) = self.battle().filter(|_| is_round && mode == Mode::Interactive) {
            return screen::round(self, &battle, events);
        }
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
