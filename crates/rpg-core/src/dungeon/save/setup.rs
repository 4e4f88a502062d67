//! The stored form of a dungeon, with every default filled in. A key with a default was added by format 2.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::format1;
use super::rooms::{StoredItem, StoredRoom};
use super::state::StoredState;
use crate::combat::{FoeReader, FoeWriter, StoredHero, StoredKind, kinds, probe};
use crate::dungeon::model::{Dungeon, Expansion, Room};
use crate::dungeon::play::DungeonGame;
use crate::monster::Bestiary;
use crate::stored::{GameKind, Loaded, Stored};
use crate::{Fault, Faults, Playthrough};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredDungeon {
    title: String,
    start: String,
    goal: String,
    victory: String,
    #[serde(default)]
    defeat: String,
    hero: StoredHero,
    #[serde(default)]
    kinds: Vec<StoredKind>,
    rooms: Vec<StoredRoom>,
    loot: Vec<StoredItem>,
}

impl Stored for DungeonGame {
    const KIND: GameKind = GameKind::Dungeon;
    type Setup = StoredDungeon;
    type State = StoredState;

    fn store(play: &Playthrough<Self>) -> Result<(StoredDungeon, StoredState), Fault> {
        let (dungeon, hero) = (play.game().dungeon(), play.game().dungeon().hero());
        Expansion::check(dungeon.rooms())?;
        kinds::check(dungeon.rooms().iter().flat_map(Room::monsters), |foe| {
            probe::against(hero.stats(), foe)
        })?;
        let mut foes = FoeWriter::default();
        let stored = StoredDungeon {
            title: dungeon.title().into(),
            start: dungeon.start_room().id().into(),
            goal: dungeon.goal_room().id().into(),
            victory: dungeon.0.victory.clone(),
            defeat: dungeon.0.defeat.clone(),
            hero: StoredHero::new(hero, dungeon.0.starting_health),
            rooms: dungeon.rooms().iter().map(|room| StoredRoom::new(room, &mut foes)).collect(),
            kinds: foes.kinds,
            loot: dungeon.0.loot.iter().map(StoredItem::new).collect(),
        };
        Ok((stored, StoredState::new(&dungeon.0, &play.game().state)))
    }

    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup: stored, state, mut history } = save;
        let (starting_health, hero) = (stored.hero.starting_health, stored.hero.restore());
        let rolls_to_hit = hero.stats().to_hit().is_some();
        let mut builder = Dungeon::builder(stored.title)
            .start(stored.start)
            .goal(stored.goal)
            .victory(stored.victory)
            .defeat(stored.defeat)
            .hero(hero);
        builder.starting_health = starting_health;
        builder.loot = Some(stored.loot.into_iter().map(|item| item.restore(rolls_to_hit)).collect());
        let foes =
            FoeReader::new(stored.kinds, stored.rooms.iter().flat_map(|room| &room.monsters), bestiary)?;
        let mut expansion = Expansion::default();
        for room in stored.rooms {
            builder = builder.room(room.restore(&foes, rolls_to_hit, &mut expansion)?);
        }
        let dungeon = builder.build()?;
        let state = state.restore(&dungeon.0)?;
        format1::resolve_names(&dungeon, &mut history);
        Ok(history.resume(Self::at(dungeon, state)))
    }
}
