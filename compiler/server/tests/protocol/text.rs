//! Positions in UTF-16, worked out apart from the server's own code.

use serde_json::{Value, json};

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|key| usize::try_from(position[key].as_u64().unwrap()).unwrap());
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before: Vec<_> = text[start..].encode_utf16().take(character).collect();
    start + String::from_utf16(&before).unwrap().len()
}

pub fn covered<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn edited(text: &str, edits: &Value) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for edit in list(edits) {
        result += &text[copied..offset(text, &edit["range"]["start"])];
        result += edit["newText"].as_str().unwrap();
        copied = offset(text, &edit["range"]["end"]);
    }
    result + &text[copied..]
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text under `key` in each object of a list.
pub fn each<'a>(value: &'a Value, key: &str) -> Vec<&'a str> {
    list(value).iter().map(|item| item[key].as_str().unwrap()).collect()
}
