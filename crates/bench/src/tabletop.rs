//! The four classes in close fights: careful play beside a sensible fixed policy, and how many games a second are played.

use std::time::Instant;

use rpg_core::Game;
use rpg_core::dice::{SeededDice, pick};
use rpg_core::encounter::{Command, Encounter, EncounterGame, Pick};
use rpg_core::odds::{Policy, Solver};
use rpg_core::simulation::Simulation;
use rpg_core::solve::Budget;

const GAMES: u64 = 3000;
pub const FOUR: [&str; 4] = ["fighter", "rogue", "cleric", "wizard"];

/// The party's level, and its foes.
pub const FIGHTS: [(u32, &[(&str, u32)]); 10] = [
    (1, &[("goblin", 10)]),
    (2, &[("wolf", 8)]),
    (2, &[("gargoyle", 3)]),
    (5, &[("mage", 1), ("guard", 6)]),
    (3, &[("ghoul", 7), ("ghast", 1)]),
    (5, &[("troll", 4)]),
    (5, &[("troll", 2), ("owlbear", 4)]),
    (7, &[("young red dragon", 1)]),
    (7, &[("veteran", 8), ("priest", 2)]),
    (10, &[("adult black dragon", 1)]),
];

pub fn encounter(classes: &[&str], level: u32, foes: &[(&str, u32)]) -> Encounter {
    let party =
        Vec::from_iter(classes.iter().map(|class| format!("{{ class = '{class}', level = {level} }}")));
    let foes =
        Vec::from_iter(foes.iter().map(|(name, count)| format!("{{ srd = '{name}', count = {count} }}")));
    let text = format!("title = 'Trial'\nparty = [{}]\nfoes = [{}]", party.join(", "), foes.join(", "));
    Encounter::from_toml(&text, &rpg_tabletop::bestiary()).unwrap()
}

/// Raise the dying, keep up one lasting spell, use areas on crowds, spend freely, and all strike the weakest foe.
pub fn sensible(game: &EncounterGame) -> Command {
    let (view, legal) = (game.view(), game.legal());
    let (me, standing) =
        (&view.party[game.turn().unwrap()], view.foes.iter().filter(|foe| foe.fighter.health > 0));
    let (crowd, weakest) = (standing.clone().count(), standing.min_by_key(|foe| foe.fighter.health).unwrap());
    let find = |name: &str, target: &str| {
        let verb = if name == "attack" { name.to_owned() } else { format!("use {name}") };
        let wanted = [format!("{verb} {target}"), format!("{verb} on {target}"), verb];
        legal.iter().find(|command| wanted.iter().any(|line| line.eq_ignore_ascii_case(&command.to_string())))
    };
    let fallen = view.party.iter().filter(|member| member.fighter.health == 0);
    let mut raising =
        fallen.flat_map(|member| ["healing word", "cure wounds"].map(|name| find(name, &member.name)));
    let is_idle = me.fighter.conditions.iter().all(|condition| !condition.summary.contains("concentration"));
    let wishes = [
        ("second wind", 2 * me.fighter.health <= me.fighter.max_health),
        ("spirit guardians", is_idle),
        ("bless", is_idle),
        ("cone of cold", crowd > 1),
        ("fireball at level 4", crowd > 1),
        ("fireball", crowd > 1),
        ("sleep", weakest.fighter.health <= 15 && crowd > 2),
        ("burning hands", crowd > 1),
        ("magic missile at level 5", true),
        ("magic missile at level 4", true),
        ("magic missile at level 3", true),
        ("magic missile at level 2", crowd == 1),
        ("scorching ray", true),
        ("spiritual weapon again", true),
        ("spiritual weapon", true),
        ("guiding bolt", me.name.eq_ignore_ascii_case("cleric") && crowd == 1),
        ("sacred flame", true),
        ("attack", true),
        ("action surge", true),
    ];
    let wished =
        || wishes.iter().filter(|(_, is_due)| *is_due).find_map(|(name, _)| find(name, &weakest.label));
    raising.find_map(|found| found).or_else(wished).cloned().unwrap_or(Command::End)
}

/// For a party that has only a plain attack.
pub fn strike_the_weakest(game: &EncounterGame) -> Command {
    let weakest =
        game.foes().enumerate().filter(|(_, foe)| foe.health() > 0).min_by_key(|(_, foe)| foe.health());
    Command::Attack(Pick::Nth(weakest.map_or(1, |(place, _)| place + 1)))
}

pub fn strength() {
    for (level, foes) in FIGHTS {
        let encounter = encounter(&FOUR, level, foes);
        let rate =
            |policy| 100.0 * Simulation::new(&encounter, policy).unwrap().run(7, 0..GAMES).unwrap().rate();
        let [careful, fixed] = [Policy::careful(), Policy::custom(sensible)].map(rate);
        println!("Level {level} against {foes:?}: careful play {careful:.1}%, the fixed policy {fixed:.1}%");
    }
}

/// One member of any class against one or two foes, wherever that can be solved and is no foregone thing.
pub fn beside_exact() {
    let lone = ["bugbear", "ghoul", "dire wolf", "brown bear", "giant spider", "thug", "spy", "harpy"]
        .map(|name| (name, 1));
    let pairs = ["wolf", "goblin", "skeleton", "giant rat", "guard"].map(|name| (name, 2));
    let (classes, foes) = (Vec::from_iter(rpg_tabletop::class_names()), [&lone[..], &pairs].concat());
    let (dice, mut gaps) = (&mut SeededDice::new(1), Vec::new());
    while gaps.len() < 20 {
        let encounter = encounter(
            &[pick(dice, &classes).unwrap()],
            *pick(dice, &[1, 2]).unwrap(),
            &[*pick(dice, &foes).unwrap()],
        );
        let exact = Solver::best()
            .with_budget(Budget::default().with_work(200_000_000))
            .odds(&encounter)
            .map(|odds| odds.win());
        if let Ok(exact @ 0.15..0.95) = exact {
            // With no memory, careful play cannot simply solve it.
            let careful = Solver::new(Policy::careful()).with_budget(Budget::default().with_memory(0));
            gaps.push(
                100.0
                    * (exact
                        - Simulation::new(&encounter, careful).unwrap().run(7, 0..20_000).unwrap().rate()),
            );
        }
    }
    let (mean, worst) = (gaps.iter().sum::<f64>() / 20.0, gaps.iter().copied().fold(0.0, f64::max));
    println!("Learnt play, in 20 fights: {mean:.2} points below best, and at worst {worst:.2}");
}

/// Four soldiers against six wolves, and against three owlbears.
pub fn speed() {
    for (attacks, health, foe, count) in [(1, 20, "wolf", 6), (2, 41, "owlbear", 3)] {
        let soldier = |name| {
            format!(
                "{{ name = '{name}', health = {health}, armor = 16, to_hit = {}, attack = '1d8+4 slashing', initiative = 1, \
                 saves = {{ str = 3 }}, death_saves = true, \
                 skills = [{{ name = 'Sword', damage = 'attack', repeat = {attacks}, plain = true }}] }}",
                4 + attacks
            )
        };
        let party = ["Ann", "Bo", "Cy", "Di"].map(soldier).join(", ");
        let text =
            format!("title = 'Trial'\nparty = [{party}]\nfoes = [{{ srd = '{foe}', count = {count} }}]");
        let encounter = Encounter::from_toml(&text, &rpg_tabletop::bestiary()).unwrap();
        let (simulation, began) =
            (Simulation::new(&encounter, Policy::custom(strike_the_weakest)).unwrap(), Instant::now());
        let tally = simulation.run(1, 0..50_000).unwrap();
        let rate = tally.games() as f64 / began.elapsed().as_secs_f64();
        println!(
            "Four soldiers against {count} of {foe}: {rate:.0} games a second, {:.1}% won",
            100.0 * tally.rate()
        );
    }
}
