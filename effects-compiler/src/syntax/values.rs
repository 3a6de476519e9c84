//! Turns a token into a value.

use super::lints::{dropped_text, missing_file, unclosed_translation};
use super::tokens::{Token, TokenKind};
use super::{Data, Flavor, Handling, Value};
use crate::diagnostic::{Problem, Report};
use crate::source::{ReadError, Sources, Span};

/// The value of `token`, or `None` if it is punctuation. An error is returned, and a warning reported.
pub(super) fn read(
    token: Token,
    sources: &mut Sources,
    flavor: Flavor,
    report: &mut Report,
) -> Option<Result<Value, Box<Problem>>> {
    let span = token.span;
    let text = sources.text(span);
    let inner = || &text[1..text.len() - 1];
    let data = match token.kind {
        TokenKind::string => Ok(Data::Text(unescape(inner(), flavor))),
        TokenKind::translated => {
            if !text.ends_with(')') {
                report.push(unclosed_translation::problem(span));
            }
            let quoted = text[2..].trim_ascii_start().trim_end_matches(')');
            Ok(Data::Text(unescape(&quoted[1..quoted.len() - 1], flavor)))
        }
        TokenKind::raw => Ok(Data::Text(inner().replace("\\\n", ""))),
        TokenKind::single if flavor.single_quotes == Handling::Keep => Ok(Data::Text(unescape(inner(), flavor))),
        TokenKind::single => {
            let problem = Problem::error(span, "this text is in single quotes").help("use double quotes");
            let is_plain = !inner().contains(['"', '\\']);
            let problem = if is_plain { problem.fix(span, format!("\"{}\"", inner())) } else { problem };
            drop_or_refuse(problem, flavor.single_quotes, report)
        }
        TokenKind::unclosed => {
            Err(Problem::error(span, "this text has no closing quote").help("add `\"` at its end").into())
        }
        TokenKind::file_text => file_text(span, sources, flavor, report),
        TokenKind::word => word(text, span, flavor, report),
        _ => return None,
    };
    Some(data.map(|data| Value { span, data }))
}

fn file_text(span: Span, sources: &mut Sources, flavor: Flavor, report: &mut Report) -> Result<Data, Box<Problem>> {
    let name = &sources.text(span).trim_matches('*').to_owned();
    match sources.find(name) {
        Ok(file) => Ok(Data::Text(sources[file].text.clone())),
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
        return Err(Problem::error(span, format!("`{text}` is not a number"))
            .help("write a number like `25`, `-3` or `0.5`, or put text in double quotes")
            .into());
    }
    if text.starts_with("N_(") || text.starts_with("_(") {
        return Err(Problem::error(span, "this is not a translation mark").help("write `_(\"text\")`").into());
    }
    let problem = Problem::error(span, format!("`{text}` is not in quotes")).help(format!("write `\"{text}\"`"));
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    drop_or_refuse(problem, if is_plain { flavor.bare_words } else { Handling::Refuse }, report)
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
    let (name, remedy) = text.chars().find_map(|c| match c {
        '\u{2018}'..='\u{201f}' | '«' | '»' => Some(("a curly quote", "a straight double quote, `\"`")),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(("a typographic dash", "a plain minus sign, `-`")),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(("a no-break space", "an ordinary space")),
        '\u{2000}'..='\u{200b}' | '\u{3000}' => Some(("a typographic space", "an ordinary space")),
        '\u{feff}' => Some(("a byte order mark in mid-file", "nothing: delete it")),
        '\u{fffd}' | '\0' => Some(("bytes that are not UTF-8", "UTF-8 text, by saving the file in that encoding")),
        _ => None,
    })?;
    Some(Problem::error(span, format!("this holds {name}")).help(format!("replace that with {remedy}")))
}

/// The comma between two values, if it ends the first one's line.
#[must_use]
pub fn comma_after(value: Span, next: Span, sources: &Sources) -> Option<Span> {
    let gap = sources.text(value.end().to(next)).strip_suffix(sources.text(next)).unwrap_or_default();
    let start = value.range().end + gap.find(',').filter(|_| gap.contains('\n'))?;
    Some(Span::new(value.file, start..start + 1))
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

fn unescape(mut rest: &str, flavor: Flavor) -> String {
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
