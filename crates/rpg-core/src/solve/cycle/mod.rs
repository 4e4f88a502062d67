//! Solving states that lead back to each other, as they do when both sides can miss.

mod attractor;
mod component;
mod elimination;
mod equations;
mod flow;
mod iteration;
mod quickest;
mod residual;
mod solver;

pub(crate) use component::Component;
pub(crate) use flow::Flow;
pub(crate) use quickest::Quickest;
pub(crate) use solver::CycleSolver;
