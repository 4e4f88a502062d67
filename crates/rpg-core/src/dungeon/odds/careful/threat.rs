//! How much harm some foes have left in them, as one number that is learnt by fighting them.
//!
//! The practice hero never runs out of health, and each point that they lose has a price. So what is learnt holds
//! whatever the hero has left, and the plan can put the two together.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::round::Round;
use super::supplies::free_actions;
use crate::combat::{Action, Battle, Choice, HERO, Roster, Sides};
use crate::dice::{Dice, Roll, SeededDice, pick};
use crate::dungeon::model::Plan;
use crate::learn::{Candidate, Feature, Features, Network, Record, Spread, Sum, add_candidates, best_of};
use crate::monster::Stats;
use crate::sorting;
use crate::{Status, chance};

/// The worth of a battle that is won, and how much less that of its start is meant to be.
const WON: f32 = 0.95;
const RANGE: f32 = 0.5;
/// The games of practice after which little more is learnt, against one foe and against a pack.
const MOST_GAMES: [u32; 2] = [2000, 8000];
const LONGEST_GAME: u32 = 120;
/// The rounds of a battle past which what is learnt is trusted less.
const LONGEST_LEARNT: f32 = 30.0;
const MOST_POSITIONS: usize = 1000;
/// The most rounds in a row in which the practice hero does not strike.
pub(super) const LONGEST_WAIT: u32 = 2;

pub(super) struct Threat {
    roster: Arc<Roster>,
    /// With twice the health that each round begins at, so that there is room to heal.
    hero: Stats,
    features: Features,
    network: Network,
    full_health: f32,
    /// The worth of a point of the hero's health, and of a round.
    prices: [f32; 2],
    /// How long the battle takes, roughly.
    pub rounds: f32,
    pub start_size: f32,
    pub start_key: u64,
    /// Some that came up in practice, each with its size, from the smallest.
    positions: Vec<(f32, Battle)>,
}

/// A hero fighting a threat, with the work that this has taken.
pub(super) struct Sparring<'a> {
    threat: &'a Threat,
    pub sides: Sides<'a>,
    plan: &'a Plan,
    candidates: Vec<Candidate>,
    pub work: u64,
}

impl Threat {
    /// After practice for about so much work, which is returned too. No real hero has more health than this one.
    pub(super) fn learn(plan: &Plan, hero: Stats, roster: Arc<Roster>, work: u64) -> (Self, u64) {
        let hero = hero.with_health(2 * hero.health());
        let sides = roster.sides_with(&hero);
        let (features, start) = (Features::new(sides), sides.begin());
        let mut threat = Self {
            network: Network::new(&features.first_guess(sides)),
            features,
            full_health: sides.total_health(&start, sides.foes()) as f32,
            prices: [RANGE / hero.health() as f32, 0.001],
            rounds: 0.0,
            start_size: 0.0,
            start_key: 0,
            positions: Vec::new(),
            hero,
            roster,
        };
        let (mut dice, mut positions) = (SeededDice::with_stream(0, u64::MAX), Vec::new());
        let mut spent = threat.set_prices(plan, &mut dice);
        let games = MOST_GAMES[usize::from(threat.fighters() > 2)];
        for game in 0..games {
            let progress = f32::max(spent as f32 / work.max(1) as f32, game as f32 / games as f32);
            if game > 0 && progress >= 1.0 {
                break;
            }
            let (record, work) = threat.practise(plan, game % 3 == 1, &mut positions, &mut dice);
            record.teach(&mut threat.network, progress.min(1.0));
            positions.drain(..positions.len().saturating_sub(MOST_POSITIONS));
            spent += work;
        }
        let sides = threat.sparring(plan, &hero).sides;
        let sized = |battle: Battle| (threat.size(sides, &battle, |at| at), battle);
        let start = sized(threat.sparring(plan, &hero).start());
        (threat.start_key, threat.start_size, threat.positions) = (
            threat.key(sides, &start.1, |at| at),
            start.0,
            positions.into_iter().map(sized).chain([start]).collect(),
        );
        sorting::sort_by(&mut threat.positions, |one, other| one.0.total_cmp(&other.0));
        (threat, spent)
    }

    /// From two games, so that a whole battle costs about [`RANGE`]. Returns the work.
    fn set_prices(&mut self, plan: &Plan, dice: &mut SeededDice) -> u64 {
        let (mut sparring, mut battles, mut rounds, mut harm) =
            (self.sparring(plan, &self.hero), 0.0, 0.0, 0.0);
        for _ in 0..2 {
            let mut battle = sparring.start();
            for _ in 0..LONGEST_GAME {
                let choice = sparring.best(&battle, None, true, Spread::SHIFTS[0]).choice;
                harm += sparring.play(&mut battle, choice, &mut Round::any_dice(dice)).harm();
                rounds += 1.0;
                if sparring.is_won(&battle) {
                    break;
                }
            }
            battles += (1.0 - self.health_share(sparring.sides, &battle)).max(1e-4);
        }
        let (work, rounds, harm) = (sparring.work, rounds / battles, harm / battles);
        let price = 0.95 * RANGE / harm.max(1.0);
        (self.rounds, self.prices) = (rounds, [price, (RANGE - price * harm) / rounds]);
        work
    }

    /// One game, some of whose positions are added to a list. Returns its record and its work.
    fn practise(
        &self,
        plan: &Plan,
        may_scatter: bool,
        positions: &mut Vec<Battle>,
        dice: &mut SeededDice,
    ) -> (Record, u64) {
        let (mut sparring, mut record, mut waited) = (self.sparring(plan, &self.hero), Record::default(), 0);
        let mut battle = sparring.start();
        if self.rounds > LONGEST_GAME as f32 / 2.0 {
            sparring.wound(&mut battle, dice);
        }
        // Otherwise it would see only the order of targets that it likes already, and never learn of a better.
        let is_scattered = may_scatter && self.fighters() > 2;
        if is_scattered {
            sparring.scatter_wounds(&mut battle, dice);
        }
        for round in 0..LONGEST_GAME {
            if !is_scattered && round % (1 + self.rounds.min(LONGEST_GAME as f32) as u32 / 20) == 0 {
                positions.push(battle.clone());
            }
            record.add(&self.network, |all| {
                self.show(sparring.sides, &battle, |at| at, |feature| all.push(feature))
            });
            let best = sparring.best(&battle, None, waited >= LONGEST_WAIT, dice.roll(Roll::below(u32::MAX)));
            record.led_to(best.worth);
            // Now and then any move, or it would never learn what those that are counted leave behind.
            let any =
                dice.chance(chance!(1 in 6)).then(|| dice.roll(Roll::below(plan.moves.len() as u32 + 1)));
            let any = any.map(|any| (any as usize).checked_sub(1).map_or(Action::Attack, Action::Use));
            let choice =
                any.and_then(|action| sparring.any(&battle, Some(action), dice)).unwrap_or(best.choice);
            waited = if choice.action.aims(&plan.moves) { 0 } else { waited + 1 };
            sparring.play(&mut battle, choice, &mut Round::any_dice(dice));
            if sparring.is_won(&battle) {
                break;
            }
        }
        (record, sparring.work)
    }

    /// `hero` has the health of [`hero_like`](Self::hero_like).
    pub(super) fn sparring<'a>(&'a self, plan: &'a Plan, hero: &'a Stats) -> Sparring<'a> {
        let sides = self.roster.sides_with(hero);
        Sparring { threat: self, sides, plan, candidates: Vec::new(), work: 0 }
    }

    /// A hero for sparring, who fights as this one does.
    pub(super) fn hero_like(&self, stats: Stats) -> Stats {
        stats.with_health(self.hero.health())
    }

    #[inline]
    fn show(
        &self,
        sides: Sides<'_>,
        battle: &Battle,
        place: impl Fn(usize) -> usize,
        mut each: impl FnMut(Feature),
    ) {
        for at in 0..sides.count() {
            let health = if at == HERO { self.hero.health() } else { sides.health(battle, at) };
            self.features.of_fighter((sides, battle), [at, place(at)], health, &mut each);
        }
    }

    /// The same for positions that differ only in the hero's health, or in the order of like foes.
    #[inline]
    pub(super) fn key(&self, sides: Sides<'_>, battle: &Battle, place: impl Fn(usize) -> usize) -> u64 {
        let of_fighter = |at: usize| {
            let (mut key, health) = (0_u64, if at == HERO { 1 } else { sides.health(battle, at) });
            self.features.of_fighter((sides, battle), [at, place(at)], health, |Feature { row, size }| {
                key = (key ^ ((row as u64) << 32 | u64::from(size.to_bits())))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                key ^= key >> 29;
            });
            key
        };
        (0..sides.count()).map(of_fighter).fold(0, u64::wrapping_add)
    }

    #[inline]
    fn health_share(&self, sides: Sides<'_>, battle: &Battle) -> f32 {
        sides.total_health(battle, sides.foes()) as f32 / self.full_health
    }

    #[inline]
    fn worth(&self, sides: Sides<'_>, battle: &Battle, place: impl Fn(usize) -> usize) -> f32 {
        let mut sum = Sum::default();
        self.show(sides, battle, place, |feature| self.network.add(&mut sum, feature));
        let learnt = self.network.worth(&sum);
        if self.rounds <= LONGEST_LEARNT {
            return learnt;
        }
        // One round of a long battle is worth less than the network's errors, so a plain guess has to keep it in order.
        let (trust, share) = (LONGEST_LEARNT / self.rounds, self.health_share(sides, battle));
        let standing = sides.standing(battle, sides.foes()).count() as f32 / (self.fighters() - 1) as f32;
        let guess = WON - RANGE * if self.fighters() > 2 { share.midpoint(standing) } else { share };
        guess + trust * trust * (learnt - guess)
    }

    /// Of a battle that goes on. `place` gives each fighter's place in a battle with all of these foes.
    #[inline]
    pub(super) fn size(&self, sides: Sides<'_>, battle: &Battle, place: impl Fn(usize) -> usize) -> f32 {
        // Health counts a little by itself, for foes that the practice hero could make nothing of.
        (WON - self.worth(sides, battle, place)).max(0.0) + 0.08 * self.health_share(sides, battle)
    }

    pub(super) fn largest_size(&self) -> f32 {
        self.positions.last().map_or(1.0, |last| last.0)
    }

    /// So many positions of about a size, each with its own.
    pub(super) fn positions_near(&self, size: f32, count: usize) -> &[(f32, Battle)] {
        let (all, count) = (&self.positions, count.min(self.positions.len()));
        let nearest = all.windows(count + 1).take_while(|run| size - run[0].0 > run[count].0 - size).count();
        &all[nearest..][..count]
    }

    pub(super) fn fighters(&self) -> usize {
        self.roster.sides().count()
    }

    pub(super) fn are_of_a_sort(&self, one: usize, other: usize) -> bool {
        self.features.are_of_a_sort(one, other)
    }

    /// The health that a move saves beside the best free one, leaning to the positions that suit it.
    pub(super) fn saving(&self, plan: &Plan, action: Action, work: &mut u64) -> f32 {
        let (mut sparring, mut squares) = (self.sparring(plan, &self.hero), Vec::new());
        for (_, battle) in self.positions.iter().rev().step_by(self.positions.len().div_ceil(8)) {
            let [own, free] = [Some(action), None]
                .map(|action| sparring.best(battle, action, false, Spread::SHIFTS[0]).worth);
            squares.push((own - free).max(0.0) * (own - free));
        }
        *work += sparring.work;
        libm::sqrtf(squares.iter().sum::<f32>() / squares.len() as f32) / self.prices[0]
    }
}

impl Sparring<'_> {
    fn usual_health(&self) -> u32 {
        self.threat.hero.health() / 2
    }

    pub(super) fn start(&self) -> Battle {
        let mut battle = self.sides.begin();
        self.sides.set_health(&mut battle, HERO, self.usual_health());
        battle
    }

    /// Takes any share of the foes' health, so that practice sees the end of a long battle too.
    fn wound(&self, battle: &mut Battle, dice: &mut SeededDice) {
        let mut left = dice.roll(Roll::below(self.sides.total_health(battle, self.sides.foes()) as u32)) + 1;
        for at in self.sides.foes() {
            let health = left.min(self.sides.health(battle, at));
            self.sides.set_health(battle, at, health);
            left -= health;
        }
    }

    /// Leaves each foe unhurt, fallen or anywhere between, unless none would stand.
    fn scatter_wounds(&self, battle: &mut Battle, dice: &mut SeededDice) {
        for at in self.sides.foes() {
            let health = self.sides.health(battle, at);
            let left = dice.roll(Roll::below(2 * health + 1)).saturating_sub(health / 2).min(health);
            self.sides.set_health(battle, at, left);
        }
        if self.is_won(battle) {
            *battle = self.start();
        }
    }

    pub(super) fn is_won(&self, battle: &Battle) -> bool {
        self.sides.status(battle) == Status::Won
    }

    /// Afterwards the hero's health is put back.
    #[inline]
    pub(super) fn play(&mut self, battle: &mut Battle, choice: Choice, dice: &mut [Spread; 2]) -> Round {
        let round = Round::play(self.sides, battle, choice, dice);
        self.sides.set_health(battle, HERO, self.usual_health());
        self.work += Round::work(self.sides.count());
        round
    }

    /// Lists the choices of an action, or else of every action that is free and does more than heal.
    fn list(&mut self, battle: &Battle, action: Option<Action>, only_strikes: bool) {
        let Self { sides, threat, plan, .. } = *self;
        let free = free_actions(plan).filter(|action| action.aims(&plan.moves) || !only_strikes);
        self.candidates.clear();
        for action in action.into_iter().chain(free.filter(|_| action.is_none())) {
            let (most, are_alike) = (Round::most_targets(sides.count()), |a, b| threat.are_of_a_sort(a, b));
            add_candidates(&mut self.candidates, (sides, battle), action, most, are_alike);
        }
    }

    pub(super) fn candidates(&mut self, battle: &Battle, action: Action) -> Vec<Candidate> {
        self.list(battle, Some(action), false);
        self.candidates.clone()
    }

    /// Any choice of an action, or else any that is free.
    pub(super) fn any(
        &mut self,
        battle: &Battle,
        action: Option<Action>,
        dice: &mut impl Dice,
    ) -> Option<Choice> {
        self.list(battle, action, false);
        pick(dice, &self.candidates).map(|each| each.choice)
    }

    /// Like [`best`](Self::best), but it weighs nothing where there is one choice.
    pub(super) fn choose(&mut self, battle: &Battle, action: Option<Action>, only_strikes: bool) -> Choice {
        self.list(battle, action, only_strikes);
        match self.candidates[..] {
            [only] => only.choice,
            _ => self.best(battle, action, only_strikes, Spread::SHIFTS[0]).choice,
        }
    }

    /// The best choice of an action, or else the best that is free, by a round on a spread of dice.
    fn best(&mut self, battle: &Battle, action: Option<Action>, only_strikes: bool, shift: u32) -> Candidate {
        self.list(battle, action, only_strikes);
        let (threat, samples) = (self.threat, Round::samples(self.sides.count()) / 2);
        let mut next = battle.clone();
        for place in 0..self.candidates.len() {
            let mut total = 0.0;
            for mut dice in Round::dice(samples, shift) {
                next.clone_from(battle);
                let harm = self.play(&mut next, self.candidates[place].choice, &mut dice).harm();
                let worth = if self.is_won(&next) { WON } else { threat.worth(self.sides, &next, |at| at) };
                total += worth - threat.prices[0] * harm - threat.prices[1];
            }
            self.candidates[place].worth = total / samples as f32;
        }
        best_of(&self.candidates)
    }
}
