//! `effects check --watch`.

use std::collections::BTreeSet;
use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::formats::Format;
use super::{Arguments, Findings};
use crate::Outcome;
use crate::input::is_ruleset_file;
use crate::output::{FAINT, Output};

/// An editor saves in several steps, so a check waits this long after the first.
const SETTLING: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Runs until it is interrupted, or until nobody reads its output.
pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
    loop {
        // Afresh for each check, because a watch ends with its folder, even if another takes its place.
        let (_watcher, events) = watch(&folders)?;
        let analyses = arguments.rulesets.iter().map(|ruleset| arguments.analyse(ruleset)).collect();
        let findings = Findings::new(analyses, Vec::new());
        let outcome = arguments.outcome(&findings);
        // A path that is wrong from the start is a wrong command. Later it is a save in progress.
        if outcome == Outcome::Trouble && files.is_empty() {
            arguments.format.write(&findings, output);
            return Ok(outcome);
        }
        for sources in findings.analyses.iter().map(|analysis| &analysis.sources) {
            files.extend(sources.found_paths().chain(sources.missing_paths()).map(Path::to_owned));
        }
        // Folders, because many editors save by putting a new file in place of the old.
        let known = folders.len();
        folders.extend(files.iter().filter_map(|file| file.parent()).map(Path::to_owned));
        if folders.len() > known {
            // A file may have changed between the reading and the watching.
            continue;
        }

        let is_text = arguments.format == Format::Text;
        if is_text && stdout().is_terminal() {
            output.verbatim(CLEAR_SCREEN);
        }
        arguments.format.write(&findings, output);
        if is_text {
            output.line(FAINT, "Watching for changes. Ctrl-C stops.");
        }
        if !output.flush()? {
            return Ok(outcome);
        }
        while !matters(&events.recv()?.context("cannot watch files")?, &files) {}
        thread::sleep(SETTLING);
    }
}

/// For a folder that is not there, watches the nearest one above it, where it would appear.
fn watch(folders: &BTreeSet<PathBuf>) -> anyhow::Result<(RecommendedWatcher, Receiver<notify::Result<Event>>)> {
    let standing = || -> BTreeSet<_> {
        folders.iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir())).collect()
    };
    loop {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        let chosen = standing();
        let watching = chosen.iter().try_for_each(|folder| {
            let watching = watcher.watch(folder, RecursiveMode::NonRecursive);
            watching.with_context(|| format!("cannot watch `{}`", folder.display()))
        });
        // A folder may have come or gone meanwhile.
        if standing() == chosen {
            return watching.map(|()| (watcher, events));
        }
    }
}

fn matters(event: &Event, files: &BTreeSet<PathBuf>) -> bool {
    let is_input = |path: &PathBuf| files.iter().any(|file| file.starts_with(path)) || is_ruleset_file(path);
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_input))
}
