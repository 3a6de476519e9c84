//! What a `[rule_*]` section says.

use std::collections::HashMap;

use super::conditions::Conditions;
use super::form::Form;
use super::layout::Layout;
use super::replacements::Fate;
use super::rows::{self, Clause};
use super::subject::{Places, Subject, What};
use super::vocabulary::Vocabulary;
use super::{naming, numbers, replacements};
use crate::dialect::lints::zero_replacement;
use crate::dialect::{fields, formulas};
use crate::syntax::Section;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::{
    EffectId, Expr, Group, GroupId, Input, Model, Op, Piece, Ranking, Reference, Requirement, Rule, Wording,
};

const KEYS: [&str; 9] = ["effect", "op", "value", "per", "group", "label", "priority", "replaces", "removes"];
const OPS: [(&str, Op); 4] =
    [("Add", Op::Add), ("Percent", Op::Percent), ("Multiply", Op::Multiply), ("Override", Op::Override)];

/// Adds the rules that are neither replaced nor removed. The others are still checked.
pub(super) fn read(
    layout: &Layout<'_>,
    vocabulary: &mut Vocabulary,
    conditions: &mut Conditions,
    model: &mut Model,
    report: &mut Report,
) {
    let forms: Vec<_> = layout.rules.iter().map(|section| Form::new(section, &KEYS, &rows::TABLES, report)).collect();
    let fates = replacements::find(layout, &forms, report);
    let mut reader = Reader { vocabulary, conditions, model, report, groups: HashMap::new() };
    let read = |(section, &form): (&&Section, &Form<'_>)| {
        if replacements::is_removal(form) { None } else { reader.rule(form, &section.name) }
    };
    let rules: Vec<_> = layout.rules.iter().zip(&forms).map(read).collect();
    warn_of_zeros(&rules, &fates, &forms, model, report);
    let staying = rules.into_iter().zip(fates).filter(|&(_, fate)| fate == Fate::Stays);
    model.rules.extend(staying.filter_map(|(rule, _)| rule));
}

/// Looks at each rule that stays, and that takes the place of one whose value was not 0.
fn warn_of_zeros(rules: &[Option<Rule>], fates: &[Fate], forms: &[Form<'_>], model: &Model, report: &mut Report) {
    let sound = |position: usize| rules[position].as_ref().filter(|rule| !rule.is_broken());
    let staying = |position: usize| sound(position).filter(|_| fates[position] == Fate::Stays);
    let beaten = zero_replacement::effects_where_zero_wins((0..rules.len()).filter_map(staying), model);
    for (old, fate) in (0..rules.len()).map(sound).zip(fates) {
        if let (Some(old), &Fate::ReplacedBy(new)) = (old, fate)
            && let Some((rule, value)) = staying(new).zip(forms[new].entry("value"))
        {
            report.extend(zero_replacement::check(old, rule, value.value().span, &beaten));
        }
    }
}

struct Reader<'a> {
    vocabulary: &'a mut Vocabulary,
    conditions: &'a mut Conditions,
    model: &'a mut Model,
    report: &'a mut Report,
    /// By name in lower case.
    groups: HashMap<String, GroupId>,
}

impl Reader<'_> {
    /// `None` if its effect is unknown. After any other error in it, it is broken.
    fn rule(&mut self, form: Form<'_>, section: &str) -> Option<Rule> {
        let errors = self.report.error_count();
        let effect = form.required_text("effect", "Strength", self.report);
        let effect = effect.and_then(|effect| self.vocabulary.effects.resolve(effect, self.report));
        form.require("value", 10, self.report);
        let value = numbers::thousandths(form, "value", self.report);
        let op = form.choice("op", &OPS, self.report);
        if let Some(op) = op.filter(|_| !form.is_damaged) {
            check_keys_suit(form, op, self.report);
        }
        let per = self.per(form);
        let group = self.group(form);
        let priority = form.value("priority", self.report);
        let priority = priority.and_then(|value| fields::as_integer(value, "priority", fields::ANY_I32, self.report));
        let label = naming::label(form, self.report);
        let lacks_per = per.is_none() && form.entry("per").is_some();
        let is_value_sound = !form.is_damaged && !lacks_per && self.report.error_count() == errors;
        let (clauses, mut broken) = rows::clauses(form, self.vocabulary, self.model, self.report);
        // Some mistakes leave every row whole.
        if broken.is_empty() && is_value_sound && self.report.error_count() > errors {
            broken.push(form.span());
        }

        let mut rule = Rule::adding(EffectId(effect?), 0, section, form.span());
        let (per, per_label) = per.unzip();
        rule.value = match op.and(value).filter(|_| is_value_sound).map(formulas::from_thousandths) {
            Some(value) => match per {
                Some(per) => formulas::per(value, per.count(self.model)),
                None => value,
            },
            None => Expr::error(form.span()),
        };
        rule.requirements.extend(clauses.iter().map(|clause| self.requirement(clause)));
        rule.requirements.extend(broken.into_iter().map(Requirement::broken));
        Some(Rule {
            op: op.unwrap_or(Op::Add),
            nominal: value.unwrap_or(0),
            scaling: per.map(|per| per.wording(self.model)),
            group,
            priority: priority.unwrap_or(0),
            source: label.or(per_label).unwrap_or_else(|| source(&clauses, section)),
            ..rule
        })
    }

    /// A fact or an effect, then a value if it needs one, then a role if it is not the default.
    fn per(&mut self, form: Form<'_>) -> Option<(Per, String)> {
        let words = form.texts("per", self.report);
        if words.len() != form.entry("per")?.values.len() {
            return None;
        }
        let mut words = words.into_iter().peekable();
        let first = words.next()?;
        let head = self.vocabulary.head(first, words.peek().copied(), self.model, self.report)?;
        if !head.has_number() {
            let problem = Problem::error(first.span, format!("`{}` has no number to scale by", first.text));
            self.report.push(problem.help("use a count, a number or an effect, or test this in `reqs`"));
            return None;
        }
        let name = words.next_if(|_| head.takes_name());
        if head.takes_name() && name.is_none() {
            let problem = Problem::error(first.span, format!("this does not say which of `{}` to count", first.text));
            self.report.push(problem.help(format!("add its name, as in `per = \"{}\", \"Its Name\"`", first.text)));
            return None;
        }
        let Subject { what, label } = self.vocabulary.subject(head, name, words.next(), self.model, self.report)?;
        if let Some(surplus) = words.next() {
            let problem = Problem::error(surplus.span, "`per` reads only one number");
            self.report.push(problem.help("remove this, or give it a rule of its own"));
        }
        if let What::Number(input, _) = what {
            Some((Per { input, places: Places::new(head, first, name) }, label))
        } else {
            None
        }
    }

    fn group(&mut self, form: Form<'_>) -> Option<GroupId> {
        let name = naming::plain(form.text("group", self.report)?, self.report);
        if name.rule_name.is_empty() {
            self.report
                .push(Problem::error(name.span, "this group has an empty name").help("name it, or remove the key"));
        }
        self.report.extend(Problem::long_name(&name.rule_name, name.span));
        let group = self.groups.entry(name.rule_name.to_ascii_lowercase());
        Some(*group.or_insert_with(|| self.model.add_group(Group { name, ranking: Ranking::Best })))
    }

    fn requirement(&mut self, clause: &Clause) -> Requirement {
        clause.worded(self.conditions.lower(clause, self.model), self.model)
    }
}

/// The number that scales a rule's value.
#[derive(Clone, Copy)]
struct Per {
    input: Input,
    places: Places,
}

impl Per {
    fn count(self, model: &Model) -> Expr {
        Expr::read(model, self.input).named_at(self.places.item, self.places.value)
    }

    fn wording(self, model: &Model) -> Wording {
        let (item, counted) = match self.input {
            Input::Fact(fact) => (Reference::Fact(fact), None),
            Input::Entry(fact, value) => {
                (Reference::Fact(fact), model.shape(fact).kind().map(|kind| Reference::Value(kind, value)))
            }
            Input::Effect(effect) => (Reference::Effect(effect), None),
        };
        let item = Piece::label(item, self.places.item);
        match counted.map(|counted| Piece::label(counted, self.places.value)) {
            Some(counted) => Wording::from([" for each ".into(), counted, " (".into(), item, ")".into()]),
            None => Wording::from([" for each point of ".into(), item]),
        }
    }
}

fn check_keys_suit(form: Form<'_>, op: Op, report: &mut Report) {
    let keys = [
        ("per", op <= Op::Percent, "`Add` and `Percent`", "remove it, or use `op = \"Percent\"`"),
        (
            "group",
            op != Op::Override,
            "`Add`, `Percent` and `Multiply`",
            "remove it; `priority` decides between overrides",
        ),
        ("priority", op == Op::Override, "`Override`", "remove it, since the order of other rules never matters"),
    ];
    for (key, suits, ops, help) in keys {
        if let Some(entry) = form.entry(key).filter(|_| !suits) {
            report.push(Problem::error(entry.key_span, format!("`{key}` goes only with {ops}")).help(help));
        }
    }
}

/// What a player is told grants a rule without a label: the first thing that it asks for, or else its name.
fn source(clauses: &[Clause], section: &str) -> String {
    if let Some(clause) = clauses.iter().find(|clause| clause.rows.iter().all(|row| row.present)) {
        return clause.rows.iter().map(|row| row.label.as_str()).collect::<Vec<_>>().join(" or ");
    }
    let mut words = section.strip_prefix("rule_").filter(|rest| !rest.is_empty()).unwrap_or("rule").replace('_', " ");
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words
}
