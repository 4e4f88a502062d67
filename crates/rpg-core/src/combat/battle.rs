//! All that changes in a battle of any size: a list of small counters, packed into words.
//!
//! A [`Roster`](super::Roster) says which counters a battle has. The same value is played, saved, and used as a solver's key.

use alloc::boxed::Box;
use alloc::vec;
use core::hash::{Hash, Hasher};

/// So many words need no heap.
const INLINE: usize = 3;
/// The word whose low half is the cursor.
const CURSOR: usize = 1;

#[derive(Debug, Default, Eq)]
pub(crate) struct Battle {
    words: [u64; INLINE],
    /// Boxed twice, since a thin pointer keeps the key at 32 bytes.
    more: Option<Box<Box<[u64]>>>,
}

/// Where a number lies in a battle. The default lies nowhere, and is always 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counter {
    mask: u64,
    word: u32,
    shift: u32,
}

/// Gives out counters, one after another.
#[derive(Default)]
pub(super) struct Allocator {
    word: u32,
    shift: u32,
}

/// What comes next. Within a round, a later one is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cursor {
    pub stage: Stage,
    pub actor: u8,
    pub phase: Phase,
}

/// Which pass over the fighters it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stage {
    #[default]
    Usual,
    /// The foes' second moves, after the whole party was stunned.
    Again,
    /// The foes' moves at a hero who flees.
    Parting,
    PartingAgain,
    /// The hero has got away.
    Fled,
    /// For a solver: who moves first has yet to be rolled.
    Opening,
}

/// How far a fighter's turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Phase {
    /// The one at this place among its effects is due.
    Effect(u16),
    #[default]
    Move,
    /// Its move has more blows to come.
    Underway,
    /// These three are the tabletop's.
    Begins,
    /// It has nothing more to do, and its turn is about to end.
    Done,
    /// Everyone has had a turn.
    Between,
}

// These three go a word at a time. Counters are written so, and to read two fresh words as one stalls a processor.
impl Clone for Battle {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        fn copy(more: &[u64]) -> Box<Box<[u64]>> {
            Box::new(more.into())
        }
        let [first, second, third] = self.words;
        Self { words: [first, second, third], more: self.more.as_ref().map(|more| copy(more)) }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        match (&mut self.more, &other.more) {
            (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
                ours.copy_from_slice(theirs);
                self.words = other.words;
            }
            _ => *self = other.clone(),
        }
    }
}

impl PartialEq for Battle {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let same = |at: usize| self.words[at] == other.words[at];
        same(0) && same(1) && same(2) && self.more == other.more
    }
}

impl Hash for Battle {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words.iter().for_each(|&word| state.write_u64(word));
        self.more.iter().for_each(|more| more.hash(state));
    }
}

impl Battle {
    #[inline(always)]
    pub(super) fn bits(&self, Counter { mask, word, shift }: Counter) -> u64 {
        let word = match self.words.get(word as usize) {
            Some(&inline) => inline,
            None => self.more.as_ref().map_or(0, |more| more[word as usize - INLINE]),
        };
        word >> shift & mask
    }

    #[inline(always)]
    pub(super) fn set_bits(&mut self, Counter { mask, word, shift }: Counter, bits: u64) {
        debug_assert!(bits <= mask);
        let word = match (self.words.get_mut(word as usize), &mut self.more) {
            (Some(inline), _) => inline,
            (None, Some(more)) => &mut more[word as usize - INLINE],
            (None, None) => return,
        };
        *word = *word & !(mask << shift) | (bits & mask) << shift;
    }

    #[inline(always)]
    pub(crate) fn get(&self, counter: Counter) -> u32 {
        self.bits(counter) as u32
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, counter: Counter, value: u32) {
        self.set_bits(counter, value.into());
    }

    #[inline]
    pub(crate) fn cursor(&self) -> Cursor {
        use Stage::{Again, Fled, Opening, Parting, PartingAgain, Usual};
        let bits = self.words[CURSOR];
        let stage =
            [Usual, Again, Parting, PartingAgain, Fled, Opening, Opening, Opening][bits as usize >> 8 & 7];
        let phase = match (bits >> 16) as u16 {
            0 => Phase::Move,
            1 => Phase::Underway,
            2 => Phase::Begins,
            3 => Phase::Done,
            4 => Phase::Between,
            effect => Phase::Effect(effect - 5),
        };
        Cursor { stage, actor: bits as u8, phase }
    }

    #[inline(always)]
    pub(crate) fn set_cursor(&mut self, Cursor { stage, actor, phase }: Cursor) {
        let phase = match phase {
            Phase::Move => 0,
            Phase::Underway => 1,
            Phase::Begins => 2,
            Phase::Done => 3,
            Phase::Between => 4,
            Phase::Effect(place) => u64::from(place) + 5,
        };
        self.words[CURSOR] =
            self.words[CURSOR] >> 32 << 32 | phase << 16 | (stage as u64) << 8 | u64::from(actor);
    }

    /// The place of the fighter whose turn it is.
    #[inline]
    pub(crate) fn actor(&self) -> usize {
        usize::from(self.words[CURSOR] as u8)
    }

    /// Sets every counter to 0.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.words = [0; INLINE];
        self.more.iter_mut().for_each(|more| more.fill(0));
    }

    /// Calls a function with the [place](Counter::places) of each bit that differs in another battle of the same roster.
    /// If it returns the bit's counter, the rest of that is passed over.
    #[inline]
    pub(crate) fn each_difference(&self, other: &Self, mut visit: impl FnMut(usize) -> Option<Counter>) {
        let mut word = |place: usize, mut bits: u64| {
            while bits != 0 {
                let counter = visit(64 * place + bits.trailing_zeros() as usize);
                bits &= (bits - 1) & !counter.map_or(0, |counter| counter.mask << counter.shift);
            }
        };
        let cursor = |place| if place == CURSOR { u64::from(u32::MAX) } else { 0 };
        for place in 0..INLINE {
            word(place, (self.words[place] ^ other.words[place]) & !cursor(place));
        }
        if let (Some(ours), Some(theirs)) = (&self.more, &other.more) {
            (INLINE..)
                .zip(ours.iter().zip(theirs.iter()))
                .for_each(|(place, (ours, theirs))| word(place, ours ^ theirs));
        }
    }

    /// Whether any bit is set in both it and a mask of the same roster.
    #[inline(always)]
    pub(super) fn overlaps(&self, mask: &Self) -> bool {
        (0..INLINE).fold(0, |bits, at| bits | self.words[at] & mask.words[at]) != 0
            || self.more.as_ref().zip(mask.more.as_ref()).is_some_and(|(ours, theirs)| {
                ours.iter().zip(theirs.iter()).any(|(one, other)| one & other != 0)
            })
    }

    /// These two pass over a counter that lies nowhere, as most of the tabletop's do for any one fighter.
    #[inline]
    pub(super) fn unset(&mut self, counter: Counter) {
        if counter.mask != 0 {
            self.set_bits(counter, 0);
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, counter: Counter) {
        if counter.mask != 0 {
            self.set_bits(counter, counter.mask);
        }
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.more.as_ref().map_or(0, |more| 64 + size_of_val(&more[..]))
    }

    /// A lone hero's health is the low half of the first word, and their lone monster's the high half.
    #[inline]
    pub(crate) fn healths(&self) -> Healths {
        Healths { hero: self.words[0] as u32, monster: (self.words[0] >> 32) as u32 }
    }

    #[inline]
    pub(crate) fn set_healths(&mut self, Healths { hero, monster }: Healths) {
        self.words[0] = u64::from(hero) | u64::from(monster) << 32;
    }

    /// Who moves next in a battle of one against one, if nothing else but the healths sets it apart from a fresh one.
    #[inline]
    pub(crate) fn plain_actor(&self) -> Option<usize> {
        (self.words[1] >> 1 | self.words[2] == 0 && self.more.is_none()).then_some(self.words[1] as usize)
    }

    /// For a battle that is [plain](Self::plain_actor).
    #[inline]
    pub(crate) fn set_plain(&mut self, healths: Healths, actor: usize) {
        self.set_healths(healths);
        self.words[1] = actor as u64;
    }

    /// Moves it out a word at a time, which lets the compiler keep the original in registers.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Self {
        let [first, second, third] = self.words;
        Self { words: [first, second, third], more: self.more.take() }
    }
}

/// Of one against one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Healths {
    pub hero: u32,
    pub monster: u32,
}

impl Counter {
    /// Of its bits, among all of a battle's.
    pub(crate) fn places(self) -> core::ops::Range<usize> {
        let first = (64 * self.word + self.shift) as usize;
        first..first + self.mask.count_ones() as usize
    }
}

impl Allocator {
    pub(super) fn width(most: u32) -> u32 {
        u32::BITS - most.leading_zeros()
    }

    /// A counter from 0 to `most`.
    pub(super) fn counter(&mut self, most: u32) -> Counter {
        let counter = self.peek(Self::width(most)).unwrap_or_default();
        self.shift += Self::width(most);
        counter
    }

    /// The next so many bits as one counter, if they fit a word. They are then given out from that same word.
    pub(super) fn peek(&mut self, width: u32) -> Option<Counter> {
        if !(1..=u64::BITS).contains(&width) {
            return None;
        }
        while self.shift + width > u64::BITS {
            self.word += 1;
            self.shift = if self.word as usize == CURSOR { 32 } else { 0 };
        }
        Some(Counter { mask: u64::MAX >> (u64::BITS - width), word: self.word, shift: self.shift })
    }

    /// A battle with every counter at 0.
    pub(super) fn finish(self) -> Battle {
        let more = (self.word as usize).checked_sub(INLINE).map(|last| Box::new(vec![0; last + 1].into()));
        Battle { words: [0; INLINE], more }
    }
}

impl Cursor {
    #[inline]
    pub(crate) fn at(stage: Stage, actor: usize) -> Self {
        Self { stage, actor: actor as u8, phase: Phase::Move }
    }

    /// Whether the next step is one that nobody chooses, in a battle with so many members.
    #[inline]
    pub(crate) fn is_forced(self, members: usize) -> bool {
        self.stage != Stage::Fled && (usize::from(self.actor) >= members || self.phase != Phase::Move)
    }

    /// Whether one step from an `earlier` cursor has begun another round, in a battle that goes on.
    #[inline]
    pub(super) fn is_a_round_after(self, earlier: Self) -> bool {
        self.phase != Phase::Underway && self <= earlier && earlier.stage != Stage::Opening
    }
}

impl Stage {
    #[inline]
    pub(super) fn may_stun(self) -> bool {
        matches!(self, Self::Usual | Self::Parting)
    }

    #[inline]
    pub(super) fn is_parting(self) -> bool {
        matches!(self, Self::Parting | Self::PartingAgain)
    }
}
