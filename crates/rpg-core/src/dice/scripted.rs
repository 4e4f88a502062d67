//! Dice for tests.

use alloc::collections::VecDeque;

use super::{Chance, Dice, Roll};

/// Dice that give the results you list, in order, for testing a monster.
///
/// A roll takes one result, its total, however many dice it has. A fixed roll and a chance of 0 or 1 take none.
/// A weighted pick or a draw takes the place that comes up, a deal the kind of each card, and a pool the face of each die.
///
/// ```
/// use rpg_core::combat::{Action, Fight, Hero};
/// use rpg_core::{Game, dice::ScriptedDice, monster::Goblin};
///
/// // The hero rolls 5; the Goblin rolls 4, and the blow is critical.
/// let mut dice = ScriptedDice::new([5, 4]).then_chance(true);
/// let mut fight = Fight::new(Hero::default(), Goblin)?;
/// fight.apply(Action::Attack, &mut dice)?;
/// assert_eq!(fight.hero().health(), 100 - (4 * 2 - 2));
/// assert_eq!(dice.remaining(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Like an assertion, these dice fail the test when the script has run out, or its next result is impossible.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptedDice(VecDeque<Scripted>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scripted {
    Roll(u32),
    Chance(bool),
}

impl ScriptedDice {
    /// A script that begins with these totals.
    pub fn new(rolls: impl IntoIterator<Item = u32>) -> Self {
        Self::default().then_rolls(rolls)
    }

    /// Adds totals to the end of the script.
    #[must_use]
    pub fn then_rolls(mut self, rolls: impl IntoIterator<Item = u32>) -> Self {
        self.0.extend(rolls.into_iter().map(Scripted::Roll));
        self
    }

    /// Adds the answer to a chance to the end of the script.
    #[must_use]
    pub fn then_chance(mut self, comes_up: bool) -> Self {
        self.0.push_back(Scripted::Chance(comes_up));
        self
    }

    /// How many results have not been asked for yet.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }
}

impl Dice for ScriptedDice {
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.is_fixed() {
            return roll.least();
        }
        match self.0.pop_front() {
            Some(Scripted::Roll(total)) if (roll.least()..=roll.most()).contains(&total) => total,
            Some(next) => panic!("the script has {next:?} where the rules roll {roll}"),
            None => panic!("the script has run out where the rules roll {roll}"),
        }
    }

    fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        weights.iter().any(|&weight| weight > 0).then(|| match self.0.pop_front() {
            Some(Scripted::Roll(place)) if weights.get(place as usize) > Some(&0) => place as usize,
            Some(next) => panic!("the script has {next:?} where the rules pick by the weights {weights:?}"),
            None => panic!("the script has run out where the rules pick by the weights {weights:?}"),
        })
    }

    fn chance(&mut self, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| match self.0.pop_front() {
            Some(Scripted::Chance(comes_up)) => comes_up,
            Some(next) => panic!("the script has {next:?} where the rules try a chance of {chance}"),
            None => panic!("the script has run out where the rules try a chance of {chance}"),
        })
    }
}
