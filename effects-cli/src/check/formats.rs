//! The three ways in which `effects check` prints what it found.

use std::collections::BTreeSet;

use effects_compiler::diagnostic::Problem;
use effects_compiler::source::{Sources, Span};
use effects_compiler::text::printable;
use serde_json::{Value, json};

use super::Findings;
use super::fix::{Fixed, is_fixable};
use crate::output::{BAD, FAINT, GOOD, HEADING, Output, PLAIN};
use crate::wording::count;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people, with the lines in question
    Text,
    /// One JSON object, on one line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Format {
    pub(super) fn write(self, findings: &Findings, output: &mut Output) {
        match self {
            Self::Text => text(findings, output),
            Self::Json => output.verbatim(&format!("{}\n", json(findings))),
            Self::Github => github(findings, output),
        }
    }
}

fn text(findings: &Findings, output: &mut Output) {
    for Fixed { message, file, line, column, before, after } in &findings.fixed {
        output.line(HEADING, format!("fixed {file}:{line}:{column}: {message}"));
        for (style, sign, lines) in [(BAD, '-', before), (GOOD, '+', after)] {
            lines.lines().for_each(|line| output.line(style, format!("{sign} {}", line.replace('\t', "    "))));
        }
        output.gap();
    }
    for (problem, sources) in findings.problems() {
        output.verbatim(&format!("{}\n\n", problem.render(sources, true)));
    }
    let kinds = findings.analyses.iter().flat_map(|analysis| &analysis.model).flat_map(|model| &model.kinds);
    let unchecked = kinds.filter(|kind| kind.is_inferred && !kind.values.is_empty());
    let unchecked = Vec::from_iter(unchecked.map(|kind| &*kind.name.rule_name).collect::<BTreeSet<_>>()).join(", ");
    if !unchecked.is_empty() {
        output
            .line(FAINT, format!("Any name passes for these kinds, because their files were not found: {unchecked}."));
    }
    let summary = match findings.counts() {
        [0, 0] => "no mistakes".to_owned(),
        [0, warnings] => count(warnings, "warning"),
        [errors, 0] => count(errors, "error"),
        [errors, warnings] => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
    };
    let fixable = findings.problems().filter(|(problem, sources)| is_fixable(problem, sources)).count();
    let hint = if fixable > 0 { format!("; `--fix` can mend {fixable}") } else { String::new() };
    let models = findings.analyses.iter().map(|analysis| analysis.sound_model().ok());
    let rules: Option<usize> = models.map(|model| Some(model?.rules.len())).sum();
    let has_formulas = findings.analyses.iter().flat_map(|analysis| &analysis.model).all(|model| model.has_formulas);
    let noun = if has_formulas { "line" } else { "rule" };
    let extent = rules.map(|rules| format!(" in {}", count(rules, noun))).unwrap_or_default();
    output.line(PLAIN, format!("Found {summary}{extent}{hint}."));
    let left_out: BTreeSet<_> = findings.analyses.iter().filter_map(|analysis| analysis.unchecked.as_deref()).collect();
    if !left_out.is_empty() {
        output.line(PLAIN, Vec::from_iter(left_out).join(" "));
    }
}

fn json(findings: &Findings) -> Value {
    let [errors, warnings] = findings.counts();
    let fixed = findings.fixed.iter().map(|Fixed { message, file, line, column, .. }| {
        json!({ "message": printable(message), "file": printable(file), "line": line, "column": column })
    });
    json!({
        "errors": errors,
        "warnings": warnings,
        "diagnostics": findings.problems().map(|(problem, sources)| diagnostic(problem, sources)).collect::<Value>(),
        "fixed": fixed.collect::<Value>(),
    })
}

fn diagnostic(problem: &Problem, sources: &Sources) -> Value {
    let placed = |span: Option<Span>, message: &str| {
        let [start, end] =
            [span, span.map(Span::end)].map(|span| span.map(|span| sources[span.file].line_and_column(span)));
        json!({
            "message": printable(message),
            "file": span.map(|span| printable(&sources[span.file].shown)),
            "line": start.map(|start| start.0),
            "column": start.map(|start| start.1),
            "end_line": end.map(|end| end.0),
            "end_column": end.map(|end| end.1),
        })
    };
    let mut object = placed(problem.span, &problem.message);
    object["level"] = level(problem).into();
    object["lint"] = problem.lint.map(|lint| lint.name).into();
    object["related"] = problem.related.iter().map(|(span, label)| placed(Some(*span), label)).collect();
    object["notes"] = problem.notes.iter().map(|note| printable(note)).collect();
    object["help"] = problem.help.as_deref().map(printable).into();
    object["fixable"] = is_fixable(problem, sources).into();
    object
}

fn github(findings: &Findings, output: &mut Output) {
    for Fixed { message, file, line, column, .. } in &findings.fixed {
        let (file, message) = (property(file), escaped(message));
        output.line(PLAIN, format!("::notice file={file},line={line},col={column},title=fixed::{message}"));
    }
    for (problem, sources) in findings.problems() {
        let mut properties = Vec::new();
        if let Some(span) = problem.span {
            let (line, column) = sources[span.file].line_and_column(span);
            properties.push(format!("file={},line={line},col={column}", property(&sources[span.file].shown)));
        }
        properties.push(format!("title={}", problem.lint.map_or("effects", |lint| lint.name)));
        let mut lines = vec![problem.message.clone()];
        let related = problem.related.iter();
        lines.extend(related.map(|(span, label)| format!("{}: {label}", crate::input::place(sources, *span))));
        lines.extend(problem.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(problem.help.iter().map(|help| format!("help: {help}")));
        let message = lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("%0A");
        output.line(PLAIN, format!("::{} {}::{message}", level(problem), properties.join(",")));
    }
}

fn level(problem: &Problem) -> &'static str {
    if problem.is_error { "error" } else { "warning" }
}

/// Line ends are spelt out by the output, so only GitHub's own escape is left to escape.
fn escaped(text: &str) -> String {
    text.replace('%', "%25")
}

fn property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}
