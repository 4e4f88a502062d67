//! That the classes and the spells do in a battle what the SRD says.

use rpg_core::combat::Hero;
use rpg_core::dice::{Chance, Dice, Roll, SeededDice, pick};
use rpg_core::encounter::{Encounter, EncounterGame};
use rpg_core::monster::{Damage, DamageType, DataMonster, Harm, Monster, Move, Profile, Stats};
use rpg_core::{Game, Setup, Status, roll};
use rpg_tabletop::spells::{Caster, Casting, Payment, cast, names};
use rpg_tabletop::{class, class_names, monster};

/// Every d20 shows this face, or is as lucky among the rolls with an edge. Any other roll shows its most.
struct Rigged(u32);

impl Dice for Rigged {
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.most()
    }

    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let mut ticket = (2 * self.0 - 1) * weights.iter().sum::<u32>() / 40;
        weights.iter().position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none())
    }

    fn chance(&mut self, chance: Chance) -> bool {
        chance.hits() > 0
    }
}

/// A foe who moves last, has an armor of 10 and no bonus to save, and slashes for 6 at +5.
fn dummy(health: u32, tags: &[&str]) -> DataMonster {
    DataMonster::builder("Dummy", Stats::new(health, roll!("6")).with_to_hit(5))
        .add_move(Move::new("Claw").with_harm(Harm::new(Damage::Attack, DamageType::Slashing)))
        .profile(Profile::default().with_initiative(-20).with_tactics().with_tags(tags))
        .build()
        .unwrap()
}

fn encounter(party: Vec<DataMonster>, count: usize, foe: DataMonster) -> Encounter {
    let builder = party.into_iter().fold(Encounter::builder("Trial"), |b, each| b.member(Hero::from(each)));
    builder.foes(count, foe).build().unwrap()
}

struct Table(EncounterGame);

impl Table {
    fn new(party: &[(&str, u32)], count: usize, foe: DataMonster) -> Self {
        let party = party.iter().map(|&(name, level)| class(name, level).unwrap()).collect();
        Self(encounter(party, count, foe).start(&mut Rigged(10)))
    }

    fn duel(name: &str, level: u32) -> Self {
        Self::new(&[(name, level)], 1, dummy(200, &["humanoid"]))
    }

    /// Gives a command while the d20 shows a face, and tells the health that the foes and the party lost.
    #[track_caller]
    fn play(&mut self, face: u32, command: &str) -> (i32, i32) {
        let before = self.healths();
        let events = self.0.apply(command.parse().unwrap(), &mut Rigged(face)).unwrap();
        println!("> {command}");
        events.iter().for_each(|event| println!("{event}"));
        let after = self.healths();
        (before.0 - after.0, before.1 - after.1)
    }

    fn healths(&self) -> (i32, i32) {
        let (foes, party) =
            (self.0.foes().map(|each| each.health()), self.0.party().map(|each| each.health()));
        (foes.sum::<u32>() as i32, party.sum::<u32>() as i32)
    }

    fn allows(&self, command: &str) -> bool {
        self.0.clone().apply(command.parse().unwrap(), &mut Rigged(10)).is_ok()
    }
}

/// Plays at random, and tells whether the battle ended.
fn ends(encounter: &Encounter, seed: u64) -> bool {
    let mut dice = SeededDice::new(seed);
    let mut game = encounter.start(&mut dice);
    for _ in 0..2000 {
        let Some(command) = pick(&mut dice, &game.legal()).cloned() else { break };
        game.apply(command, &mut dice).unwrap();
    }
    game.status() != Status::Playing
}

#[test]
fn each_class_plays_to_an_end_at_each_level_on_either_side() {
    for (name, level) in class_names().flat_map(|name| (1..=10).map(move |level| (name, level))) {
        let member = |name| class(name, level).unwrap();
        let friend = member(if name == "Fighter" { "Rogue" } else { "Fighter" });
        let mirror = encounter(vec![member(name), friend], 2, member(name));
        assert!((0..3).all(|seed| ends(&mirror, seed)), "{name} {level}");
    }
}

/// A dummy who knows a spell.
fn caster(name: &str) -> DataMonster {
    let Casting { moves, traits, pools } =
        cast(name, &Caster { dc: 14, to_hit: 6, modifier: 3, level: 5 }).paid(Payment::PerDay(2));
    let body = dummy(100, &["humanoid"]);
    let profile = body.profile().unwrap().clone().with_initiative(0).with_death_saves();
    let profile = traits.into_iter().fold(profile, Profile::with_trait);
    let builder = DataMonster::builder("Caster", body.default_stats())
        .add_move(body.moves()[0].clone().with_plain())
        .profile(pools.into_iter().fold(profile, Profile::with_pool));
    moves.into_iter().fold(builder, |b, each| b.add_move(each)).build().unwrap()
}

impl Table {
    fn casting(name: &str) -> Self {
        Self(encounter(vec![caster(name)], 1, dummy(200, &["humanoid"])).start(&mut Rigged(10)))
    }
}

#[test]
fn each_spell_plays_to_an_end_on_either_side() {
    let anybody = Caster { dc: 10, to_hit: 0, modifier: 0, level: 1 };
    for name in names().filter(|name| cast(name, &anybody).is_modelled()) {
        let mirror = encounter(vec![caster(name), class("rogue", 5).unwrap()], 2, caster(name));
        assert!(ends(&mirror, 1), "{name}");
    }
}

#[test]
fn a_fighter_strikes_twice_surges_and_catches_their_breath() {
    let mut table = Table::duel("fighter", 5);
    assert_eq!(table.play(10, "attack"), (2 * 14, 0));
    table.play(10, "use action surge");
    assert_eq!(table.play(19, "attack"), (2 * 22, 6), "a 19 is critical, and only for the champion");
    assert_eq!(table.play(10, "use second wind"), (0, -6));
    assert!(!table.allows("use action surge"));
}

#[test]
fn a_rogue_sneaks_once_a_turn_with_help_and_halves_a_blow() {
    let mut alone = Table::duel("rogue", 5);
    assert!(!alone.allows("use off-hand sword"));
    assert_eq!(alone.play(10, "attack"), (10 + 6, 3));
    let mut helped = Table::new(&[("rogue", 5), ("fighter", 1)], 1, dummy(200, &[]));
    assert_eq!(helped.play(10, "attack").0, 10 + 18 + 6);
}

#[test]
fn a_cleric_turns_the_undead_and_destroys_the_weak() {
    let turning = |level, rating| Table::new(&[("cleric", level)], 2, dummy(20, &["undead", rating]));
    assert_eq!(turning(5, "cr 1/2").play(5, "use turn undead on 1").0, 40);
    assert_eq!(turning(8, "cr 1").play(5, "use turn undead on 1").0, 40);
    let mut table = turning(5, "cr 1");
    assert_eq!([table.play(5, "use turn undead on 1"), table.play(19, "end")], [(0, 0); 2]);
    assert_eq!([table.play(19, "attack 1"), table.play(19, "end")], [(8, 0), (0, 6)], "a blow ends it");
    assert!(!Table::duel("cleric", 5).allows("use turn undead"));
}

/// A cleric, and a fighter of level 10 who has so much health.
fn wounded(level: u32, health: u32) -> Table {
    let [cleric, fighter] =
        [("cleric", level), ("fighter", 10)].map(|(name, level)| class(name, level).unwrap());
    let quick =
        cleric.to_builder().profile(cleric.profile().unwrap().clone().with_initiative(20)).build().unwrap();
    let party =
        Encounter::builder("Trial").wounded_member(quick.into(), 9).wounded_member(fighter.into(), health);
    Table(party.foe(dummy(200, &[])).build().unwrap().start(&mut Rigged(10)))
}

#[test]
fn a_cleric_of_life_heals_for_more() {
    assert_eq!(wounded(1, 1).play(10, "use cure wounds on fighter").1, -(8 + 3 + 3));
    assert_eq!(wounded(5, 1).play(10, "use cure wounds at level 3 on fighter").1, -(24 + 4 + 5));
    assert_eq!(wounded(6, 1).play(10, "use healing word on fighter").1, -(4 + 4 + 3) - 3);
    assert_eq!(wounded(4, 42).play(10, "use preserve life").1, -20);
    assert_eq!(wounded(4, 43).play(10, "use preserve life").1, -10);
    let mut table = wounded(10, 1);
    assert_eq!([table.play(10, "use divine intervention").1, table.play(10, "end").1], [0, -2 * 29]);
}

#[test]
fn a_clerics_spirits_go_on_fighting() {
    let mut table = Table::new(&[("cleric", 8)], 4, dummy(200, &[]));
    assert_eq!(table.play(5, "use spirit guardians at level 4"), (3 * 32, 0), "they reach three in a round");
    assert!(!table.allows("use spirit guardians") && !table.allows("use spiritual weapon again on 1"));
    assert_eq!(table.play(5, "use spiritual weapon on 1").0, 13);
    assert_eq!(table.play(5, "attack 1").0, 8 + 8 + 3 * 32, "with a Divine Strike");
    assert_eq!(table.play(5, "use spiritual weapon again on 2").0, 13);
}

#[test]
fn a_wizards_shield_turns_a_hit_while_slots_last() {
    let mut table = Table::duel("wizard", 1);
    assert_eq!([(); 3].map(|()| table.play(12, "attack")), [(10, 0), (10, 0), (10, 6)]);
}

#[test]
fn an_evoker_deals_more() {
    let dealt =
        |level, face, command| Table::new(&[("wizard", level)], 5, dummy(200, &[])).play(face, command).0;
    assert_eq!([5, 6].map(|level| dealt(level, 19, "use acid splash on 1")), [0, 2 * 6]);
    assert_eq!([9, 10].map(|level| dealt(level, 1, "use fireball at level 4 on 1")), [4 * 54, 4 * 59]);
    assert_eq!([9, 10].map(|level| dealt(level, 1, "use magic missile at level 2 on 1")), [20, 25]);
}

#[test]
fn sleep_takes_as_many_as_its_roll_covers_and_no_undead() {
    let mut table = Table::new(&[("wizard", 4)], 3, dummy(20, &[]));
    assert_eq!(table.play(19, "use sleep on 1"), (0, 6));
    assert!(!Table::new(&[("wizard", 4)], 1, dummy(20, &["undead"])).allows("use sleep"));
}

#[test]
fn the_held_take_critical_hits_until_they_save() {
    let mut table = Table::new(&[("wizard", 3), ("paladin", 1)], 1, dummy(200, &["humanoid"]));
    table.play(5, "use hold person");
    assert_eq!(table.play(15, "attack"), (16 + 3, 0));
    table.play(1, "attack");
    assert_eq!(table.play(10, "attack").0, 8 + 3);
}

#[test]
fn a_barbarian_rages_recklessly() {
    let mut table = Table::duel("barbarian", 9);
    table.play(10, "use rage");
    assert_eq!(table.play(10, "attack"), (2 * 20, 3));
    assert_eq!(table.play(20, "use frenzy").0, 3 * 12 + 5 + 3, "with a Brutal Critical");
    assert_eq!(
        ["attack", "use reckless attack"].map(|it| Table::duel("barbarian", 2).play(3, it).0),
        [0, 15]
    );
}

#[test]
fn a_paladin_smites_once_a_turn_and_the_undead_harder() {
    let smite = |tag, command| Table::new(&[("paladin", 5)], 1, dummy(200, &[tag])).play(10, command).0;
    assert_eq!(smite("beast", "attack"), 28);
    assert_eq!(smite("beast", "use divine smite"), 28 + 16);
    assert_eq!(smite("undead", "use divine smite at level 2"), 28 + 32);
}

#[test]
fn a_monk_spends_ki_to_stun() {
    let mut table = Table::duel("monk", 5);
    assert!(!table.allows("use flurry of blows") && !table.allows("use unarmed strike"));
    assert_eq!(table.play(10, "use stunning strike").0, 24);
    assert_eq!(table.play(15, "use flurry of blows"), (20, 0));
    table.play(1, "attack");
    assert_eq!(table.play(15, "end").1, 6);
}

#[test]
fn a_ranger_marks_and_slays() {
    let mut table = Table::duel("ranger", 5);
    table.play(10, "use hunter's mark");
    assert_eq!(table.play(10, "attack").0, 2 * (12 + 6) + 8);
}

#[test]
fn a_warlock_casts_at_the_level_of_the_pact_and_thrives_on_a_kill() {
    assert_eq!(Table::duel("warlock", 9).play(1, "use fireball").0, 60);
    assert_eq!(Table::new(&[("warlock", 3)], 2, dummy(5, &[])).play(15, "attack 1"), (5, 0));
}

#[test]
fn a_sorcerer_twins_and_quickens() {
    let mut table = Table::new(&[("sorcerer", 3)], 2, dummy(200, &[]));
    assert_eq!(table.play(6, "use twinned fire bolt on 1").0, 20);
    assert_eq!(table.play(6, "use quickened fire bolt on 1").0, 10);
    assert!(!table.allows("use twinned fire bolt on 1"));
}

#[test]
fn spells_that_linger_do_so_as_written() {
    let mut table = Table::casting("acid arrow");
    assert_eq!([table.play(5, "use acid arrow").0, table.play(1, "attack").0], [16 + 8, 0]);
    let mut table = Table::casting("phantasmal killer");
    let faces = [(1, "use phantasmal killer"), (14, "attack"), (1, "attack")];
    assert_eq!(faces.map(|(face, command)| table.play(face, command).0), [40, 6, 0]);
    let mut table = Table::casting("command");
    assert_eq!([table.play(10, "use command").1, table.play(10, "attack").1], [0, 6]);
    let mut table = Table::casting("guiding bolt");
    assert_eq!(
        [(5, "use guiding bolt"), (3, "attack"), (3, "attack")].map(|(face, it)| table.play(face, it).0),
        [24, 6, 0]
    );
    assert_eq!(Table::casting("fire shield").play(10, "use fire shield"), (16, 6));
    assert_eq!(Table::casting("stoneskin").play(15, "use stoneskin"), (0, 3));
}

#[test]
fn heat_metal_burns_its_one_wearer_once_in_each_turn() {
    let start =
        |tags| Table(encounter(vec![caster("heat metal")], 2, dummy(200, tags)).start(&mut Rigged(10)));
    assert!(!start(&[]).allows("use heat metal on 1"));
    let mut table = start(&["in metal armor"]);
    assert_eq!(table.play(1, "use heat metal on 1"), (16, 0));
    assert!(!table.allows("use heat metal again on 2"));
    assert_eq!(table.play(5, "use heat metal again on 1"), (16, 0));
    assert_eq!(table.play(5, "end").1, 6, "only the other one hits");
}

#[test]
fn a_conjured_blade_strikes_once_in_the_turn_of_its_casting() {
    for face in [1, 10] {
        let mut table = Table::casting("arcane sword");
        assert_eq!(table.play(face, "use arcane sword").1, if face == 1 { 0 } else { 6 }, "the turn is over");
        assert!(table.allows("use arcane sword again"));
    }
}

#[test]
fn each_stirge_drinks_for_itself_until_it_is_full() {
    let mut table = Table::new(&[("fighter", 10)], 3, monster("stirge").unwrap());
    let lost = [15, 1, 1, 1].map(|face| table.play(face, "end").1);
    assert_eq!(lost, [3 * 7, 3 * 7, 3 * 7, 0]);
}

#[test]
fn what_is_for_another_cannot_be_kept() {
    let allows = |table: &Table, name| [1, 2].map(|on| table.allows(&format!("use {name} on {on}")));
    let table = Table::new(&[("bard", 1), ("fighter", 1)], 1, dummy(200, &[]));
    assert_eq!(allows(&table, "bardic inspiration"), [false, true]);
    let mut table =
        Table(encounter(vec![monster("deva").unwrap()], 1, dummy(200, &[])).start(&mut Rigged(10)));
    assert!(table.play(15, "end").1 > 0 && allows(&table, "healing touch") == [false; 2]);
}
