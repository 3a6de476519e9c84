//! A section's keys, as the engine takes them.

use std::collections::BTreeMap;

use effects_freeciv::dialect::without_qualifier;
use effects_freeciv::syntax::{Data, Record, Section, Table};

use super::thing::{Field, Item};
use super::{presentation, requirements};
use crate::read;
use crate::schema::{Fallback, Key, Layout, Need, Penalty, Shape};

/// Lists of names that the engine tries in turn, or in which a name may count twice.
const ORDERED: [&str; 6] =
    ["_forced_actions", "_unit_act", "attack_actions", "escape_city", "unit_stack_death", "init_units"];

/// How one version's sections are read.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    /// What is known of this kind of section.
    pub(super) layout: Option<&'a Layout>,
    /// Otherwise it is a later version's. That tells a set from a list, but its defaults and omissions may not apply.
    pub(super) is_own_layout: bool,
    pub(super) merges_tile: bool,
}

impl Reading<'_> {
    pub(super) fn fields(self, section: Option<&Section>) -> BTreeMap<String, Field> {
        let mut fields = BTreeMap::new();
        let known = self.layout.into_iter().filter(|_| self.is_own_layout).flat_map(|layout| &layout.keys);
        for (name, key) in known.filter(|(name, _)| !presentation::is_key(name)) {
            fields.extend(default(key).map(|field| (name.clone(), field)));
        }
        let Some(section) = section else { return fields };
        let key = |name: &str| self.layout.and_then(|layout| layout.key(name));
        let matters = |name: &str| !presentation::is_key(name) && (!self.is_own_layout || key(name).is_some());
        for entry in section.entries.iter().filter(|entry| matters(&entry.key)) {
            let Some(mut field) = self.entry(section, &entry.key, key(&entry.key)) else { continue };
            field.is_default = fields.get(&entry.key).is_some_and(|default| default.meanings().eq(field.meanings()));
            fields.insert(entry.key.clone(), field);
        }
        for table in section.tables.iter().filter(|table| matters(&table.key)) {
            fields.insert(table.key.clone(), self.table(section, table, key(&table.key)));
        }
        if fields.contains_key("resource_freq") {
            pair_frequencies(section, &mut fields);
        }
        fields
    }

    /// `None` if the engine takes the default in its place.
    fn entry(self, record: &Record, name: &str, key: Option<&Key>) -> Option<Field> {
        let entry = record.entry(name)?;
        let is_list = key.is_none_or(|key| key.is_list || !self.is_own_layout);
        let values = if is_list { read::before_gap(&entry.values) } else { &entry.values[..1] };
        let is_ignored = |key: &Key| key.need == Need::Optional && values.iter().any(|it| !key.shape.fits(&it.data));
        if self.is_own_layout && key.is_some_and(is_ignored) {
            return None;
        }
        let items = values.iter().map(|value| self.item(&value.data, name, key));
        let span = Some(entry.key_span);
        let is_set = key.map_or(name.ends_with("flags"), |key| key.is_list && is_set(name, key));
        Some(if is_set {
            Field::set(items.filter(|item| !item.meaning.is_empty()).collect(), span)
        } else {
            Field { items: items.collect(), is_set, is_default: false, span }
        })
    }

    fn item(self, data: &Data, name: &str, key: Option<&Key>) -> Item {
        match (data, key) {
            (Data::Integer(digit), Some(Key { shape: Shape::Boolean, .. })) => boolean(*digit != 0),
            (Data::Integer(number), Some(&Key { penalty: Penalty::Correction, range, .. })) if self.is_own_layout => {
                Item::exact((*number).clamp(range.0.into(), range.1.into()).to_string())
            }
            (Data::Integer(number), _) => Item::exact(number.to_string()),
            (Data::Bool(value), _) => boolean(*value),
            // These letters stand for terrains in a saved map.
            (Data::Text(text), _) if name == "identifier" => Item::exact(text),
            (Data::Text(text), _) if name.ends_with("_result") && ["", "none"].contains(&&**text) => Item::exact("no"),
            (Data::Text(text) | Data::Decimal(text), _) => Item::in_any_case(without_qualifier(text)),
            (Data::Dropped | Data::Invalid, _) => Item::exact("?"),
        }
    }

    fn table(self, section: &Section, table: &Table, key: Option<&Key>) -> Field {
        let columns = match key.map(|key| key.shape) {
            Some(Shape::Table(columns)) => columns,
            _ if table.key.ends_with("reqs") || table.key == "obsolete_by" => {
                return requirements::table(section, &table.key, self.merges_tile);
            }
            _ => &[],
        };
        let rows = table.leading_rows().map(|row| self.row(row, columns));
        Field::set(rows.collect(), Some(table.key_span))
    }

    /// `(flag Horse, type DefenseMultiplier, value 1)`, without the cells that have their defaults.
    fn row(self, row: &Record, columns: &[Key]) -> Item {
        let mut cells = Vec::new();
        for cell in row.entries.iter().filter(|cell| !presentation::is_column(&cell.key)) {
            let position = columns.iter().position(|column| column.pattern == cell.key);
            let column = position.map(|position| &columns[position]);
            let Some(field) = self.entry(row, &cell.key, column) else { continue };
            let is_default = column.and_then(default).is_some_and(|default| default.meanings().eq(field.meanings()));
            if !is_default && (column.is_some() || !self.is_own_layout) {
                let values: Vec<_> = field.items.into_iter().map(|item| item.shown).collect();
                cells.push((position, format!("{} {}", cell.key, values.join(" "))));
            }
        }
        cells.sort();
        Item::in_any_case(format!("({})", cells.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", ")))
    }
}

fn is_set(name: &str, key: &Key) -> bool {
    matches!(key.shape, Shape::Name(_) | Shape::Text) && !ORDERED.iter().any(|ordered| name.ends_with(ordered))
}

fn boolean(value: bool) -> Item {
    Item::exact(if value { "TRUE" } else { "FALSE" })
}

fn default(key: &Key) -> Option<Field> {
    let item = match key.fallback {
        Fallback::Number(number) => Item::exact(number.to_string()),
        Fallback::Boolean(value) => boolean(value),
        Fallback::Text(text) => Item::in_any_case(text),
        Fallback::None if key.is_list || matches!(key.shape, Shape::Requirements | Shape::Table(_)) => {
            return Some(Field::set(Vec::new(), None));
        }
        Fallback::None => return None,
    };
    Some(Field { items: vec![item], is_set: false, is_default: true, span: None })
}

/// A terrain's frequencies are in the order of its resources, so each goes with its own. The default is 1.
fn pair_frequencies(terrain: &Section, fields: &mut BTreeMap<String, Field>) {
    let Some(frequencies) = fields.remove("resource_freq") else { return };
    let frequencies = frequencies.items.iter().map(|item| &*item.shown).chain(std::iter::repeat("1"));
    let resources = read::texts(terrain, "resources").zip(frequencies).map(|(resource, frequency)| {
        let name = without_qualifier(resource.text);
        Item::in_any_case(if frequency == "1" { name.to_owned() } else { format!("{name} (frequency {frequency})") })
    });
    let span = terrain.entry("resources").map(|entry| entry.key_span);
    fields.insert("resources".to_owned(), Field::set(resources.collect(), span));
}
