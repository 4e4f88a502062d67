//! Every fighter of the SRD can be written in our own keys.

use rpg_core::Monster;
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Bestiary, DataMonster};

#[test]
fn every_monster_and_class_reads_back_equal_and_without_a_warning() {
    let monsters = rpg_tabletop::monsters().map(|each| rpg_tabletop::monster(each.name));
    let classes =
        rpg_tabletop::class_names().flat_map(|name| [1, 5, 10].map(|level| rpg_tabletop::class(name, level)));
    let mut warnings = Vec::new();
    for fighter in monsters.chain(classes).map(Result::unwrap) {
        let (table, kind) = (fighter.to_toml(), fighter.kind());
        assert_eq!(
            DataMonster::all_from_toml(&table).as_deref(),
            Ok(std::slice::from_ref(&fighter)),
            "{table}"
        );
        let text = format!("title = 'T'\nparty = [{{ kind = {kind:?} }}]\nfoes = [{kind:?}]\n{table}");
        let encounter = Encounter::from_toml(&text, &Bestiary::standard()).unwrap();
        warnings.extend(encounter.warnings().iter().map(|warning| format!("{kind}: {}", warning.message())));
    }
    assert!(warnings.is_empty(), "{}", warnings.join("\n"));
}
