//! Finds the paragraphs and lists in an author's plain text.

const BULLETS: [char; 5] = ['*', '-', '•', '–', '·'];

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Paragraph(String),
    Bullets(Vec<String>),
    /// Each item keeps the number that its author gave it.
    Numbered(Vec<(u16, String)>),
}

pub fn parts(help: &str) -> Vec<Part> {
    let (mut parts, mut follows_text) = (Vec::new(), false);
    for line in help.lines() {
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let has_text = !words.is_empty();
        if let Some(item) = words.strip_prefix(BULLETS).and_then(|rest| rest.strip_prefix(' ')) {
            match parts.last_mut() {
                Some(Part::Bullets(items)) => items.push(item.to_owned()),
                _ => parts.push(Part::Bullets(vec![item.to_owned()])),
            }
        } else if let Some(item) = numbered(&words, parts.last().filter(|_| follows_text)) {
            match parts.last_mut() {
                Some(Part::Numbered(items)) => items.push(item),
                _ => parts.push(Part::Numbered(vec![item])),
            }
        } else if let Some(open) = parts.last_mut().filter(|_| follows_text && has_text).and_then(|at| at.open(line)) {
            open.push(' ');
            open.push_str(&words);
        } else if has_text {
            parts.push(Part::Paragraph(words));
        }
        follows_text = has_text;
    }
    parts
}

/// "2. Roll" or "2) Roll". Within a paragraph only 1 starts a list, because a wrapped sentence may end with a number.
fn numbered(words: &str, before: Option<&Part>) -> Option<(u16, String)> {
    let (marker, item) = words.split_once(' ')?;
    let number = marker.strip_suffix(['.', ')']).filter(|digits| !digits.starts_with('+'))?.parse().ok()?;
    (number == 1 || !matches!(before, Some(Part::Paragraph(_)))).then(|| (number, item.to_owned()))
}

impl Part {
    /// The text that `line` carries on. A new sentence in the margin, after an item, ends the list.
    fn open(&mut self, line: &str) -> Option<&mut String> {
        let item = match self {
            Self::Paragraph(text) => return Some(text),
            Self::Bullets(items) => items.last_mut()?,
            Self::Numbered(items) => &mut items.last_mut()?.1,
        };
        let is_new_sentence = line.starts_with(char::is_uppercase) && item.ends_with(['.', '!', '?']);
        (!is_new_sentence).then_some(item)
    }
}

#[cfg(test)]
mod tests {
    use super::Part::{Bullets, Numbered, Paragraph};
    use super::parts;

    #[test]
    fn lists_are_kept_apart_and_wrapped_lines_are_joined() {
        let help = "It does\tthis:\r\n* one\r\n  more\r\n\r\n• two.\nAnd it costs\n12. That is all.\n\n\n1) a\n2. b";
        let expected = [
            Paragraph("It does this:".into()),
            Bullets(vec!["one more".into(), "two.".into()]),
            Paragraph("And it costs 12. That is all.".into()),
            Numbered(vec![(1, "a".into()), (2, "b".into())]),
        ];
        assert_eq!(parts(help), expected);
    }

    #[test]
    fn a_sign_is_no_bullet() {
        assert_eq!(parts("-5 armour\n*2 damage"), [Paragraph("-5 armour *2 damage".into())]);
    }
}
