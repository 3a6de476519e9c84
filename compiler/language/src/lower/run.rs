//! The steps from a ruleset's main files to its model.

use effects_core::diagnostic::Report;
use effects_core::model::Model;
use effects_core::source::{FileId, Sources};

use super::checker::Checker;
use crate::files::Files;
use crate::swallowed_line;
use crate::syntax::File;

/// The language's name, as the `dialect` option spells it.
pub const DIALECT: &str = "rules";

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether the spreadsheets of tests are read. Otherwise such a test has no runs.
    pub reads_test_rows: bool,
}

#[derive(Debug)]
pub struct Lowered {
    /// A mistake leaves an error in it, and the rest stays. It is yet to pass the checks of every dialect.
    pub model: Model,
    /// Each comes after those that it uses.
    pub files: Vec<File>,
}

/// Lowers the ruleset that a file would be if it used each of `mains`.
pub fn lower(sources: &mut Sources, mains: &[FileId], options: Options, report: &mut Report) -> Lowered {
    let files = Files::read(sources, mains, report);
    let mut checker = Checker::new(sources, &files);
    let declared = checker.gather();

    let kinds = checker.declare_kinds(&declared.kinds);
    checker.declare_clocks(&declared.clocks);
    checker.check_withs(&declared.withs);
    let items = checker.declare_items(&declared.items);
    checker.declare_groups(&declared.groups);
    checker.lower_lets(&items.lets);

    checker.fill_attributes(kinds);
    checker.replace_attributes(&declared.new_attributes);
    checker.fill_tables(&items.tables);
    checker.fill_defaults(&items.facts);
    checker.lower_bases(&items.effects);
    checker.lower_rules(&declared.rules);
    checker.lower_modifiers(&items.modifiers);
    checker.lower_tests(&declared.tests, options.reads_test_rows);
    checker.check_overruled(&declared.overruled);

    let model = Model { dialect: DIALECT, has_formulas: true, requires_all_facts: true, ..checker.finish(report) };
    swallowed_line::check(&files.trees, &model, report);
    Lowered { model, files: files.trees }
}
