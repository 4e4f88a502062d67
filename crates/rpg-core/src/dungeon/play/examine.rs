//! What `examine` means.

use alloc::string::ToString;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::game::DungeonGame;
use super::lists::List;
use super::refusal::Refusal;
use crate::ParseCommandError;
use crate::dungeon::model::{Direction, Exit, Item};
use crate::dungeon::parse::{Input, Thing};
use crate::monster::Foe;
use crate::naming::{Match, Names, Nearness, Words, canonical, without_article};
use crate::text::{did_you_mean, fold};

const HERO_WORDS: [&str; 6] = ["me", "myself", "self", "you", "yourself", "hero"];
const DOOR_WORDS: [&str; 4] = ["door", "doors", "lock", "locks"];
const ROOM_WORDS: [&str; 4] = ["around", "here", "room", "the room"];

impl DungeonGame {
    /// Every thing in sight that folded words fit best. Looking is free, so where several do, nothing need be asked.
    pub(crate) fn examine(&self, words: &str) -> Result<Input, ParseCommandError> {
        let found = self.things_fitting(words);
        let nearest = found.iter().map(|&(nearness, _)| nearness).min();
        let by_name = Names::unnumbered([self.room().name()]).nearest(words).map(|room| room.nearness);
        let room = if ROOM_WORDS.contains(&words) { Some(Nearness::Bare) } else { by_name };
        if words.is_empty() || room.is_some_and(|room| nearest.is_none_or(|thing| room < thing)) {
            return Ok(Input::Look);
        }
        if DOOR_WORDS.contains(&without_article(words)) && nearest.is_none_or(|thing| thing >= Nearness::Part)
        {
            return Ok(self.locks());
        }
        let Some(nearest) = nearest else {
            let mentioned = self.mentions(words).then(|| Input::Examine([Thing::Mentioned].into()));
            return mentioned.ok_or_else(|| self.no_such_thing(words));
        };
        let best = found.into_iter().filter(|&(nearness, _)| nearness == nearest);
        Ok(Input::Examine(self.without_repeats(best.map(|(_, thing)| thing).collect())))
    }

    /// Whether folded words that fit nothing on the floor name something that is here all the same.
    pub(super) fn is_scenery(&self, words: &str) -> bool {
        let Ok(Input::Examine(things)) = self.examine(words) else { return false };
        matches!(things[..], [Thing::Scenery(_) | Thing::Mentioned, ..])
    }

    /// Whether some folded words are in the room's prose, a talk or a choice as they now read, in the singular or the plural.
    fn mentions(&self, words: &str) -> bool {
        let (plan, stage) = (&*self.dungeon.0, &self.dungeon.0.script.rooms[self.state.room]);
        let said = self.state.plot.talk.map(|talk| &plan.script.outcome(talk).text);
        let texts = [&stage.description].into_iter().chain(&stage.scenery).chain(said);
        let texts = texts.map(|text| self.state.prose(plan, text)).chain(self.choice_labels());
        let prose = Words::new(&canonical(&fold(&Vec::from_iter(texts).join(" "))));
        let words = canonical(words);
        let words = without_article(&words);
        let forms = [words.into(), alloc::format!("{words}s"), words.trim_end_matches('s').into()];
        forms.map(|form| Words::new(&form)).iter().any(|form| prose.contains(form) || prose.has_each_of(form))
    }

    /// The exits that have a lock, or else all of them.
    fn locks(&self) -> Input {
        let locks = self.exits_of(self.room()).filter(|exit| exit.key().is_some());
        let locks: Vec<_> = locks.map(|exit| Thing::Exit(exit.direction)).collect();
        if locks.is_empty() { Input::Exits } else { Input::Examine(locks) }
    }

    fn things_fitting(&self, words: &str) -> Vec<(Nearness, Thing)> {
        let mut found = Vec::new();
        let mut add = |fits: Option<Match>, thing: &dyn Fn(usize) -> Thing| {
            if let Some(Match { nearness, places }) = fits {
                found.extend(places.into_iter().map(|at| (nearness, thing(at))));
            }
        };
        add(self.names(List::Monsters).matching(words), &Thing::Monster);
        add(self.names(List::Items).matching(words), &Thing::Item);
        add(Names::unnumbered(self.inventory().map(Item::name)).nearest(words), &Thing::Carried);
        add(self.names(List::Moves).matching(words), &Thing::Move);
        let scenery = self.room().scenery.iter().map(|thing| thing.name.name.as_str());
        add(Names::unnumbered(scenery).nearest(words), &Thing::Scenery);
        for exit in self.exits_of(self.room()) {
            let side = Direction::NAMES[exit.direction.index()];
            let door = alloc::format!("{side} door");
            let names = Names::unnumbered(exit.name().into_iter().chain([side, &side[..1], &door]));
            add(names.nearest(words), &|_| Thing::Exit(exit.direction));
        }
        let hero = Names::unnumbered(HERO_WORDS.into_iter().chain([self.dungeon.hero().name()]));
        add(hero.nearest(words), &|_| Thing::Hero);
        found.dedup();
        found
    }

    /// Equal items that are carried are one thing, and an item's use is a part of the item.
    fn without_repeats(&self, mut things: Vec<Thing>) -> Vec<Thing> {
        let carried: Vec<_> = self.inventory().collect();
        let mut described = HashSet::<_, FixedState>::default();
        things.retain(|&thing| match thing {
            Thing::Carried(at) => described.insert((carried[at].to_string(), carried[at].description())),
            Thing::Move(at) => at < self.dungeon.hero().skills().len() || described.is_empty(),
            _ => true,
        });
        things
    }

    fn no_such_thing(&self, words: &str) -> ParseCommandError {
        let names = (self.monsters().map(Foe::name))
            .chain(self.items().chain(self.inventory()).map(Item::name))
            .chain(self.dungeon.hero().skills().iter().map(|skill| skill.name()))
            .chain(self.exits_of(self.room()).filter_map(Exit::name));
        let nearest = did_you_mean(words, names).map(Into::into);
        ParseCommandError::new(Refusal::NotHere { name: words.into(), nearest })
    }
}
