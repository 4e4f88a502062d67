//! A dungeon game, for a session.

use rpg_core::combat::Event as Combat;
use rpg_core::dungeon::{Command, DungeonGame, Ending, Event, Input, Pick, Refusal};
use rpg_core::view::DungeonView;
use rpg_core::{Fault, Game, ParseCommandError, Playthrough};

use super::screen::Detail;
use super::{controls, examine, hero, screen, telling};
use crate::front::{Change, Data, Front, Mode, Offer, Request, Shown};
use crate::map;
use crate::text::{FAINT, Medium, STRONG, Text, paint, reflow};

impl Front for DungeonGame {
    type View = DungeonView;

    const PROMPT: &str = "> ";
    const SAVE_FILE: &str = "dungeon-save.json";
    const QUERIES: &[&str] = &["look", "examine ", "exits", "map", "inventory", "stats"];

    fn help(&self) -> String {
        controls::help(self)
    }

    fn has_battles(&self) -> bool {
        !self.dungeon().is_peaceful()
    }

    fn spoken(&self, command: &Command) -> String {
        controls::spoken(self, command)
    }

    fn labelled(&self, line: &str) -> Option<Command> {
        self.choice_labelled(line)
    }

    fn offers(&self) -> Vec<Offer> {
        controls::offers(self)
    }

    fn ending_ids(&self) -> Vec<&str> {
        self.dungeon().endings().iter().map(Ending::id).collect()
    }

    fn aimed_at(&self, ending: &str) -> Result<Self, String> {
        self.played_for(ending).map_err(|unknown| unknown.to_string())
    }

    fn request(&self, line: &str, medium: Medium) -> Result<Request<Command>, ParseCommandError> {
        Ok(Request::Show(match self.interpret(line)? {
            Input::Command(command) => return Ok(Request::Play(command)),
            Input::Map => Shown { text: map::seen(self, medium), data: Some(Data::Map(self.map())) },
            Input::Inventory => Shown {
                text: hero::inventory(self, medium),
                data: Some(Data::Inventory(self.inventory().cloned().collect())),
            },
            Input::Stats => hero::stats(self, medium).into(),
            Input::Exits => examine::exits(self, medium).into(),
            Input::Examine(things) => examine::things(self, &things, medium).into(),
            _ => screen::look(self, medium).into(),
        }))
    }

    fn named_choice<'c>(choices: &'c [Command], answer: &str) -> Option<&'c Command> {
        Command::named_by(choices, answer)
    }

    fn choices(refusal: &Refusal) -> Option<&[Command]> {
        if let Refusal::Ambiguous { choices } = refusal { Some(choices) } else { None }
    }

    fn any_choice(&self, choices: &[Command]) -> Option<Command> {
        let name = self.monsters().next()?.name();
        let by_name = Command::Attack(Pick::Name(name.into()));
        let are_twins =
            self.monsters().all(|foe| foe.name() == name) && self.resolved_command(&by_name).is_some();
        choices.first().filter(|first| are_twins && matches!(first, Command::Attack(_))).cloned()
    }

    fn repeated(command: &Command) -> Option<Command> {
        matches!(command, Command::Attack(_)).then_some(Command::Attack(Pick::Only))
    }

    fn ends_battle(&self, event: &Event) -> bool {
        let is_last = || self.battle().is_none();
        matches!(event, Event::Combat(Combat::Defeated { .. } | Combat::Fleeing { .. }) if is_last())
            || *event == Event::Lost
    }

    fn stray_move(&self, line: &str) -> Option<Command> {
        let Ok(Input::Command(command)) = self.interpret(line) else { return None };
        let works = || matches!(command, Command::Choose(_)) || self.legal().contains(&command);
        (matches!(line, "1" | "2") && works()).then_some(command)
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
    }

    fn title(&self, medium: Medium) -> Text {
        let hero = self.dungeon().hero();
        let about = match hero.description() {
            "" => Text::default(),
            description => medium.wrapped(format!("You are {}. {}", hero.name(), reflow(description))) + "\n",
        };
        paint(STRONG, self.dungeon().title())
            + "  "
            + paint(FAINT, "Stuck? Type hint or help.")
            + "\n"
            + about
    }

    fn tell(&self, events: &[Event], medium: Medium) -> Text {
        events.iter().map(|event| telling::tell(self, event, medium)).collect()
    }

    fn screen(&self, since: Change<'_, Event>, mode: Mode, medium: Medium) -> Text {
        let Change::Game(events) = since else { return Text::default() };
        let is_round = events.iter().any(|event| matches!(event, Event::Combat(_)));
        if is_round && mode == Mode::Interactive && self.battle().is_some() {
            return screen::round(self, events, medium);
        }
        // On arrival the room's heading has just been told, with its description.
        if events.iter().any(|event| matches!(event, Event::Entered { .. })) {
            return Text::from("\n") + screen::contents(self, Detail::Full, medium);
        }
        match self.dungeon().is_story().then(|| self.view().story).flatten() {
            // After an undo, the choices make no sense without the words that they follow.
            Some(_) if events.is_empty() => screen::look(self, medium),
            Some(story) if story.talking => Text::from("\n") + screen::talk(self, &story, medium),
            _ => screen::heading(self, medium) + screen::contents(self, Detail::Brief, medium),
        }
    }

    fn state(&self) -> DungeonView {
        self.view()
    }
}
