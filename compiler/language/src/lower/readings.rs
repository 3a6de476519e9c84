//! What a formula could be, before anything is wanted of it.
//!
//! In `Sky = Stormy`, `Stormy` may be a `let`, a mood and a sky. Each side's readings are found without checking it,
//! and what they have in common is then wanted of both. So no formula is checked twice.

use effects_core::model::{AttributeId, Item, KindId, Sort, Type};

use super::checker::Checker;
use crate::syntax::{Binary, Formula, Shape, Word};

pub(super) const NUMBER: Sort = Type::FRACTION.sort;

#[derive(Default)]
pub(super) struct Readings {
    /// Empty if it could be anything, as `none` and `[]` can.
    pub(super) sorts: Vec<Sort>,
    /// Whether the first is what it is if nothing is wanted.
    pub(super) is_settled: bool,
}

pub(super) fn kind_of(sort: Sort) -> Option<KindId> {
    Type::of(sort).kind()
}

/// Whether they are both numbers, or of one kind, or else the same.
pub(super) fn is_alike(a: Sort, b: Sort) -> bool {
    a == b || matches!((a, b), (Sort::Number(_), Sort::Number(_))) || (kind_of(a).is_some() && kind_of(a) == kind_of(b))
}

impl Readings {
    fn only(sort: Sort) -> Self {
        if matches!(sort, Sort::Nothing | Sort::Error) {
            Self::default()
        } else {
            Self { sorts: vec![sort], is_settled: true }
        }
    }

    pub(super) fn hint(&self) -> Option<Sort> {
        self.sorts.first().copied().filter(|_| self.is_settled)
    }

    /// Those that pass. They are settled if one is left, or the settled one is.
    pub(super) fn filter(&self, passes: impl Fn(Sort) -> bool) -> Self {
        let sorts: Vec<_> = self.sorts.iter().copied().filter(|&sort| passes(sort)).collect();
        Self { is_settled: sorts.len() == 1 || self.hint().is_some_and(passes), sorts }
    }

    /// What both can be. The left has the first say.
    pub(super) fn meet(self, right: Self) -> Self {
        let is_in = |readings: &Self, sort| readings.sorts.iter().any(|&other| is_alike(sort, other));
        match (self.hint(), right.hint()) {
            _ if right.sorts.is_empty() => self,
            _ if self.sorts.is_empty() => right,
            (Some(first), _) if is_in(&right, first) => self.filter(|sort| is_in(&right, sort)),
            (_, Some(first)) if is_in(&self, first) => right.filter(|sort| is_in(&self, sort)),
            (left_hint, _) => match self.filter(|sort| is_in(&right, sort)) {
                // That is a mistake, which checking will report.
                common if common.sorts.is_empty() => {
                    if left_hint.is_some() {
                        self
                    } else {
                        right
                    }
                }
                common => common,
            },
        }
    }
}

impl Checker<'_> {
    pub(super) fn readings(&self, formula: &Formula) -> Readings {
        match &formula.shape {
            Shape::None | Shape::Error => Readings::default(),
            Shape::Number(_) | Shape::Negate(_) | Shape::Binary(Binary::Multiply | Binary::Divide, ..) => {
                Readings::only(NUMBER)
            }
            Shape::Bracket(inner) => self.readings(inner),
            Shape::If(parts) => self.common(&parts[1..]),
            Shape::Binary(Binary::Otherwise | Binary::Add | Binary::Subtract, _, sides) => self.common(&sides[..]),
            Shape::Flag(_) | Shape::Not(_) | Shape::And(_) | Shape::Or(_) | Shape::Binary(..) => {
                Readings::only(Sort::Flag)
            }
            Shape::List(members) => {
                let mut readings = self.common(members).filter(|sort| kind_of(sort).is_some());
                readings.sorts = readings.sorts.into_iter().filter_map(kind_of).map(Sort::Set).collect();
                readings
            }
            Shape::Name(name, None) if name.is_capital() => self.readings_of_name(name),
            Shape::Name(name, Some(_)) if name.is_capital() => self.readings_of_item(name),
            Shape::Name(name, None) if name.text == "self" => Readings::only(Sort::Actor),
            Shape::Name(name, None) => {
                self.variable(&name.text).map(|id| Readings::only(self.model[id].ty.sort)).unwrap_or_default()
            }
            Shape::Name(_, Some(_)) => Readings::only(NUMBER),
            Shape::Fold { function, over, .. } => match function.text.as_str() {
                "any" | "all" => Readings::only(Sort::Flag),
                "best" => {
                    let kind = self.whole_kind(over).or_else(|| kind_of(self.readings(over).hint()?));
                    kind.map(|kind| Readings::only(Sort::One(kind))).unwrap_or_default()
                }
                _ => Readings::only(NUMBER),
            },
            Shape::Member(of, name, _) if name.is_capital() => {
                match of.bare_name().and_then(|of| self.names.kinds.get(&of.text)) {
                    Some(&kind) => Readings::only(Sort::One(kind)),
                    None => self.readings_of_item(name),
                }
            }
            Shape::Member(of, name, _) => {
                let attribute =
                    self.owner_of(of, name).and_then(|kind| Some((kind, self.attribute(kind, &name.text)?)));
                attribute
                    .map(|(kind, id)| Readings::only(self.model[kind].attributes[id.0].ty.sort))
                    .unwrap_or_default()
            }
        }
    }

    pub(super) fn common(&self, formulas: &[Formula]) -> Readings {
        formulas.iter().map(|formula| self.readings(formula)).reduce(Readings::meet).unwrap_or_default()
    }

    fn readings_of_item(&self, name: &Word) -> Readings {
        match self.names.items.get(&name.text) {
            Some(Item::Modifier(_)) => Readings { sorts: vec![NUMBER, Sort::Flag], is_settled: true },
            Some(&item) if !self.is_own_let(item) => Readings::only(self.model.signature(item).1.sort),
            _ => Readings::default(),
        }
    }

    fn readings_of_name(&self, name: &Word) -> Readings {
        let mut readings = self.readings_of_item(name);
        let declared = readings.hint().and_then(kind_of);
        let kinds = self.names.values_called(&name.text).iter().map(|&(kind, _)| kind);
        readings.sorts.extend(kinds.filter(|&kind| Some(kind) != declared).map(Sort::One));
        let is_declared = || self.names.items.get(&name.text).is_some_and(|&item| !self.is_own_let(item));
        readings.is_settled = readings.is_settled || (readings.sorts.len() == 1 && !is_declared());
        readings
    }

    pub(super) fn is_own_let(&self, item: Item) -> bool {
        self.scope.own_let.map(Item::Formula) == Some(item)
    }

    /// The kind that `of` must be a value of, to have that attribute.
    pub(super) fn owner_of(&self, of: &Formula, attribute: &Word) -> Option<KindId> {
        let has_it = |sort| kind_of(sort).is_some_and(|kind| self.attribute(kind, &attribute.text).is_some());
        kind_of(self.readings(of).filter(has_it).hint()?)
    }

    pub(super) fn attribute(&self, kind: KindId, name: &str) -> Option<AttributeId> {
        self.model[kind].attributes.iter().position(|attribute| attribute.name.rule_name == name).map(AttributeId)
    }

    /// The kind that a fold goes over, if `over` names one and no set has that name.
    pub(super) fn whole_kind(&self, over: &Formula) -> Option<KindId> {
        let name = over.bare_name()?;
        let is_set = matches!(self.readings_of_item(name).hint(), Some(Sort::Set(_)));
        self.names.kinds.get(&name.text).copied().filter(|_| !is_set)
    }
}
