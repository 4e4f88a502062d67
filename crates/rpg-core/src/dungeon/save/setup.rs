//! The stored form of a dungeon, with every default filled in. A key with a default was added by format 2.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::format1;
use super::items::StoredItem;
use super::rooms::StoredRoom;
use super::state::StoredState;
use super::story::{StoredEnding, StoredVariable};
use crate::combat::{FoeReader, FoeWriter, StoredHero, StoredKind, kinds, probe};
use crate::dice::SeededDice;
use crate::dungeon::model::{Dungeon, Expansion, Reference, Room};
use crate::dungeon::play::DungeonGame;
use crate::monster::Bestiary;
use crate::stored::{GameKind, Loaded, Stored, added};
use crate::{Fault, Faults, Playthrough, Setup};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredDungeon {
    title: String,
    start: String,
    /// Empty in a story that has only endings.
    goal: String,
    victory: String,
    #[serde(default)]
    defeat: String,
    hero: StoredHero,
    #[serde(default)]
    kinds: Vec<StoredKind>,
    rooms: Vec<StoredRoom>,
    loot: Vec<StoredItem>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    variables: Vec<StoredVariable>,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "Vec::is_empty")]
    endings: Vec<StoredEnding>,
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
            goal: if dungeon.has_goal() { dungeon.goal_room().id().into() } else { String::new() },
            victory: dungeon.0.victory.clone(),
            defeat: dungeon.0.defeat.clone(),
            hero: StoredHero::new(hero, dungeon.0.starting_health),
            rooms: dungeon.rooms().iter().map(|room| StoredRoom::new(room, &mut foes)).collect(),
            kinds: foes.kinds,
            loot: dungeon.0.loot.iter().map(StoredItem::new).collect(),
            variables: dungeon.variables().iter().map(StoredVariable::new).collect(),
            endings: dungeon.endings().iter().map(StoredEnding::new).collect(),
        };
        Ok((stored, StoredState::new(&dungeon.0, &play.game().state)))
    }

    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup: stored, state, mut history } = save;
        let (starting_health, hero) = (stored.hero.starting_health, stored.hero.restore());
        let rolls_to_hit = hero.stats().to_hit().is_some();
        let mut builder = Dungeon::builder(stored.title)
            .start(stored.start)
            .victory(stored.victory)
            .defeat(stored.defeat)
            .hero(hero);
        builder.goal = Some(stored.goal).filter(|goal| !goal.is_empty()).map(Reference::new);
        builder.variables = stored.variables.into_iter().map(StoredVariable::restore).collect();
        builder.endings = stored.endings.into_iter().map(StoredEnding::restore).collect();
        builder.starting_health = starting_health;
        builder.is_trusted = true;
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
        // What a story tells as it begins is not in its state, and is told again by beginning again.
        let is_opening = dungeon.is_story() && history.commands.is_empty();
        let begun = is_opening.then(|| dungeon.start(&mut SeededDice::new(history.dice.seed())));
        Ok(history
            .resume(begun.filter(|game| game.state == state).unwrap_or_else(|| Self::at(dungeon, state))))
    }
}
