//! Rounds of one duel, always Berserk against a fresh Dragon, here and in `weasel`. Setting each duel up is included.

use std::hint::black_box;

use rpg_core::arena::{self, Arena};
use rpg_core::dice::SeededDice;
use rpg_core::monster::Dragon;
use rpg_core::{Game, Setup, Status};
use weasel::rules::ability::SimpleAbility;
use weasel::rules::empty::*;
use weasel::rules::entropy::UniformDistribution;
use weasel::rules::statistic::SimpleStatistic;
use weasel::*;

use crate::timing::compare;

const HERO: u32 = 0;
const DRAGON: u32 = 1;

pub fn run() {
    let arena = Arena::builder().boss(1, Dragon).build().unwrap();
    let mut dice = SeededDice::new(1);
    let ours = || {
        duels(200_000, |_| {
            let (mut game, mut rounds) = (arena.start(&mut dice), 0);
            while game.status() == Status::Playing {
                black_box(game.apply(arena::Action::Berserk, &mut dice).unwrap());
                rounds += 1;
            }
            Duel { rounds, won: game.status() == Status::Won }
        })
    };
    compare("A round of combat, with its events", "weasel", ours, || duels(10_000, weasel_duel));
}

struct Duel {
    rounds: u64,
    won: bool,
}

/// Returns the rounds played, after checking that this really is the duel that is won 50.4% of the time.
fn duels(count: u64, play: impl FnMut(u64) -> Duel) -> u64 {
    let (rounds, wins) = (0..count)
        .map(play)
        .fold((0, 0), |(rounds, wins), duel| (rounds + duel.rounds, wins + u64::from(duel.won)));
    assert!((wins as f64 / count as f64 - 0.5043).abs() < 0.02);
    rounds
}

battle_rules! { EmptyTeamRules, Health, Blows, EmptyFightRules, EmptyUserRules, EmptySpaceRules, EmptyRoundsRules, UniformDistribution<i32> }

fn weasel_duel(seed: u64) -> Duel {
    let mut server = Server::builder(Battle::builder(CustomRules::new()).build()).build();
    ResetEntropy::trigger(&mut server).seed(seed).fire().unwrap();
    for fighter in [HERO, DRAGON] {
        CreateTeam::trigger(&mut server, fighter).fire().unwrap();
        CreateCreature::trigger(&mut server, fighter, fighter, ()).fire().unwrap();
    }
    for rounds in 1.. {
        for fighter in [HERO, DRAGON].map(EntityId::Creature) {
            StartTurn::trigger(&mut server, fighter).fire().unwrap();
            ActivateAbility::trigger(&mut server, fighter, ()).fire().unwrap();
            EndTurn::trigger(&mut server).fire().unwrap();
        }
        let alive = |fighter| {
            server.battle().entities().creature(&fighter).unwrap().statistic(&()).unwrap().value() > 0
        };
        if !alive(HERO) || !alive(DRAGON) {
            return Duel { rounds, won: alive(HERO) };
        }
    }
    unreachable!()
}

#[derive(Default)]
pub struct Health;

impl CharacterRules<CustomRules> for Health {
    type CreatureId = u32;
    type ObjectId = ();
    type Statistic = SimpleStatistic<(), i32>;
    type StatisticsSeed = ();
    type StatisticsAlteration = i32;
    type Status = EmptyStatus;
    type StatusesAlteration = ();

    fn generate_statistics(
        &self,
        _: &Option<()>,
        _: &mut Entropy<CustomRules>,
        _: &mut WriteMetrics<CustomRules>,
    ) -> Box<dyn Iterator<Item = Self::Statistic>> {
        Box::new(std::iter::once(SimpleStatistic::new((), 100)))
    }

    fn alter_statistics(
        &self,
        character: &mut dyn Character<CustomRules>,
        damage: &i32,
        _: &mut Entropy<CustomRules>,
        _: &mut WriteMetrics<CustomRules>,
    ) -> Option<Transmutation> {
        character.statistic_mut(&()).unwrap().add(-damage);
        None
    }
}

#[derive(Default)]
pub struct Blows;

impl ActorRules<CustomRules> for Blows {
    type Ability = SimpleAbility<(), ()>;
    type AbilitiesSeed = ();
    type Activation = ();
    type AbilitiesAlteration = ();

    fn generate_abilities(
        &self,
        _: &Option<()>,
        _: &mut Entropy<CustomRules>,
        _: &mut WriteMetrics<CustomRules>,
    ) -> Box<dyn Iterator<Item = Self::Ability>> {
        Box::new(std::iter::once(SimpleAbility::new((), ())))
    }

    fn activate(
        &self,
        _: &BattleState<CustomRules>,
        action: Action<CustomRules>,
        queue: &mut Option<EventQueue<CustomRules>>,
        entropy: &mut Entropy<CustomRules>,
        _: &mut WriteMetrics<CustomRules>,
    ) {
        let (target, damage) = match action.actor.entity_id() {
            EntityId::Creature(HERO) => (DRAGON, 3 * entropy.generate(1, 16)),
            _ => (HERO, 2 * entropy.generate(1, 21)),
        };
        AlterStatistics::trigger(queue, EntityId::Creature(target), damage).fire();
    }
}
