//! A dungeon game as it stands.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::exit::ExitView;
use super::story::StoryView;
use crate::combat::view::TurnLeft;
use crate::combat::{FighterView, HERO, HeroView, MonsterView, MoveView};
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
    /// What is left of the hero's turn, in a battle by the tabletop's rules.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub turn_left: Option<TurnLeft>,
    /// In a [story](crate::dungeon::Dungeon::is_story). Its fields are serialised beside the others.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub story: Option<StoryView>,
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
    /// Its description as it now reads, which may be empty.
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
    /// What else in it can be examined.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub scenery: Vec<SceneryView>,
}

/// Something in the room that can only be examined.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SceneryView {
    /// Its name.
    pub name: String,
    /// What is told of it now.
    pub description: String,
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

impl DungeonGame {
    /// The hero and this room, to draw or to serialise. Its size does not grow with the rooms seen, though a story's has
    /// every variable.
    pub fn view(&self) -> DungeonView {
        let room = self.room_view();
        let battle = self.state.opponent().map(|at| room.monsters[at].clone());
        let combat = self.state.combat.as_ref().filter(|combat| combat.roster.sides().is_tabletop());
        let turn_left = combat.map(|combat| combat.roster.sides().turn_left(&combat.battle));
        DungeonView { hero: self.hero_view(), room, battle, turn_left, story: self.story_view() }
    }

    fn hero_view(&self) -> HeroView {
        let plan = &*self.dungeon.0;
        let usable = |(each, label): (&Move, Label<'_>)| MoveView {
            base: each.base_among(plan.hero.skills()),
            ..MoveView::of(each, label, each.uses())
        };
        let in_hand = (self.in_battle() || plan.is_tabletop()).then(|| self.state.in_hand(plan));
        let mut fighter =
            in_hand.map_or_else(|| FighterView::of(self.hero(), &[]), |(sides, it)| sides.view(&it, HERO));
        // A battle counts every item in the dungeon, found or not.
        fighter.supplies.retain(|each| plan.moves[plan.skills..].iter().all(|item| item.name() != each.name));
        HeroView {
            fighter,
            name: self.dungeon().hero().name().into(),
            heals: self.heals(),
            carried: self.inventory().len(),
            escapes: self.escapes(),
            moves: self.moves().iter().zip(self.move_labels()).map(usable).collect(),
        }
    }

    fn room_view(&self) -> RoomView {
        let (room, stage) = (self.room(), &self.dungeon.0.script.rooms[self.state.room]);
        let prose = |text| self.state.prose(&self.dungeon.0, text);
        let items = self.items().zip(self.state.floor()).zip(self.item_labels());
        let items =
            items.map(|((item, &id), label)| ItemView { id, label: label.to_string(), item: item.clone() });
        let monsters = self.fights().zip(self.state.monsters.iter()).zip(self.monster_labels());
        let monsters = monsters.map(|((fight, &id), label)| {
            MonsterView::of(fight.foe(), id, label.to_string(), fight.monster_view(), fight.announced())
        });
        RoomView {
            id: room.id().into(),
            name: room.name().into(),
            description: prose(&stage.description),
            scenery: (room.scenery.iter().zip(&stage.scenery))
                .map(|(thing, text)| SceneryView { name: thing.name.name.clone(), description: prose(text) })
                .collect(),
            effect: room.effect().most(),
            effect_roll: Some(room.effect().roll()).filter(|roll| !roll.is_fixed()),
            together: self.faces_pack(),
            exits: ExitView::known(self, room),
            items: items.collect(),
            monsters: monsters.collect(),
        }
    }
}
