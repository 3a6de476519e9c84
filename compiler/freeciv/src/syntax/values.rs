//! Turns a token into a value.

use std::borrow::Cow;

use super::lints::{dropped_text, missing_file, misspelt_boolean, unclosed_translation};
use super::tokens::{Token, TokenKind};
use super::{Data, Flavor, Handling, Value};
use effects_core::diagnostic::{Problem, Report, closest};
use effects_core::limits::MAX_BYTES;
use effects_core::source::{ReadError, Sources, Span};

/// The value of `token`, or `None` if it is punctuation. An error is returned, and a warning reported.
/// `file_bytes` adds up the `*file*` strings.
pub(super) fn read(
    token: Token,
    sources: &mut Sources,
    flavor: Flavor,
    file_bytes: &mut u64,
    report: &mut Report,
) -> Option<Result<Value, Box<Problem>>> {
    let span = token.span;
    let text = sources.text(span);
    let inner = || &text[1..text.len() - 1];
    let data = match token.kind {
        TokenKind::PlainString => Ok(Data::Text(inner().to_owned())),
        TokenKind::String => Ok(Data::Text(unescape(inner(), flavor))),
        TokenKind::PlainTranslated | TokenKind::Translated => {
            if !text.ends_with(')') {
                report.push(unclosed_translation::problem(span));
            }
            let quoted = text[2..].trim_ascii_start().trim_end_matches(')');
            Ok(Data::Text(unescape(&quoted[1..quoted.len() - 1], flavor)))
        }
        TokenKind::Raw => Ok(Data::Text(without_trailing_blanks(inner()).replace("\\\n", ""))),
        TokenKind::Single if flavor.single_quotes == Handling::Keep => Ok(Data::Text(unescape(inner(), flavor))),
        TokenKind::Single => {
            let problem = Problem::error(span, "this text is in single quotes").help("use double quotes");
            let is_plain = !inner().contains(['"', '\\']);
            let problem = if is_plain { problem.fix(span, format!("\"{}\"", inner())) } else { problem };
            drop_or_refuse(problem, flavor.single_quotes, report)
        }
        TokenKind::Unclosed => Err(curly_closing_quote(up_to_next_quote(span, sources), span)
            .unwrap_or_else(|| Problem::error(span, "this text has no closing quote").help("add `\"` at its end"))
            .into()),
        TokenKind::FileText => file_text(span, sources, flavor, file_bytes, report),
        TokenKind::Word => word(text, span, flavor, report),
        _ => return None,
    };
    Some(data.map(|data| Value { span, data }))
}

fn file_text(
    span: Span,
    sources: &mut Sources,
    flavor: Flavor,
    file_bytes: &mut u64,
    report: &mut Report,
) -> Result<Data, Box<Problem>> {
    if *file_bytes > MAX_BYTES {
        return Ok(Data::Invalid);
    }
    let name = &sources.text(span).trim_matches('*').to_owned();
    match sources.find(name) {
        Ok(file) => {
            *file_bytes += sources[file].text.len() as u64;
            if *file_bytes > MAX_BYTES {
                let problem = Problem::unreadable(span, name, &ReadError::TooLarge);
                return Err(problem.note("a file counts each time that it is named").into());
            }
            Ok(Data::Text(without_trailing_blanks(&sources[file].text).into_owned()))
        }
        Err(error @ ReadError::Missing { .. }) if !flavor.is_pedantic => {
            report.push(Problem::unreadable(span, name, &error).as_lint(&missing_file::LINT));
            Ok(Data::Dropped)
        }
        Err(error) => Err(Problem::unreadable(span, name, &error).into()),
    }
}

fn word(text: &str, span: Span, flavor: Flavor, report: &mut Report) -> Result<Data, Box<Problem>> {
    if let Some(number) = number(text, flavor) {
        return Ok(number);
    }
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        return Ok(Data::Bool(text.eq_ignore_ascii_case("true")));
    }
    if let Some(problem) = lookalike(text, span) {
        return Err(problem.into());
    }
    if text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
        let problem = Problem::error(span, format!("`{text}` is not a number"))
            .help("write a number like `25`, `-3` or `0.5`, or put text in double quotes");
        let is_lone_sign = matches!(text, "+" | "-");
        return drop_or_refuse(problem, if is_lone_sign { flavor.bare_words } else { Handling::Refuse }, report);
    }
    if text.starts_with("N_(") || text.starts_with("_(") {
        return Err(Problem::error(span, "this is not a translation mark").help("write `_(\"text\")`").into());
    }
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if let Some((value, problem)) = misspelt_boolean::read(text, span).filter(|_| is_plain && flavor.boolean_prefixes) {
        report.push(problem);
        return Ok(Data::Bool(value));
    }
    let problem = Problem::error(span, format!("`{text}` is not in quotes"));
    let problem = match meant_boolean(text) {
        Some(boolean) => {
            problem.help(format!("did you mean `{boolean}`? If it is text, write `\"{text}\"`")).guess(span, boolean)
        }
        None => problem.help(format!("write `\"{text}\"`")),
    };
    drop_or_refuse(problem, if is_plain { flavor.bare_words } else { Handling::Refuse }, report)
}

fn meant_boolean(word: &str) -> Option<&'static str> {
    let synonym = [("yes", "TRUE"), ("no", "FALSE")].into_iter().find(|(typed, _)| word.eq_ignore_ascii_case(typed));
    synonym.map(|(_, boolean)| boolean).or_else(|| closest(word, ["TRUE", "FALSE"]))
}

fn drop_or_refuse(problem: Problem, handling: Handling, report: &mut Report) -> Result<Data, Box<Problem>> {
    if handling != Handling::Drop {
        return Err(problem.into());
    }
    report.push(dropped_text::from(problem, "this value"));
    Ok(Data::Dropped)
}

/// An error for a character that word processors put in place of the one that was typed.
pub(super) fn lookalike(text: &str, span: Span) -> Option<Problem> {
    let (name, remedy) = effects_core::text::lookalike(text)?;
    Some(Problem::error(span, format!("this holds {name}")).help(format!("replace that with {remedy}")))
}

/// The comma between two values, if it ends the first one's line.
#[must_use]
pub fn comma_after(value: Span, next: Span, sources: &Sources) -> Option<Span> {
    let gap = sources.text(value.end().to(next)).strip_suffix(sources.text(next)).unwrap_or_default();
    let start = value.range().end + gap.find(',').filter(|_| gap.contains('\n'))?;
    Some(Span::new(value.file, start..start + 1))
}

/// From the start of an unclosed string to the next straight quote, which may be some lines on.
fn up_to_next_quote(span: Span, sources: &Sources) -> &str {
    let rest = &sources[span.file].text[span.range().start..];
    rest.match_indices('"').nth(1).map_or(rest, |(end, _)| &rest[..end])
}

/// An error for a string, `text`, that ran on because a curly quote was meant to close it.
pub(super) fn curly_closing_quote(text: &str, span: Span) -> Option<Problem> {
    let ends_value = |&(offset, quote): &(usize, &str)| {
        text[offset + quote.len()..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| ",);#\n".contains(c))
    };
    let (offset, quote) = text.match_indices(['“', '”', '»']).rfind(ends_value)?;
    let start = span.range().start + offset;
    lookalike(quote, Span::new(span.file, start..start + quote.len()))
}

fn number(text: &str, flavor: Flavor) -> Option<Data> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, decimals) =
        unsigned.split_once('.').map_or((unsigned, None), |(whole, decimals)| (whole, Some(decimals)));
    let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    if whole.is_empty() || !is_digits(whole) || !decimals.is_none_or(is_digits) {
        return None;
    }
    if decimals.is_some() {
        return Some(Data::Decimal(text.to_owned()));
    }
    let is_octal = flavor.octal && whole.starts_with('0');
    if is_octal && whole.contains(['8', '9']) {
        return None;
    }
    let magnitude = i64::from_str_radix(whole, if is_octal { 8 } else { 10 }).unwrap_or(i64::MAX);
    Some(Data::Integer(if text.starts_with('-') { -magnitude } else { magnitude }))
}

/// Spaces at the end of a line cannot be seen, and editors add and remove them.
fn without_trailing_blanks(text: &str) -> Cow<'_, str> {
    let Some((lines, last)) = text.contains('\n').then(|| text.rsplit_once('\n')).flatten() else { return text.into() };
    let mut trimmed = String::with_capacity(text.len());
    for line in lines.split('\n') {
        trimmed.push_str(line.trim_ascii_end());
        trimmed.push('\n');
    }
    (trimmed + last).into()
}

fn unescape(written: &str, flavor: Flavor) -> String {
    let written = without_trailing_blanks(written);
    let mut rest = &*written;
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        let (replacement, length) = match escaped.as_bytes().first() {
            Some(b'n') => ("\n", 1),
            Some(b'\n') => ("", 1),
            Some(b'\\') if flavor.keeps_backslash => ("\\", 1),
            _ => ("", 0),
        };
        text.push_str(replacement);
        rest = &escaped[length..];
    }
    text + rest
}
