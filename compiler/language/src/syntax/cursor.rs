//! What may be written at a cursor, as far as the grammar can tell. The text may stop there, or have any mistakes.
//!
//! A stand-in name is put at the cursor, and the member around it is finished. Keywords are found by trying each.

use std::ops::Range;

use effects_core::source::FileId;

use super::grammar::Rule;
use super::mend::{Fit, finished, first_member, fit};
use super::recover::{CLAUSES, DECLARATIONS, Member, STEPS, first_word, is_first_on_line, last_word};
use super::scan::scan;
use super::slots::{Slot, pairs_around, slot};
use super::unfinished::{Unfinished, block_of, keyword_of, unfinished};
use crate::limits::MAX_FILE_BYTES;

/// The keywords that start no member.
const INNER_KEYWORDS: [&str; 21] = [
    "at least",
    "at most",
    "then",
    "else",
    "and",
    "or",
    "has",
    "in",
    "otherwise",
    "when",
    "priority",
    "rounds",
    "to",
    "each",
    "limit",
    "smooth",
    "from",
    "was",
    "best",
    "ranked",
    "tagged",
];
const IN_WITH: [&str; 5] = ["let", "effect", "private", "rule", "replace"];
const REPLACEABLE: [&str; 6] = ["rule", "modifier", "let", "table", "effect", "private"];
/// Nobody declares these. Without either, the cursor follows something whole.
const STAND_INS: [&str; 3] = ["Stand_In_", "stand_in_", ""];
/// How many members after the cursor are searched for effects and actors.
const MOST_LATER_MEMBERS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Cursor {
    /// The word or the quoted text that is being typed. It may be empty.
    pub word: Range<usize>,
    pub slots: Vec<Slot>,
    pub keywords: Vec<&'static str>,
    pub mended: Option<Mended>,
}

/// The declaration at a cursor, made sound and cut down to what matters there.
#[derive(Clone, Debug)]
pub struct Mended {
    pub text: String,
    /// Where the stand-in starts, or else where the text before the cursor ends.
    pub offset: usize,
}

impl Cursor {
    #[must_use]
    pub fn new(text: &str, offset: usize) -> Self {
        if text.len() > MAX_FILE_BYTES {
            return Self::default();
        }
        let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
        let word = offset - last_word(line).len()..offset + first_word(&text[offset..]).len();
        let (scanned, at) = (scan(FileId::new(0), text), &text[..word.start]);
        let is_around = |range: Range<usize>| range.start < offset && offset <= range.end;
        if let Some(comment) = scanned.comments.iter().find(|comment| is_around(comment.span.range())) {
            let typed = &text[comment.span.range().start..offset];
            let is_level = typed.contains("effects:") && typed.contains('(') && !typed.contains(')');
            return Self { word, slots: is_level.then_some(Slot::Lint).into_iter().collect(), ..Self::default() };
        }
        if line.matches('"').count() % 2 == 1 {
            return Self::in_quotes(text, offset);
        }
        let mut cursor = Self { word: word.clone(), ..Self::default() };
        let before = &scanned.code[..word.start];
        let place = unfinished(before);
        // To the grammar, `at least` is one word.
        if place.written.is_none() && last_word(before.trim_ascii_end()) == "at" {
            return Self { keywords: vec!["least", "most"], ..cursor };
        }
        cursor.read(&place, &scanned.code[word.end..], is_first_on_line(before, word.start));
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        if is_number(&text[word])
            || at.strip_suffix('.').is_some_and(|at| is_number(last_word(at)) || at.ends_with('.'))
        {
            (cursor.slots, cursor.keywords) = Default::default();
        }
        cursor
    }

    fn in_quotes(text: &str, offset: usize) -> Self {
        let (before, typed) = text[..offset].rsplit_once('"').unwrap_or_default();
        let rest = text[offset..].lines().next().and_then(|line| line.find('"')).unwrap_or(0);
        let slot = match last_word(before.trim_end()) {
            "use" => Some(Slot::RulesFile),
            "from" => Some(Slot::Sheet),
            "test" if before.split_ascii_whitespace().nth_back(1) == Some("remove") => Some(Slot::Test),
            _ => None,
        };
        Self { word: offset - typed.len()..offset + rest, slots: slot.into_iter().collect(), ..Self::default() }
    }

    fn read(&mut self, place: &Unfinished, after: &str, starts_line: bool) {
        let Some(written) = place.written.as_deref() else { return self.slots.push(Slot::Formula) };
        let member = place.member;
        let may_start = written.is_empty()
            || (fit(written, member) == Fit::Whole && (starts_line || member != Member::Declaration));
        let mut is_after_value = false;
        if let Some((stand_in, text, rest)) = mend(written, after, member) {
            let offset = if stand_in.is_empty() { written.trim_ascii_end().len() } else { written.len() };
            let around =
                |offset| first_member(&text, member).map(|pair| pairs_around(pair, offset)).unwrap_or_default();
            if stand_in.is_empty() {
                let mut rules = around(offset.saturating_sub(1)).into_iter().map(|pair| pair.as_rule());
                is_after_value = rules.find(|rule| matches!(rule, Rule::formula | Rule::value)) == Some(Rule::value);
            } else if !(may_start && starts_line) {
                self.slots.extend(slot(&around(offset)));
            }
            self.mended = Some(enclosed(place, &text, rest, offset));
        }
        if !written.is_empty() {
            self.keywords = keywords_after(written, member, is_after_value);
        }
        if may_start {
            let starts: &[&str] = match member {
                Member::Declaration if place.depth > 0 => &IN_WITH,
                Member::Declaration => &DECLARATIONS,
                Member::Line => &[],
                Member::Clause => &CLAUSES,
                Member::Step => &STEPS,
            };
            self.keywords.retain(|keyword| !starts.contains(keyword));
            let position = if starts_line { 0 } else { self.keywords.len() };
            self.keywords.splice(position..position, starts.iter().copied());
            if matches!(member, Member::Line | Member::Clause) && !self.slots.contains(&Slot::Effect) {
                self.slots.push(Slot::Effect);
            }
        }
    }
}

/// The stand-in that fits, the whole member with it, and the text after that if the member could be kept as it is.
fn mend<'a>(written: &str, after: &'a str, member: Member) -> Option<(&'static str, String, &'a str)> {
    STAND_INS.into_iter().find_map(|stand_in| {
        let start = format!("{written}{stand_in}");
        let as_it_is = format!("{start}{after}");
        let length = first_member(&as_it_is, member).map(|pair| pair.as_str().len());
        match length.filter(|&length| length >= start.len()) {
            Some(length) => Some((stand_in, as_it_is[..length].to_owned(), &after[length - start.len()..])),
            None => finished(start, member).map(|text| (stand_in, text, "")),
        }
    })
}

/// `text` within its blocks. Later lines tell a rule's parameters, and later steps a test's actors.
fn enclosed(place: &Unfinished, text: &str, mut rest: &str, offset: usize) -> Mended {
    let opened = text.trim_ascii_end().ends_with('{').then(|| block_of(text)).flatten().map(|(member, _)| member);
    let mut whole = format!("{}{text}\n", place.heads);
    if let member @ (Member::Line | Member::Step) = opened.unwrap_or(place.member) {
        for _ in 0..MOST_LATER_MEMBERS {
            rest = rest.trim_ascii_start();
            let Some(later) = first_member(rest, member).map(|pair| pair.as_str()) else { break };
            whole.extend([later, "\n"]);
            rest = &rest[later.len()..];
        }
    }
    whole += &"}".repeat(place.depth + usize::from(opened.is_some()));
    Mended { text: whole, offset: place.heads.len() + offset }
}

/// The grammar reads more than the language allows, so that it can say what is wrong. That is not offered.
fn keywords_after(written: &str, member: Member, is_after_value: bool) -> Vec<&'static str> {
    let fits = |word: &str| fit(&format!("{written}{word} "), member) != Fit::Neither;
    match (last_word(written.trim_ascii_end()), member) {
        ("replace", Member::Declaration) => return REPLACEABLE.to_vec(),
        ("per", Member::Clause) => return vec!["source"],
        // Where any word will do, a keyword would be read as a name.
        _ if fits(STAND_INS[1]) => return Vec::new(),
        _ => {}
    }
    let is_allowed = |keyword: &&str| match *keyword {
        "and" | "or" | "has" | "otherwise" => !is_after_value,
        "was" => keyword_of(written) == "modifier" || written.contains('{'),
        _ => true,
    };
    let all = INNER_KEYWORDS.into_iter().chain(CLAUSES).chain(DECLARATIONS);
    all.filter(is_allowed).filter(|keyword| fits(keyword)).collect()
}
