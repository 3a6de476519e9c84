//! Finds what is given twice.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use effects_core::diagnostic::Problem;

use crate::findings::Findings;
use crate::read::Text;

/// Refuses each text whose `identity` an earlier one has. `what` is for the message: "the leader".
pub(crate) fn refuse_repeats<'a, I: Hash + Eq>(
    texts: impl IntoIterator<Item = Text<'a>>,
    identity: impl Fn(&'a str) -> I,
    what: &str,
    findings: &mut Findings,
) {
    let mut seen = HashMap::new();
    for Text { text, span } in texts {
        match seen.entry(identity(text)) {
            Entry::Vacant(slot) => _ = slot.insert(span),
            Entry::Occupied(first) => {
                let problem = Problem::error(span, format!("{what} `{text}` is given twice"));
                findings.refuse(problem.related(*first.get(), "first given here").help("change or remove one"));
            }
        }
    }
}
