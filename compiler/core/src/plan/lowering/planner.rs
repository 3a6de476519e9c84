//! What the lowering of one model keeps.

use rustc_hash::FxHashMap;

use super::values::Lowered;
use crate::model::{AttributeId, EffectId, Item, KindId, Model, Rule, TableId, Type, VariableId};
use crate::plan::graph::Graph;
use crate::plan::node::{ArrayId, FunctionId, NodeId, ParameterId};
use crate::source::Span;

/// So many operations take an unoptimised macro a few hundredths of a second.
const TABLE_BUDGET: usize = 400_000;

/// Makes one plan for the entries that it is asked for. The model must have been through its checks.
pub struct Planner<'a> {
    pub(super) model: &'a Model,
    /// By effect, in the order that traces count them in.
    pub(super) rules: Vec<Vec<&'a Rule>>,
    pub(super) graph: Graph,
    /// The actor that expressions are about.
    pub(super) actor: usize,
    /// The variables in scope, the innermost last.
    pub(super) variables: Vec<(VariableId, Lowered)>,
    /// What each item comes to, for an actor and some arguments.
    pub(super) lowered: FxHashMap<(Item, usize, Vec<Lowered>), Lowered>,
    /// The function that has these results.
    pub(super) shared: FxHashMap<Vec<NodeId>, FunctionId>,
    /// For an effect and an actor, the arguments that any line is for.
    pub(super) reaches: FxHashMap<(EffectId, usize), NodeId>,
    pub(super) columns: FxHashMap<ColumnOf, Column>,
    pub(super) parameters: FxHashMap<(&'a str, Type), Vec<ParameterId>>,
    pub(super) entries: Vec<FunctionId>,
    /// `None` unless the plan is to trace.
    pub(super) tracing: Option<Tracing>,
    pub(super) budget: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ColumnOf {
    /// With whether it has a last cell for `none`.
    Attribute(KindId, AttributeId, bool),
    Table(TableId),
}

/// The cells of an attribute or a table.
pub(super) struct Column {
    /// One for numerators or positions, and one for each word of a set.
    pub(super) arrays: Vec<ArrayId>,
    pub(super) denominator: i128,
    /// A bit for each cell that is not `none`.
    pub(super) known: Vec<u64>,
    /// A bit for each cell that is `true`.
    pub(super) raised: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Tracing {
    /// Those of the effects that are being lowered, the innermost last.
    pub(super) tallies: Vec<NodeId>,
    pub(super) functions: FxHashMap<EffectId, FunctionId>,
}

/// Folds and calls with arguments can multiply a small ruleset's size, so that work is counted.
#[derive(Default)]
pub(super) struct Budget {
    /// How many folds and calls with arguments are around the expression that is being lowered.
    pub(super) unrolling: usize,
    pub(super) unrolled: usize,
    /// How many expressions are around it, through all that they read.
    pub(super) depth: usize,
    /// The first limit that was passed, and where.
    pub(super) passed: Option<(Limit, Option<Span>)>,
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Size,
    Depth,
    Loops,
}

impl<'a> Planner<'a> {
    #[must_use]
    pub fn new(model: &'a Model) -> Self {
        let (variables, lowered, shared, reaches, columns, parameters, entries, budget) = Default::default();
        let (rules, graph) = (model.rules_by_effect(), Graph::new());
        Self {
            model,
            rules,
            graph,
            actor: 0,
            variables,
            lowered,
            shared,
            reaches,
            columns,
            parameters,
            entries,
            tracing: None,
            budget,
        }
    }

    /// A planner whose functions can also tell which rules held. The effects must be numbers without parameters.
    #[must_use]
    pub fn tracing(model: &'a Model) -> Self {
        Self { tracing: Some(Tracing::default()), ..Self::new(model) }
    }

    /// A planner that also works small parts of the rules out in advance, as tables.
    #[must_use]
    pub fn tabulating(model: &'a Model) -> Self {
        let mut planner = Self::new(model);
        planner.graph.table_budget = TABLE_BUDGET;
        planner
    }

    /// Does `work` with more variables in scope.
    pub(super) fn with_variables<T>(
        &mut self,
        variables: impl IntoIterator<Item = (VariableId, Lowered)>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let result = work(self);
        self.variables.truncate(outer);
        result
    }

    /// Does `work` inside a loop, whose variables have been made.
    pub(super) fn in_loop<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.graph.depth += 1;
        let result = work(self);
        self.graph.depth -= 1;
        result
    }
}
