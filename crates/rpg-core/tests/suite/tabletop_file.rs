//! The tabletop's keys in files, and fighters from a sourcebook.

use rpg_core::dungeon::Dungeon;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{
    Ability, Bestiary, Condition, Damage, DamageType, DataMonster, Harm, Monster, Move, Request, Save,
    SourceError, Sourcebook, Stats,
};
use rpg_core::{Game, Playthrough, roll};

use crate::support::dungeon_text;

const EVERY_KEY: &str = r#"
health = 60
attack = "2d6+3 slashing plus 1d4 fire"
to_hit = 5
initiative = -1
saves = { str = 3, cha = -2 }
resist = ["cold"]
immune = ["poison", "prone"]
vulnerable = ["acid"]
tags = ["undead"]
slots = [2, 0, 1]
pools = [
  { name = "ki points", size = 5 },
  { name = "a", size = 1, refills = "own turn" },
  { name = "b", size = 1, refills = "each turn" },
  { name = "c", size = 1, refills = 5 },
]
death_saves = true
tactics = true
left_out = ["Flight", { name = "Bite", clause = "the \"curse\"\nand more" }]
traits = [
  { name = "Sums", attack = 1, defense = 2, armor = 3, to_hit = 4, saves = -5, hurt = "1d4 acid", heal = 2 },
  { when = ["melee", "not target undead or construct"], advantage = ["attacks", "saves"], disadvantage = ["attackers"] },
  { criticals = ["attackers"], critical_on = 19, bonus_die = "-1d4", evades = true, fails = true, when = ["dex"] },
  { resist = ["all"], immune = ["fire"], vulnerable = ["cold"], absorb = ["lightning"], forbids = ["healing"] },
  { extra = "2d6 radiant", cost = { "ki points" = 2 }, takes = "bonus" },
  { halves = true, takes = "reaction", slot = 1, does = { gains = { name = "safe", armor = 1, until = ["turn begins"] } } },
  { passes = true, rerolls = true, uses = 3 },
  { endures = true, uses = 1 }, { endures = 7 }, { endures = "con 5" },
  { on = "enemy's turn begins", does = { damage = 1 }, traits = [{ bonus_die = "1d4", skips = true, when = ["self prone"] }] },
]
MOVES = [
  { name = "Claw", damage = "attack slashing", plain = true, repeat = 2, tags = ["magical"], on_hit = [{ save = "str 13", inflicts = "prone" }], on_miss = [{ damage = 1, on_self = true }] },
  { name = "Brand", damage = "attack plus 1d6 fire", withers = true, subdues = true, when = ["target hurt"], cost = "a" },
  { name = "Bile", damage = "4d6 acid", save = "dex 13", half_on_miss = true, targets = 2, recharge = 5 },
  { name = "Sleep", overcomes = "5d8", slays = true, slot = 1, higher = { damage = "1d6", heal = 1, temporary = 2, overcomes = "2d8", targets = 1, repeat = 1 } },
  { name = "Aid", takes = "bonus", temporary = "1d4", cures = ["poisoned"], ally = true, targets = 3 },
  { name = "Surge", takes = "free", extra_action = true, uses = 1 },
  { name = "Hold", inflicts = { name = "held", turns = 3, save = "wis 12", until = ["concentration", "hurt"], tags = ["paralyzed"] } },
]
"#;

/// Has a wolf and a troll, a class of two levels, and blocks that are a name and then a health.
struct Pamphlet;

impl Sourcebook for Pamphlet {
    fn fighter(&self, request: Request<'_>) -> Result<DataMonster, SourceError> {
        let (name, health) = match request {
            Request::Srd("wolf") => ("Wolf", 11),
            Request::Srd("troll") => ("Troll", 84),
            Request::Srd(name) => return Err(SourceError::unknown("monster", name, ["wolf", "troll"])),
            Request::Class { name: "monk", level: level @ 1..=2 } => ("Monk", 8 * level),
            Request::Class { name: "monk", .. } => return Err(SourceError::new("no such level")),
            Request::Class { name, .. } => return Err(SourceError::unknown("class", name, ["monk"])),
            Request::Block(text) => {
                let (name, health) = text.split_once('\n').unwrap_or_default();
                (name, health.trim().parse().map_err(|_| SourceError::new("no health").at_line(2))?)
            }
        };
        let keys = "attack = 3\nto_hit = 4\narmor = 13\ninitiative = 2\nsaves = { dex = 2, con = 1 }\ntactics = true";
        let moves = "moves = [{ name = 'Bite', damage = 'attack piercing', plain = true }]";
        Ok(DataMonster::all_from_toml(&format!("[monsters.'{name}']\nhealth = {health}\n{keys}\n{moves}"))
            .unwrap()
            .remove(0))
    }
}

fn bestiary() -> Bestiary {
    Bestiary::standard().with_sourcebook(Pamphlet)
}

/// The party is on line 2, and the foes begin on line 3.
fn read(party: &str, foes: &str, rest: &str) -> Result<Encounter, String> {
    let text = format!("title = 'T'\nparty = [{party}]\nfoes = [{foes}]\n{rest}");
    Encounter::from_toml(&text, &bestiary()).map_err(|faults| faults.to_string())
}

const MONK: &str = "{ class = 'monk', level = 2 }";

#[track_caller]
fn assert_reads_back(encounter: &Encounter) {
    let text = encounter.to_toml().unwrap();
    assert_eq!(Encounter::from_toml(&text, &Bestiary::standard()).as_ref(), Ok(encounter), "{text}");
}

fn first_move(keys: &str) -> Move {
    let text = format!("[monsters.x]\nhealth = 1\nattack = 1\nmoves = [{{ {keys} }}]");
    DataMonster::all_from_toml(&text).unwrap()[0].moves()[0].clone()
}

#[test]
fn every_key_reads_back_on_either_side_and_in_a_dungeon() {
    let (kind, member) = (EVERY_KEY.replace("MOVES", "moves"), EVERY_KEY.replace("MOVES", "skills"));
    let text = format!("title = 'T'\nfoes = ['x']\n[[party]]\nname = 'x'{member}[monsters.x]{kind}");
    let encounter = Encounter::from_toml(&text, &Bestiary::standard()).unwrap();
    assert_eq!(encounter.warnings(), []);
    assert_reads_back(&encounter);
    assert_eq!(read("{ kind = 'x' }", "'x'", &format!("[monsters.x]{kind}")), Ok(encounter.clone()));

    // No key is lost on the way: each is written again.
    let written = encounter.to_toml().unwrap();
    for key in
        kind.split(" = ").filter_map(|before| before.rsplit([' ', '\n']).next()).filter(|key| !key.is_empty())
    {
        assert!(written.contains(&format!("{key} = ")), "{key}");
    }

    let text = dungeon_text(&format!(
        "rooms.a.exits.north = 'z'\nrooms.z.monsters = ['x']\n[hero]{member}[monsters.x]{kind}"
    ));
    let dungeon = Dungeon::from_toml(&text, &Bestiary::standard()).unwrap();
    assert_eq!(Dungeon::from_toml(&dungeon.to_toml().unwrap(), &Bestiary::standard()), Ok(dungeon));
}

#[test]
fn keys_are_read_as_people_type_them() {
    let hold =
        Move::new("").with_save(Save::new(Ability::Dexterity, 13)).with_inflicts(Condition::new("prone"));
    for save in ["dex 13", "DC 13 Dexterity", "Dexterity saving throw (DC13)"] {
        assert_eq!(first_move(&format!("save = '{save}', inflicts = 'prone'")), hold.clone().with_weight(1));
    }
    assert_eq!(
        first_move(
            "name = 'A', damage = 1, takes = 'Bonus Action', tags = 'Ranged, Spell', recharge = '5–6', on_hit = { slays = true }"
        ),
        first_move(
            "name = 'A', damage = 1, takes = 'bonus', tags = ['ranged', 'spell'], recharge = 5, on_hit = [{ slays = true }]"
        ),
    );
    let harms = |damage: &str| Vec::from_iter(first_move(&format!("damage = '{damage}'")).harms());
    assert_eq!(
        harms("10 (2d6 + 3) Slashing plus 7 (2d6) fire damage"),
        [Harm::new(roll!("2d6+3"), DamageType::Slashing), Harm::new(roll!("2d6"), DamageType::Fire)]
    );
    assert_eq!(harms("Attack cold"), [Harm::new(Damage::Attack, DamageType::Cold)]);
}

#[test]
fn types_of_damage_alone_change_no_die() {
    let healths = |attack: &str, damage: &str| {
        let kind = format!("[monsters.x]\nhealth = 99\nattack = 0\nmoves = [{{ damage = '{damage}' }}]");
        let encounter =
            read(&format!("{{ name = 'A', health = 99, attack = '{attack}' }}"), "'x'", &kind).unwrap();
        let mut play = Playthrough::new(&encounter, 3);
        (0..5).for_each(|_| drop(play.apply(play.game().legal().remove(0)).unwrap()));
        Vec::from_iter(play.game().party().chain(play.game().foes()).map(|each| each.health()))
    };
    assert_eq!(
        healths("1d8 slashing plus 1d4 fire", "7 (2d6) acid plus 1d4 cold"),
        healths("1d8+1d4", "2d6+1d4")
    );
}

#[test]
fn a_fault_has_the_line_of_its_key() {
    for (keys, fault) in [
        (
            "resist = ['fier']",
            "line 7: `resist` has `fier`, which is no type of damage; did you mean `fire`?",
        ),
        (
            "saves = { dexterty = 1 }",
            "line 7: unknown ability `dexterty` in `saves`; did you mean `Dexterity`?",
        ),
        (
            "traits = [\n{ armor = 1 },\n{ on = 'hits' },\n]",
            "line 9: `on` needs `does`, the move that is made then",
        ),
        ("traits = { advantage = 'atacks' }", "line 7: bad `advantage` `atacks`; did you mean `attacks`?"),
        ("pools = { name = 'ki' }", "line 7: a pool needs `size`"),
        (
            "pools = { name = 'ki', size = 1 }\nmoves = [\n{ name = 'A', damage = 1, cost = 'kii' },\n]",
            "line 9: the `cost` of `A` names `kii`, which is not among the `pools`; did you mean `ki`?",
        ),
        (
            "[[monsters.x.moves]]\ndamage = 1\n[[monsters.x.moves.on_hit]]\nslays = true\nslot = 10",
            "line 11: `slot` must be from 1 to 9, not 10",
        ),
    ] {
        assert_eq!(
            read(MONK, "'x'", &format!("[monsters.x]\nhealth = 1\nattack = 1\n{keys}")).unwrap_err(),
            fault
        );
    }
}

#[test]
fn a_word_that_nothing_can_have_gets_a_warning() {
    let warnings = |keys: &str| {
        let kind = "[monsters.x]\nhealth = 1\nattack = 1\nto_hit = 1\nmoves = [{ damage = 'attack', inflicts = { name = 'burning', hurt = 1 } }]";
        let encounter = read(MONK, "'x'", &format!("{kind}\n{keys}")).unwrap();
        Vec::from_iter(encounter.warnings().iter().map(ToString::to_string)).join("\n")
    };
    assert_eq!(
        warnings("traits = { armor = 1, when = 'target burning or undead, not bite' }\nimmune = 'prone'"),
        ""
    );
    assert_eq!(
        warnings("traits = { armor = 1, when = 'target burnng' }"),
        "line 9: warning: `when` has `burnng`, but no fighter, move or condition in this file does; did you mean `burning`?"
    );
    assert!(warnings("traits = { forbids = 'juggling' }").contains("`forbids` has `juggling`"));
    assert_eq!(warnings("traits = { forbids = 'juggling' }\ntactics = true"), "");
}

#[test]
fn keys_beside_a_source_override_it() {
    let foes = "{ srd = 'wolf', count = 2 }, { srd = 'wolf', health = 5, saves = { con = 0 }, initiative = 'none' }, \
                { srd = 'wolf', moves = [{ damage = 'attack', cost = 'ki' }], pools = { name = 'ki', size = 1 } }, \
                'alpha', { kind = 'troll', to_hit = 1, resist = 'cold', attack = '1d6 fire' }, { srd = 'troll' }";
    let party =
        format!("{MONK}, {MONK}, {{ srd = 'wolf', name = 'Monk 1', armor = 2 }}, {{ kind = 'alpha' }}");
    let encounter = read(&party, foes, "[monsters.alpha]\nsrd = 'wolf'\nhealth = 30").unwrap();
    assert_eq!(encounter.warnings(), []);
    let members = encounter.party().iter().map(|it| (it.name(), it.stats().health(), it.stats().armor()));
    assert!(members.eq([("Monk 2", 16, 13), ("Monk 3", 16, 13), ("Monk 1", 11, 2), ("Wolf", 30, 13)]));
    assert!(encounter.foes().iter().map(|foe| foe.stats().health()).eq([11, 11, 5, 11, 30, 30, 84]));
    let profile = encounter.foes()[2].profile();
    assert_eq!((profile.initiative(), profile), (None, &profile.clone().with_save(Ability::Dexterity, 2)));
    assert_reads_back(&encounter);

    let text = dungeon_text(
        "hero = { class = 'monk', level = 1 }\nrooms.a.exits.north = 'z'\nrooms.z.monsters = [{ srd = 'wolf' }]",
    );
    let dungeon = Dungeon::from_toml(&text, &bestiary()).unwrap();
    assert_eq!(*dungeon.hero().stats(), Stats::new(8, roll!("3")).with_armor(13).with_to_hit(4));
    assert_eq!(Dungeon::from_toml(&dungeon.to_toml().unwrap(), &Bestiary::standard()), Ok(dungeon));
}

#[test]
fn entries_and_different_blocks_of_one_name_are_written_apart() {
    let foes = r#"{ block = "Rat\n2", count = 2 }, { block = "Rat\n2" }, { block = "Rat\n3" }"#;
    let encounter = read(MONK, foes, "").unwrap();
    assert_reads_back(&encounter);
    assert!(
        encounter.to_toml().unwrap().contains(r#"foes = [{ kind = "rat", count = 2 }, "rat", "rat-v2"]"#)
    );
}

#[test]
fn a_faulty_source_has_its_line_and_cause() {
    for (party, foes, fault) in [
        (MONK, "{ srd = 'wolff' }", "line 3: unknown monster `wolff`; did you mean `wolf`?"),
        (MONK, "'wolf'", "line 3: unknown kind of monster `wolf`; for the SRD's, write { srd = \"wolf\" }"),
        (MONK, "{ block = '''\nRat\nlots\n''' }", "line 5: no health"),
        (MONK, "{ block = '''Rat\nlots''' }", "line 4: no health"),
        (MONK, r#"{ block = "Rat\nlots" }"#, "line 3: no health"),
        (MONK, "{ class = 'monk',\nlevel = 3 }", "line 4: no such level"),
        (
            MONK,
            "{ srd = 'wolf', kind = 'troll' }",
            "line 3: `kind` and `srd` each say what a fighter is; give only one",
        ),
        (
            MONK,
            "{ kind = 'troll', dodge = 0.5 }",
            "line 3: `dodge` cannot differ within a kind; write it under a [monsters.…] table",
        ),
        ("{ class = 'monk' }", "'troll'", "line 2: a `class` needs `level`, such as level = 3"),
        (
            "{ srd = 'wolf', level = 1 }",
            "'troll'",
            "line 2: `level` needs `class`, such as class = \"fighter\"",
        ),
        (
            "{ kind = 'troll' }",
            "'troll'",
            "line 2: the kind `troll` is only for a foe; use a kind under [monsters], or `srd`",
        ),
    ] {
        assert_eq!(read(party, foes, "").unwrap_err(), fault);
    }
    let text = format!("title = 'T'\nparty = [{MONK}]\nfoes = ['troll']");
    let lacking = Encounter::from_toml(&text, &Bestiary::standard()).unwrap_err().to_string();
    assert!(lacking.contains("`rpg_tabletop::bestiary()`"), "{lacking}");
    let encounter = Encounter::from_toml(&text, &bestiary()).unwrap();
    assert!(matches!(encounter.warnings(), [only] if only.message().contains("{ srd = \"troll\" }")));
}
