//! The modifiers of a model, as the runtime's engine wants them.

use std::sync::atomic::{AtomicU64, Ordering};

use effects_runtime::support::values::{Domain, Sort, Type, Value};
use effects_runtime::support::{Amount, BUILT_IN_EDITION, PulseShape, Purpose, Shape, Shapes, TimerShape, short};

use super::expr::{Expr, ExprKind};
use super::ids::{ModifierId, VariableId};
use super::modifier::Time;
use super::ruleset::Model;

const STACKS: Domain = Domain::I32;

/// All that modifiers say beside their lines.
#[derive(Clone, Debug)]
pub struct Timing {
    pub shapes: Shapes,
    /// What the shapes mean by each `Amount::Formula`.
    pub formulas: Vec<TimingFormula>,
}

/// A duration, a period, a pulse's amount or a number of stacks that is no constant.
#[derive(Clone, Debug)]
pub struct TimingFormula {
    pub modifier: ModifierId,
    /// The modifier's stacks, and then its parameters.
    pub variables: Vec<VariableId>,
    pub expr: Expr,
    /// An optional number, so it has two words.
    pub ty: Type,
}

impl Timing {
    #[must_use]
    pub fn new(model: &Model) -> Self {
        static EDITIONS: AtomicU64 = AtomicU64::new(BUILT_IN_EDITION + 1);
        let mut formulas = Vec::new();
        let list = model.modifier_ids().map(|modifier| shape(model, modifier, &mut formulas)).collect();
        Self { shapes: Shapes { list, edition: EDITIONS.fetch_add(1, Ordering::Relaxed) }, formulas }
    }
}

fn shape(model: &Model, id: ModifierId, formulas: &mut Vec<TimingFormula>) -> Shape {
    let modifier = &model[id];
    let mut amount = |expr: &Expr, domain: Domain| {
        if let ExprKind::Constant(Value::Number(number)) = expr.kind() {
            return Amount::Constant(domain.word(*number));
        }
        let variables = [modifier.stacks].into_iter().chain(modifier.parameters.iter().copied()).collect();
        let ty = Type::of(Sort::Number(domain)).optional();
        formulas.push(TimingFormula { modifier: id, variables, expr: expr.clone(), ty });
        Amount::Formula(formulas.len() - 1)
    };
    let (adds, most_stacks) = (amount(&modifier.adds, STACKS), amount(&modifier.most_stacks, STACKS));
    let timer = |(purpose, time): (Purpose, &Time)| TimerShape {
        purpose,
        clock: short(time.clock.0),
        length: amount(&time.amount, Domain::DECIMAL),
    };
    let durations = modifier.lasts.iter().map(|time| (Purpose::Lasts, time));
    let timers = durations.chain(modifier.decay.iter().map(|time| (Purpose::Decays, time))).map(timer).collect();
    let pulses = modifier.pulses.iter().map(|pulse| PulseShape {
        value: short(pulse.event.0),
        clock: short(pulse.period.clock.0),
        period: amount(&pulse.period.amount, Domain::DECIMAL),
        amount: amount(&pulse.amount, Domain::DECIMAL),
        reads_stacks: reads(&pulse.amount, modifier.stacks),
    });
    Shape {
        again: modifier.again,
        is_per_source: modifier.is_per_source,
        adds,
        most_stacks,
        timers,
        pulses: pulses.collect(),
        tags: modifier.tags.iter().map(|tag| tag.0).collect(),
    }
}

fn reads(expr: &Expr, variable: VariableId) -> bool {
    let mut is_read = false;
    expr.walk(&mut |part| is_read |= *part.kind() == ExprKind::Variable(variable));
    is_read
}
