//! Finds columns by their names.

use effects_core::diagnostic::{Problem, closest};

use super::table::Sheet;
use super::titles::is_named;

/// The column of each of `names`. If the first column `holds_names`, it is one of them only as a last resort.
pub(crate) fn find_columns(sheet: &Sheet, names: &[&str], holds_names: bool) -> Result<Vec<usize>, Problem> {
    let header: Vec<_> = (0..sheet.width()).map(|column| sheet.cell(0, column)).collect();
    let find = |name: &&str| {
        let mut found = (usize::from(holds_names)..header.len()).filter(|&column| is_named(header[column].text, name));
        match (found.next(), found.next()) {
            (Some(column), None) => Ok(column),
            (Some(first), Some(second)) => {
                let problem =
                    header[second].problem(format!("there are two columns `{name}`"), "rename or delete one of them");
                Err(problem.related(header[first].span, "the first"))
            }
            (None, _) if is_named(header[0].text, name) => Err(header[0].problem(
                format!("the first column holds the names, so it cannot be `{name}`"),
                "add a column of names before it",
            )),
            (None, _) => {
                let unused =
                    header.iter().map(|cell| cell.text).filter(|text| !names.iter().any(|name| is_named(text, name)));
                let help = match closest(name, unused) {
                    Some(near) => format!("is it `{near}`? Spell it the same in both places"),
                    None => "add it to the header".to_owned(),
                };
                let message = format!("row {}: the header has no column `{name}`", header[0].row);
                Err(Problem::error(sheet.row_span(0), message).help(help))
            }
        }
    };
    names.iter().map(find).collect()
}

/// The column of former names, if there is one.
pub(crate) fn find_was(sheet: &Sheet) -> Result<Option<usize>, Problem> {
    if (1..sheet.width()).any(|column| is_named(sheet.cell(0, column).text, "was")) {
        find_columns(sheet, &["was"], true).map(|found| Some(found[0]))
    } else {
        Ok(None)
    }
}

/// A table with one key reads its columns by their places. This is a mistake if their titles say otherwise.
pub(crate) fn misplaced_results(sheet: &Sheet, results: usize, table: &str, key: &str) -> Option<Problem> {
    let title = |column| sheet.cell(0, column);
    // `HitPoints` may be titled "hit points".
    let is_table = |column| title(column).text.replace([' ', '_'], "").eq_ignore_ascii_case(&table.replace('_', ""));
    let is_key = |column| is_named(title(column).text, key);
    let is_swapped = is_table(0) && !is_key(0) && is_key(results);
    let named = (results + 1..sheet.width()).find(|&column| is_table(column)).or(is_swapped.then_some(0))?;
    let cause =
        format!("this column is called `{}`, but `{table}` would take its results from another", title(named).shown());
    let problem = title(named).problem(cause, "put the key first and the results second, or rename this column");
    (!is_table(results)).then(|| problem.related(title(results).span, "this one"))
}
