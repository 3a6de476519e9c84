//! Recognises what a spreadsheet has turned into a date.

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['-', '/', '.', ':', ' ', ',', 'T']).filter(|part| !part.is_empty()).collect();
    let is_month =
        |part: &str| part.get(..3).is_some_and(|start| MONTHS.iter().any(|month| start.eq_ignore_ascii_case(month)));
    let has_marks = text.trim_start_matches('-').contains(['-', '/', ':'])
        || (text.contains('.') && parts.len() == 3 && parts[1].len() < 3);
    parts.len() > 1
        && parts.iter().all(|part| is_number(part) || is_month(part))
        && (has_marks || parts.iter().any(|part| is_month(part)))
}

/// Only the forms that spreadsheets write, since `1/2` and `May 5` are fair names.
pub(super) fn is_spoilt_name(text: &str) -> bool {
    if !text.contains(['-', '/']) {
        return false;
    }
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    match text.split(['-', '/']).collect::<Vec<_>>()[..] {
        [first, last] => (is_number(first) && is_month(last)) || (is_month(first) && is_number(last)),
        [first, middle, last] => {
            let has_year = first.len() == 4 || last.len() == 4;
            is_number(first) && is_number(last) && (is_month(middle) || (is_number(middle) && has_year))
        }
        _ => false,
    }
}

fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}
