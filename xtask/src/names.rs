//! Checks what an editor knows of the names in the suite and the games of the `.rules` language.
//!
//! Every name must lead to its declaration, and be offered where it stands. A rename of any must leave the same
//! findings, and tests that pass.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use effects_compiler::language::is_rules_file;
use effects_compiler::options::Options;
use effects_compiler::source::{Edit, FileId, Span};
use effects_editor::{Category, Draft, Position, Snapshot, Tests, Token, open};

use crate::language::{is_mistake, rulesets};

/// How many rows of the tests' spreadsheets are run after a rename.
const ROWS: usize = 20;
/// Completion leaves out some rare ways to go on, such as `Element.Fire` where `Fire` will do.
const LEAST_PERCENT_OFFERED: usize = 99;

#[derive(clap::Args)]
pub struct Arguments {
    /// Renames in each ruleset until this many kilobytes of it have been read again.
    #[arg(long, default_value_t = 10)]
    kilobytes: usize,
    /// How many words of each ruleset must be among the completions at their places.
    #[arg(long, default_value_t = 20)]
    completions: usize,
    /// Files or folders to check, in place of the suite and the games.
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut paths = rulesets(&arguments.paths)?;
    paths.retain(|path| !is_mistake(path));
    let mut missed = Vec::new();
    let (mut resolved, mut completed, mut renamed, mut faults) = (0, 0, 0, Vec::new());
    for path in &paths {
        let options =
            Options { reads_test_rows: true, skips_plan: true, shows_absolute_paths: true, ..Options::default() };
        let ruleset = Ruleset { snapshot: open(path, &options), path, options };
        let sources = ruleset.snapshot.sources();
        for file in sources.ids().filter(|&file| is_rules_file(&sources[file].path)) {
            ruleset.resolve(file).map_or_else(|fault| faults.push(fault), |count| resolved += count);
        }
        let tokens = sources.ids().flat_map(|file| ruleset.snapshot.tokens(file));
        let (declared, mut used): (Vec<_>, Vec<_>) = tokens.partition(|token| token.is_declaration);
        used.retain(|token| !matches!(token.category, Category::Number | Category::Text | Category::Comment));
        for word in sample(&used, arguments.completions) {
            missed.extend(ruleset.complete(word.span).with_context(|| ruleset.place(word.span)).err());
            completed += 1;
        }
        let bytes: usize = sources.files().map(|file| file.text.len()).sum();
        for name in sample(&declared, 1000 * arguments.kilobytes / bytes.max(1)) {
            faults.extend(ruleset.rename(name.span).with_context(|| ruleset.place(name.span)).err());
            renamed += 1;
        }
    }
    for miss in &missed {
        println!("missed {miss:#}");
    }
    for fault in &faults {
        println!("FAILED {fault:#}");
    }
    let offered = completed - missed.len();
    let counts = format!("{resolved} names resolved, {offered} of {completed} words offered, {renamed} names renamed");
    println!("{} rulesets: {counts}, {} failed", paths.len(), faults.len());
    let has_passed = faults.is_empty() && renamed > 0 && 100 * offered >= LEAST_PERCENT_OFFERED * completed;
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// About `count` of them, evenly spread, and at least one.
fn sample(tokens: &[Token], count: usize) -> impl Iterator<Item = &Token> {
    let step = tokens.len().div_ceil(count.max(1)).max(1);
    tokens.iter().skip(step / 2).step_by(step)
}

struct Ruleset<'a> {
    path: &'a Path,
    options: Options,
    snapshot: Box<dyn Snapshot>,
}

impl Ruleset<'_> {
    /// Every letter must be in a token, and every name must have a declaration. It gives how many names there are.
    fn resolve(&self, file: FileId) -> anyhow::Result<usize> {
        let (text, mut end, mut count) = (&self.snapshot.sources()[file].text, 0, 0);
        let tokens = self.snapshot.tokens(file).into_iter().map(|token| (token.span, token.category));
        for (span, category) in tokens.chain([(Span::new(file, text.len()..text.len()), Category::Comment)]) {
            let gap = Span::new(file, end..span.range().start);
            ensure!(!text[gap.range()].contains(char::is_alphanumeric), "{} means nothing", self.place(gap));
            end = span.range().end;
            let word = &text[span.range()];
            let is_built_in =
                word == "Actor" || (category == Category::Formula && word.starts_with(char::is_lowercase));
            if !is_built_in
                && !matches!(category, Category::Keyword | Category::Number | Category::Text | Category::Comment)
            {
                let found = self.snapshot.definitions(Position { file, offset: span.range().start });
                ensure!(!found.is_empty(), "{} has no declaration", self.place(span));
                count += 1;
            }
        }
        Ok(count)
    }

    /// After its first letter, both with the rest of the file and without.
    fn complete(&self, word: Span) -> anyhow::Result<()> {
        let (text, range) = (&self.snapshot.sources()[word.file].text, word.range());
        let offset = range.start + text[range.clone()].chars().next().map_or(0, char::len_utf8);
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is_word = |label: &str| {
            [label].into_iter().chain(label.split(' ')).any(|part| letters(part) == letters(&text[range.clone()]))
        };
        for (text, how) in [(text.as_str(), "in the whole file"), (&text[..offset], "at the end of a file")] {
            let offered = self.snapshot.completions(Draft { file: word.file, text, offset });
            ensure!(offered.iter().any(|completion| is_word(&completion.label)), "it is not offered {how}");
        }
        Ok(())
    }

    fn rename(&self, name: Span) -> anyhow::Result<()> {
        let sources = self.snapshot.sources();
        let at = Position { file: name.file, offset: name.range().start };
        let rename =
            self.snapshot.rename(at, &format!("{}zq", sources.text(name))).map_err(|reason| anyhow!(reason))?;
        let mut edits = rename.edits;
        ensure!(edits.iter().any(|edit| edit.span == name), "the rename leaves its declaration");
        edits.extend(rename.offer.into_iter().flat_map(|offer| offer.edits));
        edits.sort_by_key(|edit| edit.span);
        let mut options = self.options.clone();
        for in_file in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let file = &sources[in_file[0].span.file];
            let mut text = file.text.clone();
            in_file.iter().rev().for_each(|Edit { span, replacement }| text.replace_range(span.range(), replacement));
            options.memory.insert(&file.path, text.as_bytes());
        }
        let after = open(self.path, &options);
        ensure!(findings(&*after) == findings(&*self.snapshot), "the findings change: {:?}", after.problems());
        for (which, most) in [(Tests::WithoutSheets, usize::MAX), (Tests::WithSheets, ROWS)] {
            let failures = after.run_tests(which, &mut |progress| {
                if progress.done < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            ensure!(failures.is_empty(), "{}", failures[0].message);
        }
        Ok(())
    }

    fn place(&self, span: Span) -> String {
        let sources = self.snapshot.sources();
        format!("{}:{}: `{}`", sources[span.file].shown, sources[span.file].line(span), sources.text(span).trim())
    }
}

/// Each one's lint and line. Its message may hold the name.
fn findings(snapshot: &dyn Snapshot) -> Vec<impl PartialEq + use<>> {
    let line = |span: Span| (span.file, snapshot.sources()[span.file].line(span));
    snapshot.problems().iter().map(|problem| (problem.lint.map(|lint| lint.name), problem.span.map(line))).collect()
}
