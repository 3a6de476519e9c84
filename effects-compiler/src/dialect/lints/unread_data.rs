use crate::diagnostic::{Lint, Problem, Report, closest, quoted_list};
use crate::syntax::{Record, Section, Table};

pub static LINT: Lint = Lint {
    name: "unread_data",
    summary: "a table, column, row or value that nothing reads",
    explanation: "Freeciv asks for the tables and columns that it knows, and passes over the rest in silence. A \
                  misspelt column therefore has its default value, and a value under no column is lost.",
    bad: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\", \"amount\"\n    \"Make_Content\", 2\n  }\n",
    good: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\", \"value\"\n    \"Make_Content\", 2\n  }\n",
};

/// Warns of the tables of `section` other than `known`.
pub fn check_tables(section: &Section, known: &[&str], report: &mut Report) {
    for table in section.tables.iter().filter(|table| !known.contains(&table.key.as_str())) {
        let problem = Problem::lint(&LINT, table.key_span, format!("nothing reads the table `{}`", table.key));
        report.push(problem.suggest(
            &table.key,
            known.iter().copied(),
            format!("remove it, or name it {}", quoted_list(known.iter().copied())),
        ));
    }
    for entry in section.entries.iter().filter(|entry| known.contains(&entry.key.as_str())) {
        let problem = Problem::lint(
            &LINT,
            entry.key_span,
            format!("nothing reads this `{}`, because it is not a table", entry.key),
        );
        if entry.value().text().is_some() {
            report.push(problem.help("put `{`, a line of column names, the rows and `}` after the `=`"));
        }
    }
}

/// The rows of a table that the engine reads: from 0 up to the first that lacks `columns[0]`.
/// Warns of whatever else the table holds.
pub fn rows<'a>(section: &'a Section, key: &str, columns: &[&str], report: &mut Report) -> Vec<&'a Record> {
    let Some(table) = section.table(key) else { return Vec::new() };
    let lead = columns[0];
    if !table.columns.iter().any(|(column, _)| column == lead) {
        report.push(headless(table, lead));
        return Vec::new();
    }
    for (column, span) in table.columns.iter().filter(|(column, _)| !columns.contains(&column.as_str())) {
        let problem = Problem::lint(&LINT, *span, format!("nothing reads the column `{column}`"));
        report.push(problem.suggest(
            column,
            columns.iter().copied(),
            format!("the columns are {}", quoted_list(columns.iter().copied())),
        ));
    }
    let read: Vec<_> = table.leading_rows().take_while(|row| row.is_damaged || row.entry(lead).is_some()).collect();
    if let Some(unread) = table.rows.values().nth(read.len()) {
        let problem = Problem::lint(&LINT, unread.span, "nothing reads this row or those after it");
        report.push(
            problem
                .note(format!("Freeciv stops at the first row without a `{lead}`"))
                .help(format!("give every row a `{lead}`")),
        );
    }
    for row in read.iter().filter(|row| !row.is_damaged) {
        if let Some(surplus) = row.entries.iter().find_map(|cell| cell.values.get(1)) {
            let problem = Problem::lint(&LINT, surplus.span, "nothing reads this value, because it is under no column");
            report.push(problem.help("add its column to the header, or remove the comma before it"));
        }
    }
    read
}

fn headless(table: &Table, lead: &str) -> Problem {
    let near = closest(lead, table.columns.iter().map(|(column, _)| column.as_str()));
    let span = table.columns.iter().find(|(column, _)| Some(column.as_str()) == near).or(table.columns.first());
    let message = format!("nothing reads this `{}` table, because it has no column `{lead}`", table.key);
    let problem = Problem::lint(&LINT, span.map_or(table.key_span, |(_, span)| *span), message);
    match near {
        Some(near) => problem.help(format!("did you mean `{lead}` for `{near}`?")),
        None => problem.help(format!("start the table with a header that has \"{lead}\"")),
    }
}
