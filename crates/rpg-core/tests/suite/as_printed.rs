//! Files as people write them: figures as a stat block prints them, and advice that works when it is followed.

use rpg_core::dice::Roll;
use rpg_core::dungeon::{Dungeon, Input};
use rpg_core::encounter::Encounter;
use rpg_core::monster::Bestiary;
use rpg_core::{Fault, Playthrough, Setup, dice::SeededDice};

/// Ann and a brute, who has these keys.
fn duel(ann: &str, brute: &str) -> String {
    format!(
        "title = 'T'\nfoes = ['brute']\n[[party]]\nname = 'Ann'\nhealth = 9\nattack = '1d8+3'\n{ann}\n[monsters.brute]\n{brute}"
    )
}

fn read(text: &str) -> Result<Encounter, String> {
    Encounter::from_toml(text, &Bestiary::standard()).map_err(|faults| faults.to_string())
}

fn room(keys: &str) -> Result<Dungeon, String> {
    let text =
        format!("title = 'T'\nstart = 'a'\ngoal = 'z'\nrooms.z = {{}}\n[rooms.a]\nexits.north = 'z'\n{keys}");
    Dungeon::from_toml(&text, &Bestiary::standard()).map_err(|faults| faults.to_string())
}

fn skill(keys: &str) -> String {
    duel(&format!("skills = [{{ name = 'S', {keys} }}]"), "health = 9\nattack = 1")
}

#[track_caller]
fn sound(text: &str) -> Encounter {
    let encounter = read(text).unwrap();
    assert_eq!(encounter.warnings(), [], "{text}");
    encounter
}

#[test]
fn numbers_are_read_as_printed() {
    let plain = sound(&duel("to_hit = -1", "health = 59\nattack = 1\narmor = 15\nto_hit = 7"));
    for (health, armor, to_hit) in [
        ("hp = '59 (7d10 + 21)'", "ac = '15 (natural armor, shield)'", "'+7'"),
        ("health = 'HP 59 (7d10+21)'", "armor = '15 (18 with *mage armor*)'", "'+7 to hit,'"),
        ("health = '59 hit points'", "armour = 'Armor Class 15'", "'+7 (with Advantage at night)'"),
    ] {
        let brute = format!("{health}\nattack = 1\n{armor}\nto_hit = {to_hit}");
        assert_eq!(sound(&duel("to_hit = '\u{2212}1'", &brute)), plain);
    }
    assert_eq!(sound(&skill("damage = 1, uses = '3/Day'")), sound(&skill("damage = 1, uses = 3")));
}

#[test]
fn rolls_are_read_as_printed() {
    for (printed, roll) in [
        ("10 (2d6 + 3) slashing plus 7 (2d6) fire damage", "2d6+2d6+3"),
        ("*Hit:* 5 (1d6+2) Piercing damage.", "1d6+2"),
        ("1 piercing damage plus 2 (1d4) poison damage", "1d4+1"),
        ("1 (1d4 \u{2212} 1) bludgeoning damage", "1d4-1"),
        ("1d8+3 slashing + d6 lightning or thunder damage", "1d8+1d6+3"),
        ("7 (2d6) + 3 (1d6)", "2d6+1d6"),
        ("4d6kh3 damage", "4d6kh3"),
        ("11 (2d8 + 2) hit points", "2d8+2"),
    ] {
        let encounter = sound(&duel("", &format!("health = 9\nattack = '{printed}'")));
        assert_eq!(encounter.foes()[0].stats().attack().to_string(), roll);
    }
    assert_eq!(room("effect = '-7 (2d6) fire damage'"), room("effect = '-2d6'"));
}

#[test]
fn chances_are_read_with_or_without_quotes() {
    let plain = sound(&skill("damage = 1, hit = 0.55"));
    for chance in ["55%", "'55%'", ".55", "'.55'", "'0.55'", "55.0 %", "'11/20'"] {
        assert_eq!(sound(&skill(&format!("hit = {chance}, damage = 1"))), plain, "{chance}");
    }
    assert_eq!(room("loot = 5% # rare\nname = '5%'"), room("loot = 0.05\nname = '5%'"));
    for wrong in ["155%", "'-5%'", "55", "'nan'", "'%'"] {
        assert!(room(&format!("loot = {wrong}")).unwrap_err().contains("must be a chance"), "{wrong}");
    }
}

#[test]
fn advice_works_when_it_is_followed() {
    for (wrong, advice, right) in [
        ("health = 59 (7d10 + 21)", "`\"59 (7d10 + 21)\"`", "health = \"59 (7d10 + 21)\""),
        ("health = 7d10+21", "write its average, 59", "health = 59"),
        ("health = '14 (hide), 11 while prone'", "such as 14", "health = 14"),
        ("hit_points = 5", "did you mean `health`?", "health = 5"),
        ("HP = 5", "did you mean `health`?", "health = 5"),
        ("hp = 5\nproper = yes", "must be true or false", "hp = 5\nproper = true"),
        (
            "hp = 5\nmoves = [{ damage = attack }]",
            "`\"attack\"`",
            "hp = 5\nmoves = [{ damage = \"attack\" }]",
        ),
    ] {
        let said = read(&duel("", &format!("attack = 1\n{wrong}"))).unwrap_err();
        assert!(said.contains(advice) && said.lines().count() == 1, "{said}");
        sound(&duel("", &format!("attack = 1\n{right}")));
    }
    for (wrong, advice) in [
        ("damage = 1, dc = 15", "save = \"dex 15\""),
        ("damage = 1, save = 11", "an ability and a DC"),
        ("damage = 1, hit = 'DC 13'", "save = \"dex 13\""),
        ("damage = '2d6 slasing'", "did you mean `slashing`?"),
        ("damage = '5 (1d6+2) piercing damage, or 6 (1d8+2) with two hands'", "write \"1d6+2\""),
        ("damage = '2d6 twice'", "cannot say `twice`"),
        ("damage = '2(1d6+1)'", "\"2d6+2\""),
    ] {
        let said = read(&skill(wrong)).unwrap_err();
        assert!(said.contains(advice), "{said}");
    }
    assert!(!read(&duel("dc = 13", "hp = 1\nattack = 1")).unwrap_err().contains("`ac`"));
    assert!(room("effect = '7 (2d6) fire damage'").unwrap_err().contains("write \"-2d6\""));
}

#[test]
fn several_attacks_are_led_to_a_combo() {
    for wrong in ["attacks = 2", "attacks = [{ name = 'Bite' }]", "Multiattack = true", "combo = ['a', 'b']"]
    {
        let brute = "hp = 5\nattack = 1\n";
        let sides: [&dyn Fn(&str) -> String; 2] =
            [&|keys| duel(keys, brute), &|keys| duel("", &format!("{brute}{keys}"))];
        for file in sides {
            let said = read(&file(wrong)).unwrap_err();
            sound(&file(said.split_once("as in ").expect(&said).1));
        }
    }
    assert!(read(&duel("", "hp = 5\nattacks = '1d6'")).unwrap_err().contains("did you mean `attack`?"));
}

#[test]
fn what_could_mean_two_things_gets_a_warning_that_either_meaning_ends() {
    let brute = |keys: &str| duel("", &format!("health = 9\n{keys}"));
    let armored = |keys: &str| duel("armor = 16", &format!("health = 9\nattack = 1\n{keys}"));
    let moves = |keys: &str, more: &str| brute(&format!("{keys}\nmoves = [{{ damage = '2d6' }}, {more}]"));
    let goblin = |keys: &str| armored("").replace("'brute'", &format!("{{ kind = 'goblin', {keys} }}"));
    let breath = |keys: &str, more: &str| {
        moves(
            &format!("attack = 0\n{keys}"),
            &format!("{{ name = 'Fire', damage = 9, recharge = 5, {more} }}"),
        )
    };
    let cases = [
        ("`recharge`", breath("", ""), [breath("tactics = true", ""), breath("", "weight = 1")]),
        ("`brute` has no `to_hit`", armored(""), [armored("to_hit = 4"), armored("to_hit = 'sure'")]),
        ("`Goblin` has no `to_hit`", goblin("count = 2"), [goblin("to_hit = 4"), goblin("to_hit = 'sure'")]),
        (
            "uses its `attack`",
            moves("attack = 3", ""),
            [moves("attack = 0", ""), moves("attack = 3", "{ damage = 'attack' }")],
        ),
        (
            "`half_on_miss`",
            skill("damage = 4, hit = 1, half_on_miss = true"),
            [skill("damage = 4, hit = 0.55, half_on_miss = true"), skill("damage = 4")],
        ),
        (
            "damage = \"1d8+3\"",
            skill("damage = 'attack', to_hit = 3, critical = 0.1"),
            [skill("damage = 'attack', to_hit = 3"), skill("damage = '1d8+3', hit = 0.6, critical = 0.1")],
        ),
        (
            "write \"2d6\" for the dice, or 70",
            brute("attack = '70 (2d6)'"),
            [brute("attack = '2d6'"), brute("attack = 70")],
        ),
        (
            "write 70 or 7",
            duel("", "attack = 1\nhp = '70 (2d6)'"),
            [70, 7].map(|hp| duel("", &format!("attack = 1\nhp = {hp}"))),
        ),
        ("\"3d4+3\"", brute("attack = '3(1d4+1)'"), [brute("attack = '1d4+1'"), brute("attack = '3d4+3'")]),
    ];
    for (words, doubtful, meanings) in cases {
        let encounter = read(&doubtful).unwrap();
        let said = Vec::from_iter(encounter.warnings().iter().map(Fault::message));
        assert!(said.len() == 1 && said[0].contains(words), "{words}: {said:?}");
        assert_ne!(sound(&meanings[0]), sound(&meanings[1]));
    }
    sound(&armored("moves = [{ damage = 'attack', to_hit = 3 }]"));
    sound(&(skill("damage = 4, hit = 1, half_on_miss = true") + "\ndodge = 0.5"));
}

#[test]
fn a_dungeon_gets_the_same_warnings() {
    for (keys, words) in [
        ("monsters = [{ kind = 'troll', ac = 15 }]", "has no `to_hit`"),
        ("monsters = ['troll']\n[hero]\narmor = 15", "`Troll` has no `to_hit`"),
        ("items = [{ name = 'Bomb', use = { damage = 9, half_on_miss = true } }]", "`half_on_miss`"),
        ("effect = '-70 (2d6)'", "whose average is not 70"),
    ] {
        let dungeon = room(keys).unwrap();
        assert!(matches!(dungeon.warnings(), [only] if only.message().contains(words)), "{keys}");
    }
}

#[test]
fn the_built_in_games_leave_no_doubt() {
    assert_eq!(Encounter::toll_bridge().warnings(), []);
    assert_eq!([Dungeon::classic().warnings(), Dungeon::late_checkout().warnings()].concat(), []);
}

#[test]
fn a_roll_stays_as_it_was_written() {
    let text = duel("", "health = 9\nattack = '4-11'")
        .replace("'brute'", "'brute', { kind = 'goblin', attack = '1d5' }");
    let encounter = sound(&text);
    let saved = Playthrough::new(&encounter, 1).to_json().unwrap();
    for written in [encounter.to_toml().unwrap(), saved] {
        assert!(["\"1d8+3\"", "\"4-11\"", "\"1d5\""].iter().all(|roll| written.contains(roll)), "{written}");
    }
    assert_eq!(Roll::parse("1d8+3"), Roll::parse("4-11"));
}

#[test]
fn a_missing_comma_is_marked_where_it_belongs() {
    for rows in ["'Rope' # one\n\n'Key'", "{ name = 'Rope' }\n  { name = 'Key' },"] {
        let said = room(&format!("items = [\n{rows}\n]")).unwrap_err();
        assert_eq!(said, "line 8: this is not valid TOML: a comma is missing after this; add `,`");
    }
}

#[test]
fn curly_quotes_are_named_beside_straight_ones() {
    for name in ["“Rope”", "\"Rope”", "“Old Rope\"", "‘Rope’"] {
        let said = room(&format!("items = [{{ name = {name}, description = \"Long.\" }}]")).unwrap_err();
        assert!(said.lines().next().unwrap().contains("curly quotes"), "{said}");
    }
    for items in ["{ name = \"Rope”, description=\"Long\" }", "\"Rope”, \"Key\""] {
        assert!(room(&format!("items = [{items}]")).unwrap_err().contains("curly quotes"), "{items}");
    }
    assert!(!room("name = \"“Hall”\" 3").unwrap_err().contains("curly"));
}

#[test]
fn other_verbs_work_as_their_synonyms_and_hide_no_exit() {
    let dungeon = room("items = ['Note']\nexits.east = { to = 'z', name = 'grab rope' }").unwrap();
    let game = dungeon.start(&mut SeededDice::new(1));
    for (line, usual) in [
        ("grab note", "take note"),
        ("get all", "take all"),
        ("Inspect note", "x note"),
        ("read the note", "x note"),
        ("grab rope", "east"),
    ] {
        let input: Input = game.interpret(line).unwrap();
        assert_eq!(input, game.interpret(usual).unwrap(), "{line}");
    }
}
