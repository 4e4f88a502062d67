use std::collections::BTreeSet;

use proptest::prelude::*;
use rpg_core::combat::{Action, Event, Fight, Hero, Refusal};
use rpg_core::dice::{ScriptedDice, SeededDice};
use rpg_core::monster::{
    Bestiary, Dragon, Foe, FrostQueen, Goblin, Guard, Monster, Stats, Strike, Troll, Turn, Wizard,
};
use rpg_core::{Game, Status, roll};

use crate::support::{Chimera, custom, seeded};

fn round(fight: &mut Fight, action: Action, mut dice: ScriptedDice) -> Vec<String> {
    let events = fight.apply(action, &mut dice).unwrap();
    assert_eq!(dice.remaining(), 0);
    events.iter().map(Event::to_string).collect()
}

#[test]
fn abilities_follow_the_rules() {
    let script = |rolls: &[u32]| ScriptedDice::new(rolls.to_vec());
    let cases: [(Foe, ScriptedDice, &[&str]); 6] = [
        (
            Goblin.into(),
            script(&[5, 5]).then_chance(true),
            &["You hit the Goblin for 5.", "A critical blow! The Goblin hits you for 8."],
        ),
        (Goblin.into(), script(&[15]), &["You hit the Goblin for 15.", "You have defeated the Goblin!"]),
        (
            Troll.into(),
            script(&[9]).then_chance(true).then_rolls([1]),
            &["The Troll dodges your blow.", "The Troll hits you for 1."],
        ),
        (
            Foe::new(Dragon).with_defense(99),
            script(&[15, 20]),
            &["You hit the Dragon for 1.", "The Dragon hits you for 18."],
        ),
        (
            FrostQueen.into(),
            script(&[9, 4]),
            &[
                "You hit the Frost Queen for 9.",
                "The Frost Queen hits you for 6.",
                "The Frost Queen regains 5 HP.",
            ],
        ),
        (
            Wizard.into(),
            script(&[7, 6]),
            &["You hit the Wizard for 7.", "The Wizard hits you for 10.", "The Wizard regains 7 HP."],
        ),
    ];
    for (foe, dice, told) in cases {
        assert_eq!(round(&mut Fight::new(Hero::default(), foe).unwrap(), Action::Attack, dice), told);
    }
}

#[test]
fn a_drain_heals_only_by_the_health_that_was_there() {
    let mut fight = Fight::new(Hero::default(), Wizard).unwrap().with_hero_health(3).unwrap();
    round(&mut fight, Action::Attack, ScriptedDice::new([15, 6]));
    assert_eq!((fight.status(), fight.monster().health()), (Status::Lost, 60 - 15 + 3));
}

#[test]
fn heals_are_counted_and_capped() {
    let mut fight = Fight::new(Hero::default().with_heals(1), Dragon).unwrap();
    assert_eq!(fight.apply(Action::Heal, &mut ScriptedDice::new([])), Err(Refusal::FullHealth));
    round(&mut fight, Action::Attack, ScriptedDice::new([5, 12]));
    let told = round(&mut fight, Action::Heal, ScriptedDice::new([3]));
    assert_eq!(told, ["You bind your wounds and regain 10 HP.", "The Dragon hits you for 1."]);
    assert_eq!(fight.apply(Action::Heal, &mut ScriptedDice::new([])), Err(Refusal::NoHeals));
}

#[test]
fn a_guard_sees_the_blow_before_defense_and_a_miss_deals_nothing() {
    struct Knight;
    impl Monster for Knight {
        fn name(&self) -> &str {
            "Knight"
        }
        fn default_stats(&self) -> Stats {
            Stats::new(50, roll!("1")).with_defense(1)
        }
        fn strike(&self, _: &mut Turn<'_>) -> Strike {
            Strike::miss().times(9)
        }
        fn defend(&self, blow: u32, _: &mut Turn<'_>) -> Guard {
            Guard::Block(blow / 2)
        }
    }
    let told =
        round(&mut Fight::new(Hero::default(), Knight).unwrap(), Action::Attack, ScriptedDice::new([12]));
    assert_eq!(told, ["You hit the Knight for 5.", "The Knight misses you."]);
}

#[test]
fn the_largest_strike_does_not_overflow() {
    let titan =
        custom(100, |_| Strike::hit(u32::MAX).times(u32::MAX).critical().healing(u32::MAX).draining());
    let mut fight = Fight::new(Hero::default(), titan).unwrap();
    round(&mut fight, Action::Attack, ScriptedDice::new([5]));
    assert_eq!((fight.hero().health(), fight.monster().health()), (0, 100));
}

#[test]
fn impossible_fighters_are_refused() {
    let error = |hero, foe: Foe| Fight::new(hero, foe).unwrap_err().to_string();
    assert_eq!(
        error(Hero::default().with_health(0), Goblin.into()),
        "health must be from 1 to 1000000, not 0"
    );
    assert!(error(Hero::default(), Foe::new(Goblin).with_defense(1_000_001)).contains("defense"));
    assert!(error(Hero::default(), Foe::new(Goblin).with_name("\u{1b}[2J")).contains("U+001B"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_monsters_damage_fills_its_range(seed: u64) {
        let mut dice = SeededDice::new(seed);
        for (kind, least, most) in
            [("goblin", 1, 10), ("troll", 1, 10), ("dragon", 1, 20), ("frost-queen", 8, 16), ("sahur", 4, 10), ("wizard", 6, 12)]
        {
            let foe = Bestiary::standard().foe(kind).unwrap().with_health(1000);
            let fight = Fight::new(Hero::default().with_defense(0), foe).unwrap();
            let events = (0..500).flat_map(|_| fight.clone().apply(Action::Attack, &mut dice).unwrap());
            let seen: BTreeSet<_> =
                events.filter_map(|event| if let Event::Received { damage, .. } = event { Some(damage) } else { None }).collect();
            prop_assert_eq!((seen.first(), seen.last()), (Some(&least), Some(&most)), "{}", kind);
        }
    }

    #[test]
    fn health_stays_within_bounds(monster in Chimera::any(), seed: u64, picks: [usize; 32]) {
        let mut fight = Fight::new(Hero::default().with_health(20).with_attack(roll!("1-3")), monster).unwrap();
        let mut dice = SeededDice::new(seed);
        for pick in picks {
            let legal = fight.legal();
            let Some(&action) = legal.get(pick % legal.len().max(1)) else { break };
            fight.apply(action, &mut dice).unwrap();
            prop_assert!(fight.hero().health() <= 20 && fight.monster().health() <= monster.health);
        }
    }
}
