//! Reports names that mean nothing, and suggests what was meant.

use effects_core::diagnostic::{Problem, closest};
use effects_core::model::{Expr, Item, KindId, Sort};

use super::checker::Checker;
use crate::syntax::Word;

/// After this many mistakes no more names are suggested, since each search takes time.
const MOST_SEARCHES: usize = 50;

pub(super) fn sort_of(item: Item) -> &'static str {
    match item {
        Item::Fact(_) => "a fact",
        Item::Formula(_) => "a `let`",
        Item::Table(_) => "a table",
        Item::Effect(_) => "an effect",
        Item::Modifier(_) => "a modifier",
    }
}

impl Checker<'_> {
    /// Whether the mistake behind an unknown name has been reported already.
    pub(super) fn is_forgiven(&self, name: &Word) -> bool {
        self.files.is_incomplete || self.names.forgiven.contains(&name.text)
    }

    pub(super) fn has_few_problems(&self) -> bool {
        self.problems.len() < MOST_SEARCHES
    }

    pub(super) fn unknown<'n>(&mut self, what: &str, name: &Word, known: impl Iterator<Item = &'n str>, help: &str) {
        let problem = self.unknown_problem(what, name, known, help);
        self.report_some(problem);
    }

    pub(super) fn report_some(&mut self, problem: Option<Problem>) {
        if let Some(problem) = problem {
            self.report(problem);
        }
    }

    pub(super) fn unknown_problem<'n>(
        &self,
        what: &str,
        name: &Word,
        known: impl Iterator<Item = &'n str>,
        help: &str,
    ) -> Option<Problem> {
        if self.is_forgiven(name) {
            return None;
        }
        let mut known: Vec<_> = if self.has_few_problems() { known.collect() } else { Vec::new() };
        // They may come in a hash map's order.
        known.sort_unstable();
        known.dedup();
        let problem = Problem::error(name.span, format!("unknown {what} `{}`", name.text));
        let mut in_other_case = known.iter().filter(|known| known.eq_ignore_ascii_case(&name.text));
        let is_bare = self.sources.text(name.span) == name.text;
        Some(match (in_other_case.next(), in_other_case.next()) {
            (Some(meant), None) if is_bare => problem.help(format!("write `{meant}`")).fix(name.span, *meant),
            _ => problem.suggest(&name.text, known.iter().copied(), help),
        })
    }

    /// For a name that should be one of the items that `is_wanted`.
    pub(super) fn unknown_item(&mut self, what: &str, name: &Word, is_wanted: fn(Item) -> bool) {
        let known = self.names.items.iter().filter(|(_, item)| is_wanted(**item)).map(|(name, _)| name.as_str());
        self.report_some(self.unknown_problem(what, name, known, "declare it, or `use` the file that does"));
    }

    pub(super) fn unknown_value(&mut self, kind: KindId, name: &Word) {
        if !self.names.incomplete.contains(&kind) {
            let what = format!("value of `{}`:", self.model[kind].name.rule_name);
            self.report_some(self.unknown_problem(&what, name, self.values_of(Some(kind)), "add it to the kind"));
        }
    }

    /// As rules write them.
    fn values_of(&self, kind: Option<KindId>) -> impl Iterator<Item = &str> {
        let is_wanted = move |values: &[(KindId, _)]| kind.is_none_or(|kind| values.iter().any(|&(of, _)| of == kind));
        self.names.values.iter().filter(move |(_, values)| is_wanted(values)).map(|(name, _)| name.as_str())
    }

    /// For a name with a capital, in a formula.
    pub(super) fn unknown_name(&mut self, name: &Word, hint: Option<Sort>) -> Expr {
        let (text, incomplete) = (name.text.as_str(), &self.names.incomplete);
        let kind = hint.and_then(super::readings::kind_of);
        let may_be_value = kind.is_some() || matches!(hint, None | Some(Sort::Error));
        if may_be_value && kind.map_or(!incomplete.is_empty(), |kind| incomplete.contains(&kind)) {
            return Expr::error(name.span);
        }
        let other = if self.names.kinds.contains_key(text) {
            Some(("a kind", format!("name one of its values, or declare `fact {text}: {text}`")))
        } else if self.names.groups.contains_key(text) {
            Some(("a group", format!("write `in {text}` just after the line's value, and before `when`")))
        } else {
            self.names
                .clocks
                .contains_key(text)
                .then(|| ("a clock", format!("put an amount before it, as in `3 {text}`")))
        };
        if let Some((sort, help)) = other.filter(|_| !self.is_forgiven(name)) {
            return self.fail(name.span, format!("`{text}` is {sort}, which a formula cannot read"), help);
        }
        let keyword = ["true", "false", "none"].into_iter().find(|keyword| keyword.eq_ignore_ascii_case(text));
        let values = self.values_of(kind).filter(|_| may_be_value);
        let known = self.names.items.keys().map(String::as_str).chain(values).chain(self.variable_names());
        let help = match kind {
            Some(kind) => format!("name a value of `{}`, or something declared", self.model[kind].name.rule_name),
            None => "declare it, or `use` the file that does".to_owned(),
        };
        self.report_some(self.unknown_problem("name", name, known.chain(keyword), &help));
        Expr::error(name.span)
    }

    /// For a name in lower case, in a formula.
    pub(super) fn unknown_variable(&mut self, name: &Word) -> Expr {
        let (text, span) = (name.text.as_str(), name.span);
        let capital = name.in_other_case();
        let is_declared = self.names.items.contains_key(&capital) || self.names.values.contains_key(&capital);
        let owner = self.scope.effect.map(|(effect, is_hidden)| {
            let has_it = self.model.signature(effect).0.iter().any(|&parameter| self.model[parameter].name == text);
            (self.model.name_of(effect).rule_name.clone(), is_hidden && has_it)
        });
        let (message, help) = match (text, owner) {
            ("stacks", _) => (
                "there are no `stacks` here".to_owned(),
                "only a modifier's lines and pulses have them; elsewhere, name the modifier",
            ),
            ("null" | "nil" | "nothing", _) => (format!("`{text}` is written `none`"), "write `none`"),
            ("yes" | "no", _) => (format!("there is no `{text}`"), "write `true` or `false`"),
            ("this", _) => ("`this` is written `self`".to_owned(), "write `self`"),
            ("when" | "then" | "else" | "and" | "or" | "priority" | "per" | "rounds", _) if !is_declared => {
                (format!("something is missing before `{text}`"), "write a number, a name or a bracket")
            }
            (_, Some((effect, true))) => (
                format!("what narrows a line cannot read `{text}`, which is a parameter of `{effect}`"),
                "compare it after `when`",
            ),
            (_, Some((effect, false))) if !is_declared && closest(text, self.variable_names()).is_none() => (
                format!("`{effect}` has no parameter `{text}`"),
                "a line can read only the parameters of its own effect",
            ),
            _ => {
                let known = self
                    .variable_names()
                    .chain(is_declared.then_some(capital.as_str()))
                    .chain(["true", "false", "none", "self"]);
                let help = match self.scope.pulsed {
                    Some(_) => format!("to make it an actor, say something of it, as in `given {text}.Level = 1`"),
                    None => "a name in lower case is a parameter: declare it in the brackets after the name".to_owned(),
                };
                self.report_some(self.unknown_problem("name", name, known, &help));
                return Expr::error(span);
            }
        };
        self.fail(span, message, help)
    }

    fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.scope.variables.iter().map(|&variable| self.model[variable].name.as_str())
    }
}
