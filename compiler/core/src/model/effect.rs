//! Effects, and the rules that feed them.

use effects_runtime::Op;
use effects_runtime::support::values::{Domain, MILLION, Sort, Type, Value};
use effects_runtime::support::{self, Rounding, Stacking};

use super::expr::{Expr, ExprKind};
use super::ids::{EffectId, GroupId, KindId, ModifierId, TableId, ValueId, VariableId};
use super::name::Name;
use super::wording::{Category, Denial, Reference, Wording};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Effect {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    /// A number's domain always has limits, to which the amount is clamped last.
    pub ty: Type,
    pub base: Expr,
    /// How the rules that add combine.
    pub stacking: Stacking,
    pub rounding: Rounding,
    /// What it rounds to, in millionths: a power of ten, up to a million.
    pub unit: i64,
    /// Whether it also rounds after each multiplication, in place of cutting.
    pub rounds_each: bool,
    /// Whether only the rules can read it.
    pub is_private: bool,
    /// Whether constants that could add up to more than an `i32` holds are an error, and are not clamped.
    pub refuses_overflow: bool,
}

impl Effect {
    /// A whole number that adds up its rules.
    #[must_use]
    pub fn sum(name: Name) -> Self {
        Self {
            name,
            parameters: Vec::new(),
            ty: Type::of(Sort::Number(Domain::I32)),
            base: Expr::constant(Value::whole(0), Type::WHOLE),
            stacking: Stacking::Sum,
            rounding: Rounding::Trunc,
            unit: MILLION,
            rounds_each: false,
            is_private: false,
            refuses_overflow: true,
        }
    }

    /// How its lines make an amount. `domain` is that of its type.
    #[must_use]
    pub fn steps(&self, domain: Domain) -> support::Steps {
        let &Self { stacking, rounding, unit, rounds_each, .. } = self;
        support::Steps { stacking, rounding, unit, rounds_each, limits: domain.limits.unwrap_or((i64::MIN, i64::MAX)) }
    }

    /// What explanations need of a whole effect whose base is a constant, as all in section files are.
    /// Any other base counts as 0.
    #[must_use]
    pub fn formula(&self) -> support::Formula {
        let base = match self.base.kind() {
            ExprKind::Constant(Value::Number(base)) => i64::try_from(base.millionths() / 1000).unwrap_or(0),
            _ => 0,
        };
        let whole = |millionths: i64| support::clamp(millionths / MILLION, i32::MIN, i32::MAX);
        let limits = match self.ty.sort {
            Sort::Number(Domain { limits: Some((least, greatest)), .. }) => (whole(least), whole(greatest)),
            _ => support::Formula::SUM.limits,
        };
        support::Formula { base, limits, stacking: self.stacking }
    }
}

/// Rules of one effect and one operation that compete.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: Name,
    pub ranking: Ranking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// Only the greatest bonus and the worst penalty count.
    Best,
    /// The nth strongest bonus, and the nth strongest penalty, are scaled by this table's entry for n.
    Ranked(TableId),
}

/// One change to one effect. A line that names several effects is a rule for each.
///
/// Its expressions may read the effect's parameters, and those and the `stacks` of its modifier.
#[derive(Clone, Debug)]
pub struct Rule {
    pub effect: EffectId,
    /// For a set, `Add` joins and `Remove` takes away.
    pub op: Op,
    /// While this is `none` the rule does not count, unless it is the constant `none` that clears an optional kind.
    /// A percentage is 20 for "+20%". For a set, it is a set.
    pub value: Expr,
    /// The number that the author wrote, in thousandths, where the syntax has one: 2,000 for "+2 for each ring".
    pub nominal: i64,
    /// What follows that number, if it is scaled: " for each Ring in Equipped".
    pub scaling: Option<Wording>,
    /// Only for `Add`, `Percent` and `Multiply`.
    pub group: Option<GroupId>,
    /// Orders multipliers, and decides between overrides.
    pub priority: i32,
    /// All must hold.
    pub requirements: Vec<Requirement>,
    /// If it has one, the rule applies once for each instance of it.
    pub modifier: Option<ModifierId>,
    /// What grants it, for players: "Temple".
    pub source: String,
    /// The value that `source` names, if the rule is one of those that the value is said to give.
    pub granter: Option<(KindId, ValueId)>,
    /// What else it needs, for players: "with Mysticism". May be empty.
    pub detail: String,
    /// The name of the section, rule or modifier that holds it.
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
            value: Expr::constant(Value::whole(value), Type::WHOLE),
            nominal: i64::from(value) * 1000,
            scaling: None,
            group: None,
            priority: 0,
            requirements: Vec::new(),
            modifier: None,
            source: String::new(),
            granter: None,
            detail: String::new(),
            section: section.to_owned(),
            span,
        }
    }

    /// Whether there is an error in its value or in one of its requirements. What is left of it would only draw
    /// false warnings.
    #[must_use]
    pub fn is_broken(&self) -> bool {
        self.value.has_error() || self.requirements.iter().any(|requirement| requirement.condition.has_error())
    }

    /// Whether its value depends on anything.
    #[must_use]
    pub fn is_scaled(&self) -> bool {
        !matches!(self.value.kind(), ExprKind::Constant(_))
    }
}

/// One thing that a rule needs, as its author wrote it.
#[derive(Clone, Debug)]
pub struct Requirement {
    /// A flag. `none` counts as false.
    pub condition: Expr,
    /// A clause that is true when it holds: "the player knows Mysticism". There is none if the condition says it all.
    pub written: Option<Wording>,
    /// What is shown after that, and is no part of what the author named: " (obsolete once the player knows Flight)".
    pub proviso: Option<Wording>,
    /// The parts of its written form, if it only rules out one name.
    pub denial: Option<Box<Denial>>,
    /// Whether it comes from something that other rules share, so that it is no mistake if this rule has no need of it.
    pub is_shared: bool,
    pub span: Span,
}

impl Requirement {
    #[must_use]
    pub fn new(condition: Expr, written: Wording, span: Span) -> Self {
        Self { written: Some(written), ..Self::unwritten(condition, span) }
    }

    #[must_use]
    pub fn unwritten(condition: Expr, span: Span) -> Self {
        Self { condition, written: None, proviso: None, denial: None, is_shared: false, span }
    }

    /// Stands for one with a mistake in it, which was reported.
    #[must_use]
    pub fn broken(span: Span) -> Self {
        Self::unwritten(Expr::error(span), span)
    }

    /// What its written form names, in order.
    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.written.iter().flat_map(Wording::mentions).map(|mention| &mention.of)
    }

    #[must_use]
    pub fn category(&self) -> Option<&Category> {
        self.references()
            .find_map(|named| if let Reference::Category(category) = named { Some(&**category) } else { None })
    }

    /// What two requirements share if one repeats the other. The condition alone is not enough, because two flags
    /// that the same units happen to have are still two requirements.
    #[must_use]
    pub fn identity(&self) -> (&Expr, Vec<&Reference>) {
        (&self.condition, self.references().collect())
    }
}
