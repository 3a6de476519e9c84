//! Writes the functions of a plan, each in a module of its own, with their arrays and their memory.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use effects_core::model::Model;
use effects_core::plan::{ArrayId, Function, FunctionId, Plan};
use effects_core::source::Sources;

use super::functions::{Context, Writer, Written};
use super::text::{plain_name, tuple};
use crate::tokens;

/// The shapes that these lints find come from the ruleset's values, or avoid a branch.
const ALLOWED: &str = "clippy::collapsible_if, clippy::collapsible_match, clippy::decimal_bitwise_operands, \
    clippy::eq_op, clippy::erasing_op, clippy::identity_op, clippy::if_not_else, clippy::let_and_return, \
    clippy::manual_clamp, clippy::manual_midpoint, clippy::module_inception, clippy::needless_bitwise_bool, \
    clippy::needless_pass_by_value, clippy::neg_multiply, clippy::nonminimal_bool, clippy::option_option, \
    clippy::type_complexity, clippy::unused_unit";

/// A longer function that is remembered stays out of its callers, which mostly find its results in the memory. Inlined,
/// it would make them save and fill registers on that path too.
const MOST_LINES_INLINED: usize = 12;

/// A plan, ready to be written and to be called.
pub(crate) struct Evaluation<'a>(Context<'a>);

impl<'a> Evaluation<'a> {
    pub(crate) fn new(model: &'a Model, sources: &'a Sources, plan: &'a Plan) -> Self {
        let methods = model.facts.iter().map(|fact| tokens::method(&fact.name.snake_case()).to_string()).collect();
        let (parameters, arguments) = match plan.actors - 1 {
            0 => ("facts: &F, memo: &mut Memo".to_owned(), "facts, memo"),
            others => (format!("facts: &F, others: [&F; {others}], memo: &mut Memo"), "facts, others, memo"),
        };
        Self(Context { model, sources, plan, names: names(plan), methods, parameters, arguments })
    }

    /// A call of a function, with the variables `facts`, `memo` and, if there are several actors, `others`.
    pub(crate) fn call(&self, function: FunctionId) -> String {
        self.0.call(function)
    }

    /// The same, past the memory and with the variable `trace`.
    pub(crate) fn traced_call(&self, function: FunctionId) -> String {
        self.0.direct_call(function, "trace")
    }

    /// The item `mod evaluation`, for a module that has `Facts`, `kinds` and `rt`. The functions for which
    /// `is_needed` is false are left out.
    pub(crate) fn module(&self, is_needed: impl Fn(FunctionId) -> bool) -> String {
        let plan = self.0.plan;
        let functions: Vec<_> =
            (0..plan.functions.len()).map(FunctionId).filter(|&id| plan[id].is_used && is_needed(id)).collect();
        let (mut code, mut written) = (format!("    #[allow({ALLOWED})]\n    mod evaluation {{\n"), Written::default());
        code += &self.memo(&functions);
        for &function in &functions {
            code += &self.function(function, &mut written);
        }
        for &array in &written.arrays {
            code += &self.array(array);
        }
        code + "    }\n"
    }

    /// The runtime's `Memory` for the module's `Memo`, by which one query serves several lists of arguments.
    pub(crate) fn memory(&self) -> String {
        let mut by_parameters = BTreeMap::<u64, String>::new();
        for (function, name) in self.0.plan.functions.iter().zip(&self.0.names) {
            if function.is_remembered && function.parameters != 0 {
                _ = writeln!(
                    by_parameters.entry(function.parameters).or_default(),
                    "                self.of_{name} = None;"
                );
            }
        }
        let mut forget = String::new();
        for (parameters, lines) in by_parameters {
            _ = writeln!(forget, "            if changed & {parameters:#x} != 0 {{\n{lines}            }}");
        }
        format!(
            "
    #[automatically_derived]
    impl rt::Memory for evaluation::Memo {{
        #[inline]
        fn new() -> Self {{
            Self::new()
        }}

        #[inline]
        fn arguments(&mut self) -> &mut [i64] {{
            &mut self.arguments
        }}

        #[inline]
        fn forget(&mut self, changed: u64) {{
{forget}        }}
    }}
"
        )
    }

    /// rustc compiles modules in parallel, and after an edit only those that changed.
    fn function(&self, id: FunctionId, written: &mut Written) -> String {
        let (context, function, name) = (&self.0, &self.0.plan[id], &self.0.names[id.0]);
        let mut writer = Writer::new(context, written, function.is_traced, &function.body);
        for &result in &function.results {
            *writer.uses.entry(result).or_default() += 1;
        }
        writer.steps(&function.body);
        let results = tuple(function.results.iter().map(|&result| writer.argument(result, context.plan[result].width)));
        let (body, ty, parameters) = (writer.code, tuple(context.result_types(id)), &context.parameters);
        let trace = if function.is_traced { ", trace: &mut impl rt::Trace" } else { "" };
        let is_apart = function.is_remembered && !function.is_traced && body.lines().count() > MOST_LINES_INLINED;
        let inline = if is_apart { "inline(never)" } else { "inline" };
        let mut code = format!(
            "
        pub use {name}::{name};
        pub mod {name} {{
            use super::super::{{Facts, evaluation, evaluation::Memo, kinds, rt}};

            #[{inline}]
            pub fn {name}<F: Facts + ?Sized>({parameters}{trace}) -> {ty} {{
{body}                {results}
            }}
"
        );
        if function.is_remembered {
            let call = context.direct_call(id, "&mut ()");
            _ = write!(
                code,
                "
            #[inline]
            pub fn once<F: Facts + ?Sized>({parameters}) -> {ty} {{
                if let Some(known) = memo.of_{name} {{
                    return known;
                }}
                let answer = {call};
                memo.of_{name} = Some(answer);
                answer
            }}
"
            );
        }
        code + &std::mem::take(&mut written.parts).concat() + "        }\n"
    }

    fn memo(&self, functions: &[FunctionId]) -> String {
        let (plan, count) = (self.0.plan, self.0.plan.parameters);
        let (mut fields, mut empty) = (String::new(), String::new());
        for &id in functions.iter().filter(|&&id| plan[id].is_remembered) {
            let name = &self.0.names[id.0];
            _ = writeln!(fields, "            pub of_{name}: Option<{}>,", tuple(self.0.result_types(id)));
            _ = writeln!(empty, "                    of_{name}: None,");
        }
        let fields = fields.replace("rt::", "super::rt::");
        format!(
            "        /// A query's arguments, and what it has worked out so far.
        pub struct Memo {{
            pub arguments: [i64; {count}],
{fields}        }}

        impl Memo {{
            #[inline]
            pub fn new() -> Self {{
                Self {{
                    arguments: [0; {count}],
{empty}                }}
            }}
        }}
"
        )
    }

    /// In the narrowest type that holds its cells, so that more of it stays in the cache.
    fn array(&self, id: ArrayId) -> String {
        let cells = &self.0.plan[id];
        let (least, greatest) = (*cells.iter().min().unwrap_or(&0), *cells.iter().max().unwrap_or(&0));
        let holds = |bits: &u32| least >> (bits - 1) >= -1 && greatest >> (bits - 1) <= 0;
        let bits = [8, 16, 32].into_iter().find(holds).unwrap_or(64);
        let mut code = format!("\n        pub static ARRAY_{}: [i{bits}; {}] = [", id.0, cells.len());
        for (position, cell) in cells.iter().enumerate() {
            _ = write!(code, "{}{cell},", if position % 20 == 0 { "\n            " } else { " " });
        }
        code + "\n        ];\n"
    }
}

/// Each function has the name of what it works out, and a number if another has taken that.
fn names(plan: &Plan) -> Vec<String> {
    let mut taken: HashSet<_> = ["once".to_owned()].into();
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    let name = |function: &Function| {
        if !function.is_used {
            return String::new();
        }
        let stem = plain_name(&function.name);
        let is_keyword = tokens::method(&stem) != stem;
        let count = counts.entry(stem.clone()).or_insert(usize::from(is_keyword));
        loop {
            *count += 1;
            let name = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if taken.insert(name.clone()) {
                return name;
            }
        }
    };
    plan.functions.iter().map(name).collect()
}
