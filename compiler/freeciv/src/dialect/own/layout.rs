//! Sorts a file's sections by what they declare, and checks its header.

use std::collections::HashMap;

use super::form::Form;
use crate::dialect::context::Context;
use crate::dialect::names::{Names, Origin};
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, Report, closest};
use effects_core::source::Span;

/// What `options` says in this dialect.
pub(super) const OPTION: &str = "+effects-1";

const PREFIXES: [&str; 5] = ["kind", "fact", "effect", "condition", "rule"];

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub(super) kinds: Vec<&'a Section>,
    pub(super) facts: Vec<&'a Section>,
    pub(super) effects: Vec<&'a Section>,
    pub(super) conditions: Vec<&'a Section>,
    pub(super) rules: Vec<&'a Section>,
    /// Whether an error has cost it sections, so that what it lacks is no further news.
    is_damaged: bool,
}

impl<'a> Layout<'a> {
    /// `is_whole` tells whether every included file was read.
    pub(super) fn new(document: &'a Document, is_whole: bool, context: &mut Context<'_>) -> Self {
        let report = &mut *context.report;
        let mut layout = Self { is_damaged: !is_whole, ..Self::default() };
        let mut seen = HashMap::new();
        let mut has_header = context.is_chosen;
        for section in &document.sections {
            // Each file may have a header of its own.
            if section.name == "datafile" {
                check_header(section, report);
                has_header = true;
            } else if let Some(first) = seen.insert(&section.name, section.span) {
                // The very same section comes again when two mods both include the game's rules.
                if first != section.span {
                    report.push(repeated(section, first));
                    layout.is_damaged = true;
                }
            } else if let Some(list) = layout.list_for(&section.name) {
                list.push(section);
            } else {
                report.push(unknown(section));
                layout.is_damaged = true;
            }
        }
        if !has_header && !report.has_errors() {
            let problem = Problem::error(Span::new(context.main, 0..0), "this ruleset does not give its version");
            report.push(problem.help(format!("start it with `[datafile]` and `options = \"{OPTION}\"`")));
        }
        layout
    }

    /// An empty list for the names that some of the sections declare.
    pub(super) fn names(&self, what: &str, remedy: impl Into<String>) -> Names {
        let mut names = Names::new(what, remedy);
        if self.is_damaged {
            names.set_origin(Origin::Damaged);
        }
        names
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    fn list_for(&mut self, section_name: &str) -> Option<&mut Vec<&'a Section>> {
        let (prefix, _) = section_name.split_once('_')?;
        let lists = [&mut self.kinds, &mut self.facts, &mut self.effects, &mut self.conditions, &mut self.rules];
        PREFIXES.into_iter().zip(lists).find(|(known, _)| *known == prefix).map(|(_, list)| list)
    }
}

fn check_header(section: &Section, report: &mut Report) {
    let form = Form::new(section, &["options", "description"], &[], report);
    form.texts("description", report);
    if let Some(options) = form.required_text("options", OPTION, report).filter(|options| options.text.trim() != OPTION)
    {
        let problem = Problem::error(options.span, format!("unknown options `{}`", options.text));
        report.push(problem.help(format!("write `options = \"{OPTION}\"`")));
    }
}

fn repeated(section: &Section, first: Span) -> Problem {
    let problem = Problem::error(section.span, format!("there are two sections called `{}`", section.name));
    problem.related(first, "the other one").help(if section.name.starts_with("rule_") {
        format!("rename this one; to take the other's place, add `replaces = \"{}\"`", section.name)
    } else {
        "rename one of them".to_owned()
    })
}

fn unknown(section: &Section) -> Problem {
    let problem = Problem::error(section.span, format!("unknown section `{}`", section.name));
    let (prefix, rest) = section.name.split_once(['_', '-', '.', ' ']).unwrap_or((&section.name, "name"));
    match (closest(&section.name, ["datafile"]), closest(prefix, PREFIXES)) {
        (Some(header), _) => problem.did_you_mean(header),
        (None, Some(prefix)) => problem.help(format!("did you mean `{prefix}_{rest}`?")),
        (None, None) => problem.help("start its name with `kind_`, `fact_`, `effect_`, `condition_` or `rule_`"),
    }
}
