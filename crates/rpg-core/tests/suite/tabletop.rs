//! The tabletop's rules, one at a time, with scripted dice and every event.

use rpg_core::dice::ScriptedDice;
use rpg_core::encounter::{Encounter, EncounterGame};
use rpg_core::monster::{Bestiary, Foe, Profile, Rolls, Stats, Strike, Trait};
use rpg_core::solve::outcomes;
use rpg_core::{Game, Setup, Status, roll};

use crate::support::{assert_close, custom};

// The results that a script gives for a roll to hit, a saving throw and a death save.
const MISS: u32 = 0;
const TURNED: u32 = 1;
const HIT: u32 = 2;
const CRITICAL: u32 = 3;
const FAIL: u32 = 1;
const PASS: u32 = 2;
const ONE: u32 = 0;
const TWENTY: u32 = 3;

/// Unless told otherwise, Ann and Bo have 20 health and deal 4 with no roll, and the orc has 30 and waits.
fn table(party: &[&str], orc: &str, count: u32) -> Encounter {
    let with = |own: &str, usual: &[(&str, &str)]| {
        let is_given =
            |key: &str| own.starts_with(&format!("{key} =")) || own.contains(&format!("\n{key} ="));
        let usual =
            usual.iter().filter(|(key, _)| !is_given(key)).map(|(key, value)| format!("{key} = {value}\n"));
        usual.chain([own.to_owned()]).collect::<String>()
    };
    let member = |(name, own): (&str, &&str)| {
        format!(
            "[[party]]\nname = '{name}'\n{}\n",
            with(own, &[("health", "20"), ("attack", "4"), ("death_saves", "true")])
        )
    };
    let party: String = ["Ann", "Bo", "Cy"].into_iter().zip(party).map(member).collect();
    let orc = with(orc, &[("health", "30"), ("attack", "3"), ("picks", "'first'"), ("moves", "[{}]")]);
    let text =
        format!("title = 'T'\nfoes = [{{ kind = 'orc', count = {count} }}]\n{party}[monsters.orc]\n{orc}");
    Encounter::from_toml(&text, &Bestiary::standard()).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

/// Plays some commands, and checks all that is told. The script must be used up.
#[track_caller]
fn tells(encounter: &Encounter, mut dice: ScriptedDice, commands: &[&str], wanted: &str) -> EncounterGame {
    let mut game = encounter.start(&mut dice);
    let mut events = game.scene();
    for command in commands {
        events.extend(
            game.apply(command.parse().unwrap(), &mut dice).unwrap_or_else(|why| panic!("{command}: {why}")),
        );
    }
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    assert_eq!(words(&Vec::from_iter(events.iter().map(ToString::to_string)).join(" ")), words(wanted));
    assert_eq!(dice.remaining(), 0);
    game
}

fn script<const N: usize>(rolls: [u32; N]) -> ScriptedDice {
    ScriptedDice::new(rolls)
}

fn legal(game: &EncounterGame) -> String {
    Vec::from_iter(game.legal().iter().map(ToString::to_string)).join(", ").to_lowercase()
}

/// The chances that Ann's first attack, at +4, misses, hits and is critical, once the orc has had a turn.
fn attack_odds(ann: &str, orc: &str) -> [f64; 3] {
    let encounter = table(&[&format!("to_hit = 4\nattack = '1d1'\n{ann}")], &format!("armor = 15\n{orc}"), 1);
    let results = outcomes(|dice| {
        let mut game = encounter.start(dice);
        game.apply("end".parse().unwrap(), dice).unwrap();
        let told = format!("{:?}", game.apply("attack".parse().unwrap(), dice).unwrap());
        usize::from(told.contains("Hit {")) + usize::from(told.contains("critical: true"))
    });
    [0, 1, 2].map(|result| results.as_ref().unwrap().chance(&result))
}

#[test]
fn each_rule_of_a_roll_to_hit_has_its_chances() {
    let (plain, better, worse) = ([0.5, 0.45, 0.05], [0.25, 0.6525, 0.0975], [0.75, 0.2475, 0.0025]);
    let inflicts =
        |condition| format!("moves = [{{ inflicts = {{ name = '{condition}', until = 'battle ends' }} }}]");
    let gains = |condition| inflicts(condition).replace("inflicts", "gains");
    let bow = "skills = [{ name = 'Bow', damage = 'attack', tags = ['ranged'], plain = true }]";
    let cases = [
        ("", String::new(), plain),
        ("traits = [{ advantage = ['attacks'] }]", String::new(), better),
        ("traits = [{ advantage = ['attacks'], when = ['self helped'] }]", String::new(), plain),
        (
            "traits = [{ advantage = ['attacks'], when = ['target undead or fey'] }]",
            "tags = ['fey']".into(),
            better,
        ),
        ("traits = [{ advantage = ['attacks'] }]", inflicts("poisoned"), plain),
        ("traits = [{ critical_on = 19 }]", String::new(), [0.5, 0.4, 0.1]),
        ("traits = [{ bonus_die = '1d4' }]", String::new(), [0.375, 0.575, 0.05]),
        ("traits = [{ bonus_die = '-1d4' }]", String::new(), [0.625, 0.325, 0.05]),
        ("", "traits = [{ armor = 2, takes = 'reaction' }]".into(), [0.6, 0.35, 0.05]),
        ("", inflicts("poisoned"), worse),
        ("", inflicts("frightened"), worse),
        ("", inflicts("blinded"), worse),
        ("", inflicts("restrained"), worse),
        ("", inflicts("prone"), worse),
        ("", inflicts("grappled"), plain),
        ("", inflicts("invisible"), better),
        ("", gains("invisible"), worse),
        ("", gains("blinded"), better),
        ("", gains("restrained"), better),
        ("", gains("stunned"), better),
        ("", gains("incapacitated"), plain),
        ("", gains("prone"), better),
        (bow, gains("prone"), worse),
        ("", gains("paralyzed"), [0.25, 0.0, 0.75]),
        ("", gains("unconscious"), [0.25, 0.0, 0.75]),
        (bow, gains("paralyzed"), better),
        (bow, gains("unconscious"), plain),
    ];
    for (ann, orc, wanted) in cases {
        println!("{ann} / {orc}");
        attack_odds(ann, &orc).into_iter().zip(wanted).for_each(|(got, wanted)| assert_close(got, wanted));
    }
}

#[test]
fn each_rule_of_a_saving_throw_has_its_chance() {
    let gains =
        |condition| format!("moves = [{{ gains = {{ name = '{condition}', until = 'battle ends' }} }}]");
    let cases = [
        (String::new(), 0.5),
        ("saves = { dex = 3, con = 9 }".into(), 0.65),
        ("saves = { dex = 30 }".into(), 1.0),
        ("traits = [{ advantage = ['saves'], when = ['magical'] }]".into(), 0.75),
        ("traits = [{ advantage = ['saves'], when = ['con'] }]".into(), 0.5),
        ("traits = [{ rerolls = true, uses = 1 }]".into(), 0.75),
        ("traits = [{ passes = true, uses = 1 }]".into(), 1.0),
        ("traits = [{ saves = 2 }]".into(), 0.6),
        (gains("restrained"), 0.25),
        (gains("paralyzed"), 0.0),
        (gains("petrified"), 0.0),
    ];
    for (orc, wanted) in cases {
        let encounter =
            table(&["skills = [{ name = 'Zap', damage = 6, save = 'dex 11', tags = ['spell'] }]"], &orc, 1);
        let spared = outcomes(|dice| {
            let mut game = encounter.start(dice);
            ["end", "use zap"].iter().for_each(|line| drop(game.apply(line.parse().unwrap(), dice).unwrap()));
            game.foes().all(|orc| orc.health() == 30)
        });
        println!("{orc}");
        assert_close(spared.unwrap().chance(&true), wanted);
    }
}

#[test]
fn initiative_is_rolled_once_for_an_entry_and_the_party_wins_ties() {
    let encounter = table(&["initiative = 2", ""], "moves = [{ damage = 1 }]", 2);
    let told = "Bo rolls 15 for initiative. Orc 1 rolls 15 for initiative. Ann rolls 7 for initiative.
        Bo hits orc 2 for 4. Orc 1 hits Ann for 1. Orc 2 hits Ann for 1.";
    assert_eq!(tells(&encounter, script([5, 15, 15]), &["attack orc 2"], told).turn(), Some(0));
}

#[test]
fn in_an_ambush_the_party_loses_its_first_turns_and_until_then_cannot_react() {
    let ann = "initiative = 0\ntraits = [{ name = 'Dodge', halves = true, takes = 'reaction' }]";
    let encounter = table(&[ann, ann], "to_hit = 0\nmoves = [{ damage = 6, targets = 2 }]", 1);
    let encounter = encounter.to_builder().ambush(rpg_core::dice::Chance::percent(100)).build().unwrap();
    let told =
        "It is an ambush! The foes move first. Ann rolls 20 for initiative. The orc rolls 10 for initiative.
        Bo rolls 1 for initiative. Ann loses a turn. Ann uses Dodge. The orc hits Ann for 3.
        The orc hits Bo for 6. Bo loses a turn.";
    tells(&encounter, script([20, 1, 10, HIT, HIT]), &[], told);
}

#[test]
fn a_turn_has_an_action_a_bonus_action_and_one_slot() {
    let ann = "slots = [1, 1]\nskills = [
        { name = 'Bolt', damage = 5, slot = 1, higher = { damage = 2 } },
        { name = 'Word', damage = 1, slot = 1, takes = 'bonus' },
        { name = 'Jab', damage = 1, takes = 'bonus' },
        { name = 'Surge', extra_action = true, takes = 'free', uses = 1 }]";
    let encounter = table(&[ann], "", 1);
    let game = tells(
        &encounter,
        script([]),
        &["use bolt at level 2"],
        "Ann uses Bolt at level 2. Ann hits the orc for 7.",
    );
    assert_eq!(legal(&game), "use jab on orc, use surge, end");
    let why =
        |line: &str| game.clone().apply(line.parse().unwrap(), &mut script([])).unwrap_err().to_string();
    assert_eq!(
        [why("attack"), why("use word")],
        ["Ann has used their action.", "Ann has spent a spell slot in this turn."]
    );
    let told = "Ann uses Surge. Ann hits the orc for 4. Ann hits the orc for 4. Ann uses Word. Ann hits the orc for 1.";
    let game = tells(&encounter, script([]), &["use surge", "attack", "attack", "use word"], told);
    assert_eq!(legal(&game), "attack orc, use word on orc, use jab on orc, use bolt at level 2 on orc, end");
}

#[test]
fn each_type_of_damage_is_halved_by_the_save_and_then_resisted() {
    let ann = "skills = [{ name = 'Mix', damage = '7 fire plus 5 cold plus 9 poison', save = 'dex 11', half_on_miss = true }]";
    let encounter = table(&[ann], "resist = ['fire']\nvulnerable = ['cold']\nimmune = ['poison']", 1);
    let told =
        "Ann uses Mix. The orc saves (DC 11 Dexterity). The orc is vulnerable to cold. The orc resists fire.
        The orc is unaffected (poison). Ann hits the orc for 5.";
    tells(&encounter, script([PASS]), &["use mix"], told);
    let told = "Ann uses Mix. The orc fails to save (DC 11 Dexterity). Ann hits the orc for 9.
        Ann uses Mix. The orc saves (DC 11 Dexterity).";
    tells(&table(&[ann], "traits = [{ evades = true }]", 1), script([FAIL, PASS]), &["use mix"; 2], told);
}

#[test]
fn extra_damage_comes_once_a_turn_and_a_critical_doubles_it() {
    let ann = "to_hit = 0\npools = [{ name = 'sneak', size = 1, refills = 'each turn' }]
        traits = [{ name = 'Sneak', extra = '1d6', cost = 'sneak' }]
        skills = [{ name = 'Twice', damage = 'attack', repeat = 2 }]";
    let told =
        "Ann uses Twice. Ann uses Sneak. A critical blow! Ann hits the orc for 15. Ann hits the orc for 4.
        Ann uses Sneak. Ann hits the orc for 5.";
    tells(&table(&[ann], "", 1), script([CRITICAL, 11, HIT, HIT, 1]), &["use twice", "attack"], told);
}

#[test]
fn a_shield_is_cast_when_it_turns_a_hit_and_lasts_the_round() {
    let ann = "slots = [0, 1]\ntraits = [{ name = 'Shield', armor = 5, takes = 'reaction', slot = 1, \
        does = { gains = { name = 'shielded', armor = 5, until = 'turn begins' } } }]";
    let told = "Orc 1 misses Ann. Ann uses Shield. Ann is shielded. Orc 2 misses Ann. Orc 3 hits Ann for 3.
        Ann is no longer shielded.";
    tells(&table(&[ann], "to_hit = 0\nmoves = []", 3), script([MISS, TURNED, HIT]), &["end"], told);
}

#[test]
fn a_dodge_halves_the_first_hit_and_not_what_follows_it() {
    let ann = "traits = [{ name = 'Dodge', halves = true, takes = 'reaction' }]";
    let orc = "to_hit = 0\nmoves = [{ damage = 5, on_hit = [{ damage = 6, save = 'con 9', half_on_miss = true }] }]";
    let told =
        "Ann uses Dodge. Orc 1 hits Ann for 2. Ann fails to save (DC 9 Constitution). Orc 1 hits Ann for 6.
        Orc 2 hits Ann for 5. Ann saves (DC 9 Constitution). Orc 2 hits Ann for 3.";
    tells(&table(&[ann], orc, 2), script([HIT, FAIL, HIT, PASS]), &["end"], told);
}

#[test]
fn fire_stops_regeneration_for_one_turn() {
    let orc = "traits = [{ heal = 3, when = ['not self burnt'] },
        { on = 'is hurt', when = ['fire'], does = { gains = { name = 'burnt', until = 'turn begins' } } }]";
    let encounter = table(&["skills = [{ name = 'Torch', damage = '2 fire' }]"], orc, 1);
    let told = "Ann uses Torch. Ann hits the orc for 2. The orc is burnt. The orc is no longer burnt.
        Ann hits the orc for 4. The orc regains 3 HP.";
    tells(&encounter, script([]), &["use torch", "attack"], told);
}

#[test]
fn a_block_picks_a_charged_move_then_a_spell_then_its_multiattack() {
    let orc = "tactics = true\nslots = [1, 1]\nmoves = [{ name = 'Bite', damage = 1 }, { name = 'Both', combo = ['Bite', 'Bite'] },
        { name = 'Bolt', damage = 1, slot = 1, higher = { damage = 1 } }, { name = 'Breath', damage = 1, recharge = 5 },
        { name = 'Cure', heal = 9 }, { name = 'Glare', inflicts = 'frightened' }]";
    let encounter = table(&[""], orc, 1);
    let dice = [false, false, false, true].into_iter().fold(script([]), ScriptedDice::then_chance);
    let told = "The orc uses Breath. The orc hits Ann for 1. The orc uses Bolt at level 2. The orc hits Ann for 2.
        The orc uses Bolt. The orc hits Ann for 1. The orc uses Both. The orc uses Bite. The orc hits Ann for 1.
        The orc uses Bite. The orc hits Ann for 1. The orc has Breath ready again. The orc uses Breath. The orc hits Ann for 1.";
    tells(&encounter, dice, &["end"; 5], told);
    assert_eq!(
        Vec::from_iter(encounter.left_out().into_iter().map(|(_, each)| each.name)),
        ["Cure", "Glare"]
    );
}

#[test]
fn a_block_inflicts_what_its_target_lacks_and_a_save_ends_it() {
    let orc = "tactics = true\nmoves = [{ name = 'Bite', damage = 5 },
        { name = 'Claw', damage = 1, on_hit = [{ inflicts = { name = 'paralyzed', save = 'con 10' } }] }]";
    let told = "The orc uses Claw. The orc hits Ann for 1. Ann is paralyzed. Ann is paralyzed, and loses a turn.
        Ann fails to save (DC 10 Constitution). The orc uses Bite. The orc hits Ann for 5. Ann is paralyzed, and loses a turn.
        Ann saves (DC 10 Constitution). Ann is no longer paralyzed.";
    tells(&table(&["", ""], orc, 1), script([FAIL, PASS]), &["end"; 3], told);
}

#[test]
fn a_block_pounces_first_and_passes_over_weak_spells() {
    let orc = "tactics = true\nto_hit = 0\nmoves = [{ name = 'Bite', damage = 5 },
        { name = 'Claw', damage = 1, on_hit = [{ when = ['first'], inflicts = 'prone' }] },
        { name = 'Mock', damage = 2, hit = 1, tags = ['spell'], inflicts = 'frightened' },
        { name = 'Word', slot = 1, slays = true, overcomes = 14 }]\nslots = [1]";
    let told =
        "The orc uses Claw. The orc hits Ann for 1. Ann is prone. Ann is no longer prone. The orc uses Bite.
        The orc hits Ann for 5. The orc uses Word. Ann falls! Game Over";
    tells(&table(&[""], orc, 1), script([HIT; 2]), &["end"; 3], told);
    let orc = "tactics = true\nmoves = [{ name = 'Bite', damage = 1 }, { name = 'Wall', damage = 3, tags = ['spell'], uses = 3 },
        { name = 'Sting', damage = 1, on_hit = [{ damage = 4 }] }, { name = 'A', combo = ['Bite', 'Bite'] }, { name = 'B', combo = ['Sting'] }]";
    tells(
        &table(&[""], orc, 1),
        script([]),
        &["end"],
        "The orc uses B. The orc uses Sting. The orc hits Ann for 1. The orc hits Ann for 4.",
    );
}

#[test]
fn a_grapple_holds_until_its_last_source_stops() {
    let ann = "attack = 30\nskills = [{ name = 'Sleep', inflicts = 'unconscious' }]";
    let orc = "moves = [{ inflicts = 'grappled', on_hit = [{ inflicts = 'prone' }] }]";
    let told = "Ann is grappled. Ann is prone. Ann hits orc 1 for 30. Orc 1 falls! Ann uses Sleep.
        Orc 2 is unconscious. Ann is no longer grappled. Orc 2 is unconscious, and loses a turn. Ann is no longer prone.";
    tells(&table(&[ann], orc, 2), script([]), &["end", "attack orc 1", "use sleep"], told);
}

#[test]
fn the_charmed_cannot_aim_at_the_source() {
    let encounter =
        table(&["attack = 1"], "moves = [{ inflicts = 'charmed', when = ['not target charmed'] }]", 2);
    assert_eq!(legal(&tells(&encounter, script([]), &["end"], "Ann is charmed.")), "attack orc 2, end");
}

#[test]
fn a_blessing_goes_to_the_first_who_stand_and_needs_concentration() {
    let ann = "skills = [{ name = 'Bless', ally = true, targets = 2, gains = { name = 'blessed', armor = 1, until = 'concentration' } }]";
    let encounter = table(&[&format!("health = 90\n{ann}"), "", ""], "moves = [{ damage = 24 }]", 2);
    let told = "Ann uses Bless. Ann is blessed. Bo is blessed. Orc 1 hits Ann for 24. Ann saves (DC 12 Constitution).
        Orc 2 hits Ann for 24. Ann fails to save (DC 12 Constitution). Ann loses concentration.
        Ann is no longer blessed. Bo is no longer blessed.";
    tells(&encounter, script([PASS, FAIL]), &["use bless", "end", "end"], told);
}

#[test]
fn a_condition_can_last_until_its_sources_next_turn_ends() {
    let ann = "skills = [{ name = 'Strike', inflicts = { name = 'stunned', until = \"source's next turn ends\" } }]";
    let told = "Ann uses Strike. The orc is stunned. The orc is stunned, and loses a turn. The orc is no longer stunned.";
    tells(&table(&[ann], "", 1), script([]), &["use strike", "end"], told);
}

#[test]
fn the_dying_make_death_saves_and_any_healing_raises_them() {
    let (bo, orc) =
        ("skills = [{ name = 'Cure', heal = 2, ally = true }]", "moves = [{ damage = 20, uses = 1 }]");
    let (encounter, fall) = (table(&["", bo], orc, 1), "The orc hits Ann for 20. Ann falls!");
    let told = format!(
        "{fall} Ann is dying: 0 passed, 1 failed. Bo uses Cure. Ann stands again, with 2 HP. Ann is no longer prone."
    );
    assert!(!tells(&encounter, script([FAIL]), &["end", "end", "use cure on ann"], &told).is_flawless());
    let told =
        format!("{fall} Ann is dying: 0 passed, 2 failed. Ann is dying: 0 passed, 3 failed. Ann is dead.");
    assert_eq!(legal(&tells(&encounter, script([ONE, FAIL]), &["end"; 3], &told)), "attack orc, end");
    let told = format!(
        "{fall} Ann rolls a 20 on a death save! Ann stands again, with 1 HP. Ann is no longer prone."
    );
    assert_eq!(tells(&encounter, script([TWENTY]), &["end"; 2], &told).turn(), Some(0));
    let told = format!(
        "{fall} Ann is dying: 1 passed, 0 failed. Ann is dying: 2 passed, 0 failed. Ann makes a third death save, and is stable."
    );
    tells(&encounter, script([PASS; 3]), &["end"; 6], &told);
    let massive = table(&["", bo], &orc.replace("20", "40"), 1);
    tells(&massive, script([]), &["end"; 2], "The orc hits Ann for 40. Ann falls! Ann is dead.");
    let venom = table(&["", bo], &orc.replace("20", "20, subdues = true"), 1);
    let game =
        tells(&venom, script([]), &["end"; 2], &format!("{fall} Ann is stable, but out of the fight."));
    assert_eq!(legal(&game), "attack orc, end");
}

#[test]
fn the_undead_endure_all_but_radiant_damage() {
    let orc = "health = 4\ntraits = [{ endures = 'con 5', when = ['not radiant or critical'] }]";
    let encounter = table(&["skills = [{ name = 'Ray', damage = '1 radiant' }]"], orc, 1);
    let told = "Ann hits the orc for 4. The orc saves (DC 9 Constitution). The orc stays up, with 1 HP.
        Ann uses Ray. Ann hits the orc for 1. The orc falls! You win!";
    tells(&encounter, script([PASS]), &["attack", "use ray"], told);
}

#[test]
fn a_legendary_move_follows_each_members_turn_while_it_can_be_paid_for() {
    let orc = "pools = [{ name = 'legend', size = 3, refills = 'own turn' }]\nmoves = [{},
        { name = 'Tail', damage = 1, takes = 'legendary', cost = 'legend' },
        { name = 'Wing', damage = 2, takes = 'legendary', cost = { legend = 2 } }]";
    let (wing, tail) =
        ("The orc uses Wing. The orc hits Ann for 2.", "The orc uses Tail. The orc hits Ann for 1.");
    tells(&table(&["", "", ""], orc, 1), script([]), &["end"; 4], &format!("{wing} {tail} {wing}"));
}

#[test]
fn an_area_rolls_once_and_catches_others_at_random() {
    let ann = "skills = [{ name = 'Cone', damage = '1d8', save = 'dex 9', half_on_miss = true, targets = 2 },
        { name = 'Sleep', overcomes = 55, targets = 'all', inflicts = { name = 'unconscious', until = 'hurt' } }]";
    let told = "Ann uses Cone. Orc 2 fails to save (DC 9 Dexterity). Ann hits orc 2 for 7. Orc 3 saves (DC 9 Dexterity).
        Ann hits orc 3 for 3. Ann uses Sleep. Orc 2 is unconscious. Orc 3 is unconscious.
        Orc 2 is unconscious, and loses a turn. Orc 3 is unconscious, and loses a turn.
        Ann hits orc 2 for 4. Orc 2 is no longer unconscious. Orc 3 is unconscious, and loses a turn.";
    tells(
        &table(&[ann], "", 3),
        script([1, FAIL, 7, PASS]),
        &["use cone on orc 2", "use sleep", "attack orc 2"],
        told,
    );
}

#[test]
fn temporary_health_goes_first_and_withering_lowers_the_maximum() {
    let ann = "skills = [{ name = 'Ward', temporary = 4 }, { name = 'Cure', heal = 20 }]";
    let told = "Ann uses Ward. Ann has 4 temporary HP. The orc hits Ann for 6. Ann loses 6 of maximum HP.";
    let game = tells(
        &table(&[ann], "moves = [{ damage = 6, withers = true, uses = 1 }]", 1),
        script([]),
        &["use ward"],
        told,
    );
    assert_eq!(
        (game.party().next().unwrap().health(), legal(&game).as_str()),
        (14, "attack orc, use ward, end")
    );
}

#[test]
fn an_aura_a_charge_and_a_death_burst() {
    let orc = "health = 4\nto_hit = 0\nmoves = [{ damage = 1, on_hit = [{ when = ['first'], damage = 2 }] }]
        traits = [{ name = 'Heat', on = \"enemy's turn begins\", does = { damage = 1 } }, { name = 'Burst', on = 'falls', does = { damage = 40 } }]";
    let heat = "The orc uses Heat. The orc hits Ann for 1.";
    let told = format!(
        "{heat} The orc hits Ann for 1. The orc hits Ann for 2. {heat} The orc hits Ann for 1. {heat} Ann hits the orc for 4.
        The orc falls! The orc uses Burst. The orc hits Ann for 40. Ann falls! Ann is dead. Game Over"
    );
    assert_eq!(
        tells(&table(&[""], orc, 1), script([HIT; 2]), &["end", "end", "attack"], &told).status(),
        Status::Lost
    );
}

#[test]
fn traits_that_answer_each_other_do_not_loop() {
    let thorns = "traits = [{ on = 'is hurt', does = { damage = 1 } }]";
    let told = "Ann hits the orc for 4. The orc hits Ann for 1. Ann hits the orc for 1.";
    tells(&table(&[thorns], thorns, 1), script([]), &["attack"], told);
}

#[test]
fn a_party_that_can_never_act_again_has_lost() {
    let mut game = table(&[""], "moves = [{ inflicts = 'petrified' }]", 1).start(&mut script([]));
    game.apply("end".parse().unwrap(), &mut script([])).unwrap();
    assert_eq!(game.status(), Status::Lost);
}

#[test]
fn a_monster_written_in_rust_has_advantage_and_meets_reactions() {
    let foe = Foe::new(custom(9, |turn| Strike::hit(turn.roll_attack()).times(2).poisoning(1)))
        .with_name("Imp")
        .with_stats(Stats::new(9, roll!("3")).with_to_hit(1))
        .with_profile(Profile::default().with_trait(Trait::new("").with_advantage(Rolls::Attacks)));
    let encounter = table(&["traits = [{ name = 'Dodge', halves = true, takes = 'reaction' }]"], "", 1);
    let told = "The Imp attacks with advantage. Ann uses Dodge. The Imp hits Ann for 3. Ann is poisoned (1). Poison costs Ann 1 HP.";
    tells(&encounter.to_builder().map_foes(|_| foe.clone()).build().unwrap(), script([HIT]), &["end"], told);
}
