//! `import`, and files that use the SRD.

use serde_json::{Value, json};

use crate::Folder;

const HOUND: &str = "Bog Hound
Medium beast, unaligned
Armor Class 13
Hit Points 9 (2d8)
Speed 40 ft.
STR DEX CON INT WIS CHA
12 (+1) 15 (+2) 10 (+0) 3 (-4) 12 (+1) 6 (-2)
Challenge 1/4 (50 XP)
Keen Smell. The hound has advantage on Wisdom (Perception) checks that rely on smell.
Moon Howl. Whoever hears it swaps \"places\" with [their] shadow.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.
";

#[test]
fn what_import_writes_plays_as_the_block_does_on_either_side() {
    let folder = Folder::new();
    folder.write("blocks.txt", &format!("Some prose.\n\n{HOUND}\n{}", HOUND.replace("Class 13", "Class 11")));
    let wrote = folder.run("import blocks.txt -o kinds.toml", "", 0).err;
    assert_eq!(wrote, "Wrote kinds.toml: 2 fighters; something is left out of 2, under `left_out`.\n");
    let kinds = folder.read("kinds.toml");
    assert!(kinds.contains("without a map: Keen Smell\n[monsters.bog-hound-v2]"), "{kinds}");

    let sides = |fighter: &str| format!("title = 'T'\nparty = [{{ {fighter} }}]\nfoes = [{{ {fighter} }}]\n");
    folder.write("keys.toml", &(sides("kind = 'bog-hound'") + &kinds));
    folder.write("block.toml", &sides(&format!("block = '''\n{HOUND}'''")));
    let [keys, block] =
        ["keys", "block"].map(|name| folder.run(&format!("odds encounter {name}.toml --json"), "", 0));
    assert_eq!((keys.out, keys.err), (block.out, String::new()));
}

#[test]
fn import_reads_standard_input_and_gives_json() {
    let summary: Value = serde_json::from_str(&Folder::new().run("import - --json", HOUND, 0).out).unwrap();
    let hound = json!({ "name": "Bog Hound", "health": 9, "armor": 13, "ignored": ["Keen Smell"], "left_out": ["Moon Howl"] });
    assert_eq!(summary, json!({ "fighters": [hound] }));
}

#[test]
fn import_shows_a_faults_line_and_replaces_no_dungeon() {
    let folder = Folder::with_dungeon("rooms.a.exits.north = 'z'\nrooms.z = {}");
    folder.write("bad.txt", &format!("\r\n\r\n{}", HOUND.replace("Hit Points 9 (2d8)\n", "")));
    let said = folder.run("import bad.txt", "", 1).err;
    assert!(said.contains("bad.txt:3:") && said.contains("| Bog Hound"), "{said}");
    assert!(folder.run("import - -o d.toml", HOUND, 1).err.contains("--force"));
}

#[test]
fn a_dungeons_odds_list_what_is_left_out() {
    let lair = format!("rooms.a.exits.north = 'z'\nrooms.z.monsters = [{{ block = '''\n{HOUND}''' }}]");
    let odds = Folder::with_dungeon(&format!("hero = {{ health = 5, to_hit = 2, heals = 0 }}\n{lair}"))
        .run("odds dungeon d.toml", "", 0)
        .out;
    assert!(odds.contains("Best play wins") && odds.contains("Left out  Bog Hound: Moon Howl"), "{odds}");
}

#[test]
fn a_class_plays_saves_and_resumes_in_a_dungeon() {
    let folder = Folder::with_dungeon(
        "hero = { class = 'cleric', level = 3 }\nrooms.a = { monsters = [{ srd = 'zombie' }], exits.north = 'z' }\nrooms.z = {}",
    );
    assert_eq!(folder.run("check d.toml", "", 0).err, "");
    let shown =
        folder.run("dungeon d.toml --seed 1", "attack\nuse guiding bolt at level 2\nsave s.json\n", 0).out;
    assert!(shown.contains("initiative") && shown.contains("1st 4/4   2nd 2/2"), "{shown}");
    assert!(folder.run("resume s.json", "", 0).out.contains("2nd 1/2"));
}
