//! Values with decimals, and ranges.

use super::form::Form;
use crate::dialect::fields::{self, ANY_I32};
use crate::syntax::Data;
use effects_core::diagnostic::{Problem, Report};

/// The number under `key`, in thousandths.
pub(super) fn thousandths(form: Form<'_>, key: &str, report: &mut Report) -> Option<i64> {
    let value = form.value(key, report)?;
    let mut refuse = |message: String, help: String| {
        report.push(Problem::error(value.span, message).help(help));
        None
    };
    let number = match &value.data {
        Data::Integer(whole) => whole.checked_mul(1000),
        Data::Decimal(text) => match text.split_once('.')? {
            (whole, decimals) if decimals.len() <= 3 => format!("{whole}{decimals:0<3}").parse().ok(),
            _ => return refuse(format!("this `{key}` has more than three decimals"), "round it to three".into()),
        },
        Data::Text(_) | Data::Bool(_) => {
            return refuse(format!("`{key}` must be a number"), "write it without quotes, as in `25` or `1.5`".into());
        }
        Data::Dropped | Data::Invalid => return None,
    };
    let range = i64::from(i32::MIN) * 1000..=i64::from(i32::MAX) * 1000;
    number.filter(|number| range.contains(number)).or_else(|| {
        refuse(format!("this `{key}` is out of range"), format!("use a number from {} to {}", i32::MIN, i32::MAX))
    })
}

/// The least and the greatest whole number, as in `limits = 0, 75`.
pub(super) fn bounds(form: Form<'_>, key: &str, report: &mut Report) -> Option<(i32, i32)> {
    let values = &form.entry(key)?.values;
    let (first, last) = (values.first()?, values.last()?);
    let span = first.span.to(last.span);
    if values.len() != 2 {
        if last.data != Data::Invalid {
            let problem = Problem::error(span, format!("`{key}` takes two whole numbers, the least and the greatest"));
            report.push(problem.help(format!("write it like `{key} = 0, 100`")));
        }
        return None;
    }
    let least = fields::as_integer(first, key, ANY_I32, report)?;
    let greatest = fields::as_integer(last, key, ANY_I32, report)?;
    if least > greatest {
        let problem = Problem::error(span, format!("the two numbers of `{key}` are the wrong way round"));
        report.push(problem.help(format!("put the least first: `{key} = {greatest}, {least}`")));
        return None;
    }
    Some((least, greatest))
}
