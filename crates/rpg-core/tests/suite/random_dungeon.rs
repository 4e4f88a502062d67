//! Random dungeons, fights and encounters that use every rule, small enough to be searched by brute force.

use proptest::prelude::*;
use rpg_core::combat::{Fight, Hero};
use rpg_core::dice::{Chance, Change, Roll, SeededDice};
use rpg_core::dungeon::{Direction, Dungeon, DungeonBuilder, Exit, Item, Room};
use rpg_core::encounter::Encounter;
use rpg_core::monster::{Condition, Damage, DataMonster, Foe, Goblin, Move, Stats, Targeting};
use rpg_core::{chance, roll};

use crate::board::below;

pub const KEYS: [&str; 2] = ["Red Key", "Blue Key"];

/// 2 to 5 rooms, from the first to the last.
pub fn any_dungeon() -> impl Strategy<Value = Dungeon> {
    any::<u64>().prop_map(|seed| {
        let mut author = Author::new(seed);
        std::iter::repeat_with(|| author.draft().0.build()).find_map(Result::ok).unwrap()
    })
}

/// The same before its check, with its rooms as written. Every key is somewhere, but the goal may be out of reach.
pub fn any_draft() -> impl Strategy<Value = (DungeonBuilder, Vec<Room>)> {
    any::<u64>().prop_map(|seed| Author::new(seed).draft())
}

pub fn any_fight() -> impl Strategy<Value = Fight> {
    any::<u64>().prop_map(|seed| {
        let mut author = Author::new(seed);
        Fight::new(author.hero(), author.foe("Rat")).unwrap()
    })
}

/// Up to so many members, against up to so many foes.
pub fn any_encounter(members: usize, foes: usize) -> impl Strategy<Value = Encounter> {
    any::<u64>().prop_map(move |seed| {
        let mut author = Author::new(seed);
        let mut builder =
            author.maybe(3, Encounter::builder("Random"), |builder, _| builder.ambush(chance!(1 in 2)));
        for name in &["Ann", "Bo", "Cy"][..=author.below(members)] {
            let health = author.pick(&[2, 3, 4]);
            builder = builder.member(author.hero().with_name(*name).with_escapes(0).with_health(health));
        }
        let mut foe = author.foe("Rat");
        for _ in 0..=author.below(foes) {
            foe = author.maybe(3, foe, |_, author| author.foe("Bat"));
            builder = builder.foe(foe.clone());
        }
        builder.build().unwrap()
    })
}

pub struct Author(SeededDice);

impl Author {
    pub fn new(seed: u64) -> Self {
        Self(SeededDice::new(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        below(count, &mut self.0)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Changes a value one time in `odds`.
    pub fn maybe<T>(&mut self, odds: usize, value: T, change: impl FnOnce(T, &mut Self) -> T) -> T {
        if self.below(odds) == 0 { change(value, self) } else { value }
    }

    pub fn roll(&mut self) -> Roll {
        self.pick(&["1", "2", "1d2", "1-3", "2d2kh1", "1d3-1d2", "3-1d2"]).parse().unwrap()
    }

    pub fn chance(&mut self) -> Chance {
        self.pick(&[chance!(1 in 2), chance!(1 in 3), chance!(3 in 4)])
    }

    fn condition(&mut self) -> Condition {
        let (blank, turns) = (Condition::new("hexed"), self.pick(&[1, 1, 2]));
        let condition = match self.below(7) {
            0 => return blank.with_turns(turns).with_skips().with_chance(self.chance()),
            1 => blank.with_attack(self.pick(&[-1, 1])),
            2 => blank.with_defense(self.pick(&[-1, 1])),
            3 => blank.with_armor(4).with_to_hit(-4),
            4 => blank.with_heal(roll!("1")),
            _ => blank.with_hurt(self.roll()),
        };
        if self.below(4) == 0 { condition } else { condition.with_turns(turns) }
    }

    fn any_move(&mut self, name: &str) -> Move {
        let mut made = Move::new(name);
        match self.below(6) {
            0 => {
                return self.pick(&[|made| made, Move::with_ally, Move::with_revive])(
                    made.with_heal(self.roll()),
                );
            }
            1 => made = made.with_text("Something stirs."),
            sort => {
                made = made.with_damage(if sort < 4 { Damage::Attack } else { self.roll().into() });
                made = self.maybe(4, made, |made, _| made.with_times(2));
                made = self.maybe(4, made, |made, author| made.with_critical(author.chance()));
                made = self.maybe(5, made, |made, _| made.with_drain());
                made = self.maybe(8, made, |made, _| made.with_to_hit(3));
                made = self.maybe(6, made, |made, _| made.with_half_on_miss());
                made = self.maybe(4, made, |made, author| {
                    if author.below(2) == 0 { made.with_targets(2) } else { made.with_all_targets() }
                });
            }
        }
        made = self.maybe(3, made, |made, _| made.with_poison(2));
        made = self.maybe(4, made, |made, author| made.with_stun(author.chance()));
        made = self.maybe(6, made, |made, author| made.with_inflicts(author.condition()));
        made = self.maybe(10, made, |made, author| made.with_gains(author.condition()));
        made = self.maybe(4, made, |made, author| made.with_hit(author.chance()));
        self.maybe(8, made, |made, author| made.with_heal(author.roll()))
    }

    fn heros_move(&mut self, name: &str) -> Move {
        if self.below(10) == 0 {
            return Move::new(name).with_combo(["attack", "attack"]);
        }
        let made = self.any_move(name);
        let made = self.maybe(5, made, |made, _| made.with_block(1));
        self.maybe(5, made, |made, _| made.with_exposed(2))
    }

    fn d20(&mut self, stats: Stats) -> Stats {
        self.maybe(6, stats, |stats, author| stats.with_to_hit(2).with_armor(author.pick(&[5, 14])))
    }

    fn hero(&mut self) -> Hero {
        let hero = Hero::default().with_health(self.pick(&[5, 7, 10])).with_attack(self.roll());
        let hero = hero.with_defense(self.pick(&[0, 0, 1])).with_heals(self.pick(&[0, 0, 1]));
        let stats = self.d20(*hero.stats());
        let hero = self.maybe(8, hero.with_stats(stats), |hero, author| hero.with_dodge(author.chance()));
        let hero = self.maybe(10, hero, |hero, _| hero.with_regeneration(1));
        let hero = hero.with_escapes(self.pick(&[0, 1, 1, 2]));
        ["Zap", "Lay on Hands"][..self.below(3)].iter().fold(hero, |hero, name| {
            let skill = self.heros_move(name);
            hero.with_skill(self.maybe(2, skill, |skill, author| skill.with_uses(author.pick(&[1, 2]))))
        })
    }

    fn foe(&mut self, kind: &str) -> Foe {
        let stats = Stats::new(self.pick(&[2, 3, 5]), roll!("1")).with_attack(self.roll());
        if self.below(8) == 0 {
            return Foe::new(Goblin).with_health(stats.health()).with_attack(self.roll());
        }
        let stats = stats.with_defense(self.pick(&[0, 0, 1]));
        let mut monster = DataMonster::builder(kind, self.d20(stats)).picks(self.pick(&[
            Targeting::Random,
            Targeting::Weakest,
            Targeting::First,
        ]));
        monster = self.maybe(5, monster, |monster, _| monster.proper(true));
        monster = self.maybe(4, monster, |monster, author| monster.dodge(author.chance()));
        monster = self.maybe(5, monster, |monster, _| monster.regenerate(1));
        let names = &["bite", "rear"][..self.below(3)];
        for (place, name) in names.iter().enumerate() {
            let made = self.any_move(name).with_weight(self.pick(&[2, 1, 0][..2 + place]));
            monster =
                monster.add_move(self.maybe(3, made, |made, author| made.with_then(author.pick(names))));
        }
        let claw = Move::new("claw").with_damage(roll!("1")).with_stun(chance!(1 in 2)).with_weight(0);
        let maul = Move::new("maul").with_combo(["claw", "attack"]);
        self.maybe(8, monster, |monster, _| monster.add_move(claw).add_move(maul)).build().unwrap().into()
    }

    fn item(&mut self) -> Item {
        let item = Item::new(self.pick(&["Tonic", "Bomb"]));
        match self.below(6) {
            0 => item.with_attack(1),
            1 => item.with_health(1).with_use(self.heros_move("")),
            2 => item.with_defense(1),
            _ => item.with_use(self.heros_move("")),
        }
    }

    fn room(&mut self, at: usize) -> Room {
        let mut room = match (Room::new(format!("r{at}")), self.below(8)) {
            (room, 0) => room.with_effect(Change::Loss(self.roll())).with_effect_text("Darts!"),
            (room, 1) => room.with_effect(Change::Gain(self.roll())),
            (room, 2) => room.with_effect(self.pick(&[-1, 2])),
            (room, _) => room,
        };
        room = self.maybe(3, room, |room, _| room.once());
        room = self.maybe(10, room, |room, author| room.with_loot(author.chance()));
        room = self.maybe(4, room, |room, author| room.with_item(author.item()));
        room = self.maybe(2, room, |room, _| room.together());
        let foe = self.foe(&format!("Rat {at}"));
        room = self.maybe(8, room, |room, author| room.with_monster(author.foe(&format!("Bat {at}"))));
        (0..self.pick(&[0, 0, 1, 1, 1, 2, 2])).fold(room, |room, _| {
            room.with_monster_dropping(foe.clone(), (self.below(6) == 0).then(|| self.item()))
        })
    }

    fn exit(&mut self, direction: Direction, to: usize, keys: &[&str]) -> Exit {
        let mut exit = Exit::new(direction, format!("r{to}"));
        exit = self.maybe(3, exit, |exit, _| exit.one_way());
        exit = self.maybe(6, exit, |exit, _| exit.secret());
        exit = self.maybe(6, exit, |exit, _| exit.with_name(format!("{direction} stair")));
        if keys.is_empty() {
            exit
        } else {
            self.maybe(3, exit, |exit, author| exit.with_key(author.pick(keys)))
        }
    }

    fn draft(&mut self) -> (DungeonBuilder, Vec<Room>) {
        let count = 2 + self.below(4);
        let mut rooms: Vec<_> = (0..count).map(|at| self.room(at)).collect();
        let keys = &KEYS[..self.below(3)];
        for &key in keys {
            let (at, key) = (self.below(count - 1), Item::new(key));
            rooms[at] = match self.below(4) {
                0 => rooms[at]
                    .clone()
                    .with_monster_dropping(Foe::new(Goblin).with_health(1).with_attack(roll!("1")), [key]),
                _ => rooms[at].clone().with_item(key),
            };
        }
        // Each side of a room is written once at most, so no exits contradict each other.
        let mut taken = Vec::new();
        for link in 1..count + self.below(3) {
            let (from, to) =
                if link < count { (self.below(link), link) } else { (self.below(count), self.below(count)) };
            let direction = self.pick(&Direction::ALL);
            let exit = self.exit(direction, to, keys);
            let sides =
                &[(from, direction), (to, direction.opposite())][..2 - usize::from(exit.is_one_way())];
            if !sides.iter().any(|side| taken.contains(side)) {
                taken.extend_from_slice(sides);
                rooms[from] = rooms[from].clone().with_passage(exit);
            }
        }
        let mut builder =
            Dungeon::builder("Random").start("r0").goal(rooms[count - 1].id()).hero(self.hero());
        builder = self.maybe(4, builder, |builder, _| builder.starting_health(4).defeat("Dark."));
        (rooms.iter().cloned().fold(builder.loot(self.item()), DungeonBuilder::room), rooms)
    }
}
