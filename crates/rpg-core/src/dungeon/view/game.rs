//! A dungeon game as it stands.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::exit::ExitView;
use crate::combat::{Fight, FighterView, HERO, MoveView};
use crate::dice::Roll;
use crate::dungeon::model::Item;
use crate::dungeon::play::DungeonGame;
use crate::monster::Move;
use crate::naming::Label;

/// A dungeon game, from [`DungeonGame::view`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "game", rename = "dungeon"))]
#[non_exhaustive]
pub struct DungeonView {
    /// The hero.
    pub hero: HeroView,
    /// The room that the hero is in.
    pub room: RoomView,
    /// The one of the room's monsters that is being fought, if any. Of a pack, the one that a bare `attack` goes to.
    pub battle: Option<MonsterView>,
}

/// The hero of a dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct HeroView {
    /// Health, attack and defense.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// Their name.
    pub name: String,
    /// The heals left.
    pub heals: u32,
    /// How many items are in the [inventory](DungeonGame::inventory).
    pub carried: usize,
    /// The escapes left.
    pub escapes: u32,
    /// Their skills, and then each different usable item carried.
    pub moves: Vec<MoveView>,
}

/// The room that the hero is in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RoomView {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its description, which may be empty.
    pub description: String,
    /// The health that it gives, or if negative takes. For a rolled effect, the most that can come up.
    pub effect: i32,
    /// The roll for the size of its effect, if that is rolled.
    pub effect_roll: Option<Roll>,
    /// Its known exits.
    pub exits: Vec<ExitView>,
    /// The items still lying in it.
    pub items: Vec<ItemView>,
    /// The monsters still alive in it, and those of a pack that have fallen in the battle in hand.
    pub monsters: Vec<MonsterView>,
    /// Whether they fight as a pack.
    pub together: bool,
}

/// An item that lies in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ItemView {
    /// A number that is its own among this room's items for the whole game.
    pub id: usize,
    /// Its [`Label`]: what to show, and to type after `take`.
    pub label: String,
    /// The item.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub item: Item,
}

/// A monster in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MonsterView {
    /// Health, attack and defense.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fighter: FighterView,
    /// A number that is its own among this room's monsters for the whole game: its place in
    /// [`Room::monsters`](crate::dungeon::Room::monsters).
    pub id: usize,
    /// Its name.
    pub name: String,
    /// Its [`Label`]: what to show, and to type after `attack`.
    pub label: String,
    /// Whether its name takes no "the".
    pub proper: bool,
    /// Its [kind](crate::monster::Foe::kind), by which to choose a picture.
    pub kind: String,
    /// Its description, which may be empty.
    pub description: String,
    /// What it can do beside striking, in words.
    pub ability: Option<String>,
    /// The name of its next move, if it has announced one.
    pub announced: Option<String>,
}

impl DungeonGame {
    /// The hero and this room, to draw or to serialise. Its size does not grow with the rooms seen.
    pub fn view(&self) -> DungeonView {
        let room = RoomView::of(self);
        let battle = room.monsters.iter().find(|monster| Some(monster.id) == self.opponent_id()).cloned();
        DungeonView { hero: HeroView::of(self), room, battle }
    }
}

impl HeroView {
    fn of(game: &DungeonGame) -> Self {
        let usable = |(each, label): (&Move, Label<'_>)| MoveView::of(each, label, each.uses());
        let marks = game
            .state
            .combat
            .as_ref()
            .map(|combat| game.state.sides(combat).snapshot(&combat.battle, HERO).marks);
        Self {
            fighter: FighterView::of(game.hero(), &marks.unwrap_or_default()),
            name: game.dungeon().hero().name().into(),
            heals: game.heals(),
            carried: game.inventory().len(),
            escapes: game.escapes(),
            moves: game.moves().iter().zip(game.move_labels()).map(usable).collect(),
        }
    }
}

impl RoomView {
    fn of(game: &DungeonGame) -> Self {
        let room = game.room();
        let items = game.items().zip(game.item_ids()).zip(game.item_labels());
        let monsters = game.fights().zip(game.monster_ids()).zip(game.monster_labels());
        Self {
            id: room.id().into(),
            name: room.name().into(),
            description: room.description().into(),
            effect: room.effect().most(),
            effect_roll: Some(room.effect().roll()).filter(|roll| !roll.is_fixed()),
            together: game.faces_pack(),
            exits: ExitView::known(game, room),
            items: items
                .map(|((item, id), label)| ItemView { id, label: label.to_string(), item: item.clone() })
                .collect(),
            monsters: monsters.map(|((fight, id), label)| MonsterView::of(&fight, id, label)).collect(),
        }
    }
}

impl MonsterView {
    fn of(fight: &Fight, id: usize, label: Label<'_>) -> Self {
        let foe = fight.foe();
        Self {
            fighter: fight.monster_view(),
            id,
            name: foe.name().into(),
            label: label.to_string(),
            proper: foe.has_proper_name(),
            kind: foe.kind(),
            description: foe.description().into(),
            ability: foe.ability().map(Into::into),
            announced: fight.announced(),
        }
    }
}
