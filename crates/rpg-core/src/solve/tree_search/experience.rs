//! What playouts have learnt of one side's actions, wherever those are taken.
//!
//! An action's *advantage* is how much better a playout goes for each time that it is chosen, in deviations. It is the
//! slope of a line fitted to the results.

use alloc::vec::Vec;

/// Actions can only be compared, so finding one takes a scan. Those past so many share one record.
const MOST_ACTIONS: usize = 512;
/// Up to so many actions are all weighed. Of more, one is drawn, and drawn again if it has done badly.
const FEW: usize = 5;
/// A drawn action of this weight or more is always kept.
const KEPT_WEIGHT: f32 = 1.0 / 3.0;
/// How sharply advantage turns into weight.
const GREED: f32 = 12.0;
/// No weight is above the square of this, or below its inverse, so every action is still tried.
const MOST_ODDS: f32 = 5.0;
/// The evidence that it takes to move an advantage half way from 0.
const FIRST_EVIDENCE: f32 = 35.0;
/// The share of an action's evidence that outlasts a playout that it was in.
const FADE: f32 = 0.998;
/// The share that outlasts a move in the real game.
const FADE_BY_MOVE: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct ActionId(u16);

#[derive(Clone)]
pub(super) struct Experience<A> {
    actions: Vec<A>,
    /// One more than there are actions.
    records: Vec<Record>,
}

#[derive(Clone, Copy)]
struct Record {
    advantage: f32,
    evidence: f32,
    weight: f32,
    /// How much more often it was chosen in this playout than was likely.
    trace: f32,
}

const NEW: Record = Record { advantage: 0.0, evidence: 0.0, weight: 1.0, trace: 0.0 };

impl<A> Experience<A> {
    pub(super) fn new() -> Self {
        Self { actions: Vec::new(), records: alloc::vec![NEW] }
    }

    #[inline]
    pub(super) fn advantage(&self, ActionId(id): ActionId) -> f64 {
        self.records[usize::from(id)].advantage.into()
    }

    /// Ends a playout that went so many deviations better for this side than was expected.
    pub(super) fn learn(&mut self, surprise: f32) {
        for record in self.records.iter_mut().filter(|record| record.trace != 0.0) {
            let trace = core::mem::take(&mut record.trace);
            record.evidence = FADE * record.evidence + trace * trace;
            // One playout must not swing an action that it took many times, or the next may hardly end.
            let doubt = FIRST_EVIDENCE * (1.0 + trace * trace);
            record.advantage += trace * (surprise - trace * record.advantage) / (record.evidence + doubt);
            let odds = (1.0 + GREED * record.advantage.abs()).min(MOST_ODDS);
            record.weight = if record.advantage > 0.0 { odds * odds } else { 1.0 / (odds * odds) };
        }
    }

    /// What was good a move ago may no longer be.
    pub(super) fn age(&mut self) {
        self.records.iter_mut().for_each(|record| record.evidence *= FADE_BY_MOVE);
    }
}

impl<A: Clone + PartialEq> Experience<A> {
    #[inline]
    pub(super) fn identify(&mut self, action: &A) -> ActionId {
        // With no branch inside a chunk, small actions are compared many at a time.
        let has_it = |chunk: &[A; 16]| chunk.iter().fold(false, |has, known| has | (known == action));
        let (chunks, _) = self.actions.as_chunks();
        let from = 16 * chunks.iter().position(has_it).unwrap_or(chunks.len());
        let found = self.actions[from..].iter().position(|known| known == action);
        let place = found.map_or(self.actions.len(), |place| from + place);
        if found.is_none() && place < MOST_ACTIONS {
            self.actions.push(action.clone());
            self.records.push(NEW);
        }
        ActionId(place as u16)
    }

    /// The place of one of the actions, which it may reorder. `word` gives 32 random bits.
    #[inline]
    pub(super) fn choose(&mut self, actions: &mut [A], mut word: impl FnMut() -> u32) -> usize {
        let mut left = actions.len();
        while left > FEW {
            let word = word();
            let place = ((u64::from(word) * left as u64) >> 32) as usize;
            let id = self.identify(&actions[place]);
            let record = &mut self.records[usize::from(id.0)];
            if record.weight / KEPT_WEIGHT * 256.0 > f32::from(word as u8) {
                record.trace += 1.0;
                return place;
            }
            left -= 1;
            actions.swap(place, left);
        }
        self.weigh(&actions[..left], word())
    }

    /// An action's likelihood is taken off its trace, so the luck of having it to hand does not count as its merit.
    #[inline]
    fn weigh(&mut self, actions: &[A], word: u32) -> usize {
        let (mut ids, mut sum) = ([0; FEW], 0.0);
        for (id, action) in ids.iter_mut().zip(actions) {
            *id = usize::from(self.identify(action).0);
            sum += self.records[*id].weight;
        }
        let (mut left, mut passed) = (f32::from((word >> 16) as u16) / 65536.0, 0);
        for &id in &ids[..actions.len()] {
            let record = &mut self.records[id];
            let chance = record.weight / sum;
            record.trace -= chance;
            left -= chance;
            passed += usize::from(left >= 0.0);
        }
        let place = passed.min(actions.len() - 1);
        self.records[ids[place]].trace += 1.0;
        place
    }
}
