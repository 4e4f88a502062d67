//! Random stories that use every rule, small enough to be searched by brute force.

use proptest::prelude::*;
use rpg_core::combat::Hero;
use rpg_core::dice::Change;
use rpg_core::dungeon::{Choice, Direction, Dungeon, Ending, Exit, Item, Outcome, Room, Variable};
use rpg_core::monster::{DataMonster, Foe, Move, Profile, Stats};
use rpg_core::roll;

use crate::random_dungeon::Author;

#[derive(Clone, Copy, PartialEq)]
pub enum Danger {
    /// Nothing hurts, and every monster falls to one blow. A win is offered once, at the start, so the story is valid.
    None,
    Plain,
    Tabletop,
}

pub fn any_story(danger: Danger) -> impl Strategy<Value = Dungeon> {
    any::<u64>().prop_map(move |seed| {
        let mut teller = Teller { author: Author::new(seed), danger, rooms: 0, labels: 0 };
        std::iter::repeat_with(|| teller.story()).flatten().next().unwrap()
    })
}

struct Teller {
    author: Author,
    danger: Danger,
    rooms: usize,
    labels: usize,
}

impl Teller {
    fn one_in(&mut self, odds: usize) -> bool {
        self.author.below(odds) == 0
    }

    fn maybe<T>(&mut self, odds: usize, value: T, change: impl FnOnce(T, &mut Self) -> T) -> T {
        if self.one_in(odds) { change(value, self) } else { value }
    }

    fn room_id(&mut self) -> String {
        format!("r{}", self.author.below(self.rooms))
    }

    fn condition(&mut self) -> String {
        match self.author.below(12) {
            0 => format!("not ({})", self.condition()),
            1 => format!("{} {} {}", self.condition(), self.author.pick(&["and", "or"]), self.condition()),
            2 => format!("{}visited({})", self.author.pick(&["", "not "]), self.room_id()),
            3 => format!("cleared({})", self.room_id()),
            4..=6 => format!(
                "{}has({})",
                self.author.pick(&["", "not "]),
                self.author.pick(&["Ring", "Flask", "Key"])
            ),
            _ => self
                .author
                .pick(&["a", "b", "not a", "gold >= 2", "gold == 1", "days > 1", "days + gold < 3"])
                .into(),
        }
    }

    fn item(&mut self) -> Item {
        let flask = match self.danger != Danger::None && self.one_in(2) {
            true => Move::new("").with_heal(roll!("2")),
            false => Move::new("").with_damage(roll!("3")),
        };
        match self.author.below(6) {
            0 => Item::new("Ring").with_health(2),
            1 => Item::new("Ring").with_attack(1),
            2 => Item::new("Flask").with_use(flask),
            3 => Item::new("Purse").add("gold", 1),
            4 => Item::new("Curse").with_attack(1).set("a", true),
            _ => Item::new("Key"),
        }
    }

    fn outcome(&mut self, depth: usize, is_event: bool, may_dismiss: bool, may_give: bool) -> Outcome {
        let mut it =
            self.maybe(3, Outcome::new(), |it, me| it.set(me.author.pick(&["a", "b"]), !me.one_in(3)));
        it = self.maybe(4, it, |it, me| it.add("gold", me.author.pick(&[1, 2, -1])));
        it = self.maybe(6, it, |it, _| it.add("days", 1));
        it = self.maybe(6, it, |it, me| it.take(me.author.pick(&["Ring", "Flask", "Key"])));
        it = self.maybe(2, it, |it, me| if may_give { it.give(me.item()) } else { it });
        it = self.maybe(2, it, |it, _| if may_dismiss { it.dismiss() } else { it });
        it = self.maybe(4, it, |it, me| it.tell_when(me.condition(), me.label()));
        if self.danger != Danger::None && self.one_in(3) {
            let roll = self.author.roll();
            it = it.effect(if self.one_in(3) { Change::Gain(roll) } else { Change::Loss(roll) });
        }
        match self.author.below(10) {
            0 => it.ending(self.author.pick(&["good", "fine", "bad"])),
            1 | 2 if !is_event => it.go(self.room_id()),
            3 | 4 if depth < 2 => {
                (0..=self.author.below(2)).fold(it, |it, _| it.choice(self.choice(depth + 1, false, false)))
            }
            _ => it,
        }
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("Deed {}", self.labels)
    }

    fn choice(&mut self, depth: usize, is_event: bool, is_parley: bool) -> Choice {
        let mut choice = if is_event { Choice::event() } else { Choice::new(self.label()) };
        choice = if is_parley { choice.parley() } else { choice };
        choice = self.maybe(2, choice, |it, me| it.when(me.condition()));
        choice = self.maybe(4, choice, |it, _| if is_event { it } else { it.costing("gold", 1) });
        // Gifts without end would be past any count.
        let is_once = self.one_in(3);
        choice = if is_once { choice.once() } else { choice };
        choice = self.maybe(3, choice, |it, me| {
            let it = match me.one_in(2) {
                true => it.with_chance(me.author.chance()),
                false => it.with_test(me.author.pick(&["1d2 + gold >= 3", "1d3 > days", "gold > 0"])),
            };
            it.otherwise(me.outcome(depth, is_event, false, false))
        });
        choice.then(self.outcome(depth, is_event, is_parley, is_once))
    }

    fn foe(&mut self) -> Foe {
        let monster = match self.danger {
            Danger::None => DataMonster::builder("rat", Stats::new(1, roll!("1")))
                .add_move(Move::new("squeak").with_text("Eek.")),
            _ => DataMonster::builder("wolf", Stats::new(4, roll!("1d3"))),
        };
        let profile = if self.danger == Danger::Tabletop {
            Profile::default().with_initiative(0)
        } else {
            Profile::default()
        };
        monster.profile(profile).build().unwrap().into()
    }

    fn room(&mut self, at: usize) -> Room {
        let mut room = self.maybe(3, Room::new(format!("r{at}")), |room, me| room.with_item(me.item()));
        room = self.maybe(4, room, |room, me| room.with_description_when(me.condition(), me.label()));
        room = self.maybe(3, room, |room, me| room.on_entry(me.choice(0, true, false)));
        if self.danger != Danger::None {
            room = self.maybe(5, room, |room, me| room.with_effect(me.author.pick(&[-1, -2, 2])));
        }
        if self.one_in(2) || (self.danger != Danger::None && at + 1 == self.rooms) {
            for _ in 0..self.author.pick(&[1, 1, 1, 2]) {
                let drop = self.one_in(4).then(|| self.item());
                room = room.with_monster_dropping(self.foe(), drop);
            }
            room = self.maybe(3, room, |room, me| room.with_choice(me.choice(0, false, true)));
            room = self.maybe(3, room, |room, me| room.on_clear(me.choice(0, true, false)));
        }
        if at + 1 < self.rooms {
            let mut exit =
                self.maybe(3, Exit::new(Direction::North, format!("r{}", at + 1)), |exit, _| exit.one_way());
            exit = self.maybe(3, exit, |exit, me| exit.when(me.condition()));
            exit = self.maybe(6, exit, |exit, _| exit.with_key("Key"));
            room = room.with_passage(self.maybe(8, exit, |exit, _| exit.secret()));
        }
        room = self
            .maybe(6, room, |room, me| room.with_passage(Exit::new(Direction::East, me.room_id()).one_way()));
        (0..self.author.below(3)).fold(room, |room, _| room.with_choice(self.choice(0, false, false)))
    }

    fn story(&mut self) -> Option<Dungeon> {
        self.rooms = 2 + self.author.below(3);
        let hero = Hero::default().with_health(5).with_attack(roll!("1d2")).with_defense(0);
        let hero = hero.with_heals(self.author.pick(&[0, 0, 1])).with_escapes(self.author.pick(&[0, 0, 1]));
        let mut builder = Dungeon::builder("Random").start("r0").hero(hero);
        for variable in [
            Variable::flag("a", false),
            Variable::flag("b", true),
            Variable::counter("gold", 1).with_max(3).shown(),
            Variable::counter("days", 0).with_max(4),
        ] {
            builder = builder.variable(variable);
        }
        builder = builder
            .ending(Ending::new("good"))
            .ending(Ending::new("fine"))
            .ending(Ending::new("bad").losing());
        builder = self.maybe(2, builder, |builder, me| builder.goal(format!("r{}", me.rooms - 1)));
        if self.danger == Danger::None {
            let leave = Choice::new("Leave").then(Outcome::new().ending("early"));
            let porch = Room::new("porch")
                .with_choice(leave)
                .with_choice(Choice::new("Begin").then(Outcome::new().go("r0")));
            builder = builder.start("porch").room(porch).ending(Ending::new("early"));
        }
        // So that each item that a condition may name is somewhere.
        let store =
            ["Ring", "Flask", "Key"].into_iter().map(Item::new).fold(Room::new("store"), Room::with_item);
        (0..self.rooms).fold(builder.room(store), |builder, at| builder.room(self.room(at))).build().ok()
    }
}
