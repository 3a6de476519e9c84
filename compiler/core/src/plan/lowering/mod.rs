//! Turns the model into the nodes of a plan.
//!
//! A formula or an effect is lowered once for each actor and list of arguments that it is read with. So its
//! constant arguments fold away, and every reader of `Power(move, foe)` in a query shares one function.

mod data;
mod effects;
mod entries;
mod expressions;
mod folds;
mod multipliers;
mod operators;
mod planner;
mod ranking;
mod reads;
mod rules;
mod sets;
mod shortcuts;
mod sums;
mod values;
mod words;

pub use planner::Planner;
