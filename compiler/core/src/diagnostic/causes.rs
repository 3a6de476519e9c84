//! Causes of a mistake that are hard to see on the screen.

use super::Problem;
use crate::source::Sources;
use crate::text::lookalike;

impl Problem {
    /// Notes why `typed` is not the name that it looks like, which may be `candidate`.
    pub(super) fn with_unseen_cause(self, typed: &str, candidate: Option<&str>) -> Self {
        match (lookalike(typed), candidate.and_then(lookalike)) {
            (Some((cause, _)), other) if other.is_none_or(|(same, _)| same != cause) => {
                self.note(format!("it holds {cause}"))
            }
            (None, Some((cause, _))) => self.note(format!("where it is defined, the name holds {cause}")),
            _ if typed.trim() != typed => self.note("it starts or ends with a space"),
            _ => self,
        }
    }

    /// Notes what may be amiss with the text at the problem's places, whatever the problem is.
    pub fn note_likely_causes(&mut self, sources: &Sources) {
        self.note_invisible_character(sources);
        self.note_decimal_comma(sources);
    }

    /// Quotes and dashes are left out, because sound names hold them.
    fn note_invisible_character(&mut self, sources: &Sources) {
        const LONGEST_SEARCHED: usize = 300;
        let spans = self.span.iter().chain(self.related.iter().map(|(span, _)| span));
        let texts = spans.map(|&span| sources.text(span)).filter(|text| text.len() <= LONGEST_SEARCHED);
        let is_invisible = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{fffd}');
        let Some((cause, remedy)) = texts.flat_map(|text| text.matches(is_invisible)).find_map(lookalike) else {
            return;
        };
        if !self.notes.iter().chain([&self.message]).any(|said| said.contains(cause)) {
            self.notes.push(format!("the marked text holds {cause}; replace that with {remedy}"));
        }
    }

    /// `1,5` is two values, and moves those after it.
    fn note_decimal_comma(&mut self, sources: &Sources) {
        const LONGEST_NUMBER: usize = 24;
        let Some(span) = self.span.filter(|span| span.range().len() <= LONGEST_NUMBER) else { return };
        let (text, range) = (&sources[span.file].text, span.range());
        let is_numeric = |byte: &&u8| byte.is_ascii_digit() || b",.-".contains(byte);
        let before = text.as_bytes()[..range.start].iter().rev().take(LONGEST_NUMBER).take_while(is_numeric).count();
        let number = text[range.start - before..range.end].trim_matches([',', '"']);
        let is_number = number.as_bytes().iter().all(|byte| is_numeric(&byte));
        if is_number && number.contains(',') && !self.message.contains("comma") {
            self.notes.push(format!("`{number}` seems to have a decimal comma, or one between its thousands"));
        }
    }
}
