//! One of the two rulesets: a path on disk, or a path in a revision of git.

use std::path::{Path, PathBuf};

use anyhow::Context;
use effects_audit::inventory::Contents;
use effects_compiler::options::Options;

use super::git::Revision;
use crate::input::Ruleset;
use crate::output;

pub struct Operand {
    pub path: PathBuf,
    revision: Option<Revision>,
}

pub struct Opened {
    pub revision: Option<String>,
    pub ruleset: Ruleset,
    /// Read apart from `ruleset`, so that no mistake that only these files have can refuse it.
    pub contents: Option<Contents>,
}

impl Operand {
    /// A path that exists is that path. Anything else may be `REVISION:PATH`, or a revision of `default_path`.
    pub fn parse(typed: &Path, default_path: Option<&Path>) -> anyhow::Result<Self> {
        let text = typed.to_str().filter(|_| !typed.exists() && !typed.is_absolute());
        let find =
            |name, near| Revision::find(name, near).with_context(|| format!("cannot find `{}`", typed.display()));
        let (path, revision) = match (text.and_then(|text| text.split_once(':')), text.zip(default_path)) {
            (Some((name, path)), _) => {
                // As in git, a path starts at the repository's top unless it starts with a dot.
                let is_from_here = Path::new(path).starts_with(".") || Path::new(path).starts_with("..");
                let revision = find(name, default_path.filter(|_| !is_from_here).unwrap_or(Path::new(".")))?;
                (if is_from_here { path.into() } else { revision.root.join(path) }, Some(revision))
            }
            (None, Some((name, path))) => (path.to_owned(), Some(find(name, path)?)),
            (None, None) => (typed.to_owned(), None),
        };
        Ok(Self { path, revision })
    }

    pub fn open(self, mut options: Options) -> anyhow::Result<Opened> {
        let Some(mut revision) = self.revision else {
            let ruleset = Ruleset::open(&self.path, &options)?;
            let contents = (!ruleset.model.has_formulas).then(|| Contents::read(&self.path, &options));
            return Ok(Opened { revision: None, ruleset, contents });
        };
        options.memory.hidden_folder = Some(revision.root.clone());
        // Each reading tells which files it missed, and those may name further ones.
        let mut is_first = true;
        let contents = loop {
            let contents = Contents::read(&self.path, &options);
            let mut wanted: Vec<_> = contents.sources.missing_paths().map(Path::to_owned).collect();
            if let Some(ruleset) = wanted.first().filter(|_| std::mem::take(&mut is_first)) {
                wanted.extend(revision.rules_files(ruleset)?);
            }
            if !revision.fetch(wanted, &mut options.memory)? {
                break contents;
            }
        };
        let ruleset = Ruleset::open(&self.path, &options)
            .inspect_err(|_| output::complain(&format!("cannot read the ruleset as it is in `{}`", revision.name)))?;
        Ok(Opened { revision: Some(revision.name), ruleset, contents: Some(contents) })
    }
}
