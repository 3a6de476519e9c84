//! Modifiers: how they last, stack, decay and pulse.

use std::mem::discriminant;

use effects_core::diagnostic::Problem;
use effects_core::model::{
    self, Again, Domain, Expr, ExprKind, Item, KindId, ModifierId, Pulse, Ratio, Sort, Symbol, Type, Value,
};
use effects_core::source::Span;

use super::checker::{Checker, Scope};
use super::fit::has_error;
use super::interval::least_of;
use super::lines::Holder;
use super::unknown::sort_of;
use crate::limits::MAX_PULSES;
use crate::syntax::{Clause, Formula, Modifier, Path, Time, Word};

const AGAIN: [(&str, Again); 5] = [
    ("refresh", Again::Refresh),
    ("extend", Again::Extend),
    ("keep", Again::Keep),
    ("highest", Again::Highest),
    ("separate", Again::Separate),
];

/// For each `let`, a fact, effect or modifier that it reads, directly or not.
type StateRead = [Option<Item>];

impl Checker<'_> {
    pub(super) fn lower_modifiers(&mut self, modifiers: &[(ModifierId, &Modifier)]) {
        if modifiers.is_empty() {
            return;
        }
        let clauses = || modifiers.iter().flat_map(|(_, modifier)| &modifier.clauses).map(|(clause, _)| clause);
        let tags = clauses().flat_map(|clause| if let Clause::Tags(tags) = clause { tags.as_slice() } else { &[] });
        self.model.tag_kind = self.shared_kind(tags, "tags");
        let events =
            clauses().filter_map(|clause| if let Clause::Pulse(_, event, _) = clause { Some(event) } else { None });
        self.model.pulse_kind = self.shared_kind(events, "pulses");
        let state = self.state_read_by_lets();
        for &(id, written) in modifiers {
            self.lower_modifier(id, written, &state);
        }
        let names: Vec<_> = self.model.modifiers.iter().map(|modifier| modifier.name.clone()).collect();
        self.check_former_names(&names);
    }

    pub(super) fn lower_modifier(&mut self, id: ModifierId, written: &Modifier, state: &StateRead) {
        let name = self.model[id].name.clone();
        let mut holder = Holder::new(&name, Some(id));
        for (clause, _) in &written.clauses {
            match clause {
                Clause::Line(line) => self.lower_line(line, &mut holder),
                other => self.lower_clause(id, other, state),
            }
        }
        let mut pulses = written.clauses.iter().filter(|(clause, _)| matches!(clause, Clause::Pulse(..)));
        if let Some(&(_, span)) = pulses.nth(MAX_PULSES) {
            self.error(span, format!("this pulse is past the limit of {MAX_PULSES} in a modifier"), "use fewer");
        }
        self.model[id].again = self.again(written);
        self.model[id].tags.sort_unstable();
        self.model[id].tags.dedup();
    }

    /// The one kind that all of `paths` are values of.
    fn shared_kind<'p>(&mut self, paths: impl Iterator<Item = &'p Path>, what: &str) -> Option<KindId> {
        let mut shared: Option<(&Path, Vec<KindId>)> = None;
        for path in paths {
            let kinds = self.kinds_at(path);
            match &mut shared {
                _ if kinds.is_empty() => {}
                None => shared = Some((path, kinds)),
                Some((_, so_far)) if so_far.iter().any(|kind| kinds.contains(kind)) => {
                    so_far.retain(|kind| kinds.contains(kind));
                }
                Some((first, so_far)) => {
                    let kind = &self.model[so_far[0]].name.rule_name;
                    let message =
                        format!("all {what} come from one kind, and `{}` is no value of `{kind}`", path.value.text);
                    let problem = Problem::error(path.value.span, message).related(first.value.span, "this one is");
                    self.report(problem.help(format!("add it to `{kind}`")));
                }
            }
        }
        let (first, kinds) = shared?;
        if kinds.len() > 1 {
            self.ambiguous_value(&first.value, &kinds);
        }
        Some(kinds[0])
    }

    fn lower_clause(&mut self, id: ModifierId, clause: &Clause, state: &StateRead) {
        const STACKS: Type = Type::of(Sort::Number(Domain::I32));
        self.scope = Scope::of(&self.model[id].parameters);
        match clause {
            Clause::Lasts(times) => {
                for written in times {
                    let Some(time) = self.fixed_time(written, "a duration", state) else { continue };
                    if self.model[id].lasts.iter().any(|other| other.clock == time.clock) {
                        self.error(
                            written.clock.span,
                            "this clock is named twice",
                            "write one duration for it, with `min`",
                        );
                    }
                    self.model[id].lasts.push(time);
                }
            }
            Clause::Stacks(None) => self.model[id].most_stacks = Expr::constant(Value::whole(i32::MAX), Type::WHOLE),
            Clause::Stacks(Some(most)) => {
                self.model[id].most_stacks = self.fixed(most, STACKS, "the most stacks", state);
            }
            Clause::Adds(count) => self.model[id].adds = self.fixed(count, STACKS, "`adds`", state),
            Clause::Decays(period) => self.model[id].decay = self.period(period, state),
            Clause::PerSource => self.model[id].is_per_source = true,
            Clause::Pulse(period, event, amount) => {
                let period = self.period(period, state);
                self.scope.variables.push(self.model[id].stacks);
                let amount = self.fixed(amount, Type::FRACTION.optional(), "a pulse", state);
                let event = self.shared_value(event, self.model.pulse_kind);
                self.model[id].pulses.extend(period.zip(event).map(|(period, event)| Pulse { period, event, amount }));
            }
            Clause::Tags(tags) => {
                for tag in tags {
                    let tag = self.shared_value(tag, self.model.tag_kind);
                    self.model[id].tags.extend(tag);
                }
            }
            Clause::Line(_) | Clause::Again(_) | Clause::Broken => {}
        }
    }

    /// Any mistake was reported when the kind was found.
    fn shared_value(&mut self, path: &Path, kind: Option<KindId>) -> Option<model::ValueId> {
        let value = self.names.value(kind?, &path.value.text)?;
        if path.kind.is_none() {
            self.note_usage(path.value.span, Symbol::Value(kind?, value));
        }
        Some(value)
    }

    /// Checks the clauses against each other.
    fn again(&mut self, written: &Modifier) -> Again {
        let mut seen: Vec<&(Clause, Span)> = Vec::new();
        for each @ (clause, span) in &written.clauses {
            match (clause, seen.iter().find(|(other, _)| discriminant(other) == discriminant(clause))) {
                (_, None) => seen.push(each),
                (Clause::Line(_) | Clause::Pulse(..) | Clause::Tags(_) | Clause::Broken, _) => {}
                (_, Some((_, first))) => {
                    let help = if matches!(clause, Clause::Lasts(_)) {
                        "join them, as in `lasts 3 Turn or 1 Hit`"
                    } else {
                        "keep one"
                    };
                    self.report(
                        Problem::error(*span, "the modifier says this twice").related(*first, "the first").help(help),
                    );
                }
            }
        }
        let find = |is_it: fn(&Clause) -> bool| seen.iter().find(|(clause, _)| is_it(clause)).map(|(_, span)| *span);
        let stacks = find(|clause| matches!(clause, Clause::Stacks(_)));
        let lacks_stacks = stacks.is_none() && find(|clause| matches!(clause, Clause::Broken)).is_none();
        if let Some(adds) = find(|clause| matches!(clause, Clause::Adds(_))).filter(|_| lacks_stacks) {
            self.error(adds, "`adds` needs `stacks`", "add `stacks`, or a most as in `stacks 5`");
        }
        let Some(word) =
            seen.iter().find_map(|(clause, _)| if let Clause::Again(word) = clause { Some(word) } else { None })
        else {
            let keeps_one = find(|clause| {
                matches!(clause, Clause::Lasts(_) | Clause::Stacks(_) | Clause::Decays(_) | Clause::PerSource)
            });
            return if keeps_one.is_some() { Again::Refresh } else { Again::Separate };
        };
        let again = AGAIN.iter().find(|(name, _)| *name == word.text).map(|&(_, again)| again);
        match again {
            None => self.report(Problem::unknown(
                "choice of `again`:",
                &word.text,
                word.span,
                AGAIN.iter().map(|(name, _)| *name),
            )),
            Some(Again::Highest) if lacks_stacks => {
                self.error(word.span, "`again highest` needs `stacks`", "add `stacks`, or a most as in `stacks 5`");
            }
            Some(Again::Separate) if stacks.is_some() => {
                self.error(
                    word.span,
                    "`again separate` cannot go with `stacks`",
                    "delete one: separate instances each count, without stacks",
                );
            }
            Some(_) => {}
        }
        again.unwrap_or(Again::Refresh)
    }

    pub(super) fn clock_named(&mut self, name: &Word) -> Option<model::ClockId> {
        let clock = self.names.clocks.get(&name.text).copied();
        if let Some(clock) = clock {
            self.note_usage(name.span, Symbol::Clock(clock));
        } else {
            let help = format!("declare it: `clock {}`", name.text);
            self.report_some(self.unknown_problem("clock", name, self.names.clocks.keys().map(String::as_str), &help));
        }
        clock
    }

    fn fixed_time(&mut self, time: &Time, what: &str, state: &StateRead) -> Option<model::Time> {
        let amount = self.fixed(&time.amount, Type::of(Sort::Number(Domain::DECIMAL)), what, state);
        Some(model::Time { amount, clock: self.clock_named(&time.clock)? })
    }

    fn period(&mut self, written: &Time, state: &StateRead) -> Option<model::Time> {
        let period = self.fixed_time(written, "a period", state)?;
        if !has_error(&period.amount) && least_of(&self.model, &period.amount) < Ratio::from_millionths(1) {
            let (span, text) = (written.amount.span, self.written(written.amount.span));
            let help = format!("narrow the ranges of what it reads, or write `max(0.1, {text})`");
            self.error(span, format!("a period is at least 0.000001, and the ranges let `{text}` be less"), help);
        }
        Some(period)
    }

    /// A value that is settled when the modifier is applied, and so reads nothing of an actor.
    fn fixed(&mut self, formula: &Formula, ty: Type, what: &str, state: &StateRead) -> Expr {
        let expr = self.exactly(formula, ty, what);
        let mut found = None;
        expr.walk(&mut |part| {
            if let ExprKind::Read { item, .. } = *part.kind() {
                found = found.or(state_of(item, state).map(|read| (read, part.span().unwrap_or(formula.span))));
            }
        });
        let Some((item, span)) = found else { return expr };
        let message =
            format!("{what} cannot read `{}`, which is {}", self.model.name_of(item).rule_name, sort_of(item));
        self.fail(span, message, "give the modifier a parameter, and let the game pass it")
    }

    pub(super) fn state_read_by_lets(&self) -> Vec<Option<Item>> {
        let count = self.model.formulas.len();
        let (mut state, mut readers, mut open) = (vec![None; count], vec![Vec::new(); count], Vec::new());
        for (reader, formula) in self.model.formulas.iter().enumerate() {
            formula.body.walk(&mut |part| match *part.kind() {
                ExprKind::Read { item: Item::Formula(read), .. } => readers[read.0].push(reader),
                ExprKind::Read { item, .. } => open.extend(state_of(item, &[]).map(|item| (reader, item))),
                _ => {}
            });
        }
        while let Some((formula, item)) = open.pop() {
            if state[formula].is_none() {
                state[formula] = Some(item);
                open.extend(readers[formula].iter().map(|&reader| (reader, item)));
            }
        }
        state
    }
}

fn state_of(item: Item, state: &StateRead) -> Option<Item> {
    match item {
        Item::Fact(_) | Item::Effect(_) | Item::Modifier(_) => Some(item),
        Item::Formula(formula) => state[formula.0],
        Item::Table(_) => None,
    }
}
