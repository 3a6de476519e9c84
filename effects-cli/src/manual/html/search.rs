//! The search page, and what it searches. No other page loads any of it.

use effects_compiler::text::printable;
use serde_json::{Value, json};

use super::help::{self, Part};
use crate::manual::content::{Address, Block, Manual, Page};

pub const SCRIPTS: [&str; 3] = [LIBRARY, INDEX, "search.js"];
pub const BODY: &str = include_str!("../../../templates/search.html");

const LIBRARY: &str = "minisearch.js";
/// A script, because a page that is opened from disk may not fetch data.
const INDEX: &str = "search-index.js";

pub fn page() -> Page {
    Page::new(Address::fixed("search"), "Search")
}

pub fn files(manual: &Manual) -> [(String, String); 2] {
    let mut entries = Vec::new();
    for page in &manual.pages {
        let (own, mut help) = (entries.len(), Vec::new());
        add_parts(page, &page.blocks, &mut help, &mut entries);
        let names = page.other_names.join(" ");
        entries.insert(own, entry(&page.address, &page.title, &page.sort.to_string(), &names, &help.join(" ")));
    }
    let licence = include_str!("../../../templates/vendor/minisearch-LICENSE.txt");
    let library = include_str!("../../../templates/vendor/minisearch.js");
    [
        (LIBRARY.to_owned(), format!("/*! MiniSearch\n\n{licence}*/\n{library}")),
        (INDEX.to_owned(), format!("var SEARCH_INDEX = {};\n", Value::Array(entries))),
    ]
}

/// Gathers a page's help, and adds an entry for each rule and row that has an anchor.
fn add_parts(page: &Page, blocks: &[Block], help: &mut Vec<String>, entries: &mut Vec<Value>) {
    for block in blocks {
        match block {
            Block::Help(text) => help.extend(help::parts(text).into_iter().map(on_one_line)),
            Block::Folded(_, folded) => add_parts(page, folded, help, entries),
            Block::Rules(lines) => {
                for line in lines {
                    let Some(anchor) = &line.anchor else { continue };
                    let text = format!("{} {}", line.text, line.note);
                    entries.push(entry(&page.address.at(anchor), &page.title, "Rule", "", &text));
                }
            }
            Block::Table(table) => {
                for row in &table.rows {
                    let (Some(anchor), Some(name)) = (&row.anchor, row.cells.first()) else { continue };
                    entries.push(entry(&page.address.at(anchor), &name.text.to_string(), &page.title, "", ""));
                }
            }
            _ => {}
        }
    }
}

fn on_one_line(part: Part) -> String {
    let items: Vec<_> = match part {
        Part::Paragraph(text) => return text,
        Part::Bullets(items) => items.iter().map(|item| format!("• {item}")).collect(),
        Part::Numbered(items) => items.iter().map(|(number, item)| format!("{number}. {item}")).collect(),
    };
    items.join(" ")
}

/// `search.js` calls this a `Row`.
fn entry(address: &Address, title: &str, sort: &str, names: &str, text: &str) -> Value {
    json!([address.to_string(), printable(title), printable(sort), printable(names), printable(text.trim())])
}
