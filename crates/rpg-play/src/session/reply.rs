//! What a line comes to.

use crate::front::{Front, Shown};
use crate::text::{GOLD, KEY, Medium, Text, paint};

/// The last three are requests, which the front end carries out.
pub enum Reply<G: Front> {
    Played(Vec<G::Event>),
    Shown(Shown),
    Undone(G::Command),
    /// The line needs a further choice, which the next line may give.
    Which {
        question: String,
        choices: Vec<G::Command>,
    },
    Refused(String),
    /// An empty line that stands for nothing.
    Nothing,
    /// Ask an [`Adviser`](crate::hint::Adviser).
    Hint {
        /// The game to ask about in place of the session's, where one ending is played for.
        aimed: Option<Box<G>>,
    },
    /// Save the game under this name, which has lost its quotes. Only a graphical front end gets an empty one.
    Save {
        name: String,
    },
    /// Leave, after offering to save if that is asked for.
    Quit {
        offer_to_save: bool,
    },
}

impl<G: Front> Reply<G> {
    /// Whole lines, or nothing for a request. `game` is as the reply left it.
    pub(super) fn text(&self, game: &G, medium: Medium) -> Text {
        match self {
            Self::Played(events) => game.tell(events, medium),
            Self::Shown(shown) => shown.text.trim_end() + "\n",
            Self::Undone(command) => format!("Undone: {command}.\n").into(),
            Self::Which { question, choices } => {
                let heading =
                    if medium == Medium::Graphical { format!("{question}\n") } else { String::new() };
                let row = |(number, choice)| {
                    Text::from("  ") + paint(KEY, format_args!("[{number}]")) + format!(" {choice}\n")
                };
                Text::from(heading) + (1..).zip(choices).map(row).collect::<Text>()
            }
            Self::Refused(why) => paint(GOLD, medium.wrapped(why.as_str())) + "\n",
            Self::Nothing | Self::Hint { .. } | Self::Save { .. } | Self::Quit { .. } => Text::default(),
        }
    }
}
