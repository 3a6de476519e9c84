//! Draws a ruleset from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Effect, Fact, Kind, Op, Row, Rule, Ruleset, Shape, Stacking, Subject, Tests};

/// Names that generated code or the prelude also uses, with the types that they become.
const KINDS: [(&str, &str); 16] = [
    ("Part", "Part"),
    ("Set", "Set"),
    ("Rule", "Rule"),
    ("Option", "Option"),
    ("Result", "Result"),
    ("Some", "Some"),
    ("State", "State"),
    ("None", "None"),
    ("Self", "Self_"),
    ("type", "Type"),
    ("Default", "Default"),
    ("Copy", "Copy"),
    ("Record", "Record"),
    ("Memo", "Memo"),
    ("Sized", "Sized"),
    ("3 D", "_3D"),
];
const VALUES: [&str; 8] = ["None", "Some", "Self", "Err", "All", "Words", "2nd Wind", "Épée"];
/// Keywords and other awkward names, with the methods that they become.
const FACTS: [(&str, &str); 16] = [
    ("Type", "r#type"),
    ("Match", "r#match"),
    ("Self", "self_"),
    ("Crate", "crate_"),
    ("Gen", "r#gen"),
    ("Async", "r#async"),
    ("Try", "r#try"),
    ("Of", "of"),
    ("Default", "default"),
    ("Clone", "clone"),
    ("Facts", "facts"),
    ("New", "new"),
    ("Len", "len"),
    ("Into Water", "into_water"),
    ("Condition", "condition"),
    ("1st Strike", "_1st_strike"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Whole and small values, for which the compiler picks narrow integers.
    Plain,
    Fractional,
    /// Values at the ends of the range.
    Extreme,
    /// Each effect and condition reads the two before it, nearly to the limit on depth.
    Deep,
    /// More rules for one effect than one function holds.
    Crowded,
    /// Multipliers that reach the end of 128 bits, and others that come back from it.
    Saturating,
    /// Mostly plain sums, as in Freeciv.
    Sums,
}

struct Generator {
    rng: Xoshiro256PlusPlus,
    style: Style,
    ruleset: Ruleset,
}

impl Ruleset {
    /// All the variants of one seed have the same vocabulary, so one build can load them.
    pub fn random(seed: u64, variant: u64) -> Self {
        use Style::{Crowded, Deep, Extreme, Fractional, Plain, Saturating, Sums};
        let style = [Plain, Fractional, Extreme, Deep, Crowded, Saturating, Sums]
            [usize::try_from(seed % 7).expect("it is small")];
        let ruleset = Self { kinds: vec![], facts: vec![], effects: vec![], conditions: vec![], rules: vec![] };
        let mut generator = Generator { rng: SeedableRng::seed_from_u64(seed), style, ruleset };
        generator.vocabulary();
        generator.rng = SeedableRng::seed_from_u64(seed ^ (variant + 1) << 32);
        let (effects, most_rules) = match style {
            Style::Deep => (30, 1),
            Style::Crowded => (2, 150),
            Style::Saturating => (4, 30),
            Style::Sums => (24, 16),
            _ => (14, 9),
        };
        for _ in 0..effects {
            generator.condition();
            generator.effect(most_rules);
        }
        generator.ruleset
    }
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).expect("there are choices")
    }

    fn maybe<T>(&mut self, chance: f64, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.random_bool(chance).then(|| make(self))
    }

    fn vocabulary(&mut self) {
        let (mut kinds, mut facts) = (KINDS, FACTS);
        kinds.shuffle(&mut self.rng);
        facts.shuffle(&mut self.rng);
        let many = self.pick(&[63, 64, 65, 130]);
        let lengths = [0, 1, many, 2, 3, 4, 8].into_iter().chain([2; 9]);
        for ((name, ident), length) in kinds.into_iter().zip(lengths) {
            let values = VALUES.map(String::from).into_iter().chain((8..).map(|value| format!("Value {value}")));
            self.ruleset.kinds.push(Kind { name, ident, values: values.take(length).collect() });
        }
        let shapes = [Shape::One, Shape::Set, Shape::Counts, |_| Shape::Number, |_| Shape::Flag];
        for (index, (name, method)) in facts.into_iter().enumerate() {
            let kind = if index < 3 { 0 } else { self.rng.random_range(1..7) };
            let fact = Fact { name, method, shape: shapes[index % 5](kind), is_foes: false };
            let foes = self.maybe(0.25, |_| Fact { is_foes: true, ..fact });
            self.ruleset.facts.extend([fact].into_iter().chain(foes));
        }
    }

    fn condition(&mut self) {
        let mut tests = self.tests();
        tests.any.push(self.row());
        let count = self.ruleset.conditions.len();
        for earlier in (count.saturating_sub(2)..count).filter(|_| self.style == Style::Deep) {
            let row = Row { subject: Subject::Condition(earlier), at_least: None, present: self.rng.random() };
            if self.rng.random() { &mut tests.reqs } else { &mut tests.any }.push(row);
        }
        self.ruleset.conditions.push(tests);
    }

    /// Its rules are drawn before it is added, so they read only earlier effects.
    fn effect(&mut self, most_rules: usize) {
        let effect = self.ruleset.effects.len();
        if self.style == Style::Sums && effect % 6 != 5 {
            return self.plain_sum(most_rules);
        }
        let ops: &[Op] = match self.rng.random_range(0..5) {
            _ if self.style == Style::Saturating => {
                &[Op::Add, Op::Percent, Op::Multiply, Op::Multiply, Op::Multiply, Op::Multiply]
            }
            0 => &[Op::Add],
            1 => &[Op::Add, Op::Percent],
            2 => &[Op::Add, Op::Multiply],
            3 if self.style != Style::Crowded => {
                &[Op::Add, Op::Add, Op::Percent, Op::Multiply, Op::Override, Op::Override]
            }
            _ => &[Op::Add, Op::Add, Op::Percent, Op::Multiply],
        };
        let scaled_share = self.pick(&[0.0, 0.4]);
        let fewest_rules = if most_rules > 20 { most_rules / 2 } else { 0 };
        for _ in 0..self.rng.random_range(fewest_rules..=most_rules) {
            let op = self.pick(ops);
            let rule = self.rule(effect, op, scaled_share);
            self.ruleset.rules.push(rule);
        }
        let reach = if self.style == Style::Deep { 2 } else { 0 };
        for earlier in effect.saturating_sub(reach)..effect {
            let (value, per) = (self.pick(&[500, -500, 1000]), Some(Subject::Effect(earlier)));
            let tests = Tests { reqs: Vec::new(), any: Vec::new() };
            self.ruleset.rules.push(Rule {
                effect,
                op: Op::Add,
                value,
                per,
                group: None,
                priority: 0,
                tests,
                replaces: None,
            });
        }
        let limits = self.maybe(0.3, |this| (this.whole(), this.whole())).map(|(a, b)| (a.min(b), a.max(b)));
        let base = self.maybe(0.7, Self::value).unwrap_or(0);
        let stacking = self.pick(&[Stacking::Sum, Stacking::Sum, Stacking::Max, Stacking::Min]);
        self.ruleset.effects.push(Effect { base, limits, stacking });
    }

    fn plain_sum(&mut self, most_rules: usize) {
        for _ in 0..self.rng.random_range(0..=most_rules) {
            let rule = Rule { group: None, ..self.rule(self.ruleset.effects.len(), Op::Add, 0.0) };
            self.ruleset.rules.push(rule);
        }
        // More tests of one number than a word has bits.
        let number = self.ruleset.facts.iter().position(|fact| matches!(fact.shape, Shape::Number));
        let is_first = self.ruleset.effects.is_empty();
        for at_least in (-66..4).filter(|_| is_first).map(Some) {
            let reqs =
                Vec::from_iter(number.map(|fact| Row { subject: Subject::Fact(fact, None), at_least, present: true }));
            let rule = Rule { group: None, tests: Tests { reqs, any: Vec::new() }, ..self.rule(0, Op::Add, 0.0) };
            self.ruleset.rules.push(rule);
        }
        let base = self.maybe(0.5, Self::value).unwrap_or(0);
        self.ruleset.effects.push(Effect { base, limits: None, stacking: Stacking::Sum });
    }

    fn rule(&mut self, effect: usize, op: Op, scaled_share: f64) -> Rule {
        let value = match (op, self.style) {
            (Op::Multiply, Style::Saturating) => {
                self.pick(&[1, 1, 1, 1, 2, -1, i64::from(i32::MAX) * 1000, 1_999_999_999_999])
            }
            (Op::Multiply, _) if self.rng.random_bool(0.9) => {
                self.pick(&[333, 500, 900, 999, 1000, 1001, 1100, 1500, 2000, -1000])
            }
            _ => self.value(),
        };
        let is_saturating = self.style == Style::Saturating;
        let is_free = |old: &usize| self.ruleset.rules.iter().all(|rule| rule.replaces != Some(*old));
        let replaceable: Vec<_> = (0..self.ruleset.rules.len()).filter(is_free).collect();
        Rule {
            effect,
            op,
            value,
            per: self.maybe(scaled_share, Self::number).filter(|_| matches!(op, Op::Add | Op::Percent)),
            group: self.maybe(0.4, |this| this.pick(&[0, 0, 1])).filter(|_| op != Op::Override && !is_saturating),
            priority: if op == Op::Override { self.pick(&[0, 0, 1, -1, i32::MIN, i32::MAX]) } else { 0 },
            tests: if is_saturating {
                Tests { reqs: self.maybe(0.4, Self::row).into_iter().collect(), any: Vec::new() }
            } else {
                self.tests()
            },
            replaces: self.maybe(0.05, |this| replaceable.choose(&mut this.rng).copied()).flatten(),
        }
    }

    fn whole(&mut self) -> i32 {
        match self.style {
            Style::Extreme | Style::Saturating if self.rng.random_bool(0.4) => {
                let anything = self.rng.random();
                self.pick(&[i32::MIN, i32::MAX, i32::MAX / 2, i32::MAX - 1001, 2_147_483, anything])
            }
            _ if self.rng.random() => self.rng.random_range(-3..=3),
            _ => self.rng.random_range(-120..=200),
        }
    }

    fn value(&mut self) -> i64 {
        let whole = i64::from(self.whole());
        let is_whole = matches!(self.style, Style::Plain | Style::Sums);
        let fraction = if is_whole { None } else { self.maybe(0.25, |this| this.rng.random_range(0..1000)) };
        whole * 1000 - whole.signum() * fraction.unwrap_or(0)
    }

    fn tests(&mut self) -> Tests {
        let (reqs, any) = (self.pick(&[0, 1, 1, 1, 2, 3]), self.pick(&[0, 0, 0, 1, 2, 5]));
        Tests { reqs: (0..reqs).map(|_| self.row()).collect(), any: (0..any).map(|_| self.row()).collect() }
    }

    fn row(&mut self) -> Row {
        let subject = self.subject();
        let at_least = match subject {
            Subject::Fact(fact, _) => match self.ruleset.facts[fact].shape {
                Shape::Counts(_) => self.maybe(0.5, |this| this.pick(&[1, 2, 3, i32::MAX])),
                Shape::Number => Some(self.whole()),
                _ => None,
            },
            Subject::Effect(_) => Some(self.whole()),
            Subject::Condition(_) => None,
        };
        Row { subject, at_least, present: self.rng.random_bool(0.6) }
    }

    fn subject(&mut self) -> Subject {
        let (effects, conditions) = (self.ruleset.effects.len(), self.ruleset.conditions.len());
        match self.rng.random_range(0..10) {
            0 if effects > 0 && (self.style != Style::Sums || effects > 20) => {
                return Subject::Effect(self.rng.random_range(0..effects));
            }
            1 | 2 if conditions > 0 => return Subject::Condition(self.rng.random_range(0..conditions)),
            _ => {}
        }
        let fact = self.rng.random_range(0..self.ruleset.facts.len());
        match self.ruleset.facts[fact].shape.kind().map(|kind| self.ruleset.kinds[kind].values.len()) {
            Some(0) => self.subject(),
            length => Subject::Fact(fact, length.map(|length| self.rng.random_range(0..length))),
        }
    }

    fn number(&mut self) -> Subject {
        match self.subject() {
            subject @ Subject::Effect(_) => subject,
            subject @ Subject::Fact(fact, _)
                if matches!(self.ruleset.facts[fact].shape, Shape::Counts(_) | Shape::Number) =>
            {
                subject
            }
            _ => self.number(),
        }
    }
}
