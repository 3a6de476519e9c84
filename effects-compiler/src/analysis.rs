//! Runs the stages up to the checked model.

use std::collections::HashMap;
use std::path::Path;

use crate::diagnostic::{LintLevel, Problem, Report};
use crate::dialect::Kept;
use crate::error::{Diagnostic, Error};
use crate::language::syntax::File;
use crate::levels::Levels;
use crate::limits::MAX_ERRORS;
use crate::model::{Expr, Model};
use crate::options::Options;
use crate::plan::Questions;
use crate::source::Sources;
use crate::{check, front_end, language, lints, testing};

pub use crate::front_end::dialect_names;

/// A ruleset's meaning and its mistakes. Broken input is ordinary, so it has both.
#[derive(Debug)]
pub struct Analysis {
    pub sources: Sources,
    /// `None` if the ruleset or its dialect was not found. A mistake leaves an error node in it.
    pub model: Option<Model>,
    /// The plan of a `.rules` file, which is made here because it has limits of its own.
    pub questions: Option<Questions>,
    /// The syntax of each `.rules` file. There are none in the other dialects.
    pub trees: Vec<File>,
    /// In the order of the files, with the lints' levels applied.
    pub problems: Vec<Problem>,
    /// A sentence on what an audit did not check.
    pub unchecked: Option<String>,
}

/// What an audit goes on from.
pub struct Lowered<'a> {
    pub sources: &'a mut Sources,
    pub model: &'a Model,
    pub kept: Kept,
    pub report: &'a mut Report,
}

/// Further checks, which give a sentence on what they left out.
pub type Audit<'a> = &'a mut dyn FnMut(Lowered<'_>) -> Option<String>;

impl Analysis {
    /// Reads, lowers and checks the ruleset at `path`, a file or a folder.
    #[must_use]
    pub fn new(path: &Path, options: &Options) -> Self {
        Self::run(path, options, None)
    }

    /// The same, with further checks whose findings get their levels like any others.
    #[must_use]
    pub fn audited(path: &Path, options: &Options, audit: Audit<'_>) -> Self {
        Self::run(path, options, Some(audit))
    }

    fn run(path: &Path, options: &Options, audit: Option<Audit<'_>>) -> Self {
        let mut sources = Sources::with_memory(&options.base, &options.memory);
        if options.shows_absolute_paths {
            sources.show_absolute_paths();
        }
        let mut report = Report::default();
        let levels = lint_levels(options, &mut report);
        let mut kept = audit.is_some().then(Kept::default);
        let (mut model, trees) = front_end::lower(path, options, &mut sources, kept.as_mut(), &mut report);
        if let Some(model) = &mut model {
            check::check(model, &mut report);
        }
        let unchecked = match (audit, &model, kept) {
            (Some(audit), Some(model), Some(kept)) if !report.is_refused() => {
                audit(Lowered { sources: &mut sources, model, kept, report: &mut report })
            }
            _ => None,
        };
        let is_planned = |model: &&Model| model.dialect == language::DIALECT && !options.skips_plan;
        let questions = model.as_ref().filter(is_planned).map(|model| plan(model, &mut report));
        let comments = Levels::read(&sources, &trees, &mut report);
        let mut problems = report.finish();
        problems.retain_mut(|problem| {
            let level = comments.level_of(problem).or_else(|| levels.get(problem.lint?.name).copied());
            problem.is_error |= level == Some(LintLevel::Deny);
            level != Some(LintLevel::Allow)
        });
        cap_findings(&mut problems);
        for problem in &mut problems {
            problem.note_likely_causes(&sources);
        }
        Self { sources, model, questions, trees, problems, unchecked }
    }

    /// The model, unless there is an error.
    pub fn sound_model(&self) -> Result<&Model, Error> {
        let is_sound = !self.problems.iter().any(|problem| problem.is_error);
        self.model.as_ref().filter(|_| is_sound).ok_or_else(|| Error::new(self.diagnostics(), &self.sources))
    }

    #[must_use]
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.problems.iter().map(|problem| Diagnostic::new(problem, &self.sources)).collect()
    }
}

/// The rows of each test of a `.rules` file. The tests that a build script wrote call this when they run.
pub fn test_rows(manifest_dir: &str, ruleset: &str, data_dirs: &[&str]) -> Result<Vec<String>, Error> {
    let options = Options {
        data_dirs: data_dirs.iter().map(Into::into).collect(),
        dialect: Some(language::DIALECT.to_owned()),
        reads_test_rows: true,
        skips_plan: true,
        ..Options::for_crate(manifest_dir.into())
    };
    let analysis = Analysis::new(ruleset.as_ref(), &options);
    let model = analysis.sound_model()?;
    Ok(model.tests.iter().map(|test| testing::rows_of(model, test)).collect())
}

/// Past a limit, it is the plan of effects without formulas, so that a macro can still give their types.
fn plan(model: &Model, report: &mut Report) -> Questions {
    Questions::new(model).unwrap_or_else(|problem| {
        report.push(*problem);
        let mut bare = Model { rules: Vec::new(), ..model.clone() };
        bare.effects.iter_mut().for_each(|effect| effect.base = Expr::error(None));
        Questions::new(&bare).expect("nothing is left to unroll")
    })
}

/// Drops the lints' findings past the limit. Those denied and those that warn are counted apart.
fn cap_findings(problems: &mut Vec<Problem>) {
    for (is_error, what) in [(true, "denied lints"), (false, "warnings")] {
        let mut count = 0;
        problems.retain(|problem| {
            let counts = problem.lint.is_some() && problem.is_error == is_error;
            count += usize::from(counts);
            !counts || count <= MAX_ERRORS
        });
        if count > MAX_ERRORS {
            let problem = Problem::error(None, format!("only the first {MAX_ERRORS} of {count} {what} are shown"));
            problems.push(Problem { is_error, ..problem.help("mend or allow these, and run again") });
        }
    }
}

fn lint_levels(options: &Options, report: &mut Report) -> HashMap<&'static str, LintLevel> {
    let mut levels = HashMap::new();
    for (name, level) in &options.levels {
        if let Some(lint) = lints::find(name) {
            levels.insert(lint.name, *level);
        } else if name == "warnings" {
            levels.extend(lints::LINTS.iter().map(|lint| (lint.name, *level)));
        } else {
            report.push(Problem::unknown("lint", name, None, lints::LINTS.iter().map(|lint| lint.name)));
        }
    }
    levels
}
