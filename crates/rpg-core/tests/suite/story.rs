//! The rules of stories, each by the whole list of what is told.

use rpg_core::dice::ScriptedDice;
use rpg_core::dungeon::{Dungeon, DungeonGame, Input, Thing};
use rpg_core::monster::Bestiary;
use rpg_core::{Game, Setup};

/// The hero has 20 health and deals 10. A rat falls to one blow, and deals 2. The goal `z` lies north of the start, `a`.
fn start(rest: &str) -> DungeonGame {
    let text = format!(
        "title = 'T'\nstart = 'a'\ngoal = 'z'
         variables = {{ gold = {{ start = 5, max = 9, show = true }}, warned = false }}
         endings = {{ home = {{ text = 'Home, with {{gold}}.' }}, lost = {{ text = 'Lost.', wins = false }} }}
         hero = {{ health = 20, attack = 10, defense = 0, heals = 0, escapes = 1 }}
         monsters.rat = {{ health = 10, attack = 2 }}
         rooms.a.exits.north = 'z'\nrooms.z.name = 'z'\n{rest}"
    );
    Dungeon::from_toml(&text, &Bestiary::standard()).unwrap().start(&mut ScriptedDice::new([]))
}

/// Each line is typed, and must be answered so: by its events, or its refusal.
#[track_caller]
fn plays(rest: &str, rolls: &[u32], script: &[(&str, &str)]) -> DungeonGame {
    let (mut game, dice) = (start(rest), &mut ScriptedDice::new(rolls.iter().copied()));
    for (line, wanted) in script {
        let Input::Command(command) = game.interpret(line).unwrap() else { panic!("`{line}` is no command") };
        let told = game
            .apply(command, dice)
            .map(|events| Vec::from_iter(events.iter().map(ToString::to_string)).join(" | "));
        assert_eq!(told.unwrap_or_else(|refusal| format!("No: {refusal}")), *wanted, "after `{line}`");
    }
    game
}

#[test]
fn a_cost_is_paid_first_and_a_counter_stops_at_its_ends() {
    let rest = "rooms.a.choices = [{ label = 'Buy the pie', cost = { gold = 3 }, text = '{gold} left.' },
                  { label = 'Rob', add = { gold = 50 } }, { label = 'Tithe', add = { gold = -50 } }]";
    plays(
        rest,
        &[],
        &[
            ("buy pie", "You choose: Buy the pie | You lose 3 gold, and have 2. | 2 left."),
            ("choose 1", "No: That costs 3 gold, and you have 2."),
            ("choose rob", "You choose: Rob | You gain 7 gold, and have 9."),
            ("TITHE!", "You choose: Tithe | You lose 9 gold, and have 0."),
        ],
    );
}

#[test]
fn an_outcome_happens_in_its_order() {
    let rest = "rooms.a.monsters = [{ kind = 'rat', drops = ['Tail'] }]\nrooms.a.items = ['Cheese']
        rooms.a.on_clear = [{ text = 'Quiet.' }]
        rooms.a.choices = [{ label = 'Feed it', parley = true, when = 'has(Cheese)', effect = -1, text = 'Ow.', dismiss = true,
          give = [{ name = 'Fur', health = 2 }], take = ['Cheese'], add = { gold = 1 }, set = { gold = 7 } }]";
    let game = plays(
        rest,
        &[],
        &[
            ("choose 1", "No: There is nothing to choose here."),
            ("take cheese", "You take the Cheese."),
            (
                "feed it",
                "You choose: Feed it | You gain 2 gold, and have 7. | You gain 1 gold, and have 8. | You part with the Cheese. | \
             You get the Fur (+2 health). | The rat leaves. | Ow. | You lose 1 HP. | Quiet.",
            ),
        ],
    );
    assert_eq!((game.items().len(), game.hero().health()), (0, 21));
}

#[test]
fn a_test_rolls_every_die_and_picks_the_outcome() {
    let rest = "rooms.a.choices = [{ label = 'Climb', test = '1d6 + gold > 2d4', text = 'Up.', otherwise = { effect = '-1d4' } }]";
    plays(
        rest,
        &[1, 6, 3, 2, 6],
        &[
            (
                "climb",
                "You choose: Climb | You roll 1 and 6, for 1d6 + gold > 2d4: failure. | You lose 3 HP.",
            ),
            ("climb", "You choose: Climb | You roll 2 and 6, for 1d6 + gold > 2d4: success. | Up."),
        ],
    );
}

#[test]
fn a_talk_must_be_answered_and_is_over_when_nothing_can_be_picked() {
    let rest = "rooms.a.items = ['Cup']\nrooms.a.choices = [{ label = 'Talk', text = 'Well?', choices = [
                  { label = 'Ask', once = true, text = 'No.' }, { label = 'Bribe', cost = { gold = 6 } }] }]";
    plays(
        rest,
        &[],
        &[
            ("talk", "You choose: Talk | Well?"),
            ("north", "No: You must choose first."),
            ("take cup", "No: You must choose first."),
            ("2", "No: That costs 6 gold, and you have 5."),
            ("1", "You choose: Ask | No."),
            ("talk", "You choose: Talk | Well?"),
            ("take cup", "You take the Cup."),
        ],
    );
}

#[test]
fn events_come_after_the_effect_wait_for_a_talk_and_come_before_the_goal() {
    let rest = "rooms.z.effect = -1\nrooms.z.description = [{ when = 'not warned', text = 'Still.' }]
        rooms.z.on_entry = [{ set = { warned = true }, text = 'Halt!', choices = [{ label = 'Stay' }, { label = 'Run', go = 'a' }] },
          { text = 'Welcome.' }]";
    plays(
        rest,
        &[],
        &[
            ("north", "You are in: z. | Still. | This place hurts you: you lose 1 HP. | Halt!"),
            ("run", "You choose: Run | You are in: a."),
            ("north", "You are in: z. | This place hurts you: you lose 1 HP. | Halt!"),
            ("stay", "You choose: Stay | Welcome. | You win!"),
        ],
    );
}

#[test]
fn the_first_rooms_events_are_told_as_the_game_begins() {
    let game = start(
        "rooms.a.description = 'Dawn.'\nrooms.a.on_entry = [{ text = 'Wake up.', add = { gold = 1 } }]",
    );
    let told = Vec::from_iter(game.scene().iter().map(ToString::to_string));
    assert_eq!(told, ["You are in: a.", "Dawn.", "You gain 1 gold, and have 6.", "Wake up."]);
}

#[test]
fn an_ending_wins_unless_it_says_not_and_death_comes_first() {
    let rest = "rooms.a.choices = [{ label = 'Home', ending = 'home' }, { label = 'Stray', ending = 'lost' },
                  { label = 'Leap', effect = -20, ending = 'home' }]";
    assert_eq!(
        plays(rest, &[], &[("home", "You choose: Home | Home, with 5.")]).ending().unwrap().id(),
        "home"
    );
    plays(
        rest,
        &[],
        &[("stray", "You choose: Stray | Lost. | Game Over"), ("north", "No: The game is over.")],
    );
    assert_eq!(
        plays(rest, &[], &[("leap", "You choose: Leap | You lose 20 HP. | Game Over")]).ending(),
        None
    );
}

#[test]
fn an_exit_with_a_when_is_hidden_or_blocked_on_its_own_side_and_flight_ignores_it() {
    let rest = "rooms.a.exits.east = { to = 'b', when = 'warned' }\nrooms.a.choices = [{ label = 'Ring', set = { warned = true } }]
        rooms.b = { monsters = ['rat'], exits.west = { to = 'a', when = 'gold > 5', blocked = 'Only {gold}?' } }";
    plays(
        rest,
        &[],
        &[
            ("east", "No: There is no exit to the east."),
            ("ring", "You choose: Ring"),
            ("east", "You are in: b."),
            ("flee", "You turn and run from the rat. | The rat hits you for 2. | You are in: a."),
            ("east", "You are in: b."),
            ("attack", "You hit the rat for 10. | You have defeated the rat!"),
            ("west", "No: Only 5?"),
        ],
    );
}

#[test]
fn what_is_taken_away_loses_its_boosts_its_use_and_its_worth_as_a_key() {
    let rest = "rooms.a.items = [{ name = 'Orb', health = 10, attack = 3, use = { heal = 1 } }]\nrooms.b = {}
        rooms.a.exits.east = { to = 'b', key = 'Orb' }
        rooms.a.choices = [{ label = 'Sell', when = 'has(Orb)', take = ['Orb'] }, { label = 'Trip', effect = -12 }]";
    let taken = ("take orb", "You take the Orb (+10 health, +3 attack, use: heals 1).");
    let locked = ("east", "No: The door is locked. You need the Orb.");
    let sold = plays(
        rest,
        &[],
        &[
            taken,
            ("trip", "You choose: Trip | You lose 12 HP."),
            ("sell", "You choose: Sell | You part with the Orb."),
            locked,
        ],
    );
    assert_eq!(
        (sold.hero().health(), sold.hero().stats(), sold.moves().len()),
        (18, sold.dungeon().hero().stats(), 0)
    );

    let mut used = plays(rest, &[], &[taken, ("trip", "You choose: Trip | You lose 12 HP.")]);
    used.apply("use orb".parse().unwrap(), &mut ScriptedDice::new([])).unwrap();
    let legal = Vec::from_iter(used.legal().iter().map(ToString::to_string));
    assert_eq!(legal, ["north", "east", "choose trip"]);
}

#[test]
fn a_go_leaves_the_monsters_where_they_are_and_no_choice_is_open_in_a_battle() {
    let rest = "rooms.a.exits.east = 'b'\nrooms.b.monsters = [{ kind = 'rat', health = 15 }]
        rooms.b.choices = [{ label = 'Slip away', parley = true, go = 'a' }, { label = 'Gloat' }]";
    plays(
        rest,
        &[],
        &[
            ("east", "You are in: b."),
            ("choose gloat", "No: There is no choice `gloat` here."),
            ("slip away", "You choose: Slip away | You are in: a."),
            ("east", "You are in: b."),
            ("attack", "You hit the rat for 10. | The rat hits you for 2."),
            ("choose 1", "No: You are in battle with the rat until one of you falls, or you flee."),
        ],
    );
}

#[test]
fn conditions_are_read_as_people_write_them() {
    let holds = |condition: &str| {
        let rest = format!(
            "rooms.a.items = ['Orb (cracked)']\nrooms.a.description = [{{ when = \"{condition}\", text = 'Yes' }}]"
        );
        start(&rest).view().room.description == "Yes"
    };
    let true_ones = [
        "gold = 5",
        "gold - 1 == 2 + 2",
        "!warned && gold≥5",
        "warned || NOT warned",
        "warned == false",
        "not not true",
    ];
    let false_ones = [
        "has(Orb (cracked))",
        "has('orb (cracked)')",
        "not (warned or visited(a))",
        "-gold > 0",
        "not cleared(z)",
    ];
    assert_eq!((true_ones.map(holds), false_ones.map(holds)), ([true; 6], [false; 5]));
    assert!(holds("warned and warned or gold > 0") && !holds("warned and (warned or gold > 0)"));
}

#[test]
fn scenery_and_a_rooms_own_words_can_be_examined() {
    let game =
        start("rooms.a.description = 'Two fountains, {{dry}}.'\nrooms.a.scenery = { bell = 'Green.' }");
    assert_eq!(game.view().room.description, "Two fountains, {dry}.");
    assert_eq!(game.interpret("x the bell"), Ok(Input::Examine(vec![Thing::Scenery(0)])));
    assert_eq!(game.interpret("x fountain"), Ok(Input::Examine(vec![Thing::Mentioned])));
    assert!(game.interpret("x moon").is_err());

    let plain = "title = 'T'\nstart = 'a'\ngoal = 'a'\nrooms.a.description = '{gold} {{and}}'";
    let plain = Dungeon::from_toml(plain, &Bestiary::standard()).unwrap().start(&mut ScriptedDice::new([]));
    assert_eq!(plain.view().room.description, "{gold} {{and}}");
}
