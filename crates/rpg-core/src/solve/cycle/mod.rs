//! Solving states that lead back to each other, as they do when both sides can miss.

mod attractor;
mod circulation;
mod component;
mod elimination;
mod equations;
mod iteration;
mod quickest;
mod residual;
mod solver;

pub(crate) use circulation::Circulation;
pub(crate) use component::Component;
pub(crate) use quickest::Quickest;
pub(crate) use solver::CycleSolver;
