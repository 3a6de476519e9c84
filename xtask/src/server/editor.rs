//! An editor that talks to a running `effects lsp`. It counts columns in bytes.

use std::io::BufReader;
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use crate::command;

/// A server that says nothing for so long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// The last number that was given to a request or a version.
    count: i32,
    /// The latest version that has its diagnostics.
    checked: i64,
    /// What the server has shown the author.
    pub messages: Vec<String>,
}

/// An open file.
pub struct Buffer {
    pub uri: Url,
    pub text: String,
    version: i32,
}

impl Editor {
    pub fn start(effects: &Path, workspace: &Path) -> anyhow::Result<Self> {
        let mut server =
            command::subcommand(effects, "lsp").arg("--stdio").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, stdout) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while Message::read(&mut stdout).ok().flatten().is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let mut editor = Self { server, input, output, count: 0, checked: 0, messages: Vec::new() };
        let capabilities = json!({ "general": { "positionEncodings": ["utf-8"] } });
        editor
            .request("initialize", &json!({ "rootUri": uri(workspace)?, "capabilities": capabilities }))?
            .map_err(anyhow::Error::msg)?;
        editor.notify("initialized", &json!({}))?;
        Ok(editor)
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    pub fn open(&mut self, path: &Path, text: String) -> anyhow::Result<Buffer> {
        self.count += 1;
        let buffer = Buffer { uri: uri(path)?, text, version: self.count };
        let document = json!({ "uri": buffer.uri, "languageId": "", "version": buffer.version, "text": buffer.text });
        self.notify("textDocument/didOpen", &json!({ "textDocument": document }))?;
        Ok(buffer)
    }

    pub fn close(&mut self, buffer: &Buffer) -> anyhow::Result<()> {
        self.notify("textDocument/didClose", &json!({ "textDocument": { "uri": buffer.uri } }))
    }

    pub fn edit(&mut self, buffer: &mut Buffer, old: Range<usize>, new: &str) -> anyhow::Result<()> {
        let range = json!({ "start": buffer.position(old.start), "end": buffer.position(old.end) });
        self.count += 1;
        buffer.version = self.count;
        buffer.text.replace_range(old, new);
        let document = json!({ "uri": buffer.uri, "version": buffer.version });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify("textDocument/didChange", &json!({ "textDocument": document, "contentChanges": changes }))
    }

    pub fn await_diagnostics(&mut self, buffer: &Buffer) -> anyhow::Result<()> {
        while self.checked < buffer.version.into() {
            self.receive()?;
        }
        Ok(())
    }

    /// The result, or the reason that the server gives the author for having none. Any other error is one.
    pub fn request(&mut self, method: &str, params: &Value) -> anyhow::Result<Result<Value, String>> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.to_owned(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return match response.response_result {
                    Ok(result) => Ok(Ok(result)),
                    Err(error) if error.code == ErrorCode::RequestFailed as i32 => Ok(Err(error.message)),
                    Err(error) => Err(anyhow!("`{method}` failed: {}", error.message)),
                };
            }
        }
    }

    pub fn stop(mut self) -> anyhow::Result<()> {
        self.request("shutdown", &Value::Null)?.map_err(anyhow::Error::msg)?;
        self.notify("exit", &Value::Null)?;
        ensure!(self.server.wait()?.success(), "the server did not end well");
        Ok(())
    }

    fn notify(&mut self, method: &str, params: &Value) -> anyhow::Result<()> {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input)?)
    }

    fn receive(&mut self) -> anyhow::Result<Message> {
        let message = self.output.recv_timeout(PATIENCE).context("the server hangs or has died")?;
        if let Message::Notification(Notification { method, params }) = &message {
            // Only errors are logged, and a panic is one.
            ensure!(method != "window/logMessage", "the server logged {}", params["message"]);
            self.checked = self.checked.max(params["version"].as_i64().unwrap_or(0));
            self.messages.extend(params["message"].as_str().map(str::to_owned));
        }
        Ok(message)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // It fails if the server has ended already.
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

impl Buffer {
    pub fn position(&self, offset: usize) -> Value {
        let line_start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        json!({ "line": self.text[..offset].matches('\n').count(), "character": offset - line_start })
    }

    /// Parameters that suit every request about this place.
    pub fn at(&self, offset: usize) -> Value {
        let position = self.position(offset);
        json!({
            "textDocument": { "uri": self.uri },
            "position": position,
            "range": { "start": self.position(0), "end": position },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 2, "insertSpaces": true },
            "newName": "Renamed",
        })
    }
}

fn uri(path: &Path) -> anyhow::Result<Url> {
    Url::from_file_path(path).map_err(|()| anyhow!("`{}` is not an absolute path", path.display()))
}
