//! Each lint's examples and fixtures.
//!
//! A fixture is a file or folder of `tests/lints` that is named after its lint, with any `-variant`.
//! The lint must be reported on each line that ends in `;~` or `#~`, and nothing may be reported elsewhere.

use std::collections::BTreeSet;
use std::fs;

use effects_compiler::limits::MANY_RULES;
use effects_compiler::lints::LINTS;
use effects_compiler::options::Options;

use crate::{HEADER, Sandbox, files_in};

/// It takes too many rules to show.
const WITHOUT_EXAMPLE: &str = "many_rules";

#[test]
fn each_fixture_has_its_hits_and_no_others() {
    let mut untested: BTreeSet<_> =
        LINTS.iter().map(|lint| lint.name).filter(|name| *name != WITHOUT_EXAMPLE).collect();
    for entry in fs::read_dir("tests/lints").unwrap() {
        let path = entry.unwrap().path();
        let lint = path.file_name().unwrap().to_str().unwrap().split(['-', '.']).next().unwrap();
        let analysis = effects_audit::analyse(&path, &Options { searches_parent: true, ..Options::default() });
        let mut marked = Vec::new();
        for file in analysis.sources.files() {
            let lines = (1..).zip(file.text.lines()).filter(|(_, line)| line.ends_with(";~") || line.ends_with("#~"));
            marked.extend(lines.map(|(number, _)| (Some(&*file.shown), Some(number), Some(lint))));
        }
        let diagnostics = analysis.diagnostics();
        let reported: Vec<_> = diagnostics.iter().map(|each| (each.file(), each.line(), each.lint())).collect();
        let rendered: Vec<_> = diagnostics.iter().map(ToString::to_string).collect();
        assert!(!marked.is_empty() && reported == marked, "{}:\n{}", path.display(), rendered.join("\n"));
        untested.remove(lint);
    }
    assert!(untested.is_empty(), "these have no fixture: {untested:?}");
}

#[test]
fn each_bad_example_raises_its_lint_and_each_good_one_nothing() {
    for lint in LINTS.iter().filter(|lint| lint.name != WITHOUT_EXAMPLE) {
        let main = if lint.has_formulas() { "main.rules" } else { "effects.ruleset" };
        assert_eq!(lints_of(main, lint.bad), [lint.name], "{}", lint.bad);
        assert_eq!(lints_of(main, lint.good), [""; 0], "{}", lint.good);
    }
}

#[test]
fn many_rules_starts_just_past_its_limit() {
    let rules = |count| {
        let rows: Vec<_> = (1..=count).map(|value| format!("\"Tax_Bonus\", {value}")).collect();
        format!("[building_a]\nname = \"A\"\neffect = {{ \"name\", \"value\"\n{}\n}}\n", rows.join("\n"))
    };
    assert_eq!(lints_of("effects.ruleset", &rules(MANY_RULES)), [""; 0]);
    assert_eq!(lints_of("effects.ruleset", &rules(MANY_RULES + 1)), [WITHOUT_EXAMPLE]);
}

fn lints_of(main: &str, example: &str) -> Vec<&'static str> {
    let sandbox = Sandbox::with(&[(main, HEADER)]);
    for (file, text) in files_in(main, example) {
        sandbox.write(file, text.as_bytes());
    }
    let analysis = effects_audit::analyse(&sandbox.path(main), &Options::default());
    analysis.problems.iter().map(|problem| problem.lint.map_or("error", |lint| lint.name)).collect()
}
