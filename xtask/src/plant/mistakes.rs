//! The mistakes that authors really made.

use super::section::Section;

pub struct Mistake {
    pub name: &'static str,
    /// The lints that may report it, with "error" for a message that is no lint.
    pub reports: &'static [&'static str],
    /// Gives the line at which it must be reported, or `None` where the mistake cannot be made.
    pub plant: fn(&mut Section) -> Option<usize>,
}

macro_rules! mistakes {
    ($($name:literal, [$($report:literal),+], $plant:expr;)*) => {
        &[$(Mistake { name: $name, reports: &[$($report),+], plant: $plant }),*]
    };
}

/// For the `[effect_*]` sections of 2.1 and later.
pub static MODERN: &[Mistake] = mistakes! {
    "space before the name", ["dropped_text", "misspelt_section"], |it| it.replace(0, "[", "[ ");
    "space for an underscore", ["dropped_text", "misspelt_section"], |it| it.replace(0, "_", " ");
    "space after the name", ["dropped_text"], |it| it.since("2.3").and_then(|()| it.replace(0, "]", " ]"));
    "quote before the name", ["dropped_text", "misspelt_section"], |it| it.replace(0, "[", "[\"");
    "quote after the name", ["dropped_text"], |it| it.since("2.3").and_then(|()| it.replace(0, "]", "\"]"));
    "misspelt prefix", ["misspelt_section"], |it| it.replace(0, "effect", "efect");
    "capital prefix", ["misspelt_section"], |it| it.replace(0, "effect", "Effect");
    "FALSE under no header", ["lost_negation"], lose_false;
    "nreqs", ["ignored_negation"], |it| it.since("3.0").and_then(|()| it.replace(it.table("reqs")?.key, "reqs", "nreqs"));
    "negated", ["ignored_negation"], |it| it.since("2.6").and_then(|()| add_column(it, "negated", "TRUE"));
    "present", ["ignored_negation"], |it| it.since("2.6").map_or_else(|| add_column(it, "present", "FALSE"), |()| None);
    "no header", ["headless_table", "error"], |it| drop_header(it, "reqs");
    "comma after the header", ["swallowed_row", "error"], |it| Some(it.append(it.table("reqs")?.header, ","));
    "comma after a row", ["swallowed_row", "error"], |it| Some(it.append(it.table("reqs")?.rows[0], ","));
    "`;` after the type", ["error"], |it| semicolon(it, "reqs", 1);
    "`;` after the name", ["error"], |it| semicolon(it, "reqs", 2);
    "`;` after the range", ["semicolon_for_comma"], |it| semicolon(it, "reqs", 3);
    "`;` in the header", ["semicolon_for_comma", "error"], |it| semicolon_in_header(it, "reqs");
    "misspelt value", ["misspelt_key"], |it| it.replace(it.key("value")?, "value", "vaule");
    "misspelt reqs", ["misspelt_key"], |it| it.replace(it.table("reqs")?.key, "reqs", "req");
    "quoted value", ["default_value", "error"], |it| it.replace(it.key("value")?, "=", "= \"").map(|line| it.append(line, "\""));
    "missing value", ["default_value"], |it| it.key("value").map(|line| it.lines[line].clear()).map(|()| 0);
    "unknown effect", ["error"], |it| it.replace(it.key("type").or(it.key("name"))?, "\"", "\"x");
    "unknown type", ["error"], |it| misspell(it, "reqs", "type");
    "unknown name", ["error", "void_requirement"], |it| misspell(it, "reqs", "name");
    "unknown range", ["error", "unknown_range"], |it| misspell(it, "reqs", "range");
    "range that the type lacks", ["error", "void_requirement"], |it| it.add_row(&it.table("reqs")?, r#""MinSize", "3", "Player""#);
    "opposite requirements", ["contradiction"], contradict;
    "repeated requirement", ["implied_requirement"], repeat_first_row;
    "weaker requirement", ["implied_requirement"], weaken;
    "repeated rule", ["duplicate_rule"], repeat_section;
    "city on a player's effect", ["never_asked"], |it| add_to(it, &["Max_Rates", "Upgrade_Unit"], r#""MinSize", "3", "City""#);
    "unit on a city's effect", ["never_asked"], |it| {
        it.since("2.6").and_then(|()| add_to(it, &["Make_Content", "Output_Bonus"], r#""MinVeteran", "1", "Local""#))
    };
};

/// For the `[building_*]` sections of 2.0.
pub static BUILDINGS: &[Mistake] = mistakes! {
    "space before the name", ["misspelt_section"], |it| it.replace(0, "[", "[ ");
    "space for an underscore", ["misspelt_section"], |it| it.replace(0, "_", " ");
    "quote before the name", ["misspelt_section"], |it| it.replace(0, "[", "[\"");
    "misspelt prefix", ["misspelt_section"], |it| it.replace(0, "building", "bulding");
    "misspelt key", ["misspelt_key"], |it| it.replace(it.key("obsolete_by")?, "obsolete", "obselete");
    "misspelt table", ["misspelt_key"], |it| it.replace(it.table("effect")?.key, "effect", "efect");
    "misspelt column", ["misspelt_key"], |it| it.replace(live_table(it)?.header, "\"value\"", "\"vaule\"");
    "no header", ["unread_data", "error"], |it| live_table(it).and_then(|_| drop_header(it, "effect"));
    "comma after the header", ["swallowed_row", "error"], |it| Some(it.append(live_table(it)?.header, ","));
    "comma after a row", ["swallowed_row", "error"], |it| Some(it.append(live_table(it)?.rows[0], ","));
    "`;` after the name", ["semicolon_for_comma", "error"], |it| live_table(it).and_then(|_| semicolon(it, "effect", 1));
    "`;` after the range", ["semicolon_for_comma", "error"], |it| live_table(it).and_then(|_| semicolon(it, "effect", 2));
    "`;` in the header", ["semicolon_for_comma", "error"], |it| live_table(it).and_then(|_| semicolon_in_header(it, "effect"));
    "quoted value", ["error"], |it| change_cell(it, "effect", "value", |value| format!("\"{value}\""));
    "unknown effect", ["error"], |it| misspell(it, "effect", "name");
    "unknown range", ["error"], |it| misspell(it, "effect", "range");
    "unknown name", ["error"], |it| misspell(it, "effect", "req");
    "repeated rule", ["duplicate_rule"], repeat_effect;
};

/// For the `[group_*]` sections of 2.0.
pub static GROUPS: &[Mistake] = mistakes! {
    "space before the name", ["misspelt_section"], |it| it.replace(0, "[", "[ ");
    "misspelt prefix", ["misspelt_section"], |it| it.replace(0, "group", "gruop");
    "misspelt table", ["misspelt_key"], |it| it.replace(it.table("elements")?.key, "elements", "element");
    "no header", ["unread_data", "error"], |it| drop_header(it, "elements");
    "comma after a row", ["swallowed_row", "error"], |it| Some(it.append(it.table("elements")?.rows[0], ","));
    "`;` after the name", ["semicolon_for_comma"], |it| semicolon(it, "elements", 1);
    "unknown name", ["error"], |it| misspell(it, "elements", "building");
};

/// A building that needs the tech "Never" is not in the game, so none of its rules counts twice.
fn repeat_effect(section: &mut Section) -> Option<usize> {
    let is_in_game = section.key("tech_req").is_none_or(|line| !section.lines[line].contains("\"Never\""));
    let table = live_table(section).filter(|_| is_in_game)?;
    section.add_row(&table, &section.cells(table.rows[0]).join(", "))
}

/// Two stock tables have no column `name`, so nothing in them is read.
fn live_table(section: &Section) -> Option<super::section::Table> {
    section.table("effect").filter(|table| section.column(table, "name").is_some())
}

fn change_cell(section: &mut Section, key: &str, column: &str, change: impl Fn(&str) -> String) -> Option<usize> {
    let table = if key == "effect" { live_table(section) } else { section.table(key) }?;
    let column = section.column(&table, column)?;
    let is_filled = |row: &&usize| section.cells(**row).get(column).is_some_and(|cell| cell != "\"\"");
    section.set_cell(*table.rows.iter().rfind(is_filled)?, column, change)
}

fn misspell(section: &mut Section, key: &str, column: &str) -> Option<usize> {
    change_cell(section, key, column, |cell| format!("\"x{}\"", cell.trim_matches('"')))
}

fn drop_header(section: &mut Section, key: &str) -> Option<usize> {
    let table = section.table(key)?;
    section.set_cells(table.header, &[]);
    Some(table.rows[0])
}

/// Types it before the cell at `position` of some row.
fn semicolon(section: &mut Section, key: &str, position: usize) -> Option<usize> {
    let row = section.table(key)?.rows.into_iter().find(|&row| section.cells(row).len() > position)?;
    let cells = section.cells(row);
    Some(section.set_cells(row, &[format!("{}; {}", cells[..position].join(", "), cells[position..].join(", "))]))
}

fn semicolon_in_header(section: &mut Section, key: &str) -> Option<usize> {
    let header = section.table(key)?.header;
    let comma = section.lines[header].rfind(',')?;
    section.lines[header].replace_range(comma..=comma, ";");
    Some(header)
}

fn lose_false(section: &mut Section) -> Option<usize> {
    section.since("2.6")?;
    let table = section.table("reqs")?;
    let (mut header, row) = (section.cells(table.header), table.rows[0]);
    header.pop_if(|last| last == "\"present\"");
    let cells = [&section.cells(row)[..3], &["FALSE".to_owned()]].concat();
    section.set_cells(table.header, &header);
    (header.len() == 3).then(|| section.set_cells(row, &cells))
}

fn add_column(section: &mut Section, name: &str, value: &str) -> Option<usize> {
    let table = section.table("reqs")?;
    if section.cells(table.header).len() == section.cells(table.rows[0]).len() {
        section.append(table.rows[0], &format!(", {value}"));
    }
    Some(section.append(table.header, &format!(", \"{name}\"")))
}

/// Adds the opposite of the first row.
fn contradict(section: &mut Section) -> Option<usize> {
    let table = section.table("reqs")?;
    let (header, mut row) = (section.cells(table.header), section.cells(table.rows[0]));
    if section.since("2.6").is_none() {
        if let Some(nreqs) = section.table("nreqs") {
            return section.add_row(&nreqs, &row.join(", ")).filter(|_| section.cells(nreqs.header).len() >= row.len());
        }
        let end = section.lines.iter().rposition(|line| line.contains('}'))? + 1;
        let nreqs = [format!("nreqs = {{ {}", header.join(", ")), row.join(", "), "}".to_owned()];
        section.lines.splice(end..end, nreqs);
        return Some(end + 1);
    }
    let column = section.column(&table, "present").unwrap_or_else(|| {
        section.append(table.header, ", \"present\"");
        header.len()
    });
    let was_negated = row.get(column).is_some_and(|cell| cell.eq_ignore_ascii_case("FALSE"));
    row.resize(row.len().max(column + 1), "FALSE".to_owned());
    was_negated.to_string().clone_into(&mut row[column]);
    section.add_row(&table, &row.join(", "))
}

fn repeat_first_row(section: &mut Section) -> Option<usize> {
    let table = section.table("reqs")?;
    section.add_row(&table, &section.cells(table.rows[0]).join(", "))
}

/// Whoever has a tech shows that the world has it.
fn weaken(section: &mut Section) -> Option<usize> {
    let table = section.table("reqs")?;
    let is_tech = |cells: &Vec<String>| cells.len() == 3 && cells[0] == "\"Tech\"" && cells[2] == "\"Player\"";
    let cells = table.rows.iter().map(|&row| section.cells(row)).find(is_tech)?;
    section.add_row(&table, &format!("\"Tech\", {}, \"World\"", cells[1]))
}

fn repeat_section(section: &mut Section) -> Option<usize> {
    let mut copy = section.clone();
    copy.replace(0, "]", "_again]")?;
    let header = section.lines.len();
    section.lines.extend(copy.lines.into_iter().filter(|line| !line.starts_with("*include")));
    Some(header)
}

fn add_to(section: &mut Section, effects: &[&str], row: &str) -> Option<usize> {
    let line = &section.lines[section.key("type").or(section.key("name"))?];
    effects.iter().find(|effect| line.contains(&format!("\"{effect}\"")))?;
    section.add_row(&section.table("reqs")?, row)
}
