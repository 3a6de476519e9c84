//! The number in a cell. What could be read in two ways is never guessed.

use effects_core::diagnostic::Problem;
use effects_core::model::{Domain, Ratio};

use super::cell::{Cell, could_be_thousands};
use super::dates::is_date;
use crate::number;

impl Cell<'_> {
    pub(crate) fn number(self, domain: Domain) -> Result<Ratio, Problem> {
        let found = match number::parse(self.text) {
            Some(found) if !self.style.may_group_by_points && !self.style.has_decimal_commas => found,
            _ => self.in_any_style(domain)?,
        };
        if domain.is_whole && !found.is_whole() {
            Err(self.problem(
                format!("`{}` has a fraction, and a whole number is wanted", self.shown()),
                "round it, or declare a range with decimals",
            ))
        } else if !found.is_whole() && !number::has_six_decimals_at_most(found) {
            Err(self.problem(format!("`{}` has more than six decimals", self.shown()), "round it to six"))
        } else if !number::is_within(found, domain) {
            let cause = format!("`{}` is outside the range {}", self.shown(), number::written(domain));
            Err(self.problem(cause, "change the number, or widen the range where it is declared"))
        } else {
            Ok(found)
        }
    }

    fn in_any_style(self, domain: Domain) -> Result<Ratio, Problem> {
        let text = self.text.strip_prefix('+').unwrap_or(self.text).replace('\u{2212}', "-");
        let found = with_exponent(&text.replacen(',', ".", 1)).ok_or_else(|| self.no_number())?;
        let parts = text.trim_start_matches('-').split_once([',', '.']);
        let Some(thousands) = parts
            .filter(|(before, after)| could_be_thousands(before, after))
            .and_then(|_| number::parse(&text.replace([',', '.'], "")))
        else {
            return Ok(found);
        };
        let is_foreign_mark = text.contains(',') != self.style.has_decimal_commas;
        let is_unclear = if domain.is_whole {
            // Few write a whole number with three decimals, so the range is no proof that `2,000` is 2.
            is_foreign_mark || text.contains(',') || self.style.may_group_by_points
        } else {
            is_foreign_mark && number::is_within(thousands, domain)
        };
        if is_unclear {
            let help = format!(
                "write `{thousands}`, with nothing between thousands; or, for decimals, a point or a fourth decimal"
            );
            return Err(self.problem(format!("`{}` could be {thousands} or {found}", self.shown()), help));
        }
        Ok(found)
    }

    fn no_number(self) -> Problem {
        let (text, shown) = (self.text, self.shown());
        let is_digit = |c: char| c.is_ascii_digit();
        let (cause, help) = if let Some(share) =
            text.strip_suffix('%').and_then(|text| number::parse(&text.trim().replace(',', ".")))
        {
            (
                "is a percentage",
                format!(
                    "write `{share}` or `{}`, whichever the rules expect, and format the column as numbers",
                    share / Ratio::whole(100)
                ),
            )
        } else if is_date(text) {
            (
                "looks like a date or a time",
                "format the column as numbers and type it again; a range is written as in `1..4`".to_owned(),
            )
        } else if text.contains(is_digit)
            && text.chars().all(|c| is_digit(c) || c.is_whitespace() || "-.,'’".contains(c))
        {
            ("is not a plain number", "write nothing between thousands, and no more than six decimals".to_owned())
        } else if text.starts_with('=') {
            ("is a formula", "save the values, and not the formulas".to_owned())
        } else {
            ("is not a number", "write only digits, with a sign and a point if need be".to_owned())
        };
        self.damage().unwrap_or_else(|| self.problem(format!("`{shown}` {cause}"), help))
    }
}

/// Spreadsheets write small numbers as in `1E-05`.
fn with_exponent(text: &str) -> Option<Ratio> {
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return number::parse(text) };
    let exponent = exponent.parse::<i8>().ok().filter(|exponent| (-18..=18).contains(exponent))?;
    let (digits, scale) = (number::parse(digits)?, Ratio::whole(10_i128.pow(exponent.unsigned_abs().into())));
    Some(if exponent < 0 { digits / scale } else { digits * scale })
}
