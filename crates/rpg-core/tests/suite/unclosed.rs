//! A bracket or quote that is left open is reported where it opens, and alone.

use rpg_core::dungeon::Dungeon;
use rpg_core::monster::Bestiary;

const SPREAD: &str = r#"title = "T"
start = "a"
goal = "z"
[rooms.a]
description = """
[A sign] says { and ".
"""
exits = {
  north = { to = "z", name = 'the [ gate' }, # a ] in a comment
  east = "b",
}
monsters = [
  { kind = "troll", drops = ["Rope \"A\""] },
  "goblin",
]
[rooms.b]
description = """
Bare."""
[rooms.z]
[[loot]]
name = "Coin"
"#;

fn lines_at_fault(text: &str) -> Vec<usize> {
    let faults = Dungeon::from_toml(text, &Bestiary::standard()).unwrap_err();
    faults.as_slice().iter().map(|fault| fault.line().unwrap()).collect()
}

#[test]
fn each_slip_is_one_error_on_the_line_that_opened_it() {
    assert_eq!(Dungeon::from_toml(SPREAD, &Bestiary::standard()).unwrap().rooms().len(), 3);
    for (right, wrong, line, cause) in [
        ("\"T\"", "\"T", 1, "a quote is not closed"),
        ("\"T\"", "\"T\\\"", 1, "a quote is not closed"),
        ("\"T\"", "\"Two\nlines\"", 1, "several lines"),
        ("[rooms.a]", "[rooms.a", 4, "add the missing `]`"),
        ("[rooms.a]", "[rooms.a}", 4, "a `]` before the `}`, or in its place"),
        (".\n\"\"\"", ".", 5, "add the missing `\"\"\"`"),
        ("\n}", "", 8, "add the missing `}`"),
        ("\n}", "\n]", 8, "a `}` before the `]`"),
        ("gate' }", "gate'", 9, "add the missing `}`"),
        ("gate' }", "gate }", 9, "a quote is not closed"),
        ("\n]", "", 12, "add the missing `]`"),
        ("\"] }", "\" }", 13, "a `]` before the `}`"),
        ("\"] }", "\"]", 13, "a `}` before the `]`"),
        ("\"] }", "\"] ]", 13, "a `}` before the `]`"),
        ("\"goblin\"", "\"goblin", 14, "a quote is not closed"),
        ("Bare.\"\"\"", "Bare.\"\"", 17, "add the missing `\"\"\"`"),
        ("[[loot]]", "[[loot]", 20, "add the missing `]`"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = SPREAD.replacen(right, wrong, 1).replace('\n', line_end);
            let said = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap_err().to_string();
            assert!(lines_at_fault(&text) == [line] && said.contains(cause), "{wrong}: {said}");
        }
    }
}

#[test]
fn any_line_that_loses_its_last_mark_is_the_one_reported() {
    let lines: Vec<_> = include_str!("../fixtures/v2/dungeons/barrow.toml").lines().collect();
    let closed =
        lines.iter().enumerate().filter(|(_, line)| line.len() > 3 && line.ends_with([']', '}', '"']));
    assert!(closed.clone().count() > 20);
    for (at, line) in closed {
        let mut cut = lines.clone();
        cut[at] = &line[..line.len() - 1];
        assert_eq!(lines_at_fault(&cut.join("\n")), [at + 1], "{line}");
    }
}

#[test]
fn slips_under_other_headers_are_still_reported() {
    let text = SPREAD.replace("start =", "start").replace("\n}", "\n").replace("[rooms.z]", "[rooms.z");
    assert_eq!(lines_at_fault(&text), [2, 8, 19]);
}

#[test]
fn a_closer_too_many_does_not_report_the_opener() {
    assert_eq!(lines_at_fault(&SPREAD.replace("\"] }", "\"] }}"))[0], 13);
}
