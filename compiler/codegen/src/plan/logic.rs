//! Conditions in the form that the machine tests: negations at the leaves, and one test for each
//! fact where several can be merged.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use effects_core::model::{Condition, ConditionId, FactId, Input, Model, Shape, Test};

/// A named condition of at most this many tests is written out where it is used, so that it can merge.
const MOST_TESTS_INLINED: usize = 8;

/// `wanted` is false for a negated test.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Logic {
    /// A one-valued fact is at one of these positions. The one after the last value means "absent".
    Among {
        fact: FactId,
        positions: BTreeSet<usize>,
    },
    Known {
        input: Input,
        wanted: bool,
    },
    /// A set has one of these values.
    Meets {
        fact: FactId,
        values: BTreeSet<usize>,
        wanted: bool,
    },
    AtLeast {
        input: Input,
        least: i64,
        wanted: bool,
    },
    /// With no parts, this is true.
    All(Vec<Logic>),
    /// With no parts, this is false.
    Any(Vec<Logic>),
    /// Last, so that sorting puts the costly tests after the cheap ones.
    Call {
        condition: ConditionId,
        wanted: bool,
    },
}

impl Logic {
    pub(crate) const TRUE: Self = Self::All(Vec::new());
    pub(crate) const FALSE: Self = Self::Any(Vec::new());

    pub(crate) fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_leaf(visit)),
            _ => visit(self),
        }
    }

    /// What a leaf reads.
    pub(crate) fn input(&self) -> Option<Input> {
        match *self {
            Self::Among { fact, .. } | Self::Meets { fact, .. } => Some(Input::Fact(fact)),
            Self::Known { input, .. } | Self::AtLeast { input, .. } => Some(input),
            Self::All(_) | Self::Any(_) | Self::Call { .. } => None,
        }
    }

    /// Whether it calls a condition's or an effect's function.
    pub(crate) fn makes_calls(&self) -> bool {
        let mut calls = false;
        self.each_leaf(&mut |leaf| calls |= matches!(leaf.input(), None | Some(Input::Effect(_))));
        calls
    }

    pub(super) fn into_conjuncts(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts } else { vec![self] }
    }

    pub(super) fn from_parts(mut parts: Vec<Self>, is_all: bool) -> Self {
        match parts.len() {
            1 => parts.remove(0),
            _ if is_all => Self::All(parts),
            _ => Self::Any(parts),
        }
    }
}

pub(crate) struct Simplifier<'a> {
    model: &'a Model,
    /// Each named condition's opposite, and the condition itself.
    named: Vec<[OnceCell<Logic>; 2]>,
}

impl<'a> Simplifier<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self { model, named: vec![Default::default(); model.conditions.len()] }
    }

    pub(crate) fn simplify(&self, condition: &Condition) -> Logic {
        self.convert(condition, true)
    }

    /// That a one-valued fact is there, if `test` says so and more.
    pub(super) fn implied_presence(&self, test: &Logic) -> Option<Logic> {
        let Logic::Among { fact, positions } = test else { return None };
        let absent = self.absent_position(*fact)?;
        (positions.len() < absent && !positions.contains(&absent))
            .then_some(Logic::Known { input: Input::Fact(*fact), wanted: true })
    }

    /// The body of a named condition's function.
    pub(crate) fn named(&self, condition: ConditionId, wanted: bool) -> &Logic {
        self.named[condition.0][usize::from(wanted)]
            .get_or_init(|| self.convert(&self.model[condition].condition, wanted))
    }

    fn convert(&self, condition: &Condition, wanted: bool) -> Logic {
        match condition {
            Condition::Constant(value) => Logic::from_parts(Vec::new(), *value == wanted),
            Condition::Test(test) => self.leaf(test, wanted),
            Condition::Not(inner) => self.convert(inner, !wanted),
            Condition::All(parts) => self.join(parts.iter().map(|part| self.convert(part, wanted)), wanted),
            Condition::Any(parts) => self.join(parts.iter().map(|part| self.convert(part, wanted)), !wanted),
            Condition::Named(condition) => {
                let body = self.named(*condition, wanted);
                let mut size = 0;
                body.each_leaf(&mut |_| size += 1);
                if size <= MOST_TESTS_INLINED { body.clone() } else { Logic::Call { condition: *condition, wanted } }
            }
        }
    }

    fn leaf(&self, test: &Test, wanted: bool) -> Logic {
        let absent = if let Input::Fact(fact) = test.input() {
            self.absent_position(fact).map(|absent| (fact, absent))
        } else {
            None
        };
        let among = |fact, absent: usize, is_listed: &dyn Fn(usize) -> bool| {
            self.among(fact, (0..=absent).filter(|&position| is_listed(position) == wanted).collect())
        };
        match (test, absent) {
            (Test::Has(fact, values), Some(_)) if wanted => {
                self.among(*fact, values.iter().map(|value| value.0).collect())
            }
            (Test::Has(_, values), Some((fact, absent))) => {
                among(fact, absent, &|position| values.binary_search_by_key(&position, |value| value.0).is_ok())
            }
            (Test::Known(_), Some((fact, absent))) => among(fact, absent, &|position| position != absent),
            (Test::Has(fact, values), None) => {
                Logic::Meets { fact: *fact, values: values.iter().map(|value| value.0).collect(), wanted }
            }
            (&Test::Known(input), None) => Logic::Known { input, wanted },
            (&Test::AtLeast(input, least), _) => Logic::AtLeast { input, least, wanted },
        }
    }

    fn absent_position(&self, fact: FactId) -> Option<usize> {
        if let Shape::One(kind) = self.model[fact].shape { Some(self.model[kind].values.len()) } else { None }
    }

    fn among(&self, fact: FactId, positions: BTreeSet<usize>) -> Logic {
        if positions.is_empty() {
            Logic::FALSE
        } else if Some(positions.len() - 1) == self.absent_position(fact) {
            Logic::TRUE
        } else {
            Logic::Among { fact, positions }
        }
    }

    /// The conjunction of `parts` if `is_all`, else their disjunction.
    fn join(&self, parts: impl Iterator<Item = Logic>, is_all: bool) -> Logic {
        let decided = Logic::from_parts(Vec::new(), !is_all);
        let mut positions_of = BTreeMap::<FactId, BTreeSet<usize>>::new();
        // "None of these and none of those" is one test, and so is "one of these or one of those".
        let mut merged_values = BTreeMap::<FactId, BTreeSet<usize>>::new();
        let mut others = Vec::new();
        let flattened = parts.flat_map(|part| match part {
            Logic::All(inner) if is_all => inner,
            Logic::Any(inner) if !is_all => inner,
            _ => vec![part],
        });
        for part in flattened {
            match part {
                Logic::Among { fact, positions } => match positions_of.get_mut(&fact) {
                    Some(merged) if is_all => merged.retain(|position| positions.contains(position)),
                    Some(merged) => merged.extend(positions),
                    None => drop(positions_of.insert(fact, positions)),
                },
                Logic::Meets { fact, values, wanted } if wanted != is_all => {
                    merged_values.entry(fact).or_default().extend(values);
                }
                _ => others.push(part),
            }
        }
        for other in &mut others {
            // The merged test already settles its values, so the opposite tests need not look at them.
            if let Logic::Meets { fact, values, .. } = other
                && let Some(settled) = merged_values.get(fact)
            {
                values.retain(|value| !settled.contains(value));
                if values.is_empty() {
                    return decided;
                }
            }
        }
        if is_all {
            drop_implied_known(&mut others);
        }
        others.extend(positions_of.into_iter().map(|(fact, positions)| self.among(fact, positions)));
        others.extend(merged_values.into_iter().map(|(fact, values)| Logic::Meets { fact, values, wanted: !is_all }));
        if others.contains(&decided) {
            return decided;
        }
        others.sort();
        others.dedup();
        Logic::from_parts(others, is_all)
    }
}

/// A test that passes only when its fact is there makes `Known` of that fact needless.
fn drop_implied_known(conjuncts: &mut Vec<Logic>) {
    let proves_presence =
        |part: &&Logic| matches!(part, Logic::Meets { wanted: true, .. } | Logic::AtLeast { wanted: true, .. });
    let present: Vec<_> = conjuncts.iter().filter(proves_presence).filter_map(Logic::input).collect();
    conjuncts.retain(|part| !matches!(part, Logic::Known { input, wanted: true } if present.contains(input)));
}
