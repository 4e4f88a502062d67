use serde_json::json;

use crate::{Folder, assert_has};

/// Nothing in it can hurt the hero.
const FERRY: &str = r#"
title = "Ferry"
start = "quay"
variables = { warned = false, gold = { start = 5, max = 9, show = true } }
endings = { across = { text = "You land." }, ferryman = { text = "The oar is yours.", wins = false }, home = {} }

[rooms.quay]
name = "Quay"
description = ["A fountain drips. You have {gold} coins.", { when = "warned", text = "A bell rings." }]
scenery = { bell = "Green with age." }
exits.north = { to = "keep", when = "not warned", blocked = "The gate is shut." }
on_entry = [{ once = true, set = { warned = true }, text = "Someone shouts." }]

[[rooms.quay.choices]]
label = "Hail the boat"
once = true
text = "The ferryman holds out a hand."
choices = [
  { label = "Pay him", cost = { gold = 3 }, go = "island" },
  { label = "Buy the boat", cost = { gold = 9 }, ending = "home" },
  { label = "Offer to row", ending = "ferryman" },
]

[rooms.keep]

[rooms.island]
name = "Island"
choices = [{ label = "Land", test = 0.75, ending = "across", otherwise = { ending = "ferryman" } }]
"#;

fn story(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("d.toml", text);
    folder
}

fn transcript(folder: &Folder, input: &str) -> String {
    folder.run("dungeon d.toml --seed 1", input, 0).out
}

#[test]
fn a_story_is_told_in_order_and_a_talk_is_a_conversation() {
    let out = transcript(&story(FERRY), "hail the boat\n2\nn\n3\n").replace('─', "");
    let expected = "\
Ferry  Stuck? Type hint or help.

 Quay 
A fountain drips. You have 5 coins.
Someone shouts.

Exits     north (The gate is shut.)
You       gold 5
Choices   [c1] Hail the boat
[8] inventory  [9] stats  map hint help
> hail the boat
» Hail the boat
The ferryman holds out a hand.

Choose    [1] Pay him (3 gold)
          [2] Buy the boat (That costs 9 gold, and you have 5.)
          [3] Offer to row
> 2
That costs 9 gold, and you have 5. Try: pay him, offer to row, or help.
> n
You must choose first. Try: pay him, offer to row, or help.
> 3
» Offer to row
The oar is yours.

Ending: ferryman (one of 3)
Game Over
";
    assert_eq!(out, expected);
}

#[test]
fn a_talk_is_taken_up_again_after_a_save_or_an_undo() {
    let folder = story(FERRY);
    let out = transcript(&folder, "c1\nsave kept.json\n1\nundo\n");
    let resumed = folder.run("resume kept.json", "", 0).out;
    for screen in [out.split_once("Undone").unwrap().1, &resumed] {
        assert_has(screen, &["A bell rings.", "[1] Pay him"]);
        assert_eq!(screen.matches("holds out a hand").count(), 1, "{screen}");
    }
    assert_has(&folder.run("replay kept.json", "", 0).out, &["» Hail the boat"]);
}

#[test]
fn what_the_prose_names_is_not_denied() {
    let out = transcript(&story(FERRY), "x bell\nx fountains\ntake the fountain\nx dragon\n");
    assert_has(
        &out,
        &["Green with age.", "nothing special", "not something that you can take", "no `dragon` here"],
    );
}

#[test]
fn without_monsters_only_what_can_matter_is_shown() {
    let out = transcript(&story(FERRY), "stats\nhelp\n").to_lowercase();
    assert!(
        !["attack", "heal", "defense", " hp", "battle", "goal"].iter().any(|word| out.contains(word)),
        "{out}"
    );

    let thorny = Folder::with_dungeon(
        "rooms.a = { exits.north = 'z', choices = [{ label = 'Pick a rose', effect = -3 }] }\n[rooms.z]",
    );
    let out = transcript(&thorny, "c1\n");
    let (before, after) = out.split_once("> c1").unwrap();
    assert!(before.contains("100/100 HP") && !before.contains("heal") && !out.contains("attack"), "{out}");
    assert_has(after, &["You lose 3 HP.", "97/100 HP  heals 3", "[7] heal"]);
}

#[test]
fn a_label_comes_first_and_a_slash_gets_past_it() {
    let choices = ["Save the prince", "Quit", "Help her", "Look away", "North"]
        .map(|label| format!("{{ label = '{label}' }}"));
    let folder = Folder::with_dungeon(&format!(
        "rooms.a = {{ exits.north = 'z', choices = [{}] }}\n[rooms.z]",
        choices.join(",")
    ));
    let out = transcript(&folder, "save prince\nQUIT\nhelp her\nlook away\nnorth\n/quit\nhelp her\n");
    assert_eq!(out.matches('»').count(), 5, "{out}");
    assert_has(&out, &["`quit` is a choice here. For the usual command, type /quit.", "[1] /north"]);

    let replies = folder.json("dungeon d.toml", "hint\n/north\n");
    assert_eq!(
        [&replies[0]["legal"][0], &replies[1]["hint"]["command"], &replies[2]["status"]],
        ["/north", "/north", "won"]
    );

    let riddle =
        "rooms.a = { exits.north = 'z', choices = [{ label = 'Wisely' }, { label = 'Choose wisely' }] }";
    let replies =
        Folder::with_dungeon(&format!("{riddle}\n[rooms.z]")).json("dungeon d.toml", "/choose wisely\n");
    assert_eq!([&replies[0]["legal"][1], &replies[1]["events"][0]["label"]], ["/choose wisely", "Wisely"]);
}

#[test]
fn a_bot_gets_the_variables_the_choices_and_the_ending() {
    let replies = story(FERRY).json("dungeon d.toml", "choose 1\nchoose offer to row\n");
    assert_eq!(replies[1]["legal"], json!(["choose pay him", "choose offer to row"]));
    assert_eq!(replies[1]["state"]["variables"], json!({ "gold": 5, "warned": true }));
    assert_eq!(replies[1]["state"]["choices"][1]["refusal"], "That costs 9 gold, and you have 5.");
    assert_eq!([&replies[2]["status"], &replies[2]["state"]["ending"]], ["lost", "ferryman"]);
}

#[test]
fn odds_list_the_endings_and_mark_an_estimate() {
    let folder = story(FERRY);
    let figures = |options: &str| {
        let odds = folder.json(&format!("odds dungeon d.toml {options}"), "").remove(0);
        let each = odds["endings"].as_array().unwrap().iter();
        json!(Vec::from_iter(each.map(|each| [
            &each["ending"],
            &each["best"],
            &each["chance"],
            &each["estimated"]["best"]
        ])))
    };
    assert_eq!(
        figures(""),
        json!([["across", 0.75, 0.75, false], ["ferryman", 1.0, 0.25, false], ["home", 0.0, 0.0, false]])
    );
    assert_eq!(figures("--ending ferryman")[1], json!(["ferryman", 1.0, 1.0, false]));
    let estimated = figures("--estimate");
    assert!(
        estimated[0][3] == true && (estimated[0][2].as_f64().unwrap() - 0.75).abs() < 0.03,
        "{estimated}"
    );
    assert_has(&folder.run("odds dungeon d.toml", "", 0).out, &["Playing for it", "ferryman  loss", "25.0%"]);
    assert_eq!(folder.run("odds dungeon d.toml --estimate", "", 0).out.matches("about ").count(), 7);
    assert_has(&folder.run("check d.toml", "", 0).out, &["5 choices, 3 endings"]);
}

#[test]
fn hints_and_tuning_play_for_one_ending() {
    let folder = story(FERRY);
    let replies =
        folder.json("dungeon d.toml", "c1\nhint\nhint ferryman\nhint home\nhint hom\nsave kept.json\n");
    let commands = [2, 3, 4].map(|at| &replies[at]["hint"]["command"]);
    assert_eq!(json!(commands), json!(["choose pay him", "choose offer to row", null]));
    assert_has(replies[5]["error"].as_str().unwrap(), &["did you mean `home`"]);
    assert_eq!(folder.json("resume kept.json --ending ferryman", "hint\n")[1]["hint"]["win"], 1.0);
    // The game is still judged as it was written.
    assert_eq!(folder.json("dungeon d.toml --ending ferryman", "c1\n3\n")[2]["status"], "lost");
    assert_has(&folder.run("dungeon d.toml --ending hom", "", 2).err, &["--ending", "`home`"]);

    let den = Folder::with_dungeon(
        "hero = { health = 20, attack = 10, defense = 0, heals = 0 }\nendings.slayer = {}\nrooms.z = {}
        monsters.beast = { health = 10, attack = 5 }\nrooms.a.exits = { north = 'z', east = 'den' }
        rooms.den = { monsters = ['beast'], on_clear = [{ ending = 'slayer' }] }",
    );
    assert_eq!(den.json("tune d.toml --monster beast --win 0.9 --ending slayer", "")[0]["health"], 40);
}

#[test]
fn a_blind_reader_counts_endings_and_gives_up_in_a_dead_end() {
    let folder = story(&format!(
        "{FERRY}\n[[rooms.quay.choices]]\nlabel = 'Dive'\ngo = 'well'
        [[rooms.well.choices]]\nlabel = 'Shout'\n[[rooms.well.choices]]\nlabel = 'Wish'\nwhen = 'gold == 9'"
    ));
    let arguments = "simulate dungeon d.toml --policy random --games 400 --seed 1";
    let tally = folder.json(arguments, "").remove(0);
    let count = |value: &serde_json::Value| value.as_u64().unwrap();
    let [across, ferryman, home] = ["across", "ferryman", "home"].map(|id| count(&tally["endings"][id]));
    assert_eq!((across, home), (count(&tally["wins"]), 0));
    assert!(ferryman > across && across + ferryman + count(&tally["unfinished"]) == 400, "{tally}");
    assert_eq!(tally["choices"][0], json!({ "room": "quay", "label": "Hail the boat", "seen": 400 }));
    assert_has(
        &folder.run(arguments, "", 0).out,
        &["How it ends:", "well  Wish    never", "Where games are lost"],
    );
}

#[test]
fn the_map_shows_where_choices_lead_and_a_game_keeps_that_back() {
    let folder = story(&FERRY.replace("Pay him", "Pay <him>"));
    let out = folder.run("map d.toml", "", 0).out;
    assert_has(
        &out,
        &[
            "┃",
            "%",
            "┌end",
            "» Pay <him>: to Island",
            "■ Land: ending across (win), on a pass",
            "north to keep, if not warned",
        ],
    );
    assert!(!out.contains("goal"), "{out}");
    folder.run("map d.toml -o map.svg", "", 0);
    assert_has(&folder.read("map.svg"), &["Pay &lt;him&gt;: to Island", ">if not warned<", ">END<"]);

    let replies = folder.json("dungeon d.toml", "map\nc1\n1\nmap\n");
    assert!(
        !replies[1]["text"].as_str().unwrap().contains("choice") && replies[1]["map"][0]["leads"].is_null()
    );
    assert_eq!(replies[4]["map"][0]["leads"][0]["to"], json!({ "room": "island" }));
    assert!(replies[4]["map"][1]["leads"].is_null(), "{}", replies[4]);
}

#[test]
fn rooms_that_a_choice_leads_to_lie_below_it_on_its_floor() {
    let folder = Folder::with_dungeon(
        "variables.coins = { start = 1, show = true }\nrooms.a.exits.down = 'quay'\nrooms.z = {}
        rooms.quay.choices = [{ label = 'Sail', cost = { coins = 1 }, go = 'beach' }]\nrooms.beach.exits.north = 'z'",
    );
    let out = folder.run("map d.toml", "", 0).out;
    let order = ["Starting floor", "1 floor down", " quay  ", " z  ", " beach  "];
    assert!(order.map(|words| out.rfind(words).unwrap()).is_sorted(), "{out}");
    assert!(out.contains('┃') && !out.contains("a choice leads from"), "{out}");
    assert_has(&transcript(&folder, "d\nc1\n"), &["Sail (1 coin)", "You lose 1 coin, and have 0."]);
}

#[test]
fn a_gamebook_reads_down_one_narrow_sheet() {
    let go = |to: usize| format!("{{ label = 'Turn to {to}', go = 'p{}' }}", to.min(360));
    let passage = |at: usize| match at % 3 {
        0 => format!("rooms.p{at}.choices = [{}, {}]\n", go(at + 1), go(at + 2)),
        fork => format!("rooms.p{at}.choices = [{}]\n", go(at + 3 - fork)),
    };
    let passages = String::from_iter((0..360).map(passage));
    let out = story(&format!("title = 'Book'\nstart = 'p0'\ngoal = 'p360'\nrooms.p360 = {{}}\n{passages}"))
        .run("map d.toml", "", 0)
        .out;
    assert_eq!((out.matches('┌').count(), out.matches("a choice leads from").count()), (361, 0), "{out}");
    assert!(out.lines().all(|line| line.chars().count() < 80), "{out}");
}
