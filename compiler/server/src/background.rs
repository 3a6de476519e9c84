//! The work that is too slow for each keystroke: the plan, and the tests that have spreadsheets.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::Sender;
use effects_editor::{Progress, Tests};
use serde_json::{Value, json};

use crate::client::Client;
use crate::finding::Main;
use crate::job::{Findings, Job};
use crate::loaded::{Depth, Loaded};
use crate::threads::{guarded, spawn};

/// Fewer runs are over before a progress bar could be read.
const FEWEST_RUNS_SHOWN: usize = 500;

pub(crate) struct Background {
    tasks: Sender<Task>,
    started: u64,
}

/// Dropping it cancels the run.
pub(crate) struct Run {
    pub(crate) token: String,
    is_cancelled: Arc<AtomicBool>,
}

struct Task {
    main: Main,
    loaded: Arc<Loaded>,
    token: String,
    is_cancelled: Arc<AtomicBool>,
}

impl Background {
    pub(crate) fn new(client: Arc<Client>, worker: Sender<Job>) -> std::io::Result<Self> {
        let (tasks, queue) = crossbeam_channel::unbounded::<Task>();
        spawn("background", move || {
            for task in queue.iter().filter(|task| !task.is_cancelled()) {
                guarded(|| task.run(&client, &worker)).unwrap_or_else(|bug| client.log_error(bug));
            }
        })?;
        Ok(Self { tasks, started: 0 })
    }

    pub(crate) fn start(&mut self, main: Main, loaded: Arc<Loaded>) -> Run {
        self.started += 1;
        let run = Run { token: format!("effects/tests/{}", self.started), is_cancelled: Arc::default() };
        // The thread ends only after this sender is dropped.
        let _ =
            self.tasks.send(Task { main, loaded, token: run.token.clone(), is_cancelled: run.is_cancelled.clone() });
        run
    }
}

impl Run {
    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Task {
    fn run(&self, client: &Client, worker: &Sender<Job>) {
        let loaded = match self.loaded.depth {
            Depth::Whole => self.loaded.clone(),
            Depth::Quick => Arc::new(Loaded::new(&self.main, self.loaded.workspace.clone(), Depth::Whole)),
        };
        let mut failures = Vec::new();
        for which in [Tests::WithoutSheets, Tests::WithSheets] {
            let mut bar = Bar { client, token: &self.token, percentage: None };
            failures.extend(loaded.snapshot.run_tests(which, &mut |progress| {
                if self.is_cancelled() {
                    return ControlFlow::Break(());
                }
                if which == Tests::WithSheets {
                    bar.show(progress);
                }
                ControlFlow::Continue(())
            }));
            let findings = Findings { token: self.token.clone(), loaded: loaded.clone(), failures: failures.clone() };
            // The worker has gone only if the session is ending.
            let _ = worker.send(Job::Found(findings));
            bar.end(if self.is_cancelled() { "Cancelled" } else { "Done" });
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// A progress bar in the editor.
struct Bar<'a> {
    client: &'a Client,
    token: &'a str,
    /// `None` until it is shown.
    percentage: Option<usize>,
}

impl Bar<'_> {
    fn show(&mut self, Progress { done, total }: Progress) {
        const STEP: usize = 5;
        let percentage = done * 100 / total.max(1) / STEP * STEP;
        if total < FEWEST_RUNS_SHOWN
            || self.percentage == Some(percentage)
            || !self.client.can("/window/workDoneProgress")
        {
            return;
        }
        let message = format!("{done} of {total} rows");
        let mut value = json!({ "kind": "report", "message": message, "percentage": percentage, "cancellable": true });
        if self.percentage.replace(percentage).is_none() {
            self.client.request("window/workDoneProgress/create", json!({ "token": self.token }));
            (value["kind"], value["title"]) = ("begin".into(), "Running tests".into());
        }
        self.send(&value);
    }

    fn end(self, message: &str) {
        if self.percentage.is_some() {
            self.send(&json!({ "kind": "end", "message": message }));
        }
    }

    fn send(&self, value: &Value) {
        self.client.notify("$/progress", json!({ "token": self.token, "value": value }));
    }
}
