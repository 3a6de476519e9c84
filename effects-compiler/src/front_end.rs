//! Finds a ruleset's main file, and hands it to the front end of its syntax.

#![allow(clippy::result_large_err, reason = "a problem is rare, and is reported as soon as it is made")]

use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, Report, quoted_list};
use crate::language::syntax::File;
use crate::model::Model;
use crate::options::{Options, Syntax};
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
    kept: Option<&mut dialect::Kept>,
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
    let Ok(syntax) = syntax_of(&sources[main], options).map_err(|problem| report.push(*problem)) else {
        return (None, Vec::new());
    };
    if syntax == Syntax::Sections {
        if !options.mods.is_empty() {
            report.push(Problem::error(None, "only a `.rules` ruleset takes mods").help("name one ruleset"));
        }
        return (dialect::lower(sources, main, chosen, options.searches_parent, kept, report), Vec::new());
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

/// A section file may have any name, even one that ends in `.rules`. So may a `.rules` file whose dialect is known.
fn syntax_of(file: &SourceFile, options: &Options) -> Result<Syntax, Box<Problem>> {
    let has_line = |start: &str| file.text.lines().any(|line| line.trim_start().starts_with(start));
    let has_extension = |wanted: &str| file.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let (is_named_rules, has_datafile) = (language::is_rules_file(&file.path), has_line("[datafile]"));
    if (has_extension("csv") || has_extension("tsv")) && options.dialect.is_none() && !has_line("[") && !has_line("*") {
        let problem = Problem::error(None, format!("`{}` is a spreadsheet, and no ruleset", file.shown));
        return Err(Box::new(problem.help("name the `.rules` file that reads it, or the folder of that file")));
    }
    let is_language = match (&options.dialect, options.built_from) {
        (Some(chosen), _) if chosen.eq_ignore_ascii_case(language::DIALECT) => true,
        // A build passes on the dialect that it was told, whatever the file is.
        (Some(_), Some(Syntax::Sections)) => is_named_rules && !has_line("[") && !has_line("*include"),
        (Some(_), _) => false,
        (None, Some(Syntax::Language)) => !has_datafile && !has_extension("ruleset"),
        (None, _) => is_named_rules && !has_datafile,
    };
    let syntax = if is_language { Syntax::Language } else { Syntax::Sections };
    if options.built_from.is_none_or(|built| built == syntax) {
        return Ok(syntax);
    }
    let (own, built) = if is_language { ("rules", "ruleset") } else { ("ruleset", "rules") };
    let message = format!("`{}` is a `.{own}` file, and this game was built from a `.{built}` file", file.shown);
    let help = format!("load a `.{built}` file; for this one, a rebuild is needed");
    Err(Box::new(Problem::error(None, message).help(help)))
}
