//! The kinds of slip: which words each can spoil, and what it leaves in their place.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;

use super::words::{Class, Word};

pub struct Kind {
    pub name: &'static str,
    pub suits: fn(&Word) -> bool,
    pub change: Change,
}

pub enum Change {
    DeleteLine,
    DoubleLine,
    /// With the next line that has a word.
    SwapLines,
    /// Takes the word and the comma before it.
    DeleteValue,
    /// Puts one of these in the word's place, with the word itself for `@`.
    Write(&'static [&'static str]),
    Misspell,
    Recase,
    /// Loses one of the quotes, or both.
    Unquote {
        both: bool,
    },
    /// Adds one of these to a number.
    Add(&'static [i64]),
    /// Puts another word of the file in its place: one for which this holds, given the word and the other.
    Borrow(fn(&Word, &Word) -> bool),
}

const RANGES: &[&str] = &[
    "\"Local\"",
    "\"Tile\"",
    "\"CAdjacent\"",
    "\"Adjacent\"",
    "\"City\"",
    "\"Traderoute\"",
    "\"Continent\"",
    "\"Player\"",
    "\"Team\"",
    "\"Alliance\"",
    "\"World\"",
];

/// With its quotes. A longer text is prose.
const LONGEST_NAME: usize = 50;

const fn kind(name: &'static str, suits: fn(&Word) -> bool, change: Change) -> Kind {
    Kind { name, suits, change }
}

/// A kind that is common in real mistakes is listed twice, and so is made twice as often.
pub const KINDS: &[Kind] = &[
    kind("deleted line", starts_line, Change::DeleteLine),
    kind("deleted line", is_key, Change::DeleteLine),
    kind("doubled line", starts_line, Change::DoubleLine),
    kind("swapped lines", starts_line, Change::SwapLines),
    kind("misspelt key", is_key, Change::Misspell),
    kind("misspelt key", is_key, Change::Misspell),
    kind("another key", is_key, Change::Borrow(|_, other| is_key(other))),
    kind("misspelt section", is_section, Change::Misspell),
    kind("another section", is_section, Change::Borrow(|_, other| is_section(other))),
    kind("misspelt name", is_name, Change::Misspell),
    kind("misspelt name", is_name, Change::Misspell),
    kind("changed case", |word| is_name(word) || is_key(word) || is_section(word), Change::Recase),
    kind("another valid name", is_name, Change::Borrow(|word, other| is_name(other) && word.place == other.place)),
    kind("another valid name", is_name, Change::Borrow(|word, other| is_name(other) && word.place == other.place)),
    kind("name of another kind", is_name, Change::Borrow(|word, other| is_name(other) && word.place != other.place)),
    kind("emptied name", is_name, Change::Write(&["\"\"", "\"None\"", "\"Never\""])),
    kind("another range", |word| RANGES.contains(&word.text), Change::Write(RANGES)),
    kind("another range", |word| RANGES.contains(&word.text), Change::Write(RANGES)),
    kind("lost quote", |word| word.text.starts_with('"'), Change::Unquote { both: false }),
    kind("lost quotes", is_name, Change::Unquote { both: true }),
    kind("lost comma", |word| word.text == ",", Change::Write(&["", "", ";", "."])),
    kind("stray comma", is_value, Change::Write(&["@,"])),
    kind("lost brace", |word| matches!(word.text, "{" | "}"), Change::Write(&[""])),
    kind("lost mark", |word| matches!(word.text, "[" | "]" | "(" | ")" | "=" | "*"), Change::Write(&[""])),
    kind("lost value", |word| is_value(word) && word.place.1 > 0, Change::DeleteValue),
    kind("doubled value", is_value, Change::Write(&["@, @"])),
    kind("wrong type", is_name, Change::Write(&["1", "TRUE"])),
    kind("wrong type", is_number, Change::Write(&["\"@\"", "@.5", "TRUE"])),
    kind("wrong type", is_boolean, Change::Write(&["\"@\"", "0", "1", "2"])),
    kind("large number", is_number, Change::Add(&[30, 101, 256, 1001, 70_000, 5_000_000])),
    kind("negative number", is_number, Change::Write(&["-1", "-50", "-1000"])),
    kind("zero", is_number, Change::Write(&["0"])),
    kind("near number", is_number, Change::Add(&[-2, -1, 1, 2, 10])),
    kind("flipped boolean", is_boolean, Change::Write(&["TRUE", "FALSE"])),
    kind("flipped boolean", is_boolean, Change::Write(&["TRUE", "FALSE"])),
];

impl Change {
    /// How many lines go, from the word's own on, and the lines that come instead.
    pub fn apply(
        &self,
        word: &Word,
        words: &[Word],
        lines: &[&str],
        random: &mut Random,
    ) -> Option<(usize, Vec<String>)> {
        let line = lines[word.line];
        let (mut before, after) = (&line[..word.range.start], &line[word.range.end..]);
        let new_word = match self {
            Self::DeleteLine => return Some((1, Vec::new())),
            Self::DoubleLine => return Some((1, vec![line.to_owned(); 2])),
            Self::SwapLines => {
                let next = words.iter().find(|other| other.line > word.line)?.line;
                let mut swapped: Vec<_> = lines[word.line..=next].iter().map(|&line| line.to_owned()).collect();
                swapped.swap(0, next - word.line);
                return Some((swapped.len(), swapped));
            }
            Self::DeleteValue => {
                before = before.trim_end().strip_suffix(',')?;
                String::new()
            }
            Self::Write(texts) => texts.choose(random)?.replace('@', word.text),
            Self::Misspell => misspell(word.text, random)?,
            Self::Recase if word.text.contains(char::is_uppercase) => word.text.to_lowercase(),
            Self::Recase => word.text.to_uppercase(),
            Self::Unquote { both: true } => word.text[1..word.text.len() - 1].to_owned(),
            Self::Unquote { both: false } if random.random() => word.text[1..].to_owned(),
            Self::Unquote { both: false } => word.text[..word.text.len() - 1].to_owned(),
            Self::Add(steps) => (word.text.parse::<i64>().ok()? + steps.choose(random)?).to_string(),
            Self::Borrow(fits) => {
                let others: Vec<_> =
                    words.iter().filter(|other| other.text != word.text && fits(word, other)).collect();
                others.choose(random)?.text.to_owned()
            }
        };
        Some((1, vec![format!("{before}{new_word}{after}")]))
    }
}

/// Drops, doubles or replaces a letter, or swaps two.
fn misspell(text: &str, random: &mut Random) -> Option<String> {
    let mut letters: Vec<_> = text.chars().collect();
    let positions: Vec<_> = (0..letters.len()).filter(|&position| letters[position].is_alphanumeric()).collect();
    let &position = positions.choose(random)?;
    match random.random_range(0..4) {
        0 => _ = letters.remove(position),
        1 => letters.insert(position, letters[position]),
        2 if positions.contains(&(position + 1)) => letters.swap(position, position + 1),
        _ => letters[position] = random.random_range('a'..='z'),
    }
    Some(letters.into_iter().collect())
}

fn starts_line(word: &Word) -> bool {
    word.place.1 == 0 && (word.class != Class::Mark || matches!(word.text, "{" | "}"))
}

fn is_section(word: &Word) -> bool {
    word.class == Class::Section
}

fn is_key(word: &Word) -> bool {
    word.class == Class::Key
}

fn is_name(word: &Word) -> bool {
    word.class == Class::Text && (3..=LONGEST_NAME).contains(&word.text.len())
}

fn is_number(word: &Word) -> bool {
    word.class == Class::Number
}

fn is_boolean(word: &Word) -> bool {
    word.class == Class::Boolean
}

fn is_value(word: &Word) -> bool {
    is_name(word) || is_number(word) || is_boolean(word)
}
