//! Solving states that lead back to each other, as they do when both sides can miss.

mod attractor;
mod component;
mod elimination;
mod equations;
mod iteration;
mod solver;

pub(crate) use component::Component;
pub(crate) use equations::Equations;
pub(crate) use solver::CycleSolver;
