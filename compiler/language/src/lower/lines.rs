//! Rules and their lines.

use std::collections::HashMap;

use effects_core::limits::MAX_RULES;
use effects_core::model::{
    self, EffectId, Expr, Item, ModifierId, Name, NamedRule, Op, Operator, Ratio, Requirement, Rounding, Sort, Symbol,
    Type, VariableId, Wording,
};
use effects_core::source::Span;

use super::checker::{Checker, Scope};
use super::fit::{constant_number, has_error, may_have_fraction};
use super::formulas::{arithmetic, literal, negation};
use super::gather::Versions;
use super::signatures::current_name;
use crate::syntax::{Declared, Formula, Line, LineOperator, Per, Priority, Shape};

/// What a line has from the rule or modifier that holds it.
pub(super) struct Holder<'a> {
    name: &'a Name,
    modifier: Option<ModifierId>,
    priority: i32,
    when: Option<&'a Formula>,
    /// What that comes to for each effect, whose parameters it may read.
    requirements: HashMap<EffectId, Vec<Requirement>>,
}

impl<'a> Holder<'a> {
    pub(super) fn new(name: &'a Name, modifier: Option<ModifierId>) -> Self {
        Self { name, modifier, priority: 0, when: None, requirements: HashMap::new() }
    }
}

impl Checker<'_> {
    pub(super) fn lower_rules(&mut self, rules: &[Versions<'_>]) {
        for &versions in rules {
            let declaration = versions.current().declaration;
            let Declared::Rule(rule) = &declaration.declared else { continue };
            let name = current_name(versions);
            let priority = rule.priority.as_ref().map_or(0, |priority| self.priority(priority));
            let mut holder = Holder { priority, when: rule.when.as_ref(), ..Holder::new(&name, None) };
            for line in &rule.lines {
                self.lower_line(line, &mut holder);
            }
            if let Some(when) = rule.when.as_ref().filter(|_| rule.lines.is_empty() && !self.is_refused()) {
                self.check_condition_without_lines(when);
            }
            if versions.replacement.is_some() {
                self.note_usage(versions.original.heading.name.span, Symbol::Rule(self.model.named_rules.len()));
            }
            self.model.named_rules.push(NamedRule { name, span: declaration.span });
        }
    }

    /// With no line to name an effect, a rule's `when` need only suit some effect.
    fn check_condition_without_lines(&mut self, when: &Formula) {
        let before = (self.problems.len(), self.model.variables.len(), self.model.usages.len());
        let is_sound_with = |checker: &mut Self, parameters: &[VariableId]| {
            checker.problems.truncate(before.0);
            checker.model.variables.truncate(before.1);
            checker.model.usages.truncate(before.2);
            checker.scope = Scope::of(parameters);
            _ = checker.condition(when);
            checker.problems.len() == before.0 || checker.is_refused()
        };
        // Those of two effects may have one name and different types, so each is tried alone as well.
        let each: Vec<_> = self.model.effects.iter().map(|effect| effect.parameters.clone()).collect();
        let all = each.concat();
        // Gathering them is work too, and there may be very many such rules.
        self.spend_terms(each.len() + all.len(), when.span);
        let mut alone = each.iter().filter(|parameters| !parameters.is_empty());
        if !is_sound_with(self, &all) && !alone.any(|parameters| is_sound_with(self, parameters)) {
            // These mistakes are reported, since they blame no parameter that some effect has.
            is_sound_with(self, &all);
        }
    }

    pub(super) fn lower_line(&mut self, line: &Line, holder: &mut Holder<'_>) {
        let group = line.group.as_ref().and_then(|name| {
            let group = self.names.groups.get(&name.text).copied();
            if let Some(group) = group {
                self.note_usage(name.span, Symbol::Group(group));
            } else {
                let help = format!("declare it, as in `group {}: best`", name.text);
                self.report_some(self.unknown_problem(
                    "group",
                    name,
                    self.names.groups.keys().map(String::as_str),
                    &help,
                ));
            }
            group
        });
        let priority = line.priority.as_ref().map_or(holder.priority, |priority| self.priority(priority));
        for target @ (name, narrowing) in &line.targets {
            if self.model.rules.len() >= MAX_RULES {
                self.refuse(
                    line.span,
                    format!("this line is past the limit of {MAX_RULES} lines"),
                    "use tables for what is alike",
                );
            }
            if self.is_refused() {
                return;
            }
            let pick = |item| if let Item::Effect(effect) = item { Some(effect) } else { None };
            let help = "only effects have lines: declare one that starts from it, and change that";
            let Some(effect) = self.item_named(name, "effect", pick, help) else { continue };
            if self.probe_narrowing(effect, holder.modifier, target) {
                return;
            }
            let Some(op) = self.operation_of(line, effect) else { continue };

            self.enter_line(effect, holder.modifier, false);
            let mut requirements = self.narrowing(effect, name, narrowing);
            self.enter_line(effect, holder.modifier, true);
            let shared = holder.requirements.entry(effect).or_insert_with(|| self.requirements(holder.when, true));
            self.spend_terms(shared.len(), line.span);
            requirements.extend(shared.iter().cloned().chain(self.requirements(line.when.as_ref(), false)));

            let value = self.line_value(line, op, self.model[effect].ty);
            let thousandths = |number: Ratio| i64::try_from(number.millionths() / 1000).ok();
            let has_order =
                !matches!(op, Op::AtLeast | Op::AtMost) && !matches!(self.model[effect].ty.sort, Sort::Set(_));
            self.model.rules.push(model::Rule {
                op,
                nominal: constant_number(&value).and_then(thousandths).unwrap_or(0),
                value: if has_error(&value) { Expr::error(line.value.span) } else { value },
                group,
                priority: if has_order { priority } else { 0 },
                requirements,
                modifier: holder.modifier,
                source: holder.name.label.clone(),
                ..model::Rule::adding(effect, 0, &holder.name.rule_name, line.span)
            });
        }
    }

    pub(super) fn enter_line(&mut self, effect: EffectId, modifier: Option<ModifierId>, sees_effect: bool) {
        let mut scope = Scope { effect: Some((Item::Effect(effect), !sees_effect)), ..Scope::default() };
        if let Some(modifier) = modifier.map(|id| &self.model[id]) {
            scope.variables.extend(modifier.parameters.iter().chain([&modifier.stacks]));
        }
        let own = scope.variables.len();
        for &parameter in self.model[effect].parameters.iter().filter(|_| sees_effect) {
            let name = &self.model[parameter].name;
            if scope.variables[..own].iter().any(|&other| self.model[other].name == *name) {
                scope.ambiguous.push(name.clone());
            }
            scope.variables.push(parameter);
        }
        scope.variables.retain(|&variable| !scope.ambiguous.contains(&self.model[variable].name));
        self.scope = scope;
    }

    /// One for each part of an `and`.
    fn requirements(&mut self, when: Option<&Formula>, is_shared: bool) -> Vec<Requirement> {
        let parts = match when.map(Formula::unbracketed) {
            Some(Formula { shape: Shape::And(parts), .. }) => parts.as_slice(),
            other => other.map(std::slice::from_ref).unwrap_or_default(),
        };
        let each = parts.iter().map(|part| {
            let condition = self.condition(part);
            Requirement { is_shared, ..self.requirement(condition, String::new(), part.span) }
        });
        each.collect()
    }

    /// Its wording is `lead`, and then what is written at `span`.
    pub(super) fn requirement(&self, condition: Expr, mut lead: String, span: Span) -> Requirement {
        if has_error(&condition) {
            return Requirement::broken(span);
        }
        let lines = self.sources.text(span).lines().map(|line| line.split('#').next().unwrap_or(line).trim());
        lead.push_str(&lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "));
        Requirement::new(condition, Wording::from([lead.into()]), span)
    }

    /// What a line does to `effect`, if that is something that can be done to it.
    fn operation_of(&mut self, line: &Line, effect: EffectId) -> Option<Op> {
        let (operator, at) = line.operator;
        let (name, sort) = (self.model[effect].name.rule_name.clone(), self.model[effect].ty.sort);
        let op = match (sort, operator) {
            (Sort::Error, _) => return None,
            (Sort::Number(_), LineOperator::Plus | LineOperator::Minus) if line.percent.is_some() => Op::Percent,
            (Sort::Number(_), LineOperator::Plus | LineOperator::Minus) | (Sort::Set(_), LineOperator::Plus) => Op::Add,
            (Sort::Number(_), LineOperator::Times) => Op::Multiply,
            (Sort::Number(_), LineOperator::AtLeast) => Op::AtLeast,
            (Sort::Number(_), LineOperator::AtMost) => Op::AtMost,
            (Sort::Set(_), LineOperator::Minus) => Op::Remove,
            (Sort::Set(_), _) => {
                self.error(
                    at,
                    format!("`{name}` is a set, which takes only `+` and `-`"),
                    format!("write `{name} +{}`", self.written(line.value.span)),
                );
                return None;
            }
            (_, LineOperator::Equals) => Op::Override,
            _ => {
                let example = if sort == Sort::Flag { "true".to_owned() } else { self.written(line.value.span) };
                self.error(
                    at,
                    format!("`{name}` is {}, so it takes only `=`", self.described(sort)),
                    format!("write `{name} = {example}`"),
                );
                return None;
            }
        };
        let is_number = matches!(sort, Sort::Number(_));
        let is_sum = is_number && matches!(op, Op::Add | Op::Percent);
        let (span, message, help) = match (line.percent, &line.per, &line.group, &line.priority) {
            (Some(percent), ..) if !is_sum => (
                percent,
                "`%` goes only with `+` and `-` of a number",
                "write `+50%` to add up with other percentages, or `*1.5` to multiply",
            ),
            (_, Some(per), ..) if !is_sum => (
                per.span,
                "`per` goes only with `+` and `-` of a number",
                "work it into the value, as in `*(1 + 0.1 * Frenzy)`",
            ),
            (_, _, Some(group), _) if !is_sum && op != Op::Multiply => (
                group.span,
                "only a line that adds to a number or multiplies it can be in a group",
                "delete `in` and the group's name",
            ),
            (.., Some(priority)) if matches!(op, Op::AtLeast | Op::AtMost) => {
                (priority.span(), "a bound has no priority", "delete it: every bound counts, and `at most` wins")
            }
            (.., Some(priority)) if matches!(sort, Sort::Set(_)) => {
                (priority.span(), "a set's line has no priority", "delete it: every line counts, and taking away wins")
            }
            _ => return Some(op),
        };
        self.error(span, message, help);
        None
    }

    fn line_value(&mut self, line: &Line, op: Op, ty: Type) -> Expr {
        let written = &line.value;
        if let Some(branch) = none_among_branches(written) {
            return self.fail(branch, "a line's `if` cannot give `none`", "write a line for each case, with `when`");
        }
        if matches!(written.unbracketed().shape, Shape::None) && !(op == Op::Override && ty.is_optional) {
            return self.fail(
                written.span,
                "only an optional kind can be `none`",
                "to have a line count only at times, use `when`",
            );
        }
        if !matches!(ty.sort, Sort::Number(_)) {
            return self.expect(written, ty);
        }
        let mut value = self.number(written);
        if line.operator.0 == LineOperator::Minus {
            value = negation(value, line.operator.1.to(written.span));
        }
        match &line.per {
            Some(per) => arithmetic(Operator::Multiply, vec![value, self.times(per)], written.span.to(per.span)),
            None => value,
        }
    }

    /// How many whole times `per` counts.
    fn times(&mut self, per: &Per) -> Expr {
        let mut times = self.number(&per.counted);
        match per.size {
            Some(size) if size.value == Ratio::ZERO => {
                return self.fail(size.span, "`per 0` would divide by zero", "write a number above 0");
            }
            Some(size) if size.value != Ratio::ONE => {
                times = arithmetic(Operator::Divide, vec![times, literal(size.value, size.span)], per.span);
            }
            _ => {}
        }
        if may_have_fraction(&times) {
            arithmetic(Operator::Round(Rounding::Floor), vec![times], per.span)
        } else {
            times
        }
    }

    fn priority(&mut self, priority: &Priority) -> i32 {
        const HELP: &str = "write a whole number, or name a `let` of one, such as `let Early = 2`";
        let value = match priority {
            Priority::Number(number) => Some(number.value),
            Priority::Named(name) => {
                let pick = |item| if let Item::Formula(formula) = item { Some(formula) } else { None };
                let Some(formula) = self.item_named(name, "`let`", pick, HELP).map(|id| &self.model[id]) else {
                    return 0;
                };
                if has_error(&formula.body) {
                    return 0;
                }
                constant_number(&formula.body).filter(|_| formula.parameters.is_empty())
            }
        };
        let whole = value.filter(|value| value.is_whole()).and_then(|value| value.numerator().try_into().ok());
        whole.unwrap_or_else(|| {
            let why = if value.is_some() { "has a fraction, or is too large" } else { "is not a constant" };
            self.error(priority.span(), format!("the priority `{}` {why}", self.written(priority.span())), HELP);
            0
        })
    }
}

/// A `none` that is a branch, at any depth, of the `if` that `formula` is.
fn none_among_branches(formula: &Formula) -> Option<Span> {
    let Shape::If(parts) = &formula.unbracketed().shape else { return None };
    parts[1..].iter().find_map(|branch| match branch.unbracketed().shape {
        Shape::None => Some(branch.span),
        _ => none_among_branches(branch),
    })
}
