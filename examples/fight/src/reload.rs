//! Rules that follow their files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::rules::Rules;

/// One save can be several events, with the file half written in between.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub struct LiveRules {
    pub rules: Rules,
    folder: PathBuf,
    edits: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl LiveRules {
    /// Watches the whole folder, because many editors save by replacing the file.
    pub fn watch(folder: &Path) -> notify::Result<Self> {
        let (sender, edits) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_edit(&event)) {
                // The receiver is gone only while the game shuts down.
                let _ = sender.send(());
            }
        })?;
        watcher.watch(folder, RecursiveMode::Recursive)?;
        Ok(Self { rules: Rules::BUILT_IN, folder: folder.to_owned(), edits, _watcher: watcher })
    }

    /// Waits up to `patience` for an edit, and loads it. A game with a frame loop passes zero.
    pub fn next_edit(&mut self, patience: Duration) -> Option<Result<(), effects_compiler::Error>> {
        self.edits.recv_timeout(patience).ok()?;
        while self.edits.recv_timeout(SETTLING_TIME).is_ok() {}
        Some(effects_compiler::load(&self.folder).map(|rules| self.rules = rules))
    }
}

/// Loading reads the files, and that is an event too.
fn is_edit(event: &Event) -> bool {
    let is_ruleset = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "ruleset");
    !event.kind.is_access() && event.paths.iter().any(is_ruleset)
}

#[test]
fn a_good_edit_is_used_and_a_bad_one_is_not() {
    use crate::rules::{Effect, Target};

    let folder = tempfile::tempdir().unwrap();
    let mut live = LiveRules::watch(folder.path()).unwrap();
    let mut save = |base: &str| {
        let text = include_str!("../../rulesets/rules.ruleset").replace("base = 10", base);
        let draft = folder.path().join("draft");
        std::fs::write(&draft, text).unwrap();
        std::fs::rename(draft, folder.path().join("rules.ruleset")).unwrap();
        let outcome = live.next_edit(Duration::from_secs(60)).expect("the edit is noticed");
        (outcome.is_ok(), live.rules.amount(Effect::Strength, &Target::default()))
    };
    assert_eq!(save("base = 12"), (true, 12));
    assert_eq!(save("base = 1,5"), (false, 12));
}
