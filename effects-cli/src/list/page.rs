//! What `effects list` shows of a `.rules` file, and its two formats.

use effects_compiler::model::Name;
use effects_compiler::source::{Sources, Span};
use serde_json::{Value, json};

use crate::input::place;
use crate::output::{Output, PLAIN};
use crate::{json, wording};

/// One declaration, or without a title all of them.
#[derive(Default)]
pub struct Page<'a> {
    pub title: Option<Title<'a>>,
    /// What goes right under the title: rows, cells or clauses.
    pub entries: Vec<String>,
    pub sections: Vec<(&'static str, Vec<Entry<'a>>)>,
}

pub struct Title<'a> {
    /// Such as "effect".
    pub sort: &'static str,
    pub name: &'a Name,
    pub text: String,
}

pub struct Entry<'a> {
    /// Of what it declares, or of the rule or modifier that holds it.
    pub name: &'a str,
    pub text: String,
    pub span: Option<Span>,
}

impl Page<'_> {
    pub fn print(&self, sources: &Sources, output: &mut Output) {
        if let Some(Title { name, text, .. }) = &self.title {
            output.heading(text);
            wording::paragraphs(&name.help).for_each(|text| output.wrapped("  ## ", text));
        }
        self.entries.iter().for_each(|text| output.line(PLAIN, format!("  {text}")));
        for (heading, entries) in self.sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            output.heading(heading);
            for Entry { text, span, .. } in entries {
                match span.filter(|_| self.title.is_some()) {
                    Some(span) => output.placed(PLAIN, format!("  {text}"), &place(sources, span)),
                    None => output.line(PLAIN, format!("  {text}")),
                }
            }
        }
    }

    /// Each section is a key: "Read by" is `read_by`.
    pub fn json(&self, sources: &Sources) -> Value {
        let mut object = self.title.as_ref().map_or_else(
            || json!({}),
            |Title { sort, name, text }| {
                let (help, entries) = (json::help(&name.help), &self.entries);
                let object =
                    json!({ "sort": sort, "name": name.rule_name, "text": text, "help": help, "entries": entries });
                json::placed(object, sources, name.span)
            },
        );
        for (heading, entries) in &self.sections {
            let entry =
                |Entry { name, text, span }: &_| json::placed(json!({ "name": name, "text": text }), sources, *span);
            object[heading.to_lowercase().replace(' ', "_")] = entries.iter().map(entry).collect();
        }
        object
    }
}
