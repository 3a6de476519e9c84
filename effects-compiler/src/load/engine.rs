//! The interpreter, behind the interface that generated code calls.

use effects_runtime::Rule;
use effects_runtime::support::{Formula, Interpret, Listing, Read};

use super::binding::Binding;
use crate::interpreter::{Facts, Interpreter};
use crate::model::{EffectId, FactId, Model, ValueId};
use crate::source::{Sources, Span};

pub(super) struct Engine {
    interpreter: Interpreter,
    binding: Binding,
    /// For each effect: where it is declared, and where its rules are.
    places: Vec<(Option<Place>, Vec<Place>)>,
}

/// A file's name, a line and a column.
type Place = (String, u32, u32);

/// The game's facts, read in the build's terms and answered in the model's.
struct Bound<'a> {
    engine: &'a Engine,
    read: Read<'a>,
}

impl Engine {
    pub(super) fn new(model: Model, binding: Binding, sources: &Sources) -> Self {
        let place = |span: Span| {
            let (line, column) = sources[span.file].line_and_column(span);
            (sources[span.file].name.clone(), line, column)
        };
        let interpreter = Interpreter::new(model);
        let places = |effect: EffectId| {
            (
                interpreter.model()[effect].name.span.map(place),
                interpreter.rules(effect).map(|rule| place(rule.span)).collect(),
            )
        };
        Self { places: interpreter.model().effect_ids().map(places).collect(), interpreter, binding }
    }
}

impl Interpret for Engine {
    fn amount(&self, effect: usize, read: Read<'_>) -> i32 {
        self.binding.effects[effect]
            .map_or(0, |effect| self.interpreter.query(&Bound { engine: self, read }).amount(effect))
    }

    fn amounts(&self, read: Read<'_>, amounts: &mut [i32]) {
        let facts = Bound { engine: self, read };
        let mut query = self.interpreter.query(&facts);
        for (amount, effect) in amounts.iter_mut().zip(&self.binding.effects) {
            *amount = effect.map_or(0, |effect| query.amount(effect));
        }
    }

    fn list(&self, effect: usize, read: Read<'_>) -> Listing<'_> {
        let Some(effect) = self.binding.effects[effect] else {
            return Listing { formula: Formula::SUM, declared_at: None, rules: Vec::new() };
        };
        let (declared_at, places) = &self.places[effect.0];
        let rules: Vec<_> = self.interpreter.rules(effect).zip(places).collect();
        let terms = self.interpreter.query(&Bound { engine: self, read }).terms(effect);
        let with_rule = |(position, term): (usize, _)| {
            let (rule, (file, line, column)) = rules[position];
            (
                Rule::new(rule.value, &rule.source, &rule.detail, file, *line, *column).with(rule.op, rule.group, None),
                term,
            )
        };
        Listing {
            formula: self.interpreter.model()[effect].formula(),
            declared_at: declared_at
                .as_ref()
                .map(|(file, line, column)| effects_runtime::Place::new(file, *line, *column)),
            rules: terms.into_iter().map(with_rule).collect(),
        }
    }
}

impl Bound<'_> {
    fn kind_of(&self, fact: FactId) -> Option<&super::binding::KindBinding> {
        Some(&self.engine.binding.kinds[self.engine.interpreter.model()[fact].shape.kind()?.0])
    }
}

impl Facts for Bound<'_> {
    fn one(&self, fact: FactId) -> Option<ValueId> {
        let position = usize::try_from((self.read)(self.engine.binding.facts[fact.0]?, 0)?).ok()?;
        // A value that the file has dropped is still a value, and equal to none of the others.
        Some(self.kind_of(fact)?.from_build[position].unwrap_or(ValueId(usize::MAX)))
    }

    fn number(&self, fact: FactId, value: Option<ValueId>) -> Option<i64> {
        let key = match value {
            Some(value) => self.kind_of(fact)?.to_build[value.0]?,
            None => 0,
        };
        (self.read)(self.engine.binding.facts[fact.0]?, key)
    }
}
