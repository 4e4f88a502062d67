//! Conditions that a file or a monster defines, and the one battle state that holds them.

use proptest::prelude::*;
use rpg_core::arena::{self, Arena};
use rpg_core::combat::{Action, Fight, Hero};
use rpg_core::dice::{ScriptedDice, SeededDice};
use rpg_core::encounter::{Encounter, EncounterGame};
use rpg_core::monster::{Bestiary, Condition, Dragon, Foe, Monster, Move, Stats, Strike, Turn};
use rpg_core::odds::Solver;
use rpg_core::save::SavedGame;
use rpg_core::solve::{Analysis, GameRules};
use rpg_core::{Game, Playthrough, Setup, roll};

use crate::encounter::{melee, melee_text, no_dice, told, trick};
use crate::random_dungeon::any_encounter;
use crate::support::{assert_close, custom, dungeon, seeded};

/// Ann and Bo against one wolf of 99 health.
fn one_wolf(ann: &str, wolf: &str) -> Encounter {
    let text = melee_text(ann, "", &format!("health = 99{wolf}")).replace("count = 2", "count = 1");
    Encounter::from_toml(&text, &Bestiary::standard()).unwrap()
}

#[test]
fn a_condition_lasts_so_many_of_its_bearers_turns() {
    let hex = trick("inflicts = { name = 'weakened', turns = 2, attack = -3 }");
    assert_eq!(
        told(&one_wolf(&hex, ""), "3, 1, 1, 1, 1, 1", no_dice()),
        "Ann uses Trick. The wolf is weakened for 2 turns. Bo hits the wolf for 10. The wolf hits Ann for 2. \
         Ann hits the wolf for 10. Bo hits the wolf for 10. The wolf hits Ann for 2. The wolf is no longer weakened. \
         Ann hits the wolf for 10. Bo hits the wolf for 10. The wolf hits Ann for 5."
    );
}

#[test]
fn the_turn_in_which_a_fighter_gains_one_is_not_counted() {
    let rage = trick("gains = { name = 'raging', turns = 1, attack = 4, defense = -2 }");
    assert_eq!(
        told(&one_wolf(&rage, ""), "3, 1, 1, 1", no_dice()),
        "Ann uses Trick. Ann is raging for 1 turn. Bo hits the wolf for 10. The wolf hits Ann for 7. \
         Ann hits the wolf for 14. Ann is no longer raging. Bo hits the wolf for 10. The wolf hits Ann for 5."
    );
}

#[test]
fn an_ally_who_is_unhurt_can_be_given_one_for_the_whole_battle() {
    let blessing = trick("ally = true, gains = { name = 'blessed', attack = 1 }");
    assert_eq!(
        told(&one_wolf(&blessing, ""), "3 bo, 1, 1, 1", no_dice()),
        "Ann uses Trick. Bo is blessed. Bo hits the wolf for 11. The wolf hits Ann for 5. Ann hits the wolf for 10. \
         Bo hits the wolf for 11. The wolf hits Ann for 5."
    );
}

#[test]
fn a_turn_begins_with_healing_and_then_harm_which_can_end_the_battle() {
    let flames = trick("inflicts = { name = 'on fire', hurt = '1d100', heal = 3, chance = 0.5 }");
    assert_eq!(
        told(&one_wolf(&flames, ""), "3, 1", no_dice().then_chance(true).then_rolls([92])),
        "Ann uses Trick. The wolf is on fire. Bo hits the wolf for 10. The wolf regains 3 HP. \
         The wolf is on fire, and loses 92 HP. The wolf falls! You win!"
    );
}

#[test]
fn a_member_who_has_lost_a_turn_cannot_be_made_to_skip_the_next() {
    let lullaby = ", moves = [{ targets = 'all', inflicts = { name = 'asleep', turns = 1, skips = true } }]";
    assert_eq!(
        told(&one_wolf("", lullaby), "1, 1", no_dice()),
        "Ann hits the wolf for 10. Bo hits the wolf for 10. Ann is asleep for 1 turn. Bo is asleep for 1 turn. \
         Ann is asleep, and loses a turn. Ann is no longer asleep. Bo is asleep, and loses a turn. Bo is no longer asleep. \
         Ann cannot be asleep again so soon. Bo cannot be asleep again so soon."
    );
}

#[test]
fn armor_and_the_roll_to_hit_change_the_exact_odds() {
    // Ann has one blow, after her trick and before the wolf's second bite.
    let win = |keys: &str| {
        let text = format!(
            "title = 'T'\nfoes = ['wolf']\nmonsters.wolf = {{ health = 1, attack = 1, armor = 15, dodge = 0 }}\n\
             party = [{{ name = 'Ann', health = 2, attack = 1, to_hit = 0, {} }}]",
            trick(keys)
        );
        let mut game = Encounter::from_toml(&text, &Bestiary::standard()).unwrap().start(&mut no_dice());
        game.apply("3".parse().unwrap(), &mut no_dice()).unwrap();
        Solver::best().odds(&game).unwrap().win()
    };
    assert_close(win("inflicts = { name = 'marked', armor = -4 }"), 0.5);
    assert_close(win("gains = { name = 'aiming', turns = 1, to_hit = 10 }"), 0.8);
}

#[test]
fn a_faulty_condition_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("inflicts = 'weakened'", "does nothing"),
        ("inflicts = 2", "{ name = \"weakened\", turns = 2, attack = -2 }"),
        ("inflicts = { attack = 1 }", "needs `name`"),
        ("inflicts = { name = 'sad', turns = 2 }", "does nothing"),
        ("gains = { name = 'asleep', skips = true }", "needs `turns`"),
        ("gains = { name = 'old', turns = 101, attack = 1 }", "from 1 to 100"),
        ("gains = { name = 'big', atack = 1 }", "did you mean `attack`"),
    ] {
        let faults =
            Encounter::from_toml(&melee_text(&trick(keys), "", ""), &Bestiary::standard()).unwrap_err();
        assert!(faults.to_string().contains(cause), "{faults}");
    }
    let item = |change| {
        format!("{{ name = 'Dart {change}', use.inflicts = {{ name = 'pricked', attack = {change} }} }}")
    };
    let items = |most: i32| {
        format!(
            "rooms.a = {{ exits.north = 'z', items = [{}] }}\nrooms.z = {{}}",
            Vec::from_iter((1..=most).map(item)).join(", ")
        )
    };
    dungeon(&items(64));
    let faults = rpg_core::dungeon::Dungeon::from_toml(
        &crate::support::dungeon_text(&items(65)),
        &Bestiary::standard(),
    );
    assert!(faults.unwrap_err().to_string().contains("limit of 64"));
}

/// Curses once, and then strikes.
struct Hag([Move; 1]);

fn hag() -> Hag {
    Hag([Move::new("curse")
        .with_inflicts(Condition::new("cursed").with_turns(2).with_attack(-4).with_hurt(roll!("1")))])
}

impl Monster for Hag {
    fn name(&self) -> &str {
        "Hag"
    }

    fn default_stats(&self) -> Stats {
        Stats::new(30, roll!("6"))
    }

    fn moves(&self) -> &[Move] {
        &self.0
    }

    fn strike(&self, turn: &mut Turn<'_>) -> Strike {
        let has_cursed = turn.memory() == 1;
        turn.remember(1);
        if has_cursed { Strike::hit(turn.roll_attack()) } else { turn.perform(&self.0[0]) }
    }
}

#[test]
fn a_monster_in_rust_changes_a_heros_stats_in_a_fight_and_an_arena_and_their_saves() {
    let (hero, bestiary) = (Stats::new(20, roll!("10")), Bestiary::standard().with(hag()));
    let mut fight = Playthrough::new(&Fight::new(Hero::new("Hero", hero), hag()).unwrap(), 1);
    let mut arena = Playthrough::new(&Arena::builder().hero(hero).boss(1, hag()).build().unwrap(), 1);
    for _ in 0..2 {
        fight.apply(Action::Attack).unwrap();
        arena.apply(arena::Action::Attack).unwrap();
    }
    for (hero, monster) in [
        (fight.game().hero_view(), fight.game().monster()),
        (arena.game().view().hero.fighter, arena.game().monster()),
    ] {
        assert_eq!((hero.health, monster.health()), (12, 14));
        assert_eq!(
            (&*hero.conditions[0].label, &*hero.conditions[0].summary),
            ("cursed for 1 turn", "-4 attack, loses 1 a turn")
        );
    }
    assert_eq!(SavedGame::from_json(&fight.to_json().unwrap(), &bestiary), Ok(SavedGame::Fight(fight)));
    assert_eq!(SavedGame::from_json(&arena.to_json().unwrap(), &bestiary), Ok(SavedGame::Arena(arena)));
}

#[test]
#[should_panic = "must be among `Monster::moves`"]
fn a_condition_that_a_monster_has_not_declared_is_never_dropped_in_silence() {
    let mut fight = Fight::new(Hero::default(), custom(99, |turn| turn.perform(&hag().0[0]))).unwrap();
    let _ = fight.apply(Action::Attack, &mut ScriptedDice::new([5]));
}

#[test]
fn a_condition_on_rolls_to_hit_is_warned_of_where_nobody_makes_them() {
    for (key, stat, ann, wolf, is_useless) in [
        ("inflicts", "armor", "", "to_hit = 1", true),
        ("inflicts", "armor", "to_hit = 1, ", "", false),
        ("inflicts", "to_hit", "to_hit = 1, ", "", true),
        ("inflicts", "to_hit", "", "moves = [{ damage = 'attack', to_hit = 1 }]", false),
        ("gains", "armor", "to_hit = 1, ", "", true),
        ("gains", "armor", "", "to_hit = 1", false),
        ("gains", "to_hit", "", "to_hit = 1", true),
        ("gains", "to_hit", "to_hit = 1, ", "", false),
    ] {
        let skill = trick(&format!("{key} = {{ name = 'odd', {stat} = 2 }}"));
        let encounter = melee(&format!("{ann}{skill}"), "", wolf);
        let warning = format!("this condition's `{stat}` changes nothing");
        let warned = Vec::from_iter(encounter.warnings().iter().map(|it| it.message().starts_with(&warning)));
        assert_eq!(warned, vec![true; is_useless.into()], "{ann}{skill} against {wolf}");
    }
}

#[test]
fn a_battle_is_as_wide_as_it_needs() {
    let skills =
        (0..30).map(|at| Move::new(format!("Skill {at}")).with_damage(roll!("1")).with_uses(1_000_000));
    let member = |at| {
        skills.clone().fold(Hero::new(format!("Hero {at}"), Stats::new(20, roll!("2"))), Hero::with_skill)
    };
    let party = (0..16).map(member).fold(Encounter::builder("Wide"), |builder, hero| builder.member(hero));
    let wide = party.foe(Foe::new(Dragon).with_health(2)).build().unwrap();
    assert_close(Solver::best().odds(&wide).unwrap().win(), 1.0);
    let mut play = Playthrough::new(&wide, 1);
    play.apply("use #30".parse().unwrap()).unwrap();
    assert_eq!(play.game().view().party[0].moves[29].uses, Some(999_999));
    assert_eq!(Playthrough::<EncounterGame>::from_json(&play.to_json().unwrap()), Ok(play));
}

/// Who drains what is left of a member depends on the order of the foes, so they are no twins.
#[test]
fn like_foes_that_drain_a_party_are_told_apart() {
    let leeches = melee(
        "health = 3, attack = '1-3'",
        "health = 9, attack = '1-2'",
        "health = 4, attack = 2, moves = [{ damage = 'attack', drain = true }]",
    );
    let game = leeches.start(&mut no_dice());
    let by_state = Analysis::new(GameRules::new()).odds(&game).unwrap().win();
    assert_close(Solver::best().odds(&game).unwrap().win(), by_state);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A fight's solver takes the fast path where it can, and an encounter's never does.
    #[test]
    fn the_fast_path_of_one_against_one_is_the_engine(encounter in any_encounter(1, 1), is_plain: bool) {
        let builder = encounter.to_builder().ambush(rpg_core::chance!(0 in 1));
        let encounter = builder.map_foes(|foe| if is_plain { foe.without_ability() } else { foe }).build().unwrap();
        let fight = Fight::new(encounter.party()[0].clone(), encounter.foes()[0].clone()).unwrap();
        let (fast, engine) = (Solver::best().odds(&fight).unwrap(), Solver::best().odds(&encounter).unwrap());
        prop_assert!((fast.win() - engine.win()).abs() < 1e-9, "{fast:?}, {engine:?}");
    }

    /// A monster that looks at a fighter is always played by the engine.
    #[test]
    fn the_fast_path_of_an_arena_is_the_engine(seed: u64, picks: [usize; 30], defense in 0..4_u32) {
        let hero = Stats::new(60, roll!("2d6")).with_defense(defense);
        let arena = |foe: Foe| {
            let foe = foe.with_name("Beast").with_stats(Stats::new(25, roll!("1d8")).with_defense(3 - defense));
            Arena::builder().hero(hero).spawn(3, foe.clone()).boss(1, foe).build().unwrap()
        };
        let watchful = custom(1, |turn| Strike::hit(turn.roll_attack() + turn.hero().defense() - turn.hero().defense()));
        let mut dice = [SeededDice::new(seed), SeededDice::new(seed)];
        let mut games = [arena(Dragon.into()).start(&mut dice[0]), arena(watchful.into()).start(&mut dice[1])];
        for pick in picks {
            let action = [arena::Action::Attack, arena::Action::Berserk, arena::Action::Magic, arena::Action::Run][pick % 4];
            let [fast, engine] = [0, 1].map(|at| games[at].apply(action, &mut dice[at]));
            prop_assert_eq!(fast, engine);
        }
    }
}
