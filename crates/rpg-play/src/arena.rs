//! How the arena is shown.

use rpg_core::arena::{Action, ArenaGame, Event};
use rpg_core::view::ArenaView;
use rpg_core::{Fault, ParseCommandError, Playthrough};

use crate::front::{Change, Front, Mode, Request};
use crate::text::{BAD, FAINT, GOLD, GOOD, KEY, Medium, PLAIN, STRONG, Text, paint};

const HELP: &str = "\
Defeat the Dragon to win. The monster strikes after whatever you do, even as it dies.
  a, attack    strike once
  b, berserk   deal triple damage, and take double
  m, magic     spend 1 MP to return to full health
  r, run       leave this monster, and its gold, for the next";

impl Front for ArenaGame {
    type View = ArenaView;

    const PROMPT: &str = "Your choice > ";
    const SAVE_FILE: &str = "arena-save.json";
    const QUERIES: &[&str] = &[];

    fn help(&self) -> String {
        HELP.into()
    }

    fn request(&self, line: &str, _: Medium) -> Result<Request<Action>, ParseCommandError> {
        line.parse().map(Request::Play)
    }

    fn repeated(action: &Action) -> Option<Action> {
        matches!(action, Action::Attack | Action::Berserk).then_some(*action)
    }

    fn ends_battle(&self, event: &Event) -> bool {
        matches!(event, Event::Encountered { .. } | Event::Won { .. } | Event::Vanquished { .. })
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
    }

    fn title(&self, medium: Medium) -> Text {
        if medium == Medium::Plain {
            return Text::default();
        }
        paint(STRONG, "The Arena")
            + "  "
            + paint(FAINT, "Defeat the Dragon. Stuck? Type hint or help.")
            + "\n"
    }

    fn tell(&self, events: &[Event], medium: Medium) -> Text {
        let line = |event: &Event| {
            let (gap, style) = match event {
                Event::Encountered { .. } => (true, STRONG),
                Event::Won { .. } => (true, GOLD.bold()),
                Event::Defeated { .. } | Event::Revitalized { .. } => (false, GOOD),
                Event::Looted { .. } => (false, GOLD),
                Event::Vanquished { .. } => (false, BAD.bold()),
                _ => (false, PLAIN),
            };
            Text::from(if gap && medium.is_terminal() { "\n" } else { "" }) + paint(style, event) + "\n"
        };
        events.iter().map(line).collect()
    }

    fn screen(&self, _since: Change<'_, Event>, mode: Mode, medium: Medium) -> Text {
        let line = |text: String, fighter| {
            (Text::from(format!("{text:<17}")) + medium.health_bar(fighter)).trim_end() + "\n"
        };
        let key = |letter| paint(KEY, format_args!("({letter})"));
        let magic = if self.magic() > 0 { key('M') + "agic" } else { paint(FAINT, "(M)agic") };
        let menu = [key('A') + "ttack", key('B') + "erserk", magic, key('R') + "un away"];
        Text::from(if medium.is_terminal() { "\n" } else { "" })
            + line(format!("HP: {} MP: {}", self.hero().health(), self.magic()), self.hero())
            + line(format!("Monster HP: {}", self.monster().health()), self.monster())
            + Text::join(menu, if mode == Mode::Interactive { "  " } else { "\n" })
            + "\n"
    }

    fn state(&self) -> ArenaView {
        self.view()
    }
}
