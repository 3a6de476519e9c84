//! Explains loaded rules, with the model's interpreter.

use effects_runtime::support::{Listing, Reader, Request, Term};
use effects_runtime::{Place, Rule};

use crate::interpreter::{self, Interpreter};
use crate::model::{EffectId, FactId, Model, Sort, Value, ValueId};
use crate::plan::word_count;
use crate::source::{Sources, Span};

pub(super) struct Lister {
    interpreter: Interpreter,
    /// By the model's effect: where it is declared, and where each of its rules is.
    places: Vec<(Option<OwnedPlace>, Vec<OwnedPlace>)>,
}

/// A file's name, a line and a column.
type OwnedPlace = (String, u32, u32);

impl Lister {
    pub(super) fn new(model: Model, sources: &Sources) -> Self {
        let place = |span: Span| {
            let (line, column) = sources[span.file].line_and_column(span);
            (sources[span.file].name.clone(), line, column)
        };
        let interpreter = Interpreter::new(model);
        let places = interpreter.model().effect_ids().map(|effect| {
            let rules = interpreter.rules(effect).map(|rule| place(rule.span));
            (interpreter.model()[effect].name.span.map(place), rules.collect())
        });
        Self { places: places.collect(), interpreter }
    }

    /// `reader` must give facts in the model's positions.
    pub(super) fn list(&self, effect: EffectId, reader: &dyn Reader) -> Listing<'_> {
        let (model, (declared_at, places)) = (self.interpreter.model(), &self.places[effect.0]);
        let facts = Facts { model, reader };
        let account = self.interpreter.query(&facts).account(effect, 0, Vec::new());
        let mut terms = account.map_or_else(Vec::new, |account| account.terms);
        terms.sort_by_key(|term| term.position);
        let rules: Vec<_> = self.interpreter.rules(effect).collect();
        let describe = |term: interpreter::Term<'_>| {
            let Value::Number(value) = term.value else { return None };
            let (rule, (file, line, column)) = (rules[term.position], &places[term.position]);
            let group = rule.group.and_then(|group| u32::try_from(group.0).ok());
            let described = Rule::new(rule.nominal, &rule.source, &rule.detail, file, *line, *column);
            Some((described.with(rule.op, group, None), Term { op: rule.op, group, value: value.millionths() / 1000 }))
        };
        Listing {
            formula: model[effect].formula(),
            declared_at: declared_at.as_ref().map(|(file, line, column)| Place::new(file, *line, *column)),
            rules: terms.into_iter().filter_map(describe).collect(),
        }
    }
}

/// Turns the words of a section file's facts into values.
struct Facts<'a> {
    model: &'a Model,
    reader: &'a dyn Reader,
}

impl interpreter::Facts for Facts<'_> {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let ty = self.model[fact].ty;
        let mut words = vec![0; word_count(self.model, ty)];
        let key = keys.first().map_or(0, |key| key.0);
        self.reader.read(&[Request { actor, fact: fact.0, key, to: 0 }], &mut words);
        match ty.sort {
            Sort::One(kind) => self.model[kind].value_ids().nth(words[0].try_into().ok()?).map(Value::One),
            _ if words[0] == 0 => None,
            Sort::Number(_) => Some(Value::whole(words[1])),
            Sort::Flag => Some(Value::Flag(words[1] != 0)),
            Sort::Set(kind) => {
                let is_member = |value: &ValueId| words[1 + value.0 / 64] >> (value.0 % 64) & 1 == 1;
                Some(Value::set(self.model[kind].value_ids().filter(is_member)))
            }
            Sort::Actor | Sort::Nothing | Sort::Error => None,
        }
    }
}
