//! The one lint about how a `.rules` file is laid out.

use std::collections::HashSet;

use effects_core::diagnostic::{Lint, Problem, Report};
use effects_core::model::Model;

use crate::syntax::{Clause, Declared, File, Formula, Line, Shape};

pub static LINT: Lint = Lint {
    name: "swallowed_line",
    summary: "a line that is read as the rest of an unfinished one above it",
    explanation: "Line breaks mean nothing. So a line that stops at `when`, `and` or an operator goes on with the next, \
                  which then changes no effect of its own. If it is meant to go on, indent the rest.",
    bad: "fact Level: 1..60\neffect Armor\neffect Speed\n\nrule Plate {\n  Armor +5 when Level >\n  Speed -1\n}\n",
    good: "fact Level: 1..60\neffect Armor\neffect Speed\n\nrule Plate {\n  Armor +5 when Level > 9\n  Speed -1\n}\n",
};

pub(crate) fn check(files: &[File], model: &Model, report: &mut Report) {
    let effects: HashSet<_> = model.effects.iter().map(|effect| effect.name.rule_name.as_str()).collect();
    for file in files {
        let mut check_line = |line: &Line| report.extend(find(line, &file.code, &effects));
        for (declaration, _) in file.each_declaration() {
            match &declaration.declared {
                Declared::Rule(rule) => rule.lines.iter().for_each(&mut check_line),
                Declared::Modifier(modifier) => {
                    for (clause, _) in &modifier.clauses {
                        if let Clause::Line(line) = clause {
                            check_line(line);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

/// An effect and an operator within `line` that stand as a line of their own would: at the same indentation.
fn find(line: &Line, code: &str, effects: &HashSet<&str>) -> Option<Problem> {
    if !code[line.span.range()].contains('\n') {
        return None;
    }
    let (own, mut found) = (indentation(code, line.span.range().start)?, None);
    let mut visit = |part: &Formula| {
        let range = part.span.range();
        if let Shape::Name(name, _) = &part.shape
            && effects.contains(name.text.as_str())
            && indentation(code, range.start) == Some(own)
            && code[range.end..].trim_start_matches([' ', '\t']).starts_with(['+', '-', '*', '='])
        {
            found = found.or(Some(name.span));
        }
    };
    [&line.value].into_iter().chain(&line.when).for_each(|formula| formula.walk(&mut visit));
    let problem = Problem::lint(&LINT, found?, "this is no line of its own: it is read as a part of the one above");
    Some(problem.help("finish the line above; or, if this is the rest of it, indent this"))
}

/// The blanks before `offset`, if nothing else is before it on its line.
fn indentation(code: &str, offset: usize) -> Option<&str> {
    let before = code[..offset].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then(|| &code[before.len()..offset])
}
