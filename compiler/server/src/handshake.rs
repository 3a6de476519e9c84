//! What the server and the editor tell each other first.

use line_index::WideEncoding;
use serde_json::{Value, json};
use url::Url;

use crate::client::Client;
use crate::requests::TOKEN_TYPES;

const INCREMENTAL: u8 = 2;

/// The result of `initialize`.
pub(crate) fn greeting(client: &Client) -> Value {
    let encoding = match client.encoding {
        None => "utf-8",
        Some(WideEncoding::Utf32) => "utf-32",
        Some(_) => "utf-16",
    };
    let legend = json!({ "tokenTypes": TOKEN_TYPES, "tokenModifiers": ["declaration"] });
    json!({
        "serverInfo": { "name": "effects", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
            "completionProvider": { "triggerCharacters": [".", "\"", "[", "(", "/", "|"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "semanticTokensProvider": { "legend": legend, "full": true },
            "inlayHintProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

/// The `uri` of each object in a list.
pub(crate) fn uris(list: &Value) -> Vec<Url> {
    list.as_array().into_iter().flatten().filter_map(|each| url(&each["uri"])).collect()
}

pub(crate) fn url(text: &Value) -> Option<Url> {
    Url::parse(text.as_str()?).ok()
}

/// The setting `effects.dataDirs`. Editors differ in whether they send the section's name too.
pub(crate) fn data_dirs(settings: &Value) -> Option<Vec<String>> {
    let list =
        ["/effects/dataDirs", "/effects.dataDirs", "/dataDirs"].into_iter().find_map(|key| settings.pointer(key))?;
    let list = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
    Some(list.iter().filter_map(Value::as_str).map(str::to_owned).collect())
}
