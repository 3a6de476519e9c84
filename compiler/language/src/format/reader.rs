//! Cuts a file without mistakes into tokens. The grammar says what each is, since `-` or `limit` can be many things.

use std::ops::Range;

use pest::Parser as _;

use super::roles::{column_of, is_anchor, part_of, role_of};
use super::token::{Column, Gap, Role, Token};
use crate::syntax::grammar::{Grammar, Pair, Rule};
use crate::syntax::{Comment, File};

/// For telling whether an author's tabs line up.
const TAB_WIDTH: usize = 4;

pub(super) fn tokens<'a>(text: &'a str, file: &File) -> Vec<Token<'a>> {
    let (tokens, anchors) = Default::default();
    let mut reader = Reader { text, code: &file.code, comments: &file.comments, tokens, anchors, offset: 0 };
    let mut at = 0;
    while let Some(start) = reader.next_code(at) {
        at = reader.member(Rule::declaration, start);
    }
    reader.comments_before(text.len());
    reader.tokens
}

struct Reader<'a, 'f> {
    text: &'a str,
    code: &'f str,
    /// Those that are not yet tokens.
    comments: &'f [Comment],
    tokens: Vec<Token<'a>>,
    /// The first token of each thing that is being read, from the outermost in.
    anchors: Vec<usize>,
    /// Where the text starts that the pairs were made from.
    offset: usize,
}

impl Reader<'_, '_> {
    /// Reads a declaration with its block, or one member of a block, and gives where it ends.
    fn member(&mut self, rule: Rule, start: usize) -> usize {
        let pair = Grammar::parse(rule, &self.code[start..]).ok().and_then(|mut pairs| pairs.next());
        let pair = pair.expect("the file has no mistakes");
        let inside = pair.clone().into_inner().find_map(|declared| members_of(declared.as_rule()));
        let mut end = start + pair.as_str().trim_ascii_end().len();
        self.comments_before(start);
        let first = self.tokens.len();
        self.offset = start;
        self.pair(pair, Rule::EOI);
        if let Some(inside) = inside.filter(|_| self.code[..end].ends_with('{')) {
            self.anchors.push(first);
            while let Some(next) = self.next_code(end) {
                if self.code[next..].starts_with('}') {
                    end = next + 1;
                    self.words(next..end, Rule::close_block, rule);
                    break;
                }
                end = self.member(inside, next);
            }
            self.anchors.pop();
        }
        end
    }

    fn pair(&mut self, pair: Pair<'_>, parent: Rule) {
        let (rule, span) = (pair.as_rule(), pair.as_span());
        let (mut at, end) = (self.offset + span.start(), self.offset + span.end());
        self.comments_before(at);
        let (first, depth) = (self.tokens.len(), self.anchors.len());
        self.anchors.extend(is_anchor(rule, parent).then_some(first));
        let mut previous = None;
        // A range is one token, since it holds no spaces.
        for child in pair.into_inner().filter(|_| rule != Rule::range) {
            let (child_rule, child_span) = (child.as_rule(), child.as_span());
            self.words(at..self.offset + child_span.start(), rule, parent);
            let is_branch = matches!(previous, Some(Rule::kw_if | Rule::kw_then | Rule::kw_else))
                && matches!(child_rule, Rule::formula | Rule::otherwise);
            self.anchors.extend(is_branch.then(|| self.tokens.len() - 1));
            self.pair(child, rule);
            self.anchors.pop_if(|_| is_branch);
            (at, previous) = (self.offset + child_span.end(), Some(child_rule));
        }
        self.words(at..end, rule, parent);
        self.anchors.truncate(depth);
        if let Some(token) = self.tokens.get_mut(first) {
            token.begins = part_of(rule, parent).or(token.begins);
            token.column = column_of(rule, parent, token.text).or(token.column);
        }
    }

    /// Adds what a pair holds directly, such as a name, a bracket, or the two words of `at least`.
    fn words(&mut self, range: Range<usize>, rule: Rule, parent: Rule) {
        let mut at = range.start;
        while let Some(start) = self.code[at..range.end].find(|c: char| !c.is_ascii_whitespace()).map(|n| at + n) {
            let length = self.code[start..range.end].find(|c: char| c.is_ascii_whitespace() && rule != Rule::text);
            at = length.map_or(range.end, |length| start + length);
            self.comments_before(start);
            self.push(start..at, role_of(rule, parent, &self.text[start..at]));
        }
    }

    fn comments_before(&mut self, offset: usize) {
        while let Some((comment, rest)) = self.comments.split_first().filter(|(c, _)| c.span.range().start < offset) {
            self.comments = rest;
            let start = comment.span.range().start;
            self.push(start..start + comment.text.trim_end_matches([' ', '\t']).len(), Role::Comment);
            if comment.text.contains("effects:") {
                let line = self.tokens.iter_mut().rev().take_while(|token| token.start >= comment.line_start);
                line.for_each(|token| token.is_pinned = true);
            }
        }
    }

    fn push(&mut self, range: Range<usize>, role: Role) {
        let before = self.tokens.last();
        let blanks = &self.text[before.map_or(0, |token| token.start + token.text.len())..range.start];
        let breaks = if before.is_none() { 1 } else { blanks.matches('\n').count() };
        let from = before.filter(|_| breaks == 0).map_or(0, |token| token.written_at + token.width());
        let on_line = blanks.bytes().skip(blanks.rfind('\n').map_or(0, |end| end + 1));
        let written_at = on_line.fold(from, |at, byte| at + if byte == b'\t' { TAB_WIDTH - at % TAB_WIDTH } else { 1 });
        self.tokens.push(Token {
            text: &self.text[range.clone()],
            start: range.start,
            role,
            begins: None,
            column: (role == Role::Comment).then_some(Column::Comment),
            anchor: self.anchors.iter().copied().rfind(|&first| first < self.tokens.len()),
            written: Gap { breaks, spaces: written_at - from },
            written_at,
            is_pinned: false,
        });
    }

    fn next_code(&self, at: usize) -> Option<usize> {
        self.code[at..].find(|c: char| !c.is_ascii_whitespace()).map(|length| at + length)
    }
}

/// What the block of a declaration holds, where the grammar leaves that to the parser.
fn members_of(declared: Rule) -> Option<Rule> {
    match declared {
        Rule::with => Some(Rule::declaration),
        Rule::rule_ => Some(Rule::line),
        Rule::modifier => Some(Rule::clause),
        Rule::test => Some(Rule::step),
        _ => None,
    }
}
