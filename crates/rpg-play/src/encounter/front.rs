//! An encounter, for a session.

use rpg_core::combat::{Hero, Note};
use rpg_core::encounter::{Command, EncounterGame, Event, Refusal};
use rpg_core::view::EncounterView;
use rpg_core::{Fault, ParseCommandError, Playthrough};

use super::{cast, screen};
use crate::front::{Change, Front, Mode, Request};
use crate::text::{
    BAD, FAINT, GOLD, GOOD, Medium, PLAIN, POISON, STRONG, Style, Text, WARNING, paint, reflow,
};

impl Front for EncounterGame {
    type View = EncounterView;

    const PROMPT: &str = "> ";
    const SAVE_FILE: &str = "encounter-save.json";
    const QUERIES: &[&str] = &["look"];

    fn help(&self) -> String {
        let (turns, end) = match self.encounter().is_tabletop() {
            false => ("Each of your party makes a move in turn, and then each foe.", ""),
            true => (
                "A turn has an action, a bonus action and at most one spell slot.",
                "
               for a higher slot: use fireball at level 4 on ogre
  0, end       end the turn, with anything unspent",
            ),
        };
        format!(
            "\
{turns}
The last side standing wins.
  1, attack    strike a foe: attack wolf 2
  2, heal      regain {} HP, for a member who has heals
  3, 4, use    use a skill: use cure on mira, or by its key: 3 mira{end}
  look         everyone's stats; with a name, all that one fighter can do",
            Hero::HEAL
        )
    }

    fn request(&self, line: &str, medium: Medium) -> Result<Request<Command>, ParseCommandError> {
        match Vec::from_iter(line.to_lowercase().split_whitespace())[..] {
            ["l" | "look" | "x" | "examine" | "inspect" | "read" | "stats", ref whom @ ..] => {
                let name = whom.strip_prefix(&["at"]).unwrap_or(whom).join(" ");
                let one = Some(name)
                    .filter(|name| !name.is_empty())
                    .and_then(|name| cast::one(self, &name, medium));
                Ok(Request::Show(one.unwrap_or_else(|| cast::everyone(self, medium)).into()))
            }
            _ => line.parse().map(Request::Play),
        }
    }

    fn named_choice<'c>(choices: &'c [Command], answer: &str) -> Option<&'c Command> {
        Command::named_by(choices, answer)
    }

    fn choices(refusal: &Refusal) -> Option<&[Command]> {
        if let Refusal::Ambiguous { choices } = refusal { Some(choices) } else { None }
    }

    fn repeated(command: &Command) -> Option<Command> {
        matches!(command, Command::Attack(_)).then(|| command.clone())
    }

    /// Enter has nobody to strike again once a foe has fallen.
    fn ends_battle(&self, event: &Event) -> bool {
        matches!(event, Event::Fell { target, .. } if !target.is_member)
            || matches!(event, Event::Lost { .. })
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
    }

    fn title(&self, medium: Medium) -> Text {
        let title =
            paint(STRONG, self.encounter().title()) + "  " + paint(FAINT, "Stuck? Type hint or help.");
        title + "\n" + cast::everyone(self, medium) + "\n"
    }

    fn tell(&self, events: &[Event], medium: Medium) -> Text {
        let line = |event: &Event| {
            let gap = if matches!(event, Event::Won { .. } | Event::Lost { .. }) { "\n" } else { "" };
            Text::from(gap) + paint(style(event), medium.wrapped(reflow(&event.to_string()))) + "\n"
        };
        events.iter().map(line).collect()
    }

    fn screen(&self, since: Change<'_, Event>, _: Mode, medium: Medium) -> Text {
        if matches!(since, Change::Nothing) { Text::default() } else { screen::turn(self, medium) }
    }

    fn state(&self) -> EncounterView {
        self.view()
    }
}

fn style(event: &Event) -> Style {
    let harm = |is_member| if is_member { BAD } else { GOOD };
    match event {
        Event::Hit { target, .. } if target.is_member => BAD,
        Event::Fell { target, .. } => harm(target.is_member).bold(),
        Event::Stunned { target, .. } => harm(target.is_member),
        Event::Healed { target, .. } | Event::Raised { target, .. } => harm(!target.is_member),
        Event::Poisoned { .. } | Event::Sickened { .. } => POISON,
        Event::Missed { .. } | Event::Dodged { .. } | Event::LostTurn { .. } => FAINT,
        Event::Announced { .. } | Event::Ambushed | Event::Condition { .. } => WARNING,
        Event::Note { note: Note::Died, .. } => BAD.bold(),
        Event::Note { note: Note::DeathSave { .. } | Note::Distracted | Note::Recharged { .. }, .. } => {
            WARNING
        }
        Event::Note { note: Note::Initiative { .. } | Note::Advantage | Note::Disadvantage, .. } => FAINT,
        Event::Won { .. } => GOLD.bold(),
        Event::Lost { .. } => BAD.bold(),
        _ => PLAIN,
    }
}
