//! Finds a ruleset's main file, and hands it to the front end of its syntax.

#![allow(clippy::result_large_err, reason = "a problem is rare, and is reported as soon as it is made")]

use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, Report, quoted_list};
use crate::language::syntax::File;
use crate::model::Model;
use crate::options::Options;
use crate::source::{FileId, ReadError, SourceFile, Sources};
use crate::{dialect, language};

/// Every dialect's name, as the `dialect` option spells it.
pub fn dialect_names() -> impl Iterator<Item = &'static str> {
    dialect::names().chain([language::DIALECT])
}

/// The model, unless the ruleset or its dialect was not found, and the trees of any `.rules` files.
pub(crate) fn lower(
    path: &Path,
    options: &Options,
    sources: &mut Sources,
    report: &mut Report,
) -> (Option<Model>, Vec<File>) {
    for folder in options.data_dirs.iter().map(|folder| options.base.join(folder)) {
        if let Err(error) = sources.add_data_dir(&folder) {
            report
                .push(Problem::unreadable(None, &sources.shown(&folder), &error).note("it is given as a data folder"));
        }
    }
    let Ok(main) = open(path, options, sources).map_err(|problem| report.push(problem)) else {
        return (None, Vec::new());
    };
    let chosen = options.dialect.as_deref();
    if let Some(chosen) = chosen.filter(|chosen| !dialect_names().any(|name| name.eq_ignore_ascii_case(chosen))) {
        let help = format!("use {}", quoted_list(dialect_names()));
        report.push(Problem::error(None, format!("unknown dialect `{chosen}`")).help(help));
        return (None, Vec::new());
    }
    if !chosen.map_or_else(|| is_in_language(&sources[main]), |chosen| chosen.eq_ignore_ascii_case(language::DIALECT)) {
        if !options.mods.is_empty() {
            report.push(Problem::error(None, "only a `.rules` ruleset takes mods").help("name one ruleset"));
        }
        return (dialect::lower(sources, main, chosen, options.searches_parent, report), Vec::new());
    }
    let mut mains = vec![main];
    for path in &options.mods {
        mains.extend(
            sources.open_further(|sources| open(path, options, sources)).map_err(|problem| report.push(problem)),
        );
    }
    let lowered =
        language::lower(sources, &mains, language::Options { reads_test_rows: options.reads_test_rows }, report);
    ((!report.is_refused()).then_some(Model { pins_dialect: chosen.is_some(), ..lowered.model }), lowered.files)
}

fn open(path: &Path, options: &Options, sources: &mut Sources) -> Result<FileId, Problem> {
    let mut candidates: Vec<PathBuf> = vec![options.base.join(path)];
    if options.tries_rulesets_folder && path.is_relative() {
        candidates.push(options.base.join("rulesets").join(path));
    }
    sources.open_ruleset(&candidates).or_else(|error| {
        let may_be_folder = matches!(error, ReadError::NoRulesFile | ReadError::Missing { .. });
        let found = may_be_folder.then(|| language::main_of_folder(sources, &candidates)).flatten();
        found.unwrap_or_else(|| Err(Problem::unreadable(None, &sources.shown(path), &error)))
    })
}

/// A section file may have any name, even one that ends in `.rules`.
fn is_in_language(file: &SourceFile) -> bool {
    let is_section_file = || file.text.lines().any(|line| line.trim_start().starts_with("[datafile]"));
    language::is_rules_file(&file.path) && !is_section_file()
}
