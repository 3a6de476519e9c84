//! What a machine should do to evaluate a model. It holds no tokens and no prose.
//!
//! A plan is a graph of nodes, in which equal subexpressions are one node and every number has a range. Its
//! functions say in which order, and under which tests, the nodes are worked out. The Rust emitter and the machine
//! for loaded rules both read it, and decide nothing more.

mod graph;
mod lowering;
mod node;
mod program;
mod range;
mod step;

pub use lowering::Planner;
pub use node::{ArrayId, FunctionId, LoopId, ParameterId, TallyId};
pub use node::{Binary, Node, NodeId, Operation, Unary, Width};
pub use program::{Entry, Function, Plan, word_count};
pub use range::Range;
pub use step::{Feed, How, Step, Trace};
