//! Fighters with a health and one blow, in `weasel`.

use weasel::rules::ability::SimpleAbility;
use weasel::rules::empty::*;
use weasel::rules::entropy::UniformDistribution;
use weasel::rules::statistic::SimpleStatistic;
use weasel::*;

battle_rules! { EmptyTeamRules, Health, Blows, EmptyFightRules, EmptyUserRules, EmptySpaceRules, EmptyRoundsRules, UniformDistribution<i32> }

pub type Dice = Entropy<CustomRules>;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub target: u32,
    pub damage: fn(&mut Dice) -> i32,
}

pub struct Melee(Server<CustomRules>);

impl Melee {
    /// Each side is its fighters' healths. They are numbered from 0, on through both.
    pub fn new(seed: u64, sides: [&[i32]; 2]) -> Self {
        let (mut server, mut ids) =
            (Server::builder(Battle::builder(CustomRules::new()).build()).build(), 0..);
        ResetEntropy::trigger(&mut server).seed(seed).fire().unwrap();
        for (team, healths) in (0..).zip(sides) {
            CreateTeam::trigger(&mut server, team).fire().unwrap();
            for (&health, id) in healths.iter().zip(&mut ids) {
                CreateCreature::trigger(&mut server, id, team, ()).statistics_seed(health).fire().unwrap();
            }
        }
        Self(server)
    }

    pub fn stands(&self, id: u32) -> bool {
        self.0.battle().entities().creature(&id).unwrap().statistic(&()).unwrap().value() > 0
    }

    pub fn take_turn(&mut self, id: u32, blow: Blow) {
        StartTurn::trigger(&mut self.0, EntityId::Creature(id)).fire().unwrap();
        ActivateAbility::trigger(&mut self.0, EntityId::Creature(id), ()).activation(blow).fire().unwrap();
        EndTurn::trigger(&mut self.0).fire().unwrap();
    }
}

/// How one fight went.
pub struct Outcome {
    pub rounds: u64,
    pub won: bool,
}

/// Returns the rounds played, after checking that these are fights that are won with that chance.
pub fn rounds(outcomes: impl Iterator<Item = Outcome>, chance: f64) -> u64 {
    let (count, rounds, wins) = outcomes.fold((0.0, 0, 0.0), |(count, rounds, wins), each| {
        (count + 1.0, rounds + each.rounds, wins + f64::from(each.won))
    });
    assert!((wins / count - chance).abs() < 0.02, "{wins} of {count} are won");
    rounds
}

#[derive(Default)]
pub struct Health;

impl CharacterRules<CustomRules> for Health {
    type CreatureId = u32;
    type ObjectId = ();
    type Statistic = SimpleStatistic<(), i32>;
    type StatisticsSeed = i32;
    type StatisticsAlteration = i32;
    type Status = EmptyStatus;
    type StatusesAlteration = ();

    fn generate_statistics(
        &self,
        health: &Option<i32>,
        _: &mut Entropy<CustomRules>,
        _: &mut WriteMetrics<CustomRules>,
    ) -> Box<dyn Iterator<Item = Self::Statistic>> {
        Box::new(std::iter::once(SimpleStatistic::new((), health.unwrap())))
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
    type Activation = Blow;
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
        let Blow { target, damage } = action.activation.unwrap();
        if let damage @ 1.. = damage(entropy) {
            AlterStatistics::trigger(queue, EntityId::Creature(target), damage).fire();
        }
    }
}
