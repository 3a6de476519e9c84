//! What an explanation says after the value, in any dialect: why other rules do not count, and which facts were
//! left out or are of no use.

use std::cmp::Reverse;

use effects_compiler::diagnostic::quoted_list;
use effects_compiler::model::{Model, Rule};
use effects_compiler::source::Sources;
use serde_json::{Value, json};

use crate::input::place;
use crate::output::{BAD, CHANGED, FAINT, Output, PLAIN};
use crate::{json, wording};

/// More would push what counts off the screen.
const MOST_NEAR_MISSES: usize = 8;

pub struct Remarks<'a> {
    pub idle: Vec<Idle<'a>>,
    /// Each fact's name, with its type in a section file, or else the value that it has by default.
    pub not_given: Vec<(String, String)>,
    /// Each fact's name, with those that the author may have meant.
    pub not_read: Vec<(String, Vec<&'a str>)>,
}

/// A rule that does not count.
pub struct Idle<'a> {
    pub rule: &'a Rule,
    pub reasons: Vec<(Cause, String)>,
    /// How many of its requirements hold, and how many things would have to change for it to count.
    pub met: usize,
    pub unmet: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Failed,
    NotGiven,
    Overridden,
    Outranked,
}

impl Remarks<'_> {
    pub fn print(&self, model: &Model, sources: &Sources, shows_all: bool, output: &mut Output) {
        let (noun, heading) =
            if model.has_formulas { ("line", "Lines that do not count") } else { ("rule", "Rules that do not count") };
        let shown = if shows_all { self.idle.iter().collect() } else { self.near_misses() };
        let hidden = self.idle.len() - shown.len();
        if !shown.is_empty() {
            output.heading(if hidden == 0 { heading } else { "Near misses" });
        }
        for Idle { rule, reasons, .. } in &shown {
            let text = wording::rule_or_line(model, rule);
            output.placed(PLAIN, format!("  {text}"), &place(sources, rule.span));
            for (cause, reason) in reasons {
                output.line(if *cause == Cause::NotGiven { CHANGED } else { BAD }, format!("      {reason}"));
            }
        }
        if hidden > 0 {
            output.gap();
            let (count, verb) =
                (wording::count(hidden, &format!("other {noun}")), if hidden == 1 { "does" } else { "do" });
            output.line(FAINT, format!("{count} {verb} not count; `--all` shows why."));
        }
        self.print_facts(model, output);
    }

    fn print_facts(&self, model: &Model, output: &mut Output) {
        if !self.not_given.is_empty() {
            output.heading("Facts that it reads, and that were not given");
        }
        for (fact, detail) in &self.not_given {
            output.line(PLAIN, format!("  {fact}{} {detail}", if model.has_formulas { " =" } else { ":" }));
        }
        if !self.not_read.is_empty() {
            output.heading("Facts that were given, and that it does not read");
        }
        for (fact, meant) in &self.not_read {
            let hint = if meant.is_empty() {
                String::new()
            } else {
                format!(": did you mean {}?", quoted_list(meant.clone()))
            };
            output.line(CHANGED, format!("  {fact}{hint}"));
        }
    }

    /// The rules that only lost to others, and then those that lack one thing, with the most that holds first.
    fn near_misses(&self) -> Vec<&Idle<'_>> {
        let mut near: Vec<_> = self.idle.iter().filter(|idle| idle.unmet <= 1).collect();
        near.sort_by_key(|idle| (idle.unmet, Reverse(idle.met)));
        near.truncate(MOST_NEAR_MISSES);
        near
    }

    /// `object` with these remarks. It has every rule.
    pub fn json(&self, mut object: Value, model: &Model, sources: &Sources) -> Value {
        let idle = self.idle.iter().map(|idle| {
            let mut rule = json::rule(model, sources, idle.rule);
            rule["near_miss"] = (idle.unmet <= 1).into();
            let reasons = idle.reasons.iter().map(|(cause, text)| json!({ "cause": json::word(cause), "text": text }));
            rule["reasons"] = reasons.collect();
            rule
        });
        object["not_counting"] = idle.collect();
        let key = if model.has_formulas { "default" } else { "type" };
        object["not_given"] =
            self.not_given.iter().map(|(fact, detail)| json!({ "fact": fact, key: detail })).collect();
        object["not_read"] =
            self.not_read.iter().map(|(fact, meant)| json!({ "fact": fact, "suggestions": meant })).collect();
        object
    }
}
