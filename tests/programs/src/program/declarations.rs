//! Random programs.

use super::dice::Dice;
use super::formulas::{Cost, Writer};
use super::tables;
use super::tree::{
    Body, Effect, Formula, Item, Kind, Line, MILLION, Program, ROUNDINGS, Sort, Step, Type, Value, Variable, WIDEST,
};

const FACTS: usize = 14;
const MODIFIERS: usize = 2;
const EFFECTS: usize = 12;

/// `public` decides all that a game sees, and `private` the rest.
struct Author {
    public: Dice,
    private: Dice,
    program: Program,
    costs: Vec<Cost>,
}

impl Program {
    /// The edits of one seed have the same items, public names and types, and differ in all else. Edit 0 is in plain order.
    pub fn random(seed: u64, edit: u64) -> Self {
        let private = seed ^ (edit + 1) << 32;
        let program = Self { shuffle: (edit > 0).then_some(private), ..Self::default() };
        let mut author = Author { public: Dice::new(seed), private: Dice::new(private), program, costs: Vec::new() };
        author.kinds();
        (0..FACTS).for_each(|number| author.fact(number));
        (0..MODIFIERS).for_each(|number| author.modifier(number));
        author.tables();
        author.rare_effect();
        author.reader_of_the_rare_effect();
        (0..EFFECTS).for_each(|number| author.effect_with_helpers(number));
        author.program
    }
}

impl Author {
    fn add(&mut self, item: Item, cost: Cost) {
        self.program.items.push(item);
        self.costs.push(cost);
    }

    /// A type as the game sees it, with limits that are the edit's own.
    fn public_type(&mut self) -> Type {
        let ty = self.public.ty(self.program.kinds.len());
        Type { limits: self.private.type_of(ty.sort).limits, ..ty }
    }

    fn kinds(&mut self) {
        for counts in [&[1, 2, 3, 4][..], &[5, 6, 8, 12], &[3, 32, 33, 63, 64, 65, 70, 128, 130]] {
            let mut order: Vec<_> = (0..self.public.pick(counts)).collect();
            if self.program.shuffle.is_some() && !self.private.one_in(4) {
                self.private.shuffle(&mut order);
            }
            self.program.kinds.push(Kind { order, attributes: Vec::new() });
        }
        for kind in 0..self.program.kinds.len() {
            let mut types: Vec<_> = (0..self.public.below(6)).map(|_| self.public_type()).collect();
            if self.program.shuffle.is_some() {
                types.push(self.private.ty(self.program.kinds.len()));
            }
            for ty in types {
                let kinds = &self.program.kinds;
                let cells = kinds[kind].order.iter().map(|_| self.private.value(ty, kinds)).collect();
                self.program.kinds[kind].attributes.push((ty, cells));
            }
        }
    }

    fn fact(&mut self, number: usize) {
        let keys = self.public.pick(&[&[][..], &[], &[], &[], &[], &[], &[0], &[1], &[2], &[0, 1], &[2, 0]]);
        let key = |(position, &kind)| (format!("p{position}"), Type::of(Sort::One(kind), false));
        let (parameters, ty) = (keys.iter().enumerate().map(key).collect(), self.public_type());
        let body = Body::Fact { is_world: self.public.one_in(8) };
        self.add(Item { name: format!("Fact{number}"), parameters, ty, body }, Cost::default());
    }

    fn modifier(&mut self, number: usize) {
        let stacks = Type { limits: (MILLION, WIDEST.1), ..Type::of(Sort::Whole, false) };
        // An instance keeps its arguments once they are clamped, so here the limits are public too.
        let kinds = self.program.kinds.len();
        let others = (1..=self.public.below(4)).map(|position| (format!("m{position}"), self.public.ty(kinds)));
        let mut parameters: Vec<_> = [("m0".to_owned(), stacks)].into_iter().chain(others).collect();
        // The last kind may be too large to fold over, so only the first modifier's key can be of it.
        let key = Sort::One(self.public.below(kinds - number.min(1)));
        parameters.push(("key".to_owned(), Type::of(key, self.public.one_in(4))));
        let ty = Type::of(Sort::Whole, false);
        self.add(
            Item { name: format!("Mod{number}"), parameters, ty, body: Body::Modifier },
            Cost { steps: 1, loops: 1 },
        );
    }

    fn tables(&mut self) {
        for number in 0..4 {
            let table = tables::table(format!("Table{number}"), &mut self.private, &self.program.kinds);
            self.add(table, Cost::default());
        }
        let shares = tables::shares("Shares".to_owned(), &mut self.private);
        self.program.groups = vec![None, None, Some(self.program.items.len()), Some(self.program.items.len())];
        self.add(shares, Cost::default());
    }

    /// A parameter for each modifier's key.
    fn keys(&self) -> Vec<Variable> {
        let key = |number: usize| self.program.items[FACTS + number].parameters.last().unwrap().1.sort;
        (0..MODIFIERS).map(|number| (format!("p{number}"), Type::of(key(number), false))).collect()
    }

    /// All its lines are modifiers', and most are only for the arguments that match an instance's key.
    fn rare_effect(&mut self) {
        let (parameters, ty) = (self.keys(), Type::of(Sort::Fraction, false));
        let mut writer = self.writer(&parameters);
        // This leaves room for the loops of its readers.
        writer.here.loops = 2;
        let base =
            if writer.dice.one_in(4) { writer.constant(ty) } else { Formula::Constant(Value::Number(0), ty.sort) };
        let keyed_line = |writer: &mut Writer<'_>| {
            let number = writer.dice.below(MODIFIERS);
            let sides = [format!("p{number}"), "key".to_owned()].map(Formula::Variable);
            let line = line_of_a_modifier(writer, FACTS + number, ty, Some(Step::Add), None);
            if writer.dice.one_in(6) { line } else { Line { when: Some(Formula::Binary("=", sides.into())), ..line } }
        };
        let lines = (0..=writer.dice.below(3)).map(|_| keyed_line(&mut writer)).collect();
        let (rounding, unit, cost) = (writer.dice.pick(&ROUNDINGS), writer.dice.pick(&[1, 10_000]), writer.total);
        let effect = Effect { is_private: true, base, rounding, unit, rounds_each: false, lines };
        self.add(Item { name: "Rare".to_owned(), parameters, ty, body: Body::Effect(effect) }, cost);
    }

    /// Reads the last item for many arguments, in sums and products.
    fn reader_of_the_rare_effect(&mut self) {
        let (parameters, item, ty) = (self.keys(), self.program.items.len() - 1, Type::of(Sort::Fraction, false));
        let (rare, kind) = (self.costs[item], parameters[1].1.kind().unwrap());
        let mut writer = self.writer(&parameters);
        let term = |writer: &mut Writer<'_>, second: &str| {
            let first =
                if writer.dice.one_in(2) { Formula::Variable("p0".into()) } else { writer.constant(parameters[0].1) };
            let read = Formula::Read { actor: None, item, arguments: vec![first, Formula::Variable(second.into())] };
            let other = writer.formula(Sort::Fraction, false, 1);
            if writer.dice.one_in(2) { read } else { joined(writer.dice, read, other) }
        };
        let member = [("x".to_owned(), parameters[1].1)];
        let each = Box::new(writer.looping(12, &member, |writer| term(writer, "x")));
        let mut base = Formula::Fold { fold: "sum", variable: "x".into(), kind, set: None, term: each };
        for _ in 0..writer.dice.below(4) {
            let more = term(&mut writer, "p1");
            base = joined(writer.dice, base, more);
        }
        let cost = Cost { steps: writer.total.steps + 16 * rare.steps, loops: writer.total.loops.max(rare.loops + 1) };
        let effect =
            Effect { is_private: false, base, rounding: "round", unit: 1, rounds_each: false, lines: Vec::new() };
        self.add(Item { name: "Spread".to_owned(), parameters, ty, body: Body::Effect(effect) }, cost);
    }

    fn effect_with_helpers(&mut self, number: usize) {
        let kinds = self.program.kinds.len();
        if self.public.one_in(2) {
            let (parameters, ty, depth) = (parameters(&mut self.private, kinds), self.private.ty(kinds), self.depth());
            let mut writer = self.writer(&parameters);
            let (body, cost) = (Body::Let(writer.formula(ty.sort, ty.is_optional, depth)), writer.total);
            self.add(Item { name: format!("Let{number}"), parameters, ty, body }, cost);
        }
        if self.public.one_in(6) {
            let (parameters, ty) = (parameters(&mut self.private, kinds), effect_type(&mut self.private, kinds));
            self.effect(format!("Private{number}"), parameters, ty, true);
        }
        let (parameters, ty) = (parameters(&mut self.public, kinds), effect_type(&mut self.public, kinds));
        self.effect(format!("Effect{number}"), parameters, ty, false);
    }

    fn depth(&mut self) -> usize {
        1 + self.private.below(4)
    }

    fn writer(&mut self, parameters: &[Variable]) -> Writer<'_> {
        let (program, costs, dice) = (&self.program, &self.costs[..], &mut self.private);
        let here = Cost { steps: 1, loops: 0 };
        Writer { program, costs, dice, variables: parameters.to_vec(), here, total: Cost::default() }
    }

    fn effect(&mut self, name: String, parameters: Vec<Variable>, ty: Type, is_private: bool) {
        let (depth, dice) = (self.depth(), &mut self.private);
        let unit = if ty.sort == Sort::Whole { MILLION } else { dice.pick(&[1, 1, 1, 10, 1000, 10_000, 100_000]) };
        let ty = Type { limits: if dice.one_in(4) { dice.limits(unit) } else { WIDEST }, ..ty };
        let (rounding, rounds_each) = (dice.pick(&ROUNDINGS), dice.one_in(4));
        let count = dice.pick(&[0, 0, 0, 1, 2, 3, 5, 8, 14]);
        // Lines of one step, or of one group, are rivals. Many multipliers make a long chain.
        let usual_step = dice.pick(&[None, None, Some(Step::Add), Some(Step::Multiply), Some(Step::Multiply)]);
        let usual_group = dice.one_in(2).then(|| dice.below(4));
        let mut writer = self.writer(&parameters);
        let sort = if ty.is_number() { writer.dice.pick(&[Sort::Whole, Sort::Fraction]) } else { ty.sort };
        let base = writer.formula(sort, ty.is_optional, if count < 3 { depth } else { 1 });
        let lines = (0..count).map(|_| line_of_anything(&mut writer, ty, usual_step, usual_group)).collect();
        let (effect, cost) = (Effect { is_private, base, rounding, unit, rounds_each, lines }, writer.total);
        self.add(Item { name, parameters, ty, body: Body::Effect(effect) }, cost);
    }
}

fn effect_type(dice: &mut Dice, kinds: usize) -> Type {
    let sort = if dice.one_in(2) { Sort::Fraction } else { dice.sort(kinds) };
    Type::of(sort, matches!(sort, Sort::One(_)) && dice.one_in(2))
}

fn parameters(dice: &mut Dice, kinds: usize) -> Vec<Variable> {
    // Effects share the work that depends on parameters of one name and type, so each type comes again.
    let mut types = Dice::new(dice.below(3) as u64);
    let count = dice.pick(&[0, 0, 1, 1, 2, 3]);
    let parameter = |position| {
        let usual = types.ty(kinds);
        let ty = match dice.below(4) {
            0 => Type::of(Sort::Actor, dice.one_in(2)),
            1 => usual,
            _ => dice.ty(kinds),
        };
        (format!("p{position}"), ty)
    };
    (0..count).map(parameter).collect()
}

/// Some arithmetic on two numbers, in either order.
fn joined(dice: &mut Dice, left: Formula, right: Formula) -> Formula {
    let mut sides = [left, right];
    dice.shuffle(&mut sides);
    match dice.pick(&["+", "+", "-", "*", "*", "/", "max"]) {
        "max" => Formula::Call("max", sides.into()),
        operator => Formula::Binary(operator, sides.into()),
    }
}

/// A line of a rule or of a modifier.
fn line_of_anything(writer: &mut Writer<'_>, ty: Type, step: Option<Step>, group: Option<usize>) -> Line {
    if !writer.dice.one_in(4) {
        return Line { narrowing: narrowing(writer), ..line(writer, ty, step, group) };
    }
    let modifier = FACTS + writer.dice.below(MODIFIERS);
    line_of_a_modifier(writer, modifier, ty, step, group)
}

fn line_of_a_modifier(
    writer: &mut Writer<'_>,
    modifier: usize,
    ty: Type,
    step: Option<Step>,
    group: Option<usize>,
) -> Line {
    let narrowing = narrowing(writer);
    let mut variables = writer.program.items[modifier].parameters.clone();
    "stacks".clone_into(&mut variables[0].0);
    Line {
        narrowing,
        modifier: Some(modifier),
        ..writer.looping(4, &variables, |writer| line(writer, ty, step, group))
    }
}

fn narrowing(writer: &mut Writer<'_>) -> Option<(String, usize, std::collections::BTreeSet<usize>)> {
    let (name, ty) = writer.dice.any(writer.variables.iter()).filter(|_| writer.dice.one_in(3))?.clone();
    let is_alone = |&kind: &usize| writer.variables.iter().filter(|(_, other)| other.kind() == Some(kind)).count() == 1;
    let kind = ty.kind().filter(is_alone)?;
    let Formula::Constant(Value::Set(values), _) = writer.constant(Type::of(Sort::Set(kind), false)) else {
        return None;
    };
    Some((name, kind, values))
}

fn line(writer: &mut Writer<'_>, ty: Type, step: Option<Step>, group: Option<usize>) -> Line {
    use Step::{Add, AtLeast, AtMost, Multiply, Override, Percent};
    let dice = &mut *writer.dice;
    let step = match (ty.sort, step) {
        (Sort::Set(_), _) => Add,
        _ if !ty.is_number() => Override,
        (_, Some(step)) if !dice.one_in(5) => step,
        _ => dice.pick(&[Add, Add, Add, Percent, Percent, Percent, Multiply, Multiply, Override, AtLeast, AtMost]),
    };
    let is_sum = ty.is_number() && matches!(step, Add | Percent);
    let has_priority = is_sum || matches!(step, Multiply | Override);
    let (has_per, is_always) = (is_sum && dice.one_in(5), dice.one_in(if is_sum || step == Multiply { 2 } else { 6 }));
    Line {
        narrowing: None,
        step,
        is_minus: matches!(step, Add | Percent) && dice.one_in(3),
        group: (if dice.one_in(5) { Some(dice.below(4)) } else { group }).filter(|_| is_sum || step == Multiply),
        priority: if has_priority && dice.one_in(3) { dice.pick(&[-1, 1, 2, i32::MIN, i32::MAX]) } else { 0 },
        modifier: None,
        value: line_value(writer, ty, step),
        per: has_per
            .then(|| (writer.dice.pick(&[2, 4, 6, 1, 20]) * MILLION / 2, writer.formula(Sort::Fraction, true, 1))),
        when: (!is_always).then(|| {
            let depth = 1 + writer.dice.below(2);
            writer.formula(Sort::Flag, true, depth)
        }),
    }
}

fn line_value(writer: &mut Writer<'_>, ty: Type, step: Step) -> Formula {
    let sort = if ty.is_number() { writer.dice.pick(&[Sort::Whole, Sort::Fraction]) } else { ty.sort };
    let (depth, none) = (writer.dice.pick(&[0, 0, 1, 1, 2, 3]), Formula::Constant(Value::None, sort));
    if ty.is_optional && writer.dice.one_in(5) {
        return none;
    }
    let near_one = Type { limits: (MILLION / 4, 2 * MILLION), ..Type::of(Sort::Fraction, false) };
    let [least, greatest] =
        [near_one.limits.0, near_one.limits.1].map(|limit| Formula::Constant(Value::Number(limit), sort));
    match (step, writer.dice.below(4)) {
        (Step::Multiply, 0 | 1) => writer.constant(near_one),
        (Step::Multiply, 2) => {
            Formula::Call("clamp", vec![writer.formula(Sort::Fraction, true, depth), least, greatest])
        }
        (_, 0) => writer.constant(Type::of(sort, false)),
        _ => match writer.formula(sort, true, depth) {
            // `none` may not be a branch of a line's own `if`.
            value @ Formula::Call("if", _) => Formula::Binary("otherwise", Box::new([value, none])),
            value => value,
        },
    }
}
