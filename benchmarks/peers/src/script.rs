//! Writes a ruleset as a script: `effect_N` for each effect, and `all` for those that are asked together.

use effects_compiler::model::{EffectId, Node};

use crate::formula::{self, Formula, Sum, Term};
use crate::layout::{Layout, Operators};

/// An embedded language.
pub trait Language {
    const NAME: &str;
    const SYNTAX: Syntax;
    type Engine;
    /// A compiled script, with its targets.
    type Script<'engine>;

    fn engine() -> anyhow::Result<Self::Engine>;

    fn load<'engine>(
        engine: &'engine Self::Engine,
        source: &str,
        effects: usize,
        rows: &[Vec<i64>],
    ) -> anyhow::Result<Self::Script<'engine>>;

    fn amount(script: &mut Self::Script<'_>, effect: usize, target: usize) -> anyhow::Result<i32>;

    /// Calls `all`, and leaves its answers for [`Self::last_amounts`].
    fn work_out_all(script: &mut Self::Script<'_>, target: usize) -> anyhow::Result<()>;

    fn last_amounts(script: &Self::Script<'_>) -> anyhow::Result<Vec<i32>>;
}

pub struct Syntax {
    pub operators: Operators,
    pub preamble: &'static str,
    /// The keyword that declares a variable.
    pub declare: &'static str,
    pub first_index: usize,
    pub when: fn(&str, &str) -> String,
    pub block: fn(&str) -> String,
    /// Division that truncates.
    pub divide: fn(&str, &str) -> String,
    /// From a name and a body that sets `amount`.
    pub function: fn(&str, &str) -> String,
    /// From a body that fills `out`, and the length of that.
    pub all: fn(&str, usize) -> String,
}

pub fn function_name(effect: usize) -> String {
    format!("effect_{effect}")
}

pub fn write(syntax: &Syntax, layout: &mut Layout<'_>, together: &[EffectId]) -> anyhow::Result<String> {
    let (model, declare) = (layout.model, syntax.declare);
    let bodies: Vec<_> = formula::all(&syntax.operators, layout)?.iter().map(|formula| syntax.body(formula)).collect();
    let reads = model.reads();
    let is_read = |effect| reads.iter().any(|reads| reads.nodes.contains(&Node::Effect(effect)));
    let step = |effect: EffectId, position: Option<usize>| {
        let (mut before, mut after) = (String::new(), Vec::new());
        if is_read(effect) {
            before = format!("{declare} e{} = 0;\n", effect.0);
            after.push(format!("e{} = amount;\n", effect.0));
        }
        after.extend(position.map(|position| format!("out[{}] = amount;\n", position + syntax.first_index)));
        [before, (syntax.block)(&[bodies[effect.0].clone(), after.concat()].concat())].concat()
    };

    let mut source = syntax.preamble.to_owned();
    for effect in model.effect_ids() {
        let inputs = formula::in_order(&reads, &[effect]).into_iter().filter(|&input| input != effect);
        let inputs: String = inputs.map(|input| step(input, None)).collect();
        source.push_str(&(syntax.function)(&function_name(effect.0), &(inputs + bodies[effect.0].as_str())));
    }
    let position = |effect| together.iter().position(|&asked| asked == effect);
    let steps: String =
        formula::in_order(&reads, together).into_iter().map(|effect| step(effect, position(effect))).collect();
    Ok([source, (syntax.all)(&steps, together.len())].concat())
}

impl Syntax {
    /// Statements that declare and set `amount`.
    fn body(&self, formula: &Formula) -> String {
        let mut lines = self.sum("amount", &formula.added);
        if let Some(percent) = &formula.percent {
            lines.extend(self.sum("percent", percent));
            lines.push("amount = amount * percent;".to_owned());
        }
        let mut divisor = formula.divisor.to_string();
        if !formula.multipliers.is_empty() {
            lines.push(format!("{} divisor = {divisor};", self.declare));
            "divisor".clone_into(&mut divisor);
        }
        for (guard, over, under) in &formula.multipliers {
            lines.push(self.guarded(guard.as_ref(), format!("amount = amount * {over}; divisor = divisor * {under};")));
        }
        if divisor != "1" {
            lines.push(format!("amount = {};", (self.divide)("amount", &divisor)));
        }
        for Term { guard, value } in &formula.overrides {
            lines.push(self.guarded(guard.as_ref(), format!("amount = {value};")));
        }
        for (beyond, limit) in formula.limits.iter().flat_map(|&(least, most)| [('<', least), ('>', most)]) {
            lines.push((self.when)(&format!("amount {beyond} {limit}"), &format!("amount = {limit};")));
        }
        lines.join("\n") + "\n"
    }

    fn sum(&self, total: &str, sum: &Sum) -> Vec<String> {
        let mut lines = vec![format!("{} {total} = {};", self.declare, sum.start)];
        for rivals in &sum.parts {
            if let [Term { guard, value }] = &rivals.terms[..] {
                lines.push(self.guarded(guard.as_ref(), format!("{total} = {total} + {value};")));
                continue;
            }
            let beats = if rivals.are_penalties { '<' } else { '>' };
            lines.push(format!("{} best = 0;", self.declare));
            for Term { guard, value } in &rivals.terms {
                let keep = (self.when)(&format!("{value} {beats} best"), &format!("best = {value};"));
                lines.push(self.guarded(guard.as_ref(), keep));
            }
            lines.push(format!("{total} = {total} + best;"));
        }
        lines
    }

    fn guarded(&self, guard: Option<&String>, statement: String) -> String {
        match guard {
            Some(guard) => (self.when)(guard, &statement),
            None => statement,
        }
    }
}

/// The languages' own errors cannot be sent between threads, which `anyhow` asks for.
#[cold]
pub fn plain(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("{error}")
}
