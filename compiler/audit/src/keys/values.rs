//! Whether a key's values have its type, and are among those that it takes.

use effects_compiler::lints::ignored_value;
use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::lints::unread_data;
use effects_freeciv::syntax::{Data, Entry, Value};

use super::checker::Checker;
use crate::read::{self, Text};
use crate::schema::{Fallback, Key, List, Need, Penalty, Shape};

impl Checker<'_> {
    pub(super) fn check_entry(&mut self, entry: &Entry, key: &Key) {
        if entry.values.iter().any(|value| value.data == Data::Invalid) {
            return;
        }
        let mut values = read::before_gap(&entry.values);
        if let Some(surplus) = values.get(1).filter(|_| !key.is_list) {
            let message = format!("nothing reads this, because `{}` takes one value", entry.key);
            self.findings
                .warn(Problem::lint(&unread_data::LINT, surplus.span, message).help("remove it and its comma"));
            values = &values[..1];
        }
        if let Some(odd) = values.iter().find(|value| !key.shape.fits(&value.data)) {
            return self.report_wrong_type(&entry.key, odd, key);
        }
        if let Some(surplus) = values.get(key.most) {
            let message = format!("`{}` has {} values, and the limit is {}", entry.key, values.len(), key.most);
            self.findings.refuse(Problem::error(surplus.span, message).help("use fewer"));
        }
        for value in values {
            match (&value.data, key.shape) {
                (&Data::Integer(number), Shape::Number) => self.check_range(&entry.key, number, value, key),
                (Data::Text(text), Shape::Name(list)) if key.penalty != Penalty::None => {
                    // The lists that have a limit take an empty text only as their one value.
                    let may_be_special = key.most == usize::MAX || values.len() == 1;
                    if !(may_be_special && key.special_words.contains(&text.as_str())) {
                        self.check_name(Text { text, span: value.span }, list, key);
                    }
                }
                _ => {}
            }
        }
    }

    fn check_name(&mut self, mention: Text<'_>, list: List, key: &Key) {
        const OUTCOME: &str = "Freeciv goes on without it";
        if self.names.lacks(list, mention.text) {
            self.report(self.names.unknown(list, mention, key.special_words, self.findings), key.penalty, OUTCOME);
        } else if key.minds_case
            && let Some(&name) = self.names.all(list).iter().find(|name| mention.is(name))
            && name != mention.text
        {
            let problem = Problem::error(mention.span, format!("here the case of `{}` matters", mention.text));
            let problem = problem.help(format!("write `{name}`"));
            let is_plain = !name.contains(['"', '\\', '\n']);
            let problem = if is_plain { problem.fix(mention.span, format!("\"{name}\"")) } else { problem };
            self.report(problem, key.penalty, OUTCOME);
        }
    }

    fn check_range(&mut self, name: &str, number: i64, value: &Value, key: &Key) {
        let (least, greatest) = key.range;
        let problem = || Problem::error(value.span, format!("this `{name}` is out of range"));
        if i32::try_from(number).is_err() {
            let problem = problem().help(format!("use a number from {least} to {greatest}"));
            return self.report(problem, Penalty::Correction, "Freeciv reads it as some other number");
        }
        let nearest = number.clamp(least.into(), greatest.into());
        if nearest != number {
            let help = match key.range {
                (i32::MIN, _) => format!("use at most {greatest}"),
                (_, i32::MAX) => format!("use at least {least}"),
                _ => format!("use a number from {least} to {greatest}"),
            };
            self.report(problem().help(help), key.penalty, "Freeciv takes a number within the range instead");
        }
    }

    fn report_wrong_type(&mut self, name: &str, value: &Value, key: &Key) {
        let (wanted, help) = match key.shape {
            Shape::Number => ("a whole number", "write it without quotes or decimals"),
            Shape::Boolean => ("a yes or a no", "write `TRUE` or `FALSE`, without quotes"),
            Shape::Distance => ("a number of tiles", "write a whole number, or `\"unlimited\"`"),
            _ => ("text", "put it in double quotes"),
        };
        let mut problem = Problem::error(value.span, format!("`{name}` must be {wanted}")).help(help);
        if let Some(plain) = value.text().filter(|text| is_quoted_by_mistake(text, key.shape)) {
            problem = problem.fix(value.span, plain);
        }
        let outcome = match key.fallback {
            _ if key.is_list => "Freeciv drops the whole list".to_owned(),
            Fallback::None => "Freeciv goes on without it".to_owned(),
            Fallback::Number(number) => format!("Freeciv takes {number} instead"),
            Fallback::Boolean(boolean) => format!("Freeciv takes {} instead", if boolean { "TRUE" } else { "FALSE" }),
            Fallback::Text(text) => format!("Freeciv takes \"{text}\" instead"),
        };
        self.report(problem, if key.need == Need::Optional { Penalty::Correction } else { Penalty::Refusal }, &outcome);
    }

    /// `outcome` is what comes of it if the engine goes on.
    fn report(&mut self, problem: Problem, penalty: Penalty, outcome: &str) {
        match penalty {
            Penalty::Refusal => self.findings.refuse(problem),
            Penalty::Correction => self.findings.tolerate(problem.as_lint(&ignored_value::LINT).note(outcome)),
            Penalty::None => {}
        }
    }
}

fn is_quoted_by_mistake(text: &str, shape: Shape) -> bool {
    match shape {
        Shape::Number | Shape::Distance => text.parse::<i32>().is_ok_and(|number| number.to_string() == text),
        Shape::Boolean => matches!(text, "TRUE" | "FALSE"),
        _ => false,
    }
}
