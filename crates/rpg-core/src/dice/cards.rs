//! Drawing from a deck or a bag that is held as a count of each kind.

use alloc::vec;

use super::Dice;

/// How many there are of one kind of card: any integer type. A negative count is as none.
pub trait Count: sealed::Integer {}

mod sealed {
    pub trait Integer: Copy {
        fn held(self) -> u128;
        fn plus(self, cards: u8) -> Self;
        fn minus(self, cards: u8) -> Self;
    }
}

macro_rules! counts {
    ($($integer:ty),*) => {$(
        impl Count for $integer {}

        impl sealed::Integer for $integer {
            #[inline(always)]
            fn held(self) -> u128 {
                self.try_into().unwrap_or(0)
            }

            // No more are moved than a count of this type held, so the cast loses nothing.
            #[inline(always)]
            fn plus(self, cards: u8) -> Self {
                self.saturating_add(cards as Self)
            }

            #[inline(always)]
            fn minus(self, cards: u8) -> Self {
                self.saturating_sub(cards as Self)
            }
        }
    )*};
}

counts!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// Takes one thing from a bag or a deck that is held as a count of each kind, and gives its kind. `None` if the bag
/// is empty. It is one [weighted](Dice::weighted) draw. For several whose order does not matter, use [`deal`].
///
/// If a count is above `u32::MAX`, the chances are rounded to 32 bits.
///
/// ```
/// use rpg_core::{dice::draw, solve::outcomes};
///
/// let hands = outcomes(|dice| {
///     let mut deck = [4, 48]; // aces, and the rest
///     [draw(dice, &mut deck), draw(dice, &mut deck)]
/// })?;
/// assert!((hands.chance(&[Some(0), Some(0)]) - 1.0 / 221.0).abs() < 1e-15);
/// # Ok::<(), rpg_core::solve::SolveError>(())
/// ```
pub fn draw<C: Count>(dice: &mut (impl Dice + ?Sized), bag: &mut [C]) -> Option<usize> {
    let kind = with_weights(bag, |_, weights| dice.weighted(weights))?;
    bag[kind] = bag[kind].minus(1);
    Some(kind)
}

/// Moves some cards from a deck to a hand, each held as a count of each kind, and gives how many it moved. That is
/// fewer than `cards` if the deck ran out.
///
/// Seeded dice give what as many [`draw`]s would. To the solver it is one roll, with each different hand once.
///
/// A count in the hand stops at its type's limit. A card of a kind that the hand has no count for just leaves the deck.
///
/// ```
/// use rpg_core::{dice::deal, solve::outcomes};
///
/// let hands = outcomes(|dice| {
///     let (mut deck, mut hand) = ([7, 3], [0, 0]); // coppers and estates
///     deal(dice, 5, &mut deck, &mut hand);
///     hand
/// })?;
/// assert_eq!(hands.iter().len(), 4);
/// assert!((hands.chance(&[5, 0]) - 1.0 / 12.0).abs() < 1e-15);
/// # Ok::<(), rpg_core::solve::SolveError>(())
/// ```
pub fn deal<C: Count>(dice: &mut (impl Dice + ?Sized), cards: u8, deck: &mut [C], hand: &mut [C]) -> u8 {
    let mut dealt = 0;
    // Rounded weights are not counts, and hold for only one card.
    while dealt < cards && excess_bits(deck) > 0 {
        if let Some(count) = draw(dice, deck).and_then(|kind| hand.get_mut(kind)) {
            *count = count.plus(1);
        }
        dealt += 1;
    }
    with_weights(deck, |deck, left| {
        dice.take_cards(cards - dealt, left);
        for (kind, (count, &left)) in deck.iter_mut().zip(&*left).enumerate() {
            let taken = if dealt < cards { (count.held() as u32).saturating_sub(left) as u8 } else { 0 };
            (*count, dealt) = (count.minus(taken), dealt.saturating_add(taken));
            if let Some(count) = hand.get_mut(kind) {
                *count = count.plus(taken);
            }
        }
    });
    dealt
}

/// By how many bits the largest count is too large for a weight.
#[inline(always)]
fn excess_bits<C: Count>(deck: &[C]) -> u32 {
    let all = deck.iter().fold(0, |all, count| all | count.held());
    (u128::BITS - u32::BITS).saturating_sub(all.leading_zeros())
}

#[inline(always)]
fn with_weights<C: Count, T>(deck: &mut [C], then: impl FnOnce(&mut [C], &mut [u32]) -> T) -> T {
    // Most decks have few kinds, and this is in the solver's innermost loop.
    let (mut few, mut many) = ([0; 32], vec![]);
    let weights = few.get_mut(..deck.len()).unwrap_or_else(|| {
        many.resize(deck.len(), 0);
        &mut many
    });
    let excess = excess_bits(deck);
    for (weight, count) in weights.iter_mut().zip(&*deck) {
        *weight = ((count.held() >> excess) as u32).max((count.held() > 0).into());
    }
    then(deck, weights)
}
