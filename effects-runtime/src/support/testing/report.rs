//! The text of a failure.

use core::fmt::{self, Display, Write};

use super::script::{Form, Side};
use crate::support::Ratio;

/// A side's value, as a test would write it.
pub(super) struct Valued<'a> {
    pub(super) side: &'a Side,
    pub(super) words: &'a [i64],
}

impl Display for Valued<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.side.places.iter().map(|&place| self.words[place]);
        let has_flag = self.side.is_optional && !matches!(self.side.form, Form::One(_));
        if has_flag && words.next() == Some(0) {
            return f.write_str("none");
        }
        let first = words.clone().next().unwrap_or(0);
        match self.side.form {
            Form::Whole if first.unsigned_abs() >= (i64::MAX / 1_000_000).unsigned_abs() => {
                write!(f, "{first} or beyond")
            }
            Form::Whole => first.fmt(f),
            Form::Decimal => {
                let about = if words.nth(1) == Some(0) { "about " } else { "" };
                write!(f, "{about}{}", Ratio::from_millionths(first.into()))
            }
            Form::Flag => (first != 0).fmt(f),
            Form::One(names) => {
                f.write_str(usize::try_from(first).ok().and_then(|at| names.get(at)).unwrap_or(&"none"))
            }
            Form::Set(names) => {
                let bits = words.flat_map(|word| (0..64).map(move |bit| word >> bit & 1 == 1));
                f.write_char('[')?;
                for (count, (name, _)) in names.iter().zip(bits).filter(|(_, is_member)| *is_member).enumerate() {
                    write!(f, "{}{name}", if count == 0 { "" } else { ", " })?;
                }
                f.write_char(']')
            }
        }
    }
}

/// Indents each line that is written through it.
pub(super) struct Indented<'a> {
    pub(super) to: &'a mut dyn Write,
    pub(super) is_within_line: bool,
}

impl Write for Indented<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for line in text.split_inclusive('\n') {
            write!(self.to, "{}{line}", if self.is_within_line { "" } else { "      " })?;
            self.is_within_line = !line.ends_with('\n');
        }
        Ok(())
    }
}
