//! What holds of every dungeon, whatever it uses.

use proptest::prelude::*;
use rpg_core::Playthrough;
use rpg_core::combat::{self, Fight};
use rpg_core::dungeon::{Dungeon, DungeonGame, Event};
use rpg_core::monster::Bestiary;

use crate::random_dungeon::any_dungeon;
use crate::save::wander;
use crate::support::seeded;

/// The change in the hero's health that an event tells of.
fn change(event: &Event) -> i64 {
    use combat::Event::{Healed, HeroSickened, Received, Regained};
    match *event {
        Event::Restored { health } | Event::Combat(Healed { health } | Regained { health, .. }) => {
            health.into()
        }
        Event::Hurt { damage } | Event::Combat(Received { damage, .. } | HeroSickened { damage, .. }) => {
            -i64::from(damage)
        }
        Event::Combat(combat::Event::Condition {
            monster: None,
            course: combat::Course::Hurt { damage, .. },
            ..
        }) => -i64::from(damage),
        Event::Took { ref item } => item.health().into(),
        _ => 0,
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_is_in_range_and_events_account_for_health(dungeon in any_dungeon(), seed: u64, picks: [usize; 30]) {
        let mut play = Playthrough::new(&dungeon, seed);
        for pick in picks {
            let before = play.game().hero();
            let events = wander(&mut play, &[pick]);
            let told = i64::from(before.health()) + events.iter().map(change).sum::<i64>();
            prop_assert_eq!(i64::from(play.game().hero().health()), told.max(0));
            // No roll passes 3 unboosted. `times`, a critical and `exposed` can each double it. A side has up to
            // three conditions that add 1 before that last doubling, and three that take 1 from a defense.
            for event in events {
                match event {
                    Event::Combat(combat::Event::Dealt { damage, .. }) => prop_assert!((1..=before.attack().most().max(3) * 4 + 6).contains(&damage)),
                    Event::Combat(combat::Event::Received { damage, .. }) => prop_assert!((1..=33 - before.defense()).contains(&damage)),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn every_step_saves_resumes_and_replays(dungeon in any_dungeon(), seed: u64, picks: [usize; 20]) {
        let mut play = Playthrough::new(&dungeon, seed);
        for pick in picks {
            let resumed = Playthrough::<DungeonGame>::from_json(&play.to_json().unwrap()).unwrap();
            prop_assert_eq!(&resumed, &play);
            prop_assert_eq!(resumed.replay(resumed.game().dungeon(), |_, _| ()), Ok(()));
            if let Some(battle) = play.game().battle().filter(|_| pick % 4 == 0) {
                let mut fight = Playthrough::new(&battle, seed);
                wander(&mut fight, &picks[..2]);
                prop_assert_eq!(Playthrough::<Fight>::from_json(&fight.to_json().unwrap()), Ok(fight));
            }
            if wander(&mut play, &[pick]).is_empty() {
                break;
            }
        }
    }

    #[test]
    fn a_builder_and_a_file_read_back_equal(dungeon in any_dungeon()) {
        prop_assert_eq!(&dungeon.to_builder().build().unwrap(), &dungeon);
        let text = dungeon.to_toml().unwrap();
        prop_assert_eq!(Dungeon::from_toml(&text, &Bestiary::standard()), Ok(dungeon), "{}", text);
    }
}
