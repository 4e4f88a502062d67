//! What the page draws of any of the games, and the buttons that it offers.

use rpg_core::monster::Refill;
use rpg_core::view::{ConditionView, FighterView, MonsterView, MoveView};
use rpg_play::front::Front;
use rpg_play::hint::Advised;
use rpg_play::map::Layout;
use rpg_play::text::Tone;
use serde::Serialize;
use tsify::Tsify;

use crate::js::Answer;

pub trait Staged: Front + Advised {
    /// Whether foes may have moved before the first command.
    const OPENS_WITH_MOVES: bool = false;

    fn stage(&self) -> Scene;

    /// Whether an undo has to tell again where the game stands, since only the log has the prose.
    fn is_told_in_log(&self) -> bool {
        false
    }

    /// The file of its dungeon or its encounter.
    fn file(&self) -> Answer<String>;
}

#[derive(Default, Serialize, Tsify)]
pub struct Scene {
    pub title: String,
    pub place: String,
    /// What is left of the turn, under the tabletop's rules.
    pub turn_left: Option<String>,
    pub prose: String,
    pub party: Vec<Card>,
    pub foes: Vec<Card>,
    /// The slots and pools of whoever is to move.
    pub supplies: Option<Note>,
    pub notes: Vec<Note>,
    /// The same ones in the same order all game, so that no button moves under a finger.
    pub actions: Vec<Action>,
    /// Those of whoever is to move. They stay the same for as long as that one is.
    pub skills: Vec<Action>,
    /// One to take each of the first things that lie here, and how many more there are.
    pub lying: Vec<Action>,
    pub more_lying: usize,
    pub map: Option<Layout>,
    /// The id of the hero's room on the map.
    pub here: Option<String>,
    pub story: Option<Story>,
}

/// What a story adds. Its prose is told in the log, in the order that things happen.
#[derive(Serialize, Tsify)]
pub struct Story {
    /// As in "gold 5".
    pub variables: Vec<String>,
    pub choices: Vec<Action>,
    /// Whether nothing but those can be done.
    pub is_talking: bool,
    pub has_fights: bool,
    pub ending: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Card {
    /// The same for one fighter from turn to turn.
    pub key: String,
    pub name: String,
    pub health: u32,
    pub max_health: u32,
    /// Whether it is the member to move, or the monster that is being fought.
    pub is_active: bool,
    /// The name of its next move.
    pub announced: Option<String>,
    /// What matters to the next move.
    pub notes: Vec<Note>,
    pub details: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Note {
    tone: Tone,
    text: String,
}

#[derive(Serialize, Tsify)]
pub struct Action {
    /// The same for as long as a second tap would mean what the first did.
    pub id: String,
    pub label: String,
    pub note: String,
    pub emblem: Emblem,
    /// The key that does the same.
    pub key: Option<char>,
    /// One for each target, with the usual one first. None if it cannot be done now.
    pub commands: Vec<Aimed>,
    /// What to choose among, for a button that stands for a list which changes.
    pub menu: Vec<Action>,
    /// The same spell from higher slots.
    pub levels: Vec<Action>,
}

#[derive(Serialize, Tsify)]
pub struct Aimed {
    pub command: String,
    /// The key of a card.
    pub target: Option<String>,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Emblem {
    Up,
    Down,
    Left,
    Right,
    Upstairs,
    Downstairs,
    Lock,
    Sword,
    Flame,
    Spark,
    Heart,
    Run,
    Bag,
    Search,
    Flask,
}

impl Card {
    pub fn new(key: String, name: &str, fighter: &FighterView) -> Self {
        let FighterView { health, max_health, attack, defense, armor, to_hit, .. } = *fighter;
        let stats = rpg_core::monster::Stats::new(max_health, attack).with_defense(defense).with_armor(armor);
        let details = vec![rpg_play::strength(&to_hit.map_or(stats, |bonus| stats.with_to_hit(bonus)))];
        let note = |condition: &ConditionView| {
            let mut letters = condition.label.chars();
            let label =
                String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
            Note::new(rpg_play::text::Style::of(condition.bearing).tone, label)
        };
        let notes = fighter.conditions.iter().map(note).collect();
        Self { key, name: name.into(), health, max_health, is_active: false, announced: None, notes, details }
    }

    pub fn of_foe(key: String, foe: &MonsterView) -> Self {
        let mut card = Self::new(key, &foe.label, &foe.fighter);
        let lasting = foe.fighter.supplies.iter().filter(|each| each.refills == Refill::Never);
        card.details.extend(lasting.map(|each| format!("{}: {} of {}", each.name, each.left, each.size)));
        card.details.extend(foe.ability.clone());
        Self { announced: foe.announced.clone(), ..card }
    }
}

impl Note {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }
}

impl Action {
    pub fn new(label: &str, emblem: Emblem, note: impl Into<String>) -> Self {
        Self {
            id: label.into(),
            label: label.into(),
            note: note.into(),
            emblem,
            key: None,
            commands: Vec::new(),
            menu: Vec::new(),
            levels: Vec::new(),
        }
    }

    pub fn menu(label: &str, emblem: Emblem, menu: Vec<Self>) -> Self {
        let note = Vec::from_iter(menu.iter().take(5).map(|each| each.label.as_str())).join(", ");
        Self { menu, ..Self::new(label, emblem, note) }
    }

    pub fn of_move(usable: &MoveView, emblem: Emblem) -> Self {
        let left = usable.uses.map(|uses| format!("{uses} left; ")).unwrap_or_default();
        Self::new(&usable.label, emblem, left + &usable.summary).of("use")
    }

    /// Sets it apart from another's of the same name.
    pub fn of(self, owner: &str) -> Self {
        Self { id: format!("{owner} {}", self.id), ..self }
    }

    /// With those of the commands that `target` takes for its own, by giving their target or none.
    pub fn playing<C>(self, legal: &[Legal<C>], target: impl Fn(&C) -> Option<Option<String>>) -> Self {
        let aimed =
            |each: &Legal<C>| Some(Aimed { target: target(&each.by_places)?, command: each.typed.clone() });
        Self { commands: legal.iter().filter_map(aimed).collect(), ..self }
    }

    pub fn playing_just<C: PartialEq>(self, legal: &[Legal<C>], command: &C) -> Self {
        self.playing(legal, |each| (each == command).then_some(None))
    }
}

pub struct Legal<C> {
    typed: String,
    by_places: C,
}

/// The legal commands that are `wanted`.
pub fn legal<G: Front>(game: &G, wanted: impl Fn(&G::Command) -> bool) -> Vec<Legal<G::Command>> {
    let both = |command: G::Command| Legal {
        typed: game.escaped(&command),
        by_places: game.resolved_command(&command).unwrap_or(command),
    };
    game.legal().into_iter().filter(wanted).map(both).collect()
}
