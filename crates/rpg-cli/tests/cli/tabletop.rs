//! A battle by the tabletop's rules: its report, its screen, its JSON and its hints.

use serde_json::json;

use crate::{Folder, assert_has};

/// Nothing in it is left to chance. The wolves move first, and drop Bo.
const DEN: &str = "
title = 'Den'
foes = [{ kind = 'wolf', count = 2 }]
monsters.wolf = { name = 'Wolf', health = 9, attack = 2, initiative = 50, picks = 'weakest', left_out = ['Howl'] }

[[party]]
name = 'Ann'
health = 3
attack = 1
initiative = 0
slots = [1, 1]
pools = [{ name = 'ki', size = 2 }]
skills = [
  { name = 'Blast', damage = 4, targets = 3, slot = 1, higher = { damage = 4 } },
  { name = 'Sweep', damage = 1, targets = 'all', takes = 'bonus', cost = 'ki' },
]

[[party]]
name = 'Bo'
health = 2
attack = 1
initiative = -50
death_saves = true";

/// The wizard moves first.
const TOWER: &str = "
title = 'Tower'
party = [
  { name = 'Wren', class = 'wizard', level = 10, initiative = 50 }, { name = 'Mira', class = 'cleric', level = 10 },
  { name = 'Brann', class = 'fighter', level = 10 }, { name = 'Pip', class = 'rogue', level = 10 },
]
foes = [{ srd = 'ogre', count = 2 }, { srd = 'mage' }, { srd = 'guard', count = 2 }, { srd = 'troll' }]";

fn folder(encounter: &str) -> Folder {
    let folder = Folder::new();
    folder.write("e.toml", encounter);
    folder
}

#[test]
fn the_report_has_the_costs_the_range_and_what_was_left_out() {
    let odds = &folder(DEN).json("odds encounter e.toml", "")[0];
    assert_eq!([&odds["win"], &odds["death"], &odds["fall"]], [&json!(1.0), &json!(0.0), &json!(1.0)]);
    assert_eq!(odds["party"][0]["spent"], json!({ "level 1 slots": 0.0, "level 2 slots": 1.0, "ki": 1.0 }));
    assert_eq!(odds["left_out"], json!([{ "fighter": "Wolf", "name": "Howl", "clause": "" }]));
    assert_eq!(
        [&odds["picks"]["weakest"]["wipe"], &odds["picks"]["random"]["wipe"]],
        [&json!(0.0), &json!(0.25)]
    );
    let out = folder(DEN).run("odds encounter e.toml", "", 0).out;
    assert_has(
        &out,
        &[
            "Verdict: Hard",
            "level 2 slots 1.0 of 1",
            "Initiative is rolled",
            "Blast catches 2",
            "Left out  Wolf: Howl",
        ],
    );
}

#[test]
fn the_screen_is_in_the_order_of_turns_and_says_what_is_left() {
    let out = folder(DEN).run("encounter e.toml", "help\nlook wolf\nuse blast on wolf 1\n", 0).out;
    let screen = "\
Foes      Wolf 1  9/9 HP
          Wolf 2  9/9 HP
Party     Ann     1/3 HP  <
          Bo      dying (0 passed, 0 failed)  prone
Slots     1st 1/1   2nd 1/1
Uses      ki 2/2
";
    assert_has(
        &out,
        &["Ann to move: an action and a bonus action left", screen, "0, end ", "Foe       Wolf 1: 9 HP"],
    );
    let last = out.rsplit("Ann to move").next().unwrap();
    assert_has(last, &[": a bonus action left", "1st 0/1", "[4] Sweep", "[0] end"]);
    assert!(!last.contains("Blast"), "{last}");
}

#[test]
fn json_has_the_order_the_turn_and_the_whole_line_of_a_hint() {
    let replies = folder(DEN).json("encounter e.toml", "hint\n");
    let (state, hint) = (&replies[0]["state"], &replies[1]["hint"]);
    let order =
        Vec::from_iter(state["order"].as_array().unwrap().iter().map(|who| who["label"].as_str().unwrap()));
    assert_eq!(order, ["Wolf 1", "Wolf 2", "Ann", "Bo"]);
    assert_eq!(state["turn_left"], json!({ "actions": 1, "bonus": true, "slot": true }));
    assert_eq!(state["party"][1]["fate"], json!({ "is": "dying", "passed": 0, "failed": 0 }));
    let line = [&hint["command"], &hint["then"][0]].map(|command| command.as_str().unwrap()).join("\n");
    assert_has(&line, &["blast at level 2", "sweep"]);
    assert_eq!(folder(DEN).json("encounter e.toml", &line)[2]["status"], "won");
    assert_has(
        replies[1]["text"].as_str().unwrap(),
        &["Best play says: use ", "On average that deals", "Then, "],
    );
}

#[test]
fn a_wizard_s_levels_share_an_entry() {
    let out = folder(TOWER).run("encounter e.toml --seed 1", "look me\n", 0).out;
    let (screen, look) = out.split_once("> look me").unwrap();
    assert_has(screen, &["Fireball (3 4 5)", "5th 2/2"]);
    assert_has(look, &["Fireball (DC 17 Dexterity", "Traits    Shield"]);
}

#[cfg(unix)]
#[test]
fn a_wizard_s_turn_fits_a_small_terminal() {
    let folder = folder(TOWER);
    let mut game = test_terminal::Terminal::run(folder.0.path(), &[crate::PROGRAM, "e.toml", "--seed", "1"]);
    assert_has(
        &game.prompts("> ").screen().contents(),
        &["Wren to move", "Troll", "Cone of Cold", "[0] end"],
    );
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_rough_figure_first() {
    let (folder, command) =
        (folder(TOWER), [crate::PROGRAM, "odds", "encounter", "e.toml", "--effort", "0.1"]);
    let mut odds = test_terminal::Terminal::run(folder.0.path(), &command);
    odds.shows("Roughly: wiped out").shows("simulated games");
    assert_eq!(odds.ends(), 0);
    assert!(!odds.screen().contents().contains("Roughly"));
}
