//! The stored form of a single fight.

use alloc::vec::Vec;
use core::fmt::Display;

use serde::{Deserialize, Serialize};

use super::battle::StoredMarks;
use super::fighters::StoredTraits;
use super::fingerprint::Fingerprint;
use super::monsters::{FoeReader, FoeWriter, StoredFoe, StoredKind};
use super::moves::StoredMove;
use crate::combat::action::HEAL;
use crate::combat::{Fight, HERO, Hero, MONSTER, Snapshot, Supplies, kinds, probe};
use crate::dice::Roll;
use crate::monster::move_checks::{self, Role};
use crate::monster::{Bestiary, Foe, Move, Profile, is_usual};
use crate::stored::{GameKind, Loaded, Stored, added, require};
use crate::{Fault, Faults, Game, Playthrough, Status};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredFight {
    health: u32,
    attack: Roll,
    defense: u32,
    moves: Vec<StoredMove>,
    monster: StoredFoe,
    kinds: Vec<StoredKind>,
    #[serde(deserialize_with = "Option::deserialize")]
    fingerprint: Option<Fingerprint>,
    /// A playthrough can begin with either side wounded, or in mid-fight.
    start: StoredState,
    #[serde(default, deserialize_with = "added")]
    traits: StoredTraits,
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    profile: Profile,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredState {
    health: u32,
    heals: u32,
    monster_health: u32,
    memory: u32,
    /// Before format 4, these two stood for the marks.
    #[serde(default, skip_serializing)]
    hero_poison: u32,
    #[serde(default, skip_serializing)]
    monster_poison: u32,
    /// The uses spent of each of `moves`.
    spent: Vec<u32>,
    /// The hero's, and the monster's.
    #[serde(default, deserialize_with = "added")]
    marks: [StoredMarks; 2],
    /// Whether it is by the tabletop's rules, and has yet to have its first action.
    #[serde(default, deserialize_with = "added", skip_serializing_if = "is_usual")]
    unopened: bool,
}

impl Playthrough<Fight> {
    /// The fight as it began, wounds and all, which is what [`replay`](Self::replay) needs.
    ///
    /// ```
    /// use rpg_core::combat::{Action, Fight, Hero};
    /// use rpg_core::{Playthrough, monster::Troll};
    ///
    /// let mut play = Playthrough::new(&Fight::new(Hero::default(), Troll)?.with_hero_health(40)?, 7);
    /// play.apply(Action::Heal)?;
    ///
    /// let resumed = Playthrough::<Fight>::from_json(&play.to_json()?)?;
    /// assert_eq!(resumed.setup().hero().health(), 40);
    /// resumed.replay(resumed.setup(), |_, _| ())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn setup(&self) -> &Fight {
        self.earliest()
    }
}

impl Stored for Fight {
    const KIND: GameKind = GameKind::Fight;
    type Setup = StoredFight;
    type State = StoredState;

    fn store(play: &Playthrough<Self>) -> Result<(StoredFight, StoredState), Fault> {
        let start = play.setup();
        let against = |foe: &Foe| Self::fresh(*start.hero().stats(), 0, start.moves().into(), foe.clone());
        kinds::check([start.foe()], |foe| probe::in_fight(&against(foe).standing_as(start.snapshots())))?;
        // A battle taken from a dungeon can have a hero who is boosted past what loading accepts.
        let hero = *start.hero().stats();
        hero.check().map_err(not_valid)?;
        let mut foes = FoeWriter::default();
        let fight = StoredFight {
            health: hero.health(),
            attack: hero.attack(),
            defense: hero.defense(),
            moves: start.moves().iter().map(StoredMove::new).collect(),
            monster: foes.store(start.foe()),
            kinds: foes.kinds,
            fingerprint: Fingerprint::new(start),
            start: StoredState::new(start),
            traits: StoredTraits::new(&hero),
            profile: Profile::clone(&start.profile),
        };
        Ok((fight, StoredState::new(play.game())))
    }

    fn restore(save: Loaded<Self>, bestiary: &Bestiary) -> Result<Playthrough<Self>, Faults> {
        let Loaded::<Self> { setup: stored, state, history } = save;
        let stats = stored.traits.restore(stored.health, stored.attack, stored.defense);
        let hero = Hero::new("Hero", stats).with_heals(stored.start.heals);
        let foe = FoeReader::new(stored.kinds, [&stored.monster], bestiary)
            .and_then(|foes| foes.restore(stored.monster))
            .map_err(not_valid)?;
        let moves =
            Vec::from_iter(stored.moves.into_iter().map(|each| each.restore(stats.to_hit().is_some())));
        let checked = Self::new(hero, foe).map_err(not_valid)?;
        stored.profile.check(&moves).map_err(not_valid)?;
        let all = moves.iter().chain(checked.foe().moves().iter());
        crate::combat::check_limits(all, [&stored.profile, checked.foe().profile()].into_iter())
            .map_err(not_valid)?;
        let linked = Move::all_linked(&moves);
        // One at a time, as a fight from a dungeon has its items too, in any number and with any names.
        linked
            .chunks(1)
            .try_for_each(|one| move_checks::check(one, Role::Skill, &moves))
            .map_err(not_valid)?;
        let fresh = Self::with_profile(
            stats,
            stored.profile.into(),
            checked.heals(),
            linked.into(),
            checked.foe().clone(),
        );
        // A start's marks may be from an item that a dungeon's hero has used up, or from the rest of a pack.
        let unhurt = |Snapshot { marks, .. }, at| Snapshot {
            marks,
            memory: 0,
            health: fresh.sides().stats(at).health(),
        };
        let [hero, monster] = stored.start.fighters()?;
        let marked = [unhurt(hero, HERO), unhurt(monster, MONSTER)];
        let start = stored.start.restore(&fresh.standing_as(marked))?;
        let game = state.restore(&start)?;
        start.sides().check_round_has_ended(&game.battle, &start.battle)?;
        stored.fingerprint.map_or(Ok(()), |saved| saved.check(&start)).map_err(not_valid)?;
        let mut play = history.resume(game);
        play.start = Some(start.into());
        Ok(play)
    }
}

fn not_valid(error: impl Display) -> Fault {
    Fault::error(None, format_args!("in a save of a single fight: {error}"))
}

impl StoredState {
    fn new(fight: &Fight) -> Self {
        let (health, monster_health) = (fight.hero().health(), fight.monster().health());
        let (heals, memory, spent) = (fight.heals(), fight.memory(), spent_uses(fight).collect());
        let marks = [HERO, MONSTER].map(|at| StoredMarks::new(fight.sides(), &fight.battle, at));
        let unopened = fight.battle.is_unopened();
        Self {
            health,
            heals,
            monster_health,
            memory,
            hero_poison: 0,
            monster_poison: 0,
            spent,
            marks,
            unopened,
        }
    }

    fn fighters(&self) -> Result<[Snapshot; 2], Fault> {
        let [hero, monster] = self.marks.clone();
        // Before format 4, a monster that had fallen kept its memory.
        let memory = if self.monster_health > 0 { self.memory } else { 0 };
        Ok([
            hero.restore(self.health, 0, self.hero_poison)?,
            monster.restore(self.monster_health, memory, self.monster_poison)?,
        ])
    }

    /// The fight in this state, which must be able to follow from an `earlier` one.
    fn restore(&self, earlier: &Fight) -> Result<Fight, Fault> {
        let Self { health, heals, monster_health, ref spent, .. } = *self;
        require(health <= earlier.hero().max_health(), "the hero's `health` is over the maximum")?;
        require(heals <= earlier.heals(), "`heals` is more than the hero started with")?;
        let mut spendings = spent.iter().zip(spent_uses(earlier)).zip(earlier.moves());
        require(
            spent.len() == earlier.moves().len()
                && spendings.all(|((now, before), used)| (before..=used.uses().unwrap_or(0)).contains(now)),
            "`spent` does not fit the uses of `moves`",
        )?;
        require(
            earlier.moves().iter().any(Move::restores_health)
                || earlier.hero().stats().regeneration > 0
                || earlier.sides().is_tabletop()
                || !earlier.foe().favours_the_strong()
                || !earlier.snapshots()[HERO].marks.is_empty()
                || health <= earlier.hero().health() + HEAL * (earlier.heals() - heals),
            "the hero's `health` is more than the heals spent could give",
        )?;
        require(
            monster_health <= earlier.monster().max_health(),
            "`monster_health` is over the monster's maximum",
        )?;
        let is_tabletop = earlier.sides().is_tabletop();
        require(health > 0 || monster_health > 0 || is_tabletop, "the hero and the monster are both dead")?;
        require(!self.unopened || earlier.battle.is_unopened(), "the fight is `unopened`, but it has begun")?;

        let mut fight =
            Fight { battle: earlier.sides().saved_battle(self.fighters()?.into())?, ..earlier.clone() };
        fight.supplies = Supplies::new(heals, 0, earlier.moves());
        fight.supplies.uses.iter_mut().for_each(|(&place, left)| *left -= spent[place]);
        earlier.sides().stock(&mut fight.battle, &fight.supplies);
        fight.battle.set_unopened(self.unopened);
        require(earlier.status() == Status::Playing || fight == *earlier, "the fight went on after its end")?;
        Ok(fight)
    }
}

/// What a save holds of each move's uses.
fn spent_uses(fight: &Fight) -> impl Iterator<Item = u32> {
    let spent = |(place, each): (usize, &Move)| each.uses.unwrap_or(0) - fight.uses_left(place).unwrap_or(0);
    fight.moves().iter().enumerate().map(spent)
}
