//! What every save has around its game. These types are the stored format: a change needs a new version.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::as_text::Text;
use crate::dice::SeededDice;
use crate::playthrough::History;
use crate::{Fault, Game, Playthrough};

/// An earlier format is this one without some keys that have defaults, so the same types read all.
pub(super) const FORMAT_VERSION: u64 = 4;

/// How the refusal of a sound save of the wrong game begins.
pub(crate) const ANOTHER_GAME: &str = "the save is of";

/// Binary formats store the position in this list, so new kinds go last.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameKind {
    Arena,
    Dungeon,
    Fight,
    Maze,
    Custom,
    Encounter,
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Arena => "an arena",
            Self::Dungeon => "a dungeon",
            Self::Fight => "a single fight",
            Self::Maze => "a maze",
            Self::Encounter => "an encounter",
            Self::Custom => "a program's own game",
        })
    }
}

/// What an envelope holds.
pub(crate) trait Form {
    const KIND: GameKind;
    type Played: Game;
}

/// A save whose envelope has been checked.
pub(crate) struct Opened<G: Game, Setup, State> {
    pub setup: Setup,
    pub state: State,
    pub history: History<G::Command>,
}

/// Binary formats rely on the order of the fields. The version and the kind come first, and are checked as they are
/// read, so that a save of another shape is refused for that and not as damaged.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(bound(serialize = "Setup: Serialize, State: Serialize"))]
#[serde(bound(deserialize = "Setup: Deserialize<'de>, State: Deserialize<'de>"))]
pub(crate) struct Envelope<F: Form, Setup, State> {
    #[serde(default, deserialize_with = "known_version")]
    format_version: u64,
    rules_version: u32,
    #[serde(deserialize_with = "expected_kind::<F, _>")]
    game: GameKind,
    /// As text, because many JSON tools keep only 53 bits of a number.
    seed: Text<u64>,
    dice_position: u64,
    state: State,
    setup: Setup,
    /// With any names resolved, so that a replay does not depend on how names are matched.
    commands: Vec<Text<<F::Played as Game>::Command>>,
    /// Those that were given by name, as they were given.
    #[serde(default)]
    typed: Vec<Typed<<F::Played as Game>::Command>>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    bound(serialize = "C: fmt::Display", deserialize = "C: FromStr<Err: fmt::Display>")
)]
struct Typed<C> {
    /// Its place in `commands`, from 0.
    place: usize,
    command: Text<C>,
}

impl<F: Form, Setup, State> Envelope<F, Setup, State> {
    pub(crate) fn new(play: &Playthrough<F::Played>, setup: Setup, state: State) -> Self {
        let History { dice, commands, resolved, rules_version } = &play.history;
        Self {
            format_version: FORMAT_VERSION,
            rules_version: *rules_version,
            game: F::KIND,
            seed: Text(dice.seed()),
            dice_position: dice.position(),
            state,
            setup,
            commands: (0..commands.len())
                .map(|place| Text(play.history.resolved_at(place).clone()))
                .collect(),
            typed: resolved
                .keys()
                .map(|&place| Typed { place, command: Text(commands[place].clone()) })
                .collect(),
        }
    }

    pub(crate) fn open(self) -> Result<Opened<F::Played, Setup, State>, Fault> {
        require(self.dice_position < 1 << 53, "`dice_position` is further than any game can roll")?;
        let mut dice = SeededDice::new(self.seed.0);
        dice.set_position(self.dice_position);
        let mut commands: Vec<_> = self.commands.into_iter().map(|command| command.0).collect();
        let mut resolved = BTreeMap::new();
        for Typed { place, command } in self.typed {
            require(
                place < commands.len() && !resolved.contains_key(&place),
                "`typed` does not fit `commands`",
            )?;
            resolved.insert(place, core::mem::replace(&mut commands[place], command.0));
        }
        let history = History { dice, commands, resolved, rules_version: self.rules_version };
        Ok(Opened { setup: self.setup, state: self.state, history })
    }
}

pub(crate) fn check_version(version: Option<u64>) -> Result<u64, Fault> {
    let why = match version {
        Some(known @ 1..=FORMAT_VERSION) => return Ok(known),
        Some(newer @ 1..) => &format!(
            "the save is from a newer format, version {newer}; this release reads up to version {FORMAT_VERSION}"
        ),
        _ => "this is not a saved game: it has no `format_version` of 1 or more",
    };
    Err(Fault::error(None, why))
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    check_version(Some(u64::deserialize(deserializer)?)).map_err(de::Error::custom)
}

fn expected_kind<'de, F: Form, D: Deserializer<'de>>(deserializer: D) -> Result<GameKind, D::Error> {
    match GameKind::deserialize(deserializer)? {
        kind if kind == F::KIND => Ok(kind),
        kind => Err(de::Error::custom(format_args!("{ANOTHER_GAME} {kind}, not of {}", F::KIND))),
    }
}

/// A check on a state.
pub(crate) fn require(holds: bool, otherwise: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(impossible(otherwise)) }
}

pub(crate) fn impossible(why: impl fmt::Display) -> Fault {
    Fault::error(None, format!("the saved state is impossible: {why}"))
}
