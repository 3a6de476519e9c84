//! Recognises a row of totals or averages, which would otherwise become a value.

use effects_core::diagnostic::Problem;
use effects_core::model::{Domain, Ratio};

use super::table::Sheet;
use super::titles::is_named;

const TOTALS: &[&str] = &["total", "totals", "grand total", "sum"];
const AVERAGES: &[&str] = &["average", "averages", "avg", "mean"];
/// These may stand with them. Alone they prove nothing, since the last value is often the greatest.
const OTHERS: &[&str] = &["min", "max", "minimum", "maximum", "median", "count"];
/// In millionths. A spreadsheet saves an average as it shows it, which is often to two decimals.
const ROUNDING_OF_AVERAGE: i128 = 5_000;

/// A mistake if one of the last rows is called a total or an average, and some number in it is that of the rows above.
pub(crate) fn row_of_totals(sheet: &Sheet) -> Option<Problem> {
    let is_called = |row, titles: &[&str]| {
        titles.iter().any(|title| is_named(sheet.cell(row, 0).text.trim_end_matches(':'), title))
    };
    let is_summary = |&row: &usize| [TOTALS, AVERAGES, OTHERS].iter().any(|titles| is_called(row, titles));
    let last_value = sheet.body().rfind(|row| !is_summary(row)).filter(|&last| last > 1)?;
    let summaries = last_value + 1..sheet.body().end;
    if summaries.is_empty() {
        return None;
    }
    let in_column = |column| {
        let millionths = |row| sheet.cell(row, column).number(Domain::DECIMAL).ok().map(Ratio::millionths);
        let above = (1..=last_value).filter_map(millionths);
        let (sum, count) = above.clone().fold((0, 0), |(sum, count), number| (sum + number, count + 1));
        // Where all are equal, any value would pass for their average.
        let is_varied = above.clone().min() != above.max();
        summaries.clone().find_map(|row| match millionths(row)? {
            total if total != 0 && total == sum && is_called(row, TOTALS) => Some((row, "totals")),
            mean if is_varied && (mean - sum / count).abs() <= ROUNDING_OF_AVERAGE && is_called(row, AVERAGES) => {
                Some((row, "averages"))
            }
            _ => None,
        })
    };
    let (row, what) = (1..sheet.field_count(0)).find_map(in_column)?;
    Some(
        sheet
            .cell(row, 0)
            .problem(format!("this looks like a row of {what}"), "delete it; or, if it is a value, move it up"),
    )
}
