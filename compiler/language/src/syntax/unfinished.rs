//! Finds the member that a text ends in, and the blocks that are open there. It passes over whatever is broken.

use super::mend::{Fit, first_member, fit};
use super::recover::{Member, STEPS, first_word, is_letter, starts_declaration};

pub(super) struct Unfinished {
    /// The head of each open block, with what of its members declares names. It is free of mistakes.
    pub(super) heads: String,
    /// How many blocks that opens.
    pub(super) depth: usize,
    pub(super) member: Member,
    /// The member so far, which may be nothing. `None` if no member starts like that.
    pub(super) written: Option<String>,
}

/// `code` has been scanned.
pub(super) fn unfinished(code: &str) -> Unfinished {
    let mut walk = Walk { code, at: last_outer_declaration(code), blocks: Vec::new() };
    let written = walk.last_member();
    let heads = walk.blocks.iter().map(|(_, head)| head.as_str()).collect();
    Unfinished { heads, depth: walk.blocks.len(), member: walk.member(), written }
}

struct Walk<'a> {
    code: &'a str,
    at: usize,
    /// What each holds, and its head.
    blocks: Vec<(Member, String)>,
}

impl Walk<'_> {
    fn member(&self) -> Member {
        self.blocks.last().map_or(Member::Declaration, |(member, _)| *member)
    }

    fn last_member(&mut self) -> Option<String> {
        let code = self.code;
        // An unfinished formula would take the keyword at one of these for a parameter.
        let is_stop = |&at: &usize| starts_declaration(&code[at..]) || STEPS.contains(&first_word(&code[at..]));
        let stops: Vec<_> = line_starts(code, self.at).map(|(at, _)| at).filter(is_stop).collect();
        loop {
            let rest = code[self.at..].trim_ascii_start();
            self.at = code.len() - rest.len();
            if rest.starts_with('}') {
                self.blocks.pop();
                self.at += 1;
                continue;
            }
            if starts_declaration(rest) {
                self.blocks.pop_if(|(member, _)| *member != Member::Declaration);
            }
            let stop = stops.get(stops.partition_point(|&stop| stop <= self.at));
            let text = stop.map_or(rest, |&stop| &code[self.at..stop]);
            if let Some(written) = stop.is_none().then(|| self.as_last(text)).flatten() {
                return Some(written);
            }
            match first_member(text, self.member()) {
                Some(pair) => self.pass_sound(pair.as_str().trim_ascii_end()),
                None => self.at += self.pass_broken(text).or(stop.map(|_| text.len()))?,
            }
        }
    }

    /// `text`, if it is no more than one member, and the end is not within that one's block.
    fn as_last(&self, text: &str) -> Option<String> {
        let rows = without_earlier_rows(text);
        let written = rows.as_deref().unwrap_or(text);
        let is_last = match fit(written, self.member()) {
            Fit::Whole => !written.trim_ascii_end().ends_with('{'),
            Fit::Start => true,
            Fit::Neither => false,
        };
        is_last.then(|| written.to_owned())
    }

    fn pass_sound(&mut self, text: &str) {
        self.at += text.len();
        if text.ends_with('{') {
            self.blocks.extend(block_of(text).map(|(member, _)| (member, format!("{text}\n"))));
        } else if let Some((Member::Step, steps)) = self.blocks.last_mut() {
            // Any step may bring in an actor.
            steps.extend([text, "\n"]);
        }
    }

    /// How much of `text` to skip, unless that is all of it.
    fn pass_broken(&mut self, text: &str) -> Option<usize> {
        let end = text.find(['\n', '{', '}'])?;
        if !text[end..].starts_with('{') {
            return Some(end);
        }
        let Some((member, stand_in)) = block_of(text) else { return text.find('}').map(|close| close + 1) };
        self.blocks.push((member, stand_in.to_owned()));
        Some(end + 1)
    }
}

/// What the block of this head holds, and a head that is sound.
pub(super) fn block_of(head: &str) -> Option<(Member, &'static str)> {
    match keyword_of(head) {
        "rule" => Some((Member::Line, "rule X {\n")),
        "modifier" => Some((Member::Clause, "modifier X {\n")),
        "test" => Some((Member::Step, "test \"\" {\n")),
        "with" => Some((Member::Declaration, "with other: Actor {\n")),
        _ => None,
    }
}

/// The word that says what a declaration is.
pub(super) fn keyword_of(declaration: &str) -> &str {
    let mut words = declaration.split_ascii_whitespace().map(first_word);
    words.find(|word| !matches!(*word, "replace" | "private" | "world")).unwrap_or_default()
}

/// An open kind or table with only its last row. The others may be thousands, or have mistakes.
fn without_earlier_rows(text: &str) -> Option<String> {
    let open = matches!(keyword_of(text), "kind" | "table").then(|| text.find('{')).flatten()? + 1;
    let (mut last, mut depth, mut is_quoted) = (open, 0_usize, false);
    for (at, byte) in text.bytes().enumerate().skip(open) {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => last = at + 1,
            b'}' => return None,
            _ => {}
        }
    }
    Some([&text[..open], &text[last..]].concat())
}

/// Where the last declaration starts that is first on its line, and is in no `with`.
fn last_outer_declaration(code: &str) -> usize {
    let (mut start, mut depth, mut is_with) = (0, 0_usize, false);
    for (at, line) in line_starts(code, 0) {
        if (depth == 0 || !is_with) && starts_declaration(&code[at..]) {
            (start, depth, is_with) = (at, 0, false);
        }
        for unquoted in line.split('"').step_by(2) {
            is_with |= unquoted.as_bytes().split(|&byte| !is_letter(byte)).any(|word| word == b"with");
            depth = (depth + unquoted.matches('{').count()).saturating_sub(unquoted.matches('}').count());
        }
    }
    start
}

/// Each line from `start` on, without its indent, and where it is.
fn line_starts(code: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    code[start..].split_inclusive('\n').scan(start, |end, line| {
        let text = line.trim_start_matches([' ', '\t']);
        *end += line.len();
        Some((*end - text.len(), text))
    })
}
