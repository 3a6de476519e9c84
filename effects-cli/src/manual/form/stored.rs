//! Values, types and expressions, as `templates/form/types.d.ts` describes them.

use std::collections::BTreeSet;
use std::fmt;

use effects_compiler::model::{
    AttributeId, Expr, ExprKind, Item, KindId, Operator, Ratio, Sort, Type, Value, fold_name, rounding_name,
};
use serde_json::{Value as Json, json};

/// One record of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Item(Item),
    Kind(KindId),
    Attribute(KindId, AttributeId),
}

/// What others call it.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Item(Item::Fact(fact)) => write!(f, "fact{}", fact.0),
            Self::Item(Item::Formula(formula)) => write!(f, "formula{}", formula.0),
            Self::Item(Item::Table(table)) => write!(f, "table{}", table.0),
            Self::Item(Item::Effect(effect)) => write!(f, "effect{}", effect.0),
            Self::Item(Item::Modifier(modifier)) => write!(f, "modifier{}", modifier.0),
            Self::Kind(kind) => write!(f, "kind{}", kind.0),
            Self::Attribute(kind, attribute) => write!(f, "attribute{}_{}", kind.0, attribute.0),
        }
    }
}

/// Writes what refers to other parts, and keeps a list of those.
#[derive(Default)]
pub struct Writer {
    pub mentioned: BTreeSet<Part>,
}

impl Writer {
    pub fn part(&mut self, part: Part) -> Json {
        self.mentioned.insert(part);
        part.to_string().into()
    }

    pub fn ty(&mut self, ty: Type) -> Json {
        let mut json = match ty.sort {
            Sort::Number(domain) => {
                json!({ "sort": "number", "isWhole": domain.is_whole, "limits": domain.limits.map(limits) })
            }
            Sort::Flag => json!({ "sort": "flag" }),
            Sort::One(kind) => json!({ "sort": "one", "kind": self.part(Part::Kind(kind)) }),
            Sort::Set(kind) => json!({ "sort": "set", "kind": self.part(Part::Kind(kind)) }),
            Sort::Actor => json!({ "sort": "actor" }),
            Sort::Nothing | Sort::Error => json!({ "sort": "nothing" }),
        };
        json["isOptional"] = ty.is_optional.into();
        json
    }

    pub fn expr(&mut self, expr: &Expr) -> Json {
        // `json!` would copy each operand again at every level.
        Json::Array(match expr.kind() {
            ExprKind::Constant(constant) => vec!["constant".into(), value(constant)],
            ExprKind::Variable(variable) => vec!["variable".into(), variable.0.into()],
            ExprKind::Asked => vec!["self".into()],
            ExprKind::Read { item, actor, arguments } => {
                let actor = actor.as_ref().map(|actor| self.expr(actor));
                vec!["read".into(), self.part(Part::Item(*item)), actor.into(), self.exprs(arguments)]
            }
            ExprKind::Attribute { of, attribute } => match of.ty().kind() {
                Some(kind) => vec!["attribute".into(), self.part(Part::Attribute(kind, *attribute)), self.expr(of)],
                None => vec!["constant".into(), Json::Null],
            },
            ExprKind::Apply(applied, operands) => vec!["apply".into(), operator(*applied).into(), self.exprs(operands)],
            ExprKind::If { condition, then, otherwise } => {
                vec!["if".into(), self.expr(condition), self.expr(then), self.expr(otherwise)]
            }
            ExprKind::Fold { fold, variable, over, term } => {
                vec!["fold".into(), fold_name(*fold).into(), variable.0.into(), self.expr(over), self.expr(term)]
            }
            ExprKind::Error => vec!["constant".into(), Json::Null],
        })
    }

    pub fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Json {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }
}

/// No constant is an actor.
pub fn value(value: &Value) -> Json {
    match value {
        Value::None | Value::Actor(_) => Json::Null,
        Value::Number(number) => ratio(*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::One(member) => member.0.into(),
        Value::Set(members) => members.iter().map(|member| member.0).collect(),
    }
}

/// As text, because JavaScript would round a number past 2^53.
pub fn ratio(number: Ratio) -> String {
    let (numerator, denominator) = (number.numerator(), number.denominator());
    if number.is_whole() { numerator.to_string() } else { format!("{numerator}/{denominator}") }
}

pub fn limits((least, greatest): (i64, i64)) -> [String; 2] {
    [least.to_string(), greatest.to_string()]
}

/// Each has its meaning in `templates/form/values.js`.
fn operator(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "add",
        Operator::Subtract => "subtract",
        Operator::Multiply => "multiply",
        Operator::Divide => "divide",
        Operator::Negate => "negate",
        Operator::Abs => "abs",
        Operator::Min => "min",
        Operator::Max => "max",
        Operator::Clamp => "clamp",
        Operator::Sqrt => "sqrt",
        Operator::Pow => "pow",
        Operator::Mod => "mod",
        Operator::Round(how) => rounding_name(how),
        Operator::Equal => "equal",
        Operator::NotEqual => "not_equal",
        Operator::Less => "less",
        Operator::AtMost => "at_most",
        Operator::Greater => "greater",
        Operator::AtLeast => "at_least",
        Operator::In => "in",
        Operator::HasAll => "has_all",
        Operator::HasAny => "has_any",
        Operator::SetOf => "set_of",
        Operator::Union => "union",
        Operator::Without => "without",
        Operator::Count => "count",
        Operator::Not => "not",
        Operator::All => "all",
        Operator::Any => "any",
        Operator::Otherwise => "otherwise",
    }
}
