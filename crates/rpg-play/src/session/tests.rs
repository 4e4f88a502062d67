use rpg_core::arena::Arena;
use rpg_core::combat::Hero;
use rpg_core::dungeon::{Direction, Dungeon, DungeonGame, Exit, Item, Room};
use rpg_core::monster::{Condition, Move, Troll};
use rpg_core::{Game, Playthrough, Status};

use super::{Reply, Session};
use crate::front::{Front, Mode};
use crate::hint::{Adviser, ArenaAdviser, DungeonAdviser};
use crate::text::{Medium, STRONG, Span};
use crate::watch::Unwatched;

fn cellar(mode: Mode, medium: Medium) -> Session<DungeonGame> {
    let stairs = Room::new("stairs")
        .with_description("Damp. ".repeat(30).trim())
        .with_item(Item::new("Cup"))
        .with_item(Item::new("Rope"))
        .with_monster(Troll)
        .with_passage(Exit::new(Direction::North, "vault").with_name("Down"));
    let dungeon =
        Dungeon::builder("Cellar").start("stairs").goal("vault").room(stairs).room(Room::new("vault"));
    Session::new(Playthrough::new(&dungeon.build().unwrap(), 7), mode, medium)
}

fn say<G: Front>(session: &mut Session<G>, line: &str) -> String {
    let reply = session.respond(line);
    session.tell(&reply).to_string()
}

/// Enter is pressed until it no longer attacks.
fn after_the_battle(medium: Medium) -> Session<DungeonGame> {
    let mut session = cellar(Mode::Interactive, medium);
    assert!(matches!(session.respond(""), Reply::Nothing));
    session.respond("attack");
    assert!(session.enter_attacks());
    while session.enter_attacks() {
        assert!(matches!(session.respond(""), Reply::Played(_)));
    }
    session
}

#[test]
fn a_key_too_many_after_a_battle_is_held_back_once() {
    for medium in [Medium::terminal(80, 24), Medium::Graphical] {
        let mut session = after_the_battle(medium);
        assert!(say(&mut session, "9").contains("Health"));
        assert!(say(&mut session, "1").starts_with("The battle is over, so 1 now means down."));
        session.respond("1");
        assert_eq!(session.game().status(), Status::Won);
        assert!(session.prompt().is_none());
    }
}

#[test]
fn a_skill_that_needs_a_battle_is_listed_apart_until_one_begins() {
    let rage = Move::new("Rage").with_gains(Condition::new("raging").with_attack(1));
    let den = Dungeon::builder("Den").start("den").goal("den").room(Room::new("den").with_monster(Troll));
    let den = den.hero(Hero::default().with_skill(rage)).build().unwrap();
    let mut session = Session::new(Playthrough::new(&den, 7), Mode::Transcript, Medium::Plain);
    assert!(say(&mut session, "look").contains("In battle Rage"));
    session.respond("attack");
    assert!(say(&mut session, "look").contains("Use       Rage"));
}

#[test]
fn a_question_stays_open_for_a_wrong_number_but_not_for_a_bot() {
    let mut session = cellar(Mode::Transcript, Medium::Plain);
    assert_eq!(say(&mut session, "take").lines().count(), 3);
    assert!(matches!(session.respond("7"), Reply::Which { .. }));
    assert_eq!(session.prompt().unwrap().words, "Which one? ");
    assert_eq!(say(&mut session, "2"), "You take the Rope.\n");

    let mut session = cellar(Mode::Json, Medium::Plain);
    assert!(matches!(session.respond("take"), Reply::Which { .. }));
    assert!(matches!(session.respond("2"), Reply::Refused(_)));
}

#[test]
fn quitting_offers_to_save_only_what_has_changed() {
    let mut session = cellar(Mode::Interactive, Medium::Plain);
    assert!(say(&mut session, "undo").starts_with("There is nothing to undo. Try: "));
    session.respond("take all");
    assert!(matches!(session.respond("save"), Reply::Refused(_)));
    assert!(matches!(session.respond("save 'my game'"), Reply::Save { name } if name == "my game"));
    assert!(matches!(session.respond("quit"), Reply::Quit { offer_to_save: true }));
    session.mark_saved();
    assert!(matches!(session.respond("quit"), Reply::Quit { offer_to_save: false }));
    assert_eq!(say(&mut session, "undo"), "Undone: take all.\n");
    assert!(!session.is_saved());
}

#[test]
fn a_graphical_front_end_gets_no_wrapping_bars_rules_or_keys() {
    let mut session = cellar(Mode::Interactive, Medium::Graphical);
    let name = session.game().room().name().to_owned();
    assert!(session.opening().spans().any(|span| span == Span { text: &name, style: STRONG }));
    assert!(session.prompt().unwrap().screen.is_empty());
    let told = ["look", "stats", "help", "x troll"].map(|line| say(&mut session, line)).concat();
    assert!(told.contains("Damp. ".repeat(30).trim()));
    assert!(!told.contains(['█', '─', '[']) && !told.contains("rpg-cli"), "{told}");

    session.medium = Medium::terminal(40, 24);
    let told = say(&mut session, "look");
    assert!(told.contains('█') && told.lines().all(|line| line.chars().count() < 40), "{told}");
}

#[test]
fn the_live_chance_is_that_of_the_hint() {
    fn agree<G>(mut adviser: impl Adviser<G>, game: &G) {
        let hinted = adviser.hint(game, Medium::Graphical, &Unwatched).hint.unwrap().win.unwrap();
        assert!((adviser.win(game, &Unwatched).unwrap().win - hinted).abs() < 1e-9);
    }
    let session = cellar(Mode::Json, Medium::Plain);
    agree(DungeonAdviser::new(session.game(), false), session.game());
    let arena = Playthrough::new(&Arena::classic(), 7);
    agree(ArenaAdviser::new(arena.game(), false), arena.game());
}

#[test]
fn past_the_budget_the_live_chance_is_an_estimate_and_says_so() {
    let text = "title = 'T'\nstart = 'a'\ngoal = 'a'\nhero = { health = 1000000, attack = '1-999999' }
        rooms.a.monsters = [{ kind = 'dragon', health = 1000000, attack = '1-999999' }]";
    let play = Playthrough::new(&crate::check::parse(text).unwrap(), 1);
    let chance = DungeonAdviser::new(play.game(), false).win(play.game(), &Unwatched).unwrap();
    assert!(chance.to_string().starts_with("about") && (0.5..0.8).contains(&chance.win), "{chance}");
}

#[test]
fn a_hint_after_a_win_says_so_and_gives_no_command() {
    let dungeon = crate::check::parse("title = 'T'\nstart = 'a'\ngoal = 'a'\n[rooms.a]").unwrap();
    let play = rpg_core::Playthrough::new(&dungeon, 1);
    let advice = DungeonAdviser::new(play.game(), true).hint(play.game(), Medium::Graphical, &Unwatched);
    let hint = advice.hint.unwrap();
    assert_eq!((advice.text.as_str(), hint.command, hint.win), ("You have already won.", None, Some(1.0)));
}

#[test]
fn a_graphical_hint_names_its_ending_with_no_backticks() {
    let text =
        "title = 'T'\nstart = 'a'\nendings.home = {}\nrooms.a.choices = [{ label = 'Go', ending = 'home' }]";
    let play = Playthrough::new(&crate::check::parse(text).unwrap().played_for("home").unwrap(), 1);
    let advice = DungeonAdviser::new(play.game(), false).hint(play.game(), Medium::Graphical, &Unwatched);
    assert!(advice.text.as_str().starts_with("Only the ending “home” counts"), "{}", advice.text);
}

#[test]
fn an_item_that_is_only_given_is_counted() {
    let text = "title = 'T'\nstart = 'a'\nendings.home = {}
        rooms.a.choices = [{ label = 'Go', give = ['Rum'], ending = 'home' }]";
    assert_eq!(
        crate::check::check(text).unwrap().summary,
        "1 room, 0 monsters, 1 item, 1 choice, 1 ending: ok"
    );
}
