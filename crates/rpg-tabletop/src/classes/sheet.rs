//! A member of a class, while their features are being written down.

use rpg_core::combat::SetupError;
use rpg_core::dice::Roll;
use rpg_core::monster::{
    Ability, Damage, DamageType, DataMonster, Harm, LeftOut, Move, Pool, Profile, Refill, Save, Stats, Trait,
};
use rpg_core::roll;

use super::Class;
use crate::spells::{Caster, Casting, METAL_ARMOR, Payment, Spell, cast};

/// The slots of a full caster, at each level.
const SLOTS: [&[u32]; 10] = [
    &[2],
    &[3],
    &[4, 2],
    &[4, 3],
    &[4, 3, 2],
    &[4, 3, 3],
    &[4, 3, 3, 1],
    &[4, 3, 3, 2],
    &[4, 3, 3, 3, 1],
    &[4, 3, 3, 3, 2],
];

pub(super) struct Sheet {
    class: &'static Class,
    pub level: u32,
    /// By [`Ability`].
    pub modifiers: [i32; 6],
    pub health: u32,
    pub armor: i32,
    /// What is added to its Dexterity for initiative.
    pub alertness: i32,
    attack: Roll,
    to_hit: i32,
    slots: Vec<u32>,
    moves: Vec<Move>,
    profile: Profile,
}

/// A spell on a class's list. Each is a choice on every turn, so the lists are short, and few spells are raised.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    name: &'static str,
    first: u32,
    last: u32,
    is_raised: bool,
}

/// A spell that is had as soon as there is a slot for it.
pub(super) const fn pick(name: &'static str) -> Pick {
    Pick { name, first: 1, last: u32::MAX, is_raised: false }
}

impl Pick {
    pub const fn from(self, first: u32) -> Self {
        Self { first, ..self }
    }

    pub const fn until(self, last: u32) -> Self {
        Self { last, ..self }
    }

    /// It is also cast for more with each higher slot.
    pub const fn raised(self) -> Self {
        Self { is_raised: true, ..self }
    }
}

pub(super) fn dice(count: u32, sides: u32, bonus: i32) -> Roll {
    Roll::dice(count, sides, bonus).unwrap_or(roll!("0"))
}

pub(super) fn points(points: u32) -> Roll {
    Roll::range(points, points).unwrap_or(roll!("0"))
}

impl Sheet {
    pub fn new(class: &'static Class, level: u32) -> Self {
        let mut modifiers = class.modifiers.map(i32::from);
        modifiers[class.main as usize] += level as i32 / 4;
        let constitution = modifiers[Ability::Constitution as usize].unsigned_abs();
        let health = class.hit_die + (level - 1) * (class.hit_die / 2 + 1) + level * constitution;
        let (armor, alertness, to_hit, slots, moves, profile) = Default::default();
        Self {
            class,
            level,
            modifiers,
            health,
            armor,
            alertness,
            attack: points(0),
            to_hit,
            slots,
            moves,
            profile,
        }
    }

    pub fn proficiency(&self) -> i32 {
        2 + (self.level as i32 - 1) / 4
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        self.modifiers[ability as usize]
    }

    /// Its bonus to hit with an ability.
    pub fn bonus(&self, ability: Ability) -> i32 {
        self.proficiency() + self.modifier(ability)
    }

    /// The saving throw that it forces with an ability of its own.
    pub fn forces(&self, save: Ability, with: Ability) -> Save {
        Save::new(save, (8 + self.bonus(with)).unsigned_abs())
    }

    /// The attacks in one action, for a class that has Extra Attack.
    pub fn attacks(&self) -> u32 {
        if self.level >= 5 { 2 } else { 1 }
    }

    /// How many dice a cantrip rolls.
    pub fn cantrip_dice(&self) -> u32 {
        self.attacks()
    }

    pub fn wears_metal(&mut self, armor: i32) {
        self.armor = armor;
        self.at(1, |profile| profile.with_tags([METAL_ARMOR]));
    }

    /// Sets its own attack, and gives a move that makes it once.
    pub fn wields(&mut self, name: &str, to_hit: i32, attack: Roll, kind: DamageType) -> Move {
        (self.attack, self.to_hit) = (attack, to_hit);
        Move::new(name).with_harm(Harm::new(Damage::Attack, kind))
    }

    /// Adds a move that comes at a level.
    pub fn learns(&mut self, level: u32, added: Move) {
        self.moves.extend((self.level >= level).then_some(added));
    }

    /// Adds a trait that comes at a level.
    pub fn has(&mut self, level: u32, added: Trait) {
        self.at(level, |profile| profile.with_trait(added));
    }

    pub fn pool(&mut self, level: u32, name: &str, size: u32) {
        self.at(level, |profile| profile.with_pool(Pool::new(name, size)));
    }

    /// Adds the pool of something that is done once in a turn.
    pub fn once_a_turn(&mut self, level: u32, name: &str) {
        self.at(level, |profile| profile.with_pool(Pool::new(name, 1).with_refills(Refill::EachTurn)));
    }

    /// Notes a feature, or a clause of one, that is left out.
    pub fn lacks(&mut self, level: u32, name: &str, clause: &str) {
        self.at(level, |profile| profile.with_left_out(LeftOut::new(name, clause)));
    }

    fn at(&mut self, level: u32, change: impl FnOnce(Profile) -> Profile) {
        if self.level >= level {
            self.profile = change(std::mem::take(&mut self.profile));
        }
    }

    pub fn has_full_slots(&mut self) {
        self.slots = SLOTS[self.level as usize - 1].into();
    }

    pub fn has_half_slots(&mut self) {
        if self.level >= 2 {
            self.slots = SLOTS[self.level.div_ceil(2) as usize - 1].into();
        }
    }

    /// Gives it so many slots of one level, and no others.
    pub fn has_only_slots(&mut self, level: u32, count: u32) {
        self.slots = (1..=level).map(|each| if each == level { count } else { 0 }).collect();
    }

    /// The level of its best slot.
    pub fn highest_slot(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn spell(&self, ability: Ability, name: &str) -> Spell {
        let (dc, modifier) = (self.forces(ability, ability).dc, self.modifier(ability));
        cast(name, &Caster { dc, to_hit: self.bonus(ability), modifier, level: self.level })
            .beside(self.to_hit)
    }

    /// Adds those of some spells that it has at its level, each as its features change it.
    pub fn casts(&mut self, ability: Ability, picks: &[Pick], change: &dyn Fn(Spell) -> Spell) {
        let (level, best) = (self.level, self.highest_slot());
        for pick in picks.iter().filter(|pick| (pick.first..=pick.last).contains(&level)) {
            let spell = change(self.spell(ability, pick.name));
            if spell.level() > best {
                continue;
            }
            let highest = if pick.is_raised { best } else { 0 };
            let Casting { moves, traits, pools } = spell.paid(Payment::Slots { highest });
            self.moves.extend(moves);
            traits.into_iter().for_each(|added| self.has(1, added));
            self.at(1, |profile| pools.into_iter().fold(profile, Profile::with_pool));
            if let Some(clause) = spell.left_out() {
                self.lacks(1, spell.name(), clause);
            }
        }
    }

    pub fn finish(self) -> Result<DataMonster, SetupError> {
        let Class { name, saves, .. } = *self.class;
        let saving = |&ability: &Ability| {
            (ability, if saves.contains(&ability) { self.bonus(ability) } else { self.modifier(ability) })
        };
        let saves = Vec::from_iter(Ability::ALL.iter().map(saving));
        let initiative = self.modifier(Ability::Dexterity) + self.alertness;
        let profile =
            self.profile.with_initiative(initiative).with_slots(self.slots).with_tags(["humanoid", "medium"]);
        let profile =
            saves.into_iter().fold(profile, |profile, (ability, bonus)| profile.with_save(ability, bonus));
        let stats = Stats::new(self.health, self.attack)
            .with_armor(self.armor.unsigned_abs())
            .with_to_hit(self.to_hit);
        let member = DataMonster::builder(name, stats)
            .description(format!("{name} of level {}.", self.level))
            .profile(profile.with_death_saves().with_tactics());
        self.moves.into_iter().fold(member, |member, added| member.add_move(added)).build()
    }
}
