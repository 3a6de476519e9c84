//! Former names, by which saved games go on loading. Saves hold the names of values and of modifiers.

use effects_core::model::{Item, Name, Symbol};
use effects_core::source::{Edit, Span};
use effects_language::syntax::{Declared, File, Heading, Rows};
use effects_language::{Layout, Reader, in_cell};

use crate::answers::RenameOffer;
use crate::rules::describe::name_of;
use crate::rules::ruleset::Ruleset;

/// The edits that keep the old name as a former one.
pub(super) fn offer(ruleset: &Ruleset, symbol: Symbol, new: &str) -> Option<RenameOffer> {
    let old = &saved_name(ruleset, symbol).filter(|old| old.rule_name != new)?.rule_name;
    let edits = if let Some((layout, name)) = in_sheet(ruleset, symbol) {
        layout.with_former_name(&ruleset.sources[name.file].text, name, old)?
    } else {
        // A replacement keeps the former names of the original.
        let (tree, heading) = headings(ruleset, symbol).next()?;
        vec![Edit { span: end_of(tree, heading), replacement: format!(" was \"{old}\"") }]
    };
    let reason = "Saved games hold the old name, and load only if it is kept as a former one.".to_owned();
    Some(RenameOffer { label: format!("Add `was \"{old}\"`"), reason, edits })
}

/// If the new name is a former one, the old name takes its place there.
pub(super) fn swap(ruleset: &Ruleset, symbol: Symbol, new: &str) -> Option<Edit> {
    let old = &saved_name(ruleset, symbol).filter(|old| old.aliases.iter().any(|alias| alias == new))?.rule_name;
    if let Some((layout, name)) = in_sheet(ruleset, symbol) {
        let span = layout.former_name(name, new)?;
        return Some(Edit { span, replacement: in_cell(&ruleset.sources[span.file].text, span, old) });
    }
    let former = headings(ruleset, symbol).flat_map(|(_, heading)| &heading.was).find(|was| was.text == new)?;
    Some(Edit { span: former.span, replacement: format!("\"{old}\"") })
}

fn saved_name(ruleset: &Ruleset, symbol: Symbol) -> Option<&Name> {
    name_of(&ruleset.model, symbol).filter(|_| matches!(symbol, Symbol::Value(..) | Symbol::Item(Item::Modifier(_))))
}

/// The spreadsheet that declares a value, and its cell.
fn in_sheet(ruleset: &Ruleset, symbol: Symbol) -> Option<(Layout<'_>, Span)> {
    let Symbol::Value(kind, value) = symbol else { return None };
    let name = ruleset.model[kind][value].span.filter(|span| ruleset.tree(span.file).is_none())?;
    Some((Layout::new(&ruleset.model, Reader::Kind(kind), name.file, &ruleset.sources[name.file].text)?, name))
}

/// Those that declare it in `.rules` files, the original first.
fn headings(ruleset: &Ruleset, symbol: Symbol) -> impl Iterator<Item = (&File, &Heading)> {
    let name = name_of(&ruleset.model, symbol);
    let all = ruleset.trees.iter().flat_map(|tree| tree.declarations.iter().map(move |each| (tree, &each.declared)));
    all.filter_map(move |(tree, declared)| {
        let heading = match (declared, symbol) {
            (Declared::Modifier(modifier), Symbol::Item(_)) if modifier.heading.name.text == name?.rule_name => {
                &modifier.heading
            }
            (Declared::Kind(kind), Symbol::Value(..)) => {
                let (Rows::Written(values), span) = (&kind.values, name?.span?) else { return None };
                values.iter().map(|(value, _)| value).find(|value| value.name.span == span)?
            }
            _ => return None,
        };
        Some((tree, heading))
    })
}

/// The place after the name, the brackets, the label and any former names.
fn end_of(tree: &File, heading: &Heading) -> Span {
    if let Some(last) = heading.was.last().or(heading.label.as_ref()) {
        return last.span.end();
    }
    let (start, mut depth) = (heading.name.span.range().end, 0);
    let rest = &tree.code[start..];
    let closes = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    };
    let length = rest.trim_start().starts_with('(').then(|| rest.find(closes)).flatten().map_or(0, |close| close + 1);
    Span::new(tree.id, start + length..start + length)
}
