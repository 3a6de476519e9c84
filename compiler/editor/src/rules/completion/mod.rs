//! What may be written at a cursor. The place comes from the draft, and the names from the last analysis.

mod cells;
mod formulas;
mod list;
mod names;
mod paths;

use effects_language::syntax::Cursor;

use self::list::List;
use super::ruleset::Ruleset;
use crate::answers::{Completion, Draft};

pub(super) fn completions(ruleset: &Ruleset, draft: Draft<'_>) -> Vec<Completion> {
    if ruleset.tree(draft.file).is_none() {
        return cells::completions(ruleset, draft);
    }
    let cursor = Cursor::new(draft.text, draft.offset);
    let mut list = List::new(ruleset, draft, cursor.word.clone());
    for slot in &cursor.slots {
        list.slot(slot, cursor.mended.as_ref());
    }
    list.keywords(&cursor.keywords);
    list.completions
}
