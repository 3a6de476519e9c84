//! Writes each step as a statement.

use effects_core::model::ModifierId;
use effects_core::plan::{Feed, How, LoopId, NodeId, Operation, Step, Width};
use effects_core::source::Span;
use effects_core::text::printable;
use effects_runtime::support::MOST_CHAINS_FOLLOWED;

use super::expressions::rounded;
use super::functions::{Looped, Writer};
use super::reads::actor;
use super::text::{Text, plain_name, rust_type};

/// A longer expression gets a variable, even if it is used once.
const LONGEST_INLINED: usize = 90;
/// A longer body is worth the branch that skips it.
const MOST_STEPS_RUN_FOR_NOTHING: usize = 16;

impl Writer<'_> {
    pub(super) fn steps(&mut self, steps: &[Step]) {
        // Facts that are named alike often come from one object of the game, which LLVM can then find once.
        let context = self.context;
        let method = |step: &Step| match *step {
            Step::Compute(node) => match context.plan[node].operation {
                Operation::Read { actor, fact, key: None } => Some((actor, &context.methods[fact.0])),
                _ => None,
            },
            _ => None,
        };
        let (reads, rest) = steps.split_at(steps.iter().map_while(method).count());
        let mut reads = Vec::from_iter(reads);
        reads.sort_by_key(|step| method(step));
        for step in reads.into_iter().chain(rest) {
            self.step(step);
        }
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Compute(node) => self.compute(*node),
            Step::Branch { node, then, otherwise } => self.branch(*node, then, otherwise),
            Step::Tally { node, width, initial, body } => self.tally(*node, *width, initial, body),
            Step::Sieve { sum, passing, rules } => self.sieve(*sum, *passing, rules),
            Step::Feed(feed) => self.feed(feed, None),
            Step::Guard { test, body } => {
                let head = format!("if {}", self.text(*test).code);
                self.block(&head, "", |writer| writer.steps(body));
            }
            Step::Match { position, arms } => {
                let position = self.argument(*position, Width::I32);
                self.arms(&position, arms.iter().map(|(position, body)| (*position, body)));
            }
            Step::Outlined(body) => self.outline(body),
            Step::EachMember { id, words, body } => {
                let words: Vec<_> = words.iter().map(|&word| self.argument(word, Width::I64)).collect();
                let head = format!("for {} in rt::members([{}])", self.open(&[*id], Looped::Member), words.join(", "));
                self.block(&head, "", |writer| writer.steps(body));
            }
            Step::EachInstance { actor, arms } if arms.len() <= MOST_CHAINS_FOLLOWED => {
                for (modifier, id, body) in arms {
                    self.chain(*actor, *modifier, *id, body);
                }
            }
            Step::EachInstance { actor: of, arms } => {
                let instance = self.open(&arms.iter().map(|arm| arm.1).collect::<Vec<_>>(), Looped::Instance);
                let head = format!("for {instance} in Facts::modifiers({}).as_words()", actor(*of));
                let arms = arms.iter().map(|(modifier, _, body)| (modifier.0, body));
                self.block(&head, "", |writer| writer.arms(&format!("{instance}.modifier()"), arms));
            }
            Step::Sorted { id, width, offers, body } => self.sorted(*id, *width, offers, body),
            &Step::Offer { to, test, major, value, minor } => {
                let (name, Looped::Sorted(width)) = self.loops[&to].clone() else {
                    unreachable!("only a sorter takes offers")
                };
                let [major, minor] = [major, minor].map(|key| self.argument(key, Width::I32));
                let (test, value) = (self.text(test).code, self.argument(value, width));
                self.line(format_args!("rt::offer(&mut {name}_sorter, {test}, {major}, {value}, {minor});"));
            }
        }
    }

    fn compute(&mut self, node: NodeId) {
        let (context, mut text) = (self.context, self.expression(node));
        let stem = match context.plan[node].operation {
            Operation::Read { fact, .. } => Some(plain_name(context.methods[fact.0].trim_start_matches("r#"))),
            Operation::Call(function) => Some(plain_name(&context.names[function.0])),
            Operation::Part(..) => None,
            _ if self.uses.get(&node) == Some(&1) && text.code.len() <= LONGEST_INLINED => None,
            _ if text.width == Width::Flag => Some("test".to_owned()),
            _ => Some("value".to_owned()),
        };
        if let Some(stem) = stem {
            let name = self.variable(&stem);
            self.line(format_args!("let {name} = {};", text.code));
            text = Text::simple(name, text.width);
        }
        self.texts.insert(node, text);
    }

    fn branch(&mut self, id: NodeId, then_steps: &[Step], otherwise_steps: &[Step]) {
        let node = &self.context.plan[id];
        let Operation::Select { test, then, otherwise } = node.operation else { unreachable!("a branch is a select") };
        let (name, test) = (self.variable("chosen"), self.text(test).code);
        self.line(format_args!("let {name}: {} = if {test} {{", rust_type(node.width)));
        for (steps, value, end) in [(then_steps, then, "} else {"), (otherwise_steps, otherwise, "};")] {
            self.indent += 1;
            self.steps(steps);
            let value = self.argument(value, node.width);
            self.line(format_args!("{value}"));
            self.indent -= 1;
            self.line(format_args!("{end}"));
        }
        self.texts.insert(id, Text::simple(name, node.width));
    }

    fn tally(&mut self, node: NodeId, width: Width, initial: &[NodeId], body: &[Step]) {
        let slots: Vec<_> = initial.iter().map(|&slot| self.argument(slot, width)).collect();
        let (name, ty) = (self.variable("tally"), rust_type(width));
        self.line(format_args!(
            "let {name} = &mut rt::Tally::<{ty}, {}> {{ slots: [{}] }};",
            slots.len(),
            slots.join(", ")
        ));
        let outer = std::mem::replace(&mut self.tally, (name.clone(), width, slots.len()));
        self.steps(body);
        self.tally = outer;
        self.texts.insert(node, Text::simple(name, width));
    }

    /// A loop over the instances of one modifier. A short body has no branch, and runs even if there is none.
    fn chain(&mut self, of: usize, modifier: ModifierId, id: LoopId, body: &[Step]) {
        let (plan, instance) = (self.context.plan, self.open(&[id], Looped::Instance));
        let is_cheap = |step: &Step| match *step {
            Step::Compute(node) => {
                plan[node].width <= Width::I64 || matches!(plan[node].operation, Operation::Read { .. })
            }
            Step::Feed(_) => true,
            _ => false,
        };
        let is_short = body.len() <= MOST_STEPS_RUN_FOR_NOTHING && body.iter().all(is_cheap);
        let (head, is_there) = (
            format!("for {instance} in Facts::modifiers({}).turns({})", actor(of), modifier.0),
            instance + ".is_there",
        );
        self.block(&head, "", |writer| {
            if !is_short {
                return writer.block(&format!("if {is_there}"), "", |writer| writer.steps(body));
            }
            for step in body {
                if let Step::Feed(feed) = step { writer.feed(feed, Some(&is_there)) } else { writer.step(step) }
            }
        });
    }

    /// `also` is a further test.
    fn feed(&mut self, &Feed { test, slot, how, value, trace, span }: &Feed, also: Option<&str>) {
        let (tally, width) = (self.tally.0.clone(), self.tally.1);
        let mut test = match (also, self.text(test)) {
            (None, test) => test.code,
            (Some(also), test) if test.code == "true" => also.to_owned(),
            (Some(also), test) => format!("{also} & {}", test.bracketed()),
        };
        if let Some(trace) = trace {
            if let Some((slot, thousandths)) = trace.scaled {
                let thousandths = self.argument(thousandths, Width::I128);
                self.line(format_args!("trace.scaled({slot}, {thousandths});"));
            }
            test = format!("trace.rule({}, {test})", self.argument(trace.rule, Width::I64));
        }
        let (method, value) = match how {
            How::Add => ("add", self.argument(value, width)),
            How::Raise => ("raise", self.argument(value, width)),
            How::Lower => ("lower", self.argument(value, width)),
            How::Join => ("join", self.argument(value, width)),
            How::Multiply => ("multiply", self.argument(value, width)),
            How::Scale { rounding, unit } => {
                ("scale", format!("{}, {}, {unit}", self.text(value).code, rounded(rounding)))
            }
        };
        let comment = span.map_or_else(String::new, |span| self.comment(span));
        self.line(format_args!("{tally}.{method}({slot}, {test}, {value});{comment}"));
    }

    fn sieve(&mut self, sum: NodeId, passing: NodeId, rules: &[(usize, Span)]) {
        let passing = self.argument(passing, Width::I64);
        self.line(format_args!("trace.rules({passing}, &["));
        for &(position, span) in rules {
            self.line(format_args!("    {position},{}", self.comment(span)));
        }
        self.line(format_args!("]);"));
        let (tally, sum) = (self.tally.0.clone(), self.argument(sum, self.tally.1));
        self.line(format_args!("{tally}.add(0, true, {sum});"));
    }

    /// Says where a rule is written.
    fn comment(&self, span: Span) -> String {
        let file = &self.context.sources[span.file];
        format!(" // {}:{}", printable(&file.name), file.line(span))
    }

    fn arms<'s>(&mut self, position: &str, arms: impl Iterator<Item = (usize, &'s Vec<Step>)>) {
        self.block(&format!("match {position}"), "", |writer| {
            for (position, body) in arms {
                writer.block(&format!("{position} =>"), "", |writer| writer.steps(body));
            }
            writer.line(format_args!("_ => {{}}"));
        });
    }

    fn sorted(&mut self, id: LoopId, width: Width, offers: &[Step], body: &[Step]) {
        let name = self.open(&[id], Looped::Sorted(width));
        self.line(format_args!("let mut {name}_sorter = rt::Sorter::<{}>::new();", rust_type(width)));
        self.block(&format!("while {name}_sorter.wants_offers()"), "", |writer| {
            writer.steps(offers);
            writer.block(&format!("while let Some({name}) = {name}_sorter.take()"), "", |writer| writer.steps(body));
        });
    }

    /// Names the variable of some loops.
    fn open(&mut self, ids: &[LoopId], looped: Looped) -> String {
        let name = self.variable(match looped {
            Looped::Member => "member",
            Looped::Instance => "instance",
            Looped::Sorted(_) => "ranked",
        });
        self.loops.extend(ids.iter().map(|&id| (id, (name.clone(), looped))));
        name
    }

    fn outline(&mut self, body: &[Step]) {
        let (context, (tally, width, slots)) = (self.context, self.tally.clone());
        let mut part = Writer::new(context, self.written, self.is_traced, body);
        part.tally = ("tally".to_owned(), width, slots);
        part.steps(body);
        let code = part.code;
        // No name of a plan's function ends in an underscore.
        let (name, parameters, ty) =
            (format!("part_{}_", self.written.parts.len()), &context.parameters, rust_type(width));
        let (trace_parameter, trace) =
            if self.is_traced { (", trace: &mut impl rt::Trace", ", trace") } else { ("", "") };
        self.written.parts.push(format!(
            "            #[inline(never)]\n            \
             fn {name}<F: Facts + ?Sized>({parameters}{trace_parameter}, tally: &mut rt::Tally<{ty}, {slots}>) {{\n\
             {code}            }}\n"
        ));
        self.line(format_args!("{name}({}{trace}, {tally});", context.arguments));
    }
}
