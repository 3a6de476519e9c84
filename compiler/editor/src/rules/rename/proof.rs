//! Analyses the ruleset as some edits would leave it.
//!
//! So a rename need not know the rules on names. It catches a clash in any set of names or in Rust, and a name that
//! would hide another, or make one unclear.

use std::collections::{BTreeMap, HashMap};

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use effects_core::source::{Edit, FileId};

use crate::rules::index::Index;
use crate::rules::ruleset::Ruleset;

/// Fails unless the edits add no error, and every name still means what it did.
pub(super) fn prove<'e>(ruleset: &Ruleset, index: &Index, edits: impl Iterator<Item = &'e Edit>) -> Result<(), String> {
    let edited = edited(ruleset, edits);
    if edited.errors().count() > ruleset.errors().count() {
        let is_new = |message: &&String| ruleset.errors().all(|old| old.message != **message);
        let message = edited.errors().map(|error| &error.message).find(is_new);
        return Err(format!("With that name, {}.", message.map_or("there would be more mistakes", String::as_str)));
    }
    let (before, after) = (pattern(index), pattern(&Index::new(&edited)));
    if before == after {
        return Ok(());
    }
    let first = before.iter().zip(&after).take_while(|(before, after)| before == after).count();
    let place = index.mentions.iter().chain(&index.left_out).nth(first).map(|mention| {
        let file = &ruleset.sources[mention.span.file];
        format!(" in line {} of `{}`", file.line(mention.span), file.shown)
    });
    Err(format!("With that name, a name{} would mean something else.", place.unwrap_or_default()))
}

fn edited<'e>(ruleset: &Ruleset, edits: impl Iterator<Item = &'e Edit>) -> Ruleset {
    let mut by_file: BTreeMap<FileId, Vec<&Edit>> = ruleset.sources.ids().map(|file| (file, Vec::new())).collect();
    edits.for_each(|edit| by_file.entry(edit.span.file).or_default().push(edit));
    let mut options = Options { skips_plan: true, ..ruleset.options.clone() };
    for (file, mut edits) in by_file {
        let (file, mut text, mut copied) = (&ruleset.sources[file], String::new(), 0);
        edits.sort_by_key(|edit| edit.span);
        for Edit { span, replacement } in edits {
            text.extend([&file.text[copied.min(span.range().start)..span.range().start], replacement]);
            copied = span.range().end;
        }
        text += &file.text[copied..];
        options.memory.insert(&file.path, text.as_bytes());
    }
    Ruleset::new(Analysis::new(&ruleset.path, &options), &ruleset.path, &options)
}

/// For each mention, the first that means the same. It does not depend on how anything is spelt.
fn pattern(index: &Index) -> Vec<usize> {
    let mut first = HashMap::new();
    let all = index.mentions.iter().chain(&index.left_out).enumerate();
    all.map(|(position, mention)| *first.entry(mention.meaning).or_insert(position)).collect()
}
