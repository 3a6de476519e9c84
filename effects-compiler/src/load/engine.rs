//! Loaded rules, behind the interface that generated code calls.

use effects_runtime::support::{Interpret, Listing, Read};
use effects_runtime::{Place, Rule};

use super::binding::Binding;
use super::program::Program;
use super::query::Query;
use crate::model::{self, EffectId, Model};
use crate::source::{Sources, Span};

pub(super) struct Engine {
    program: Program,
    /// By the build's position.
    effects: Vec<Described>,
}

/// An effect, with all that an explanation says of it.
struct Described {
    id: EffectId,
    declared_at: Option<OwnedPlace>,
    /// In the order in which they apply.
    rules: Vec<DescribedRule>,
}

struct DescribedRule {
    value: i64,
    source: String,
    detail: String,
    place: OwnedPlace,
}

/// A file's name, a line and a column.
type OwnedPlace = (String, u32, u32);

impl Engine {
    /// Every need of the model must be met.
    pub(super) fn new(model: &Model, binding: &Binding, sources: &Sources) -> Self {
        let place = |span: Span| {
            let (line, column) = sources[span.file].line_and_column(span);
            (sources[span.file].name.clone(), line, column)
        };
        let describe_rule = |rule: &&model::Rule| DescribedRule {
            value: rule.value,
            source: rule.source.clone(),
            detail: rule.detail.clone(),
            place: place(rule.span),
        };
        let rules = model.rules_by_effect();
        let describe = |&id: &EffectId| Described {
            id,
            declared_at: model[id].name.span.map(place),
            rules: rules[id.0].iter().map(describe_rule).collect(),
        };
        Self { program: Program::new(model, binding), effects: binding.effects.iter().map(describe).collect() }
    }
}

impl Interpret for Engine {
    fn amount(&self, effect: usize, read: Read<'_>) -> i32 {
        Query::new(&self.program, read).amount(self.effects[effect].id)
    }

    fn amounts(&self, read: Read<'_>, amounts: &mut [i32]) {
        let mut query = Query::wide(&self.program, read);
        for (amount, effect) in amounts.iter_mut().zip(&self.effects) {
            *amount = query.remembered_amount(effect.id);
        }
    }

    fn list(&self, effect: usize, read: Read<'_>) -> Listing<'_> {
        let effect = &self.effects[effect];
        let mut rules = Vec::new();
        Query::new(&self.program, read).each_term(effect.id, |_, position, term| {
            let DescribedRule { value, source, detail, place: (file, line, column) } = &effect.rules[position];
            rules.push((Rule::new(*value, source, detail, file, *line, *column).with(term.op, term.group, None), term));
        });
        let declared_at = effect.declared_at.as_ref().map(|(file, line, column)| Place::new(file, *line, *column));
        Listing { formula: self.program.formula(effect.id), declared_at, rules }
    }
}
