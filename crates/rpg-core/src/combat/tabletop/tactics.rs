//! What a foe does with its turn: by a stat block's order, by weights, or as its code says.

use alloc::vec::Vec;

use super::blow::Blow;
use super::damage::Points;
use super::referee::{Referee, Scene};
use crate::combat::effect::Mark;
use crate::combat::engine::Happening;
use crate::combat::rulebook::seat::{Act, Hook, Seat};
use crate::combat::rulebook::words;
use crate::combat::sides::Sides;
use crate::dice::Chance;
use crate::monster::{D20, Foe, LeftOut, Monster, Refill, Targeting, Timing, Told};

/// The place among a seat's acts of its first move.
const FIRST_MOVE: usize = 2;

/// A stat block's order, from the last resort up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Attack,
    Afflicts,
    Multiattack,
    /// By the level of its slot.
    Spell(u32),
    Recharges,
}

impl Seat {
    /// Of a move that aims, whatever its target.
    fn tier(&self, act: &Act) -> Tier {
        let (price, is_spell) = (&act.price, act.words & words::SPELL != 0);
        let refills = || price.amounts.iter().filter_map(|&(place, _)| Some(self.purses.get(place)?.refills));
        match () {
            () if refills().any(|refills| {
                matches!(refills, Refill::Recharge(_)) || (refills == Refill::Never && !is_spell)
            }) =>
            {
                Tier::Recharges
            }
            () if act.force > 0 && price.slot.is_some() => Tier::Spell(price.slot.unwrap_or(0)),
            () if is_spell && !price.amounts.is_empty() && self.outdoes_multiattack(act) => Tier::Spell(0),
            () if act.words & words::COMBO != 0 => Tier::Multiattack,
            () => Tier::Attack,
        }
    }

    /// A spell that needs no slot comes first only if it does, counting up to three targets.
    fn outdoes_multiattack(&self, spell: &Act) -> bool {
        let multiattacks = self.acts.iter().filter(|act| act.words & words::COMBO != 0);
        spell.force.saturating_mul(spell.made.targets.min(3).into())
            > multiattacks.map(|act| act.force).max().unwrap_or(0)
    }

    /// Why a stat block's order never picks a move, unless it may, or that is only a weaker blow.
    fn never_picked(&self, act: &Act) -> Option<&'static str> {
        let moves = &self.acts[FIRST_MOVE..];
        let actions = || {
            moves.iter().filter(|other| other.price.takes == Some(Timing::Action) && other.when.is_empty())
        };
        let is_part = moves.iter().flat_map(|other| &other.parts).any(|part| part.made.name == act.made.name);
        let is_only_a_blow = act.force > 0 && act.inflicted(true).next().is_none();
        let is_outranked = match self.tier(act) {
            Tier::Recharges => {
                actions().any(|other| other.force > act.force && other.price.amounts == act.price.amounts)
            }
            Tier::Attack => {
                actions().any(|other| self.tier(other) == Tier::Multiattack && other.price.amounts.is_empty())
            }
            _ => false,
        };
        match act.made.extras.takes {
            _ if is_part => None,
            _ if !act.aims && act.force == 0 => Some("a foe heals and helps nobody"),
            Timing::Action if is_outranked && !is_only_a_blow => {
                Some("it always has a move that comes first")
            }
            Timing::Bonus | Timing::Legendary if act.force == 0 => Some("it deals no damage"),
            Timing::Free | Timing::Part => Some("a foe takes only an action and a bonus action"),
            _ => None,
        }
    }
}

impl Act {
    /// By their places among the battle's. Those of a pounce count only for its user's first attack.
    fn inflicted(&self, is_first: bool) -> impl Iterator<Item = usize> {
        let may_follow =
            move |next: &&Self| is_first || next.when.iter().all(|test| test.any_of & words::FIRST == 0);
        self.inflicts
            .into_iter()
            .chain(self.on_hit.iter().filter(may_follow).filter_map(|next| next.inflicts))
    }

    /// It ranks by its damage, whatever else it does.
    fn is_damaging_spell(&self) -> bool {
        self.words & words::SPELL != 0 && self.force > 0
    }
}

impl Sides<'_> {
    /// The moves of the foe at a place that its order of moves can never pick.
    pub(crate) fn never_picked(self, at: usize) -> Vec<LeftOut> {
        let seats = self.roster.table.iter().map(|table| &table.seats[at]).filter(|seat| seat.has_tactics);
        let own = self.foe(at).and_then(Foe::behaviour).map_or(0, |monster| monster.moves().len());
        let left_out =
            |seat: &Seat, act: &Act| seat.never_picked(act).map(|why| LeftOut::new(&act.made.name, why));
        seats
            .flat_map(|seat| seat.acts[FIRST_MOVE..][..own].iter().filter_map(move |act| left_out(seat, act)))
            .collect()
    }
}

impl<'a> Scene<'a, '_> {
    /// The places of the acts that a foe could make now in some part of the round, whoever the target.
    #[inline]
    fn open_acts(self, by: usize, takes: Timing) -> impl Iterator<Item = (usize, &'a Act)> {
        let is_open = move |act: &Act| {
            act.price.takes == Some(takes)
                && self.can_pay(by, &act.price)
                && !self.is_forbidden(by, act.words)
        };
        self.seat(by).acts.iter().enumerate().skip(FIRST_MOVE).filter(move |(_, act)| is_open(act))
    }

    /// Those of them that a stat block's order would consider at a target.
    #[inline]
    fn aimed_acts(self, by: usize, takes: Timing, at: usize) -> impl Iterator<Item = (usize, &'a Act)> {
        self.open_acts(by, takes).filter(move |(_, act)| match act.aims {
            true => {
                let is_too_strong =
                    || act.made.extras.overcomes.is_some_and(|most| most.most() < self.health(at));
                (takes == Timing::Action || act.force > 0) && self.may_aim(by, act, at) && !is_too_strong()
            }
            false => act.force > 0 && act.gains.is_some_and(|aura| !self.has(by, aura)) && self.stands(at),
        })
    }

    fn has(self, at: usize, nature: usize) -> bool {
        let seat = self.seat(at);
        seat.status_of[nature]
            .is_some_and(|place| self.battle.get(seat.statuses[usize::from(place)].counter) != 0)
    }

    /// Whether a move can leave a condition that its target lacks, and can suffer.
    fn afflicts(self, by: usize, act: &Act, at: usize) -> bool {
        let seat = self.seat(at);
        let name = |mark: &'a Mark| if let Mark::Own(nature) = mark { Some(&nature.name) } else { None };
        act.inflicted(self.battle.get(self.seat(by).counters.has_attacked) == 0)
            .filter_map(|nature| seat.status_of[nature])
            .map(|place| &seat.statuses[usize::from(place)])
            .any(|status| {
                !self.is_immune(at, status.words, by)
                    && !seat
                        .statuses
                        .iter()
                        .any(|had| self.battle.get(had.counter) != 0 && name(&had.mark) == name(&status.mark))
            })
    }

    pub(super) fn has_bonus_move(self, by: usize) -> bool {
        self.seat(by).has_bonus && self.open_acts(by, Timing::Bonus).next().is_some()
    }
}

impl<'a> Referee<'a, '_> {
    /// Whom a foe goes for, among those that pass a test.
    #[inline]
    fn victim(
        &mut self,
        by: usize,
        picks: Targeting,
        is_open: impl Fn(Scene<'_, '_>, usize) -> bool,
    ) -> Option<usize> {
        let mut open = self.sides.party().filter(|&at| is_open(self.scene(), at));
        match picks {
            Targeting::Weakest => open.min_by_key(|&at| self.scene().health(at)),
            Targeting::First => open.next(),
            _ => self.any_enemy(by, &is_open),
        }
    }

    /// The place of an act, and its target, by a stat block's order.
    pub(super) fn by_order(&mut self, by: usize, takes: Timing) -> Option<(usize, usize)> {
        let (seat, picks) = (self.seat(by), self.sides.foe(by)?.picks());
        if let Some(place) =
            seat.routine.filter(|_| takes == Timing::Action && !self.scene().has_rules(by, Hook::Forbids))
        {
            return self.victim(by, picks, |scene, at| scene.stands(at)).map(|at| (place, at));
        }
        let at = match seat.is_choosy || takes != Timing::Action {
            true => self.victim(by, picks, |scene, at| scene.aimed_acts(by, takes, at).next().is_some()),
            false => self.victim(by, picks, |scene, at| scene.stands(at)),
        }?;
        let (scene, mut best) = (self.scene(), None::<((Tier, u64), usize)>);
        let mut acts = scene.aimed_acts(by, takes, at).peekable();
        while let Some((place, act)) = acts.next() {
            if best.is_none() && acts.peek().is_none() {
                return Some((place, at));
            }
            let tier = match seat.tier(act) {
                _ if takes != Timing::Action => Tier::Attack,
                Tier::Attack
                    if best.is_none_or(|((tier, _), _)| tier <= Tier::Afflicts)
                        && !act.is_damaging_spell()
                        && scene.afflicts(by, act, at) =>
                {
                    Tier::Afflicts
                }
                tier => tier,
            };
            if best.is_none_or(|(rank, _)| (tier, act.force) > rank) {
                best = Some(((tier, act.force), place));
            }
        }
        best.map(|(_, place)| (place, at))
    }

    /// The same for the foe whose turn it is. `None` if it has nothing to make, or its code has struck already.
    pub(super) fn foes_choice(&mut self, by: usize, foe: &'a Foe, takes: Timing) -> Option<(usize, usize)> {
        let (seat, behaviour) = (self.seat(by), foe.behaviour());
        if !seat.has_tactics
            && takes == Timing::Action
            && foe.data().is_none_or(|_| foe.only_attacks())
            && self.scene().is_forbidden(by, seat.acts[0].words)
        {
            return None;
        } else if behaviour.is_none() || foe.only_attacks() {
            let at = self.victim(by, foe.picks(), |scene, at| scene.may_aim(by, &seat.acts[0], at));
            return at
                .filter(|_| takes == Timing::Action && !(seat.has_tactics && seat.acts[0].force == 0))
                .map(|at| (0, at));
        } else if seat.has_tactics {
            return self.by_order(by, takes);
        }
        let Some(data) = foe.data() else {
            return if takes == Timing::Action {
                self.by_code(by, foe, behaviour?)
            } else {
                self.by_order(by, takes)
            };
        };
        let at = self.victim(by, foe.picks(), |scene, at| scene.stands(at))?;
        let (scene, memory) = (self.scene(), self.sides.combatant(by).memory.counter);
        let open = scene.open_acts(by, takes).filter(|(_, act)| !act.aims || scene.may_aim(by, act, at));
        let (places, weights): (Vec<_>, Vec<_>) =
            open.map(|(place, act)| (place, act.made.weight.unwrap_or(1))).unzip();
        let announced = data.announced_place(self.battle.get(memory)).map(|place| place + FIRST_MOVE);
        let mut left: u32 = weights.iter().sum();
        let is_picked = |&weight: &u32| {
            let chance = Chance::new(weight, left);
            left -= weight;
            chance.is_ok_and(|chance| self.dice.chance(chance))
        };
        let picked = || Some(places[weights.iter().position(is_picked)?]);
        let place = announced.filter(|place| places.contains(place)).or_else(picked)?;
        if takes == Timing::Action {
            self.battle.set(memory, data.memory_after(place - FIRST_MOVE));
        }
        Some((place, at))
    }

    /// Its roll to hit is made first, and counts only if it goes on to roll its attack.
    fn by_code(&mut self, by: usize, foe: &'a Foe, monster: &dyn Monster) -> Option<(usize, usize)> {
        let (sides, acts) = (self.sides, &self.seat(by).acts);
        let (chosen, memory, _) = sides.own_target(self.battle, foe, &mut self.dice);
        let is_open = |scene: Scene<'_, '_>, at| scene.may_aim(by, &acts[0], at);
        let at = chosen
            .filter(|&at| is_open(self.scene(), at))
            .or_else(|| self.victim(by, foe.picks(), is_open))?;
        let mut blow = Blow {
            by,
            at,
            act: &acts[0],
            words: acts[0].words | self.first_word(by),
            lands: true,
            damage: 0,
            lost: 0,
        };
        let roll = acts[0].to_hit.map(|bonus| self.roll_to_hit(by, at, bonus, blow.words));
        let d20 =
            if roll.is_some_and(|roll| roll.words & words::CRITICAL != 0) { D20::Twenty } else { D20::Hit };

        let (battle, mut told) = (&*self.battle, Told::default());
        let sight = |at| sides.fighter(battle, at);
        let mut turn = sides.turn(battle, &sight, [by, at], memory, &mut self.dice);
        let (strike, has_attacked) = turn.ask_with(d20, monster, sides.moves(by), &mut told);
        let memory = turn.memory;
        self.battle.set(sides.combatant(by).memory.counter, memory);
        if let Some(place) = strike.using.map(|place| place.get() + FIRST_MOVE) {
            return acts.get(place).filter(|act| self.scene().can_pay(by, &act.price)).map(|_| (place, at));
        } else if !told.name.is_empty() || !told.text.is_empty() {
            self.tell(Happening::Used { by, name: &told.name, text: &told.text, block: 0 });
        }
        match roll.filter(|_| has_attacked) {
            Some(roll) => self.attack(&mut blow, roll),
            None => blow.words &= !(words::ATTACK | words::WEAPON | words::MELEE),
        }
        blow.lands &= !strike.misses;
        blow.words |= if strike.critical { words::CRITICAL } else { 0 };
        match strike.points.filter(|_| blow.lands) {
            Some(amount) => {
                let mut points = Points::default();
                points.add(acts[0].harms[0].kind, amount.min(u32::MAX.into()) as i64);
                self.deal(&mut blow, points);
            }
            None if !blow.lands => self.tell(Happening::Missed { by, at, is_halved: false }),
            None => {}
        }
        if self.stands(by) {
            self.heal(by, by, strike.healing.saturating_add(if strike.drains { blow.lost } else { 0 }));
        }
        if blow.lands {
            self.ail(at, strike.poison, strike.stuns);
        }
        self.follow_through(&blow);
        None
    }
}
