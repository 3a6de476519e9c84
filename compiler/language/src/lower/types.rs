//! Written types, parameters and names, as the model has them.

use effects_core::diagnostic::Problem;
use effects_core::model::{Domain, KindId, MILLION, Name, Sort, Symbol, Type, Variable, Wording};
use effects_core::source::Span;

use super::checker::Checker;
use crate::number;
use crate::syntax::{self, Heading, Number, Parameter, Range, TypeForm, Word};

/// Whether a type may be `Actor` in some place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Actors {
    Allowed,
    Refused,
}

pub(super) fn name_of(heading: &Heading) -> Name {
    let label = heading.label.as_ref().map_or_else(|| in_words(&heading.name.text), |label| label.text.clone());
    let aliases = heading.was.iter().map(|was| was.text.clone()).collect();
    Name {
        label,
        has_own_label: heading.label.is_some(),
        aliases,
        is_case_sensitive: true,
        help: heading.help.clone(),
        ..Name::new(&heading.name.text, heading.name.span)
    }
}

/// `MaxHP_Bonus2` is "Max HP Bonus 2".
#[must_use]
pub fn in_words(name: &str) -> String {
    let (bytes, mut words) = (name.as_bytes(), String::new());
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| **byte != b'_') {
        let starts_word = at.checked_sub(1).map(|before| bytes[before]).is_some_and(|before| {
            let ends_capitals = || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            before == b'_'
                || (byte.is_ascii_digit() && !before.is_ascii_digit())
                || (byte.is_ascii_uppercase() && (!before.is_ascii_uppercase() || ends_capitals()))
        });
        words.extend(starts_word.then_some(' ').into_iter().chain([char::from(byte)]));
    }
    words
}

impl Checker<'_> {
    pub(super) fn ty(&mut self, ty: &syntax::Type, actors: Actors) -> Type {
        let sort = match &ty.form {
            TypeForm::Range(range) => self.domain(range).map_or(Sort::Error, Sort::Number),
            TypeForm::Set(kind) => {
                if ty.is_optional {
                    self.error(ty.span, "a set cannot be optional", "delete the `?`: a set may be empty");
                }
                return self.kind_named(kind).map_or(Type::ERROR, |kind| Type::of(Sort::Set(kind)));
            }
            TypeForm::Named(name) => match name.text.as_str() {
                "number" => Sort::Number(Domain::I32),
                "decimal" => Sort::Number(Domain::DECIMAL),
                "flag" => Sort::Flag,
                "Actor" if actors == Actors::Allowed => Sort::Actor,
                "Actor" => {
                    let message = "only a parameter of an effect or of a `let` can be an `Actor`";
                    self.error(
                        ty.span,
                        message,
                        "pass the actor to the effect that needs it, as in `effect Damage(foe: Actor)`",
                    );
                    Sort::Error
                }
                _ => self.kind_named(name).map_or(Sort::Error, Sort::One),
            },
        };
        Type { sort, is_optional: ty.is_optional && sort != Sort::Error }
    }

    pub(super) fn kind_named(&mut self, name: &Word) -> Option<KindId> {
        if let Some(&kind) = self.names.kinds.get(&name.text) {
            self.note_usage(name.span, Symbol::Kind(kind));
            return Some(kind);
        }
        let meant = match name.text.to_ascii_lowercase().as_str() {
            "int" | "integer" | "i32" | "u32" | "long" => Some("number"),
            "float" | "double" | "real" | "f32" | "f64" => Some("decimal"),
            "bool" | "boolean" => Some("flag"),
            _ => None,
        };
        if let Some(meant) = meant.filter(|_| !self.is_forgiven(name)) {
            let problem = Problem::error(name.span, format!("`{}` is written `{meant}`", name.text));
            self.report(problem.help(format!("write `{meant}`")).fix(name.span, meant));
        } else {
            let known = self.names.kinds.keys().map(String::as_str).chain(["number", "decimal", "flag", "Actor"]);
            let help = "write a range such as `1..60`, `number`, `decimal`, `flag`, or a declared kind";
            self.report_some(self.unknown_problem(if name.is_capital() { "kind" } else { "type" }, name, known, help));
        }
        None
    }

    pub(super) fn domain(&mut self, range: &Range) -> Option<Domain> {
        let mut end = |end: Option<Number>, open: i32| match end {
            Some(end) => self.millionths(end),
            None => Some(i64::from(open) * MILLION),
        };
        let (least, greatest) = end(range.least, i32::MIN).zip(end(range.greatest, i32::MAX))?;
        if least > greatest {
            self.error(
                range.span,
                format!("the range `{}` is empty", self.written(range.span)),
                "put the smaller number first",
            );
            return None;
        }
        let is_whole = !range.least.iter().chain(&range.greatest).any(|end| end.has_point);
        Some(Domain { is_whole, limits: Some((least, greatest)) })
    }

    fn millionths(&mut self, end: Number) -> Option<i64> {
        if !number::has_six_decimals_at_most(end.value) {
            self.too_many_decimals(end.span);
        } else if !number::is_within(end.value, Domain::DECIMAL) {
            self.error(
                end.span,
                format!("`{}` is too far from 0", end.value),
                format!("stay within {}", number::written(Domain::I32)),
            );
        } else {
            return end.value.millionths().try_into().ok();
        }
        None
    }

    pub(super) fn too_many_decimals(&mut self, span: Span) {
        self.error(span, format!("`{}` has more than six decimals", self.written(span)), "round it to six");
    }

    /// The variables that parameters stand for. They are not in the model yet.
    pub(super) fn parameters(&mut self, lists: [&[Parameter]; 2], actors: Actors, most: usize) -> Vec<Variable> {
        let all = || lists.into_iter().flatten();
        if let Some(extra) = all().nth(most) {
            self.refuse(
                extra.name.span,
                format!("`{}` is past the limit of {most} in one list", extra.name.text),
                "use fewer",
            );
            return Vec::new();
        }
        // `hitDie` and `hit_die` would be one name in Rust, and one column in a spreadsheet.
        let (mut variables, mut taken): (Vec<Variable>, Vec<String>) = Default::default();
        for Parameter { name, ty } in all() {
            taken.push(Name::new(&*name.text, None).snake_case());
            if let Some(first) = variables.iter().zip(&taken).find(|(_, other)| Some(*other) == taken.last()) {
                let message = if first.0.name == name.text {
                    format!("`{}` is declared twice", name.text)
                } else {
                    format!("`{}` and `{}` would both be `{}` in Rust", first.0.name, name.text, first.1)
                };
                let problem = Problem::error(name.span, message);
                self.report(problem.related(first.0.span, "the first").help("rename one of them"));
            }
            variables.push(Variable { name: name.text.clone(), ty: self.ty(ty, actors), span: Some(name.span) });
        }
        variables
    }

    /// The type as it would be declared.
    pub(super) fn spelt(&self, ty: Type) -> String {
        Wording::of_type(&self.model, ty).english(&self.model)
    }

    /// "a number", "a set of `Tag`".
    pub(super) fn described(&self, sort: Sort) -> String {
        match sort {
            Sort::Number(_) => "a number".to_owned(),
            Sort::Flag => "true or false".to_owned(),
            Sort::One(kind) => format!("a value of `{}`", self.model[kind].name.rule_name),
            Sort::Set(kind) => format!("a set of `{}`", self.model[kind].name.rule_name),
            Sort::Actor => "an actor".to_owned(),
            Sort::Nothing | Sort::Error => "`none`".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_default_label_is_the_name_in_words() {
        for (name, label) in
            [("MaxHP_Bonus2", "Max HP Bonus 2"), ("HPRegen", "HP Regen"), ("OfTheBrute", "Of The Brute"), ("A", "A")]
        {
            assert_eq!(super::in_words(name), label);
        }
    }
}
