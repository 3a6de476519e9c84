//! Effects, and the rules that feed them.

use effects_runtime::support::Formula;

use super::{Condition, EffectId, Input, Name, Op, Stacking, ValueId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Effect {
    pub name: Name,
    /// In thousandths.
    pub base: i64,
    /// Without limits, an effect whose unscaled rules could leave `i32` is refused.
    pub limits: Option<(i32, i32)>,
    pub stacking: Stacking,
}

impl Effect {
    /// An effect that adds up its rules, as all of Freeciv's do.
    #[must_use]
    pub fn sum(name: Name) -> Self {
        Self { name, base: 0, limits: None, stacking: Stacking::Sum }
    }

    #[must_use]
    pub fn formula(&self) -> Formula {
        Formula { base: self.base, limits: self.limits.unwrap_or(Formula::SUM.limits), stacking: self.stacking }
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub effect: EffectId,
    pub op: Op,
    /// In thousandths; the whole part is within `i32`.
    pub value: i64,
    /// Only for `Add` and `Percent`. While its input is absent the rule does not count.
    pub scale: Option<Scale>,
    /// A position in the model's groups. Never for an `Override`.
    pub group: Option<u32>,
    /// Decides between overrides.
    pub priority: i32,
    /// All must hold.
    pub requirements: Vec<Requirement>,
    /// What grants it, for players: "Temple".
    pub source: String,
    /// What else it needs, for players: "with Mysticism". May be empty.
    pub detail: String,
    /// The section that holds it.
    pub section: String,
    pub span: Span,
}

impl Rule {
    /// A rule that always adds a whole number, and has no wording yet.
    #[must_use]
    pub fn adding(effect: EffectId, value: i32, section: &str, span: Span) -> Self {
        Self {
            effect,
            op: Op::Add,
            value: i64::from(value) * 1000,
            scale: None,
            group: None,
            priority: 0,
            requirements: Vec::new(),
            source: String::new(),
            detail: String::new(),
            section: section.to_owned(),
            span,
        }
    }

    /// When the rule counts.
    #[must_use]
    pub fn condition(&self) -> Condition {
        self.condition_of(|_| true)
    }

    /// When the rule would count if only the chosen requirements mattered.
    pub fn condition_of(&self, matters: impl Fn(&Requirement) -> bool) -> Condition {
        let chosen = self.requirements.iter().filter(|requirement| matters(requirement));
        let scale_known = self.scale.map(|scale| Condition::known(scale.input()));
        Condition::all(chosen.map(|requirement| requirement.condition.clone()).chain(scale_known))
    }

    /// The values of the subject kind that grant this rule, each once.
    #[must_use]
    pub fn granters(&self) -> Vec<ValueId> {
        let mut granters: Vec<_> = (self.requirements.iter())
            .filter_map(|requirement| if let Role::Source(value) = requirement.role { Some(value) } else { None })
            .collect();
        granters.sort_unstable();
        granters.dedup();
        granters
    }
}

/// How a number scales a rule's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// `value * input`.
    Per(Input),
    /// `value * ((input + offset) * factor) / 100`, truncated to a whole number. The value is whole.
    Percent { input: Input, offset: i32, factor: i32 },
}

impl Scale {
    #[must_use]
    pub fn input(self) -> Input {
        match self {
            Self::Per(input) | Self::Percent { input, .. } => input,
        }
    }

    /// The scaled value, in thousandths like `value`.
    #[must_use]
    pub fn apply(self, value: i64, input: i64) -> i128 {
        let (value, input) = (i128::from(value), i128::from(input));
        match self {
            Self::Per(_) => value * input,
            Self::Percent { offset, factor, .. } => {
                value / 1000 * (input + i128::from(offset)) * i128::from(factor) / 100 * 1000
            }
        }
    }
}

/// One thing that a rule needs, as its author wrote it.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub condition: Condition,
    /// A clause that is true when it holds: "the player knows Mysticism".
    pub wording: String,
    pub role: Role,
    pub category: Option<Category>,
    pub span: Span,
}

/// A name for several values of a kind, such as a class of units. A condition has only its members.
#[derive(Clone, Debug)]
pub struct Category {
    /// "unit class".
    pub sort: &'static str,
    pub name: String,
    /// Whether no value can be in two categories of this sort.
    pub is_exclusive: bool,
}

/// What a requirement has to do with the model's subject kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// This value must be in range. Asking what the value would give takes that for granted.
    Source(ValueId),
    /// Some rival must not be in range. A value whose rules all fail on this is redundant.
    Exclusion,
}
