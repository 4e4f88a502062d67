//! Random fighters with every key of the tabletop's: what must hold whatever they are.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rpg_core::combat::Hero;
use rpg_core::dice::{SeededDice, pick};
use rpg_core::encounter::{Encounter, EncounterGame, Event};
use rpg_core::monster::{Bestiary, Foe, Move, Profile};
use rpg_core::odds::{Policy, Solver};
use rpg_core::solve::{Analysis, Budget, GameRules, SolveError};
use rpg_core::{Game, Playthrough, Setup, Status};

use crate::random_dungeon::any_encounter;
use crate::support::{assert_close, seeded};

/// `Rare` has one use, and `Bolt` and `Mend` share the one slot of each level.
const MOVES: [&str; 22] = [
    "{ name = 'Bow', damage = '2 piercing plus 1 fire', tags = ['ranged'] }",
    "{ name = 'Trip', damage = 1, on_hit = [{ save = 'str 12', inflicts = 'prone' }], on_miss = [{ temporary = 1 }] }",
    "{ name = 'Grip', damage = 1, when = ['not self holding'], inflicts = { name = 'restrained', tags = ['grappled'] } }",
    "{ name = 'Hold', save = 'wis 12', inflicts = { name = 'paralyzed', save = 'wis 12', until = 'concentration' } }",
    "{ name = 'Glare', save = 'wis 11', inflicts = { name = 'frightened', turns = 1 }, on_hit = [{ when = ['badly'], inflicts = { name = 'stunned', until = \"source's next turn ends\" } }] }",
    "{ name = 'Charm', save = 'cha 11', inflicts = { name = 'charmed', until = 'hurt' } }",
    "{ name = 'Breath', damage = '1d2 cold', save = 'dex 11', half_on_miss = true, targets = 2, recharge = 5 }",
    "{ name = 'Bolt', damage = '2 radiant', slot = 1, higher = { damage = 1, targets = 1 }, inflicts = { name = 'lit', advantage = ['attackers'], until = 'attacked' } }",
    "{ name = 'Mend', heal = 2, ally = true, slot = 1, takes = 'bonus', cures = ['paralyzed'] }",
    "{ name = 'Bless', ally = true, targets = 2, cost = 'ki', gains = { name = 'blessed', bonus_die = '1d2', until = 'concentration' } }",
    "{ name = 'Rare', extra_action = true, takes = 'free', uses = 1 }",
    "{ name = 'Jab', damage = 1, takes = 'bonus', cost = 'ki' }",
    "{ name = 'Flurry', damage = 1, repeat = 2 }",
    "{ name = 'Twice', combo = ['attack', 'attack'] }",
    "{ name = 'Drain', damage = '2 necrotic', drain = true, withers = true }",
    "{ name = 'Venom', damage = '2 poison', subdues = true, poison = 1 }",
    "{ name = 'Word', overcomes = 2, slays = true }",
    "{ name = 'Bash', damage = 1, stun = 0.5 }",
    "{ name = 'Ignite', inflicts = { name = 'on fire', hurt = '1 fire', turns = 2, forbids = ['healing', 'reaction'] } }",
    "{ name = 'Stone', inflicts = { name = 'stiff', until = 'turn ends', on = 'turn ends', does = { on_self = true, save = 'con 9', inflicts = { name = 'petrified', turns = 1 } } } }",
    "{ name = 'Tail', damage = 1, takes = 'legendary', cost = 'legend' }",
    "{ name = 'Hide', gains = { name = 'invisible', until = ['attacks', \"source's turn begins\", 'saves'] } }",
];

const TRAITS: [&str; 14] = [
    "{ advantage = ['attacks', 'initiative'], when = ['self helped'] }",
    "{ disadvantage = ['attackers'], when = ['not self hurt'] }",
    "{ critical_on = 19, criticals = ['attacks'], when = ['target waiting or surprised'] }",
    "{ extra = 1, cost = 'once', when = ['weapon'] }",
    "{ armor = 3, takes = 'reaction', when = ['melee'] }",
    "{ halves = true, takes = 'reaction' }",
    "{ evades = true, saves = 1 }",
    "{ passes = true, uses = 1 }",
    "{ rerolls = true, cost = 'ki' }",
    "{ endures = 'con 9', when = ['not critical'] }",
    "{ absorb = ['fire'], resist = ['cold'], vulnerable = ['radiant'], immune = ['prone'] }",
    "{ on = 'is hit', does = { damage = 1 }, when = ['melee'] }",
    "{ on = 'falls', does = { damage = 1, targets = 'all' } }",
    "{ on = \"enemy's turn begins\", does = { save = 'con 6', inflicts = { name = 'poisoned', until = 'turn begins' } } }",
];

fn fighter(list: &'static str, most_health: u32, most_moves: usize) -> impl Strategy<Value = String> {
    let extras = subsequence(
        &["initiative = 1", "death_saves = true", "tactics = true", "saves = { dex = 2 }", "dodge = 0.25"][..],
        0..=5,
    );
    (1..=most_health, subsequence(&MOVES[..], 0..=most_moves), subsequence(&TRAITS[..], 0..=most_moves), extras).prop_map(
        move |(health, moves, traits, extras)| {
            let pools = "{ name = 'ki', size = 1 }, { name = 'once', size = 1, refills = 'each turn' }, { name = 'legend', size = 1, refills = 'own turn' }";
            let (moves, traits, extras) = (moves.join(", "), traits.join(", "), extras.join("\n"));
            format!(
                "health = {health}\nattack = '2 slashing'\nto_hit = 2\nslots = [1, 1]\npools = [{pools}]\nimmune = ['acid']\n{extras}
                {list} = [{{ name = 'Club', damage = 'attack' }}, {moves}]\ntraits = [{traits}]\n"
            )
        },
    )
}

fn any_table(most_fighters: usize, most_health: u32, most_moves: usize) -> impl Strategy<Value = Encounter> {
    let party = prop::collection::vec(fighter("skills", most_health, most_moves), 1..=most_fighters);
    let picks = select(&["random", "weakest"][..]);
    (party, fighter("moves", most_health, most_moves), 1..=most_fighters, picks, 0..2).prop_map(
        |(party, orc, count, picks, ambush)| {
            let member = |(name, keys): (&str, &String)| format!("[[party]]\nname = '{name}'\n{keys}");
            let party: String = ["Ann", "Bo", "Cy"].into_iter().zip(&party).map(member).collect();
            let foes = format!("foes = [{{ kind = 'orc', count = {count}, picks = '{picks}' }}]");
            let text =
                format!("title = 'T'\nambush = 0.{}\n{foes}\n{party}[monsters.orc]\n{orc}", 5 * ambush);
            Encounter::from_toml(&text, &Bestiary::standard())
                .unwrap_or_else(|faults| panic!("{faults}\n{text}"))
        },
    )
}

/// Follows who is kept from acting, and what each has spent, by the events alone.
#[derive(Default)]
struct Witness {
    held: Vec<(String, String)>,
    spent: Vec<(String, &'static str)>,
}

impl Witness {
    fn see(&mut self, event: &Event) {
        match event {
            Event::Condition { target, condition, course, .. } => {
                let (pair, course) = ((target.label.to_string(), condition.clone()), format!("{course:?}"));
                self.held.retain(|each| *each != pair || course != "Ended");
                let holds = ["paralyzed", "stunned", "petrified"].contains(&condition.as_str());
                self.held.extend((holds && course.starts_with("Began")).then_some(pair));
            }
            Event::Fell { target, .. } => self.held.retain(|(who, _)| *who != *target.label),
            Event::Used { by, name, .. } => {
                assert!(self.held.iter().all(|(who, _)| *who != *by.label), "{} uses {name}", by.label);
                let (stock, size) = match name.split(' ').next() {
                    Some("Rare") => ("rare", 1),
                    Some("Bolt" | "Mend") => ("slots", 2),
                    Some("Bless" | "Jab") => ("ki", 1),
                    _ => return,
                };
                self.spent.push((by.label.to_string(), stock));
                assert!(
                    self.spent.iter().filter(|each| Some(*each) == self.spent.last()).count() <= size,
                    "{name} again"
                );
            }
            _ => {}
        }
    }
}

fn small_budget() -> Budget {
    Budget::default().with_work(2_000_000)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_play_keeps_the_rules_and_survives_a_save(encounter in any_table(3, 12, 8), seed: u64) {
        prop_assert_eq!(&Encounter::from_toml(&encounter.to_toml().unwrap(), &Bestiary::standard()).unwrap(), &encounter);
        let (mut play, mut dice, mut witness) = (Playthrough::new(&encounter, seed), SeededDice::new(seed), Witness::default());
        play.game().scene().iter().for_each(|event| witness.see(event));
        for turn in 0..40 {
            prop_assert!(play.game().party().chain(play.game().foes()).all(|each| each.health() <= each.max_health()));
            let legal = play.game().legal();
            prop_assert_eq!(legal.is_empty(), play.game().status() != Status::Playing);
            if turn % 8 == 3 || legal.is_empty() {
                let resumed = Playthrough::<EncounterGame>::from_json(&play.to_json().unwrap()).unwrap();
                prop_assert!(resumed.game() == play.game());
            }
            let Some(command) = pick(&mut dice, &legal) else { break };
            play.apply(command.to_string().parse().unwrap()).unwrap().iter().for_each(|event| witness.see(event));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_solver_agrees_with_the_real_game(encounter in any_table(2, 2, 2)) {
        // Commands play whole rounds, so the real game can be enumerated only if each member is sure of a next one.
        let game = encounter.start(&mut SeededDice::new(1));
        match Analysis::new(GameRules::<EncounterGame>::new()).with_budget(small_budget()).odds(&game) {
            Ok(real) => assert_close(Solver::best().odds(&game).unwrap().win(), real.win()),
            Err(SolveError::PastBudget(_) | SolveError::UnboundedRolls) => prop_assume!(false),
            Err(other) => panic!("{other}"),
        }
    }

    /// Battles that use none of the tabletop's rules have a quicker engine, which must come to the same.
    #[test]
    fn an_idle_rule_of_the_tabletops_changes_no_odds(encounter in any_encounter(2, 2)) {
        // Only there can a member lose two turns in a row.
        let skills = encounter.party().iter().flat_map(Hero::skills).map(Move::summary);
        let mut words = skills.chain(encounter.foes().iter().filter_map(|foe| Some(foe.ability()?.into())));
        prop_assume!(!words.any(|words| words.contains("cannot act")));
        let idle = |foe: Foe| foe.with_profile(Profile::default().with_immune(["acid"]));
        let tabletop = encounter.to_builder().map_foes(idle).build().unwrap();
        let last = |game: &EncounterGame| game.legal().into_iter().rfind(|command| command.to_string() != "end").unwrap();
        let [plain, full] = [&encounter, &tabletop].map(|each| Solver::new(Policy::custom(last)).odds(each).unwrap().win());
        prop_assert!((full - plain).abs() < 1e-9, "{full} and {plain} in {:?}", encounter.to_toml());
    }
}
