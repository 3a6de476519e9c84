//! Keeps the rulesets up to date, and answers the requests that need them so.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use gen_lsp_types::MessageType;
use lsp_server::{ErrorCode, Request};
use url::Url;

use crate::background::{Background, Run};
use crate::client::Client;
use crate::diagnostics::Published;
use crate::job::{Findings, Job};
use crate::loaded::Loaded;
use crate::requests;
use crate::rulesets::{Ruleset, Rulesets};
use crate::threads::guarded;
use crate::watch::Watch;

/// Typing has paused when there is no change for so long.
const PAUSE: Duration = Duration::from_millis(200);
/// A program saves in several steps, so an analysis waits this long after the first.
const SAVING: Duration = Duration::from_millis(50);
/// The editor asks for these by itself after each change, so an answer for an older text is wasted.
const ASKED_AGAIN: [&str; 3] =
    ["textDocument/semanticTokens/full", "textDocument/inlayHint", "textDocument/codeAction"];

/// The latest analysis of each document's ruleset.
pub(crate) type Latest = Arc<Mutex<HashMap<Url, Arc<Loaded>>>>;

pub(crate) struct Worker {
    client: Arc<Client>,
    latest: Latest,
    rulesets: Rulesets,
    published: Published,
    background: Background,
    /// `None` if the system gives none.
    watch: Option<Watch>,
    /// When the changes so far are to be analysed.
    refresh_at: Option<Instant>,
    /// When the work that waits for a pause is to start.
    settle_at: Option<Instant>,
}

impl Worker {
    pub(crate) fn new(client: Arc<Client>, latest: Latest, jobs: &Sender<Job>) -> std::io::Result<Self> {
        let background = Background::new(client.clone(), jobs.clone())?;
        let unwatched =
            |error| client.show(MessageType::Warning, format!("Changes on disk will go unnoticed: {error}"));
        let watch = Watch::new(jobs.clone()).map_err(unwatched).ok();
        let (rulesets, published, refresh_at, settle_at) = Default::default();
        Ok(Self { client, latest, rulesets, published, background, watch, refresh_at, settle_at })
    }

    /// All the changes that are waiting are taken before an analysis, so fast typing costs only one.
    pub(crate) fn run(mut self, jobs: &Receiver<Job>) {
        let mut queue = VecDeque::new();
        loop {
            queue.extend(jobs.try_iter());
            let due = self.refresh_at.or(self.settle_at);
            let job =
                queue.pop_front().or_else(|| due.map_or_else(|| jobs.recv().ok(), |due| jobs.recv_deadline(due).ok()));
            if matches!(job, Some(Job::Stop)) {
                return;
            }
            guarded(|| self.take(job, &queue)).unwrap_or_else(|bug| self.client.log_error(bug));
        }
    }

    /// Without a job, the time has come for what was put off.
    fn take(&mut self, job: Option<Job>, later: &VecDeque<Job>) {
        match job {
            None if self.refresh_at.is_some() => self.refresh(),
            None => self.settle(),
            Some(Job::Changed(workspace)) => {
                self.refresh_at = Some(Instant::now());
                self.rulesets.change(&workspace);
            }
            Some(Job::Touched(paths)) => {
                self.watch.iter_mut().for_each(|watch| watch.forget(&paths));
                if self.rulesets.touch(&paths) {
                    self.refresh_at.get_or_insert(Instant::now() + SAVING);
                }
            }
            Some(Job::Answer(request)) => self.answer(request, later),
            Some(Job::CancelRun(token)) => {
                let runs = self.rulesets.all.values().filter_map(|ruleset| ruleset.run.as_ref());
                runs.filter(|run| run.token == token).for_each(Run::cancel);
            }
            Some(Job::Found(findings)) => self.accept(findings),
            Some(Job::CancelRequest(_) | Job::Stop) => {}
        }
    }

    fn answer(&mut self, request: Request, later: &VecDeque<Job>) {
        let id = request.id.clone();
        let result = if later.iter().any(|job| matches!(job, Job::CancelRequest(cancelled) if *cancelled == id)) {
            Err((ErrorCode::RequestCanceled, "The request was cancelled.".to_owned()))
        } else if ASKED_AGAIN.contains(&&*request.method) && self.is_overtaken(&request, later) {
            Err((ErrorCode::ContentModified, "The document has changed.".to_owned()))
        } else {
            let answer = guarded(|| {
                if self.refresh_at.is_some() {
                    self.refresh();
                }
                requests::answer(request, &self.client, &mut self.rulesets)
            });
            answer.unwrap_or_else(|bug| Err((ErrorCode::InternalError, bug)))
        };
        self.client.respond(id, result);
        // A request may have needed a deeper analysis, whose tests are yet to run.
        if self.rulesets.owners.keys().any(|uri| self.rulesets.of(uri).is_some_and(|it| it.run.is_none())) {
            self.settle_at.get_or_insert(Instant::now() + PAUSE);
        }
    }

    fn is_overtaken(&self, request: &Request, later: &VecDeque<Job>) -> bool {
        let (uri, now) = (requests::uri_of(request), &self.rulesets.workspace);
        later.iter().any(|job| match job {
            Job::Changed(next) => next.differences(now).any(|document| Some(&document.uri) == uri.as_ref()),
            _ => false,
        })
    }

    fn refresh(&mut self) {
        self.refresh_at = None;
        self.rulesets.refresh();
        self.publish();
        self.settle_at = Some(Instant::now() + PAUSE);
    }

    fn publish(&mut self) {
        let rulesets = &self.rulesets;
        let latest = rulesets.owners.keys().filter_map(|uri| Some((uri.clone(), rulesets.of(uri)?.latest.clone())));
        // Freeing an analysis takes a while, so that comes after the diagnostics.
        let old = std::mem::replace(&mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner), latest.collect());
        self.published.update(&self.client, rulesets);
        drop(old);
    }

    fn settle(&mut self) {
        self.settle_at = None;
        let Rulesets { workspace, all, owners, .. } = &self.rulesets;
        let documents = workspace.documents.values().map(|document| &*document.path);
        let inputs = all.values().flat_map(Ruleset::inputs).chain(documents);
        let on_error = |folder: &Path, error| {
            self.client
                .show(MessageType::Warning, format!("Changes in {} will go unnoticed: {error}", folder.display()));
        };
        let new =
            self.watch.as_mut().map(|watch| watch.cover(inputs, &workspace.reach(), on_error)).unwrap_or_default();
        let owners: Vec<_> = owners.values().cloned().collect();
        // A file may have changed between the reading and the watching.
        if self.rulesets.touch(&new) {
            self.refresh();
            self.settle_at = Some(Instant::now());
            return;
        }
        for (main, ruleset) in
            self.rulesets.all.iter_mut().filter(|(main, it)| owners.contains(main) && it.run.is_none())
        {
            ruleset.run = Some(self.background.start(main.clone(), ruleset.latest.clone()));
        }
        // A change in one file changes the colours and the values in others.
        for feature in ["semanticTokens", "inlayHint"] {
            if self.client.can(&format!("/workspace/{feature}/refreshSupport")) {
                self.client.request(&format!("workspace/{feature}/refresh"), ());
            }
        }
    }

    fn accept(&mut self, Findings { token, loaded, failures }: Findings) {
        let mut rulesets = self.rulesets.all.values_mut();
        if let Some(ruleset) = rulesets.find(|it| it.run.as_ref().is_some_and(|run| run.token == token)) {
            // The whole analysis may have read files that are not yet watched.
            if !Arc::ptr_eq(&ruleset.latest, &loaded) {
                self.settle_at.get_or_insert_with(Instant::now);
            }
            (ruleset.latest, ruleset.whole, ruleset.failures) = (loaded.clone(), loaded, failures);
            // Otherwise another ruleset is stale, and the analysis that is due will publish both.
            if self.refresh_at.is_none() {
                self.publish();
            }
        }
    }
}
