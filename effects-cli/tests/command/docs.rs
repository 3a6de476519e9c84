//! The manual's pages. `TRYCMD=overwrite SNAPSHOTS=overwrite cargo test -p effects-cli` rewrites them.

use std::fmt::Write;

use effects_compiler::lints::LINTS;

#[test]
fn the_examples_of_the_command_are_true() {
    let cases = trycmd::TestCases::new();
    for page in ["command", "designers", "freeciv", "freeciv-checks", "totals"] {
        cases.case(format!("../docs/{page}.md"));
    }
}

#[test]
fn the_page_of_lints_is_the_registry() {
    let mut lints = LINTS.to_vec();
    lints.sort_by_key(|lint| lint.name);
    let mut page = "<!-- Generated from the lints themselves: SNAPSHOTS=overwrite cargo test -p effects-cli -->\n\n\
                    # Lints\n\n\
                    A lint is a mistake that a ruleset can live with. The macro, the build script and `effects check` all\n\
                    report them, as warnings unless [an option or a comment](command.md#check) says otherwise.\n\n\
                    | Lint | Finds |\n| --- | --- |\n"
        .to_owned();
    for lint in &lints {
        writeln!(page, "| [`{0}`](#{0}) | {1} |", lint.name, lint.summary).unwrap();
    }
    for lint in &lints {
        writeln!(page, "\n## {}\n\n{}", lint.name, textwrap::fill(lint.explanation, 120)).unwrap();
        let syntax = if lint.has_formulas() { "text" } else { "ini" };
        for (title, example) in [("Bad", lint.bad), ("Good", lint.good)] {
            if !example.is_empty() {
                writeln!(page, "\n{title}:\n\n```{syntax}\n{}\n```", example.trim_end()).unwrap();
            }
        }
    }
    snapbox::assert_data_eq!(page, snapbox::file!["../../../docs/lints.md"].raw());
}
