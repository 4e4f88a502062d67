//! The built-in monsters.

use rpg_core::combat::Hero;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{DataMonster, Monster};
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_tabletop::{ATTRIBUTION, bestiary, class, monster, monsters};

fn all() -> impl Iterator<Item = DataMonster> {
    monsters().map(|each| monster(each.name).unwrap_or_else(|error| panic!("{}: {error}", each.name)))
}

fn is_whole(monster: &DataMonster) -> bool {
    monster.profile().unwrap().left_out().is_empty()
}

#[test]
fn each_is_found_by_any_of_its_names() {
    assert!(all().map(|each| each.name().to_owned()).eq(monsters().map(|each| each.name)));
    assert_eq!(monsters().count(), 317);
    for (asked, found) in [
        ("GHAST", "Ghast"),
        ("Ghast (Ghoul)", "Ghast"),
        ("drow", "Drow"),
        ("elf, drow", "Drow"),
        ("svirfneblin", "Deep Gnome"),
        ("incubus", "Succubus"),
        ("will o wisp", "Will-o'-Wisp"),
        ("adult-red-dragon", "Adult Red Dragon"),
    ] {
        assert_eq!(monster(asked).unwrap().name(), found);
    }
    assert_eq!(
        monster("owlbare").unwrap_err().message(),
        "unknown SRD monster `owlbare`; did you mean `Owlbear`?"
    );
}

#[test]
fn the_manuals_shares_are_whole() {
    let low = monsters().filter(|each| each.challenge.parse().map_or(true, |rating: u32| rating <= 5));
    let low = Vec::from_iter(low.map(|each| is_whole(&monster(each.name).unwrap())));
    assert!(all().filter(is_whole).count() >= 248);
    assert!(low.len() == 230 && low.into_iter().filter(|&is_whole| is_whole).count() >= 207);
}

#[test]
fn each_reads_back_from_its_own_keys() {
    all().for_each(|each| assert_eq!(DataMonster::all_from_toml(&each.to_toml()).unwrap(), [each]));
}

#[test]
fn each_plays_to_an_end_on_either_side() {
    let party = ["fighter", "cleric", "wizard"].map(|name| Hero::from(class(name, 5).unwrap()));
    // Its weapons are magical and it outlasts most, so that no fight is a stand-off.
    let rival = monster("stone golem").unwrap();
    for each in all() {
        let foe =
            party.iter().cloned().fold(Encounter::builder("Foe"), |builder, member| builder.member(member));
        let member = Encounter::builder("Member").member(Hero::from(each.clone())).foes(1, rival.clone());
        for encounter in [foe.foes(2, each.clone()), member] {
            let encounter = encounter.build().unwrap_or_else(|error| panic!("{}: {error}", each.name()));
            let games =
                Simulation::new(&encounter, Solver::new(Policy::random())).unwrap().with_turn_limit(2000);
            let tally = games.run(1, 0..2).unwrap();
            assert_eq!(tally.unfinished(), 0, "{} as a {}", each.name(), encounter.title());
        }
    }
}

#[test]
fn a_file_takes_monsters_blocks_and_classes() {
    let hound = include_str!("blocks/hound.txt");
    let file = |foes: &str| {
        Encounter::from_toml(
            &format!("title = 'Fen'\nparty = [{{ class = 'rogue', level = 2 }}]\nfoes = [{foes}]"),
            &bestiary(),
        )
    };
    file(&format!("{{ srd = 'wolf' }}, {{ block = \"\"\"{hound}\"\"\" }}")).unwrap();
    let faults = file(&format!("{{ block = \"\"\"{hound}{hound}\"\"\" }}")).unwrap_err().to_string();
    assert!(faults.contains("a second stat block begins here"), "{faults}");
}

#[test]
fn the_figures_carry_the_attribution_and_quote_nothing() {
    assert!(include_str!("../src/monsters.toml").contains(ATTRIBUTION));
    for each in all() {
        assert!(
            each.profile().unwrap().left_out().iter().all(|left_out| left_out.clause.len() < 80),
            "{}",
            each.name()
        );
    }
}
