//! Recognises a row of totals, which would otherwise become a value.

use effects_core::diagnostic::Problem;

use super::table::Sheet;
use super::titles::is_named;
use crate::number;

const TITLES: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// A mistake if the last row is called a total, and some number in it is the sum of those above.
pub(crate) fn row_of_totals(sheet: &Sheet) -> Option<Problem> {
    let last = sheet.body().next_back().filter(|&last| last > 2)?;
    let name = sheet.cell(last, 0);
    let is_sum = |column| {
        let millionths = |row| Some(number::parse(&sheet.cell(row, column).text.replace(',', "."))?.millionths());
        millionths(last).is_some_and(|total| total != 0 && total == (1..last).filter_map(millionths).sum())
    };
    let is_total = TITLES.iter().any(|title| is_named(name.text.trim_end_matches(':'), title));
    (is_total && (1..sheet.field_count(0)).any(is_sum))
        .then(|| name.problem("this looks like a row of totals", "delete it; or, if it is a value, move it up"))
}
