//! A battle of one against one, held in as little as it needs. Solvers key their tables on it.

use super::Action;
use super::engine::{
    self, Choice, Condition, Cursor, Decision, Field, Narrator, Roster, Silence, Stage, Stance, Underway,
    decide, resolve, round,
};
use crate::Status;
use crate::dice::Dice;
use crate::monster::{Fighter, Foe, Move, Stats, Strike};

const HERO: usize = 0;
const MONSTER: usize = 1;

/// All that stays the same through a duel.
#[derive(Clone, Copy)]
pub(crate) struct Matchup<'a> {
    pub hero: &'a Stats,
    pub foe: &'a Foe,
    /// What [`Action::Use`] picks from, linked.
    pub moves: &'a [Move],
}

/// What the hero has to spend is kept by whoever plays it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Duel {
    pub vitals: Vitals,
    pub poison: Poison,
    stance: Stance,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Vitals {
    pub hero: u32,
    pub monster: u32,
    pub memory: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Poison {
    pub hero: u32,
    pub monster: u32,
}

/// The cursor and the stuns, which are all 0 at the start of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Phase {
    /// The first byte has the actor and the two stuns, the second the stage, and the third a combo's part.
    bits: u32,
    /// The combo's.
    place: u32,
}

impl Vitals {
    /// As a fight with a fresh monster begins.
    #[inline]
    pub(crate) fn against(hero: u32, foe: &Foe) -> Self {
        Self { hero, monster: foe.stats().health(), memory: 0 }
    }
}

impl<'a> Roster<'a> for Matchup<'a> {
    #[inline(always)]
    fn members(self) -> usize {
        1
    }

    #[inline(always)]
    fn count(self) -> usize {
        2
    }

    #[inline(always)]
    fn stats(self, at: usize) -> &'a Stats {
        if at == HERO { self.hero } else { self.foe.stats() }
    }

    #[inline(always)]
    fn moves(self, at: usize) -> &'a [Move] {
        if at == HERO { self.moves } else { self.foe.moves() }
    }

    #[inline(always)]
    fn foe(self, at: usize) -> Option<&'a Foe> {
        (at != HERO).then_some(self.foe)
    }
}

impl Field for Duel {
    #[inline(always)]
    fn get(&self, at: usize) -> Condition {
        let Self { vitals, poison, stance, phase } = *self;
        let is_stunned = phase.bits & 2 << at != 0;
        match at {
            HERO => Condition { poison: poison.hero, stance, is_stunned, ..Condition::at(vitals.hero) },
            _ => Condition {
                poison: poison.monster,
                memory: vitals.memory,
                is_stunned,
                ..Condition::at(vitals.monster)
            },
        }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, Condition { health, poison, memory, stance, is_stunned, .. }: Condition) {
        self.phase.bits = self.phase.bits & !(2 << at) | u32::from(is_stunned) << (1 + at);
        match at {
            HERO => (self.vitals.hero, self.poison.hero, self.stance) = (health, poison, stance),
            _ => (self.vitals.monster, self.poison.monster, self.vitals.memory) = (health, poison, memory),
        }
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor {
        let [flags, stage, part, _] = self.phase.bits.to_le_bytes();
        let (actor, place) = (flags & 1, self.phase.place);
        let underway =
            (part > 0).then_some(Underway { part, blows: 0, place, target: 1 - actor, shared: None });
        Cursor { stage: Stage::numbered(stage), actor, underway }
    }

    #[inline(always)]
    fn set_cursor(&mut self, Cursor { stage, actor, underway }: Cursor) {
        let (part, place) = underway.map_or((0, 0), |underway| (underway.part, underway.place));
        self.phase =
            Phase { bits: self.phase.bits & 6 | u32::from_le_bytes([actor, stage as u8, part, 0]), place };
    }

    /// Of a copy of the healths, so that the duel itself can stay in registers.
    #[inline(always)]
    fn sight<'a>(&self, roster: impl Roster<'a>) -> impl Fn(usize) -> Fighter {
        let healths = [self.vitals.hero, self.vitals.monster];
        move |at| Fighter::new(healths[at], *roster.stats(at))
    }
}

impl Duel {
    /// At the start of a round.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn new(vitals: Vitals, poison: Poison) -> Self {
        Self { vitals, poison, ..Self::default() }
    }

    /// The same with the monster to move.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn replying(mut self, stage: Stage, stance: Stance) -> Self {
        self.set_cursor(Cursor::at(stage, MONSTER));
        Self { stance, ..self }
    }

    #[inline]
    pub(crate) fn status(self) -> Status {
        match self.vitals {
            Vitals { hero: 0, .. } => Status::Lost,
            Vitals { monster: 0, .. } => Status::Won,
            _ => Status::Playing,
        }
    }

    /// Whether two duels differ at most in the healths.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn has_same_conditions(&self, other: &Self) -> bool {
        (self.vitals.memory == other.vitals.memory)
            & (self.phase.bits == other.phase.bits)
            & (self.phase.place == other.phase.place)
            & (self.poison.hero == other.poison.hero)
            & (self.poison.monster == other.poison.monster)
            & (self.stance.block == other.stance.block)
            & (self.stance.exposed == other.stance.exposed)
    }

    /// Who moves next, if nothing else but the healths sets it apart from a fresh duel.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn plain_actor(&self) -> Option<usize> {
        let Self { vitals, poison, stance, phase } = *self;
        let conditions = vitals.memory | poison.hero | poison.monster | stance.block | (stance.exposed ^ 1);
        (conditions | phase.bits >> 1 == 0).then_some(phase.bits as usize)
    }

    /// Whether the next step is one that the hero does not choose.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn is_mid_round(self) -> bool {
        self.phase.bits & 0xff_0001 != 0
    }

    /// A whole round.
    #[inline]
    pub(crate) fn round(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) {
        self.act(matchup, action, dice, narrator);
        while self.is_mid_round() {
            self.go_on(matchup, dice, narrator);
        }
    }

    /// The step that the hero chooses.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn act(
        &mut self,
        matchup: Matchup<'_>,
        action: Action,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) {
        // No change, but the compiler now knows that nobody is stunned.
        (self.phase, self.stance) = Default::default();
        if engine::begin_move(matchup, self, HERO, Choice { action, target: MONSTER }, dice, narrator) {
            round::pass_turn(matchup, self, HERO, narrator);
        }
    }

    /// Any other step.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn go_on(&mut self, matchup: Matchup<'_>, dice: &mut impl Dice, narrator: &mut impl Narrator) {
        if !narrator.listens()
            && self.plain_actor() == Some(MONSTER)
            && let Some(hit) = matchup.plain_hit(dice)
        {
            // No change, but the compiler now knows that there is no poison or stance to see to.
            *self = Self::new(self.vitals, Poison::default()).replying(Stage::Usual, Stance::PLAIN);
            return self.resolve_as(matchup, MONSTER, None, hit);
        }
        if self.cursor().actor == 0 {
            *self = self.go_on_with_combo(matchup, dice, narrator);
        } else if engine::go_on(matchup, self, MONSTER, dice, narrator) {
            round::pass_turn(matchup, self, MONSTER, narrator);
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn go_on_with_combo(
        mut self,
        matchup: Matchup<'_>,
        dice: &mut impl Dice,
        narrator: &mut impl Narrator,
    ) -> Self {
        if engine::go_on(matchup, &mut self, HERO, dice, narrator) {
            round::pass_turn(matchup, &mut self, HERO, narrator);
        }
        self
    }

    /// The first half of a step, which is the hero's choice or else is forced.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn decide(
        &self,
        matchup: Matchup<'_>,
        action: Option<Action>,
        dice: &mut impl Dice,
    ) -> Decision {
        match action {
            Some(action) => decide::choice(matchup, self, HERO, Choice { action, target: MONSTER }, dice),
            None => decide::forced(matchup, self, self.cursor().actor.into(), None, dice),
        }
    }

    /// The second half.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn resolve(&mut self, matchup: Matchup<'_>, action: Option<Action>, decision: Decision) {
        match self.cursor().actor {
            0 => self.resolve_as(matchup, HERO, action, decision),
            _ => self.resolve_as(matchup, MONSTER, None, decision),
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn resolve_as(&mut self, matchup: Matchup<'_>, actor: usize, action: Option<Action>, decision: Decision) {
        if resolve::step(matchup, self, actor, action, decision, &mut Silence) {
            round::pass_turn(matchup, self, actor, &mut Silence);
        }
    }
}

impl Matchup<'_> {
    /// The move of a monster with no memory that is listed as only ever hitting. Resolved apart from other moves, by the
    /// same code, it compiles to much less work.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn plain_hit(self, dice: &mut impl Dice) -> Option<Decision> {
        let points = self.foe.listed().hit(&self.foe.stats().attack, dice)?;
        Some(Decision::plain(Strike::hit(points), HERO))
    }

    /// The blow of such a monster, and nothing after it. `None`, with nothing rolled, for any other.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn monster_hits(
        self,
        vitals: &mut Vitals,
        stance: Stance,
        dice: &mut impl Dice,
    ) -> Option<u32> {
        let hit = if vitals.memory == 0 { self.plain_hit(dice)? } else { return None };
        let mut duel = Duel { stance, ..Duel::new(*vitals, Poison::default()) };
        let damage = resolve::land(self, &mut duel, (MONSTER, None), hit, &mut Silence).damage;
        *vitals = duel.vitals;
        Some(damage)
    }

    /// The hero's plain attack, multiplied, and nothing after it. Returns the damage as rolled.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn hero_strikes(self, vitals: &mut Vitals, multiplier: u32, dice: &mut impl Dice) -> u32 {
        let mut duel = Duel::new(*vitals, Poison::default());
        let strike = decide::aim(self, &duel, HERO, MONSTER).attack(dice).times(multiplier);
        let decision = decide::guarded(self, &duel, HERO, Decision::plain(strike, MONSTER), dice);
        let damage = resolve::land(self, &mut duel, (HERO, None), decision, &mut Silence).damage;
        *vitals = duel.vitals;
        damage
    }
}
