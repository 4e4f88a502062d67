//! Deciding a step: all that the dice and the monsters have to say of it. Nothing here changes a fighter.

use crate::combat::action::{Action, HEAL};
use crate::combat::battle::{Battle, Phase};
use crate::combat::effect::{Amount, Change};
use crate::combat::sides::{Choice, Sides};
use crate::dice::{Dice, Roll};
use crate::monster::{Aim, Foe, Guard, Move, Scene, Strike, Targeting, Told, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decision {
    /// For an effect, its points are what was rolled.
    pub strike: Strike,
    pub guard: Guard,
    pub(super) target: u8,
    /// The new memory of the monster that strikes or is struck, if it was asked.
    pub memory: Option<u32>,
    /// Whether that monster looked at the fighters. If not, it would decide alike at any other healths.
    pub looked: bool,
}

impl Decision {
    /// One for which no monster was asked.
    #[inline]
    pub(crate) fn plain(strike: Strike, target: usize) -> Self {
        Self { strike, guard: Guard::Take, target: target as u8, memory: None, looked: false }
    }
}

impl<'a> Sides<'a> {
    /// The step in which a member makes a choice, or else the one that is forced. What a monster says of its move goes to
    /// `told`, if anyone is listening.
    #[inline]
    pub(crate) fn decide(
        self,
        battle: &Battle,
        choice: Option<Choice>,
        told: Option<&mut Told>,
        dice: &mut impl Dice,
    ) -> Decision {
        let actor = battle.actor();
        let mut decision = match (choice, battle.cursor().phase, self.foe(actor)) {
            (Some(choice), ..) => self.chosen(battle, choice, dice),
            (None, Phase::Move, Some(foe)) => self.foe_move(battle, foe, told, dice),
            (None, Phase::Underway, _) => self.next_blow(battle, dice),
            (None, Phase::Effect(place), _) => {
                let amount = self.combatant(actor).effects[usize::from(place)].effect.amount;
                let points = if let Amount::Roll(roll) = amount { dice.roll(roll) } else { 0 };
                return Decision::plain(Strike::hit(points), actor);
            }
            (None, ..) => Decision::plain(Strike::no_blow(), actor),
        };
        self.guard(battle, &mut decision, dice);
        decision
    }

    #[inline(always)]
    pub(crate) fn aim(self, battle: &Battle, actor: usize, target: usize) -> Aim<'a> {
        let armor = i64::from(self.stats(target).armor()) + self.total(battle, target, Change::Armor);
        Aim {
            user: self.stats(actor),
            needed: armor - self.total(battle, actor, Change::ToHit),
            may_stun: actor < self.members() || battle.cursor().stage.may_stun(),
        }
    }

    #[inline]
    fn chosen(self, battle: &Battle, Choice { action, target }: Choice, dice: &mut impl Dice) -> Decision {
        let aim = self.aim(battle, battle.actor(), target);
        let strike = match action {
            Action::Attack => aim.attack(dice),
            Action::Use(place) => aim.first(&self.moves(battle.actor())[place].parts()[0], dice),
            Action::Heal => Strike::no_blow().healing(HEAL),
            Action::Flee | Action::End => Strike::no_blow(),
        };
        Decision::plain(strike, target)
    }

    #[inline]
    fn foe_move(self, battle: &Battle, foe: &Foe, told: Option<&mut Told>, dice: &mut impl Dice) -> Decision {
        let (actor, (chosen, memory, looked)) = (battle.actor(), self.own_target(battle, foe, dice));
        let target = chosen.unwrap_or_else(|| self.pick(battle, foe.picks(), dice));
        let mut decision = self.move_at(battle, foe, [actor, target], memory, told, dice);
        decision.looked |= looked;
        decision
    }

    /// The member that the code of the foe to move picks, if it does, with its memory then and whether it looked.
    #[inline(always)]
    pub(in crate::combat) fn own_target(
        self,
        battle: &Battle,
        foe: &Foe,
        dice: &mut impl Dice,
    ) -> (Option<usize>, u32, bool) {
        let (actor, sight) = (battle.actor(), |at| self.fighter(battle, at));
        let (memory, mut standing) = (self.memory(battle, actor), self.standing(battle, self.party()));
        if let Some(monster) = foe.behaviour().filter(|_| !foe.has_known_code())
            && let (Some(first), Some(_)) = (standing.next(), standing.next())
        {
            let mut turn = self.turn(battle, &sight, [actor, first], memory, dice);
            let chosen =
                monster.target(&mut turn).filter(|&at| at < self.members() && self.stands(battle, at));
            return (chosen, turn.memory, turn.looked.get());
        }
        (None, memory, false)
    }

    /// The member whom a foe goes for. Nothing is rolled if only one stands.
    #[inline(always)]
    pub(super) fn pick(self, battle: &Battle, picks: Targeting, dice: &mut impl Dice) -> usize {
        let mut standing = self.standing(battle, self.party());
        match picks {
            Targeting::Random if standing.clone().nth(1).is_some() => any_of(standing, dice),
            Targeting::Weakest => self.weakest(battle, self.party()).unwrap_or(0),
            _ => standing.next().unwrap_or(0),
        }
    }

    /// A foe's move, once it has its target.
    #[inline(always)]
    pub(crate) fn move_at(
        self,
        battle: &Battle,
        foe: &Foe,
        [actor, target]: [usize; 2],
        memory: u32,
        told: Option<&mut Told>,
        dice: &mut impl Dice,
    ) -> Decision {
        let sight = |at| self.fighter(battle, at);
        let Some(monster) = foe.behaviour() else {
            return Decision::plain(self.aim(battle, actor, target).attack(dice), target);
        };
        if foe.only_attacks() {
            return Decision::plain(self.aim(battle, actor, target).monsters_attack(dice), target);
        }
        let mut turn = self.turn(battle, &sight, [actor, target], memory, dice);
        let strike = turn.ask(monster, self.moves(actor), told.map(|told| &mut *told));
        Decision { memory: Some(turn.memory), looked: turn.looked.get(), ..Decision::plain(strike, target) }
    }

    fn next_blow(self, battle: &Battle, dice: &mut impl Dice) -> Decision {
        let (actor, underway) = (battle.actor(), self.underway(battle));
        let (used, chosen) = (self.part(actor, underway), underway.target);
        if underway.blows == 0 {
            let weakest = || self.weakest(battle, self.enemies(actor)).unwrap_or(chosen);
            let target = if self.stands(battle, chosen) { chosen } else { weakest() };
            return Decision::plain(self.aim(battle, actor, target).first(used, dice), target);
        }
        let mut others = self.unstruck(battle);
        let has_room_for_all =
            used.targets == Move::ALL || others.clone().count() as u32 + underway.blows <= used.targets;
        let target = if has_room_for_all { others.next().unwrap_or(chosen) } else { any_of(others, dice) };
        Decision::plain(self.aim(battle, actor, target).further(used, underway.shared, dice), target)
    }

    /// Lets the target guard against the strike, if that has a blow.
    #[inline(always)]
    pub(crate) fn guard(self, battle: &Battle, decision: &mut Decision, dice: &mut impl Dice) {
        let target = usize::from(decision.target);
        let Some(points) = decision.strike.points.filter(|_| !self.combatant(target).is_unguarded) else {
            return;
        };
        let Some(monster) = self.foe(target).and_then(Foe::behaviour) else {
            let dodge = self.stats(target).dodge;
            decision.guard = if dodge.hits() > 0 && dice.chance(dodge) { Guard::Dodge } else { Guard::Take };
            return;
        };
        let sight = |at| self.fighter(battle, at);
        let mut turn = self.turn(battle, &sight, [target, battle.actor()], self.memory(battle, target), dice);
        decision.guard = monster.defend(u32::try_from(points).unwrap_or(u32::MAX), &mut turn);
        (decision.memory, decision.looked) = (Some(turn.memory), turn.looked.get());
    }

    #[inline]
    pub(in crate::combat) fn turn<'t>(
        self,
        battle: &Battle,
        fighter: &'t dyn Fn(usize) -> crate::monster::Fighter,
        [monster, hero]: [usize; 2],
        memory: u32,
        dice: &'t mut impl Dice,
    ) -> Turn<'t>
    where
        'a: 't,
    {
        let scene = Scene { fighter, members: self.members(), count: self.count(), monster, hero };
        Turn::new(dice, scene, self.aim(battle, monster, hero), memory)
    }
}

/// There is at least one.
#[inline]
fn any_of(mut places: impl Iterator<Item = usize> + Clone, dice: &mut impl Dice) -> usize {
    let count = places.clone().count() as u32;
    places.nth(dice.roll(Roll::below(count)) as usize).unwrap_or(0)
}
