//! `Rules::explain`, and the book that it reads.

use std::fmt::Write;

use effects_core::explaining::{Values, write_book};
use effects_core::source::Sources;

use super::scope::Scope;

/// How many bytes of the book go on one line of a file for people.
const LINE_LENGTH: usize = 4096;

impl Scope<'_> {
    /// Only `explain` names the book, so the linker drops it from a game that never calls that.
    pub(super) fn explain(self, sources: &Sources) -> String {
        let entries: Vec<_> = self.public_effects().collect();
        let book = literal(&write_book(self.model, sources, &entries, Values::InEnums));
        let mut enums = String::new();
        for kind in self.model.kind_ids() {
            _ = write!(enums, "(NAMES_{0}, LABELS_{0}), ", kind.0);
        }
        format!(
            "
    rt::with_alloc! {{
        impl Rules {{
            /// Why an effect has its value: a tree from the amount down to the lines and the facts.
            ///
            /// Print it for a tooltip, or with `{{:#}}` for everything. Unlike [`get`](Self::get), it allocates.
            #[must_use]
            pub fn explain<F: Facts + ?Sized, Q: rt::Question<F, Rules = Self>>(&self, facts: &F, effect: Q) -> rt::Tree {{
                rt::explain(self, facts, effect, BOOK, SPELLINGS)
            }}
        }}

        static SPELLINGS: &[(&[&str], &[&str])] = &[{enums}];

        /// The expressions, lines, labels and cells, in the form that the runtime explains from.
        static BOOK: &str = \"{book}\";
    }}
"
        )
    }
}

/// What goes between the quotes of a Rust string. It is all ASCII, so no label can act on what shows the code.
fn literal(text: &str) -> String {
    let (mut literal, mut line_start) = (String::with_capacity(text.len() + text.len() / 64), 0);
    for character in text.chars() {
        // A continued line loses its leading spaces.
        if literal.len() - line_start > LINE_LENGTH && character != ' ' {
            literal.push_str("\\\n");
            line_start = literal.len();
        }
        match character {
            ' ' | '!' | '#'..='[' | ']'..='~' => literal.push(character),
            _ => literal.extend(character.escape_default()),
        }
    }
    literal
}
