//! Gives a `.rules` file other blanks. It knows only what may not be cut, and nothing of the formatter.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const ON_ONE_LINE: [&str; 8] = ["", "", " ", " ", " ", "  ", "     ", "\t"];
const BREAKS: [&str; 9] = [
    "\n",
    "\n",
    "\n      ",
    " \n\t",
    "\n\n\n ",
    " # a note \n",
    "\n## help\n",
    "\n  ## no help\n\n",
    "# effects: allow(unused)\n",
];

/// If `moves_breaks`, line breaks come and go, and so comments can come anywhere.
pub(super) fn respaced(text: &str, moves_breaks: bool, random: &mut impl Rng) -> String {
    let (mut new, mut rest, mut previous) = (String::new(), text, "");
    loop {
        let (blanks, code) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        if code.is_empty() {
            return new;
        }
        let token = &code[..token_length(code)];
        let has_break = blanks.contains('\n');
        if previous.starts_with('#') || (has_break && (!moves_breaks || random.random_bool(0.7))) {
            new.push_str(blanks);
        } else if moves_breaks && random.random_bool(0.15) {
            new.push_str(BREAKS.choose(random).unwrap_or(&"\n"));
        } else if !blanks.is_empty() && !previous.contains(is_bracket) && !token.contains(is_bracket) {
            new.push(' ');
        }
        new.extend([*ON_ONE_LINE.choose(random).unwrap_or(&""), token]);
        (previous, rest) = (token, &code[token.len()..]);
    }
}

fn is_bracket(c: char) -> bool {
    "()[]{},".contains(c)
}

fn token_length(code: &str) -> usize {
    let up_to = |is_end: fn(char) -> bool| code[1..].find(is_end).map_or(code.len(), |length| length + 1);
    match code.as_bytes() {
        [b'#', ..] => up_to(|c| c == '\n'),
        [b'"', ..] => up_to(|c| c == '"') + 1,
        [b'<' | b'>' | b'!', b'=', ..] => 2,
        // A number or a range, with its signs.
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] | [b'.', b'.', ..] => {
            up_to(|c| !c.is_ascii_digit() && c != '.' && c != '-')
        }
        [first, ..] if first.is_ascii_alphabetic() => up_to(|c| !c.is_ascii_alphanumeric() && c != '_'),
        _ => 1,
    }
}
