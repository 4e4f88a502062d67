//! Stories in files: what is read, what is refused and why, and what is written.

use rpg_core::dice::Chance;
use rpg_core::dungeon::{Choice, Direction, Dungeon, Ending, Exit, Item, Outcome, Room, Variable};
use rpg_core::monster::Bestiary;
use rpg_core::outline::Outline;
use rpg_core::{Game, Playthrough};

use crate::story_save::TOLL;
use crate::support::{dungeon, dungeon_text};

fn read(text: &str) -> Result<Dungeon, String> {
    Dungeon::from_toml(text, &Bestiary::standard()).map_err(|faults| faults.to_string())
}

/// It goes on from line 10, in the table of the first room.
const PRELUDE: &str = "variables = { gold = 5, warned = false }
endings.home = {}
rooms.z.exits.south = 'a'
rooms.z.items = [{ name = 'Axe', attack = 1 }]

[rooms.a]
";
/// Its second choice goes on from line 15.
const CHOICES: &str =
    "[[rooms.a.choices]]\nlabel = 'Leave'\nending = 'home'\n[[rooms.a.choices]]\nlabel = 'Knock'\n";

fn in_a_room(lines: &str) -> Result<Dungeon, String> {
    read(&dungeon_text(&format!("{PRELUDE}{lines}")))
}

fn in_a_choice(lines: &str) -> Result<Dungeon, String> {
    in_a_room(&format!("{CHOICES}{lines}"))
}

/// That there is one error, on a line, and that it holds some words.
#[track_caller]
fn assert_refused(result: Result<Dungeon, String>, line: usize, cause: &str) {
    let faults = result.map(drop).expect_err(cause);
    let errors = Vec::from_iter(faults.lines().filter(|fault| !fault.contains(": warning: ")));
    let is_it = |error: &str| error.starts_with(&format!("line {line}: ")) && error.contains(cause);
    assert!(matches!(errors[..], [only] if is_it(only)), "wanted line {line}: {cause}\n{faults}");
}

#[test]
fn a_file_says_what_the_builder_does() {
    let file = dungeon(
        "variables = { warned = false, gold = { start = 5, max = 9, show = true } }
        endings.home = { text = ['Home.', { when = 'warned', text = 'Late.' }], wins = false }
        rooms.z = {}
        [rooms.a]
        description = ['Rain.', { when = 'warned', text = 'Bells.' }]
        scenery = { well = 'Dry.' }
        items = [{ name = 'Idol', set = { warned = true }, add = { gold = 1 } }]
        exits.north = { to = 'z', when = 'gold > 0', blocked = 'Shut.' }
        on_entry = [{ once = true, test = 0.5, dismiss = true }]
        on_clear = [{ text = 'Quiet.' }]
        [[rooms.a.choices]]
        label = 'Hail'
        when = 'has(Idol)'
        cost = { gold = 3 }
        test = '2d6 >= 8'
        take = ['Idol']
        give = ['Oar']
        effect = -1
        choices = [{ label = 'Row', ending = 'home' }]
        otherwise = { go = 'z' }",
    );
    let row = Choice::new("Row").then(Outcome::new().ending("home"));
    let hail = Choice::new("Hail").when("has(Idol)").costing("gold", 3).with_test("2d6 >= 8");
    let hail = hail.then(Outcome::new().take("Idol").give(Item::new("Oar")).effect(-1).choice(row));
    let room = Room::new("a")
        .with_description("Rain.")
        .with_description_when("warned", "Bells.")
        .with_scenery("well", "Dry.")
        .with_item(Item::new("Idol").set("warned", true).add("gold", 1))
        .with_passage(Exit::new(Direction::North, "z").when("gold > 0").blocked("Shut."))
        .on_entry(Choice::event().once().with_chance(Chance::percent(50)).then(Outcome::new().dismiss()))
        .on_clear(Choice::event().then(Outcome::new().tell("Quiet.")))
        .with_choice(hail.otherwise(Outcome::new().go("z")));
    let built = Dungeon::builder("Trial")
        .start("a")
        .goal("z")
        .variable(Variable::flag("warned", false))
        .variable(Variable::counter("gold", 5).with_max(9).shown())
        .ending(Ending::new("home").tell("Home.").tell_when("warned", "Late.").losing())
        .room(Room::new("z"))
        .room(room);
    assert_eq!(built.build(), Ok(file));
}

#[test]
fn short_forms_mean_the_long_ones() {
    for (short, long) in [
        ("take = 'Axe'", "take = ['Axe']"),
        ("give = 'Key'", "give = [{ name = 'Key' }]"),
        ("give = { name = 'Key' }", "give = ['Key']"),
        ("when = true", "when = 'true'"),
        ("test = '50%'", "test = 0.5"),
        ("test = 50%", "test = '1 in 2'"),
        ("test = '1/3'", "test = '1 in 3'"),
        ("test = 0.5\notherwise = 'No.'", "test = 0.5\notherwise = { text = ['No.'] }"),
        ("text = { when = 'warned', text = 'Hm.' }", "text = [{ when = 'warned', text = 'Hm.' }, '']"),
        ("choices = 'Nod'", "choices = [{ label = 'Nod' }]"),
        ("[rooms.a.on_entry]\ntext = 'Hm.'", "[[rooms.a.on_entry]]\ntext = 'Hm.'"),
        ("[rooms.b]\non_entry = 'Hm.'", "[rooms.b]\non_entry = [{ text = 'Hm.' }]"),
    ] {
        assert_eq!(in_a_choice(short).expect(short), in_a_choice(long).expect(long), "{short}");
    }
    let top = |lines| dungeon(&format!("rooms.a.exits.up = 'z'\nrooms.z = {{}}\n{lines}"));
    assert_eq!(top("variables.gold.max = 9"), top("variables.gold = { start = 0, max = 9 }"));
    assert_eq!(top("endings.home = 'Home.'"), top("endings.home = { text = 'Home.', wins = true }"));
}

#[test]
fn signs_mean_the_words() {
    for (condition, holds) in [
        ("gold = 5", true),
        ("gold == 4 || !warned", true),
        ("!warned && gold != 5", false),
        ("NOT (warned OR gold <= 4)", true),
        ("warned = false", true),
        ("gold - 1 >= 2 + 3", false),
    ] {
        let story = in_a_choice(&format!("when = '{condition}'")).unwrap();
        assert_eq!(
            Playthrough::new(&story, 0).game().choice_labelled("knock").is_some(),
            holds,
            "{condition}"
        );
    }
}

#[test]
fn each_fault_of_a_choice_has_its_line_and_cause() {
    for (lines, cause) in [
        ("when = 'glod > 2'", "there is no variable `glod`; did you mean `gold`?"),
        ("set = { warnd = true }", "there is no variable `warnd`; did you mean `warned`?"),
        ("text = 'You have {glod}.'", "there is no variable `glod`; did you mean `gold`?"),
        ("when = 'has(Ax)'", "has the item `Ax`; did you mean `Axe`?"),
        ("take = 'Ax'", "has the item `Ax`; did you mean `Axe`?"),
        ("when = 'visited(zz)'", "unknown room, `zz`"),
        ("go = 'Z'", "a `go` is an unknown room, `Z`; did you mean `z`?"),
        ("ending = 'hom'", "there is no ending `hom`; did you mean `home`?"),
        ("when = 'warned > 1'", "`warned` is a flag, and not a counter"),
        ("add = { warned = 1 }", "`warned` is a flag, and not a counter"),
        ("cost = { warned = 1 }", "`warned` is a flag, and not a counter"),
        ("set = { warned = 3 }", "`warned` is a flag, so `set` it to true or false"),
        ("set = { gold = true }", "`gold` is a counter, so `set` it to a number"),
        ("when = 'gold'", "compares with nothing; write one such as `gold > 0`"),
        (
            "when = 'gold >'",
            "cannot read the condition `gold >`: a number or a variable is missing at its end",
        ),
        ("when = '(warned'", "`)` is missing at its end"),
        ("when = 'warned gold'", "expected `and`, `or` or its end at `gold`"),
        ("when = 3", "`when` must be a condition in quotes"),
        ("when = '1d6 > 3'", "a `when` cannot roll dice, as `1d6 > 3` does; make it a `test`"),
        ("test = '1d0 > 3'", "bad number or roll `1d0`"),
        ("test = '150%'", "must be a chance from 0 to 1"),
        ("dismiss = true", "`dismiss` needs `parley = true`"),
        ("go = 'z'\nending = 'home'", "an outcome has both `ending` and `go`"),
        ("go = 'z'\nchoices = ['Nod']", "an outcome has both `go` and `choices`"),
        ("ending = 'home'\nchoices = ['Nod']", "an outcome has both `ending` and `choices`"),
        ("choices = ['Nod', 'nod']", "two choices called `nod` are open at once"),
        ("choices = [{ text = 'Hm.' }]", "a choice needs a `label`"),
        ("choices = [3]", "a choice must be a table"),
        ("choices = [\"\\u001b[2J\"]", "holds the control character U+001B"),
        ("otherwise = { effect = -1 }", "`otherwise` needs a `test` that can fail"),
        ("set = 'warned'", "`set` must be a table, such as { warned = true }"),
        ("set = { warned = 'yes' }", "`warned` in `set` must be true, false or a whole number"),
        ("cost = 3", "`cost` must be a table, such as { gold = 3 }"),
        ("cost = { gold = -3 }", "`gold` in `cost` must be a whole number from 0 to 1000000"),
        ("text = [{ when = 'warned' }]", "a part of `text` needs `text`"),
        ("goto = 'z'", "unknown key `goto` in a choice; did you mean `go`?"),
        ("if = 'warned'", "unknown key `if` in a choice; did you mean `when`?"),
        ("description = 'A hall.'", "a room's keys go above its first choice"),
        ("exits.up = 'z'", "a room's keys go above its first choice"),
    ] {
        assert_refused(in_a_choice(lines), 15, cause);
    }
}

#[test]
fn each_fault_of_a_room_has_its_line_and_cause() {
    for (lines, line, cause) in [
        ("description = [\n'A hall.',\n'{glod}']", 12, "there is no variable `glod`"),
        ("description = [{ text = 'A hall.', when = 'warnd' }]", 10, "there is no variable `warnd`"),
        ("\neffect_text = '{glod}'", 11, "there is no variable `glod`"),
        ("scenery.well = '{glod}'", 10, "there is no variable `glod`"),
        ("scenery.well = 'Dry.'\nscenery.Well = 'Wet.'", 11, "the room's scenery has `Well` twice"),
        ("scenery = ['well']", 10, "`scenery` must be a table"),
        ("items = [{ name = 'Purse', add = { glod = 1 } }]", 10, "there is no variable `glod`"),
        ("exits.up.to = 'z'\nexits.up.when = 'true'\nexits.up.blocked = '{glod}'", 12, "no variable `glod`"),
        ("exits.up.to = 'z'\nexits.up.blocked = 'Shut.'", 11, "an exit with `blocked` needs a `when`"),
        ("exits.up = { to = 'z', cost = { gold = 1 } }", 10, "use the room's `choices`, with `go`"),
        ("exits.up = { to = 'z', name = 'Take the bribe' }", 10, "for something to do, use `choices`"),
        ("exits.'Take the bribe' = 'z'", 10, "for anything else to do, use `choices`"),
        ("ending = 'home'", 10, "put it inside on_entry = { … }"),
        ("[[rooms.a.on_entry]]\ngo = 'z'", 11, "an event has no `go`"),
        ("[[rooms.a.on_entry]]\ncost.gold = 1", 11, "an event has no `cost`"),
        ("[[rooms.a.on_entry]]\nlabel = 'Nod'", 11, "an event has no `label`"),
        ("[[rooms.a.on_clear]]\ndismiss = true", 11, "`dismiss` does nothing in `on_clear`"),
        ("[[choices]]\nlabel = 'Nod'", 10, "`choices` belong to a room"),
    ] {
        assert_refused(in_a_room(lines), line, cause);
    }
}

#[test]
fn each_fault_at_the_top_has_its_line_and_cause() {
    for (line, cause) in [
        ("victory = '{glod}'", "there is no variable `glod`"),
        ("defeat = '{glod}'", "there is no variable `glod`"),
        ("endings.home.text = '{glod}'", "there is no variable `glod`"),
        ("endings = ['home']", "`endings` must be a table"),
        ("variables.name = 'Bob'", "a variable must be true, false or a whole number"),
        ("variables.debt = -1", "a variable must be a whole number from 0 to 1000000"),
        ("variables.luck = { start = 9, max = 3 }", "starts at 9, which is over its `max` of 3"),
        ("variables.seen = { start = true, max = 3 }", "is a flag, so it has no `max`"),
        ("variables.door-open = false", "must be letters, digits and `_`"),
        ("variables.d6 = 0", "means something else in a condition"),
        ("variables.not = true", "means something else in a condition"),
    ] {
        let rest = format!("variables.gold = 1\nrooms.a.exits.up = 'z'\nrooms.z = {{}}\n{line}");
        assert_refused(read(&dungeon_text(&rest)), 7, cause);
    }
}

#[test]
fn a_story_needs_a_goal_or_an_ending_that_wins() {
    let story = |wins| {
        read(&format!("title = 'T'\nstart = 'a'\nendings.e.wins = {wins}\nrooms.a.on_entry.ending = 'e'"))
    };
    assert!(!story(true).unwrap().has_goal());
    assert_refused(story(false), 1, "or have an ending that wins");
}

#[test]
fn a_gift_by_name_alone_is_warned_of_if_another_item_has_more() {
    let warnings =
        |gift: &str| Vec::from_iter(in_a_choice(gift).unwrap().warnings().iter().map(ToString::to_string));
    assert!(
        matches!(&warnings("give = 'axe'")[..], [only] if only.starts_with("line 15: warning: this gives a plain `axe`"))
    );
    assert_eq!([warnings("give = { name = 'Axe' }"), warnings("give = 'Rope'")], [[""; 0]; 2]);
}

#[test]
fn braces_stay_in_a_file_with_no_variables() {
    let story = dungeon("rooms.a = { exits.up = 'z', on_entry = '{gold} {{x}}' }\nrooms.z = {}");
    assert_eq!(Playthrough::new(&story, 0).game().scene().last().unwrap().to_string(), "{gold} {{x}}");
}

#[test]
fn a_story_is_written_in_its_own_order_and_reads_back_equal() {
    let story = read(TOLL).unwrap();
    assert_eq!(
        Vec::from_iter(story.variables().iter().map(Variable::name)),
        ["warned", "gold", "luck", "sworn"]
    );
    assert_eq!(Vec::from_iter(story.endings().iter().map(Ending::id)), ["oar", "crown"]);
    let odd = TOLL
        .replace("luck = 7", "luck = 7\n'münzen' = 0")
        .replace("well =", "'old \"well\"' =")
        .replace("\"Dry.\"", "\"Dry.\\n\\nVery.\"");
    for story in [story, read(&odd).unwrap()] {
        assert_eq!(read(&story.to_toml().unwrap()).as_ref(), Ok(&story));
        assert_eq!(story.to_builder().build(), Ok(story));
    }
    assert_eq!(Outline::read(TOLL).unwrap().monsters()[0].count, 2);
}

#[test]
fn the_builder_refuses_what_a_file_could_not_say() {
    for (outcome, cause) in [
        (Outcome::new().tell_when("gold > 1\r", "Hm."), "holds the control character U+000D"),
        (Outcome::new().add("gold", 1).add("gold", 2), "`add` names `gold` twice"),
        (Outcome::new().add("gold", i32::MIN), "a number in `add` must be from -1000000 to 1000000"),
        (Outcome::new().set("gold", u32::MAX), "a number in `set` must be from 0 to 1000000"),
    ] {
        let builder =
            in_a_room("").unwrap().to_builder().room(Room::new("b").on_entry(Choice::event().then(outcome)));
        assert!(builder.build().unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn each_limit_can_be_met_and_not_passed() {
    let variables = |count| {
        let lines = String::from_iter((0..count).map(|at| format!("v{at} = 0\n")));
        read(&dungeon_text(&format!("rooms.a.exits.up = 'z'\nrooms.z = {{}}\n[variables]\n{lines}")))
    };
    assert_eq!(variables(Variable::MOST).unwrap().variables().len(), 10_000);
    assert_refused(variables(Variable::MOST + 1), 10_007, "more variables than the limit of 10,000");

    let talk = |depth: usize| {
        let opening = "test = 0.5, otherwise = { choices = [{ label = 'On', ".repeat(depth - 2);
        in_a_choice(&format!(
            "choices = [{{ label = 'On', {opening}go = 'z'{} }}]",
            " }] }".repeat(depth - 2)
        ))
    };
    let deepest = talk(Choice::DEEPEST).unwrap();
    assert_eq!(read(&deepest.to_toml().unwrap()).as_ref(), Ok(&deepest));
    let play = Playthrough::new(&deepest, 0);
    assert_eq!(Playthrough::from_json(&play.to_json().unwrap()), Ok(play));
    assert_refused(talk(Choice::DEEPEST + 1), 15, "deeper than the limit of 20");
    assert!(talk(10_000).is_err());

    let condition =
        |depth| in_a_choice(&format!("when = '{}gold > 1{}'", "(".repeat(depth), ")".repeat(depth)));
    assert!(condition(32).is_ok());
    assert_refused(condition(33), 15, "nested deeper than the limit of 32");
    assert_refused(condition(100_000), 15, "nested deeper than the limit of 32");
}

/// Work that grew with the square of either would take minutes.
#[test]
fn a_long_book_and_a_wide_talk_are_read_written_and_saved() {
    let passage = |at| {
        format!(
            "variables.f{at} = false\nrooms.p{at}.choices = [{{ label = 'Swear', set.f{at} = true, go = 'p{0}' }}, \
             {{ label = 'Go', when = 'not f{at}', go = 'p{0}' }}]\n",
            at + 1
        )
    };
    let book = format!(
        "title = 'Book'\nstart = 'p0'\ngoal = 'p3600'\nrooms.p3600 = {{}}\n{}",
        String::from_iter((0..3600).map(passage))
    );
    let replies = String::from_iter((0..50_000).map(|at| format!("'Say {at}',")));
    for story in [read(&book).unwrap(), in_a_choice(&format!("choices = [{replies}]")).unwrap()] {
        assert_eq!(read(&story.to_toml().unwrap()).as_ref(), Ok(&story));
        let mut play = Playthrough::new(&story, 0);
        play.apply("choose 2".parse().unwrap()).unwrap();
        assert_eq!(Playthrough::from_json(&play.to_json().unwrap()).as_ref(), Ok(&play));
        play.apply(play.game().legal().pop().unwrap()).unwrap();
    }
}
