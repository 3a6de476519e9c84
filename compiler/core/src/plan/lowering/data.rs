//! Attributes and tables, as arrays and masks.

use super::planner::{Column, ColumnOf, Planner};
use super::values::{Data, Lowered, set_words};
use crate::model::{AttributeId, Axis, Cells, Expr, KindId, MILLION, Ratio, Sort, TableId, Type, Value};
use crate::plan::graph::{Graph, Number, TRUE, ZERO, common_divisor};
use crate::plan::node::{Binary, NodeId};
use crate::plan::range::Range;

impl Planner<'_> {
    pub(super) fn attribute(&mut self, of: &Expr, attribute: AttributeId) -> Lowered {
        let value = self.lower(of);
        of.ty().kind().map_or(Lowered::NONE, |kind| self.attribute_of(&value, kind, attribute))
    }

    pub(super) fn attribute_of(&mut self, value: &Lowered, kind: KindId, attribute: AttributeId) -> Lowered {
        let Data::One { position, count } = value.data else { return Lowered::NONE };
        let column = &self.model[kind].attributes[attribute.0];
        // Only a kind's column has a last cell for `none`, which spares it a test.
        if let Sort::One(_) = column.ty.sort {
            let ty = if value.known == TRUE { column.ty } else { column.ty.optional() };
            return self.cell(ColumnOf::Attribute(kind, attribute, ty.is_optional), &column.cells, ty, position);
        }
        let position = self.graph.clamp(position, Range::new(0, count.saturating_sub(1) as i128));
        let cell = self.cell(ColumnOf::Attribute(kind, attribute, false), &column.cells, column.ty, position);
        self.graph.only_if(value.known, cell)
    }

    pub(super) fn table(&mut self, id: TableId, keys: &[Lowered]) -> Lowered {
        let table = &self.model[id];
        let position = |key: &Lowered| match key.data {
            Data::One { position, .. } => position,
            _ => key.number().parts().map_or(ZERO, |whole| whole.numerator),
        };
        match &table.cells {
            Cells::Smooth(points) => Lowered::certain(Data::Number(self.graph.smooth(points, position(&keys[0])))),
            Cells::Grid { axes, cells } => {
                let digit = |(axis, key): (&Axis, &Lowered)| match axis {
                    Axis::Values(count) => (position(key), *count),
                    Axis::Sparse { rows, size } => {
                        let rows = self.graph.array(rows.iter().map(|&row| i64::try_from(row).unwrap_or(0)).collect());
                        (self.graph.look_up(rows, position(key)), *size)
                    }
                    Axis::Bands(starts) => {
                        let starts = self.graph.array(starts.iter().copied().map(i64::from).collect());
                        (self.graph.band(starts, position(key)), axis.size())
                    }
                };
                let digits: Vec<_> = axes.iter().zip(keys).map(digit).collect();
                let place = self.graph.place_among(digits);
                self.cell(ColumnOf::Table(id), cells, table.ty, place)
            }
        }
    }

    fn cell(&mut self, of: ColumnOf, cells: &[Value], ty: Type, place: NodeId) -> Lowered {
        let (graph, count) = (&mut self.graph, ty.kind().map_or(0, |kind| self.model[kind].values.len()));
        if let Some(place) = graph.constant(place) {
            let cell = usize::try_from(place).ok().and_then(|place| cells.get(place));
            return graph.value(self.model, cell.unwrap_or(&Value::None), ty);
        }
        let column = self.columns.entry(of).or_insert_with(|| graph.column(cells, ty, count));
        let words: Vec<_> = column.arrays.iter().map(|&array| graph.look_up(array, place)).collect();
        let data = match ty.sort {
            Sort::One(_) => return graph.one(words[0], count),
            Sort::Number(_) => Data::Number(graph.over(words[0], column.denominator)),
            Sort::Flag => Data::Flag(graph.among(place, column.raised.clone())),
            Sort::Set(_) => Data::Set(words),
            Sort::Actor | Sort::Nothing | Sort::Error => return Lowered::NONE,
        };
        let known = graph.among(place, column.known.clone());
        graph.only_if(known, Lowered::certain(data))
    }
}

impl Graph {
    /// The number whose digits these are, each beside how many values it can have. The last changes fastest.
    pub(super) fn place_among(&mut self, digits: impl IntoIterator<Item = (NodeId, usize)>) -> NodeId {
        let append = |place, (digit, count)| {
            let shifted = self.times(place, count as i128)?;
            self.add(shifted, digit)
        };
        digits.into_iter().try_fold(ZERO, append).expect("a fact's keys and a table's cells are limited")
    }

    /// `count` is the size of the cells' kind, if they have one.
    fn column(&mut self, cells: &[Value], ty: Type, count: usize) -> Column {
        let mask = |is_set: fn(&Value) -> bool| {
            let word = |cells: &[Value]| cells.iter().rfold(0, |word, cell| word << 1 | u64::from(is_set(cell)));
            cells.chunks(64).map(word).collect()
        };
        let (known, raised) =
            (mask(|cell| !matches!(cell, Value::None)), mask(|cell| matches!(cell, Value::Flag(true))));
        let mut denominator = 1;
        let arrays = match ty.sort {
            Sort::Number(_) => {
                let number = |cell: &Value| if let Value::Number(number) = cell { Some(*number) } else { None };
                // A gap takes a number that is there, so as not to widen the range.
                let filler = cells.iter().find_map(number).unwrap_or_default();
                let numerators;
                (numerators, denominator) =
                    over_one_denominator(cells.iter().map(|cell| number(cell).unwrap_or(filler)));
                vec![numerators]
            }
            Sort::One(_) => {
                let position = |cell: &Value| if let Value::One(value) = cell { value.0 } else { count };
                let positions = cells.iter().map(position).chain(ty.is_optional.then_some(count));
                vec![positions.map(|position| i64::try_from(position).unwrap_or(0)).collect()]
            }
            Sort::Set(_) => {
                let sets: Vec<_> = cells.iter().map(|cell| set_words(cell, count)).collect();
                (0..count.div_ceil(64)).map(|word| sets.iter().map(|set| set[word]).collect()).collect()
            }
            Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => Vec::new(),
        };
        Column { arrays: arrays.into_iter().map(|cells| self.array(cells)).collect(), denominator, known, raised }
    }

    /// Between two points, each weighs as much as the key is far from the other.
    fn smooth(&mut self, points: &[(i32, Ratio)], key: NodeId) -> Number {
        let last = points.len() - 1;
        if last == 0 {
            return self.number(points[0].1);
        }
        let keys: Vec<i64> = points.iter().map(|point| point.0.into()).collect();
        let (heights, denominator) = over_one_denominator(points.iter().map(|point| point.1));
        let key = self.clamp(key, Range::new(keys[0].into(), keys[last].into()));
        let starts = self.array(keys[1..last].to_vec());
        let segment = self.band(starts, key);
        let lengths: Vec<_> = keys.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let [start, length, left, right] = [&keys[..last], &lengths, &heights[..last], &heights[1..]].map(|cells| {
            let array = self.array(cells.to_vec());
            Number::whole(self.look_up(array, segment))
        });
        let gone = self.calculate(Binary::Subtract, Number::whole(key), start);
        let share = self.calculate(Binary::Quotient, gone, length);
        let rise = self.calculate(Binary::Subtract, right, left);
        let risen = self.calculate(Binary::Multiply, rise, share);
        let (height, denominator) = (self.calculate(Binary::Add, left, risen), self.number(Ratio::whole(denominator)));
        self.calculate(Binary::Quotient, height, denominator)
    }
}

/// Cells, which have at most six decimals and are within `i32`, as numerators over their least common denominator.
fn over_one_denominator(cells: impl Iterator<Item = Ratio>) -> (Vec<i64>, i128) {
    let millionths: Vec<_> = cells.map(|cell| i64::try_from(cell.millionths()).unwrap_or(0)).collect();
    let unit = millionths.iter().fold(MILLION.into(), |unit, &cell| common_divisor(cell.into(), unit));
    let unit = i64::try_from(unit).expect("it divides a million");
    (millionths.into_iter().map(|cell| cell / unit).collect(), (MILLION / unit).into())
}
