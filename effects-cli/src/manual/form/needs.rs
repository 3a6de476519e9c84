//! What an effect can read of each actor, so that its form asks for no more.
//!
//! Arguments that the rules fix are followed. So `Bonus(Dex)`, which reads `Score(ability)`, needs only `Score(Dex)`.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::interpreter::apply;
use effects_compiler::model::{
    EffectId, Expr, ExprKind, FactId, Item, Model, ModifierId, Operator, Rule, Sort, Value, ValueId, VariableId,
};

/// Actor 0 is the one that the effect is asked about, and the others are its arguments, in order.
#[derive(Default)]
pub struct Needs {
    /// A world fact is actor 0's.
    pub facts: BTreeMap<(usize, FactId), Use>,
    pub modifiers: BTreeSet<(usize, ModifierId)>,
}

/// How a fact is read. Each is `None` if it may be any.
pub struct Use {
    pub keys: Option<BTreeSet<Vec<ValueId>>>,
    /// The values that it is tested for.
    pub members: Option<BTreeSet<ValueId>>,
}

impl Needs {
    /// `rules` has those of each effect.
    pub fn of(model: &Model, rules: &[Vec<&Rule>], effect: EffectId) -> Self {
        let mut actors = 1;
        let arguments = model[effect].parameters.iter().map(|&parameter| {
            (model[parameter].ty.sort == Sort::Actor).then(|| {
                actors += 1;
                Value::Actor(actors - 1)
            })
        });
        let arguments = arguments.collect();
        let mut search = Search { model, rules, actors, needs: Self::default(), entered: BTreeSet::new() };
        search.enter(Item::Effect(effect), 0, arguments);
        search.needs
    }
}

struct Search<'a> {
    model: &'a Model,
    rules: &'a [Vec<&'a Rule>],
    /// How many there are.
    actors: usize,
    needs: Needs,
    entered: BTreeSet<(Item, usize, Vec<Option<Value>>)>,
}

/// Who `self` is, and the variables whose values are known.
struct Scope {
    actor: usize,
    known: Vec<(VariableId, Value)>,
}

impl Search<'_> {
    fn enter(&mut self, item: Item, actor: usize, arguments: Vec<Option<Value>>) {
        let model = self.model;
        let known =
            model.signature(item).0.iter().zip(&arguments).filter_map(|(&id, value)| Some((id, value.clone()?)));
        let scope = Scope { actor, known: known.collect() };
        if !self.entered.insert((item, actor, arguments)) {
            return;
        }
        match item {
            Item::Formula(formula) => self.visit(&model[formula].body, &scope, None),
            Item::Effect(effect) => {
                self.visit(&model[effect].base, &scope, None);
                for rule in &self.rules[effect.0] {
                    self.rule(rule, &scope);
                }
            }
            Item::Modifier(modifier) => _ = self.needs.modifiers.insert((actor, modifier)),
            Item::Fact(_) | Item::Table(_) => {}
        }
    }

    fn rule(&mut self, rule: &Rule, scope: &Scope) {
        let conditions = || rule.requirements.iter().map(|requirement| &requirement.condition);
        if conditions().any(|condition| scope.value(condition).is_some_and(|value| value != Value::Flag(true))) {
            return;
        }
        self.needs.modifiers.extend(rule.modifier.map(|modifier| (scope.actor, modifier)));
        for expr in conditions().chain([&rule.value]) {
            self.visit(expr, scope, None);
        }
    }

    /// `tested` has the values that the expression's own value is tested for, if nothing else is done with it.
    fn visit(&mut self, expr: &Expr, scope: &Scope, tested: Option<&[ValueId]>) {
        match expr.kind() {
            ExprKind::Read { item, actor, arguments } => self.read(*item, actor.as_ref(), arguments, scope, tested),
            ExprKind::Apply(operator, operands) => {
                if let Some((subject, members)) = as_test(*operator, operands, scope) {
                    return self.visit(subject, scope, Some(&members));
                }
            }
            ExprKind::If { condition, then, otherwise } => {
                if let Some(value) = scope.value(condition) {
                    return self.visit(if value == Value::Flag(true) { then } else { otherwise }, scope, tested);
                }
            }
            ExprKind::Constant(_)
            | ExprKind::Variable(_)
            | ExprKind::Asked
            | ExprKind::Attribute { .. }
            | ExprKind::Fold { .. }
            | ExprKind::Error => {}
        }
        expr.each_child(|child| self.visit(child, scope, None));
    }

    fn read(
        &mut self,
        item: Item,
        owner: Option<&Expr>,
        arguments: &[Expr],
        scope: &Scope,
        tested: Option<&[ValueId]>,
    ) {
        // Numbers and sets settle little, and there could be very many of them.
        let fixed = |argument| scope.value(argument).filter(|value| matches!(value, Value::One(_) | Value::Actor(_)));
        let arguments: Vec<_> = arguments.iter().map(fixed).collect();
        let actors = match owner.map_or(Some(Value::Actor(scope.actor)), fixed) {
            _ if matches!(item, Item::Fact(fact) if self.model[fact].is_world) => 0..1,
            Some(Value::Actor(actor)) => actor..actor + 1,
            _ => 0..self.actors,
        };
        for actor in actors {
            let Item::Fact(fact) = item else {
                self.enter(item, actor, arguments.clone());
                continue;
            };
            let unused = || Use { keys: Some(BTreeSet::new()), members: Some(BTreeSet::new()) };
            let Use { keys, members } = self.needs.facts.entry((actor, fact)).or_insert_with(unused);
            let key = |argument: &Option<Value>| if let Some(Value::One(key)) = argument { Some(*key) } else { None };
            widen(keys, arguments.iter().map(key).collect::<Option<_>>().map(|key| [key]));
            widen(members, tested.map(|members| members.iter().copied()));
        }
    }
}

/// `None` stands for everything.
fn widen<T: Ord>(some: &mut Option<BTreeSet<T>>, more: Option<impl IntoIterator<Item = T>>) {
    match (some.as_mut(), more) {
        (Some(some), Some(more)) => some.extend(more),
        _ => *some = None,
    }
}

/// The operand that is tested and the values that it is tested for, if it treats all other values alike.
fn as_test<'a>(operator: Operator, operands: &'a [Expr], scope: &Scope) -> Option<(&'a Expr, Vec<ValueId>)> {
    let [left, right] = operands else { return None };
    let (subject, known, is_left) = match scope.value(right) {
        Some(known) => (left, known, true),
        None => (right, scope.value(left)?, false),
    };
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    let is_membership =
        matches!(operator, Operator::In | Operator::HasAny) || (operator == Operator::HasAll && is_left);
    match known {
        Value::None if is_equality => Some((subject, Vec::new())),
        Value::One(member) if is_equality || is_membership => Some((subject, vec![member])),
        Value::Set(members) if is_membership => Some((subject, members.to_vec())),
        _ => None,
    }
}

impl Scope {
    /// An expression's value, if it is the same whatever the reader chooses.
    fn value(&self, expr: &Expr) -> Option<Value> {
        match expr.kind() {
            ExprKind::Constant(value) => Some(value.clone()),
            ExprKind::Variable(variable) => {
                self.known.iter().find(|known| known.0 == *variable).map(|known| known.1.clone())
            }
            ExprKind::Asked => Some(Value::Actor(self.actor)),
            ExprKind::Apply(operator, operands) => {
                // An actor may turn out not to be there.
                let operand = |operand| self.value(operand).filter(|value| !matches!(value, Value::Actor(_)));
                Some(apply(*operator, &operands.iter().map(operand).collect::<Option<Vec<_>>>()?))
            }
            ExprKind::Read { .. }
            | ExprKind::Attribute { .. }
            | ExprKind::If { .. }
            | ExprKind::Fold { .. }
            | ExprKind::Error => None,
        }
    }
}
