//! A condition, compiled. All that it can read is numbered variables and dice.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::dice::Roll;

/// A variable's place in [`Script::variables`](super::Script::variables).
pub(crate) type VariableId = usize;

/// Its atoms are words as they were parsed, and then [`Comparison`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Logic<T> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Atom(T),
}

pub(crate) type Condition = Logic<Comparison>;

/// A sum, against 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub terms: Vec<Term>,
    pub constant: i64,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    /// 1 or -1.
    pub sign: i64,
    pub operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Variable(VariableId),
    Dice(Roll),
}

/// Whether a comparison holds where its left side is less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relation(pub [bool; 3]);

impl Relation {
    pub(crate) const LESS: Self = Self([true, false, false]);
    pub(crate) const AT_MOST: Self = Self([true, true, false]);
    pub(crate) const EQUAL: Self = Self([false, true, false]);
    pub(crate) const UNEQUAL: Self = Self([true, false, true]);
    pub(crate) const AT_LEAST: Self = Self([false, true, true]);
    pub(crate) const GREATER: Self = Self([false, false, true]);

    pub(crate) fn allows(self, order: Ordering) -> bool {
        self.0[(order as i8 + 1) as usize]
    }
}

impl Comparison {
    /// That any of some variables is above 0.
    pub(crate) fn any_of(variables: impl IntoIterator<Item = VariableId>) -> Self {
        let terms = variables.into_iter().map(|id| Term { sign: 1, operand: Operand::Variable(id) });
        Self { terms: terms.collect(), constant: 0, relation: Relation::GREATER }
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.terms.iter().filter_map(|term| match term.operand {
            Operand::Variable(id) => Some(id),
            Operand::Dice(_) => None,
        })
    }
}

impl Condition {
    /// It asks for every operand, from left to right, so a seed does not depend on which part decides.
    pub(crate) fn holds(&self, value_of: &mut dyn FnMut(Operand) -> u32) -> bool {
        match self {
            Self::All(parts) => parts.iter().filter(|part| !part.holds(value_of)).count() == 0,
            Self::Any(parts) => parts.iter().filter(|part| part.holds(value_of)).count() > 0,
            Self::Not(part) => !part.holds(value_of),
            Self::Atom(Comparison { terms, constant, relation }) => {
                let sum: i64 = terms.iter().map(|term| term.sign * i64::from(value_of(term.operand))).sum();
                relation.allows((sum + constant).cmp(&0))
            }
        }
    }

    pub(crate) fn comparisons(&self) -> Vec<&Comparison> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::comparisons).collect(),
            Self::Not(part) => part.comparisons(),
            Self::Atom(comparison) => [comparison].into(),
        }
    }
}
