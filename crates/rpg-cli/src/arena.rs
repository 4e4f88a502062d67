//! How the arena is shown.

use rpg_core::arena::{Action, ArenaGame, Event, Position};
use rpg_core::odds::Solver;
use rpg_core::{Fault, ParseCommandError, Playthrough};
use serde_json::{Value, json};

use crate::look::{BAD, FAINT, GOLD, GOOD, KEY, PLAIN, STRONG, health_bar, on_terminal, paint};
use crate::play::{Change, Front, Mode, Request, fighter_json};

const HELP: &str = "\
Defeat the Dragon to win. The monster strikes after whatever you do, even as it dies.
  a, attack    strike once
  b, berserk   deal triple damage, and take double
  m, magic     spend 1 MP to return to full health
  r, run       leave this monster, and its gold, for the next";

impl Front for ArenaGame {
    type Adviser = Solver<Position>;

    const PROMPT: &str = "Your choice > ";
    const SAVE_FILE: &str = "arena-save.json";
    const QUERIES: &[&str] = &[];

    fn help(&self) -> String {
        HELP.into()
    }

    fn request(&self, line: &str) -> Result<Request<Action>, ParseCommandError> {
        line.parse().map(Request::Play)
    }

    fn repeated(action: &Action) -> Option<Action> {
        matches!(action, Action::Attack | Action::Berserk).then_some(*action)
    }

    fn ends_battle(event: &Event) -> bool {
        matches!(event, Event::Encountered { .. } | Event::Won { .. } | Event::Vanquished { .. })
    }

    fn to_json(play: &Playthrough<Self>) -> Result<String, Fault> {
        play.to_json()
    }

    fn title(&self) -> String {
        if !on_terminal() {
            return String::new();
        }
        format!(
            "{}  {}\n",
            paint(STRONG, "The Arena"),
            paint(FAINT, "Defeat the Dragon. Stuck? Type hint or help.")
        )
    }

    fn tell(&self, events: &[Event]) -> String {
        let line = |event: &Event| {
            let (gap, style) = match event {
                Event::Encountered { .. } => (true, STRONG),
                Event::Won { .. } => (true, GOLD.bold()),
                Event::Defeated { .. } | Event::Revitalized { .. } => (false, GOOD),
                Event::Looted { .. } => (false, GOLD),
                Event::Vanquished { .. } => (false, BAD.bold()),
                _ => (false, PLAIN),
            };
            format!("{}{}\n", if gap && on_terminal() { "\n" } else { "" }, paint(style, event))
        };
        events.iter().map(line).collect()
    }

    fn screen(&self, _since: Change<'_, Event>, mode: Mode) -> String {
        let line = |text: String, fighter| format!("{text:<17}{}", health_bar(fighter)).trim_end().to_owned();
        let key = |letter| paint(KEY, format_args!("({letter})"));
        let magic = if self.magic() > 0 { key('M') + "agic" } else { paint(FAINT, "(M)agic") };
        let menu = [key('A') + "ttack", key('B') + "erserk", magic, key('R') + "un away"];
        format!(
            "{}{}\n{}\n{}\n",
            if on_terminal() { "\n" } else { "" },
            line(format!("HP: {} MP: {}", self.hero().health(), self.magic()), self.hero()),
            line(format!("Monster HP: {}", self.monster().health()), self.monster()),
            menu.join(if mode == Mode::Interactive { "  " } else { "\n" }),
        )
    }

    fn state(&self) -> Value {
        json!({
            "game": "arena",
            "hero": fighter_json(self.hero(), json!({ "magic": self.magic() })),
            "monster": fighter_json(self.monster(), json!({ "name": self.foe().name(), "kind": self.foe().kind() })),
            "gold": self.gold(),
            "kills": self.kills(),
        })
    }
}
