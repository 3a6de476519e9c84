//! Resolves what a row tests or a `per` reads: a fact, an effect or a named condition.

use std::ops::RangeInclusive;

use super::facts::ONLY_ROLE;
use super::vocabulary::Vocabulary;
use crate::dialect::fields::{ANY_I32, Text};
use crate::dialect::names::Names;
use effects_core::diagnostic::{MOST_LISTED, Problem, Report, quoted_list};
use effects_core::model::{EffectId, FactId, FormulaId, Input, Model, Shape, ValueId};
use effects_core::source::Span;

/// What the first word of a row or a `per` stands for.
#[derive(Clone, Copy)]
pub(super) enum Head {
    /// By the position of its name.
    Fact(usize, Shape),
    Effect(EffectId),
    /// The word "Effect", before an effect's name.
    AnyEffect,
    /// The word "Condition", before a condition's name.
    AnyCondition,
}

impl Head {
    pub(super) fn has_number(self) -> bool {
        matches!(self, Self::Effect(_) | Self::AnyEffect | Self::Fact(_, Shape::Counts(_) | Shape::Number))
    }

    /// Whether a name must follow it.
    pub(super) fn takes_name(self) -> bool {
        !matches!(self, Self::Effect(_) | Self::Fact(_, Shape::Number | Shape::Flag))
    }
}

/// Where a row or a `per` names what it reads.
#[derive(Clone, Copy)]
pub(super) struct Places {
    /// The fact, effect or condition.
    pub(super) item: Span,
    /// The fact's value, if it has one.
    pub(super) value: Span,
}

impl Places {
    pub(super) fn new(head: Head, first: Text<'_>, name: Option<Text<'_>>) -> Self {
        let value = name.unwrap_or(first).span;
        Self { item: if matches!(head, Head::Fact(..)) { first.span } else { value }, value }
    }
}

pub(super) struct Subject {
    pub(super) what: What,
    /// For players: "Oak Shield".
    pub(super) label: String,
}

pub(super) enum What {
    /// A value of a one-valued fact or of a set.
    Value(FactId, ValueId),
    Flag(FactId),
    /// With what `at_least` may be.
    Number(Input, RangeInclusive<i32>),
    Condition(FormulaId),
}

impl Vocabulary {
    /// `next` is the word after `first`, which tells a fact called "Condition" from a named condition.
    pub(super) fn head(
        &self,
        first: Text<'_>,
        next: Option<Text<'_>>,
        model: &Model,
        report: &mut Report,
    ) -> Option<Head> {
        let fact = self.fact_names.find(first.text);
        let effect = self.effects.find(first.text);
        let keywords =
            [("Effect", &self.effects, Head::AnyEffect), ("Condition", &self.conditions, Head::AnyCondition)];
        let keyword = keywords.into_iter().find(|(word, ..)| word.eq_ignore_ascii_case(first.text));
        let fact_head =
            |fact: usize| self.facts[fact].as_ref().map(|declared| Head::Fact(fact, model.shape(declared.first)));
        let follows = |names: &Names| next.and_then(|next| names.find(next.text));
        let (ambiguous, names, position) = match (fact, effect, keyword) {
            (None, None, Some((_, _, head))) => return Some(head),
            (_, _, Some((_, names, head))) if follows(names).is_some() => {
                let Some(Head::Fact(_, shape)) = fact.and_then(fact_head) else { return Some(head) };
                if shape.kind().and_then(|kind| follows(&self.values[kind.0])).is_none() {
                    return Some(head);
                }
                (next?, names, follows(names)?)
            }
            (Some(_), Some(effect), _) => (first, &self.effects, effect),
            (Some(fact), None, _) => return fact_head(fact),
            (None, Some(effect), _) => return Some(Head::Effect(EffectId(effect))),
            (None, None, None) => {
                self.report_unknown(first, model, report);
                return None;
            }
        };
        let problem = Problem::error(ambiguous.span, format!("`{}` could mean two things here", ambiguous.text));
        let problem = problem.related(self.fact_names.list()[fact?].span, "this fact");
        report.push(problem.related(names.list()[position].span, "or this").help("rename one of them"));
        None
    }

    fn report_unknown(&self, typed: Text<'_>, model: &Model, report: &mut Report) {
        if self.fact_names.is_damaged() || self.effects.is_damaged() || report.is_full() {
            return;
        }
        let problem = Problem::error(typed.span, format!("unknown fact or effect `{}`", typed.text));
        let has_it = |shape: Shape| {
            shape.kind().is_some_and(|kind| {
                model[kind].name.rule_name.eq_ignore_ascii_case(typed.text)
                    || self.values[kind.0].find(typed.text).is_some()
            })
        };
        let problem = if self.conditions.find(typed.text).is_some() {
            problem.help(format!("it is a condition, so write `\"Condition\", \"{}\"` in a row", typed.text))
        } else if let Some((fact, _)) =
            report.searchable(&model.facts).iter().zip(model.fact_ids()).find(|&(_, id)| has_it(model.shape(id)))
        {
            problem.help(format!("name a fact first, such as `{}`, and then one of its values", fact.name.rule_name))
        } else {
            let names = [&self.fact_names, &self.effects].map(|names| report.searchable(names.list()));
            let names = names.into_iter().flatten().map(|name| name.rule_name.as_str());
            let remedy = "declare it in a `[fact_...]` or `[effect_...]` section";
            problem.suggest(typed.text, names.chain(["Condition", "Effect"]), remedy)
        };
        report.push(problem);
    }

    /// `name` must be there if the head takes one.
    pub(super) fn subject(
        &mut self,
        head: Head,
        name: Option<Text<'_>>,
        role: Option<Text<'_>>,
        model: &Model,
        report: &mut Report,
    ) -> Option<Subject> {
        let (what, name) = match head {
            Head::Fact(fact, shape) => return self.fact_subject(fact, shape, name, role, report),
            Head::Effect(effect) => (What::Number(Input::Effect(effect), ANY_I32), &model[effect].name),
            Head::AnyEffect => {
                let effect = EffectId(self.effects.resolve(name?, report)?);
                return self.subject(Head::Effect(effect), None, role, model, report);
            }
            Head::AnyCondition => {
                let condition = self.conditions.resolve(name?, report)?;
                (What::Condition(FormulaId(condition)), &self.conditions.list()[condition])
            }
        };
        if let Some(role) = role.filter(|role| !role.text.eq_ignore_ascii_case(ONLY_ROLE)) {
            let problem = Problem::error(role.span, format!("`{}` has no role `{}`", name.rule_name, role.text));
            report.push(problem.note("only facts have roles").help("remove the role"));
            return None;
        }
        Some(Subject { what, label: name.label.clone() })
    }

    fn fact_subject(
        &mut self,
        position: usize,
        shape: Shape,
        name: Option<Text<'_>>,
        role: Option<Text<'_>>,
        report: &mut Report,
    ) -> Option<Subject> {
        let role = role.map_or(Some(0), |role| self.role(position, role, report));
        let value = match shape.kind() {
            Some(kind) => Some((kind, self.values[kind.0].resolve(name?, report)?)),
            None => None,
        };
        let (declared, role) = (self.facts[position].as_ref()?, role?);
        let (fact, thresholds) = (FactId(declared.first.0 + role), declared.thresholds.clone());
        let what = match (shape, value) {
            (Shape::Counts(_), Some((_, value))) => What::Number(Input::Entry(fact, ValueId(value)), thresholds),
            (_, Some((_, value))) => What::Value(fact, ValueId(value)),
            (Shape::Flag, None) => What::Flag(fact),
            (_, None) => What::Number(Input::Fact(fact), thresholds),
        };
        let named = value.map_or(&self.fact_names.list()[position], |(kind, value)| &self.values[kind.0].list()[value]);
        let label = match role {
            0 => named.label.clone(),
            _ => format!("{}: {}", declared.roles.list()[role].label, named.label),
        };
        Some(Subject { what, label })
    }

    fn role(&self, fact: usize, typed: Text<'_>, report: &mut Report) -> Option<usize> {
        let (name, declared) = (&self.fact_names.list()[fact], self.facts[fact].as_ref()?);
        let role = declared.roles.find(typed.text);
        if role.is_none() && !declared.is_damaged && !report.is_full() {
            let all = declared.roles.list();
            let roles = report.searchable(all).iter().map(|role| role.rule_name.as_str());
            let message = format!("the fact `{}` has no role `{}`", name.rule_name, typed.text);
            let problem = Problem::error(typed.span, message).related(name.span, "declared here");
            let choices = if all.len() > MOST_LISTED { "another".to_owned() } else { quoted_list(roles.clone()) };
            report.push(problem.suggest(typed.text, roles, format!("use {choices}, or add it to the fact's `roles`")));
        }
        role
    }
}
