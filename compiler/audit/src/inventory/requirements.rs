//! A table of requirements, as a set of rows.

use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::{Data, Record, Section};

use super::thing::{Field, Item};

/// The keys in which a unit type had its requirements before it had `reqs`, each with the type and range it stood for.
pub(super) const OLD_UNIT_KEYS: [(&str, &str, &str); 3] =
    [("tech_req", "Tech", "Player"), ("gov_req", "Gov", "Player"), ("impr_req", "Building", "City")];

/// With `merges_tile`, the range Tile is the same as Local, which older versions write for it.
pub(super) fn table(section: &Section, key: &str, merges_tile: bool) -> Field {
    let rows = section.rows(key).map_while(|row| requirement(row, merges_tile));
    Field::set(rows.filter(|row| row.meaning != "none").collect(), section.table(key).map(|table| table.key_span))
}

pub(super) fn of_old_unit(unit: &Section) -> Field {
    let rows = OLD_UNIT_KEYS.iter().filter_map(|&(key, kind, range)| {
        let name = unit.text(key).filter(|name| !name.eq_ignore_ascii_case("None"))?;
        Some(Item::in_any_case(words(kind, without_qualifier(name), range)))
    });
    Field::set(rows.collect(), None)
}

/// `None` where the table ends.
fn requirement(row: &Record, merges_tile: bool) -> Option<Item> {
    let kind = row.text("type")?;
    if kind.eq_ignore_ascii_case("None") {
        return Some(Item::in_any_case(kind));
    }
    let name = match row.value("name").map(|name| &name.data) {
        Some(Data::Integer(number)) => number.to_string(),
        Some(Data::Bool(boolean)) => boolean.to_string(),
        Some(Data::Text(name)) => {
            name.trim().parse::<i64>().map_or_else(|_| without_qualifier(name).to_owned(), |number| number.to_string())
        }
        _ => String::new(),
    };
    let flag = |column| match row.value(column)?.data {
        Data::Bool(boolean) => Some(boolean),
        Data::Integer(digit) => Some(digit != 0),
        _ => None,
    };
    let is_negated = flag("present") == Some(false) || flag("negated") == Some(true);
    let [not, ever] = [(is_negated, "not "), (flag("survives") == Some(true), ", surviving")]
        .map(|(is_said, word)| if is_said { word } else { "" });
    let text = |range| format!("{not}{}{ever}", words(kind, &name, range));
    let range = row.text("range").unwrap_or_default();
    let meant = if merges_tile && range.eq_ignore_ascii_case("Tile") { "Local" } else { range };
    Some(Item { meaning: text(meant).to_ascii_lowercase(), shown: text(range) })
}

fn words(kind: &str, name: &str, range: &str) -> String {
    format!("{kind} {name} ({range})")
}
