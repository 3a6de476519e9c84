//! Hands a request to the function that answers it.

use effects_core::source::FileId;
use lsp_server::{ErrorCode, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use super::{fixes, readers, reading, rename, symbols, typing};
use crate::client::{Client, Refusal};
use crate::document::Document;
use crate::loaded::Loaded;
use crate::rulesets::Rulesets;
use crate::view::View;

pub(crate) type Answer = Result<Value, Refusal>;

const COMPLETION: &str = "textDocument/completion";
const SIGNATURE_HELP: &str = "textDocument/signatureHelp";

pub(crate) fn answer(request: Request, client: &Client, rulesets: &mut Rulesets) -> Answer {
    let (uri, workspace) = (uri_of(&request), rulesets.workspace.clone());
    let document = uri.and_then(|uri| workspace.documents.get(&uri));
    let loaded = document.and_then(|document| rulesets.load_owner(document));
    if is_asked_while_typing(&request) {
        let both = document.zip(loaded);
        return both
            .map_or(Ok(Value::Null), |(document, loaded)| answer_while_typing(request, client, document, &loaded));
    }
    let view = loaded.as_ref().map(|loaded| View::new(client, &workspace, loaded));
    let file = view.as_ref().zip(document.zip(loaded.as_ref()).and_then(|(document, it)| it.file_of(document)));
    let Request { method, params, .. } = request;
    match &*method {
        "textDocument/hover" => in_file(file, params, reading::hover),
        "textDocument/definition" => in_file(file, params, reading::definition),
        "textDocument/inlayHint" => in_file(file, params, reading::inlay_hints),
        "textDocument/semanticTokens/full" => in_file(file, params, reading::tokens),
        "textDocument/documentSymbol" => in_file(file, params, symbols::of_document),
        "textDocument/codeAction" => in_file(file, params, fixes::actions),
        "textDocument/formatting" => in_file(file, params, fixes::formatting),
        "textDocument/prepareRename" => with(params, |params| rename::prepare(file, &params)),
        "textDocument/rename" => with(params, |params| rename::rename(client, rulesets, &params)),
        "textDocument/references" => with(params, |params| Ok(readers::references(client, rulesets, &params))),
        "workspace/symbol" => with(params, |params| Ok(symbols::of_workspace(client, rulesets, &params))),
        "shutdown" => Ok(Value::Null),
        _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported."))),
    }
}

pub(crate) fn is_asked_while_typing(request: &Request) -> bool {
    [COMPLETION, SIGNATURE_HELP].contains(&&*request.method)
}

/// `document` may be newer than `loaded`.
pub(crate) fn answer_while_typing(request: Request, client: &Client, document: &Document, loaded: &Loaded) -> Answer {
    if request.method == COMPLETION {
        with(request.params, |params| Ok(typing::completion(client, document, loaded, &params)))
    } else {
        with(request.params, |params| Ok(typing::signature(client, document, loaded, &params)))
    }
}

/// The document that a request is about.
pub(crate) fn uri_of(request: &Request) -> Option<Url> {
    Url::parse(request.params.pointer("/textDocument/uri")?.as_str()?).ok()
}

/// A file that no ruleset reads has no answers.
fn in_file<P: DeserializeOwned, R: Serialize>(
    file: Option<(&View<'_>, FileId)>,
    params: Value,
    answer: fn(&View<'_>, FileId, &P) -> R,
) -> Answer {
    with(params, |params| Ok(file.map(|(view, file)| answer(view, file, &params))))
}

/// An error of `answer` is a sentence for the author.
fn with<P: DeserializeOwned, R: Serialize>(params: Value, answer: impl FnOnce(P) -> Result<R, String>) -> Answer {
    let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let result = answer(params).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
