//! Analyses a ruleset, and hands it to the side that knows its syntax.

use std::path::Path;

use effects_compiler::options::Options;

use crate::snapshot::Snapshot;
use crate::{rules, sections};

/// The ruleset at `path`, as `effects check` sees it.
pub fn open(path: &Path, options: &Options) -> Box<dyn Snapshot> {
    let analysis = effects_audit::analyse(path, options);
    if analysis.trees.is_empty() {
        sections::snapshot(analysis, &options.memory)
    } else {
        rules::snapshot(analysis, path, options)
    }
}
