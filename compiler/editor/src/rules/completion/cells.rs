//! What a cell of a spreadsheet may hold.

use effects_core::model::{Sort, Symbol, Type};
use effects_language::{Layout, Role};

use super::list::List;
use crate::answers::{Category, Completion, Draft};
use crate::rules::describe::type_of;
use crate::rules::files::readers;
use crate::rules::ruleset::Ruleset;

/// It keeps the cell at the cursor from being empty.
const STAND_IN: &str = "X";
/// The header is among this many lines. Those between them and the cursor's are not read.
const TOP_LINES: usize = 100;

pub(super) fn completions(ruleset: &Ruleset, draft: Draft<'_>) -> Vec<Completion> {
    let (before, after) = draft.text.split_at(draft.offset);
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let top = &before[..before.match_indices('\n').nth(TOP_LINES).map_or(line_start, |(end, _)| end + 1)];
    let below: String = after.split_inclusive('\n').take(TOP_LINES).collect();
    let line = before[line_start..].chars().chain(after.chars().take_while(|&c| c != '\n'));
    let closing = if line.filter(|&c| c == '"').count() % 2 == 1 { "\"" } else { "" };
    // A header alone is no spreadsheet.
    let text = format!("{top}{}{STAND_IN}{closing}{below}\n{STAND_IN}", &before[line_start..]);
    let offset = top.len() + before.len() - line_start;
    let found = readers(ruleset, draft.file).find_map(|reader| {
        Layout::new(&ruleset.model, reader, draft.file, &text)?.at(offset).filter(|(_, role)| *role != Role::Other)
    });
    let Some((span, role)) = found.filter(|(span, _)| !text[span.range()].contains('\n')) else { return Vec::new() };
    let typed = offset - span.range().start;
    let rest = if closing.is_empty() { span.range().end - offset - STAND_IN.len() } else { 0 };
    let mut list = List::new(ruleset, draft, draft.offset - typed..draft.offset + rest);
    match role {
        Role::Title(columns) => {
            for (name, ty) in columns {
                list.add(name, Category::Key, type_of(list.model, ty), String::new());
            }
        }
        Role::Holds(_, ty) => list.cell(ty),
        Role::Key(_, ty) => {
            list.cell(ty);
            list.keywords(&["else"]);
        }
        Role::Other => {}
    }
    list.completions
}

impl List<'_> {
    fn cell(&mut self, ty: Type) {
        if ty.sort == Sort::Flag {
            self.keywords(&["true", "false"]);
        }
        let (model, Some(kind)) = (self.model, ty.kind()) else { return };
        for value in model[kind].value_ids() {
            // A cell takes the identifier too, and that needs no quotes.
            let (name, completion) = (&model[kind][value].rule_name, self.symbol(Symbol::Value(kind, value)));
            completion.label.clone_from(name);
            if !name.contains([',', ';', '"']) {
                completion.text.clone_from(name);
            }
        }
    }
}
