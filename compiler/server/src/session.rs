//! Reads the editor's messages, from its first to its last.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use anyhow::anyhow;
use crossbeam_channel::Sender;
use gen_lsp_types::{DidOpenTextDocumentParams, VersionedTextDocumentIdentifier};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId};
use serde_json::{Value, from_value, json};

use crate::client::Client;
use crate::document::{Document, path_of, real_path};
use crate::job::Job;
use crate::threads::{guarded, spawn};
use crate::worker::{Latest, Worker};
use crate::workspace::Workspace;
use crate::{handshake, requests};

/// Serves one editor until it says `exit` or goes away, and tells whether it said `shutdown` first.
///
/// `search_path` has data folders to try after those of the editor's settings.
///
/// # Errors
///
/// If the editor does not start with `initialize`, or a thread cannot be started.
pub fn serve(connection: Connection, search_path: Vec<PathBuf>) -> anyhow::Result<bool> {
    let (id, mut params) = connection.initialize_start()?;
    let Connection { sender, receiver } = connection;
    let client = Arc::new(Client::new(sender, params.get_mut("capabilities").map(Value::take).unwrap_or_default()));
    client.respond(id, Ok(handshake::greeting(&client)));

    let mut workspace = Workspace::default();
    let mut folders = handshake::uris(&params["workspaceFolders"]);
    folders.extend(handshake::url(&params["rootUri"]).filter(|_| folders.is_empty()));
    workspace.change_folders(&folders, &[]);
    workspace.data_setting = handshake::data_dirs(&params["initializationOptions"]).unwrap_or_default();
    workspace.search_path = search_path;

    let ((jobs, queue), latest) = (crossbeam_channel::unbounded(), Latest::default());
    let worker = Worker::new(client.clone(), latest.clone(), &jobs)?;
    let worker = spawn("worker", move || worker.run(&queue))?;
    let mut session = Session { client, workspace, jobs, latest, asked_for_settings: None, is_shut_down: false };
    session.changed();
    let session = spawn("session", move || {
        receiver.iter().take_while(|message| !is_exit(message)).for_each(|message| session.take(message));
        session.send(Job::Stop);
        session.is_shut_down
    })?;
    let was_shut_down = session.join().map_err(|_| anyhow!("the server has crashed"))?;
    worker.join().map_err(|_| anyhow!("the server has crashed"))?;
    Ok(was_shut_down)
}

pub(crate) fn is_exit(message: &Message) -> bool {
    matches!(message, Message::Notification(notification) if notification.method == "exit")
}

struct Session {
    client: Arc<Client>,
    workspace: Workspace,
    jobs: Sender<Job>,
    latest: Latest,
    asked_for_settings: Option<RequestId>,
    is_shut_down: bool,
}

impl Session {
    fn take(&mut self, message: Message) {
        match message {
            Message::Request(request) => self.answer(request),
            Message::Notification(Notification { method, params }) => {
                if let Err(error) = self.note(&method, params) {
                    self.client.log_error(format!("`{method}` has wrong parameters: {error}"));
                }
            }
            Message::Response(response) if Some(&response.id) == self.asked_for_settings.as_ref() => {
                self.configure(&response.response_result.unwrap_or_default()[0]);
            }
            Message::Response(_) => {}
        }
    }

    fn answer(&mut self, request: Request) {
        if self.is_shut_down {
            self.client.respond(request.id, Err((ErrorCode::InvalidRequest, "The server is shut down.".to_owned())));
        } else if let Some(answer) = self.answer_at_once(&request) {
            self.client.respond(request.id, answer.unwrap_or_else(|bug| Err((ErrorCode::InternalError, bug))));
        } else {
            // The worker answers `shutdown` too, so that all earlier requests are answered first.
            self.is_shut_down = request.method == "shutdown";
            self.send(Job::Answer(request));
        }
    }

    /// What is asked while typing is answered from the last analysis, if only the line being typed is newer.
    fn answer_at_once(&self, request: &Request) -> Option<Result<requests::Answer, String>> {
        let uri = requests::uri_of(request).filter(|_| requests::is_asked_while_typing(request))?;
        let loaded = self.latest.lock().unwrap_or_else(PoisonError::into_inner).get(&uri)?.clone();
        let (now, then) = (&self.workspace, &*loaded.workspace);
        let (document, analysed) = (now.documents.get(&uri)?, then.documents.get(&uri)?);
        let is_other_part = |other: &Arc<Document>| other.uri != uri && loaded.file_of(other).is_some();
        let is_recent = now.has_same_folders(then)
            && loaded.file_of(document).is_some()
            && document.is_a_line_away_from(analysed)
            && !now.differences(then).any(is_other_part);
        is_recent.then(|| guarded(|| requests::answer_while_typing(request.clone(), &self.client, document, &loaded)))
    }

    fn note(&mut self, method: &str, mut params: Value) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.put(Document::new(opened.uri, opened.version, opened.text));
            }
            "textDocument/didChange" => {
                let mut take = |key| params.get_mut(key).map(Value::take).unwrap_or_default();
                let text_document: VersionedTextDocumentIdentifier = from_value(take("textDocument"))?;
                let content_changes = from_value(take("contentChanges"))?;
                let old = self.workspace.documents.get(&text_document.text_document_identifier.uri);
                self.put(old.map(|old| old.changed(text_document.version, content_changes, self.client.encoding)));
            }
            "textDocument/didClose" => {
                self.workspace.documents.remove(&from_value(params["textDocument"]["uri"].clone())?);
                self.changed();
            }
            "workspace/didChangeWatchedFiles" => {
                let paths = handshake::uris(&params["changes"]).into_iter().filter_map(|uri| path_of(&uri));
                self.send(Job::Touched(paths.map(|path| real_path(&path)).collect()));
            }
            "workspace/didChangeWorkspaceFolders" => {
                let [added, removed] = ["added", "removed"].map(|key| handshake::uris(&params["event"][key]));
                self.workspace.change_folders(&added, &removed);
                self.changed();
            }
            "workspace/didChangeConfiguration" if handshake::data_dirs(&params["settings"]).is_some() => {
                self.configure(&params["settings"]);
            }
            "initialized" | "workspace/didChangeConfiguration" => self.ask_for_settings(),
            "$/cancelRequest" => self.send(Job::CancelRequest(from_value(params["id"].clone())?)),
            "window/workDoneProgress/cancel" => self.send(Job::CancelRun(from_value(params["token"].clone())?)),
            _ => {}
        }
        Ok(())
    }

    fn put(&mut self, document: Option<Document>) {
        if let Some(document) = document {
            self.workspace.documents.insert(document.uri.clone(), Arc::new(document));
            self.changed();
        }
    }

    fn ask_for_settings(&mut self) {
        if self.client.can("/workspace/configuration") {
            let params = json!({ "items": [{ "section": "effects" }] });
            self.asked_for_settings = Some(self.client.request("workspace/configuration", params));
        }
    }

    fn configure(&mut self, settings: &Value) {
        if let Some(data_dirs) = handshake::data_dirs(settings) {
            self.workspace.data_setting = data_dirs;
            self.changed();
        }
    }

    fn changed(&self) {
        self.send(Job::Changed(Arc::new(self.workspace.clone())));
    }

    fn send(&self, job: Job) {
        // The worker stops only when it is told to.
        let _ = self.jobs.send(job);
    }
}
