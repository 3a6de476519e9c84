//! Builds declarations. The parser adds the members of their blocks.

use effects_core::diagnostic::Problem;

use super::build::Builder;
use super::comments::help_above;
use super::formula::Word;
use super::grammar::{Pair, Parts, Rule};
use super::tree::{
    self, Declaration, Declared, Effect, Fact, Group, Heading, Key, Kind, Let, Modifier, NewAttribute, Parameter,
    Rounds, Row, Rows, Table, Test, Type, TypeForm,
};

impl Builder<'_> {
    pub(super) fn declaration(&mut self, pair: Pair<'_>) -> Declaration {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let last = parts.last();
        let declared = match last.as_rule() {
            Rule::text if parts.has(Rule::kw_use) => Declared::Use(self.word(&last)),
            Rule::text => Declared::RemoveTest(self.word(&last)),
            Rule::name => Declared::RemoveRule(self.word(&last)),
            rule => self.declared(rule, &Parts::of(last)),
        };
        Declaration { declared, replace: parts.get(Rule::kw_replace).map(|word| self.span(&word)), span }
    }

    fn declared(&mut self, rule: Rule, parts: &Parts<'_>) -> Declared {
        match rule {
            Rule::kind => Declared::Kind(Kind {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                values: self.rows(parts, Rule::kind_value, |builder, value| {
                    let start = builder.span(&value).range().start;
                    let parts = Parts::of(value);
                    (builder.heading(&parts, start), builder.arguments_among(&parts))
                }),
            }),
            Rule::fact => Declared::Fact(Fact {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                is_world: parts.has(Rule::kw_world),
                ty: self.ty(parts.one(Rule::type_)),
                default: self.formula_among(parts),
            }),
            Rule::let_ => Declared::Let(Let {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                body: self.formula(parts.one(Rule::formula)),
            }),
            Rule::table => Declared::Table(Table {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                ty: self.ty(parts.one(Rule::type_)),
                is_smooth: parts.has(Rule::kw_smooth),
                rows: self.rows(parts, Rule::row, Self::row),
            }),
            Rule::effect => Declared::Effect(Effect {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                is_private: parts.has(Rule::kw_private),
                ty: parts.get(Rule::type_).map(|ty| self.ty(ty)),
                base: self.formula_among(parts),
                rounds: parts.get(Rule::rounds).map(|rounds| self.rounds(rounds)),
                limit: parts.get(Rule::limit).map(|limit| self.range(Parts::of(limit).last())),
            }),
            Rule::rule_ => Declared::Rule(tree::Rule {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                priority: self.priority_among(parts),
                when: self.when_among(parts),
                lines: parts.all(Rule::line).map(|line| self.line(line)).collect(),
            }),
            Rule::group => Declared::Group(Group {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                table: parts.get(Rule::name).map(|table| self.word(&table)),
            }),
            Rule::clocks => {
                Declared::Clocks(parts.all(Rule::heading).map(|each| self.own_heading(rule, each)).collect())
            }
            Rule::modifier => Declared::Modifier(Modifier {
                heading: self.own_heading(rule, parts.one(Rule::heading)),
                clauses: Vec::new(),
            }),
            Rule::test => Declared::Test(Test {
                name: self.word(&parts.one(Rule::text)),
                parameters: self.parameters_among(parts),
                from: self.file_among(parts),
                steps: Vec::new(),
            }),
            Rule::with => Declared::With(self.parameters(parts), Vec::new()),
            Rule::new_attribute => Declared::NewAttribute(NewAttribute {
                of: self.path(parts),
                attribute: self.word(&parts.one(Rule::word)),
                value: self.formula(parts.one(Rule::formula)),
            }),
            _ => unreachable!("the grammar has no other declaration"),
        }
    }

    /// The grammar lets any heading have parameters and `was`, so that this can say who may not.
    fn own_heading(&mut self, of: Rule, pair: Pair<'_>) -> Heading {
        let parts = Parts::of(pair);
        let mut heading = self.heading(&parts, self.offset);
        if let Some(parameters) =
            parts.get(Rule::parameters).filter(|_| matches!(of, Rule::rule_ | Rule::group | Rule::clocks))
        {
            let problem = Problem::error(self.span(&parameters), "a rule, a group or a clock has no parameters");
            self.problems.push(problem.help("delete them: a line can read the parameters of its effect"));
            heading.parameters.clear();
        }
        if let Some(was) = parts.get(Rule::was).filter(|_| of != Rule::modifier) {
            let problem = Problem::error(self.span(&was), "only a kind's value or a modifier can have `was`");
            self.problems.push(problem.help("delete it"));
        }
        heading
    }

    /// Its help is above `start`.
    fn heading(&mut self, parts: &Parts<'_>, start: usize) -> Heading {
        Heading {
            name: self.declared_name(&parts.one(Rule::new_name)),
            parameters: self.parameters_among(parts),
            label: parts.get(Rule::text).map(|label| self.word(&label)),
            was: parts.all(Rule::was).map(|was| self.word(&Parts::of(was).last())).collect(),
            help: help_above(self.comments, self.code, start),
        }
    }

    fn parameters_among(&mut self, parts: &Parts<'_>) -> Vec<Parameter> {
        parts.get(Rule::parameters).map(|list| self.parameters(&Parts::of(list))).unwrap_or_default()
    }

    fn parameters(&mut self, list: &Parts<'_>) -> Vec<Parameter> {
        let each = list.all(Rule::parameter).map(Parts::of);
        each.map(|parts| Parameter { name: self.parameter_name(&parts.one(Rule::new_name)), ty: self.ty(parts.last()) })
            .collect()
    }

    fn ty(&mut self, pair: Pair<'_>) -> Type {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let form = match (parts.get(Rule::range), parts.get(Rule::name)) {
            (Some(range), _) => TypeForm::Range(self.range(range)),
            (_, Some(kind)) if parts.has(Rule::kw_set) => TypeForm::Set(self.word(&kind)),
            (_, Some(kind)) => TypeForm::Named(self.word(&kind)),
            (None, None) => TypeForm::Named(self.word(&parts.one(Rule::word))),
        };
        Type { form, is_optional: parts.has(Rule::optional), span }
    }

    fn file_among(&mut self, parts: &Parts<'_>) -> Option<Word> {
        parts.get(Rule::from).map(|from| self.word(&Parts::of(from).last()))
    }

    fn rows<T>(&mut self, parts: &Parts<'_>, rule: Rule, build: impl Fn(&mut Self, Pair<'_>) -> T) -> Rows<T> {
        match self.file_among(parts) {
            Some(file) => Rows::From(file),
            None => Rows::Written(parts.all(rule).map(|row| build(self, row)).collect()),
        }
    }

    fn row(&mut self, pair: Pair<'_>) -> Row {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let keys = parts.all(Rule::key).map(|key| {
            let (span, key) = (self.span(&key), Parts::of(key).last());
            let key = match key.as_rule() {
                Rule::range => Key::Range(self.range(key)),
                Rule::signed => Key::Number(self.number(&key)),
                Rule::path => Key::Value(self.path(&Parts::of(key))),
                _ => Key::List(self.paths(key)),
            };
            (key, span)
        });
        Row { keys: keys.collect(), result: self.formula(parts.last()), span }
    }

    fn rounds(&mut self, pair: Pair<'_>) -> Rounds {
        let span = self.span(&pair);
        let parts = Parts::of(pair);
        let to = parts.get(Rule::number).map(|to| self.number(&to));
        Rounds { rounding: self.word(&parts.one(Rule::word)), to, is_each: parts.has(Rule::kw_each), span }
    }
}
