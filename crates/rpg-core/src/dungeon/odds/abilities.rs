//! A dungeon without one of the hero's skills or items.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::method::DungeonOdds;
use crate::combat::{Ability, Action, HERO, HasAbilities};
use crate::dungeon::model::{Dungeon, DungeonBuilder, Item};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, ResolvedCommand};
use crate::fault::Findings;
use crate::solve::SolveError;
use crate::text::fold;

impl Dungeon {
    /// What its hero could be without: each skill that they can choose, their heals and escapes, and then the items of
    /// each name that boost or can be used.
    pub fn abilities(&self) -> Vec<Ability> {
        let (mut all, mut places) = (self.hero().abilities(HERO), BTreeMap::new());
        for item in self.items().filter(|item| item.boosts() || item.use_move().is_some()) {
            let place = *places.entry(fold(item.name())).or_insert_with(|| {
                let (owner, name) = (self.hero().name().into(), item.name().into());
                all.push(Ability {
                    owner,
                    name,
                    member: HERO,
                    actions: Vec::new(),
                    is_item: true,
                    boosts: false,
                });
                all.len() - 1
            });
            let Ability { actions, boosts, .. } = &mut all[place];
            *boosts |= item.boosts();
            actions.extend(self.0.move_of(item).map(Action::Use).filter(|action| !actions.contains(action)));
        }
        all
    }
}

impl HasAbilities<DungeonGame> for Dungeon {
    fn abilities(&self) -> Vec<Ability> {
        self.abilities()
    }

    /// An item is still there, to open its doors and to be asked about by the story.
    fn without(DungeonGame { dungeon, .. }: &DungeonGame, ability: &Ability) -> Self {
        let mut builder = DungeonBuilder { is_trusted: true, ..dungeon.to_builder() };
        if ability.is_item {
            let name = fold(&ability.name);
            let disable = &mut |item: &mut Item| {
                if fold(item.name()) == name {
                    item.make_useless();
                }
            };
            builder.loot.insert(dungeon.0.loot.clone()).iter_mut().for_each(&mut *disable);
            builder.rooms.iter_mut().for_each(|room| room.change_items(disable));
        } else {
            builder.hero = builder.hero.without(ability);
        }
        let mut lesser = builder.link(Findings::default(), true).expect("its rooms and names are the same");
        Arc::make_mut(&mut lesser.0).doors.wall_off(&dungeon.0.doors.walled);
        lesser
    }

    fn is_use(game: &DungeonGame, command: &Command, ability: &Ability) -> bool {
        match game.check(command.clone()) {
            Ok(ResolvedCommand::Fight(action, _) | ResolvedCommand::Rest(action)) => {
                ability.is_used_by(HERO, action)
            }
            _ => false,
        }
    }

    fn mean_uses(tables: &mut DungeonOdds, abilities: &[Ability]) -> Result<Option<Vec<f64>>, SolveError> {
        tables.best.mean_uses(abilities)
    }
}
