//! A checked dungeon, shared by every game played in it.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use once_cell::race::OnceBox;

use super::condition::VariableId;
use super::doors::{Doors, KeyId};
use super::ending::Ending;
use super::item::Item;
use super::room::{Room, RoomId};
use super::script::{EndingId, KindId, Script, Stage};
use super::variable::Variable;
use crate::Fault;
use crate::combat::{Entrant, Hero, MONSTER, Roster};
use crate::dice::Roll;
use crate::monster::{Foe, Goblin, LeftOut, Move};
use crate::text::{Quoted, did_you_mean, fold, suggestion};
use crate::uncompared::Uncompared;

/// A dungeon that has passed every check. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon(pub(crate) Arc<Plan>);

/// An id that no room of a dungeon has. The message suggests the nearest that one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room {}{}", Quoted(id), suggestion(nearest.as_deref()))]
pub struct UnknownRoom {
    id: String,
    nearest: Option<String>,
}

/// An id that no ending of a dungeon has. The message suggests the nearest that one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no ending {}{}", Quoted(id), suggestion(nearest.as_deref()))]
pub struct UnknownEnding {
    id: String,
    nearest: Option<String>,
}

/// An outcome can give an item again and again. A battle at the tabletop has room to count this many.
const MOST_GIFTS: u32 = u16::MAX as u32;

/// A move's place in [`Plan::moves`].
pub(crate) type MoveId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub title: String,
    pub victory: String,
    pub defeat: String,
    pub hero: Hero,
    pub starting_health: u32,
    pub rooms: Vec<Room>,
    pub ids: BTreeMap<String, RoomId>,
    pub doors: Doors,
    pub start: RoomId,
    /// With no goal, the first room that has a winning ending.
    pub goal: RoomId,
    pub has_goal: bool,
    pub variables: Vec<Variable>,
    pub endings: Vec<Ending>,
    /// The only ending that wins, if it is played for one.
    pub aim: Option<EndingId>,
    pub script: Uncompared<Script>,
    /// The kinds of item that make each move, where a `has` or a `take` names them.
    pub watched_moves: BTreeMap<MoveId, Vec<KindId>>,
    pub loot: Vec<Item>,
    pub warnings: Uncompared<Vec<Fault>>,
    /// The hero's skills, and then each different move of an item, linked.
    pub moves: Arc<[Move]>,
    /// How many of those are skills, a spell at each higher level among them.
    pub skills: usize,
    pub item_moves: HashMap<Move, MoveId, FixedState>,
    /// The lock that an item opens, by its name as it is spelt, so that play matches no names.
    pub item_keys: HashMap<String, KeyId, FixedState>,
    pub has_secrets: bool,
    /// The hero as every battle is given them, if anybody here uses the tabletop's rules.
    pub tabletop: Uncompared<Option<TabletopHero>>,
    /// One for each room.
    pub rosters: Uncompared<Vec<Rosters>>,
}

#[derive(Clone)]
pub(crate) struct TabletopHero {
    entrant: Entrant,
    camp: OnceBox<Arc<Roster>>,
}

/// A room's battles, each compiled when it is first fought.
#[derive(Clone, Default)]
pub(crate) struct Rosters {
    /// For each monster.
    duels: OnceBox<Vec<Arc<Roster>>>,
    whole_pack: OnceBox<Arc<Roster>>,
}

impl Plan {
    /// Fills in what follows from the rooms and the hero.
    pub(crate) fn index(&mut self) {
        let mut moves = self.hero.repertoire();
        (self.skills, self.item_moves, self.rosters) =
            (moves.len(), HashMap::default(), Uncompared::default());
        let items = self.rooms.iter().flat_map(Room::all_items).chain(&self.loot);
        for item in items {
            if let Some(&key) = self.doors.keys.get(&fold(item.name())) {
                self.item_keys.insert(item.name().into(), key);
            }
            if let Some(used) = item.use_move().filter(|&used| !self.item_moves.contains_key(used)) {
                self.item_moves.insert(used.clone(), moves.len());
                moves.push(used.linked(self.hero.skills()));
            }
        }
        self.moves = moves.into();
        self.watched_moves.clear();
        for (id, kind) in self.script.kinds.iter().enumerate().filter(|(_, kind)| kind.carried.is_some()) {
            self.move_of(&kind.item).inspect(|&made| self.watched_moves.entry(made).or_default().push(id));
        }
        self.rosters.0.resize_with(self.rooms.len(), Rosters::default);
        self.has_secrets = self.rooms.iter().flat_map(Room::exits).any(|exit| exit.secret);

        let hero = Entrant::member(
            self.hero.stats().with_health(u32::MAX),
            self.moves.clone(),
            Some(self.hero.heals()),
        );
        let hero = Entrant { profile: self.hero.profile().clone().into(), ..hero };
        let mut foes = self.rooms.iter().flat_map(|room| room.monsters.chunk_by(Foe::eq));
        self.tabletop.0 = (hero.is_tabletop() || foes.any(|like| like[0].is_tabletop())).then(|| {
            TabletopHero { entrant: Entrant { moves: self.every_move(), ..hero }, camp: OnceBox::new() }
        });
    }

    /// The same rooms, items and fighters, with no choice, event or way to end.
    pub(crate) fn bare(&self) -> Self {
        let mut bare = Self { has_goal: false, aim: None, ..self.clone() };
        bare.script.0.steers = false;
        for stage in &mut bare.script.0.rooms {
            *stage = Stage { gifts: core::mem::take(&mut stage.gifts), ..Stage::default() };
        }
        bare
    }

    /// Its rooms and steps, as a measure of its size.
    pub(crate) fn parts(&self) -> usize {
        self.rooms.len() + self.script.steps.len()
    }

    #[inline]
    pub(crate) fn is_goal(&self, room: RoomId) -> bool {
        room == self.goal && self.has_goal
    }

    /// Whether it is a win to end by an ending, or else at the goal.
    #[inline]
    pub(crate) fn wins_by(&self, ending: Option<EndingId>) -> bool {
        match self.aim {
            Some(_) => self.aim == ending,
            None => ending.is_none_or(|ending| self.endings[ending].wins),
        }
    }

    /// For one of the author's variables.
    pub(crate) fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id - self.script.declared.start]
    }

    pub(crate) fn watched_kinds(&self, id: MoveId) -> &[KindId] {
        self.watched_moves.get(&id).map_or(&[], |kinds| kinds)
    }

    /// Whether anybody here uses the tabletop's rules. A battle does only if somebody in it does.
    #[inline]
    pub(crate) fn is_tabletop(&self) -> bool {
        self.tabletop.is_some()
    }

    /// The skills, and every item's use as often as the item could be had.
    pub(crate) fn every_move(&self) -> Arc<[Move]> {
        let mut moves = self.moves.to_vec();
        let lucky_rooms = self.rooms.iter().filter(|room| room.loot().hits() > 0).count() as u32;
        let sure = self.rooms.iter().flat_map(Room::sure_items).map(|item| (item, 1));
        let gifts = self.rooms.iter().flat_map(Room::gifts).map(|item| (item, MOST_GIFTS));
        for (item, count) in sure.chain(gifts).chain(self.loot.iter().map(|item| (item, lucky_rooms))) {
            if let Some(id) = self.move_of(item) {
                moves[id].uses = Some(moves[id].uses.unwrap_or(0).saturating_add(count));
            }
        }
        moves.into()
    }

    /// In a dungeon that [is by the tabletop's rules](Self::is_tabletop): a battle with a monster that never moves.
    pub(crate) fn camp(&self) -> &Roster {
        let hero = self.tabletop.as_ref().expect("only such a dungeon is asked");
        hero.camp.get_or_init(|| Box::new(self.roster([&Foe::new(Goblin)])))
    }

    /// Of a battle with some foes, for a hero with any stats that items could give.
    fn roster<'f>(&self, foes: impl IntoIterator<Item = &'f Foe>) -> Arc<Roster> {
        let greatest = self.hero.stats().with_health(u32::MAX).with_attack(Roll::fixed(u32::MAX));
        let hero = self.tabletop.as_ref().map(|hero| hero.entrant.clone());
        let mut entrants =
            Vec::from([hero.unwrap_or_else(|| Entrant::member(greatest, self.moves.clone(), None))]);
        for foe in foes {
            let last = entrants.last().and_then(|last| last.foe.as_ref()).filter(|_| self.is_tabletop());
            let shares_turn =
                last.is_some_and(|last| last.kind() == foe.kind() && last.profile() == foe.profile());
            entrants.push(Entrant { shares_turn, ..Entrant::foe(foe) });
        }
        if !entrants.iter().any(Entrant::is_tabletop) {
            entrants[0].stats = greatest;
        }
        Arc::new(Roster::new(entrants))
    }

    /// Of the battle with one of a room's monsters alone.
    #[inline]
    pub(crate) fn duel_roster(&self, room: RoomId, monster: usize) -> Arc<Roster> {
        let are_alike = |one: &Foe, next: &Foe| one == next && one.fight_key() == next.fight_key();
        let shared = |like: &[Foe]| core::iter::repeat_n(self.roster([&like[0]]), like.len());
        let compile = || Box::new(self.rooms[room].monsters.chunk_by(are_alike).flat_map(shared).collect());
        self.rosters[room].duels.get_or_init(compile)[monster].clone()
    }

    pub(crate) fn pack_roster(&self, room: RoomId, alive: &VecDeque<usize>) -> Arc<Roster> {
        let foes = &self.rooms[room].monsters;
        if alive.len() < foes.len() {
            return self.roster(alive.iter().map(|&monster| &foes[monster]));
        }
        self.rosters[room].whole_pack.get_or_init(|| Box::new(self.roster(foes))).clone()
    }

    pub(crate) fn room_id(&self, id: &str) -> Result<RoomId, UnknownRoom> {
        let nearest = || did_you_mean(id, self.rooms.iter().map(Room::id)).map(Into::into);
        self.ids.get(id).copied().ok_or_else(|| UnknownRoom { id: id.into(), nearest: nearest() })
    }

    pub(crate) fn move_of(&self, item: &Item) -> Option<MoveId> {
        self.item_moves.get(item.use_move()?).copied()
    }

    /// The locks that a room's own items and drops open.
    pub(crate) fn keys_in(&self, room: RoomId) -> Vec<KeyId> {
        self.rooms[room].sure_items().filter_map(|item| self.key(item)).collect()
    }

    /// The lock that an item opens, if any.
    pub(crate) fn key(&self, item: &Item) -> Option<KeyId> {
        self.item_keys.get(item.name()).copied()
    }
}

impl Dungeon {
    /// The most rooms that a dungeon may have.
    pub const MAX_ROOMS: usize = 20_000;

    /// Whether it is equal to another, and their monsters are sure to fight alike.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let keys = |dungeon: &Self| {
            dungeon.rooms().iter().flat_map(Room::monsters).map(Foe::fight_key).collect::<Vec<_>>()
        };
        Arc::ptr_eq(&self.0, &other.0) || (self == other && keys(self) == keys(other))
    }

    /// Whether anybody in it uses the tabletop's rules, by which a turn may be several commands.
    pub fn is_tabletop(&self) -> bool {
        self.0.is_tabletop()
    }

    /// What its fighters' sources have that bears on a fight, and that its battles do not, as for
    /// [an encounter](crate::encounter::Encounter::left_out).
    pub fn left_out(&self) -> Vec<(&str, LeftOut)> {
        let (plan, mut met) = (&*self.0, BTreeSet::new());
        let mut all =
            Vec::from_iter(plan.hero.profile().left_out().iter().map(|it| (plan.hero.name(), it.clone())));
        for (room, Room { monsters, .. }) in plan.rooms.iter().enumerate().filter(|_| plan.is_tabletop()) {
            for (monster, foe) in
                monsters.iter().enumerate().filter(|(_, foe)| met.insert((foe.name(), foe.kind())))
            {
                let never_picked = plan.duel_roster(room, monster).sides().never_picked(MONSTER);
                let own = foe.profile().left_out();
                let others =
                    never_picked.into_iter().filter(|each| own.iter().all(|known| known.name != each.name));
                all.extend(own.iter().cloned().chain(others).map(|each| (foe.name(), each)));
            }
        }
        all
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The hero who plays it.
    pub fn hero(&self) -> &Hero {
        &self.0.hero
    }

    /// Every room, in the order written.
    pub fn rooms(&self) -> &[Room] {
        &self.0.rooms
    }

    /// Every item that can turn up: in a room, from a monster or an outcome, or as loot.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let is_lucky = self.rooms().iter().any(|room| room.loot().hits() > 0);
        self.rooms().iter().flat_map(Room::all_items).chain(self.0.loot.iter().filter(move |_| is_lucky))
    }

    /// The room with an [id](Room::id).
    pub fn room(&self, id: &str) -> Option<&Room> {
        self.0.ids.get(id).map(|&room| &self.0.rooms[room])
    }

    /// The room where the hero starts.
    pub fn start_room(&self) -> &Room {
        &self.0.rooms[self.0.start]
    }

    /// Whether it has a goal. A story may have only endings.
    pub fn has_goal(&self) -> bool {
        self.0.has_goal
    }

    /// Whether it has variables, conditions, choices, events or endings.
    pub fn is_story(&self) -> bool {
        self.0.script.is_story()
    }

    /// Its story's variables, in the order written.
    pub fn variables(&self) -> &[Variable] {
        &self.0.variables
    }

    /// Its story's endings, in the order written.
    pub fn endings(&self) -> &[Ending] {
        &self.0.endings
    }

    /// The same dungeon, in which only one ending counts as a win. Odds, advice and tuning then play for that.
    ///
    /// Files and saves hold the dungeon as it was written, without this.
    ///
    /// # Errors
    /// If there is no such ending.
    pub fn played_for(&self, ending: &str) -> Result<Self, UnknownEnding> {
        let ids = || self.endings().iter().map(Ending::id);
        let unknown =
            || UnknownEnding { id: ending.into(), nearest: did_you_mean(ending, ids()).map(Into::into) };
        let found =
            ids().position(|id| id == ending).or_else(|| ids().position(|id| fold(id) == fold(ending)));
        Ok(Self(Arc::new(Plan { aim: Some(found.ok_or_else(unknown)?), ..Plan::clone(&self.0) })))
    }

    /// The room where the hero wins, once no monster is left in it. If there is [no goal](Self::has_goal), the first
    /// room that has a winning ending.
    pub fn goal_room(&self) -> &Room {
        &self.0.rooms[self.0.goal]
    }

    /// What is odd but playable: rooms that cannot be reached, and one-way exits that can strand the hero.
    pub fn warnings(&self) -> &[Fault] {
        &self.0.warnings.0
    }
}
