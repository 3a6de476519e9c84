//! A whole plan.

use std::ops::Index;
use std::sync::Arc;

use super::node::{ArrayId, FunctionId, Node, NodeId, ParameterId};
use super::step::Step;
use crate::model::{Model, Sort, Type};

/// One query has its actors, its parameters, and a memory of the functions that it has worked out.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub nodes: Vec<Node>,
    pub functions: Vec<Function>,
    /// Constant data.
    pub arrays: Vec<Arc<[i64]>>,
    /// How many words the arguments have. Entries share those of one name and type.
    pub parameters: usize,
    /// The most actors that a query has, the one asked about included.
    pub actors: usize,
}

/// It takes no arguments but the query's, so within a query it always gives the same results.
#[derive(Clone, Debug)]
pub struct Function {
    /// In snake case, after the effect or formula that it works out. It need not be unique.
    pub name: String,
    /// Empty for a function that nothing calls.
    pub body: Vec<Step>,
    pub results: Vec<NodeId>,
    /// Whether an entry reaches it.
    pub is_used: bool,
    /// Whether a query keeps its results. Without that, a chain of calls could take exponential time.
    pub is_remembered: bool,
    /// Whether its feeds have traces.
    pub is_traced: bool,
    /// The parameters that it depends on: bit `p % 64` for parameter `p`.
    pub parameters: u64,
}

/// A question that can be asked of a plan.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its results are the words of the answer.
    pub function: FunctionId,
    /// Where each word of the arguments goes. The nth argument that is an actor is the query's actor n, from 1.
    /// In place of an actor that is `none`, any will do.
    pub parameters: Vec<ParameterId>,
}

/// How many integers stand for a value of this type where it enters or leaves a plan: as a fact, an argument or an answer.
///
/// | Type | Words |
/// | --- | --- |
/// | A whole number, a flag | The number, or 0 or 1 |
/// | A number with decimals | Its millionths |
/// | A value of a kind | Its position. The one after the last stands for `none`. |
/// | A set | 64 values to a word, from the lowest bit up |
/// | An actor | None |
///
/// If the type is optional and no value of a kind, a word that is 0 for `none` comes first. The rest are then 0 too.
/// A number that enters may be outside its type's limits, and the plan clamps it.
#[must_use]
pub fn word_count(model: &Model, ty: Type) -> usize {
    let known = usize::from(ty.is_optional);
    match ty.sort {
        Sort::One(_) => 1,
        Sort::Number(_) | Sort::Flag => known + 1,
        Sort::Set(kind) => known + model[kind].values.len().div_ceil(64),
        Sort::Actor | Sort::Nothing | Sort::Error => known,
    }
}

impl Index<NodeId> for Plan {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl Index<FunctionId> for Plan {
    type Output = Function;

    fn index(&self, function: FunctionId) -> &Function {
        &self.functions[function.0]
    }
}

impl Index<ArrayId> for Plan {
    type Output = [i64];

    fn index(&self, array: ArrayId) -> &[i64] {
        &self.arrays[array.0]
    }
}
