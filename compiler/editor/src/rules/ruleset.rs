//! What is kept of an analysis.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use effects_core::diagnostic::Problem;
use effects_core::model::{Item, KindId, Model};
use effects_core::source::{FileId, Sources};
use effects_language::Superseded;
use effects_language::syntax::File;

pub(super) struct Ruleset {
    pub(super) sources: Sources,
    /// Its usages and variables include those of declarations that were replaced or removed.
    pub(super) model: Arc<Model>,
    pub(super) trees: Vec<File>,
    pub(super) problems: Vec<Problem>,
    /// What was analysed, and how.
    pub(super) path: PathBuf,
    pub(super) options: Options,
    items: OnceLock<HashMap<String, Item>>,
}

impl Ruleset {
    pub(super) fn new(analysis: Analysis, path: &Path, options: &Options) -> Self {
        let Analysis { mut sources, model, trees, problems, .. } = analysis;
        let model = model.map(|mut model| {
            let superseded = Superseded::find(&mut sources, &trees, &model, options.reads_test_rows);
            model.usages.extend(superseded.usages);
            model.variables.extend(superseded.variables);
            model
        });
        let (path, options) = (path.to_owned(), options.clone());
        Self {
            sources,
            model: Arc::new(model.unwrap_or_default()),
            trees,
            problems,
            path,
            options,
            items: OnceLock::new(),
        }
    }

    /// A spreadsheet has none.
    pub(super) fn tree(&self, file: FileId) -> Option<&File> {
        self.trees.iter().find(|tree| tree.id == file)
    }

    /// The mistakes that leave something out of the model, which a denied lint does not.
    pub(super) fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error && problem.lint.is_none())
    }

    pub(super) fn item(&self, name: &str) -> Option<Item> {
        let all = || self.model.items().map(|item| (self.model.name_of(item).rule_name.clone(), item)).collect();
        self.items.get_or_init(all).get(name).copied()
    }

    pub(super) fn kind(&self, name: &str) -> Option<KindId> {
        self.model.kind_ids().find(|&kind| self.model[kind].name.rule_name == name)
    }
}
