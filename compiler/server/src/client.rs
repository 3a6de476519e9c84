//! The editor at the other end: what it can do, and how it is told things.

use std::sync::atomic::{AtomicI32, Ordering};

use crossbeam_channel::Sender;
use gen_lsp_types::{MessageType, ShowMessageParams};
use line_index::WideEncoding;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde_json::Value;

pub(crate) struct Client {
    sender: Sender<Message>,
    capabilities: Value,
    /// What a position's column counts. `None` is bytes.
    pub(crate) encoding: Option<WideEncoding>,
    requests: AtomicI32,
}

/// Why a request has no result.
pub(crate) type Refusal = (ErrorCode, String);

impl Client {
    pub(crate) fn new(sender: Sender<Message>, capabilities: Value) -> Self {
        let offered = capabilities.pointer("/general/positionEncodings").and_then(Value::as_array);
        let offers = |name: &str| offered.is_some_and(|offered| offered.iter().any(|each| each == name));
        // In UTF-16 a letter of a Latin-1 file is one column wide, both for the editor and for us.
        let encoding = if offers("utf-16") || !(offers("utf-8") || offers("utf-32")) {
            Some(WideEncoding::Utf16)
        } else {
            offers("utf-32").then_some(WideEncoding::Utf32)
        };
        Self { sender, capabilities, encoding, requests: AtomicI32::new(0) }
    }

    /// Whether it has the capability at this JSON pointer.
    pub(crate) fn can(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer).is_some_and(|value| value == true || value.is_object())
    }

    pub(crate) fn respond(&self, id: RequestId, result: Result<Value, Refusal>) {
        self.send(match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    pub(crate) fn notify(&self, method: &str, params: impl Serialize) {
        self.send(Notification::new(method.to_owned(), params));
    }

    pub(crate) fn request(&self, method: &str, params: impl Serialize) -> RequestId {
        let id = RequestId::from(self.requests.fetch_add(1, Ordering::Relaxed));
        self.send(Request::new(id.clone(), method.to_owned(), params));
        id
    }

    pub(crate) fn show(&self, kind: MessageType, message: String) {
        self.notify("window/showMessage", ShowMessageParams { kind, message });
    }

    pub(crate) fn log_error(&self, message: String) {
        self.notify("window/logMessage", ShowMessageParams { kind: MessageType::Error, message });
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the session ends at its next read.
        let _ = self.sender.send(message.into());
    }
}
