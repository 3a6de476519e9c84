//! Reads a table as the engine does, and reports whatever else it holds.

use crate::dialect::fields;
use crate::dialect::lints::{misspelt_key, semicolon_for_comma, swallowed_row, unread_data};
use crate::syntax::{Record, Section, Table};
use effects_core::diagnostic::{Problem, Report, closest};
use effects_core::source::Sources;

/// The one table that a sort of section has.
pub(super) struct Layout {
    pub(super) key: &'static str,
    /// Every row needs the first.
    pub(super) columns: &'static [&'static str],
}

/// The sound rows that the engine reads: from 0 up to the first that lacks the first column.
/// `starts_row` tells whether a text is what that column holds.
pub(super) fn rows<'a>(
    section: &'a Section,
    layout: &Layout,
    starts_row: impl Fn(&str) -> bool,
    sources: &Sources,
    report: &mut Report,
) -> Vec<&'a Record> {
    check_keys(section, layout.key, report);
    let Some(table) = section.table(layout.key) else { return Vec::new() };
    let lead = layout.columns[0];
    if !table.has_column(lead) {
        report.push(headless(table, lead));
        return Vec::new();
    }
    let swallowed = swallowed_row::check_header(table, 1, &starts_row, sources);
    let own_columns = swallowed.as_ref().map_or(table.columns.len(), |&(position, _)| position);
    for (column, span) in table.columns[..own_columns].iter().filter(|(column, _)| !layout.columns.contains(&&**column))
    {
        report.push(misspelt_key::column(column, *span, layout.columns));
    }
    let cut_header = semicolon_for_comma::check_header(table, layout.columns, sources);
    let is_header_cut = cut_header.is_some();
    let has_lost_req = is_header_cut && table.has_column("req_type") && !table.has_column("req");
    report.extend(cut_header.map(|problem| if has_lost_req { problem.as_error() } else { problem }));
    report.extend(swallowed.map(|(_, problem)| problem));

    let mut read: Vec<_> = table.leading_rows().take_while(|row| row.is_damaged || row.entry(lead).is_some()).collect();
    report.extend(table.rows.values().nth(read.len()).map(|unread| unread_data::later_rows(unread, lead)));
    read.retain(|row| {
        if row.is_damaged {
            return false;
        }
        let lacks_req =
            row.text("req_type").is_some_and(|text| !matches!(text, "" | "None")) && row.entry("req").is_none();
        let surplus = row.entries.iter().find_map(|cell| cell.values.get(1));
        let problem = match swallowed_row::check_row(row, 1, &starts_row, sources) {
            // The next row's cells would each be another error.
            Some((position, problem)) if position < table.columns.len() => Some(problem.as_error()),
            Some((_, problem)) => Some(problem),
            // The header's error stands for the rows that it leaves without their `req`.
            None if is_header_cut => return !(has_lost_req && lacks_req),
            None => semicolon_for_comma::check_row(table, row, sources)
                .map(|problem| if lacks_req { problem.as_error() } else { problem })
                .or(surplus.map(unread_data::surplus)),
        };
        let is_sound = problem.as_ref().is_none_or(|problem| !problem.is_error);
        report.extend(problem);
        is_sound
    });
    read
}

fn check_keys(section: &Section, key: &'static str, report: &mut Report) {
    let known = [key];
    let keys = misspelt_key::Keys::new(section, &known);
    for table in section.tables.iter().filter(|table| table.key != key) {
        report.push(keys.unknown(&table.key, table.key_span, closest(&table.key, known), "Freeciv 2.0"));
    }
    report.extend(section.entry(key).and_then(|entry| misspelt_key::wrong_shape(section, key, entry.key_span, false)));
}

fn headless(table: &Table, lead: &str) -> Problem {
    let span = table.columns.first().map_or(table.key_span, |&(_, span)| span);
    let help = format!("start the table with a header that has \"{lead}\"");
    let message = format!("nothing reads this `{}` table, because it has no column `{lead}`", table.key);
    fields::at_misspelt_column(Problem::lint(&unread_data::LINT, span, message).help(help), table, lead)
}
