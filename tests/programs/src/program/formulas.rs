//! Random formulas of a wanted type.

use super::dice::Dice;
use super::tree::{Body, Formula, MILLION, Program, ROUNDINGS, Sort, Type, Value, Variable};

/// The most that one read or fold may add to a declaration's [`Cost::steps`].
const MOST_STEPS: usize = 600;
/// The compiler refuses more loops than this inside one another.
const MOST_LOOPS: usize = 4;

/// What working out a declaration may take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub steps: usize,
    /// How many folds and modifiers are inside one another.
    pub loops: usize,
}

/// Writes the formulas of one declaration.
pub struct Writer<'a> {
    pub program: &'a Program,
    /// Those of the program's items.
    pub costs: &'a [Cost],
    pub dice: &'a mut Dice,
    pub variables: Vec<Variable>,
    /// How often, and within how many loops, the formula at hand is worked out.
    pub here: Cost,
    pub total: Cost,
}

fn binary(operator: &'static str, left: Formula, right: Formula) -> Formula {
    Formula::Binary(operator, Box::new([left, right]))
}

fn fits(found: Type, sort: Sort, may_be_none: bool) -> bool {
    (found.sort == sort || (found.sort, sort) == (Sort::Whole, Sort::Fraction)) && (may_be_none || !found.is_optional)
}

impl Writer<'_> {
    pub fn formula(&mut self, sort: Sort, may_be_none: bool, depth: usize) -> Formula {
        self.total.steps += self.here.steps;
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(7)) else {
            return self.leaf(sort, may_be_none);
        };
        let found = match (self.dice.below(20), sort) {
            (0..3, _) => self.read(sort, may_be_none, Some(depth)),
            (3, _) => self.attribute(sort, may_be_none, depth),
            (4, _) => {
                Some(binary("otherwise", self.formula(sort, true, depth), self.formula(sort, may_be_none, depth)))
            }
            (5 | 6, _) => Some(self.conditional(sort, may_be_none, depth)),
            (7 | 8, _) | (_, Sort::One(_)) => self.fold(sort, may_be_none, depth),
            (_, Sort::Flag) => Some(self.condition(depth)),
            (_, Sort::Set(kind)) => Some(self.set(kind, may_be_none, depth)),
            _ => Some(self.number(sort, may_be_none, depth)),
        };
        found.unwrap_or_else(|| self.leaf(sort, may_be_none))
    }

    pub fn constant(&mut self, ty: Type) -> Formula {
        match self.dice.value(Type { is_optional: false, ..ty }, &self.program.kinds) {
            // Not every place tells which kind `[]` is of.
            Value::Set(members) if members.is_empty() => Formula::Constant(Value::Set([0].into()), ty.sort),
            value => Formula::Constant(value, ty.sort),
        }
    }

    /// Calls `write` for what is worked out `times` times, where there are further variables.
    pub fn looping<T>(&mut self, times: usize, variables: &[Variable], write: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, count) = (self.here, self.variables.len());
        self.here = Cost { steps: outer.steps * times, loops: outer.loops + 1 };
        self.total.loops = self.total.loops.max(self.here.loops);
        self.variables.extend_from_slice(variables);
        let written = write(self);
        self.here = outer;
        self.variables.truncate(count);
        written
    }

    fn leaf(&mut self, sort: Sort, may_be_none: bool) -> Formula {
        let variable = self.variable(sort, may_be_none).filter(|_| self.dice.one_in(2)).map(Formula::Variable);
        let read = || if self.dice.one_in(3) { None } else { self.read(sort, may_be_none, None) };
        variable.or_else(read).unwrap_or_else(|| self.constant(Type::of(sort, false)))
    }

    fn variable(&mut self, sort: Sort, may_be_none: bool) -> Option<String> {
        self.dice
            .any(self.variables.iter().filter(|(_, ty)| fits(*ty, sort, may_be_none)))
            .map(|(name, _)| name.clone())
    }

    /// Without a depth for its arguments, it takes none.
    fn read(&mut self, sort: Sort, may_be_none: bool, depth: Option<usize>) -> Option<Formula> {
        let (program, here) = (self.program, self.here);
        let candidates = (0..program.items.len()).filter(|&position| {
            let (item, cost) = (&program.items[position], self.costs[position]);
            let has_arguments = !item.parameters.is_empty() && !matches!(item.body, Body::Modifier);
            let is_affordable = here.steps * cost.steps <= MOST_STEPS && here.loops + cost.loops <= MOST_LOOPS;
            fits(item.ty, sort, may_be_none) && is_affordable && has_arguments == depth.is_some()
        });
        let position = self.dice.any(candidates)?;
        let (item, cost) = (&program.items[position], self.costs[position]);
        self.total.steps += here.steps * cost.steps;
        self.total.loops = self.total.loops.max(here.loops + cost.loops);
        let is_anyones = matches!(item.body, Body::Fact { is_world: true } | Body::Table { .. } | Body::Smooth(_));
        let actor = self.variable(Sort::Actor, may_be_none).filter(|_| !is_anyones && self.dice.one_in(2));
        let argument = |depth| item.parameters.iter().map(|(_, ty)| self.argument(*ty, may_be_none, depth)).collect();
        Some(Formula::Read { actor, item: position, arguments: depth.map(argument).unwrap_or_default() })
    }

    fn argument(&mut self, ty: Type, may_be_none: bool, depth: usize) -> Formula {
        if ty.is_optional && self.dice.one_in(6) {
            return Formula::Constant(Value::None, ty.sort);
        }
        if ty.sort == Sort::Actor {
            let other = self.variable(Sort::Actor, may_be_none || ty.is_optional).filter(|_| !self.dice.one_in(3));
            return Formula::Variable(other.unwrap_or_else(|| "self".into()));
        }
        let argument = self.formula(ty.sort, may_be_none || ty.is_optional, depth);
        // A constant outside the parameter's range would be an error.
        if ty.is_number() && is_constant(&argument) { self.constant(ty) } else { argument }
    }

    fn attribute(&mut self, sort: Sort, may_be_none: bool, depth: usize) -> Option<Formula> {
        let all = self.program.kinds.iter().enumerate().flat_map(|(kind, of)| {
            of.attributes.iter().enumerate().map(move |(attribute, (ty, _))| (kind, attribute, *ty))
        });
        let (kind, attribute, _) = self.dice.any(all.filter(|&(.., ty)| fits(ty, sort, may_be_none)))?;
        Some(Formula::Attribute { of: Box::new(self.formula(Sort::One(kind), may_be_none, depth)), kind, attribute })
    }

    fn conditional(&mut self, sort: Sort, may_be_none: bool, depth: usize) -> Formula {
        let (condition, then) = (self.formula(Sort::Flag, true, depth), self.formula(sort, may_be_none, depth));
        let otherwise = if may_be_none && self.dice.one_in(4) {
            Formula::Constant(Value::None, sort)
        } else {
            self.formula(sort, may_be_none, depth)
        };
        Formula::Call("if", vec![condition, then, otherwise])
    }

    fn fold(&mut self, sort: Sort, may_be_none: bool, depth: usize) -> Option<Formula> {
        let (fold, term) = match sort {
            Sort::Whole if self.dice.one_in(4) => ("count", Sort::Flag),
            Sort::Whole | Sort::Fraction => (self.dice.pick(&["sum", "sum", "product", "min", "max"]), sort),
            Sort::Flag => (self.dice.pick(&["any", "all"]), Sort::Flag),
            Sort::One(_) => ("best", self.dice.pick(&[Sort::Whole, Sort::Fraction])),
            Sort::Set(_) | Sort::Actor => return None,
        };
        let kind = if let Sort::One(kind) = sort { kind } else { self.dice.below(self.program.kinds.len()) };
        let count = self.program.kinds[kind].order.len();
        if self.here.steps * count > MOST_STEPS || self.here.loops >= MOST_LOOPS {
            return None;
        }
        let may_lack_terms = may_be_none || !matches!(fold, "min" | "max" | "best");
        let set =
            (may_lack_terms && !self.dice.one_in(3)).then(|| self.formula(Sort::Set(kind), may_be_none, depth.min(1)));
        let variable = format!("x{}", self.variables.len());
        let member = [(variable.clone(), Type::of(Sort::One(kind), false))];
        let term = self.looping(count, &member, |writer| writer.formula(term, may_lack_terms, depth.max(1)));
        Some(Formula::Fold { fold, variable, kind, set: set.map(Box::new), term: Box::new(term) })
    }

    fn condition(&mut self, depth: usize) -> Formula {
        let kinds = self.program.kinds.len();
        let (kind, any) = (self.dice.below(kinds), self.dice.sort(kinds));
        let number = self.dice.pick(&[Sort::Whole, Sort::Fraction]);
        let (operator, left, right) = match self.dice.below(14) {
            0 | 1 => return Formula::Call("not", vec![self.formula(Sort::Flag, true, depth)]),
            2 => {
                let actor = self.variable(Sort::Actor, true).filter(|_| self.dice.one_in(2)).map(Formula::Variable);
                let value = actor.unwrap_or_else(|| self.formula(any, true, depth));
                return binary(self.dice.pick(&["=", "!="]), value, Formula::Constant(Value::None, any));
            }
            3..6 => (self.dice.pick(&["and", "or"]), Sort::Flag, Sort::Flag),
            6 | 7 => (self.dice.pick(&["=", "!="]), any, any),
            8 => ("in", Sort::One(kind), Sort::Set(kind)),
            9 => ("has", Sort::Set(kind), self.dice.pick(&[Sort::One(kind), Sort::Set(kind)])),
            _ => (self.dice.pick(&["<", "<=", ">", ">="]), number, number),
        };
        let right_depth = self.dice.below(depth + 1);
        binary(operator, self.formula(left, true, depth), self.formula(right, true, right_depth))
    }

    fn set(&mut self, kind: usize, may_be_none: bool, depth: usize) -> Formula {
        if self.dice.one_in(3) {
            return Formula::Call(
                "[",
                (0..=self.dice.below(3)).map(|_| self.formula(Sort::One(kind), true, depth)).collect(),
            );
        }
        let (operator, right) = (self.dice.pick(&["+", "-"]), self.dice.pick(&[Sort::One(kind), Sort::Set(kind)]));
        let (set, other) = (self.formula(Sort::Set(kind), may_be_none, depth), self.formula(right, may_be_none, depth));
        // A value that is `none` stands for the empty set, but a set that is `none` makes the result `none`.
        binary(operator, set, if let Sort::One(_) = right { Formula::Call("as set", vec![other]) } else { other })
    }

    fn number(&mut self, sort: Sort, may_be_none: bool, depth: usize) -> Formula {
        let (choice, kind) =
            (self.dice.below(if sort == Sort::Whole { 20 } else { 27 }), self.dice.below(self.program.kinds.len()));
        let (name, operands) = match choice {
            0..9 => (self.dice.pick(&["+", "-", "*"]), vec![sort; 2]),
            9 => (self.dice.pick(&["-", "abs"]), vec![sort]),
            10 | 11 => (self.dice.pick(&["min", "max"]), vec![sort; 2 + self.dice.below(2)]),
            12 => ("clamp", vec![sort; 3]),
            13 | 14 => ("mod", vec![sort; 2]),
            15..18 => (self.dice.pick(&ROUNDINGS), vec![Sort::Fraction]),
            18 => ("count", vec![Sort::Set(kind)]),
            19 => ("pow", vec![sort]),
            20 => ("pow", vec![sort; 2]),
            21 => ("sqrt", vec![sort]),
            _ => ("/", vec![sort; 2]),
        };
        let mut operands: Vec<_> = operands.into_iter().map(|sort| self.formula(sort, may_be_none, depth)).collect();
        if operands.len() == 2 && self.dice.one_in(4) {
            // An operand that comes twice, or a constant one, is what simplifications look for.
            operands[1] = if self.dice.one_in(4) { operands[0].clone() } else { self.constant(Type::of(sort, false)) };
        }
        if choice == 19 {
            let halves = if sort == Sort::Whole { 2 * self.dice.between(0, 5) } else { self.dice.between(-6, 8) };
            operands.push(Formula::Constant(Value::Number(halves * MILLION / 2), sort));
        }
        match &operands[..] {
            [left, right] if name.len() == 1 => binary(name, left.clone(), right.clone()),
            _ => Formula::Call(name, operands),
        }
    }
}

fn is_constant(formula: &Formula) -> bool {
    match formula {
        Formula::Constant(..) => true,
        Formula::Call(_, operands) => operands.iter().all(is_constant),
        Formula::Binary(_, operands) => operands.iter().all(is_constant),
        Formula::Variable(_) | Formula::Read { .. } | Formula::Attribute { .. } | Formula::Fold { .. } => false,
    }
}
