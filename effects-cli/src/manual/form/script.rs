//! The text of the form's scripts.

use serde_json::Value;

macro_rules! modules {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../templates/form/", $name, ".js"))),*]
    };
}

/// Each comes after those that it imports.
const MODULES: [&str; 15] = modules![
    "ratio", "power", "values", "steps", "book", "walker", "tooltip", "wording", "choice", "spelling", "address",
    "elements", "controls", "groups", "page"
];

/// Browsers load no modules from disk, so they are joined into one block, where a name that clashes is an error.
/// Each `import` is on one line.
pub fn of_page() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let lines: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("\"use strict\";\n{{\n{}\n}}\n", lines.join("\n"))
}

/// JSON is JavaScript, and in a file of its own no text can end the script.
pub fn of_book(json: &str) -> String {
    format!("(globalThis.effectsBooks ??= []).push({json});\n")
}

pub fn of_form(form: &Value) -> String {
    format!("globalThis.effectsForm = {form};\n")
}
