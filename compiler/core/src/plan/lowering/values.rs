//! A value of any type, as nodes.

use crate::model::{Domain, MILLION, Model, Rounding, Sort, Type, Value};
use crate::plan::graph::{FALSE, Graph, Number, TRUE, ZERO};
use crate::plan::node::NodeId;
use crate::plan::range::Range;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lowered {
    /// Whether it is not `none`. While it is, the data is anything within its ranges.
    pub(super) known: NodeId,
    pub(super) data: Data,
    /// Only a number has one. It is always safe to drop.
    pub(super) shortcut: Option<Shortcut>,
}

/// What a number comes to while no instance has a say in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shortcut {
    /// Where this passes, the number is `usual`.
    pub(super) test: NodeId,
    pub(super) usual: Number,
    /// How many loops over instances that skips, at most.
    pub(super) loops: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Data {
    /// It is always `none`.
    Nothing,
    Number(Number),
    Flag(NodeId),
    /// The position is `count` exactly while it is `none`.
    One {
        position: NodeId,
        count: usize,
    },
    Set(Vec<NodeId>),
    Actor(usize),
}

impl Lowered {
    pub(super) const NONE: Self = Self::new(FALSE, Data::Nothing);

    pub(super) const fn new(known: NodeId, data: Data) -> Self {
        Self { known, data, shortcut: None }
    }

    pub(super) const fn certain(data: Data) -> Self {
        Self::new(TRUE, data)
    }

    pub(super) const fn flag(flag: NodeId) -> Self {
        Self::certain(Data::Flag(flag))
    }

    /// What is `none` has any number.
    pub(super) fn number(&self) -> Number {
        if let Data::Number(number) = self.data { number } else { Number::whole(ZERO) }
    }

    /// Calls `change` with each node that it is made of.
    pub(super) fn each_node(&mut self, mut change: impl FnMut(&mut NodeId)) {
        match &mut self.data {
            Data::One { position, .. } => return change(position),
            Data::Nothing | Data::Actor(_) => {}
            Data::Number(Number::Parts(parts)) => {
                [&mut parts.numerator, &mut parts.denominator].into_iter().for_each(&mut change);
            }
            Data::Number(Number::Fraction(node)) | Data::Flag(node) => change(node),
            Data::Set(words) => words.iter_mut().for_each(&mut change),
        }
        change(&mut self.known);
    }
}

impl Graph {
    pub(super) fn one(&mut self, position: NodeId, count: usize) -> Lowered {
        let is_none = if self[position].range.contains(count as i128) { self.is(position, count) } else { FALSE };
        Lowered::new(self.not(is_none), Data::One { position, count })
    }

    pub(super) fn value(&mut self, model: &Model, value: &Value, ty: Type) -> Lowered {
        let count = ty.kind().map_or(0, |kind| model[kind].values.len());
        Lowered::certain(match value {
            Value::None => return Lowered::NONE,
            Value::Number(number) => Data::Number(self.number(*number)),
            Value::Flag(flag) => Data::Flag(if *flag { TRUE } else { FALSE }),
            Value::One(value) => Data::One { position: self.integer(value.0 as i128), count },
            Value::Set(_) => {
                Data::Set(set_words(value, count).into_iter().map(|word| self.integer(word.into())).collect())
            }
            Value::Actor(actor) => Data::Actor(*actor),
        })
    }

    /// Whether a flag is true, and not false or `none`.
    pub(super) fn truth(&mut self, value: &Lowered) -> NodeId {
        if let Data::Flag(flag) = value.data { self.both(value.known, flag) } else { FALSE }
    }

    /// The value where `test` passes, and elsewhere `none`.
    pub(super) fn only_if(&mut self, test: NodeId, value: Lowered) -> Lowered {
        if test == TRUE {
            return value;
        }
        match (self.both(test, value.known), value.data) {
            (FALSE, _) => Lowered::NONE,
            (_, Data::One { position, count }) => {
                let none = self.integer(count as i128);
                let position = self.select(test, position, none);
                self.one(position, count)
            }
            (known, data) => Lowered { known, data, ..value },
        }
    }

    /// The same value, for use only while it is not `none`.
    pub(super) fn assumed(&mut self, value: Lowered) -> Lowered {
        Lowered::certain(match value.data {
            Data::One { position, count } => {
                Data::One { position: self.clamp(position, Range::new(0, count.saturating_sub(1) as i128)), count }
            }
            data => data,
        })
    }

    pub(super) fn choose(&mut self, test: NodeId, then: Lowered, otherwise: Lowered) -> Lowered {
        let data = match (&then.data, &otherwise.data) {
            (&Data::One { position, count }, &Data::One { position: other, .. }) => {
                let position = self.select(test, position, other);
                return self.one(position, count);
            }
            (&Data::Number(then), &Data::Number(otherwise)) => Data::Number(self.select_number(test, then, otherwise)),
            (&Data::Flag(then), &Data::Flag(otherwise)) => Data::Flag(self.select(test, then, otherwise)),
            (Data::Set(then), Data::Set(otherwise)) => Data::Set(
                then.iter().zip(otherwise).map(|(&then, &otherwise)| self.select(test, then, otherwise)).collect(),
            ),
            (Data::Nothing, _) => {
                let opposite = self.not(test);
                return self.only_if(opposite, otherwise);
            }
            _ => return self.only_if(test, then),
        };
        Lowered::new(self.select(test, then.known, otherwise.known), data)
    }

    /// Cuts a number to six decimals and clamps it, if its type has limits.
    pub(super) fn convert(&mut self, value: Lowered, ty: Type) -> Lowered {
        let (Data::Number(number), Sort::Number(domain @ Domain { limits: Some(_), .. })) = (&value.data, ty.sort)
        else {
            return value;
        };
        let units = self.units(*number, domain);
        let units = self.clamp(units, units_range(domain));
        Lowered::new(value.known, Data::Number(self.over(units, units_in_one(domain))))
    }

    /// A whole number itself, and of any other its millionths.
    pub(super) fn units(&mut self, number: Number, domain: Domain) -> NodeId {
        if domain.is_whole { self.round(number, Rounding::Trunc) } else { self.millionths(number) }
    }
}

/// The words of a constant set, of a kind with `count` values.
pub(super) fn set_words(set: &Value, count: usize) -> Vec<i64> {
    let mut words = vec![0; count.div_ceil(64)];
    if let Value::Set(members) = set {
        for member in members.iter() {
            words[member.0 / 64] |= 1 << (member.0 % 64);
        }
    }
    words
}

pub(super) fn units_in_one(domain: Domain) -> i128 {
    if domain.is_whole { 1 } else { MILLION.into() }
}

pub(super) fn units_range(domain: Domain) -> Range {
    let in_units = |limit: i64| i128::from(if domain.is_whole { limit / MILLION } else { limit });
    domain.limits.map_or(Range::WORD, |(least, greatest)| Range::new(in_units(least), in_units(greatest)))
}
