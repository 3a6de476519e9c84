//! What the writers of one module, and of one function in it, keep.

use std::collections::BTreeSet;
use std::fmt::{Arguments, Write};

use effects_core::model::Model;
use effects_core::plan::{ArrayId, FunctionId, LoopId, NodeId, Plan, Step, Width};
use effects_core::source::Sources;
use rustc_hash::FxHashMap;

use super::text::{Text, rust_type};

/// What every function of a plan is written with.
pub(crate) struct Context<'a> {
    pub(super) model: &'a Model,
    pub(super) sources: &'a Sources,
    pub(super) plan: &'a Plan,
    /// By function. Each is that of its module too.
    pub(super) names: Vec<String>,
    /// By fact, its method of `Facts`.
    pub(super) methods: Vec<String>,
    /// The parameters that every function takes, and the arguments that pass them on.
    pub(super) parameters: String,
    pub(super) arguments: &'static str,
}

/// The functions of one module, and the arrays that they read.
#[derive(Default)]
pub(super) struct Written {
    pub(super) parts: Vec<String>,
    pub(super) arrays: BTreeSet<ArrayId>,
}

/// Writes the body of one Rust function.
pub(super) struct Writer<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) written: &'a mut Written,
    pub(super) is_traced: bool,
    pub(super) code: String,
    pub(super) indent: usize,
    /// How often each node is used. One that is used once is written where it is used.
    pub(super) uses: FxHashMap<NodeId, usize>,
    pub(super) texts: FxHashMap<NodeId, Text>,
    /// Numbers the variables. They are counted by function, so that an edit changes no other function's code.
    pub(super) variables: usize,
    /// The innermost tally: its variable, and the width and number of its slots.
    pub(super) tally: (String, Width, usize),
    /// The name of each loop's variable, and the width of its value if it is sorted.
    pub(super) loops: FxHashMap<LoopId, (String, Looped)>,
}

#[derive(Clone, Copy)]
pub(super) enum Looped {
    Member,
    Instance,
    Sorted(Width),
}

impl Context<'_> {
    /// The types of a function's results.
    pub(super) fn result_types(&self, function: FunctionId) -> impl Iterator<Item = &'static str> {
        self.plan[function].results.iter().map(|&result| rust_type(self.plan[result].width))
    }

    /// A call that goes through the query's memory if the function is remembered.
    pub(crate) fn call(&self, function: FunctionId) -> String {
        let (name, arguments) = (&self.names[function.0], self.arguments);
        if self.plan[function].is_remembered {
            format!("evaluation::{name}::once({arguments})")
        } else {
            self.direct_call(function, "&mut ()")
        }
    }

    /// `trace` is passed if the function takes one.
    pub(crate) fn direct_call(&self, function: FunctionId, trace: &str) -> String {
        let (name, arguments) = (&self.names[function.0], self.arguments);
        if self.plan[function].is_traced {
            format!("evaluation::{name}({arguments}, {trace})")
        } else {
            format!("evaluation::{name}({arguments})")
        }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn new(context: &'a Context<'a>, written: &'a mut Written, is_traced: bool, steps: &[Step]) -> Self {
        let (code, uses, texts, loops) = Default::default();
        let tally = (String::new(), Width::I32, 0);
        let mut writer = Self { context, written, is_traced, code, indent: 4, uses, texts, variables: 0, tally, loops };
        writer.count_uses(steps);
        writer
    }

    fn count_uses(&mut self, steps: &[Step]) {
        for step in steps {
            let mut count = |node| *self.uses.entry(node).or_default() += 1;
            match step {
                Step::Compute(node) | Step::Branch { node, .. } => {
                    self.context.plan[*node].operation.each_operand(count);
                }
                _ => step.each_operand(&mut count),
            }
            if !matches!(step, Step::Compute(_) | Step::Feed(_) | Step::Outlined(_)) {
                step.bodies().into_iter().for_each(|body| self.count_uses(body));
            }
        }
    }

    pub(super) fn line(&mut self, line: Arguments<'_>) {
        // Infallible, since it writes to a string.
        _ = writeln!(self.code, "{}{line}", "    ".repeat(self.indent));
    }

    /// Writes `head {`, what `body` writes, and `}` with `tail` after it.
    pub(super) fn block(&mut self, head: &str, tail: &str, body: impl FnOnce(&mut Self)) {
        self.line(format_args!("{head} {{"));
        self.indent += 1;
        body(self);
        self.indent -= 1;
        self.line(format_args!("}}{tail}"));
    }

    /// A name that no other variable of this function has.
    pub(super) fn variable(&mut self, stem: &str) -> String {
        self.variables += 1;
        format!("{stem}_{}", self.variables)
    }
}
