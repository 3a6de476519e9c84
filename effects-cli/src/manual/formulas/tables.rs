//! The page of a table.

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{Cells, Item, Ranking, Ratio, Sort, TableId, Value};

use super::lookup::Lookup;
use super::wiki::{TABLES, Wiki, limits, roughly};
use crate::cells;
use crate::manual::content::{Address, Block, Cell, Page, Plot, PlotShape, Row, Series, Style, Subject, Table, Text};

/// A grid with more columns becomes a list of its entries.
const MOST_COLUMNS: usize = 40;
/// As many as `manual.css` can tell apart.
const MOST_SERIES: usize = 6;

impl Wiki<'_> {
    pub fn table_page(&self, address: &Address, lookup: &Lookup) -> Page {
        let (table, item) = (&self.model[lookup.id], Item::Table(lookup.id));
        let mut page = Self::page(address, self.sort_of(item), &table.name);
        let result = ("It is".into(), self.type_in_words(table.ty));
        let fed = ("It feeds".into(), self.effects_fed(item));
        page.add(Block::Facts([result].into_iter().chain(self.parameters(&table.keys)).chain([fed]).collect()));
        if let Some(plot) = self.plot(lookup) {
            page.add(Block::Plot(plot));
        }
        let is_dense =
            |down: usize, across: usize| across <= MOST_COLUMNS && down * across <= 10 * lookup.entries.len();
        page.add(match &lookup.axes[..] {
            [down, across] if is_dense(down.len(), across.len()) && lookup.left_out == 0 => self.grid(lookup),
            _ => self.entries(lookup),
        });
        page.add(Block::Note(match &table.cells {
            _ if lookup.left_out > 0 => format!("{} more entries are left out.", lookup.left_out).into(),
            Cells::Smooth(_) => "It runs straight from each of these to the next, and is level beyond them.".into(),
            Cells::Grid { cells, .. } if cells.contains(&Value::None) => "For all else it is none.".into(),
            Cells::Grid { .. } => Text::default(),
        }));
        let groups = self.model.group_ids().filter(|&group| self.model[group].ranking == Ranking::Ranked(lookup.id));
        let groups = groups.map(|group| self.link(Subject::Group(group)));
        page.section("Groups that it ranks", [Block::names(groups)]);
        self.add_readers(&mut page, item);
        page
    }

    pub fn tables_page(&self) -> Page {
        let row = |id: TableId| {
            let keys = Text::series(self.model[id].keys.iter().map(|&key| self.model[key].name.as_str()), " and ");
            let cells = [self.link(Item::Table(id)), keys, self.effects_fed(Item::Table(id))];
            Row { anchor: None, cells: cells.map(Into::into).into() }
        };
        let (columns, rows) = (["Table", "By", "It feeds"].map(Text::from).into(), self.model.table_ids().map(row));
        let mut page = Page::new(Address::fixed(TABLES), "Tables");
        page.add(Block::Table(Table { name: "Tables".into(), columns, rows: rows.collect() }));
        page
    }

    /// Each entry on a row with its keys.
    fn entries(&self, lookup: &Lookup) -> Block {
        let table = &self.model[lookup.id];
        let row = |(positions, result): &(Vec<usize>, Value)| {
            let keys = positions.iter().enumerate().map(|(axis, &position)| self.key(lookup, axis, position));
            Row { anchor: None, cells: keys.chain([self.cell(result, table.ty)]).collect() }
        };
        let keys = table.keys.iter().map(|&key| self.model[key].name.as_str().into());
        let columns = keys.chain([table.name.label.as_str().into()]).collect();
        Block::Table(Table { name: table.name.label.clone(), columns, rows: lookup.entries.iter().map(row).collect() })
    }

    /// "Fire", "3", "6 to 8" or "9 or more".
    pub fn key(&self, lookup: &Lookup, axis: usize, position: usize) -> Cell {
        let table = &self.model[lookup.id];
        let (key, ty) = (lookup.key(axis, position), self.model[table.keys[axis]].ty);
        let (Value::Number(first), Sort::Number(domain), Cells::Grid { .. }) = (key, ty.sort, &table.cells) else {
            return self.cell(key, ty);
        };
        let (least, greatest) = limits(domain);
        let last = match lookup.axes[axis].get(position + 1) {
            Some((_, Value::Number(next))) => Some(*next - Ratio::whole(1)),
            _ => greatest,
        };
        let shown = match (if position == 0 { least } else { Some(*first) }, last) {
            (Some(first), Some(last)) if first == last => first.to_string(),
            (Some(first), Some(last)) => format!("{first} to {last}"),
            (Some(first), None) => format!("{first} or more"),
            (None, Some(last)) => format!("{last} or less"),
            (None, None) => "any".to_owned(),
        };
        Cell::number(shown, roughly(*first))
    }

    fn grid(&self, lookup: &Lookup) -> Block {
        let table = &self.model[lookup.id];
        let [down, across] = [0, 1].map(|axis| &self.model[table.keys[axis]].name);
        let corner = Text::from(down.as_str()).then(Text::from(format!(" (across: {across})")).styled(Style::Faint));
        let columns = (0..lookup.axes[1].len()).map(|column| self.key(lookup, 1, column).text);
        let row = |(position, (_, first)): (usize, &cells::Key)| {
            let cell =
                |(_, second): &cells::Key| self.cell(&look_up(table, &[first.clone(), second.clone()]), table.ty);
            let cells = [self.key(lookup, 0, position)].into_iter().chain(lookup.axes[1].iter().map(cell));
            Row { anchor: None, cells: cells.collect() }
        };
        Block::Table(Table {
            name: table.name.label.clone(),
            columns: [corner].into_iter().chain(columns).collect(),
            rows: lookup.axes[0].iter().enumerate().map(row).collect(),
        })
    }

    /// For a table of numbers by a number. If there is a second key, it has a line for each row of that.
    fn plot(&self, lookup: &Lookup) -> Option<Plot> {
        let table = &self.model[lookup.id];
        let numeric = table.keys.iter().enumerate().filter_map(|(axis, &key)| match self.model[key].ty.sort {
            Sort::Number(domain) => Some((axis, limits(domain))),
            _ => None,
        });
        let (axis, (least, greatest)) = numeric.max_by_key(|(axis, _)| lookup.axes[*axis].len())?;
        let others = if table.keys.len() == 2 { lookup.axes[1 - axis].len() } else { 1 };
        if !matches!(table.ty.sort, Sort::Number(_)) || lookup.axes[axis].len() < 2 || others > MOST_SERIES {
            return None;
        }
        let number = |value: &Value| if let Value::Number(number) = value { Some(roughly(*number)) } else { None };
        let mut steps: Vec<_> = lookup.axes[axis].iter().filter_map(|(_, key)| Some((number(key)?, key))).collect();
        let shape = if matches!(table.cells, Cells::Smooth(_)) { PlotShape::Lines } else { PlotShape::Steps };
        if shape == PlotShape::Steps {
            // A row that runs far past the others, or without end, is cut short.
            let (second, last) = (steps[1].0, steps[steps.len() - 1]);
            let spare = if steps.len() > 2 { (last.0 - second).max(10.0) } else { 10.0 };
            let open = (spare / 4.0).ceil();
            steps[0].0 = least.map(roughly).filter(|least| second - least <= 4.0 * spare).unwrap_or(second - open);
            let end = greatest.map(|greatest| roughly(greatest) + 1.0).filter(|end| end - last.0 <= 4.0 * spare);
            steps.push((end.unwrap_or(last.0 + open), last.1));
        }
        let series = |other: usize| {
            let result = |key: &Value| {
                let mut keys = vec![key.clone(); table.keys.len()];
                if let Some(second) = keys.get_mut(1 - axis) {
                    *second = lookup.key(1 - axis, other).clone();
                }
                number(&look_up(table, &keys))
            };
            let name = if others > 1 { self.key(lookup, 1 - axis, other).text.to_string() } else { String::new() };
            Series { name, points: steps.iter().map(|&(place, key)| (place, result(key))).collect() }
        };
        let (across, up) = (self.model[table.keys[axis]].name.clone(), table.name.label.clone());
        Some(Plot { across, up, shape, series: (0..others).map(series).collect() })
    }
}
