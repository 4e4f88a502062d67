//! Each rule of an encounter, on scripted dice.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::dice::{ScriptedDice, SeededDice};
use rpg_core::encounter::{Command, Encounter, EncounterGame, Event, Pick, Refusal};
use rpg_core::monster::{Bestiary, Damage, Monster, Move, Stats, Strike, Turn};
use rpg_core::{Game, Playthrough, Setup, Status, roll};

use crate::random_dungeon::any_encounter;
use crate::support::seeded;

pub const MILL: &str = include_str!("../fixtures/v3/encounters/mill.toml");
/// The places of a d20's weighted pick.
const MISS: u32 = 0;
const HIT: u32 = 1;
const TWENTY: u32 = 2;

pub fn mill() -> Encounter {
    Encounter::from_toml(MILL, &Bestiary::standard()).unwrap()
}

/// Ann has 40 health and Bo 30. Two wolves have 20 each. The party's `attack` is 10, and a wolf's is 5 at the
/// first of them. Any keys that are given replace those.
pub fn melee_text(ann: &str, bo: &str, wolf: &str) -> String {
    let table = |own: &str, usual: &[(&str, &str)]| {
        let (before, after) = (own.split("[{").next().unwrap(), own.rsplit("}]").next().unwrap());
        let outer = format!("{before}, {after}");
        let is_given = |key: &str| outer.split(", ").any(|pair| pair.starts_with(&format!("{key} =")));
        let usual =
            usual.iter().filter(|(key, _)| !is_given(key)).map(|(key, value)| format!("{key} = {value}"));
        format!("{{ {} }}", usual.chain((!own.is_empty()).then(|| own.into())).collect::<Vec<_>>().join(", "))
    };
    format!(
        "title = 'Trial'\nfoes = [{{ kind = 'wolf', count = 2 }}]\nparty = [\n{},\n{},\n]\nmonsters.wolf = {}\n",
        table(ann, &[("name", "'Ann'"), ("health", "40"), ("attack", "10")]),
        table(bo, &[("name", "'Bo'"), ("health", "30"), ("attack", "10")]),
        table(wolf, &[("health", "20"), ("attack", "5"), ("picks", "'first'")]),
    )
}

#[track_caller]
pub fn melee(ann: &str, bo: &str, wolf: &str) -> Encounter {
    Encounter::from_toml(&melee_text(ann, bo, wolf), &Bestiary::standard()).unwrap()
}

/// All that some commands come to, which must use up the script.
#[track_caller]
pub fn told(encounter: &Encounter, commands: &str, mut dice: ScriptedDice) -> String {
    let mut game = encounter.start(&mut dice);
    let mut events = game.scene();
    for line in commands.split(", ") {
        events.extend(game.apply(line.parse().unwrap(), &mut dice).unwrap());
    }
    assert_eq!(dice.remaining(), 0);
    events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

pub fn trick(keys: &str) -> String {
    format!("skills = [{{ name = 'Trick', {keys} }}]")
}

pub fn no_dice() -> ScriptedDice {
    ScriptedDice::default()
}

#[test]
fn the_party_moves_and_then_the_foes_who_stand_and_a_label_stays() {
    assert_eq!(
        told(&melee("", "", ""), "attack wolf 1, attack wolf 1, attack wolf 2, attack", no_dice()),
        "Ann hits wolf 1 for 10. Bo hits wolf 1 for 10. Wolf 1 falls! Wolf 2 hits Ann for 5. Ann hits wolf 2 for 10. \
         Bo hits wolf 2 for 10. Wolf 2 falls! You win!"
    );
}

#[test]
fn an_ambush_skips_the_first_step() {
    let ambush = melee("", "", "").to_builder().ambush(rpg_core::chance!(1 in 2)).build().unwrap();
    assert_eq!(
        told(&ambush, "1 wolf 2", no_dice().then_chance(true)),
        "It is an ambush! The foes move first. Wolf 1 hits Ann for 5. Wolf 2 hits Ann for 5. Ann hits wolf 2 for 10."
    );
}

#[test]
fn foes_pick_at_random_or_the_weakest() {
    let round = |picks: &str, dice| told(&melee("", "health = 4", picks), "1 #1, 1 #2", dice);
    let blows = "Ann hits wolf 1 for 10. Bo hits wolf 2 for 10.";
    assert_eq!(
        round("picks = 'weakest'", no_dice()),
        format!("{blows} Wolf 1 hits Bo for 5. Bo falls! Wolf 2 hits Ann for 5.")
    );
    assert_eq!(
        round("picks = 'random'", ScriptedDice::new([0, 1])),
        format!("{blows} Wolf 1 hits Ann for 5. Wolf 2 hits Bo for 5. Bo falls!")
    );
}

#[test]
fn a_roll_to_hit_misses_or_hits_or_throws_the_dice_twice() {
    let encounter = melee("to_hit = 4, attack = '1d6+2'", "", "");
    let blow = |rolls: &[u32]| told(&encounter, "1 #1", ScriptedDice::new(rolls.to_vec()));
    assert_eq!(blow(&[MISS]), "Ann misses wolf 1.");
    assert_eq!(blow(&[HIT, 8]), "Ann hits wolf 1 for 8.");
    // The twenty's roll is 2d6+2.
    assert_eq!(blow(&[TWENTY, 14]), "A critical blow! Ann hits wolf 1 for 14.");
}

#[test]
fn a_miss_or_a_dodge_may_still_deal_half() {
    let encounter = melee(
        &trick("damage = 7, times = 3, hit = 0.5, half_on_miss = true, poison = 9, critical = 1"),
        "",
        "defense = 1, dodge = 0.5",
    );
    let used = |dice| told(&encounter, "3 #1", dice);
    assert_eq!(
        used(no_dice().then_chance(false)),
        "Ann uses Trick. Wolf 1 takes only half. Ann hits wolf 1 for 9."
    );
    assert_eq!(
        used(no_dice().then_chance(true).then_chance(true)),
        "Ann uses Trick. Wolf 1 takes only half. Ann hits wolf 1 for 9."
    );
}

#[test]
fn several_targets_share_one_roll_of_damage_and_one_heal() {
    let text = melee_text(
        &format!("starting_health = 1, {}", trick("damage = '1d4', heal = '1d6', targets = 2")),
        "",
        "",
    );
    let three = Encounter::from_toml(&text.replace("count = 2", "count = 3"), &Bestiary::standard()).unwrap();
    assert_eq!(
        told(&three, "3 wolf 2", ScriptedDice::new([4, 6, 1])),
        "Ann uses Trick. Ann hits wolf 2 for 4. Ann regains 6 HP. Ann hits wolf 3 for 4."
    );
    assert_eq!(
        told(&melee(&trick("damage = 20, targets = 'all'"), "", ""), "use trick", no_dice()),
        "Ann uses Trick. Ann hits wolf 1 for 20. Wolf 1 falls! Ann hits wolf 2 for 20. Wolf 2 falls! You win!"
    );
}

#[test]
fn an_area_is_rolled_for_the_first_target_that_needs_it_and_apart_with_a_roll_to_hit() {
    let area = |keys: &str, dice| {
        told(&melee(&trick(&format!("damage = '1d8', targets = 'all', {keys}")), "", ""), "3", dice)
    };
    assert_eq!(
        area("hit = 0.5", no_dice().then_chance(false).then_chance(true).then_rolls([7])),
        "Ann uses Trick. Ann misses wolf 1. Ann hits wolf 2 for 7."
    );
    assert_eq!(
        area(
            "hit = 0.5, half_on_miss = true",
            no_dice().then_chance(false).then_rolls([7]).then_chance(true)
        ),
        "Ann uses Trick. Wolf 1 takes only half. Ann hits wolf 1 for 3. Ann hits wolf 2 for 7."
    );
    assert_eq!(
        area("to_hit = 2", ScriptedDice::new([HIT, 7, HIT, 2])),
        "Ann uses Trick. Ann hits wolf 1 for 7. Ann hits wolf 2 for 2."
    );
}

#[test]
fn a_move_with_damage_takes_its_fighters_to_hit_unless_it_has_a_roll_and_a_hit() {
    let used = |keys: &str, dice| told(&melee(&format!("to_hit = 3, {}", trick(keys)), "", ""), "3 #1", dice);
    assert_eq!(used("damage = 4", ScriptedDice::new([MISS])), "Ann uses Trick. Ann misses wolf 1.");
    assert_eq!(
        used("damage = 'attack', hit = 1", ScriptedDice::new([MISS])),
        "Ann uses Trick. Ann misses wolf 1."
    );
    assert_eq!(used("damage = 4, hit = 1", no_dice()), "Ann uses Trick. Ann hits wolf 1 for 4.");
    assert_eq!(used("poison = 4", no_dice()), "Ann uses Trick. Wolf 1 is poisoned (4).");
}

#[test]
fn a_part_of_a_combo_is_made_alone_only_if_it_has_a_weight() {
    let wolves = |keys: &str| {
        melee(
            "attack = 20",
            "",
            &format!("moves = [{{ combo = ['attack', 'claw'] }}, {{ name = 'claw', damage = 2{keys} }}]"),
        )
    };
    assert!(
        told(&wolves(""), "1 #1, 1 #2", no_dice()).ends_with("Wolf 2 hits Ann for 5. Wolf 2 hits Ann for 2.")
    );
    let alone = told(&wolves(", weight = 1"), "1 #1, 1 #2", no_dice().then_chance(false));
    assert!(alone.ends_with("Wolf 2 uses claw. Wolf 2 hits Ann for 2."), "{alone}");
    for written in ["", ", weight = 1", ", hit = 1"].map(wolves) {
        assert_eq!(Encounter::from_toml(&written.to_toml().unwrap(), &Bestiary::standard()), Ok(written));
    }
}

#[test]
fn a_combo_runs_on_to_the_weakest() {
    assert_eq!(
        told(&melee(&trick("combo = ['attack', 'attack', 'attack']"), "", ""), "3 wolf 2", no_dice()),
        "Ann uses Trick. Ann hits wolf 2 for 10. Ann hits wolf 2 for 10. Wolf 2 falls! Ann hits wolf 1 for 10."
    );
}

#[test]
fn a_member_who_is_revived_has_their_turn_when_it_next_comes() {
    let encounter =
        melee(&trick("heal = 4, ally = true, revive = true"), "health = 5", "picks = 'weakest', health = 40");
    assert!(told(&encounter, "1 #1, 1 #1, use trick on bo, 1 #1", no_dice()).contains(
        "Bo falls! Wolf 2 hits Ann for 5. Ann uses Trick. Bo stands again, with 4 HP. Bo hits wolf 1 for 10."
    ));
}

#[test]
fn a_foe_heals_whoever_has_lost_most_or_wastes_its_turn() {
    let encounter = melee("attack = 3", &trick("block = 1"), "moves = [{ heal = 9, ally = true }]");
    assert_eq!(
        told(&encounter, "1 #2, 3", no_dice()),
        "Ann hits wolf 2 for 3. Bo uses Trick. Defense is up by 1 for this round. Wolf 2 regains 3 HP."
    );
}

#[test]
fn a_stun_costs_a_turn_and_a_stunned_party_suffers_a_second_round_without_stuns() {
    let one = melee("", "", "moves = [{ stun = 1 }]");
    assert!(
        told(&one, "1 #1, 1 #2, 1 #1", no_dice())
            .contains("Ann is stunned. Ann is stunned. Ann loses a turn. Bo hits")
    );
    let all = melee("", "", "moves = [{ damage = 1, stun = 1, targets = 'all' }]");
    assert_eq!(
        told(&all, "1 #1, 1 #1", no_dice()),
        "Ann hits wolf 1 for 10. Bo hits wolf 1 for 10. Wolf 1 falls! Wolf 2 hits Ann for 1. Ann is stunned. \
         Wolf 2 hits Bo for 1. Bo is stunned. Wolf 2 hits Ann for 1. Wolf 2 hits Bo for 1."
    );
}

#[test]
fn a_round_ends_with_regeneration_and_then_poison_for_the_foes_first() {
    let ann = format!("regenerate = 1, {}", trick("poison = 2"));
    assert_eq!(
        told(&melee(&ann, "attack = 20", "moves = [{ damage = 5, poison = 3 }]"), "3 #1, 1 #2", no_dice()),
        "Ann uses Trick. Wolf 1 is poisoned (2). Bo hits wolf 2 for 20. Wolf 2 falls! Wolf 1 hits Ann for 5. \
         Ann is poisoned (3). Ann regains 1 HP. Poison costs wolf 1 2 HP. Poison costs Ann 3 HP."
    );
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let mut game = melee("attack = 20", &trick("heal = 1, ally = true"), "").start(&mut no_dice());
    let mut play = |line: &str| {
        game.apply(line.parse().unwrap(), &mut no_dice()).map(drop).map_err(|why| why.to_string())
    };
    assert_eq!(play("attack").unwrap_err(), "Which one? Say `attack wolf 1` or `attack wolf 2`.");
    assert_eq!(play("attack wlof").unwrap_err(), "There is no `wlof` among the foes; did you mean `wolf`?");
    assert_eq!(play("heal").unwrap_err(), "Ann has none of that left.");
    assert_eq!(play("use trick").unwrap_err(), "Ann has no such skill.");
    play("attack wolf").unwrap();
    assert_eq!(play("attack wolf 1").unwrap_err(), "Wolf 1 has fallen.");
    assert_eq!(play("use trick on ann"), Err(Refusal::Unhurt.to_string()));
}

/// Goes for the hero with the most health, and sweeps them all once it is the last of its side.
struct Duellist(Vec<Move>);

impl Monster for Duellist {
    fn name(&self) -> &str {
        "Duellist"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(20, roll!("3")).with_to_hit(0)
    }

    fn moves(&self) -> &[Move] {
        &self.0
    }

    fn target(&self, turn: &mut Turn<'_>) -> Option<usize> {
        turn.party().enumerate().max_by_key(|(_, hero)| hero.health()).map(|(place, _)| place)
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let is_last = turn.foes().filter(|foe| foe.health() > 0).count() == 1;
        if is_last { Strike::using(0) } else { Strike::hit(turn.roll_attack()) }
    }
}

#[test]
fn a_monster_in_rust_sees_both_sides_and_chooses_its_target() {
    let hero = |name, health| Hero::new(name, Stats::new(health, roll!("5")));
    let duellist = Duellist(vec![Move::new("sweep").with_damage(Damage::Attack).with_all_targets()]);
    let encounter = Encounter::builder("Duel")
        .member(hero("Ann", 10))
        .member(hero("Bo", 11))
        .foes(2, duellist)
        .build()
        .unwrap();
    let story = told(&encounter, "1 #1, 1 #1, 1 #1, 1 #1", ScriptedDice::new([HIT, MISS, HIT, HIT]));
    assert!(story.contains("Duellist 1 hits Bo for 3. Duellist 2 misses Ann."), "{story}");
    assert!(
        story.ends_with("Duellist 2 uses sweep. Duellist 2 hits Ann for 3. Duellist 2 hits Bo for 3."),
        "{story}"
    );
}

/// Plays legal commands, and shows each with the game before it and its events.
pub fn wander(
    play: &mut Playthrough<EncounterGame>,
    picks: &[usize],
    mut watch: impl FnMut(&EncounterGame, &[Event]),
) {
    for pick in picks {
        let (before, legal) = (play.game().clone(), play.game().legal());
        let Some(at) = pick.checked_rem(legal.len()) else { return };
        watch(&before, &play.apply(legal[at].clone()).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_fallen_neither_act_nor_are_struck_and_damage_is_in_range(encounter in any_encounter(3, 4), seed: u64, picks: [usize; 30]) {
        wander(&mut Playthrough::new(&encounter, seed), &picks, |before, events| {
            let sides = [before.foes().collect::<Vec<_>>(), before.party().collect()];
            let places = (0..2).flat_map(|side| (0..sides[side].len()).map(move |place| (side, place)));
            let mut fallen: BTreeSet<_> = places.filter(|&(side, place)| sides[side][place].health() == 0).collect();
            let key = |who: &rpg_core::encounter::Who| (usize::from(who.is_member), usize::from(who.place));
            for event in events {
                match event {
                    Event::Hit { by, target, damage, .. } => {
                        assert!(!fallen.contains(&key(by)) && !fallen.contains(&key(target)));
                        // The largest roll, twice over for a 20, and doubled by `times`, `critical` and `exposed`.
                        assert!(by.is_member != target.is_member && (1..=48).contains(damage));
                    }
                    Event::Used { by, .. } | Event::Missed { by, .. } => assert!(!fallen.contains(&key(by))),
                    Event::Fell { target, .. } => assert!(fallen.insert(key(target))),
                    Event::Raised { target, .. } => assert!(fallen.remove(&key(target))),
                    _ => {}
                }
            }
        });
    }

    #[test]
    fn a_save_plays_on_as_the_game_does(encounter in any_encounter(3, 4), seed: u64, picks: [[usize; 6]; 2]) {
        let mut play = Playthrough::new(&encounter, seed);
        wander(&mut play, &picks[0], |_, _| ());
        let mut resumed = Playthrough::<EncounterGame>::from_json(&play.to_json().unwrap()).unwrap();
        prop_assert_eq!(resumed.replay(resumed.game().encounter(), |_, _| ()), Ok(()));
        for each in [&mut play, &mut resumed] {
            wander(each, &picks[1], |_, _| ());
        }
        prop_assert_eq!(resumed, play);
    }

    #[test]
    fn one_against_one_is_a_fight_die_for_die(encounter in any_encounter(1, 1), seed: u64, picks: [usize; 30]) {
        let encounter = encounter.to_builder().ambush(rpg_core::chance!(0 in 1)).build().unwrap();
        let mut fight = Fight::new(encounter.party()[0].clone(), encounter.foes()[0].clone()).unwrap();
        let (mut dice, mut fights_dice) = (SeededDice::new(seed), SeededDice::new(seed));
        let mut game = encounter.start(&mut dice);
        for pick in picks {
            let legal = fight.legal();
            prop_assert_eq!((legal.len(), fight.status()), (game.legal().len(), game.status()));
            if fight.status() != Status::Playing {
                break;
            }
            let action = legal[pick % legal.len()];
            let command = match action {
                Action::Use(place) => Command::Use { what: Pick::Nth(place + 1), on: Pick::Only },
                other => other.to_string().parse().unwrap(),
            };
            fight.apply(action, &mut fights_dice).unwrap();
            game.apply(command, &mut dice).unwrap();
            prop_assert_eq!(game.party().chain(game.foes()).collect::<Vec<_>>(), [fight.hero(), fight.monster()]);
            prop_assert_eq!(&dice, &fights_dice);
        }
    }
}
