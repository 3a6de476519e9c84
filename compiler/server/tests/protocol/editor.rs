//! An editor, with a folder of its own and a server.
//!
//! A file's name starts at the workspace, whose path has a space. `../` leads outside it. In a place such as
//! `"Pot|tery"`, the bar is the cursor.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use crate::text::{covered, each, edited, list, position};

/// Only so that a hang fails.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    folder: TempDir,
    connection: Option<Connection>,
    pub server: Option<JoinHandle<bool>>,
    pub greeting: Value,
    /// What `workspace/configuration` is answered with.
    pub settings: Value,
    /// The method and the parameters of all else that the server has sent.
    pub heard: Vec<(String, Value)>,
    open: BTreeMap<String, String>,
    count: i32,
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::prepare(files).start(&json!({}))
    }

    pub fn prepare(files: &[(&str, &str)]) -> Self {
        let (connection, server, greeting, settings, heard, open, count) = Default::default();
        let editor =
            Self { folder: TempDir::new().unwrap(), connection, server, greeting, settings, heard, open, count };
        fs::create_dir(editor.path("")).unwrap();
        for (name, text) in files {
            editor.write(name, text);
        }
        editor
    }

    /// `params` are added to those of `initialize`.
    pub fn start(mut self, params: &Value) -> Self {
        let (ours, theirs) = Connection::memory();
        self.server = Some(thread::spawn(|| effects_server::serve(theirs, Vec::new()).unwrap()));
        self.connection = Some(ours);
        let mut all = json!({ "rootUri": self.uri(""), "capabilities": {} });
        all.as_object_mut().unwrap().extend(params.as_object().unwrap().clone());
        self.greeting = self.request("initialize", all).unwrap();
        self.notify("initialized", json!({}));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let folder = self.folder.path();
        name.strip_prefix("../").map_or_else(|| folder.join("my game").join(name), |outside| folder.join(outside))
    }

    pub fn uri(&self, name: &str) -> Value {
        Url::from_file_path(self.path(name)).unwrap().as_str().into()
    }

    pub fn name(&self, uri: &Value) -> String {
        let path = Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap();
        let name = path.strip_prefix(self.folder.path()).unwrap().to_str().unwrap().replace('\\', "/");
        name.strip_prefix("my game/").map_or_else(|| format!("../{name}"), str::to_owned)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        let saved = || String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).replace('\u{feff}', "");
        self.open.get(name).cloned().unwrap_or_else(saved)
    }

    pub fn open(&mut self, name: &str) {
        self.open_as(name, &self.text(name));
    }

    pub fn open_as(&mut self, name: &str, text: &str) {
        self.open.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": self.uri(name), "languageId": "any", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Types over the first `old`, without saving.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range = json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.change(name, &json!({ "range": range, "text": new }), text.replacen(old, new, 1));
    }

    pub fn change(&mut self, name: &str, change: &Value, result: String) {
        self.open.insert(name.to_owned(), result);
        self.count += 1;
        let document = json!({ "uri": self.uri(name), "version": self.count });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn send(&self, message: impl Into<Message>) {
        self.connection.as_ref().unwrap().sender.send(message.into()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.to_owned(), params));
        loop {
            if let Some(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    fn receive(&mut self) -> Option<Response> {
        match self.connection.as_ref().unwrap().receiver.recv_timeout(PATIENCE).unwrap() {
            Message::Response(response) => return Some(response),
            Message::Request(Request { id, method, params }) => {
                self.send(Response::new_ok(id, (method == "workspace/configuration").then_some([&self.settings])));
                self.heard.push((method, params));
            }
            Message::Notification(Notification { method, params }) => {
                assert!(!params.to_string().contains("This is a bug"), "{params}");
                self.heard.push((method, params));
            }
        }
        None
    }

    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        while !is_so(self) {
            self.receive();
        }
    }

    /// The parameters of a request about a place. The file is opened if need be.
    pub fn place(&mut self, name: &str, place: &str) -> Value {
        if !self.open.contains_key(name) {
            self.open(name);
        }
        let text = self.text(name);
        let start = text.find(&place.replace('|', "")).unwrap_or_else(|| panic!("`{name}` lacks `{place}`"));
        let position = position(&text, start + place.find('|').unwrap_or(0));
        let context = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 });
        let range = json!({ "start": position, "end": position });
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position, "range": range, "context": context })
    }

    pub fn ask(&mut self, feature: &str, name: &str, place: &str) -> Value {
        let params = self.place(name, place);
        self.request(&format!("textDocument/{feature}"), params).unwrap()
    }

    pub fn hover(&mut self, name: &str, place: &str) -> String {
        self.ask("hover", name, place)["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    /// The labels that are offered while `typed` is at the end of the file.
    pub fn offers(&mut self, name: &str, typed: &str) -> Vec<String> {
        each(&self.completions(name, typed).0, "label").into_iter().map(str::to_owned).collect()
    }

    /// What `typed` becomes if this label is chosen.
    pub fn choose(&mut self, name: &str, typed: &str, label: &str) -> String {
        let (items, text) = self.completions(name, typed);
        let item = list(&items).iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{items}"));
        edited(&text, &json!([item["textEdit"]]))[self.text(name).len()..].to_owned()
    }

    pub fn completions(&mut self, name: &str, typed: &str) -> (Value, String) {
        let mut params = self.place(name, "");
        let before = self.text(name);
        let text = format!("{before}{}", typed.replace('|', ""));
        self.change(name, &json!({ "text": text }), text.clone());
        params["position"] = position(&text, before.len() + typed.find('|').unwrap_or(typed.len()));
        let items = self.request("textDocument/completion", params).unwrap();
        self.change(name, &json!({ "text": before }), before.clone());
        (items, text)
    }

    /// Each as `file:line text`, with lines from 1.
    pub fn locations(&mut self, feature: &str, name: &str, place: &str) -> Vec<String> {
        list(&self.ask(feature, name, place)).iter().map(|location| self.describe(location)).collect()
    }

    pub fn describe(&self, location: &Value) -> String {
        let (name, range) = (self.name(&location["uri"]), &location["range"]);
        format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, covered(&self.text(&name), range))
    }

    /// The text and the type of each semantic token.
    pub fn tokens(&mut self, name: &str) -> Vec<(String, String)> {
        let data = self.ask("semanticTokens/full", name, "")["data"].take();
        let numbers: Vec<usize> = serde_json::from_value(data).unwrap();
        let types = &self.greeting["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
        let (text, mut line, mut start) = (self.text(name), 0, 0);
        let token = |token: &[usize]| {
            (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
            let [from, to] = [start, start + token[2]].map(|character| json!({ "line": line, "character": character }));
            (
                covered(&text, &json!({ "start": from, "end": to })).to_owned(),
                types[token[3]].as_str().unwrap().to_owned(),
            )
        };
        numbers.chunks(5).map(token).collect()
    }

    pub fn ask_to_rename(&mut self, name: &str, place: &str, new_name: &str) -> Result<Value, String> {
        let mut params = self.place(name, place);
        params["newName"] = new_name.into();
        self.request("textDocument/rename", params).map_err(|error| error.message)
    }

    pub fn rename(&mut self, name: &str, place: &str, new_name: &str) {
        let edit = self.ask_to_rename(name, place, new_name).unwrap();
        self.apply(&edit);
    }

    /// Makes the edits without saving, as editors do.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(&uri.as_str().into());
            self.place(&name, "");
            let text = edited(&self.text(&name), edits);
            self.change(&name, &json!({ "text": text }), text.clone());
        }
    }

    /// Those that were published last for each file, as `file:line text: message`.
    pub fn published(&self) -> Vec<String> {
        let sent = self.sent("textDocument/publishDiagnostics");
        let files: BTreeMap<_, _> = sent.map(|params| (params["uri"].as_str(), params)).collect();
        let all = files.into_values().flat_map(|file| list(&file["diagnostics"]).iter().map(move |it| (file, it)));
        let describe = |(file, diagnostic): (&Value, &Value)| {
            let place = self.describe(&json!({ "uri": file["uri"], "range": diagnostic["range"] }));
            format!("{place}: {}", diagnostic["message"].as_str().unwrap())
        };
        all.map(describe).collect()
    }

    /// The first line of each diagnostic, once all that was typed is analysed.
    pub fn diagnostics(&mut self) -> Vec<String> {
        self.request("no/such/method", Value::Null).unwrap_err();
        self.published().iter().map(|whole| whole.lines().next().unwrap().to_owned()).collect()
    }

    /// Waits until the last diagnostics of a file have a message with `words`, or are none if that is empty.
    pub fn wait_for(&mut self, name: &str, words: &str) {
        self.wait_until(|editor| {
            let last = editor.sent("textDocument/publishDiagnostics").filter(|it| it["uri"] == editor.uri(name)).last();
            let messages = last.map(|last| each(&last["diagnostics"], "message").concat());
            messages.is_some_and(|messages| messages.contains(words) && messages.is_empty() == words.is_empty())
        });
    }

    pub fn sent(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.heard.iter().filter(move |(heard, _)| heard == method).map(|(_, params)| params)
    }

    pub fn messages(&self) -> String {
        self.sent("window/showMessage").map(|params| params["message"].as_str().unwrap()).collect()
    }
}
