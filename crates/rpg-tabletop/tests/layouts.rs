//! One block reads the same however it is laid out, and however copying has damaged it.

use rpg_core::dice::{Dice, Roll, SeededDice};
use rpg_core::monster::{DataMonster, Monster};
use rpg_tabletop::{Block, MOST_BYTES, MOST_ENTRIES, read};

const HOUND: &str = include_str!("blocks/hound.txt");
const SCORES: &str = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 15 (+2) 6 (-2) 12 (+1) 8 (-1)";

#[track_caller]
fn one(text: &str) -> Block {
    let mut blocks = read(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(blocks.len(), 1, "{text}");
    blocks.remove(0)
}

#[track_caller]
fn assert_is_the_hound(text: &str) {
    let (found, clean) = (one(text), one(HOUND));
    assert_eq!(found.monster.to_toml(), clean.monster.to_toml(), "{text}");
    assert_eq!(found.ignored, clean.ignored, "{text}");
}

/// As a PDF's column has it, with each long word that does not fit broken by a mark.
fn wrapped(text: &str, width: usize, hyphen: Option<char>) -> String {
    let mut column = String::new();
    for line in text.lines() {
        let mut used = 0;
        for mut word in line.split(' ') {
            let is_long = word.len() > 6 && word.chars().all(char::is_alphabetic);
            if used > 0 && used + 1 + word.len() > width {
                if let Some(hyphen) = hyphen.filter(|_| is_long && used + 5 <= width) {
                    column.extend([" ", &word[..3], &hyphen.to_string()]);
                    word = &word[3..];
                }
                column.push('\n');
                used = 0;
            }
            column.extend([if used > 0 { " " } else { "" }, word]);
            used += usize::from(used > 0) + word.len();
        }
        column.push('\n');
    }
    column
}

#[test]
fn the_plain_block_has_these_keys() {
    let hound = one(HOUND);
    assert_eq!(hound.monster.to_toml().trim(), include_str!("blocks/hound.toml").trim());
    assert_eq!(hound.ignored, ["Keen Smell"]);
    assert_eq!((hound.challenge.as_deref(), hound.line), (Some("3"), 1));
}

#[test]
fn markdown_and_the_newer_edition_read_the_same() {
    assert_is_the_hound(include_str!("blocks/hound.md"));
    assert_is_the_hound(include_str!("blocks/hound-newer.txt"));
}

#[test]
fn a_homebrewers_quotation_reads_the_same() {
    let quoted = String::from_iter(include_str!("blocks/hound.md").lines().map(|line| format!("> {line}\n")));
    assert_is_the_hound(&format!(
        "___\n{}\nThe trap here deals 2d6 damage.\n",
        quoted.replace("> **", "> - **").replace("- ***", "***")
    ));
}

#[test]
fn a_column_of_any_width_reads_the_same() {
    for text in [HOUND, include_str!("blocks/hound-newer.txt")] {
        for width in (36..=100).step_by(3) {
            [None, Some('-'), Some('\u{ad}')]
                .into_iter()
                .for_each(|mark| assert_is_the_hound(&wrapped(text, width, mark)));
        }
    }
}

#[test]
fn odd_characters_read_the_same() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n"),
        ("fi", "ﬁ"),
        ("'", "’"),
        ("-", "–"),
        ("(-", "(−"),
        ("-", "-\u{ad}\u{2010}\u{2011}"),
        ("-foot", "- foot"),
        (" ", "\u{a0}"),
        (" ", "\t\r \u{a0}"),
        ("damage", "dam\u{ad}age"),
        (" + ", "+"),
        (" ft.", "ft."),
        ("Armor Class", "Armour Class:"),
        ("Actions\n", "ACTIONS\n"),
        ("Actions\n", ""),
        ("Bite. ", "Bite: "),
        ("\nActions", "\nSystem Reference Document 5.1 261\nActions"),
        ("Bog Hound", "\u{feff}Bog Hound"),
    ];
    for (clean, odd) in changes {
        assert!(HOUND.contains(clean), "{clean}");
        assert_is_the_hound(&HOUND.replacen(clean, odd, if clean == "Actions\n" { 1 } else { usize::MAX }));
    }
}

#[test]
fn a_table_of_abilities_may_have_any_usual_shape() {
    let tables = [
        "STR\n16 (+3)\nDEX\n14 (+2)\nCON\n15 (+2)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n8 (-1)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n16 (+3)\n14 (+2)\n15 (+2)\n6 (-2)\n12 (+1)\n8 (-1)",
        "STR 16 (+3), DEX 14 (+2), CON 15 (+2), INT 6 (-2), WIS 12 (+1), CHA 8 (-1)",
        "Str 16 Dex 14 Con 15 Int 6 Wis 12 Cha 8",
        "STR DEX CON\n16 (+3) 14 (+2) 15 (+2)\nINT WIS CHA\n6 (-2) 12 (+1) 8 (-1)",
        "| | STR | DEX | CON | INT | WIS | CHA |\n|-|-|\n| Score | 16 | 14 | 15 | 6 | 12 | 8 |\n| Mod | +3 | +2 | +2 | -2 | +1 | -1 |",
        "|STAT|SCORE|MOD|SAVE|\n|STR|16|+3|+3|\n|DEX|14|+2|+2|\n|CON|15|+2|+2|\n|INT|6|-2|-2|\n|WIS|12|+1|+1|\n|CHA|8|-1|-1|",
        "<table><tr><th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>\n\
         <tr><td>16</td><td>14</td><td>15</td><td>6</td><td>12</td><td>8</td></tr></table>",
        "16 (+3) 14 (+2) 15 (+2) 6 (-2) 12 (+1) 8 (-1)",
    ];
    tables.into_iter().for_each(|table| assert_is_the_hound(&HOUND.replace(SCORES, table)));
    assert_eq!(one(&HOUND.replace(SCORES, "")).left_out()[0].name, "Ability scores");
}

#[test]
fn prose_between_blocks_is_passed_over() {
    let prose =
        "\nBog hounds hunt in the reeds. Nobody tames them.\n\nThe Old Mill\n\nA miller lives here.\n\n";
    let text = format!(
        "Chapter One\n\nIt rains.\n\n{HOUND}{prose}{}{prose}",
        HOUND.replace("Bog Hound", "Fen Hound")
    );
    let blocks = read(&text).unwrap();
    let found =
        Vec::from_iter(blocks.iter().map(|block| (block.monster.name(), block.line, block.left_out().len())));
    assert_eq!(found, [("Bog Hound", 5, 0), ("Fen Hound", 12 + HOUND.lines().count(), 0)]);
}

#[test]
fn a_paragraph_of_rules_after_the_last_entry_is_a_part_of_it() {
    let hound = one(&format!("{HOUND}\nThe attacker then rolls on the table of woes.\n"));
    assert_eq!(hound.left_out()[0].clause, "The attacker then rolls on the table of woes");
}

#[test]
fn unknown_fields_and_sections_are_left_out() {
    let text = HOUND.replace("Senses", "Damage Threshold 10\nSenses")
        + "Lair Actions\nMud. The hound makes one bite attack.\n";
    assert_eq!(
        Vec::from_iter(one(&text).left_out().iter().map(|each| &*each.name)),
        ["Damage Threshold 10", "Mud"]
    );
}

#[test]
fn each_fault_has_its_line_and_cause() {
    let without = |start: &str| {
        String::from_iter(
            HOUND.lines().filter(|line| !line.starts_with(start)).map(|line| format!("{line}\n")),
        )
    };
    let faults = [
        (without("Armor"), 1, "has no armor class"),
        (without("Hit Points"), 1, "has no hit points"),
        (without("Bog Hound"), 1, "has no name"),
        (without("Claw."), 17, "the multiattack names `claw`, which is no attack"),
        (
            HOUND.replace("three attacks: one with its bite and two with its claws", "two ranged attacks"),
            17,
            "names no attack",
        ),
        (HOUND.replace(" 8 (-1)", ""), 6, "a score for each of the six"),
        (HOUND.replace("Points 45", "Points 0"), 1, "health must be from 1"),
        (HOUND.replace("on smell", &"on smell and ".repeat(MOST_BYTES / 10)), 1, "at most 32768 bytes"),
        (
            HOUND.to_owned() + &"Sulk. The hound sulks.\n".repeat(MOST_ENTRIES),
            1,
            "at most 60 traits and actions",
        ),
        ("A dark and stormy night.".into(), 1, "no stat block"),
        (format!("\n\n{HOUND}\n{}", without("Armor")), 4 + HOUND.lines().count(), "has no armor class"),
    ];
    for (text, line, cause) in faults {
        let error = read(&text).unwrap_err();
        assert!(
            error.line() == Some(line) && error.message().contains(cause),
            "{error}, and not {line}: {cause}"
        );
    }
}

#[test]
fn long_prose_does_not_count_towards_a_blocks_size() {
    assert_is_the_hound(&format!("{HOUND}\n{}", "It rains on the fen all day.\n\n".repeat(MOST_BYTES / 10)));
}

#[test]
fn a_block_that_is_cut_and_spliced_is_read_or_refused() {
    let text = [HOUND, include_str!("blocks/hound-newer.txt"), include_str!("blocks/hound.md")].concat();
    let (pieces, mut dice) = (Vec::from_iter(text.split_inclusive([' ', '\n'])), SeededDice::new(7));
    let mut read_well = 0;
    for _ in 0..300 {
        let mut spliced = Vec::from_iter(HOUND.split_inclusive([' ', '\n']));
        for _ in 0..4 {
            let mut below = |count: usize| dice.roll(Roll::range(0, count as u32 - 1).unwrap()) as usize;
            let (at, from) = (below(spliced.len() - 4), below(pieces.len() - 12));
            spliced.splice(at..at + below(4), pieces[from..from + below(12)].iter().copied());
        }
        for block in read(&spliced.concat()).unwrap_or_default() {
            assert_eq!(DataMonster::all_from_toml(&block.monster.to_toml()).unwrap(), [block.monster]);
            read_well += 1;
        }
    }
    assert!(read_well > 150, "{read_well}");
}
